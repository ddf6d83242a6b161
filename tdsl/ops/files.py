"""Tensors in safetensors files."""

import errno
import mmap
import os
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, TdslError
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.safetensors_header import START, read_header
from tdsl.tensors.symbolic import run_at_each_call
from tdsl.tensors.tensor import Tensor, TensorLike

_SMALLEST_MAPPED = 1 << 24  # bytes; a map keeps its file open, and a process may have only so many

# By their first bytes. An archive starts with the name of its first member.
_OTHER_FORMATS = {
    rb"\x93NUMPY": ("a .npy file", "write tdsl.tensor(numpy.load({path!r}))"),
    rb"PK\x03\x04.{26}[^/]*/data\.pkl|\x80\x02\x8a\x0a": (
        "a PyTorch checkpoint",
        "read it with torch.load({path!r}, weights_only=True), and pass each tensor to tdsl.tensor",
    ),
    rb"PK\x03\x04.{26}.*?\.npy": (
        "a .npz file",
        "write {{name: tdsl.tensor(array) for name, array in numpy.load({path!r}).items()}}",
    ),
    rb"\x80[\x02-\x05]": ("a pickle", "if you trust it, unpickle it yourself, and pass each array to tdsl.tensor"),
    rb"version https://git-lfs": ("a Git LFS pointer", "fetch the file itself with git lfs pull"),
}


@op(method=False)
def save(path: str | os.PathLike[str], tensors: Mapping[str, TensorLike]) -> None:
    """Write a dict of tensors as a safetensors file, atomically. Gradients are not saved."""
    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    run_at_each_call()
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"save takes the path first, not a {type(path).__name__}", hint="save(path, tensors)")
    if not isinstance(tensors, Mapping) or not all(isinstance(name, str) for name in tensors):
        raise ArgumentError("save takes a dict from names to tensors", hint='for one tensor, pass {"x": x}')
    if "__metadata__" in tensors:
        raise ArgumentError("safetensors reserves the name __metadata__")
    arrays = {name: np.asarray(values_of(as_tensor(each)), order="C") for name, each in tensors.items()}
    for name, array in arrays.items():
        if array.dtype.kind == "T" or array.dtype == np.complex128:
            raise DTypeError(f"{name} is {as_tensor(array).type}, which safetensors cannot hold")
    target = Path(path).resolve()
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            save_file(arrays, Path(folder, target.name))
            Path(folder, target.name).replace(target)
    except (OSError, SafetensorError) as error:
        raise ArgumentError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error


@op(method=False)
def load(path: str | os.PathLike[str]) -> dict[str, Tensor]:
    """The tensors of a safetensors file, by name. Pickles are never loaded.

    A file of 16 MiB or more is memory-mapped, so it is read only where it is used. Writing to a tensor never changes
    the file. While the tensors are in use, replace the file, as `save` does, and do not write into it. If the system
    could not promise memory for a copy of the whole file, its tensors are read-only.
    """
    run_at_each_call()
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"load takes a file's path, not a {type(path).__name__}")
    try:
        with open(path, "rb") as file:
            _refuse_other_format(file.read(512), os.fspath(path))
            entries = read_header(file)
            content = _content(file)
        return {
            name: as_tensor(_aligned(np.ndarray(entry.shape, entry.dtype(f"{name} in {path}"), content, entry.offset)))
            for name, entry in entries.items()
        }
    except TdslError:
        raise
    except OSError as error:
        raise ArgumentError(f"cannot read {path}: {error.strerror or error}") from error
    except ValueError as error:
        raise ArgumentError(f"{path} is a damaged safetensors file: {error}") from error


def _content(file: BinaryIO) -> mmap.mmap | bytearray:
    size = file.seek(0, os.SEEK_END)
    if size < _SMALLEST_MAPPED:
        file.seek(0)
        return bytearray(file.read())
    try:
        return mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY)
    except OSError as error:
        if error.errno != errno.ENOMEM:
            raise
        return mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ)  # which does not count as the process's memory


def _aligned(array: Array) -> Array:
    """Some writers do not pad the header. One copy now saves one in every op."""
    return array if array.flags.aligned else array.copy()


def _refuse_other_format(start: bytes, path: str) -> None:
    if re.match(START, start, re.DOTALL):
        return
    if not start:
        raise ArgumentError(f"{path} is empty")
    for pattern, (kind, advice) in _OTHER_FORMATS.items():
        if re.match(pattern, start, re.DOTALL):
            raise ArgumentError(f"{path} is {kind}, and load reads only safetensors", hint=advice.format(path=path))
    raise ArgumentError(
        f"{path} is not a safetensors file, the one format that load reads",
        hint="read it into an array, as numpy.loadtxt does a table, and pass that to tdsl.tensor",
    )
