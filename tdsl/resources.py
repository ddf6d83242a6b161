"""Finds the files that are not Python: the grammar, the op library and the C core."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["grammar", "kernels"]) -> Path:
    """Inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
