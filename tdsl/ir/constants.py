"""The language's arithmetic on single Python numbers, for what is known before anything runs."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Literal, Number
from tdsl.ir.primitives import PRIMITIVES

MOST_BITS = 1023  # of an integer literal, so that it can become a float

_EXACT: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "floordiv": lambda a, b: a // b if b else 0,
    "mod": lambda a, b: a % b if b else 0,
    "min": min,
    "max": max,
    "abs": abs,
    "square": lambda a: a * a,
    "bitand": operator.and_,
    "bitor": operator.or_,
    "bitxor": operator.xor,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "eq": operator.eq,
    "ne": operator.ne,
}


def exactly(op: str, operands: Sequence[Any]) -> int | None:
    """An operation on integers of unlimited width, if it is one that means the same at every width.

    A result of more than `MOST_BITS` bits may be cut short, but never to that many or fewer.
    """
    if op in ("pow", "shl", "shr") and operands[1] >= 0:
        base, count = operands[0], min(operands[1], 2 * MOST_BITS + operands[1] % 2)
        return int(base**count if op == "pow" else base << count if op == "shl" else base >> count)
    return _EXACT[op](*operands) if op in _EXACT else None


def fits(value: int, dtype: DType) -> bool:
    lowest, highest = dtype.limits
    return lowest <= value <= highest


def convert(value: Any, to: DType) -> Number:
    """What a cast gives: floats round, or truncate and saturate, and integers wrap."""
    if to.kind is Kind.BOOL:
        return bool(value)
    if to.kind is Kind.INTEGER:
        lowest, highest = to.limits
        if isinstance(value, float):
            return 0 if math.isnan(value) else int(min(max(value, lowest), highest))
        return (int(value) - lowest) % (highest - lowest + 1) + lowest
    if to is DType.float64:
        return float(value)
    if isinstance(value, int) and value.bit_length() > 63:
        value = float(value)
    with np.errstate(all="ignore"):
        rounded = np.asarray(value).astype(to.numpy)
    return complex(rounded) if to.kind is Kind.COMPLEX else float(rounded)


def constant(value: Number, dtype: DType) -> Literal:
    """`value` as it would be stored in `dtype`, as a literal of the computed type."""
    return Literal(dtype.computed, convert(value, dtype))


def compute(op: str, dtype: DType, operands: Sequence[Number]) -> Number:
    """A primitive applied to operands of `dtype`."""
    with np.errstate(all="ignore"):
        result: Number = PRIMITIVES[op].numpy(*[np.array(x, dtype.numpy) for x in operands]).item()
    return result


def shortest(value: Number, dtype: DType) -> Number:
    """The number with the fewest digits that rounds to `value` in `dtype`: 0.1 for the float32 0.10000000149."""
    return float(str(np.float32(value))) if isinstance(value, float) and dtype is DType.float32 else value
