"""A kernel's arguments as the operands of the op, and back. Dynamo traces `encode`.

The op takes `kinds`, which has a word for each argument, and lists of tensors and of integers:

    tensor        the next tensor
    int           the next integer, which is symbolic
    float         a symbolic float, in the next tensor
    float32[2]    an array that is never read, whose shape is the next two integers
    3, 0.5, True  that number
"""

from collections.abc import Collection, Sequence
from typing import Any

import torch

from tdsl.call.derived import Type
from tdsl.interop.torch.memory import DTYPES
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number


class BoxedFloat:
    """A Python float in a 0-d tensor. As an operand of its own, each value would need another graph."""

    def __init__(self, tensor: Any) -> None:
        self.tensor = tensor


def encode(arguments: Sequence[Any], static: Collection[int] = ()) -> tuple[str, list[Any], list[Any]]:
    """A symbolic float at a position in `static` is fixed at its present value, since a shape or a check needs that."""
    from torch.fx.experimental.symbolic_shapes import guard_scalar, has_static_value  # slow to import

    words, tensors = [], []
    integers: list[Any] = []
    for position, argument in enumerate(arguments):
        if isinstance(argument, (torch.Tensor, torch.fx.Proxy)):
            words.append("tensor")
            tensors.append(argument)
        elif isinstance(argument, BoxedFloat):
            words.append("float")
            tensors.append(argument.tensor)
        elif isinstance(argument, ArrayType):
            words.append(f"{argument.dtype.name}[{len(argument.shape)}]")
            integers += argument.shape
        elif isinstance(argument, complex):
            words.append(repr(argument))
        elif isinstance(argument, (bool, torch.SymBool)) or has_static_value(argument):
            words.append(repr(guard_scalar(argument)))
        elif isinstance(argument, (float, torch.SymFloat)) and position not in static:
            words.append("float")
            tensors.append(torch.ones((), dtype=torch.float64, device="cpu") * argument)
        elif isinstance(argument, (int, torch.SymInt)) and _fits_int64(argument):
            words.append("int")
            integers.append(argument)
        else:
            words.append(repr(guard_scalar(argument)))
    return " ".join(words), tensors, integers


def _fits_int64(integer: Any) -> bool:
    """A seed may not. But an export refuses the guard, which it takes for a limit on a length."""
    from torch.fx.experimental.symbolic_shapes import guard_or_true

    return bool(torch.compiler.is_exporting() or guard_or_true(integer < 2**63))


def decode(kinds: str, tensors: Sequence[Any], integers: Sequence[Any]) -> list[Any]:
    next_tensor, next_integer = iter(tensors).__next__, iter(integers).__next__
    arguments: list[Any] = []
    for word in kinds.split():
        if word == "tensor":
            arguments.append(next_tensor())
        elif word == "int":
            arguments.append(next_integer())
        elif word == "float":
            arguments.append(BoxedFloat(next_tensor()))
        elif word.endswith("]"):
            dtype, _, rank = word[:-1].partition("[")
            arguments.append(ArrayType(DType[dtype], tuple([next_integer() for _ in range(int(rank))])))
        else:
            arguments.append(_number(word))
    return arguments


def _number(word: str) -> Number:
    if word in ("True", "False"):
        return word == "True"
    return int(word) if word.lstrip("-").isdecimal() else complex(word) if "j" in word else float(word)


def type_of(tensor: Any) -> ArrayType:
    """Its lengths may be symbolic."""
    return ArrayType(DTYPES[tensor.dtype], tuple(tensor.shape))


def example_types(arguments: Sequence[Any]) -> list[Type]:
    """The arguments as the binder takes them, with a likely value for each symbol. It adds no guard."""
    return [_example(type_of(each) if isinstance(each, torch.Tensor) else each) for each in arguments]


def _example(argument: Any) -> Any:
    if isinstance(argument, ArrayType):
        return ArrayType(argument.dtype, tuple(map(_example, argument.shape)))
    if isinstance(argument, torch.SymInt):
        from torch.fx.experimental.symbolic_shapes import optimization_hint

        return optimization_hint(argument)
    return 1.0 if isinstance(argument, BoxedFloat) else argument


def is_symbolic(argument: Any) -> bool:
    lengths = argument.shape if isinstance(argument, torch.Tensor | ArrayType) else (argument,)
    return any(isinstance(length, torch.SymInt) for length in lengths)
