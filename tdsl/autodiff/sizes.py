"""What differentiation learns of a call's sizes, where the quickest form of an adjoint depends on them."""

from collections.abc import Iterable
from functools import reduce

from tdsl.errors import ShapeError
from tdsl.ir.analysis.linear import ONE, apply, minus, times
from tdsl.ir.binding import Binding
from tdsl.ir.copying import LengthSubstitution
from tdsl.ir.index import Expr, Index, Range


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

    @property
    def were_asked(self) -> bool:
        return bool(self._answers)

    def agree_with(self, call: Binding) -> bool:
        """Whether another call would have given the same answers, and so the same adjoint."""
        return all(_holds(question, call) == answer for question, answer in self._answers.items())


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
