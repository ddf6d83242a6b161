"""Keeps a large kernel's code within a budget, since its build takes about as long as its code is."""

import math
from collections.abc import Callable, Sequence

from tdsl.codegen.tiling import Schedule, Tiling, copies_in
from tdsl.ir.analysis.facts import node_count
from tdsl.ir.analysis.signature import typical
from tdsl.ir.index import Size

_BUDGET = 2500  # nodes, in all their copies: about two seconds of building
_LEAST_GAIN = 0.25  # the share of the kernel's cycles that a whole budget of further code must save
_LEANER = (1, 4)  # unrolled copies


def within_budget(schedules: Sequence[Schedule], again: Callable[[int, int], Schedule]) -> list[Schedule]:
    """Unrolling is taken from the nests where it saves least, such as the elementwise ones beside a matrix product.

    `again(n, copies)` schedules nest `n` with at most so many unrolled copies.
    """
    found = list(schedules)
    excess, cycles = sum(map(_size, found)) - _BUDGET, sum(map(_cycles, found))
    hottest = max(map(_cycles, found), default=0)
    cool = [n for n, each in enumerate(found) if _cycles(each) < hottest / 2]
    for n in sorted(cool, key=lambda n: _cycles(found[n]) / _size(found[n])):
        copies = copies_in(found[n].nest, found[n].tilings)
        for lean in (again(n, most) for most in _LEANER if most < copies and excess > 0):
            saved = _size(found[n]) - _size(lean)
            if _cycles(lean) - _cycles(found[n]) < cycles * _LEAST_GAIN * saved / _BUDGET:
                found[n], excess = lean, excess - saved
                break
    return found


def _size(schedule: Schedule) -> int:
    def copies(tiling: Tiling) -> int:
        """A whole step, perhaps a narrower one, and the careful one."""
        return 1 if tiling.width == 1 else tiling.unroll + 1 + (tiling.lanes is not None and tiling.unroll > 2)

    return node_count(schedule.nest.body) * math.prod(map(copies, schedule.tilings.values()))


def _cycles(schedule: Schedule) -> float:
    """Cutting a range into parts adds a loop, but no work."""
    return sum(
        each.cycles
        * math.prod(typical(r) for r in each.ranges if not (isinstance(r.stop, Size) and r.stop.counts_parts))
        for each in schedule.work
    )
