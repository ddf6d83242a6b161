"""Tables of sums, such as the scores of all pairs, which a gradient may have to name or to compute again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tdsl.autodiff.sizes import Sizes, points
from tdsl.ir.analysis.equality import canonical
from tdsl.ir.analysis.facts import Site, has_reduction, is_plain, is_risky, map_sites, reads
from tdsl.ir.analysis.signature import TINY
from tdsl.ir.builder import Builder
from tdsl.ir.index import Expr, Program, Reduce, Statement, integer, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.placement.hoist import has_a_table


def with_named_tables(program: Program, sizes: Sizes) -> Program:
    """y[i] = logsumexp_j(sum_d a[i,d]*b[j,d])   becomes   t0[i,j] = sum_d a[i,d]*b[j,d]; y[i] = logsumexp_j t0[i,j]

    The table's gradient then has a name too, so a and b share one softmax, and theirs are plain products.
    """
    builder = Builder.beside(program)
    statements: list[Statement] = []

    def is_costly(body: Expr) -> bool:
        fixed = (each for each in _tables(body) if all(map(is_plain, each.ranges)))
        return any(sizes.exceeds(points(each.ranges), integer(TINY)) for each in fixed)

    def named(statement: Statement) -> Statement:
        def visit(expr: Expr, site: Site) -> Expr:
            if not has_reduction(expr):
                return expr
            inner = site.of_children(expr)
            new = expr.with_children(tuple(map(visit, expr.children, inner)))
            if not (isinstance(new, Reduce) and REDUCERS[new.op].expansion) or is_risky(new):
                return new
            if site.in_branch or not (has_a_table(new.body, inner[-1], statement) and is_costly(new.body)):
                return new
            definition, element = builder.hoisted(inner[-1].loops_of(new.body), new.body, statement)
            statements.append(definition)
            return replace(new, body=element)

        return map_sites(statement, visit)

    for statement in program.statements:
        changed = named(statement)
        statements.append(changed)
    return program if len(statements) == len(program.statements) else replace(program, body=tuple(statements))


def repeats_a_table(adjoint: Sequence[Statement], forward: Sequence[Statement]) -> bool:
    """Whether the adjoint computes one of the forward tables, which then take most of the forward pass's time."""
    own = set(map(canonical, _tables(*[each.value for each in forward])))
    return bool(own) and any(canonical(each) in own for each in _tables(*[each.value for each in adjoint]))


def _tables(*roots: Expr) -> Iterable[Reduce]:
    """The reductions that have a value for each pair of their operands' rows."""
    found = (each for each in walk(*roots) if isinstance(each, Reduce) and len(each.free) > 1)
    return (each for each in found if not any(element.free >= each.free for element in reads(each)))
