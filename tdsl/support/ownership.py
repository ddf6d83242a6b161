"""Whether a file in the cache can be trusted. Modules and pickles are loaded from there, so they can run code."""

import os
import stat
from pathlib import Path


def tampering_risk(path: Path) -> str | None:
    """Why another user could have written there, with the remedy. None if nobody could, or the path is missing."""
    if not hasattr(os, "geteuid"):  # Windows has no such owners or modes, and keeps home folders private
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    if status.st_uid not in (0, os.geteuid()):
        return f"{path} belongs to another user: set TDSL_CACHE_DIR to a folder of your own"
    if status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        return f"other users may write to {path}: run `chmod go-w` on it, or set TDSL_CACHE_DIR to another folder"
    return None
