"""The command line. A module that only some commands or formats need is imported when they run."""

import gc
import signal
import sys

from tdsl.cli.commands import commands

__all__ = ["main"]


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:  # nohup has chosen otherwise
            signal.signal(number, lambda number, frame: sys.exit(128 + number))  # unwinding deletes unfinished files
    try:
        commands(prog_name="tdsl")
    finally:
        gc.freeze()  # the process is ending, so a last collection would only delay it
