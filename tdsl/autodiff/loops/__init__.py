"""The backward pass of a program with loops: each runs forwards to fill its tapes, and then backwards."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.autodiff.activity import active_names
from tdsl.autodiff.loops.counts import Counts, note_ranges
from tdsl.autodiff.loops.preparing import prepared, with_named_slices
from tdsl.autodiff.loops.reversing import Reverser
from tdsl.autodiff.loops.tapes import Recorder
from tdsl.autodiff.loops.variables import Variables
from tdsl.autodiff.sweep import Sweep
from tdsl.autodiff.totals import Totals
from tdsl.ir.analysis.dataflow import tensors_made
from tdsl.ir.analysis.extremes import at_least_zero
from tdsl.ir.analysis.linear import ZERO, linear, plus
from tdsl.ir.index import Body, Loop, Program, Result, Statement, Tensor


def sweep_with_loops(
    totals: Totals, program: Program, wanted: list[Tensor], seeds: Mapping[Tensor, Tensor], counts: Counts | None
) -> tuple[tuple[Result, ...], list[Tensor]]:
    """Adds the forward and backward passes. Gives the program's results in them, and the wanted gradients.

    The order of the statements matters: a tensor can be changed in place only if its old value is not read later.
    """
    builder, variables = totals.builder, Variables(totals.builder)
    active = active_names(program, wanted, seeds)

    def for_taping(item: Statement | Loop) -> Statement | Loop:
        if isinstance(item, Statement) or active.isdisjoint(carry.final.name for carry in item.carries):
            return item
        loop = _with_known_steps(item, counts) if item.running and counts else item
        note_ranges(loop, totals.sizes, counts)
        return with_named_slices(loop, builder, totals.sizes)

    program = replace(program, body=tuple(map(for_taping, prepared(program.body, builder))))
    backward = Sweep(totals, active_names(program, wanted, seeds))
    inputs = [x for x in program.inputs if isinstance(x, Tensor)]
    tensors = {tensor.name: tensor for tensor in (*inputs, *wanted, *tensors_made(program.body))}
    forward: list[Body] = []
    with builder.block() as statements:
        for tensor, cotangent in seeds.items():
            backward.pass_whole(tensor, cotangent)
        for item in reversed(program.body):
            if isinstance(item, Statement):
                backward.visit(item)
            elif any(backward.terms[carry.final.name] for carry in item.carries):
                recorder = Recorder(builder, variables, totals.sizes, counts, item)
                Reverser(builder, variables, recorder, tensors).reverse(item, backward)
                forward.append(recorder.forward)
                continue
            forward.append((item,))
        gradients = [backward.gradient_of(tensor) for tensor in wanted]
    body, latest = variables.versioned((*[item for part in reversed(forward) for item in part], *statements))
    for item in body:
        builder.add_loop(item) if isinstance(item, Loop) else builder.add(item)
    results = tuple(replace(result, tensor=latest.get(result.tensor, result.tensor)) for result in program.results)
    return results, [latest.get(gradient, gradient) for gradient in gradients]


def _with_known_steps(loop: Loop, counts: Counts) -> Loop:
    """An outermost loop runs once, so its count can take the place of its test."""
    count, start = at_least_zero(linear(counts.of(loop.steps))), loop.steps.start
    steps = replace(loop.steps, stop=count if start == ZERO else plus(start, count))
    return replace(loop, steps=steps, test=(), running=None, body=loop.test + loop.body)
