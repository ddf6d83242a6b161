"""Python's operators on tensors, and the ways from a tensor to Python's values."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tdsl.errors import DTypeError, ShapeError
from tdsl.ops import elementwise, logic, views
from tdsl.tensors.converting import shape_of
from tdsl.tensors.declaring import method
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import pointwise
from tdsl.tensors.tensor import Tensor, TensorLike

_OPERANDS = (Tensor, int, float, complex, str, list, tuple, range, np.ndarray, np.generic)

Operator = Callable[[Tensor, TensorLike], Tensor]


def _operator(name: str, function: Callable[[Any, Any], Tensor], reflected: bool = False) -> Operator:
    def operator(x: Tensor, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return function(other, x) if reflected else function(x, other)

    return method(f"__{name}__", raw=True)(operator)


BINARY: dict[str, Callable[[Any, Any], Tensor]] = {
    "add": elementwise.add,
    "sub": elementwise.subtract,
    "mul": elementwise.multiply,
    "truediv": elementwise.divide,
    "floordiv": elementwise.floor_divide,
    "mod": elementwise.remainder,
    "pow": elementwise.pow,
    "and": logic.bitwise_and,
    "or": logic.bitwise_or,
    "xor": logic.bitwise_xor,
    "lshift": logic.left_shift,
    "rshift": logic.right_shift,
}
_COMPARISONS = {
    "eq": logic.equal,
    "ne": logic.not_equal,
    "lt": logic.less,
    "le": logic.less_equal,
    "gt": logic.greater,
    "ge": logic.greater_equal,
}

for _name, _function in (BINARY | _COMPARISONS).items():
    _operator(_name, _function)
for _name, _function in BINARY.items():
    _operator(f"r{_name}", _function, reflected=True)


@method("__neg__", raw=True)
def _negative(x: Tensor) -> Tensor:
    return elementwise.negative(x)


@method("__pos__", raw=True)
def _positive(x: Tensor) -> Tensor:
    return pointwise("same", x)


@method("__abs__", raw=True)
def _abs(x: Tensor) -> Tensor:
    return elementwise.abs(x)


@method("__invert__", raw=True)
def _invert(x: Tensor) -> Tensor:
    return logic.invert(x)


@method("T", is_property=True, raw=True)
def _transposed(x: Tensor) -> Tensor:
    """A view with the axes reversed."""
    return views.permute(x)


@method(raw=True)
def item(x: Tensor) -> Any:
    """The only element, at any rank, as a Python value."""
    if x.size != 1:
        raise ShapeError(f"a tensor of shape {x.shape} has {x.size} elements, not one", hint="tolist() gives them all")
    return values_of(x).item()


@method(raw=True)
def tolist(x: Tensor) -> Any:
    """The elements as nested lists of Python values; at rank 0, the one value."""
    return values_of(x).tolist()


@method(raw=True)
def stride(x: Tensor) -> tuple[int, ...]:
    """How many elements, not bytes, lie between neighbours along each axis."""
    return tuple([step // x.dtype.itemsize for step in values_of(x).strides])


@method(raw=True)
def index_of(x: Tensor, value: Any) -> int:
    """The first row-major position that holds `value`, or -1."""
    if shape_of(value):
        raise ShapeError(f"index_of looks for one value, not for shape {shape_of(value)}")
    matches = values_of(logic.equal(x, value))
    return int(matches.argmax()) if matches.any() else -1


@method("__bool__", raw=True)
def _bool(x: Tensor) -> bool:
    if x.size != 1:
        raise ShapeError(f"a tensor of shape {x.shape} is neither true nor false", hint="use any() or all()")
    return bool(item(x))


@method("__float__", raw=True)
def _float(x: Tensor) -> float:
    return float(item(x))


@method("__int__", raw=True)
def _int(x: Tensor) -> int:
    return int(item(x))


@method("__complex__", raw=True)
def _complex(x: Tensor) -> complex:
    return complex(item(x))


@method("__index__", raw=True)
def _index(x: Tensor) -> int:
    if x.ndim or x.dtype.kind not in "iu":
        raise DTypeError(f"only an integer of rank 0 is an index, but this tensor is {x.type} of shape {x.shape}")
    return int(item(x))


@method("__iter__", raw=True)
def _rows(x: Tensor) -> Iterator[Tensor]:
    return (x[row] for row in range(len(x)))


@method("__contains__", raw=True)
def _contains(x: Tensor, value: TensorLike) -> bool:
    return bool(values_of(logic.equal(x, value)).any())
