"""Tables as people and spreadsheets save them."""

import itertools
import random
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli.formats import table
from tdsl.cli.values import load
from tdsl.errors import ArgumentError

NAN = float("nan")
CLEAN = [[1.5, -2.25, 1200.5], [3.0, 4.125, 7.0], [-5.5, 6.0, 0.25]]


def read(content, part=""):
    Path("t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load("x", f"t.csv{part}").cells


def saved(rows, encoding, line_end, marks, quote, space, title, header, blank, trailing):
    separator, decimal = marks
    lines = [["Größe", "T °C", "µ €"][: len(rows[0])]] if header or title else []
    lines += [[f"{value:g}".replace(".", decimal) for value in row] for row in rows]
    end = separator if trailing else ""
    lines = [separator.join(f"{space}{quote}{cell}{quote}{space}" for cell in line) + end for line in lines]
    if blank is not None:
        lines[-1:] = [blank.replace(",", separator), lines[-1], blank.replace(",", separator)]
    above = [title.replace("|", separator), ""] if title else []
    return line_end.join([*above, *lines, ""]).encode(encoding)


SPELLINGS = {
    "encoding": ["utf-8", "utf-8-sig", "utf-16", "cp1252"],
    "line_end": ["\n", "\r\n", "\r"],
    "marks": [(",", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ",")],
    "quote": ["", '"'],
    "space": ["", " "],
    "title": ["", "Résumé", "Run 7||", "Sales, by region, all shops, 2024", "# Exported: 2024-01-02 10:30", "2024||"],
    "header": [False, True],
    "blank": [None, "", "  ", ",,"],
    "trailing": [False, True],
}


@pytest.mark.parametrize("rows", [CLEAN, [row[:2] for row in CLEAN], CLEAN[:1]], ids=["3x3", "3x2", "1x3"])
def test_spellings_alone_or_combined_give_the_clean_result(rows):
    plain = {name: options[0] for name, options in SPELLINGS.items()}
    alone = [plain | {name: option} for name, options in SPELLINGS.items() for option in options]
    chance = random.Random(7)
    combined = [{name: chance.choice(options) for name, options in SPELLINGS.items()} for _ in range(200)]
    for spelling in alone + combined:
        content = saved(rows, **spelling)
        assert read(content).tolist() == rows, content
        if spelling["header"]:
            assert read(content, ":T °C,Größe").tolist() == [[row[1], row[0]] for row in rows], content


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,,3\n4,5,\n", [[1, NAN, 3], [4, 5, NAN]]),
        (",2,3\n4,5,6\n", [[NAN, 2, 3], [4, 5, 6]]),
        ("a,b,c\n1,2,\n3,4,\n", [[1, 2, NAN], [3, 4, NAN]]),
        ("1,2,\n3,4,5\n", [[1, 2, NAN], [3, 4, 5]]),
        (",,\n,a,b\n,1,2\n,3,4\n", [[1, 2], [3, 4]]),
        ("1\t\t3\n4\t5\t6\n", [[1, NAN, 3], [4, 5, 6]]),
        ("  1   2.5\n-30\t 4\n", [[1, 2.5], [-30, 4]]),
        ("1,5 2,5\n3,5 4\n", [[1.5, 2.5], [3.5, 4]]),
        ("1,\t2,\t3\n4,\t5,\t6\n", [[1, 2, 3], [4, 5, 6]]),
        ("My data of May\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("# x y\n1 2\n# paused\n3 4\n# end\n", [[1, 2], [3, 4]]),
        ("# 1,2,3\n4,5,6\n", [[4, 5, 6]]),
        ("sep=;\na;b\n1,5;2\n", [[1.5, 2]]),
        ("Samples,100\nRate,50\n\nx,y\n1,2\n", [[1, 2]]),
        ("x,y\nm,kg\n1,2\n", [[1, 2]]),
        ('"line\none",y\n1,2\n', [[1, 2]]),
        ('"1,5","2,25"\n"3","4,5"\n', [[1.5, 2.25], [3, 4.5]]),
        ("1,234;2,500\n", [[1.234, 2.5]]),
        ("1,5;\n2,25;\n", [[1.5], [2.25]]),
        ("Wert\n1,5\n2\n3,25\n", [[1.5], [2], [3.25]]),
        ("sensor 1\n5\n", [[5]]),
        ("i,j\n1,5\n2,25\n", [[1, 5], [2, 25]]),
        ("\N{MINUS SIGN}1.5,\N{NO-BREAK SPACE}2\n", [[-1.5, 2]]),
        ("nan;inf\n-Infinity;NaN\n", [[NAN, np.inf], [-np.inf, NAN]]),
        ("1+2j,(3-4j)\n5,-6j\n", [[1 + 2j, 3 - 4j], [5, -6j]]),
    ],
)
def test_layouts(text, expected):
    np.testing.assert_array_equal(read(text), np.array(expected), strict=False)
    assert read(text).shape == np.shape(expected)


@pytest.mark.parametrize(
    ("text", "part", "dtype", "expected"),
    [
        ("1\n9007199254740993\n", "", "int64", [1, 9007199254740993]),
        ("1\n18446744073709551615\n", ":uint64", "uint64", [1, 2**64 - 1]),
        ("1\n2.0\n", "", "float64", [1, 2]),
        ("keep\nTRUE\nFALSE\n", "", "bool", [True, False]),
        ("id,w\n1,0.5\n2,1.5\n", ":id", "int64", [1, 2]),
        ("id,w\n1,0.5\n2,1.5\n", ":w:float32", "float32", [0.5, 1.5]),
        ('name,Age \n"Doe, J\nSr",31\n#2,45\n12 Main St,7\n', ":age", "int64", [31, 45, 7]),
        ("land,2023,2024\nNorway,1,2\nPeru,3,4\n", ":2024", "int64", [2, 4]),
        ("# t v\n1 2\n3 4\n", ":v", "int64", [2, 4]),
        ("a,A\n1,2\n", ":A", "int64", [2]),
        ("Wert\n1,5\n2,25\n", ":Wert", "float64", [1.5, 2.25]),
        ("when;v\n02.01.2024 10:30;1,5\n03.01.2024 11:00;2\n", ":v", "float64", [1.5, 2]),
    ],
)
def test_columns_and_their_types(text, part, dtype, expected):
    cells = read(text, part)
    assert (cells.dtype, cells.ravel().tolist()) == (dtype, expected)


@pytest.mark.parametrize(
    ("text", "part", "words"),
    [
        ("1,2,3\n\n4,5\n6,7,8\n", "", ["line 3, column 3", "2 cells", "line 1 has 3"]),
        ("a,b\r\n1,2\r\n3,4,5\r\n", ":a", ["line 3, column 3", "3 cells", "header on line 1 has 2"]),
        ("a,b,c\n1,2\n3,4,5\n", "", ["line 2, column 3"]),
        ("1,2\n3\n4,5\n", "", ["line 2, column 2", "decimal comma"]),
        ("Title\n\na,b\n1,2\n3,oops\n", "", ["line 5, column 2 (b)", "'oops'"]),
        ("oops,2\n3,4\n5,6\n", "", ["line 1, column 1", "'oops'"]),
        ("a,b\nabout 1,2\n3,4\n", "", ["line 2, column 1"]),
        ("a,b\noops,\n3,4\n", "", ["line 2, column 1"]),
        ("1,2\nfoo,bar\n3,4\n", "", ["line 2, column 1"]),
        ("a\nn/a\n1\n2\n", "", ["line 2, column 1", "leave the cell empty"]),
        ("#DIV/0!,#N/A\n1,2\n", "", ["line 1, column 1"]),
        ("12kg\n1\n2\n", "", ["line 1, column 1"]),
        ("a\noops\n1\n", ":a", ["line 2, column 1"]),
        ("a,b\nm,kg\n1,2\n", ":a", ["line 2, column 1", "units"]),
        ("1\n(5.5)\n", "", ["line 2, column 1"]),
        ("1\n1_0\n", "", ["line 2, column 1"]),
        ("name,x,y\nann,1,2\n", "", ["line 2, column 1 (name)", ":x,y"]),
        ("1,5;2,5\n1.234;2\n", "", ["line 2, column 1", "thousands"]),
        ('"1,234",5\n"2,500",6\n', "", ["1234", "1.234"]),
        ("Wert\n1,5\n2,25\n", "", ["two columns, 1 and 5", "one number 1.5", ":Wert"]),
        ('x,note\n1,"open\n2,b\n3,c\n', ":x", ["line 2", "never closed"]),
        ("alpha,beta\n1,2\n", ":alpah", ["no column 'alpah'", "did you mean alpha"]),
        ("a,a\n1,2\n", ":a", ["columns 1 and 2"]),
        ("1,2\n3,4\n", ":1", ["no header"]),
        ("a,b\n", "", ["no numbers"]),
        ("\n \n", "", ["no numbers"]),
        ("", "", ["empty"]),
        ("1\0\0\x01", "", ["not text"]),
    ],
)
def test_refusals_say_where(text, part, words):
    with pytest.raises(ArgumentError) as refusal:
        read(text, part)
    assert all(word in str(refusal.value) for word in ["t.csv", *words]), refusal.value


def test_a_total_row_is_not_counted_twice_in_silence():
    with pytest.warns(UserWarning, match="ends in a row called Total"):
        assert read("name,x\na,1\nb,2\nTotal,3\n,\n", ":x").tolist() == [[1], [2], [3]]


def test_a_long_table_is_the_same_whichever_parser_takes_each_block(monkeypatch):
    monkeypatch.setattr(table, "_BLOCK_CHARACTERS", 500)
    lines = ["note;n;v", *(f'"a\nb";{n};{n}' for n in range(3000)), "x;3000;", "y;3001;0,5"]
    expected = [*([n, n] for n in range(3000)), [3000, NAN], [3001, 0.5]]
    np.testing.assert_array_equal(read("\n".join(lines), ":n,v"), expected)
    with pytest.raises(ArgumentError, match="line 6004, column 2"):
        read("\n".join([*lines, "z;?;1"]), ":n,v")


@pytest.mark.parametrize("text", ["a,b\n1.5,2\n", "a;b\r\n1,5;2\r\n", '"1.5","2"\n', "1.5 2\n", "1.5,2,\n"])
def test_tidy_tables_are_left_to_numpy(text, monkeypatch):
    monkeypatch.delattr(table, "_parse_by_cell")
    assert read(text).tolist() == [[1.5, 2]]


def test_any_text_gives_a_table_or_a_message():
    chance = random.Random(3)
    pieces = ["1", "2.5", "x", ",", ",", ";", "\t", " ", "\n", "\n", '"', "#", "# ", "-", "nan", "|", "\x0c"]
    outcomes = set()
    for _, part in itertools.product(range(600), ["", ":x"]):
        try:
            outcomes.add(read("".join(chance.choices(pieces, k=chance.randrange(1, 14))), part).ndim)
        except ArgumentError as error:
            outcomes.add("t.csv" in str(error))
    assert outcomes == {2, True}
