"""A call on xarray or pandas objects: their bare arrays in the program's order, and the labels for what comes back."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from tdsl.call.adapters import NUMPY, adapter_of, is_instance
from tdsl.call.alignment import check_labels
from tdsl.call.arguments import as_value
from tdsl.call.dimensions import Order, arranged, orders_of, restored
from tdsl.call.labelling import ResultAxis, index_names, labelled, labelled_like, result_axes
from tdsl.call.labels import (
    Agreement,
    LabelledAxis,
    axes_of,
    check_agree,
    check_not_broadcast,
    check_same_dimensions,
    is_labelled,
    is_xarray,
    labelled_axes,
)
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.builder import input_length
from tdsl.ir.index import Expr, Tensor
from tdsl.lang.rules.checks import Broadcasts
from tdsl.lang.source import Source

_Bind = Callable[[list[Any]], Binding]  # checks a call on bare arguments
_NEW = -1  # the position of an axis that was added to an input


def matched(source: Source, given: Sequence[Any], bind: _Bind, beside: Sequence[Any] = ()) -> "BareCall":
    """`beside` are any cotangents or tangents."""
    has_labels = any(is_labelled(each) or axes_of(each, "an argument") for each in (*given, *beside))
    return LabelledCall(source, given, bind) if has_labels else BareCall(given)


class BareCall:
    """A call without labels, in which everything stays as it is."""

    def __init__(self, arguments: Sequence[Any]) -> None:
        self.arguments = arguments

    def result(self, place: int, array: Any) -> Any:
        return array

    def gradient(self, place: int, array: Any) -> Any:
        return array

    def cotangents(self, given: Sequence[Any]) -> Sequence[Any]:
        return given

    def tangents(self, given: Sequence[Any]) -> Sequence[Any]:
        return given


class LabelledCall(BareCall):
    """Raises if the program would pair elements whose labels differ."""

    def __init__(self, source: Source, given: Sequence[Any], bind: _Bind) -> None:
        self._given, names = given, source.inputs
        axes = labelled_axes(zip(names, given, strict=True))
        check_same_dimensions([axis for each in axes.values() for axis in each])
        bare = {
            name: _bare(each, name) if name in axes or is_labelled(each) else each for name, each in zip(names, given)
        }
        movable = {name: each for name, each in axes.items() if is_labelled(given[names.index(name)])}
        orders = orders_of(source.uses, movable, {name: _rank(each, name) for name, each in bare.items()})
        self._orders = {names.index(name): order for name, order in orders.items()}
        super().__init__([arranged(each, orders[name]) if name in orders else each for name, each in bare.items()])

        self._axes = {
            (names.index(name), position): axis
            for name, each in axes.items()
            for position, axis in (_in_order(each, orders[name]) if name in orders else [(x.position, x) for x in each])
        }
        binding = bind(list(map(_stand_in, self.arguments, names)))
        self._program = binding.program
        origins = check_labels(self._program, self._axes)
        self._check_broadcasts(source)
        self._results: list[tuple[Order, list[ResultAxis]]] = []
        for result, paired in zip(self._program.results, origins, strict=True):
            # An axis that only broadcasting by name gave to its inputs is none of the result's.
            shape, indices = binding.shape(result.tensor), index_names(result.tensor, self._program)
            kept = [n for n, each in enumerate(paired) if shape[n] != 1 or {x.position for x, _ in each} != {_NEW}]
            order = tuple(kept.index(n) if n in kept else None for n in range(len(shape)))
            own = result_axes([indices[n] for n in kept], [shape[n] for n in kept], [paired[n] for n in kept])
            self._results.append((order, own))

    def result(self, place: int, array: Any) -> Any:
        """Another framework's array stays as it is, with its gradient."""
        order, axes = self._results[place]
        inputs = [each for each in self._given if is_labelled(each)]
        array = restored(array, order)
        return (
            labelled(array, self._program.results[place].name, axes, inputs) if inputs and _is_plain(array) else array
        )

    def gradient(self, place: int, array: Any) -> Any:
        """It is laid out and labelled as that input is."""
        if not is_labelled(given := self._given[place]):
            return array
        array = restored(array, self._orders.get(place, ()))
        return labelled_like(array, given) if _is_plain(array) else array

    def cotangents(self, given: Sequence[Any]) -> list[Any]:
        """The bare arrays, in the program's order. One that has its result's dimensions may have them in any order."""
        arrays, every = [], dict(self._axes)
        for n, (cotangent, (order, own)) in enumerate(zip(given, self._results, strict=True)):
            title = f"the cotangent of {self._program.results[n].name}"
            axes = _in_order_of(labelled_axes([(title, cotangent)]).get(title, []), [axis.name for axis in own])
            place = len(self._given) + n
            if len(axes) == len(own) and is_labelled(cotangent):
                order = tuple(None if axis is None else axes[axis].position for axis in order)
                every |= {(place, at): x for at, x in _in_order(sorted(axes, key=lambda x: x.position), order)}
            else:
                every |= {(place, axis.position): axis for axis in axes if axis.position < len(order)}
            arrays.append(_fitted(cotangent, title, order))
        check_labels(self._program, every)
        return arrays

    def tangents(self, given: Sequence[Any]) -> list[Any]:
        """Likewise. A bare one is laid out as its input is. A labelled one lends its labels to a bare input."""
        arrays, every = [], dict(self._axes)
        for place, (tangent, x) in enumerate(zip(given, self._program.inputs, strict=True)):
            title, own = f"the tangent of {x.name}", axes_of(self._given[place], x.name)
            axes = _in_order_of(labelled_axes([(title, tangent)]).get(title, []), [axis.name for axis in own])
            order = self._orders.get(place, ())
            if not own and isinstance(x, Tensor):
                every |= {(place, axis.position): axis for axis in axes if axis.position < len(x.shape)}
            elif len(axes) == len(own):
                for pair in zip(own, axes, strict=True):
                    check_agree(*pair, Agreement.WHOLE)
                order = tuple(None if axis is None else axes[axis].position for axis in order)
            arrays.append(_fitted(tangent, title, order))
        check_labels(self._program, every)
        return arrays

    def _check_broadcasts(self, source: Source) -> None:
        by_length: dict[Expr, LabelledAxis] = {
            input_length(source.inputs[place], n): axis for (place, n), axis in self._axes.items()
        }
        for check in source.checks_of(self._program):
            if isinstance(check, Broadcasts):
                for pair in combinations([by_length[length] for length in check.uses if length in by_length], 2):
                    check_not_broadcast(*pair)


def _in_order(axes: Sequence[LabelledAxis], order: Order) -> list[tuple[int, LabelledAxis]]:
    """Each with the position at which the program sees it."""
    return [
        (
            n,
            axes[0]._replace(position=_NEW, length=1, name=None, dimension=None, labels=None)
            if at is None
            else axes[at],
        )
        for n, at in enumerate(order)
        if axes
    ]


def _in_order_of(axes: list[LabelledAxis], names: Sequence[Any]) -> list[LabelledAxis]:
    """In the order of `names`, if they have just those. Then only their labels are left to compare."""
    by_name = {axis.name: axis for axis in axes}
    if None in by_name or len(axes) != len(names) or by_name.keys() != set(names) or len(by_name) < len(axes):
        return axes
    return [by_name[name]._replace(dimension=None) for name in names]


def _fitted(given: Any, name: str, order: Order) -> Any:
    """One of the wrong rank is left for its caller to refuse."""
    if given is None:
        return None
    array = _bare(given, name)
    needs_moving = order != tuple(range(len(order))) and _rank(array, name) == len(order) - order.count(None)
    return arranged(np.asarray(adapter_of(array).unwrap(array)), order) if needs_moving else array


def _bare(given: Any, name: str) -> Any:
    array = given.data if is_xarray(given) else given
    return as_value(array, name) if is_labelled(array) or adapter_of(array) is NUMPY else array


def _stand_in(array: Any, name: str) -> Any:
    found = adapter_of(array).stand_in(array, name)
    return np.broadcast_to(np.zeros((), found.dtype.numpy), found.shape) if isinstance(found, ArrayType) else found


def _rank(array: Any, name: str) -> int:
    return int(array.ndim if hasattr(array, "ndim") else 0 if array is None else np.ndim(as_value(array, name)))


def _is_plain(array: Any) -> bool:
    return isinstance(array, np.ndarray) or is_instance(array, "dask.array", "Array")
