"""Runs statements and loops in order, and frees each tensor after its last use."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from tdsl.backends.memory import check_fits
from tdsl.backends.numpy.expressions import ExpressionCompiler
from tdsl.backends.numpy.reductions import KEPT
from tdsl.backends.numpy.scope import Frame, Scope
from tdsl.backends.numpy.statements import compile_statement
from tdsl.backends.protocol import Array
from tdsl.ir.analysis.dataflow import read_by, written_by
from tdsl.ir.binding import Binding
from tdsl.ir.index import Body, Loop, Statement, Tensor, Update

_Run = Callable[[Frame, Sequence[Array]], None]  # it is also given the results' arrays


class BodyCompiler:
    """`direct` gives the position of the result that is a tensor's storage."""

    def __init__(self, binding: Binding, direct: Mapping[str, int], watch_nans: bool) -> None:
        self._binding, self._direct, self._watch_nans = binding, direct, watch_nans
        self._held = self.peak_bytes = 0  # of the intermediates

    def compile(self, body: Body, given: set[Tensor], wanted: set[Tensor]) -> list[_Run]:
        """A function for each item. They may overwrite or free what they make or are `given`, unless it is `wanted`."""
        own = given.union(*map(written_by, body))
        needed, last_uses = set(wanted), []
        for item in reversed(body):
            last_uses.append((used := own.intersection([*read_by(item), *written_by(item)])) - needed)
            needed |= used
        return [self._item(*each) for each in zip(body, reversed(last_uses), strict=True)]

    def _item(self, item: Statement | Loop, finished: set[Tensor]) -> _Run:
        self._held += sum(map(self._bytes, written_by(item)))
        self.peak_bytes = max(self.peak_bytes, self._held)
        run = self._loop(item, finished) if isinstance(item, Loop) else self._statement(item, finished)
        self._held -= sum(map(self._bytes, finished))
        names = [tensor.name for tensor in finished]

        def run_and_free(frame: Frame, results: Sequence[Array]) -> None:
            run(frame, results)
            for name in names:
                del frame[name]

        return run_and_free if names else run

    def _bytes(self, tensor: Tensor) -> int:
        return 0 if tensor.name in self._direct else math.prod(self._binding.shape(tensor)) * tensor.dtype.size

    def _statement(self, statement: Statement, finished: set[Tensor]) -> _Run:
        target, shape = statement.target, self._binding.shape(statement.target)
        name, dtype, place = target.name, target.dtype.numpy, self._direct.get(target.name)
        if place is None:
            check_fits(target.label, shape, target.dtype)
        fill = compile_statement(statement, self._binding, self._watch_nans)
        base = statement.base if isinstance(statement, Update) else None
        reused = base.name if base and base in finished and base.dtype is target.dtype else None

        def run(frame: Frame, results: Sequence[Array]) -> None:
            frame[name] = frame[reused] if reused else np.empty(shape, dtype) if place is None else results[place]
            frame[KEPT] = {}
            fill(frame)

        return run

    def _loop(self, loop: Loop, finished: set[Tensor]) -> _Run:
        bounds = loop.steps.start, loop.steps.stop
        start, stop = (ExpressionCompiler(self._binding, bounds, False).compile(x, Scope()) for x in bounds)
        initials = [carry.initial for carry in loop.carries]
        read_inside = {tensor for item in loop.test + loop.body for tensor in read_by(item)}
        taken = {each.name for each in finished - read_inside if initials.count(each) == 1}
        names = [(x.initial.name, x.current.name, x.updated.name, x.final.name) for x in loop.carries]
        current, updated = {x.current for x in loop.carries}, {x.updated for x in loop.carries}
        held, tested = self._held, {tensor for item in loop.test for tensor in written_by(item)}
        test = self.compile(loop.test, set(), tested)
        step = self.compile(loop.body, current, updated)
        self._held, serial, running = held, loop.steps.index.serial, loop.running and loop.running.name

        def run(frame: Frame, results: Sequence[Array]) -> None:
            for initial, now, _, _ in names:
                frame[now] = frame[initial] if initial in taken else frame[initial].copy()
            for counter in range(start(frame.copy()), stop(frame.copy())):
                frame[serial] = counter
                for each in test:
                    each(frame, results)
                if running and not frame[running].any():
                    break
                for each in step:
                    each(frame, results)
                for _, now, then, _ in names:
                    frame[now] = frame.pop(then)
            for _, now, _, final in names:
                frame[final] = frame.pop(now)

        return run
