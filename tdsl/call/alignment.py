"""Which axes of its inputs and results a program pairs up, so that their labels can be compared."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any

from tdsl.call.labels import Agreement, check_agree, check_named_in_place, labelled_axes
from tdsl.ir.index import Expr, Index, Program, Read, Reduce, Statement, Tensor, Update, walk
from tdsl.ir.limits import deep_stack

_Axis = tuple[int, int]  # an argument's position (inputs first, then results), and one of its axes
_Pairings = dict[_Axis, Agreement]  # the axes that an axis is paired with, and what their labels must satisfy
_NOTHING, _EVERYTHING = Agreement(0), ~Agreement(0)


def check_labels(program: Program, inputs: Sequence[Any], cotangents: Sequence[Any] = ()) -> None:
    """Refuses a call that would pair elements whose labels differ."""
    names = [each.name for each in program.inputs] + [f"the cotangent of {each.name}" for each in program.results]
    labelled = labelled_axes(zip(names, [*inputs, *cotangents]))
    axes = {(names.index(name), axis.position): axis for name, each in labelled.items() for axis in each}
    if not axes:
        return
    pairs, subscripts = _analysed(program, frozenset(axes))
    for name, each in labelled.items():
        check_named_in_place(each, subscripts.get(names.index(name), {}))
    for (first, second), asked in pairs.items():
        check_agree(axes[first], axes[second], asked)


@lru_cache(maxsize=256)
@deep_stack()
def _analysed(
    program: Program, labelled: frozenset[_Axis]
) -> tuple[dict[tuple[_Axis, _Axis], Agreement], dict[int, dict[Hashable, set[int]]]]:
    """The pairs of labelled axes; and for each argument, the axes whose whole subscript is each index."""
    places = {each.name: place for place, each in enumerate(program.inputs)}
    inputs = len(places)
    cotangents = [origin for origin in labelled if origin[0] >= inputs]
    # A gradient sums over what an input is paired with, so with cotangents even unlabelled inputs are followed.
    origins: dict[tuple[str, int], _Pairings] = {
        (each.name, axis): {(place, axis): _EVERYTHING}
        for place, each in enumerate(program.inputs)
        for axis in range(len(each.shape) if isinstance(each, Tensor) else 0)
        if cotangents or (place, axis) in labelled
    }
    pairs: dict[tuple[_Axis, _Axis], Agreement] = {}
    subscripts: dict[int, dict[Hashable, set[int]]] = {}

    def pair(first: _Pairings, second: _Pairings, asked: Agreement) -> None:
        for (a, of_a), (b, of_b) in product(first.items(), second.items() if asked else ()):
            if a != b:
                key = min(a, b), max(a, b)
                pairs[key] = pairs.get(key, _NOTHING) | (asked & of_a & of_b)

    def note(place: int, written: Sequence[Expr]) -> None:
        for axis, subscript in enumerate(written):
            if isinstance(subscript, Index):
                subscripts.setdefault(place, {}).setdefault(subscript.name, set()).add(axis)

    for statement in program.statements:
        parts = list(walk(statement.value, *statement.subscripts))
        reads = [(part.tensor.name, part.subscripts) for part in parts if isinstance(part, Read)]
        bases = [(statement.base.name, statement.subscripts)] if isinstance(statement, Update) else []
        for tensor, written in reads + bases:
            if tensor in places:
                note(places[tensor], written)
        uses: dict[Expr, _Pairings] = {}
        for subscript, found in _subscripted(reads + bases, origins):
            pair(uses.setdefault(subscript, {}), found, _agreement(subscript, subscript, {}))
            _merge(uses[subscript], found, _EVERYTHING)
        bounded = _bounded_by(parts)
        for first, second in combinations(uses, 2):
            pair(uses[first], uses[second], _agreement(first, second, bounded))
        _pass_on(statement, uses, bounded, origins)
        for place, result in enumerate(program.results, inputs):
            if result.tensor == statement.target:
                note(place, statement.subscripts)
    for place, axis in cotangents:
        found = origins.get((program.results[place - inputs].tensor.name, axis), {})
        pair(found, {(place, axis): _EVERYTHING}, _EVERYTHING)
    for met in _met_by_unlabelled(pairs, labelled):
        pair(met, {origin: asked for origin, asked in met.items() if origin in cotangents}, _EVERYTHING)
    return {key: pairs[key] for key in sorted(pairs) if labelled.issuperset(key)}, subscripts


def _met_by_unlabelled(
    pairs: Mapping[tuple[_Axis, _Axis], Agreement], labelled: frozenset[_Axis]
) -> Iterable[_Pairings]:
    """For each axis without labels, those with labels that it is paired with."""
    met: dict[_Axis, _Pairings] = {}
    for (first, second), asked in pairs.items():
        if (first in labelled) != (second in labelled):
            bare, other = (second, first) if first in labelled else (first, second)
            met.setdefault(bare, {})[other] = asked
    return met.values()


def _subscripted(
    accesses: Sequence[tuple[str, Sequence[Expr]]], origins: Mapping[tuple[str, int], _Pairings]
) -> Iterator[tuple[Expr, _Pairings]]:
    """Each subscript of an axis that has labels.

    `x[t+1] - x[t]` could be labelled by its first or its second operand, so it need not start at x's first label.
    """
    written: dict[tuple[str, int], dict[Expr, None]] = {}
    for tensor, subscripts in accesses:
        for axis, subscript in enumerate(subscripts):
            if origins.get((tensor, axis)):
                written.setdefault((tensor, axis), {})[subscript] = None
    for key, distinct in written.items():
        asked = _EVERYTHING if len(distinct) == 1 else ~Agreement.START
        for subscript in distinct:
            yield subscript, {origin: own & asked for origin, own in origins[key].items()}


def _pass_on(
    statement: Statement,
    uses: Mapping[Expr, _Pairings],
    bounded: Mapping[Index, frozenset[Index]],
    origins: dict[tuple[str, int], _Pairings],
) -> None:
    """Each axis of the target inherits the pairings of the axes that are read with the same indices."""
    for axis, own in enumerate(statement.subscripts):
        inherited = origins[statement.target.name, axis] = {}
        if isinstance(statement, Update):
            _merge(inherited, origins.get((statement.base.name, axis), {}), _EVERYTHING)
        for subscript, found in uses.items():
            _merge(inherited, found, _agreement(own, subscript, bounded))


def _merge(into: _Pairings, found: _Pairings, asked: Agreement) -> None:
    for origin, own in found.items():
        if own & asked:
            into[origin] = into.get(origin, _NOTHING) | (own & asked)


def _bounded_by(parts: Iterable[Expr]) -> dict[Index, frozenset[Index]]:
    """For the `j` of `sum_{j <= i}`, the `i`."""
    ranges = [each for part in parts if isinstance(part, Reduce) for each in part.ranges]
    return {r.index: r.start.free | r.stop.free for r in ranges if not (_is_gather(r.start) or _is_gather(r.stop))}


def _agreement(a: Expr, b: Expr, bounded: Mapping[Index, frozenset[Index]]) -> Agreement:
    """What the labels of two axes must satisfy, if one statement reads them at these subscripts."""
    if a == b:
        return _EVERYTHING if a.free or _is_gather(a) else Agreement.ORDER  # `a[i,0] * b[i,0]` picks any two columns
    first, second = (each.free.union(*[bounded.get(index, ()) for index in each.free]) for each in (a, b))
    if first.isdisjoint(second) or _is_gather(a) or _is_gather(b):
        return _NOTHING
    return Agreement.WHOLE | Agreement.ORDER if a.free == b.free else Agreement.WHOLE


def _is_gather(subscript: Expr) -> bool:
    return any(isinstance(part, Read) for part in walk(subscript))
