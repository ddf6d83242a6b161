"""Generates a program's code for one fixed machine, so that the files are the same wherever the tests run."""

from pathlib import Path
from unittest import mock

import numpy as np

import tdsl
from tdsl.backends.cpu import target
from tdsl.support import cpus
from tests.golden.programs import PROGRAMS

FOLDERS = {"cython": ("cpu", ".pyx"), "cuda": ("cuda", ".cu")}
_AVX2 = next(level for level in cpus.levels("x86_64") if level.name == "x86-64-v3")


def path_of(name, backend):
    folder, suffix = FOLDERS[backend]
    return Path(__file__).parent / folder / f"{name}{suffix}"


def generated(name, backend):
    program = PROGRAMS[name]
    kernel, inputs = tdsl.compile(program.text, backend=backend), program.inputs()
    if program.backward:
        (output,) = kernel.outputs
        result = np.zeros(kernel.shapes(**{name: x.shape for name, x in inputs.items()})[output], np.float32)
        offered = {**inputs, output: result, f"d_{output}": result}
        kernel = kernel.adjoint(inputs)
        inputs = {name: offered[name] for name in kernel.inputs}
    with mock.patch.object(target, "current", lambda: target.Target.of(_AVX2)):
        code = kernel.source(**inputs)
    return code[code.index('extern "C" __global__') :] if backend == "cuda" else code  # less the headers
