"""What happens between a user's call and an op, for operands from other libraries. Ops call each other directly."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from types import EllipsisType, NoneType
from typing import Any

import numpy as np

from tdsl.call.adapters import adapter_of
from tdsl.call.foreign import refuse_lazy
from tdsl.call.graph_breaks import between_graphs
from tdsl.call.labels import is_labelled
from tdsl.tensors.declaring import Op
from tdsl.tensors.pairing import check_operands
from tdsl.tensors.symbolic import active_tracer
from tdsl.tensors.tensor import Tensor

_PLAIN = frozenset({Tensor, np.ndarray, bool, int, float, complex, str, slice, NoneType, EllipsisType})
_DEEPEST = 2  # as in `add_n([a, b])`, or a tuple of lists as an index


@cache
def entry_point(op: Op, method: str | None = None) -> Callable[..., Any]:
    """The op as users call it: as a function, or as the method of that name."""
    function, name, is_raw = op.function, op.names[0], op.raw

    @between_graphs
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if (tracer := active_tracer()) is not None:
            return tracer.call(method or name, function, args, kwargs, "method" if method else "function")
        if is_raw:
            return function(*args, **kwargs)
        given = (*args, *kwargs.values()) if kwargs else args
        for each in given:
            if type(each) not in _PLAIN:
                return call_with_others(args, kwargs, list(_others(given, _DEEPEST)))
        return function(*args, **kwargs)

    def call_with_others(args: tuple[Any, ...], kwargs: dict[str, Any], others: list[Any]) -> Any:
        for each in others:
            refuse_lazy(each, f"an argument of {name}")
        if sum(map(is_labelled, others)) > 1:
            check_operands(name, function, args, kwargs)
        return _on_borrowed(function, args, kwargs, [each for each in others if adapter_of(each).moves_memory])

    call.__module__, call.__qualname__ = "tdsl", f"Tensor.{method}" if method else name  # where pickle looks for it
    return call


def _others(values: Iterable[Any], depth: int) -> Iterator[Any]:
    for value in values:
        if type(value) in (list, tuple):
            if depth and not _PLAIN.issuperset(map(type, value)):
                yield from _others(value, depth - 1)
        elif type(value) not in _PLAIN and not isinstance(value, np.generic | np.dtype):
            yield value


def _on_borrowed(function: Callable[..., Any], args: Any, kwargs: dict[str, Any], lent: list[Any]) -> Any:
    """An array that its library may move is pinned only if a view or a pending gradient still needs it afterwards."""
    if not lent:
        return function(*args, **kwargs)
    arrays = {id(each): adapter_of(each).borrow(each, "an operand") for each in lent}
    alive = [(each, weakref.ref(_owner(arrays[id(each)]))) for each in lent]
    result = function(*_swapped(args, arrays), **dict(zip(kwargs, _swapped(tuple(kwargs.values()), arrays))))
    arrays.clear()
    for each, array in alive:
        if array() is not None:
            adapter_of(each).pin(each)
    return result


def _swapped(value: Any, arrays: dict[int, Any], depth: int = _DEEPEST + 1) -> Any:
    if depth and type(value) in (list, tuple):
        return type(value)([_swapped(item, arrays, depth - 1) for item in value])
    return arrays.get(id(value), value)


def _owner(array: Any) -> Any:
    """What every view of the array keeps alive."""
    return array.base if isinstance(array.base, np.ndarray) else array
