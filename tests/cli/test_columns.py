"""Ranges and exclusions of columns, which mean the same in every format of table."""

import csv
import gzip
import io
from pathlib import Path

import pytest

from tdsl.cli.values import load
from tdsl.errors import ArgumentError


@pytest.fixture(params=["csv", "csv.gz", "parquet"])
def picked(request):
    """The positions that a part picks from a table with these names."""

    def pick(names, part):
        path, row = Path(f"t.{request.param}"), [100 + n for n in range(len(names))]
        if request.param == "parquet":
            pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
            pq.write_table(pa.table([[value] for value in row], names=names), path)
        else:
            csv.writer(text := io.StringIO()).writerows([names, row])
            path.write_bytes((gzip.compress if path.suffix == ".gz" else bytes)(text.getvalue().encode()))
        return (load("x", f"{path}:{part}").cells[0] - 100).tolist()

    return pick


PLAIN = ["id", "e0", "e1", "e2", "label"]


@pytest.mark.parametrize(
    ("names", "part", "expected"),
    [
        (PLAIN, "e0..e2", [1, 2, 3]),
        (PLAIN, "E1..Label:int16", [2, 3, 4]),
        (PLAIN, "e1..e1", [2]),
        (PLAIN, "@1..@3", [1, 2, 3]),
        (PLAIN, "@2..label", [2, 3, 4]),
        (PLAIN, "e1..", [2, 3, 4]),
        (PLAIN, "..@1", [0, 1]),
        (PLAIN, "label, e0 .. e1", [4, 1, 2]),
        (PLAIN, "^id", [1, 2, 3, 4]),
        (PLAIN, "^id,^LABEL", [1, 2, 3]),
        (PLAIN, "^e0..e2", [0, 4]),
        (PLAIN, "^@0-1", [2, 3, 4]),
        (PLAIN, "^e1,e0..label", [1, 3, 4]),
        (["Unnamed: 0", "a", "b", "c"], "^b", [1, 3]),
        (["Unnamed: 0", "a", "b", "c"], "..b", [1, 2]),
        (["id", "m_0", "m_1", "z"], "^m", [0, 3]),
        (["x0", "y0", "x1", "y1"], "x0..x1", [0, 1, 2]),
        (["e1", "e10", "e11", "e2", "e9"], "e1..e11", [0, 3, 4, 1, 2]),  # sorted as text
        (["e1", "e10", "e11", "e2", "e9"], "e2..e10", [3, 4, 1]),
        (["e1", "e10", "e11", "e2", "e9"], "e2..", [3, 4, 1, 2]),
        (["e1", "e10", "e11", "e2", "e9"], "..e9", [0, 3, 4]),
        (["q0.1", "q0.25", "q0.5", "q0.75", "q0.9"], "q0.1..q0.9", [0, 1, 2, 3, 4]),  # fractions are not numbering
        (["w.1", "w.10", "w.2"], "w.1..w.10", [0, 2, 1]),
        (["y3", "y2", "y1"], "y2..", [1, 2]),
        (["y3", "y2", "y1"], "y3..y1", [0, 1, 2]),
        (["land", "2022", "2023", "2024"], "2023..2024", [2, 3]),
        (["land", "2022", "2023", "2024"], "^land", [1, 2, 3]),
        (["a", "b", "c", "a..c"], "a..c", [3]),
        (["a", "b", "c", "a..c"], "^a..c", [0, 1, 2]),
        (["id", "^id", "v"], "^id", [1]),
        (["id", "^id", "v"], "^^id", [0, 2]),
        (["a", "b", "@0..@1"], "@0..@1", [2]),
        (["a", "b", "a,b"], "^a,b", [0, 1]),
        (["mass..kg.", "v", "len..m.", "w"], "mass..kg...len..m.", [0, 1, 2]),
        (["a", "a", "b"], "@1..b", [1, 2]),
    ],
)
def test_picks(picked, names, part, expected):
    assert picked(names, part) == expected


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("e0..e3", "no column 'e3'"),
        ("^idd", "did you mean id"),
        ("label..id", "backwards.*\n.*id..label"),
        ("e2..e0", "backwards"),
        ("@1..@5", "@0 to @4, so @5"),
        ("@1..3", "@3"),
        ("^id,label", r":\^id,\^label"),
        ("^id..label", "every column"),
        ("..", "no column"),
        ("^", "no column"),
    ],
)
def test_refusals(picked, part, words):
    with pytest.raises(ArgumentError, match=f"(?s)^t\\..*{words}"):
        picked(PLAIN, part)


@pytest.mark.parametrize(
    ("text", "part", "expected"),
    [
        ("Run 7\n\nname;a;b\nann;1,5;2\nbob;3;4\n", "^name", [[1.5, 2], [3, 4]]),
        ("a,,b,c\n1,,2,3\n", "a..b", [[1, 2]]),
        ("R,1,2\nM,3,4\n", "^@0", [[1, 2], [3, 4]]),
        ("0,1,2\n0.5,1.5,2.5\n", "1..2", [[1.5, 2.5]]),
    ],
)
def test_untidy_text(text, part, expected):
    Path("t.csv").write_text(text)
    assert load("x", f"t.csv:{part}").cells.tolist() == expected


def test_a_column_of_text_is_refused_with_the_way_to_leave_it_out():
    Path("t.csv").write_text("name,a,b,kind\nann,1,2,x\n")
    with pytest.raises(ArgumentError, match=r":\^name,\^kind"):
        load("x", "t.csv:^name")
