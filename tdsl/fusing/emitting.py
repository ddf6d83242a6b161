"""Builds a kernel's program from a trace. A view adds no statement: it only changes the subscripts of a read."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import cycle

import numpy as np

from tdsl.fusing import polynomials
from tdsl.fusing.guards import Argument, Formula, Guard, Guards, LengthGuard, Operation
from tdsl.fusing.polynomials import Atom, Axis, Lengths, Polynomial, Quotient, product
from tdsl.fusing.positions import Digit, Position, flat, regrouped
from tdsl.ir.analysis.linear import ZERO, apply, plus, times
from tdsl.ir.builder import Builder, input_length
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Expr,
    Literal,
    Range,
    Read,
    Size,
    Tensor,
    cast,
    integer,
    new_index,
    read,
    substitute,
    walk,
)
from tdsl.lang.rules.promotion import dtype_of
from tdsl.support.records import entity

Factors = tuple[Lengths, ...]  # for each axis, the lengths of the axes that were merged into it, other than 1

_PRIMITIVES = {"truediv": "div"}


@entity
class Element:
    """A tensor of the trace, as a function from a position on each axis to the value there."""

    dtype: DType
    factors: Factors
    at: Callable[[Sequence[Position]], Expr]
    tensor: Tensor | None = None  # which holds it, with one axis for each factor

    @property
    def shape(self) -> Lengths:
        return tuple(map(product, self.factors))


def unsplit(shape: Lengths) -> Factors:
    return tuple([() if length == polynomials.ONE else (length,) for length in shape])


def letters() -> Iterator[str]:
    """Names for the indices of one statement. The printer numbers any that repeat."""
    return cycle("ijklmnpqrs")


class Emitter:
    """`feeds` has what a call passes for each input: the value in a slot, a length, or a table."""

    def __init__(self, guards: Guards, reserved: Collection[str]) -> None:
        self.guards, self.builder = guards, Builder(reserved)
        self.feeds: list[int | Polynomial | np.ndarray] = []
        self.arrays: dict[int, str] = {}  # the name of the input for each slot
        self.spliced: dict[object, list[Element]] = {}  # the results of each call of a program
        self._axes: dict[Polynomial, Expr] = {}  # so that  4 * (n // 4)  is spelled n, where a guard makes them equal
        self._scalars: dict[Argument | Axis, Expr] = {}

    def normal(self, shape: Lengths) -> Lengths:
        return tuple(map(self.guards.normal, shape))

    def array_input(self, slot: int, dtype: DType, shape: Lengths) -> Element:
        shape = self.normal(shape)
        for axis, length in enumerate(shape):
            if any(isinstance(atom, Quotient) for atom in length.atoms):
                self._axes.setdefault(length, input_length(self.arrays[slot], axis))
        tensor = self.builder.input(self.arrays[slot], dtype, list(map(self.length, shape)))
        self.feeds.append(slot)
        return self.held_in(tensor, dtype, tuple([(length,) for length in shape]))

    def number_input(self, argument: Argument, name: str) -> None:
        self._scalars[argument] = self.builder.scalar(name, dtype_of(argument.kind()))
        self.feeds.append(argument.slot)

    def table(self, array: np.ndarray, dtype: DType) -> Element:
        tensor = self.builder.input(self.builder.fresh("table"), dtype, list(map(integer, array.shape)))
        self.feeds.append(array)
        return self.held_in(tensor, dtype, tuple([(Polynomial.of(length),) for length in array.shape]))

    def length(self, length: Polynomial) -> Expr:
        """For a polynomial that is never negative."""
        expr = self.integer(length)
        return expr if isinstance(expr, Literal | Size) else Size(DType.int64, expr)

    def integer(self, value: Polynomial) -> Expr:
        value = self.guards.normal(value)
        return self._axes.get(value) or self._spelled(value)

    def _spelled(self, value: Polynomial) -> Expr:
        total: Expr = ZERO
        for monomial, coefficient in value.terms:
            total = plus(total, reduce(times, [integer(coefficient), *map(self._atom, monomial)]))
        return total

    def _atom(self, atom: Atom) -> Expr:
        if not isinstance(atom, Axis):
            return apply("floordiv", self._spelled(atom.dividend), self._spelled(atom.divisor))
        if atom.slot in self.arrays:
            return input_length(self.arrays[atom.slot], atom.number)
        if atom not in self._scalars:
            self._scalars[atom] = Size(DType.int64, self.builder.scalar(self.builder.fresh("length"), DType.int64))
            self.feeds.append(Polynomial.of(atom))
        return self._scalars[atom]

    def number(self, formula: Formula) -> Expr:
        """In int64 or float64, as Python computes it."""
        match formula:
            case Polynomial():
                return self.integer(formula)
            case Argument() if formula in self.guards.fixed:
                return self.number(self.guards.fixed[formula])
            case Argument():
                return self._scalars[formula]
            case Operation():
                operands = list(map(self.number, formula.operands))
                if formula.kind is float or any(each.dtype is DType.float64 for each in operands):
                    operands = [converted(each, DType.float64) for each in operands]
                return apply(_PRIMITIVES.get(formula.name, formula.name), *operands)
        return constant(formula, dtype_of(formula))

    def condition(self, guard: Guard) -> Expr:
        if not isinstance(guard, LengthGuard):
            return self.number(guard.formula) if guard.text == "True" else apply("not", self.number(guard.formula))
        larger = Polynomial(tuple([term for term in guard.difference.terms if term[1] > 0]))
        return apply(guard.relation, self._spelled(larger), self._spelled(larger - guard.difference))

    def flat(self, position: Sequence[Digit]) -> Expr:
        return flat(position, self.length)

    def regrouped(self, digits: Sequence[Digit], lengths: Lengths) -> list[Position]:
        return regrouped(digits, lengths, self.length)

    def ranges(self, factors: Factors, names: Iterator[str]) -> tuple[tuple[Range, ...], list[Position]]:
        """A new index for each factor, and the position that they make on each axis."""
        ranges: list[Range] = []
        positions: list[Position] = []
        for lengths in factors:
            own = [Range(new_index(next(names)), ZERO, self.length(length)) for length in lengths]
            positions.append(tuple([Digit(each.index, length) for each, length in zip(own, lengths)]))
            ranges += own
        return tuple(ranges), positions

    def subscripts(self, positions: Sequence[Position], factors: Factors) -> tuple[Expr, ...]:
        """An axis that is stored whole keeps its subscript even if it is 1 long, since `checked` may lie outside."""
        pairs = zip(positions, factors, strict=True)
        parts = [[at] if len(lengths) == 1 else self.regrouped(at, lengths) for at, lengths in pairs]
        return tuple([self.flat(part) for each in parts for part in each])

    def held_in(self, tensor: Tensor, dtype: DType, factors: Factors) -> Element:
        """`tensor` has an axis for each of `factors`, which may include lengths of 1."""
        kept = tuple([tuple([each for each in lengths if each != polynomials.ONE]) for lengths in factors])
        return Element(dtype, kept, lambda at: read(tensor, self.subscripts(at, factors)), tensor)

    def stored(self, element: Element, label: str, whole: Collection[int] = ()) -> Element:
        """Adds a statement that computes it. Each axis in `whole` is one axis of its target."""
        factors = tuple([(product(each),) if axis in whole else each for axis, each in enumerate(element.factors)])
        ranges, positions = self.ranges(factors, letters())
        return self.held_in(self.builder.define(label, ranges, element.at(positions)), element.dtype, factors)

    def whole(self, element: Element) -> Tensor:
        """A tensor of its own shape."""
        tensor, shape = element.tensor, element.shape
        if tensor is None or tensor.shape != tuple(map(self.length, shape)):
            tensor = self.stored(element, "copy", range(len(shape))).tensor
        assert tensor is not None
        return tensor

    def checked(self, element: Element, at: Sequence[Position], axes: Collection[int], fill: Expr | None) -> Expr:
        """A read whose positions may lie outside on `axes`. They must meet the ends of a real tensor's axes."""
        shape = element.shape
        probes = {axis: new_index("probe") for axis in axes}
        probed = [(Digit(probes[axis], shape[axis]),) if axis in probes else each for axis, each in enumerate(at)]
        found = element.at(probed)
        places = [self._place_of(probe, found, shape[axis]) for axis, probe in probes.items()]
        given: dict[Expr, Expr] = {probe: self.flat(at[axis]) for axis, probe in probes.items()}
        if isinstance(found, Read) and None not in places:
            subscripts = tuple([substitute(each, given) for each in found.subscripts])
            unproven = frozenset([place for place in places if place is not None])
            return replace(found, subscripts=subscripts, unproven=unproven, fill=fill)
        tensor = self.whole(element)
        return Read(tensor.dtype.computed, tensor, tuple(map(self.flat, at)), frozenset(axes), fill)

    def _place_of(self, probe: Expr, found: Expr, length: Polynomial) -> int | None:
        if not isinstance(found, Read) or found.unproven:
            return None
        places = [axis for axis, subscript in enumerate(found.subscripts) if probe in walk(subscript)]
        if len(places) == 1 and (found.subscripts[places[0]], found.tensor.shape[places[0]]) == (
            probe,
            self.length(length),
        ):
            return places[0]
        return None


def converted(value: Expr, dtype: DType) -> Expr:
    return constant(value.value, dtype) if isinstance(value, Literal) else cast(value, dtype)
