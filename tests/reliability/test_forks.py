"""A fork while another thread is inside tdsl."""

import ast

import pytest

from tdsl.support import forking
from tests.backends.cpu.runtime.launches import ROOT

# `pause` keeps a thread where it is until the fork has happened, or for half a second if the fork waits for it.
FORKING = """
        import gc, os, signal, sys, threading, warnings, numpy as np, tdsl
        warnings.simplefilter("ignore", DeprecationWarning)
        paused, forked, parent, limit = threading.Event(), threading.Event(), os.getpid(), sys.getrecursionlimit()
        def pause():
            if os.getpid() == parent and not paused.is_set():
                paused.set()
                forked.wait(0.5)
        def fork_amid(work):
            thread = threading.Thread(target=work)
            thread.start()
            assert paused.wait(120)
            wait, resume = os.pipe()
            if not os.fork():
                signal.alarm(40)
                os.read(wait, 1)  # the parent's thread must not need the child to end
                os._exit(work() if gc.isenabled() and sys.getrecursionlimit() == limit else 99)
            forked.set()
            thread.join(30)
            os.write(resume, b".")
            print(thread.is_alive(), os.waitstatus_to_exitcode(os.wait()[1]))
"""

STAGES = {
    "parsing": ("tdsl.lang.source", "parse"),
    "typing": ("tdsl.lang.source", "build"),
    "translating": ("tdsl.backends.cpu.building.recipe", "translate"),
    "starting the worker": ("subprocess", "Popen._execute_child"),
    "starting the compiler": ("subprocess", "Popen._execute_child"),
}


@pytest.mark.parametrize("stage", STAGES)
def test_a_child_forked_amid_a_first_call_runs_kernels(python, cache_dir, stage):
    module, function = STAGES[stage]
    script = f"""{FORKING}
        import {module} as module
        tdsl.config.build = {"auto" if module.startswith("tdsl.lang") else "wait"!r}
        sys.frozen = {stage in ("translating", "starting the compiler")}  # then the process itself builds
        original = module.{function}
        module.{function} = lambda *args, **kwargs: pause() or original(*args, **kwargs)
        fork_amid(lambda: tdsl.run("y = sum_i x[i]", [3, 4]).item())
    """
    assert python(script) == "False 7"


IMPORTS = {
    "tdsl.ops.nn": "int(tdsl.arange(4).sum().item()) + 1",
    "tdsl.backends.numpy.scope": "tdsl.compile('y = x + 1', backend='numpy')(6).item()",
    "tdsl.call.gradients": "int(tdsl.compile('y = 7 * x', backend='numpy').vjp(1.0, {'x': 1.0})['x'])",
    "ml_dtypes": "int(tdsl.compile('y = bfloat16(x)', backend='numpy')(7.0))",
    "numpy.random": "len(tdsl.rand(7))",
}


@pytest.mark.parametrize("module", IMPORTS)
def test_a_child_forked_amid_a_lazy_import_runs_kernels(python, module):
    script = f"""{FORKING}
        file = os.path.join(*{module!r}.split("."))
        sys.addaudithook(lambda event, args: event == "exec" and file in repr(args[0]) and pause())
        fork_amid(lambda: {IMPORTS[module]})
    """
    assert python(script) == "False 7"


def test_a_fork_does_not_wait_for_an_applications_own_import(python, tmp_path):
    (tmp_path / "application.py").write_text(
        "import os, threading, time, tdsl\n"
        "time.sleep = lambda _: os._exit(1)\n"
        "thread = threading.Thread(target=lambda: os.fork() or os._exit(0))\n"
        "thread.start(); thread.join(); print(os.wait()[1])\n"
    )
    assert python("import application") == "0"


def test_every_package_that_a_function_imports_is_awaited():
    imported = set()
    for file in set(ROOT.glob("tdsl/**/*.py")) - set(ROOT.glob("tdsl/cli/**/*.py")):  # the command line never forks
        functions = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.FunctionDef)]
        for node in (node for function in functions for node in ast.walk(function)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    assert "Cython" in imported
    assert imported - forking.LAZILY_IMPORTED == set()
