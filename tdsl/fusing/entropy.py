"""Notices a generator that a traced function seeds from the system.

Such a generator may be gone before any op could see it, and no audit event tells of it. So while any trace runs, the
two functions through which NumPy and `random` reach the system are wrapped. They still do just what they did.
"""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from tdsl.errors import Span
from tdsl.fusing.lines import is_users, traced_frames, user_line

_URANDOM, _SEED = vars(random)["_urandom"], random.Random.seed
_LOCK = threading.Lock()
_LINES: dict[int, list[Span | None]] = {}  # by the thread that is tracing


@contextmanager
def lines_that_seed() -> Iterator[list[Span | None]]:
    """The user's lines at which this thread takes random bits from the system."""
    thread, lines = threading.get_ident(), list[Span | None]()
    with _LOCK:
        outer = _LINES.get(thread)
        _LINES[thread] = lines
        _install(_urandom, _seed)
    try:
        yield lines
    finally:
        with _LOCK:
            del _LINES[thread]
            if outer is not None:
                _LINES[thread] = outer
            if not _LINES:
                _install(_URANDOM, _SEED)


def _install(urandom: Any, seed: Any) -> None:
    vars(random)["_urandom"] = urandom
    random.Random.seed = seed  # type: ignore[method-assign]


def _urandom(count: int) -> Any:
    _note()
    return _URANDOM(count)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    if a is None:
        _note()
    _SEED(self, a, version)


def _note() -> None:
    """An import, a temporary file and tdsl's own draws put no random number in the trace."""
    if (lines := _LINES.get(threading.get_ident())) is None:
        return
    modules = [frame.f_globals.get("__name__") or "" for frame in traced_frames(sys._getframe(2))]
    libraries = {name.partition(".")[0] for name in takewhile(lambda name: not is_users(name), modules)}
    if libraries.isdisjoint({"tdsl", "tempfile"}) and "importlib._bootstrap" not in modules:
        lines.append(user_line())
