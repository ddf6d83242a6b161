"""The format of most published model weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results
from tdsl.cli.formats.casting import converted, stand_in
from tdsl.errors import ArgumentError, DTypeError
from tdsl.tensors.safetensors_header import read_header


def read(request: Request) -> Array:
    with request.parsing(".safetensors"), request.open() as file:
        entries = read_header(file)
        key, request = request.choose(sorted(entries))
        entry = entries[key]
        dtype = entry.dtype(request.source)
        if (planned := stand_in(entry.shape, dtype, request)) is not None:
            return planned
        if 0 in entry.shape:  # nothing to map
            array = np.empty(entry.shape, dtype)
        elif isinstance(request.content, Path):
            array = np.asarray(np.memmap(file, dtype, "r", entry.offset, entry.shape))
        else:
            array = np.ndarray(entry.shape, dtype, request.content, entry.offset)
        return converted(array, request)


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if "__metadata__" in shapes:
        raise ArgumentError("safetensors reserves the name __metadata__", hint="rename that result")


def write(results: Results, file: BinaryIO, extension: str) -> None:
    from safetensors.numpy import save

    for name, array in results.items():
        if array.dtype == np.complex128:
            raise DTypeError(
                f"{name} is complex128, which a .safetensors file cannot hold",
                hint="write a .npz file, or cast with complex64(...)",
            )
    # The library copies the bytes as they lie, whatever the strides.
    file.write(save({name: np.asarray(array, order="C") for name, array in results.items()}))
