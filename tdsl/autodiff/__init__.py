"""Reverse-mode differentiation: from a typed program to the program of its backward pass."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from tdsl.autodiff.averages import without_recomputed_averages
from tdsl.autodiff.broadcasting import same_broadcasting
from tdsl.autodiff.sampling import only_what_is_read
from tdsl.autodiff.shifts import without_idle_shifts
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.sweep import sweep
from tdsl.autodiff.tables import repeats_a_table, with_named_tables
from tdsl.autodiff.totals import Totals
from tdsl.ir.analysis.facts import expressions, tensors_read
from tdsl.ir.builder import Builder, Requirement, axes_of, indices_of, input_length
from tdsl.ir.copying import rename, with_definitions
from tdsl.ir.index import Expr, Program, Result, Scalar, Shape, Statement, Tensor, read
from tdsl.ir.limits import deep_stack
from tdsl.lang.built import BuiltSource
from tdsl.lang.source import Source
from tdsl.passes.placement.sized import with_tables_for_gradients
from tdsl.support.records import record


class Results(Enum):
    """Where an adjoint gets the forward results that it needs."""

    RECOMPUTED = auto()
    TAKEN = auto()  # as inputs
    TAKEN_OR_RETURNED = auto()  # if it repeats most of their work anyway, it finishes that, so no forward pass need run


@record
class Adjoint:
    """A backward pass, which returns the wanted gradients in order."""

    source: BuiltSource
    places: tuple[int, ...]  # of its inputs, among the forward inputs, then the results, then their cotangents
    inputs_read: frozenset[int]  # the forward inputs whose values it needs, and not just their shapes
    results_read: frozenset[int]
    returns_results: bool  # after the gradients


@deep_stack()
def differentiate(
    source: Source, program: Program, wanted: Sequence[int], seeded: Sequence[int], sizes: Sizes, reuse: Results
) -> Adjoint:
    """The gradients of the `wanted` inputs, given cotangents for the `seeded` results."""
    tabulated = with_tables_for_gradients(program, sizes.holds)
    trimmed = with_named_tables(only_what_is_read(without_idle_shifts(tabulated), sizes), sizes)
    builder, results = Builder.beside(trimmed), program.results
    inputs = [Tensor(x.name, x.dtype, (), x.name) if isinstance(x, Scalar) else x for x in program.inputs]
    # A result that is rounded on the way out is not the value that the program went on with.
    offers = enumerate(() if reuse is Results.RECOMPUTED else results)
    kept = {r.tensor: n for n, r in offers if r.dtype is r.tensor.dtype and r.tensor not in inputs}
    cotangents = {n: builder.tensor("cotangent", results[n].dtype, results[n].tensor.shape) for n in seeded}
    seeds = {results[n].tensor: tensor for n, tensor in cotangents.items()}
    found = sweep(Totals(builder, sizes), trimmed, [inputs[n] for n in wanted], seeds)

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
    for n, gradient in zip(wanted, found, strict=True):
        name = public(f"d_{inputs[n].name}")
        if gradient in kept or gradient not in builder.statements or any(r.tensor == gradient for r in gradients):
            axes = axes_of(gradient)
            gradient = builder.define(name, axes, read(gradient, indices_of(axes)))
        gradients.append(Result(name, gradient, inputs[n].dtype))

    statements = builder.needed([result.tensor for result in gradients], given=kept)
    forward = builder.needed([result.tensor for result in results])
    returns_results = reuse is Results.TAKEN_OR_RETURNED and repeats_a_table(statements, forward)
    if returns_results:
        gradients += [replace(result, name=name) for result, name in zip(results, result_names, strict=True)]
        offered, kept = [each for each in offered if each[2] not in kept], {}
    without_recomputed_averages(builder, [result.tensor for result in gradients], kept)
    statements = builder.needed([result.tensor for result in gradients], given=kept)
    requirements = same_broadcasting(source, program)
    values, lengths = _used(statements, requirements)
    used = [each for each in offered if each[2].name in values | lengths]
    used.sort(key=lambda each: each[1] in source.defaults)
    backward = Program(tuple(x for _, _, x in used), tuple(statements), tuple(gradients))
    names = [name for _, name, _ in used]
    defaults = {name: source.defaults[name] for name in names if name in source.defaults}
    return Adjoint(
        BuiltSource("adjoint", _standalone(backward, names), requirements, defaults),
        tuple(place for place, _, _ in used),
        inputs_read=frozenset(n for n, tensor in enumerate(inputs) if tensor.name in values),
        results_read=frozenset(n for tensor, n in kept.items() if tensor.name in values),
        returns_results=returns_results,
    )


def _used(statements: Sequence[Statement], requirements: Sequence[Requirement]) -> tuple[set[str], set[str]]:
    """The names whose values are read, and the names that a length is taken from."""
    roots = [expr for s in statements for expr in (*expressions(s), *[span.stop for span in s.ranges])]
    parts = with_definitions([*roots, *[each.condition for each in requirements]])
    values = {tensor.name for statement in statements for tensor in tensors_read(statement)}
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
    labelled = {s.target: replace(s.target, label=s.target.name) for s in spliced.statements}
    results = tuple(replace(result, tensor=labelled[result.tensor]) for result in spliced.results)
    return Program(spliced.inputs, tuple(rename(s, labelled) for s in spliced.statements), results)
