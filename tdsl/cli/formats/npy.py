"""NumPy's file of one array."""

import math
from collections.abc import Mapping
from io import BytesIO
from typing import IO, BinaryIO

import numpy as np
from numpy.lib import format as npy_format

from tdsl.cli.formats.base import Array, Request, Results
from tdsl.cli.formats.casting import Order, converted, stand_in
from tdsl.cli.formats.flat import Layout, Slot, Typed, view
from tdsl.errors import ArgumentError


def read(request: Request) -> Array:
    request.refuse_part()
    with request.parsing(".npy"), request.open() as file:
        stored, order = read_header(file, request.size(), request)
        if (planned := stand_in(stored.shape, stored.dtype, request, order)) is not None:
            return planned
        return converted(view(request, file, stored, file.tell(), order), request)


def read_header(file: IO[bytes], size: int, request: Request) -> tuple[Slot, Order]:
    """Check the header of a file of `size` bytes, and stop where its data start."""
    if (version := npy_format.read_magic(file)) not in ((1, 0), (2, 0), (3, 0)):
        raise ValueError(f"its version, {version[0]}.{version[1]}, is unknown")
    is_short = version == (1, 0)
    shape, fortran, dtype = (npy_format.read_array_header_1_0 if is_short else npy_format.read_array_header_2_0)(file)
    if dtype.hasobject:
        raise ArgumentError(
            f"{request.source} holds pickled Python objects, which are never loaded",
            hint="save it as an array of numbers",
        )
    if min(shape, default=0) < 0:
        raise ValueError(f"its shape is {shape}")
    if size < (described := file.tell() + math.prod(shape) * dtype.itemsize):
        raise ValueError(f"it has {size:,} bytes, but its header describes {described:,}")
    return Slot(shape, dtype), "F" if fortran else "C"


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if len(shapes) > 1:
        raise ArgumentError("a .npy file holds one array", hint="write a .npz file, or use -o NAME=FILE for each")


def layout(results: Mapping[str, Typed]) -> Layout:
    ((name, result),) = results.items()
    slot = Slot(result.shape, np.dtype(np.float32) if result.dtype.name == "bfloat16" else result.dtype)
    facts = {"descr": npy_format.dtype_to_descr(slot.dtype), "fortran_order": False, "shape": slot.shape}
    npy_format.write_array_header_1_0(header := BytesIO(), facts)
    return Layout(header.getvalue(), {name: slot})


def write(results: Results, file: BinaryIO, extension: str) -> None:
    layout(results).write(results, file)
