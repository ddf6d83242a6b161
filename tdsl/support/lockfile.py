"""Advisory file locks, which the system frees when their holder is killed.

The filelock package is not used: its hooks stop other threads during a fork, while `forking` waits for those threads.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from tdsl.support import forking

_POLL_SECONDS = 0.02

_open: set[FileIO] = set()


@contextmanager
def locked(path: Path, patience: float) -> Iterator[bool]:
    """Gives whether the lock is held: it is not after `patience` seconds, or on a system without locks."""
    try:
        import fcntl
    except ImportError:
        yield False
        return
    file = FileIO(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600))
    _open.add(file)
    try:
        deadline, is_held = time.monotonic() + patience, False
        while not is_held:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                is_held = True
            except OSError as error:
                if not isinstance(error, BlockingIOError) or time.monotonic() >= deadline:
                    break
                time.sleep(_POLL_SECONDS)
        yield is_held
    finally:
        with suppress(OSError, ValueError):
            fcntl.flock(file, fcntl.LOCK_UN)
        _open.discard(file)
        file.close()


def _close_inherited() -> None:
    """A child's copy would keep the lock held after its parent had been killed."""
    while _open:
        _open.pop().close()


forking.in_every_child(_close_inherited)
