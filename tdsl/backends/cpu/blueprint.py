"""Tells the runtime how a variant's tiles and buffers follow from a call's lengths (kernels/runtime/blueprint.pxi)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.backends.cpu.schedule.tiles import Tiler
from tdsl.backends.cpu.target import Target
from tdsl.codegen.frame import Frame
from tdsl.ir.analysis.linear import ONE, ZERO, apply, plus
from tdsl.ir.analysis.signature import TINY, at_most
from tdsl.ir.copying import LengthSubstitution
from tdsl.ir.index import Expr, Scalar, Tensor, integer, substitute
from tdsl.ir.nest import TileParameter
from tdsl.ir.stages import Blocks
from tdsl.lower.groups import has_padded_rows
from tdsl.support.records import entity, record


@record
class RepeatedTasks:
    blocks: Blocks
    body: "Order"


Order = tuple[int | RepeatedTasks, ...]  # in which a kernel's tasks run, by their numbers


@record
class _Case:
    """The last block of a repeat is shorter than the others, so its tasks run with other lengths and tiles."""

    lasts: tuple[Blocks, ...] = ()  # the repeats that are in their last block, outermost first

    def __call__(self, length: Expr) -> Expr:
        for blocks in reversed(self.lasts):
            length = LengthSubstitution({blocks.length: blocks.last_length})(length)
        return length


@entity
class Run:
    """A task in one case. The runtime sizes tiles for each run."""

    task: int
    case: _Case
    around: tuple[Blocks, ...]

    def estimate(self, length: Expr) -> Expr:
        """A length that depends on where its block starts, as that of j < i does, is taken halfway."""
        halfway: dict[Expr, Expr] = {each.start: apply("floordiv", each.whole, integer(2)) for each in self.around}
        return self.case(substitute(length, halfway) if halfway else length)


@record
class _Repeat:
    span: int  # how many of the entries after it
    depth: int
    counter: tuple[Expr, Expr, Expr]  # its first value, its step, and how many values it takes


def runs_of(order: Order) -> list[Run]:
    return [entry for entry in _entries(order, _Case(), ()) if isinstance(entry, Run)]


def _entries(order: Order, case: _Case, around: tuple[Blocks, ...]) -> Iterator[Run | _Repeat]:
    for item in order:
        if isinstance(item, int):
            yield Run(item, case, around)
            continue
        blocks = item.blocks
        stretches: list[tuple[Expr, Expr, _Case]] = [(ZERO, blocks.whole, case)]
        if blocks.length != ONE:
            last = _Case((*case.lasts, blocks))
            stretches = [(ZERO, plus(blocks.count, -1), case), (blocks.last_start, ONE, last)]
        for first, count, inner in stretches:
            body = list(_entries(item.body, inner, (*around, blocks)))
            yield _Repeat(len(body), blocks.depth, (case(first), case(blocks.length), case(count)))
            yield from body


def make_blueprint(
    groups: Sequence[ScheduledGroup], order: Order, frame: Frame, inputs: Sequence[Tensor | Scalar], target: Target
) -> tuple[Any, list[Expr]]:
    """The runtime's `Blueprint`, and the lengths that it must be given."""
    tilers = [Tiler(each, target) for each in groups]
    entries = list(_entries(order, _Case(), ()))
    runs = [entry for entry in entries if isinstance(entry, Run)]
    cases = list(dict.fromkeys([_Case(), *(run.case for run in runs)]))
    places: dict[Expr, int] = {}  # each length's position in that list

    def place_of(length: Expr) -> int:
        return places.setdefault(length, len(places))

    def for_runtime(run: Run) -> Any:
        return tilers[run.task].for_runtime(lambda length: place_of(run.estimate(length)))

    def described(entry: Run | _Repeat) -> tuple[int, ...]:
        if isinstance(entry, Run):
            return entry.task, cases.index(entry.case) * len(frame.sizes)
        return entry.span, entry.depth, *map(place_of, entry.counter)

    run_tilers, run_order = list(map(for_runtime, runs)), list(map(described, entries))
    shapes = [length for tensor in (*frame.temporaries, *frame.tiles) for length in tensor.shape]
    given = dict.fromkeys([*shapes, *(size for size in frame.sizes if not isinstance(size, TileParameter))])
    tags = [panels.tags for group in groups for nest in group.nests for panels in nest.panels]
    # A short last block would keep more blocks of panels, and their buffer would then be long along every axis.
    slots = {each.shape[0] for each in tags}
    at = {case: {length: place_of(length if length in slots else case(length)) for length in given} for case in cases}
    counts = (2 + 3 * len(groups[run.task].group.axes) for run in runs)
    starts = dict(zip([(run.task, run.case) for run in runs], accumulate(counts, initial=len(places)), strict=False))

    def derived(name: str, task: int, axis: int, case: _Case) -> int:
        """The position of a `TileParameter`, which the runtime appends to the lengths."""
        per_axis = ("tiles_along", "tile_length", "padded_length")
        if (task, case) not in starts:
            return 0  # nothing will read it
        if name in per_axis:
            return starts[task, case] + 2 + per_axis.index(name) * len(groups[task].group.axes) + axis
        return starts[task, case] + ("tiles_per_chunk", "tile_count").index(name)

    def size(length: Expr, case: _Case) -> int:
        if isinstance(length, TileParameter):
            return derived(length.name, length.group, length.axis, case)
        return at[case][length]

    def tile_shape(tensor: Tensor, task: int, case: _Case) -> tuple[int, ...]:
        """A tiny axis inside another keeps its length, since strides over it are compiled in."""
        axes = groups[task].group.private[tensor]
        shape = [
            at[case][length]
            if axis is None or (n and at_most(length) <= TINY)
            else derived("tile_length", task, axis, case)
            for n, (length, axis) in enumerate(zip(tensor.shape, axes, strict=True))
        ]
        if has_padded_rows(tensor, axes) and (last := axes[-1]) is not None:
            shape[-1] = derived("padded_length", task, last, case)
        return tuple(shape)

    def tile_shapes(tensor: Tensor) -> tuple[tuple[int, ...], ...]:
        return tuple(tile_shape(tensor, task_of[tensor], case) for case in cases if (task_of[tensor], case) in starts)

    def whole_shapes(tensor: Tensor) -> tuple[tuple[int, ...], ...]:
        return tuple(dict.fromkeys(tuple(at[case][length] for length in tensor.shape) for case in cases))

    task_of = {tensor: task for task, each in enumerate(groups) for tensor in each.group.private}
    assert len(task_of) == sum(len(each.group.private) for each in groups), "two tasks share a tile"
    blueprint = core.runtime().Blueprint(
        tilers=run_tilers,
        order=run_order,
        sizes=[size(length, case) for case in cases for length in frame.sizes],
        temporaries=[(whole_shapes(tensor), tensor.dtype.size) for tensor in frame.temporaries],
        tiles=[(tile_shapes(tensor), tensor.dtype.size) for tensor in frame.tiles],
        cleared=[frame.tiles.index(tensor) for tensor in tags],
        inputs=[each.dtype.code if isinstance(each, Scalar) else "array" for each in inputs],
        seconds_a_cycle=target.interpreter_seconds_per_cycle,
    )
    return blueprint, list(places)
