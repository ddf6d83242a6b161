"""Keeps a recurrence's last values in registers, since a store and a load would lengthen every step.

In h[t] = a*h[t-1] + x[t], the value written to h[t] is the next step's h[t-1].
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from tdsl.codegen.evaluate import Evaluator
from tdsl.ir.analysis.linear import place_at, plus
from tdsl.ir.index import Expr, Index, is_guard
from tdsl.ir.loops import Variable
from tdsl.ir.nest import Write

_MOST_STEPS = 4  # back from one write. An older value has had time to come through memory
_MOST_HELD = 8  # by all the unrolled copies together, unless that is less than one each


class Carried:
    """For a loop over `index` directly around `roots`. Create it just before the loop, with `index` bound."""

    def __init__(self, evaluator: Evaluator, roots: list[Expr], index: Index) -> None:
        self._evaluator = evaluator
        self._held: list[tuple[Expr, list[tuple[Expr, Variable]]]] = []  # each written value, with those before it
        for write in (root for root in roots if isinstance(root, Write) and root.op is None):
            depth = min(max(_MOST_HELD // len(roots), 1), _MOST_STEPS)
            earlier = (place_at(write.place, {index: plus(index, -n)}) for n in range(1, depth + 1))
            if write.value.dtype is write.place.dtype:
                used = takewhile(set(_unguarded(write.value, set())).__contains__, earlier)
                if last := [(each, evaluator.code.variable(evaluator.value(each), "last")) for each in used]:
                    self._held.append((write.value, last))

    def begin_step(self) -> None:
        for _, last in self._held:
            for element, variable in last:
                self._evaluator.bind(element, variable)

    def end_step(self) -> None:
        code, ops = self._evaluator.code, self._evaluator.ops
        for written, last in self._held:
            value, variables = self._evaluator.value(written), [variable for _, variable in last]
            for newer, older in reversed(list(pairwise(variables))):
                code.assign(older, newer)
            code.assign(variables[0], ops.splat(value) if variables[0].type.vector else value)


def _unguarded(expr: Expr, seen: set[Expr]) -> Iterator[Expr]:
    if expr not in seen and not is_guard(expr):
        seen.add(expr)
        yield expr
        for child in expr.children:
            yield from _unguarded(child, seen)
