"""Stores the first places of each order that many elements use, so that it is found once, in a statement of its own.

    y[q,r] = f(max_n(s[q,n], rank=r), argmax_n(s[q,n], rank=r))

becomes a table t0[q,c,r], with the values at c = 0 and the positions at c = 1, which y reads. A long order is first cut
into parts. Threads share those, and a tile needs the values of only its own parts, so that s is never stored whole.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial, reduce

from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.analysis.facts import Site, expressions, has_reduction, is_plain, is_risky, map_sites, sites
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, plus, times
from tdsl.ir.analysis.signature import FEW, at_most
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Candidate,
    Expr,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Where,
    cast,
    integer,
    new_index,
    read,
)
from tdsl.ir.selections import (
    WIDER,
    as_length,
    candidate_of,
    has_selection,
    is_shared,
    most_values,
    ordering,
    places_wanted,
)
from tdsl.passes.placement.hoist import has_a_table
from tdsl.passes.split import Parts
from tdsl.passes.tables import Tables
from tdsl.support.records import record

# Of a selection with one plain range, the axes of its order, and the number of places that are wanted.
_Policy = Callable[[Reduce, Sequence[Range], Expr], Parts | None]

_EXACT = 2**24  # every type of 4 bytes holds the integers below this
_VALUES, _POSITIONS = ZERO, ONE
_NONE = integer(-1)


@record
class _Use:
    selection: Reduce
    candidate: Candidate
    axes: tuple[Range, ...]  # of its order, as they first appear in it
    places: Expr
    is_shared: bool

    @property
    def kind(self) -> Hashable:
        return self.candidate.op, self.candidate.beyond

    @property
    def key(self) -> Hashable:
        """Equal for those that can share a table. Only the positions of a plain range fit beside the values."""
        kind = None if all(map(is_plain, self.selection.ranges)) else self.kind
        return canonical(ordering(self.selection)), tuple(r.stop for r in self.axes), kind


@record
class _Table:
    """`direct[..., r]` has just what its uses want at place r, if there are no `pairs`.

    `pairs[..., c, slot]` has a value and its position plus one, or 0 past the last place. Without `parts`, the slot is
    the place. With them it counts the places of each part in turn, and `direct` has the slot of each place.
    """

    places: Expr
    direct: Tensor | None
    pairs: Tensor | None = None
    parts: Parts | None = None

    def element(self, at: tuple[Expr, ...], wanted: Candidate, *, is_inside: bool) -> Expr:
        def item(tensor: Tensor, last: tuple[Expr, ...], fill: Expr, *, is_inside: bool) -> Read:
            plain = read(tensor, (*at, *last))
            return plain if is_inside else replace(plain, unproven=frozenset({len(tensor.shape) - 1}), fill=fill)

        slot = wanted.rank
        if self.direct:
            slot = item(self.direct, (slot,), _NONE if self.pairs else wanted.beyond, is_inside=is_inside)
        if not self.pairs:
            return slot
        zero, is_inside = constant(0, self.pairs.dtype), is_inside and not self.direct
        value, serial = (item(self.pairs, (c, slot), zero, is_inside=is_inside) for c in (_VALUES, _POSITIONS))
        if not wanted.gives_position:
            return Where(wanted.dtype, apply("ne", serial, zero), cast(value, wanted.dtype), wanted.beyond)
        part = apply("floordiv", apply("max", slot, ZERO), self.places)
        return plus(plus(cast(serial, DType.int64), -1), times(part, self.parts.length) if self.parts else ZERO)


def tabulate_orders(program: Program, parts_of: _Policy) -> Program:
    """Values that each take a reduction are stored too, whether or not their order is, to keep their register tiles."""
    if not any(map(_has_selection, program.statements)):
        return program
    writer = _Writer(program, parts_of)
    for statement in program.statements:
        changed = map_sites(statement, partial(writer.visit, statement=statement))
        writer.statements.append(changed)
    return replace(program, body=tuple(writer.statements))


def _has_selection(statement: Statement) -> bool:
    return any(map(has_selection, expressions(statement)))


def _may_store(expr: Expr, site: Site, statement: Statement) -> bool:
    return has_a_table(expr, site, statement) and (site.always_reached or not is_risky(expr))


class _Writer:
    def __init__(self, program: Program, parts_of: _Policy) -> None:
        self.statements: list[Statement] = []
        self.visit = cache(self._visit)
        self._builder = Builder.beside(program)
        self._values = Tables(self._builder)
        self._parts_of = parts_of
        self._tables: dict[Hashable, _Table] = {}
        self._uses: dict[Hashable, list[_Use]] = defaultdict(list)
        for statement in filter(_has_selection, program.statements):
            for use in filter(None, (self._use(expr, site, statement) for expr, site in sites(statement))):
                self._uses[use.key].append(use)

    def _use(self, expr: Expr, site: Site, statement: Statement) -> _Use | None:
        """None unless it is a selection whose order can be stored before the statement starts, and is worth that."""
        if not (isinstance(expr, Reduce) and (candidate := candidate_of(expr))):
            return None
        order, places = ordering(expr), places_wanted(expr, site.loops)
        if not (places and _may_store(order, site, statement)):
            return None
        loops = {r.index: r for r in site.loops}
        axes = tuple(loops[index] for index in indices_in(order) if index in order.free)
        use = _Use(expr, candidate, axes, places, is_shared(expr, site.loops))
        return use if use.is_shared or (at_most(places) <= FEW and self._parts(use, places)) else None

    def _parts(self, use: _Use, places: Expr) -> Parts | None:
        ranges = use.selection.ranges
        return self._parts_of(use.selection, use.axes, places) if [*map(is_plain, ranges)] == [True] else None

    def _visit(self, expr: Expr, site: Site, statement: Statement) -> Expr:
        if not has_selection(expr):
            return expr
        inner = zip(expr.children, site.of_children(expr), strict=True)
        new = expr.with_children(tuple([self.visit(child, at, statement=statement) for child, at in inner]))
        if not (isinstance(new, Reduce) and (wanted := candidate_of(new))):
            return new
        if not (use := self._use(expr, site, statement)):
            return self._with_stored_values(new, site, statement)
        if use.key not in self._tables:
            self._tables[use.key] = self._table(use, self._with_stored_values(new, site, statement), statement)
        table = self._tables[use.key]
        is_inside = any(Range(r.index, ZERO, table.places) == r and r.index == wanted.rank for r in site.loops)
        return table.element(indices_of(use.axes), wanted, is_inside=is_inside)

    def _with_stored_values(self, selection: Reduce, site: Site, statement: Statement) -> Reduce:
        candidate = selection.body
        assert isinstance(candidate, Candidate)
        value, within = candidate.value, site.of_children(selection)[-1]
        if not (has_reduction(value) and _may_store(value, within, statement)):
            return selection
        added, element = self._values.stored(within.loops_of(value), value, statement)
        self.statements += added
        return replace(selection, body=replace(candidate, value=element))

    def _table(self, first: _Use, selection: Reduce, origin: Statement) -> _Table:
        uses, axes = self._uses[first.key], first.axes
        places = as_length(reduce(partial(apply, "max"), dict.fromkeys(each.places for each in uses)))
        place = Range(new_index("place"), ZERO, places)
        if parts := self._parts(first, places):
            pairs = self._pairs_of_parts(selection, axes, parts, place, origin)
            slots = self._stored((*axes, place), _merged(selection, pairs, axes, place), origin)
            return _Table(places, slots, pairs, parts)
        if len({each.kind for each in uses}) == 1:
            return _Table(places, self._stored((*axes, place), _giving(selection, place), origin))
        column = Range(new_index("column"), ZERO, integer(2))
        pair = _pair(selection, column, place, most_values(selection, ()))
        return _Table(places, None, self._stored((*axes, column, place), pair, origin))

    def _pairs_of_parts(
        self, selection: Reduce, axes: tuple[Range, ...], how: Parts, place: Range, origin: Statement
    ) -> Tensor:
        parts, part = how.ranges()
        column = Range(new_index("column"), ZERO, integer(2))
        pair = _pair(replace(selection, ranges=(part,)), column, place, how.length)
        definition, _ = self._builder.hoisted((*axes, parts, column, place), pair, origin)
        *outer, p, c, r = definition.subscripts
        shape = (*[each.stop for each in axes], column.stop, as_length(times(parts.stop, place.stop)))
        target = replace(definition.target, shape=shape)
        self.statements.append(
            replace(definition, target=target, subscripts=(*outer, c, plus(times(p, place.stop), r)))
        )
        return target

    def _stored(self, ranges: tuple[Range, ...], value: Expr, origin: Statement) -> Tensor:
        definition, _ = self._builder.hoisted(ranges, value, origin)
        self.statements.append(definition)
        return definition.target


def _giving(selection: Reduce, place: Range, *, position: bool | None = None) -> Reduce:
    """The selection at another rank; and perhaps of a position in place of a value, or the other way round."""
    old = selection.body
    assert isinstance(old, Candidate)
    body = replace(old, rank=place.index)
    if position is not None:
        beyond, op = _NONE if position else constant(0, old.value.dtype), "arg" * position + old.order
        body = replace(body, dtype=beyond.dtype, op=op, beyond=beyond)
    return replace(selection, dtype=body.dtype, body=body)


def _pair(selection: Reduce, column: Range, place: Range, count: Expr | None) -> Expr:
    """The value and then the position, of at most `count`, in a type that holds both."""
    value, position = (_giving(selection, place, position=each) for each in (False, True))
    dtype = value.dtype if count and at_most(count) < _EXACT else WIDER.get(value.dtype, value.dtype)
    serial = apply("max", plus(minus(position, selection.ranges[0].start), 1), ZERO)
    return Where(dtype, apply("eq", column.index, _VALUES), cast(value, dtype), cast(serial, dtype))


def _merged(selection: Reduce, pairs: Tensor, axes: tuple[Range, ...], place: Range) -> Reduce:
    """The slot of each place, among those of all the parts. Equal values are in the order of their positions there."""
    slot = Range(new_index("slot"), ZERO, pairs.shape[-1])
    value, serial = (read(pairs, (*indices_of(axes), c, slot.index)) for c in (_VALUES, _POSITIONS))
    found = _giving(selection, place, position=True)
    assert isinstance(found.body, Candidate)
    is_filled = apply("ne", serial, constant(0, serial.dtype))
    return replace(found, ranges=(slot,), body=replace(found.body, condition=is_filled, value=value, at=(slot.index,)))
