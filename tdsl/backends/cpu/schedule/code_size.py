"""Keeps a large kernel's code within a budget, since the C compiler's time is about proportional to it."""

import math
from collections.abc import Callable, Sequence

from tdsl.backends.cpu.schedule.nest_plan import NestPlan
from tdsl.codegen.tiling import Tiling, copies_in
from tdsl.ir.analysis.facts import node_count

_BUDGET = 2500  # nodes, in all their copies: about two seconds of building
_LEAST_GAIN = 0.25  # the share of the kernel's cycles that a whole budget of further code must save
_FEWER_COPIES = (1, 4)  # the limits on unrolling that are tried


def within_budget(plans: Sequence[NestPlan], replan: Callable[[int, int], NestPlan]) -> list[NestPlan]:
    """Unrolling is taken from the nests where it saves least, such as the elementwise ones beside a matrix product.

    `replan(n, copies)` schedules nest `n` with at most so many unrolled copies.
    """
    found = list(plans)
    excess, cycles = sum(map(_size, found)) - _BUDGET, sum(each.cycles for each in found)
    hottest = max([each.cycles for each in found], default=0)
    # A length that is taken as typical may be far out, so a nest whose operands are worth packing is never cold.
    cold = [n for n, each in enumerate(found) if each.cycles < hottest / 2 and not each.copies]
    for n in sorted(cold, key=lambda n: found[n].cycles / _size(found[n])):
        copies = copies_in(found[n].nest, found[n].applied.tilings)
        for smaller in (replan(n, most) for most in _FEWER_COPIES if most < copies and excess > 0):
            saved = _size(found[n]) - _size(smaller)
            if smaller.cycles - found[n].cycles < cycles * _LEAST_GAIN * saved / _BUDGET:
                found[n], excess = smaller, excess - saved
                break
    return found


def _size(plan: NestPlan) -> int:
    def copies(tiling: Tiling) -> int:
        """Those of a whole step, perhaps of a narrower one, and of the remainder."""
        return 1 if tiling.width == 1 else tiling.unroll + 1 + (tiling.lanes is not None and tiling.unroll > 2)

    return node_count(plan.applied.nest.body) * math.prod(map(copies, plan.applied.tilings.values()))
