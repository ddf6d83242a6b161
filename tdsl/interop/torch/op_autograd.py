"""Records a call of the op, for reverse and for forward mode."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any

from torch import Tensor

from tdsl.call.derived import Type, bind_types, derive, inputs_read, results_worth_taking
from tdsl.call.runner import Runner
from tdsl.call.transforms import Adjoint, Places, Tangent
from tdsl.errors import TdslError
from tdsl.interop.torch import internals
from tdsl.interop.torch.calls import Recorded, save, through_op
from tdsl.interop.torch.operands import example_types, is_symbolic
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import Kind


class OpCall(Recorded, internals.LevelFunction):
    @staticmethod
    def forward(
        ctx: Any, runner: Runner, wanted: Places, redispatch: Callable[[], Any], *arguments: Any
    ) -> tuple[Any, ...]:
        results = tuple(redispatch())
        read: Collection[int]
        read, taken = _adjoint_needs(runner, wanted, *example_types(arguments)) if wanted else ((), ())
        if wanted and any(map(is_symbolic, arguments)):  # the adjoint for other sizes may read other inputs
            read = range(len(arguments))
        save(ctx, runner, wanted, arguments, read, results, taken)
        ctx.save_for_forward(*[each if isinstance(each, Tensor) else None for each in arguments])
        ctx.backward_pass = None
        ctx.is_float = [each.is_floating_point() or each.is_complex() for each in results]
        return results

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> tuple[Any, ...]:
        given = {n: each for n, each in enumerate(tangents[3:]) if each is not None}
        of = tuple([n for n, is_float in enumerate(ctx.is_float) if is_float])
        found: Sequence[Any] = ()
        if given and of:
            with internals.outer_tangents():
                saved = zip(ctx.saved_tensors, ctx.unsaved, strict=True)
                inputs = [other if tensor is None else internals.primal_of(tensor) for tensor, other in saved]
                seeds = [each.to(inputs[n].dtype) for n, each in given.items()]
                found = through_op(derive(ctx.runner, Tangent(tuple(given), of)), [*inputs, *seeds])
        return tuple(map(dict(zip(of, found)).get, range(len(ctx.is_float))))


@lru_cache(maxsize=1024, typed=True)
def _adjoint_needs(runner: Runner, wanted: Places, *types: Type) -> tuple[Collection[int], Places]:
    """The inputs and the results that the backward pass reads."""
    bound = bind_types(runner, types)
    results = [ArrayType(result.dtype, bound.shape(result.tensor)) for result in bound.program.results]
    of = tuple([n for n, result in enumerate(results) if result.dtype.kind >= Kind.FLOAT])
    try:
        taken = results_worth_taking(runner, types, wanted, of)
        if bound.program.has_loops:  # counting their steps may read what the adjoint does not
            return range(len(types)), taken
        adjoint = derive(runner, Adjoint(wanted, of, taken))
        return inputs_read(adjoint, [*types, *[results[n] for n in (*taken, *of)]]), taken
    except TdslError:
        return range(len(types)), ()
