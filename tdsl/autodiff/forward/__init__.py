"""Forward-mode differentiation: from a typed program to one that carries a tangent beside each value."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tdsl.autodiff.activity import active_names, check_is_float
from tdsl.autodiff.broadcasting import same_broadcasting
from tdsl.autodiff.forward.statements import ForwardSweep
from tdsl.autodiff.kernels import Offers, Part
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.trimming import trimmed
from tdsl.ir.analysis.dataflow import needed_for, written_by
from tdsl.ir.builder import Builder
from tdsl.ir.index import Program, Scalar, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.lang.source import Source


@deep_stack()
def linearise(
    source: Source,
    program: Program,
    moved: Sequence[int],
    wanted: Sequence[int],
    sizes: Sizes,
    taken: Collection[int] = (),
    with_results: bool = False,
) -> Part:
    """The tangents of the `wanted` results, given those of the `moved` inputs. Any results come before them.

    The part is offered the inputs, the results, of which it may take those in `taken`, and the inputs' tangents.
    """
    for place in moved:
        check_is_float(program.inputs[place])
    forward = trimmed(program, sizes, orders_products=True)
    builder, offers = Builder.beside(forward), Offers(source, program)
    inputs = [Tensor(x.name, x.dtype, (), x.name) if isinstance(x, Scalar) else x for x in program.inputs]
    given = {inputs[n].name: builder.tensor(f"d_{inputs[n].name}", inputs[n].dtype, inputs[n].shape) for n in moved}
    active = active_names(forward, [inputs[n] for n in moved], [program.results[n].tensor for n in wanted])
    tensors = ForwardSweep(builder, sizes, active, given).run(forward.body, [each.tensor for each in program.results])

    results = [replace(r, name=offers.name(r.name), tensor=tensors[n][0]) for n, r in enumerate(program.results)]
    # A result that is rounded on the way out is not the value that the program went on with.
    usable = [n for n in taken if results[n].dtype is results[n].tensor.dtype and not with_results]
    kept = {results[n].tensor: n for n in usable if results[n].tensor in builder.statements}
    for tensor, n in kept.items():
        offers.add(len(inputs) + n, results[n].name, tensor)
    for n in moved:
        offers.add(len(inputs) + len(results) + n, offers.name(f"d_{inputs[n].name}"), given[inputs[n].name])
    names = [f"d_{program.results[n].name}" for n in wanted]
    own = offers.as_results(builder, names, [tensors[n][1] for n in wanted], [each.tensor for each in results])
    found = [*results * with_results, *[replace(r, dtype=results[n].dtype) for r, n in zip(own, wanted, strict=True)]]
    body = tuple(item for item in builder.body if kept.keys().isdisjoint(written_by(item)))
    needed = needed_for(body, [each.tensor for each in found])
    return offers.part("tangent", needed, found, same_broadcasting(source, program))
