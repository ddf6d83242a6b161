"""The gradient of a ranked value goes to one element, whose position is the same selection with argmax or argmin."""

from dataclasses import replace
from functools import reduce

from tdsl.autodiff.scopes import Scope
from tdsl.autodiff.solving import with_padding
from tdsl.autodiff.values import Values
from tdsl.ir.analysis.extremes import at_least_zero, is_static
from tdsl.ir.analysis.linear import ZERO, apply, linear, minus, plus
from tdsl.ir.conditions import all_of
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Ranked, Reduce, integer, new_index
from tdsl.lang.infer.lengths import product


def chosen_element(expr: Ranked, scope: Scope, values: Values) -> tuple[Expr, Scope]:
    """The body at the point that has the rank, and the scope in which there is such a point."""
    flat, positions, at = _found(expr, scope, values)
    body = with_padding(transplant(expr.body, positions), flat)
    return transplant(body, {flat: at}), values.within(scope, apply("ge", at, ZERO))


def chosen_point(expr: Ranked, scope: Scope, values: Values) -> tuple[dict[Index, Expr], Expr]:
    """The values of its indices at that point, and whether there is one."""
    flat, positions, at = _found(expr, scope, values)
    return {index: transplant(each, {flat: at}) for index, each in positions.items()}, apply("ge", at, ZERO)


def _found(expr: Ranked, scope: Scope, values: Values) -> tuple[Index, dict[Index, Expr], Expr]:
    """One index for all the points, the others in terms of it, and its value at the rank, or -1."""
    flat, positions, is_point = _flattened(expr.ranges)
    condition = all_of([is_point, transplant(expr.condition, positions)])
    finder = replace(expr, dtype=DType.int64, op=f"arg{expr.op}", ranges=(flat,), beyond=integer(-1))
    at = values.named("at", replace(finder, condition=condition, body=transplant(expr.body, positions)), scope)
    return flat.index, positions, at


def _flattened(ranges: tuple[Range, ...]) -> tuple[Range, dict[Index, Expr], Expr]:
    """One range from 0 that takes the points in order, the indices in terms of it, and whether they name a point."""
    flat = new_index("".join(span.index.name for span in ranges))
    lengths = [minus(span.stop, span.start) for span in ranges]
    widths = [_widest(length, ranges[:n]) for n, length in enumerate(lengths)]
    positions: dict[Index, Expr] = {}
    tests = []
    for n, span in enumerate(ranges):
        offset = apply("floordiv", flat, _product(widths[n + 1 :])) if widths[n + 1 :] else flat
        offset = apply("mod", offset, widths[n]) if n else offset
        if not lengths[n].free.isdisjoint(positions):
            tests.append(apply("lt", offset, transplant(lengths[n], positions)))
        positions[span.index] = plus(transplant(span.start, positions), offset)
    return Range(flat, ZERO, _product(widths)), positions, all_of(tests)


def _widest(length: Expr, outer: tuple[Range, ...]) -> Expr:
    """The most values that a range has, wherever the `outer` indices stand."""
    if is_static(length):
        return at_least_zero(linear(length))
    varies = any(span.index in length.free for span in outer)
    return apply("max", transplant(Reduce(DType.int64, "max", outer, length), {}) if varies else length, ZERO)


def _product(widths: list[Expr]) -> Expr:
    return product(widths) if all(map(is_static, widths)) else reduce(lambda a, b: apply("mul", a, b), widths)
