"""Loads a program's kernels onto a GPU, and runs them there."""

import struct
from collections.abc import Sequence
from itertools import accumulate, islice
from operator import mul
from typing import Any

from tdsl.backends.cuda import driver, nvrtc
from tdsl.backends.cuda.emit import CudaText, kernel_name, module
from tdsl.backends.cuda.fit import FAULT_BYTES, LaunchLayout
from tdsl.backends.cuda.words import Address, FaultRecord, ScalarPart, Spill, StrideWord, TeamBytes, Word
from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Plan
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number, Tensor
from tdsl.ir.limits import deep_stack

_loaded: dict[tuple[CudaText, driver.Gpu], list[Any]] = {}


def load(programs: Sequence[CudaText], gpu: driver.Gpu) -> None:
    """Loads the programs that this GPU does not have yet, as one module."""
    if missing := [text for text in dict.fromkeys(programs) if (text, gpu) not in _loaded]:
        names = [kernel_name(number) for number in range(sum(len(text.functions) for text in missing))]
        with gpu.current():
            functions = iter(driver.load(nvrtc.build(module(missing), gpu.architecture), names) if names else ())
        for text in missing:
            _loaded[text, gpu] = list(islice(functions, len(text.functions)))


class CudaPlan(Plan):
    @deep_stack()
    def __init__(self, layout: LaunchLayout, gpu: driver.Gpu) -> None:
        self._gpu, self._layout = gpu, layout
        variant = self._layout.variant
        load([variant.text], self._gpu)
        self._functions = _loaded[variant.text, self._gpu]
        program = variant.program
        self._given = [*program.inputs, *(result.tensor for result in program.results)]
        # Each word is a fixed number plus, if it names one, a value of the call.
        sources = [self._source(word) for word in variant.words] or [(0, None)]
        self._fixed = [fixed for fixed, _ in sources]
        self._varying = [(n, *source) for n, (_, source) in enumerate(sources) if source]
        self._format = struct.Struct(f"{len(sources)}q")

    def run(self, arguments: Sequence[DeviceArray | Number], results: Sequence[DeviceArray], threads: int) -> None:
        """Queues the kernels on the caller's stream, and waits only if they have checks to report."""
        layout, library, device = self._layout, results[0].library, results[0].device
        values = [*arguments, *results]
        if layout.workspace_bytes:
            values.append(library.allocate("the temporaries", (layout.workspace_bytes,), DType.uint8, device))
        words = self._fixed.copy()
        for position, place, part in self._varying:
            words[position] += _bits(values[place], part)
        packed, stream = self._format.pack(*words), library.stream(device)
        record = _bits(values[-1], 0) if layout.variant.frame.faults else None
        with self._gpu.current():
            if record is not None:
                driver.clear(record, FAULT_BYTES, stream)
            for function, grid in zip(self._functions, layout.grids, strict=True):
                driver.launch(function, grid.blocks, (grid.threads, grid.teams), grid.shared_bytes, stream, packed)
            if record is not None:
                kernel, site, value = struct.unpack("3q", driver.fetch(record, FAULT_BYTES, stream))
                if kernel:
                    raise layout.variant.error(layout.binding, site, value)

    def may_share(self, result: int, name: str) -> bool:
        return self._layout.variant.may_share(result, name)

    def _source(self, word: Word) -> tuple[int, tuple[int, int] | None]:
        layout, workspace = self._layout, (len(self._given), 0)
        match word:
            case Address(tensor=tensor) if tensor in self._given:
                return 0, (self._given.index(tensor), 0)
            case Address(tensor=tensor):
                is_placed = tensor in layout.variant.frame.temporaries and layout.workspace_bytes
                return layout.offsets[tensor], workspace if is_placed else None
            case StrideWord(tensor=tensor, axis=axis):
                return self._strides(tensor)[axis], None
            case ScalarPart(scalar=scalar, part=part):
                return 0, (self._given.index(scalar), part)
            case TeamBytes(stage=stage):
                return layout.grids[stage].team_bytes, None
            case Spill(stage=stage):
                return (layout.spill_offset, workspace) if layout.grids[stage].spills else (0, None)
            case FaultRecord():
                return 0, workspace
        return layout.binding.value(word), None

    def _strides(self, tensor: Tensor) -> Sequence[int]:
        call, inputs = self._layout.call, self._layout.variant.program.inputs
        if tensor in inputs:
            return call.strides[tensor.name]
        if tensor in self._given:
            return call.result_strides[self._given.index(tensor) - len(inputs)]
        return [*accumulate(self._layout.binding.shape(tensor)[:0:-1], mul, initial=1)][::-1]


def _bits(value: DeviceArray | Number, part: int) -> int:
    """An array's address, or a scalar's 64 bits as a signed integer."""
    if isinstance(value, DeviceArray):
        return value.address
    if isinstance(value, int):
        return value - (1 << 64) if value >= 1 << 63 else value
    bits: int = struct.unpack("q", struct.pack("d", value.imag if part else value.real))[0]
    return bits
