"""Chooses each nest's vector indices, unrolling, packing and loop order, by the estimate of its cycles."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tdsl.backends.cpu.schedule.cost import CostModel, total_cycles
from tdsl.backends.cpu.schedule.legality import Legality
from tdsl.backends.cpu.schedule.pack import is_scattered, pack, packable
from tdsl.backends.cpu.target import Target
from tdsl.codegen.shuffle import BLOCK
from tdsl.codegen.tiling import PLAIN, Schedule, Tiling, Work, constant_length, copies_in
from tdsl.codegen.vectorise import step_along
from tdsl.ir.analysis.facts import has_reduction, node_count, reads
from tdsl.ir.analysis.linear import ONE
from tdsl.ir.analysis.signature import TINY, typical
from tdsl.ir.index import Index, Range, Tensor
from tdsl.ir.nest import Nest
from tdsl.ir.vector import Lanes
from tdsl.lower.complex_parts import in_parts
from tdsl.lower.order import allowed_order
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity

_VECTOR_UNROLLS = (1, 2, 4, 8)
_ROW_UNROLLS = (2, 4, 6, 8)
_PRICE_OF_DOUBLING = 1.02  # twice the code must save at least this
_MOST_COPIES = 32  # of a nest's body: as many sums as registers can hold
_MOST_NODES = 5000  # in those copies together
_ROW_PANEL = 8
_MOST_CANDIDATES = 8  # indices that are tried in combination


@entity
class _Choice:
    survey: CostModel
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


def schedule(nest: Nest, target: Target, unavailable: set[Tensor], most_copies: int = _MOST_COPIES) -> Schedule:
    """`unavailable` are the tensors that are not complete before the nest's group starts, and so cannot be packed."""
    return _Scheduler(in_parts(nest), target, unavailable, most_copies).run()


class _Scheduler:
    def __init__(self, nest: Nest, target: Target, unavailable: set[Tensor], most_copies: int) -> None:
        self.nest = nest
        self.target = target
        self.unavailable = unavailable
        self.most_copies = min(most_copies, max(_MOST_NODES // node_count(nest.body), 1))
        self.freedom = Legality(nest, target)

    def run(self) -> Schedule:
        best = _Choice(CostModel(self.nest, {}, self.target), {}, self.nest.ranges)
        # Of equal choices the first wins, so inner loops come first.
        first = sorted(self.freedom.spans, key=lambda index: typical(self.freedom.spans[index]))[::-1][
            :_MOST_CANDIDATES
        ]
        best = _cheapest([best, *(choice for index in first for choice in self._vectors(best, index, first))])
        for index in self.freedom.reductions:
            if not best.tilings.get(index, PLAIN).lanes:
                best = _cheapest([best, *self._vectors(best, index, [])])
        for _ in range(2):
            best = _cheapest([best, *(row for index in first for row in self._rows(best, index))])
        if best.survey.slides(best.tilings):  # a window's rows share most when they are unrolled along two axes
            vectors = replace(best, tilings={index: each for index, each in best.tilings.items() if each.lanes})
            singles = [(index, row) for index in first for row in self._rows(vectors, index)]
            pairs = (
                pair for one, row in singles for index in first[: first.index(one)] for pair in self._rows(row, index)
            )
            best = _cheapest([best, *pairs])
        return self._finish(best)

    def _vectors(self, base: _Choice, index: Index, rows: list[Index]) -> Iterator[_Choice]:
        """`base` with `index` in vectors, and perhaps one of `rows` unrolled."""
        span = self.freedom.spans[index]
        holds_sums = index not in self.freedom.reductions and has_reduction(self.nest.body)
        for lanes in self.freedom.lanes(index):
            vectors = base.survey.vectors | {index: lanes}
            start = replace(base, survey=CostModel(base.survey.nest, vectors, self.target))
            if start.survey.is_futile:
                continue
            starts = [start]
            if base.packed is None and lanes.size > 1 and (found := packable(self.nest, index, self.unavailable)):
                packed, fillers = pack(self.nest, found, index, lanes.count)
                packing = sum(total_cycles(self._filler(each, index, Tiling(1, lanes)).work) for each in fillers)
                starts.append(
                    replace(base, survey=CostModel(packed, vectors, self.target), packed=index, packing=packing)
                )
            for start in starts:
                for unroll in self._affordable(start, index, _VECTOR_UNROLLS):
                    if unroll == 1 or (unroll * lanes.count <= typical(span) and (unroll < 8 or holds_sums)):
                        choice = self._with(start, index, Tiling(unroll, lanes))
                        yield choice
                        yield from (each for row in rows for each in self._rows(choice, row))

    def _rows(self, base: _Choice, index: Index) -> Iterator[_Choice]:
        if index in base.tilings or index not in self.freedom.rows:
            return
        length = typical(self.freedom.spans[index])
        exact = constant_length(self.freedom.spans[index])
        for unroll in self._affordable(base, index, (length,) if exact and exact <= TINY else _ROW_UNROLLS):
            if unroll <= length:
                yield self._with(base, index, Tiling(unroll))

    def _affordable(self, base: _Choice, index: Index, unrolls: tuple[int, ...]) -> list[int]:
        others = {each: tiling for each, tiling in base.tilings.items() if each != index}
        return [n for n in unrolls if copies_in(self.nest, others | {index: Tiling(n)}) <= self.most_copies]

    def _with(self, base: _Choice, index: Index, tiling: Tiling) -> _Choice:
        tilings = base.tilings | {index: tiling}
        return replace(base, tilings=tilings, order=self._order(tilings))

    def _order(self, tilings: dict[Index, Tiling]) -> tuple[Range, ...]:
        """The vector index goes innermost, but in a register tile the rows do, so that its panel stays in cache."""
        nest = self.nest

        def depth(span: Range) -> tuple[int, int]:
            tiling = tilings.get(span.index, PLAIN)
            if not tiling.lanes and tiling.unroll > 1 and has_reduction(nest.body):
                return 2, -typical(span)  # the longer operand then passes through the cache once
            return int(bool(tiling.lanes)), 0

        if nest.is_recurrence and nest.ranges[-1].index in nest.ordered:
            return nest.ranges
        return allowed_order(nest, sorted(nest.ranges, key=depth))

    def _filler(self, nest: Nest, index: Index, tiling: Tiling) -> Schedule:
        assert tiling.lanes
        tilings, last = {index: tiling}, nest.ranges[-1]
        (source,) = reads(nest.write.value)
        if (
            last.index != index
            and step_along(source, last.index) == ONE
            and source.tensor.dtype.size == tiling.lanes.size
        ):
            tilings[last.index] = Tiling(BLOCK // tiling.lanes.size)  # to transpose in registers
        work = CostModel(nest, {index: tiling.lanes}, self.target).work(nest.ranges, tilings)
        return Schedule(nest, tilings, tuple(work))

    def _finish(self, best: _Choice) -> Schedule:
        nest, fillers = self.nest, list[Schedule]()
        bytewise = [index for index, tiling in best.tilings.items() if tiling.lanes and tiling.lanes.size == 1]
        for index, tiling in best.tilings.items():
            found = packable(nest, index, self.unavailable) if best.packed else {}
            found = {
                each: loops for each, loops in found.items() if each.free.isdisjoint(bytewise)
            }  # bytes stay adjacent
            if index != best.packed:
                # The rows of a register tile are read a scalar at a time, and need packing only if those lie far apart.
                found = {each: loops for each, loops in found.items() if not tiling.lanes and is_scattered(each, loops)}
                tiling = Tiling(_ROW_PANEL * 8 // self.target.vector_bytes, Lanes(self.target.vector_bytes // 8, 8))
            nest, packs = pack(nest, found, index, tiling.width)
            fillers += [self._filler(each, index, tiling) for each in packs]
        tilings = {  # a vector that went back would straddle two panels
            index: replace(tiling, overlaps=self.freedom.may_overlap(index, tiling) and not (tiling.lanes and fillers))
            for index, tiling in best.tilings.items()
        }
        slides = best.survey.slides(tilings)
        return Schedule(replace(nest, ranges=best.order), tilings, tuple(best.work), tuple(fillers), slides=slides)


def _cheapest(choices: list[_Choice]) -> _Choice:
    def price(choice: _Choice) -> float:
        doublings = sum(math.log2(tiling.unroll) for tiling in choice.tilings.values())
        return choice.cycles * math.pow(_PRICE_OF_DOUBLING, doublings)

    return min(choices, key=price)
