"""The text of `explain`: what was decided for a call."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from tdsl import settings
from tdsl.backends.cpu.blueprint import FirstStep, Order, RepeatedTasks, runs_of
from tdsl.backends.cpu.launch import Fitted
from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.backends.cpu.variant import Variant
from tdsl.backends.cpu.waiting import Waiting
from tdsl.backends.parallelism.scatters import MANY_THREADS
from tdsl.codegen.tiling import ScheduledNest, Tiling
from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import counts_parts
from tdsl.ir.binding import Binding
from tdsl.ir.index import Network, Range, Reduce, Tensor, is_guard, walk
from tdsl.ir.nest import Checked
from tdsl.ir.selections import candidate_of
from tdsl.ir.stages import Blocks, Exit, Steps, Swap, View
from tdsl.ir.task_loops import TaskLoop, Verdict
from tdsl.ir.vector import Lanes
from tdsl.lower.folding.marches import find_marches
from tdsl.lower.folding.rings import describe_rings, rings_of
from tdsl.lower.groups import Group
from tdsl.lower.task_loops.forms import LoopGroup

Shapes = dict[Tensor, list[int]]


def describe(fitted: Fitted, waiting: Waiting) -> str:
    blueprint, frame = fitted.variant.blueprint[0], fitted.variant.frame
    lengths = fitted.lengths()
    all_tiles, *layouts = blueprint.fit(lengths, settings.current().threads)
    shared, private = (
        {tensor: shape for tensor, (shape, _) in zip(tensors, found, strict=True)}
        for tensors, found in zip((frame.temporaries, frame.tiles), layouts, strict=True)
    )
    threads = min(settings.current().threads, max([tiles.chunks for tiles in all_tiles], default=1))
    seconds = blueprint.seconds(lengths, all_tiles)
    runs = zip(runs_of(fitted.variant.order), all_tiles, strict=True)
    fronts = iter(blueprint.wavefronts(lengths, settings.current().threads))
    lines = list(_tasks(fitted.variant.order, fitted, {run.task: tiles for run, tiles in reversed([*runs])}, fronts))
    if settings.current().threads < MANY_THREADS and fitted.depends_on_threads:
        lines += [f"with {MANY_THREADS} threads or more, a scatter is sorted by destination for them to share"]
    written = {each.nest.target.label for task in fitted.variant.scheduled for each in task.nests}
    statements = [each for stretch in fitted.stretches for each, _ in nested_statements(stretch.binding.program.body)]
    defined = dict.fromkeys(statement.target.label for statement in statements)
    lines += [f"fused, never stored: {', '.join(name for name in defined if name not in written) or 'nothing'}"]
    parts = find_marches(fitted.variant.program.statements, in_blocks=True)
    lines += describe_rings(parts)
    rings = {ring.tensor for ring in rings_of(parts)}
    whole = shared.keys() - _streamed(fitted.variant)
    lines += [f"stored whole: {_stored({t: shape for t, shape in shared.items() if t in whole - rings})}"]
    if in_blocks := {tensor: shape for tensor, shape in shared.items() if tensor not in whole}:
        lines += [f"streamed, stored by the block: {_stored(in_blocks)}"]
    lines += [f"stored by the tile: {_stored(private)}"]
    lines += [f"temporary bytes: {_bytes(shared):,} shared, {_bytes(private):,} for each thread"]
    return "\n".join([*lines, f"runs: {waiting.action(seconds, threads).value}"])


def _tasks(order: Order, fitted: Fitted, tiles: dict[int, Any], fronts: Iterator[Any]) -> Iterator[str]:
    """`fronts` has a wavefront, or None, for each loop with bands."""
    for item in order:
        match item:
            case int():
                task = fitted.variant.scheduled[item]
                yield f"task {item + 1}: {_threads(task.group, tiles[item])}"
                yield from (f"  {line}" for line in _nests(task))
            case RepeatedTasks():
                yield f"for each {_turns(item.over, fitted.call.binding)}, one after another:"
                if item.bands and (front := next(fronts)):
                    yield f"  {front.steps} steps at a time cross a band of {front.band} rows, which stays in cache"
                yield from (f"  {line}" for line in _tasks(item.body, fitted, tiles, fronts))
            case FirstStep():
                yield "in the first step only:"
                yield from (f"  {line}" for line in _tasks((item.task,), fitted, tiles, fronts))
            case Exit():
                yield "the loop ends here if its condition is false"
            case Swap():
                yield f"the two buffers of {item.home.label} are swapped"


def _turns(over: Blocks | Steps, binding: Binding) -> str:
    if isinstance(over, Blocks):
        return f"of {binding.value(over.count)} blocks of {binding.value(over.length)} along {over.label}"
    if over.bounds:
        return f"step of {over.label}"
    return f"of {max(binding.value(over.stop) - binding.value(over.start), 0)} steps of {over.label}"


def _stages(order: Order) -> Iterator[int | RepeatedTasks]:
    """The tasks and the outermost repeats over blocks, inside any loops."""
    for item in order:
        if isinstance(item, RepeatedTasks) and isinstance(item.over, Steps):
            yield from _stages(item.body)
        elif isinstance(item, int | RepeatedTasks | FirstStep):
            yield item.task if isinstance(item, FirstStep) else item


def _streamed(variant: Variant) -> set[Tensor]:
    """The tensors that are started afresh for each block: those that one repeat uses, and nothing else."""
    users: Counter[Tensor] = Counter()
    for item in _stages(variant.order):
        tasks = {run.task for run in runs_of((item,))}
        used = [each.tensor for task in tasks for nest in variant.scheduled[task].nests for each in nest.nest.accesses]
        bases = {each.base if isinstance(each, View) else each for each in used}
        users.update([*bases] * (1 + isinstance(item, int)))
    return {tensor for tensor, count in users.items() if count == 1}


def _threads(group: Group, tiles: Any) -> str:
    axes = [
        f"{span.index.name} in {count} tiles of {length}"
        for span, count, length in zip(group.axes, tiles.counts, tiles.lengths, strict=True)
        if count > 1
    ]
    if tiles.threaded:
        return f"threads share {' and '.join(axes)}, as {tiles.chunks} chunks"
    return ", ".join([f"one thread ({_why_not_shared(group, tiles)})", *axes])


def _why_not_shared(group: Group, tiles: Any) -> str:
    if not tiles.is_worth_threads:
        return "too little work to share"
    if isinstance(group, LoopGroup) and not group.axes:
        return "each step is too small to share"
    reasons = [f"{' and '.join(span.index.name for span in group.axes)} too short to divide"] * bool(group.axes)
    for nest in (member.nest for member in group.members):
        name, ordered = nest.target.label, " and ".join(r.index.name for r in nest.ranges if r.index in nest.ordered)
        if nest.is_recurrence:
            reasons.append(f"{name} recurs along {ordered}")
        elif ordered:
            reasons.append(f"the values of {ordered} may meet at one element of {name}")
        elif any(isinstance(expr, Reduce) for expr in walk(nest.body)):
            reasons.append(f"the reduction for {name} is not cut into parts")
    return "; ".join(dict.fromkeys(reasons)) or "no axis to share"


def _nests(task: ScheduledGroup) -> Iterator[str]:
    group = task.group
    if not isinstance(group, LoopGroup):
        yield from (line for each in task.nests for line in _nest(each))
        return
    names = " and ".join(span.index.name for span in group.axes)
    yield "the whole loop runs in this task" + f", which takes {names} {group.form.value}" * bool(names)
    if held := dict.fromkeys(each.label for each in group.registers):
        yield f"in registers: {', '.join(held)}"
    before: tuple[TaskLoop, ...] = ()
    members = zip(group.around, task.nests, strict=True)
    for (around, *_), copies in groupby(members, lambda m: (m[0], m[1].nest.description, m[1].nest.is_update)):
        for depth, loop in enumerate(around):
            yield from [f"{'  ' * depth}for each step of {loop.steps.index.name}:"] * (loop not in before)
        before, (_, first) = around, next(copies)
        is_exit = isinstance(first.nest.target, Verdict)
        lines = ["the loop ends here if its condition is false" + " for all of these" * bool(names)]
        yield from (f"{'  ' * len(around)}{line}" for line in (lines if is_exit else _nest(first)))


def _nest(scheduled: ScheduledNest) -> Iterator[str]:
    nest = scheduled.nest
    nodes = list(walk(nest.body))
    reductions = {expr.ranges: expr for expr in nodes if isinstance(expr, Reduce)}

    def loop(span: Range) -> str:
        notes = [*_notes(scheduled.tiling(span.index)), *["in order"] * (span.index in nest.ordered)]
        notes += ["of a long loop, to be combined in order"] * counts_parts(span)
        return span.index.name + (f" ({', '.join(notes)})" if notes else "")

    yield nest.description
    yield f"  loop order: {', '.join(map(loop, nest.ranges)) or 'none'}"
    for reduction in reductions.values():
        op = f"selection by {ranked.order}" if (ranked := candidate_of(reduction)) else reduction.op
        yield f"  {op} over: {', '.join(map(loop, reduction.ranges))}"
    for count in dict.fromkeys(len(expr.values) for expr in nodes if isinstance(expr, Network)):
        yield f"  selection network of {count} values"
    if blocking := scheduled.blocking:
        cut = [each.span.index.name for each in (*blocking.own, *blocking.reduced) if each.longest != each.span.stop]
        packed = " and ".join(each.copy.nest.target.label for each in blocking.panels)
        yield (
            f"  in cache blocks of {', '.join(cut) or 'one tile'}"
            + f", for which each thread copies {packed}" * bool(packed)
        )
    if any(is_guard(expr) or isinstance(expr, Checked) for expr in nodes):
        yield "  subscripts are bounds-checked at run time; linear ones only at the borders"


def _notes(tiling: Tiling) -> list[str]:
    match tiling:
        case Tiling(lanes=Lanes(count=count, size=size)):
            several = f"{tiling.unroll} vectors" if tiling.unroll > 1 else "a vector"
            return [f"{several} of {count}{' bytes' * (size == 1)} at a time"]
    return [f"{tiling.unroll} at a time in registers"] * (tiling.unroll > 1)


def _stored(shapes: Shapes) -> str:
    return ", ".join(f"{tensor.label} {tensor.dtype}{shape}" for tensor, shape in shapes.items()) or "nothing"


def _bytes(shapes: Shapes) -> int:
    return sum(math.prod(shape) * tensor.dtype.size for tensor, shape in shapes.items())
