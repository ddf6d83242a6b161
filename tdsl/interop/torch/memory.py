"""The memory of PyTorch's tensors as arrays, and back. A tensor that is being traced, or has no memory, is refused."""

import ctypes
import sys
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError
from tdsl.interop.torch.cuda import CUDA
from tdsl.ir.dtype import DType

DTYPES = {getattr(torch, dtype.name): dtype for dtype in DType}
_PLAIN_DISPATCH = torch.Tensor.__torch_dispatch__


class _Loan(ctypes.c_char * sys.maxsize):  # type: ignore[misc]
    """Shows a tensor's memory to NumPy. `Tensor.numpy()` would forbid resizing that tensor for ever after."""

    __slots__ = ("storage",)  # keeps the memory alive


def as_array(tensor: Any, name: str) -> Any:
    """Valid until the tensor is next resized. It shares the memory, unless PyTorch has put off computing the values."""
    _check(tensor, name)
    if is_lazy(tensor):
        with torch.no_grad():
            tensor = tensor.clone()
        _check(tensor, name)  # a dispatch mode decides what a clone is
    if CUDA.holds(tensor):
        return CUDA.view(tensor)
    dtype = DTYPES[tensor.dtype].numpy
    if not tensor.numel():
        return np.empty(tensor.shape, dtype)
    loan = _Loan.from_address(tensor.data_ptr())
    loan.storage = tensor.untyped_storage()
    strides = None if tensor.is_contiguous() else [stride * dtype.itemsize for stride in tensor.stride()]
    return np.ndarray(tensor.shape, dtype, loan, 0, strides)


def as_dense_array(tensor: Any) -> Array | None:
    """A quicker `as_array` for the usual tensor, which is real, contiguous and on the CPU. None for any other.

    The array does not keep the memory alive, so the caller must hold the tensor while it uses the array.
    """
    try:
        if not (tensor.is_cpu and tensor.is_contiguous()) or tensor.is_neg():
            return None
        array, end = _array_at(tensor.data_ptr(), tensor.shape, tensor.dtype)
        storage = tensor.untyped_storage()
        return array if end <= storage.data_ptr() + storage.nbytes() else None
    except RuntimeError:  # sparse, nested and batched tensors have no address, or no shape
        return None


@lru_cache(maxsize=1024)  # a loop meets the same addresses again, since allocators reuse them
def _array_at(address: int, shape: tuple[int, ...], dtype: Any) -> tuple[Array | None, int]:
    """The array, and the address at which it ends."""
    if not address or dtype not in DTYPES or dtype.is_complex:
        return None, 0
    array: Array = np.ndarray(shape, DTYPES[dtype].numpy, _Loan.from_address(address))
    return array, address + array.nbytes


def as_tensor(array: Array | DeviceArray) -> Any:
    if isinstance(array, DeviceArray):
        return array.owner
    if array.dtype.kind == "V":  # to NumPy, bfloat16 is opaque
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def is_abstract(tensor: Any) -> bool:
    """Whether only the dispatcher knows what an op does to it, as with a fake, meta, batched or distributed tensor."""
    if not isinstance(tensor, torch.Tensor) or type(tensor).__torch_dispatch__ is not _PLAIN_DISPATCH or tensor.is_meta:
        return True
    try:
        tensor.data_ptr()
    except RuntimeError:
        return True
    return False


def pin(tensor: Any) -> None:
    """Forbids resizing the tensor's memory, which would move it."""
    tensor = tensor.detach()
    (tensor.view(torch.int16) if tensor.dtype is torch.bfloat16 else tensor).numpy()


def is_lazy(tensor: Any) -> bool:
    """Whether the values are the conjugates or negatives of what is in memory, or zeros that take no memory."""
    return bool(tensor.is_conj() or tensor.is_neg() or tensor._is_zerotensor())


def is_tracing() -> bool:
    make_fx = sys.modules.get("torch.fx.experimental.proxy_tensor")
    return bool(torch.jit.is_tracing() or (make_fx and make_fx.get_proxy_mode() is not None))


def refuse_tracing(name: str) -> None:
    """A tracer cannot see into tdsl, and would take what it computes for a constant."""
    if is_tracing():
        raise _being_traced(name)


def _being_traced(name: str) -> ArgumentError:
    return ArgumentError(
        f"{name} is being traced by PyTorch, which cannot record what tdsl computes from it",
        hint="it records only plain calls of a kernel, on tensors and without out=",
    )


def check_type(tensor: Any, name: str) -> None:
    if tensor.layout is not torch.strided or tensor.is_nested:
        hint = "pass its .to_dense(), or its parts as inputs"
        raise ArgumentError(f"{name} is a sparse or nested tensor", hint=hint)
    if tensor.dtype not in DTYPES:
        raise DTypeError(f"{name} is {tensor.dtype}", hint=f"convert it to one of {', '.join(DType.__members__)}")


def _check(tensor: Any, name: str) -> None:
    if type(tensor) is not torch.Tensor:
        _check_subclass(tensor, name)
    if not (tensor.is_cpu or CUDA.holds(tensor)):
        raise ArgumentError(
            f"{name} is on the device {tensor.device}, but kernels run on the CPU or on CUDA", hint="pass its .cpu()"
        )
    check_type(tensor, name)
    if torch.func.debug_unwrap(tensor, recurse=False) is not tensor:
        raise ArgumentError(
            f"{name} is inside a torch.func transform, which cannot follow what tdsl computes from it",
            hint="it follows only plain calls of a kernel, on tensors and without out=",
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
