"""One primitive for every kernel. Each of its rules binds it again, with a derived kernel, so they compose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import jax
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from tdsl.autodiff.activity import refuse_complex
from tdsl.call.derived import DerivedRunner, bind_types, derive, inputs_read, results_worth_taking
from tdsl.call.runner import Runner
from tdsl.call.transforms import Adjoint, Batched, Tangent
from tdsl.errors import ArgumentError
from tdsl.interop.jax import lowering, meshes
from tdsl.interop.jax.dtypes import ResultType, array_type, converted
from tdsl.interop.jax.eager import committed_among, put_beside
from tdsl.interop.jax.operation import Operation
from tdsl.ir.dtype import Kind

_PRIMITIVE = Primitive("tdsl")
_PRIMITIVE.multiple_results = True


def bind(operation: Operation, operands: Sequence[Any]) -> list[Any]:
    return list(_PRIMITIVE.bind(*meshes.alike(operands), kernel=operation))


def _run(*operands: Any, kernel: Operation) -> list[Any]:
    """Outside `jit` it is an ordinary call, for which XLA compiles nothing."""
    arrays = kernel.inputs(map(np.asarray, operands))
    results = kernel.runner.run([each.item() if place in kernel.numbers else each for place, each in enumerate(arrays)])
    for error, failures in zip(kernel.errors, results):
        if failures.any():
            raise error
    committed = committed_among(operands)
    return [put_beside(converted(r, each.dtype), committed) for r, each in zip(results, kernel.results, strict=True)]


def _abstract_results(*avals: Any, kernel: Operation) -> list[Any]:
    return [meshes.result_aval(avals, each.shape, each.dtype.numpy) for each in kernel.results]


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, kernel: Operation) -> tuple[list[Any], list[Any]]:
    """The results come from a call of their own, so that JAX can split them from the tangents to linearise."""
    results, runner, avals = bind(kernel, primals), kernel.runner, list(map(jax.typeof, primals))
    found = [ad.Zero(jax.typeof(result).to_tangent_aval()) for result in results]
    moving = {place: each for place, each in zip(kernel.places, tangents, strict=True) if _is_nonzero(each)}
    wrt, of = tuple(moving), tuple(n for n, each in enumerate(kernel.results) if each.dtype.kind >= Kind.FLOAT)
    if not (wrt and of):
        return results, found
    types = kernel.types(avals)
    program = bind_types(runner, types).program
    for each in (*[program.inputs[place] for place in wrt], *[program.results[n] for n in of]):
        if each.dtype.kind is Kind.COMPLEX:
            raise refuse_complex(each.name)
    # A result that was converted has lost precision, so it is computed again.
    worth_taking = results_worth_taking(runner, types, wrt, of)
    taken = tuple(n for n in worth_taking if program.results[n].dtype is kernel.results[n].dtype)
    first = len(types) + len(taken)
    numbers = kernel.numbers | {first + n for n, place in enumerate(wrt) if place in kernel.numbers}
    tangent = derive(runner, Tangent(wrt, of, taken))
    operands = [*primals, *[results[n] for n in taken], *moving.values()]
    computed = bind(Operation(tangent, kernel.fixed, numbers, tuple(kernel.results[n] for n in of)), operands)
    for n, each in zip(of, computed, strict=True):
        found[n] = each
    return results, found


def _transpose(cotangents: Sequence[Any], *operands: Any, kernel: Operation) -> list[Any]:
    """The transpose of a linear map is its adjoint, taken at any point."""
    linear = {place: each.aval for place, each in zip(kernel.places, operands) if ad.is_undefined_primal(each)}
    seeds = {n: each for n, each in enumerate(cotangents) if _is_nonzero(each)}
    if not seeds:
        return [None] * len(operands)
    runner, inputs = kernel.runner, kernel.inputs(operands)
    parent = _forward_of(runner, min(linear))
    if parent:
        forward, tangent = parent
        count = len(inputs) - len(tangent.wrt)
        wrt = tuple(tangent.wrt[place - count] for place in linear)
        adjoint = derive(forward, Adjoint(wrt, tuple(tangent.of[n] for n in seeds), tangent.taken))
    else:
        count, adjoint = len(inputs), derive(runner, Adjoint(tuple(linear), tuple(seeds)))
    known = [
        ad.zeros_like_aval(linear[place]) if place in linear else inputs[place]
        for place in kernel.places
        if place < count
    ]
    types = [array_type(aval, "a cotangent") for aval in linear.values()]
    numbers = frozenset(place for place in kernel.numbers if place < count)
    operation = Operation(adjoint, kernel.fixed, numbers, tuple(ResultType(each.shape, each.dtype) for each in types))
    given = [*known, *seeds.values()]
    if not _is_derivative(runner):
        read = inputs_read(adjoint, operation.types(list(map(jax.typeof, given))))
        if nonlinear := [runner.source.inputs[place] for place in linear if place in read]:
            raise ArgumentError(f"{kernel} is not linear in {nonlinear[0]}, so it has no transpose", hint="use jax.vjp")
    found = dict(zip(linear, bind(operation, given), strict=True))
    return [found.get(place) for place in kernel.places]


def _forward_of(runner: Runner, first_linear: int) -> tuple[Runner, Tangent] | None:
    """If only the tangents of a tangent kernel are unknown, its transpose is its parent's own backward pass."""
    if not (isinstance(runner, DerivedRunner) and isinstance(tangent := runner.transform, Tangent)):
        return None
    return (runner.parent, tangent) if first_linear >= len(runner.source.inputs) - len(tangent.wrt) else None


def _is_derivative(runner: Runner) -> bool:
    return isinstance(runner, DerivedRunner) and (
        not isinstance(runner.transform, Batched) or _is_derivative(runner.parent)
    )


def _is_nonzero(tangent: Any) -> bool:
    return type(tangent) is not ad.Zero and jax.typeof(tangent).dtype != jax.dtypes.float0


def _batch(operands: Sequence[Any], axes: Sequence[int | None], *, kernel: Operation) -> tuple[list[Any], list[int]]:
    moved = [each if axis is None else jax.numpy.moveaxis(each, axis, 0) for each, axis in zip(operands, axes)]
    lengths = {place: each.shape[0] for place, each, axis in zip(kernel.places, moved, axes) if axis is not None}
    places, length = tuple(lengths), next(iter(lengths.values()))
    runner = derive(kernel.runner, Batched(places, tuple(place for place in places if place in kernel.numbers)))
    results = tuple(replace(each, shape=(length, *each.shape)) for each in kernel.results)
    operation = replace(kernel, runner=runner, numbers=kernel.numbers.difference(places), results=results)
    return bind(operation, moved), [0] * len(results)


_PRIMITIVE.def_impl(_run)
_PRIMITIVE.def_abstract_eval(_abstract_results)
ad.primitive_jvps[_PRIMITIVE] = _jvp
ad.primitive_transposes[_PRIMITIVE] = _transpose
batching.primitive_batchers[_PRIMITIVE] = _batch
mlir.register_lowering(_PRIMITIVE, lowering.refuse_platform)
mlir.register_lowering(_PRIMITIVE, lowering.lower_for_cpu, platform="cpu")
