"""The ways in which a traced tensor can rearrange another's elements. Each maps its own positions to its base's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tdsl.fusing import polynomials
from tdsl.fusing.emitting import Element, Emitter, unsplit
from tdsl.fusing.polynomials import Lengths, Polynomial
from tdsl.fusing.positions import Digit, Position
from tdsl.ir.analysis.linear import ZERO, apply, plus, times
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Expr, integer
from tdsl.support.records import entity


@entity
class View(ABC):
    shape: Lengths

    @abstractmethod
    def of(self, base: Element, emitter: Emitter) -> Element:
        """Neither it nor its base is empty."""


@entity
class Reshape(View):
    def of(self, base: Element, emitter: Emitter) -> Element:
        old, digits = base.shape, [Digit(ZERO, length) for lengths in base.factors for length in lengths]
        grouped = emitter.regrouped(digits, shape := emitter.normal(self.shape))
        factors = [tuple([digit.length for digit in position]) for position in grouped]
        # Lengths may agree only by a guard that has no solution, such as that of  a * b == c * d.
        factors = [own if polynomials.product(own) == n else unsplit((n,))[0] for own, n in zip(factors, shape)]

        def at(positions: Sequence[Position]) -> Expr:
            return base.at(emitter.regrouped([digit for position in positions for digit in position], old))

        return Element(base.dtype, tuple(factors), at)


@entity
class Permute(View):
    order: tuple[int, ...]

    def of(self, base: Element, emitter: Emitter) -> Element:
        places = [self.order.index(axis) for axis in range(len(self.order))]
        factors = tuple([base.factors[axis] for axis in self.order])
        return Element(base.dtype, factors, lambda positions: base.at([positions[place] for place in places]))


@entity
class Broadcast(View):
    def of(self, base: Element, emitter: Emitter) -> Element:
        new = len(self.shape) - len(base.factors)
        factors = [own or other for own, other in zip(((),) * new + base.factors, unsplit(emitter.normal(self.shape)))]

        def at(positions: Sequence[Position]) -> Expr:
            return base.at([position if own else () for position, own in zip(positions[new:], base.factors)])

        return Element(base.dtype, tuple(factors), at)


@entity
class Slice(View):
    """It keeps the rank. Along each axis it has a start and a step, or None for all of it."""

    walks: tuple[tuple[Polynomial, int] | None, ...]

    def of(self, base: Element, emitter: Emitter) -> Element:
        cut = unsplit(emitter.normal(self.shape))
        factors = tuple([new if walk else old for walk, new, old in zip(self.walks, cut, base.factors)])

        def moved(position: Position, walk: tuple[Polynomial, int] | None, length: Polynomial) -> Position:
            if walk is None:
                return position
            return (Digit(plus(times(emitter.flat(position), integer(walk[1])), emitter.integer(walk[0])), length),)

        return Element(base.dtype, factors, lambda at: base.at(list(map(moved, at, self.walks, base.shape))))


@entity
class Unfold(View):
    axis: int
    step: int

    def of(self, base: Element, emitter: Emitter) -> Element:
        axis, cut = self.axis, unsplit(emitter.normal(self.shape))

        def at(positions: Sequence[Position]) -> Expr:
            cell = plus(times(emitter.flat(positions[axis]), integer(self.step)), emitter.flat(positions[-1]))
            return base.at([*positions[:axis], (Digit(cell, base.shape[axis]),), *positions[axis + 1 : -1]])

        return Element(base.dtype, (*base.factors[:axis], cut[axis], *base.factors[axis + 1 :], cut[-1]), at)


@entity
class Detach(View):
    def of(self, base: Element, emitter: Emitter) -> Element:
        if base.dtype.kind < Kind.FLOAT:
            return base
        return Element(base.dtype, base.factors, lambda at: apply("stop_gradient", base.at(at)))


@entity
class ComplexPart(View):
    name: str
    dtype: DType

    def of(self, base: Element, emitter: Emitter) -> Element:
        return Element(self.dtype, base.factors, lambda at: Apply(self.dtype, self.name, (base.at(at),)))
