"""Results are computed in their files, and inputs are read where they lie, so neither has to fit in memory."""

import errno
import io
import os
import shutil
import signal
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from tdsl.cli import delivery, drafts, values
from tdsl.cli.formats import casting, npy, safetensors
from tdsl.cli.formats.flat import Slot
from tdsl.ir.dtype import DType

ROOT = Path(__file__).parents[2]
COPY = "'y[...] = x[...]'"
NORMALISE = "y[i,e] = x[i,e] / sqrt(sum_k x[i,k]**2)"
CODECS = {"npy": npy, "safetensors": safetensors}


@pytest.fixture(autouse=True)
def every_file_is_mapped(monkeypatch):
    monkeypatch.setattr(delivery, "_SMALLEST_MAPPED", 0)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def peak_of(action):
    """The most memory that Python and NumPy hold during `action`, once its imports and plans are behind it."""
    action()
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("source", "target", "dtype"),
    [("npy", "safetensors", "float32"), ("safetensors", "npy", "float32"), ("npy", "npy", "bfloat16")],
)
def test_neither_the_input_nor_the_result_is_held_in_memory(shell, source, target, dtype):
    x = np.random.default_rng(0).integers(100, size=(2048, 1024)).astype(np.float32)
    np.save("x.npy", x)
    save_file({"x": x}, "x.safetensors")
    assert peak_of(lambda: shell(f"run 'y[i,j] = {dtype}(x[i,j] + 1)' x=x.{source} -o y.{target}")) < x.nbytes / 4
    y = np.load("y.npy") if target == "npy" else load_file("y.safetensors")["y"]
    np.testing.assert_array_equal(y, x + 1, strict=True)


@pytest.mark.parametrize("value", ["half.npy:float32", "swapped.npy", "unpadded.safetensors"])
def test_an_input_that_must_be_copied_goes_to_disk_if_memory_is_short(monkeypatch, value):
    monkeypatch.setattr(casting, "shortage", lambda size: "there is none")
    x = np.random.default_rng(0).integers(100, size=(2001, 1023)).astype(np.float32)
    np.save("half.npy", np.asfortranarray(x, np.float16))
    np.save("swapped.npy", np.asfortranarray(x, ">f4"))
    text = safetensors.layout({"x": x}).header[8:] + b" "
    Path("unpadded.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + x.tobytes())
    assert peak_of(lambda: values.load("x", value)) < x.nbytes / 4
    np.testing.assert_array_equal(loaded := values.load("x", value), x, strict=True)
    assert loaded.flags.aligned
    monkeypatch.setattr(os, "posix_fallocate", failing(errno.ENOSPC), raising=False)
    with pytest.raises(MemoryError, match=f"{value.partition(':')[0]}.* must be converted"):
        values.load("x", value)


def test_a_value_that_does_not_fit_is_found_in_any_block(shell):
    x = np.zeros((300, 700), order="F")
    x[299, 5] = 128
    np.save("x.npy", x)
    assert "x.npy: 128.0 at [299, 5] does not fit in int8" in shell.error(f"{COPY} x=x.npy:int8")


@pytest.mark.parametrize("extension", CODECS)
def test_a_pipe_is_held_once(monkeypatch, extension):
    x = np.arange(1 << 20, dtype=np.float32)
    with open("x", "wb") as file:
        CODECS[extension].write({"x": x}, file, extension)

    def read():
        with open("x") as file:
            monkeypatch.setattr(sys, "stdin", file)
            assert values.load("x", "-")[-1] == x[-1]

    assert peak_of(read) < 1.25 * x.nbytes


@pytest.mark.parametrize("order", "CF")
def test_a_pipe_keeps_its_order_and_byte_order(shell, order):
    np.save(piped := io.BytesIO(), np.array([[1, 2, 3], [4, 5, 6]], ">i2", order=order))
    assert shell.json(f"{COPY} x=-", stdin=piped.getvalue()) == {"y": [[1, 2, 3], [4, 5, 6]]}
    assert "standard input cannot be read" in shell.error(f"{COPY} x=-", stdin=piped.getvalue()[:-1])


@pytest.mark.parametrize("backend", ["numpy", "auto"])
def test_results_of_every_width_share_files(shell, backend):
    program = "a[i] = x[i] > 1; b[i] = float16(x[i]); c = sum_i x[i]; d[i<0] = i; e[i] = bfloat16(x[i]); f[i] = 2*x[i]"
    shell(
        f"run '{program}' x=[1,2,3] -o all.safetensors -o c=c.npy -o d=d.npy -o e=e.npy -o f=f.csv --backend {backend}"
    )
    stored = load_file("all.safetensors")
    assert {name: array.tolist() for name, array in stored.items()} == {
        "a": [False, True, True],
        "b": [1, 2, 3],
        "c": 6,
        "d": [],
        "e": [1, 2, 3],
        "f": [2, 4, 6],
    }
    assert (stored["b"].dtype, stored["e"].dtype) == (np.float16, DType.bfloat16.numpy)
    assert [np.load(f"{name}.npy").tolist() for name in "cde"] == [6, [], [1, 2, 3]]
    assert Path("f.csv").read_text() == "2\n4\n6\n"


def test_a_result_may_replace_its_own_input(shell):
    np.save("x.npy", np.arange(5000))
    shell("run 'y[i] = x[4999-i]' x=x.npy -o x.npy")
    assert os.listdir() == ["x.npy"] and np.load("x.npy").tolist() == list(range(4999, -1, -1))


def failing(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("extension", CODECS)
def test_a_full_disk_is_reported_before_the_program_runs(shell, monkeypatch, extension):
    Path(f"y.{extension}").write_text("old")
    monkeypatch.setattr(os, "posix_fallocate", failing(errno.ENOSPC), raising=False)
    message = shell.error(f"'y[i] = x[k[i]]' x=[1] k=[5] -o y.{extension}")
    assert f"cannot write y.{extension}: No space left on device: it needs" in message
    assert "it needs 8000000.0 TB, but the disk has only" in shell.error(f"'y[i<n] = i' n={10**18} -o y.{extension}")
    assert files() == {f"y.{extension}": b"old"}


def test_a_disk_that_cannot_reserve_space_is_written_without_a_map(shell, monkeypatch):
    monkeypatch.setattr(os, "posix_fallocate", failing(errno.EOPNOTSUPP), raising=False)
    shell.run(f"{COPY} x=[1,2] -o y.npy")
    assert np.load("y.npy").tolist() == [1, 2]


def test_a_run_that_fails_halfway_or_cannot_be_flushed_leaves_the_old_file(shell, monkeypatch):
    Path("y.npy").write_text("old")
    assert "BoundsError" in shell("run 'y[i] = x[k[i]]' x=[1] k=[0,0,5] -o y.npy", status=1).stderr
    monkeypatch.setattr(drafts.mmap, "mmap", type("Failing", (drafts.mmap.mmap,), {"flush": failing(errno.EIO)}))
    assert "cannot write y.npy: Input/output error" in shell.error(f"{COPY} x=[1] -o y.npy")
    assert files() == {"y.npy": b"old"}


@pytest.mark.parametrize(
    "number", [signal.SIGINT, *[pytest.param(each, marks=pytest.mark.slow) for each in (signal.SIGTERM, signal.SIGHUP)]]
)
def test_a_run_that_is_stopped_leaves_the_old_file_and_nothing_else(monkeypatch, number):
    monkeypatch.setenv("TDSL_BUILD", "never")
    Path("y.npy").write_text("old")
    command = [sys.executable, "-m", "tdsl", "run", "y[i<3000000] = sum_{j<3000000} sin(i*j)", "-o", "y.npy"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        try:
            assert "warning" in process.stderr.readline()  # that it is interpreted, which it says as it starts to run
            assert len(os.listdir()) == 2
            process.send_signal(number)
            assert process.wait(30) == 128 + number and "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    assert files() == {"y.npy": b"old"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts private maps against the limit")
@pytest.mark.parametrize("extension", CODECS)
def test_two_gigabytes_are_normalised_and_searched_in_one(monkeypatch, extension):
    monkeypatch.setenv("TDSL_THREADS", "2")  # each thread's stack counts
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    rows, block = 1 << 19, np.random.default_rng(0).standard_normal((1 << 12, 1 << 10), np.float32)
    layout = CODECS[extension].layout({"x": Slot((rows, 1 << 10), block.dtype)})
    if shutil.disk_usage(".").free < 3 * layout.size:
        pytest.skip("the disk is too full")

    def part(number):
        return np.roll(block, number, axis=1)

    def within_a_gigabyte(*words):
        limited = ["sh", "-c", f'ulimit -d {10**9 // 1024} && exec "$@"', "sh", sys.executable, *words]
        done = subprocess.run(limited, capture_output=True, text=True, check=False)
        return done.returncode, done.stderr, done.stdout

    x, y = Path(f"x.{extension}"), Path(f"y.{extension}")
    try:
        with x.open("wb") as file:
            file.write(layout.header)
            file.writelines(map(part, range(rows // len(block))))
        assert "MemoryError" in within_a_gigabyte("-c", f"bytearray({layout.size})")[1]
        assert within_a_gigabyte("-m", "tdsl", "run", NORMALISE, f"x={x}", "-o", y)[:2] == (0, "")
        start = y.stat().st_size - rows * block[0].nbytes
        for number, found in enumerate(np.memmap(y, block.dtype, "r", start).reshape(-1, *block.shape)):
            assert np.abs(found - part(number) / np.linalg.norm(block, axis=1)[:, None]).max() < 1e-6

        wanted = [5, rows - 1]
        np.save("q.npy", [part(row // len(block))[row % len(block)] for row in wanted])
        search = "best[n,r<3] = argmax_i(sum_e q[n,e]*d[i,e], rank=r)"
        assert within_a_gigabyte("-m", "tdsl", "run", search, "q=q.npy", f"d={y}", "-o", "best.npy")[:2] == (0, "")
        scores = np.concatenate([part(n) @ np.load("q.npy").T for n in range(rows // len(block))])
        scores /= np.tile(np.linalg.norm(block, axis=1), rows // len(block))[:, None]
        assert np.load("best.npy")[:, 0].tolist() == wanted
        np.testing.assert_array_equal(np.load("best.npy"), np.argsort(-scores, axis=0)[:3].T)

        if extension == "safetensors":
            script = f"import numpy, tdsl; print(int((tdsl.load('{y}')['y'] @ numpy.load('q.npy')[1]).argmax()))"
            assert within_a_gigabyte("-c", script) == (0, "", f"{rows - 1}\n")
    finally:
        x.unlink(missing_ok=True)
        y.unlink(missing_ok=True)
