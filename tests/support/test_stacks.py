"""Deep programs and large kernels, in threads with musl's 128 KiB of stack."""

import sys

import pytest

from tests.backends.cpu.runtime.launches import tasks
from tests.reliability.deep import DEEP

SMALL = """
        import signal, threading, numpy as np, tdsl
        from tests.reliability.deep import in_small_thread, use
"""


def test_a_long_sum_compiles_on_a_small_stack(python):
    script = f"""{SMALL}
        in_small_thread(lambda: tdsl.compile("y = " + " + ".join(["x[0]"] * 200), backend="cython")([2]))
        print(threading.stack_size() >> 10)
    """
    assert python(script).split() == ["400", "128"]


QUICK = ["terms", "a length", "definitions"]
DEPTH = 300 if sys.version_info[:2] == (3, 13) else 990  # 3.13 overflows the stack as it frees any deeper tree


@pytest.mark.parametrize("name", [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in DEEP])
def test_the_deepest_programs_run_print_pickle_and_differentiate_on_a_small_stack(python, name):
    assert python(f"{SMALL}        in_small_thread(lambda: use({name!r}, {DEPTH}, 'numpy'))") == "right"


def test_settings_and_errors_pass_to_and_from_the_larger_stack(python):
    script = f"""{SMALL}
        def work():
            with tdsl.config.override(cc="no-such-compiler"):
                try:
                    tdsl.compile("y = x[0]", backend="cython")([2])
                except tdsl.CompileError as error:
                    return error
        in_small_thread(work)
    """
    assert python(script).startswith("the C compiler no-such-compiler was not found")


def test_ctrl_c_stops_work_on_the_larger_stack(python):
    script = f"""{SMALL}
        import os
        from tdsl.support import stacks
        stacks._stack_bytes = lambda: 0
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.alarm(60)
        helpers = []
        def endless():
            helpers.append(threading.current_thread())
            os.kill(os.getpid(), signal.SIGINT)
            while True:
                len(helpers)
        try:
            stacks.on_large_stack(endless)
        except KeyboardInterrupt:
            helpers[0].join()
            print(helpers[0].name)
    """
    assert python(script) == "tdsl"


@pytest.mark.parametrize("threads", [1, 3])
def test_a_task_with_a_large_frame_runs_from_a_small_stack(python, threads):
    tasks()
    script = f"""{SMALL}
        from tests.backends.cpu.runtime.launches import launch, tasks
        totals = np.zeros(3, np.int64)
        large = launch((tasks().FILL_STACK, 3, True), stack_bytes=520 << 10)
        in_small_thread(lambda: large.run([], [totals], {threads}) or totals.tolist())
    """
    assert python(script) == "[65536, 65536, 65536]"


@pytest.mark.slow
def test_a_kernel_that_spills_more_than_the_stack_holds_runs(python):
    """The C compiler keeps a vector of each constant on the stack."""
    script = f"""{SMALL}
        terms = [" + ".join(f"abs(x[i] - {{k}})" for k in range(first, first + 500)) for first in range(0, 3000, 500)]
        kernel, x = tdsl.compile("y[i] = " + " + ".join(f"({{each}})" for each in terms)), np.arange(4000.0)
        in_small_thread(lambda: (kernel(x) == abs(x[:, None] - np.arange(3000)).sum(1)).all())
    """
    assert python(script) == "True"
