"""Works out when a statement evaluates one of its parts, so that a part that can fail may be computed beforehand."""

from collections.abc import Iterator, Sequence

from tdsl.ir.analysis.facts import has_reduction, is_plain, is_risky, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of, any_of, conjuncts, inside, opposite
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Expr, Range, Read, Reduce, Statement, Update, Where

_Path = tuple[Range | Expr, ...]  # the loops and the conditions that lead to an expression, outermost first


def demand(part: Expr, statement: Statement) -> Expr:
    """A condition on the indices of `part`, under which the statement evaluates it at least once.

    In  y[i,j] = x[at[i]] if m[i,j] else 0  the demand for  x[at[i]]  is  any_j m[i,j].
    It evaluates nothing that the statement would not, so it fails only where the statement does.
    """
    paths = list(dict.fromkeys(_paths(part, statement)))
    shortest = [path for path in paths if not any(path[: len(other)] == other != path for other in paths)]
    return any_of(_is_taken(path, part) for path in shortest)


def rough_demand(part: Expr, statement: Statement) -> Expr:
    """A condition that holds wherever `demand` does, made only of those that are quick and safe to test.

    In  y[i,j] = sum_k x[i,k] if m[i] and w[j] else 0  it is  m[i].
    """

    def is_simple(step: Expr) -> bool:
        is_known = step.free <= part.free and all(each.tensor != statement.target for each in reads(step))
        return is_known and not (has_reduction(step) or is_risky(step))

    conditions = ([step for step in path if isinstance(step, Expr)] for path in _paths(part, statement))
    return any_of(all_of(filter(is_simple, each)) for each in conditions)


def _paths(part: Expr, statement: Statement) -> Iterator[_Path]:
    to_value: _Path = statement.ranges
    if isinstance(statement, Update) and statement.padded:
        to_value += (inside(statement.subscripts, statement.target.shape, statement.unproven),)
    pending: list[tuple[Expr, _Path]] = [(each, statement.ranges) for each in statement.subscripts]
    pending.append((statement.value, to_value))
    while pending:
        expr, path = pending.pop()
        if expr == part:
            yield path
        else:
            pending += [(child, path + steps) for child, steps in zip(expr.children, _steps(expr), strict=True)]


def _steps(expr: Expr) -> Sequence[_Path]:
    """What stands between an expression and each of its children."""
    match expr:
        case Where():
            return [(), tuple(conjuncts(expr.condition)), (opposite(expr.condition),)]
        case Read(fill=Expr()):
            is_outside = opposite(inside(expr.subscripts, expr.tensor.shape, expr.unproven))
            return [*[()] * len(expr.subscripts), (is_outside,)]
        case Reduce():
            return [*[expr.ranges[:n] for n in range(len(expr.ranges)) for _ in range(2)], expr.ranges]
    return [()] * len(expr.children)


def _is_taken(path: _Path, part: Expr) -> Expr:
    taken: Expr = TRUE
    for step in reversed(path):
        if isinstance(step, Expr):
            taken = all_of([step, taken])
        elif step.index in taken.free - part.free:
            taken = Reduce(DType.bool, "any", (step,), taken)
        elif not is_plain(step):
            taken = all_of([apply("lt", step.start, step.stop), taken])
    return taken
