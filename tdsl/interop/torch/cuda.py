"""PyTorch's CUDA tensors, as the cuda back end takes them."""

from typing import Any

import torch

from tdsl.backends.devices import DeviceArray, Library
from tdsl.ir.dtype import DType

_DTYPES = {getattr(torch, dtype.name): dtype for dtype in DType}


class TorchCuda(Library):
    out_of_memory = torch.cuda.OutOfMemoryError

    def holds(self, tensor: Any) -> bool:
        return bool(tensor.is_cuda) and torch.version.hip is None  # ROCm's tensors also call themselves CUDA's

    def view(self, tensor: Any) -> DeviceArray:
        dtype = _DTYPES[tensor.dtype]
        strides = tuple([stride * dtype.size for stride in tensor.stride()])
        return DeviceArray(tensor, self, tensor.get_device(), tensor.data_ptr(), dtype.numpy, (*tensor.shape,), strides)

    def empty(self, shape: tuple[int, ...], dtype: DType, device: int) -> DeviceArray:
        return self.view(torch.empty(shape, dtype=getattr(torch, dtype.name), device=torch.device("cuda", device)))

    def stream(self, device: int) -> int:
        return int(torch.cuda.current_stream(device).cuda_stream)


CUDA = TorchCuda()
