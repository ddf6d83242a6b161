"""Reverse-mode differentiation: from a typed program to the text of its backward pass."""

from collections.abc import Mapping, Sequence

from tdsl.autodiff.broadcasting import same_broadcasting
from tdsl.autodiff.sweep import sweep
from tdsl.autodiff.writing import mentioned, needed, written
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.index import Define, Program, Scalar, Tensor, read
from tdsl.ir.limits import deep_stack
from tdsl.lang.source import Source
from tdsl.support.records import record


@record
class Adjoint:
    """A `def` that returns the wanted gradients in order.

    `places` says where each of its parameters is found among the inputs, then the results, then their cotangents.
    """

    text: str
    places: Mapping[str, int]
    inputs_read: frozenset[int]  # those that give more than their shape
    results_read: frozenset[int]


@deep_stack()
def differentiate(
    source: Source, program: Program, wanted: Sequence[int], seeded: Sequence[int], *, reuse: bool
) -> Adjoint:
    """The gradients of the `wanted` inputs, given cotangents for the `seeded` results.

    With `reuse`, forward results that it needs are parameters. Without, it computes them again.
    """
    builder = Builder.beside(program)
    inputs = [Tensor(x.name, x.dtype, (), x.name) if isinstance(x, Scalar) else x for x in program.inputs]
    results = program.results
    taken = {"out", *[tensor.name for tensor in inputs]}

    def unique(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    result_names = [unique(result.name) for result in results]
    # A result that is rounded on the way out is not the value that the program went on with.
    kept = {
        r.tensor: n for n, r in enumerate(results) if reuse and r.dtype is r.tensor.dtype and r.tensor not in inputs
    }
    cotangents = {n: builder.tensor("seed", results[n].dtype, results[n].tensor.shape) for n in seeded}
    seeds = {results[n].tensor: cotangent for n, cotangent in cotangents.items()}
    found = sweep(builder, program, [inputs[n] for n in wanted], seeds)

    names = {tensor: result_names[n] for tensor, n in kept.items()}
    names |= {cotangent: unique(f"d_{results[n].name}") for n, cotangent in cotangents.items()}
    gradients = []
    for n, gradient in zip(wanted, found, strict=True):
        if gradient in names or gradient not in builder.statements or gradient.dtype is not inputs[n].dtype:
            axes = axes_of(gradient)
            target = builder.tensor("seed", inputs[n].dtype, gradient.shape)
            gradient = builder.add(Define(target, axes, indices_of(axes), read(gradient, indices_of(axes))))
        names[gradient] = unique(f"d_{inputs[n].name}")
        gradients.append(gradient)

    statements = needed(builder, [*same_broadcasting(builder, source, program), *gradients], given=kept)
    values, lengths = mentioned(statements)
    offered = {tensor: n for n, tensor in enumerate(inputs)}
    offered |= {tensor: len(inputs) + n for tensor, n in kept.items()}
    offered |= {tensor: len(inputs) + len(results) + n for n, tensor in cotangents.items()}
    places = {names.get(t, t.name): n for t, n in offered.items() if t.name in values or t.name in lengths}
    taken -= set(result_names) - set(places)
    return Adjoint(
        written(statements, names, {name: source.defaults.get(name) for name in places}, gradients, taken),
        places,
        inputs_read=frozenset(n for n, tensor in enumerate(inputs) if tensor.name in values),
        results_read=frozenset(n for tensor, n in kept.items() if tensor.name in values),
    )
