"""Removes an intermediate, by computing its elements where they are read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import Site, is_plain, is_risky, map_statement, root_sites, tensors_read
from tdsl.ir.analysis.signature import CallerArray, is_tiny
from tdsl.ir.copying import transplant
from tdsl.ir.index import Define, Expr, Index, Literal, Program, Read, Reduce, Statement, Tensor, Update, rewrite
from tdsl.passes.placement.hoist import has_a_table
from tdsl.support.records import record


@record
class Use:
    """`element` is read at `site` in the statement `reader`."""

    element: Read
    site: Site
    reader: Statement


def uses_in(program: Program) -> dict[Tensor, list[Use]]:
    """Each is at the site that it will have once the reductions around it are hoisted."""
    uses: dict[Tensor, list[Use]] = defaultdict(list)
    for statement in program.statements:
        pending = root_sites(statement)
        while pending:
            expr, site = pending.pop()
            if isinstance(expr, Read):
                uses[expr.tensor].append(Use(expr, site, statement))
            elif isinstance(expr, Reduce):
                site = _once_hoisted(expr, site, statement)
            pending += zip(expr.children, site.of_children(expr), strict=True)
    return uses


def _once_hoisted(reduction: Reduce, site: Site, statement: Statement) -> Site:
    """In  y[i] = x[i] / sum_j z[j],  the loop over i will not repeat the read of z."""
    unused = [r for r in site.outer if r.index not in reduction.free and is_plain(r) and not is_tiny(r)]
    if not (unused and has_a_table(reduction, site, statement)):
        return site
    return replace(site, outer=tuple(r for r in site.outer if r not in unused))


def value_at(definition: Statement, element: Read) -> Expr:
    """What `definition` stores in that element of its target."""
    pairs = zip(definition.subscripts, element.subscripts, strict=True)
    return transplant(definition.value, {index: at for index, at in pairs if isinstance(index, Index)})


class Inliner:
    """z[i] = x[i] + c; y[i] = z[i] * tanh(z[i])   becomes   y[i] = (x[i] + c) * tanh(x[i] + c)"""

    def __init__(self, program: Program, pays: Callable[[Statement, Sequence[Use]], bool]) -> None:
        self._pays = pays
        self._uses = uses_in(program)
        statements = program.statements
        self._pinned = {s.target for s in statements if isinstance(s, Update) or isinstance(s.target, CallerArray)}
        self._pinned |= {s.target for s in statements if isinstance(s, Define) and s.is_stored}
        self._inlined: dict[Tensor, Statement] = {}
        self._value = cache(lambda element: value_at(self._inlined[element.tensor], element))

    def takes(self, statement: Statement) -> bool:
        """Whether the statement is to be dropped, and its value put into its readers by `applied_to`."""
        uses = self._uses[statement.target]
        is_allowed = statement.target not in self._pinned and _may_inline(statement, uses)
        if is_allowed and (not uses or self._pays(statement, uses)):
            self._inlined[statement.target] = statement
        return statement.target in self._inlined

    def applied_to(self, statement: Statement) -> Statement:
        def rule(expr: Expr) -> Expr:
            return self._value(expr) if isinstance(expr, Read) and expr.tensor in self._inlined else expr

        new = map_statement(statement, lambda expr: rewrite(expr, rule))
        if statement.span is not None:
            return new
        # The copy to a result has no text of its own, so it takes that of a statement inlined into it.
        spans = (self._inlined[each].span for each in tensors_read(statement) if each in self._inlined)
        return replace(new, span=next(spans, None))


def _may_inline(statement: Statement, uses: list[Use]) -> bool:
    """A value that can fail, such as a gather, must still be computed for every element."""
    if not all(isinstance(s, Index | Literal) for s in statement.subscripts):
        return False
    if any(use.element.unproven or use.reader.target == statement.target for use in uses):
        return False
    return not is_risky(statement.value) or any(u.site.always_reached and covers(u.element, u.site) for u in uses[:1])


def covers(element: Read, site: Site) -> bool:
    """Whether every element of the tensor is read."""
    lengths: dict[Expr, Expr] = {r.index: r.stop for r in site.loops}
    moving = [s for s in element.subscripts if s.free]
    whole = (
        lengths.get(s, Literal(s.dtype, 1)) == n for s, n in zip(element.subscripts, element.tensor.shape, strict=True)
    )
    return len(set(moving)) == len(moving) and all(whole)
