"""Compressed tables."""

import gzip
from functools import partial
from pathlib import Path

import pytest

COPY = "'y[i,j] = x[i,j]'"
packed = partial(gzip.compress, mtime=0)  # the bytes name the cases, so they must not hold the time
PACKED = packed("Größe;b\r\n1,5;2\r\n3;4\r\n".encode("cp1252"))


def test_a_file_and_a_pipe_are_read_as_the_table_inside(shell):
    Path("T.CSV.GZ").write_bytes(PACKED)
    assert shell.json(f"{COPY} x=T.CSV.GZ") == {"y": [[1.5, 2], [3, 4]]}
    assert shell.json(f"{COPY} x=-:b,Größe", stdin=PACKED) == {"y": [[2, 1.5], [4, 3]]}


def test_every_member_of_joined_files_is_read(shell):
    Path("t.csv.gz").write_bytes(packed(b"a,b\n1,2\n") + packed(b"3,4\n"))
    assert shell.json(f"{COPY} x=t.csv.gz:int8") == {"y": [[1, 2], [3, 4]]}


def test_writing(shell):
    shell.run("'y[i<2, j<2] = 2*i + j' -o y.tsv.gz")
    assert gzip.decompress(Path("y.tsv.gz").read_bytes()) == b"0\t1\n2\t3\n"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        *[("t.csv.gz", PACKED[:length], "") for length in (0, 1, 3, 12, len(PACKED) - 9, len(PACKED) - 1)],
        ("t.csv.gz", PACKED[:-8] + bytes(4) + PACKED[-4:], "damaged"),
        ("t.csv.gz", b"1,2\n3,4\n", "not a .csv.gz file"),
        ("t.csv.gz", packed(b""), "empty"),
        ("t.csv.gz", packed(b"\x93NUMPY\x01"), ".npy"),
        ("t.csv.gz", packed(PACKED), ".csv.gz"),
        ("t.csv", PACKED, ".csv.gz"),
        ("t.npy.gz", PACKED, "does not read .npy.gz"),
    ],
)
def test_a_truncated_or_mislabelled_file_is_named(shell, name, content, words):
    Path(name).write_bytes(content)
    message = shell.error(f"{COPY} x={name}")
    assert name in message and words in message
