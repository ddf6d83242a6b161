"""What `-o` writes, an input reads back."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli import batch, outputs
from tdsl.cli.formats.base import Table
from tdsl.cli.values import load
from tdsl.ir.dtype import DType, Kind

TABLES = ["csv", "tsv", "txt"]
KEYED = ["npz", "safetensors", "json"]


def extremes(dtype):
    """Twelve values."""
    if dtype.kind <= Kind.INTEGER:
        low, high = dtype.limits
        return np.array([high, low, high - 1, 1] * 3, dtype.numpy)
    real = np.finfo(np.float32 if dtype is DType.bfloat16 else dtype.numpy)
    # 7.038531e-26, the fewest digits of a float32, becomes its neighbour if it is parsed through float64.
    values = [np.nan, np.inf, -np.inf, -0.0, 0, real.max / 2, real.tiny, real.smallest_subnormal, 0.1, 1, 7.0385307e-26]
    parts = np.array([*values, -3], real.dtype)
    if dtype.kind is Kind.FLOAT:
        return parts.astype(dtype.numpy)
    return np.stack([parts, np.roll(parts, 2)], axis=1).view(dtype.numpy)[:, 0]


def write(results, path):
    batch.run({}, outputs.destinations([path], None, as_json=False), lambda *_: results)


def assert_reads_back(spelling, expected):
    value = load("x", spelling)
    array = value.cells.reshape(expected.shape) if isinstance(value, Table) else value
    assert (array.dtype, array.shape, repr(array.tolist())) == (expected.dtype, expected.shape, repr(expected.tolist()))


@pytest.mark.filterwarnings("ignore:.*may be a header")
@pytest.mark.parametrize("extension", ["npy", *KEYED, *TABLES])
def test_every_dtype_shape_and_layout(extension):
    for dtype in DType:
        if (dtype, extension) == (DType.complex128, "safetensors"):
            continue
        values = extremes(dtype)
        arrays = [values.reshape(shape) for shape in [(12,), (12, 1), (1, 12), (6, 2)]]
        arrays += [values[:2], values[::-2], values.reshape(3, 4).T, *[values[n, ...] for n in range(6)]]
        if extension not in TABLES:
            arrays += [values.reshape(2, 3, 2), values[:0], values[:0].reshape(2, 0)]
        for array in arrays:
            write({"y": array}, f"y.{extension}")
            assert_reads_back(f"y.{extension}:{dtype}", array)


@pytest.mark.parametrize("extension", [*KEYED, *TABLES])
def test_awkward_names(extension):
    names = ["a", "A", "a_0", "a_2", "NaN", "Inf", "TRUE", "NA", "null", "infj", "float32", "_", "é", "file", "GIF89a"]
    arrays = [np.array([0.5, np.nan]), np.array([[2**53 + 1, 3], [4, 5]])]
    pairs = [*itertools.permutations(names[:4], 2), *itertools.pairwise(names), *itertools.pairwise(names[::-1])]
    for pair, values in itertools.product(pairs, itertools.product(arrays, arrays)):
        results = {pair[0]: values[0], pair[1]: values[1] + 10}
        write(results, f"y.{extension}")
        for name, array in results.items():
            assert_reads_back(f"y.{extension}:{name}", array)
        if extension in TABLES:
            assert load("x", f"y.{extension}:float64").cells.shape == (2, values[0].ndim + values[1].ndim)


def test_a_matrix_keeps_its_plain_headings_unless_they_clash(shell):
    shell.run("'a[i<1,j<2] = j; b[i<1] = 7' -o plain.csv")
    shell.run("'a[i<1,j<2] = j; a_0[i<1] = 7' -o clash.csv")
    assert Path("plain.csv").read_text() == "a_0,a_1,b\n0,1,7\n"
    assert Path("clash.csv").read_text() == "a[0],a[1],a_0\n0,1,7\n"


def test_the_program_tells_complex_pairs_from_a_real_last_axis(shell):
    shell.run("'y[i] = x[i]' 'x=[\"1+2j\"]' -o z.json")
    assert shell.json("'y[i] = imag(z[i])' z=z.json:complex128") == {"y": [2]}
    assert shell.json("'y[i,j] = real(z[i,j])' z=z.json:complex128") == {"y": [[1, 2]]}


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_a_shape_that_would_be_lost_is_named(shell, extension):
    assert "y (0, 3) is empty" in shell.run(f"'y[...] = x[...]' x=ones:0x3 -o y.{extension}").stderr


def test_the_name_that_safetensors_keeps_is_refused(shell):
    assert "rename" in shell.error("'__metadata__ = 1' -o y.safetensors")
