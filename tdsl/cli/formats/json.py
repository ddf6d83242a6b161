"""JSON: nested lists of numbers, alone or under keys."""

import json
import math
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.cli.formats.cells import number, to_array
from tdsl.cli.wording import counted, quoted
from tdsl.errors import ArgumentError


def read(request: Request) -> Array:
    return parse(request.text(), request)


def parse(text: str, request: Request) -> Array:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        raise ArgumentError(
            f"{request.label} is not valid JSON at line {error.lineno}, column {error.colno}, "
            f"near {quoted(line[max(0, error.colno - 10) :].strip())}: {error.msg}",
            hint='JSON has no comments and no comma after a last item; NaN and infinity are "nan" and "inf"',
        ) from None
    except (RecursionError, ValueError):
        raise ArgumentError(f"{request.label} has lists too deep, or a number too long, to be an array") from None
    if isinstance(value, dict):
        key = request.key(value)
        return _array(value[key], f"{request.label}:{key}", request)
    request.refuse_part()
    return _array(value, request.label, request)


def _array(value: Any, label: str, request: Request) -> Array:
    """Flatten one level at a time, so that a ragged list is found with its position."""
    shape: list[int] = []
    level = [value]

    def place(position: int) -> str:
        return "".join(f"[{index}]" for index in np.unravel_index(position, shape)) or "the value"

    while level and isinstance(level[0], list):
        for position, item in enumerate(level):
            if not isinstance(item, list) or len(item) != len(level[0]):
                found = f"has {len(item)}" if isinstance(item, list) else "is not a list"
                first = counted(len(level[0]), "item")
                raise ArgumentError(f"{label} is ragged: {place(0)} has {first}, but {place(position)} {found}")
        if len(shape) == 32:
            raise ArgumentError(f"{label} has lists more than 32 deep")
        shape.append(len(level[0]))
        level = [inner for item in level for inner in item]
    if not set(map(type, level)) <= {bool, int, float}:
        for position, item in enumerate(level):
            level[position] = math.nan if item is None else number(item) if isinstance(item, str) else item
            if not isinstance(level[position], int | float | complex):
                raise ArgumentError(f"{label}: {place(position)} is {quoted(str(item))}, which is not a number")
    try:
        return to_array(level, request.dtype).reshape(shape)
    except OverflowError:
        raise ArgumentError(f"{label} has a number too large for any dtype") from None


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Any results fit."""


def write(results: Results, file: BinaryIO, extension: str) -> None:
    text = json.dumps({name: _nested(array) for name, array in results.items()}, allow_nan=False)
    file.write(text.encode() + b"\n")


def _nested(array: Array) -> Any:
    array = widened(array)
    if array.dtype.kind == "c":
        array = np.stack([array.real, array.imag], axis=-1)
    special = ~np.isfinite(array)
    if not special.any():
        return array.tolist()
    items = array.astype(object)
    items[special] = [str(value) for value in array[special]]
    return items.tolist()
