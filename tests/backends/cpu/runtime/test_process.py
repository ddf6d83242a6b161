"""The runtime among signals, forks and other libraries."""

import multiprocessing
import os
import signal
import subprocess

import pytest

from tdsl.backends.cpu.building import compiler
from tests.backends.cpu.runtime.launches import ROOT, tasks

needs_proc = pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="this system has no /proc")


@pytest.fixture(autouse=True)
def compiled_tasks():
    tasks()


@needs_proc
def test_threads_start_only_when_a_call_needs_them(python):
    script = """
        import os, numpy
        count = lambda: len(os.listdir("/proc/self/task"))
        before = count()
        import tdsl
        from tests.backends.cpu.runtime.launches import threads_used
        print(count() - before, threads_used(1), count() - before, threads_used(3), count() - before)
    """
    assert python(script) == "0 1 0 3 2"


def test_a_child_forked_amid_threaded_work_has_threads_of_its_own(python):
    script = """
        import os, threading, numpy as np
        from tests.backends.cpu.runtime.launches import scale, threads_used
        def work():
            while True:
                scale(np.ones((64, 64)), 2, threads=3)
        threads_used(3)
        threading.Thread(target=work, daemon=True).start()
        for _ in range(10):
            if not os.fork():
                os._exit(threads_used(3))
            assert os.waitstatus_to_exitcode(os.wait()[1]) == 3
        print("done")
    """
    assert python(script) == "done"


def test_a_child_forked_amid_a_compile_can_compile(python, cache_dir):
    script = """
        import os, signal, threading, time, tdsl
        from tests.backends.cpu.runtime.launches import load
        builder = threading.Thread(target=load, args=["ANSWER = 1"])
        builder.start()
        while not any(tdsl.config.cache_dir.glob("*.building-*")):
            time.sleep(0.001)
        if not os.fork():
            signal.alarm(120)
            os._exit(load("ANSWER = 2").ANSWER + load("ANSWER = 1").ANSWER)
        builder.join()
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert python(script) == "3"


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_multiprocessing_pool_runs_kernels(python, method):
    script = f"""
        import multiprocessing
        from tests.backends.cpu.runtime.launches import threads_used
        threads_used(3)
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            print(pool.map(threads_used, [2, 3, 4]))
    """
    assert python(script) == "[2, 3, 4]"


LONG_CALLS = {
    "one endless chunk": "launch((tasks().ENDLESS, 1, False), sizes=[0]).run([], [started], 1)",
    "every thread endless": "launch((tasks().ENDLESS, 9, True), sizes=[0]).run([], [started], 3)",
    "the caller waits for a worker": "launch((tasks().ENDLESS, 2, True), sizes=[1]).run([], [started], 2)",
    "on a larger stack": "launch((tasks().ENDLESS, 1, False), sizes=[0], stack_bytes=1 << 40).run([], [started], 1)",
    "chunks that never poll": "launch((tasks().CHECK, 10**6, True)).run([], [np.full(10**6, 1000)], 2)",
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_kernel_that_would_not_end_and_the_next_call_works(python, call):
    script = f"""
        import os, signal, threading, numpy as np
        from tests.backends.cpu.runtime.launches import launch, tasks, threads_used
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threads_used(3)
        started = np.zeros(1, np.int64)
        threading.Timer(0.2, os.kill, [os.getpid(), {signal.SIGINT:d}]).start()
        signal.alarm(10)
        try:
            {LONG_CALLS[call]}
        except KeyboardInterrupt:
            print("stopped", threads_used(3))
    """
    assert python(script) == "stopped 3"


def test_a_signal_handler_that_calls_a_kernel_disturbs_nothing(python):
    script = """
        import signal, numpy as np
        from tests.backends.cpu.runtime.launches import launch, scale, tasks
        delays, answers = np.full(600, 1000), []
        def handler(*_):
            answers.append(scale(np.ones((4, 4)), 2, threads=2).sum())
            delays[-1] = -1
        slow = launch((tasks().CHECK, 600, False))
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        try:
            slow.run([], [delays], 1)
        except IndexError as error:
            print(*answers, error)
    """
    assert python(script) == "32.0 site 599, value -1"


@needs_proc
def test_a_million_calls_leak_neither_memory_nor_file_handles(python):
    script = """
        import contextlib, os, numpy as np
        from tdsl.backends.cpu.building import core
        from tests.backends.cpu.runtime.launches import launch, scaling, tasks
        small, large, negative = np.ones((1, 2)), np.ones((2, 2000)), np.array([-1])
        shortcuts = core.runtime().Shortcuts(("x", "k"), {}, ())
        for x in small, large:
            shortcuts.add((x, 2), (False, True), scaling(len(x)), [(x.shape, x.dtype)], None)
        def use(hundreds):
            for _ in range(hundreds):
                assert shortcuts.call((large, 2), {}, 2) is not None
                for _ in range(100):
                    shortcuts.call((small,), {"k": 2}, 2)
                with contextlib.suppress(IndexError):
                    launch((tasks().CHECK, 1, False), tiles=[((999,), 8)]).run([], [negative], 2)
            pages = int(open("/proc/self/statm").read().split()[1])
            return np.array([pages * os.sysconf("SC_PAGE_SIZE") >> 20, len(os.listdir("/proc/self/fd"))])
        before = use(100)
        print(*use(10_000) - before)
    """
    megabytes, handles = map(int, python(script).split())
    assert megabytes <= 2 and handles == 0


@pytest.mark.slow
@pytest.mark.parametrize("order", ["{other}\n{ours}\n{other}", "{ours}\n{other}\n{ours}"], ids=["before", "after"])
@pytest.mark.parametrize("library", ["torch", "numba"])
def test_another_threaded_library_may_come_before_or_after(python, library, order):
    pytest.importorskip(library)
    other = {
        "torch": "import torch; assert torch.ones(10**6).sum() == 10**6",
        "numba": "import numba, numpy as np; assert numba.njit(lambda x: x.sum(), parallel=True)(np.ones(99)) == 99",
    }
    ours = "from tests.backends.cpu.runtime.launches import threads_used; print(threads_used(3))"
    assert set(python(order.format(other=other[library], ours=ours)).split()) == {"3"}


@pytest.mark.slow
def test_the_pool_is_clean_under_thread_sanitizer(tmp_path):
    flags = ["-fsanitize=thread", "-O1", "-g", "-pthread", f"-I{ROOT / 'kernels/cpu'}", f"-I{ROOT / 'kernels/runtime'}"]
    source = ROOT / "tests/backends/cpu/runtime/pool_stress.c"
    subprocess.run([*compiler.find().command, *flags, source, "-o", tmp_path / "stress", "-lm"], check=True)
    done = subprocess.run([tmp_path / "stress"], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "all calls agreed\n")


@pytest.mark.slow
def test_address_sanitizer_sees_a_write_just_past_a_tile(python):
    library = subprocess.check_output([*compiler.find().command, "-print-file-name=libasan.so"], text=True).strip()
    if not os.path.isabs(library):
        pytest.skip("the compiler has no libasan.so to preload")
    script = """
        import numpy as np
        from tests.backends.cpu.runtime.launches import launch, tasks
        for itemsize in 8, 7:  # the task writes 8 bytes an element
            filling = launch((tasks().FILL_TEMPORARY, 4, True), temporaries=[((4, 5), 8)], tiles=[((5,), itemsize)])
            filling.run([], [np.zeros(1)], 2)
            print(itemsize, flush=True)
    """
    variables = {"_TDSL_CFLAGS": "-fsanitize=address,undefined", "ASAN_OPTIONS": "detect_leaks=0"}
    output, errors = python.start(script, LD_PRELOAD=library, **variables).communicate(timeout=300)
    assert output == "8\n", errors
    assert "AddressSanitizer: use-after-poison" in errors and "runtime error" not in errors
