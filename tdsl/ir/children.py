"""Finds the children of an expression node from the annotations of its fields, so that no node lists them by hand."""

from collections.abc import Iterator
from dataclasses import fields, replace
from enum import Enum
from functools import cache
from itertools import islice
from typing import Any

NOT_A_CHILD = {"child": False}  # as a field's metadata


class _Holds(Enum):
    """By the field's annotation."""

    ONE = "Expr"
    OPTIONAL = "Expr | None"
    SEVERAL = "tuple[Expr, ...]"
    RANGES = "tuple[Range, ...]"  # each gives its start and its stop, and binds its index
    BOUND_INDEX = "Index"


_ONE, _OPTIONAL, _SEVERAL, _RANGES, _BOUND_INDEX = _Holds


@cache
def _slots(cls: type) -> tuple[tuple[str, _Holds], ...]:
    known = {each.value: each for each in _Holds}
    own = [each for each in fields(cls) if each.metadata != NOT_A_CHILD]
    for each in own:
        assert isinstance(each.type, str), "a module of nodes needs `from __future__ import annotations`"
        assert each.type in known or "Expr" not in each.type, f"{cls.__name__}.{each.name} would hide its children"
    return tuple([(each.name, known[str(each.type)]) for each in own if each.type in known])


def children_of(node: Any) -> tuple[Any, ...]:
    found: tuple[Any, ...] = ()
    values = node.__dict__
    for name, holds in _slots(node.__class__):
        value = values[name]
        if holds is _SEVERAL:
            found += value
        elif holds is _RANGES:
            found += tuple([bound for span in value for bound in (span.start, span.stop)])
        elif holds is not _BOUND_INDEX and value is not None:
            found += (value,)
    return found


def with_children(node: Any, children: tuple[Any, ...]) -> Any:
    changes: dict[str, Any] = {}
    values, rest = node.__dict__, iter(children)
    for name, holds in _slots(node.__class__):
        old = values[name]
        if holds is _SEVERAL:
            changes[name] = tuple(islice(rest, len(old)))
        elif holds is _RANGES:
            changes[name] = tuple([type(span)(span.index, next(rest), next(rest)) for span in old])
        elif holds is not _BOUND_INDEX and old is not None:
            changes[name] = next(rest)
    return replace(node, **changes) if changes else node


def bound_indices(node: Any) -> Iterator[Any]:
    for name, holds in _slots(node.__class__):
        if holds is _RANGES:
            yield from (span.index for span in getattr(node, name))
        elif holds is _BOUND_INDEX:
            yield getattr(node, name)
