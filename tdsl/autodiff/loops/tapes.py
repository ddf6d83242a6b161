"""Makes a loop record what its backward pass may need. A tape that nothing reads is dropped afterwards.

A step's values come back in one of three ways. A tensor that steps change in part exists once, and each change is
undone from a tape of what it overwrote. Other state, and what is costly to compute, is taped whole. The rest is
computed again.
"""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import reduce

from tdsl.autodiff.loops.checkpoints import ENDLESS, SLOTS, Checkpoints
from tdsl.autodiff.loops.counts import Counts
from tdsl.autodiff.loops.footprints import FAR, Footprint, footprint, is_small, partial_versions, size_of, taped_sizes
from tdsl.autodiff.loops.variables import Variables
from tdsl.autodiff.sizes import Sizes, elements, points
from tdsl.autodiff.widths import widest
from tdsl.ir.analysis.dataflow import loops_in, nested_statements, written_by
from tdsl.ir.analysis.extremes import is_fixed, positive_length
from tdsl.ir.analysis.facts import reads, tensors_read
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, plus, times
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import on_position
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Body,
    Define,
    Expr,
    Index,
    Loop,
    Range,
    Ranked,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Update,
    Where,
    integer,
    read,
    walk,
)
from tdsl.support.records import entity, record

_LONG = integer(8)  # terms of a reduction, above which it is quicker to tape than to compute again
# A ring that no count sizes has room for this many steps, or for this many elements if that is more.
# The second is a node of its own, which batching finds and divides among the members.
_RING_STEPS, RING_ELEMENTS = integer(32), Size(DType.int64, integer(2**18))


@entity
class Ring:
    """Tapes for a loop whose steps no shape can count. They hold its latest `room` steps, of the whole call.

    When the backward pass has used those up, it runs the forward loops again to tape the ones before: from a checkpoint
    if it has those, and otherwise whole. Then a spare last row takes the steps from `limit` on.
    """

    room: Expr
    written: Define  # a variable: the steps so far
    limit: Define
    row: Define  # of this step
    first: Define  # what `written` was when this run of the loop began
    step: Define  # a variable of the backward pass, which counts `written` down again
    oldest: Define  # likewise: the first step of the block of `room` steps that the tapes hold
    tapes: list[Tensor] = field(default_factory=list)


@record
class Slots:
    """The leading axes of a loop's tapes, and a step's place on them."""

    shape: tuple[Expr, ...] = ()
    at: tuple[Expr, ...] = ()
    ring: Ring | None = None

    def element(self, tape: Tensor, subscripts: tuple[Expr, ...]) -> Read:
        return read(tape, (*self.at, *subscripts))


@entity
class Record:
    """How the backward pass gets at the values of one loop's steps."""

    slots: Slots
    ring: Ring | None  # its own
    restored: dict[Tensor, Tensor]  # each version of a tensor that is changed in part, and the variable that holds it
    starts: list[Statement] = field(default_factory=list)  # before its backward loop
    recalls: list[Statement] = field(default_factory=list)  # at the start of a backward step
    tapes: dict[Tensor, Tensor] = field(default_factory=dict)  # of what is taped whole
    footprints: dict[Tensor, Footprint] = field(default_factory=dict)  # by the targets of the updates of small parts
    undos: dict[Tensor, Update] = field(default_factory=dict)  # by the versions that they undo


class Recorder:
    """For one outermost loop. Without `counts`, the backward pass takes no input but those of any adjoint."""

    def __init__(self, builder: Builder, variables: Variables, sizes: Sizes, counts: Counts | None, loop: Loop) -> None:
        self._builder, self._variables, self._sizes, self._counts = builder, variables, sizes, counts
        self.records: dict[Index, Record] = {}  # by the loops' indices
        self.declarations: list[Statement] = []  # of the variables, before the loop
        self._rings: list[Ring] = []
        *self._before, taping = self._taping(loop, None)
        assert isinstance(taping, Loop)
        self._loop, self._checkpoints = taping, None
        if (ring := self.records[loop.steps.index].ring) and not counts and self._are_checkpoints_worth_it(loop, ring):
            self._checkpoints = self._new_checkpoints(loop, ring)
            self._loop = replace(taping, body=(self._checkpoints.saving(), *taping.body))

    @property
    def forward(self) -> Body:
        """The loop with its tapes."""
        after = [each for ring in self._rings for each in (ring.step, ring.oldest)]
        return (*self.declarations, *self._before, self._loop, *after)

    def replay(self, ring: Ring, limit: Expr) -> Body:
        """The loop again, which fills only that ring. It counts the steps of all, since a ring may tape another's."""
        counts = [each.written for each in self._rings]
        own = {None, *[count.target for count in counts], *ring.tapes}

        def kept(loop: Loop) -> Loop:
            body = [x for x in loop.body if isinstance(x, Loop) or self._variables.changed_by(x) in own]
            return replace(loop, body=tuple(kept(x) if isinstance(x, Loop) else x for x in body))

        if self._checkpoints and ring is self._rings[0]:
            return self._checkpoints.resumed(kept(self._loop), limit)
        return (*counts, replace(ring.limit, value=limit), *self._before, kept(self._loop))

    def _are_checkpoints_worth_it(self, loop: Loop, ring: Ring) -> bool:
        """They are if the ring can run out, unless they would dwarf it, as where steps change little of the state."""
        if any(loop.steps.index in each.steps.start.free | each.steps.stop.free for each in loops_in(loop.body)):
            return False  # a resumed loop reads its index from an array, which no loop's bound may do
        state = reduce(plus, [elements(carry.current.shape) for carry in loop.carries])
        most = apply("max", times(self._step_size(loop), FAR), apply("floordiv", RING_ELEMENTS, SLOTS))
        return self._sizes.exceeds(points([loop.steps]), ring.room) and not self._sizes.exceeds(state, most)

    def _new_checkpoints(self, loop: Loop, ring: Ring) -> Checkpoints:
        """Each block of steps between two of them fills the ring."""
        counts = [each.written.target for each in self._rings]
        checkpoints = Checkpoints(self._builder, self._variables, loop, counts, ring.room)
        self.declarations += checkpoints.copies.values()
        ring.tapes.extend(each.target for each in checkpoints.copies.values())
        return checkpoints

    def _taping(self, loop: Loop, outer: Record | None) -> Body:
        record = self._new_record(loop, outer)
        body: list[Statement | Loop] = []
        if ring := record.ring:
            written = ring.written.target
            body += [ring.row, self._variables.assign(written, apply("add", read(written, ()), ONE))]
        whole = [carry.current for carry in loop.carries if carry.current not in record.restored]
        whole += [tensor for item in loop.test for tensor in written_by(item)]
        body += [self._taped(tensor, record) for tensor in whole]
        state = taped_sizes(loop, self._sizes)
        for item in loop.body:
            if isinstance(item, Update) and is_small(item, self._sizes):
                record.footprints[item.target] = footprint(item, self._sizes)
            if isinstance(item, Loop):
                body += self._taping(item, record)
                body += [self._taped(tensor, record) for tensor in written_by(item) if tensor not in record.restored]
            elif isinstance(item, Update) and item.target in record.restored:
                body += [*self._with_undo(item, record), item]
            elif record.restored.keys().isdisjoint(tensors_read(item)) and not self._is_worth_taping(item, state):
                body.append(item)
                record.recalls.append(item)
            else:
                body += [item, self._taped(item.target, record)]
        before: Body = (
            () if ring is None else (ring.first, self._taped(ring.first.target, outer)) if outer else (ring.first,)
        )
        return (*before, replace(loop, body=tuple(body)))

    def _new_record(self, loop: Loop, outer: Record | None) -> Record:
        span, around = loop.steps, outer.slots if outer else Slots()
        if span.index in self._sizes.counters and (width := widest(span, self._sizes.counters)):
            ring, slots = None, Slots((*around.shape, width), (*around.at, minus(span.index, span.start)), around.ring)
        else:
            ring = self._new_ring(loop, outer is None)
            slots = Slots((Size(DType.int64, plus(ring.room, 1)),), (read(ring.row.target, ()),), ring)
        record = self.records[span.index] = Record(slots, ring, dict(outer.restored) if outer else {})
        for carry in loop.carries:
            if carry.final not in record.restored and (versions := partial_versions(loop, carry, self._sizes)):
                record.starts.append(start := self._variables.taking_over(carry.final))
                record.restored.update(dict.fromkeys(versions, start.target))
                self._variables.alias(versions, start.target)
        return record

    def _new_ring(self, loop: Loop, is_outermost: bool) -> Ring:
        room = positive_length(self._counts.of(loop.steps) if self._counts else self._room_for(loop, is_outermost))
        scalar = self._variables.scalar
        written, limit = scalar("taped", ZERO), scalar("limit", ENDLESS)
        count = read(written.target, ())
        row = Where(DType.int64, apply("lt", count, read(limit.target, ())), apply("mod", count, room), room)
        last = plus(count, -1)
        oldest = scalar("oldest", minus(last, apply("mod", last, room)))
        ring = Ring(room, written, limit, scalar("row", row), scalar("first", count), scalar("step", count), oldest)
        self.declarations += [written, limit]
        self._rings.append(ring)
        return ring

    def _room_for(self, loop: Loop, is_outermost: bool) -> Expr:
        room = apply("max", apply("floordiv", RING_ELEMENTS, self._step_size(loop)), _RING_STEPS)
        return apply("min", room, points([loop.steps])) if is_outermost else room

    def _step_size(self, loop: Loop) -> Expr:
        return reduce(plus, [ONE, *[size_of(statement, self._sizes) for statement, _ in nested_statements(loop.body)]])

    def _is_worth_taping(self, statement: Statement, state: Mapping[Tensor, list[Expr]]) -> bool:
        """It is if it is costly and no larger than a few states, or far smaller than the state that it reads."""
        size, exceeds = elements(statement.target.shape), self._sizes.exceeds
        sources = {each: None for tensor in tensors_read(statement) for each in state.get(tensor, ())}
        if any(each != size and exceeds(each, times(size, FAR)) for each in sources):
            return True
        found = (each.ranges for each in walk(statement.value) if isinstance(each, Reduce | Ranked))
        is_costly = any(not all(map(is_fixed, each)) or exceeds(points(each), _LONG) for each in found)
        return is_costly and any(not exceeds(size, times(each, FAR)) for sizes in state.values() for each in sizes)

    def _taped(self, tensor: Tensor, record: Record) -> Update:
        """The statement that tapes it whole."""
        axes = axes_of(tensor)
        tape, writing = self._tape(tensor.label, record.slots, axes, read(tensor, indices_of(axes)))
        record.tapes[tensor] = tape
        record.recalls.append(Define(tensor, axes, indices_of(axes), record.slots.element(tape, indices_of(axes))))
        return writing

    def _tape(self, label: str, slots: Slots, axes: tuple[Range, ...], value: Expr) -> tuple[Tensor, Update]:
        blank = self._variables.zeros(f"{label}_tape", value.dtype, (*slots.shape, *[axis.stop for axis in axes]))
        self.declarations.append(blank)
        if slots.ring:
            slots.ring.tapes.append(blank.target)
        return blank.target, self._variables.assign(blank.target, value, axes, (*slots.at, *indices_of(axes)))

    def _with_undo(self, update: Update, record: Record) -> list[Statement]:
        """The statements that tape what it overwrites, and where: that may depend on the values which it replaces."""
        box, taping = record.footprints[update.target], list[Statement]()

        def kept(position: Expr) -> Expr:
            if all(each.tensor != update.base for each in reads(position)):
                return position
            axes = tuple(axis for axis in box.axes if axis.index in position.free)
            definition, element = self._builder.hoisted(axes, position, update)
            taping.extend([definition, self._taped(definition.target, record)])
            return element

        box = replace(box, positions=tuple(on_position(at, kept) for at in box.positions))
        tape, writing = self._tape(update.base.label, record.slots, box.axes, box.within(update.base))
        old = record.slots.element(tape, indices_of(box.axes))
        undo = self._variables.assign(record.restored[update.target], old, box.axes, box.positions, pad=True)
        record.undos[update.target], record.footprints[update.target] = undo, box
        return [*taping, writing]
