"""The back ends, which run typed programs. Each is imported on first use."""

from importlib import import_module
from typing import cast

from tdsl.backends.protocol import Backend


def named(name: str) -> Backend:
    return cast(Backend, import_module(f"{__name__}.{name}"))
