"""Results as a table of text, which `table.read` gives back."""

import warnings
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Results, widened
from tdsl.cli.formats.cells import is_name
from tdsl.cli.formats.columns import headings
from tdsl.errors import ArgumentError

_BLOCK_CELLS = 1 << 16
_SEPARATORS = {"csv": ",", "tsv": "\t", "txt": " "}


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    hint = "write a .npz or .json file"
    if any(len(shape) > 2 for shape in shapes.values()):
        raise ArgumentError("a table has at most two axes", hint=f"{hint}, or merge axes, as in y[(b,s),e] = x[b,s,e]")
    if len(shapes) > 1 and len({shape[:1] for shape in shapes.values()}) > 1:
        raise ArgumentError(
            "results that share a table need the same number of rows", hint=f"{hint}, or use -o NAME=FILE for each"
        )


def write(results: Results, file: BinaryIO, extension: str) -> None:
    """One result is bare numbers; several go side by side under their names, which cannot start a formula."""
    separator = _SEPARATORS[extension]
    for name, array in results.items():
        if not array.size:
            warnings.warn(f"{name} {array.shape} is empty, so a table cannot give it back; .npz can", stacklevel=1)
    if len(results) > 1:
        names = headings({name: array.shape for name, array in results.items()})
        if not all(map(is_name, names)):  # quotes tell a result called NaN from a number
            names = [f'"{name}"' for name in names]
        file.write(f"{separator.join(names)}\n".encode())
    tables = [array if array.ndim == 2 else array.reshape(-1, 1) for array in results.values()]
    step = 1 + _BLOCK_CELLS // max(1, sum(table.shape[1] for table in tables))
    for start in range(0, len(tables[0]), step):
        rows = np.hstack([_spelled(table[start : start + step]) for table in tables]).tolist()
        file.write("".join(f"{separator.join(row)}\n" for row in rows).encode())


def _spelled(array: Array) -> Array:
    """Each number in the fewest digits that give it back."""
    if array.dtype.kind == "b":
        array = array.astype(np.uint8)
    if array.dtype == np.float16:  # its fewest digits, such as 6.55e+04 for 65504, mislead any other reader
        array = array.astype(np.float32)
    text = widened(array).astype(str)
    if array.dtype in (np.float32, np.complex64):
        # Readers parse to float64 and round again, which from the fewest digits can give the next float32.
        exact = array.astype(np.promote_types(array.dtype, np.float64))
        back = text.astype(exact.dtype).astype(array.dtype)
        misread = np.any([(part(back) != part(array)) & ~np.isnan(part(array)) for part in (np.real, np.imag)], axis=0)
        if misread.any():
            text = np.where(misread, exact.astype(str), text)
    return np.char.strip(text, "()") if array.dtype.kind == "c" else text
