"""Runs a program with loops. The host takes the steps, and queues the kernels of each stretch of straight-line code."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tdsl.backends.cuda import driver
from tdsl.backends.cuda.fit import LaunchLayout
from tdsl.backends.cuda.launch import CudaPlan, load
from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Call, Plan
from tdsl.backends.stretches import call_of
from tdsl.ir.binding import unbound
from tdsl.ir.index import Number, Program, Scalar, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.ir.stages import Exit, Steps
from tdsl.passes.loops.stretches import CutProgram, Part, Stepping, Stretch, cut


@deep_stack()
def layouts_of(call: Call) -> list[LaunchLayout]:
    """One for each stretch. A program without loops is one."""
    if not call.binding.program.has_loops:
        return [LaunchLayout(call)]
    program = cut_at_loops(call.binding.program)
    return [LaunchLayout(call_of(each, program, call)) for each in program.stretches]


@lru_cache(maxsize=256)
@deep_stack()
def cut_at_loops(program: Program) -> CutProgram:
    """No result holds state, so a buffer of state can trade places with a spare one."""
    return cut(program, [False] * len(program.results), lambda nest: None)


class LoopPlan(Plan):
    def __init__(self, call: Call, gpu: driver.Gpu) -> None:
        self.gpu, self.binding, self.program = gpu, call.binding, cut_at_loops(call.binding.program)
        layouts = layouts_of(call)
        load([each.variant.text for each in layouts], gpu)
        self.plans = {each: CudaPlan(layout, gpu) for each, layout in zip(self.program.stretches, layouts, strict=True)}

    def run(self, arguments: Sequence[DeviceArray | Number], results: Sequence[DeviceArray], threads: int) -> None:
        _Run(self, arguments, results).parts(self.program.parts)


class _Run:
    def __init__(self, plan: LoopPlan, arguments: Sequence[Any], results: Sequence[DeviceArray]) -> None:
        self._plan, self._library, self._device = plan, results[0].library, results[0].device
        outline = plan.program.outline
        given = list(zip(outline.inputs, arguments, strict=True))
        self._scalars: dict[str, Number] = {x.name: value for x, value in given if isinstance(x, Scalar)}
        self._buffers: dict[Tensor, DeviceArray] = {x: value for x, value in given if isinstance(x, Tensor)}
        self._buffers |= zip([each.tensor for each in outline.results], results, strict=True)
        self._buffers |= {each: self._allocate(each) for each in plan.program.state}
        self._spares: dict[Tensor, DeviceArray] = {}

    def parts(self, parts: Sequence[Part]) -> bool:
        """Gives whether the loop around them goes on."""
        for part in parts:
            if isinstance(part, Stretch):
                self._stretch(part)
            elif isinstance(part, Stepping):
                for step in range(*self._bounds(part.steps)):
                    self._scalars[part.steps.counter.name] = step
                    if not self.parts(part.body):
                        break
            elif isinstance(part, Exit) and not self._fetch(part.running, "?")[0]:
                return False
        return True

    def _stretch(self, stretch: Stretch) -> None:
        buffers, spares = self._buffers, self._spares
        arguments = [
            buffers[stretch.sources[x.name]] if isinstance(x, Tensor) else self._scalars[x.name]
            for x in stretch.program.inputs
        ]
        for home in stretch.homes:
            if home in stretch.sources.values():
                buffers[home], spares[home] = spares.get(home) or self._allocate(home), buffers[home]
        self._plan.plans[stretch].run(arguments, [buffers[home] for home in stretch.homes], 1)

    def _bounds(self, steps: Steps) -> tuple[int, ...]:
        if steps.bounds:
            return self._fetch(steps.bounds, "2q")
        binding = unbound(self._plan.binding.shapes, self._scalars)
        return binding.value(steps.start), binding.value(steps.stop)

    def _fetch(self, buffer: Tensor, form: str) -> tuple[Any, ...]:
        """Waits for the GPU."""
        address, stream = self._buffers[buffer].address, self._library.stream(self._device)
        with self._plan.gpu.current():
            return struct.unpack(form, driver.fetch(address, struct.calcsize(form), stream))

    def _allocate(self, buffer: Tensor) -> DeviceArray:
        return self._library.allocate(buffer.label, self._plan.binding.shape(buffer), buffer.dtype, self._device)
