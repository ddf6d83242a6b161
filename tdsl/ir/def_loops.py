"""Respells loops as text has them: tensors change in place, and a test is one expression."""

from collections.abc import Iterable
from dataclasses import replace

from tdsl.ir.analysis.dataflow import read_by, written_by
from tdsl.ir.analysis.facts import expressions, reads
from tdsl.ir.analysis.linear import ONE, ZERO
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Body, Define, Expr, Loop, Range, Reduce, Statement, Tensor, Update, new_index, read
from tdsl.ir.renaming import rename_all


def with_variables(body: Body, results: list[Tensor], builder: Builder) -> Body:
    """No loop has carries, and an update's target may be its base. A test is one definition, which nothing reads."""
    namer = _Namer(builder)
    body = namer.body(body, results, ())
    names = {namer.variable(result): result for result in results}
    return rename_all(body, names | {tensor: names.get(each, each) for tensor, each in namer.variables.items()})


class _Namer:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self.variables: dict[Tensor, Tensor] = {}  # for a tensor that takes the place of an earlier one

    def variable(self, tensor: Tensor) -> Tensor:
        return self.variables.get(tensor, tensor)

    def body(self, body: Body, wanted: Iterable[Tensor], state: Iterable[Tensor]) -> Body:
        """`wanted` are read after it. It may overwrite the tensors that it makes, and those of `state`."""
        last_read = {tensor: n for n, item in enumerate(body) for tensor in read_by(item)}
        last_read |= dict.fromkeys(wanted, len(body))
        own, items = set(state), list[Statement | Loop]()
        for n, item in enumerate(body):
            free = {tensor for tensor in read_by(item) if tensor in own and last_read[tensor] == n}
            own.update(written_by(item))
            if isinstance(item, Loop):
                items += self._loop(item, free.difference(read_by(replace(item, carries=()))))
                continue
            if isinstance(item, Update) and item.base in free and _may_be_in_place(item):
                self.variables[item.target] = self.variable(item.base)
            items.append(item)
        return tuple(items)

    def _loop(self, loop: Loop, free: set[Tensor]) -> Body:
        before: list[Statement] = []
        for carry in loop.carries:
            if carry.initial in free:
                free.remove(carry.initial)
                self.variables[carry.current] = self.variable(carry.initial)
            else:
                before.append(_copy(carry.initial, carry.current))
            self.variables[carry.final] = self.variable(carry.current)
        test = self.body(loop.test, [tensor for item in loop.test for tensor in written_by(item)], ())
        state = [carry.current for carry in loop.carries]
        step = list(self.body(loop.body, [carry.updated for carry in loop.carries], state))
        moves = []
        for carry in loop.carries:
            source = carry.updated
            if self.variable(source) != self.variable(carry.current):
                if self.variable(source) in map(self.variable, state):  # which another move may overwrite first
                    step.append(_copy(source, source := self._builder.tensor(source.label, source.dtype, source.shape)))
                axes = axes_of(source)
                at = indices_of(axes)
                moves.append(Update(carry.current, axes, at, read(source, at), None, carry.current))
        return (*before, *self._with_plain_test(replace(loop, carries=(), test=test, body=(*step, *moves))))

    def _with_plain_test(self, loop: Loop) -> Body:
        """go = true;  for k < n while go:  (the test);  go := any(running);  for once < 1 while go:  (the step)"""
        running = loop.running
        if running is None:
            return (loop,)
        is_plain = len(loop.test) == 1 and isinstance(loop.test[0], Define) and not running.shape
        if is_plain and all(running not in read_by(item) for item in loop.body):
            return (loop,)
        go, is_going = (self._builder.tensor("go", DType.bool, ()) for _ in range(2))
        axes = axes_of(running)
        value: Expr = read(running, indices_of(axes))
        value = Reduce(DType.bool, "any", axes, value) if axes else value
        test = (_copy(go, is_going),)
        step = Loop(Range(new_index("once"), ZERO, ONE), (), loop.body, test, is_going)
        body = (*loop.test, Update(go, (), (), value, None, go), step)
        return Define(go, (), (), TRUE), replace(loop, test=test, running=is_going, body=body)


def _may_be_in_place(update: Update) -> bool:
    """Of the updates in text, only an assignment may read its own target."""
    reads_base = any(each.tensor == update.base for each in reads(*expressions(update)))
    return update.base.dtype is update.target.dtype and not (update.op and reads_base)


def _copy(source: Tensor, target: Tensor) -> Define:
    axes = axes_of(source)
    return Define(target, axes, indices_of(axes), read(source, indices_of(axes)))
