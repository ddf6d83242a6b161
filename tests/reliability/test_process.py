"""Generated kernels among interrupts, faults, threads and forks."""

import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tdsl
from tests.reliability.endless import CALLS

GATHER = "y[i] = sum_k table[ids[i,k]]"
SETUP = f"""
        import os, numpy as np, tdsl
        gather = tdsl.compile({GATHER!r}, backend="cython")
        table, ids = np.arange(100.0), np.arange(20_000 * 50).reshape(-1, 50) % 97
        is_right = lambda y: bool((y == ids.sum(1)).all())
"""


@pytest.fixture
def gather():
    return tdsl.compile(GATHER, backend="cython"), np.arange(100.0), np.arange(20_000 * 50).reshape(-1, 50) % 97


@pytest.mark.parametrize("interprets", [False, True], ids=["compiled", "interpreted"])
def test_ctrl_c_stops_every_kind_of_long_kernel_and_the_next_call_works(python, interprets):
    process = python.start(f"from tests.reliability.endless import main; main({interprets})", TDSL_THREADS=2)
    output, errors = process.communicate(timeout=300)
    rows = [line.split(":") for line in output.splitlines()]
    stopped = [name for name, seconds, works in rows if float(seconds) < 2 and works == "True"]  # 1 s on two threads
    assert stopped == list(CALLS), output + errors


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_bad_gather_deep_in_a_threaded_kernel_names_its_value_and_the_next_call_works(gather, threads):
    kernel, table, ids = gather
    assert "threads share i" in kernel.explain(table, ids)
    with tdsl.config.override(threads=threads):
        for value in 100, -1, 2**32 + 5, -(2**63):
            bad = ids.copy()
            bad[13_001, 37], bad[19_999, 0] = value, 7777
            with pytest.raises(tdsl.BoundsError, match=rf"(?<![\d-]){value}\b") as raised:
                kernel(table, bad)
            assert "table[ids[i,k]]" in str(raised.value)
            assert (kernel(table, ids) == ids.sum(1)).all()


@pytest.mark.builds
def test_python_threads_compile_and_call_at_once_and_get_the_same_bits():
    x = np.random.default_rng(0).normal(size=(300, 1000)).astype(np.float32)

    def call(threads):
        with tdsl.config.override(threads=threads, backend="cython"):
            return tdsl.run("y = sum_{i,j} x[i,j]**2 + 8128", x).item()

    with ThreadPoolExecutor(9) as pool:
        (value,) = set(pool.map(call, [1, 2, 7] * 6))
    assert value == pytest.approx((x.astype(float) ** 2).sum() + 8128, rel=1e-5)


def test_threads_share_a_kernel_and_its_scratch_memory_with_or_without_a_gil(python):
    script = """
        import sys, numpy as np, tdsl
        from concurrent.futures import ThreadPoolExecutor
        has_gil = getattr(sys, "_is_gil_enabled", lambda: True)
        had_gil = has_gil()
        kernel = tdsl.compile("t[i<n] = pad(t[i-1]) + x[i]; y[i] = t[n-1-i]", backend="cython")
        def work(value):
            x = np.full(1500, float(value))
            lengths = [*range(16, 1500), *[100] * 5000]  # more than a kernel remembers
            return all((kernel(n=n, x=x) == value * np.arange(n, 0, -1)).all() for n in lengths)
        with ThreadPoolExecutor(4) as pool:
            print(all(pool.map(work, range(4))), has_gil() == had_gil)
    """
    assert python(script) == "True True"


def test_a_forked_child_and_every_kind_of_pool_run_a_kernel_after_threaded_work(python):
    script = f"""{SETUP}
        import multiprocessing
        print(is_right(gather(table, ids)))
        if not os.fork():
            os._exit(is_right(gather(table, ids)))
        print(os.waitstatus_to_exitcode(os.wait()[1]) == 1)
        for method in multiprocessing.get_all_start_methods():
            with multiprocessing.get_context(method).Pool(1) as pool:
                print(is_right(pool.apply_async(gather, (table, ids)).get(timeout=120)))
    """
    assert python(script, TDSL_THREADS=3).split() == ["True"] * (2 + len(multiprocessing.get_all_start_methods()))


def test_redefining_an_op_takes_effect_at_once(monkeypatch):
    monkeypatch.setattr(tdsl.Tensor, "shifted", None, raising=False)
    t = tdsl.tensor(np.arange(3.0))
    with tdsl.config.override(backend="cython"):
        for shift in 1, 2, 1:
            tdsl.define("shifted", f"def shifted(x): y[i] = x[i] + {shift}")
            assert [t.shifted().numpy().tolist() for _ in range(2)] == [[shift, shift + 1, shift + 2]] * 2


@pytest.mark.slow
@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="this system has no /proc")
def test_a_million_calls_of_a_kernel_leak_neither_memory_nor_file_handles(python):
    script = f"""{SETUP}
        import contextlib
        few, out = ids[:20].copy(), np.empty(20)
        def use(hundreds):
            for _ in range(hundreds):
                for _ in range(98):
                    gather(table, few)
                gather(table, few, out=out)
                with contextlib.suppress(tdsl.BoundsError):
                    gather(table, -few)
            pages = int(open("/proc/self/statm").read().split()[1])
            return np.array([pages * os.sysconf("SC_PAGE_SIZE") >> 20, len(os.listdir("/proc/self/fd"))])
        before = use(100)
        print(*use(10_000) - before)
    """
    megabytes, handles = map(int, python(script).split())
    assert megabytes <= 2 and handles == 0
