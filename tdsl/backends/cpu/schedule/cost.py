"""Estimates the cycles that a nest takes under a choice of vectors, unrolling and loop order.

A loop's step is taken to last as long as the slowest of its arithmetic, its loads, its traffic to the
outer caches and its chain of dependent results. The figures are those of a recent x86 or Arm core.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from tdsl.backends.cpu.schedule.windows import sliding_windows
from tdsl.backends.cpu.target import Target
from tdsl.codegen.accumulators import operands
from tdsl.codegen.shuffle import BLOCK, is_column
from tdsl.codegen.tiling import PLAIN, Tiling, Work, constant_length, main_loop
from tdsl.codegen.vectorise import vectorise
from tdsl.ir.analysis.facts import has_read, has_reduction
from tdsl.ir.analysis.linear import COMBINES, ONE, ZERO
from tdsl.ir.analysis.signature import SHORT, TINY, layout, typical
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Expr, Guard, Index, Literal, Range, Read, Reduce, Tensor, Where, integer, walk
from tdsl.ir.nest import ExpPart, InPanel, Nest, Write
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.vector import ByteSum, Lanes, Lanewise, Load, PaddedRead, Pair, Stretched, VectorRead, varies
from tdsl.lower.interior import find_interior
from tdsl.support.records import record

_PER_CYCLE = 2  # instructions, and also loads
_BYTES_PER_CYCLE = 20  # from beyond the core's own caches
_NEW_LINE = 2.0  # cycles, for an access that leaves its last cache line behind
_LOOP_STEP = 1.5
_LOOP_START = 4.0
_SPILL = 2.0  # cycles, for an accumulator that finds no register
_SLIDING_LOAD = 1 / 64  # cycles a byte: a sliding window loads across lines, and from the second cache
_WINDOW = 24  # instructions, to load a padded vector
_STEADY = 6  # instructions, to see that a vector lies within one period
_UNHIDDEN = 0.4  # cycles that the loop itself, and each dependent instruction, add to a step however it is unrolled
_FOLD = 12.0  # of a vector's lanes
_MOST_INSTRUCTIONS = 500  # in one unrolled step. Long code slows the C compiler, so it must earn its place

_Loops = tuple[Range, ...]


@dataclass
class _Load:
    """What some nodes ask of the core, for one unrolled copy."""

    instructions: float = 0
    loads: float = 0
    traffic: float = 0
    size: float = 0
    serial: float = 0  # instructions of one copy, which mostly wait for each other
    # For each access, the indices that walk along its cache lines.
    lines: list[frozenset[Index]] = field(default_factory=list)

    def transpose(self, elements: int) -> None:
        """Takes off what is saved by loading these in blocks, instead of one by one."""
        self.instructions -= elements * 1.25
        self.loads -= elements * 1.75
        self.size -= elements * 0.75


@record
class _Chain:
    """A reduction, whose every step waits for the one before."""

    loops: _Loops
    free: frozenset[Index]
    main: Range
    latency: float
    registers: int


class CostModel:
    """The work in a nest when `vectors` are its vector indices, by the reductions around it and the indices it uses."""

    def __init__(self, nest: Nest, vectors: dict[Index, Lanes], target: Target) -> None:
        self.nest = nest
        self.vectors = vectors
        self.target = target
        self.loads: dict[tuple[_Loops, frozenset[Index]], _Load] = defaultdict(_Load)
        self.chains: list[_Chain] = []
        self.columns: list[tuple[VectorRead, Lanes]] = []
        self.is_futile = False  # one vector stands under another, or a whole loop runs lane by lane
        self._seen: set[Expr] = set()
        self._streamed: set[tuple[Tensor, frozenset[Index]]] = set()
        body = nest.body
        for span in nest.ranges:
            body = _without_guards(body, span)
        for span in nest.ranges:
            if span.index in vectors:
                (body,) = vectorise([body], span.index, vectors[span.index])
        self._visit(body, (), next((vectors[r.index] for r in nest.ranges if r.index in vectors), None))
        vector_reads = [] if has_reduction(body) or nest.ordered else walk(body)
        self.windows = sliding_windows(each for each in vector_reads if isinstance(each, VectorRead))

    def _at(self, expr: Expr, loops: _Loops) -> tuple[_Load, _Loops]:
        depth = max((n + 1 for n, r in enumerate(loops) if r.index in expr.free), default=0)
        return self.loads[loops[:depth], expr.free], loops[:depth]

    def _visit(self, expr: Expr, loops: _Loops, lanes: Lanes | None) -> None:
        if expr in self._seen or not (expr.children and (expr.free or has_reduction(expr))):
            return
        self._seen.add(expr)
        load, loops = self._at(expr, loops)
        children = expr.children
        match expr:
            case Reduce():
                self._reduction(expr, loops, lanes, load)
                return
            case Lanewise():
                assert lanes
                self.is_futile |= has_reduction(expr)
                inner = (*loops, Range(expr.lane, ZERO, integer(lanes.count)))
                self.loads[inner, expr.body.free].instructions += 3
                self._visit(expr.body, inner, None)
                return
            case Stretched():
                load.instructions += _WINDOW / 2
                load.size += _WINDOW / 2
                children = ()
            case PaddedRead():
                load.instructions += _WINDOW
                load.size += _WINDOW
                children = (expr.fill,)
            case Where(guard=Guard.FAST_PATH):
                load.instructions += _STEADY
                load.size += _WINDOW
                children = (expr.then,)
            case Read() | VectorRead():
                self._access(expr, load, loops, lanes)
                children = tuple(filter(has_read, children))
            case Write():
                assert isinstance(expr.place, Read | VectorRead)
                for _ in range(2):  # a store fetches its line, and later writes it back
                    self._streamed.discard((expr.place.tensor, expr.place.free))
                    self._access(expr.place, load, loops, lanes, is_store=True)
                children = (*filter(has_read, expr.place.children), expr.value)
            case _:
                instructions = _instructions(expr, lanes)
                load.instructions += instructions
                load.size += min(instructions, 30)
        for child in children:
            self._visit(child, loops, lanes)

    def _access(
        self, expr: Read | VectorRead, load: _Load, loops: _Loops, lanes: Lanes | None, is_store: bool = False
    ) -> None:
        count = lanes.count if lanes and isinstance(expr, VectorRead) else 1
        load.size += 1
        load.loads += 1
        if isinstance(expr, VectorRead) and expr.step != ONE:
            is_near = isinstance(expr.step, Literal) and abs(expr.step.value) <= TINY
            load.instructions += count / 2 if is_near else count * 1.5
            load.loads += count / 2 if is_near else count * 2
            load.size += count
            if lanes and not loops and not is_store and is_column(expr, lanes):
                self.columns.append((expr, lanes))
        elif isinstance(expr, VectorRead) and expr.tensor.dtype.size < 4 and expr.load is not Load.BYTES:
            load.instructions += 1
        if (expr.tensor, expr.free) in self._streamed:
            return
        self._streamed.add((expr.tensor, expr.free))
        load.lines.append(_along_lines(expr))
        long = [r.index in expr.free for r in (*self.nest.ranges, *loops) if typical(r) > SHORT]
        if all(long) or sum(long) > 1:  # else it is a row that stays in the first cache
            load.traffic += count * expr.tensor.dtype.size / _BYTES_PER_CYCLE

    def _reduction(self, expr: Reduce, loops: _Loops, lanes: Lanes | None, load: _Load) -> None:
        main, inner = expr.ranges[main_loop(expr)], loops + expr.ranges
        roots = [_without_guards(root, main) for root in operands(expr)]
        own = self.vectors.get(main.index)
        if own and varies(expr):
            self.is_futile = True
        elif own:
            roots, lanes = vectorise(roots, main.index, own), own
            load.instructions += _FOLD * (1 if expr.op in COMBINES else 3)
        load.instructions += 2
        step = self.loads[inner, expr.free | {r.index for r in expr.ranges}]
        is_float = expr.body.dtype.kind >= Kind.FLOAT
        instructions = 5 if expr.op not in COMBINES else 3 if is_float and expr.op in ("max", "min") else 1
        step.instructions += instructions
        step.size += instructions
        latency = 4 if is_float or instructions > 1 else 1
        self.chains.append(_Chain(inner, expr.free, main, latency, 1 if expr.op in COMBINES else 2))
        for root in roots:
            self._visit(root, inner, lanes)

    def work(self, order: _Loops, tilings: dict[Index, Tiling]) -> list[Work]:
        """The cycles of each loop's own steps, not counting those of the loops inside it."""
        unrolls = {index: tiling.unroll for index, tiling in tilings.items() if tiling.unroll > 1}

        def copies(free: frozenset[Index]) -> int:
            return math.prod([unroll for index, unroll in unrolls.items() if index in free])

        steps: dict[_Loops, _Load] = defaultdict(_Load)
        stalls: dict[_Loops, float] = defaultdict(float)
        for (loops, free), load in self.loads.items():
            depth = len(order) if loops else max((n + 1 for n, r in enumerate(order) if r.index in free), default=0)
            level, count = order[:depth] + loops, copies(free)
            step = steps[level]
            step.instructions += load.instructions * count
            step.loads += load.loads * count
            step.traffic += load.traffic * count
            step.size += load.size * count
            step.serial += load.instructions
            for along in load.lines:
                if level and (moving := _last_moving(level, tilings)) in free and moving not in along:
                    stalls[level] += _NEW_LINE * copies(free - along)

        rows = _rows(tilings)
        for column, lanes in self.columns:
            in_blocks = any(rows.get(index, 1) % (BLOCK // lanes.size) == 0 for index in _along_lines(column))
            if in_blocks and order[-1].index in column.free:
                steps[order].transpose(copies(column.free) * lanes.count)
        for window in self.windows:
            shared = window.shared(rows) * copies(window.element.free - rows.keys())
            loaded = len(window.offsets) * copies(window.element.free) - shared
            stalls[order] += _SLIDING_LOAD * self.target.vector_bytes * loaded
            steps[order].loads -= shared
        if self.slides(tilings):
            stalls[order] += _SPILL * max(0, 2 * copies(self.nest.body.free) - self.target.registers)

        waits: dict[_Loops, float] = {}
        for chain in self.chains:
            level = order + chain.loops
            held = copies(chain.free | {chain.main.index}) * chain.registers
            stalls[level] += _SPILL * max(0, held + self._operand_registers(chain, unrolls) - self.target.registers)
            waits[level] = max(waits.get(level, 0), chain.latency)
        if self.nest.ordered and order[-1].index in self.nest.ordered and self.nest.is_recurrence:
            waits[order] = 2 + 3 * steps[order].instructions / copies(self.nest.body.free)

        found = []
        for level, step in steps.items():
            bounds = (step.instructions / _PER_CYCLE, step.loads / _PER_CYCLE, step.traffic)
            cycles = max(*bounds, waits.get(level, 0), _LOOP_STEP) + sum(bounds) / 8 + stalls[level]
            cycles += _UNHIDDEN * step.serial + _UNHIDDEN
            cycles *= 1 + (step.size / _MOST_INSTRUCTIONS) ** 2 if unrolls else 1
            per_point = math.prod([_steps_per_value(r, tilings.get(r.index, PLAIN)) for r in level])
            found.append(Work(cycles * per_point, level))
            if level:
                before = per_point / _steps_per_value(level[-1], tilings.get(level[-1].index, PLAIN))
                found.append(Work(_LOOP_START * before * (typical(level[-1]) > TINY), level[:-1]))
        return found

    def slides(self, tilings: dict[Index, Tiling]) -> bool:
        """Whether unrolled rows share the loads of a window."""
        return any(window.shared(_rows(tilings)) for window in self.windows)

    def _operand_registers(self, chain: _Chain, unrolls: dict[Index, int]) -> int:
        """The values that must stay at hand beside the accumulators: one row of the tile's operands, and some spare."""
        tile = [unroll for index, unroll in unrolls.items() if index in chain.free]
        step = self.loads[chain.loops, chain.free | {r.index for r in chain.loops if r.index not in chain.free}]
        return (min(tile) if len(tile) > 1 else 1) + (1 if step.instructions <= 1 else 3)


def total_cycles(work: list[Work] | tuple[Work, ...]) -> float:
    return sum(each.cycles * math.prod(map(typical, each.ranges)) for each in work)


def _rows(tilings: dict[Index, Tiling]) -> dict[Index, int]:
    """The copies of each index that is unrolled without vectors."""
    return {index: tiling.unroll for index, tiling in tilings.items() if not tiling.lanes}


def _without_guards(root: Expr, span: Range) -> Expr:
    """Most steps of a loop fall in its interior."""
    found = None if typical(span) <= TINY else find_interior([root], span, (), lambda term: span.index not in term.free)
    return found.roots[0] if found else root


def _instructions(expr: Expr, lanes: Lanes | None) -> float:
    if isinstance(expr, ByteSum):
        return 7
    if isinstance(expr, Pair):
        return 0
    if isinstance(expr, ExpPart):
        return 40 * 8 // expr.dtype.size
    if not isinstance(expr, Apply):
        return 1
    if expr.dtype is DType.int64 and not varies(expr) and not has_read(expr) and expr.op in ("add", "sub", "mul"):
        return 0.25
    instructions = PRIMITIVES[expr.op].cost * (4 if expr.args[-1].dtype.kind is Kind.COMPLEX else 1)
    if expr.op in ("floordiv", "mod"):
        is_lane_by_lane = expr.dtype.kind is Kind.INTEGER
    else:
        is_lane_by_lane = instructions >= (100 if expr.dtype is DType.float32 else 40)
    return instructions * (lanes.count if lanes and is_lane_by_lane and varies(expr) else 1)


def _along_lines(expr: Read | VectorRead) -> frozenset[Index]:
    """The indices whose steps stay on, or run straight on from, the cache line that the access is in."""
    found: frozenset[Index] = frozenset()
    is_panel = any(isinstance(s, InPanel) for s in expr.subscripts)
    for axis in reversed(layout(expr.tensor).order):
        length = expr.tensor.shape[axis]
        found |= expr.subscripts[axis].free
        if not is_panel and not (isinstance(length, Literal) and length.value.real <= TINY):
            break
    return found


def _last_moving(level: _Loops, tilings: dict[Index, Tiling]) -> Index:
    """The innermost index whose loop has more than a few steps."""
    moving = (r for r in reversed(level) if typical(r) > max(TINY, tilings.get(r.index, PLAIN).width))
    return next(moving, level[-1]).index


def _steps_per_value(span: Range, tiling: Tiling) -> float:
    length = typical(span)
    if has_read(span.start) or has_read(span.stop):  # often short, and hardly ever whole steps
        return 1 / tiling.width + (tiling.unroll * 2 / length if tiling.width > 1 else 0)
    if length > SHORT and constant_length(span) is None:
        return 1 / tiling.width
    whole, rest = divmod(length, tiling.width)
    careful = math.ceil(rest / tiling.lane_count)
    return (whole + careful * (1.3 if tiling.lanes else 1) * (0.7 if tiling.unroll > 1 else 1)) / max(length, 1)
