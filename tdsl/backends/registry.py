"""The back ends by name. Each is imported on first use."""

from importlib import import_module
from typing import cast

from tdsl.backends.protocol import Backend

_MODULES = {"cython": "cpu.backend", "numpy": "numpy", "cuda": "cuda"}


def named(name: str) -> Backend:
    return cast(Backend, import_module(f"tdsl.backends.{_MODULES[name]}"))
