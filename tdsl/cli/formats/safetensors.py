"""The format of most published model weights."""

from collections.abc import Mapping
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from tdsl.cli.formats.base import Array, Request, Results
from tdsl.errors import DTypeError


def read(request: Request) -> Array:
    with ExitStack() as stack:
        path = request.content
        if isinstance(path, bytes):  # the library reads a single tensor only from a file
            copy = stack.enter_context(NamedTemporaryFile())
            copy.write(path)
            copy.flush()
            path = Path(copy.name)
        with request.parsing(".safetensors"), safe_open(path, framework="np") as file:
            key = request.key(file.keys())
            stored = file.get_slice(key).get_dtype()
            if stored.partition("_")[0] in ("F8", "F6", "F4"):
                raise DTypeError(f"{request.label}:{key} is of type {stored}, which tdsl does not have")
            if stored == "BF16":
                import_module("ml_dtypes")  # teaches NumPy the type's name
            return np.asarray(file.get_tensor(key))


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Any shapes fit."""


def write(results: Results, file: BinaryIO, extension: str) -> None:
    for name, array in results.items():
        if array.dtype == np.complex128:
            raise DTypeError(
                f"{name} is complex128, which a .safetensors file cannot hold",
                hint="write a .npz file, or cast with complex64(...)",
            )
    file.write(save(dict(results)))
