"""NVIDIA's real bindings and compiler, over a driver library that only reports what reaches it."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SCRIPT = """
import numpy as np, tdsl
from tdsl.backends.cuda import driver, transfer

class OnAStream(transfer.DriverPool):
    def stream(self, device):
        return 2**40

x = transfer.upload(np.arange(42, 342), "x", OnAStream(), 0)
print(driver.gpu(0).name, driver.gpu(0).architecture, transfer.download(x)[-1], flush=True)
tdsl.run("y[i] = x[x[i]]", x)
try:
    tdsl.run("y[i<10**7] = x[0]", x)
except tdsl.ShapeError as error:
    print(str(error)[:32])
"""


def test_the_driver_gets_each_argument(tmp_path, monkeypatch):
    pytest.importorskip("cuda.bindings.driver")
    if sys.platform != "linux":
        pytest.skip("the stand-in for the driver is a Linux library")
    subprocess.run(["cc", "-shared", "-fPIC", HERE / "libcuda.c", "-o", tmp_path / "libcuda.so.1"], check=True)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=":")
    done = subprocess.run(
        [sys.executable, "-Xfaulthandler", "-c", SCRIPT], cwd=HERE.parents[2], capture_output=True, text=True
    )
    assert done.stdout.splitlines() == [
        "Stub 86 341",
        f"launch 13, grid 3 1 1, block 1 128 1, shared 0, stream {2**40}, fault 0, input 42",
        "GPU 0 has too little free memory",
    ], done.stderr
