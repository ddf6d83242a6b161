"""Generates the instructions that compute expressions.

Equal expressions are computed once. Reductions over the same ranges, and branches on the same
condition, are generated together: that is what turns unrolled copies into a register tile.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce

from tdsl.codegen.frame import Frame
from tdsl.codegen.instructions import Instructions, Place, address_of, literal
from tdsl.codegen.lockstep import in_lockstep
from tdsl.codegen.networks import Pick, network_value
from tdsl.codegen.random import independent_pairs, key_and_counter, spelled_out
from tdsl.codegen.registers import Registers
from tdsl.codegen.shuffle import certain_reads, shuffled
from tdsl.codegen.strides import anchored
from tdsl.codegen.tiling import Prefetch
from tdsl.ir.analysis.facts import anywhere, has_reduction, is_plain
from tdsl.ir.analysis.linear import ONE, ZERO
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Apply,
    Cast,
    Expr,
    Hint,
    Index,
    Literal,
    Network,
    Random,
    Read,
    Reduce,
    Scalar,
    Size,
    Tensor,
    Where,
    is_guard,
    new_index,
)
from tdsl.ir.loops import (
    INDEX,
    Block,
    Element,
    Fail,
    For,
    If,
    Offset,
    StrideOf,
    TaskBuilder,
    Type,
    Value,
    lesser,
    number,
    operate,
)
from tdsl.ir.nest import Checked, ComplexPart, InPanel, NextSlot, RandomWord, Shortcut, Stride, TileParameter, Write
from tdsl.ir.stages import View
from tdsl.ir.task_loops import Register, Verdict
from tdsl.ir.vector import (
    ByteSum,
    Gather,
    Lane,
    Lanes,
    Lanewise,
    Live,
    Load,
    PaddedRead,
    Pair,
    Ramp,
    Shuffle,
    Stretched,
    VectorRead,
    sources,
    varies,
)
from tdsl.lower.groups import has_padded_rows
from tdsl.lower.guards import is_speculable, must_branch

_NOTHING = literal(False, DType.bool)
_MOST_HELD = 3  # loads of one term. More would crowd out its constants, and are better made again for each copy


def branches(expr: Expr) -> bool:
    """Whether `expr` is a choice that computes only the arm that it takes."""
    if not isinstance(expr, Where) or varies(expr.condition):
        return False
    return must_branch(expr) or has_reduction(expr.then) or has_reduction(expr.otherwise)


@anywhere
def _has_control(expr: Expr) -> bool:
    return isinstance(expr, Reduce | Shortcut) or branches(expr)


@anywhere
def _has_write(expr: Expr) -> bool:
    return isinstance(expr, Write)


class Evaluator:
    def __init__(self, frame: Frame, reduce: Callable[[list[Reduce]], list[Value]]) -> None:
        self.frame = frame
        self.code = TaskBuilder()
        self.ops = Instructions(self.code)
        self.origins: dict[Tensor, tuple[Value | None, ...]] = {}  # where each private tensor's tile starts
        self.prefetches: tuple[Prefetch, ...] = ()
        self.prologue: Block = []
        self.registers: Registers | None = None
        self._reduce = reduce
        self._known: dict[Expr, Value] = {}
        self._picks: dict[Pick, Value] = {}
        self._arguments: dict[Expr, Value] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is computed inside is forgotten afterwards."""
        known, picks, ops = self._known, self._picks, self.ops
        self._known, self._picks = dict(known), dict(picks)
        yield
        self._known, self._picks, self.ops = known, picks, ops

    def bind(self, expr: Expr, value: Value) -> None:
        self._known[expr] = value

    def forget(self, changed: Collection[Tensor]) -> None:
        """Drops the values that came from these tensors."""
        self._known = {expr: value for expr, value in self._known.items() if sources(expr).isdisjoint(changed)}

    def knows(self, indices: Iterable[Index]) -> bool:
        return all(index in self._known for index in indices)

    def alias(self, value: Value) -> Index:
        """An expression that stands for `value`."""
        index = new_index("alias")
        self.bind(index, value)
        return index

    def is_fixed(self, expr: Expr) -> bool:
        """Whether `expr` is a scalar that only the loops so far change."""
        return not varies(expr) and self.knows(expr.free)

    def use_lanes(self, lanes: Lanes | None, live: Value | None = None) -> None:
        self.ops = replace(self.ops, lanes=lanes, live=live or (number(lanes.count) if lanes else None))

    def hoist(self, roots: Sequence[Expr], *, reached: bool) -> None:
        """Compute now what the loops ahead do not change. `reached` says that they are sure to run."""
        found: list[Expr] = []
        seen: set[tuple[Expr, bool]] = set()

        def visit(expr: Expr, reached: bool) -> None:
            if not expr.children or expr in self._known or (expr, reached) in seen:
                return
            seen.add((expr, reached))
            is_fixed = self.knows(expr.free) and not isinstance(expr, Pair | ByteSum)
            if is_fixed and (reached or is_speculable(expr)):
                found.append(expr)
                return
            match expr:
                case Where():
                    visit(expr.condition, reached)
                    for arm in (expr.otherwise,) if is_guard(expr) else (expr.then, expr.otherwise):
                        visit(arm, False)
                case Shortcut():
                    visit(expr.is_unsure, reached)
                    visit(expr.usual, reached)
                case Random():
                    visit(spelled_out(expr), reached)
                case RandomWord():
                    for operand in key_and_counter(expr):
                        visit(operand, reached)
                case Write():
                    distances = [wish.distance for wish in self.prefetches if wish.element == expr.place]
                    for child in (*expr.place.children, expr.value, *distances):
                        visit(child, reached)
                case _:
                    for child in expr.children:
                        visit(child, reached and (not isinstance(expr, Reduce) or all(map(is_plain, expr.ranges))))

        for root in roots:
            visit(root, reached)
        self.values(found)

    def values(self, roots: Sequence[Expr]) -> list[Value]:
        self.prepare(roots)
        if self.ops.lanes and self.ops.lanes.size == 8:
            for pair in independent_pairs(roots, self._known):
                self._draw_together(*pair)
        return [self.value(root) for root in roots]

    def _draw_together(self, first: RandomWord, second: RandomWord) -> None:
        """In lanes of 8 bytes, the words of one random number fill only half a vector."""
        ops, let = self.ops, self.code.let
        halves = zip(map(self.value, key_and_counter(first)), map(self.value, key_and_counter(second)), strict=True)
        operands = [low if low == high and not low.type.vector else let(ops.joined(low, high)) for low, high in halves]
        for position in (0, 1):
            words = let(ops.apply(f"threefry{position}", first.dtype, *operands))
            self.bind(replace(first, position=position), words)
            self.bind(replace(second, position=position), let(ops.upper(words)))

    def write_all(self, roots: Sequence[Expr], *, lockstep: bool) -> None:
        """Unrolled copies store last, since the C compiler moves no load above a store and could not mix them."""
        if self.ops.lanes and not self.ops.is_partial:
            roots = shuffled(roots, self.ops.lanes)
        self.prepare(roots)
        stored = [root.value for root in roots if isinstance(root, Write) and root.op is None]
        stored = [part for value in stored for part in (value.args if isinstance(value, Pair) else [value])]
        steps = in_lockstep(stored) if lockstep else []
        uses = Counter(arg for step in steps for arg in step.children)
        for step in steps:
            if step not in self._known:
                self.hold(arg for arg in step.children if isinstance(arg, VectorRead) and uses[arg] > 1)
                self.bind(step, self.code.variable(self._compute(step), "t"))  # a variable keeps its place
        self.values([*stored, *roots])

    def hold_shared(self, roots: Sequence[Expr]) -> None:
        loads = [list(certain_reads([root])) for root in roots]
        uses = Counter(each for own in loads for each in own)
        if all(sum(uses[each] > 1 for each in own) <= _MOST_HELD for own in loads):
            self.hold(element for element, count in uses.items() if count > 1)

    def hold(self, elements: Iterable[Expr]) -> None:
        """Load these vectors now, and keep the C compiler from loading them again for each use."""
        for element in elements:
            if element not in self._known and not any(map(_has_control, element.children)):
                self.bind(element, self.code.let(self.ops.held(self._compute(element))))

    def prepare(self, roots: Sequence[Expr]) -> None:
        """Generate the loops and branches that the roots need, leaving only straight-line code."""
        together: dict[object, dict[Expr, None]] = {}
        pending, seen = list(reversed(roots)), set()
        while pending:
            expr = pending.pop()
            if expr in seen or expr in self._known or isinstance(expr, Lanewise) or not _has_control(expr):
                continue
            seen.add(expr)
            if isinstance(expr, Reduce):
                together.setdefault((expr.ranges, varies(expr)), {})[expr] = None
            elif isinstance(expr, Where) and branches(expr):
                together.setdefault(expr.condition, {})[expr] = None
            elif isinstance(expr, Shortcut):
                together.setdefault(varies(expr), {})[expr] = None
            else:
                pending += reversed(expr.children)
        for members in together.values():
            reductions = [expr for expr in members if isinstance(expr, Reduce) and expr not in self._known]
            choices = [expr for expr in members if isinstance(expr, Where) and expr not in self._known]
            if reductions:
                self._known.update(zip(reductions, self._reduce(reductions), strict=True))
            if choices:
                self._known.update(zip(choices, self._branch(choices), strict=True))
            if shortcuts := [expr for expr in members if isinstance(expr, Shortcut) and expr not in self._known]:
                self._known.update(zip(shortcuts, self._shortcuts(shortcuts), strict=True))

    def value(self, expr: Expr) -> Value:
        if expr not in self._known:
            if isinstance(expr, Reduce | Shortcut) or branches(expr):
                self.prepare([expr])
            else:
                self._known[expr] = self.code.let(self._compute(expr))
        return self._known[expr]

    def _compute(self, expr: Expr) -> Value:
        ops, value = self.ops, self.value
        match expr:
            case Literal():
                return literal(expr.value, expr.dtype)
            case Size() | Scalar() | TileParameter() | Stride():
                return self._argument(expr)
            case Read(tensor=Register()) | VectorRead(tensor=Register()) if self.registers:
                return self.registers.load(expr, ops, value)
            case Read():
                return ops.load(self._place(expr), expr.dtype)
            case VectorRead():
                return self._vector_read(expr)
            case PaddedRead():
                return self._padded_read(expr)
            case Stretched():
                return ops.load_stretched(self._element(expr), expr.dtype, value(expr.step), value(expr.phase), expr.by)
            case Gather():
                return ops.gather(
                    self._element(expr), expr.dtype, value(expr.offsets), value(expr.length) if expr.length else None
                )
            case Live():
                return ops.only_live(ops.splat(value(expr.operand)), literal(0, expr.dtype))
            case Shuffle():
                return ops.apply(expr.function, expr.dtype, *map(value, expr.args))
            case ComplexPart():
                part = "imag" if expr.imaginary else "real"
                return ops.apply(f"{expr.function}_{part}", expr.dtype, *map(value, expr.args))
            case Apply():
                op = "falling_exp" if expr.hint is Hint.NO_OVERFLOW and varies(expr) else expr.op
                return ops.apply(op, expr.args[-1].dtype, *map(value, expr.args), result=expr.dtype)
            case Random():
                return value(spelled_out(expr))
            case RandomWord():
                return ops.apply(f"threefry{expr.position}", expr.dtype, *map(value, key_and_counter(expr)))
            case Network():
                return network_value(expr, ops, [value(child) for child in expr.children], self._picks)
            case Cast():
                return (ops.convert if expr.to is expr.dtype else ops.round)(value(expr.operand), expr.to)
            case Where():
                return ops.select(*map(value, expr.children))
            case Ramp():
                return ops.ramp(value(expr.start))
            case InPanel():
                return self._in_panel(expr)
            case Checked():
                return self._check(expr)
            case Lanewise():
                return self._lane_by_lane(expr)
            case Write():
                return self._write(expr)
            case NextSlot(counter=Read() as counter):
                return self._next_slot(counter)
        raise AssertionError(f"no code for {expr!r}")

    def _in_panel(self, expr: InPanel) -> Value:
        """The C compiler does not know that a position is never negative, and would divide it as if it could be."""
        position, width = self.value(expr.position), expr.width
        if width.bit_count() > 1:
            return operate(position, "%" if expr.within else "//", width)
        op, by = ("bitand", width - 1) if expr.within else ("shr", width.bit_length() - 1)
        return self.ops.apply(op, DType.int64, position, number(by))

    def _vector_read(self, expr: VectorRead) -> Value:
        ops, place = self.ops, self._place(expr)
        match expr.load:
            case Load.ELEMENTS | Load.NEARBY:
                return ops.load(place, expr.dtype, self.value(expr.step), nearby=expr.load is Load.NEARBY)
            case Load.BYTES:
                return ops.load_bytes(place)
            case Load.WORDS:
                return ops.load_words(place)
            case Load.REAL_PARTS | Load.IMAGINARY_PARTS:
                return ops.load_part(place, expr.dtype, self.value(expr.step), expr.load is Load.IMAGINARY_PARTS)
            case Load.BLOCKS:
                return ops.load_blocks(place, self.value(expr.step), expr.row)

    def _argument(self, expr: Expr) -> Value:
        if expr not in self._arguments:
            with self.code.into(self.prologue):
                if isinstance(expr, Stride):
                    found = self.code.let(StrideOf(INDEX, self.frame.buffers[expr.tensor], expr.axis), "stride")
                else:
                    stem = (
                        "scalar" if isinstance(expr, Scalar) else expr.name if isinstance(expr, TileParameter) else "n"
                    )
                    found = self.code.let(self.frame.argument(expr), stem)
            self._arguments[expr] = found
        return self._arguments[expr]

    def _element(self, expr: Read | VectorRead | PaddedRead | Stretched | Gather) -> Element:
        buffer = self.frame.buffers[expr.tensor]
        origins = self.origins.get(expr.tensor, [None] * buffer.rank)
        at = [operate(self.value(s), "-", origin or 0) for s, origin in zip(expr.subscripts, origins, strict=True)]
        if isinstance(expr.tensor, View):
            at = [operate(each, "+", self.value(start)) for each, start in zip(at, expr.tensor.starts, strict=True)]
        if at and isinstance(place := expr.subscripts[-1], InPanel):  # a panel's width is a stride to compile in
            at[-2:] = number(0), operate(operate(at[-2], "*", place.width), "+", at[-1])
        if buffer.is_flat:
            offset: Value = number(0)
            for axis, position in enumerate(at):
                offset = operate(
                    operate(position, "*", self.value(Stride(DType.int64, expr.tensor, axis))), "+", offset
                )
            at = [offset]
        return Element(Type(buffer.dtype), tuple(at), buffer)

    def _place(self, expr: Read | VectorRead) -> Place:
        """A vector lies at a fixed distance from its unrolled neighbours, so that they share one address register."""
        anchor, distance = anchored(expr) if isinstance(expr, VectorRead) else (expr, ZERO)
        place: Place = self._element(anchor)
        if distance != ZERO:
            place = Offset(place.type, (address_of(place), self.value(distance)))
        is_tail = self.ops.is_partial and isinstance(expr, VectorRead)
        for wish in () if is_tail else self.prefetches:
            if wish.is_due_at(expr):
                self.ops.prefetch(place, self.value(wish.distance))
        return place

    def _check(self, expr: Checked) -> Value:
        ops = self.ops
        wrong = operand = self.value(expr.operand)
        limit = self.value(expr.limit) if expr.limit else None
        if operand.type.vector:
            outside = self.code.let(ops.outside(operand, limit))
            fails, wrong = ops.any(outside), ops.first(operand, outside)
        elif limit is None:
            fails = operate(operand, "<", literal(0, expr.dtype))
        else:
            fails = operate(ops.convert(operand, DType.uint64), ">=", ops.convert(limit, DType.uint64))
        with self.code.inside(If(fails, [], [])):
            self.code.add(Fail(self.frame.site(expr.fault), wrong))
        return operand

    def _next_slot(self, counter: Read) -> Value:
        ops, place, dtype = self.ops, self._place(counter), counter.dtype
        slot = self.code.variable(ops.load(place, dtype), "slot")
        ops.store(place, ops.apply("add", dtype, slot, literal(1, dtype)), dtype, None)
        return ops.convert(slot, DType.int64)

    def _branch(self, choices: list[Where]) -> list[Value]:
        (condition,) = self.values([choices[0].condition])
        results = [self.code.declare(self.ops.type_of(choice.dtype, varies(choice)), "t") for choice in choices]
        branch = If(condition, [], [])
        self.code.add(branch)
        for block, arm in ((branch.body, 1), (branch.otherwise, 2)):
            with self.code.into(block), self.scope():
                for result, value in zip(results, self.values([c.children[arm] for c in choices]), strict=True):
                    self.code.assign(result, self.ops.splat(value) if result.type.vector else value)
        return list(results)

    def _shortcuts(self, shortcuts: list[Shortcut]) -> list[Value]:
        """They share one branch."""
        ops, code = self.ops, self.code
        doubts = self.values([each.is_unsure for each in shortcuts])
        results = [code.variable(value, "t") for value in self.values([each.usual for each in shortcuts])]
        is_unsure = reduce(partial(ops.apply, "bitor", DType.bool), doubts)
        with code.inside(If(ops.any(is_unsure) if is_unsure.type.vector else is_unsure, [], [])), self.scope():
            for result, value in zip(results, self.values([each.exact for each in shortcuts]), strict=True):
                code.assign(result, value)
        return list(results)

    def _padded_read(self, window: PaddedRead) -> Value:
        ops, code = self.ops, self.code
        assert ops.live
        first, stop, fill = self.values([window.first, window.stop, window.fill])
        result = code.variable(ops.splat(fill), "padded")
        stop = code.let(lesser(stop, ops.live))
        with code.inside(If(operate(first, "<", stop), [], [])), self.scope():
            inside = replace(ops, live=code.let(operate(stop, "-", first)))
            loaded = inside.load(self._element(window), window.dtype, self.value(window.step))
            code.assign(
                result, ops.select(ops.moved_up(inside.first_lanes(), first), ops.moved_up(loaded, first), result)
            )
        return result

    def _lane_by_lane(self, expr: Lanewise) -> Value:
        ops, operands = self.ops, self.values(expr.operands)
        result = self.code.variable(ops.splat(literal(0, expr.dtype)), "lanes")
        for lane in self._each_lane(expr):
            with self.scope():
                self.use_lanes(None)
                self.bind(expr.lane, lane)
                for n, vector in enumerate(operands):
                    self.bind(Lane(expr.operands[n].dtype, n, expr.lane), self.code.let(ops.lane(vector, lane)))
                (value,) = self.values([expr.body])
                if not _has_write(expr):
                    self.code.assign(result, ops.with_lane(result, lane, value))
        return result

    def _each_lane(self, expr: Lanewise) -> Iterator[Value]:
        """A lane's number for each copy of the body. A loop would take its operands through memory, and stall."""
        ops, code = self.ops, self.code
        assert ops.lanes
        assert ops.live
        if expr.operands and not ops.is_partial:
            yield from map(number, range(ops.lanes.count))
            return
        turn = code.declare(INDEX, "lane")
        lane: Value = turn
        count = ops.live
        if expr.skipped:
            first, stop = (code.let(lesser(end, ops.live)) for end in self.values(expr.skipped))
            gap = code.let(ops.apply("max", DType.int64, operate(stop, "-", first), number(0)))
            lane, count = ops.select(operate(turn, "<", first), turn, operate(turn, "+", gap)), operate(count, "-", gap)
        with code.inside(For(turn, number(0), count, [])):
            yield code.let(lane)

    def _write(self, write: Write) -> Value:
        place, dtype = write.place, write.value.dtype
        assert isinstance(place, Read | VectorRead)
        if self.registers and isinstance(place.tensor, Verdict):
            self.registers.vote(self.value(write.value), self.ops)
            return _NOTHING
        if self.registers and isinstance(place.tensor, Register):
            self.registers.store(place, self.value(write.value), self.ops, self.value)
            return _NOTHING
        element = self._place(place)
        step = self.value(place.step) if isinstance(place, VectorRead) else None
        ops = self.ops
        if ops.lanes and ops.lanes.size >= 4 and isinstance(place, VectorRead) and self._ends_in_padding(place):
            ops = replace(ops, live=number(ops.lanes.count))
        if isinstance(write.value, Pair):
            assert step
            ops.store_parts(element, self.values(write.value.args), step)
            return _NOTHING
        value = self.value(write.value)
        if step and isinstance(place, VectorRead) and place.load is Load.BLOCKS:
            ops.store_blocks(element, value, step, place.row)
            return _NOTHING
        if write.op:
            value = ops.apply(write.op, dtype, ops.load(element, dtype, step), value)
        ops.store(element, value, dtype, step)
        return _NOTHING

    def _ends_in_padding(self, place: VectorRead) -> bool:
        """Whether the vectors walk along a tile's padded rows, where a store needs no mask."""
        return place.step == ONE and has_padded_rows(place.tensor, self.origins.get(place.tensor, ()))
