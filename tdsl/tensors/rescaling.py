"""Keeps norms and statistics from overflowing, underflowing or cancelling on the way to a result that fits its type.

An op first runs its plain formula, so ordinary data costs no extra pass. Only if a row was too large or too small for
that does it run again, on rows that a power of two has brought close to 1.

A fused function cannot branch on data, so it always takes the second way, in a form that is made of kernels alone.
"""

from collections.abc import Callable
from math import frexp
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.tensors.converting import FLOAT64, NumpyDType, as_tensor, as_unrounded, common_dtype
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, as_float, cast, pointwise
from tdsl.tensors.recording import record
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import permuted, reshaped

# A gradient holds the inverse cube of a length, and that must leave room for the cotangent.
_SINGLE_RANGE = {"low": 2.0**-40, "high": 2.0**30}
_DOUBLE_RANGE = {"low": 2.0**-250, "high": 2.0**250}
_MOST_TERMS = 2.0**40
_NO_EXPONENT = -(1 << 14)  # of 0: below that of any float


def double_of(x: Tensor) -> NumpyDType:
    """float64, or complex128 for complex numbers."""
    return np.dtype(np.complex128 if x.dtype.kind == "c" else np.float64)


def safe_range(x: Tensor) -> dict[str, Any]:
    """The lengths for which a plain formula is accurate in x's type, as the constants `low` and `high` of a `def`."""
    return _DOUBLE_RANGE if x.dtype.char in "dD" else _SINGLE_RANGE


def all_in_range(in_range: Tensor) -> bool:
    """Whether a `def` found its plain formula accurate for every row."""
    return not is_symbolic(in_range) and bool(values_of(in_range).all())


def needs_rescaling(in_range: Tensor, x: Tensor, axis: int = 1, centred: bool = False) -> bool:
    """Whether a `def` found a row of `x` out of range, other than one whose result is right anyway.

    That is a row with a NaN, a row of zeros, or for a `centred` function a row that is constant.
    """
    if is_symbolic(in_range):
        return True
    flags = values_of(in_range)
    if flags.all():
        return False
    rows = np.moveaxis(values_of(x), axis, -1)
    rows = rows[~flags] if flags.any() else rows
    with np.errstate(all="ignore"):
        is_flat = (rows == (rows[..., :1] if centred else 0)).all(-1)
        return not (is_flat.all() or (is_flat | np.isnan(rows).any(-1)).all())


class Rescaled:
    """`rows` is `x` in double precision, with each row along `axis` divided by a power of two near its largest value.

    It suits a function for which `f(s * x) = s**degree * f(x)`. `restored` turns `f(rows)` into `f(x)`. The gradient
    takes the factors of both directions in one step, since either alone might overflow.

    A row counts as at least `floor` large. With `centred`, for a function that ignores a shift, a row's first value is
    subtracted from it. With `by_smallest`, the smallest value sets the scale.
    """

    def __new__(cls, x: Tensor, *args: Any, **kwargs: Any) -> "Rescaled":
        return super().__new__(_RescaledInKernel if is_symbolic(x) else cls)

    @np.errstate(all="ignore")
    def __init__(
        self, x: Tensor, degree: int, axis: int = 1, floor: float = 0, centred: bool = False, by_smallest: bool = False
    ) -> None:
        dtype, values = x.dtype, values_of(x).astype(double_of(x))
        taken: Any = 0
        if centred and values.size:
            taken = _exponents(values, axis, False)
            values = _shifted(values, -taken)
            values -= values.take([0], axis)
        exponents = _exponents(values, axis, by_smallest) + taken
        if floor:
            exponents = np.maximum(exponents, frexp(floor)[1])
        self._degree, self._axis, self._exponents = degree, axis, exponents

        @np.errstate(all="ignore")
        def backward(cotangent: Array) -> list[Array]:
            return [_shifted(cotangent, (degree - 1) * exponents).astype(dtype)]

        self.rows = record("rescaling", _shifted(values, taken - exponents), [x], backward)

    @np.errstate(all="ignore")
    def scaled(self, value: float, degree: int = 1) -> Tensor:
        """For each row, a number such as `eps` in the units of that row, or of its `degree`-th power."""
        return wrap(np.asarray(np.ldexp(value, -degree * self._exponents.squeeze(self._axis))))

    @np.errstate(all="ignore")
    def restored(self, result: Tensor, dtype: NumpyDType) -> Tensor:
        """`result` has one value for each row."""
        values, wide = _shifted(values_of(result), self._degree * self._exponents.squeeze(self._axis)), result.dtype
        return record("rescaling", values.astype(dtype), [result], lambda cotangent: [cotangent.astype(wide)])


class _RescaledInKernel(Rescaled):
    """Narrower floats need no scale, since in double precision they neither overflow nor underflow."""

    def __init__(
        self, x: Tensor, degree: int, axis: int = 1, floor: float = 0, centred: bool = False, by_smallest: bool = False
    ) -> None:
        self.rows, self._degree, self._unit = cast(x, double_of(x)), degree, None
        if x.dtype != double_of(x):
            return
        order = [axis % x.ndim, *[each for each in range(x.ndim) if each != axis % x.ndim]]
        columns = x if axis == 1 else reshaped(permuted(x, order), (1, *[x.shape[each] for each in order]))
        path, extreme = "rescaling.centred" if centred else "rescaling.rescaled", "min" if by_smallest else "max"
        self.rows, self._unit = dispatch(definition(path, mean=extreme), (columns, floor))
        if axis != 1:
            self.rows = permuted(reshaped(self.rows, columns.shape[1:]), np.argsort(order).tolist())
            self._unit = reshaped(self._unit, columns.shape[2:])

    def scaled(self, value: float, degree: int = 1) -> Tensor:
        result = as_unrounded(value + 0.0, FLOAT64)
        for unit in [] if self._unit is None else [self._unit] * degree:
            result = pointwise("divide", result, unit)
        return result

    def restored(self, result: Tensor, dtype: NumpyDType) -> Tensor:
        for unit in [] if self._unit is None else [self._unit] * self._degree:
            result = pointwise("multiply", result, unit)
        return cast(result, dtype)


def _exponents(values: Array, axis: int, of_smallest: bool) -> Array:
    sizes = np.maximum(abs(values.real), abs(values.imag)) if values.dtype.kind == "c" else abs(values)
    size = sizes.min(axis, keepdims=True) if of_smallest else sizes.max(axis, keepdims=True, initial=0)
    return np.where(size == 0, 0 if of_smallest else _NO_EXPONENT, np.frexp(size)[1])


def _shifted(values: Array, exponents: Array) -> Array:
    """`values * 2**exponents`, where the power itself need not fit a float."""
    result = np.empty_like(values)
    np.ldexp(values.real, exponents, out=result.real)
    if values.dtype.kind == "c":
        np.ldexp(values.imag, exponents, out=result.imag)
    return result


def without_overflow(average: Callable[..., Tensor], *operands: Tensor, degree: int = 1) -> Tensor:
    """`average(*operands)`, with the elements whose sums overflowed taken from a second run on smaller operands.

    The average scales as the `degree`-th power of its operands. Its gradient must not depend on its result.
    """
    result = average(*operands)
    if is_symbolic(result):
        return _in_kernel_without_overflow(average, operands, result, degree)
    if not _is_finite(result):
        with np.errstate(all="ignore"):
            smaller = [wrap(np.asarray(values_of(x) / x.dtype.type(_MOST_TERMS))) for x in operands]
            again = values_of(average(*smaller)) * result.dtype.type(_MOST_TERMS**degree)
            np.copyto(values_of(result), again, where=~np.isfinite(values_of(result)) & ~np.isnan(again))
    return result


def _in_kernel_without_overflow(
    average: Callable[..., Tensor], operands: tuple[Tensor, ...], plain: Tensor, degree: int
) -> Tensor:
    if plain.dtype == np.float16:
        return plain
    if plain.dtype != double_of(plain):
        return cast(average(*[cast(x, double_of(x)) for x in operands]), plain.dtype)
    smaller = average(*[pointwise("divide", x, _MOST_TERMS) for x in operands])
    return apply("rescaling.or_else", plain, pointwise("multiply", smaller, _MOST_TERMS**degree))


def _is_finite(result: Tensor) -> bool:
    """Whether no sum on the way to `result` can have overflowed. For float16 none can, as it is added up in float32."""
    return result.dtype == np.float16 or bool(np.isfinite(values_of(result)).all())


def has_long_integers(x: Tensor) -> bool:
    """Whether float32 would round them."""
    return x.dtype.kind in "iu" and x.dtype.itemsize > 2


def as_float_offsets(rows: Tensor) -> Tensor:
    """`as_float` of `[outer, k, ...]`, for an op that ignores a shift along `k`.

    Long integers have their row's largest subtracted first, so that rounding keeps the digits in which they differ.
    """
    return definition("reducing.below_largest")(rows) if has_long_integers(rows) else as_float(rows)


def integer_difference(a: TensorLike, b: TensorLike) -> Tensor | None:
    """`a - b` as float32 if they are long integers, which are subtracted before they are rounded. Otherwise None."""
    if any(each.__class__ is int and abs(each) >= 2**63 for each in (a, b)):
        return None
    first, second = as_tensor(a), as_tensor(b)
    if not (has_long_integers(first) or has_long_integers(second)):
        return None
    dtype = common_dtype([first.dtype, second.dtype])
    return apply("integer_difference", cast(first, dtype), cast(second, dtype)) if dtype.kind in "iu" else None
