"""The command line. A module that only some commands or formats need is imported when they run."""

from tdsl.cli.commands import commands

__all__ = ["main"]


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    commands(prog_name="tdsl")
