"""Headers and row labels as pandas and R write them, and first rows that can be read two ways."""

from pathlib import Path

import pytest

COPY = "'y[i,j] = x[i,j]' x=t.csv"
VALUES = [[10.5, 20], [30, 40]]


@pytest.mark.parametrize(
    "text",
    [
        ",0,1\n0,10.5,20\n1,30.0,40\n",
        ",0,1\n17,10.5,20\n4,30.0,40\n",
        ";0;1\n0;10,5;20\n1;30,0;40\n",
        "\ta\tb\n0\t10.5\t20\n1\t30.0\t40\n",
        ",a,b\nann,10.5,20\nbob,30.0,40\n",
        ",2023,2024\n0,10.5,20\n1,30.0,40\n",
        ",2023,2024\n2024-01-01,10.5,20\n2024-01-02,30.0,40\n",
        ",Unnamed: 0,a,b\n0,0,10.5,20\n1,1,30.0,40\n",
        ",,a,b\nx,1,10.5,20\nx,2,30.0,40\n",
        ",A,A\n,a,b\nid,,\n0,10.5,20\n1,30.0,40\n",
        "Sales, by region\n,a,b\n0,10.5,20\n1,30.0,40\n",
        "Results\n,0,1\n0,10.5,20\n1,30.0,40\n",
        "      a   b\n0  10.5  20\n1  30.0  40\n",
        '"","V1","V2"\n"1",10.5,20\n"2",30,40\n',
        '"";"V1";"V2"\n"1";10,5;20\n"2";30;40\n',
        '"V1" "V2"\n"1" 10.5 20\n"2" 30 40\n',
        "V1\tV2\n1\t10.5\t20\n2\t30\t40\n",
    ],
)
def test_an_unnamed_index_marks_a_header_and_is_skipped(shell, text):
    Path("t.csv").write_text(text)
    result = shell.run(f"{COPY} --json")
    assert (result.stdout, result.stderr) == ('{"y": [[10.5, 20.0], [30.0, 40.0]]}\n', "")


@pytest.mark.parametrize("text", [",0\n0,5\n1,25\n", ",v\n0,5\n1,25\n", '"x"\n"1" 5\n"2" 25\n'])
def test_a_series(shell, text):
    Path("t.csv").write_text(text)
    assert shell.json("'y[i] = x[i]' x=t.csv") == {"y": [5, 25]}


def test_the_index_can_be_picked_by_position(shell):
    Path("t.csv").write_text(",0,1\n7,0.5,2\n9,1.5,3\n")
    assert shell.json(f"{COPY}:@0,1") == {"y": [[7, 2], [9, 3]]}


@pytest.mark.parametrize(
    ("text", "labels", "rest"),
    [
        ("0,1\n10.0,10.0\n10.0,10.0\n", [0, 1], [[10, 10], [10, 10]]),
        ("0;1;2\n1;2;3,5\n", [0, 1, 2], [[1, 2, 3.5]]),
        ("0\t1\nTrue\tFalse\n", [0, 1], [[1, 0]]),
        ("0\n1.5\n2.0\n", [0], [[1.5], [2]]),
    ],
)
def test_default_labels_above_decimals_are_refused(shell, text, labels, rest):
    Path("t.csv").write_text(text)
    message = shell.error(COPY)
    assert all(word in message for word in ("line 1", "--header", "--no-header"))
    for option, expected in [("--header", rest), ("--no-header", [labels, *rest])]:
        assert shell.json(f"{COPY} {option}") == {"y": expected}


def test_picking_a_default_label_settles_it(shell):
    Path("t.csv").write_text("0,1\n0.5,1.5\n")
    assert shell.json(f"{COPY}:1") == {"y": [[1.5]]}


@pytest.mark.parametrize(
    ("text", "part", "rows"),
    [
        ("0,1,2\n10,11,12\n", "", [[0, 1, 2], [10, 11, 12]]),
        ("0\n0.5\n1\n", "", [[0], [0.5], [1]]),
        ("2023,2024\n1.5,2\n", "", [[2023, 2024], [1.5, 2]]),
        ("land,2023,2024\nPeru,3,4\n", ":@1", [[2023], [3]]),
        ("id,7\n1,4.5\n", ":@1", [[7], [4.5]]),
        (",2,3\n4,5,6\n", ":@1-2", [[2, 3], [5, 6]]),
    ],
)
def test_other_likely_labels_stay_data_with_a_warning(shell, text, part, rows):
    Path("t.csv").write_text(text)
    assert shell.json(f"{COPY}{part}") == {"y": rows}
    assert "may be a header" in shell.run(f"{COPY}{part}").stderr
    for option, expected in [("--header", rows[1:]), ("--no-header", rows)]:
        assert shell.json(f"{COPY}{part} {option}") == {"y": expected}
        assert shell.run(f"{COPY}{part} {option}").stderr == ""


@pytest.mark.parametrize(
    "text", ["0,1,2\n", "0,1,1\n1,0,0\n", "0.0,1.0\n2.5,3.5\n", "1,2,3\n0.5,1,2\n", ",1,1\n0,1,0\n"]
)
def test_plain_data_give_no_warning(shell, text):
    Path("t.csv").write_text(text)
    assert len(shell.json(COPY)["y"]) == text.count("\n")
    assert shell.run(COPY).stderr == ""


def test_header_keeps_a_header_of_words_and_says_when_it_takes_numbers_from_one_of_several_tables(shell):
    Path("t.csv").write_text("Title\na,b\n10.5,20\n30,40\n")
    Path("m.csv").write_text("1,1\n1,0\n")
    assert shell.json(f"{COPY} --header") == {"y": VALUES}
    assert (
        "is the header of m" in shell.run("'y = sum_{i,j} x[i,j] + sum_{i,j} m[i,j]' x=t.csv m=m.csv --header").stderr
    )


def test_a_spoiled_first_cell_of_one_column_is_not_skipped_in_silence(shell):
    Path("t.csv").write_text("v\nabout 1.5\n2\n3\n")
    assert "'about 1.5' was taken for the header" in shell.run(COPY).stderr
