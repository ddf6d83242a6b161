"""Results on the screen, in files and down pipes."""

import errno
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from tdsl.cli.formats import npz

COPY = "'y[...] = x[...]'"
TWO = "'a[i] = x[i] + 1; b[i] = x[i] / 2' x=[1,2]"


@pytest.fixture
def picture():
    pillow = pytest.importorskip("PIL.Image", reason="Pillow is not installed")
    return lambda path: np.asarray(pillow.open(path)).tolist()


def test_results_are_printed_with_name_dtype_and_shape(shell):
    assert shell.run(TWO).stdout == "a: int64 (2,)\n[2, 3]\nb: float64 (2,)\n[0.5, 1. ]\n"


def test_json_spells_what_json_lacks(shell):
    assert shell.json(f"{COPY} x=[nan,inf,-inf,0.5]:bfloat16") == {"y": ["nan", "inf", "-inf", 0.5]}
    assert shell.json("'z[i] = complex(x[i], 2.0)' x=[1.0,inf]") == {"z": [[1, 2], ["inf", 2]]}
    assert shell.json("'s = sum_i x[i]; t = any_i(x[i] > 1)' x=[1,inf]") == {"s": "inf", "t": True}


@pytest.mark.parametrize("extension", ["npy", "npz", "safetensors", "json", "csv", "tsv", "txt", "CSV"])
@pytest.mark.parametrize("x", ["[[0.1,nan,-inf],[1e300,2,3]]", "[1,-9007199254740993]", "random:2x3"])
def test_what_is_written_or_piped_reads_back(shell, extension, x):
    dtype = ":float32" if x.startswith("random") else ""
    expected = shell.json(f"{COPY} x={x}")
    assert f"-> y.{extension}" in shell.run(f"{COPY} x={x} -o y.{extension}").stdout
    assert shell.json(f"{COPY} x=y.{extension}{dtype}") == expected
    piped = shell.run(f"{COPY} x={x} -o - --format {extension}").stdout_bytes
    assert shell.json(f"{COPY} x=-{dtype}", stdin=piped) == expected


def test_other_programs_read_what_is_written(shell):
    shell.run(f"{TWO} -o both.npz -o both.safetensors -o both.csv -o a=a.npy -o b=b.tsv")
    for both in (np.load("both.npz"), load_file("both.safetensors")):
        assert {name: array.tolist() for name, array in both.items()} == {"a": [2, 3], "b": [0.5, 1]}
    assert Path("both.csv").read_text() == "a,b\n2,0.5\n3,1.0\n"
    assert (np.load("a.npy").tolist(), np.loadtxt("b.tsv").tolist()) == ([2, 3], [0.5, 1])
    shell.run(f"{COPY} x=[1.5]:bfloat16 -o half.npy")
    np.testing.assert_array_equal(np.load("half.npy"), np.float32([1.5]), strict=True)


def test_a_result_with_no_file_is_printed(shell):
    assert shell.run(f"{TWO} -o a=a.npy").stdout == "a: int64 (2,) -> a.npy\nb: float64 (2,)\n[0.5, 1. ]\n"


@pytest.mark.parametrize(
    ("x", "pixels"),
    [
        ("[[0,1]]:uint8", [[0, 1]]),
        ("[[true,false]]", [[255, 0]]),
        ("[[0.2,1.0000001,nan]]", [[51, 255, 0]]),
        ("[[10.4,200.6]]", [[10, 201]]),
        ("[[-10,0,40]]", [[0, 51, 255]]),
        ("[[1000,60000]]:uint16", [[1000, 60000]]),
        ("[[[1,2,3],[4,5,6]]]", [[[1, 2, 3], [4, 5, 6]]]),
    ],
)
def test_pictures(shell, picture, x, pixels):
    messages = shell.run(f"{COPY} x={x} -o y.png").stderr
    assert picture("y.png") == pixels
    assert ("-10 as black and 40 as white" in messages) == ("-10" in x)


def test_images_without_pillow_say_what_to_install(shell, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "tdsl.cli.formats.image", raising=False)
    assert "pip install pillow" in shell.error(f"{COPY} x=ones:2x2 -o y.png")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f"{TWO} -o y.npy", 1, "a (2,) and b (2,) to y.npy"),
        (f"{TWO} -o c=y.npy", 1, "no result c"),
        (f"{COPY} x=ones:2x2x2 -o y.csv", 1, "at most two axes"),
        (f"{COPY} x=ones:2:complex128 -o y.safetensors", 1, "complex128"),
        (f"{COPY} x=[1] -o missing/y.npy", 1, "no folder missing"),
        ("'y[i] = x[k[i]]' x=[1] k=[5] -o y.npy", 1, "BoundsError"),
        (f"{COPY} x=[1] -o y.xlsx", 2, "--format"),
        (f"{COPY} x=[1] -o -", 2, "--format"),
        (f"{COPY} x=[1] -o y.npy --format csv", 2, "contradicts"),
        (f"{COPY} x=[1] -o - --format csv --json", 2, "standard output"),
    ],
)
def test_a_refused_output_writes_nothing(shell, line, status, words):
    assert words in shell.error(line, status)
    assert os.listdir() == []


def test_a_failed_write_leaves_every_old_file_whole(shell, monkeypatch):
    def fill_the_disk(results, file, extension):
        file.write(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(npz, "write", fill_the_disk)
    for name in ("a.npy", "b.npz"):
        Path(name).write_text("old")
    assert "cannot write b.npz: No space left" in shell.error(f"{TWO} -o a=a.npy -o b=b.npz")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.npy": "old", "b.npz": "old"}


def test_a_result_may_replace_its_input_and_keeps_its_link_and_permissions(shell):
    np.save("x.npy", np.arange(3))
    Path("x.npy").chmod(0o600)
    Path("link.npy").symlink_to("x.npy")
    shell.run("'y[i] = x[2-i]' x=x.npy -o link.npy")
    assert np.load("x.npy").tolist() == [2, 1, 0]
    assert Path("link.npy").is_symlink() and Path("x.npy").stat().st_mode & 0o777 == 0o600


def test_a_path_through_a_linked_folder_means_what_it_does_to_the_shell(shell):
    os.makedirs("far/away")
    os.symlink("far/away", "link")
    Path("y.npy").write_text("another file")
    shell.run("'y = 7' -o link/../y.npy")
    assert (np.load("far/y.npy"), Path("y.npy").read_text()) == (7, "another file")
