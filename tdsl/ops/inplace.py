"""Methods and operators that change their tensor. Each returns it."""

from collections.abc import Callable
from typing import Any

from tdsl.errors import DTypeError, ShapeError
from tdsl.ops import elementwise, nn, views
from tdsl.ops.creation import copy
from tdsl.ops.operators import BINARY
from tdsl.shapes.parsing import IntOrInts
from tdsl.tensors.declaring import method
from tdsl.tensors.recording import tracked
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.writes import become, check_writable, shares_storage, write


def _update(function: Callable[..., Tensor], x: Tensor, *arguments: Any) -> Tensor:
    check_writable(x)
    operands = [x, *arguments]
    if tracked(*operands):  # the gradient may need the values that are about to go
        operands = [copy(each) if type(each) is Tensor and shares_storage(each, x) else each for each in operands]
    result = function(*operands)
    if result.dtype != x.dtype:
        raise DTypeError(
            f"the result is {result.type}, but the tensor changed in place is {x.type}",
            hint="convert the other operand, or use the form that makes a new tensor",
        )
    if result.shape != x.shape:
        raise ShapeError(f"the result has shape {result.shape}, but the tensor changed in place has shape {x.shape}")
    write(x, ..., result)
    return x


def _augmented(name: str, function: Callable[..., Tensor]) -> Callable[[Tensor, TensorLike], Tensor]:
    def operator(x: Tensor, other: TensorLike) -> Tensor:
        return _update(function, x, other)

    return method(f"__i{name}__")(operator)


for _name, _function in BINARY.items():
    _augmented(_name, _function)


@method()
def add_(x: Tensor, b: TensorLike) -> Tensor:
    """`add`, in place. Like every in-place op, it raises if the result needs another dtype or shape."""
    return _update(elementwise.add, x, b)


@method()
def sub_(x: Tensor, b: TensorLike) -> Tensor:
    """`subtract`, in place."""
    return _update(elementwise.subtract, x, b)


@method("multiply_", "mul_")
def multiply_(x: Tensor, b: TensorLike) -> Tensor:
    """`multiply`, in place."""
    return _update(elementwise.multiply, x, b)


@method()
def div_(x: Tensor, b: TensorLike) -> Tensor:
    """`divide`, in place."""
    return _update(elementwise.divide, x, b)


@method("negative_", "neg_")
def negative_(x: Tensor) -> Tensor:
    """`negative`, in place."""
    return _update(elementwise.negative, x)


@method()
def sigmoid_(x: Tensor) -> Tensor:
    """`sigmoid`, in place."""
    return _update(nn.sigmoid, x)


@method("clip_", "clamp_")
def clip_(x: Tensor, min: TensorLike | None = None, max: TensorLike | None = None) -> Tensor:
    """`clip`, in place."""
    return _update(elementwise.clip, x, min, max)


@method()
def round_(x: Tensor, half: str = "even") -> Tensor:
    """`round`, in place."""
    return _update(elementwise.round, x, half)


@method()
def normalize_(x: Tensor, p: float | str = 2, axis: IntOrInts = 1, eps: float = 1e-12) -> Tensor:
    """`normalize`, in place."""
    return _update(nn.normalize, x, p, axis, eps)


@method()
def squeeze_(x: Tensor, axis: IntOrInts | None = None, strict: bool = True) -> Tensor:
    """`squeeze`, in place."""
    return become(x, views.squeeze(x, axis, strict))


@method("expand_dims_", "unsqueeze_")
def expand_dims_(x: Tensor, axis: IntOrInts = 0) -> Tensor:
    """`expand_dims`, in place."""
    return become(x, views.expand_dims(x, axis))


@method()
def flatten_(x: Tensor, start_axis: int = 0, end_axis: int = -1) -> Tensor:
    """`flatten`, in place."""
    return become(x, views.flatten(x, start_axis, end_axis))
