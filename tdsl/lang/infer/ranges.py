"""Range inference: the five rules, under "Ranges" in docs/language.md, that give each index its length."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial, reduce

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.ir.analysis.linear import apply
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, integer
from tdsl.lang.infer.lengths import Sum, by_sign, least, product
from tdsl.lang.infer.sites import AffineSubscript, Sites, SubscriptSite
from tdsl.lang.rules.checks import Claim, Computable, Limited, Splits, bounded
from tdsl.lang.terms import Access, Dots, Merged, Symbol, Term, Var

_UNLIMITED = Sum(constant=DType.int64.limits[1])


def infer_ranges(sites: Sites) -> None:
    _Solver(sites).solve()


def signed(value: Sum) -> Expr:
    if value.never_negative:
        return value.size
    if not value.expr().free and any(part.dtype.kind > Kind.INTEGER for part in ir.walk(value.expr())):
        # Generated code might round differently from the proofs, so make it a `Size`, which is computed once per call.
        value = Sum.of(value.clipped) - Sum.of((value * -1).clipped)
    return value.expr()


class _Solver:
    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self.geometry = sites.geometry
        self.vars = [var for var in sites.statement.all_vars if not isinstance(var, Dots)]
        self.uses: dict[Var, list[SubscriptSite]] = defaultdict(list)
        for site in sites.all:
            for var in site.subscript.indices:
                self.uses[var].append(site)

    def solve(self) -> None:
        self._refuse_varying_lengths()
        rules = (self._from_axes, self._from_fitting, self._from_guarded, self._from_bounded, self._from_axes_at_once)
        while self._apply_bounds() or any(map(self._apply, rules)):
            pass
        for var in self.vars:
            if not self.geometry.is_known(var):
                raise self._no_length(var)
        for var in self.vars:
            self._confirm(var)
        for site in self.sites.all:
            if isinstance(site.subscript, Merged):
                self._confirm_merged(site, site.subscript)
            elif site.access is self.sites.statement.mask:
                self._confirm_point(site)

    def _apply(self, rule: Callable[[Var], Expr | None]) -> bool:
        """One round of a rule, which uses only the lengths known before it."""
        free = [var for var in self.vars if var not in self.geometry.stops and not var.upper and not var.lengths]
        found = {var: stop for var in free if (stop := rule(var)) is not None}
        self.geometry.stops.update(found)
        return bool(found)

    # Rule 1

    def _apply_bounds(self) -> bool:
        geometry = self.geometry
        before = len(geometry.starts) + len(geometry.stops)
        for var in self.vars:
            if var not in geometry.starts and (var.lower is None or geometry.is_ready(var.lower)):
                geometry.starts[var] = signed(self._bound(var.lower)) if var.lower else integer(0)
            ready = next((term for term in self._upper_bounds(var) if geometry.is_ready(term)), None)
            if var not in geometry.stops and ready and (var in geometry.starts or geometry.varies(var)):
                geometry.stops[var] = self._stop(var, ready)
        return len(geometry.starts) + len(geometry.stops) > before

    @staticmethod
    def _upper_bounds(var: Var) -> list[Term]:
        return [var.upper, *var.lengths] if var.upper else var.lengths

    def _stop(self, var: Var, term: Term) -> Expr:
        if var.lower is None:
            return self.sites.checked_length(term, f"index {var.name}")
        return self._as_stop(var, self._bound(term))

    def _bound(self, term: Term) -> Sum:
        return Sum.of(self.sites.typer.integer(term, "a bound"))

    def _as_stop(self, var: Var, value: Sum) -> Expr:
        """Clamps a negative stop to 0, which gives the same empty range, unless the start may be negative too."""
        start = self.geometry.starts.get(var)
        return value.clipped if start is not None and Sum.of(start).never_negative else signed(value)

    # Rule 2

    def _from_axes(self, var: Var) -> Expr | None:
        """Deferred while a subscript that may shorten the index, such as `x[i + len(k)]`, uses an unknown `len`."""
        waiting = {other for site in self._alone_with(var) for other in site.subscript.measured if other is not var}
        started = var in self.geometry.starts or self.geometry.varies(var)
        return self._from_axes_at_once(var) if started and all(map(self.geometry.is_known, waiting)) else None

    def _from_axes_at_once(self, var: Var) -> Expr | None:
        claims = self._axis_claims(var)
        return self.geometry.require_equal(f"index {var.name}", claims, var) if claims else None

    def _alone_with(self, var: Var) -> list[SubscriptSite]:
        return [s for s in self.uses[var] if not s.guarded and s.subscript is not var and s.subscript.indices == {var}]

    def _axes(self, var: Var) -> list[tuple[SubscriptSite, Expr]]:
        """The distinct axes of known length whose whole subscript is `var`."""
        axes: dict[tuple[Symbol, int], tuple[SubscriptSite, Expr]] = {}
        for site in self.uses[var]:
            if site.subscript is var and (length := self.sites.length(site)) is not None:
                axes.setdefault((site.access.array, site.axis.number), (site, length))
        return list(axes.values())

    def _axis_claims(self, var: Var) -> list[Claim]:
        others = [(site, self.sites.form(site)) for site in self._alone_with(var) if var in self.geometry.starts]
        claims = []
        for site, length in self._axes(var):
            stops = [
                self._longest(var, form, length)
                for other, form in others
                if (other.access.array, other.axis.number) == (site.access.array, site.axis.number)
                and var in form.factors
                and not form.rest
                and var not in other.subscript.measured
            ]
            stop = least([Sum.of(length), *stops]).clipped
            source = f"in {site.axis}" if stop == length else f"in {site.axis}, shortened to fit its other subscripts,"
            claims.append(Claim(stop, source, site.axis.place))
        return claims

    # Rule 3

    def _from_fitting(self, var: Var) -> Expr | None:
        if self._axes(var) or var not in self.geometry.starts:
            return None
        found = []
        for site, length in self._where_only_unknown(var):
            if isinstance(site.subscript, Merged) and site.subscript.parts.count(var) == 1:
                known = product(self.geometry.stops[part] for part in site.subscript.parts if part is not var)
                if self.geometry.follows_loops(known):  # rounded up, so that a step that it does not suit has a point
                    return ((Sum.of(length) - 1) // Sum.of(known) + 1).clipped
                return (Sum.of(length) // Sum.of(known)).size
            form = self.sites.form(site)
            if not site.guarded and not form.rest and form.factors.get(var, Sum()) != Sum():
                found.append((site, form, length))
        if not found:
            return None
        factors = tuple(form.factors[var].expr() for _, form, _ in found)
        first, stop = found[0][0], least(self._longest(var, form, length) for _, form, length in found)
        if not self.geometry.follows_loops(*factors):
            self.geometry.require(Limited(var, factors, first.axis.place))
            return self._as_stop(var, stop)
        # In a step where every factor is 0 it has no length. It then takes one value, whose subscript is refused.
        margin = Sum.of(reduce(partial(apply, "max"), [apply("abs", each) for each in factors])) - 1
        self.geometry.require_of_step(first.access, first.axis.number, margin)
        return self._as_stop(var, by_sign(margin, stop, Sum.of(self.geometry.starts[var]) + 1))

    def _where_only_unknown(self, var: Var) -> list[tuple[SubscriptSite, Expr]]:
        return [
            (site, length)
            for site in self.uses[var]
            if all(other is var or self.geometry.is_known(other) for other in site.subscript.indices)
            and (length := self.sites.length(site)) is not None
        ]

    def _longest(self, var: Var, form: AffineSubscript, length: Expr) -> Sum:
        """The largest stop for `var` that keeps a linear subscript in bounds."""
        factor, start = form.factors[var], Sum.of(self.geometry.starts[var])
        lowest, highest = form.extremes(self.geometry.starts, self.geometry.stops, without=var)
        room = Sum.of(length) - 1 - highest
        rising = room // factor + 1
        falling = by_sign(room - factor * start, lowest // (factor * -1) + 1, start)
        return by_sign(factor - 1, rising, by_sign(factor, _UNLIMITED, falling))

    # Rule 4

    def _from_guarded(self, var: Var) -> Expr | None:
        claims = []
        for site, length in [] if self._axes(var) else self._where_only_unknown(var):
            form = self.sites.form(site)
            steady = form.factors.get(var) == Sum(constant=1) and not any(var in term.indices for term in form.rest)
            if site.guarded and steady and not self._uses_scalar_input(site.position):
                claims.append(Claim(length, f"in {site.axis}", site.axis.place))
        return self.geometry.require_equal(f"index {var.name}", claims, var) if claims else None

    def _uses_scalar_input(self, term: Term) -> bool:
        if isinstance(term, Access):
            definition = self.geometry.substituted.get(term.array)
            return self._uses_scalar_input(definition) if definition else self.geometry.is_static(term)
        return any(self._uses_scalar_input(child) for child in term.children)

    # Rule 5

    def _from_bounded(self, var: Var) -> Expr | None:
        claims = [
            Claim(length, f"in {site.axis}, through {inner.name},", site.axis.place)
            for inner in ([] if self._axes(var) else self.vars)
            if any(var in limit.indices for limit in inner.limits)
            for site, length in self._axes(inner)
        ]
        return self.geometry.require_equal(f"index {var.name}", claims, var) if claims else None

    # Checks on the inferred ranges

    def _confirm(self, var: Var) -> None:
        geometry, subject = self.geometry, f"index {var.name}"
        for bound in (geometry.starts.get(var), geometry.stops.get(var)):
            if bound is not None and not bound.free and geometry.lengths.depth(bound) > 2:
                geometry.require(Computable(bound))
        if var.lengths:
            claims = [Claim(self._stop(var, t), f"by the bound {t.span}", t.span) for t in self._upper_bounds(var)]
            geometry.require_equal(subject, claims)
        elif not var.upper:
            # A self-read's axis may have become known after the index was.
            late = [(s, n) for s, n in self._axes(var) if s.access in self.sites.statement.self_reads]
            claims = [Claim(length, f"in {site.axis}", site.axis.place) for site, length in late]
            geometry.require_equal(subject, [Claim(geometry.stops[var], "by its other uses", var.span), *claims], var)

    def _confirm_point(self, site: SubscriptSite) -> None:
        """An index of a loop's condition has the same range in every statement, even in one that bounds it."""
        var, length = site.subscript, self.sites.length(site)
        assert isinstance(var, Var)
        assert length is not None
        if self.geometry.varies(var):
            message = f"{var.name} takes its range from the loop's condition, so it cannot be bounded here"
            raise ProgramError(message, var.span, hint=f"use a conditional: a if {var.name} < n else b")
        claims = [
            Claim(length, "in the loop's condition", site.axis.place),
            Claim(self.geometry.stops[var], "here", var.span),
        ]
        self.geometry.require_equal(f"index {var.name}", claims)

    def _confirm_merged(self, site: SubscriptSite, merged: Merged) -> None:
        length = self.sites.length(site)
        assert length is not None
        parts = tuple((var.name, self.geometry.stops[var]) for var in merged.parts)
        total = product(stops := [stop for _, stop in parts])
        if self.geometry.follows_loops(*stops):
            left_out = Sum.of(length) - Sum.of(total)
            self.geometry.require_of_step(site.access, site.axis.number, left_out, left_out * -1)
        else:
            self.geometry.require(Splits(site.axis, length, parts))
            self.geometry.lengths.merge(length, total)

    def _refuse_varying_lengths(self) -> None:
        statement = self.sites.statement
        lengths = [length for var in self.vars if var.lengths for length in self._upper_bounds(var)]
        for term in (*lengths, *statement.declared.values()):
            if not self.geometry.is_static(term):
                if term.indices:
                    hint = "give every row the same length, and use a conditional: x[i,j] if j < i else 0"
                    raise ProgramError("the length of an axis cannot depend on an index", term.span, hint=hint)
                hint = (
                    self.geometry.array_for_number(term)
                    or "compute it in a kernel of its own, and pass it as an integer"
                )
                message = "a shape may depend on shapes and integer scalars, never on array data or a reduction"
                raise ProgramError(message, term.span, hint=hint)
        for merged in statement.terms:
            for var in merged.parts if isinstance(merged, Merged) else ():
                if var.lower or self.geometry.varies(var):
                    message = f"{var.name} is part of a merged axis, so it must start at 0 and have a fixed length"
                    raise ProgramError(message, merged.span, hint="write the position out, as in x[64*h + d]")

    def _no_length(self, var: Var) -> ProgramError:
        uses = self.uses[var]
        if self._upper_bounds(var) or (var.lower and var in self.geometry.stops):
            return ProgramError(f"the bound of index {var.name} uses a len(...) that is not known yet", var.span)
        hint = f"give it an upper bound: {bounded(var, 'n')}"
        if uses:
            site = uses[0]
            example = f"shape({site.axis.label},{site.axis.number})"
            if site.access.array is not self.sites.statement.result and not isinstance(site.subscript, Merged):
                hint = f"{site.axis.place} does not determine it, so give it an upper bound: {bounded(var, example)}"
            hint = self.geometry.array_for_number(site.subscript) or hint
        places = [site.axis.place for site in uses]
        return ProgramError(f"cannot infer the length of index {var.name}", var.span, *places, hint=hint)
