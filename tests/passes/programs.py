"""Runs the compiler's stages on a program's text."""

import numpy as np

import tdsl
from tdsl.backends.cpu.passes import PASSES
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.printer import show
from tdsl.ir.verify import verify_program
from tdsl.kernel import call_for
from tdsl.passes.pipeline import name_of
from tdsl.passes.specialise import specialise


def floats(*shape):
    return np.empty(shape, np.float32)


def integers(*shape, dtype=np.int64):
    return np.empty(shape, dtype)


def after(last, text, **inputs):
    """The statements, printed, once the CPU's passes up to the one named `last` have run."""
    call = call_for(tdsl.compile(text), (), inputs)
    program = specialise(Signature.of(call.binding, call.strides, call.result_strides))
    for run in PASSES[: list(map(name_of, PASSES)).index(last) + 1]:
        program = run(program)
        verify_program(program, after=name_of(run))
    return [show(statement) for statement in program.statements]
