"""Copies of a loop's state, from which the backward pass can run any stretch of its steps again.

The steps come in blocks, and the state before block b is copied to slot popcount(b). The slots then hold the state for
each number that is b with some of its lowest bits cleared. One of those is close below b, so going back through n
blocks runs about n*log2(n)/2 of them.
"""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.autodiff.loops.variables import Variables
from tdsl.ir.analysis.facts import map_statement
from tdsl.ir.analysis.linear import ONE, ZERO, apply, place_at, plus
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.index import Body, Define, Expr, Index, Loop, Range, Statement, Tensor, integer, new_index, read

ENDLESS = integer(2**62)
SLOTS = integer(32)


class Checkpoints:
    """`counts` are variables that the steps change beside the loop's own state. The first is the steps so far."""

    def __init__(
        self, builder: Builder, variables: Variables, loop: Loop, counts: Sequence[Tensor], block: Expr
    ) -> None:
        self._builder, self._variables, self._counts, self._block = builder, variables, counts, block
        state = [*counts, *[carry.current for carry in loop.carries]]
        self.copies = {x: variables.zeros(f"{x.label}_saved", x.dtype, (SLOTS, *x.shape)) for x in state}

    def saving(self) -> Loop:
        """For the start of a step."""
        taken, assignments = read(self._counts[0], ()), []
        for tensor, copies in self.copies.items():
            at = indices_of(axes := axes_of(tensor))
            slot = apply("popcount", apply("floordiv", taken, self._block))
            assignments.append(self._variables.assign(copies.target, read(tensor, at), axes, (slot, *at)))
        is_due = self._variables.scalar("is_due", apply("eq", apply("mod", taken, self._block), ZERO))
        return once_if(is_due, tuple(assignments))

    def resumed(self, loop: Loop, limit: Expr) -> Body:
        """The loop from its latest checkpoint before the step `limit`, which must start a block that it has reached."""
        later = apply("floordiv", limit, self._block)
        slot = apply("popcount", apply("bitand", later, plus(later, -1)))

        def restored(tensor: Tensor, target: Tensor) -> Define:
            at = indices_of(axes := axes_of(tensor))
            value = replace(read(self.copies[tensor].target, (slot, *at)), unproven=frozenset({0}))
            return Define(target, axes, at, value)

        like = self._builder.tensor
        carries = [replace(x, initial=like(x.current.label, x.current.dtype, x.current.shape)) for x in loop.carries]
        taken = read(self._counts[0], ())
        counter = self._variables.scalar(loop.steps.index.name, plus(loop.steps.start, taken))
        is_left = self._variables.scalar("is_left", apply("lt", taken, limit))
        body = (counter, *at_step(loop.test + loop.body, loop.steps.index, read(counter.target, ())))
        return (
            *[restored(count, count) for count in self._counts],
            *[restored(carry.current, carry.initial) for carry in carries],
            Loop(Range(new_index("again"), ZERO, ENDLESS), tuple(carries), body, (is_left,), is_left.target),
        )


def once_if(condition: Define, body: Body) -> Loop:
    return Loop(Range(new_index("once"), ZERO, ONE), (), body, (condition,), condition.target)


def at_step(body: Body, index: Index, position: Expr) -> Body:
    """The body with a loop's index replaced, except in a copy of that loop."""

    def moved(expr: Expr) -> Expr:
        return place_at(expr, {index: position}) if index in expr.free else expr

    def changed(item: Statement | Loop) -> Statement | Loop:
        if isinstance(item, Statement):
            return map_statement(item, moved)
        if item.steps.index == index:
            return item
        steps = Range(item.steps.index, moved(item.steps.start), moved(item.steps.stop))
        return replace(item, steps=steps, test=tuple(map(changed, item.test)), body=tuple(map(changed, item.body)))

    return tuple(map(changed, body))
