"""Gives one value to a float reduction that is written more than once.

Each copy would get a schedule, and so an order of additions, of its own. Then `exp(s - max s)` could overflow,
and `s == max s` hold nowhere.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TypeGuard

from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.analysis.facts import (
    Site,
    expressions,
    has_reduction,
    is_plain,
    is_risky,
    map_sites,
    map_statement,
    node_count,
    per_node,
    reads,
    sites,
    with_reductions,
)
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.builder import Builder
from tdsl.ir.index import Expr, Program, Range, Read, Reduce, Statement, rewrite
from tdsl.ir.reducers import REDUCERS

_Use = tuple[Reduce, Site, Statement]


def unify_repeated_sums(program: Program) -> Program:
    """y[i] = x[i] - sum_j x[j] if x[i] > sum_k x[k] else 0   becomes   t0 = sum_j x[j]; y[i] = x[i] - t0 if ...

    One whose values would take more room than its operands, such as a table of distances, is marked `in_order` instead.
    """
    every_use = [
        (expr, site, statement)
        for statement in program.statements
        if any(map(has_reduction, expressions(statement)))
        for expr, site in sites(statement)
        if depends_on_order(expr)
    ]
    # Copies have the same size. Finding the form of every level of a nest would take quadratic time.
    sizes = Counter(node_count(expr) for expr, _, _ in every_use)
    form_of = cache(lambda expr: as_written(expr) if sizes[node_count(expr)] > 1 else expr)
    uses: dict[Expr, list[_Use]] = defaultdict(list)
    for use in every_use:
        uses[form_of(use[0])].append(use)
    # Equal expressions in one statement are computed once anyway.
    repeated = {form: found for form, found in uses.items() if len({(each, id(by)) for each, _, by in found}) > 1}
    if not repeated:
        return program
    builder, storable = Builder.beside(program), {form for form, found in repeated.items() if _may_store(found)}
    stored: dict[Expr, Read] = {}
    statements: list[Statement] = []

    def visit(expr: Expr, site: Site, statement: Statement) -> Expr:
        if not has_reduction(expr):
            return expr
        form = form_of(expr) if depends_on_order(expr) else None
        if form not in stored:
            inner = zip(expr.children, site.of_children(expr), strict=True)
            new = expr.with_children(tuple([visit(child, at, statement) for child, at in inner]))
            if not (isinstance(new, Reduce) and form in repeated):
                return new
            if form not in storable:
                return replace(new, in_order=True)
            definition, stored[form] = builder.hoisted(_axes(expr, site), new, statement)
            statements.append(definition)
        assert form is not None
        return replace(stored[form], subscripts=tuple(r.index for r in _axes(expr, site)))

    for statement in program.statements:
        changed = map_sites(statement, partial(visit, statement=statement))
        statements.append(changed)
    return replace(program, body=tuple(statements))


class Copies:
    """The float reductions of a program. A rewrite that changes one must change its copies too."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._sums = _by_size(expr for statement in statements for expr in expressions(statement))

    def are_all_in(self, roots: Iterable[Expr]) -> bool:
        """Whether no reduction under `roots` is also written elsewhere."""
        for size, within in _by_size(roots).items():
            if len(within) < len(self._sums[size]):
                forms = set(map(as_written, within))
                if sum(as_written(each) in forms for each in self._sums[size]) > len(within):
                    return False
        return True

    def of(self, expr: Expr) -> list[Expr]:
        """Every occurrence of that reduction, its own included."""
        return [each for each in self._sums[node_count(expr)] if as_written(each) == as_written(expr)]


def with_copies_in_order(program: Program, moved: Iterable[Expr]) -> Program:
    """Marks each repeated sum under `moved`, and its copies, for when a rewrite will make them unrecognisable.

    It gives the same object if there is nothing to mark.
    """
    copies = Copies(program.statements)
    found = [copies.of(each) for each in with_reductions(*moved) if depends_on_order(each) and not each.in_order]
    if not (marked := {copy for each in found if len(each) > 1 for copy in each}):
        return program

    def visit(expr: Expr) -> Expr:
        new = expr.map(visit) if has_reduction(expr) else expr
        return replace(new, in_order=True) if isinstance(new, Reduce) and expr in marked else new

    return replace(program, body=tuple(map_statement(each, visit) for each in program.statements))


@per_node
def as_written(expr: Expr) -> Expr:
    """The same for copies. They differ in their indices, and in bounds checks, as x[t,k] and x[s,k] for s<=t do."""

    def unchecked(part: Expr) -> Expr:
        return replace(part, unproven=frozenset()) if isinstance(part, Read) and part.fill is None else part

    return canonical(rewrite(expr, unchecked))


def _by_size(roots: Iterable[Expr]) -> dict[int, list[Expr]]:
    found: dict[int, list[Expr]] = defaultdict(list)
    for each in filter(depends_on_order, with_reductions(*roots)):
        found[node_count(each)].append(each)
    return found


def depends_on_order(expr: Expr) -> TypeGuard[Reduce]:
    """Whether it is a reduction that two schedules could round differently."""
    return isinstance(expr, Reduce) and REDUCERS[expr.op].rounds_by_order(expr.body.dtype)


def _axes(expr: Expr, site: Site) -> tuple[Range, ...]:
    loops = {r.index: r for r in site.loops}
    return tuple(loops[index] for index in indices_in(expr) if index in expr.free)


def _may_store(uses: list[_Use]) -> bool:
    first = uses[0][0]
    axes = [_axes(expr, site) for expr, site, _ in uses]
    if len({tuple(r.stop for r in each) for each in axes}) > 1 or not all(is_plain(r) for each in axes for r in each):
        return False
    operands = reads(first)
    if {each.tensor for each in operands} & {statement.target for _, _, statement in uses}:
        return False
    if is_risky(first) and not any(site.always_reached for _, site, _ in uses):
        return False
    long = {r.index for r in axes[0] if most(r) > SHORT}
    fits_an_operand = len(long) <= 1 or any(long <= each.free for each in operands)
    return fits_an_operand or any(expr.free <= set(statement.subscripts) for expr, _, statement in uses)
