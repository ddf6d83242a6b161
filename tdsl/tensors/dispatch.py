"""Runs a definition of the op library on tensors, in the way that suits the call's size, and puts it on the tape.

There are three ways. A large call is compiled. A small one runs on the reference back end, since generating its loops
would take longer than it does. If it is only a few NumPy calls on whole arrays, those are made directly.
"""

from collections.abc import Callable, Sequence
from contextvars import Context
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array, Origin
from tdsl.backends.registry import AUTO, REFERENCE
from tdsl.call.arguments import element_type
from tdsl.call.runner import Runner
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.lang.source import Source
from tdsl.settings import current
from tdsl.shapes.parsing import Shape
from tdsl.support.lazily import cached_property
from tdsl.tensors.adapter import recorded
from tdsl.tensors.converting import kind_of
from tdsl.tensors.symbolic import SymbolicNumber, Tracer, active_tracer, is_symbolic
from tdsl.tensors.tape import is_recording
from tdsl.tensors.tensor import Tensor, wrap
from tdsl.tensors.views import reshaped
from tdsl.tensors.work import SMALL_WORK, work_of

Operand = Tensor | Array | Number  # a NumPy array is a constant, such as a table of positions
OperandType = Any  # an array's `(dtype, shape)`, or a number itself: it may be the length of a loop
WholeArrayForm = Callable[[Sequence[Any]], Array]

_ALLOW_REFERENCE = (AUTO, REFERENCE)
_DOUBLES = (np.dtype(np.float64), np.dtype(np.complex128))

# A context in which NumPy does not warn of overflow or NaN. Running in a copy of it costs far less than `np.errstate`.
_QUIET = Context()
_QUIET.run(np.seterr, all="ignore")


class OpDefinition:
    """A `def` of the op library. A subclass may tell `dispatch` how to fit operands to it, or how to run it faster.

    `load` reads the `def`. That is put off until it is needed, and for a small sum it never is.
    """

    def __init__(self, name: str, load: Callable[[], Source]) -> None:
        self.name, self._load = name, load

    @cached_property
    def source(self) -> Source:
        return self._load()

    def __call__(self, *operands: Operand) -> Tensor:
        """Short for `dispatch`, where there is one result."""
        (result,) = dispatch(self, operands)
        return result

    def bound_to(self, types: Sequence[OperandType], default_float: DType | None) -> Binding:
        arguments = {
            name: ArrayType(element_type(each[0], name), each[1]) if type(each) is tuple else each
            for name, each in zip(self.source.inputs, types, strict=True)
        }
        return self.source.bind(arguments, default_float)

    def work(self, types: Sequence[OperandType], default_float: DType) -> float:
        """The size of a call, to compare with `SMALL_WORK`."""
        return work_of(self.bound_to(types, default_float))

    def for_small_call(self, types: Sequence[OperandType]) -> "OpDefinition":
        """The definition to run in place of this one if the call is small."""
        return self

    def whole_array_form(self, types: Sequence[OperandType], is_recorded: bool) -> WholeArrayForm | None:
        """NumPy calls that give what the reference back end would, without the cost of its plan."""
        return None

    def arranged(self, operands: Sequence[Operand]) -> tuple[Sequence[Operand], Shape] | None:
        """Views of the operands for the `def` to take, and the shape to give its result. None if they fit already."""
        return None


def dispatch(definition: OpDefinition, operands: Sequence[Operand]) -> list[Tensor]:
    """The definition's results, for one operand for each of its inputs."""
    if (tracer := active_tracer()) and any(is_symbolic(each) or isinstance(each, SymbolicNumber) for each in operands):
        return _traced(tracer, definition, operands)
    values: list[Any] = []
    types: list[Any] = []
    is_recorded = False
    for operand in operands:
        if type(operand) is Tensor:
            if operand._storage.edge is not None:
                is_recorded = is_recording()
            operand = operand._array
        values.append(operand)
        if type(operand) is np.ndarray:
            types.append((operand.dtype, operand.shape))
        else:
            types.append(1.0 if type(operand) is float else operand)  # no length depends on a float
    default_float, small, whole_array = _route(definition, is_recorded, *types)
    settings = current()
    if small is None or settings.backend not in _ALLOW_REFERENCE:
        runner = _runner(definition.source, definition.name, None, default_float)
    elif whole_array is None or settings.debug:  # debug's check for NaN needs a kernel
        runner = _runner(small.source, small.name, REFERENCE, default_float)
    elif is_recorded:
        runner = _runner(small.source, small.name, REFERENCE, default_float)
        return recorded(runner, small.name, operands, values, [_QUIET.copy().run(whole_array, values)])
    else:
        return [wrap(_QUIET.copy().run(whole_array, values))]

    arranged = definition.arranged(operands)
    if arranged is not None:
        operands = arranged[0]
        values = [each._array if type(each) is Tensor else each for each in operands]
    results = recorded(runner, definition.name, operands, values, runner.run(values))
    return results if arranged is None else [reshaped(results[0], arranged[1])]


def _traced(tracer: Tracer, definition: OpDefinition, operands: Sequence[Operand]) -> list[Tensor]:
    """A fused function cannot look at a check's outcome, so it takes the form for a small call, which has none."""
    types = [(each.dtype, each.shape) if isinstance(each, Tensor | np.ndarray) else each for each in operands]
    default_float, arranged = _default_float(types), definition.arranged(operands)
    results = tracer.apply(
        definition.for_small_call(types).source, arranged[0] if arranged else operands, default_float
    )
    return results if arranged is None else [reshaped(results[0], arranged[1])]


def _default_float(types: Sequence[OperandType]) -> DType:
    dtypes = [each[0] for each in types if type(each) is tuple]
    for dtype in dtypes:
        kind_of(dtype)  # refuses strings
    return DType.float64 if any(dtype in _DOUBLES for dtype in dtypes) else DType.float32


@lru_cache(maxsize=4096, typed=True)
def _route(
    definition: OpDefinition, is_recorded: bool, *types: OperandType
) -> tuple[DType, OpDefinition | None, WholeArrayForm | None]:
    """The default float; and only for a small call, the definition to run and its whole-array form if it has one."""
    default_float = _default_float(types)
    if any(prod(each[1]) > SMALL_WORK for each in types if type(each) is tuple):
        return default_float, None, None
    small = definition.for_small_call(types)
    if small.work(types, default_float) > SMALL_WORK:
        return default_float, None, None
    return default_float, small, small.whole_array_form(types, is_recorded)


@lru_cache(maxsize=4096)
def _runner(source: Source, name: str, backend: str | None, default_float: DType) -> Runner:
    return Runner(source, backend, default_float, Origin(f"the built-in {name}", is_built_in=True))
