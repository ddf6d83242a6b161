"""Kernels called on CuPy's arrays, which stay on their GPU."""

from typing import Any

import cupy

from tdsl.backends.devices import DeviceArray, Library
from tdsl.call.adapters import ArrayAdapter
from tdsl.ir.dtype import DType


class CuPy(ArrayAdapter, Library):
    name = "CuPy"
    out_of_memory = cupy.cuda.memory.OutOfMemoryError

    def unwrap(self, array: Any) -> DeviceArray:
        return DeviceArray(array, self, array.device.id, array.data.ptr, array.dtype, array.shape, array.strides)

    def wrap(self, array: Any) -> Any:
        return array.owner

    def empty(self, shape: tuple[int, ...], dtype: DType, device: int) -> DeviceArray:
        with cupy.cuda.Device(device):
            return self.unwrap(cupy.empty(shape, dtype.numpy))

    def stream(self, device: int) -> int:
        return int(cupy.cuda.get_current_stream(device).ptr)
