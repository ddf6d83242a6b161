"""The process that builds, among exits, signals, forks and removed folders."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from tests.reliability.gates import until

# Leaves one build waiting at the gate.
BUILDING = """
        import os, shutil, signal, sys, threading, time, numpy as np, tdsl
        from tdsl.backends.cpu.building import worker
        from tests.reliability.gates import Gate, runs, until, until_compiled
        gate, kernel, x = Gate("."), tdsl.compile("y = sum_i x[i]"), np.arange(20)
        assert kernel(x) == kernel(x) == 190
        until(lambda: gate.started)
        builder = worker._worker.process.pid
"""


def quietly(python, script):
    process = python.start(script, PYTHONWARNINGS="error,ignore::DeprecationWarning")
    output, errors = process.communicate(timeout=180)
    assert (process.returncode, errors) == (0, "")
    return output.strip()


def has_ended(pid):
    with contextlib.suppress(OSError):
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
            return True  # an orphan that nothing reaps, as in a container
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


ENDINGS = {
    "exits": "",
    "skips its handlers": "os._exit(0)",
    "killed": "os.kill(os.getpid(), 9)",
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_ends_with_its_compilers_and_leaves_nothing_behind(python, gate, cache_dir, ending):
    """A forked child outlives the caller, and must not keep the worker alive."""
    script = f"""{BUILDING}
        if not (child := os.fork()):
            os.closerange(0, 3), time.sleep(100), os._exit(0)
        print(child, builder, flush=True)
        {ENDINGS[ending]}
    """
    output, errors = python.start(script, PYTHONWARNINGS="error,ignore::DeprecationWarning").communicate(timeout=90)
    child, builder = map(int, output.split())
    try:
        until(lambda: all(map(has_ended, [builder, *gate.started])))
    finally:
        os.kill(child, signal.SIGKILL)
    assert (errors, list(cache_dir.glob("td_*.*"))) == ("", [])


def test_a_later_exit_handler_starts_no_build_and_gets_no_warning(python, gate, cache_dir):
    script = f"""
        import atexit
        atexit.register(lambda: (until(lambda: threading.active_count() == 1), print(kernel(x), queued(x), queued(x))))
        {BUILDING}
        queued = tdsl.compile("y = max_i x[i]")
        queued(x), queued(x)
    """
    assert quietly(python, script) == "190 19 19"
    assert (len(gate.started), list(cache_dir.glob("td_*.*"))) == (1, [])


def test_if_it_is_killed_calls_go_on_and_another_builds(python, gate):
    script = f"""{BUILDING}
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.kill(builder, signal.SIGKILL)
        assert kernel(x) == 190
        until(lambda: len(gate.started) == 2)
        gate.open()
        until_compiled(kernel, x)
        os.kill(worker._worker.process.pid, signal.SIGKILL)
        print(kernel(x), tdsl.compile("y = max_i x[i]", backend="cython")(x))
    """
    assert quietly(python, script) == "190 19"
    assert all(map(has_ended, gate.started))


def test_ctrl_c_ends_the_wait_but_not_the_build(python, gate):
    script = f"""{BUILDING}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.setpgid(0, 0)
        other = tdsl.compile("y = max_i x[i]", backend="cython")
        threading.Thread(target=lambda: (until(lambda: len(gate.started) == 2), os.killpg(0, signal.SIGINT))).start()
        try:
            other(x)
        except KeyboardInterrupt:
            gate.open()
            print(other(x), len(gate.started))
    """
    assert quietly(python, script) == "19 2"


def test_a_child_forked_amid_a_build_has_a_worker_of_its_own(python, gate):
    script = f"""{BUILDING}
        if not (child := os.fork()):
            assert kernel(x) == 190
            gate.open()
            assert tdsl.compile("y = max_i x[i]", backend="cython")(x) == 19
            until_compiled(kernel, x)
            sys.exit(worker._worker.process.pid == builder)
        print(os.waitpid(child, 0)[1])
        until_compiled(kernel, x)
        print(kernel(x), worker._worker.process.pid == builder)
    """
    assert quietly(python, script).split() == ["0", "190", "True"]


def test_a_build_outlasts_its_cache_folder_and_does_not_make_it_again(python, gate, cache_dir):
    script = f"""{BUILDING}
        shutil.rmtree(tdsl.config.cache_dir)
        gate.open()
        until_compiled(kernel, x)
        print(kernel(x))
    """
    assert quietly(python, script) == "190"
    assert not cache_dir.exists()


@pytest.mark.parametrize("obstacle", ["sys.frozen = True", "sys.executable = 'python'"])
def test_where_none_can_start_the_process_itself_builds(python, cache_dir, tmp_path, obstacle):
    (tmp_path / "python").symlink_to("/usr/bin/false")
    script = f"""
        import os, sys, tdsl
        {obstacle}
        sys.executable = os.path.abspath(sys.executable)
        print(tdsl.compile("y = x[0]", backend="cython")([5]), "Cython" in sys.modules)
        print(tdsl.compile("y = x[1]").explain([5, 6]).rpartition("runs: ")[2])
    """
    assert quietly(python, script).splitlines() == ["5 True", "compiled, after waiting for the build"]


def test_it_never_runs_the_users_script_and_a_kernel_still_builds_during_exit(python, cache_dir, tmp_path):
    (tmp_path / "application.py").write_text(
        "import atexit, sys\n"
        "atexit.register(lambda: print(tdsl.compile('y = x[1]', backend='cython')([5, 6])))\n"
        "import tdsl\n"
        "open('runs', 'a').write('.')\n"
        "print(tdsl.compile('y = x[0]', backend='cython')([5]), 'Cython' in sys.modules)\n"
    )
    assert python("exec(open('application.py').read())") == "5 False\n6"
    assert (tmp_path / "runs").read_text() == "."
