"""Estimates work as a formula in a call's lengths. The unit is one lane of a simple vector instruction."""

from collections.abc import Iterable, Mapping
from functools import reduce

from tdsl.ir.analysis.facts import Site, has_read, is_plain, per_node, reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, linear, minus, plus
from tdsl.ir.index import Apply, Expr, Index, Literal, Network, Random, Range, Read, Reduce, Size, integer
from tdsl.ir.networks import instructions_of
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.random import cost_of
from tdsl.passes.simplify import simplified

STORE = 16  # of an element of a tensor that is stored whole, beyond computing it
GATHER = 24  # of an element that is loaded alone
_LOOP = 16  # of starting a reduction and folding its lanes
_TILED_GAIN = 4  # of a reduction in register tiles, over one that loads every operand
_UNKNOWN_LENGTH = 32
_LEAST_WORK = 2**16  # below this, either placement takes microseconds


def total(terms: Iterable[Expr]) -> Expr:
    return _folded("add", terms, 0)


def product(factors: Iterable[Expr]) -> Expr:
    return _folded("mul", factors, 1)


def at_least(more: Expr, times: int, less: Expr) -> Expr:
    return apply("le", product([integer(times), less]), more)


def pays(before: Expr, after: Expr, at_stake: Expr) -> Expr:
    """Whether the work falls by a third or more, and there is enough of it to be worth a variant."""
    falls = at_least(product([integer(2), before]), 3, after)
    return apply("bitand", falls, at_least(at_stake, _LEAST_WORK, ONE))


def are_not_empty(loops: Iterable[Range]) -> list[Expr]:
    return [apply("lt", ZERO, r.stop) for r in loops]


def evaluations(expr: Expr, site: Site, *, sparsity: int = 1, at_once: int = 1) -> Expr:
    """How often `expr` is computed, once it is hoisted if it can be.

    Data are taken to end a loop at 1/`sparsity` of its axis, and the statement's last loop to run `at_once` at a time.
    """
    loops = site.loops_of(expr)
    repeats = [] if all(map(is_plain, loops)) else site.repeats(expr)
    bounding = {index for r in loops for index in r.start.free | r.stop.free}
    shared = [r for r in site.outer[-1:] if r in repeats and is_plain(r) and r.index not in bounding]
    steps = _steps([r for r in (*loops, *repeats) if r not in shared], expr, sparsity)
    return product([steps, *[ceiling(r.stop, integer(at_once)) for r in shared]])


def upper_bound(expr: Expr, loops: Mapping[Index, Range]) -> Expr | None:
    """A formula in lengths that an integer does not exceed inside `loops`, if its form gives one."""
    match expr:
        case Literal() | Size():
            return expr
        case Index():
            stop = upper_bound(loops[expr].stop, loops)
            return stop and plus(stop, -1)
        case Apply(op="add", args=(a, b)):
            left, right = upper_bound(a, loops), upper_bound(b, loops)
            return left and right and apply("add", left, right)
        case Apply(op="mul", args=(Literal(value=int(n)), a) | (a, Literal(value=int(n)))) if n > 0:
            found = upper_bound(a, loops)
            return found and apply("mul", found, integer(n))
        case Apply(op="floordiv", args=(a, Literal(value=int(n)))) if n > 0:
            found = upper_bound(a, loops)
            return found and apply("floordiv", found, integer(n))
        case Apply(op="mod", args=(_, Literal(value=int(n)))) if n > 0:
            return integer(n - 1)
    return None


def work(expr: Expr, *, may_tile: bool = True) -> Expr:
    """That of computing one value. `may_tile` says that the loops around it fill a box."""
    return _work(simplified(expr), may_tile)


def _work(expr: Expr, may_tile: bool) -> Expr:
    return total([integer(_outside_loops(expr)), *[_in_loop(each, may_tile) for each in _outermost_reductions(expr)]])


def _in_loop(loop: Reduce, may_tile: bool) -> Expr:
    steps = product([_steps(loop.ranges, loop.body, 1), total([_work(loop.body, may_tile), ONE])])
    shares_operands = len(loop.free) > 1 and not any(loop.free <= each.free for each in reads(loop.body))
    return apply("floordiv", steps, integer(_TILED_GAIN)) if may_tile and shares_operands else steps


@per_node
def _outside_loops(expr: Expr) -> int:
    match expr:
        case Reduce():
            return _LOOP
        case Read():
            return GATHER if any(map(has_read, expr.subscripts[-1:])) else 1
        case Network():
            return instructions_of(expr) + sum([_outside_loops(child) for child in expr.children])
        case Random():
            own = cost_of(expr)
        case _:
            own = PRIMITIVES[expr.op].cost if isinstance(expr, Apply) else bool(expr.children)
    return own + sum([_outside_loops(child) for child in dict.fromkeys(expr.children)])


@per_node
def _outermost_reductions(expr: Expr) -> tuple[Reduce, ...]:
    if isinstance(expr, Reduce):
        return (expr,)
    return tuple(dict.fromkeys([each for child in expr.children for each in _outermost_reductions(child)]))


def _steps(loops: Iterable[Range], body: Expr, sparsity: int) -> Expr:
    counts: dict[Index, Expr] = {}
    segmented: set[Index] = set()
    for r in loops:
        if is_plain(r):
            counts[r.index] = r.stop
        elif isinstance(length := minus(r.stop, r.start), Literal):
            counts[r.index] = apply("max", length, ZERO)
        elif (axis := _axis_walked(r.index, body)) is None:
            counts[r.index] = integer(_UNKNOWN_LENGTH)
        elif has_read(r.start):  # segments, such as  p[i] <= k < p[i+1],  which between them walk the axis once
            counts[r.index] = axis
            segmented |= r.start.free
        else:
            counts[r.index] = apply("floordiv", axis, integer(sparsity if has_read(r.stop) else 2))
    return product(count for index, count in counts.items() if index not in segmented)


def _axis_walked(index: Index, body: Expr) -> Expr | None:
    pairs = (pair for each in reads(body) for pair in zip(each.subscripts, each.tensor.shape, strict=True))
    return next((length for subscript, length in pairs if index in linear(subscript).terms), None)


def _folded(op: str, operands: Iterable[Expr], identity: int) -> Expr:
    kept = [each for each in operands if each != integer(identity)]
    return reduce(lambda a, b: apply(op, a, b), kept) if kept else integer(identity)
