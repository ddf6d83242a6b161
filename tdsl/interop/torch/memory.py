"""The memory of PyTorch's tensors as arrays, and back. A tensor that is being traced, or has no memory, is refused."""

import sys
from typing import Any

import numpy as np
import torch

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError
from tdsl.interop.torch.cuda import CUDA
from tdsl.ir.dtype import DType

_DTYPES = {getattr(torch, dtype.name): dtype for dtype in DType}
_PLAIN_DISPATCH = torch.Tensor.__torch_dispatch__


class _Loan:
    """Shows a tensor's memory to NumPy. `Tensor.numpy()` would forbid resizing that tensor for ever after."""

    __slots__ = ("__array_interface__", "storage")

    def __init__(self, tensor: Any, dtype: np.dtype[Any]) -> None:
        self.storage, size = tensor.untyped_storage(), dtype.itemsize
        self.__array_interface__ = {
            "version": 3,
            "data": (tensor.data_ptr(), False),
            "typestr": dtype.str,
            "shape": tensor.shape,
            "strides": None if tensor.is_contiguous() else tuple([stride * size for stride in tensor.stride()]),
        }


def as_array(tensor: Any, name: str) -> Any:
    """Valid until the tensor is next resized. It shares the memory, unless PyTorch has put off computing the values."""
    _check(tensor, name)
    if is_lazy(tensor):
        with torch.no_grad():
            tensor = tensor.clone()
        _check(tensor, name)  # a dispatch mode decides what a clone is
    if CUDA.holds(tensor):
        return CUDA.view(tensor)
    dtype = _DTYPES[tensor.dtype].numpy
    if not tensor.numel():
        return np.empty(tensor.shape, dtype)
    array = np.asarray(_Loan(tensor, dtype))
    return array.view(dtype) if dtype.kind == "V" else array  # to NumPy, bfloat16 is opaque


def as_tensor(array: Array | DeviceArray) -> Any:
    if isinstance(array, DeviceArray):
        return array.owner
    if array.dtype.kind == "V":
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def pin(tensor: Any) -> None:
    """Forbids resizing the tensor's memory, which would move it."""
    tensor = tensor.detach()
    (tensor.view(torch.int16) if tensor.dtype is torch.bfloat16 else tensor).numpy()


def is_lazy(tensor: Any) -> bool:
    """Whether the values are the conjugates or negatives of what is in memory, or zeros that take no memory."""
    return bool(tensor.is_conj() or tensor.is_neg() or tensor._is_zerotensor())


def refuse_tracing(name: str) -> None:
    """A tracer cannot see into tdsl, and would take what it computes for a constant."""
    make_fx = sys.modules.get("torch.fx.experimental.proxy_tensor")
    if torch.jit.is_tracing() or (make_fx and make_fx.get_proxy_mode() is not None):
        raise _being_traced(name)


def _being_traced(name: str) -> ArgumentError:
    return ArgumentError(
        f"{name} is being traced by PyTorch, which cannot record what tdsl computes from it",
        hint="call tdsl outside what is traced or exported, or use torch.compile without fullgraph",
    )


def _check(tensor: Any, name: str) -> None:
    if type(tensor) is not torch.Tensor:
        _check_subclass(tensor, name)
    if not (tensor.is_cpu or CUDA.holds(tensor)):
        raise ArgumentError(
            f"{name} is on the device {tensor.device}, but kernels run on the CPU or on CUDA", hint="pass its .cpu()"
        )
    if tensor.layout is not torch.strided or tensor.is_nested:
        hint = "pass its .to_dense(), or its parts as inputs"
        raise ArgumentError(f"{name} is a sparse or nested tensor", hint=hint)
    if tensor.dtype not in _DTYPES:
        raise DTypeError(f"{name} is {tensor.dtype}", hint=f"convert it to one of {', '.join(DType.__members__)}")
    if torch.func.debug_unwrap(tensor, recurse=False) is not tensor:
        raise ArgumentError(
            f"{name} is inside a torch.func transform, where a kernel cannot run",
            hint="in place of vmap, give the program a batch index; in place of grad, use torch.autograd",
        )
    if tensor.numel() and not tensor._is_zerotensor():
        _check_memory(tensor, name)


def _check_subclass(tensor: Any, name: str) -> None:
    if not isinstance(tensor, torch.Tensor):
        raise _being_traced(name)  # it is a proxy of torch.fx
    if type(tensor).__torch_dispatch__ is not _PLAIN_DISPATCH:
        refuse_tracing(name)
        raise ArgumentError(
            f"{name} is a {type(tensor).__name__}, which does not keep its values in memory as a plain tensor does",
            hint="pass a plain torch.Tensor with those values",
        )


def _check_memory(tensor: Any, name: str) -> None:
    try:
        available, address = tensor.untyped_storage().nbytes(), tensor.data_ptr()
    except RuntimeError:
        raise ArgumentError(
            f"{name} has no memory of its own, like the cotangents that PyTorch batches",
            hint="pass a plain torch.Tensor, and leave out vectorize=True and is_grads_batched=True",
        ) from None
    span = tensor.numel()
    if not tensor.is_contiguous():
        span = 1 + sum([(length - 1) * stride for length, stride in zip(tensor.shape, tensor.stride())])
    if not address or (tensor.storage_offset() + span) * tensor.itemsize > available:
        raise ArgumentError(f"the memory of {name} has been freed or shrunk", hint="pass a tensor that has its values")
