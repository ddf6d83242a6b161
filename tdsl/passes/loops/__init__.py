"""Prepares a program with loops for a back end that repeats straight-line code.

subscripts   drops the run-time checks that the bounds of the loops make needless
invariants   moves what does not change out of the loops
stretches    cuts the program at each loop, into programs without any
variables    finds which tensors can share a buffer, so that no state is copied from step to step
overwriting  says which state a stretch changes in place
"""

from functools import lru_cache

from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Expr, Program, Ranked, Read, Reduce, Scalar, walk
from tdsl.ir.limits import deep_stack
from tdsl.ir.regions import compares_indices


@lru_cache(maxsize=512)
@deep_stack()
def scalars_in_positions(program: Program) -> frozenset[str]:
    """The integer inputs in bounds, subscripts and comparisons of indices. Rewrites for a call may use their values."""
    statements = [statement for statement, _ in nested_statements(program.body)]
    spans = [loop.steps for loop in loops_in(program.body)] + [r for each in statements for r in each.ranges]
    roots: list[Expr] = [subscript for each in statements for subscript in each.subscripts]
    for expr in walk(*[root for each in statements for root in expressions(each)]):
        if isinstance(expr, Reduce | Ranked):
            spans += expr.ranges
        elif isinstance(expr, Read):
            roots += expr.subscripts
        elif compares_indices(expr):
            roots.append(expr)
    parts = with_definitions([*roots, *(bound for r in spans for bound in (r.start, r.stop))])
    in_bounds = with_definitions(
        bound for loop in loops_in(program.body) for bound in (loop.steps.start, loop.steps.stop)
    )
    found = [each for each in parts if each.dtype.kind <= Kind.INTEGER] + in_bounds
    return frozenset(each.name for each in found if isinstance(each, Scalar))
