"""The subscripts of a statement, each with its axis, seen as linear functions of the indices."""

from dataclasses import field

from tdsl.ir.index import Expr
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.lengths import Stride, Sum, extremes, product
from tdsl.lang.infer.typer import Typer
from tdsl.lang.rules.checks import Axis, NotNegative
from tdsl.lang.terms import Access, Dots, Edge, FromEnd, Inlined, Merged, Operation, ResolvedStatement, Term, Var
from tdsl.support.records import entity, record


@record
class AffineSubscript:
    """`offset`, plus each index times its factor, plus multiples of the terms in `rest`, which are neither."""

    offset: Sum = field(default_factory=Sum)
    factors: dict[Var, Sum] = field(default_factory=dict)
    rest: tuple[Term, ...] = ()

    def plus(self, other: "AffineSubscript") -> "AffineSubscript":
        factors = self.factors | {var: self.factors.get(var, Sum()) + factor for var, factor in other.factors.items()}
        return AffineSubscript(self.offset + other.offset, factors, self.rest + other.rest)

    def times(self, scale: Sum) -> "AffineSubscript":
        return AffineSubscript(
            self.offset * scale, {var: factor * scale for var, factor in self.factors.items()}, self.rest
        )

    def extremes(self, starts: dict[Var, Expr], stops: dict[Var, Expr], without: Var | None = None) -> tuple[Sum, Sum]:
        """Its lowest and highest value, leaving one index out."""
        return extremes(self.offset, self.strides(starts, stops, without))

    def strides(self, starts: dict[Var, Expr], stops: dict[Var, Expr], without: Var | None = None) -> list[Stride]:
        return [(factor, starts[var], stops[var]) for var, factor in self.factors.items() if var is not without]


@entity
class SubscriptSite:
    access: Access
    axis: Axis
    subscript: Term
    guarded: bool

    @property
    def position(self) -> Term:
        return self.subscript.operands[0] if isinstance(self.subscript, Edge) else self.subscript


class Sites:
    """Holds every subscript that is written out, but for those that make up a new tensor's own axes."""

    def __init__(self, statement: ResolvedStatement, geometry: Geometry, typer: Typer) -> None:
        self.statement = statement
        self.geometry = geometry
        self.typer = typer
        self.all: list[SubscriptSite] = []
        self._declared: dict[Term, Expr] = {}
        for access in statement.accesses:
            hidden = 0  # the axes of an ellipsis that has been passed, less the one place that it takes
            for at, (subscript, place) in enumerate(zip(access.subscripts, access.places, strict=True)):
                is_own_axis = access is statement.target and access.array is statement.result
                if isinstance(subscript, Dots):
                    hidden = len(geometry.subscripts[access]) - len(access.subscripts)
                elif not (is_own_axis and isinstance(subscript, Var | Merged)):
                    guarded = access.guarded or isinstance(subscript, Edge) or self.varies(subscript)
                    self.all.append(SubscriptSite(access, Axis(access.label, at + hidden, place), subscript, guarded))

    def varies(self, subscript: Term) -> bool:
        return any(map(self.geometry.varies, subscript.indices | subscript.measured))

    def length(self, site: SubscriptSite) -> Expr | None:
        """The length of its axis, if that is known yet."""
        if site.access.array is not self.statement.result:
            return self.geometry.shape_at(site.access)[site.axis.number]
        return self.own_length(self.geometry.subscripts[self.statement.target][site.axis.number])

    def own_length(self, subscript: Term) -> Expr | None:
        """The length that a target's subscript gives its axis, if that is known yet."""
        stops = self.geometry.stops
        if isinstance(subscript, Var):
            return stops.get(subscript)
        if isinstance(subscript, Merged):
            return product(stops[var] for var in subscript.parts) if subscript.indices <= stops.keys() else None
        declared = self.statement.declared[subscript]
        if subscript not in self._declared and self.geometry.is_ready(declared):
            self._declared[subscript] = self.checked_length(declared, f"an axis of {self.statement.target.label}")
        return self._declared.get(subscript)

    def checked_length(self, term: Term, subject: str) -> Expr:
        length = Sum.of(self.typer.integer(term, "a bound"))
        if length.expr().free:
            return length.clipped
        if not length.never_negative:
            self.geometry.require(NotNegative(length.expr(), subject, term.span))
        return length.size

    def form(self, site: SubscriptSite) -> AffineSubscript:
        position = site.position
        if isinstance(position, FromEnd) and (length := self.length(site)) is not None:
            return AffineSubscript(Sum.of(length) - position.distance)
        return AffineSubscript(rest=(position,)) if isinstance(position, FromEnd | Merged) else self.linear(position)

    def linear(self, term: Term) -> AffineSubscript:
        if self.geometry.is_ready(term):
            return AffineSubscript(Sum.of(self.typer.integer(term, "a subscript", allow_bool=True)))
        match term:
            case Var():
                return AffineSubscript(factors={term: Sum(constant=1)})
            case Inlined():
                return self.linear(term.operands[-1])
            case Operation(name="neg", operands=(a,)):
                return self.linear(a).times(Sum(constant=-1))
            case Operation(name="add" | "sub", operands=(a, b)):
                return self.linear(a).plus(self.linear(b).times(Sum(constant=1 if term.name == "add" else -1)))
            case Operation(name="mul", operands=(a, b)) if self.geometry.is_ready(a) or self.geometry.is_ready(b):
                scale, scaled = (a, b) if self.geometry.is_ready(a) else (b, a)
                return self.linear(scaled).times(self.linear(scale).offset)
        return AffineSubscript(rest=(term,))
