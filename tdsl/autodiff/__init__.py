"""Reverse-mode differentiation: from a typed program to the program of its backward pass."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto

from tdsl.autodiff.averages import without_recomputed_averages
from tdsl.autodiff.broadcasting import same_broadcasting
from tdsl.autodiff.loops import sweep_with_loops
from tdsl.autodiff.loops.counts import Counts, counting
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.sweep import sweep
from tdsl.autodiff.tables import repeats_a_table
from tdsl.autodiff.totals import Totals
from tdsl.autodiff.trimming import trimmed
from tdsl.ir.analysis.dataflow import loops_in, needed_for, nested_statements, read_by, tensors_made
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.builder import Builder, Requirement, axes_of, indices_of, input_length
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Expr, Loop, Program, Random, Result, Scalar, Shape, Statement, Tensor, read, walk
from tdsl.ir.limits import deep_stack
from tdsl.ir.renaming import rename_all
from tdsl.lang.built import BuiltSource
from tdsl.lang.infer.built_proofs import expressions_of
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
    """A backward pass, which returns the wanted gradients in order."""

    source: BuiltSource
    places: tuple[int, ...]  # of its inputs, among the forward inputs, the results, their cotangents and the counts
    inputs_read: frozenset[int]  # the forward inputs whose values it needs, and not just their shapes
    results_read: frozenset[int]
    returns_results: bool  # after the gradients
    drawn_as: DType | None  # the type of its random numbers, if it has any
    counter: BuiltSource | None  # from the forward inputs to the counts: how many steps some loops run


@deep_stack()
def differentiate(
    source: Source, program: Program, wanted: Sequence[int], seeded: Sequence[int], sizes: Sizes, reuse: Results
) -> Adjoint:
    """The gradients of the `wanted` inputs, given cotangents for the `seeded` results."""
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
    offers = enumerate(() if reuse is Results.RECOMPUTED else results)
    kept = {r.tensor: n for n, r in offers if r.dtype is r.tensor.dtype and r.tensor in builder.statements}

    def needed(wanted: Iterable[Result], given: Collection[Tensor] = ()) -> Body:
        tensors = [result.tensor for result in wanted]
        if not program.has_loops:
            return tuple(builder.needed(tensors, given))
        return needed_for(tuple(x for x in builder.body if isinstance(x, Loop) or x.target not in given), tensors)

    taken = {"out", *[tensor.name for tensor in inputs]}

    def public(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    result_names = [public(result.name) for result in results]
    offered: list[tuple[int, str, Tensor | Scalar]] = [(n, x.name, x) for n, x in enumerate(program.inputs)]
    offered += [(len(inputs) + n, result_names[n], tensor) for tensor, n in kept.items()]
    offered += [(len(inputs) + len(results) + n, public(f"d_{results[n].name}"), t) for n, t in cotangents.items()]
    gradients: list[Result] = []
    made = set(tensors_made(builder.body)).difference(kept)
    for n, gradient in zip(wanted, found, strict=True):
        name = public(f"d_{inputs[n].name}")
        if gradient not in made or any(r.tensor == gradient for r in gradients):
            axes = axes_of(gradient)
            gradient = builder.define(name, axes, read(gradient, indices_of(axes)))
        gradients.append(Result(name, gradient, inputs[n].dtype))

    returns_results = reuse is Results.TAKEN_OR_RETURNED and _repeats_most(needed(gradients, kept), needed(results))
    if returns_results:
        gradients += [replace(result, name=name) for result, name in zip(results, result_names, strict=True)]
        offered, kept = [each for each in offered if each[2] not in kept], {}
    if not program.has_loops:
        without_recomputed_averages(builder, [result.tensor for result in gradients], kept)
    body, requirements = needed(gradients, kept), same_broadcasting(source, program)
    values, lengths = _used(body, requirements)
    counted = {index: count for index, count in counts.scalars.items() if count.name in values}
    offered += [(len(inputs) + 2 * len(results) + n, public(x.name), x) for n, x in enumerate(counted.values())]
    used = [each for each in offered if each[2].name in values | lengths]
    used.sort(key=lambda each: each[1] in source.defaults)
    backward = Program(tuple(x for _, _, x in used), body, tuple(gradients))
    names = [name for _, name, _ in used]
    defaults = {name: source.defaults[name] for name in names if name in source.defaults}
    counter = BuiltSource("count_steps", counting(program, counted)) if counted else None
    values |= _used(counter.program.body, ())[0] if counter else set()
    return Adjoint(
        BuiltSource("adjoint", _standalone(backward, names), requirements, defaults),
        tuple(place for place, _, _ in used),
        inputs_read=frozenset(n for n, tensor in enumerate(inputs) if tensor.name in values),
        results_read=frozenset(n for tensor, n in kept.items() if tensor.name in values),
        returns_results=returns_results,
        drawn_as=next((part.drawn_as for part in walk(*expressions_of(backward)) if isinstance(part, Random)), None),
        counter=counter,
    )


def _repeats_most(adjoint: Body, forward: Body) -> bool:
    """Whether the adjoint runs one of the forward loops again, or computes one of its tables."""
    if {loop.steps.index for loop in loops_in(adjoint)} & {loop.steps.index for loop in loops_in(forward)}:
        return True
    return repeats_a_table(*[[item for item in body if isinstance(item, Statement)] for body in (adjoint, forward)])


def _used(body: Body, requirements: Sequence[Requirement]) -> tuple[set[str], set[str]]:
    """The names whose values are read, and the names that a length is taken from."""
    roots = [expr for s, _ in nested_statements(body) for expr in (*expressions(s), *[r.stop for r in s.ranges])]
    roots += [bound for loop in loops_in(body) for bound in (loop.steps.start, loop.steps.stop)]
    parts = with_definitions([*roots, *[each.condition for each in requirements]])
    values = {tensor.name for item in body for tensor in read_by(item)}
    values |= {part.name for part in parts if isinstance(part, Scalar)}
    return values, {part.name for part in parts if isinstance(part, Shape)}


def _standalone(program: Program, names: Sequence[str]) -> Program:
    """The program with these names for its inputs, and with no length that comes from any other forward input.

    In `y[i] = b[i] + x[i]; z[n] = x[at[n]]`, x is as long as b, but the adjoint of z need not take b.
    """
    builder = Builder(reserved=[*names, *[result.name for result in program.results]])
    known = {x.name for x in program.inputs}
    own: dict[Expr, Expr] = {}
    for name, x in zip(names, program.inputs, strict=True):
        if isinstance(x, Scalar):
            builder.scalar(name, x.dtype)
            continue
        for axis, length in enumerate(x.shape):
            if any(isinstance(part, Shape | Scalar) and part.name not in known for part in with_definitions([length])):
                own.setdefault(length, input_length(name, axis))
        builder.input(name, x.dtype, [own.get(length, length) for length in x.shape])
    spliced = builder.finish(builder.splice(program, builder.inputs, own))
    # Many intermediates share a label such as t, so messages use their names, as the printed program does.
    labelled = {tensor: replace(tensor, label=tensor.name) for tensor in tensors_made(spliced.body)}
    results = tuple(replace(result, tensor=labelled[result.tensor]) for result in spliced.results)
    return Program(spliced.inputs, rename_all(spliced.body, labelled), results)
