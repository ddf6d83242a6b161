"""Moves work from a thread with a small C stack to one with a large stack.

Python's recursion limit counts frames, so it does not keep a small stack from overflowing. musl gives a thread 128 KiB.
"""

import contextvars
import ctypes
import os
import threading
from collections.abc import Callable
from typing import TypeVar

from tdsl.support import forking

T = TypeVar("T")

_ENOUGH_BYTES = 7 << 20  # the usual 8 MiB, less what the system keeps there
_LARGE_BYTES = 64 << 20
_GRACE_SECONDS = 0.5

_this_thread = threading.local()
_starting = forking.lock()  # the size of new threads' stacks is a setting of the whole process


def on_large_stack(work: Callable[[], T]) -> T:
    """`work()`, in this thread if its stack is large, and otherwise in a new one with this thread's context."""
    try:
        is_large = _this_thread.is_large
    except AttributeError:
        is_large = _this_thread.is_large = _stack_bytes() >= _ENOUGH_BYTES
    return work() if is_large else _in_new_thread(work)


def _stack_bytes() -> int:
    """The size of this thread's stack, or 0 if the system does not tell."""
    if os.name != "posix":
        return 0
    libc = ctypes.CDLL(None)
    libc.pthread_self.restype = ctypes.c_void_p
    thread = ctypes.c_void_p(libc.pthread_self())
    if hasattr(libc, "pthread_get_stacksize_np"):  # macOS
        libc.pthread_get_stacksize_np.restype = ctypes.c_size_t
        return int(libc.pthread_get_stacksize_np(thread))
    attributes, size = (ctypes.c_int64 * 32)(), ctypes.c_size_t()  # room for any pthread_attr_t
    if hasattr(libc, "pthread_getattr_np") and not libc.pthread_getattr_np(thread, attributes):
        libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
        libc.pthread_attr_destroy(attributes)
    return size.value


def _in_new_thread(work: Callable[[], T]) -> T:
    results: list[T] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def run() -> None:
        _this_thread.is_large = True
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finished.set()

    helper = threading.Thread(target=contextvars.copy_context().run, args=[run], name="tdsl", daemon=True)
    try:
        with _starting:
            usual = threading.stack_size(_LARGE_BYTES)
            try:
                helper.start()
            finally:
                threading.stack_size(usual)
        while not finished.wait(_GRACE_SECONDS):  # on Windows, Ctrl-C does not end a wait
            pass
    except BaseException:
        if helper.ident and not finished.is_set():  # signals reach only the main thread, so pass the interruption on
            stop = ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(helper.ident), stop)
            finished.wait(_GRACE_SECONDS)
        raise
    if errors:
        raise errors.pop()
    return results[0]
