"""Values inside tuples, lists, dicts and slices."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Any

DICTS = (dict, OrderedDict)


def is_sequence(value: Any) -> bool:
    """A tuple, a list or a named tuple."""
    return type(value) in (tuple, list) or (isinstance(value, tuple) and hasattr(value, "_make"))


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """The same nesting, around what `change` makes of each value inside."""
    if is_sequence(value):
        return getattr(type(value), "_make", type(value))([mapped(item, change) for item in value])
    if type(value) in DICTS:
        return type(value)({key: mapped(item, change) for key, item in value.items()})
    if type(value) is slice:
        return slice(*mapped((value.start, value.stop, value.step), change))
    return change(value)


def containers_in(value: Any) -> Iterator[Any]:
    if is_sequence(value) or type(value) in DICTS:
        yield value
        for item in value.values() if type(value) in DICTS else value:
            yield from containers_in(item)


def flattened(value: Any) -> list[Any]:
    found: list[Any] = []
    mapped(value, found.append)
    return found
