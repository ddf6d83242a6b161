"""Stores a value for each position on an axis, where computed subscripts visit those positions many times over."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from tdsl.ir.analysis.equality import canonical
from tdsl.ir.analysis.facts import (
    has_read,
    is_plain,
    is_risky,
    map_statement,
    reads,
)
from tdsl.ir.analysis.linear import apply
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import all_of, any_of, only_if
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    TRUE,
    Define,
    Expr,
    Program,
    Read,
    Statement,
    Tensor,
    Update,
    integer,
    new_index,
    read,
    walk,
)
from tdsl.passes.placement.lookups import Lookup, lookups_in
from tdsl.passes.placement.work import (
    GATHER,
    STORE,
    are_not_empty,
    at_least,
    evaluations,
    pays,
    product,
    total,
    work,
)
from tdsl.passes.repeats import Copies
from tdsl.support.records import record

_SMALL_TABLE = 2**20  # elements. A larger one must fit one of its operands, or the tensor that it serves.
_AT_ONCE = 32  # elements of a result's last axis, which share what does not depend on it
_SPARSITY = 8  # a loop that data end is taken to walk an eighth of its axis, whereas a table has all of it


@record
class Tabulation:
    lookups: Sequence[Lookup]  # those that it serves
    is_guarded: bool  # only the elements that are read are computed


def tables_in(program: Program, *, for_gradients: bool = False) -> Iterator[tuple[Tabulation, Expr]]:
    """The tables that the program could have, each with the condition on lengths under which it should.

    A value that can fail is guarded. So is any `for_gradients`, to which a NaN in an unread row would spread.
    An adjoint takes other sizes too, so its tables may not rest on two lengths that happen to be equal.
    """
    alike: dict[Hashable, list[Lookup]] = defaultdict(list)
    for statement in program.statements:
        for lookup in lookups_in(statement):
            alike[canonical(lookup.value), tuple(r.stop for r in lookup.axes)].append(lookup)
    copies = Copies(program.statements)
    for lookups in alike.values():
        table = Tabulation(lookups, for_gradients or is_risky(lookups[0].value))
        if table.is_guarded and not _are_known_ahead(lookups):
            continue
        if for_gradients and any(each.equal_lengths for each in lookups):
            continue
        if _fails_in_one_way(lookups) and copies.are_all_in([each.expr for each in lookups]):
            yield table, _condition(table)


def tabulate(program: Program, tables: Sequence[Tabulation]) -> Program:
    """y[n] = sum_k m[g[n],k]   becomes   t0[r] = sum_k m[r,k]; y[n] = t0[g[n]]

    The same goes for  exp(x[i+k])  in a window,  for  exp(x[i//8]),  and for  exp(x[j])  under  sum_{j<i}.
    Of two tables whose values overlap, only the first is made.
    """
    names = Builder.beside(program)
    before: dict[Tensor, list[Statement]] = defaultdict(list)
    elements: dict[Expr, Expr] = {}
    taken: set[Expr] = set()
    for table in tables:
        lookups = table.lookups
        values = [each.expr for each in lookups]
        if taken.isdisjoint(values) and elements.keys().isdisjoint(walk(*values)):
            taken.update(walk(*values))
            before[lookups[0].reader.target] += (filling := _filling(table, names))
            elements |= {each.expr: _element(filling[-1].target, each) for each in lookups}

    def looked_up(expr: Expr) -> Expr:
        return elements.get(expr) or (expr.map(looked_up) if has_read(expr) else expr)

    statements = [new for old in program.statements for new in (*before[old.target], map_statement(old, looked_up))]
    return replace(program, body=tuple(statements))


def _are_known_ahead(lookups: Sequence[Lookup]) -> bool:
    """Whether the elements that will be read can be found before the first one is."""
    target = lookups[0].reader.target
    if not all(each.reader.target == target and each.site.always_reached for each in lookups):
        return False
    return all(element.tensor != target for each in lookups for element in reads(*each.at))


def _fails_in_one_way(lookups: Sequence[Lookup]) -> bool:
    """An error names one tensor, and one of its axes for each of the table's."""
    checks = {(own, each.element.tensor, each.axis) for lookup in lookups for own, each in lookup.checks.items()}
    return len({tensor for _, tensor, _ in checks}) <= 1 and len({own for own, _, _ in checks}) == len(checks)


def _condition(table: Tabulation) -> Expr:
    lookups = table.lookups
    first, distinct = lookups[0], {each.expr: each for each in lookups}.values()
    elements = product(r.stop for r in first.axes)
    reading, before, after = [], [], [product([elements, total([work(first.value), integer(STORE)])])]
    for each in distinct:
        reading.append(count := evaluations(each.expr, each.site, sparsity=_SPARSITY))
        computing = evaluations(each.expr, each.site, sparsity=_SPARSITY, at_once=_AT_ONCE)
        before.append(product([computing, work(each.expr, may_tile=all(map(is_plain, each.site.loops)))]))
        accesses = any(map(has_read, each.at[-1:])) + table.is_guarded
        after.append(product([count, integer(max(GATHER * accesses, 1))]))
    beside = [first.reader.target, *[each.tensor for each in reads(first.value)]]
    room = [integer(_SMALL_TABLE), *[product(tensor.shape) for tensor in beside]]
    return all_of(
        [
            at_least(total(reading), 2, elements),
            pays(total(before), total(after), total(before)),
            any_of(at_least(each, 1, _held(table)) for each in room),
            *[apply("eq", *pair) for each in lookups for pair in each.equal_lengths],
            *are_not_empty(r for each in lookups for r in each.entered),
            *are_not_empty(r for each in lookups for r in each.site.loops if table.is_guarded),
        ]
    )


def _held(table: Tabulation) -> Expr:
    """The elements that exist at once. A table with one reader is made a tile at a time, along the reader's axes."""
    first, outer = table.lookups[0], table.lookups[0].site.outer
    is_alone = isinstance(first.reader, Define) and all(each.expr == first.expr for each in table.lookups)
    is_tiled = is_alone and not table.is_guarded and any(r in outer for r in first.site.repeats(first.expr))
    return product(r.stop for r in first.axes if not (is_tiled and r in outer))


def _filling(table: Tabulation, names: Builder) -> list[Statement]:
    """The statements that fill the table, of which the last defines it."""
    lookups, first = table.lookups, table.lookups[0]
    is_needed, marking = _demand(lookups, names) if table.is_guarded else (TRUE, [])
    definition, _ = names.hoisted(first.axes, only_if(is_needed, first.value), first.reader)
    return [*marking, replace(definition, target=_named_after_operand(definition.target, lookups))]


def _element(table: Tensor, lookup: Lookup) -> Read:
    span = next((check.element.span for check in lookup.checks.values()), None)
    return Read(table.dtype, table, lookup.at, frozenset(lookup.checks), span=span)


def _named_after_operand(table: Tensor, lookups: Sequence[Lookup]) -> Tensor:
    """So that a position outside the table is reported as one outside the tensor that the program reads."""
    checks = {axis: check for each in lookups for axis, check in each.checks.items()}
    if not checks:
        return table
    operand = next(iter(checks.values())).element.tensor
    axes = tuple(checks[axis].axis if axis in checks else -1 for axis in range(len(table.shape)))
    return StandIn(table.name, table.dtype, table.shape, f"{operand.label}_table", operand, axes)


def _demand(lookups: Sequence[Lookup], names: Builder) -> tuple[Expr, list[Statement]]:
    """Whether an element is read, and the statements that find out."""
    first = lookups[0]
    blank = Tensor(names.fresh(), DType.int32, tuple(r.stop for r in first.axes), "is_read")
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
