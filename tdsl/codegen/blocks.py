"""Generates the loops over a nest's cache blocks, and carries a reduction's state from one block to the next.

    for each block of j, of i and of k:
        unless this thread still holds it, pack that block of b
        for i, j in the block:
            the sum starts in the first block of k, and otherwise is loaded
            for k in the block: sum += a[i,k]*b[k,j]
            it is written after the last block of k, and otherwise is saved

Every variable of a reduction is saved as it is, so the lengths of the blocks change no result.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce

from tdsl.codegen.evaluate import Evaluator, branches
from tdsl.codegen.instructions import Instructions, Place, address_of
from tdsl.codegen.masks import NestMasks
from tdsl.codegen.tiling import BlockedLoop, Blocking, Panels, ScheduledNest
from tdsl.ir.analysis.linear import ZERO, apply, minus, place_at, plus, times
from tdsl.ir.index import Expr, Index, Range, Reduce, Tensor, Where
from tdsl.ir.loops import INDEX, Element, If, Offset, Poll, Type, Value, Variable, While, lesser, number, operate
from tdsl.ir.nest import block_start, panel_slot
from tdsl.ir.vector import Lanes, Lanewise
from tdsl.support.records import record

_BLOCKS_A_POLL = 64

_Ranges = dict[Index, Range]


def outermost_reductions(roots: Sequence[Expr], index: Index) -> list[Reduce]:
    """The reductions whose first loop is that of `index`, and that are inside no other loop and no branch."""
    found, seen, pending = [], set(), list(reversed(roots))
    while pending:
        expr = pending.pop()
        if expr not in seen and not isinstance(expr, Lanewise):
            seen.add(expr)
            if not isinstance(expr, Reduce):
                pending += [expr.condition] if isinstance(expr, Where) and branches(expr) else reversed(expr.children)
            elif expr.ranges[0].index == index:
                found.append(expr)
    return found


@record
class _Block:
    """The block that is running along one loop. It is the `ordinal` one of the `count` in its tile."""

    start: Value
    stop: Value
    whole: Value  # the loop's length
    ordinal: Value
    count: Value
    first: Value  # the start of the first block that runs, since masks may leave nothing to do in some
    last: Value  # the block that reaches this is the last that runs


class CacheBlocks:
    """For one nest. Inside `loops`, `ranges` has the running block of each loop that is cut."""

    def __init__(self, evaluator: Evaluator, blocking: Blocking, tiles: _Ranges, masks: NestMasks) -> None:
        self.ranges = dict(tiles)
        self._masks = masks
        self._evaluator = evaluator
        self._code = evaluator.code
        self._blocking = blocking
        self._running: dict[Index, _Block] = {}
        self._cell = self._code.declare(INDEX, "cell")  # the next one of the saved state
        self._cells_of: Sequence[Variable] = ()  # the variables of the step that is being generated
        self._totals: Sequence[Variable] = ()

    @contextmanager
    def loops(self, fill: Callable[[ScheduledNest, _Ranges], None]) -> Iterator[None]:
        """`fill` generates a nest that packs an operand."""
        with ExitStack() as stack:
            for loop in (*self._blocking.own, *self._blocking.reduced):
                stack.enter_context(self._loop(loop))
            if self._blocking.saved:
                self._code.assign(self._cell, number(0))
            for loop in self._blocking.inner:
                stack.enter_context(self._loop(loop))
            self._poll()
            for panels in self._blocking.panels:
                with self._unless_held(panels), self._evaluator.scope():
                    fill(panels.copy, self.ranges)
            yield

    def _poll(self) -> None:
        """Blocks without panels are only a few rows, and too short for each to poll."""
        if self._blocking.panels:
            self._code.add(Poll())
            return
        ordinal = operate(self._reduced()[-1].ordinal, "%", _BLOCKS_A_POLL)
        self._code.add(If(operate(ordinal, "==", 0), [Poll()], []))

    @contextmanager
    def _loop(self, loop: BlockedLoop) -> Iterator[None]:
        """The blocks of a tile are about equal, so that none is left with too little work to repay its packing."""
        code, evaluator, index = self._code, self._evaluator, loop.span.index
        span = self.ranges.get(index, loop.span)
        starts = {each: block_start(each) for each in self._running}  # a block has one part, whose bounds it knows
        span = Range(index, place_at(span.start, starts), place_at(span.stop, starts))
        start, stop, whole = evaluator.values([span.start, span.stop, place_at(loop.span.stop, starts)])
        if loop.longest == loop.span.stop:
            self._running[index] = _Block(start, stop, whole, number(0), number(1), start, stop)
            evaluator.bind(block_start(index), start)
            yield
            return
        extent = code.let(operate(stop, "-", start))
        count = code.let(_ceiling(extent, evaluator.value(loop.longest)), "blocks")
        length = code.let(operate(_ceiling(extent, operate(count, "*", loop.step)), "*", loop.step), "length")
        skipped, first, last = self._live_blocks(span, length)
        at, ordinal = code.variable(first, "block"), code.variable(skipped, "ordinal")
        with code.inside(While(operate(at, "<", last), [])), evaluator.scope():
            end = code.let(lesser(operate(at, "+", length), stop), "stop")
            self._running[index] = _Block(at, end, whole, ordinal, count, first, last)
            self.ranges[index] = Range(index, evaluator.alias(at), evaluator.alias(end))
            evaluator.bind(block_start(index), at)
            yield
            code.assign(at, end)
            code.assign(ordinal, operate(ordinal, "+", 1))

    def _live_blocks(self, span: Range, length: Value) -> list[Value]:
        """How many blocks to skip, where the next starts, and where to stop. A reduction always gets one, to write.

        One over several loops skips none, or the other rows of its tile would decide when its sums are carried.
        """
        size = self._evaluator.alias(length)
        own = [each.span for each in self._blocking.own if each.span.index != span.index]
        live = self._masks.needed_part(span, 1, {r.index: self.ranges.get(r.index, r) for r in own})
        is_reduced = len(own) == len(self._blocking.own)
        if live == span or (is_reduced and len(self._blocking.reduced) > 1):
            return self._evaluator.values([ZERO, span.start, span.stop])
        skipped = apply("floordiv", minus(apply("min", live.start, plus(span.stop, -1)), span.start), size)
        first = plus(span.start, times(skipped, size))
        last = apply("max", live.stop, plus(first, 1)) if is_reduced else live.stop
        return self._evaluator.values([skipped, first, last])

    @contextmanager
    def _unless_held(self, panels: Panels) -> Iterator[None]:
        """A slot's tag is the position of its block's first element, counted from 1. A call starts with tags of 0."""
        code, copy = self._code, panels.copy.nest
        used = {r.index for r in copy.ranges}
        position: Value = number(0)
        for block in (block for index, block in self._running.items() if index in used):
            position = operate(operate(position, "*", block.whole), "+", block.start)
        slot, wanted = code.let(self._slot(panels, used), "slot"), code.let(operate(position, "+", 1), "tag")
        self._evaluator.bind(panel_slot(copy.target), slot)
        tag = self._element(panels.tags, slot)
        with code.inside(If(operate(tag, "!=", wanted), [], [])):
            code.assign(tag, number(0))  # the copy may be stopped halfway, and this thread then take another chunk
            yield
            code.assign(tag, wanted)

    def _slot(self, panels: Panels, used: set[Index]) -> Value:
        """If a tile's blocks are wanted again and all fit, each has its own. Else they share one, in cache."""
        ordinal: Value = number(0)
        count: Value = number(1)
        left: Value = number(0)  # of the loops that come back to the operand
        for index, block in self._running.items():
            if index in used:
                ordinal = operate(operate(ordinal, "*", block.count), "+", block.ordinal)
                count = operate(block.count, "*", count)
            else:
                left = operate(operate(block.whole, "-", operate(block.stop, "-", block.start)), "+", left)
        fits = operate(count, "<=", self._evaluator.value(panels.tags.shape[0]))
        return self._evaluator.ops.select(operate(fits, "and", operate(left, ">", 0)), ordinal, number(0))

    def reductions(self, roots: Sequence[Expr]) -> list[Reduce]:
        """Those that run a block at a time."""
        reduced = self._blocking.reduced
        return outermost_reductions(roots, reduced[0].span.index) if reduced else []

    def resume(self, running: Sequence[Variable], totals: Sequence[Variable]) -> None:
        """After the first block, loads what `unless_suspended` saved at this step of the block before.

        A sum's `totals` change only once in a run, so they stay in their cells until they are `fetched`.
        """
        self._cells_of, self._totals = [*running, *totals], totals
        with self._code.inside(choice := If(self._has_begun(), [], [])):
            self._load(running)
        with self._code.into(choice.otherwise):
            self._store(totals)

    @contextmanager
    def fetched(self, total: Variable) -> Iterator[None]:
        """One at a time, since a register tile leaves no registers for more."""
        self._load([total])
        yield
        self._store([total])

    @contextmanager
    def unless_suspended(self, copies: int) -> Iterator[None]:
        """What is generated inside runs after the last block. After any other, the running variables are saved."""
        code, size = self._code, len(self._cells_of) * self._blocking.cell_bytes
        if size > copies * self._blocking.bytes_a_copy:
            raise AssertionError("a step saves more than the schedule has made room for")
        ended = [operate(block.stop, ">=", block.last) for block in self._reduced()]
        with code.inside(choice := If(reduce(lambda a, b: operate(a, "and", b), ended), [], [])):
            self._load(self._totals)
            yield
            # In a sum's only block, every step uses the same cells.
            code.assign(
                self._cell, self._evaluator.ops.select(self._has_begun(), operate(self._cell, "+", size), self._cell)
            )
        with code.into(choice.otherwise):
            self._store([each for each in self._cells_of if each not in self._totals])
            code.assign(self._cell, operate(self._cell, "+", size))

    def _has_begun(self) -> Value:
        done = [operate(each.start, "-", each.first) for each in self._reduced()]
        return operate(reduce(lambda a, b: operate(a, "+", b), done), ">", 0)

    def _load(self, variables: Sequence[Variable]) -> None:
        for variable, ops, place in self._cells(variables):
            loaded = ops.load(place, variable.type.dtype, number(1))
            self._code.assign(variable, loaded if variable.type.vector else ops.lane(loaded, number(0)))

    def _store(self, variables: Sequence[Variable]) -> None:
        for variable, ops, place in self._cells(variables):
            ops.store(place, variable, variable.type.dtype, number(1))

    def _reduced(self) -> list[_Block]:
        return [self._running[loop.span.index] for loop in self._blocking.reduced]

    def _cells(self, variables: Sequence[Variable]) -> Iterator[tuple[Variable, Instructions, Place]]:
        """Each variable has a cell as long as a vector. Every block takes the same steps, and so the same cells."""
        saved, size = self._blocking.saved, self._blocking.cell_bytes
        assert saved
        for variable in variables:
            dtype, n = variable.type.dtype, self._cells_of.index(variable)
            lanes = Lanes(size // dtype.size, dtype.size)
            first_byte = address_of(self._element(saved, operate(self._cell, "+", n * size)))
            place = Offset(Type(dtype), (first_byte, number(0)))  # the same address, as the variable's type
            yield variable, Instructions(self._code, lanes, number(lanes.count)), place

    def _element(self, tensor: Tensor, at: Value) -> Element:
        return Element(Type(tensor.dtype), (at,), self._evaluator.frame.buffers[tensor])


def _ceiling(a: Value, b: Value) -> Value:
    return operate(operate(operate(a, "+", b), "-", 1), "//", b)
