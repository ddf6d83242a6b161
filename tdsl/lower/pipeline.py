"""The steps from an optimised program to fused groups of loop nests, in order."""

from collections.abc import Callable
from functools import partial

from tdsl.ir.index import Program, Range, Statement, Update
from tdsl.ir.nest import Nest
from tdsl.ir.verify import verify_nest
from tdsl.lower.casts import expand_casts
from tdsl.lower.folding.marches import find_marches, statements_in
from tdsl.lower.folding.rings import group_marches
from tdsl.lower.groups import Group, fuse, with_moving_axes
from tdsl.lower.narrow import narrow_integers
from tdsl.lower.nests import to_nest
from tdsl.lower.order import order_loops
from tdsl.lower.sorted_scatters import sorted_scatter
from tdsl.lower.step_blocks import group_step_blocks
from tdsl.passes.split import Parts


def lower_statement(statement: Statement, typical: Callable[[Range], int]) -> Nest:
    return _finished(to_nest(statement), typical)


def _finished(nest: Nest, typical: Callable[[Range], int]) -> Nest:
    return order_loops(expand_casts(narrow_integers(nest)), typical)


def lower(
    program: Program,
    typical: Callable[[Range], int],
    *,
    sorted_parts: Callable[[Update], Parts | None] = lambda update: None,
    tiles_span_parts: bool = False,
    marches_in_blocks: bool = False,
    verified: bool = False,
) -> list[Group]:
    """`typical` gives the length to assume for a loop when loops are ordered.

    `tiles_span_parts` says that tiles need not be fixed shares of plain ranges: see `fuse` and `with_moving_axes`.
    """
    nests: list[Nest] = []
    arranged = find_marches(program.statements, in_blocks=marches_in_blocks)
    for statement in statements_in(arranged):
        if isinstance(statement, Update) and (parts := sorted_parts(statement)):
            nests += sorted_scatter(statement, parts)
        else:
            nests.append(to_nest(statement))
    nests = [_finished(each, typical) for each in nests]
    for nest in nests if verified else ():
        verify_nest(nest, after="lowering")
    fused = partial(fuse, tiles_span_parts=tiles_span_parts)
    groups = group_marches(nests, arranged, partial(group_step_blocks, fuse=fused) if marches_in_blocks else fused)
    return list(map(with_moving_axes, groups)) if tiles_span_parts else groups
