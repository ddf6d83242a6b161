"""What a fused function reads beside its arguments: globals, closure variables, and the arrays that objects hold.

NumPy would compute `weights * 2` at once, and the trace would keep that result for ever. So the function runs as a
copy, in whose globals and closure each array is a traced tensor. Each call then fetches the array by the same route.
"""

import inspect
import sys
from collections.abc import Callable, Mapping
from functools import partial
from operator import getitem, is_
from types import (
    CellType,
    CodeType,
    FrameType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from tdsl.call.adapters import is_instance
from tdsl.errors import ArgumentError, TdslError
from tdsl.fusing.arguments import as_input, dtype_of, is_array
from tdsl.fusing.bytecode import names_in
from tdsl.fusing.lines import is_users
from tdsl.fusing.nesting import DICTS, flattened, is_sequence
from tdsl.fusing.randomness import Randomness
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor

Fetch = Callable[[], Any]
Watch = tuple[Fetch, Any]  # the trace holds for as long as the first gives the second

_IMMUTABLE = (type(None), bool, int, float, complex, str)
_DEEPEST = 8  # containers and objects, one inside another
_MOST_ITEMS = 1024  # of a container whose items are followed
_MODULE_NAMES = ("__name__", "__builtins__", "__package__", "__spec__", "__loader__", "__file__")


class _Globals(dict[str, Any]):
    """Stands in for a module's globals. It holds only what the function assigns, so every read comes here."""

    def __init__(self, real: dict[str, Any], captures: "Captures") -> None:
        super().__init__({name: real[name] for name in _MODULE_NAMES if name in real})
        self.real, self.seen, self._captures = real, dict[str, Any](), captures

    def __missing__(self, name: str) -> Any:
        if name not in self.seen:
            _ = self.real[name]  # a KeyError sends Python on to the builtins
            self.seen[name] = self._captures.variable(name, partial(getitem, self.real, name))
        return self.seen[name]


class _Module:
    """Stands in for one of the user's modules."""

    def __init__(self, variables: _Globals) -> None:
        vars(self)["_variables"] = variables

    def __getattr__(self, name: str) -> Any:
        variables = self._variables
        return variables[name] if name in variables.real else getattr(sys.modules[variables["__name__"]], name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._variables[name] = value


class Captures:
    """`lift` makes a traced tensor of an array, from its name and the way to fetch it."""

    def __init__(self, function: Any, lift: Callable[[str, Fetch], Tensor]) -> None:
        self._variables: list[tuple[str, list[Watch]]] = []  # the watches for each that was read
        self._out_of_reach: list[tuple[str, Fetch]] = []  # the names for which there is no stand-in
        self.randomness = Randomness()
        self._lift, self._package = lift, (getattr(function, "__module__", None) or "").partition(".")[0]
        self._globals: dict[int, _Globals] = {}
        self._stand_ins: dict[int, tuple[Any, Any]] = {}  # by the original's id, with the original to keep that in use
        self._copies: list[tuple[str, Callable[[], list[Any]], list[Any]]] = []  # their items now, and at first
        self._lists: list[tuple[list[Any], int, list[Watch]]] = []  # their first lengths, and the watches on them
        self._holders: set[int] = set()  # the ids of the copies of objects that hold arrays
        self._codes: set[CodeType] = set()

    def variable(self, name: str, fetch: Fetch) -> Any:
        self._variables.append((name, watches := list[Watch]()))
        return self.substituted(name, fetch, watches)

    def substituted(self, name: str, fetch: Fetch, watches: list[Watch], depth: int = 0) -> Any:
        """What the function is to see in place of `fetch()`."""
        value = fetch()
        if is_array(value) and _has_tensor_dtype(value):
            return value if is_symbolic(value) else self._lift(name, fetch)
        if (is_sequence(value) or type(value) in DICTS) and len(value) <= _MOST_ITEMS and depth < _DEEPEST:
            return self._container(name, fetch, watches, depth)
        watches.append((fetch, value))
        self.randomness.note(value)
        if id(value) not in self._stand_ins and depth < _DEEPEST:
            self._stand_ins[id(value)] = value, value  # it may refer to itself
            self._stand_ins[id(value)] = value, self._stand_in(name, value, fetch, depth)
        return self._stand_ins.get(id(value), (value, value))[1]

    def function(self, original: Any) -> Any:
        return self.substituted("self", lambda: original, [])

    def _stand_in(self, name: str, value: Any, fetch: Fetch, depth: int) -> Any:
        if isinstance(value, FunctionType):
            inner = getattr(
                inspect.unwrap(value), "__globals__", {"__name__": "builtins"}
            )  # as under a library's decorator
            return self._function(value) if self._is_followed(value.__globals__) or self._is_followed(inner) else value
        if isinstance(value, ModuleType):
            return _Module(self._globals_for(vars(value))) if self._is_followed(vars(value)) else value
        if isinstance(value, MethodType):
            owner = self.substituted(name, lambda: value.__self__, [], depth + 1)
            return MethodType(self.substituted(name, lambda: value.__func__, [], depth + 1), owner)
        if type(value) is partial:
            function, args, keywords = self.substituted(name, lambda: (value.func, value.args, value.keywords), [])
            return partial(function, *args, **keywords)
        self._note_class(value)
        is_plain = type(value) is SimpleNamespace or is_instance(value, "torch.nn", "Module")
        is_plain |= getattr(type(value), "__new__", None) is object.__new__ and is_users(type(value).__module__)
        if (
            not (is_plain and hasattr(value, "__dict__"))
            or hasattr(type(value), "__del__")
            or hasattr(value, "__slots__")
        ):
            return value
        own = {key: self.substituted(key, lambda key=key: vars(fetch())[key], [], depth + 1) for key in vars(value)}  # type: ignore[misc]
        if not any(isinstance(each, Tensor) or id(each) in self._holders for each in flattened(own)):
            return value
        copy = SimpleNamespace() if type(value) is SimpleNamespace else object.__new__(type(value))
        vars(copy).update(own)
        self._note_copy(name, lambda: [*vars(copy).values()])
        self._holders.add(id(copy))
        return copy

    def _container(self, name: str, fetch: Fetch, watches: list[Watch], depth: int) -> Any:
        value = fetch()
        is_dict, own = type(value) in DICTS, list[Watch]()
        keys = list(value if is_dict else range(len(value)))
        items = [self.substituted(f"{name}_{key}", lambda key=key: fetch()[key], own, depth + 1) for key in keys]  # type: ignore[misc]
        is_same = all(item is value[key] for item, key in zip(items, keys))
        if all(type(item) in _IMMUTABLE for item in items):  # one watch is much quicker than one for each
            own = [(fetch, value) if type(value) is tuple else (partial(_has_items, fetch, _items_of(value)), True)]
        else:
            own.insert(0, (lambda: len(fetch()), len(value)))
        watches += own
        if is_same:
            self._lists += [(value, len(value), own)] if type(value) is list else []
            return value
        copy = type(value)(zip(keys, items)) if is_dict else getattr(type(value), "_make", type(value))(items)
        self._note_copy(name, lambda: [*(copy.values() if is_dict else copy)])
        return copy

    def _function(self, original: FunctionType) -> FunctionType:
        code, cells = original.__code__, original.__closure__ or ()
        self._codes.add(code)
        # The function's own assignments go to the real cell, if that holds a plain constant.
        followed = [_is_filled(cell) and type(cell.cell_contents) not in _IMMUTABLE for cell in cells]
        closure = tuple([CellType() if is_followed else cell for cell, is_followed in zip(cells, followed)])
        real = original.__globals__
        copy = FunctionType(
            code, self._globals_for(real) if self._is_followed(real) else real, original.__name__, None, closure
        )
        self._stand_ins[id(original)] = original, copy
        vars(copy).update(vars(original))
        for name, cell, new in zip(code.co_freevars, cells, closure):
            if _is_filled(cell):
                seen = self.variable(name, partial(getattr, cell, "cell_contents"))
                if new is not cell:
                    new.cell_contents = seen
                    self._note_copy(name, lambda new=new: [new.cell_contents])  # type: ignore[misc]
        copy.__defaults__ = self.substituted("default", lambda: original.__defaults__, [])
        copy.__kwdefaults__ = self.substituted("default", lambda: original.__kwdefaults__, [])
        return copy

    def _globals_for(self, real: dict[str, Any]) -> _Globals:
        if isinstance(real, _Globals):
            return real
        return self._globals.setdefault(id(real), _Globals(real, self))

    def _is_followed(self, variables: Mapping[str, Any]) -> bool:
        module, is_installed = variables.get("__name__") or "", "-packages" in (variables.get("__file__") or "")
        return is_users(module) and (module.partition(".")[0] == self._package or not is_installed)

    def _note_copy(self, name: str, items: Callable[[], list[Any]]) -> None:
        self._copies.append((name, items, items()))

    def note_frame(self, frame: FrameType) -> None:
        """Code that was reached some other way, as a method is, sees its real globals. They are watched too."""
        variables, code = frame.f_globals, frame.f_code
        if isinstance(variables, _Globals) or code in self._codes or not self._is_followed(variables):
            return
        self._codes.add(code)
        for name in names_in(code).globals & variables.keys():
            fetch: Fetch = partial(getitem, variables, name)
            self._variables.append((name, [(fetch, fetch())]))
            self._out_of_reach.append((name, fetch))
            self.randomness.note(fetch())

    def _note_class(self, owner: Any) -> None:
        """The attributes of a class, and the slots of an instance, have no stand-ins."""
        classes = [
            each for each in (owner if isinstance(owner, type) else type(owner)).__mro__ if is_users(each.__module__)
        ]
        for name, value in [item for each in classes for item in vars(each).items()]:
            if isinstance(value, np.ndarray | MemberDescriptorType):
                self._out_of_reach.append((name, partial(getattr, owner, name, None)))

    def watches(self) -> list[Watch]:
        """All but those on a log that the function appends to, and on a counter that it only adds to."""
        uses = list(map(names_in, self._codes))
        counters = {name for each in uses for name in each.counted} - {name for each in uses for name in each.read}
        logs = {id(watch) for items, length, own in self._lists if len(items) > length for watch in own}
        return [
            watch for name, own in self._variables if name not in counters for watch in own if id(watch) not in logs
        ]

    def arrays_out_of_reach(self) -> list[Fetch]:
        """The NumPy arrays that the function may have computed with, unseen."""
        mentioned = {name for code in self._codes for name in names_in(code).mentioned}
        return [fetch for name, fetch in self._out_of_reach if name in mentioned and isinstance(fetch(), np.ndarray)]

    def finish(self) -> None:
        """Carries out the function's assignments to globals, and refuses the changes that only a stand-in got."""
        self.randomness.check_unused(any(names_in(code).makes_unseeded_generator for code in self._codes))
        changed = [name for name, now, first in self._copies if list(map(id, now())) != list(map(id, first))]
        for variables in self._globals.values():
            for name in variables.keys() - {*_MODULE_NAMES, "__warningregistry__"}:
                if is_array(variables.real.get(name)) or any(map(is_symbolic, flattened(variables[name]))):
                    changed.append(name)
                else:
                    variables.real[name] = variables[name]
        if changed:
            message = (
                f"a fused function cannot assign to {changed[0]}, since its Python code runs only when it is traced"
            )
            raise ArgumentError(message, hint="return the new value, and assign it outside")


def is_unchanged(now: Any, before: Any) -> bool:
    """For two objects that are not one and the same."""
    if type(now) is tuple and type(before) is tuple:
        return len(now) == len(before) and all(map(is_unchanged, now, before))
    return type(now) is type(before) and type(now) in _IMMUTABLE and repr(now) == repr(before)


def _items_of(container: Any) -> list[Any]:
    return [*container, *container.values()] if type(container) in DICTS else [*container]


def _has_items(fetch: Fetch, before: list[Any]) -> bool:
    now = _items_of(fetch())
    return len(now) == len(before) and (all(map(is_, now, before)) or all(map(is_unchanged, now, before)))


def _has_tensor_dtype(array: Any) -> bool:
    try:
        dtype_of(as_input(array, "an array"), "an array")
    except TdslError:
        return False
    return True


def _is_filled(cell: CellType) -> bool:
    try:
        _ = cell.cell_contents
    except ValueError:
        return False
    return True
