"""Tables as people and spreadsheets save them."""

import itertools
import random
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli.formats import table
from tdsl.cli.formats.base import Options
from tdsl.cli.values import load
from tdsl.errors import ArgumentError, DTypeError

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


@pytest.mark.filterwarnings("ignore:.*a row of empty cells")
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,,3\n4,5,\n", [[1, NAN, 3], [4, 5, NAN]]),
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
        ('v\n1\n""\n3\n', [[1], [NAN], [3]]),
        ('v\n""\n1\n""\n', [[NAN], [1], [NAN]]),
        ('""\n1.5\n', [[NAN], [1.5]]),
        ('a,b\n1,2\n"",""\n', [[1, 2], [NAN, NAN]]),
        ("NA,N/A\nnull,#N/A\n<NA>,1\n", [[NAN, NAN], [NAN, NAN], [NAN, 1]]),
        ("NA;NA\n", [[NAN, NAN]]),
        ("v\nNULL\nNone\nn/a\n2\n", [[NAN], [NAN], [NAN], [2]]),
        ("a;b\nNA;1,5\n", [[NAN, 1.5]]),
        ("col 0;col 1\nFalse;True\n", [[False, True]]),
        (";col 0\nr0;\nr1;\nr2;5\nr3;\nr4;\n", [[NAN], [NAN], [5], [NAN], [NAN]]),
        ("Sales, by region, all shops\n,a,b\n,1,2\n", [[1, 2]]),
        ("Na\n1\n", [[1]]),
        ("NA,EU\n1,2\n", [[1, 2]]),
        ("v\r\r\n1\r\r\n2\r\r\n", [[1], [2]]),
        ("```csv\na,b\n1,2\n```\n", [[1, 2]]),
        ('"1,234.5",2\n"1,200","-1,23,456"\n', [[1234.5, 2], [1200, -123456]]),
        ('0.5,"1,200"\n', [[0.5, 1200]]),
        ("1.234,5;2\n1.200;1.000.000\n", [[1234.5, 2], [1200, 1e6]]),
        ("1 234,5;2\N{NO-BREAK SPACE}000\n3;4\n", [[1234.5, 2000], [3, 4]]),
        ("1 200\t3 400\n5 600\t7 800\n", [[1200, 3400], [5600, 7800]]),
        ("1,5 200,5 300\n2,5 400,5 500\n", [[1.5, 200.5, 300], [2.5, 400.5, 500]]),
        ("1'234.5;5.5-\n", [[1234.5, -5.5]]),
        ("１．５,－２\n", [[1.5, -2]]),
        ("z\n1+2i\n", [[1 + 2j]]),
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
        ("1\n18446744073709551615\n", "", "uint64", [1, 2**64 - 1]),
        ("id,v\n9007199254740993,0.5\n", ":int64", "int64", [9007199254740993, 0]),
        ("9007199254740993.0\n-9.007199254740993e15\n", ":int64", "int64", [2**53 + 1, -(2**53) - 1]),
        ("9007199254740991.75,9223372036854775807.0\n", ":int64", "int64", [2**53 - 1, 2**63 - 1]),
        ("18446744073709551615;1,5\n", ":uint64", "uint64", [2**64 - 1, 1]),
        ("0.25,0.5,R\n1,2,M\n", ":@0", "float64", [0.25, 1]),
        ("0.25,0.5,R\n", ":@1,@0", "float64", [0.5, 0.25]),
        ("R,5,7,6\nM,2,4,3\n", ":@1-3:int8", "int8", [5, 7, 6, 2, 4, 3]),
        ("a,a\n1,2\n", ":@1", "int64", [2]),
        ("a,b,c\n1,2,3\n", ":c,@0", "int64", [3, 1]),
        ("name,tag,v\nann,x,\nbob,,2\ncy,,3.5\n", ":@2:bfloat16", "bfloat16", [NAN, 2, 3.5]),
        ("x,@0\n1,2\n", ":@0", "int64", [2]),
        ("x,bool\n1,2\n", ":bool", "int64", [2]),
        ("x,bool\n1,2\n", ":bool:float32", "float32", [2]),
        ('a,b,"a,b"\n1,2,3\n', ":a,b", "int64", [3]),
        ("NaN,Inf\n1,2\n", ":Inf", "int64", [2]),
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
    assert cells.dtype.name == dtype
    np.testing.assert_equal(cells.ravel().tolist(), expected)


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
        ("a\n?\n1\n2\n", "", ["line 2, column 1", "--missing '?'"]),
        ("#DIV/0!,#N/A\n1,2\n", "", ["line 1, column 1"]),
        ("12kg\n1\n2\n", "", ["line 1, column 1"]),
        ("a\noops\n1\n", ":a", ["line 2, column 1"]),
        ("a,b\nm,kg\n1,2\n", ":a", ["line 2, column 1", "units"]),
        ("1\n(5.5)\n", "", ["line 2, column 1", "-5.5 or 5.5"]),
        ("1\n12%\n", "", ["line 2, column 1", "12 or a hundredth"]),
        ("a;b\n1.200;3\n7;4\n", "", ["line 2, column 1", "1200", "1.200"]),
        ("0.25,0.5,R\n", "", ["line 1, column 3", ":@0,@1"]),
        ("id,len,mass\n,m,kg\n1,2,3\n", "", ["line 2, column 2", "units"]),
        ("1,2,3\n", ":@3", ["@0 to @2"]),
        ("a,b\noops,NA\n3,4\n", "", ["line 2, column 1"]),
        ('""\n""\n', "", ["no numbers"]),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["T °C", "µ", "x²", "€", "½ Ø"])
def test_a_symbol_in_a_short_file_keeps_its_encoding(name, encoding):
    assert read(f"a,{name}\n1,2.5\n".encode(encoding), f":{name}").tolist() == [[2.5]]


@pytest.mark.filterwarnings("ignore:.*a row of empty cells")
def test_a_total_row_is_not_counted_twice_in_silence():
    with pytest.warns(UserWarning, match="ends in a row called Total"):
        assert read("name,x\na,1\nb,2\nTotal,3\n,\n", ":x").tolist() == [[1], [2], [3]]


@pytest.mark.parametrize(
    ("text", "part"),
    [("1,NA\n", ":bool"), ("9007199254740993,NA\n", ":int64"), ("-9223372036854775809,0.5\n", ":int64")],
)
def test_what_does_not_fit_is_refused(text, part):
    with pytest.raises(DTypeError, match="does not fit"):
        read(text, part)


def test_a_long_integer_keeps_its_digits_across_blocks_or_says_that_it_lost_them(monkeypatch):
    monkeypatch.setattr(table, "_BLOCK_CHARACTERS", 20)
    start = "9007199254740993\n" + "1\n" * 30
    assert read(f"{start}2.5\n", ":int64")[[0, -1], 0].tolist() == [2**53 + 1, 2]
    assert read(f"{start}{2**64 - 1}\n")[[0, -1], 0].tolist() == [2**53 + 1, 2**64 - 1]
    for text in (f"{start}2.5\n", "9007199254740993,0.5\n"):
        with pytest.warns(UserWarning, match="9007199254740993 is rounded"):
            assert read(text)[0, 0] == 2**53


@pytest.mark.parametrize(
    ("text", "line", "skipped", "kept"),
    [
        ("v\n1\n\n3\n\n", 3, [[1], [3]], [[1], [NAN], [3]]),
        ("v\n\n1\n", 2, [[1]], [[NAN], [1]]),
        ("a,b\n1,2\n,\n\n3,4\n,", 3, [[1, 2], [3, 4]], [[1, 2], [NAN, NAN], [3, 4], [NAN, NAN]]),
        ("\t\n1\t2\n", 1, [[1, 2]], [[NAN, NAN], [1, 2]]),
    ],
)
def test_a_row_of_empty_cells_is_not_dropped_in_silence(text, line, skipped, kept):
    with pytest.warns(UserWarning, match=f"(?s)line {line}: .*--missing ''"):
        assert read(text).tolist() == skipped
    np.testing.assert_equal(load("x", "t.csv", Options(missing=("",))).cells.tolist(), kept)


def test_other_markers_of_missing_values(shell):
    Path("t.csv").write_text("gone,gone\n1,?\n-999.0,2.5\n")
    Path("t.json").write_text('["?", -999, "NA", 1]')
    options = "--missing ? --missing gone --missing -999"
    assert shell.json(f"'y[...] = x[...]' x=t.csv {options}") == {"y": [["nan", "nan"], [1, "nan"], ["nan", 2.5]]}
    assert shell.json(f"'y[...] = x[...]' x=t.json {options}") == {"y": ["nan", "nan", "nan", 1]}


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


@pytest.mark.filterwarnings("ignore")
def test_any_text_gives_a_table_or_a_message():
    chance = random.Random(3)
    pieces = [
        "1",
        "2.5",
        "x",
        ",",
        ",",
        ";",
        "\t",
        " ",
        "\n",
        "\n",
        '"',
        "#",
        "# ",
        "-",
        "nan",
        "|",
        "\x0c",
        "0",
        '""',
        "NA",
    ]
    outcomes = set()
    for _, part in itertools.product(range(600), ["", ":x", ":@1"]):
        try:
            outcomes.add(read("".join(chance.choices(pieces, k=chance.randrange(1, 14))), part).ndim)
        except ArgumentError as error:
            outcomes.add("t.csv" in str(error))
    assert outcomes == {2, True}
