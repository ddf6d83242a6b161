"""The loops and conditions around an expression, and the sum of a value over them."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import filterfalse, groupby

from tdsl.autodiff.terms import Factors, is_number
from tdsl.ir.analysis.extremes import is_fixed, is_static, margin
from tdsl.ir.analysis.facts import has_read, is_risky, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of, conjuncts, inside, only_if
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Apply, Expr, Literal, Range, Read, Reduce, Tensor, Where
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import masked_term
from tdsl.support.records import record

# Outermost first. Each loop or condition is evaluated only inside those before it.
Scope = tuple[Range | Expr, ...]


@record
class Contribution:
    """`gradient[subscripts] += value` at every point of `scope`. If `padded`, what falls outside is dropped."""

    subscripts: tuple[Expr, ...]
    scope: Scope
    value: Expr
    padded: bool = False


def loops(scope: Scope) -> list[Range]:
    return [entry for entry in scope if isinstance(entry, Range)]


def conditions(scope: Scope) -> list[Expr]:
    return [entry for entry in scope if isinstance(entry, Expr)]


def tensors_in(term: Contribution) -> list[Tensor]:
    bounds = [bound for span in loops(term.scope) for bound in (span.start, span.stop)]
    found = reads(*term.subscripts, term.value, *conditions(term.scope), *bounds)
    return list(dict.fromkeys(each.tensor for each in found))


def map_term(term: Contribution, change: Callable[[Expr], Expr]) -> Contribution:
    scope = tuple(map_entry(entry, change) for entry in term.scope)
    return Contribution(tuple(map(change, term.subscripts)), scope, change(term.value), term.padded)


def map_entry(entry: Range | Expr, change: Callable[[Expr], Expr]) -> Range | Expr:
    return Range(entry.index, change(entry.start), change(entry.stop)) if isinstance(entry, Range) else change(entry)


def filter_of(reduction: Reduce) -> Expr:
    """The condition without which a point gives the reduction only its identity."""
    body = reduction.body
    is_filtered = isinstance(body, Where) and body.otherwise == REDUCERS[reduction.op].identity(body.dtype)
    return body.children[0] if is_filtered else TRUE


def reached(scope: Scope) -> Expr:
    """Whether the scope has any point. A fixed range that nothing else uses is taken to have some."""
    found: Expr = TRUE
    for entry in reversed(scope):
        if isinstance(entry, Expr):
            found = all_of([entry, *conjuncts(found)])
        elif entry.index in found.free:
            found = Reduce(DType.bool, "any", (entry,), found)
        elif not is_fixed(entry):
            found = all_of([apply("lt", entry.start, entry.stop), *conjuncts(found)])
    return found


def split_scope(scope: Scope, subscripts: tuple[Expr, ...]) -> tuple[tuple[Range, ...], Scope]:
    """The loops that the subscripts depend on, which can stand outermost, and the rest of the scope."""
    needed = {index for at in subscripts for index in at.free}
    for span in reversed(loops(scope)):
        if span.index in needed:
            needed |= span.start.free | span.stop.free
    outer: list[Range] = []
    rest: Scope = ()
    for entry in scope:
        if not (isinstance(entry, Range) and entry.index in needed):
            rest += (entry,)
        elif has_read(entry.start) or has_read(entry.stop):  # they may fail, or be vast, where it is not reached
            outer.append(Range(entry.index, only_if(reached(rest), entry.start), only_if(reached(rest), entry.stop)))
        else:
            outer.append(entry)
    return tuple(outer), rest


def summed(scope: Scope, value: Expr) -> Expr:
    """The sum of `value` over the points of the scope."""
    runs = [tuple(run) for _, run in groupby(_arranged(scope, value), key=lambda entry: isinstance(entry, Range))]
    for run in reversed(runs):
        value = _sum(tuple(loops(run)), value) if isinstance(run[0], Range) else only_if(all_of(conditions(run)), value)
    return value


def _arranged(scope: Scope, value: Expr) -> list[Range | Expr]:
    """Each condition as far out as it can go, and none that a padded read of 0 makes needless."""
    needless = _padding(value)
    arranged: list[Range | Expr] = []
    for entry in scope:
        for part in conjuncts(entry) if isinstance(entry, Expr) else [entry]:
            if isinstance(part, Range) or is_risky(part):
                arranged.append(part)
                if not (isinstance(part, Range) and is_fixed(part)):
                    needless = []  # a condition may be what keeps this from raising
                continue
            bound = max(
                (n + 1 for n, e in enumerate(arranged) if isinstance(e, Range) and e.index in part.free), default=0
            )
            place = next((n for n in range(bound, len(arranged)) if isinstance(arranged[n], Range)), len(arranged))
            arranged.insert(place, part)
    return [entry for entry in arranged if isinstance(entry, Range) or margin(entry) not in needless]


def _padding(value: Expr) -> list[object]:
    """The margins of the conditions without which `value` is 0 anyway."""
    factors = Factors.of(value)
    varying = [each for each in factors.above if not (isinstance(each, Literal) and math.isfinite(each.value.real))]
    match varying:
        case [Read(fill=Expr() as fill) as only] if is_number(fill, 0) and not factors.below and not is_risky(only):
            tests = conjuncts(inside(only.subscripts, only.tensor.shape, only.unproven))
            return [form for test in tests if (form := margin(test))]
    return []


def _sum(ranges: tuple[Range, ...], value: Expr) -> Expr:
    """Moves loop-invariant factors out of the sum. Where it may be empty in some rows only, they could make it NaN.

    So a masked sum gives up only those that are known before the call, such as a scale.
    """
    if not all(map(is_fixed, ranges)):
        return Reduce(value.dtype, "sum", ranges, value)
    indices = {span.index for span in ranges}
    mask = masked_term(Reduce(value.dtype, "sum", ranges, value))

    def is_steady(part: Expr) -> bool:
        return is_static(part) if mask else not (part.free & indices or is_risky(part))

    def split(parts: tuple[Expr, ...]) -> tuple[tuple[Expr, ...], tuple[Expr, ...]]:
        return tuple(filterfalse(is_steady, parts)), tuple(filter(is_steady, parts))

    factors = Factors.of(mask.then if mask else value)
    (above, steady_above), (below, steady_below) = split(factors.above), split(factors.below)
    inner: Expr
    term = Factors(False, above, below).expr(value.dtype)
    match term := replace(mask, then=term) if mask else term:
        case Apply(op="xmuly" | "xdivy", args=(gradient, slope)) if is_steady(slope):
            inner = apply(term.op, _sum(ranges, gradient), slope)
        case Apply(op="xmuly", args=(gradient, slope)) if is_steady(gradient):
            inner = apply(term.op, gradient, _sum(ranges, slope))
        case _:
            inner = Reduce(value.dtype, "sum", ranges, term)
    return replace(factors, above=(*steady_above, inner), below=steady_below).expr(value.dtype)
