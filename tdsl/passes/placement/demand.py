"""Works out when a statement evaluates one of its parts, so that a part that can fail may be computed beforehand."""

from collections import defaultdict
from collections.abc import Sequence

from tdsl.ir.analysis.facts import condition_of, has_reduction, is_plain, is_risky, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of, any_of, conjuncts, inside, opposite
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Expr, Range, Read, Reduce, Statement, Update, Where

_Path = tuple[Range | Expr, ...]  # the loops and the conditions that lead to an expression, outermost first


class Demand:
    """Gives conditions on the indices of a statement's parts."""

    def __init__(self, statement: Statement) -> None:
        self._target = statement.target
        self._paths: dict[Expr, dict[_Path, None]] = defaultdict(dict)
        ranges, condition = statement.ranges, condition_of(statement)
        to_place: _Path = (*ranges, *(conjuncts(condition) if condition != TRUE else ()))
        to_value = to_place
        if isinstance(statement, Update) and statement.padded:
            to_value += (inside(statement.subscripts, statement.target.shape, statement.unproven),)
        pending: list[tuple[Expr, _Path]] = [
            (bound, ranges[:n]) for n, r in enumerate(ranges) for bound in (r.start, r.stop)
        ]
        pending += [(condition, ranges), *((each, to_place) for each in statement.subscripts)]
        pending.append((statement.value, to_value))
        while pending:
            expr, path = pending.pop()
            if expr.children and path not in self._paths[expr]:
                self._paths[expr][path] = None
                pending += [(child, path + steps) for child, steps in zip(expr.children, _steps(expr), strict=True)]

    def exact(self, part: Expr) -> Expr:
        """Whether the statement evaluates `part` at least once. Finding out fails only where the statement does.

        In  y[i,j] = x[at[i]] if m[i,j] else 0  it is  any_j m[i,j]  for  x[at[i]].
        """
        paths = self._paths[part]
        shortest = [path for path in paths if not any(path[:n] in paths for n in range(len(path)))]
        return any_of(_is_taken(path, part) for path in shortest)

    def rough(self, part: Expr) -> Expr:
        """A condition that holds wherever the exact one does, made only of tests that are quick and cannot fail.

        In  y[i,j] = sum_k x[i,k] if m[i] and w[j] else 0  it is  m[i]  for the sum.
        """

        def is_simple(test: Expr) -> bool:
            is_known = test.free <= part.free and all(each.tensor != self._target for each in reads(test))
            return is_known and not (has_reduction(test) or is_risky(test))

        tests = ([step for step in path if isinstance(step, Expr)] for path in self._paths[part])
        return any_of(all_of(filter(is_simple, each)) for each in tests)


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
