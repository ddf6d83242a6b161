"""NumPy's file of one array."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.errors import ArgumentError


def read(request: Request) -> Array:
    request.refuse_part()
    with request.parsing(".npy"), refusing_objects(request.label):
        if isinstance(request.content, Path):
            return np.asarray(np.load(request.content, mmap_mode="r", allow_pickle=False))
        return np.lib.format.read_array(request.open(), allow_pickle=False)


@contextmanager
def refusing_objects(label: str) -> Iterator[None]:
    """Reword NumPy's refusal, which advises a Python argument."""
    try:
        yield
    except ValueError as error:
        if "object" not in str(error).lower():
            raise
        raise ArgumentError(
            f"{label} holds pickled Python objects, which are never loaded", hint="save it as an array of numbers"
        ) from None


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if len(shapes) > 1:
        raise ArgumentError("a .npy file holds one array", hint="write a .npz file, or use -o NAME=FILE for each")


def write(results: Results, file: BinaryIO, extension: str) -> None:
    (array,) = results.values()
    np.lib.format.write_array(file, widened(array), allow_pickle=False)
