"""Stores a value for each position on an axis, where computed subscripts visit those positions many times over."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.analysis.facts import (
    Site,
    cost,
    has_read,
    is_plain,
    is_risky,
    map_statement,
    node_count,
    reads,
    root_sites,
)
from tdsl.ir.analysis.linear import ZERO, apply, linear, plus
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import all_of, any_of, only_if
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    TRUE,
    Boundary,
    Define,
    Expr,
    Index,
    PartialState,
    Program,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Update,
    integer,
    new_index,
    read,
    walk,
)
from tdsl.passes.placement.work import (
    GATHER,
    STORE,
    Move,
    are_not_empty,
    at_least,
    evaluations,
    pays,
    product,
    total,
    upper_bound,
    work,
)
from tdsl.passes.repeats import Copies
from tdsl.support.records import entity, record

_LEAST_COST = 10  # of a value that is worth a table
_MOST_NODES = 200  # of such a value, so that the search takes linear time
_SMALL_TABLE = 2**20  # elements. A larger one must fit one of its operands, or the tensor that it serves.
_AT_ONCE = 32  # elements of a result's last axis, which share what does not depend on it
_SPARSITY = 8  # a loop that data end is taken to walk an eighth of its axis, whereas a table has all of it


@record
class _Subscript:
    """One place in a value where a position is a whole subscript."""

    element: Read
    axis: int
    site: Site  # within the value

    @property
    def length(self) -> Expr:
        return self.element.tensor.shape[self.axis]

    @property
    def is_proven(self) -> bool:
        return self.axis not in self.element.unproven


_Positions = dict[Expr, list[_Subscript]]


@entity
class _Lookup:
    """`expr`, at `site` in `reader`, is the element `at` of a table that holds `value` for all of `axes`."""

    expr: Expr
    site: Site
    reader: Statement
    value: Expr
    axes: tuple[Range, ...]
    at: tuple[Expr, ...]
    checks: dict[int, _Subscript]  # for each axis on which `at` may fall outside, the read that would have failed
    equal_lengths: tuple[tuple[Expr, Expr], ...]  # what it takes for one table to stand for several operands' axes
    entered: tuple[Range, ...]  # the loops that must have values for it to fail where `expr` does


def tabulations(program: Program, *, for_any_sizes: bool = False) -> Iterator[Move]:
    """y[n] = sum_k m[g[n],k]   becomes   t0[r] = sum_k m[r,k]; y[n] = t0[g[n]],  if g is much longer than m

    The same goes for  exp(x[i+k])  in a window,  for  exp(x[i//8]),  and for  exp(x[j])  under  sum_{j<i}.
    With `for_any_sizes`, a table must suit other calls too: it may not rest on two lengths that happen to be equal.
    """
    alike: dict[Hashable, list[_Lookup]] = defaultdict(list)
    for statement in program.statements:
        for lookup in _lookups(statement):
            alike[canonical(lookup.value), tuple(r.stop for r in lookup.axes)].append(lookup)
    copies = Copies(program.statements)
    for lookups in alike.values():
        if for_any_sizes and any(each.equal_lengths or is_risky(each.value) for each in lookups):
            continue
        if _fails_in_one_way(lookups) and copies.are_all_in([each.expr for each in lookups]):
            yield Move(_condition(lookups), partial(_tabulated, program, lookups))


def _fails_in_one_way(lookups: Sequence[_Lookup]) -> bool:
    """An error names one tensor, and one of its axes for each of the table's."""
    checks = {(own, each.element.tensor, each.axis) for lookup in lookups for own, each in lookup.checks.items()}
    return len({tensor for _, tensor, _ in checks}) <= 1 and len({own for own, _, _ in checks}) == len(checks)


def _lookups(statement: Statement) -> Iterator[_Lookup]:
    """The largest values for each set of subscripts, and the reductions in them, in case those cannot be stored."""
    pending: list[tuple[Expr, Site, set[Expr]]] = [(expr, site, set()) for expr, site in root_sites(statement)]
    while pending:
        expr, site, outer = pending.pop()
        if cost(expr) < _LEAST_COST or not expr.free:
            continue
        if node_count(expr) <= _MOST_NODES and (lookup := _lookup(expr, site, statement)):
            if set(lookup.at) != outer or isinstance(expr, Reduce):
                yield lookup
            outer = set(lookup.at)
        else:
            outer = set()
        pending += [(child, at, outer) for child, at in zip(expr.children, site.of_children(expr), strict=True)]


def _lookup(expr: Expr, site: Site, reader: Statement) -> _Lookup | None:
    plain = {r.index: r for r in site.loops if is_plain(r)}
    if isinstance(expr, PartialState) or not (positions := _positions(expr, plain)):
        return None
    new = {
        position: Range(new_index("row"), ZERO, _part_reached(position, places[0].length, site))
        for position, places in positions.items()
    }
    value = _at_rows(expr, positions, new)
    spans = plain | {r.index: r for r in new.values()}
    if not value.free <= spans.keys() or any(each.tensor == reader.target for each in reads(value)):
        return None
    if expr.free <= value.free:
        return None  # the table would have an element for each time that it is read
    axes = tuple(spans[index] for index in indices_in(value) if index in value.free)
    position_of = {r.index: position for position, r in new.items()}
    at = tuple(position_of.get(r.index, r.index) for r in axes)

    checks: dict[int, _Subscript] = {}
    equal_lengths: list[tuple[Expr, Expr]] = []
    entered: list[Range] = []
    for position, places in positions.items():
        equal_lengths += [(each.length, places[0].length) for each in places if each.length != places[0].length]
        is_proven = any(each.is_proven for each in places)
        if is_proven and not is_risky(position):
            continue
        sure = next((each for each in places if each.site.always_reached and each.element.fill is None), None)
        if sure is None:
            return None
        entered += sure.site.inner
        if not is_proven:
            checks[at.index(position)] = sure
    if is_risky(value):
        if not site.always_reached or any(each.tensor == reader.target for each in reads(*at)):
            return None
        entered += site.loops
    return _Lookup(expr, site, reader, value, axes, at, checks, tuple(equal_lengths), tuple(entered))


def _positions(value: Expr, plain: Mapping[Index, Range]) -> _Positions:
    """The value's subscripts that may take a position more than once, and use no index that it binds.

    Of  p[g[n]]  and  p[g[n] + 1],  only  g[n]  counts.
    """
    found: _Positions = defaultdict(list)
    pending = [(value, Site(()))]
    while pending:
        expr, site = pending.pop()
        for axis, (child, at) in enumerate(zip(expr.children, site.of_children(expr), strict=True)):
            is_whole = isinstance(expr, Read) and axis < len(expr.subscripts) and child.free <= value.free
            if is_whole and isinstance(expr, Read) and _may_repeat(child, plain):
                found[child].append(_Subscript(expr, axis, site))
            elif has_read(child):
                pending.append((child, at))
    return {each: places for each, places in found.items() if found.keys().isdisjoint(walk(*each.children))}


def _may_repeat(subscript: Expr, plain: Mapping[Index, Range]) -> bool:
    """Whether it is anything but a multiple of one plain index and an offset."""
    position = subscript.position if isinstance(subscript, Boundary) else subscript
    moving = [term for term in linear(position).terms if term.free]
    return len(moving) > 1 or any(term not in plain for term in moving)


def _part_reached(position: Expr, length: Expr, site: Site) -> Expr:
    """How much of an axis the position can reach."""
    highest = upper_bound(position, {r.index: r for r in site.loops})
    return length if highest is None else Size(DType.int64, apply("min", apply("max", plus(highest, 1), ZERO), length))


def _at_rows(value: Expr, positions: _Positions, rows: Mapping[Expr, Range]) -> Expr:
    """`value` with an index for each position.

    An index stays on the axes where its position stood alone. But it takes values that the position may not, so any
    other subscript that holds it is no longer proven.
    """
    alone = {(each.element, each.axis) for places in positions.values() for each in places}
    indices = {r.index for r in rows.values()}

    def visit(expr: Expr) -> Expr:
        new = rows[expr].index if expr in rows else expr.map(visit)
        if not isinstance(new, Read):
            return new
        moved = {axis for axis, subscript in enumerate(new.subscripts) if subscript.free & indices}
        unproven = frozenset(axis for axis in new.unproven | moved if (expr, axis) not in alone)
        return replace(new, unproven=unproven, fill=new.fill if unproven else None)

    return visit(value)


def _condition(lookups: Sequence[_Lookup]) -> Expr:
    first, distinct = lookups[0], {each.expr: each for each in lookups}.values()
    elements = product(r.stop for r in first.axes)
    reading, before, after = [], [], [product([elements, total([work(first.value), integer(STORE)])])]
    for each in distinct:
        reading.append(count := evaluations(each.expr, each.site, sparsity=_SPARSITY))
        computing = evaluations(each.expr, each.site, sparsity=_SPARSITY, at_once=_AT_ONCE)
        before.append(product([computing, work(each.expr, may_tile=all(map(is_plain, each.site.loops)))]))
        accesses = any(map(has_read, each.at[-1:])) + is_risky(each.value)
        after.append(product([count, integer(max(GATHER * accesses, 1))]))
    beside = [first.reader.target, *[each.tensor for each in reads(first.value)]]
    room = [integer(_SMALL_TABLE), *[product(tensor.shape) for tensor in beside]]
    return all_of(
        [
            at_least(total(reading), 2, elements),
            pays(total(before), total(after), total(before)),
            any_of(at_least(each, 1, _held(lookups)) for each in room),
            *[apply("eq", *pair) for each in lookups for pair in each.equal_lengths],
            *are_not_empty(r for each in lookups for r in each.entered),
        ]
    )


def _held(lookups: Sequence[_Lookup]) -> Expr:
    """The elements that exist at once. A table with one reader is made a tile at a time, along the reader's axes."""
    first = lookups[0]
    is_alone = all(each.expr == first.expr for each in lookups) and isinstance(first.reader, Define)
    is_tiled = (
        is_alone and not is_risky(first.value) and any(r in first.site.outer for r in first.site.repeats(first.expr))
    )
    return product(r.stop for r in first.axes if not (is_tiled and r in first.site.outer))


def _tabulated(program: Program, lookups: Sequence[_Lookup]) -> Iterator[Statement]:
    first, names = lookups[0], Builder.beside(program)
    is_needed, marking = _demand(lookups, names) if is_risky(first.value) else (TRUE, [])
    definition, _ = names.hoisted(first.axes, only_if(is_needed, first.value), first.reader)
    table = _named_after_operand(definition.target, lookups)
    elements: dict[Expr, Expr] = {}
    for each in lookups:
        span = next((check.element.span for check in each.checks.values()), None)
        elements[each.expr] = Read(table.dtype, table, each.at, frozenset(each.checks), span=span)

    def looked_up(expr: Expr) -> Expr:
        return elements.get(expr) or expr.map(looked_up)

    readers = {each.reader.target for each in lookups}
    for statement in program.statements:
        if statement.target == first.reader.target:
            yield from (*marking, replace(definition, target=table))
        yield map_statement(statement, looked_up) if statement.target in readers else statement


def _named_after_operand(table: Tensor, lookups: Sequence[_Lookup]) -> Tensor:
    """So that a position outside the table is reported as one outside the tensor that the program reads."""
    checks = {axis: check for each in lookups for axis, check in each.checks.items()}
    if not checks:
        return table
    operand = next(iter(checks.values())).element.tensor
    axes = tuple(checks[axis].axis if axis in checks else -1 for axis in range(len(table.shape)))
    return StandIn(table.name, table.dtype, table.shape, table.label, operand, axes)


def _demand(lookups: Sequence[_Lookup], names: Builder) -> tuple[Expr, list[Statement]]:
    """Whether an element is read, and the statements that find out. A value that can fail is computed only then."""
    first = lookups[0]
    blank = Tensor(names.fresh(), DType.int32, tuple(r.stop for r in first.axes), "the rows that are read")
    everywhere = axes_of(blank)
    statements: list[Statement] = [Define(blank, everywhere, indices_of(everywhere), constant(0, DType.int32))]
    for each in lookups:
        loops = each.site.loops_of(each.expr)
        own = {r.index: new_index(r.index.name) for r in loops}
        ranges = tuple(replace(r, index=own[r.index]) for r in loops)
        at = tuple(transplant(position, dict(own)) for position in each.at)
        base = statements[-1].target
        marked = replace(base, name=names.fresh())
        statements.append(
            Update(marked, ranges, at, constant(1, DType.int32), "max", base, frozenset(each.checks), True)
        )
    is_read = apply("ne", read(statements[-1].target, indices_of(first.axes)), constant(0, DType.int32))
    return is_read, [replace(each, span=first.reader.span) for each in statements]
