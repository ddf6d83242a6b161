"""Makes `fork` wait while another thread holds one of tdsl's locks, or imports a module that tdsl needs.

A child has only the thread that forked. It would wait for ever on a lock that another thread held.
"""

import _imp
import importlib._bootstrap
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack

# The packages that tdsl may import after `import tdsl`. An application's own imports are not awaited, since one may
# last as long as the process.
LAZILY_IMPORTED = sys.stdlib_module_names | {
    "Cython",
    "charset_normalizer",
    "cuda",
    "cython",
    "farmhash",
    "ml_dtypes",
    "numpy",
    "opt_einsum",
    "platformdirs",
    "safetensors",
    "tdsl",
    "torch",
}
_PATIENCE_SECONDS = 30  # the import may itself be waiting for the thread that forks

_locks: "list[threading.RLock]" = []
_this_thread = threading.local()


def lock() -> "threading.RLock":
    """A lock that no child inherits from another thread. Its holder may take only locks that were made before it."""
    made = threading.RLock()
    _locks.append(made)
    return made


def in_every_child(callback: Callable[[], None]) -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=callback)


def _is_another_thread_importing() -> bool:
    """Python has no public way to ask. It keeps a weak reference to each module's lock while that is in use."""
    for name, reference in getattr(importlib._bootstrap, "_module_locks", {}).copy().items():
        held = reference()
        if held and held.owner != threading.get_ident() and name.partition(".")[0] in LAZILY_IMPORTED:
            return True
    return False


def _before_fork() -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        with ExitStack() as held:
            locks = _locks[::-1]
            for each in locks:
                held.enter_context(each)
            _imp.acquire_lock()  # no import can start from here on
            held.callback(_imp.release_lock)
            if (not _is_another_thread_importing() and len(locks) == len(_locks)) or time.monotonic() > deadline:
                _this_thread.held = held.pop_all()
                return
        time.sleep(0.005)


def _after_fork() -> None:
    if held := vars(_this_thread).pop("held", None):
        held.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
