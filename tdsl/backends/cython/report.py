"""Says in words what was decided for a call."""

import math
from collections.abc import Iterator

from tdsl.backends.cython.launch import Fitted, Shape
from tdsl.backends.cython.tiles import Tiles
from tdsl.backends.cython.variant import Stage
from tdsl.codegen.tiling import Schedule, Tiling
from tdsl.codegen.vectorize import Lanes
from tdsl.lang.ir import Range, Reduce, Tensor, walk
from tdsl.lower.guards import Checked, Guard
from tdsl.passes.split import Parts


def describe(fitted: Fitted) -> str:
    lines = []
    for number, (stage, tiles) in enumerate(zip(fitted.variant.stages, fitted.tiles, strict=True), 1):
        lines += [f"task {number}: {_threads(stage, tiles)}"]
        lines += [f"  {line}" for schedule in stage.schedules for line in _nest(schedule)]
    written = {schedule.nest.target.label for stage in fitted.variant.stages for schedule in stage.schedules}
    defined = dict.fromkeys(statement.target.label for statement in fitted.binding.program.statements)
    lines += [f"fused, never stored: {', '.join(name for name in defined if name not in written) or 'nothing'}"]
    lines += [f"stored whole: {_stored(fitted.temporaries)}", f"stored by the tile: {_stored(fitted.private)}"]
    lines += [f"temporary bytes: {_bytes(fitted.temporaries):,} shared, {_bytes(fitted.private):,} for each thread"]
    return "\n".join(lines)


def _threads(stage: Stage, tiles: Tiles) -> str:
    axes = [
        f"{span.index.name} in {count} tiles of {length}"
        for span, count, length in zip(stage.group.axes, tiles.counts, tiles.lengths, strict=True)
        if count > 1
    ]
    if tiles.threaded:
        return f"threads share {' and '.join(axes)}, as {tiles.chunks} chunks"
    reason = "too little work to share" if stage.group.axes else "no axis to share"
    return ", ".join([f"one thread ({reason})", *axes])


def _nest(schedule: Schedule) -> Iterator[str]:
    nest = schedule.nest
    nodes = list(walk(nest.body))
    reductions = {expr.ranges: expr for expr in nodes if isinstance(expr, Reduce)}

    def loop(span: Range) -> str:
        notes = [*_notes(schedule.tiling(span.index)), *["in order"] * (span.index in nest.ordered)]
        notes += ["of a long loop, to be combined in order"] * isinstance(span.stop, Parts)
        return span.index.name + (f" ({', '.join(notes)})" if notes else "")

    yield nest.description
    yield f"  loop order: {', '.join(map(loop, nest.ranges)) or 'none'}"
    for reduction in reductions.values():
        yield f"  {reduction.op} over: {', '.join(map(loop, reduction.ranges))}"
    if any(isinstance(expr, Guard | Checked) for expr in nodes):
        yield "  subscripts are checked as it runs; where they are linear, only at the borders"


def _notes(tiling: Tiling) -> list[str]:
    match tiling:
        case Tiling(lanes=Lanes(count=count, size=size)):
            several = f"{tiling.unroll} vectors" if tiling.unroll > 1 else "a vector"
            return [f"{several} of {count}{' bytes' * (size == 1)} at a time"]
    return [f"{tiling.unroll} at a time in registers"] * (tiling.unroll > 1)


def _stored(shapes: dict[Tensor, Shape]) -> str:
    return ", ".join(f"{tensor.label} {tensor.dtype}{list(shape)}" for tensor, shape in shapes.items()) or "nothing"


def _bytes(shapes: dict[Tensor, Shape]) -> int:
    return sum(math.prod(shape) * tensor.dtype.size for tensor, shape in shapes.items())
