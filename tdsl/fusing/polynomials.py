"""Lengths as polynomials in the lengths of a call's arrays, in a form in which equal ones compare equal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from math import gcd, prod
from operator import and_
from typing import Any, NamedTuple

from tdsl.support.records import node


class Axis(NamedTuple):
    """The length of an axis of the array in `slot`. `stage` counts the unfused ops that run before it exists."""

    stage: int
    slot: int
    number: int


@node
class Quotient:
    """Rounded down."""

    dividend: "Polynomial"
    divisor: "Polynomial"


Atom = Axis | Quotient
_Monomial = tuple[Atom, ...]  # sorted by `rank_of`


def rank_of(atom: Atom) -> tuple[Axis, str]:
    """Orders atoms, with those last whose values are known last."""
    if isinstance(atom, Axis):
        return atom, ""
    return max([*atom.dividend.axes, *atom.divisor.axes]), repr(atom)


@node
class Polynomial:
    terms: tuple[tuple[_Monomial, int], ...]  # the highest degree first, and none with the coefficient 0

    @staticmethod
    def of(value: int | Atom) -> "Polynomial":
        return _summed([((), value) if isinstance(value, int) else ((value,), 1)])

    @property
    def constant(self) -> int | None:
        """Its value, if it has no atoms."""
        return None if self.terms and self.terms[0][0] else self.offset

    @property
    def offset(self) -> int:
        return dict(self.terms).get((), 0)

    @property
    def atoms(self) -> list[Atom]:
        return [atom for monomial, _ in self.terms for atom in monomial]

    @property
    def axes(self) -> Iterator[Axis]:
        for atom in self.atoms:
            yield from [atom] if isinstance(atom, Axis) else [*atom.dividend.axes, *atom.divisor.axes]

    def __add__(self, other: "Polynomial | int") -> "Polynomial":
        return _summed([*self.terms, *_as_polynomial(other).terms])

    def __sub__(self, other: "Polynomial | int") -> "Polynomial":
        return self + other * -1

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        factors = _as_polynomial(other).terms
        return _summed([(tuple(sorted(a + b, key=rank_of)), m * n) for a, m in self.terms for b, n in factors])

    def __floordiv__(self, other: "Polynomial | int") -> "Polynomial":
        divisor = _as_polynomial(other)
        if (exact := self.divided_by(divisor)) is not None:
            return exact
        if (common := common_factor(self, divisor)) != ONE:
            return (self.divided_by(common) or ZERO) // (divisor.divided_by(common) or ONE)
        if (n := divisor.constant) is None:
            return Polynomial.of(Quotient(self, divisor))
        if n < 0:
            return (self * -1) // -n
        whole = _summed([(monomial, m // n) for monomial, m in self.terms if m % n == 0 or not monomial])
        rest = self - whole * n
        return whole if rest.constant is not None else whole + Polynomial.of(Quotient(rest, divisor))

    def __mod__(self, other: "Polynomial | int") -> "Polynomial":
        return self - self // other * other

    def divided_by(self, divisor: "Polynomial") -> "Polynomial | None":
        """The quotient, if long division leaves no remainder."""
        quotient, rest = ZERO, self
        while rest.terms and divisor.terms:
            (top, m), (bottom, n) = rest.terms[0], divisor.terms[0]
            if m % n or not Counter(bottom) <= Counter(top):
                return None
            term = Polynomial(((tuple((Counter(top) - Counter(bottom)).elements()), m // n),))
            quotient, rest = quotient + term, rest - term * divisor
        return quotient if divisor.terms else None

    def substituted(self, values: Mapping[Atom, "Polynomial"]) -> "Polynomial":
        """The insides of quotients stay as they are, so `n` may be replaced by `4 * (n // 4)`."""
        if values.keys().isdisjoint(self.atoms):
            return self
        terms = [product([values.get(a) or Polynomial.of(a) for a in monomial]) * m for monomial, m in self.terms]
        return sum(terms, ZERO)

    def value(self, arrays: Sequence[Any]) -> int:
        """For the arrays of one call, by their slots."""
        return sum([m * prod([_value(atom, arrays) for atom in monomial]) for monomial, m in self.terms])


def _value(atom: Atom, arrays: Sequence[Any]) -> int:
    if isinstance(atom, Axis):
        return int(arrays[atom.slot].shape[atom.number])
    return atom.dividend.value(arrays) // (atom.divisor.value(arrays) or 1)  # another guard refuses a divisor of 0


def _as_polynomial(value: Polynomial | int) -> Polynomial:
    return Polynomial.of(value) if isinstance(value, int) else value


def _summed(terms: Iterable[tuple[_Monomial, int]]) -> Polynomial:
    totals: dict[_Monomial, int] = {}
    for monomial, coefficient in terms:
        totals[monomial] = totals.get(monomial, 0) + coefficient
    ordered = sorted(totals, key=lambda monomial: (-len(monomial), [rank_of(atom) for atom in monomial]))
    return Polynomial(tuple([(monomial, totals[monomial]) for monomial in ordered if totals[monomial]]))


def common_factor(*polynomials: Polynomial) -> Polynomial:
    """The largest product of axes' lengths and a whole number that divides every term. It is positive."""
    terms = [term for each in polynomials for term in each.terms]
    axes = [Counter([atom for atom in monomial if isinstance(atom, Axis)]) for monomial, _ in terms]
    return Polynomial(((tuple(reduce(and_, axes).elements()), gcd(*[n for _, n in terms])),)) if terms else ONE


def product(factors: Iterable[Polynomial]) -> Polynomial:
    result = ONE
    for factor in factors:
        result = factor if result is ONE else result * factor
    return result


ZERO, ONE = Polynomial.of(0), Polynomial.of(1)
Lengths = tuple[Polynomial, ...]
