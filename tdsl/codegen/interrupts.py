"""Where a loop polls for Ctrl-C: before each step if a step may take long, and otherwise between blocks of steps."""

import math
from collections.abc import Sequence
from functools import cache

from tdsl.ir.analysis.facts import has_reduction, is_plain, per_node
from tdsl.ir.analysis.signature import LONG, SHORT, is_tiny, most
from tdsl.ir.index import Apply, Expr, Index, Random, Range, Reduce
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.selections import candidate_of, ordering
from tdsl.support.records import record

MOST_BETWEEN_POLLS = 2**24  # nodes evaluated
_SHORTEST_BLOCK = 64  # steps
_COSTLY_WEIGHT = (
    256  # nodes that a costly function counts as: it may call the C library for each lane, as sin(1e9) does
)


@record
class Polling:
    """For the loop over `span`, around the `inner` loops and `roots`. With `is_tiled` it covers only one tile."""

    span: Range
    inner: tuple[Range, ...]
    roots: Sequence[Expr]
    is_tiled: bool

    def polls_each_step(self) -> bool:
        return self._terms() > (LONG**2 // 2 if self.is_tiled else MOST_BETWEEN_POLLS if is_tiny(self.span) else LONG)

    def block(self, width: int) -> int | None:
        """How many values to take between polls, as a multiple of `width`; None if the loop may run in one go.

        A block's length always fits in int64, which that of a range whose bounds are data may not.
        """
        if self.is_tiled or most(self.span) <= SHORT or (self.polls_each_step() and is_plain(self.span)):
            return None
        steps = max(MOST_BETWEEN_POLLS // (self._terms() * sum(map(_weight, self.roots))), _SHORTEST_BLOCK)
        length = width << steps.bit_length() - 1
        return length if most(self.span) > length else None

    def _terms(self) -> int:
        """An upper bound on the iterations of the loops inside one step."""

        @cache
        def terms(expr: Expr, moving: frozenset[Index]) -> int:
            if not (has_reduction(expr) and expr.free & moving):
                return 1
            if isinstance(expr, Reduce) and candidate_of(expr) and moving.isdisjoint(ordering(expr).free):
                return 1  # it polls while it finds its order, which the later steps then share
            own = expr.ranges if isinstance(expr, Reduce) else ()
            moving |= {r.index for r in own}
            return math.prod(map(most, own)) * max([terms(child, moving) for child in expr.children])

        moving = frozenset(r.index for r in (self.span, *self.inner))
        return max(math.prod(map(most, self.inner)) * max(terms(root, moving) for root in self.roots), 1)


def most_nodes(ranges: Sequence[Range], roots: Sequence[Expr]) -> int:
    """An upper bound on the nodes that some loops around `roots` evaluate."""
    return math.prod(map(most, ranges)) * sum(_terms_in(root) * _weight(root) for root in roots)


@per_node
def _terms_in(expr: Expr) -> int:
    own = math.prod(map(most, expr.ranges)) if isinstance(expr, Reduce) else 1
    return own * max([_terms_in(child) for child in expr.children], default=1)


@per_node
def _weight(expr: Expr) -> int:
    is_costly = isinstance(expr, Apply) and PRIMITIVES[expr.op].cost >= PRIMITIVES["sin"].cost
    is_costly |= isinstance(expr, Random)
    return (_COSTLY_WEIGHT if is_costly else 1) + sum([_weight(child) for child in expr.children])
