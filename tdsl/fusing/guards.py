"""What a trace has assumed of a call's lengths and numbers. It serves each later call that passes these guards."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from tdsl.fusing.polynomials import Atom, Axis, Polynomial, Quotient, common_factor, rank_of
from tdsl.ir.index import Number
from tdsl.support.records import record

SHORTEST = 2  # of an axis whose length may vary. Lengths of 0 and 1 broadcast and reduce in ways of their own.
_LIMITS_FROM = 2**31  # a comparison with a number this large is an op's limit on sizes, and no reader's concern


@record
class Argument:
    """The number in a slot."""

    slot: int
    kind: type


@record
class Operation:
    name: str  # in the module `operator`
    operands: tuple["Formula", ...]
    kind: type


Formula = Number | Polynomial | Argument | Operation


def value_of(formula: Formula, values: Sequence[Any]) -> Any:
    """As Python computes it for one call's values, by their slots."""
    match formula:
        case Argument():
            return formula.kind(values[formula.slot])
        case Operation():
            return getattr(operator, formula.name)(*[value_of(each, values) for each in formula.operands])
        case Polynomial():
            return formula.value(values)
    return formula


def leaves_of(formula: Formula) -> Iterator[Argument | Polynomial]:
    if isinstance(formula, Operation):
        for operand in formula.operands:
            yield from leaves_of(operand)
    elif isinstance(formula, Argument | Polynomial):
        yield formula


@record
class LengthGuard:
    """`difference` is equal to, not equal to, or at least 0."""

    difference: Polynomial
    relation: str  # eq, ne or ge

    @property
    def stage(self) -> int:
        return max(self.difference.axes).stage

    def holds(self, values: Sequence[Any]) -> bool:
        return bool(getattr(operator, self.relation)(self.difference.value(values), 0))


@record
class NumberGuard:
    """The formula has this value, which is compared as text so that -0.0 differs from 0.0 and NaN equals itself."""

    formula: Formula
    text: str

    @property
    def stage(self) -> int:
        lengths = [each for each in leaves_of(self.formula) if isinstance(each, Polynomial)]
        return max([axis.stage for each in lengths for axis in each.axes], default=0)

    def holds(self, values: Sequence[Any]) -> bool:
        try:
            return repr(value_of(self.formula, values)) == self.text
        except (ArithmeticError, TypeError):  # a new trace raises it at the user's line
            return False


Guard = LengthGuard | NumberGuard


class Guards:
    """Answers questions about lengths and numbers by the traced call's own `values`, and remembers the answers."""

    def __init__(self, values: list[Any]) -> None:
        self.values = values
        self.recorded: dict[Guard, bool] = {}  # each with whether the program itself should assert it
        self.solved: dict[Atom, Polynomial] = {}  # by the equations among the guards
        self.fixed: dict[Argument, Number] = {}  # the arguments that have become constants
        self.op_depth = 0  # how many ops are running, one inside another

    def saved(self) -> tuple[Any, ...]:
        return dict(self.recorded), dict(self.solved), dict(self.fixed)

    def restore(self, saved: tuple[Any, ...]) -> None:
        self.recorded, self.solved, self.fixed = saved

    def normal(self, length: Polynomial) -> Polynomial:
        return length.substituted(self.solved)

    def new_axis(self, axis: Axis) -> Polynomial:
        length = Polynomial.of(axis)
        if (value := length.value(self.values)) < SHORTEST:
            self._record(LengthGuard(length - value, "eq"), True)
        else:
            self._record(LengthGuard(length - SHORTEST, "ge"), False)
        return self.normal(length)

    def settled(self, length: Polynomial) -> Polynomial:
        """The length of a tensor's axis: 0 or 1 at every call, or else never."""
        if not self.is_at_least(length - SHORTEST, is_asserted=False):
            return Polynomial.of(self.fix(length))
        return self.normal(length)

    def _reduced(self, difference: Polynomial) -> Polynomial:
        """With the same sign."""
        difference = self.normal(difference)
        return difference // common_factor(difference)

    def is_zero(self, difference: Polynomial) -> bool:
        difference = self._reduced(difference)
        if difference.constant is not None:
            return not difference.constant
        if _is_never_negative(difference - 1) or _is_never_negative(difference * -1 - 1):
            return False
        difference = difference if difference.terms[0][1] > 0 else difference * -1
        is_zero = not difference.value(self.values)
        # An op asks whether a length is 1 to choose a form, and the general form means something for 1 too.
        self._record(LengthGuard(difference, "eq" if is_zero else "ne"), is_zero or not self.op_depth)
        return is_zero

    def is_at_least(self, difference: Polynomial, is_asserted: bool = True) -> bool:
        """Whether it is at least 0."""
        difference = self._reduced(difference)
        holds = difference.value(self.values) >= 0
        known = difference if holds else difference * -1 - 1
        if not _is_never_negative(known):
            self._record(LengthGuard(known, "ge"), is_asserted and abs(known.offset) < _LIMITS_FROM)
        return holds

    def is_true(self, condition: Operation, is_asserted: bool = True) -> bool:
        outcome = bool(value_of(condition, self.values))
        if not self.is_fixed(condition):
            self._record(NumberGuard(condition, repr(outcome)), is_asserted)
        return outcome

    def is_fixed(self, formula: Formula) -> bool:
        return all(
            leaf in self.fixed if isinstance(leaf, Argument) else self.normal(leaf).constant is not None
            for leaf in leaves_of(formula)
        )

    def fix(self, formula: Formula) -> Any:
        """Its value, which from now on is a constant of the trace."""
        for leaf in leaves_of(formula):
            value = value_of(leaf, self.values)
            if isinstance(leaf, Polynomial):
                self.is_zero(leaf - value)
            else:
                self.fixed[leaf] = value
                self._record(NumberGuard(leaf, repr(value)), False)
        return value_of(formula, self.values)

    def _record(self, guard: Guard, is_asserted: bool) -> None:
        self.recorded[guard] = is_asserted or self.recorded.get(guard, False)
        if isinstance(guard, LengthGuard) and guard.relation == "eq":
            self._solve(guard.difference)

    def _solve(self, zero: Polynomial) -> None:
        """Eliminates an atom, so that lengths which are now known to be equal are the same polynomial."""
        atoms = sorted(zero.atoms, key=lambda atom: (isinstance(atom, Axis), rank_of(atom)), reverse=True)
        for atom in atoms:
            factor = dict(zero.terms).get((atom,))
            # No length may come to depend on a later stage than its own.
            if not factor or atoms.count(atom) > 1 or rank_of(atom)[0].stage < max(zero.axes).stage:
                continue
            value = (Polynomial.of(atom) * factor - zero).divided_by(Polynomial.of(factor))
            if value is not None:
                self.solved = {old: each.substituted({atom: value}) for old, each in self.solved.items()}
                self.solved[atom] = value
                return
        if len(zero.terms) == 2 and len(zero.terms[0][0]) > 1 and zero.offset:  # a product of lengths is a constant
            for atom in atoms:
                self.fix(Polynomial.of(atom))


def _is_never_negative(length: Polynomial) -> bool:
    """A sufficient test: it only grows with its atoms, and holds at their least values."""
    if any(isinstance(atom, Quotient) and not _is_natural(atom) for atom in length.atoms):
        return False
    excess = {atom: Polynomial.of(atom) + SHORTEST * isinstance(atom, Axis) for atom in length.atoms}
    return all(coefficient > 0 for _, coefficient in length.substituted(excess).terms)


def _is_natural(quotient: Quotient) -> bool:
    return _is_never_negative(quotient.dividend) and _is_never_negative(quotient.divisor)
