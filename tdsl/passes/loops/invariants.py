"""Loop-invariant code motion out of a program's own loops. Nothing that can raise moves, since no step may run."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.dataflow import needed_for, read_by, written_by
from tdsl.ir.analysis.facts import Site, expressions, is_plain, is_risky, map_sites, reads, tensors_read
from tdsl.ir.analysis.linear import ZERO, plus
from tdsl.ir.builder import Builder
from tdsl.ir.copying import rename, transplant
from tdsl.ir.index import (
    Body,
    Define,
    Expr,
    Loop,
    Program,
    Range,
    RankCheck,
    Ranked,
    Read,
    Statement,
    Tensor,
    Update,
    new_index,
)
from tdsl.ir.selections import as_length, limit_in_lengths
from tdsl.passes.tables import Tables

# Of a value, the axes of its table, and the loop.
Pays = Callable[[Expr, tuple[Range, ...], Loop], bool]


def hoist_invariants(program: Program, pays: Pays) -> Program:
    """for t < n: h[i] := h[i]*exp(a[i])   becomes   t0[i] = exp(a[i]); for t < n: h[i] := h[i]*t0[i]"""
    body = _body(program.body, Builder.beside(program), pays)
    return replace(program, body=needed_for(body, [each.tensor for each in program.results]))


def _body(body: Body, builder: Builder, pays: Pays) -> Body:
    """Inner loops go first, so that what leaves one may leave the next."""
    items: list[Statement | Loop] = []
    for item in body:
        if isinstance(item, Statement):
            items.append(item)
            continue
        loop = replace(item, test=_body(item.test, builder, pays), body=_body(item.body, builder, pays))
        hoister = _Hoister(loop, builder, pays)
        loop = replace(loop, test=hoister.rest_of(loop.test), body=hoister.rest_of(loop.body))
        items += [*hoister.before, loop]
    return tuple(items)


class _Hoister:
    def __init__(self, loop: Loop, builder: Builder, pays: Pays) -> None:
        self.before: list[Statement] = []
        self._loop, self._builder, self._pays, self._tables = loop, builder, pays, Tables(builder)
        self._changing = {carry.current for carry in loop.carries}
        self._pinned = {loop.running, *(carry.updated for carry in loop.carries)}
        self._outside: dict[Tensor, Tensor] = {}  # a copy before the loop, of what is cheaper to define in each step

    def rest_of(self, body: Body) -> Body:
        kept: list[Statement | Loop] = []
        for item in body:
            if isinstance(item, Loop) or not self._is_invariant(item):
                self._changing.update(written_by(item))
                kept.append(item if isinstance(item, Loop) else self._without_parts(item))
            elif self._moves_whole(item):
                self.before.append(rename(item, self._outside))
            else:
                self._outside[item.target] = replace(item.target, name=self._builder.fresh(item.target.label))
                self.before.append(rename(_with_new_indices(item), self._outside))
                kept.append(self._without_parts(item))
        return tuple(kept)

    def _is_invariant(self, statement: Statement) -> bool:
        if isinstance(statement, Update) and statement.unproven and not statement.padded:
            return False
        is_fixed = all(map(self._is_fixed, expressions(statement)))
        return is_fixed and statement.target not in self._pinned and self._changing.isdisjoint(read_by(statement))

    def _is_fixed(self, expr: Expr) -> bool:
        is_steady = self._loop.steps.index not in expr.free and not is_risky(expr)
        return is_steady and self._changing.isdisjoint(each.tensor for each in reads(expr))

    def _moves_whole(self, statement: Statement) -> bool:
        """Updates and recurrences are stored in any case."""
        is_stored = isinstance(statement, Update) or statement.target in tensors_read(statement)
        return is_stored or self._pays(statement.value, statement.ranges, self._loop)

    def _without_parts(self, statement: Statement) -> Statement:
        @cache
        def visit(expr: Expr, site: Site) -> Expr:
            if not expr.children:
                return expr
            axes = site.loops_of(expr)
            if self._is_fixed(expr) and all(map(is_plain, axes)) and self._pays(expr, axes, self._loop):
                return self._stored(axes, expr, statement)
            if isinstance(expr, Ranked) and (place := self._from_an_order(expr, site, statement)):
                return place
            return expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))

        return map_sites(statement, visit)

    def _stored(self, axes: tuple[Range, ...], value: Expr, statement: Statement) -> Expr:
        added, element = self._tables.stored(axes, value, statement)
        self.before += [rename(each, self._outside) for each in added]
        return element

    def _from_an_order(self, expr: Ranked, site: Site, statement: Statement) -> Expr | None:
        """min_n(x[n], rank=t)  sorts x once, before the loop over t."""
        steps = self._loop.steps
        count = limit_in_lengths(plus(expr.rank, 1), (steps, *site.loops))
        if not count or steps.index not in expr.rank.free:
            return None
        place = Range(new_index("place"), ZERO, as_length(count))
        every = replace(expr, rank=place.index, may_be_negative=False)
        axes = (*site.loops_of(every), place)
        if not (self._is_fixed(every) and all(map(is_plain, axes)) and self._pays(every, axes, self._loop)):
            return None
        element = self._stored(axes, every, statement)
        assert isinstance(element, Read)
        subscripts = tuple(expr.rank if each == place.index else each for each in element.subscripts)
        unproven = frozenset({element.subscripts.index(place.index)})
        value = replace(element, subscripts=subscripts, unproven=unproven, fill=expr.beyond)
        return RankCheck(expr.dtype, expr.rank, value, span=expr.span) if is_risky(expr) else value


def _with_new_indices(statement: Statement) -> Statement:
    assert isinstance(statement, Define)
    own = {r.index: new_index(r.index.name) for r in statement.ranges}
    return replace(
        statement,
        ranges=tuple(replace(r, index=own[r.index]) for r in statement.ranges),
        subscripts=tuple(transplant(each, dict(own)) for each in statement.subscripts),
        value=transplant(statement.value, dict(own)),
    )
