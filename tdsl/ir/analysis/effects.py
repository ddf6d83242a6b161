"""Where it matters whether, or in what order, something is evaluated."""

from dataclasses import replace

from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import expressions, is_box, is_risky
from tdsl.ir.index import Index, Program, Reduce, Update


def can_stop_halfway(program: Program) -> bool:
    """Whether a call can raise after it has begun to write its results."""
    return any(
        any(map(is_risky, expressions(statement)))
        or (isinstance(statement, Update) and statement.unproven and not statement.padded)
        for statement, _ in nested_statements(program.body)
    )


def as_reduction(update: Update) -> Update:
    """An update with no computed subscript, its repeats combined first; their order is not promised.

    c[i,j] += a[i,k]*b[k,j]   becomes   c[i,j] += sum_k a[i,k]*b[k,j]
    """
    if update.op is None or not is_box(update):
        return update
    if update.unproven or not all(isinstance(s, Index) or not s.free for s in update.subscripts):
        return update
    kept = tuple(r for r in update.ranges if r.index in update.subscripts)
    reduced = tuple(r for r in update.ranges if r.index not in update.subscripts)
    if not reduced:
        return update
    value = Reduce(update.value.dtype, update.op, reduced, update.value, span=update.span)
    return replace(update, ranges=kept, value=value)
