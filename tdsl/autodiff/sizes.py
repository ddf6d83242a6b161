"""What differentiation learns of a call's sizes, where the quickest form of an adjoint depends on them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from tdsl.errors import ShapeError
from tdsl.ir.analysis.linear import ONE, apply, minus, times
from tdsl.ir.binding import Binding
from tdsl.ir.copying import LengthSubstitution
from tdsl.ir.index import Expr, Index, Program, Range
from tdsl.lang.rules.checks import Check, Fault, OtherPattern
from tdsl.passes.assumptions import Assumptions
from tdsl.support.records import record


class Sizes:
    """Compares lengths and scalars, and remembers its answers. Any answers give an adjoint that is always right."""

    def __init__(self, call: Binding) -> None:
        self.counters: dict[Index, Range] = {}  # of the loops whose steps are not left to the data
        self.widths: dict[Index, Expr] = {}  # the most values that a range with bounds from data has in any step
        self.guesses: dict[Expr, Expr] = {}  # for the scalars that only the backward pass takes
        self._call = call
        self._answers: dict[Expr, bool] = {}

    def exceeds(self, a: Expr, b: Expr) -> bool:
        return a != b and self.holds(apply("gt", a, b))

    def holds(self, question: Expr) -> bool:
        if self.guesses:
            question = LengthSubstitution(self.guesses)(question)
        return self._answers.setdefault(question, _holds(question, self._call))

    def rewritten(self, program: Program, rewrite: Callable[..., Program]) -> Program:
        """By a pass that reads the call's sizes. What it relies on counts as asked."""
        binding = replace(self._call, program=program)
        assumed = Assumptions(binding)
        new = rewrite(binding, sizes=assumed)
        for condition in assumed.conditions:
            self.holds(condition)
        return new

    @property
    def were_asked(self) -> bool:
        return bool(self._answers)

    def agree_with(self, call: Binding) -> bool:
        """Whether another call would have given the same answers, and so the same adjoint."""
        return all(_holds(question, call) == answer for question, answer in self._answers.items())

    def same_answers(self) -> Check:
        """Sends a call that does not agree with them on to another program."""
        return _SameAnswers(tuple(self._answers.items()))


@record
class _SameAnswers(Check):
    answers: tuple[tuple[Expr, bool], ...]

    @property
    def uses(self) -> tuple[Expr, ...]:
        return tuple(question for question, _ in self.answers)

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if any(_holds(question, binding) != answer for question, answer in self.answers):
            raise OtherPattern

    def conditions(self) -> list[Expr] | None:
        return [question if answer else apply("not", question) for question, answer in self.answers]


def points(ranges: Iterable[Range]) -> Expr:
    """How many combinations of values some fixed ranges have."""
    return reduce(times, [ONE, *[minus(span.stop, span.start) for span in ranges]])


def elements(shape: Iterable[Expr]) -> Expr:
    return reduce(times, [ONE, *shape])


def _holds(question: Expr, call: Binding) -> bool:
    try:
        return bool(call.value(question))
    except ShapeError:  # a length overflows
        return False
