"""Generates the loops of a group of scheduled nests. Every schedule gives the right result."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from itertools import islice

from tdsl.codegen.accumulators import (
    FEW_RUNS,
    LONGEST_RUN,
    Accumulator,
    carry_all,
    finish_all,
    loses_precision,
    operands,
)
from tdsl.codegen.blocks import CacheBlocks
from tdsl.codegen.evaluate import Evaluator
from tdsl.codegen.frame import Frame
from tdsl.codegen.marching import in_each_block, in_window
from tdsl.codegen.masks import NestMasks, Stretches, from_both_ends, overlap, tapering_axis, unmasked
from tdsl.codegen.selections import Selections
from tdsl.codegen.steps import Body, SteppedLoop, Stepper
from tdsl.codegen.task_loops import LoopGenerator
from tdsl.codegen.tiling import PLAIN, ScheduledNest, Tiling, carrying_loop, main_loop
from tdsl.ir.analysis.facts import has_reduction, is_plain
from tdsl.ir.analysis.linear import ZERO, apply, ceiling, minus, plus, times
from tdsl.ir.analysis.signature import element_count, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Reduce, Where, integer
from tdsl.ir.loops import (
    CHUNK,
    INDEX,
    Comment,
    For,
    If,
    Task,
    Value,
    Variable,
    While,
    lesser,
    number,
    operate,
)
from tdsl.ir.nest import TileParameter, tile_step
from tdsl.ir.selections import candidate_of
from tdsl.ir.vector import ByteSum, VectorRead, varies
from tdsl.ir.verify import verify_nest
from tdsl.lower.groups import Group
from tdsl.lower.task_loops.forms import LoopGroup
from tdsl.lower.tidy import tidy
from tdsl.passes.repeats import depends_on_order


def generate(
    group: Group,
    nests: Sequence[ScheduledNest],
    position: int,
    frame: Frame,
    add_by_fma: Callable[[Expr], bool],
    verified: bool,
) -> Task:
    """The task for the group at `position` in its kernel. A chunk is a run of consecutive tiles."""
    generator = _Generator(frame, add_by_fma, verified)
    generator.group(group, nests, position)
    evaluator = generator.evaluator
    return tidy(replace(evaluator.code.task, body=evaluator.prologue + evaluator.code.task.body))


class _Generator:
    def __init__(self, frame: Frame, add_by_fma: Callable[[Expr], bool], verified: bool) -> None:
        self.add_by_fma = add_by_fma
        self.verified = verified
        self.evaluator = Evaluator(frame, self._reduce)
        self.code = self.evaluator.code
        self.tilings: dict[Index, Tiling] = {}
        self.stepper = Stepper(self.evaluator, verified)
        self.blocks: CacheBlocks | None = None
        self.loops: LoopGenerator | None = None
        self.masks: NestMasks
        self.selections: Selections

    def group(self, group: Group, nests: Sequence[ScheduledNest], position: int) -> None:
        code, evaluator = self.code, self.evaluator

        def parameter(name: str, axis: int = 0) -> Value:
            return evaluator.value(TileParameter(DType.int64, name, position, axis))

        if isinstance(group, LoopGroup):
            self.loops = LoopGenerator(evaluator, group, nests, self._scheduled, self.verified)
        if not group.axes:
            with in_each_block(evaluator, group.times):
                self._members(group, nests, [])
            return
        tile, first = code.declare(INDEX, "tile_number"), code.let(operate(CHUNK, "*", parameter("tiles_per_chunk")))
        last = lesser(operate(first, "+", parameter("tiles_per_chunk")), parameter("tile_count"))
        uneven = tapering_axis(group, nests)
        with code.inside(For(tile, first, last, [])):
            bounds: list[tuple[Value, Value]] = []
            rest: Value = tile
            for axis, span in reversed(list(enumerate(group.axes))):
                count, size = parameter("tiles_along", axis), parameter("tile_length", axis)
                along = operate(rest, "%", count) if axis else rest
                along = from_both_ends(code.let(along), count, evaluator) if axis == uneven else along
                if is_plain(span):
                    start = code.let(operate(along, "*", size), "start")
                    stop = code.let(lesser(operate(start, "+", size), evaluator.value(span.stop)), "stop")
                else:
                    start, stop = self._share_of(span, code.let(along), count, nests[0].tiling(span.index).width)
                bounds.insert(0, (start, stop))
                rest = code.let(operate(rest, "//", count))
            with in_each_block(evaluator, group.times):
                self._members(group, nests, bounds)

    def _share_of(self, span: Range, along: Value, count: Value, step: int) -> list[Value]:
        """The bounds of one of `count` tiles of whole steps. The last takes all of a range too long to measure."""
        turn, turns = self.evaluator.alias(along), self.evaluator.alias(count)
        length = apply("max", minus(apply("max", span.stop, span.start), span.start), ZERO)
        size = times(plus(apply("floordiv", plus(length, -1), times(turns, integer(step))), 1), integer(step))
        start, stop = (plus(span.start, apply("min", times(n, size), length)) for n in (turn, plus(turn, 1)))
        stop = Where(DType.int64, apply("lt", plus(turn, 1), turns), stop, span.stop)
        return self.evaluator.values([start, stop])

    def _members(self, group: Group, nests: Sequence[ScheduledNest], bounds: list[tuple[Value, Value]]) -> None:
        evaluator = self.evaluator
        for tensor, axes in group.private.items():
            evaluator.origins[tensor] = tuple(None if axis is None else bounds[axis][0] for axis in axes)
        if self.loops:
            self.loops.tile(bounds)
            return
        for member, scheduled in zip(group.members, nests, strict=True):
            with evaluator.scope():
                tiles = member.loops([(evaluator.alias(start), evaluator.alias(stop)) for start, stop in bounds])
                for index in (r.index for r in scheduled.nest.ranges):
                    step = operate(bounds[-1][1], "-", bounds[-1][0]) if index in member.shared[-1:] else number(1)
                    evaluator.bind(tile_step(index), step)
                with in_window(evaluator, member.nest.window if group.times else None, tiles) as loops:
                    self._scheduled(scheduled, loops)

    def _scheduled(self, scheduled: ScheduledNest, tiles: dict[Index, Range], copies: list[Expr] | None = None) -> None:
        """`copies` of its body, if there are any, are one step of its first loop."""
        self.code.add(Comment(scheduled.nest.description))
        if self.verified:
            verify_nest(scheduled.nest, after="scheduling")
        masks = NestMasks(scheduled)
        with ExitStack() as stack:
            blocks = CacheBlocks(self.evaluator, scheduled.blocking, tiles, masks) if scheduled.blocking else None
            if blocks:
                stack.enter_context(blocks.loops(self._scheduled))
            self.tilings, self.stepper.lockstep, self.blocks = scheduled.tilings, scheduled.lockstep, blocks
            self.masks, self.evaluator.prefetches = masks, scheduled.prefetches
            self.selections = Selections(self.stepper, scheduled.workspaces)
            ranges = scheduled.nest.ranges[bool(copies) :]
            self._nest(ranges, blocks.ranges if blocks else tiles, copies or [scheduled.nest.body], {})

    def _write(self, roots: list[Expr]) -> None:
        """A reduction that runs in cache blocks has its value, and the nest writes, only in the last of them."""
        evaluator, blocks = self.evaluator, self.blocks
        if not (blocks and (reductions := blocks.reductions(roots))):
            if has_reduction(roots[0]):
                evaluator.prepare(roots)  # in this order, which transposing the stores would change
            evaluator.write_all(roots, lockstep=self.stepper.lockstep)
            return
        states = self._accumulate(reductions, blocks)
        with blocks.unless_suspended(len(roots)), evaluator.scope():
            for reduction, value in zip(reductions, self._finished(states), strict=True):
                evaluator.bind(reduction, value)
            evaluator.write_all(roots, lockstep=self.stepper.lockstep)

    def _nest(
        self, ranges: tuple[Range, ...], tiles: dict[Index, Range], roots: list[Expr], steps: dict[Index, Range]
    ) -> None:
        """`steps` has the values that each of the loops around these takes in its step."""
        if not ranges:
            self._write(roots)
            return
        whole, inner = ranges[0], ranges[1:]
        tiling = self._tiling(whole)
        if self.evaluator.ops.is_partial and not any(map(has_reduction, roots)):
            tiling = PLAIN  # copies of a masked vector share no shuffles, and are slow to compile
        span = tiles.get(whole.index, whole)
        span = self.masks.needed_part(span, tiling.width, steps | {r.index: tiles.get(r.index, r) for r in inner})
        bounded = {r.index for r in ranges if r.index in tiles and is_plain(r)}
        loop = SteppedLoop(span, whole, tiling, inner, bounded, self.blocks is not None)

        def body(copies: list[list[Expr]]) -> None:
            first = self.evaluator.alias(self.evaluator.value(whole.index))
            step = Range(whole.index, first, plus(first, len(copies) * tiling.lane_count))
            # A register tile is computed along its shorter side first, since only those operands stay in registers.
            rows = zip(*copies, strict=True) if has_reduction(roots[0]) and len(copies) < len(roots) else copies
            self._nest(inner, tiles, [root for row in rows for root in row], steps | {whole.index: step})

        with self.stepper.in_blocks(loop, roots) as block:
            self.stepper.sweep(block, roots, body)

    def _tiling(self, span: Range) -> Tiling:
        return self.tilings.get(span.index, PLAIN)

    def _reduce(self, reductions: list[Reduce]) -> list[Value]:
        if candidate_of(reductions[0]):
            return list(map(self.selections.value, reductions))
        return self._finished(self._accumulate(reductions))

    def _accumulate(self, reductions: list[Reduce], blocks: CacheBlocks | None = None) -> list[Accumulator]:
        """One set of loops for reductions over the same ranges, or one block of those."""
        evaluator, first = self.evaluator, reductions[0]
        main = main_loop(first)
        tiling = self._tiling(first.ranges[main])
        if varies(first):
            tiling = replace(tiling, lanes=None)
        masks = self.masks.of(reductions)
        if self.masks.is_shared(first) and any(map(depends_on_order, reductions)):
            tiling = replace(tiling, unroll=1)  # or which of the copies takes a term would depend on the other rows
        bounds = evaluator.values([first.ranges[0].start, first.ranges[0].stop])
        # A value that is used both inside and outside the loops, as the maximum is in logsumexp, is computed once.
        evaluator.hoist([each.body for each in reductions], reached=all(map(is_plain, first.ranges)))
        with evaluator.scope():
            if tiling.lanes:
                evaluator.use_lanes(tiling.lanes)
            states = [self._accumulator(each, tiling, bounds) for each in reductions]
            counts = [len(operands(each, self.add_by_fma)) for each in reductions]
            terms = math.prod(map(most, first.ranges)) // (tiling.lane_count if len(first.ranges) == 1 else 1)
            carrying = [state for state in states if loses_precision(state.reduction) and terms > LONGEST_RUN]
            few = _has_few_runs(first, tiling) if carrying else None
            for state in carrying:
                state.start_carrying(evaluator.value(few) if few else None)
            skips_runs = bool(masks) and len(first.ranges) == 1
            pending = self.code.variable(number(LONGEST_RUN * skips_runs), "pending") if carrying else None
            carried_at, terms_a_step = carrying_loop(first, tiling)
            cut = blocks.ranges if blocks else {}
            if blocks:
                running = [variable for each in states for state in each.states for variable in state]
                blocks.resume([*running, *filter(None, [pending])], [total for each in states for total in each.totals])

            def carry() -> None:
                carry_all(carrying, blocks.fetched if blocks else nullcontext)

            def take_in(copies: list[list[Expr]]) -> None:
                ops = evaluator.ops
                masked = tiling.lanes and ops.is_partial
                counted = self.code.let(ops.first_lanes()) if masked else None
                roots_of_all = [root for copy in copies for root in copy]
                evaluator.prepare(roots_of_all)
                evaluator.hold_shared(list(dict.fromkeys(roots_of_all)))
                uses = Counter(roots_of_all)
                for number_of_copy, copy in enumerate(copies):
                    roots = iter(copy)
                    for state, count in zip(states, counts, strict=True):
                        taken = list(islice(roots, count))
                        evaluator.hold(root for root in taken if isinstance(root, VectorRead) and uses[root] > 1)
                        if isinstance(taken[0], ByteSum):
                            state.add_bytes(
                                number_of_copy, taken[0].function, list(map(evaluator.value, taken[0].args))
                            )
                        else:
                            state.step(number_of_copy, list(map(evaluator.value, taken)), counted)

            def descend(depth: int, copies: list[list[Expr]]) -> None:
                if depth == len(first.ranges):
                    take_in(copies)
                    return
                span, size = first.ranges[depth], len(copies[0])
                inner = first.ranges[depth + 1 :]
                loop = SteppedLoop(cut.get(span.index, span), span, tiling if depth == main else PLAIN, inner, cut)
                roots = [root for copy in copies for root in copy]
                if masks and depth == main:
                    terms = [root for each in reductions for root in operands(unmasked(each), self.add_by_fma)]
                    stretches = Stretches.of(masks, terms, span, tiling.lane_count, evaluator)
                    loop = replace(
                        loop, span=overlap(loop.span, stretches.live) if skips_runs else loop.span, masks=stretches
                    )

                def body(unrolled: list[list[Expr]]) -> None:
                    descend(depth + 1, [copy[n : n + size] for copy in unrolled for n in range(0, len(copy), size)])

                with self.stepper.in_blocks(loop, roots) as block:
                    if pending and depth == carried_at:
                        self._in_runs(block, roots, body, pending, carry, terms_a_step)
                    else:
                        self.stepper.sweep(block, roots, body)

            descend(0, [[root for each in reductions for root in operands(each, self.add_by_fma)]])
            return states

    def _finished(self, states: list[Accumulator]) -> list[Value]:
        if self.masks.is_shared(states[0].reduction) and (carrying := [each for each in states if each.totals]):
            for _ in range(2):
                carry_all(carrying)  # after two, the further ones of a row that ended early would have changed nothing
        return list(map(self.code.let, finish_all(states)))

    def _accumulator(self, reduction: Reduce, tiling: Tiling, bounds: list[Value]) -> Accumulator:
        folded = tiling.lanes is not None
        vector = folded or varies(reduction)
        return Accumulator(reduction, bounds, self.evaluator.ops, tiling.unroll, vector=vector, folded=folded)

    def _in_runs(
        self, loop: SteppedLoop, roots: list[Expr], body: Body, pending: Variable, carry: Callable[[], None], terms: int
    ) -> None:
        """Sweep the loop in runs, before each of which the sums are carried if they could grow too long.

        A cache block may start or stop within a run, and still the sums are carried where they would be without it.
        """
        code, evaluator, lanes = self.code, self.evaluator, loop.tiling.lane_count
        steps = _steps_in_a_run(loop.tiling, terms)
        evaluator.hoist(roots, reached=loop.runs)
        start, stop = evaluator.values([loop.span.start, loop.span.stop])
        at = code.variable(start, "run")
        with code.inside(While(operate(at, "<", stop), [])), evaluator.scope():
            first: Value = at
            last = stop
            if in_part := loop.is_tiled or loop.masks is not None:
                origin, last = evaluator.values([loop.whole.start, loop.whole.stop])
                first = code.let(operate(at, "-", operate(operate(at, "-", origin), "%", steps * lanes)))
            length = code.let(lesser(operate(last, "-", first), number(steps * lanes)), "length")
            added = operate(operate(operate(length, "+", lanes - 1), "//", lanes), "*", terms)
            added = code.let(evaluator.ops.select(operate(at, "==", first), added, number(0)) if in_part else added)
            code.assign(pending, operate(pending, "+", added))
            with code.inside(If(operate(pending, ">", LONGEST_RUN), [], [])):
                carry()
                code.assign(pending, added)
            end = operate(first, "+", length)
            end = code.let(lesser(end, stop) if in_part else end, "stop")
            self.stepper.sweep(
                replace(loop, span=Range(loop.span.index, evaluator.alias(at), evaluator.alias(end))), roots, body
            )
            code.assign(at, end)


def _steps_in_a_run(tiling: Tiling, terms_a_step: int) -> int:
    return max(LONGEST_RUN // terms_a_step // tiling.unroll, 1) * tiling.unroll


def _has_few_runs(reduction: Reduce, tiling: Tiling) -> Expr | None:
    """A condition on the call's lengths alone, so that no tile or block can change how a sum is carried.

    A sum whose lanes are folded rounds more often afterwards, and is carried too seldom to gain anything.
    """
    depth, terms_a_step = carrying_loop(reduction, tiling)
    *outer, carried = spans = reduction.ranges[: depth + 1]
    if tiling.lanes or not all(map(is_plain, spans)):
        return None
    runs = ceiling(carried.stop, integer(_steps_in_a_run(tiling, terms_a_step)))
    return apply("le", element_count((*(r.stop for r in outer), runs)) if outer else runs, integer(FEW_RUNS))
