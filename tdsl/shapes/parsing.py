"""Integers, shapes and modes as callers spell them. Plain ints take the short way: every op comes through here."""

import operator
from collections.abc import Collection, Iterable
from typing import Any, SupportsIndex

from tdsl.errors import ArgumentError, ShapeError

Shape = tuple[int, ...]
Ints = Iterable[SupportsIndex]
IntOrInts = SupportsIndex | Ints


class SymbolicLength:
    """A length in a trace. It acts as an int does, and `operator.index` would fix it at its present value."""


def integer(value: Any, what: str, least: int | None = None) -> int:
    """`value` as an int. Floats and bools are refused: either is a sign of a misplaced argument."""
    if type(value) is int or isinstance(value, SymbolicLength):
        number: Any = value
    else:
        try:
            number = operator.index(value)
        except TypeError:
            raise ArgumentError(f"{what} must be an integer, not {value!r}") from None
        if isinstance(value, bool):
            raise ArgumentError(f"{what} must be an integer, not {value!r}")
    if least is not None and number < least:
        raise ArgumentError(f"{what} must be at least {least}, not {number}")
    return number  # type: ignore[no-any-return]


def is_sequence(value: Any) -> bool:
    """Whether `value` holds several things. An array of rank 0 holds one."""
    if isinstance(value, (tuple, list)):
        return True
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes)) and getattr(value, "ndim", 1) != 0


def integers(values: Any, what: str) -> tuple[int, ...]:
    """A sequence of integers as a tuple."""
    if not is_sequence(values):
        raise ArgumentError(f"{what} must be a sequence of integers, not {values!r}")
    found = tuple(values)
    for value in found:
        if type(value) is not int:
            return tuple([integer(item, f"each entry of {what}") for item in found])
    return found


def one_or_more(values: Any, what: str) -> tuple[int, ...]:
    """An integer, or a sequence of them, as a tuple."""
    return integers(values, what) if type(values) is not int and is_sequence(values) else (integer(values, what),)


def validate(shape: Ints) -> Shape:
    """The shape as a tuple. Negative and non-integer lengths are refused."""
    lengths = integers(shape, "a shape")
    for length in lengths:
        if length < 0:
            raise ShapeError(f"shape {lengths} has a negative length")
    return lengths


def choice(value: Any, what: str, choices: Collection[str]) -> str:
    """`value`, if it is one of the named modes."""
    if not isinstance(value, str) or value not in choices:
        raise ArgumentError(f"{what} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def per_axis(value: IntOrInts, rank: int, what: str, least: int = 1) -> tuple[int, ...]:
    """One integer for each of `rank` axes, from one for all or one each."""
    if not is_sequence(value):
        return (integer(value, what, least),) * rank
    values = integers(value, what)
    if len(values) != rank:
        raise ShapeError(f"{what} needs {rank} {'entry' if rank == 1 else 'entries'} here, but got {values}")
    if any(each < least for each in values):
        raise ArgumentError(f"each entry of {what} must be at least {least}, but got {values}")
    return values


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)
