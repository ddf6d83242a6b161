"""Formats that are a header followed by the arrays' own bytes, so that the arrays can be mapped."""

import math
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, Protocol, runtime_checkable

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results
from tdsl.cli.formats.casting import Order
from tdsl.support.records import record


class Typed(Protocol):
    """An array, or the description of one that is yet to be computed."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def dtype(self) -> np.dtype[Any]: ...


@record
class Slot:
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize


@record
class Layout:
    """A whole file: its header, then each array in C order, with no gaps."""

    header: bytes
    slots: dict[str, Slot]

    @property
    def size(self) -> int:
        return len(self.header) + sum(slot.size for slot in self.slots.values())

    def write(self, results: Results, file: BinaryIO) -> None:
        file.write(self.header)
        for name, slot in self.slots.items():
            flat = np.asarray(results[name], slot.dtype, order="C").reshape(-1)
            file.write(flat.view(np.uint8).data)

    def place(self, memory: mmap.mmap) -> dict[str, Array]:
        """Put the header in `memory`, and give the arrays that follow it."""
        offset = len(self.header)
        memory[:offset] = self.header
        arrays: dict[str, Array] = {}
        for name, slot in self.slots.items():
            arrays[name] = np.ndarray(slot.shape, slot.dtype, memory, offset)
            offset += slot.size
        return arrays


@runtime_checkable
class FlatCodec(Protocol):
    def layout(self, results: Mapping[str, Typed]) -> Layout: ...


def view(request: Request, file: BinaryIO, stored: Typed, offset: int, order: Order = "C") -> Array:
    """An array in a file, or in what was read from a pipe, without a copy."""
    if 0 in stored.shape:  # nothing to map
        return np.empty(stored.shape, stored.dtype)
    if isinstance(request.content, Path):
        return np.asarray(np.memmap(file, stored.dtype, "r", offset, stored.shape, order))
    return np.ndarray(stored.shape, stored.dtype, request.content, offset, order=order)
