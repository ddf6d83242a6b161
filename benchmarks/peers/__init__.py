"""The forward rows in each peer's own terms, one module a library so that a process imports only its own."""

import importlib
from collections.abc import Callable, Mapping

from benchmarks.rows import Function


def loader(library: str) -> Callable[[], Mapping[str, Function]]:
    return lambda: vars(importlib.import_module(f"{__name__}.with_{library}"))
