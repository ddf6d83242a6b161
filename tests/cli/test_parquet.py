"""Parquet files, as pandas, Arrow and databases save them."""

import datetime
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli.formats.base import Options, Table
from tdsl.cli.values import load
from tdsl.errors import ArgumentError, DTypeError

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

NAN = float("nan")
LARGE = 2**53 + 1
COPY = "'y[...] = x[...]'"
FLOATS = pa.list_(pa.float32())


def read(columns, part="", **options):
    if columns is not None:
        pq.write_table(pa.table(columns), "t.parquet", row_group_size=2)
    value = load("x", f"t.parquet{part}", Options(**options))
    return value.cells if isinstance(value, Table) else value


def check(array, dtype, expected):
    assert array.dtype == dtype
    np.testing.assert_equal(array.tolist(), expected)


@pytest.mark.parametrize(
    ("column", "dtype", "expected"),
    [
        (pa.array([1, 2, 3], pa.int8()), "int8", [1, 2, 3]),
        (pa.array([1, None, 3], pa.int8()), "float64", [1, NAN, 3]),
        (pa.array([0.5, None, NAN], pa.float32()), "float32", [0.5, NAN, NAN]),
        (pa.array(np.array([0.5, 2], np.float16)), "float16", [0.5, 2]),
        (pa.array([True, False, True]), "bool", [True, False, True]),
        (pa.array([None, None, True]), "float64", [NAN, NAN, 1]),
        (pa.array([None, None], pa.int64()), "float64", [NAN, NAN]),
        (pa.nulls(3), "float64", [NAN] * 3),
        (pa.array([], pa.int32()), "int32", []),
        (pa.array([2**64 - 1, LARGE], pa.uint64()), "uint64", [2**64 - 1, LARGE]),
        (pa.array([7, 9, None, 7]).dictionary_encode(), "float64", [7, 9, NAN, 7]),
        (pa.array(["7", "9", "7"]).dictionary_encode(), "int64", [7, 9, 7]),
        (pa.array(["1.5", "", None, "NA", " 2"]), "float64", [1.5, NAN, NAN, NAN, 2]),
        (pa.array([Decimal("1.15"), None, Decimal("-0.07")], pa.decimal128(38, 18)), "float64", [1.15, NAN, -0.07]),
        (pa.array([Decimal(LARGE)], pa.decimal128(38, 0)), "int64", [LARGE]),
        (pa.array([Decimal(2**64 - 1)], pa.decimal128(38, 0)), "uint64", [2**64 - 1]),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_a_column_of_each_type(column, dtype, expected):
    check(read({"v": column})[:, 0], dtype, expected)


@pytest.mark.parametrize(
    ("column", "dtype", "expected"),
    [
        (pa.array([[1, 2], [3, 4], [5, 6]], FLOATS), "float32", [[1, 2], [3, 4], [5, 6]]),
        (pa.array([[1, 2]], pa.large_list(pa.uint8())), "uint8", [[1, 2]]),
        (pa.array([[1], [2], [3]], pa.list_(pa.int32(), 1)), "int32", [[1], [2], [3]]),
        (pa.array([None, [1, None], [3, 4]], FLOATS), "float32", [[NAN, NAN], [1, NAN], [3, 4]]),
        (pa.array([[[1, 2]], None, [None], [[3, 4]]]), "float64", [[[1, 2]], [[NAN] * 2], [[NAN] * 2], [[3, 4]]]),
        (
            pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(6).reshape(3, 2, 1)),
            "int64",
            [[[0], [1]], [[2], [3]], [[4], [5]]],
        ),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_a_list_column_is_a_matrix(column, dtype, expected):
    check(read({"text": ["a"] * len(column), "v": column}, ":v"), dtype, expected)


def test_one_list_is_a_vector_only_if_the_program_asks(shell):
    read({"v": [[1, 2]]})
    assert shell.json("'y[i] = x[i]' x=t.parquet") == {"y": [1, 2]}
    assert shell.json(f"{COPY} x=t.parquet") == {"y": [[1, 2]]}


def test_columns_side_by_side():
    check(read({"a": np.float32([1, 2]), "b": np.float32([3, 4])}), "float32", [[1, 3], [2, 4]])
    check(read({"a": np.float32([0.5]), "b": [2**24 + 1]}), "float64", [[0.5, 2**24 + 1]])
    check(read({"a": np.uint64([LARGE]), "b": [-1]}), "int64", [[LARGE, -1]])
    check(read({"a": [-999, 2], "b": ["?", "4"]}, missing=("?", "-999")), "float64", [[NAN, NAN], [2, 4]])
    check(read({"a": [1], "a.b": [2], "bool": [3]}, ":bool"), "int64", [[3]])
    check(read(None, ":a.b,a:int8"), "int8", [[2, 1]])


def test_large_integers_are_never_rounded_in_silence():
    for columns in [{"id": [LARGE, None]}, {"id": [LARGE], "v": [0.5]}]:
        with pytest.warns(UserWarning, match=f"{LARGE} is rounded"):
            read(columns)
    check(read(None, ":int64"), "int64", [[LARGE, 0]])
    check(read({"v": [Decimal(f"{LARGE}.5")]}, ":int64"), "int64", [[LARGE]])
    with pytest.raises(DTypeError, match=r"nan at \[1, 0\] does not fit"):
        read({"id": [LARGE, None]}, ":int64")


def test_the_index_of_a_frame_is_left_out_unless_it_is_picked():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"id": [7, 5, 9], "a": [1.5, 2.5, 3.5], "b": pd.array([1, None, 3], "Int64")})
    for saved in [frame[["a", "b"]], frame.set_index("id")]:
        saved.to_parquet("t.parquet", index=True)
        check(read(None), "float64", [[1.5, 1], [2.5, NAN], [3.5, 3]])
    check(read(None, ":id"), "int64", [[7], [5], [9]])
    check(read({"Unnamed: 0": [0], "a": [5], "__index_level_0__": [8]}), "int64", [[5]])


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (["ann", "bob"], ["'v'", "'ann'", ":^v"]),
        (["1,5", "2"], ["'1,5'"]),
        (pa.array(["cat", "dog"]).dictionary_encode(), ["'cat'"]),
        ([datetime.datetime(2024, 1, 2)] * 2, ["timestamp", ":^v"]),
        ([datetime.date(2024, 1, 2)] * 2, ["date"]),
        ([datetime.timedelta(1)] * 2, ["duration"]),
        ([b"\0", b"\1"], ["binary"]),
        ([{"p": 1}, {"p": 2}], ["struct"]),
        ([[1, 2], [3, 4]], ["holds lists", ":v", ":^v"]),
    ],
)
def test_a_column_that_is_not_numbers_is_named(column, words):
    with pytest.raises(ArgumentError) as refusal:
        read({"a": [1, 2], "v": column})
    assert all(word in str(refusal.value) for word in ["t.parquet", *words]), refusal.value
    check(read(None, ":^v"), "int64", [[1], [2]])


def test_ragged_lists_are_refused_even_if_their_items_would_fill_a_matrix():
    with pytest.raises(ArgumentError, match="'v' is ragged: list 1 has 2 items, but list 2 has 1"):
        read({"v": [None, [1, 2], [3], [4, 5, 6]]})


def test_results_are_written_as_columns_and_read_back(shell):
    shell.run("'m[i<2, j<3] = float32(3*i + j); v[i<2] = i > 0; c[i<2, j<1, k<2] = uint8(k)' -o y.parquet")
    expected = {"m": [[0, 1, 2], [3, 4, 5]], "v": [False, True], "c": [[[0, 1]], [[0, 1]]]}
    assert pq.read_table("y.parquet").to_pydict() == expected
    for name, dtype in [("m", "float32"), ("v", "bool"), ("c", "uint8")]:
        assert shell.json(f"{COPY} x=y.parquet:{name}") == {"y": expected[name]}
        assert shell.run(f"{COPY} x=y.parquet:{name}").stdout.startswith(f"y: {dtype}")
    piped = shell.run("'s = 2.5' -o - --format parquet").stdout_bytes
    assert shell.json("'y = 2 * x' x=-", stdin=piped) == {"y": 5}
    assert "same number of rows" in shell.error("'a[i<2] = i; b[i<3] = i' -o y.parquet")
    assert "complex128" in shell.error("'z = 2j' -o y.parquet")


def test_a_truncated_or_mislabelled_file_is_named(shell):
    shell.run("'y[i<50] = 1.5 * i' -o t.parquet")
    whole = Path("t.parquet").read_bytes()
    flipped = whole[:100] + bytes([whole[100] ^ 1]) + whole[101:]
    cut = [whole[:length] for length in (0, 3, 4, 5, 12, 200, len(whole) - 9, len(whole) - 1)]
    for content in [*cut, flipped, b"1,2\n", b"PAR1,PAR2\n1,2\n", b"\x93NUMPY\x01"]:
        Path("t.parquet").write_bytes(content)
        assert "t.parquet" in shell.error(f"{COPY} x=t.parquet")
    Path("t.csv").write_bytes(whole)
    assert ".parquet" in shell.error(f"{COPY} x=t.csv")
    Path("t.csv").write_bytes(b"PAR1,PAR2\r\n1,2\r\n")
    assert shell.json(f"{COPY} x=t.csv") == {"y": [1, 2]}


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("f,byte", "float32 (600000, 2)"),
        ("short", "int16 (600000,)"),
        ("gaps", "float64 (600000,)"),
        ("gaps:float32", "float32 (600000,)"),
        ("v", "int32 (600000, 2)"),
        ("tensor", "float32 (600000, 1, 2)"),
        ("short --missing -999", "float64 (600000,)"),
    ],
)
def test_check_foresees_the_dtype_and_does_not_read_the_data(shell, part, expected):
    rows, zeros = 600_000, np.zeros(1_200_000, np.int32)
    is_last = np.arange(rows) == rows - 1
    columns = {
        "pair": pa.StructArray.from_arrays([zeros[:rows]] * 2, ["p", "q"]),  # two columns in the footer
        "f": np.zeros(rows, np.float32),
        "byte": np.zeros(rows, np.uint8),
        "short": np.where(is_last, -999, 0).astype(np.int16),
        "gaps": pa.array(zeros[:rows], mask=is_last),
        "v": pa.ListArray.from_arrays(np.arange(rows + 1) * 2, zeros),
        "tensor": pa.FixedShapeTensorArray.from_numpy_ndarray(np.zeros((rows, 1, 2), np.float32)),
    }
    table = pa.table(columns).select(["pair", *re.split("[: ]", part)[0].split(",")])
    pq.write_table(table, "t.parquet", row_group_size=rows // 2)
    assert shell.run(f"{COPY} x=t.parquet:{part}").stdout.startswith(f"y: {expected}\n")
    if "--missing" not in part:  # only the values can tell whether the marker is among them
        chunk = pq.read_metadata("t.parquet").row_group(1).column(2)
        with open("t.parquet", "r+b") as file:
            file.seek(chunk.data_page_offset)
            file.write(b"\xff" * 16)
        assert "t.parquet" in shell.error(f"{COPY} x=t.parquet:{part}")
    assert shell(f"check {COPY} x=t.parquet:{part}").stdout == f"y: {expected}\n"


def test_without_pyarrow_the_message_says_what_to_install():
    read({"v": [1]})
    script = "import sys; sys.modules['pyarrow'] = None; from tdsl.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "run", "y = x", "x=t.parquet"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1].strip()) == (1, "pip install pyarrow")
