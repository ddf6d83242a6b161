"""Calls the `def`s of kernels/ops/*.tdsl on tensors, with gradients, on the back end that suits the call's size."""

from functools import lru_cache
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array, Origin
from tdsl.call.runner import Runner
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.kernel import Kernel, runner_of
from tdsl.lang.source import Source
from tdsl.settings import current
from tdsl.tensors.adapter import recorded
from tdsl.tensors.converting import kind_of
from tdsl.tensors.recording import record, tracked
from tdsl.tensors.specialising import specialised
from tdsl.tensors.tensor import Tensor, wrap

SMALL_WORK = 1 << 15  # up to here NumPy takes about a millisecond at worst, and generating loops takes dozens
STEP_WORK = 64  # what a step of a recurrence counts for: the NumPy back end takes those one by one

_MAY_USE_NUMPY = ("auto", "numpy")
_DOUBLES = (np.dtype(np.float64), np.dtype(np.complex128))


def is_small(work: int) -> bool:
    """Whether a call stays with NumPy. One on a back end that `config` names as compiled never does."""
    return work <= SMALL_WORK and current().backend in _MAY_USE_NUMPY


def is_direct(work: int) -> bool:
    """Whether a call may go straight to NumPy's functions, with no kernel to watch it for NaN."""
    settings = current()
    return work <= SMALL_WORK and settings.backend in _MAY_USE_NUMPY and not settings.debug


class LibraryKernel:
    """One `def`, specialised."""

    def __init__(self, source: Source, name: str) -> None:
        self.source, self.name = source, name
        self._kernels: dict[tuple[bool, bool], Kernel] = {}

    def __call__(self, *arguments: Tensor | Number, work: int = 0, **named: Tensor | Number) -> Tensor:
        """The one result. `work` counts the loop nest's points, where they outnumber the largest operand's."""
        (result,) = self.results(*arguments, work=work, **named)
        return result

    def results(self, *arguments: Tensor | Number, work: int = 0, **named: Tensor | Number) -> list[Tensor]:
        """As a call, for a `def` with several results."""
        inputs = self.source.inputs
        if len(arguments) < len(inputs):
            given = {**self.source.defaults, **named}
            arguments += tuple([given[name] for name in inputs[len(arguments) :]])
        values: list[Any] = list(arguments)
        has_double = False
        for position, argument in enumerate(arguments):
            if type(argument) is Tensor:
                array = values[position] = argument._array
                kind_of(array.dtype)
                work = max(work, array.size)
                has_double = has_double or array.dtype in _DOUBLES
        kernel = self.kernel(is_small(work), has_double)
        results = kernel(*values)
        return recorded(
            runner_of(kernel), self.name, arguments, values, results if isinstance(results, tuple) else (results,)
        )

    def kernel(self, small: bool, has_double: bool) -> Kernel:
        kernel = self._kernels.get((small, has_double))
        if kernel is None:
            default_float = DType.float64 if has_double else DType.float32
            origin = Origin(f"the built-in {self.name}", is_built_in=True)
            kernel = Kernel(Runner(self.source, "numpy" if small else None, default_float, origin))
            self._kernels[small, has_double] = kernel
        return kernel


def with_own_gradient(path: str, x: Tensor, *others: Tensor | Number, **choices: str | Number) -> list[Tensor]:
    """The results of a `def` whose gradient for `x` is written by hand, since the derived one would lose digits.

    NAME_gradient takes any of the arguments and later results, by their names, and then the first result's cotangent.
    Only the first result passes a gradient to `x`.
    """
    forward = definition(path, **choices)
    if not tracked(x):
        return forward.results(x, *others)
    first, *rest = forward.results(x.detach(), *others)
    gradient, dtype = definition(f"{path}_gradient", **choices), first.dtype
    known = dict(zip((*forward.source.inputs, *forward.source.outputs[1:]), (x, *others, *rest), strict=True))
    wanted = [known[name] for name in gradient.source.inputs[:-1]]
    arguments = [each.detach() if type(each) is Tensor else each for each in wanted]

    def backward(cotangent: Array) -> list[Array]:
        return [gradient(*arguments, wrap(np.asarray(cotangent, dtype)))._array, cotangent]

    needs = [each for each in arguments if type(each) is Tensor]
    return [record(forward.name, first._array, [x, first], backward, needs), *rest]


@lru_cache(maxsize=1024, typed=True)
def definition(path: str, /, **choices: str | Number) -> LibraryKernel:
    """The `def` called NAME in kernels/ops/FILE.tdsl, for a `path` of "FILE.NAME", read when it is first asked for.

    A choice that is a number fixes the parameter of that name as a constant. One that is a string replaces the
    function or the reduction of that name, wherever the file uses it.
    """
    file, name = path.split(".")
    return LibraryKernel(specialised(file, name, choices), name)
