"""The reference back end: evaluates the untransformed IR with NumPy, in blocks, one statement after another."""

import math
from collections.abc import Sequence

import numpy as np

from tdsl.backends.memory import check_fit_together
from tdsl.backends.numpy.bodies import BodyCompiler
from tdsl.backends.numpy.nans import MadeNaN
from tdsl.backends.numpy.scope import MOST_POINTS, Frame
from tdsl.backends.protocol import Array, Call, Plan
from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import expressions, node_count
from tdsl.ir.binding import Binding
from tdsl.ir.casts import converter
from tdsl.ir.index import Define, Number, Program, Scalar
from tdsl.ir.limits import deep_stack

_SMALL = 50  # nodes; smaller expressions skip `deep_stack`, which costs microseconds


class NumpyPlan(Plan):
    """A program as closures, for fixed lengths and block sizes."""

    @deep_stack()
    def __init__(self, binding: Binding, watch_nans: bool = False) -> None:
        program = binding.program
        self._inputs = [input.name for input in program.inputs]
        self._scalars = [(input.name, input.dtype.numpy) for input in program.inputs if isinstance(input, Scalar)]
        direct, statements = _written_directly(program), [each for each, _ in nested_statements(program.body)]
        self._is_small = all(node_count(expr) < _SMALL for s in statements for expr in expressions(s))
        compiler = BodyCompiler(binding, direct, watch_nans)
        self._steps = compiler.compile(program.body, set(), {result.tensor for result in program.results})
        self._peak_bytes = compiler.peak_bytes
        self._copies = [
            (position, result.tensor.name, converter(result.tensor.dtype, result.dtype))
            for position, result in enumerate(program.results)
            if direct.get(result.tensor.name) != position
        ]

    @np.errstate(all="ignore")
    def run(self, arguments: Sequence[Array | Number], results: Sequence[Array], threads: int) -> None:
        frame: Frame = dict(zip(self._inputs, arguments, strict=True))
        for name, dtype in self._scalars:
            frame[name] = np.array(frame[name], dtype)
        check_fit_together("the intermediate values", self._peak_bytes)
        (self._fill if self._is_small else self._fill_deep)(frame, results)

    def _fill(self, frame: Frame, results: Sequence[Array]) -> None:
        for step in self._steps:
            step(frame, results)
        for position, name, convert in self._copies:
            results[position][...] = convert(frame[name])

    _fill_deep = deep_stack()(_fill)


def plan(call: Call) -> NumpyPlan:
    return NumpyPlan(call.binding)


def prepare(calls: Sequence[Call]) -> None:
    """It has nothing to build."""


def explain(call: Call) -> str:
    program, direct = call.binding.program, _written_directly(call.binding.program)
    stored = [each.target for each, _ in nested_statements(program.body) if each.target.name not in direct]
    size = sum(math.prod(call.binding.shape(tensor)) * tensor.dtype.size for tensor in stored)
    return (
        f"back end: numpy, on one thread, in blocks of at most {MOST_POINTS:,} points; nothing is fused\n"
        f"stored: {', '.join(tensor.label for tensor in stored) or 'only the results'}\n"
        f"temporary bytes: {size:,}"
    )


def source(call: Call) -> None:
    """It generates no code."""


def settings_key() -> None:
    """Its plans depend on no setting."""


def diagnose() -> dict[str, str]:
    return {}


def first_nan(binding: Binding, arguments: Sequence[Array | Number]) -> str | None:
    """Describes the first operation that makes a NaN out of numbers, if one does."""
    results = [np.empty(binding.shape(result.tensor), result.dtype.numpy) for result in binding.program.results]
    try:
        NumpyPlan(binding, watch_nans=True).run(arguments, results, 1)
    except MadeNaN as found:
        return str(found)
    return None


def _written_directly(program: Program) -> dict[str, int]:
    """The tensors that need no storage but a result's, each with that result's position."""
    defined = {statement.target for statement in program.body if isinstance(statement, Define)}
    return {
        result.tensor.name: position
        for position, result in enumerate(program.results)
        if result.tensor in defined and result.tensor.dtype is result.dtype
    }
