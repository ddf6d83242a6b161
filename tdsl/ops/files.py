"""Tensors in safetensors files."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tdsl.errors import ArgumentError, DTypeError
from tdsl.lang.dtype import DType
from tdsl.ops.declaring import op
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.tensor import Tensor, TensorLike


@op(method=False)
def save(path: str | os.PathLike[str], tensors: Mapping[str, TensorLike]) -> None:
    """Write a dict of tensors as a safetensors file, whole or not at all. Gradients are not saved."""
    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"save takes the path first, not a {type(path).__name__}", hint="save(path, tensors)")
    if not isinstance(tensors, Mapping) or not all(isinstance(name, str) for name in tensors):
        raise ArgumentError("save takes a dict from names to tensors", hint='for one tensor, pass {"x": x}')
    if "__metadata__" in tensors:
        raise ArgumentError("safetensors keeps the name __metadata__ for itself")
    arrays = {name: np.asarray(as_tensor(each).numpy(), order="C") for name, each in tensors.items()}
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
    """The tensors of a safetensors file, by name. Pickles are never loaded."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    DType.bfloat16.numpy  # noqa: B018  # makes the name known to NumPy, where safetensors looks it up
    try:
        return {name: as_tensor(array) for name, array in load_file(path).items()}
    except OSError as error:
        raise ArgumentError(f"cannot read {path}: {error}") from error
    except (SafetensorError, AttributeError) as error:
        raise ArgumentError(f"{path} is not a safetensors file that tdsl can read: {error}") from error
