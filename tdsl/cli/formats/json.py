"""JSON: nested lists of numbers, alone or under keys."""

import json
import math
import warnings
from collections import deque
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.cli.formats.casting import converted
from tdsl.cli.formats.cells import number, real, to_array, wants_integers, without_sentinels
from tdsl.cli.wording import counted, quoted
from tdsl.errors import ArgumentError
from tdsl.ir.dtype import Kind

_TWICE = object()  # the value of a key that an object has more than once


def read(request: Request) -> Array:
    array, request = _parse(request.text(), request)
    wants_complex = request.dtype is not None and request.dtype.kind is Kind.COMPLEX
    if wants_complex and array.shape[-1:] == (2,) and array.dtype.kind in "iuf" and request.axes != array.ndim:
        array = array.astype(np.float64).view(np.complex128)[..., 0]  # [re, im], as `write` gives them
    array = without_sentinels(array, request.options.missing)
    return converted(array, request.for_digits(array))


def literal(text: str, request: Request) -> Array:
    array, request = _parse(text, request)
    return converted(array, request.for_digits(array))


def _parse(text: str, request: Request) -> tuple[Array, Request]:
    try:
        value = json.loads(
            text, object_pairs_hook=_object, parse_float=real if wants_integers(request.dtype) else float
        )
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        hint = 'JSON has no comments and no comma after a last item; NaN and infinity are "nan" and "inf"'
        if error.msg == "Extra data":
            hint = "a JSON file is one value: put the lines in a list, with commas between them"
        raise ArgumentError(
            f"{request.label} is not valid JSON at line {error.lineno}, column {error.colno}, "
            f"near {quoted(line[max(0, error.colno - 10) :].strip())}: {error.msg}",
            hint=hint,
        ) from None
    except (RecursionError, ValueError):
        raise ArgumentError(f"{request.label} has lists too deep, or a number too long, to be an array") from None
    if isinstance(value, dict):
        members = _members(value)
        key, request = request.choose(members)
        value = members[key]
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        records = [_members(item) for item in value]
        key, request = request.choose({name: None for record in records for name in record})
        value = [record.get(key) for record in records]
    else:
        request.refuse_part()
    return _array(value, request), request


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _TWICE if key in found else value
    return found


def _members(value: dict[str, Any]) -> dict[str, Any]:
    """The values of an object, with those of the objects inside it under keys such as `outer.inner`."""
    members: dict[str, Any] = {}
    pending = deque(value.items())
    while pending:
        key, item = pending.popleft()
        if not isinstance(item, dict):
            members.setdefault(key, item)
        elif all(name == str(row) for row, name in enumerate(item)):  # a column, as pandas writes one
            members.setdefault(key, list(item.values()))
        else:
            pending.extend((f"{key}.{name}", inner) for name, inner in item.items())
    return members


def _array(value: Any, request: Request) -> Array:
    """Flatten one level at a time, so that a ragged list is found with its position."""
    label = request.source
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
            if item is _TWICE:
                raise ArgumentError(f"{request.label} has the key {request.part} twice", hint="rename one of them")
            if item is None or item in request.options.missing:
                level[position] = math.nan
            elif isinstance(item, str) and "," not in item:  # nothing here says what a comma means
                level[position] = number(item, whole=wants_integers(request.dtype))
            if not isinstance(level[position], int | float | complex):
                raise ArgumentError(f"{label}: {place(position)} is {quoted(str(item))}, which is not a number")
    try:
        return to_array(level).reshape(shape)
    except OverflowError:
        raise ArgumentError(f"{label} has a number too large for any dtype") from None


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Any results fit."""


def write(results: Results, file: BinaryIO, extension: str) -> None:
    for name, array in results.items():
        if 0 in array.shape[:-1]:
            warnings.warn(f"{name} {array.shape} is empty, so JSON loses its later axes; .npz keeps them", stacklevel=1)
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
