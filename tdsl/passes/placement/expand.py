"""Replaces each reduction whose row has a quicker form made of several passes over its values."""

from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_reduction, is_risky, map_sites
from tdsl.ir.builder import Builder
from tdsl.ir.index import Expr, Reduce, Statement, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import masked_term
from tdsl.passes.placement.hoist import has_a_table


def expand_reductions(statement: Statement, builder: Builder) -> list[Statement]:
    """y = logsumexp_i x[i]   becomes   y = log(sum_i exp(x[i] - m)) + max_i x[i],  with m that maximum, kept finite

    Values that each take a loop of their own are stored first, so that the passes do not each compute them.
    """
    added: list[Statement] = []
    done: dict[Expr, Expr] = {}

    def visit(expr: Expr, site: Site) -> Expr:
        if has_reduction(expr) and expr not in done:
            done[expr] = expanded(expr, site)
        return done.get(expr, expr)

    def expanded(expr: Expr, site: Site) -> Expr:
        inner = site.of_children(expr)
        if not (isinstance(expr, Reduce) and expr.component is None and (expansion := REDUCERS[expr.op].expansion)):
            return expr.with_children(tuple(map(visit, expr.children, inner)))
        bounds = tuple(map(visit, expr.children[:-1], inner))
        mask, at = None if is_risky(expr) else masked_term(expr), inner[-1]
        body = mask.then if mask else expr.body
        if _is_worth_storing(expr, site) and _may_store(body, at, statement):
            definition, body = builder.hoisted(at.loops_of(body), body, statement)
            added.extend(expand_reductions(definition, builder))
        body = visit(body, at)
        return expansion(expr.with_children((*bounds, replace(mask, then=body) if mask else body)))

    changed = map_sites(statement, visit)
    return [*added, changed]


def _is_worth_storing(expr: Reduce, site: Site) -> bool:
    """Inside another reduction the values would be stored whole, not a tile at a time, unless `expr` is hoisted."""
    own = {r.index for r in expr.ranges}
    is_costly = any(isinstance(each, Reduce) and each.free & own for each in walk(expr.body))
    return is_costly and (bool(site.repeats(expr)) or not any(r.index in expr.free for r in site.inner))


def _may_store(body: Expr, site: Site, statement: Statement) -> bool:
    return has_a_table(body, site, statement) and (site.always_reached or not is_risky(body))
