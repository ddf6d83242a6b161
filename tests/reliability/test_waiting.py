"""What a call does while its kernel is not compiled, under each value of `config.build`."""

import logging
import threading
import warnings

import numpy as np
import pytest

import tdsl
from tdsl.backends import cache
from tdsl.backends.cpu import waiting
from tdsl.backends.cpu.building import builds
from tdsl.backends.cpu.launch import Fitted
from tdsl.kernel import call_for
from tests.backends.cpu.runtime.launches import script_as_compiler, tasks
from tests.helpers.precompiling import compile_all
from tests.reliability.gates import runs, until, until_compiled

pytestmark = pytest.mark.builds

DOUBLE = "y[i] = 2 * x[i]"
TINY, LARGE = np.arange(20.0), np.arange(2e6)
WAITS, BUILDS = waiting.Action.WAIT.value, waiting.Action.BUILD.value


def test_a_tiny_call_alone_starts_no_build_and_a_second_answers_while_it_is_built(gate, caplog):
    kernel = tdsl.compile(DOUBLE)
    with caplog.at_level(logging.INFO, "tdsl"):
        assert (kernel(TINY) == 2 * TINY).all()
        assert not builds._queue and not gate.started
        assert (kernel(TINY) == 2 * TINY).all()
        until(lambda: gate.started)
        assert (kernel(TINY[:19]) == 2 * TINY[:19]).all()
        assert runs(kernel, TINY) == BUILDS
        gate.open()
        until(lambda: any(f"built `{DOUBLE}`" in message for message in caplog.messages))
    assert f"building `{DOUBLE}`, for its first call (x: float64[20])" in caplog.messages
    assert runs(kernel, TINY) == "compiled"
    assert (kernel(TINY) == 2 * TINY).all()


def test_only_the_first_large_call_for_each_dtype_and_rank_waits(gate):
    kernel = tdsl.compile("y[...] = 2 * x[...]")
    assert runs(kernel, LARGE) == WAITS
    gate.open()
    assert (kernel(LARGE) == 2 * LARGE).all()
    others = LARGE, LARGE[::2], LARGE.astype(np.float32), LARGE.reshape(1000, -1).T
    assert [runs(kernel, x) for x in others] == ["compiled", BUILDS, WAITS, WAITS]


def test_a_built_in_op_and_its_backward_pass_do_not_wait(gate):
    x = tdsl.tensor(LARGE[:300_000] / 1e6, requires_grad=True)
    tdsl.sin(x).sum().backward()
    np.testing.assert_allclose(x.grad, np.cos(x.numpy()), rtol=1e-12)


@pytest.mark.parametrize(("build", "expected"), [("auto", WAITS), ("background", BUILDS)])
def test_a_call_that_would_pass_the_limit_on_interpreting_waits_unless_in_the_background(
    gate, monkeypatch, build, expected
):
    kernel = tdsl.compile(DOUBLE)
    kernel(TINY)
    assert runs(kernel, TINY) == BUILDS
    monkeypatch.setattr(waiting, "_PATIENCE", 1e-9)
    with tdsl.config.override(build=build):
        assert runs(kernel, TINY) == runs(kernel, LARGE) == expected


def test_timing_a_tiny_call_soon_times_compiled_code(gate):
    kernel = tdsl.compile(DOUBLE)
    with tdsl.config.override(build="background"):
        for _ in range(10_001):
            kernel(TINY)
    assert runs(kernel, TINY) == WAITS


def test_wait_and_a_named_back_end_always_wait(gate):
    with tdsl.config.override(build="wait"):
        assert runs(tdsl.compile(DOUBLE), TINY) == WAITS
    with tdsl.config.override(build="background"):
        assert runs(tdsl.compile(DOUBLE, backend="cython"), TINY) == WAITS


def test_never_starts_no_compiler_and_warns_once_for_each_kernel(gate):
    kernels = tdsl.compile(DOUBLE), tdsl.compile("def halve(x): y[i] = x[i] / 2")
    with tdsl.config.override(build="never"):
        with pytest.warns(RuntimeWarning) as warned:
            assert [kernel(x)[4] for kernel in kernels for x in (LARGE, TINY, TINY[::-1])] == [8, 8, 30, 2, 2, 7.5]
        for refused in tdsl.compile(DOUBLE, backend="cython"), kernels[0].prepare:
            with pytest.raises(tdsl.CompileError, match=r"not in the cache for x: float64\[20\]"):
                refused(TINY)
    assert [warning.filename for warning in warned] == [__file__] * 2
    assert "halve is not in the cache for x: float64[2000000]" in str(warned[1].message)
    assert "tdsl build" in str(warned[1].message)
    assert not builds._queue and not gate.started


def test_prepare_builds_without_running(gate):
    gate.open()
    kernel, outside = tdsl.compile("y[i] = x[at[i]]"), np.full(20, 99)
    assert kernel.prepare(TINY, at=outside) is None
    assert runs(kernel, TINY, outside) == "compiled"
    cache.clear()
    kernel.prepare(TINY, at=outside)
    assert cache.info().entries == 1


def test_kernels_that_queue_up_share_a_module_and_one_that_is_waited_for_goes_first(gate):
    first, *queued, urgent = [tdsl.compile(f"y[i] = x[i] + {k}") for k in range(6)]
    for kernel in first, *queued, urgent:
        kernel(TINY), kernel(TINY)
        until(lambda: gate.started)
    threading.Thread(target=lambda: (until(lambda: len(gate.started) == 2), gate.open())).start()
    urgent.prepare(TINY)
    for kernel in first, *queued:
        until_compiled(kernel, TINY)
    assert (len(gate.started), cache.info().entries) == (3, 3)
    assert [kernel(TINY)[1] for kernel in (first, *queued, urgent)] == [1, 2, 3, 4, 5, 6]


def test_the_log_says_what_is_new(gate, caplog):
    kernel, x = tdsl.compile("y[...] = x[...] + 3"), np.ones((20, 20))
    with caplog.at_level(logging.INFO, "tdsl"):
        for each in x, x.astype(np.int32), x[0], x.T, x[0, :3]:
            kernel(each), kernel(each)
        gate.open()
        until_compiled(kernel, x[0, :3])
    reasons = [
        message.partition(", for ")[2].partition(" (")[0] for message in caplog.messages if "building" in message
    ]
    assert reasons == ["its first call", "a new dtype", "a new rank", "a new layout", "a new size class"]


def test_a_failed_build_warns_once_and_is_not_tried_again_but_for_a_named_back_end(gate, tmp_path):
    gate.open()
    picky = script_as_compiler(tmp_path / "picky", f'"{gate.cc}" "$@" && ! grep -qsF "{DOUBLE}" *.pyx')
    with tdsl.config.override(cc=picky), warnings.catch_warnings(record=True, action="always") as warned:
        kernel = tdsl.compile(DOUBLE)
        until(lambda: kernel(TINY)[1] == 2 and warned)
        tried = len(gate.started)
        assert [kernel(x)[1] for x in (TINY, TINY[:18])] == [2, 2]
        assert len(gate.started) == tried and not builds._queue
        innocent, named = tdsl.compile("y[i] = x[i] / 3"), tdsl.compile(DOUBLE, backend="cython")
        with pytest.raises(tdsl.CompileError, match="picky failed"):
            compile_all([(innocent, (TINY,)), (named, (TINY,))])
        assert runs(innocent, TINY) == "compiled"
        with pytest.raises(tdsl.CompileError, match="picky failed"):
            named(TINY)
    assert ["a build failed" in str(warning.message) for warning in warned] == [True]


@pytest.fixture
def counting():
    return tasks().COUNT


@pytest.mark.parametrize(("rows", "length"), [(10**6, 2000), (1, 2**62)], ids=["between chunks", "by starting again"])
def test_a_long_interpreted_call_goes_over_to_compiled_code(counting, gate, rows, length):
    """What stands in for its compiled code only counts the chunks, in the first input."""
    kernel, lengths = tdsl.compile("y[i] = max_{k<n[i]}(sin(k))"), np.full(rows, length)
    executable = builds.executable(Fitted.to(call_for(kernel, [lengths], {})).variant.text)

    def finish_build():
        until(lambda: executable.calls > 1)  # the running call has looked up
        executable.code.set_compiled([counting])

    threading.Thread(target=finish_build).start()
    with tdsl.config.override(build="background"):
        kernel(lengths)
    assert lengths.max() == length + 1
