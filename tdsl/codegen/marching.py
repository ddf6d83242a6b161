"""The loop in which a group's nests take turns, a block of a recurrence's steps at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from tdsl.codegen.evaluate import Evaluator
from tdsl.ir.analysis.linear import apply
from tdsl.ir.index import Index, Range, integer
from tdsl.ir.loops import If, Poll, While, operate
from tdsl.ir.nest import NOW, MarchWindow
from tdsl.lower.groups import Times


@contextmanager
def in_each_block(evaluator: Evaluator, times: Times | None) -> Iterator[None]:
    if times is None:
        yield
        return
    code = evaluator.code
    start, stop = evaluator.values([apply("bitand", times.start, integer(-times.block)), times.stop])
    at = code.variable(start, "time")
    with code.inside(While(operate(at, "<", stop), [])), evaluator.scope():
        evaluator.bind(NOW, at)
        code.add(Poll())
        yield
        code.assign(at, operate(at, "+", times.block))


@contextmanager
def in_window(
    evaluator: Evaluator, window: MarchWindow | None, tile: dict[Index, Range]
) -> Iterator[dict[Index, Range]]:
    """Gives the nest's loops over one block of `tile`.

    An empty window is skipped whole, since what is lifted out of the loops may read steps that are not there yet.
    """
    if window is None:
        yield tile
        return
    index, start, stop = window.span.index, window.span.start, window.span.stop
    if cut := tile.get(index):
        start, stop = apply("max", start, cut.start), apply("min", stop, cut.stop)
    ends = evaluator.values([start, stop])
    with evaluator.code.inside(If(operate(ends[0], "<", ends[1]), [], [])), evaluator.scope():
        yield tile | {index: Range(index, *map(evaluator.alias, ends))}
