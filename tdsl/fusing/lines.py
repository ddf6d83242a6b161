"""Finds the user's own code on the stack."""

import dis
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FrameType
from typing import Any

from tdsl.errors import Span, TdslError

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
    try:
        return function(*args, **kwargs)
    except (TypeError, AttributeError) as error:
        if type(error) in (TypeError, AttributeError) and "Tensor" in str(error):  # as in "must be Tensor, not Tensor"
            hint = "a fused function sees tdsl tensors: use their methods, or the functions of tdsl and NumPy"
            error.args = (f"{error}\n  {hint}",)
        raise
    except ValueError as error:
        if isinstance(error.__cause__, TdslError):  # NumPy hides the reason why it cannot store a tensor in an array
            raise error.__cause__ from None
        raise


def is_result_dropped() -> bool:
    """Whether the call that the user's code is making is a statement by itself."""
    frame = next(user_frames(), None)
    later = [step.opname for step in dis.get_instructions(frame.f_code) if step.offset > frame.f_lasti] if frame else []
    return later[:1] == ["POP_TOP"] or later[:2] == ["CALL", "POP_TOP"]


def user_line() -> Span | None:
    frame = next(user_frames(), None)
    if frame is None:
        return None
    filename, number = frame.f_code.co_filename, frame.f_lineno or 1
    line = linecache.getline(filename, number, frame.f_globals).strip() or f"in {frame.f_code.co_name}"
    return Span("\n" * (number - 1) + line, number - 1, number - 1 + len(line), filename)
