"""The format of most published model weights."""

from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results
from tdsl.cli.formats.casting import converted, stand_in
from tdsl.cli.formats.flat import Layout, Slot, Typed, view
from tdsl.errors import ArgumentError, DTypeError
from tdsl.tensors.safetensors_header import header_for, read_header


def read(request: Request) -> Array:
    with request.parsing(".safetensors"), request.open() as file:
        entries = read_header(file)
        key, request = request.choose(sorted(entries))
        entry = entries[key]
        dtype = entry.dtype(request.source)
        if (planned := stand_in(entry.shape, dtype, request)) is not None:
            return planned
        return converted(view(request, file, Slot(entry.shape, dtype), entry.offset), request)


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if "__metadata__" in shapes:
        raise ArgumentError("safetensors reserves the name __metadata__", hint="rename that result")


def layout(results: Mapping[str, Typed]) -> Layout:
    for name, result in results.items():
        if result.dtype == np.complex128:
            raise DTypeError(
                f"{name} is complex128, which a .safetensors file cannot hold",
                hint="write a .npz file, or cast with complex64(...)",
            )
    widest_first = sorted(results.items(), key=lambda item: -item[1].dtype.itemsize)  # so that all are aligned
    slots = {name: Slot(result.shape, result.dtype.newbyteorder("=")) for name, result in widest_first}
    return Layout(header_for({name: (slot.dtype, slot.shape) for name, slot in slots.items()}), slots)


def write(results: Results, file: BinaryIO, extension: str) -> None:
    layout(results).write(results, file)
