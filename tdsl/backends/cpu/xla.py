"""Describes a plan to the runtime's `XlaPlan` (kernels/runtime/xla.pxi), which runs it without Python."""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.plan import CpuPlan
from tdsl.backends.protocol import XlaCall
from tdsl.errors import TdslError
from tdsl.ir import faults
from tdsl.ir.dtype import DType
from tdsl.ir.index import Scalar

# XLA_FFI_DataType.
CODES = {
    DType.bool: 1,
    DType.int8: 2,
    DType.int16: 3,
    DType.int32: 4,
    DType.int64: 5,
    DType.uint8: 6,
    DType.uint16: 7,
    DType.uint32: 8,
    DType.uint64: 9,
    DType.float16: 10,
    DType.float32: 11,
    DType.float64: 12,
    DType.complex64: 15,
    DType.bfloat16: 16,
    DType.complex128: 18,
}

_LOWEST, _HIGHEST = DType.int64.limits
_MARK = 8_675_309_123_456_789  # stands for the offending value in a message


def add_plan(request: XlaCall) -> str:
    """Gives its key, which is the same in every process, so that JAX's persistent cache finds the computation."""
    plan, binding = CpuPlan(request.call), request.call.binding
    inputs: list[object] = []
    for each in binding.program.inputs:
        dtype = request.buffers.get(each.name)
        if isinstance(each, Scalar):
            inputs.append((CODES[dtype], (), dtype.size) if dtype else binding.scalars[each.name])
        else:
            inputs.append((CODES[dtype] if dtype else 0, binding.shapes[each.name], each.dtype.size))
    ends = {place: (each.low, each.high) for place, each in request.limits.items()}
    results = [
        (CODES[each.dtype], binding.shape(each.tensor), each.dtype.size, *ends.get(place, ()))
        for place, each in enumerate(binding.program.results)
    ]
    variant = plan.fitted.variant
    errors: dict[int, Callable[[int], TdslError]] = {
        site: partial(variant.error, binding, site) for site in range(len(variant.frame.faults))
    }
    errors |= {-1 - place: each.error for place, each in request.limits.items()}
    wordings = [(site, *wording) for site, error in errors.items() for wording in _wordings(error)]
    facts = request.name, plan.waiting.executable.identity, inputs, results, wordings, request.threads
    key = sha256(ascii(facts).encode()).hexdigest()[:32]
    core.runtime().XlaPlan(key.encode(), plan.launch, request.threads, inputs, results, wordings, plan.waiting.for_good)
    return key


def _wordings(error: Callable[[int], TdslError]) -> Iterator[tuple[int, int, bytes, bytes | None]]:
    """For each range of values that is worded alike: its ends, and the text before and after the value."""
    sentinels = [(value, value, value) for value in (faults.NAN_SUBSCRIPT, faults.UNFIT_SUBSCRIPT)]
    for low, high, value in [*sentinels, (_LOWEST, -1, -_MARK), (0, _HIGHEST, _MARK)]:
        example = error(value)
        text = f"{type(example).__name__}: {example}".encode(errors="backslashreplace")
        before, shown, after = text.partition(b"%d" % value)
        yield low, high, before, after if shown else None
