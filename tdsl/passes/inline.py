"""Computes intermediates where they are read, when that costs less than storing them."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import (
    Site,
    cost,
    has_reduction,
    is_risky,
    map_statement,
    node_count,
    reads,
    reduction_depth,
    sites,
    tensors_read,
)
from tdsl.ir.analysis.signature import LONG, SHORT, CallerArray, at_most, most
from tdsl.ir.copying import rename, transplant
from tdsl.ir.index import Define, Expr, Index, Literal, Program, Read, Statement, Tensor, Update, rewrite

_CHEAP = 4  # instructions and loads that are no dearer to repeat than to store and load
_MOST_NODES = 600  # that inlining one tensor may add
_MOST_DEPTH = 3  # of the reductions in what is inlined

_Use = tuple[Read, Site, Statement]


def inline(program: Program) -> Program:
    """z[i] = x[i] + c; y[i] = z[i] * tanh(z[i])   becomes   y[i] = (x[i] + c) * tanh(x[i] + c)"""
    uses: dict[Tensor, list[_Use]] = defaultdict(list)
    for statement in program.statements:
        for expr, site in sites(statement):
            if isinstance(expr, Read):
                uses[expr.tensor].append((expr, site, statement))
    pinned = {s.target for s in program.statements if isinstance(s, Update) or isinstance(s.target, CallerArray)}
    inlined: dict[Tensor, Statement] = {}

    @cache
    def expand(expr: Read) -> Expr:
        source = inlined[expr.tensor]
        pairs = zip(source.subscripts, expr.subscripts, strict=True)
        return transplant(source.value, {index: at for index, at in pairs if isinstance(index, Index)})

    def rule(expr: Expr) -> Expr:
        return expand(expr) if isinstance(expr, Read) and expr.tensor in inlined else expr

    kept = []
    for original in program.statements:
        statement = map_statement(original, lambda expr: rewrite(expr, rule))
        if statement.target not in pinned and _should_inline(statement, uses[statement.target]):
            inlined[statement.target] = statement
        else:
            kept.append(_with_origin(statement, inlined, original))
    return replace(program, statements=tuple(kept))


def drop_copies(program: Program) -> Program:
    """Build a tensor in the place that it would be copied to.

    h[t] = pad(h[t-1]) + x[t]; out[t] = h[t]   becomes   out[t] = pad(out[t-1]) + x[t]
    """
    statements = program.statements
    last_read = {tensor: n for n, statement in enumerate(statements) for tensor in tensors_read(statement)}
    updated = {s.target for s in statements if isinstance(s, Update)}
    kept_apart = {s.target for s in statements if isinstance(s, Update) and _is_shared_by_columns(s)}
    places: dict[Tensor, Tensor] = {}
    kept = []
    for n, statement in reversed(list(enumerate(statements))):
        source, place = _copied(statement), places.get(statement.target, statement.target)
        if source in kept_apart and isinstance(place, CallerArray) and statement.target not in updated:
            kept.append(statement)
        elif source and source not in places and (last_read[source] == n or statement.target not in updated):
            places[source] = place
            if statement.target in updated:
                updated.add(source)
        else:
            kept.append(statement)
    return replace(program, statements=tuple(rename(statement, places) for statement in reversed(kept)))


def _is_shared_by_columns(update: Update) -> bool:
    """Whether many rows are added to few. Threads then share the columns, and would fight over a result's lines."""
    *rows, columns = update.subscripts or [None]
    ranges = {r.index: r for r in update.ranges}
    if not (isinstance(columns, Index) and most(ranges[columns]) > SHORT) or any(row in ranges for row in rows):
        return False
    height = math.prod(map(at_most, update.target.shape[:-1]))
    return height <= LONG and any(most(r) > LONG for r in update.ranges if r.index != columns)


def _copied(statement: Statement) -> Tensor | None:
    """The intermediate that the statement copies whole, if that is all it does."""
    value, target = statement.value, statement.target
    if not (isinstance(statement, Define) and isinstance(value, Read)) or isinstance(value.tensor, CallerArray):
        return None
    same = (value.subscripts, value.tensor.shape, value.tensor.dtype) == (
        statement.subscripts,
        target.shape,
        target.dtype,
    )
    return value.tensor if same and not value.unproven else None


def _should_inline(statement: Statement, uses: list[_Use]) -> bool:
    value = statement.value
    if not all(isinstance(s, Index | Literal) for s in statement.subscripts):
        return False
    if any(each.unproven or reader.target == statement.target for each, _, reader in uses):
        return False
    if not uses:
        return not is_risky(value)
    if len(uses) > 1 and any(isinstance(reader.target, CallerArray) for _, _, reader in uses):
        return False  # a result is stored anyway
    if len(uses) * node_count(value) > max(_MOST_NODES, len(uses) * 8) or reduction_depth(value) > _MOST_DEPTH:
        return False
    if cost(value) + len(reads(value)) <= _CHEAP and not is_risky(value):
        return True
    first, site, reader = uses[0]
    if any((each, other.inner, by) != (first, site.inner, reader) for each, other, by in uses):
        return False
    if site.repeats(first) or not all(isinstance(s, Index) or not s.free for s in first.subscripts):
        return False
    sequential = isinstance(reader, Update) or (isinstance(reader, Define) and reader.steps)
    if has_reduction(value) and (sequential or site.in_subscript):
        return False
    return not is_risky(value) or (site.always_reached and _covers(first, site))


def _covers(element: Read, site: Site) -> bool:
    """Whether every element of the tensor is read."""
    lengths: dict[Expr, Expr] = {r.index: r.stop for r in site.loops}
    moving = [s for s in element.subscripts if s.free]
    whole = (
        lengths.get(s, Literal(s.dtype, 1)) == n for s, n in zip(element.subscripts, element.tensor.shape, strict=True)
    )
    return len(set(moving)) == len(moving) and all(whole)


def _with_origin(statement: Statement, inlined: dict[Tensor, Statement], original: Statement) -> Statement:
    """The copy to a result has no text of its own, so it takes that of what it has absorbed."""
    if statement.span is None and (absorbed := [inlined[t] for t in tensors_read(original) if t in inlined]):
        return replace(statement, span=absorbed[0].span)
    return statement
