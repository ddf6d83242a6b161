"""Chooses each nest's vector indices, unrolling, packing and loop order, by the estimate of its cycles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tdsl.backends.cython.estimate import Survey, total_cycles
from tdsl.backends.cython.pack import pack, packable
from tdsl.backends.cython.target import Target
from tdsl.codegen.accumulators import operands
from tdsl.codegen.tiling import PLAIN, Schedule, Tiling, Work, constant_length, main_loop
from tdsl.codegen.vectorize import Lanes, byte_sum
from tdsl.lang.dtype import DType
from tdsl.lang.ir import Expr, Index, Literal, Range, Read, Reduce, Tensor, cast, walk
from tdsl.lower.nests import Nest, Write
from tdsl.lower.order import allowed_order
from tdsl.passes.algebra import ZERO, slope
from tdsl.passes.facts import has_reduction
from tdsl.passes.signature import TINY, Array, is_tiny, typical

_VECTOR_UNROLLS = (1, 2, 4, 8)
_ROW_UNROLLS = (2, 4, 6, 8)
_PRICE_OF_DOUBLING = 1.02  # twice the code must save at least this
_SHARED_LOADS = 4  # that make unrolling worthwhile outside a reduction
_MOST_CANDIDATES = 8  # indices that are tried in combination


@dataclass(frozen=True, eq=False)
class _Choice:
    survey: Survey
    tilings: dict[Index, Tiling]
    order: tuple[Range, ...]
    packed: Index | None = None
    packing: float = 0

    @cached_property
    def work(self) -> list[Work]:
        return self.survey.work(self.order, self.tilings)

    @cached_property
    def cycles(self) -> float:
        return total_cycles(self.work) + self.packing


def schedule(nest: Nest, target: Target, unavailable: set[Tensor]) -> Schedule:
    """`unavailable` are the tensors that are not complete before the nest's group starts, and so cannot be packed."""
    return _Scheduler(nest, target, unavailable).run()


class _Scheduler:
    def __init__(self, nest: Nest, target: Target, unavailable: set[Tensor]) -> None:
        self.nest = nest
        self.target = target
        self.unavailable = unavailable
        self.reductions: dict[Index, list[Reduce]] = {}
        self.spans = {r.index: r for r in nest.ranges if self._may_tile(r)}
        for expr in walk(nest.body):
            if isinstance(expr, Reduce):
                main = expr.ranges[main_loop(expr)]
                self.spans[main.index] = main
                self.reductions.setdefault(main.index, []).append(expr)

        self.rows = {index for index, span in self.spans.items() if self._gains_from_unrolling(span)}

    def _gains_from_unrolling(self, span: Range) -> bool:
        """Copies side by side must share loads, or fill each other's waits. Else they only add streams and code."""
        nest, index = self.nest, span.index
        if index in nest.ordered:
            return False
        if is_tiny(span) or index in self.reductions or (nest.is_recurrence and nest.ranges[-1].index in nest.ordered):
            return True
        inner = [
            r.index for found in self.reductions.values() for each in found if index in each.free for r in each.ranges
        ]
        shared = [each for each in nest.accesses if each.free and index not in each.free]
        return any(each.free.intersection(inner) for each in shared) or (not inner and len(shared) >= _SHARED_LOADS)

    def run(self) -> Schedule:
        best = _Choice(Survey(self.nest, {}, self.target), {}, self.nest.ranges)
        # Of equal choices the first wins, so inner loops come first.
        first = sorted(self.spans, key=lambda index: typical(self.spans[index]))[::-1][:_MOST_CANDIDATES]
        best = _cheapest([best, *(choice for index in first for choice in self._vectors(best, index, first))])
        for index in self.reductions:
            if not best.tilings.get(index, PLAIN).lanes:
                best = _cheapest([best, *self._vectors(best, index, [])])
        for _ in range(2):
            best = _cheapest([best, *(row for index in first for row in self._rows(best, index))])
        return self._finish(best)

    def _may_tile(self, span: Range) -> bool:
        nest = self.nest
        if any(span.index in r.start.free | r.stop.free for r in nest.ranges):
            return False
        if span.index not in nest.ordered:
            return True
        # The last loop of an update keeps the order if its neighbouring values go to different places.
        slopes = [slope(subscript, span.index) for subscript in nest.place.subscripts]
        apart = any(isinstance(rise, Literal) and rise != ZERO for rise in slopes)
        return not nest.is_recurrence and span.index == nest.ordered[-1] and apart

    def _vectors(self, base: _Choice, index: Index, rows: list[Index]) -> Iterator[_Choice]:
        """`base` with `index` in vectors, and perhaps one of `rows` unrolled."""
        span = self.spans[index]
        for lanes in self._lanes(index):
            vectors = base.survey.vectors | {index: lanes}
            start = replace(base, survey=Survey(base.survey.nest, vectors, self.target))
            if index in start.survey.ignored:
                return
            starts = [start]
            if base.packed is None and lanes.size > 1 and (found := packable(self.nest, index, self.unavailable)):
                packed, fillers = pack(self.nest, found, index, lanes.count)
                packing = sum(total_cycles(self._filler(each, index, Tiling(1, lanes)).work) for each in fillers)
                starts.append(replace(base, survey=Survey(packed, vectors, self.target), packed=index, packing=packing))
            for start in starts:
                for unroll in _VECTOR_UNROLLS:
                    if unroll == 1 or unroll * lanes.count <= typical(span):
                        choice = self._with(start, index, Tiling(unroll, lanes))
                        yield choice
                        yield from (each for row in rows for each in self._rows(choice, row))

    def _rows(self, base: _Choice, index: Index) -> Iterator[_Choice]:
        if index in base.tilings or index not in self.rows:
            return
        length = typical(self.spans[index])
        exact = constant_length(self.spans[index])
        for unroll in (length,) if exact and exact <= TINY else _ROW_UNROLLS:
            if unroll <= length:
                yield self._with(base, index, Tiling(unroll))

    def _with(self, base: _Choice, index: Index, tiling: Tiling) -> _Choice:
        tilings = base.tilings | {index: tiling}
        return replace(base, tilings=tilings, order=self._order(tilings))

    def _order(self, tilings: dict[Index, Tiling]) -> tuple[Range, ...]:
        """The vector index goes innermost, but in a register tile the rows do, so that its panel stays in cache."""
        nest = self.nest

        def depth(span: Range) -> int:
            tiling = tilings.get(span.index, PLAIN)
            return 1 if tiling.lanes else 2 if tiling.unroll > 1 and has_reduction(nest.body) else 0

        if nest.is_recurrence and nest.ranges[-1].index in nest.ordered:
            return nest.ranges
        return allowed_order(nest, sorted(nest.ranges, key=depth))

    def _lanes(self, index: Index) -> list[Lanes]:
        reductions = self.reductions.get(index, [])
        roots = [root for each in reductions for root in operands(each)]
        results = [each.dtype for each in reductions] + [root.dtype for root in roots]
        wide = _has_wide_values(roots or [self.nest.body], index) or any(dtype.size == 8 for dtype in results)
        wide |= not reductions and self.nest.target.dtype.size == 8
        found = [Lanes(self.target.vector_bytes // size, size) for size in ((4, 8) if wide else (4,))]
        found = [lanes for lanes in found if all(map(lanes.holds, results))]
        if reductions and all(r.op == "sum" and r.dtype is DType.int32 and byte_sum(r.body, index) for r in reductions):
            found.append(Lanes(self.target.vector_bytes, 1))
        return found

    def _filler(self, nest: Nest, index: Index, tiling: Tiling) -> Schedule:
        assert tiling.lanes
        tilings = {index: tiling}
        work = Survey(nest, {index: tiling.lanes}, self.target).work(nest.ranges, tilings)
        return Schedule(nest, tilings, tuple(work))

    def _finish(self, best: _Choice) -> Schedule:
        nest, fillers = self.nest, list[Schedule]()
        if (index := best.packed) is not None:
            tiling = best.tilings[index]
            nest, packs = pack(nest, packable(nest, index, self.unavailable), index, tiling.width)
            fillers = [self._filler(each, index, tiling) for each in packs]
        tilings = {
            index: replace(tiling, overlaps=self._may_overlap(index, tiling)) for index, tiling in best.tilings.items()
        }
        return Schedule(replace(nest, ranges=best.order), tilings, tuple(best.work), tuple(fillers))

    def _may_overlap(self, index: Index, tiling: Tiling) -> bool:
        """Whether doing some values twice is harmless, and better than finishing them one by one."""
        nest = self.nest
        if tiling.lanes or not has_reduction(nest.body):
            return False
        if index in self.reductions:
            return all(each.op not in ("sum", "prod") for each in self.reductions[index])
        in_place = any(_may_be_the_target(each, nest) for each in nest.accesses)
        return not nest.ordered and nest.write.op is None and not in_place


def _cheapest(choices: list[_Choice]) -> _Choice:
    def price(choice: _Choice) -> float:
        doublings = sum(math.log2(tiling.unroll) for tiling in choice.tilings.values())
        return choice.cycles * math.pow(_PRICE_OF_DOUBLING, doublings)

    return min(choices, key=price)


def _has_wide_values(roots: list[Expr], index: Index) -> bool:
    """Whether any value that changes with `index` takes 8 bytes. Subscripts do not count: they stay scalar."""
    pending, seen = list(roots), set()
    while pending:
        expr = pending.pop()
        if expr in seen or index not in expr.free or expr == cast(index, DType.int32):
            continue
        if expr.dtype.size == 8:
            return True
        seen.add(expr)
        pending += [expr.value] if isinstance(expr, Write) else [] if isinstance(expr, Read) else expr.children
    return False


def _may_be_the_target(element: Read, nest: Nest) -> bool:
    """Whether the caller could give this input as the nest's result too."""
    tensor, target = element.tensor, nest.target
    arrays = isinstance(tensor, Array) and isinstance(target, Array) and tensor != target
    return arrays and (tensor.dtype, element.subscripts) == (target.dtype, nest.place.subscripts)
