"""Interval arithmetic on integers, and whether a subscript, linear or not, stays on its axis."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from tdsl.ir.binding import Binding
from tdsl.ir.constants import exactly, fits
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Expr, Index, Where, walk
from tdsl.ir.primitives import PRIMITIVES

Box = Mapping[Index, range]
Interval = tuple[int, int]

_POINTS_AT_ONCE = 1 << 16
_POLYNOMIAL = ("add", "sub", "mul", "neg", "square", "pow")


def value_outside(subscript: Expr, box: Box, length: int, binding: Binding) -> int | None:
    """A value outside `range(length)` that `subscript` takes somewhere in `box`, if there is one.

    Intervals settle nearly every subscript at once. They can be loose, so the rest are tried at every point.
    """
    _refuse_wrapped_factors(subscript, binding)
    lowest, highest = interval_in(subscript, box, binding)
    if lowest >= 0 and highest < length:
        return None
    for indices in _points(box):
        with np.errstate(all="ignore"):
            taken = np.atleast_1d(_values(subscript, indices, binding))
            roughly = np.nan_to_num(np.atleast_1d(_unwrapped(subscript, indices, binding)))
        if (wrapped := roughly[abs(roughly) >= 2.0**63]).size:
            return int(wrapped[0])
        if (wrong := taken[(taken < 0) | (taken >= length)]).size:
            return int(wrong[0])
    return None


def point_where_false(condition: Expr, box: Box, binding: Binding) -> dict[Index, int] | None:
    """Values of its indices at which `condition` fails, or a product in it overflows, if there are any."""
    products = [each for each in walk(condition) if isinstance(each, Apply) and each.op == "mul"]
    for indices in _points({index: values for index, values in box.items() if index in condition.free}):
        with np.errstate(all="ignore"):
            wraps = [abs(_unwrapped(each, indices, binding)) >= 2.0**63 for each in products]
            wrong = np.flatnonzero(reduce(np.logical_or, wraps, ~_values(condition, indices, binding)))
        if wrong.size:
            return {index: int(values[wrong[0]]) for index, values in indices.items()}
    return None


def _points(box: Box) -> Iterator[dict[Index, Any]]:
    """All of them, in batches, from both ends inwards: faults lie near the ends."""
    points = math.prod(values.stop - values.start for values in box.values())
    for first in range(0, (points + 1) // 2, _POINTS_AT_ONCE):
        serials = np.arange(first, min(first + _POINTS_AT_ONCE, points))
        indices = {}
        for index, values in box.items():
            serials, steps = np.divmod(serials, min(values.stop - values.start, DType.int64.limits[1]))
            indices[index] = np.concatenate([values.stop - 1 - steps, values.start + steps])
        yield indices


def _refuse_wrapped_factors(expr: Expr, binding: Binding) -> None:
    if not expr.free:
        binding.exact(expr)
    elif isinstance(expr, Apply) and expr.op in _POLYNOMIAL:
        for arg in expr.args:
            _refuse_wrapped_factors(arg, binding)


def _unwrapped(expr: Expr, indices: Mapping[Index, Any], binding: Binding) -> Any:
    """In floats, which show an overflow. What stands under `%` or a bit operation may wrap, as a hash does."""
    if expr.free and isinstance(expr, Apply) and expr.op in _POLYNOMIAL:
        return PRIMITIVES[expr.op].numpy(*[_unwrapped(arg, indices, binding) for arg in expr.args])
    return _values(expr, indices, binding).astype(float)


def interval_in(expr: Expr, box: Box, binding: Binding) -> Interval:
    if not expr.free:
        return (int(binding.value(expr)),) * 2
    found = None
    match expr:
        case Index():
            found = box[expr].start, box[expr].stop - 1
        case Where():
            arms = interval_in(expr.then, box, binding) + interval_in(expr.otherwise, box, binding)
            found = min(arms), max(arms)
        case Cast():
            found = interval_in(expr.operand, box, binding)
        case Apply():
            found = interval_of(expr.op, [interval_in(arg, box, binding) for arg in expr.args])
    dtype = expr.to if isinstance(expr, Cast) else expr.dtype
    return found if found and fits(found[0], dtype) and fits(found[1], dtype) else dtype.limits


def interval_of(op: str, operands: Sequence[Interval]) -> Interval | None:
    """Bounds on a primitive of integers before any wrapping, if it means the same at every width that holds it."""
    (low, high), (last_low, last_high) = operands[0], operands[-1]
    size = max(-low, high)
    is_monotonic = (op == "floordiv" and last_low > 0) or (op in ("shl", "shr") and last_low >= 0)
    is_monotonic |= op == "pow" and low >= 1 and last_low >= 0
    if is_monotonic or op in ("add", "sub", "mul", "neg", "min", "max"):
        corners = [exactly(op, corner) or 0 for corner in product(*operands)]
        return min(corners), max(corners)
    match op:
        case "clamp":
            return min(max(low, operands[1][0]), last_low), min(max(high, operands[1][1]), last_high)
        case "abs":
            return max(0, low, -high), size
        case "square" | "relu":
            return 0, size * size if op == "square" else size
        case "floordiv" | "sign":
            return -size, size
        case "mod" if last_low > 0:
            return 0, min(high, last_high - 1) if low >= 0 else last_high - 1
        case "mod":
            return last_low, max(last_high, 0)
        case "bitand" if max(low, last_low) >= 0:
            return 0, min(top for bottom, top in operands if bottom >= 0)
        case "bitand" | "bitor" | "bitxor":
            span = 1 << max(size, -last_low, last_high).bit_length()
            return -span if min(low, last_low) < 0 else 0, span - 1
        case "popcount" if low >= 0:
            return 0, high.bit_length()
    return None


def _values(expr: Expr, indices: Mapping[Index, Any], binding: Binding) -> Any:
    if not expr.free:
        return np.array(binding.value(expr), expr.dtype.numpy)
    if isinstance(expr, Index):
        return indices[expr]
    operands = [_values(child, indices, binding) for child in expr.children]
    if isinstance(expr, Cast):
        return operands[0].astype(expr.to.numpy).astype(expr.dtype.numpy)
    return PRIMITIVES[expr.op].numpy(*operands) if isinstance(expr, Apply) else np.where(*operands)
