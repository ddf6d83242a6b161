"""The few calls that tdsl makes to NVIDIA's driver."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from tdsl.backends.cuda.nvidia import bindings
from tdsl.errors import CompileError

_NEEDED = "the cuda back end needs an NVIDIA GPU and a driver for CUDA 13; `tdsl doctor` shows what is found"


class OutOfMemory(CompileError):
    """The driver's own refusal."""


class Gpu:
    """A device, in the primary context that PyTorch and CuPy also use."""

    def __init__(self, ordinal: int) -> None:
        count()
        (device,) = _call("cuDeviceGet", ordinal)
        attributes = bindings("driver").CUdevice_attribute
        (major,) = _call("cuDeviceGetAttribute", attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)
        (minor,) = _call("cuDeviceGetAttribute", attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device)
        self.architecture: int = 10 * major + minor
        self.name: str = _call("cuDeviceGetName", 256, device)[0].partition(b"\0")[0].decode()
        (self._context,) = _call("cuDevicePrimaryCtxRetain", device)

    @contextmanager
    def current(self) -> Iterator[None]:
        """The functions below act on this device inside the block, whichever the thread was using."""
        _call("cuCtxPushCurrent", self._context)
        try:
            yield
        finally:
            bindings("driver").cuCtxPopCurrent()


gpu = cache(Gpu)


def count() -> int:
    """How many GPUs there are. Raises if there is none, or no driver."""
    try:
        (status,) = bindings("driver").cuInit(0)
    except RuntimeError as error:  # the library is loaded at the first call
        raise CompileError("no NVIDIA driver is installed", hint=_NEEDED) from error
    if status:
        raise CompileError(f"NVIDIA's driver finds no GPU that it can use ({status.name})", hint=_NEEDED)
    return int(_call("cuDeviceGetCount")[0])


def load(image: bytes, names: Sequence[str]) -> list[Any]:
    """The module is never unloaded, so its functions stay good."""
    (module,) = _call("cuModuleLoadData", image)
    return [_call("cuModuleGetFunction", module, name.encode())[0] for name in names]


def launch(function: Any, blocks: int, block: tuple[int, int], shared_bytes: int, stream: int, words: bytes) -> None:
    """The driver copies the parameter, `words`, before it returns."""
    parameters = (ctypes.c_char_p * 1)(words)
    _call("cuLaunchKernel", function, blocks, 1, 1, *block, 1, shared_bytes, stream, ctypes.addressof(parameters), 0)


def allocate(size: int) -> int:
    """From the driver's pool, in the default stream's order."""
    return int(_call("cuMemAllocAsync", size, 0)[0])


def free(address: int) -> None:
    _call("cuMemFreeAsync", address, 0)


def clear(address: int, size: int, stream: int) -> None:
    _call("cuMemsetD8Async", address, 0, size, stream)


def send(address: int, data: bytes, stream: int) -> None:
    """Waits for the stream."""
    buffer = ctypes.create_string_buffer(data)
    _call("cuMemcpyHtoDAsync", address, ctypes.addressof(buffer), len(data), stream)
    wait(stream)


def fetch(address: int, size: int, stream: int) -> bytes:
    """Waits for the stream."""
    buffer = ctypes.create_string_buffer(size)
    _call("cuMemcpyDtoHAsync", ctypes.addressof(buffer), address, size, stream)
    wait(stream)
    return buffer.raw


def wait(stream: int) -> None:
    _call("cuStreamSynchronize", stream)


def _call(function: str, *args: Any) -> list[Any]:
    status, *outputs = getattr(bindings("driver"), function)(*args)
    if not status:
        return list(outputs)
    if status.name == "CUDA_ERROR_OUT_OF_MEMORY":
        raise OutOfMemory("the GPU has too little free memory to load or start a kernel", hint="free some arrays")
    raise CompileError(f"NVIDIA's driver failed in {function}: {status.name}", hint=_NEEDED)
