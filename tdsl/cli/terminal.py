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


def wants_colour() -> bool | None:
    """None leaves it to click, which colours only a terminal."""
    return False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None


def report(kind: str, message: str, colour: str) -> None:
    lines = [click.style(line, fg=colour) if set(line) == {" ", "^"} else line for line in message.split("\n")]
    click.echo(click.style(f"{kind}: ", fg=colour, bold=True) + "\n".join(lines), err=True, color=wants_colour())


@contextmanager
def plain_messages() -> Iterator[None]:
    """Show errors and warnings with nothing of Python's around them, and exit with the status for each."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *details, **more: report("warning", str(message), "yellow")
        try:
            yield
        except TdslError as error:
            report(type(error).__name__, str(error), "red")
            sys.exit(1)
        except MemoryError as error:
            report("MemoryError", str(error) or "there is not enough memory", "red")
            sys.exit(1)
        except BrokenPipeError:  # click exits quietly
            raise
        except OSError as error:
            report("error", str(error), "red")
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, a spinner and a clock for a block that lasts more than a second."""
    if not sys.stderr.isatty():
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
