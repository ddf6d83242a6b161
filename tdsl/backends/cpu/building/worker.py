"""Runs build jobs in one other process (see `serving`), which keeps Cython warm and away from this one's GIL."""

import atexit
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tdsl.backends.cache import BuildFailed
from tdsl.backends.cpu.building.job import BuildJob
from tdsl.support import forking, resources

_ATTEMPTS = 3
_NO_SIGPIPE = getattr(socket, "MSG_NOSIGNAL", 0)  # an application may have given that signal its deadly default

# The package is entered by hand, since importing it would import NumPy and the whole compiler.
_MAIN = """\
import sys, types
package = sys.modules["tdsl"] = types.ModuleType("tdsl")
package.__path__ = [sys.argv[1]]
sys.path.append(sys.argv[2])
from tdsl.backends.cpu.building.serving import serve
serve()
"""


class Exiting(Exception):
    """The process is ending, so nobody needs the module."""


class _Worker:
    def __init__(self) -> None:
        cython = find_spec("Cython")
        assert cython and cython.origin
        options = ["-S", "-P", "-Wignore"] + ["-B"] * sys.dont_write_bytecode
        folders = [str(resources.PACKAGE), str(Path(cython.origin).parents[1])]
        self.control, theirs = socket.socketpair()
        with theirs:
            try:
                # In a session of its own it gets no Ctrl-C from the terminal, and one signal reaches all its compilers.
                self.process = subprocess.Popen(
                    [sys.executable, *options, "-c", _MAIN, *folders],
                    cwd="/",
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
            except BaseException:
                self.control.close()
                raise

    def connect(self) -> socket.socket:
        """A socket for one job. If the worker has died, it is closed at the far end."""
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):
            descriptor = theirs.fileno().to_bytes(4, sys.byteorder)
            self.control.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, descriptor)], _NO_SIGPIPE)
        ours.settimeout(None)  # whatever the application's default is
        return ours

    def stop(self) -> int:
        """Gives its exit status."""
        if self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.control.close()
        return self.process.wait()


_lock = forking.lock()  # also keeps a forked child from inheriting the worker's ends of the sockets
_worker: _Worker | None = None
_folders: set[Path] = set()  # of the running jobs
_cannot_start = _has_exited = False


def can_start() -> bool:
    """In a frozen or an embedding application, `sys.executable` is no Python."""
    is_python = os.path.basename(sys.executable or "").lower().startswith("python")
    return is_python and not (getattr(sys, "frozen", False) or _cannot_start)


def has_exited() -> bool:
    """Whether the process is ending, and has stopped its worker for good."""
    return _has_exited


def check_is_wanted() -> None:
    """A daemon thread is cut off at exit, and would leave its compiler running."""
    if _has_exited and threading.current_thread().daemon:
        raise Exiting


def run(job: BuildJob) -> None:
    """In the worker, or here if there can be none."""
    for _ in range(_ATTEMPTS):
        check_is_wanted()
        if _has_exited or not can_start():
            job.run()
            return
        if _run_in_worker(job):
            return
    raise BuildFailed("the process that builds kernels was killed, perhaps for lack of memory")


def _run_in_worker(job: BuildJob) -> bool:
    """Gives whether the worker answered."""
    global _worker, _cannot_start
    with _lock:
        if _has_exited:
            return False
        try:
            worker = _worker = _worker or _Worker()
        except OSError:
            _cannot_start = True
            return False
        channel = worker.connect()
        _folders.add(job.product.parent)
    try:
        with channel, channel.makefile("rb") as reply:
            channel.sendall(pickle.dumps(job), _NO_SIGPIPE)
            error = pickle.load(reply)
    except (OSError, EOFError, pickle.UnpicklingError):
        if _retire(worker) > 0:  # it ends by a signal once it has started
            _cannot_start = True
        return False
    finally:
        _folders.discard(job.product.parent)
    if isinstance(error, OSError) and job.product.parent.exists():
        _retire(worker)  # it may be held to a limit that this process has since lifted
    if error:
        raise error
    return True


def _retire(worker: _Worker) -> int:
    global _worker
    with _lock:
        _worker = None if _worker is worker else _worker
        return worker.stop()


@atexit.register
def _end() -> None:
    global _has_exited
    with _lock:
        _has_exited, folders = True, _folders.copy()
        if _worker:
            _worker.stop()
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _leave_to_parent() -> None:
    global _worker
    if _worker:
        _worker.control.close()  # or the worker would outlive the parent
        _worker.process.returncode = 0  # or Python would warn that it was never waited for
    _worker = None
    _folders.clear()


forking.in_every_child(_leave_to_parent)
