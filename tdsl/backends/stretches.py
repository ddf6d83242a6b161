"""What the back ends that repeat straight-line code share."""

from dataclasses import replace

from tdsl.backends.protocol import Call
from tdsl.ir.analysis.signature import contiguous_strides
from tdsl.ir.index import Tensor
from tdsl.passes.loops.stretches import CutProgram, Stretch


def call_of(stretch: Stretch, program: CutProgram, whole: Call) -> Call:
    binding, outline = whole.binding, program.outline
    given = {each: whole.strides[each.name] for each in outline.inputs if isinstance(each, Tensor)}
    given |= zip([each.tensor for each in outline.results], whole.result_strides, strict=True)

    def strides_of(buffer: Tensor) -> tuple[int, ...]:
        return given[buffer] if buffer in given else contiguous_strides(binding.shape(buffer))

    overwritten = {outline.results[number].tensor: name for number, name in whole.in_place}
    over_inputs = [
        (n, name) for n, home in enumerate(stretch.homes) if (name := overwritten.get(home)) in stretch.sources
    ]
    shapes = {**{name: binding.shape(buffer) for name, buffer in stretch.sources.items()}, **binding.shapes}
    return replace(
        whole,
        binding=replace(binding, program=stretch.program, shapes=shapes),
        strides={name: strides_of(buffer) for name, buffer in stretch.sources.items()},
        result_strides=tuple(map(strides_of, stretch.homes)),
        in_place=(*stretch.in_place, *over_inputs),
    )
