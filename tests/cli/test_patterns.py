"""One command for many files."""

import io
import json
import os
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli import outputs
from tdsl.cli.formats import npy

POOL = "'out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]'"
DOUBLE = "'y[i] = 2 * x[i]'"


def save(*paths):
    """File number n holds [n, n + 1]."""
    for number, path in enumerate(map(Path, paths)):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            np.save(file, np.array([number, number + 1]))


def everything():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def written(folder):
    return {name: np.load(Path(folder, name)).tolist() for name in os.listdir(folder)}


def test_shards_of_different_sizes_are_pooled_into_new_folders(shell):
    os.mkdir("shards")
    random = np.random.default_rng(0)
    shards = {f"s.{n}": (random.normal(size=(n, n + 1, 3)), random.random((n, n + 1))) for n in (1, 2, 7)}
    for stem, (h, m) in shards.items():
        np.savez(f"shards/{stem}.npz", h=h, m=m)
    done = shell.run(f"{POOL} h=shards/*.npz:h m=shards/*.npz:m -o pooled/{{stem}}/{{stem}}.npy")
    assert done.stderr == ""
    assert done.stdout.splitlines()[1] == "s.2: out: float64 (2, 3) -> pooled/s.2/s.2.npy"
    for stem, (h, m) in shards.items():
        np.testing.assert_allclose(np.load(f"pooled/{stem}/{stem}.npy"), (h * m[..., None]).sum(1) / m.sum(1)[:, None])


def test_patterns_are_paired_by_stem_and_a_file_without_a_partner_is_named(shell):
    save("x/a.npy", "x/b.npy", "x/c.npy")
    os.mkdir("w")
    for stem, text in {"b": "10\n20\n", "c": "1\n-1\n", "d": "0\n0\n"}.items():
        Path(f"w/{stem}.csv").write_text(text)
    done = shell.run("'y = sum_i x[i]*w[i]' x=x/*.npy w=w/?.csv:float32 --json", status=1)
    assert json.loads(done.stdout) == {"b": {"y": 50}, "c": {"y": -1}}
    assert "x/a.npy: w=w/?.csv:float32 matches no file with the stem a" in done.stderr
    assert "w/d.csv: " in done.stderr and "2 of 4 failed: a, d" in done.stderr


def test_a_plain_value_is_read_once_and_serves_every_file(shell):
    save("a.npy", "b.npy")
    np.save(piped := io.BytesIO(), np.array([10, 100]))
    found = shell.json("'y[i] = x[i]*w[i] + c' x=*.npy w=- c=1", stdin=piped.getvalue())
    assert found == {"a": {"y": [1, 101]}, "b": {"y": [11, 201]}}


def test_results_without_a_file_are_printed_by_stem(shell):
    save("a.npy", "b.npy")
    assert shell.run(f"{DOUBLE} x=*.npy").stdout == "a: y: int64 (2,)\n[0, 2]\nb: y: int64 (2,)\n[2, 4]\n"


@pytest.mark.parametrize("command", ["run", "check"])
def test_bad_files_are_named_and_the_rest_go_on(shell, command):
    save("in/a.npy", "in/cut.npy", "in/z.npy", "out/cut.npy")
    Path("in/cut.npy").write_bytes(Path("in/cut.npy").read_bytes()[:-1])
    Path("in/empty.npy").touch()
    Path("in/text.npy").write_text("1,2\n")
    Path("in/link.npy").symlink_to("gone.npy")
    np.save("in/matrix.npy", np.ones((2, 2)))
    done = shell(f"{command} {DOUBLE} x=in/*.npy -o out/{{stem}}.npy --backend numpy", status=1)
    assert all(f"in/{stem}.npy" in done.stderr for stem in ("cut", "empty", "text", "link", "matrix"))
    assert done.stderr.endswith("error: 5 of 7 failed: cut, empty, link, matrix, text\n")
    assert [line[:13] for line in done.stdout.splitlines()] == ["a: y: int64 (", "z: y: int64 ("]
    new = {"a.npy": [0, 2], "z.npy": [4, 6]} if command == "run" else {}
    assert written("out") == {"cut.npy": [3, 4], **new}


def test_ctrl_c_keeps_the_finished_files_and_the_old_ones(shell, monkeypatch):
    save("in/a.npy", "in/b.npy", "in/c.npy", "out/b.npy")
    write = npy.write

    def interrupted(results, file, extension):
        write(results, file, extension)
        if results["y"][0]:
            raise KeyboardInterrupt

    monkeypatch.setattr(npy, "write", interrupted)
    shell.run(f"{DOUBLE} x=in/*.npy -o out/{{stem}}.npy", status=130)
    assert written("out") == {"a.npy": [0, 2], "b.npy": [3, 4]}


def test_odd_names(shell):
    stems = [
        "*?",
        "[1]",
        "{stem}",
        "{0}",
        "a.npy:b",
        "10:30",
        "random:3",
        "-",
        "~",
        "~root",
        "1e5",
        "y=z",
        "é b",
        "A",
        "a",
    ]
    if os.path.exists(os.getcwd().swapcase()):  # a disk that ignores case
        stems.remove("A")
    stems.append(os.fsdecode(b"caf\xe9"))
    save(*[f"{stem}.npy" for stem in stems])
    shell.run(f"{DOUBLE} x=*.npy -o {{stem}} --format npy")
    expected = {stem: [2 * number, 2 * number + 2] for number, stem in enumerate(stems)}
    assert {stem: np.load(stem).tolist() for stem in stems} == expected
    assert shell.json(f"{DOUBLE} x=*.npy") == {stem: {"y": y} for stem, y in expected.items()}


def test_a_name_that_exists_is_not_a_pattern(shell):
    save("a[1].npy", "a1.npy", "run[1]/b.npy", "run1/c.npy", "t.csv:old/d.npy")
    assert shell.json(f"{DOUBLE} x=a[1].npy") == {"y": [0, 2]}
    assert shell.json(f"{DOUBLE} x=a[0-9].npy") == {"a1": {"y": [2, 4]}}
    assert shell.json(f"{DOUBLE} x=run[1]/*.npy") == {"b": {"y": [4, 6]}}
    assert shell.json(f"{DOUBLE} x=t.csv:old/d.npy:int8") == {"y": [8, 10]}
    assert shell.json(f"{DOUBLE} 'x=[\"?\",1]' --missing ?") == {"y": ["nan", 2]}


def test_folders_and_hidden_files_are_passed_over(shell, monkeypatch, folder):
    save("in/a.npy", "in/._a.npy", "in/deep/er/b.npy")
    monkeypatch.setenv("HOME", str(folder))
    assert list(shell.json(f"{DOUBLE} x=in/*:int8")) == ["a"]
    shell.run(f"{DOUBLE} x=~/in/**/*.npy -o ~/out/{{stem}}.npy")
    assert written("out") == {"a.npy": [0, 2], "b.npy": [4, 6]}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("x=in/*.npy w=1 -o out/y.npy", "out/y.npy would be written for each of a, b"),
        ("x=in/*.npy w=1 -o out/{name}.npy", "put {stem} in its name"),
        ("x=in/*.npy w=1 -o - --format npy", "written for each"),
        ("x=in/*.npy w=1 -o in/{stem}.npy", "would overwrite the input in/a.npy"),
        ("x=in/*.npy w=1 -o alias/{stem}.npy", "would overwrite the input in/a.npy"),
        ("x=in/*.npy w=1 -o linked/{stem}.npy", "linked/b.npy would overwrite the input in/a.npy"),
        ("x=in/*.npy w=1 -o hard/{stem}.npy", "hard/b.npy would overwrite the input in/a.npy"),
        ("x=in/*.npy w=w/b.npy -o w/{stem}.npy", "would overwrite the input w/b.npy"),
        ("x=in/*.npy w=1 -o joined/{stem}.npy", "joined/a.npy and joined/b.npy are one file"),
        ("x=in/*.npy w=1 -o new/{stem}/../y.npy", "are one file"),
        ("x=in/*.npy w=1 -o in/a.npy/{stem}.npy", "no folder in/a.npy"),
        ("x=[iw]*/*.npy w=1 -o out/{stem}.npy", "two files with the stem b: in/b.npy and w/b.npy"),
        ("x=in/a*.npy w=w/*.npy -o out/{stem}.npy", "no stem is in every pattern"),
        ("x=in/*.npz w=1 -o out/{stem}.npy", "no file matches in/*.npz"),
        ("x=in/a.npy w=1 -o {stem}.npy", "no value is a pattern"),
        ("x=in/*.npy w=gone.npy -o out/{stem}.npy", "there is no file gone.npy"),
        ("x=in/*.npy v=1 -o out/{stem}.npy", "no input called v"),
        ("x=in/*.npy w=1 -o z=out/{stem}.npy", "no result z"),
    ],
)
def test_what_is_refused_once_before_anything_is_written(shell, arguments, words):
    save("in/a.npy", "in/b.npy", "w/b.npy")
    for name in ("linked", "hard", "joined"):
        os.mkdir(name)
    os.symlink("in", "alias")
    os.symlink("../in/a.npy", "linked/b.npy")
    os.link("in/a.npy", "hard/b.npy")
    os.symlink("a.npy", "joined/b.npy")
    before = everything()
    assert shell.error(f"'y[...] = x[...] * w[...]' {arguments}").count(words) == 1
    assert everything() == before


def test_stems_that_differ_by_case_collide_on_a_disk_that_ignores_it(shell, monkeypatch):
    save("upper/A.npy", "lower/a.npy")
    monkeypatch.setattr(outputs, "_ignores_case", lambda folder: True)
    assert "out/A.npy and out/a.npy are one file" in shell.error(f"{DOUBLE} x=*/*.npy -o out/{{stem}}.npy")


def test_two_results_of_one_run_cannot_share_a_file_through_a_link(shell):
    os.symlink("a.npy", "b.npy")
    assert "are one file" in shell.error("'a = 1; b = 2' -o a=a.npy -o b=b.npy")


def test_the_other_commands_take_the_same_line(shell):
    save("a.npy", "b.npy")
    line = f"{DOUBLE} x=*.npy -o out/{{stem}}.npy"
    assert json.loads(shell(f"check {line} --json").stdout) == {
        s: {"y": {"dtype": "int64", "shape": [2]}} for s in "ab"
    }
    done = shell(f"emit {line}")
    assert done.stdout == shell(f"emit {DOUBLE} x=a.npy").stdout and "first of the files" in done.stderr
    assert not os.path.exists("out")


def test_a_shard_of_one_row_is_a_matrix_like_the_others(shell):
    for stem, text in {"a": "10,20\n", "b": "", "c": "1,2\n3,4\n"}.items():
        Path(f"{stem}.csv").write_text(text.replace(",", ";"))
    for line, name in [("op mean axis=0", "out"), ("run 'm[...] = mean_i x[i,...]'", "m")]:
        done = shell(f"{line} x=*.csv --json --backend numpy", status=1)
        assert json.loads(done.stdout) == {"a": {name: [10, 20]}, "c": {name: [2, 3]}}
        assert done.stderr.count("b.csv") == 1
    Path("c.csv").write_text("1;2;6\n")
    done = shell("op mean axis=0 x=[ac].csv --json --backend numpy")
    assert json.loads(done.stdout) == {"a": {"out": 15}, "c": {"out": 3}}
