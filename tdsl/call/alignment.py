"""Which axes of its inputs and results a program pairs up, so that labels can be compared and passed on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from tdsl.call.labelling import Origins, index_names
from tdsl.call.labels import Agreement, LabelledAxis, check_agree, check_named_in_place
from tdsl.ir.analysis.facts import expressions, is_box
from tdsl.ir.analysis.linear import ONE, slope
from tdsl.ir.index import (
    Body,
    Boundary,
    Expr,
    Index,
    Loop,
    Program,
    Ranked,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    walk,
)
from tdsl.ir.limits import deep_stack

_Axis = tuple[int, int]  # an argument's position (inputs first, then results), and one of its axes
_Pairings = dict[_Axis, Agreement]  # the axes that an axis is paired with, and what their labels must satisfy
# In a loop a tensor has one more axis, that of the steps, whose subscript is always the loop's index. So
# `v = a[t]; total += v*b[t]` pairs a with b, as `v[t] = a[t]; total = sum_t v[t]*b[t]` does.
_Place = int | Index
_Origins = defaultdict[str, dict[_Place, _Pairings]]  # by a tensor's name
_Access = tuple[str, Mapping[_Place, Expr]]  # a tensor's name, and its subscripts
_NOTHING, _EVERYTHING = Agreement(0), ~Agreement(0)


def check_labels(program: Program, axes: Mapping[_Axis, LabelledAxis]) -> list[list[Origins]]:
    """Refuses a call that would pair elements whose labels differ. Gives the origins of each axis of each result."""
    found = _analysed(program, frozenset(axes))
    for place in dict.fromkeys(place for place, _ in axes):
        own = [key for key in axes if key[0] == place]
        check_named_in_place([axes[key] for key in own], [found.indices[key] for key in own])
    for (first, second), asked in found.pairs.items():
        check_agree(axes[first], axes[second], asked)
    return [
        [[(axes[key], asked) for key, asked in paired.items() if key in axes] for paired in result]
        for result in found.results
    ]


class _Analysis(NamedTuple):
    pairs: dict[tuple[_Axis, _Axis], Agreement]  # of labelled axes
    indices: defaultdict[_Axis, set[str]]  # the names of those that run along each, also in intermediates
    results: list[list[_Pairings]]


@lru_cache(maxsize=256)
@deep_stack()
def _analysed(program: Program, labelled: frozenset[_Axis]) -> _Analysis:
    inputs = len(program.inputs)
    cotangents = [origin for origin in labelled if origin[0] >= inputs]
    # A gradient sums over what an input is paired with, so with cotangents even unlabelled inputs are followed.
    origins: _Origins = defaultdict(dict)
    for place, each in enumerate(program.inputs):
        axes = range(len(each.shape) if isinstance(each, Tensor) else 0)
        origins[each.name] = {n: {(place, n): _EVERYTHING} for n in axes if cotangents or (place, n) in labelled}
    pairs: dict[tuple[_Axis, _Axis], Agreement] = {}
    indices: defaultdict[_Axis, set[str]] = defaultdict(set)

    def pair(first: _Pairings, second: _Pairings, asked: Agreement) -> None:
        for (a, of_a), (b, of_b) in product(first.items(), second.items() if asked else ()):
            if a != b:
                key = min(a, b), max(a, b)
                pairs[key] = pairs.get(key, _NOTHING) | (asked & of_a & of_b)

    def follow(statement: Statement, around: tuple[Loop, ...]) -> bool:
        parts = list(walk(*expressions(statement)))
        accesses = _accesses(statement, parts, around)
        uses: dict[Expr, _Pairings] = {}
        for subscript, found in _subscripted(accesses, origins):
            pair(uses.setdefault(subscript, {}), found, _agreement(subscript, subscript, {}))
            _merge(uses[subscript], found, _EVERYTHING)
            for origin in () if _is_gather(subscript) else found:
                indices[origin].update(index.name for index in subscript.free)
        bounded = _bounded_by(parts)
        for first, second in combinations(uses, 2):
            pair(uses[first], uses[second], _agreement(first, second, bounded))
        return _pass_on(statement, around, uses, bounded, origins)

    def follow_all(body: Body, around: tuple[Loop, ...]) -> bool:
        """Whether any axis has gained a pairing."""
        gained = False
        for item in body:
            if isinstance(item, Statement):
                gained |= follow(item, around)
                continue
            for carry in item.carries:
                gained |= _inherit(carry.current, [carry.initial, carry.updated], origins)
            gained |= follow_all(item.test + item.body, (*around, item))
            for carry in item.carries:
                gained |= _inherit(carry.final, [carry.initial, carry.updated], origins)
        return gained

    while follow_all(program.body, ()) and program.has_loops:
        pass  # what a step leaves in the state meets the next step's reads
    for place, axis in cotangents:
        found = origins[program.results[place - inputs].tensor.name].get(axis, {})
        pair(found, {(place, axis): _EVERYTHING}, _EVERYTHING)
        indices[place, axis].add(index_names(program.results[place - inputs].tensor, program)[axis])
    for met in _met_by_unlabelled(pairs, labelled):
        pair(met, {origin: asked for origin, asked in met.items() if origin in cotangents}, _EVERYTHING)
    results = [[origins[x.tensor.name].get(n, {}) for n in range(len(x.tensor.shape))] for x in program.results]
    return _Analysis({key: pairs[key] for key in sorted(pairs) if labelled.issuperset(key)}, indices, results)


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


def _placed(subscripts: Sequence[Expr], around: Sequence[Loop]) -> dict[_Place, Expr]:
    placed: dict[_Place, Expr] = dict(enumerate(subscripts))
    return placed | {loop.steps.index: loop.steps.index for loop in around}


def _accesses(statement: Statement, parts: Iterable[Expr], around: Sequence[Loop]) -> list[_Access]:
    """Its reads, the elements that it changes, and the conditions that decide whether its step runs."""
    found = [(part.tensor, part.subscripts) for part in parts if isinstance(part, Read)]
    found += [(base, statement.subscripts) for base in _kept(statement)]
    found += [(loop.running, ()) for loop in around if loop.running]
    return [(tensor.name, _placed(subscripts, around)) for tensor, subscripts in found]


def _kept(statement: Statement) -> list[Tensor]:
    """An update's base, unless every element is replaced."""
    if not isinstance(statement, Update):
        return []
    whole = Counter((span.index, span.stop) for span in statement.ranges)
    covers = is_box(statement) and whole == Counter(zip(statement.subscripts, statement.target.shape))
    return [] if statement.op is None and covers else [statement.base]


def _subscripted(accesses: Sequence[_Access], origins: _Origins) -> Iterator[tuple[Expr, _Pairings]]:
    """Each subscript of an axis that has labels.

    `x[t+1] - x[t]` could be labelled by its first or its second operand, so it need not start at x's first label.
    """
    written: dict[tuple[str, _Place], dict[Expr, None]] = {}
    for tensor, subscripts in accesses:
        for axis, subscript in subscripts.items():
            if origins[tensor].get(axis):
                written.setdefault((tensor, axis), {})[subscript] = None
    for (tensor, axis), distinct in written.items():
        asked = _EVERYTHING if len(distinct) == 1 else ~Agreement.START
        for subscript in distinct:
            yield subscript, {origin: own & asked for origin, own in origins[tensor][axis].items()}


def _pass_on(
    statement: Statement,
    around: Sequence[Loop],
    uses: Mapping[Expr, _Pairings],
    bounded: Mapping[Index, frozenset[Index]],
    origins: _Origins,
) -> bool:
    """Each axis of the target inherits the pairings of the axes that are read with the same indices."""
    gained = _inherit(statement.target, _kept(statement), origins)
    for axis, own in _placed(statement.subscripts, around).items():
        inherited = origins[statement.target.name].setdefault(axis, {})
        for subscript, found in uses.items():
            gained |= _merge(inherited, found, _agreement(own, subscript, bounded))
    return gained


def _inherit(heir: Tensor, sources: Iterable[Tensor], origins: _Origins) -> bool:
    axes = [each for source in sources for each in origins[source.name].items()]
    return True in [_merge(origins[heir.name].setdefault(axis, {}), found, _EVERYTHING) for axis, found in axes]


def _merge(into: _Pairings, found: _Pairings, asked: Agreement) -> bool:
    """Whether `into` has gained anything."""
    before = dict(into)
    for origin, own in found.items():
        if own & asked:
            into[origin] = into.get(origin, _NOTHING) | (own & asked)
    return into != before


def _bounded_by(parts: Iterable[Expr]) -> dict[Index, frozenset[Index]]:
    """For the `j` of `sum_{j <= i}`, the `i`."""
    ranges = [each for part in parts if isinstance(part, Reduce | Ranked) for each in part.ranges]
    return {r.index: r.start.free | r.stop.free for r in ranges if not (_is_gather(r.start) or _is_gather(r.stop))}


def _agreement(a: Expr, b: Expr, bounded: Mapping[Index, frozenset[Index]]) -> Agreement:
    """What the labels of two axes must satisfy, if one statement reads them at these subscripts."""
    if a == b:
        return _EVERYTHING if a.free or _is_gather(a) else Agreement.ORDER  # `a[i,0] * b[i,0]` picks any two columns
    first, second = (each.free.union(*[bounded.get(index, ()) for index in each.free]) for each in (a, b))
    if first.isdisjoint(second) or _is_gather(a) or _is_gather(b):
        return _NOTHING
    asked = Agreement.WHOLE | Agreement.ORDER if a.free == b.free else Agreement.WHOLE
    return asked if _leading(a, bounded).isdisjoint(_leading(b, bounded)) else asked | Agreement.STEP


def _leading(subscript: Expr, bounded: Mapping[Index, frozenset[Index]]) -> set[Index]:
    """The indices that move it on by one place with each of their steps, and those that bound such an index."""
    position = subscript.position if isinstance(subscript, Boundary) else subscript
    own = {index for index in position.free if slope(position, index) == ONE}
    return own.union(*[bounded.get(index, ()) for index in own])


def _is_gather(subscript: Expr) -> bool:
    return any(isinstance(part, Read) for part in walk(subscript))
