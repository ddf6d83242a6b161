"""A product for testing the cache with no compiler: a text file."""

import fcntl  # noqa: F401
import os
import tempfile  # noqa: F401  # imported now: an unprivileged user may be unable to read Python's own files

from tdsl.backends import cache

NOBODY = 65534


def fetch(text, during_build=lambda folder: None):
    """The text as it was loaded, and whether it had to be built."""
    built = []

    def build(folder):
        built.append(folder)
        (folder / "note").write_text(text)
        during_build(folder)

    return cache.fetch(cache.key(text), "note", build, lambda file: file.read_text()), bool(built)


def drop_privileges():
    """Root ignores permissions."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
