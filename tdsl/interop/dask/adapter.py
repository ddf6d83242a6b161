"""Kernels called on Dask arrays: each stage becomes halos, a blockwise layer and perhaps a tree reduction."""

import pickle
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import dask.array as da
import numpy as np
from dask.layers import ArrayBlockIdDep

from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter
from tdsl.call.arguments import type_of
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError, ShapeError
from tdsl.interop.dask.blocks import Block
from tdsl.interop.dask.stages import Operand, Stage, stages_of
from tdsl.ir.array_reducers import LeadingAxes, array_reducer, packed, record_type, unpacked
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Index, Loop, Number, Tensor
from tdsl.ir.reducers import REDUCERS
from tdsl.settings import current
from tdsl.support.records import record

_Labels = dict[Index | None, str]


class Dask(ArrayAdapter):
    name = "Dask"

    def unwrap(self, array: Any) -> Any:
        raise ArgumentError(
            "a Dask array has no values yet, so it can be passed only in a plain call of a kernel",
            hint="pass array.compute(), or one block of it, such as array.blocks[0].compute()",
        )

    def stand_in(self, array: Any, name: str) -> Any:
        return _hollow(array, name)

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        if out is not None:
            raise ArgumentError(
                "a call on Dask arrays is lazy, so it cannot fill out=", hint="use result.store(buffer)"
            )
        names = runner.source.inputs
        arrays: dict[str, Any] = {}
        types: dict[str, ArrayType | Number] = {}
        given = [_hollow(each, name) if isinstance(each, da.Array) else each for each, name in zip(arguments, names)]
        for name, argument, value in zip(names, arguments, runner.binder().values(given), strict=True):
            types[name] = type_of(value, name)
            if isinstance(value, np.ndarray):
                arrays[name] = argument if isinstance(argument, da.Array) else da.from_array(value, chunks=-1)
        chunks = {name: array.chunks for name, array in arrays.items()}
        job = pickle.dumps((runner.source, types, runner.default_float, chunks, runner.backend or current().backend))
        binding, stages, _ = _planned(job)
        for position, stage in enumerate(stages):
            arrays |= _computed(stage, _Task(job, position), arrays, runner.name)
        return [arrays[result.tensor.name].astype(result.dtype.numpy) for result in binding.program.results]


def _hollow(array: Any, name: str) -> Array:
    """A NumPy array with the Dask array's shape and dtype, and no memory of its own."""
    if unknown := [axis for axis, length in enumerate(array.shape) if np.isnan(length)]:
        raise ShapeError(
            f"the chunks of {name} along axis {unknown[0]} have unknown lengths",
            hint=f"call {name}.compute_chunk_sizes() first",
        )
    return np.broadcast_to(np.zeros((), array.dtype), tuple(map(int, array.shape)))


@lru_cache(maxsize=128)
def _planned(job: bytes) -> tuple[Binding, list[Stage], str]:
    source, types, default_float, chunks, backend = pickle.loads(job)
    binding = source.bind(types, default_float)
    return binding, stages_of(binding, chunks), backend


@record
class _Task:
    """Computes any block of a stage. It travels as the kernel's text, from which each worker plans the job once."""

    job: bytes
    position: int

    def __dask_tokenize__(self) -> tuple[bytes, int]:
        return self.job, self.position

    def __call__(self, *arguments: Any) -> Array:
        stage, block = _prepared(self)
        count = len(stage.edges)
        results = block.run([int(number[0]) for number in arguments[:count]], arguments[count:])
        if isinstance(stage.body[-1], Loop):  # a block of a layer is one array, but a loop has several results
            return np.full((1,) * count, dict(enumerate(results)), object)
        part: Array = packed(results) if stage.state else results[0]
        return part.reshape((1,) * len(stage.merged) + part.shape)


@lru_cache(maxsize=512)
def _prepared(task: _Task) -> tuple[Stage, Block]:
    binding, stages, backend = _planned(task.job)
    return stages[task.position], Block(stages[task.position], binding, backend)


def _computed(stage: Stage, task: _Task, arrays: dict[str, Any], prefix: str) -> dict[str, Any]:
    """The stage's results. Cut indices label their axes; any other axis has one chunk, and a label of its own."""
    labels: _Labels = {index: f"cut{n}" for n, index in enumerate(stage.edges)}
    pairs = [(ArrayBlockIdDep(((1,) * (len(e) - 1),)), [labels[index]]) for index, e in stage.edges.items()]
    for n, operand in enumerate(stage.operands):
        axes = [labels.get(window.index, f"in{n}.{axis}") for axis, window in enumerate(operand.windows)]
        pairs.append((_windowed(arrays[operand.tensor.name], operand, stage), axes))
    numbered = {labels[index]: (1,) * (len(edges) - 1) for index, edges in stage.edges.items()}
    if isinstance(stage.body[-1], Loop):
        bundles = _layer(task, pairs, numbered, np.dtype(object), f"{prefix}_loop")
        return {each.name: _unbundled(bundles, n, stage, labels, prefix) for n, each in enumerate(stage.results)}
    (target,) = stage.results
    chunks = {labels[index]: numbered[labels[index]] for index in stage.merged} | _chunks_of(target, stage, labels)
    parts = _layer(task, pairs, chunks, _part_dtype(stage), f"{prefix}_{target.label}")
    return {target.name: _combined(parts, stage, stage.op) if stage.op and stage.merged else parts}


def _chunks_of(result: Tensor, stage: Stage, labels: _Labels) -> dict[str, tuple[int, ...]]:
    axes = enumerate(zip(stage.made[result], stage.chunks(stage.made[result]), strict=True))
    return {labels.get(window.index, f"out{axis}"): lengths for axis, (window, lengths) in axes}


def _layer(
    function: Callable[..., Array],
    pairs: list[tuple[Any, list[str]]],
    chunks: dict[str, tuple[int, ...]],
    dtype: np.dtype[Any],
    token: str,
) -> Any:
    """`pairs` has each argument with the labels of its axes, and `chunks` the result's lengths by label."""
    given = {label for _, axes in pairs for label in axes}
    return da.blockwise(
        function,
        list(chunks),
        *[each for pair in pairs for each in pair],
        token=token,  # a whole name would stay when query planning rewrites the operands
        new_axes={label: lengths[0] for label, lengths in chunks.items() if label not in given},
        adjust_chunks=chunks,
        align_arrays=False,
        concatenate=True,
        meta=np.empty((0,) * len(chunks), dtype),
    )


def _unbundled(bundles: Any, position: int, stage: Stage, labels: _Labels, prefix: str) -> Any:
    """One result of a loop. Along an index that it does not have, all blocks computed the same."""
    result = stage.results[position]
    chunks = _chunks_of(result, stage, labels)
    needed = bundles[tuple(slice(None if label in chunks else 1) for label in labels.values())]
    pairs = [(needed, list(labels.values()))]
    return _layer(partial(_picked, position), pairs, chunks, result.dtype.numpy, f"{prefix}_{result.label}")


def _picked(position: int, bundle: Array) -> Array:
    result: Array = bundle.item()[position]
    return result


def _combined(parts: Any, stage: Stage, op: str) -> Any:
    merge = partial(_merged, op, stage.combined_type)
    whole = da.reduction(parts, merge, merge, axis=tuple(range(len(stage.merged))), dtype=parts.dtype)
    if not stage.state:
        return whole
    finish = partial(_finished, op, stage.combined_type)
    return whole.map_blocks(finish, meta=np.empty((0,) * whole.ndim, stage.statement.target.dtype.numpy))


def _windowed(array: Any, operand: Operand, stage: Stage) -> Any:
    """`array`, with one chunk for each block, halos and all."""
    windows = operand.windows
    if not all(window.used for window in windows):  # Dask does not rechunk every empty array
        chunks = tuple(tuple(map(len, window.with_halos(stage.edges_of(window)))) for window in windows)
        return da.zeros(tuple(map(sum, chunks)), dtype=array.dtype, chunks=chunks)
    # Under query planning, Dask can neither rechunk in several steps nor peer to peer. A high threshold rules out both.
    threshold = sys.maxsize if hasattr(array, "expr") else None
    array = array[tuple(slice(w.used.start, w.used.stop) for w in windows)].rechunk(stage.chunks(windows), threshold)
    for axis, window in enumerate(windows):
        if window.index in stage.edges and any(window.halo):
            depth, boundary = (window.halo[0], "periodic") if window.mode == "wrap" else (window.halo, "none")
            array = da.overlap.overlap(array, {axis: depth}, {axis: boundary}, allow_rechunk=False)
    return array


def _part_dtype(stage: Stage) -> np.dtype[Any]:
    if stage.state:
        return record_type([each.dtype.numpy for each in stage.state])
    return stage.statement.target.dtype.numpy


@np.errstate(all="ignore")
def _merged(op: str, combined: DType, parts: Array, axis: tuple[int, ...], keepdims: bool) -> Array:
    """One node of the tree: it merges the blocks' states along the leading axes."""
    if not parts.shape[0]:  # Dask is trying it on an empty array, to learn the result's type
        return parts if keepdims else np.empty(parts.shape[len(axis) :], parts.dtype)
    state = array_reducer(REDUCERS[op], combined, widened=False).summarise(parts, LeadingAxes(axis), None)
    whole = np.asarray(packed(state) if parts.dtype.names else state[0])
    return whole.reshape((1,) * len(axis) + whole.shape) if keepdims else whole


@np.errstate(all="ignore")
def _finished(op: str, combined: DType, states: Array) -> Array:
    return np.asarray(array_reducer(REDUCERS[op], combined, widened=False).finish(unpacked(states)))
