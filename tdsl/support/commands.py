"""Asks other programs about the machine."""

from collections.abc import Sequence


def output_lines(command: Sequence[str]) -> list[str]:
    """The lines that a program prints; none if it is missing or fails."""
    import subprocess  # slow to import, and only `tdsl doctor` comes here

    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return done.stdout.strip().splitlines()
