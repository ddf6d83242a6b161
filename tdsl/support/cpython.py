"""Temporary changes to settings of Python itself, which all threads share."""

import gc
import threading
from collections.abc import Callable

from tdsl.support import forking

Undo = Callable[[], object]


class SharedChange:
    """A context manager. The first thread to enter makes the change, and the last to leave undoes it."""

    def __init__(self, make: Callable[[], Undo]) -> None:
        self._make = make
        self._undo: Undo = lambda: None
        self._users: list[int] = []
        self._lock = forking.lock()
        forking.in_every_child(self._forget_other_threads)

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._undo = self._make()
            self._users.append(threading.get_ident())

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users.remove(threading.get_ident())
            if not self._users:
                self._undo()

    def _forget_other_threads(self) -> None:
        had_users = bool(self._users)
        self._users = [user for user in self._users if user == threading.get_ident()]
        if had_users and not self._users:
            self._undo()


def _pause_collector() -> Undo:
    undo = gc.enable if gc.isenabled() else lambda: None
    gc.disable()
    return undo


# For work that builds a large tree, which the garbage collector would otherwise walk again and again as it grows.
collector_paused = SharedChange(_pause_collector)
