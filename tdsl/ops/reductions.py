"""Reductions and scans. `axis` is None for all axes, an int or several."""

from functools import partial
from math import inf
from math import prod as product
from typing import Any

import numpy as np

from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import MOST_IN_ORDER, Kind
from tdsl.shapes import normalize_axes, normalize_axis, reduce_shape
from tdsl.shapes.parsing import IntOrInts, integer
from tdsl.tensors.converting import INT64, NumpyDType, as_dtype, as_indices, as_tensor, as_unrounded, kind_of, number
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.gradients import linear_map
from tdsl.tensors.library import checked_or_in_double, definition
from tdsl.tensors.merging import around, for_reduction, merged
from tdsl.tensors.pointwise import as_float, as_real, cast
from tdsl.tensors.reducing import reduction
from tdsl.tensors.rescaling import (
    Rescaled,
    all_in_range,
    as_float_offsets,
    double_of,
    has_long_integers,
    needs_rescaling,
    safe_range,
    without_overflow,
)
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import reshaped

Axes = IntOrInts | None

_NAMED_ORDERS = {"fro": 2.0, "euclidean": 2.0, "inf": inf, "-inf": -inf}
_NORMS = {2: "euclidean_norm", 1: "absolute_norm", 0: "counting_norm", inf: "largest_norm", -inf: "smallest_norm"}


def _reduced(name: str, x: Tensor, axis: Axes, keepdims: bool, *scalars: float, **choices: str) -> Tensor:
    axes = None if axis is None else normalize_axes(axis, x.ndim)
    return dispatch(reduction(name, axes, bool(keepdims), **choices), (x, *scalars))[0]


def _ordered(reducer: str, x: Tensor, axis: Axes, keepdims: bool) -> Tensor:
    if kind_of(x.dtype) is Kind.COMPLEX:
        raise DTypeError(f"complex numbers have no order, so no {reducer}", hint="take abs() or .real first")
    for each in normalize_axes(axis, x.ndim):
        if not x.shape[each]:
            raise ShapeError(f"axis {each} of shape {x.shape} is empty, so it has no {reducer}")
    if reducer.startswith("arg"):
        return _reduced("position", x, axis, keepdims, argmax=reducer)
    return _reduced("reduce", x, axis, keepdims, sum=reducer)


def _accumulated_in(x: Tensor, dtype: Any) -> NumpyDType:
    if dtype is not None:
        return as_dtype(dtype)
    return x.dtype if kind_of(x.dtype) >= Kind.FLOAT or x.dtype == np.uint64 else INT64


def _total(reducer: str, x: Tensor, axis: Axes, keepdims: bool, dtype: Any) -> Tensor:
    x = x if dtype is None else cast(x, as_dtype(dtype))
    if reducer == "prod" and _is_narrow_float(x) and _count(x, axis) > MOST_IN_ORDER:
        # Every factor adds a rounding error, in any order.
        return _reduced("wide_product", x, axis, keepdims, wide=double_of(x).name, narrow=x.type)
    total = _reduced("reduce", x, axis, keepdims, sum=reducer)
    return total if dtype is None else cast(total, x.dtype)


def _count(x: Tensor, axis: Axes) -> int:
    return product([x.shape[each] for each in normalize_axes(axis, x.ndim)])


def _is_narrow_float(x: Tensor) -> bool:
    return kind_of(x.dtype) >= Kind.FLOAT and x.dtype != double_of(x)


@op()
def sum(x: TensorLike, axis: Axes = None, keepdims: bool = False, dtype: Any = None) -> Tensor:
    """The sum. Bools and integers give int64, unless `dtype` says otherwise; uint64 stays."""
    return _total("sum", as_unrounded(x, dtype), axis, keepdims, dtype)


@op()
def prod(x: TensorLike, axis: Axes = None, keepdims: bool = False, dtype: Any = None) -> Tensor:
    """The product, in the dtype that `sum` would give."""
    return _total("prod", as_unrounded(x, dtype), axis, keepdims, dtype)


@op()
def mean(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """The average. Over an empty axis it is NaN."""
    x = as_tensor(x)
    if x.dtype.kind in "iu" and x.dtype.itemsize == 8:
        return _reduced("integer_mean", x, axis, keepdims)
    if has_long_integers(x):
        return mean(cast(x, INT64), axis, keepdims)
    average = partial(_reduced, "reduce", axis=axis, keepdims=keepdims, sum="mean")
    return without_overflow(average, x) if kind_of(x.dtype) >= Kind.FLOAT else average(x)


def _moments(x: Tensor, axis: Axes, correction: float, keepdims: bool, finish: str) -> tuple[Tensor, Tensor | None]:
    """The variance, or with `finish="root"` its root; and the mean, if it came out of that accurately."""
    axes, correction = normalize_axes(axis, x.ndim), number(correction, "the correction")
    shape = reduce_shape(x.shape, axes, keepdims)
    if has_long_integers(x):
        planes = for_reduction(as_float_offsets(around(x, *axes)), [1], in_planes=True)
    else:
        planes = for_reduction(as_float(x), axes, in_planes=True)
    # Long integers are rounded to float32 as offsets, so double precision would win nothing back.
    chosen = definition if has_long_integers(x) else checked_or_in_double

    def moments(planes: Tensor) -> list[Tensor]:
        return dispatch(chosen("reducing.moments", finish=finish, **safe_range(planes)), (planes, correction))

    spread, average, *checked = moments(planes)
    is_accurate = all_in_range(checked[0]) if checked else True
    if not is_accurate:
        rows = merged(planes, (planes.shape[0], product(planes.shape[1:3]), *planes.shape[3:]))
        if needs_rescaling(checked[0], rows, centred=True):
            rescaled = Rescaled(rows, 1 if finish == "root" else 2, centred=True)
            again = moments(reshaped(rescaled.rows, planes.shape))[0]
            spread = rescaled.restored(again, spread.dtype)
    return reshaped(spread, shape), reshaped(average, shape) if is_accurate and not has_long_integers(x) else None


@op()
def std_mean(x: TensorLike, axis: Axes = None, correction: float = 1, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    """The standard deviation and the mean. The variance divides by `n - correction`."""
    x = as_tensor(x)
    spread, average = _moments(x, axis, correction, keepdims, "root")
    return spread, mean(x, axis, keepdims) if average is None else average


def _spread(x: TensorLike, axis: Axes, dtype: Any, ddof: float, keepdims: bool, correction: Any, finish: str) -> Tensor:
    if ddof and correction is not None:
        raise ArgumentError("ddof and correction mean the same, so give only one")
    x = x if dtype is None else cast(as_unrounded(x, dtype), as_dtype(dtype))
    return _moments(as_tensor(x), axis, ddof if correction is None else correction, keepdims, finish)[0]


@op()
def var(
    x: TensorLike,
    axis: Axes = None,
    dtype: Any = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    correction: float | None = None,
) -> Tensor:
    """The variance. As in NumPy it divides by `n - ddof`, so by `n`; `correction` is another name for `ddof`."""
    return _spread(x, axis, dtype, ddof, keepdims, correction, "same")


@op()
def std(
    x: TensorLike,
    axis: Axes = None,
    dtype: Any = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    correction: float | None = None,
) -> Tensor:
    """The square root of `var`. As in NumPy it divides by `n` by default, where PyTorch divides by `n - 1`."""
    return _spread(x, axis, dtype, ddof, keepdims, correction, "root")


@op()
def max(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """The largest value, without its index. An empty axis is an error."""
    x = as_tensor(x)
    return cast(_ordered("max", x, axis, keepdims), x.dtype)


@op()
def min(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """The smallest value, without its index. An empty axis is an error."""
    x = as_tensor(x)
    return cast(_ordered("min", x, axis, keepdims), x.dtype)


@op("arg_max")
def argmax(x: TensorLike, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The index of the largest value along an axis, or its flat index: the first NaN, else the first of any ties."""
    return _ordered("argmax", as_tensor(x), None if axis is None else integer(axis, "axis"), keepdims)


@op("arg_min")
def argmin(x: TensorLike, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The index of the smallest value along an axis, or its flat index: the first NaN, else the first of any ties."""
    return _ordered("argmin", as_tensor(x), None if axis is None else integer(axis, "axis"), keepdims)


@op()
def all(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """Whether every element is nonzero."""
    return _reduced("reduce_truth", as_tensor(x), axis, keepdims)


@op()
def any(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """Whether some element is nonzero."""
    return _reduced("reduce_truth", as_tensor(x), axis, keepdims, all="any")


@op("log_sum_exp")
def logsumexp(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """`log(sum(exp(x)))`, without overflow. Over an empty axis it is -inf."""
    return _reduced("logsumexp", as_float(as_real(x, "logsumexp")), axis, keepdims)


def vector_norm(p: float | str) -> tuple[str, float]:
    """The def in kernels/ops/reducing.tdsl for an order, and that order as a number."""
    order = _NAMED_ORDERS.get(p, np.nan) if isinstance(p, str) else number(p, "p")
    if np.isnan(order):
        raise ArgumentError(f"p must be a number or one of {', '.join(map(repr, _NAMED_ORDERS))}, not {p!r}")
    return _NORMS.get(order, "general_norm"), order


def norm_of_rows(rows: Tensor, name: str, order: float) -> Tensor:
    """The norm that `vector_norm` names, along axis 1."""
    if name not in ("euclidean_norm", "general_norm"):  # the others take no powers
        return definition(f"reducing.{name}")(rows, order)
    checked = definition("reducing.checked_norm", euclidean_norm=name, **safe_range(rows))
    length, in_range = dispatch(checked, (rows, order))
    if not needs_rescaling(in_range, rows):
        return length
    rescaled = Rescaled(rows, 1, by_smallest=order < 0)
    return rescaled.restored(definition(f"reducing.{name}")(rescaled.rows, order), length.dtype)


def _norm(name: str, x: Tensor, axis: Axes, keepdims: bool, order: float) -> Tensor:
    axes = normalize_axes(axis, x.ndim)
    return reshaped(norm_of_rows(for_reduction(x, axes), name, order), reduce_shape(x.shape, axes, keepdims))


@op()
def norm(x: TensorLike, p: float | str = "fro", axis: Axes = None, keepdims: bool = False) -> Tensor:
    """A vector norm of any order `p`, of all elements or along one axis; or over two axes, a matrix norm.

    `"fro"` and `"euclidean"` are the root of the summed squares, 0 counts nonzeros, and the infinities may be written
    `"inf"` and `"-inf"`. Matrix norms are `numpy.linalg.norm`'s, for those two names, 1 and the infinities.
    """
    x, (name, order) = as_float(x), vector_norm(p)
    axes = normalize_axes(axis, x.ndim)
    if axis is None or len(axes) == 1 or (len(axes) == 2 and p in ("fro", "euclidean")):
        return _norm(name, x, axes, keepdims, order)
    if len(axes) != 2:
        raise ShapeError(f"norm takes one axis or two, not {axes}", hint="euclidean_norm takes any")
    if order not in (1, inf, -inf):
        raise ArgumentError(f"a matrix norm's p is 'fro', 'euclidean', 1, inf or -inf, not {p!r}")
    summed, compared = axes if order == 1 else axes[::-1]
    sums = _reduced("absolute_norm", x, summed, True, 1.0)
    best = _reduced("largest_norm" if order > 0 else "smallest_norm", sums, compared, True, order)
    return reshaped(best, reduce_shape(x.shape, axes, keepdims))


@op()
def euclidean_norm(x: TensorLike, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """The root of the summed squares, over any set of axes."""
    return _norm("euclidean_norm", as_float(x), axis, keepdims, 2.0)


def _scan(combine: str, start: int, x: Tensor, axis: int | None, exclusive: bool, reverse: bool, dtype: Any) -> Tensor:
    dtype = _accumulated_in(x, dtype)
    if axis is None:
        x, axis = merged(x, (x.size,)), 0
    axis = normalize_axis(axis, x.ndim)
    rows, back = around(cast(x, dtype), axis), -1 if reverse else 1
    if x.shape[axis] > MOST_IN_ORDER and _is_narrow_float(rows):
        if combine == "add":
            return reshaped(_long_sum_scan(rows, back, exclusive), x.shape)
        rows = cast(rows, double_of(rows))  # in blocks, a product could overflow where the running one does not
    name = "reducing.exclusive_scan" if exclusive else "reducing.scan"
    scan = definition(name, combine=combine, start=start, back=back)
    return reshaped(cast(scan(rows), dtype), x.shape)


def _long_sum_scan(rows: Tensor, back: int, exclusive: bool) -> Tensor:
    """The gradient is the same scan from the other end, which is quicker than the one derived through the blocks."""
    choices = {"wide": double_of(rows).name, "narrow": rows.dtype.name}
    scan = definition("reducing.long_sum_scan", back=back, lag=back if exclusive else 0, **choices)
    from_other_end = definition("reducing.long_sum_scan", back=-back, lag=-back if exclusive else 0, **choices)
    return scan(rows) if rows.dtype.kind == "c" else linear_map("cumsum", scan, from_other_end, rows)


@op()
def cumsum(
    x: TensorLike, axis: int | None = None, exclusive: bool = False, reverse: bool = False, dtype: Any = None
) -> Tensor:
    """Running sums along one axis, or of the flattened tensor, in the dtype that `sum` would give.

    `exclusive` leaves out the current element, and `reverse` runs from the end. At any length, each sum is within
    1e-4 of the sum of its terms' magnitudes before it is rounded to the dtype.
    """
    return _scan("add", 0, as_unrounded(x, dtype), axis, exclusive, reverse, dtype)


@op()
def cumprod(
    x: TensorLike, axis: int | None = None, exclusive: bool = False, reverse: bool = False, dtype: Any = None
) -> Tensor:
    """Running products, with the options of `cumsum`."""
    return _scan("multiply", 1, as_unrounded(x, dtype), axis, exclusive, reverse, dtype)


@op()
def unsorted_segment_sum(x: TensorLike, segment_ids: TensorLike, num_segments: int) -> Tensor:
    """Add up the rows that have the same id. Ids outside `0..num_segments-1` are dropped; unused segments are 0."""
    x, ids = as_tensor(x), as_indices(segment_ids, "segment_ids")
    count = integer(num_segments, "num_segments", least=0)
    if ids.ndim != 1 or ids.shape != x.shape[:1]:
        raise ShapeError(f"segment_ids has shape {ids.shape}, but needs one id for each row of x, of shape {x.shape}")
    width = product(x.shape[1:])
    rows = reshaped(x, (x.shape[0], width) if width != 1 else x.shape[:1])
    sums = definition("moving.segment_sum")(rows, ids, count)
    return reshaped(cast(sums, x.dtype), (count, *x.shape[1:]))
