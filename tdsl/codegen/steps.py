"""Generates one loop: whole steps of vectors and unrolled copies, and careful ones at its borders and its end."""

from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice

from tdsl.codegen.carry import Carried
from tdsl.codegen.evaluate import Evaluator
from tdsl.codegen.interrupts import Polling
from tdsl.codegen.masks import Stretches, overlap
from tdsl.codegen.tiling import DEEPEST_COPIED, Tiling, constant_length
from tdsl.codegen.vectorise import vectorise
from tdsl.ir.analysis.facts import has_reduction, is_plain, reads, reduction_depth
from tdsl.ir.analysis.linear import place_at, plus
from tdsl.ir.analysis.signature import HUGE, NARROW, TINY, is_tiny, most
from tdsl.ir.index import Expr, Index, Range, Read
from tdsl.ir.loops import (
    INDEX,
    For,
    If,
    Intrinsic,
    Poll,
    TaskBuilder,
    Value,
    Variable,
    While,
    lesser,
    number,
    operate,
)
from tdsl.ir.nest import Write
from tdsl.ir.verify import verify_vectors
from tdsl.lower.interior import Interior, find_interiors
from tdsl.support.records import record

# Takes the roots of each unrolled copy, and generates what stands inside a loop.
Body = Callable[[list[list[Expr]]], None]


@record
class SteppedLoop:
    span: Range  # as it runs: within a tile, or a run of a sum
    whole: Range
    tiling: Tiling
    inner: tuple[Range, ...]  # the loops that will stand around its roots
    tiled: Container[Index] = ()  # the loops that cover one tile, and so a bounded amount of work
    in_block: bool = False  # whether they cover only a cache block, before each of which there is a poll
    masks: Stretches | None = None

    @property
    def is_tiled(self) -> bool:
        return self.whole.index in self.tiled

    @property
    def runs(self) -> bool:
        return is_plain(self.whole) and all(map(is_plain, self.inner))

    def polling(self, roots: list[Expr]) -> Polling:
        is_short = self.in_block or most(self.whole) <= NARROW  # its few passes over a tile are soon done
        inner = tuple(r for r in self.inner if not (is_short and r.index in self.tiled))
        return Polling(self.whole, inner, roots, self.is_tiled)


class Stepper:
    def __init__(self, evaluator: Evaluator, verified: bool) -> None:
        self.evaluator = evaluator
        self.code = evaluator.code
        self.verified = verified
        self.lockstep = False  # that of the nest in hand

    @contextmanager
    def in_blocks(self, loop: SteppedLoop, roots: list[Expr]) -> Iterator[SteppedLoop]:
        """Gives one block of a long loop. Polling between blocks keeps the call out of the loop itself."""
        code, evaluator = self.code, self.evaluator
        length = loop.polling(roots).block(loop.tiling.width)
        if length is None:
            yield loop
            return
        evaluator.hoist(roots, reached=loop.runs)
        start, stop = evaluator.values([loop.span.start, loop.span.stop])
        at = code.variable(start, "block")
        with code.inside(While(operate(at, "<", stop), [])), evaluator.scope():
            end = code.let(lesser(operate(lesser(at, number(HUGE - length)), "+", length), stop), "stop")
            yield replace(loop, span=Range(loop.span.index, evaluator.alias(at), evaluator.alias(end)))
            code.assign(at, end)
            code.add(If(operate(at, "<", stop), [Poll()], []))

    def sweep(self, loop: SteppedLoop, roots: list[Expr], body: Body) -> None:
        """Whole steps where no guard can fail; elsewhere one value or one masked vector at a time."""
        code, evaluator, tiling = self.code, self.evaluator, loop.tiling
        evaluator.hoist(roots, reached=loop.runs)
        if loop.masks:
            self._masked_sweep(loop, loop.masks, roots, body)
            return
        start, stop = evaluator.values([loop.span.start, loop.span.stop])
        splits = not is_tiny(loop.whole) and (
            tiling.lanes or all(map(is_tiny, loop.inner)) or _looks_far_back(loop, roots)
        )
        splits = splits and max(map(reduction_depth, roots)) <= DEEPEST_COPIED
        found = find_interiors(roots, loop.span, loop.whole, loop.inner, evaluator.is_fixed) if splits else ()
        interiors = list(islice(found, None if tiling.lanes else 1))  # a scalar loop can afford to branch
        if tiling.width == 1 and not interiors:
            at = code.declare(INDEX, "k")
            with code.inside(For(at, start, stop, [])):
                self._step(loop, at, roots, 1, body)
            return
        at = code.variable(start, "k")
        if interiors:
            self._with_borders(loop, at, stop, interiors, roots, body)
            return
        unrolls = self._unrolls(loop, roots)
        if not tiling.overlaps or constant_length(loop.span) is not None:
            self._in_narrowing_steps(loop, at, stop, roots, unrolls, body)
            return
        with code.inside(enough := If(_whole_step_fits(code, loop, at, tiling.narrowest, stop), [], [])):
            self._in_overlapping_steps(loop, at, stop, roots, body)
        with code.into(enough.otherwise):
            self._in_narrowing_steps(loop, at, stop, roots, unrolls[1:], body)

    def _in_overlapping_steps(
        self, loop: SteppedLoop, at: Variable, stop: Value, roots: list[Expr], body: Body
    ) -> None:
        code, tiling = self.code, loop.tiling
        stretches = [(tiling.unroll, stop)]
        if tiling.tapers:
            wide, narrow, length = tiling.width, tiling.narrowest, code.let(operate(stop, "-", at), "length")
            spare = operate(number(wide - 1), "-", operate(operate(length, "-", 1), "%", wide))  # with only wide steps
            end = operate(stop, "-", operate(operate(spare, "//", wide - narrow), "*", narrow))
            end = code.variable(self.evaluator.ops.select(operate(length, "<", wide), at, end), "stop")
            stretches = [(wide, end), (narrow, stop)]
        for unroll, end in stretches:
            with code.inside(While(operate(at, "<", end), [])):
                code.assign(at, lesser(at, operate(stop, "-", unroll * tiling.lane_count)))
                self._step(loop, at, roots, unroll, body)
                code.assign(at, operate(at, "+", unroll * tiling.lane_count))

    def _masked_sweep(self, loop: SteppedLoop, masks: Stretches, roots: list[Expr], body: Body) -> None:
        live = overlap(loop.span, masks.live)
        start, stop = self.evaluator.values([live.start, live.stop])
        common = Interior(masks.terms, masks.common.start, overlap(loop.span, masks.common).stop)
        self._with_borders(loop, self.code.variable(start, "k"), stop, [common], roots, body)

    def _in_narrowing_steps(
        self, loop: SteppedLoop, at: Variable, stop: Value, roots: list[Expr], unrolls: list[int], body: Body
    ) -> None:
        length, lanes = constant_length(loop.span), loop.tiling.lane_count
        for unroll in unrolls:
            if length is None or length >= unroll * lanes:
                self._whole_steps(loop, at, stop, roots, unroll, body)
                length = length and length % (unroll * lanes)
        if length != 0:
            with self.code.inside(While(operate(at, "<", stop), [])):
                known = length if length is not None and length <= lanes else None
                self._careful_step(loop, at, stop, roots, body, known)

    @staticmethod
    def _unrolls(loop: SteppedLoop, roots: list[Expr]) -> list[int]:
        """A wide step of vectors is followed by narrower ones, or its remainder would take many careful steps."""
        unrolls = [loop.tiling.unroll]
        if not loop.tiling.lanes or unrolls[0] == 1:
            return unrolls
        if not any(map(has_reduction, roots)):
            return [*unrolls, 1]
        while unrolls[-1] >= 4:  # each step waits for a whole inner loop, however few its vectors
            unrolls.append(unrolls[-1] // 2)
        return unrolls

    def _with_borders(
        self, loop: SteppedLoop, at: Variable, stop: Value, interiors: list[Interior], roots: list[Expr], body: Body
    ) -> None:
        code, evaluator = self.code, self.evaluator
        unrolls = self._unrolls(loop, roots)
        unrolls += [1] * (len(unrolls) > 1 and unrolls[-1] > 1)  # here a careful step costs many whole ones
        stretches = []
        for interior in interiors:
            first, last = evaluator.values([interior.start, interior.stop])
            fits = _whole_step_fits(code, loop, at, unrolls[-1] * loop.tiling.lane_count, last)
            stretches.append((operate(operate(first, "<=", at), "and", fits), last, interior.roots))
        with code.inside(While(operate(at, "<", stop), [])), ExitStack() as otherwise:
            for inside, last, plain in stretches:
                with code.inside(choice := If(inside, [], [])), evaluator.scope():
                    evaluator.hoist(plain, reached=loop.runs)
                    steps = body if loop.inner or loop.tiling.width > 1 else self._carrying(loop, at, plain, body)
                    for unroll in unrolls:
                        self._whole_steps(loop, at, last, plain, unroll, steps)
                otherwise.enter_context(code.into(choice.otherwise))
            self._careful_step(loop, at, stop, roots, body)

    def _carrying(self, loop: SteppedLoop, at: Variable, roots: list[Expr], body: Body) -> Body:
        with self.evaluator.scope():
            self.evaluator.bind(loop.span.index, at)
            carried = Carried(self.evaluator, roots, loop.span.index)

        def step(copies: list[list[Expr]]) -> None:
            carried.begin_step()
            body(copies)
            carried.end_step()

        return step

    def _whole_steps(
        self, loop: SteppedLoop, at: Variable, stop: Value, roots: list[Expr], unroll: int, body: Body
    ) -> None:
        width = unroll * loop.tiling.lane_count
        with self.code.inside(While(_whole_step_fits(self.code, loop, at, width, stop), [])):
            self._step(loop, at, roots, unroll, body)
            following = operate(at, "+", width)
            # A window has more rows than there are registers, and the C compiler would keep a pointer for each.
            self.code.assign(
                at, Intrinsic(INDEX, (following,), "opaque") if self.lockstep and loop.tiling.lanes else following
            )

    def _careful_step(
        self, loop: SteppedLoop, at: Variable, stop: Value, roots: list[Expr], body: Body, known: int | None = None
    ) -> None:
        count = loop.tiling.lane_count
        live = number(known) if known else self.code.let(lesser(operate(stop, "-", at), number(count)), "live")
        self._step(loop, at, roots, 1, body, live)
        self.code.assign(at, operate(at, "+", live if loop.tiling.lanes else 1))

    def _step(
        self, loop: SteppedLoop, at: Variable, roots: list[Expr], unroll: int, body: Body, live: Value | None = None
    ) -> None:
        index, lanes = loop.span.index, loop.tiling.lanes
        if loop.polling(roots).polls_each_step():
            self.code.add(Poll())
        with self.evaluator.scope():
            self.evaluator.bind(index, at)
            if lanes:
                roots = vectorise(roots, index, lanes)
                self.evaluator.use_lanes(lanes, live)
                if self.verified:
                    verify_vectors(roots, lanes)
            body(self._copies(loop, roots, unroll))

    @staticmethod
    def _copies(loop: SteppedLoop, roots: list[Expr], unroll: int) -> list[list[Expr]]:
        index, apart = loop.span.index, loop.tiling.lane_count
        return [
            [place_at(root, {index: plus(index, n * apart)}) if n else root for root in roots] for n in range(unroll)
        ]


def _looks_far_back(loop: SteppedLoop, roots: list[Expr]) -> bool:
    """Whether a recurrence reads many of its earlier steps, whose guards would cost more than a short inner loop."""
    if not isinstance(write := roots[0], Write) or not isinstance(place := write.place, Read):
        return False
    axes = [axis for axis, subscript in enumerate(place.subscripts) if loop.span.index in subscript.free]
    own = [each for each in reads(write.value) if each.tensor == place.tensor]
    return len({each.subscripts[axis] for each in own for axis in axes}) > TINY


def _whole_step_fits(code: TaskBuilder, loop: SteppedLoop, at: Variable, width: int, stop: Value) -> Value:
    """`at + width <= stop`. A bound that is data may lie so near an end of int64 that the sum would wrap."""
    if is_plain(loop.whole) or loop.is_tiled:
        return operate(operate(at, "+", width), "<=", stop)
    raised = Intrinsic(INDEX, (stop, number(-HUGE - 1 + width - 1)), "max_i64")
    return operate(at, "<", code.let(operate(raised, "-", width - 1), "stop"))
