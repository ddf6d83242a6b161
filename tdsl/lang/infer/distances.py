"""How far a self-read lies from the element that its statement defines.

In  sum_{1<=k<p} y[t-k]  it lies k behind, and putting the bound 1 in the place of k shows a step of at least 1.
"""

from tdsl.ir import index as ir
from tdsl.ir.analysis.linear import apply
from tdsl.ir.index import Apply, Expr, Index, Shape, Size
from tdsl.lang.infer.lengths import Sum
from tdsl.lang.infer.sites import Sites
from tdsl.lang.terms import Access, Fold, Inlined, Len, Operation, Term, Var

_MOST_CASES = 1000  # of one proof, since each `min` or `max` in a bound may double them
_LARGEST_NUMBER = 2**31  # beside a reduction's index. With larger ones a subscript could wrap round to any element


class Distance:
    """`subscript - own`, where `own` is the left side's index on that axis."""

    def __init__(self, own: Var, subscript: Term, sites: Sites) -> None:
        self._sites = sites
        self._vars = sites.geometry.expanded(sites.statement.all_vars)
        self._cases = 0
        self._form = Sum.of(self._integer(subscript)) - Sum.of(own.index)
        self._reduced = [var for var in self._vars if var.reduction and var.index in self._form.terms]
        allowed, indices = {own.index, *(var.index for var in self._reduced)}, {var.index for var in self._vars}
        self._is_linear = all(term in allowed or term.free.isdisjoint(indices) for term in self._form.terms)
        limits = [limit for var in self._reduced for limit in var.limits]
        # Whether a scalar input, a shape or data has a say in it.
        self.needs_the_call = any(
            not isinstance(part, Index) or part not in indices
            for form in (self._form, *[Sum.of(self._integer(limit)) for limit in limits])
            for part in ir.walk(*form.terms)
            if not (part.children or isinstance(part, ir.Literal))
        )

    @property
    def is_zero(self) -> bool:
        return self._form.value == 0

    def is_a_step(self, *, backwards: bool) -> bool:
        """Whether it is sure to reach an element that is computed earlier, when the axis runs that way."""
        margin = self._form * (1 if backwards else -1) - 1
        if not self._reduced:
            return margin.value is not None and margin.value >= 0
        return self._is_linear and self._is_never_negative(margin)

    def _is_never_negative(self, form: Sum) -> bool:
        self._cases += 1
        if self._cases > _MOST_CASES or max(map(abs, (form.constant, *form.terms.values()))) > _LARGEST_NUMBER:
            return False
        if form.never_negative or form.map(self._sites.geometry.lengths.canonical).never_negative:
            return True
        for term, factor in form.terms.items():
            if isinstance(term, Apply) and term.op in ("min", "max"):
                cases = (self._is_never_negative(form.without(term) + Sum.of(arg) * factor) for arg in term.args)
                return all(cases) if (term.op == "min") == (factor > 0) else any(cases)
        for var in reversed(self._vars):  # the innermost first, as its bounds may use the others
            if factor := form.terms.get(var.index, 0):
                worst = self._first(var) if factor > 0 else self._last(var)
                return self._is_never_negative(form.without(var.index) + worst * factor)
        defined = form.map(_definition)
        return defined != form and self._is_never_negative(defined)

    def _first(self, var: Var) -> Sum:
        return Sum.of(self._integer(var.lower)) if var.lower else Sum()

    def _last(self, var: Var) -> Sum:
        return Sum.of(self._integer(var.upper) if var.upper else self._sites.geometry.stops[var]) - 1

    def _integer(self, term: Term) -> Expr:
        """Each part that reads data becomes a number of which nothing is known."""
        is_static = self._sites.geometry.is_static
        if all(is_static(part) for part in ir.walk(term) if isinstance(part, Access | Fold | Len)):
            return self._sites.typer.integer(term, "a subscript", allow_bool=True)
        match term:
            case Inlined():
                return self._integer(term.operands[-1])
            case Operation(name="add" | "sub" | "min" | "max"):
                return apply(term.name, *map(self._integer, term.operands))
        return ir.new_index("unknown")


def _definition(length: Expr) -> Expr:
    """`len(k)` of `k < p` is a length, which is p."""
    return length.definition if isinstance(length, Size) and not isinstance(length.definition, Shape) else length
