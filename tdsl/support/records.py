"""Immutable dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for the compiler's many node types would be a
third of a warm start. Here only `__init__` is compiled, and it is mypy that refuses an assignment.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: _Class) -> _Class:
    """Each instance equals only itself."""
    made: Any = cls
    made.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would inspect the signature to write one
    dataclass(eq=False, repr=False)(made)
    if "__repr__" not in vars(cls):
        made.__repr__ = _repr
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: _Class) -> _Class:
    """Instances of one class are equal if their fields are."""
    made: Any = entity(cls)
    key = attrgetter("__class__", *[each.name for each in fields(made) if each.compare])
    made.__eq__ = lambda self, other: self is other or (other.__class__ is self.__class__ and key(self) == key(other))
    made.__hash__ = lambda self: hash(key(self))
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def node(cls: _Class) -> _Class:
    """A record that keeps its hash, since passes look whole trees up again and again."""
    made: Any = record(cls)
    of_fields = made.__hash__

    def remembered_hash(self: object) -> int:
        known = self.__dict__
        if "_hash" not in known:
            known["_hash"] = of_fields(self)
        return known["_hash"]  # type: ignore[no-any-return]

    made.__hash__ = remembered_hash
    return cls


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({shown})"
