"""Generates a tile's way through the loops that run inside its task (see tdsl/lower/task_loops/)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby

from tdsl.codegen.evaluate import Evaluator
from tdsl.codegen.interrupts import MOST_BETWEEN_POLLS, most_nodes
from tdsl.codegen.registers import Registers
from tdsl.codegen.tiling import ScheduledNest
from tdsl.codegen.vectorise import vectorise
from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.linear import place_at, plus
from tdsl.ir.analysis.signature import HUGE
from tdsl.ir.index import Expr, Index, Range, Tensor, is_guard
from tdsl.ir.loops import INDEX, Assign, For, If, Poll, Value, Variable, While, lesser, number, operate
from tdsl.ir.nest import Shortcut, Write, block_start
from tdsl.ir.task_loops import TaskLoop, Verdict
from tdsl.ir.vector import Lanewise, Pair, sources
from tdsl.ir.verify import verify_vectors
from tdsl.lower.guards import is_speculable
from tdsl.lower.task_loops.forms import Form, LoopGroup

# Generates a nest over a tile. If it is given copies of the nest's body, those stand for the first of its loops.
NestGenerator = Callable[[ScheduledNest, dict[Index, Range], list[Expr] | None], None]

_Bounds = Sequence[tuple[Value, Value]]


class LoopGenerator:
    """Create it before the loop over tiles."""

    def __init__(
        self,
        evaluator: Evaluator,
        group: LoopGroup,
        nests: Sequence[ScheduledNest],
        generate: NestGenerator,
        verified: bool,
    ) -> None:
        self._evaluator, self._code = evaluator, evaluator.code
        self._group, self._nests, self._generate, self._verified = group, nests, generate, verified
        self._unpolled = self._code.variable(number(0), "unpolled")  # nodes evaluated since the last poll, at most
        self._tile: list[tuple[Expr, Expr]] = []
        self._copies: dict[int, list[Expr]] = {}  # of the members that run in vectors across the points

    def tile(self, bounds: _Bounds) -> None:
        code, evaluator, group = self._code, self._evaluator, self._group
        with evaluator.scope(), ExitStack() as loops:
            for point, (start, stop) in zip(group.points, bounds, strict=False):
                loops.enter_context(code.inside(For(at := code.declare(INDEX, "point"), start, stop, [])))
                evaluator.bind(point, at)
            if group.form is Form.VECTORS:
                self._vectors(*bounds[-1])
                return
            if group.form is Form.TILES:
                self._tile = [(evaluator.alias(start), evaluator.alias(stop)) for start, stop in bounds]
            evaluator.registers = Registers(evaluator.ops, group.registers)
            self._members(range(len(self._nests)), 0)

    def _vectors(self, start: Value, stop: Value) -> None:
        """Whole steps of several vectors, and then one masked vector at a time."""
        code, evaluator, group = self._code, self._evaluator, self._group
        index, in_lanes = group.axes[-1].index, [n for n, each in enumerate(self._nests) if group.has_lanes(each.nest)]
        tiling = self._nests[in_lanes[0]].tiling(index)
        assert tiling.lanes
        bodies = {n: vectorise([self._nests[n].nest.body], index, tiling.lanes)[0] for n in in_lanes}
        if self._verified:
            verify_vectors(list(bodies.values()), tiling.lanes)
        for tensor in group.private_in_lanes:
            evaluator.origins[tensor] = (None, number(0))  # its rows have room for whole vectors
        at = code.variable(start, "k")
        for is_whole in (True, False):
            width = tiling.width if is_whole else tiling.lane_count
            with (
                code.inside(While(operate(operate(at, "+", width if is_whole else 1), "<=", stop), [])),
                evaluator.scope(),
            ):
                live = None if is_whole else code.let(lesser(operate(stop, "-", at), number(width)), "live")
                evaluator.bind(index, at)
                evaluator.bind(block_start(index), at)
                evaluator.use_lanes(tiling.lanes, live)
                shifts = [{index: plus(index, offset)} for offset in range(0, width, tiling.lane_count)]
                self._copies = {n: [place_at(body, shift) for shift in shifts] for n, body in bodies.items()}
                evaluator.registers = Registers(evaluator.ops, group.registers, index, len(shifts))
                self._members(range(len(self._nests)), 0)
                code.assign(at, operate(at, "+", width))

    def _members(
        self, numbers: Sequence[int], depth: int, on_exit: Sequence[Assign] = (), last: Assign | None = None
    ) -> None:
        """These stand in `depth` loops or more. A verdict that no point goes on skips the others, and `last`."""
        code, group, registers = self._code, self._group, self._evaluator.registers

        def part_of(n: int) -> TaskLoop | bool:
            around = group.around[n]
            return around[depth] if len(around) > depth else isinstance(self._nests[n].nest.target, Verdict)

        with ExitStack() as if_going_on:
            for part, members in groupby(numbers, part_of):
                if isinstance(part, TaskLoop):
                    self._loop(part, list(members), depth + 1)
                    continue
                assert registers
                if part:
                    registers.start_votes()
                for n in members:
                    self._member(n)
                if part:
                    if_going_on.enter_context(code.inside(If(registers.verdict(), [], list(on_exit))))
            if last:
                code.add(last)

    def _member(self, n: int) -> None:
        """What it computes stays known to later members, until a tensor that it came from changes."""
        evaluator, member, ops = self._evaluator, self._group.members[n], self._evaluator.ops
        if n not in self._copies:
            evaluator.use_lanes(None)
        self._generate(self._nests[n], member.loops(self._tile) if self._tile else {}, self._copies.get(n))
        evaluator.ops = ops
        evaluator.forget({self._nests[n].nest.target})

    def _loop(self, loop: TaskLoop, numbers: list[int], depth: int) -> None:
        code, evaluator = self._code, self._evaluator
        own = [n for n in numbers if len(self._group.around[n]) == depth]
        written = {self._nests[n].nest.target for n in numbers}
        start, stop = evaluator.values([loop.steps.start, loop.steps.stop])
        at, stop = code.variable(start, "step"), code.variable(stop, "stop")
        evaluator.forget(written)
        with code.inside(If(operate(at, "<", stop), [], [])), evaluator.scope():
            roots = [root for n in own for root in self._copies.get(n, [self._nests[n].nest.body])]
            evaluator.values(list(self._invariants(roots, {loop.counter, *written}, set())))
            weight = sum(
                most_nodes(self._nests[n].nest.ranges[n in self._copies :], [self._nests[n].nest.body]) for n in own
            )
            with self._in_blocks(at, stop, max(weight, 1)) as end, code.inside(While(operate(at, "<", end), [])):
                evaluator.bind(loop.counter, at)
                on_exit = [Assign(end, at), Assign(stop, at)]
                self._members(numbers, depth, on_exit, last=Assign(at, operate(at, "+", 1)))

    @contextmanager
    def _in_blocks(self, at: Variable, stop: Variable, weight: int) -> Iterator[Variable]:
        """Gives the end of a block of steps. A poll among the steps would push their state out of its registers."""
        code, unpolled = self._code, self._unpolled
        length, weight = max(MOST_BETWEEN_POLLS // weight, 1), min(weight, MOST_BETWEEN_POLLS)
        with code.inside(While(operate(at, "<", stop), [])):
            first = code.variable(at, "first")
            yield code.variable(lesser(operate(lesser(at, number(HUGE - length)), "+", length), stop), "end")
            steps = operate(operate(at, "-", first), "+", 1)
            code.assign(unpolled, operate(unpolled, "+", operate(steps, "*", weight)))
            code.add(If(operate(unpolled, ">", MOST_BETWEEN_POLLS), [Assign(unpolled, number(0)), Poll()], []))

    def _invariants(self, roots: Sequence[Expr], changing: set[Expr | Tensor], seen: set[Expr]) -> Iterator[Expr]:
        """The largest parts that no step changes, and that may be computed whether or not a step reaches them."""
        for expr in roots:
            if expr in seen or not expr.children or isinstance(expr, Lanewise):
                continue
            seen.add(expr)
            is_steady = self._evaluator.knows(expr.free) and changing.isdisjoint(sources(expr))
            if is_steady and is_speculable(expr) and not (has_reduction(expr) or isinstance(expr, Pair)):
                yield expr
            elif is_guard(expr):
                yield from self._invariants([expr.condition], changing, seen)
            elif isinstance(expr, Shortcut):
                yield from self._invariants([expr.is_unsure, expr.usual], changing, seen)
            else:
                yield from self._invariants([expr.value] if isinstance(expr, Write) else expr.children, changing, seen)
