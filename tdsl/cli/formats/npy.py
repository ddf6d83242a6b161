"""NumPy's file of one array."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import IO, BinaryIO

import numpy as np
from numpy.lib import format as npy_format

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.cli.formats.casting import converted, stand_in
from tdsl.errors import ArgumentError


def read(request: Request) -> Array:
    request.refuse_part()
    with request.parsing(".npy"), request.open() as file:
        if (planned := from_header(file, request.size(), request)) is not None:
            return planned
        if isinstance(request.content, Path):
            return converted(np.asarray(np.load(request.content, mmap_mode="r", allow_pickle=False)), request)
        return converted(npy_format.read_array(file, allow_pickle=False), request)


def from_header(file: IO[bytes], size: int, request: Request) -> Array | None:
    """Check the header of a file of `size` bytes, and rewind. Gives a placeholder, if the data are not needed."""
    is_short = npy_format.read_magic(file) == (1, 0)
    shape, fortran, dtype = (npy_format.read_array_header_1_0 if is_short else npy_format.read_array_header_2_0)(file)
    if dtype.hasobject:
        raise ArgumentError(
            f"{request.source} holds pickled Python objects, which are never loaded",
            hint="save it as an array of numbers",
        )
    if size < (described := file.tell() + math.prod(shape) * dtype.itemsize):
        raise ValueError(f"it has {size:,} bytes, but its header describes {described:,}")
    file.seek(0)
    return stand_in(shape, dtype, request, "F" if fortran else "C")


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if len(shapes) > 1:
        raise ArgumentError("a .npy file holds one array", hint="write a .npz file, or use -o NAME=FILE for each")


def write(results: Results, file: BinaryIO, extension: str) -> None:
    (array,) = results.values()
    npy_format.write_array(file, widened(array), allow_pickle=False)
