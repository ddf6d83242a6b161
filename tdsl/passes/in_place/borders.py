"""Copies only the borders of a tensor whose interior is then assigned."""

from dataclasses import replace

from tdsl.ir.analysis.dependence import borders, needs_values_of
from tdsl.ir.analysis.facts import has_reduction, is_box, is_plain, is_risky, tensors_read
from tdsl.ir.analysis.linear import ZERO, plus
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.copying import as_assignment, could_be_assignment, with_indices
from tdsl.ir.index import Expr, Index, Range, Statement, Tensor, Update, integer, new_index

_WIDEST_BORDER = 16  # of a tensor whose interior is assigned, for the assignment to count as covering most of it


def writes_most(statement: Statement) -> bool:
    found = borders(statement) if isinstance(statement, Update) else []
    return found is not None and all(max(pair) <= _WIDEST_BORDER for pair in found)


def without_overwritten_interiors(statements: list[Statement]) -> list[Statement]:
    """Cuts a definition down to its borders, where the next statement to touch its target assigns all the rest."""
    kept: list[list[Statement]] = []
    untouched: dict[Tensor, int] = {}
    for statement in statements:
        at = untouched.get(statement.target)
        if at is not None and not needs_values_of(statement.target, statement):
            kept[at] = _only_borders(kept[at][0], statement)
        for tensor in tensors_read(statement):
            untouched.pop(tensor, None)
        if could_be_assignment(statement):
            untouched[statement.target] = len(kept)
        kept.append([statement])
    return [each for some in kept for each in some]


def _only_borders(definition: Statement, assignment: Statement) -> list[Statement]:
    value, widths = definition.value, borders(assignment)
    if not (widths and writes_most(assignment) and is_box(assignment) and all(map(is_plain, assignment.ranges))):
        return [definition]
    ranges = {r.index: r for r in definition.ranges}
    spans = [ranges.get(index) if isinstance(index, Index) else None for index in definition.subscripts]
    cut = [(span, pair) for span, pair in zip(spans, widths, strict=True) if any(pair)]
    if is_risky(value) or has_reduction(value) or not all(span and most(span) > SHORT for span, _ in cut):
        return [definition]
    slabs: list[Statement] = []
    for span, (before, after) in cut:
        assert span
        for start, width in ((ZERO, before), (plus(span.stop, -after), after)):
            slabs += [_slab(definition, span, start, width)] * (width > 0)
    return slabs


def _slab(definition: Statement, span: Range, start: Expr, width: int) -> Statement:
    """The part of the definition in which that index takes `width` values from `start` on."""
    own = [Range(new_index(span.index.name), ZERO, integer(width))] * (width > 1)
    ranges = tuple(each for r in definition.ranges for each in (own if r == span else [r]))
    at = plus(start, own[0].index) if own else start
    return with_indices(replace(as_assignment(definition), ranges=ranges), {span.index: at})
