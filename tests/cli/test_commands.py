"""Programs, commands and exit statuses."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from tdsl import settings
from tdsl.backends import cache
from tdsl.cli import bench
from tdsl.cli.job import load_program, prepare
from tdsl.cli.work import count_work

POOL = "'out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]'"
DEFS = "def scale(x, by=2):\n    y[i] = x[i] * by  # größer\n\ndef shift(x, by):\n    y[i] = x[i] + by\n"


@pytest.fixture(autouse=True)
def quick_bench(monkeypatch):
    monkeypatch.setattr(bench, "_MOST_CALLS", 3)


def test_pooling_from_files(shell):
    h = np.random.default_rng(0).standard_normal((2, 3, 4), dtype=np.float32)
    np.save("hidden.npy", h)
    Path("mask.csv").write_text("1,1,0\n1,0,0\n")
    shell.run(f"{POOL} h=hidden.npy m=mask.csv -o pooled.npy")
    np.testing.assert_allclose(np.load("pooled.npy"), np.stack([h[0, :2].mean(0), h[1, 0]]), rtol=1e-6, strict=True)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_programs_in_files(shell, encoding, line_end):
    Path("nn.tdsl").write_text(DEFS, encoding, newline=line_end)
    Path("ONE.TDSL").write_text(DEFS.partition("\n\n")[0], encoding, newline=line_end)
    Path("plain.tdsl").write_text("t[i] = x[i] + 1\ny[i] = t[i] * 2\n", encoding, newline=line_end)
    assert shell.json("nn.tdsl:shift x=[1,2] by=5") == {"y": [6, 7]}
    assert shell.json("ONE.TDSL x=[1,2]") == {"y": [2, 4]}
    assert shell.json("plain.tdsl x=[1,2]") == {"y": [4, 6]}


def test_inputs_may_have_any_name_of_the_language(shell):
    assert shell.json("'y = lambda + α * self  # from a.tdsl' lambda=1 α=2 self=3") == {"y": 7}


@pytest.mark.parametrize(
    ("program", "table", "expected"),
    [
        ("y[i] = t[i]", "1,2,3", [1, 2, 3]),
        ("y[i] = t[i]", "1,5", [1, 5]),
        ("y[i] = t[i]", "v\n1\n2", [1, 2]),
        ("y[i,j] = t[i,j]", "1,2,3", [[1, 2, 3]]),
        ("y[i,j] = t[i,j]", "1\n2", [[1], [2]]),
        ("y[i,j] = t[i,j]", "1,5\n2,5", [[1, 5], [2, 5]]),
        ("y = t * 2", "4", 8),
        ("y[...,i,j] = t[...,j,i]", "1,2,3", [[1], [2], [3]]),
        ("def f(a):\n    b[i,j] = a[i,j]\ny = f(t)", "1,2,3", [[1, 2, 3]]),
        ("y[...] = sum_e t[...,e]", "1\n2", 3),
        ("y[i] = sum_j m[i,j] * t[j]", "1\n10", [21, 43]),
        ("y[...] = m[...] * t[...]", "1\n10", [[1, 2], [30, 40]]),
    ],
)
def test_a_table_has_the_axes_that_the_program_wants(shell, program, table, expected):
    Path("t.csv").write_text(table)
    result = shell.run(f"'{program}' t=t.csv {'m=[[1,2],[3,4]]' if 'm[' in program else ''} --json")
    assert (json.loads(result.stdout), result.stderr) == ({"y": expected}, "")


def test_a_wrong_length_is_not_blamed_on_a_tables_axes(shell):
    Path("row.csv").write_text("1,2,3")
    Path("column.csv").write_text("1\n2")
    message = shell.error("'y[b] = sum_s m[b,s] * w[s]' m=row.csv w=column.csv")
    assert re.search(r"index s is 3 long in m.* 2 in w", message)


def test_a_table_with_two_readings_names_both(shell):
    Path("t.csv").write_text("1,5\n2,25\n")
    both = "two columns, 1 and 5, or the one number 1.5"
    assert both in shell.error("'y[i] = t[i]' t=t.csv")
    assert both in shell.run("'y = sum_{...} t[...]' t=t.csv").stderr


@pytest.mark.parametrize("command", ["run", "check", "explain", "emit", "adjoint", "bench"])
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("'y[i] = x[i] +' x=[1]", 1, ["ParseError", "^"]),
        (f"{POOL} h=zeros:2x128x4 m=ones:2x127", 1, ["ShapeError", "128", "127", "^"]),
        (f"{POOL} h=absent.npy", 1, ["missing m"]),
        ("'y[i] = gain[i]' gian=[1]", 1, ["did you mean gain"]),
        ("'y[i] = x[i]' x=absent.npy", 1, ["no file absent.npy"]),
        ("absent.tdsl x=[1]", 1, ["absent.tdsl"]),
        ("nn.tdsl x=[1]", 1, ["scale, shift", "nn.tdsl:scale"]),
        ("nn.tdsl:scael x=[1]", 1, ["did you mean scale"]),
        ("broken.tdsl x=[1]", 1, ["broken.tdsl, line 2"]),
        ("'y[i] = x[i]' x.npy", 2, ["NAME=VALUE"]),
        ("'y[i] = x[i]' x=[1] x=[2]", 2, ["twice"]),
        ("'y[i] = x[i] + z[i]' x=- z=-:int8", 2, ["standard input"]),
        ("'y[i] = x[i]' x=[1] --backend fortran", 2, ["cython"]),
        ("", 2, ["PROGRAM"]),
    ],
)
def test_refusals(shell, command, line, status, words):
    Path("nn.tdsl").write_text(DEFS)
    Path("broken.tdsl").write_text("t[i] = x[i]\ny[i] = = t[i]\n")
    result = shell(f"{command} {line}", status=status)
    assert result.stdout == "" and all(word in result.stderr for word in words), result.stderr


def test_check_and_explain_make_no_data(shell):
    terabytes = f"{POOL} h=random:100000x10000x1000 m=ones:100000x10000:int64 --backend numpy"
    assert shell(f"check {terabytes}").stdout == "out: float32 (100000, 1000)\n"
    assert json.loads(shell(f"check {terabytes} --json").stdout) == {
        "out": {"dtype": "float32", "shape": [100000, 1000]}
    }
    assert "10000" in shell(f"explain {terabytes}").stdout


def test_check_without_inputs_checks_the_text(shell):
    assert shell(f"check {POOL}").stdout == "inputs: h, m\nresults: out\n"
    assert "sum_k" in shell("check 'y[i] = x[i,k]'", status=1).stderr


def test_only_run_writes(shell):
    assert "only `tdsl run` writes" in shell("check 'y[i] = x[i]' x=[1] -o y.npy").stderr
    assert not Path("y.npy").exists()


def test_adjoint_prints_a_program_that_runs(shell):
    program = shell("adjoint 'y[i] = x[i]**3' x=random:1000000000000").stdout
    printed = shell(f"run '{program}' 'x=[1.0,2.0]' 'd_y=[1.0,0.5]' --json --backend numpy").stdout
    assert json.loads(printed) == {"d_x": [3, 6]}


def test_emit_prints_cython_with_the_statement_as_a_comment(shell):
    source = shell("emit 'y[i] = x[i] * 2' x=random:1000000000000").stdout
    assert "cdef" in source and re.search(r"#.*y\[i\] = x\[i\] \* 2", source)


@pytest.mark.parametrize(
    ("program", "inputs", "operations", "size"),
    [
        ("c[i,j] = sum_k a[i,k]*b[k,j]", "a=zeros:3x5 b=zeros:5x7", 2 * 3 * 5 * 7, 4 * (15 + 35 + 21)),
        ("y[i] = sum_k x[2*i+k]*w[k]", "x=zeros:11 w=zeros:3", 2 * 5 * 3, 4 * (11 + 3 + 5)),
        ("y[b,e] = x[b,e] / sum_s m[b,s]", "x=zeros:2x10 m=zeros:2x3", 20 + 6, 4 * (20 + 6 + 20)),
        ("y[i] = sum_{j<=i} x[j]", "x=zeros:10", 55, 4 * 20),
        ("y[n,e] = t[k[n],e]", "t=zeros:1000x4 k=[1,2]", 0, 4 * 8 + 16 + 4 * 8),
        ("y[k[n] < 5] += x[n]", "x=zeros:2 k=[1,2]", 2, 8 + 16 + 20),
        ("y[r] = sum_{p[r] <= k < p[r+1]} v[k]", "p=[0,1,4] v=zeros:4", None, 24 + 16 + 8),
        ("y[i] = x[i]; y[i>0] := y[i-1] * 2", "x=zeros:10", 9, 4 * 20),
        ("y[i] = x[i]\nfor t < n:\n    y[i] := y[i] * y[i] + 1", "x=zeros:10 n=7", 2 * 10 * 7, 4 * 20),
        ("y = 0\nfor t < 3:\n    for s <= t:\n        y += x[s]", "x=zeros:10", 6, 4 * 6 + 4),
        ("y = x[0]\nfor t < 9 while y < 1:\n    y += 1", "x=zeros:10", None, 4 + 4),
        ("y[r<3] = max_n(x[n] * x[n], rank=r)", "x=zeros:10", 2 * 10, 4 * 13),
    ],
)
def test_work_is_counted_from_the_program(program, inputs, operations, size):
    job = prepare(load_program(program), dict(word.split("=") for word in inputs.split()), data_needed=False)
    work = count_work(job.binding)
    assert (work.operations, work.bytes) == (operations, size)


def test_the_work_of_a_factorisation_is_nearly_exact():
    elimination = "m[i,j] = a[i,j]\nfor k < shape(a,0):\n    m[i>k, j>k] := m[i,j] - m[i,k]*m[k,j]"
    work = count_work(prepare(load_program(elimination), {"a": "zeros:500x500"}, data_needed=False).binding)
    assert work.operations == pytest.approx(2 * sum(k * k for k in range(500)), rel=1e-3)


def test_bench_rates_follow_from_its_time(shell):
    figures = json.loads(shell("bench 'y[i] = x[i] * x[i]' x=random:1000 --backend numpy --json").stdout)
    (timing,) = figures["timings"]
    assert timing["gb_per_second"] * timing["seconds"] == pytest.approx(8000e-9)
    assert timing["gflop_per_second"] * timing["seconds"] == pytest.approx(1000e-9)


def test_bench_times_the_compiled_kernel_beside_numpy(shell):
    _, heading, *rows = shell("bench 'total = sum_i x[i]' x=random:100:float64").stdout.splitlines()
    assert "GB/s" in heading and "GFLOP/s" in heading
    assert [row.split()[0] for row in rows] == ["cython", "numpy"]


def test_cache_info_and_clear(shell, folder):
    with settings.config.override(cache_dir=folder / "kept"):
        cache.fetch(cache.key("a"), "product", lambda place: (place / "product").write_text("a"), Path.read_text)
        (folder / "kept" / "notes.txt").write_text("mine")
        assert re.search(rf"folder +{re.escape(str(folder))}/kept\nentries +1\n", shell("cache info").stdout)
        assert "removed 1 compiled module," in shell("cache clear").stdout
        assert re.search(r"entries +0\n", shell("cache info").stdout)
    assert (folder / "kept" / "notes.txt").exists()


@pytest.mark.builds
def test_doctor_tries_a_compile(shell):
    with settings.config.override(threads=3):
        report = shell("doctor").stdout
    assert all(re.search(fact, report) for fact in [r"threads +3\n", "CPU", "GPU", r"kernels +compile and run"])


@pytest.mark.builds
def test_doctor_says_what_to_install(shell, folder):
    with settings.config.override(cc="no-such-cc", cache_dir=folder):
        report = shell("doctor").stdout
    assert "no-such-cc was not found" in report and "install gcc" in report and "cannot be compiled" in report


def test_help_has_examples(shell):
    assert "tdsl run 'y[i] = x[i]**2'" in shell("--help").stdout
    assert "tdsl explain 'y[i]" in shell("explain -h").stdout
    assert "No such command" in shell("rnu", status=2).stderr
