"""The program that computes one block of a stage. A block's position is an argument, so all share its code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array, Origin
from tdsl.call.arguments import as_value, element_type
from tdsl.call.binder import Binder
from tdsl.errors import DTypeError, ShapeError
from tdsl.interop.dask.stages import Operand, Stage
from tdsl.interop.dask.windows import BlockSpan
from tdsl.ir.analysis.linear import ZERO, plus
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder, input_length
from tdsl.ir.copying import LengthSubstitution, copy_of, transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Body,
    Boundary,
    Carry,
    Expr,
    Index,
    Loop,
    Program,
    Range,
    Read,
    Reduce,
    Result,
    Scalar,
    Size,
    Statement,
    Tensor,
    Update,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS, partial_state
from tdsl.lang.built import BuiltSource


class Block:
    """Inside a block each cut index counts from 0. Where it is used as a value, the block's start is added back."""

    @deep_stack()
    def __init__(self, stage: Stage, binding: Binding, backend: str) -> None:
        self._stage, self._binding = stage, binding
        self._cut = list(stage.edges)
        # For each added scalar, the index whose block decides it, and its value in each of those blocks.
        self._positions: dict[Scalar, tuple[Index | None, Sequence[int]]] = {}
        self._lengths: dict[tuple[Index | None, tuple[int, ...]], Size] = {}
        self._stand_ins: dict[Tensor, Array] = {}
        self._done: dict[Expr, Expr] = {}
        self._starts = {index: self._varying(index, edges[:-1]) for index, edges in stage.edges.items()}
        self._made = {old: self._part(old, windows, f"made{n}") for n, (old, windows) in enumerate(stage.made.items())}
        self._operands = [self._part(o.tensor, o.windows, str(n)) for n, o in enumerate(stage.operands)]
        self._promised = [[(w.index, self._block_lengths(w)) for w in o.windows] for o in stage.operands]
        self._origins = {each: n for n, operand in enumerate(stage.operands) for each in operand.reads}
        statements, results = self._body()
        scalars = [x for x in binding.program.inputs if isinstance(x, Scalar)]
        inputs: tuple[Tensor | Scalar, ...] = (*self._operands, *self._stand_ins, *scalars, *self._positions)
        program = Program(inputs, statements, tuple(Result(t.label, t, t.dtype) for t in results))
        self._constants = [*self._stand_ins.values(), *[binding.scalars[x.name] for x in scalars]]
        # The proofs for the whole arrays hold for a block, since `run` passes its position and checks its shapes.
        source = BuiltSource("block", self._standalone(program), proved_for=binding.specialised_on)
        self._binder = Binder(source, Origin(f"a block of {stage.results[0].label}"), None, backend, False)

    def run(self, numbers: Sequence[int], parts: Sequence[Any]) -> list[Array]:
        """`numbers` says which block of each cut index this is, and `parts` holds each operand's block."""
        number: dict[Index | None, int] = dict(zip(self._cut, numbers, strict=True))
        positions = [values[number.get(index, 0)] for index, values in self._positions.values()]
        arrays = []
        for part, tensor, axes in zip(parts, self._operands, self._promised, strict=True):
            arrays.append(_as_array(part, tensor, tuple([lengths[number.get(index, 0)] for index, lengths in axes])))
        # Dask already runs a block on each core.
        return self._binder.run([*arrays, *self._constants, *positions], None, threads=1)

    def _standalone(self, program: Program) -> Program:
        """The program with a scalar input for each length that came from the shape of a whole array."""
        whole = [x for x in self._binding.program.inputs if isinstance(x, Tensor)]
        own = [n for x in whole for axis, n in enumerate(x.shape) if n == input_length(x.name, axis)]
        known = len(self._positions)
        lengths: dict[Expr, Expr] = {n: Size(n.dtype, self._new_scalar(None, [self._binding.value(n)])) for n in own}
        builder, moved = Builder(), LengthSubstitution(lengths)
        for x in (*program.inputs, *list(self._positions)[known:]):
            if isinstance(x, Scalar):
                builder.scalar(x.name, x.dtype)
            else:
                builder.input(x.name, x.dtype, [moved(length) for length in x.shape], x.label)
        return builder.finish(builder.splice(program, builder.inputs[: len(program.inputs)], lengths))

    def _body(self) -> tuple[Body, list[Tensor]]:
        stage = self._stage
        body, results = tuple(map(self._item, stage.body)), [self._made[each] for each in stage.results]
        last = body[-1]
        if isinstance(last, Update) and isinstance(stage.start, Operand):
            return (replace(last, base=self._operands[stage.operands.index(stage.start)]),), results
        if isinstance(last, Update) and isinstance(stage.start, Expr):
            base = replace(last.target, name="#base")
            return (replace(copy_of(base, base, last.subscripts), value=stage.start), replace(last, base=base)), results
        return self._states(last) if stage.state and isinstance(last, Statement) else (body, results)

    def _item(self, item: Statement | Loop) -> Statement | Loop:
        made = self._made
        if isinstance(item, Loop):
            carries = tuple(Carry(*[made[t] for t in (c.initial, c.current, c.updated, c.final)]) for c in item.carries)
            body, test = (tuple(map(self._item, part)) for part in (item.body, item.test))
            return replace(item, carries=carries, body=body, test=test, running=item.running and made[item.running])
        ranges, subscripts = tuple(map(self._range, item.ranges)), self._in_part(item.target, item.subscripts)
        target, value = made[item.target], self._local(item.value)
        local = replace(item, target=target, ranges=ranges, subscripts=subscripts, value=value)
        if isinstance(local, Update):
            return replace(local, base=made.get(local.base, local.base), condition=self._local(local.condition))
        return local

    def _states(self, reduction: Statement) -> tuple[Body, list[Tensor]]:
        target, ranges, subscripts, value = reduction.target, reduction.ranges, reduction.subscripts, reduction.value
        assert isinstance(value, Reduce)
        state = list(partial_state(value))
        if REDUCERS[value.op].position_of:
            state[1] = plus(state[1], self._starts[value.ranges[0].index])
        statements = []
        for n, each in enumerate(state):
            part = replace(target, name=f"#state{n}", dtype=each.dtype)
            copy = copy_of(part, part, subscripts)
            moved = {r.index: own for r, own in zip(ranges, copy.subscripts, strict=True)}
            statements.append(replace(copy, value=transplant(each, moved), span=reduction.span))
        return tuple(statements), [each.target for each in statements]

    def _local(self, expr: Expr) -> Expr:
        if expr not in self._done:
            match expr:
                case Index():
                    found = plus(expr, self._starts[expr]) if expr in self._starts else expr
                case Read() if expr.tensor in self._made:
                    subscripts = self._in_part(expr.tensor, expr.subscripts)
                    found = replace(expr.map(self._local), tensor=self._made[expr.tensor], subscripts=subscripts)
                case Read():
                    found = self._read(expr)
                case Reduce():
                    found = replace(expr, ranges=tuple(map(self._range, expr.ranges)), body=self._local(expr.body))
                case _:
                    found = expr.map(self._local)
            self._done[expr] = found
        return self._done[expr]

    def _in_part(self, made: Tensor, subscripts: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(map(self._subscript, subscripts, self._stage.made[made], self._made[made].shape))

    def _range(self, whole: Range) -> Range:
        if edges := self._stage.edges.get(whole.index):
            return Range(whole.index, ZERO, self._length(whole.index, np.diff(edges).tolist()))
        return Range(whole.index, self._local(whole.start), self._local(whole.stop))

    def _read(self, expr: Read) -> Read:
        tensor, windows = self._operands[self._origins[expr]], self._stage.operands[self._origins[expr]].windows
        in_whole = expr.map(self._local)
        found = replace(
            in_whole, tensor=tensor, subscripts=tuple(map(self._subscript, expr.subscripts, windows, tensor.shape))
        )
        moved = [axis for axis in expr.unproven if tensor.shape[axis] != expr.tensor.shape[axis]]
        if expr.fill is None and any(not windows[axis].mode for axis in moved):
            # What is outside the block is outside the tensor too, and the error must name the tensor's numbers.
            hollow = np.broadcast_to(np.zeros((), tensor.dtype.numpy), self._binding.shape(expr.tensor))
            self._stand_ins[expr.tensor] = hollow
            return replace(found, fill=in_whole)
        return found

    def _subscript(self, subscript: Expr, window: BlockSpan, length: Expr) -> Expr:
        """Where `subscript` falls in a block's part of the axis."""
        if window.index not in self._stage.edges:
            start = window.used.start
            return plus(self._local(subscript), self._varying(None, [-start])) if start else self._local(subscript)
        if isinstance(subscript, Boundary):
            return replace(subscript, position=self._subscript(subscript.position, window, length), length=length)
        edges = self._stage.edges[window.index]
        shifts = [window.stride * edge - part.start for edge, part in zip(edges, window.with_halos(edges))]
        others = {index: self._local(index) for index in subscript.free if index != window.index}
        return plus(transplant(subscript, others), self._varying(window.index, shifts))

    def _part(self, tensor: Tensor, windows: tuple[BlockSpan, ...], suffix: str) -> Tensor:
        shape = []
        for whole, window in zip(tensor.shape, windows, strict=True):
            lengths = self._block_lengths(window)
            shape.append(whole if lengths == [window.length] else self._length(window.index, lengths))
        return replace(tensor, name=f"#{suffix}", shape=tuple(shape))

    def _block_lengths(self, window: BlockSpan) -> list[int]:
        return [len(part) for part in window.with_halos(self._stage.edges_of(window))]

    def _length(self, index: Index | None, lengths: Sequence[int]) -> Size:
        """Equal lengths must be one node, for the passes to see that they are."""
        key = index, tuple(lengths)
        if key not in self._lengths:
            self._lengths[key] = Size(DType.int64, self._new_scalar(index, lengths))
        return self._lengths[key]

    def _varying(self, index: Index | None, values: Sequence[int]) -> Expr:
        known = (scalar for scalar, each in self._positions.items() if each == (index, values))
        return (next(known, None) or self._new_scalar(index, values)) if any(values) else ZERO

    def _new_scalar(self, index: Index | None, values: Sequence[int]) -> Scalar:
        scalar = Scalar(DType.int64, f"#scalar{len(self._positions)}")
        self._positions[scalar] = index, values
        return scalar


def _as_array(part: Any, tensor: Tensor, shape: tuple[int, ...]) -> Array:
    array = np.asarray(part if isinstance(part, np.generic) else as_value(part, tensor.label))
    if (found := element_type(array.dtype, tensor.label)) is not tensor.dtype:
        raise DTypeError(
            f"a block of {tensor.label} is {found}, but the Dask array promises {tensor.dtype}",
            hint="pass the true dtype= where that array is made",
        )
    if array.shape != shape:
        raise ShapeError(
            f"a block of {tensor.label} has shape {array.shape}, but its chunks promise {shape}",
            hint="pass the true chunks= where that array is made",
        )
    return array
