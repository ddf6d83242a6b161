"""Tells the runtime how a variant's tiles and buffers follow from a call's lengths (kernels/runtime/tiles.pxi)."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.backends.cpu.schedule.tiles import Tiler
from tdsl.backends.cpu.target import Target
from tdsl.codegen.frame import Frame
from tdsl.ir.analysis.signature import TINY, at_most
from tdsl.ir.index import Expr, Scalar, Tensor
from tdsl.ir.nest import TileParameter
from tdsl.lower.groups import has_padded_rows


def make_blueprint(
    groups: Sequence[ScheduledGroup], frame: Frame, inputs: Sequence[Tensor | Scalar], target: Target
) -> tuple[Any, list[Expr]]:
    """The runtime's `Blueprint`, and the lengths that it must be given."""
    tilers = [Tiler(each, target) for each in groups]
    places: dict[Expr, int] = {}  # each length's position in that list

    def place_of(length: Expr) -> int:
        return places.setdefault(length, len(places))

    for_runtime = [tiler.for_runtime(place_of) for tiler in tilers]
    shapes = [length for tensor in (*frame.temporaries, *frame.tiles) for length in tensor.shape]
    for length in (*shapes, *(size for size in frame.sizes if not isinstance(size, TileParameter))):
        place_of(length)
    ranks = [len(tiler.group.axes) for tiler in tilers]
    starts = list(accumulate((2 + 3 * rank for rank in ranks), initial=len(places)))

    def derived(name: str, task: int, axis: int) -> int:
        """The position of a `TileParameter`, which the runtime appends to the lengths."""
        per_axis = ("tiles_along", "tile_length", "padded_length")
        if name in per_axis:
            return starts[task] + 2 + per_axis.index(name) * ranks[task] + axis
        return starts[task] + ("tiles_per_chunk", "tile_count").index(name)

    def tile_shape(tensor: Tensor, task: int) -> tuple[int, ...]:
        """A tiny axis inside another keeps its length, since strides over it are compiled in."""
        axes = tilers[task].group.private[tensor]
        shape = [
            places[length] if axis is None or (n and at_most(length) <= TINY) else derived("tile_length", task, axis)
            for n, (length, axis) in enumerate(zip(tensor.shape, axes, strict=True))
        ]
        if has_padded_rows(tensor, axes) and (last := axes[-1]) is not None:
            shape[-1] = derived("padded_length", task, last)
        return tuple(shape)

    task_of = {tensor: task for task, tiler in enumerate(tilers) for tensor in tiler.group.private}
    assert len(task_of) == sum(len(tiler.group.private) for tiler in tilers), "two tasks share a tile"
    tags = [panels.tags for group in groups for nest in group.nests for panels in nest.panels]
    blueprint = core.runtime().Blueprint(
        tilers=for_runtime,
        sizes=[derived(n.name, n.group, n.axis) if isinstance(n, TileParameter) else places[n] for n in frame.sizes],
        temporaries=[(tuple(places[n] for n in tensor.shape), tensor.dtype.size) for tensor in frame.temporaries],
        tiles=[(tile_shape(tensor, task_of[tensor]), tensor.dtype.size) for tensor in frame.tiles],
        cleared=[frame.tiles.index(tensor) for tensor in tags],
        inputs=[each.dtype.code if isinstance(each, Scalar) else "array" for each in inputs],
        seconds_a_cycle=target.interpreter_seconds_per_cycle,
    )
    return blueprint, list(places)
