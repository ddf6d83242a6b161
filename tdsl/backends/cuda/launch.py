"""Loads a program's kernels onto a GPU, and runs them there."""

import struct
from collections.abc import Sequence
from itertools import accumulate, islice
from operator import mul
from typing import Any

from tdsl.backends.cuda import driver, nvrtc
from tdsl.backends.cuda.emit import Text, kernel_name, module
from tdsl.backends.cuda.fit import FAULT_BYTES, Fitted
from tdsl.backends.cuda.words import Address, FaultRecord, ScalarPart, Spill, Step, TeamBytes, Word
from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Call
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.lower.sharing import may_overwrite

_loaded: dict[tuple[Text, driver.Gpu], list[Any]] = {}


def load(programs: Sequence[Text], gpu: driver.Gpu) -> None:
    """Those that are missing are built as one module."""
    if missing := [text for text in dict.fromkeys(programs) if (text, gpu) not in _loaded]:
        names = [kernel_name(number) for number in range(sum(len(text.functions) for text in missing))]
        with gpu.current():
            functions = iter(driver.load(nvrtc.build(module(missing), gpu.architecture), names) if names else ())
        for text in missing:
            _loaded[text, gpu] = list(islice(functions, len(text.functions)))


class DevicePlan:
    """Runs every call on one GPU that differs from its `Call` only in data and in scalars that are not watched."""

    @deep_stack()
    def __init__(self, call: Call, device: int) -> None:
        self._gpu, self._fitted = driver.gpu(device), Fitted(call)
        variant = self._fitted.variant
        load([variant.text], self._gpu)
        self._functions = _loaded[variant.text, self._gpu]
        program = variant.program
        self._given = [*program.inputs, *(result.tensor for result in program.results)]
        self._shares: dict[tuple[int, int], bool] = {}
        # Each word is a fixed number plus, if it names one, a value of the call.
        sources = [self._source(word) for word in variant.words] or [(0, None)]
        self._fixed = [fixed for fixed, _ in sources]
        self._varying = [(n, *source) for n, (_, source) in enumerate(sources) if source]
        self._format = struct.Struct(f"{len(sources)}q")

    def run(self, arguments: Sequence[DeviceArray | Number], results: Sequence[DeviceArray]) -> None:
        """Queues the kernels on the caller's stream, and waits only if they have checks to report."""
        fitted, library, device = self._fitted, results[0].library, results[0].device
        values = [*arguments, *results]
        if fitted.workspace_bytes:
            values.append(library.allocate("the temporaries", (fitted.workspace_bytes,), DType.uint8, device))
        words = self._fixed.copy()
        for position, place, part in self._varying:
            words[position] += _bits(values[place], part)
        packed, stream = self._format.pack(*words), library.stream(device)
        record = _bits(values[-1], 0) if fitted.variant.frame.faults else None
        with self._gpu.current():
            if record is not None:
                driver.clear(record, FAULT_BYTES, stream)
            for function, grid in zip(self._functions, fitted.grids, strict=True):
                driver.launch(function, grid.blocks, (grid.threads, grid.teams), grid.shared_bytes, stream, packed)
            if record is not None:
                kernel, site, value = struct.unpack("3q", driver.fetch(record, FAULT_BYTES, stream))
                if kernel:
                    raise fitted.variant.frame.faults[site].error(value, fitted.binding)

    def may_share(self, result: int, argument: int) -> bool:
        """Whether that result may be the very same view as that input."""
        if (result, argument) not in self._shares:
            variant, source = self._fitted.variant, self._given[argument]
            assert isinstance(source, Tensor)
            allowed = deep_stack()(may_overwrite)(variant.groups, variant.program.results[result].tensor, source)
            self._shares[result, argument] = allowed
        return self._shares[result, argument]

    def _source(self, word: Word) -> tuple[int, tuple[int, int] | None]:
        fitted, workspace = self._fitted, (len(self._given), 0)
        match word:
            case Address(tensor=tensor) if tensor in self._given:
                return 0, (self._given.index(tensor), 0)
            case Address(tensor=tensor):
                is_placed = tensor in fitted.variant.frame.temporaries and fitted.workspace_bytes
                return fitted.offsets[tensor], workspace if is_placed else None
            case Step(tensor=tensor, axis=axis):
                return self._strides(tensor)[axis], None
            case ScalarPart(scalar=scalar, part=part):
                return 0, (self._given.index(scalar), part)
            case TeamBytes(stage=stage):
                return fitted.grids[stage].team_bytes, None
            case Spill(stage=stage):
                return (fitted.spill_offset, workspace) if fitted.grids[stage].spills else (0, None)
            case FaultRecord():
                return 0, workspace
        return fitted.binding.value(word), None

    def _strides(self, tensor: Tensor) -> Sequence[int]:
        call, inputs = self._fitted.call, self._fitted.variant.program.inputs
        if tensor in inputs:
            return call.strides[tensor.name]
        if tensor in self._given:
            return call.result_strides[self._given.index(tensor) - len(inputs)]
        return [*accumulate(self._fitted.binding.shape(tensor)[:0:-1], mul, initial=1)][::-1]


def _bits(value: DeviceArray | Number, part: int) -> int:
    """An array's address, or a scalar's 64 bits as a signed integer."""
    if isinstance(value, DeviceArray):
        return value.address
    if isinstance(value, int):
        return value - (1 << 64) if value >= 1 << 63 else value
    bits: int = struct.unpack("q", struct.pack("d", value.imag if part else value.real))[0]
    return bits
