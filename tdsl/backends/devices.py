"""Arrays in a GPU's memory, as a library lends them."""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from tdsl.errors import ShapeError
from tdsl.ir.dtype import DType
from tdsl.support.records import entity


@entity
class DeviceArray:
    """`owner` is the library's own array, and keeps the memory. Strides count bytes, as NumPy's do."""

    owner: Any
    library: "Library"
    device: int
    address: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @property
    def extent(self) -> range:
        """The addresses from its lowest byte to its highest."""
        if 0 in self.shape:
            return range(0)
        reaches = [(length - 1) * stride for length, stride in zip(self.shape, self.strides)]
        low, high = sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
        return range(self.address + low, self.address + high + self.dtype.itemsize)


class Library(ABC):
    """What owns arrays on GPUs. It must not give freed memory to another stream while work on it is queued."""

    out_of_memory: type[Exception]

    @abstractmethod
    def empty(self, shape: tuple[int, ...], dtype: DType, device: int) -> DeviceArray:
        """A C-contiguous array."""

    @abstractmethod
    def stream(self, device: int) -> int:
        """The handle of the caller's current stream."""

    def allocate(self, name: str, shape: tuple[int, ...], dtype: DType, device: int) -> DeviceArray:
        size = math.prod(shape) * dtype.size
        try:
            if size < 2**63:
                return self.empty(shape, dtype, device)
            cause = None
        except self.out_of_memory as error:
            cause = error
        raise ShapeError(
            f"GPU {device} has too little free memory for {name}: {size / 1e9:,.2f} GB, as {dtype} of shape {shape}",
            hint="free some arrays, or work on a part of the inputs at a time",
        ) from cause
