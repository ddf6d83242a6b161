"""Removes intermediates: by computing them where they are read, or building them where they would be copied to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import (
    Site,
    is_risky,
    map_statement,
    sites,
    tensors_read,
)
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.copying import rename, transplant
from tdsl.ir.index import Define, Expr, Index, Literal, Program, Read, Statement, Tensor, Update, rewrite
from tdsl.support.records import record


@record
class Use:
    """`element` is read at `site` in the statement `reader`."""

    element: Read
    site: Site
    reader: Statement


def inline(program: Program, pays: Callable[[Expr, Sequence[Use]], bool]) -> Program:
    """z[i] = x[i] + c; y[i] = z[i] * tanh(z[i])   becomes   y[i] = (x[i] + c) * tanh(x[i] + c)"""
    uses: dict[Tensor, list[Use]] = defaultdict(list)
    for statement in program.statements:
        for expr, site in sites(statement):
            if isinstance(expr, Read):
                uses[expr.tensor].append(Use(expr, site, statement))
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
        found = uses[statement.target]
        is_allowed = statement.target not in pinned and _may_inline(statement, found)
        if is_allowed and (not found or pays(statement.value, found)):
            inlined[statement.target] = statement
        else:
            kept.append(_with_origin(statement, inlined, original))
    return replace(program, statements=tuple(kept))


def drop_copies(program: Program, keep_apart: Callable[[Update], bool]) -> Program:
    """Build a tensor in the place that it would be copied to, except a result whose scatter is to be kept apart.

    h[t] = pad(h[t-1]) + x[t]; out[t] = h[t]   becomes   out[t] = pad(out[t-1]) + x[t]
    """
    statements = program.statements
    last_read = {tensor: n for n, statement in enumerate(statements) for tensor in tensors_read(statement)}
    updated = {s.target for s in statements if isinstance(s, Update)}
    kept_apart = {s.target for s in statements if isinstance(s, Update) and keep_apart(s)}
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


def _may_inline(statement: Statement, uses: list[Use]) -> bool:
    """A value that can fail, such as a gather, must still be computed for every element."""
    if not all(isinstance(s, Index | Literal) for s in statement.subscripts):
        return False
    if any(use.element.unproven or use.reader.target == statement.target for use in uses):
        return False
    return not is_risky(statement.value) or any(u.site.always_reached and _covers(u.element, u.site) for u in uses[:1])


def _covers(element: Read, site: Site) -> bool:
    """Whether every element of the tensor is read."""
    lengths: dict[Expr, Expr] = {r.index: r.stop for r in site.loops}
    moving = [s for s in element.subscripts if s.free]
    whole = (
        lengths.get(s, Literal(s.dtype, 1)) == n for s, n in zip(element.subscripts, element.tensor.shape, strict=True)
    )
    return len(set(moving)) == len(moving) and all(whole)


def _with_origin(statement: Statement, inlined: dict[Tensor, Statement], original: Statement) -> Statement:
    """The copy to a result has no text of its own, so it takes that of a statement inlined into it."""
    if statement.span is None and (absorbed := [inlined[t] for t in tensors_read(original) if t in inlined]):
        return replace(statement, span=absorbed[0].span)
    return statement
