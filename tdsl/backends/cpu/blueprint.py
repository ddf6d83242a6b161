"""Tells the runtime how a variant's tiles and buffers follow from a call's lengths (kernels/runtime/blueprint.pxi)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.backends.cpu.schedule.tiles import Tiler
from tdsl.backends.cpu.target import Target
from tdsl.codegen.frame import Frame
from tdsl.ir.analysis.facts import is_risky
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, plus
from tdsl.ir.analysis.signature import TINY, at_most
from tdsl.ir.copying import LengthSubstitution
from tdsl.ir.index import Expr, Scalar, Tensor, integer, substitute, walk
from tdsl.ir.nest import TileParameter
from tdsl.ir.stages import Blocks, Exit, Steps, Swap, is_counter, slot_of
from tdsl.lower.groups import has_padded_rows
from tdsl.support.records import entity, record

_L2_SHARE = 3 / 4  # of the cache, that the bands of a wavefront may count on keeping
_LAST_CACHE_BYTES = 4 << 20  # likewise, for each thread
_GUESS = integer(64)  # at a length such as 2**(t-1), which cannot be computed for just any step


@record
class Bands:
    """What the runtime needs to overlap the steps of a loop: see its `Skewer`."""

    rows: tuple[Expr | None, ...]  # for each task that runs in every step
    reach: Expr
    row_bytes: Expr


@record
class RepeatedTasks:
    over: Blocks | Steps
    body: "Order"
    bands: Bands | None = None


@record
class FirstStep:
    """Only the first step of the loop around it runs this task."""

    task: int


Order = tuple[int | RepeatedTasks | FirstStep | Exit | Swap, ...]  # in which a kernel's tasks run, by their numbers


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
    around: tuple[Blocks | Steps, ...]

    def estimate(self, length: Expr) -> Expr:
        return self.case(halfway(length, self.around))


def halfway(length: Expr, around: Sequence[Blocks | Steps]) -> Expr:
    """An estimate of a length that depends on the block or the step in hand, as that of j < t does."""
    if around and is_risky(length) and any(map(is_counter, walk(length))):
        return _GUESS
    for each in reversed(around):
        if isinstance(each, Blocks):
            length = substitute(length, {each.start: apply("floordiv", each.whole, integer(2))})
        else:
            middle = plus(each.start, apply("floordiv", minus(each.stop, each.start), integer(2)))
            length = substitute(length, {each.counter: _GUESS if is_risky(middle) else middle})
    return length


@record
class _Repeat:
    span: int  # how many of the entries after it
    counter: Scalar
    values: tuple[Expr, Expr, Expr]  # the counter's first, its stop, and its step
    bounds: Tensor | None = None  # which holds the first two, so that `values` are estimates
    bands: Bands | None = None


_Entry = Run | _Repeat | FirstStep | Exit | Swap


def runs_of(order: Order) -> list[Run]:
    return [entry for entry in _entries(order, _Case(), ()) if isinstance(entry, Run)]


def swaps_in(order: Order) -> list[Swap]:
    return [entry for entry in _entries(order, _Case(), ()) if isinstance(entry, Swap)]


def _entries(order: Order, case: _Case, around: tuple[Blocks | Steps, ...]) -> Iterator[_Entry]:
    for item in order:
        if isinstance(item, FirstStep):
            yield from (item, Run(item.task, case, around))
        elif not isinstance(item, RepeatedTasks):
            yield Run(item, case, around) if isinstance(item, int) else item
        elif isinstance(steps := item.over, Steps):
            body = list(_entries(item.body, case, (*around, steps)))
            values = halfway(steps.start, around), halfway(steps.stop, around), ONE
            yield from (_Repeat(len(body), steps.counter, values, steps.bounds, item.bands), *body)
        else:
            yield from _in_blocks(steps, item.body, case, around)


def _in_blocks(blocks: Blocks, order: Order, case: _Case, around: tuple[Blocks | Steps, ...]) -> Iterator[_Entry]:
    stretches: list[tuple[Expr, Expr, _Case]] = [(ZERO, blocks.whole, case)]
    if blocks.length != ONE:
        stretches = [(ZERO, blocks.last_start, case), (blocks.last_start, blocks.whole, _Case((*case.lasts, blocks)))]
    for first, stop, inner in stretches:
        body = list(_entries(order, inner, (*around, blocks)))
        yield from (_Repeat(len(body), blocks.start, (case(first), case(stop), case(blocks.length))), *body)


def _needs_whole_steps(scheduled: ScheduledGroup) -> bool:
    """Panels and the rows of private tiles are cut to whole steps. Any other tile may start and end anywhere."""
    return bool(scheduled.group.private) or any(plan.copies for plan in scheduled.plans)


def _between_steps(target: Target) -> Target:
    """Other threads are then still awake and hold their share of the state, so less work repays sharing it."""
    shared, chunk = target.least_shared_cycles // 3, target.least_chunk_cycles // 2
    return replace(target, least_shared_cycles=shared, least_chunk_cycles=chunk)


def make_blueprint(
    groups: Sequence[ScheduledGroup], order: Order, frame: Frame, inputs: Sequence[Tensor | Scalar], target: Target
) -> tuple[Any, list[Expr]]:
    """The runtime's `Blueprint`, and the lengths that it must be given."""
    entries = list(_entries(order, _Case(), ()))
    runs = [entry for entry in entries if isinstance(entry, Run)]
    stepped = {run.task for run in runs if any(isinstance(each, Steps) for each in run.around)}
    tilers = [Tiler(each, _between_steps(target) if n in stepped else target) for n, each in enumerate(groups)]
    cases = list(dict.fromkeys([_Case(), *(run.case for run in runs)]))
    places: dict[Expr, int] = {}  # each length's position in that list

    def place_of(length: Expr) -> int:
        return places.setdefault(length, len(places))

    def for_runtime(run: Run) -> Any:
        return tilers[run.task].for_runtime(lambda length: place_of(run.estimate(length)))

    def described(entry: _Entry) -> tuple[int | str, ...]:
        match entry:
            case Run():
                return entry.task, cases.index(entry.case) * len(frame.sizes)
            case _Repeat():
                bounds = frame.buffers[entry.bounds].position if entry.bounds else -1
                return "repeat", entry.span, slot_of(entry.counter), bounds, *map(place_of, entry.values)
            case FirstStep():
                return "once", 1
            case Exit():
                return "exit", frame.buffers[entry.running].position
            case Swap():
                return "swap", frame.buffers[entry.home].position, frame.buffers[entry.spare].position

    def skewer(at: int, span: int, bands: Bands) -> Any:
        body = pairwise(entries[at : at + span + 1])
        numbers = [
            runs.index(run) for before, run in body if isinstance(run, Run) and not isinstance(before, FirstStep)
        ]
        return core.runtime().Skewer(
            entry=at,
            runs=tuple(zip(numbers, [row and place_of(row) for row in bands.rows], strict=True)),
            rigid=tuple(number for number in numbers if _needs_whole_steps(groups[runs[number].task])),
            reach=place_of(bands.reach),
            row_bytes=place_of(bands.row_bytes),
            band_bytes=target.l1_bytes,
            budgets=(target.l2_bytes * _L2_SHARE, _LAST_CACHE_BYTES),
        )

    run_tilers, run_order = list(map(for_runtime, runs)), list(map(described, entries))
    skewers = [
        skewer(at, each.span, each.bands) for at, each in enumerate(entries) if isinstance(each, _Repeat) and each.bands
    ]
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
        skewers=skewers,
        order=run_order,
        sizes=[size(length, case) for case in cases for length in frame.sizes],
        temporaries=[(whole_shapes(tensor), tensor.dtype.size) for tensor in frame.temporaries],
        tiles=[(tile_shapes(tensor), tensor.dtype.size) for tensor in frame.tiles],
        cleared=[frame.tiles.index(tensor) for tensor in tags],
        inputs=[each.dtype.code if isinstance(each, Scalar) else "array" for each in inputs],
        seconds_a_cycle=target.interpreter_seconds_per_cycle,
    )
    return blueprint, list(places)
