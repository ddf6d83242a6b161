"""Which orders are found in parts (see tdsl/passes/ranks/tables.py), and how long those are."""

import math
from collections.abc import Sequence

from tdsl.ir.analysis.facts import has_reduction, reads
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.analysis.signature import LONG, SHORT, CallerArray, at_most, most
from tdsl.ir.index import Expr, Range, Reduce, integer
from tdsl.ir.selections import as_length, ordering
from tdsl.passes.split import Parts

_SHORTEST_PART = 2048  # values. Those of a few dozen orders stay in the second cache
_VALUES_A_PLACE = 64  # in a part, so that sorting its first places, and storing them, is little beside reading it


def order_parts(selection: Reduce, axes: Sequence[Range], places: Expr) -> Parts | None:
    """Parts give threads work where orders are few. They also keep computed values from being stored for whole rows."""
    (whole,), order = selection.ranges, ordering(selection)
    if most(whole) <= LONG or at_most(places) > LONG:
        return None
    is_computed = has_reduction(order.body) or not all(isinstance(each.tensor, CallerArray) for each in reads(order))
    if not is_computed and math.prod(map(most, axes)) > SHORT:
        return None
    return Parts(whole, as_length(apply("max", times(places, integer(_VALUES_A_PLACE)), integer(_SHORTEST_PART))))
