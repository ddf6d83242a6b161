"""Finds the files that are not Python: the grammar, the op library and the C core."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parents[1]


def folder(name: Literal["grammar", "kernels"]) -> Path:
    """Inside the package when installed, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name
