"""Which back end runs a call, and what the settings change."""

import subprocess
import sys

import numpy as np
import pytest

import tdsl
from tdsl.backends import fallback
from tdsl.call import binder
from tdsl.support import cpus

SCALE = "y[i<n] = x[i] * k"


@pytest.mark.builds
def test_with_no_compiler_the_default_warns_once_and_a_named_back_end_raises(tmp_path, monkeypatch):
    monkeypatch.setattr(fallback, "_reported", set())
    with tdsl.config.override(backend="auto", cc="no-such-compiler", cache_dir=tmp_path):
        with pytest.warns(RuntimeWarning, match="are interpreted") as warned:
            results = [tdsl.compile(f"y[i] = x[i] + {k}")([1]) for k in (1234, 2345)]
        assert results == [[1235], [2346]]
        assert [warning.filename for warning in warned] == [__file__]
        with pytest.raises(tdsl.CompileError):
            tdsl.compile("y[i] = x[i] + 3456", backend="cython")([1])
        with tdsl.config.override(backend="cython"), pytest.raises(tdsl.CompileError):
            tdsl.run("y[i] = x[i] + 3456", [1])


@pytest.fixture
def slow_calls(monkeypatch):
    calls, run = [], binder.Binder.run
    monkeypatch.setattr(binder.Binder, "run", lambda *args: calls.append(args) or run(*args))
    return calls


def test_a_repeated_call_skips_python_until_something_changes(slow_calls):
    kernel, x = tdsl.compile(SCALE), np.arange(40.0)
    with tdsl.config.override(backend="cython"):
        assert [kernel(30, x, k)[29] for k in (1.0, 2.0, 3.0)] == [29, 58, 87]
        assert kernel(x=x, k=0.5, n=30)[2] == 1
        assert len(slow_calls) == 1
        assert kernel(31, x, 1.0).shape == (31,)
        assert len(slow_calls) == 1
        assert kernel(3, x, 1.0).shape == (3,)
        assert len(slow_calls) == 2
        with tdsl.config.override(cpu=cpus.levels()[0].name):
            assert kernel(30, x, 2.0)[29] == 58
        assert len(slow_calls) == 3
    assert kernel(30, x, 2.0)[29] == 58
    assert len(slow_calls) == 4


def test_source_is_cython_with_the_statement_as_a_comment():
    assert f"# {SCALE}" in tdsl.compile(SCALE).source(3, np.zeros(3), 2.0)


@pytest.mark.parametrize(
    ("source", "x", "says"),
    [
        ("t[i] = x[i] - 2; y[i] = exp(sqrt(t[i]))", [3.0, 1.0], r"sqrt\(-1.0\)"),
        ("y[i] = x[i] / x[i]", [np.nan, 0.0], "0.0 / 0.0"),
        ("y = 2 * sum_i x[i]", [np.inf, -np.inf], "a sum over infinite"),
        ("y[i // 2 < 1] += x[i]", [np.inf, -np.inf], "an update"),
    ],
)
def test_debug_reports_the_first_op_that_gives_nan(source, x, says):
    with tdsl.config.override(debug=True), pytest.warns(RuntimeWarning, match=says) as warned:
        assert np.isnan(tdsl.compile(source)(x)).any()
    assert "^" in str(warned[0].message)
    assert warned[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_debug_ignores_a_branch_not_taken_and_a_nan_that_was_given():
    with tdsl.config.override(debug=True):
        y = tdsl.run("y[i] = 0 if x[i] < 0 else sqrt(x[i]) + sum_j x[j]", [4.0, -1.0, np.nan])
    assert np.isnan(y).tolist() == [True, False, True]


def test_the_numpy_back_end_imports_nothing_heavy():
    script = (
        "import sys, tdsl; tdsl.compile('y = sum_i x[i]', backend='numpy')([1.0]);"
        "print(*{'Cython', 'setuptools', 'ml_dtypes', 'opt_einsum', 'rich', 'scipy', 'numpy.ma'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
