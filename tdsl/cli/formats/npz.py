"""NumPy's archive of named arrays."""

from collections.abc import Mapping
from typing import BinaryIO
from zipfile import ZipFile

import numpy as np

from tdsl.cli.formats import npy
from tdsl.cli.formats.base import Array, Request, Results


def read(request: Request) -> Array:
    with request.parsing(".npz"), request.open() as file, ZipFile(file) as archive:
        key = request.key([name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")])
        with npy.refusing_objects(f"{request.label}:{key}"), archive.open(f"{key}.npy") as member:
            return np.lib.format.read_array(member, allow_pickle=False)


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Any results fit."""


def write(results: Results, file: BinaryIO, extension: str) -> None:
    with ZipFile(file, "w") as archive:  # np.savez would take a result called `file` for its own argument
        for name, array in results.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write({name: array}, member, "npy")  # type: ignore[arg-type]
