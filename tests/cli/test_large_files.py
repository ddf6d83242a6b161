"""Commands that run nothing read only the header of a large file."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from tdsl.ir.dtype import DType

ROOT = Path(__file__).parents[2]
PROGRAM = "y[i] = sum_j x[i,j]"
SHAPE, SIZE = (1 << 20, 1 << 13), 1 << 35

WITH_FOUR_GIGABYTES = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (1 << 32, 1 << 32))
from click.testing import CliRunner
from tdsl.cli.commands import commands
for value in sys.argv[1:]:
    for command in ("check", "explain", "emit", "adjoint", "run"):
        result = CliRunner().invoke(commands, [command, {PROGRAM!r}, "x=" + value], catch_exceptions=False)
        assert "memory" in result.stderr.lower() if command == "run" else result.exit_code == 0, result.output
        if command == "check":
            print(result.stdout, end="")
"""


def save_sparse(path, header):
    with open(path, "wb") as file:
        file.write(header)
        file.truncate(len(header) + SIZE)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_file_larger_than_memory(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    tensors = json.dumps({"w": {"dtype": "F32", "shape": SHAPE, "data_offsets": [0, SIZE]}}).encode()
    save_sparse("x.safetensors", len(tensors).to_bytes(8, "little") + tensors)
    with open("x.npy", "wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": ">f4", "fortran_order": True, "shape": SHAPE})
    header = Path("x.npy").read_bytes()
    save_sparse("x.npy", header)
    with zipfile.ZipFile("x.npz", "w") as archive:
        archive.writestr("w.npy", header + bytes(1 << 16))
        archive.getinfo("w.npy").file_size = len(header) + SIZE
    values = ["x.safetensors", "x.npy", "x.npz", f"zeros:{SHAPE[0]}x{SHAPE[1]}"]
    command = [sys.executable, "-c", WITH_FOUR_GIGABYTES, *values, "x.safetensors:w:float64", "x.npy:float64"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.stderr, done.stdout) == ("", "y: float32 (1048576,)\n" * 4 + "y: float64 (1048576,)\n" * 2)


@pytest.mark.parametrize("value", ["c.npy", "f.npy", "f.npy:float32", "f.npy:float64", "f.npz", "half.safetensors"])
def test_the_plan_from_the_header_is_the_plan_from_the_data(shell, monkeypatch, value):
    x = np.ones((1000, 600), np.float32)
    np.save("c.npy", x)
    np.save("f.npy", x.T)
    np.savez_compressed("f.npz", x=x.T)
    save_file({"x": x.astype(DType.bfloat16.numpy)}, "half.safetensors")
    from_header = shell(f"emit '{PROGRAM}' x={value}").stdout
    monkeypatch.setattr("tdsl.cli.formats.casting._ALWAYS_READ", x.nbytes)
    assert from_header == shell(f"emit '{PROGRAM}' x={value}").stdout


@pytest.mark.parametrize("name", ["x.npy", "x.safetensors"])
def test_check_finds_a_file_that_is_cut_short(shell, name):
    shell.run(f"'y[...] = x[...]' x=ones:1000x600 -o {name}")
    Path(name).write_bytes(Path(name).read_bytes()[:-1])
    assert "its header describes" in shell(f"check '{PROGRAM}' x={name}", status=1).stderr
