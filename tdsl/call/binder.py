"""From a call's arguments to a memoised plan, and through that plan to the results."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import numpy as np

from tdsl.backends import registry
from tdsl.backends.devices import DeviceArray
from tdsl.backends.memory import check_fits
from tdsl.backends.protocol import Array, Backend, Call, Origin, Plan, Strides
from tdsl.call import buffers
from tdsl.call.arguments import (
    PLAIN,
    Value,
    as_value,
    contiguous_strides,
    device_layout,
    layout_of,
    type_of,
    usable_copy,
    with_default_float,
)
from tdsl.call.buffers import ResultType
from tdsl.call.labels import axes_of
from tdsl.errors import CompileError, warn_caller
from tdsl.ir.analysis.effects import can_stop_halfway
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Number, Program
from tdsl.ir.limits import deep_stack
from tdsl.parameters import results_class
from tdsl.support.lazily import cached_property

_Key = TypeVar("_Key")
_Kept = TypeVar("_Kept")

_MOST_KEPT = 1024
_HIGHEST_INT64 = DType.int64.limits[1]


def keep(memo: dict[_Key, _Kept], key: _Key, value: _Kept) -> _Kept:
    """Adds to a memo, which forgets its oldest entry when full. It has no lock to wait on, or for a fork to copy."""
    if len(memo) >= _MOST_KEPT:
        with suppress(KeyError, RuntimeError, StopIteration):  # another thread was quicker
            del memo[next(iter(memo))]
    memo[key] = value
    return value


class Bound:
    """All that follows from the inputs' layouts and watched scalars."""

    def __init__(self, binding: Binding, strides: dict[str, Strides]) -> None:
        self.binding, self.strides = binding, strides
        self.results = [ResultType(r.name, binding.shape(r.tensor), r.dtype.numpy) for r in binding.program.results]
        self.fresh_strides = tuple(contiguous_strides(result.shape) for result in self.results)
        self.results_fit = False  # until checked
        self.template: Any = None  # for the fast call path, once it is made; False if there can be none
        self.plans: dict[tuple[Strides, ...], Plan] = {}  # by the results' strides
        self.accepted: dict[tuple[Any, ...], Plan] = {}  # by the layouts of out= buffers that were written directly
        self.device_plans: dict[tuple[Any, ...], Any] = {}  # by the GPU and the results' strides

    @cached_property
    @deep_stack()
    def can_stop_halfway(self) -> bool:
        return can_stop_halfway(self.binding.program)

    def result_strides(self, outs: Sequence[Array | None]) -> tuple[Strides, ...]:
        layouts = [None if out is None else layout_of(out) for out in outs]
        return tuple([layout[2] if layout else fresh for layout, fresh in zip(layouts, self.fresh_strides)])

    def check_fits(self, outs: Sequence[Array | None]) -> None:
        for result, (name, shape, _), out in zip(self.binding.program.results, self.results, outs):
            if out is None:
                check_fits(name, shape, result.dtype)


class Bindable(Protocol):
    """A kernel's source, or one block of it under Dask."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    defaults: dict[str, Number]

    def bind(self, arguments: Mapping[str, ArrayType | Number], default_float: DType | None) -> Binding: ...

    def conditions(self, program: Program) -> Sequence[Expr] | None:
        """What another call must satisfy to be bound to the same program, if formulas can tell."""


class Binder:
    """Runs one kernel on one back end. With "auto" that is Cython, or NumPy where tdsl has no compiled core."""

    def __init__(
        self, source: Bindable, origin: Origin, default_float: DType | None, backend: str, debug: bool
    ) -> None:
        self._source, self._origin, self._default_float, self._debug = source, origin, default_float, debug
        self._backend_name = backend
        self._backend = registry.named("cython" if backend == "auto" else backend)
        self._watched: dict[tuple[Any, ...], tuple[int, ...]] = {}  # the places of the watched scalars
        self._bound: dict[tuple[Any, ...], Bound] = {}
        self._shortcuts: Any = None
        self.shortcut: Callable[[tuple[Any, ...], dict[str, Any], int], Any] = lambda args, kwargs, threads: None

    def call_for(self, given: Sequence[Any], out: Sequence[Any] | None) -> Call:
        """What the back end would be asked to plan."""
        values, bound = self.bind(given)
        if _any_on_device(values, out):
            from tdsl.call import on_device

            return on_device.call_for(bound, values, out)
        strides = bound.fresh_strides if out is None else bound.result_strides(buffers.checked(out, bound.results))
        return self._call(bound, strides)

    def explain(self, call: Call) -> str:
        if call.on_gpu:
            return registry.named("cuda").explain(call)
        return self._or_numpy(lambda backend: backend.explain(call))

    def prepare(self, given: Sequence[Any], out: Sequence[Any] | None) -> None:
        values, bound = self.bind(given)
        if _any_on_device(values, out):
            from tdsl.call import on_device

            on_device.prepare(bound, values, out)
        else:
            self._backend.prepare([self.call_for(values, out)])

    def source(self, call: Call) -> str:
        generator: Any = registry.named("cuda" if call.on_gpu or self._backend_name == "cuda" else "cython")
        return str(generator.source(call))

    def run(
        self, given: Sequence[Any], out: Sequence[Any] | None, threads: int, is_direct: bool = False
    ) -> list[Array]:
        """The results. `is_direct` says that `given` is just what the caller passed, and that no shortcut served it."""
        if not is_direct:
            given = self.values(given)
            if out is None and (found := self.shortcut(tuple(given), {}, threads)) is not None:
                return list(found) if isinstance(found, tuple) else [found]
        values, bound = self.bind(given)
        if _any_on_device(values, out):
            from tdsl.call import on_device

            return on_device.run(bound, values, out, self._backend_name)
        if out is not None:
            return self._run_into(out, values, bound, threads)
        plan = bound.plans.get(bound.fresh_strides)
        if plan is None or not bound.results_fit:
            bound.check_fits([None] * len(bound.results))
            plan, bound.results_fit = self._plan(bound, bound.fresh_strides), True
        if plan.launch is not None:
            self._add_shortcut(given, values, bound, plan)
        results = [np.empty(shape, dtype) for _, shape, dtype in bound.results]
        self._launch(plan, bound, values, results, threads)
        return results

    def _run_into(self, out: Sequence[Any], values: list[Value], bound: Bound, threads: int) -> list[Array]:
        # A layout settles all that is asked of one writeable buffer, so it is asked once.
        layouts = tuple([type(each) is np.ndarray and each.flags.writeable and layout_of(each) for each in out])
        plan = bound.accepted.get(layouts)
        if plan is not None and self._first_unsafe(out, values, bound, plan) is None:
            if len(out) > 1:
                buffers.check_apart(out, bound.results)
            self._launch(plan, bound, values, out, threads)
            return list(out)

        outs = buffers.checked(out, bound.results)
        direct = [None if each is None or layout_of(each) is None else each for each in outs]
        plan = None
        while plan is None:
            while (unsafe := self._first_unsafe(direct, values, bound, None)) is not None:
                direct[unsafe] = None
            bound.check_fits(direct)
            plan = self._plan(bound, bound.result_strides(direct))
            if (unsafe := self._first_unsafe(direct, values, bound, plan)) is not None:
                direct[unsafe], plan = None, None
        if all(layouts) and all(each is not None for each in direct):
            keep(bound.accepted, layouts, plan)
        results = [np.empty(r.shape, r.dtype) if each is None else each for each, r in zip(direct, bound.results)]
        self._launch(plan, bound, values, results, threads)
        for each, result in zip(outs, results):
            if each is not None and each is not result:
                each[...] = result
        return [result if each is None else each for each, result in zip(outs, results)]

    def _first_unsafe(
        self, outs: Sequence[Array | None], values: list[Value], bound: Bound, plan: Plan | None
    ) -> int | None:
        """The place of a buffer that overlaps an input in a way that `plan`, or without one any plan, cannot allow."""
        for position, out in enumerate(outs):
            for place, value in enumerate(values):
                if out is None or not isinstance(value, np.ndarray):
                    continue
                if (out is value or np.may_share_memory(out, value)) and (
                    bound.can_stop_halfway
                    or not buffers.same_view(out, value)
                    or not (plan is None or plan.may_share(position, self._source.inputs[place]))
                ):
                    return position
        return None

    def _launch(self, plan: Plan, bound: Bound, values: list[Value], results: Sequence[Array], threads: int) -> None:
        if self._debug:
            from tdsl.backends.numpy import first_nan

            if found := first_nan(bound.binding, values):
                warn_caller(found, RuntimeWarning)
        plan.run(values, results, threads)

    def values(self, given: Sequence[Any]) -> list[Value]:
        """The arguments as arrays and numbers. Whatever else they carry, such as labels, is checked and left behind."""
        if PLAIN.issuperset(map(type, given)):
            return list(given)
        names = self._source.inputs
        values = list(map(as_value, given, names))
        if self._default_float:
            values = with_default_float(given, values, self._default_float)
        if any(axes_of(each, name) for each, value, name in zip(given, values, names) if each is not value):
            from tdsl.call.alignment import check_labels

            check_labels(self._binding(values).program, given)
        return values

    def bind(self, given: Sequence[Any]) -> tuple[list[Value], Bound]:
        """The arguments as a back end takes them, and what follows from them. Nothing is planned yet."""
        values: list[Value] = []
        kinds: list[Any] = []
        for name, value in zip(self._source.inputs, self.values(given)):
            if isinstance(value, np.ndarray):
                layout = layout_of(value)
                if layout is None:
                    value = usable_copy(value, name)
                    layout = layout_of(value)
                kinds.append(layout)
            elif isinstance(value, DeviceArray):
                kinds.append(device_layout(value, name))
            elif type(value) is int and not -_HIGHEST_INT64 - 1 <= value <= _HIGHEST_INT64:
                kinds.append(DType.uint64 if 0 < value <= DType.uint64.limits[1] else value)
            else:
                kinds.append(type(value))
            values.append(value)
        plain_key = tuple(kinds)
        bound = self._bound.get(plain_key)
        if bound is None and (specialised_on := self._watched.get(plain_key)):
            bound = self._bound.get(_with_watched(plain_key, specialised_on, values))
        return values, bound or self._bind_anew(plain_key, values)

    def _binding(self, values: list[Value]) -> Binding:
        names = self._source.inputs
        return self._source.bind(dict(zip(names, map(type_of, values, names))), self._default_float)

    @deep_stack()
    def _bind_anew(self, plain_key: tuple[Any, ...], values: list[Value]) -> Bound:
        names, binding = self._source.inputs, self._binding(values)
        bound = Bound(binding, {name: kind[2] for name, kind in zip(names, plain_key) if name in binding.shapes})
        specialised_on = tuple(sorted({*self._watched.get(plain_key, ()), *map(names.index, binding.specialised_on)}))
        keep(self._watched, plain_key, specialised_on)
        return keep(self._bound, _with_watched(plain_key, specialised_on, values), bound)

    def _plan(self, bound: Bound, result_strides: tuple[Strides, ...]) -> Plan:
        plan = bound.plans.get(result_strides)
        if plan is None:
            call = self._call(bound, result_strides)
            plan = keep(bound.plans, result_strides, self._or_numpy(lambda backend: backend.plan(call)))
        return plan

    def _call(self, bound: Bound, result_strides: tuple[Strides, ...]) -> Call:
        must_compile = self._backend_name == "cython"
        return Call(bound.binding, bound.strides, result_strides, origin=self._origin, must_compile=must_compile)

    def _or_numpy(self, ask: Callable[[Backend], _Kept]) -> _Kept:
        try:
            return ask(self._backend)
        except CompileError as error:
            from tdsl.backends.cpu.building.compiler import NoCompiler
            from tdsl.backends.cpu.waiting import report

            if not (self._backend_name == "auto" and isinstance(error, NoCompiler)):
                raise
            report(error, "run on the much slower NumPy back end")
            return ask(registry.named("numpy"))

    def _add_shortcut(self, given: Sequence[Any], values: list[Value], bound: Bound, plan: Plan) -> None:
        is_copied = any(isinstance(value, np.ndarray) and value is not old for value, old in zip(values, given))
        if self._debug or is_copied:
            return
        source = self._source
        if self._shortcuts is None:
            from tdsl.backends.cpu.building.core import runtime
            from tdsl.ir.analysis.signature import LIMITS

            self._shortcuts = runtime().Shortcuts(source.inputs, source.defaults, LIMITS)
        if bound.template is None:
            conditions = source.conditions(bound.binding.program)
            bound.template = (conditions is not None and plan.template(conditions)) or False
        specialised_on = tuple([name in bound.binding.specialised_on for name in source.inputs])
        results = [(shape, dtype) for _, shape, dtype in bound.results]
        pack = results_class(source.outputs) if len(results) > 1 else None
        self._shortcuts.add(tuple(given), specialised_on, plan.launch, results, pack, bound.template or None)
        self.shortcut = self._shortcuts.call


def _any_on_device(values: Sequence[Any], out: Sequence[Any] | None) -> bool:
    return DeviceArray in map(type, values) or DeviceArray in map(type, out or ())


def _with_watched(plain_key: tuple[Any, ...], specialised_on: tuple[int, ...], values: list[Value]) -> tuple[Any, ...]:
    """By `repr`, since -0.0 equals 0.0 but may give another length."""
    return (plain_key, *[(place, repr(values[place])) for place in specialised_on]) if specialised_on else plain_key
