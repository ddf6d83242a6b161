"""How large a program may be, and room on Python's stack for any that is within those limits."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tdsl.errors import ProgramError, Span

MOST_CHARACTERS = 500_000
MOST_NESTING = 100  # brackets inside brackets, and definitions that call definitions
MOST_DEPTH = 1_000  # operations on the results of operations, after inlining: the terms of one sum
MOST_OPERATIONS = 50_000  # in all statements, after inlining
MOST_LOGSUMEXPS = 5  # one inside another: each computes what it covers twice
MOST_AXES = 64  # as NumPy

_FRAMES_PER_LEVEL = 30

_lock = threading.Lock()
_users = 0
_usual_limit = 0


def too_deep(span: Span | None) -> ProgramError:
    message = f"an expression may be at most {MOST_DEPTH:,} operations deep, with its definitions inlined"
    return ProgramError(message, span, hint="split it into several statements, or use a reduction")


def too_large(span: Span) -> ProgramError:
    message = f"a program may have at most {MOST_OPERATIONS:,} operations, with its definitions inlined"
    return ProgramError(message, span, hint="name a value that is used twice in a statement of its own")


def too_many_logsumexps(span: Span) -> ProgramError:
    message = f"at most {MOST_LOGSUMEXPS} logsumexps may stand one inside another"
    return ProgramError(message, span, hint="join them, as in logsumexp_{i,j}, or give the inner ones a statement")


@contextmanager
def deep_stack() -> Iterator[None]:
    """Lets a recursive pass walk the deepest tree allowed. Also a decorator: `@deep_stack()`.

    The recursion limit is shared by all threads, so it is put back when the last of them leaves.
    """
    global _users, _usual_limit
    with _lock:
        if not _users:
            _usual_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(_usual_limit + MOST_DEPTH * _FRAMES_PER_LEVEL)
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                sys.setrecursionlimit(_usual_limit)
