"""Says which loops run inside one task, and which of the statements before them.

The runtime's own repeat costs a dispatch for each task of each step, and threads can share only one step at a time.
The choice depends on sizes alone, so the number of threads changes no bit.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from tdsl.backends.cpu.schedule.task_loops import axes_to_share
from tdsl.ir.analysis.dataflow import nested_statements, read_by
from tdsl.ir.analysis.facts import cost, expressions, is_from_zero, is_risky, sites
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, plus
from tdsl.ir.analysis.signature import (
    TINY,
    element_count,
)
from tdsl.ir.conditions import all_of
from tdsl.ir.index import (
    Apply,
    Define,
    Expr,
    Loop,
    Program,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Tensor,
    integer,
    walk,
)
from tdsl.ir.primitives import PRIMITIVES
from tdsl.lower.task_loops.axes import SharedAxis, axes_walked, own_lengths, shared_axes
from tdsl.lower.task_loops.flat import Placed, flatten
from tdsl.passes.assumptions import Assumptions

_MOST_STATEMENTS = 200  # in one task, which is one function for the C compiler
_MOST_TAKEN_IN = 16  # of the statements before a loop
_LEAST_SHARED = 60_000  # operations of one statement, from which on threads share it better than one takes it alone
_ENOUGH_POINTS = 16  # of the shared axes, for the threads of a large machine
_MOST_FOR_A_POINT = 2**18  # elements of a step's definition, so that a tile's stay in cache
_MOST_CACHED = 2**20  # elements of an operand that each tile reads at each step, unless tiles have many points
_MANY_POINTS = 128
_A_DISPATCH = 256  # elements that could be copied in the time that the runtime takes to start a task
_UNKNOWN_LENGTH = 32


def taken_whole(
    loop: Loop, before: Sequence[Statement], outliving: set[Tensor], sizes: Assumptions
) -> list[Statement] | None:
    """Those of `before` that go into one task with the loop. None if the runtime had better repeat its steps."""
    statements = [statement for statement, _ in nested_statements((loop,))]
    if len(statements) > _MOST_STATEMENTS or any(
        isinstance(each, Ranked) for s in statements for each in walk(*expressions(s))
    ):
        return None

    def is_at_most(count: Expr, limit: int) -> bool:
        return sizes.holds(apply("le", count, integer(limit)))

    axes = axes_to_share(_flat(loop), outliving, cache(lambda length: is_at_most(length, TINY)))
    if axes and not _repays_copies(loop, statements, outliving, sizes):
        return None
    if not all(
        is_at_most(count, _LEAST_SHARED // weight) for each in statements for count, weight in _operations(each)
    ):
        points = element_count(tuple(axis.length for axis in axes))
        if is_at_most(points, _ENOUGH_POINTS - 1) or not sizes.holds(_stays_in_cache(loop, statements, axes, points)):
            return None
    return _taken_in(loop, before, outliving, axes)


def _flat(*items: Statement | Loop) -> list[Placed]:
    return flatten(Program((), items, ()))


def _operations(statement: Statement) -> Iterator[tuple[Expr, int]]:
    """For each of its nests of loops, how many points that has at most, and the operations at one."""
    weights: dict[tuple[Range, ...], int] = {}
    for expr, site in dict.fromkeys(sites(statement)):
        own = PRIMITIVES[expr.op].cost if isinstance(expr, Apply) else int(isinstance(expr, Read | Reduce))
        weights[site.loops] = weights.get(site.loops, 1) + own * max(expr.dtype.size // 4, 1)

    def longest(span: Range) -> Expr:
        return span.stop if is_from_zero(span) else next(axes_walked(statement, span), integer(_UNKNOWN_LENGTH))

    return ((element_count(tuple(map(longest, loops))), weight) for loops, weight in weights.items())


def _stays_in_cache(loop: Loop, statements: Sequence[Statement], axes: Sequence[SharedAxis], points: Expr) -> Expr:
    """A tile holds the definitions of its own points, and reads again at each step what all points share."""
    defined = [own_lengths(each.target, axes) for each in statements if isinstance(each, Define)]
    tests = [apply("le", element_count(shape), integer(_MOST_FOR_A_POINT)) for shape in defined]
    for statement in statements:
        indices = {span.index for axis in axes if (span := axis.span_in(statement))} | {loop.steps.index}
        for each in walk(statement.value):
            if isinstance(each, Read) and each.free and each.free.isdisjoint(indices):
                is_small = apply("le", element_count(each.tensor.shape), integer(_MOST_CACHED))
                tests.append(apply("bitor", is_small, apply("le", integer(_MANY_POINTS), points)))
    return all_of(tests)


def _repays_copies(loop: Loop, statements: Sequence[Statement], outliving: set[Tensor], sizes: Assumptions) -> bool:
    """Threads may copy their points' state, which can cost more than the steps. The runtime's steps work in place."""
    count: Expr = apply("sub", loop.steps.stop, loop.steps.start)
    count = integer(_UNKNOWN_LENGTH) if count.free or is_risky(count) else element_count((apply("max", count, ZERO),))
    step = _total([plus(points, _A_DISPATCH) for each in statements for points, _ in _operations(each)])
    copied = _total([element_count(each.final.shape) for each in loop.carries if each.final in outliving])
    return sizes.holds(apply("le", copied, element_count((count, step))))


def _total(counts: Sequence[Expr]) -> Expr:
    return sum(map(linear, counts), Linear()).expr()


def _taken_in(
    loop: Loop, before: Sequence[Statement], outliving: set[Tensor], axes: Sequence[SharedAxis]
) -> list[Statement]:
    """The cheap definitions of what only the loop reads. Then  z[i] = 0  need never be in memory."""
    taken, needed, held = list[Statement](), set(read_by(loop)), set(outliving)
    starts = {carry.initial for carry in loop.carries}
    in_memory = starts - {each.target for each in before if isinstance(each, Define)}  # a second reader costs a copy
    for statement in reversed(before):
        target = statement.target
        is_own = target in needed and target not in held and len(taken) < _MOST_TAKEN_IN
        is_cheap = isinstance(statement, Define) and not statement.steps and cost(statement.value) < 100
        if is_own and is_cheap and in_memory.isdisjoint(read_by(statement)):
            left = shared_axes(_flat(statement, *taken, loop), outliving)
            kept = [axis for axis in left if any(axis.positions.items() >= old.positions.items() for old in axes)]
            has_them_all = bool(axes) and all(target in axis.positions for axis in kept)
            if len(kept) == len(axes) and (has_them_all or target in starts):
                taken.insert(0, statement)
                needed.update(read_by(statement))
                starts.update(read_by(statement) if target in starts and not cost(statement.value) > 1 else ())
                continue
        held.update(read_by(statement))
    return taken
