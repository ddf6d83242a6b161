"""The command line. A module that only some commands or formats need is imported when they run."""

import gc

from tdsl.cli.commands import commands

__all__ = ["main"]


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    try:
        commands(prog_name="tdsl")
    finally:
        gc.freeze()  # the process is ending, so a last collection would only delay it
