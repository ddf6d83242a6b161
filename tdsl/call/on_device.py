"""Runs a bound call whose arrays live on a GPU."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from tdsl.backends.cuda.launch import DevicePlan
from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Call, Origin, Strides
from tdsl.call.arguments import device_layout
from tdsl.call.binder import Binder, Bound, keep
from tdsl.call.buffers import ResultType, check_type
from tdsl.errors import ArgumentError
from tdsl.lang.source import Source, load


def run(bound: Bound, values: Sequence[Any], out: Sequence[Any] | None, backend: str) -> list[Any]:
    """A `DeviceArray` for each result."""
    outs = _checked(bound, values, out)
    first = next(each for each in (*values, *outs) if isinstance(each, DeviceArray))
    if backend not in ("auto", "cuda"):
        raise ArgumentError(
            f"the arrays are on GPU {first.device}, but the {backend} back end runs on the CPU",
            hint='move them to the CPU, or leave the back end as "auto"',
        )
    direct: list[DeviceArray | None] = list(outs)
    while True:
        plan = _plan(bound, direct, first.device)
        unsafe = [n for n, each in enumerate(direct) if each and _is_unsafe(each, n, values, bound, plan)]
        if not unsafe:
            break
        direct[unsafe[0]] = None
    results = [
        each or first.library.allocate(result.name, shape, result.dtype, first.device)
        for each, result, (_, shape, _) in zip(direct, bound.binding.program.results, bound.results)
    ]
    plan.run(values, results)
    for each, result in zip(outs, results):
        if each and each is not result:
            _copier().run([result], [each], 1)
    return [each or result for each, result in zip(outs, results)]


def call_for(bound: Bound, values: Sequence[Any], out: Sequence[Any] | None) -> Call:
    return Call(bound.binding, bound.strides, _result_strides(bound, _checked(bound, values, out)), on_gpu=True)


def prepare(bound: Bound, values: Sequence[Any], out: Sequence[Any] | None) -> None:
    outs = _checked(bound, values, out)
    _plan(bound, outs, next(each.device for each in (*values, *outs) if isinstance(each, DeviceArray)))


def _plan(bound: Bound, outs: Sequence[DeviceArray | None], device: int) -> DevicePlan:
    key = (device, _result_strides(bound, outs))
    plan: DevicePlan | None = bound.device_plans.get(key)
    return plan or keep(bound.device_plans, key, DevicePlan(Call(bound.binding, bound.strides, key[1], True), device))


def _result_strides(bound: Bound, outs: Sequence[DeviceArray | None]) -> tuple[Strides, ...]:
    return tuple([device_layout(each, "out=")[2] if each else fresh for each, fresh in zip(outs, bound.fresh_strides)])


def _checked(bound: Bound, values: Sequence[Any], out: Sequence[Any] | None) -> Sequence[DeviceArray | None]:
    outs = out or [None] * len(bound.results)
    inputs = zip(bound.binding.program.inputs, values)
    arrays = [(x.name, value) for x, value in inputs if isinstance(value, DeviceArray | np.ndarray)]
    arrays += [("out=", each) for each in outs if each is not None]
    places = [(name, f"GPU {each.device}" if isinstance(each, DeviceArray) else "the CPU") for name, each in arrays]
    for (name, place), (other, elsewhere) in pairwise(places):
        if place != elsewhere:
            hint = "put all the arrays on one device; Python numbers mix with any"
            raise ArgumentError(f"{name} is on {place} but {other} is on {elsewhere}", hint=hint)
    given = [(each, result) for each, result in zip(outs, bound.results) if each is not None]
    for each, result in given:
        _check_buffer(each, result)
    for (a, first), (b, second) in combinations(given, 2):
        if _may_overlap(a, b):
            raise ArgumentError(
                f"the out= buffers for {first.name} and {second.name} lie in overlapping stretches of memory"
            )
    return outs


def _check_buffer(buffer: DeviceArray, result: ResultType) -> None:
    check_type(buffer.shape, buffer.dtype, result)
    covered = buffer.dtype.itemsize
    for stride, length in sorted((abs(s), n) for s, n in zip(buffer.strides, buffer.shape) if n > 1):
        if stride < covered and buffer.extent:
            raise ArgumentError(
                f"elements of the out= buffer for {result.name} may overlap (its strides are {buffer.strides} bytes)",
                hint="pass an array that is not broadcast",
            )
        covered += stride * (length - 1)


def _may_overlap(a: DeviceArray, b: DeviceArray) -> bool:
    first, second = a.extent, b.extent
    return max(first.start, second.start) < min(first.stop, second.stop)


def _is_unsafe(buffer: DeviceArray, position: int, values: Sequence[Any], bound: Bound, plan: DevicePlan) -> bool:
    """Whether writing straight to the buffer could change an input that is still needed."""
    view = (buffer.address, buffer.shape, buffer.strides, buffer.dtype.itemsize)
    return any(
        bound.can_stop_halfway
        or view != (value.address, value.shape, value.strides, value.dtype.itemsize)
        or not plan.may_share(position, place)
        for place, value in enumerate(values)
        if isinstance(value, DeviceArray) and _may_overlap(buffer, value)
    )


@cache
def _copier() -> Binder:
    source = load("y[...] = x[...]")
    assert isinstance(source, Source)
    return Binder(source, Origin("a copy"), None, "cuda", False)
