"""Dictionaries used as caches of bounded size."""

from contextlib import suppress
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

_MOST_KEPT = 1024


def keep(memo: dict[_Key, _Value], key: _Key, value: _Value) -> _Value:
    """Adds to a memo, dropping its oldest entry when it is full. It takes no lock, so a fork cannot inherit one."""
    if len(memo) >= _MOST_KEPT:
        with suppress(KeyError, RuntimeError, StopIteration):  # another thread was quicker
            del memo[next(iter(memo))]
    memo[key] = value
    return value
