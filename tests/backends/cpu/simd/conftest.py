import platform
import shutil
import subprocess

import numpy as np
import pytest

from tests.backends.cpu.simd import probes

ON_X86 = platform.machine() == "x86_64"
NATIVE = "-march=native" if ON_X86 else "-mcpu=native"
CROSS = ["aarch64-linux-gnu-gcc", "-static"]

# name: (compiler, vector width, emulator)
BUILDS = {
    "quick16": (["cc", NATIVE, "-O1"], 16, []),  # -O1 halves the time to build
    "native32": (["cc", NATIVE], 32, []),
    "quick64": (["cc", NATIVE, "-O1"], 64, []),
}
OTHER_BUILDS = {
    "native16": (["cc", NATIVE], 16, []),
    "native64": (["cc", NATIVE], 64, []),
    "baseline": (["cc"], 16, []),
    "clang": (["clang", NATIVE], 32, []),
    "neon": (CROSS, 16, ["qemu-aarch64"]),
    "neon-dot": ([*CROSS, "-march=armv8.2-a+dotprod"], 16, ["qemu-aarch64"]),
}


@pytest.fixture(scope="session", params=[*BUILDS, *(pytest.param(b, marks=pytest.mark.slow) for b in OTHER_BUILDS)])
def simd(request, tmp_path_factory):
    compiler, width, emulator = (BUILDS | OTHER_BUILDS)[request.param]
    for tool in (compiler[0], *emulator):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
    folder = tmp_path_factory.mktemp(request.param)
    subprocess.run(probes.compile_command(folder, compiler, width), check=True)
    driver = probes.Driver([*emulator, str(folder / "driver")], width)
    with driver.process:
        yield driver


@pytest.fixture(autouse=True)
def quiet_floats():
    with np.errstate(all="ignore"):
        yield
