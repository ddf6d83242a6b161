"""Whether the C compiler should interleave the instructions of unrolled copies."""

import math
from collections.abc import Sequence

from tdsl.backends.cpu.target import Target
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.index import Apply, Expr, Random, walk
from tdsl.ir.nest import ComplexPart
from tdsl.ir.primitives import PRIMITIVES


def interleaving_pays(nests: Sequence[ScheduledNest], target: Target) -> bool:
    """It hides the latency of a polynomial, as in y[i] = tanh(x[i]), but takes more registers.

    So it is left off where a register tile needs most of them, as in y[i,j] = tanh(sum_k a[i,k]*b[k,j]).
    """
    sums = [math.prod(t.unroll for t in each.tilings.values()) for each in nests if has_reduction(each.nest.body)]
    has_polynomial = any(expr.free and _is_polynomial(expr) for each in nests for expr in walk(each.nest.body))
    return has_polynomial and max(sums, default=0) <= target.registers // 2


def _is_polynomial(expr: Expr) -> bool:
    """A cheaper function is a few instructions, and a costlier one has branches or calls the C library."""
    if isinstance(expr, Apply):
        return 12 <= PRIMITIVES[expr.op].cost < 30
    return isinstance(expr, ComplexPart | Random)
