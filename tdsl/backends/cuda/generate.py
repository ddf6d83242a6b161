"""Generates the loops that one thread of a stage runs."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tdsl.backends.cuda.evaluate import MEET, SYNC, TEAM, TEAMS, THREAD, THREADS, GpuEvaluator, Running
from tdsl.backends.cuda.schedule import (
    FOUR,
    PANEL_DEPTH,
    TILE,
    CudaStage,
    Product,
    Worker,
    is_long,
    suits_fours,
    team_reductions,
)
from tdsl.codegen.accumulators import LONGEST_RUN
from tdsl.codegen.frame import Frame
from tdsl.codegen.tiling import main_loop, terms_inside
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.linear import apply, place_at, plus
from tdsl.ir.analysis.signature import SHORT, layout, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Read, Reduce, Tensor, read, rewrite
from tdsl.ir.loops import INDEX, Comment, For, If, Intrinsic, Task, Value, Variable, While, lesser, number, operate
from tdsl.ir.nest import Nest, Write
from tdsl.lower.groups import Member
from tdsl.lower.tidy import tidy

TILE_THREADS = (TILE // FOUR) ** 2

_Body = Callable[[list[Expr]], object]
_Share = tuple[Value, Value]  # a worker's first point, and how far it steps
_ALONE: _Share = (number(0), number(1))


def generate(stage: CudaStage, frame: Frame) -> Task:
    generator = _StageGenerator(frame)
    generator.stage(stage)
    task = generator.code.task
    return tidy(replace(task, body=generator.evaluator.prologue + task.body))


class _StageGenerator:
    def __init__(self, frame: Frame) -> None:
        self.evaluator = GpuEvaluator(frame, self._reduce)
        self.code = self.evaluator.code

    def stage(self, stage: CudaStage) -> None:
        self.evaluator.is_atomic = stage.is_atomic
        if stage.takes_fours:
            self.code.add(Comment(stage.members[0].nest.description))
            self._spread(stage.axes, [stage.members[0].nest.body], (TEAM, TEAMS), in_fours=True)
            return
        with self._points([self.evaluator.value(r.stop) for r in stage.axes], (TEAM, TEAMS)) as point:
            for member in stage.members:
                with self.evaluator.scope():
                    for index, position in zip(member.shared, point, strict=True):
                        self.evaluator.bind(index, position)
                    self._member(stage, member)

    def _member(self, stage: CudaStage, member: Member) -> None:
        nest = member.nest
        own = [r for r in nest.ranges if r.index not in member.shared]
        self.code.add(Comment(nest.description))
        if stage.product:
            self._tile(nest, stage.product, member.shared[-2:])
        elif stage.worker is Worker.THREAD:
            self._in_order(own, [nest.body], self.evaluator.together)
        else:
            steps: list[Range] = []
            for span in reversed(own):  # a loop that bounds an ordered one must stay outside it
                if span.index in nest.ordered or any(span.index in r.start.free | r.stop.free for r in steps):
                    steps.insert(0, span)
            self._by_team(nest, set(member.shared), steps, [r for r in own if r not in steps])

    # Loops

    @contextmanager
    def _stepping(self, at: Variable, stop: Value, step: Value) -> Iterator[None]:
        with self.code.inside(While(operate(at, "<", stop), [])), self.evaluator.scope():
            yield
            self.code.assign(at, operate(at, "+", step))

    @contextmanager
    def _points(self, lengths: Sequence[Value], share: _Share) -> Iterator[list[Value]]:
        """A worker's share of a box. Neighbouring workers get neighbours along its last axis."""
        count: Value = number(1)
        for length in lengths:
            count = operate(length, "*", count)
        count, at = self.code.let(count, "count"), self.code.variable(share[0], "point")
        with self._stepping(at, count, share[1]):
            rest: Value = at
            point: list[Value] = []
            for length in reversed(lengths[1:]):
                quotient = self.code.let(operate(rest, "//", length))
                point.insert(0, self.code.let(operate(rest, "-", operate(quotient, "*", length)), "index"))
                rest = quotient
            yield [rest, *point][: len(lengths)]

    def _in_order(self, ranges: Sequence[Range], roots: list[Expr], body: _Body) -> None:
        if not ranges:
            body(roots)
            return
        self.evaluator.hoist(roots, reached=all(map(is_plain, ranges)))
        with self._loop(ranges[0]):
            self._in_order(ranges[1:], roots, body)

    @contextmanager
    def _loop(self, span: Range) -> Iterator[None]:
        start, stop = self.evaluator.values([span.start, span.stop])
        at = self.code.declare(INDEX, "k")
        with self.code.inside(For(at, start, stop, [])), self.evaluator.scope():
            self.evaluator.bind(span.index, at)
            yield

    def _spread(self, ranges: Sequence[Range], roots: list[Expr], share: _Share, *, in_fours: bool) -> None:
        evaluator, width = self.evaluator, FOUR if in_fours else 1
        evaluator.hoist(roots, reached=True)
        *lengths, last = evaluator.values([r.stop for r in ranges])
        with self._points([*lengths, self._steps_in(last, width)], share) as point:
            for span, position in zip(ranges[:-1], point, strict=False):
                evaluator.bind(span.index, position)
            self._step(ranges[-1], point[-1], width, roots, evaluator.together)

    def _steps_in(self, count: Value, width: int) -> Value:
        return self.code.let(operate(operate(count, "+", width - 1), "//", width), "steps")

    def _step(self, span: Range, step: Value, width: int, roots: list[Expr], body: _Body) -> None:
        """The `width` values of step number `step`: side by side, or at the range's end one by one."""
        code, evaluator = self.code, self.evaluator
        start, stop = evaluator.values([span.start, span.stop])
        at = code.let(operate(operate(step, "*", width), "+", start), "k")
        if width == 1:
            evaluator.bind(span.index, at)
            body(roots)
            return
        with code.inside(whole := If(operate(operate(stop, "-", at), ">=", width), [], [])), evaluator.scope():
            evaluator.bind(span.index, at)
            body([place_at(root, {span.index: plus(span.index, n)}) for n in range(width) for root in roots])
        with code.into(whole.otherwise), evaluator.scope(), self._loop(replace(span, start=evaluator.alias(at))):
            body(roots)

    # Reductions

    def _reduce(self, reductions: list[Reduce], by_team: bool = False) -> list[Value]:
        """Gives their results. A long float32 sum takes Kahan's step after every `LONGEST_RUN` terms or so."""
        code, evaluator, first = self.code, self.evaluator, reductions[0]
        ranges, main = first.ranges, main_loop(first)
        shared = max(n for n, r in enumerate(ranges) if is_long(r)) if by_team else None
        running = Running(evaluator, reductions, by_team=by_team, is_long=math.prod(map(most, ranges)) > LONGEST_RUN)

        def descend(depth: int, roots: list[Expr]) -> None:
            if depth == len(ranges):
                running.take_in(roots)
                return
            span, inner = ranges[depth], lambda roots: descend(depth + 1, roots)
            evaluator.hoist(roots, reached=all(map(is_plain, ranges[depth:])))
            width = FOUR if depth == len(ranges) - 1 and suits_fours(span, roots) else 1
            start, stop = evaluator.values([span.start, span.stop])
            steps = self._steps_in(stop if is_plain(span) else Intrinsic(INDEX, (start, stop), "count"), width)
            begin, apart = (THREAD, THREADS) if depth == shared else _ALONE
            at = code.variable(begin, "step")
            if depth != main or not running.sums:
                with self._stepping(at, steps, apart):
                    self._step(span, at, width, roots, inner)
                return
            run = max(LONGEST_RUN // (width * terms_inside(first, main)), 1)
            with code.inside(While(operate(at, "<", steps), [])):
                end = code.variable(lesser(operate(at, "+", operate(apart, "*", run)), steps), "end")
                with self._stepping(at, end, apart):
                    self._step(span, at, width, roots, inner)
                running.carry()

        with evaluator.scope():
            descend(0, running.roots)
        if by_team:
            code.add(MEET)
        return running.finish()

    # Teams

    def _by_team(self, nest: Nest, bound: set[Index], steps: list[Range], free: list[Range]) -> None:
        """All threads walk `steps` together. They share the `free` loops or, if those are short, the reductions."""
        code, evaluator = self.code, self.evaluator
        for reduction in team_reductions(nest.body, bound):
            if not evaluator.has(reduction):
                evaluator.bind(reduction, self._reduce([reduction], by_team=True)[0])
        reduces = any(not evaluator.has(each) for each in team_reductions(nest.body, (r.index for r in nest.ranges)))
        if not steps and (not all(map(is_plain, free)) or (reduces and math.prod(map(most, free)) <= SHORT)):
            steps, free = free, []
        if steps:
            code.add(MEET)
            with self._loop(steps[0]):
                self._by_team(nest, bound | {steps[0].index}, steps[1:], free)
            return
        if free:
            self._spread(free, [nest.body], (THREAD, THREADS), in_fours=suits_fours(free[-1], [nest.body]))
        else:
            with code.inside(If(operate(THREAD, "==", 0), [], [])), evaluator.scope():
                evaluator.together([nest.body])
        code.add(MEET)
        code.add(SYNC)

    # Tiles

    def _tile(self, nest: Nest, product: Product, tiles: Sequence[Index]) -> None:
        """Each operand passes through shared memory a panel at a time. Indices past an edge are clamped."""
        code, evaluator, alias = self.code, self.evaluator, self.evaluator.alias
        corners = [code.let(operate(evaluator.value(tile), "*", TILE), "corner") for tile in tiles]
        within = [alias(code.let(operate(operate(THREAD, by, TILE // FOUR), "*", FOUR), "own")) for by in ("//", "%")]
        layer = alias(at := code.declare(INDEX, "layer"))
        owned = [[plus(within[0], a), plus(within[1], b)] for a in range(FOUR) for b in range(FOUR)]
        origins = [alias(corner) for corner in corners]
        places = [{r.index: plus(o, n) for r, o, n in zip(product.sides, origins, own, strict=True)} for own in owned]

        def from_panels(reduction: Reduce, own: list[Expr], place: dict[Index, Expr]) -> Reduce:
            def rule(expr: Expr) -> Expr:
                if not (isinstance(expr, Read) and expr in product.panels):
                    return expr
                return read(product.panels[expr], (layer, own[product.sides[1].index in expr.free]))

            inside = {r.index: apply("min", place[r.index], plus(r.stop, -1)) for r in product.sides}
            return replace(reduction, body=place_at(rewrite(reduction.body, rule), inside))

        copies = [from_panels(each, *pair) for pair in zip(owned, places, strict=True) for each in product.reductions]
        running = Running(evaluator, copies, by_team=False, is_long=True)
        depth, first = evaluator.value(product.depth.stop), code.variable(number(0), "first")
        with self._stepping(first, depth, number(PANEL_DEPTH)):
            for operand, panel in product.panels.items():
                side = product.sides[1].index in operand.free
                self._fill(operand, panel, (product.depth, product.sides[side]), (first, corners[side]))
            code.add(SYNC)
            layers = lesser(operate(depth, "-", first), number(PANEL_DEPTH))
            with code.inside(For(at, number(0), code.let(layers, "layers"), [])), evaluator.scope():
                evaluator.bind(product.depth.index, code.let(operate(first, "+", at), "k"))
                running.take_in(running.roots)
            code.add(SYNC)
            if running.sums:
                with code.inside(If(operate(operate(first, "%", LONGEST_RUN), "==", 0), [], [])):
                    running.carry()
        results = iter(running.finish())
        for place in places:
            with evaluator.scope():
                for index, position in place.items():
                    evaluator.bind(index, evaluator.value(position))
                for reduction in product.reductions:
                    evaluator.bind(reduction, next(results))
                row, column = evaluator.values([apply("lt", r.index, r.stop) for r in product.sides])
                with code.inside(If(operate(row, "and", column), [], [])):
                    evaluator.values([nest.body])

    def _fill(self, operand: Read, panel: Tensor, spans: tuple[Range, Range], origins: tuple[Value, Value]) -> None:
        """Neighbouring threads take neighbouring elements of the operand, whatever its layout, so loads coalesce."""
        evaluator, unit = self.evaluator, layout(operand.tensor).unit
        turn = -1 if unit is not None and spans[0].index in operand.subscripts[unit].free else 1
        with self._points([number(PANEL_DEPTH), number(TILE)][::turn], (THREAD, number(TILE_THREADS))) as point:
            for span, origin, at in zip(spans, origins, point[::turn], strict=True):
                last = operate(evaluator.value(span.stop), "-", 1)
                evaluator.bind(span.index, self.code.let(lesser(operate(origin, "+", at), last), "k"))
            place = read(panel, tuple(map(evaluator.alias, point[::turn])))
            evaluator.values([Write(DType.bool, place, operand, None, ())])
