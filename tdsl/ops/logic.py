"""Ops that test, compare and choose elements, and ops on their bits."""

from typing import Any

import numpy as np

from tdsl.errors import DTypeError
from tdsl.ir.dtype import Kind
from tdsl.ops.indexing import as_element
from tdsl.shapes import broadcast_shapes
from tdsl.tensors.converting import INT64, as_tensor, kind_of
from tdsl.tensors.declaring import method, op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, pointwise, promoted, without_casts
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


@op("is_nan")
def isnan(x: TensorLike) -> Tensor:
    """Whether each element is NaN."""
    return pointwise("isnan", x)


@op("is_inf")
def isinf(x: TensorLike) -> Tensor:
    """Whether each element is infinite."""
    return pointwise("isinf", x)


@op("is_finite")
def isfinite(x: TensorLike) -> Tensor:
    """Whether each element is neither NaN nor infinite."""
    return pointwise("isfinite", x)


@op()
def bitwise_and(a: TensorLike, b: TensorLike) -> Tensor:
    """`a & b`, on integers or bools."""
    return _bitwise("bitwise_and", a, b)


@op()
def bitwise_or(a: TensorLike, b: TensorLike) -> Tensor:
    """`a | b`, on integers or bools."""
    return _bitwise("bitwise_or", a, b)


@op()
def bitwise_xor(a: TensorLike, b: TensorLike) -> Tensor:
    """`a ^ b`, on integers or bools."""
    return _bitwise("bitwise_xor", a, b)


def left_shift(a: TensorLike, b: TensorLike) -> Tensor:
    return _bitwise("left_shift", a, b)


def right_shift(a: TensorLike, b: TensorLike) -> Tensor:
    return _bitwise("right_shift", a, b)


def invert(x: TensorLike) -> Tensor:
    return _bitwise("invert", x)


def _bitwise(function: str, *operands: TensorLike) -> Tensor:
    tensors = promoted(*operands)
    if kind_of(tensors[0].dtype) > Kind.INTEGER:
        raise DTypeError(f"{function} takes integers or bools, not {tensors[0].type}")
    return apply(function, *tensors)


def _compared(function: str, numpy: np.ufunc, a: TensorLike, b: TensorLike) -> Tensor:
    """Integers are compared exactly, also where no dtype holds both sides."""
    if type(a) is Tensor and _promotes_exactly(a.dtype, b):
        return pointwise(function, a, b)
    operands = [each if isinstance(each, int | float | complex) else as_tensor(each) for each in (a, b)]
    kinds = "".join([each.dtype.kind if isinstance(each, Tensor) else "-" for each in operands])
    arrays = [each for each in operands if isinstance(each, Tensor)]
    if kinds == "TT" or (kinds in ("iu", "ui") and np.result_type(*[each.dtype for each in arrays]).kind == "f"):
        first, second = map(values_of, arrays)  # the language compares neither strings nor uint64 with signed
        broadcast_shapes(first.shape, second.shape)
        return wrap(np.asarray(numpy(first, second), order="C"))
    if kinds.strip("biu") == "-":
        position = kinds.index("-")
        operands[position] = wrap(_exact(operands[position], arrays[0].dtype))
        return pointwise(function, *operands)
    return pointwise(function, *[old if isinstance(old, list | tuple) else new for old, new in zip((a, b), operands)])


def _promotes_exactly(dtype: np.dtype[Any], other: Any) -> bool:
    """A quick test that ordinary promotion can compare `other` with a tensor of `dtype`, such as int8 with 5."""
    if dtype.kind in "iu":
        return other.dtype is dtype if type(other) is Tensor else type(other) is int and 0 <= other < 128
    return dtype.kind == "f"


def _exact(number: Any, beside: np.dtype[Any]) -> np.ndarray[Any, Any]:
    if isinstance(number, int):
        for dtype in (beside, INT64):
            if dtype.kind != "b" and np.iinfo(dtype).min <= number <= np.iinfo(dtype).max:
                return np.array(number, dtype)
        return np.array(np.inf if number > 0 else -np.inf)
    return np.array(number)


@op()
def equal(a: TensorLike, b: TensorLike) -> Tensor:
    """`a == b`, for each element."""
    return _compared("equal", np.equal, a, b)


@op()
def not_equal(a: TensorLike, b: TensorLike) -> Tensor:
    """`a != b`, for each element."""
    return _compared("not_equal", np.not_equal, a, b)


@op()
def less(a: TensorLike, b: TensorLike) -> Tensor:
    """`a < b`, for each element."""
    return _compared("less", np.less, a, b)


@op()
def less_equal(a: TensorLike, b: TensorLike) -> Tensor:
    """`a <= b`, for each element."""
    return _compared("less_equal", np.less_equal, a, b)


@op()
def greater(a: TensorLike, b: TensorLike) -> Tensor:
    """`a > b`, for each element."""
    return _compared("greater", np.greater, a, b)


@op()
def greater_equal(a: TensorLike, b: TensorLike) -> Tensor:
    """`a >= b`, for each element."""
    return _compared("greater_equal", np.greater_equal, a, b)


@op()
def logical_and(a: TensorLike, b: TensorLike) -> Tensor:
    """Whether both are true. Any nonzero number is true, and so is NaN."""
    return apply("logical_and", _truth(a), _truth(b))


@op()
def logical_or(a: TensorLike, b: TensorLike) -> Tensor:
    """Whether either is true. Any nonzero number is true, and so is NaN."""
    return apply("logical_or", _truth(a), _truth(b))


@op()
def logical_xor(a: TensorLike, b: TensorLike) -> Tensor:
    """Whether exactly one is true. Any nonzero number is true, and so is NaN."""
    return apply("logical_xor", _truth(a), _truth(b))


@op()
def logical_not(x: TensorLike) -> Tensor:
    """Whether each element is zero."""
    return pointwise("logical_not", x)


def _truth(x: TensorLike) -> Tensor:
    if type(x) is not Tensor:
        x = as_tensor(bool(x) if isinstance(x, (int, float)) else x)
    return x.detach() if x.requires_grad else x


@op(method=False)
def where(cond: TensorLike, a: TensorLike, b: TensorLike) -> Tensor:
    """`a` where `cond` is nonzero, else `b`. The method `x.where(cond, y)` is `where(cond, x, y)`."""
    if type(cond) is Tensor and cond.dtype.kind == "b":  # which takes no part in the promotion
        operands = without_casts((cond, a, b))
        if operands is not None:
            return apply("where", *operands)
    return apply("where", _truth(cond), *promoted(a, b))


@method("where")
def _where_method(x: Tensor, cond: TensorLike, y: TensorLike) -> Tensor:
    return where(cond, x, y)


@op()
def masked_fill(x: TensorLike, mask: TensorLike, value: TensorLike) -> Tensor:
    """`x` with `value`, in the dtype of `x`, wherever the bool `mask` is true."""
    x, mask = as_tensor(x), as_tensor(mask)
    if mask.dtype.kind != "b":
        raise DTypeError(f"the mask must be bool, not {mask.type}", hint="compare it, as in mask == 0")
    return apply("where", mask, as_element(value, x), x)
