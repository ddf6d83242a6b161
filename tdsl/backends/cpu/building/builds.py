"""The queue of kernels to compile. Queued kernels are batched into one module; an awaited one is built at once."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import accumulate

from tdsl import settings
from tdsl.backends import cache
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import compiler, core, toolchain
from tdsl.backends.cpu.emit.cython import Text, module
from tdsl.backends.fallback import NoCompiler
from tdsl.support import forking

# A bound on a task's stack frame: at worst, each operation in its text spills a 64-byte vector.
_STACK_BYTES_A_CHARACTER = 3
# The most source in one batch. It compiles in about two seconds, which a call to any of its kernels may have to wait.
_MOST_CHARACTERS = 40_000


class Executable:
    """A kernel's text, and the runtime's `Code` for it. `error` says why its build failed, if it did."""

    def __init__(self, text: Text) -> None:
        self.text, self.target, self.settings = text, target.current(), settings.current()
        self.identity = toolchain.identity(module([text]), self.target)
        stack_bytes = _STACK_BYTES_A_CHARACTER * max(map(len, text.functions), default=0)
        self.code = core.runtime().Code(len(text.functions), stack_bytes)
        self.title = ""  # for the log
        self.calls = 0  # while it was not compiled
        self.error: Exception | None = None

    def look_up(self) -> bool:
        """Whether it is compiled. If it was not, the cache is searched again."""
        return bool(self.code.is_compiled) or self.is_cached()

    def is_cached(self) -> bool:
        """Whether the cache has it. If so, its compiled code is loaded."""
        if found := toolchain.find(self.identity):
            self.code.set_compiled(found[0].TASKS[found[1] :])
        return bool(found)

    def can_share_module(self, other: "Executable") -> bool:
        is_built_alike = _toolchain(self.target, self.settings) == _toolchain(other.target, other.settings)
        return is_built_alike and self.text.interleaved == other.text.interleaved


# Modules are never unloaded, so neither are these.
_executables: dict[tuple[object, ...], Executable] = {}
_lock = forking.lock()
_queue: dict[Executable, None] = {}
_running: dict[Executable, threading.Event] = {}
_is_draining = False


def executable(text: Text) -> Executable:
    """This text's executable for the current settings, loaded from the cache if it is there."""
    key = text, *_toolchain(target.current(), settings.current())
    found = _executables.get(key) or _executables.setdefault(key, Executable(text))
    if not (found.look_up() or found.error):
        try:
            compiler.find(), compiler.python_headers()
        except NoCompiler as error:
            found.error = error
    return found


def has_worker() -> bool:
    """Whether the worker process is running, or can be started."""
    from tdsl.backends.cpu.building import worker

    return worker.can_start()


def start(wanted: Executable) -> None:
    """Have it compiled in the background."""
    if wanted in _running or (wanted in _queue and _is_draining):
        return
    from tdsl.backends.cpu.building import worker

    if worker.has_exited():
        return
    cache.prepare()  # now, since the folder may have been removed on purpose by the time that the build starts
    with _lock:
        _queue[wanted] = None
    _in_thread(_drain)  # if that fails, the next call tries again


def wait(wanted: Sequence[Executable]) -> None:
    """Waits until each is compiled or has an `error`. After Ctrl-C the build goes on, and a later call uses it."""
    from tdsl.backends.cpu.building import worker

    cache.prepare()
    finished = threading.Event()

    def run() -> None:
        try:
            left = list(dict.fromkeys(wanted))
            while left:
                batch = [each for each in left if each.can_share_module(left[0])]
                left = [each for each in left if each not in batch]
                _compile(batch)
        finally:
            finished.set()

    if worker.can_start() and not worker.has_exited() and _in_thread(run):
        finished.wait()
    else:
        run()


def _in_thread(run: Callable[[], None]) -> bool:
    """Gives whether the system allowed another thread."""
    try:
        threading.Thread(target=run, name="tdsl builds", daemon=True).start()
    except RuntimeError:
        return False
    return True


def _drain() -> None:
    global _is_draining
    with _lock:
        if _is_draining:
            return
        _is_draining = True
    while True:
        with _lock:
            alike = [each for each in _queue if each.can_share_module(next(iter(_queue)))]
            if not alike:
                _is_draining = False
                return
        sizes = accumulate(sum(map(len, each.text.functions)) for each in alike)
        _compile([each for each, size in zip(alike, sizes) if size <= _MOST_CHARACTERS] or alike[:1])


def _compile(batch: list[Executable]) -> None:
    """Builds them as one module. Any that another thread is already compiling are waited for instead."""
    finished = threading.Event()
    with _lock:
        others = [_running[each] for each in batch if each in _running]
        own = [each for each in dict.fromkeys(batch) if each not in _running]
        _running.update(dict.fromkeys(own, finished))
        for each in batch:
            _queue.pop(each, None)
    try:
        if own:
            with settings.config.override(**asdict(own[0].settings) | {"build": "wait"}):
                _build(own)
    finally:
        with _lock:
            for each in own:
                _running.pop(each, None)
        finished.set()
    for other in others:
        other.wait()


def _build(batch: list[Executable]) -> None:
    from tdsl.backends.cpu.building import worker

    try:
        worker.check_is_wanted()
        if batch := [each for each in batch if not each.is_cached()]:  # another process may have been quicker
            _build_module(batch)
    except worker.Exiting:
        pass
    except NoCompiler as error:
        for each in batch:
            each.error = error
            with suppress(Exception):
                each.look_up()  # with no working compiler, a module that another one built will do
    except Exception as error:
        if len(batch) == 1:
            batch[0].error = error
            return
        for each in batch:  # one by one, so that one bad kernel does not fail the rest
            _build([each])


def _build_module(batch: list[Executable]) -> None:
    import logging

    log, began = logging.getLogger("tdsl"), time.perf_counter()
    for each in batch:
        log.info("building %s", each.title)
    places = dict(zip(batch, accumulate((len(each.text.functions) for each in batch), initial=0)))
    contents = {each.identity: place for each, place in places.items()}
    tasks = toolchain.build(module([each.text for each in batch]), contents, batch[0].target).TASKS
    for each, place in places.items():
        each.code.set_compiled(tasks[place:])
    log.info("built %s in %.2f s", "; ".join(each.title for each in batch), time.perf_counter() - began)


def _toolchain(cpu: target.Target, chosen: settings.Settings) -> tuple[object, ...]:
    return cpu, chosen.cc, chosen.cache_dir


def _forget_other_threads() -> None:
    global _is_draining
    _is_draining = False
    _queue.clear()
    _running.clear()


forking.in_every_child(_forget_other_threads)
