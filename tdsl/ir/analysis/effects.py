"""Where it matters whether, or in what order, something is evaluated."""

from dataclasses import replace

from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import expressions, is_risky
from tdsl.ir.index import Index, Program, Reduce, Statement, Update


def can_stop_halfway(program: Program) -> bool:
    """Whether a call can raise after it has begun to write its results."""
    return any(can_raise(statement) for statement, _ in nested_statements(program.body))


def can_raise(statement: Statement) -> bool:
    is_checked = isinstance(statement, Update) and statement.unproven and not statement.padded
    return bool(is_checked) or any(map(is_risky, expressions(statement)))


def as_reduction(update: Update) -> Update:
    """An update with no computed subscript, its repeats combined first; their order is not promised.

    c[i,j] += a[i,k]*b[k,j]   becomes   c[i,j] += sum_k a[i,k]*b[k,j]
    """
    if update.op is None or update.unproven or not all(isinstance(s, Index) or not s.free for s in update.subscripts):
        return update
    kept = tuple(r for r in update.ranges if r.index in update.subscripts)
    reduced = tuple(r for r in update.ranges if r.index not in update.subscripts)
    around = [update.condition, *(bound for r in kept for bound in (r.start, r.stop))]
    if not reduced or any(r.index in each.free for r in reduced for each in around):
        return update
    value = Reduce(update.value.dtype, update.op, reduced, update.value, span=update.span)
    return replace(update, ranges=kept, value=value)
