"""Finds the user's own code on the stack."""

import linecache
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FrameType
from typing import Any

from tdsl.errors import Span

_LIBRARIES = {*sys.stdlib_module_names, "tdsl", "numpy", "scipy", "torch", "jax", "jaxlib", "dask", "xarray", "pandas"}


def is_users(module: str | None) -> bool:
    return (module or "__main__").partition(".")[0] not in _LIBRARIES


def user_frames() -> Iterator[FrameType]:
    """From the innermost out, as far as the function that is being traced."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not run_traced.__code__:
        if is_users(frame.f_globals.get("__name__")):
            yield frame
        frame = frame.f_back


def run_traced(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """Its frame marks where a trace begins."""
    return function(*args, **kwargs)


def user_line() -> Span | None:
    frame = next(user_frames(), None)
    if frame is None:
        return None
    filename, number = frame.f_code.co_filename, frame.f_lineno or 1
    line = linecache.getline(filename, number, frame.f_globals).strip() or f"in {frame.f_code.co_name}"
    return Span("\n" * (number - 1) + line, number - 1, number - 1 + len(line), filename)
