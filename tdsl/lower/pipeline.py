"""The steps from an optimised program to fused groups of loop nests, in order."""

from collections.abc import Callable

from tdsl.ir.index import Program, Range
from tdsl.ir.verify import verify_nest
from tdsl.lower.casts import expand_casts
from tdsl.lower.groups import Group, fuse
from tdsl.lower.narrow import narrow_integers
from tdsl.lower.nests import to_nest
from tdsl.lower.order import order_loops


def lower(program: Program, typical: Callable[[Range], int], *, verified: bool = False) -> list[Group]:
    """`typical` gives the length to assume for a loop when loops are ordered."""
    nests = [order_loops(expand_casts(narrow_integers(to_nest(each))), typical) for each in program.statements]
    for nest in nests if verified else ():
        verify_nest(nest, after="lowering")
    return fuse(nests)
