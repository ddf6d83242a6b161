"""The back end for arrays that live on an NVIDIA GPU: it generates CUDA C++ and compiles that with NVRTC."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from tdsl.backends.cuda import driver, launch
from tdsl.backends.cuda.emit import module
from tdsl.backends.cuda.fit import Fitted
from tdsl.backends.cuda.report import describe
from tdsl.backends.protocol import Call
from tdsl.errors import ArgumentError


def plan(call: Call) -> NoReturn:
    """Only a call with no array on a GPU comes here. The others get a `launch.DevicePlan`."""
    driver.count()
    raise ArgumentError(
        "the cuda back end runs on arrays that live on a GPU, but this call has none",
        hint='pass PyTorch CUDA tensors or CuPy arrays, or leave the back end as "auto"',
    )


def prepare(calls: Sequence[Call]) -> None:
    """As for `plan`, these have no array on a GPU."""
    for call in calls:
        plan(call)


def source(call: Call) -> str:
    return module([Fitted(call).variant.text])


def explain(call: Call) -> str:
    return describe(Fitted(call))


def precompile(calls: Iterable[Call], device: int) -> None:
    """Build the kernels of many calls as one module, which is quicker than one each."""
    launch.load([Fitted(call).variant.text for call in calls], driver.gpu(device))
