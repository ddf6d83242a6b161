"""A kernel's inputs and results as Python sees them: parameters, and a named tuple."""

import inspect
import keyword
import unicodedata
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from tdsl.errors import TdslError
from tdsl.support.suggestions import suggestion


class CallError(TdslError, TypeError):
    """An argument is missing, unknown or given twice."""


def python_names(names: Sequence[str]) -> tuple[str, ...]:
    """A Python keyword gains as many `_` as make it unique."""

    def spelled(name: str) -> str:
        if keyword.iskeyword(name):
            while name in names or keyword.iskeyword(name):
                name += "_"
        return name

    return tuple(map(spelled, names))


class Parameters:
    def __init__(self, title: str, names: tuple[str, ...], defaults: Mapping[str, Any]) -> None:
        self._title, self._names, self._defaults = title, names, defaults
        self._spelled = python_names(names)
        self._input_of = dict(zip(self._spelled + names, names * 2, strict=True))

    def in_order(
        self, args: Sequence[Any], kwargs: Mapping[str, Any], fallbacks: Mapping[str, Any] | None = None
    ) -> tuple[Any, ...]:
        """One value for each input; `fallbacks` are used for those that are not given and have no default."""
        if len(args) == len(self._names) and not kwargs:
            return tuple(args)
        if len(args) > len(self._names):
            raise self._error(f"takes {len(self._names)} but was given {len(args)} positional arguments")
        given = dict(zip(self._names, args, strict=False))
        for written, value in kwargs.items():
            name = self._input_of.get(written) or self._input_of.get(unicodedata.normalize("NFKC", written))
            if name is None:
                unfilled = [each for each in self._names if each not in given and each not in kwargs]
                raise self._error(f"has no input called {written}{suggestion(written, unfilled or self._names)}")
            if name in given:
                raise self._error(f"was given {name} twice")
            given[name] = value
        given = {**(fallbacks or {}), **self._defaults, **given}
        try:
            return tuple([given[name] for name in self._names])
        except KeyError:
            missing = [name for name in self._names if name not in given]
            raise self._error(f"is missing {', '.join(missing)}") from None

    def signature(self) -> inspect.Signature:
        parameters = []
        kind: Any = inspect.Parameter.POSITIONAL_OR_KEYWORD
        after_default = False
        for name, spelled in zip(self._names, self._spelled, strict=True):
            if after_default and name not in self._defaults:
                kind = inspect.Parameter.KEYWORD_ONLY  # the only way that Python can show this order
            after_default |= name in self._defaults
            parameters.append(
                inspect.Parameter(spelled, kind, default=self._defaults.get(name, inspect.Parameter.empty))
            )
        return inspect.Signature([*parameters, inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None)])

    def _error(self, fault: str) -> CallError:
        shown = [f"{name}={self._defaults[name]!r}" if name in self._defaults else name for name in self._names]
        return CallError(
            f"{self._title} {fault}", hint=f"its inputs are {', '.join(shown)}" if shown else "it has no inputs"
        )


@cache
def results_class(names: tuple[str, ...]) -> Callable[..., tuple[Any, ...]]:
    """The named tuple for several results."""
    fields = python_names(names)
    members: dict[str, Any] = {
        # namedtuple refuses a leading underscore, and pickle cannot find a class that is made here.
        **{name: property(itemgetter(n)) for n, name in enumerate(fields) if name[0] == "_" and name[:2] != "__"},
        "__reduce__": lambda self: (unpickle_results, (names, tuple(self))),
        "__slots__": (),
    }
    return type("Results", (namedtuple("Results", fields, rename=True),), members)


def unpickle_results(names: tuple[str, ...], values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Pickles name this function, so it must stay here."""
    return results_class(names)(*values)
