"""A kernel as stages: programs that run in turn, and loops that repeat some of them for each block of an axis.

Each program is compiled by itself. It sees a tensor that outlives it as a `View`, which passes treat as the caller's.
The runtime also repeats tasks for the `Steps` of a program's own loops.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tdsl.ir.analysis.linear import ONE, ZERO, ceiling, minus, plus, times
from tdsl.ir.analysis.signature import CallerArray, at_most, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Program, Scalar, Tensor
from tdsl.support.records import entity, node, record

MOST_REPEATS = 4  # one inside another, such as those over a batch, its heads, rows and columns

_COUNTER = "#counter"


@record
class Blocks:
    """An axis of length `whole`, cut into blocks. The last may be shorter, and then `length` has that value in it."""

    label: str
    whole: Expr
    length: Expr  # 1, or a `Size` whose `repeat` is `depth`
    depth: int  # how many other repeats stand around this one

    @property
    def start(self) -> Scalar:
        """Of the block in hand."""
        return Scalar(DType.int64, f"{_COUNTER}{self.depth}", at_most(self.whole))

    @property
    def count(self) -> Expr:
        return ceiling(self.whole, self.length)

    @property
    def last_start(self) -> Expr:
        return times(plus(self.count, -1), self.length)

    @property
    def last_length(self) -> Expr:
        return minus(self.whole, self.last_start)


@record
class Steps:
    """Those of a `Loop`. If `start` or `stop` uses an outer counter, a task writes them both to `bounds` beforehand."""

    label: str
    counter: Scalar
    start: Expr
    stop: Expr
    bounds: Tensor | None


@record
class Exit:
    """Ends the loop in whose body it stands, unless the bool `running` is true."""

    running: Tensor


@record
class Swap:
    """Two buffers of one dtype and shape exchange their memory."""

    home: Tensor
    spare: Tensor


def step_counter(depth: int, most: int | None) -> Scalar:
    """The index of a loop that has `depth` others around it."""
    return Scalar(DType.int64, f"{_COUNTER}{MOST_REPEATS + depth}", most)


def is_counter(expr: Expr) -> bool:
    """Whether it is a scalar that the runtime sets as it repeats tasks. It has no value before that."""
    return isinstance(expr, Scalar) and expr.name.startswith(_COUNTER)


def slot_of(counter: Scalar) -> int:
    """Its place among the runtime's counters."""
    return int(counter.name.removeprefix(_COUNTER))


@entity
class Repeat:
    """`body` runs once for each block, in order."""

    blocks: Blocks
    body: tuple[Stage, ...]


Stage = Program | Repeat


def programs_in(stages: Iterable[Stage]) -> Iterator[Program]:
    for stage in stages:
        yield from programs_in(stage.body) if isinstance(stage, Repeat) else [stage]


@node
class View(CallerArray):
    """The elements of `base` from `starts` on, in its memory. The base is a temporary, an input or a result."""

    base: Tensor
    starts: tuple[Expr, ...]


def whole_view(tensor: Tensor) -> View:
    if isinstance(tensor, View):
        return tensor
    starts = (ZERO,) * len(tensor.shape)
    return View(tensor.name, tensor.dtype, tensor.shape, tensor.label, layout(tensor), tensor, starts)


def block_view(tensor: Tensor, axis: int, blocks: Blocks) -> View:
    """The part of the tensor that lies in the block in hand, along `axis`."""
    view = whole_view(tensor)
    shape, starts = list(view.shape), list(view.starts)
    shape[axis], starts[axis] = blocks.length, plus(starts[axis], blocks.start)
    dense = view.layout.dense and all(length == ONE for length in shape[:axis])
    return replace(view, shape=tuple(shape), starts=tuple(starts), layout=replace(view.layout, dense=dense))
