"""Compiles a signature to CUDA text, keeping what a call needs to run it."""

from functools import lru_cache

from tdsl.backends.cuda.emit import CudaText, emit
from tdsl.backends.cuda.generate import generate
from tdsl.backends.cuda.passes import PASSES
from tdsl.backends.cuda.schedule import CudaStage, schedule
from tdsl.backends.cuda.words import Word
from tdsl.backends.lowered import LoweredProgram
from tdsl.backends.profitability import typical
from tdsl.codegen.frame import Frame
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.limits import deep_stack
from tdsl.lower.pipeline import lower
from tdsl.passes.pipeline import optimise
from tdsl.support.records import entity


@entity
class CudaVariant(LoweredProgram):
    stages: list[CudaStage]
    text: CudaText
    words: list[Word]


@lru_cache(maxsize=1024)
@deep_stack()
def compile_variant(signature: Signature, verified: bool) -> CudaVariant:
    program = optimise(signature, PASSES, verified=verified)
    groups = lower(program, typical, verified=verified)
    stages = [stage for group in groups for stage in schedule(group)]
    nests = [member.nest for stage in stages for member in stage.members]
    frame = Frame(program, nests, [tensor for stage in stages for tensor in stage.private])
    return CudaVariant(
        program, groups, frame, stages, *emit(stages, [generate(stage, frame) for stage in stages], frame)
    )
