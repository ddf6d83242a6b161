"""Standard error: messages, warnings and progress."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from tdsl.errors import TdslError

_PATIENCE_SECONDS = 1.0
_INTERRUPTED = 130

FAILURES = (TdslError, MemoryError, OSError)  # those that get a message, and no traceback

_count = ""  # what `counting` has on the screen


def wants_colour() -> bool | None:
    """None leaves it to click, which colours only a terminal."""
    return False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None


def report(kind: str, message: str, colour: str) -> None:
    lines = [click.style(line, fg=colour) if set(line) == {" ", "^"} else line for line in message.split("\n")]
    _erase_count()
    click.echo(click.style(f"{kind}: ", fg=colour, bold=True) + "\n".join(lines), err=True, color=wants_colour())


def report_failure(error: BaseException, prefix: str = "") -> None:
    if isinstance(error, MemoryError):
        report("MemoryError", prefix + (str(error) or "there is not enough memory"), "red")
    else:
        report(type(error).__name__ if isinstance(error, TdslError) else "error", prefix + str(error), "red")


@contextmanager
def plain_messages() -> Iterator[None]:
    """Show errors and warnings with nothing of Python's around them, and exit with the status for each."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *details, **more: report("warning", str(message), "yellow")
        try:
            yield
        except BrokenPipeError:  # click exits quietly
            raise
        except FAILURES as error:
            report_failure(error)
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@contextmanager
def counting(count: str) -> Iterator[None]:
    """As `progress`, for one of many steps: it shows at once, and stands for any progress inside the block."""
    global _count
    try:
        with progress(count):
            if sys.stderr.isatty():
                _count = count
                click.echo(f"{count}\r", err=True, nl=False)
            yield
    finally:
        _erase_count()
        _count = ""


def _erase_count() -> None:
    if _count:
        click.echo(f"{' ' * len(_count)}\r", err=True, nl=False)


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, a spinner and a clock for a block that lasts more than a second."""
    if _count or not sys.stderr.isatty():
        yield
        return
    finished = threading.Event()
    watcher = threading.Thread(target=_spin, args=(doing, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _spin(doing: str, finished: threading.Event) -> None:
    start = time.monotonic()
    if finished.wait(_PATIENCE_SECONDS):
        return
    from rich.console import Console

    with Console(stderr=True).status(doing) as status:
        while not finished.wait(0.1):
            status.update(f"{doing} ({time.monotonic() - start:.0f} s)")
