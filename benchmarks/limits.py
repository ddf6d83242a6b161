"""This machine's bandwidth and arithmetic peak, measured in a worker by probe.c."""

import ctypes
import functools
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.inputs import Array
from benchmarks.timing import median_seconds

TURN_SECONDS = 0.02
ALIGNMENT = 64
LEAST_BYTES_A_CALL = 2**25  # a small footprint is streamed many times, so that starting threads does not count


def peak_flops() -> float:
    """Float32 operations a second, a multiply-add being two."""
    call = functools.partial(_probe().multiply_add, 500_000, 0.5)
    return float(call() / median_seconds(call, TURN_SECONDS))


def bandwidth(read: int, written: int) -> float:
    """Bytes a second when that many are read and written again and again, in whichever cache holds them."""
    passes = 1 + LEAST_BYTES_A_CALL // (read + written)
    source, target = _aligned(read), _aligned(written)
    call = functools.partial(_probe().stream, source.ctypes.data, read, target.ctypes.data, written, passes)
    return passes * (read + written) / median_seconds(call, TURN_SECONDS)


def _aligned(size: int) -> Array:
    buffer = np.ones(size + ALIGNMENT, np.uint8)
    return buffer[-buffer.ctypes.data % ALIGNMENT :][:size]


@functools.cache
def _probe() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "probe.so")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        flags = ["-O3", "-march=native", "-ffp-contract=fast", "-fopenmp", "-shared", "-fPIC"]
        subprocess.run([*compiler, *flags, Path(__file__).with_name("probe.c"), "-o", built], check=True)
        probe = ctypes.CDLL(str(built))
    probe.stream.argtypes = [ctypes.c_void_p, ctypes.c_long, ctypes.c_void_p, ctypes.c_long, ctypes.c_long]
    probe.stream.restype = None
    probe.multiply_add.argtypes = [ctypes.c_long, ctypes.c_float]
    probe.multiply_add.restype = ctypes.c_long
    return probe
