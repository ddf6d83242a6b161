"""Reverse-mode differentiation: from a typed program to the program of its backward pass."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto

from tdsl.autodiff.activity import check_is_float
from tdsl.autodiff.averages import without_recomputed_averages
from tdsl.autodiff.broadcasting import same_broadcasting
from tdsl.autodiff.kernels import Offers, Part, names_used
from tdsl.autodiff.loops import sweep_with_loops
from tdsl.autodiff.loops.counts import Counts, counting
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.sweep import sweep
from tdsl.autodiff.tables import repeats_a_table
from tdsl.autodiff.totals import Totals
from tdsl.autodiff.trimming import trimmed
from tdsl.ir.analysis.dataflow import loops_in, needed_for, read_by, written_by
from tdsl.ir.builder import Builder
from tdsl.ir.index import Body, Loop, Program, Result, Scalar, Statement, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.lang.source import Source
from tdsl.support.records import record


class Results(Enum):
    """Where an adjoint gets the forward results that it needs."""

    RECOMPUTED = auto()
    TAKEN = auto()  # as inputs
    ALONE = auto()  # likewise, and no call before it counts the steps of a loop
    TAKEN_OR_RETURNED = auto()  # if it repeats most of their work anyway, it finishes that, so no forward pass need run


@record
class Adjoint:
    """A backward pass. Its parts take the forward inputs, the results, their cotangents, and counts or tapes."""

    backward: Part  # gives the wanted gradients in order
    returns_results: bool  # after the gradients
    counter: Part | None  # runs before it, and gives the counts: how large some tapes must be
    # In its place: a forward pass that gives the results and then the tapes, and a backward pass that takes those.
    halves: tuple[Part, Part] | None


@deep_stack()
def differentiate(
    source: Source,
    program: Program,
    wanted: Sequence[int],
    seeded: Sequence[int],
    sizes: Sizes,
    reuse: Results,
    taken: Collection[int] | None = None,
) -> Adjoint:
    """The gradients of the `wanted` inputs, given cotangents for the `seeded` results.

    `taken` limits the results that it may take as inputs.
    """
    for place in wanted:
        check_is_float(program.inputs[place])
    forward = trimmed(program, sizes)
    builder, results = Builder.beside(forward), program.results
    inputs = [Tensor(x.name, x.dtype, (), x.name) if isinstance(x, Scalar) else x for x in program.inputs]
    cotangents = {n: builder.tensor("cotangent", results[n].dtype, results[n].tensor.shape) for n in seeded}
    seeds = {results[n].tensor: tensor for n, tensor in cotangents.items()}
    totals, targets, counts = Totals(builder, sizes), [inputs[n] for n in wanted], Counts(builder, sizes)
    if program.has_loops:
        results, found = sweep_with_loops(totals, forward, targets, seeds, None if reuse is Results.ALONE else counts)
    else:
        found = sweep(totals, forward, targets, seeds)
    # A result that is rounded on the way out is not the value that the program went on with.
    usable = [
        (n, r) for n, r in enumerate(results) if reuse is not Results.RECOMPUTED and (taken is None or n in taken)
    ]
    kept = {r.tensor: n for n, r in usable if r.dtype is r.tensor.dtype and r.tensor in builder.statements}

    def needed(wanted: Iterable[Result], given: Collection[Tensor] = ()) -> Body:
        tensors = [result.tensor for result in wanted]
        if not program.has_loops:
            return tuple(builder.needed(tensors, given))
        return needed_for(tuple(item for item in builder.body if set(given).isdisjoint(written_by(item))), tensors)

    offers = Offers(source, program)
    results = tuple(replace(result, name=offers.name(result.name)) for result in results)
    for tensor, n in kept.items():
        offers.add(len(inputs) + n, results[n].name, tensor)
    for n, tensor in cotangents.items():
        offers.add(len(inputs) + len(results) + n, offers.name(f"d_{program.results[n].name}"), tensor)

    own = offers.as_results(builder, [f"d_{x.name}" for x in targets], found, kept)
    gradients = [replace(result, dtype=x.dtype) for result, x in zip(own, targets, strict=True)]
    returns_results = reuse is Results.TAKEN_OR_RETURNED and _repeats_most(needed(gradients, kept), needed(results))
    if returns_results:
        gradients, kept = [*gradients, *results], {}
    if not program.has_loops:
        without_recomputed_averages(builder, [result.tensor for result in gradients], kept)
    body, requirements = needed(gradients, kept), same_broadcasting(source, program)

    counter = halves = None
    first_extra = len(inputs) + 2 * len(results)
    values, _ = names_used(body, ())
    if counted := {index: count for index, count in counts.scalars.items() if count.name in values}:
        counting_program = counting(program, counted)
        counter = offers.part("count_steps", counting_program.body, counting_program.results)
        for n, count in enumerate(counted.values()):
            offers.add(first_extra + n, offers.name(count.name), count)
    elif reuse is Results.TAKEN and (again := _forward_loops(body, program.body)):
        finals = [tensor for loop in again for tensor in written_by(loop)]
        rest = needed(gradients, [*kept, *finals])
        tapes = [tensor for tensor in finals if any(tensor in read_by(item) for item in rest)]
        given = offers.as_results(builder, [tape.label for tape in tapes], tapes, [each.tensor for each in results])
        first_half = offers.part("forward", needed([*results, *given]), [*results, *given])
        for n, (tape, result) in enumerate(zip(tapes, given, strict=True)):
            offers.add(first_extra + n, result.name, tape)
        halves = first_half, offers.part("adjoint", rest, gradients, requirements)
    return Adjoint(offers.part("adjoint", body, gradients, requirements), returns_results, counter, halves)


def _forward_loops(adjoint: Body, forward: Body) -> list[Loop]:
    """Those of the adjoint's outermost loops that run a forward one again."""
    indices = {loop.steps.index for loop in loops_in(forward)}
    return [item for item in adjoint if isinstance(item, Loop) and item.steps.index in indices]


def _repeats_most(adjoint: Body, forward: Body) -> bool:
    """Whether the adjoint runs one of the forward loops again, or computes one of its tables."""
    if _forward_loops(adjoint, forward):
        return True
    return repeats_a_table(*[[item for item in body if isinstance(item, Statement)] for body in (adjoint, forward)])
