"""A greedy search for a nest's cheapest candidate schedule."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tdsl.backends.cpu.schedule.candidates import Candidates
from tdsl.backends.cpu.schedule.cost import CostModel
from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.ir.analysis.signature import is_tiny
from tdsl.ir.index import Index

_PRICE_OF_DOUBLING = 1.02  # twice the code must save at least this

_Priced = tuple[float, Schedule]


def best_schedule(candidates: Candidates, model: CostModel) -> Schedule:
    """First a vector index together with an unrolled one, then vectors for other reductions, then more unrolling."""

    def priced(schedule: Schedule) -> _Priced:
        doublings = sum([math.log2(tiling.unroll) for _, tiling in schedule.tilings])
        return model.cycles(schedule) * math.pow(_PRICE_OF_DOUBLING, doublings), schedule

    def cheapest(so_far: _Priced, others: Iterable[Schedule]) -> _Priced:
        return min([so_far, *map(priced, others)], key=lambda each: each[0])  # of equals, the first

    def with_vectors(base: Schedule, index: Index, unrolled: Sequence[Index]) -> Iterator[Schedule]:
        for vector in candidates.vectorised(base, index):
            if not model.wastes_vectors(vector):
                for start in candidates.packed(vector, index):
                    for wide in candidates.widened(start, index):
                        yield wide
                        yield from with_unrolling(wide, unrolled)

    def with_unrolling(base: Schedule, indices: Sequence[Index]) -> list[Schedule]:
        return [each for index in indices for each in candidates.unrolled(base, index)]

    def along_reductions(best: _Priced) -> _Priced:
        for index in candidates.reduced:
            if index not in dict(_only_vectors(best[1]).tilings):
                best = cheapest(best, with_vectors(best[1], index, ()))
        return best

    indices, plain = candidates.indices, Schedule.plain(candidates.nest)
    first = cheapest(priced(plain), [each for index in indices for each in with_vectors(plain, index, indices)])
    if candidates.nest.is_recurrence and first[1] != plain:
        # In h[b,t] = a*h[b,t-1] + ..., copies of b hide each other's latency as lanes do, and need no gathers.
        first = cheapest(first, with_unrolling(plain, indices))
    best = along_reductions(first)
    if len(candidates.reduced) > 1 and best is first:
        # In sum_k a[i,k] / sum_k b[i,k], vectors along one sum lose to vectors across i, but along both they win.
        best = cheapest(best, [along_reductions(priced(plain))[1]])
    if any(is_tiny(candidates.legality.loops[index]) for index, _ in best[1].tilings):
        # With four s in sum_e x[s,e]*w[o,e], several vectors of e leave no registers for the o that could share x.
        narrowed = [(i, replace(t, unroll=1) if i in candidates.reduced else t) for i, t in best[1].tilings]
        best = cheapest(best, with_unrolling(replace(best[1], tilings=tuple(narrowed)), indices))
    for _ in range(2):
        best = cheapest(best, with_unrolling(best[1], indices))
    if model.shares_window_loads(best[1]):
        # The copies of sum_{r,s} x[i+r,j+s,c]*w[r,s,c] share most with both i and j unrolled, which is no greedy step.
        vectors = _only_vectors(best[1])
        for n, index in enumerate(indices):
            for single in candidates.unrolled(vectors, index):
                best = cheapest(best, with_unrolling(single, indices[:n]))
    return replace(candidates.completed(best[1]), lockstep=model.shares_window_loads(best[1]))


def _only_vectors(schedule: Schedule) -> Schedule:
    return replace(schedule, tilings=tuple([(index, tiling) for index, tiling in schedule.tilings if tiling.lanes]))
