"""Keeps a recurrence's last value in a register, since a store and a load would lengthen every step.

In h[t] = a*h[t-1] + x[t], the value written to h[t] is the next step's h[t-1].
"""

from collections.abc import Iterator

from tdsl.codegen.evaluate import Evaluator
from tdsl.ir.analysis.linear import place_at, plus
from tdsl.ir.index import Expr, Index, is_guard
from tdsl.ir.loops import Variable
from tdsl.ir.nest import Write


class Carried:
    """For a loop over `index` directly around `roots`. Create it just before the loop, with `index` bound."""

    def __init__(self, evaluator: Evaluator, roots: list[Expr], index: Index) -> None:
        self._evaluator = evaluator
        self._held: list[tuple[Expr, Variable, Expr]] = []
        for write in (root for root in roots if isinstance(root, Write) and root.op is None):
            previous = place_at(write.place, {index: plus(index, -1)})
            if write.value.dtype is previous.dtype and previous in _unguarded(write.value, set()):
                self._held.append((previous, evaluator.code.variable(evaluator.value(previous), "last"), write.value))

    def begin_step(self) -> None:
        for previous, variable, _ in self._held:
            self._evaluator.bind(previous, variable)

    def end_step(self) -> None:
        for _, variable, written in self._held:
            value = self._evaluator.value(written)
            self._evaluator.code.assign(variable, self._evaluator.ops.splat(value) if variable.type.vector else value)


def _unguarded(expr: Expr, seen: set[Expr]) -> Iterator[Expr]:
    if expr not in seen and not is_guard(expr):
        seen.add(expr)
        yield expr
        for child in expr.children:
            yield from _unguarded(child, seen)
