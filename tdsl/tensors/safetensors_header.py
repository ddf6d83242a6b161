"""Where the tensors of a safetensors file lie.

The safetensors library maps the whole file to give even one shape, and panics if memory runs short. With this header
NumPy can map or read any one tensor. Nor can the library write a header for tensors that are yet to be computed.
"""

import json
import math
import os
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from tdsl.errors import DTypeError
from tdsl.ir.dtype import DType
from tdsl.support.records import record

START = rb"....\0\0\0\0\{"  # the header's length, then its JSON
_LONGEST_HEADER = 100_000_000  # the format's limit
_DTYPES = {dtype.code.upper(): dtype for dtype in DType} | {"BOOL": DType.bool}
_CODES = {dtype.name: code for code, dtype in _DTYPES.items()}
_ALIGNMENT = 64  # of the first tensor: a cache line


@record
class StoredTensor:
    code: str  # the element type, as the file names it
    shape: tuple[int, ...]
    offset: int  # from the start of the file

    def dtype(self, label: str) -> np.dtype[Any]:
        if self.code not in _DTYPES:
            raise DTypeError(f"{label} has the dtype {self.code}, which tdsl does not support")
        return _DTYPES[self.code].numpy


def header_for(tensors: Mapping[str, tuple[np.dtype[Any], tuple[int, ...]]]) -> bytes:
    """The start of a file in which tensors of these dtypes and shapes follow, in this order."""
    header, end = {}, 0
    for name, (dtype, shape) in tensors.items():
        first, end = end, end + math.prod(shape) * dtype.itemsize
        header[name] = {"dtype": _CODES[dtype.name], "shape": shape, "data_offsets": [first, end]}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-(8 + len(text)) % _ALIGNMENT)
    return len(text).to_bytes(8, "little") + text


def read_header(file: BinaryIO) -> dict[str, StoredTensor]:
    """Each tensor, by name. A `ValueError` says how the file is damaged."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    length = int.from_bytes(file.read(8), "little")
    start = 8 + length
    if length > _LONGEST_HEADER or start > size:
        raise ValueError("its header is cut short")
    try:
        header = json.loads(file.read(length))
        header.pop("__metadata__", None)
        entries = {}
        end = 0
        for name, facts in sorted(header.items(), key=lambda item: item[1]["data_offsets"]):
            code, shape, (first, last) = str(facts["dtype"]), tuple(facts["shape"]), facts["data_offsets"]
            whole = all(type(count) is int and count >= 0 for count in (*shape, first, last - first))
            if not whole or first != end or (code in _DTYPES and last - first != math.prod(shape) * _DTYPES[code].size):
                raise ValueError(f"the shape of {name} does not match its place in the file")
            entries[name], end = StoredTensor(code, shape, start + first), last
    except (AttributeError, KeyError, RecursionError, TypeError):
        raise ValueError("its header is not a list of tensors") from None
    if start + end != size:
        raise ValueError(f"it has {size:,} bytes, but its header describes {start + end:,}")
    return entries
