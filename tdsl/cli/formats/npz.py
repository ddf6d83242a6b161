"""NumPy's archive of named arrays."""

from collections.abc import Mapping
from typing import BinaryIO
from zipfile import ZipFile

import numpy as np

from tdsl.cli.formats import npy
from tdsl.cli.formats.base import Array, Request, Results
from tdsl.cli.formats.casting import converted, stand_in


def read(request: Request) -> Array:
    with request.parsing(".npz"), request.open() as zipped, ZipFile(zipped) as archive:
        members = {member.filename[:-4]: member for member in archive.infolist() if member.filename.endswith(".npy")}
        key, request = request.choose(members)
        with archive.open(members[key]) as file:
            stored, order = npy.read_header(file, members[key].file_size, request)
            if (planned := stand_in(stored.shape, stored.dtype, request, order)) is not None:
                return planned
            file.seek(0)
            return converted(np.lib.format.read_array(file, allow_pickle=False), request)


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Any results fit."""


def write(results: Results, file: BinaryIO, extension: str) -> None:
    with ZipFile(file, "w") as archive:  # np.savez would take a result called `file` for its own argument
        for name, array in results.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write({name: array}, member, "npy")  # type: ignore[arg-type]
