"""Generates a selection: loops that offer its values to kernels/cpu/selection.h, a chunk at a time.

    unless the thread's workspace has the first places of this very order:
        begin
        for each pass that it asks for:
            for each chunk: store the values, and offer them
            end the pass
    take the wanted place

So any schedule gives the right result, and one that takes an order's places in a row finds that order once.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from tdsl.codegen.instructions import literal
from tdsl.codegen.steps import SteppedLoop, Stepper
from tdsl.codegen.tiling import Workspace
from tdsl.ir.analysis.linear import plus
from tdsl.ir.analysis.signature import NARROW, most
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import TRUE, Candidate, Expr, Index, Range, Reduce, Tensor, Where, cast, read
from tdsl.ir.loops import (
    INDEX,
    Effect,
    Element,
    For,
    If,
    Intrinsic,
    Poll,
    Type,
    Value,
    Variable,
    While,
    lesser,
    number,
    operate,
)
from tdsl.ir.nest import Write
from tdsl.ir.selections import order_keys, ordering
from tdsl.lower.guards import is_speculable

# These repeat kernels/cpu/selection.h.
CHUNK_LENGTH, STATE_WORDS, LEAST_ROOM, SLACK = 2048, 2304, 64, 32
_DESCENDING, _OF_FLOATS, _OF_UNSIGNED, _FILTERED = 1, 2, 4, 8
_SELECTED, _OFFER_AGAIN, _STILL_SORTING = range(3)

_LAST_RANK = 2**62  # no order is this long, and a number can still be added to it


class Selections:
    """For one nest. Create it where the nest starts, since an order may have changed since it last ran."""

    def __init__(self, stepper: Stepper, workspaces: Mapping[Index, Workspace]) -> None:
        self._stepper, self._evaluator, self._code = stepper, stepper.evaluator, stepper.code
        self._workspaces = workspaces
        # Which of the `_orders` each workspace holds, counted from 1, and at which values of its keys.
        self._holders = {index: self._code.variable(number(0), "held") for index in workspaces}
        self._orders: dict[Reduce, list[tuple[Expr, Variable]]] = {}

    def value(self, selection: Reduce) -> Value:
        evaluator, code, first = self._evaluator, self._code, selection.ranges[0]
        candidate = selection.body
        assert isinstance(candidate, Candidate)
        workspace = self._workspaces[first.index]
        with evaluator.scope():
            evaluator.use_lanes(None)
            ops = evaluator.ops
            (rank,) = evaluator.values([candidate.rank])
            rank = code.let(self._unsigned_least(rank, number(_LAST_RANK)), "rank")
            with self._unless_held(selection, workspace, rank) as wanted:
                self._select(selection, candidate, workspace, wanted)
            serial = code.variable(self._call(workspace, "selected_serial", rank), "serial")
            if candidate.gives_position:
                found = operate(evaluator.values([first.start])[0], "+", serial)
            else:
                dtype = workspace.values.dtype
                found = Intrinsic(Type(dtype), (self._start_of(workspace.state), rank), f"selected_{dtype.code}")
            found, beyond = ops.convert(found, selection.dtype), evaluator.value(candidate.beyond)
            return code.variable(ops.select(operate(serial, "<", 0), beyond, found), "selected")

    @contextmanager
    def _unless_held(self, selection: Reduce, workspace: Workspace, rank: Value) -> Iterator[tuple[Value, Value]]:
        """Gives the first place to find, and the one after the last."""
        evaluator, code, after = self._evaluator, self._code, operate(rank, "+", 1)
        if workspace.places is None:
            yield rank, after
            return
        order, holder = ordering(selection), self._holders[selection.ranges[0].index]
        if order not in self._orders:
            with code.into(evaluator.prologue):
                keys = order_keys(selection, is_speculable)
                self._orders[order] = [(cast(key, DType.int64), code.variable(number(0), "tag")) for key in keys]
        own, places = number(1 + list(self._orders).index(order)), evaluator.value(workspace.places)
        is_kept = code.let(operate(rank, "<", places))
        is_held = operate(is_kept, "and", operate(holder, "==", own))
        for key, tag in self._orders[order]:
            is_held = operate(is_held, "and", operate(tag, "==", evaluator.value(key)))
        ops = evaluator.ops
        with code.inside(If(ops.apply("not", DType.bool, is_held), [], [])), evaluator.scope():
            yield ops.select(is_kept, number(0), rank), ops.select(is_kept, places, after)
            code.assign(holder, ops.select(is_kept, own, number(0)))
            for key, tag in self._orders[order]:
                code.assign(tag, evaluator.value(key))

    def _select(self, selection: Reduce, candidate: Candidate, workspace: Workspace, wanted: Sequence[Value]) -> None:
        evaluator, code, dtype = self._evaluator, self._code, workspace.values.dtype
        kind = _DESCENDING * (candidate.order == "max") + _FILTERED * (candidate.condition != TRUE)
        kind += _OF_FLOATS * (dtype.kind is Kind.FLOAT) + _OF_UNSIGNED * dtype.unsigned
        operands = self._start_of(workspace.state), number(kind), evaluator.value(workspace.capacity), *wanted
        code.add(Effect(Intrinsic(INDEX, operands, "begin_selection")))
        status = code.variable(number(_OFFER_AGAIN), "status")
        with code.inside(While(operate(status, "!=", _SELECTED), [])):
            with code.inside(If(operate(status, "==", _OFFER_AGAIN), [], [])), evaluator.scope():
                self._pass(selection, candidate, workspace)
            code.assign(status, self._call(workspace, "end_pass"))
            code.add(If(operate(status, "==", _STILL_SORTING), [Poll()], []))

    def _pass(self, selection: Reduce, candidate: Candidate, workspace: Workspace) -> None:
        evaluator, code = self._evaluator, self._code
        *outer, last = selection.ranges
        filled = code.variable(number(0), "filled")
        offer = Effect(self._call(workspace, "offer", self._start_of(workspace.values), filled))
        with ExitStack() as loops:
            for span in outer:
                step, (start, stop) = code.declare(INDEX, "k"), evaluator.values([span.start, span.stop])
                loops.enter_context(code.inside(For(step, start, stop, [])))
                evaluator.bind(span.index, step)
                if most(span) > NARROW:
                    code.add(If(operate(operate(step, "%", CHUNK_LENGTH), "==", 0), [Poll()], []))
            start, stop = evaluator.values([last.start, last.stop])
            at = code.variable(start, "chunk_start")
            with code.inside(While(operate(at, "<", stop), [])):
                room = operate(number(CHUNK_LENGTH), "-", filled)
                length = code.let(self._unsigned_least(operate(stop, "-", at), room), "length")
                end, shift = code.let(operate(at, "+", length), "stop"), code.let(operate(filled, "-", at), "shift")
                stretch = Range(last.index, evaluator.alias(at), evaluator.alias(end))
                writes = _writes(candidate, workspace.values, plus(last.index, evaluator.alias(shift)))
                self._stepper.sweep(SteppedLoop(stretch, last, workspace.tiling, ()), writes, self._write)
                code.assign(filled, operate(filled, "+", length))
                code.assign(at, end)
                with code.inside(If(operate(filled, "==", CHUNK_LENGTH), [offer, Poll()], [])):
                    code.assign(filled, number(0))
        code.add(offer)

    def _write(self, copies: list[list[Expr]]) -> None:
        self._evaluator.write_all([root for copy in copies for root in copy], lockstep=False)

    def _unsigned_least(self, a: Value, b: Value) -> Value:
        """Unlike `lesser`, it is never negative. A difference of bounds that are data may have wrapped."""
        return self._evaluator.ops.select(operate(a, "<", literal(0, DType.int64)), b, lesser(a, b))

    def _call(self, workspace: Workspace, function: str, *operands: Value) -> Intrinsic:
        bits = 8 * workspace.values.dtype.size
        return Intrinsic(INDEX, (self._start_of(workspace.state), *operands), f"{function}_{bits}")

    def _start_of(self, tensor: Tensor) -> Value:
        return replace(Element(Type(tensor.dtype), (number(0),), self._evaluator.frame.buffers[tensor]), address=True)


def _writes(candidate: Candidate, chunk: Tensor, slot: Expr) -> list[Expr]:
    """Of a value, and a chunk further on, of whether it is taken."""
    dtype, stored = chunk.dtype, [cast(candidate.value, chunk.dtype)]
    if candidate.condition != TRUE:
        stored.append(Where(dtype, candidate.condition, constant(1, dtype), constant(0, dtype)))
    places = (read(chunk, (plus(slot, n * CHUNK_LENGTH),)) for n in range(2))
    return [Write(DType.bool, place, value, None, candidate.at) for place, value in zip(places, stored)]
