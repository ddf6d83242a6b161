"""Limits on the size of a program, and enough stack to recurse over any program within them."""

import sys
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from tdsl.errors import ProgramError, Span
from tdsl.support.cpython import SharedChange, Undo
from tdsl.support.stacks import on_large_stack

MOST_CHARACTERS = 500_000
MOST_NESTING = 100  # brackets inside brackets, and definitions that call definitions
MOST_DEPTH = 1_000  # of an expression tree after inlining; `a + b + c + ...` is as deep as it has terms
MOST_OPERATIONS = 50_000  # in all statements, after inlining
MOST_LOGSUMEXPS = 5  # nested; each evaluates its body twice, so the code doubles with each level
MOST_LOOPS = 16  # one inside another, after inlining
MOST_AXES = 64  # as NumPy

_FRAMES_PER_LEVEL = 30

_P = ParamSpec("_P")
_T = TypeVar("_T")


def too_deep(span: Span | None) -> ProgramError:
    message = f"an expression may be at most {MOST_DEPTH:,} operations deep, with its definitions inlined"
    return ProgramError(message, span, hint="split it into several statements, or use a reduction")


def too_large(span: Span) -> ProgramError:
    message = f"a program may have at most {MOST_OPERATIONS:,} operations, with its definitions inlined"
    return ProgramError(message, span, hint="assign a repeated value to a name, in a statement of its own")


def too_many_loops(span: Span) -> ProgramError:
    message = f"at most {MOST_LOOPS} loops may be nested, with definitions inlined"
    return ProgramError(message, span, hint="a statement runs over its own indices without a loop")


def too_many_logsumexps(span: Span) -> ProgramError:
    message = f"at most {MOST_LOGSUMEXPS} logsumexps may be nested"
    return ProgramError(message, span, hint="merge them, as in logsumexp_{i,j}, or assign the inner ones to names")


def _raise_recursion_limit() -> Undo:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + MOST_DEPTH * _FRAMES_PER_LEVEL)
    return partial(sys.setrecursionlimit, usual)


class _ThisThread(threading.local):
    has_room = False  # so that an inner `deep_stack` costs next to nothing


_higher_recursion_limit = SharedChange(_raise_recursion_limit)
_this_thread = _ThisThread()


def _with_room(work: Callable[[], _T]) -> _T:
    with _higher_recursion_limit:
        try:
            _this_thread.has_room = True
            return work()
        finally:
            _this_thread.has_room = False


def deep_stack() -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """A decorator that lets a recursive function walk the deepest tree allowed, from any thread."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @wraps(function)
        def call(*args: _P.args, **kwargs: _P.kwargs) -> _T:
            if _this_thread.has_room:
                return function(*args, **kwargs)
            return on_large_stack(partial(_with_room, partial(function, *args, **kwargs)))

        return call

    return decorate
