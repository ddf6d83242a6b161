"""Which tilings a nest allows, and which of those can pay."""

from tdsl.backends.cpu.target import Target
from tdsl.codegen.accumulators import operands
from tdsl.codegen.tiling import DEEPEST_COPIED, Tiling, main_loop
from tdsl.codegen.vectorise import byte_sum, step_along
from tdsl.ir.analysis.facts import has_reduction, reduction_depth
from tdsl.ir.analysis.linear import ONE, ZERO, slope
from tdsl.ir.analysis.signature import CallerArray, is_tiny
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Reduce, cast, walk
from tdsl.ir.nest import Nest, Write
from tdsl.ir.vector import Lanes

_MOST_REDUCTIONS = 6  # of one nest that may be tiled; the others share the vectors of its own loops
_WIDE_STEP = 4  # vectors: the remainder of such a step would take several narrower ones
_SHARED_LOADS = 4  # that make unrolling worthwhile outside a reduction


class Legality:
    """`spans` has the loops that may be tiled, and `rows` those of them that gain from unrolling alone."""

    def __init__(self, nest: Nest, target: Target) -> None:
        self.nest = nest
        self.target = target
        self.reductions: dict[Index, list[Reduce]] = {}  # by the index of their main loop
        self.spans = {r.index: r for r in nest.ranges if self._may_tile(r)}
        self._sums = [expr for expr in walk(nest.body) if isinstance(expr, Reduce)]
        for expr in self._sums:
            if not expr.in_order:
                main = expr.ranges[main_loop(expr)]
                self.spans[main.index] = main
                self.reductions.setdefault(main.index, []).append(expr)
        # Each try walks the whole nest, so trying every one of very many reductions would take quadratic time.
        shallow = [i for i, found in self.reductions.items() if max(map(reduction_depth, found)) <= DEEPEST_COPIED]
        left_out = self.reductions.keys() - shallow[:_MOST_REDUCTIONS]
        for index in left_out:
            del self.spans[index], self.reductions[index]
        self.rows = {index for index, span in self.spans.items() if not left_out and self._gains_from_unrolling(span)}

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

    def _gains_from_unrolling(self, span: Range) -> bool:
        """Copies side by side must share loads, or fill each other's waits. Else they only add streams and code."""
        nest, index = self.nest, span.index
        inner = [r for each in self._sums if index in each.free for r in each.ranges]
        if index in nest.ordered or any(index in r.start.free | r.stop.free for r in inner):
            return False
        if is_tiny(span) or index in self.reductions or (nest.is_recurrence and nest.ranges[-1].index in nest.ordered):
            return True
        shared = [each for each in nest.accesses if each.free and index not in each.free]
        if inner:
            return any(r.index in each.free for each in shared for r in inner)
        written_along = {r.index for r in nest.ranges if step_along(nest.place, r.index) == ONE} - {index}
        if any(each.free & written_along and step_along(each, index) == ONE for each in nest.accesses):
            return True  # the copies read neighbouring columns
        return sum(nest.ranges[-1].index in each.free for each in shared) >= _SHARED_LOADS

    def lanes(self, index: Index) -> list[Lanes]:
        """The kinds of vector that `index` may run in."""
        reductions, width = self.reductions.get(index, []), self.target.vector_bytes
        roots = [root for each in reductions for root in operands(each)]
        held = [each.dtype for each in (*reductions, *roots)]
        wide = _has_wide_values(roots or [self.nest.body], index)
        wide = wide or any(dtype.size == 8 for dtype in held or [self.nest.target.dtype])
        found = [Lanes(width // size, size) for size in ((4, 8) if wide else (4,))]
        found = [lanes for lanes in found if all(map(lanes.holds, held))]
        if reductions and all(r.op == "sum" and r.dtype is DType.int32 and byte_sum(r.body, index) for r in reductions):
            found.append(Lanes(width, 1))
        return found

    def may_overlap(self, index: Index, tiling: Tiling) -> bool:
        """Whether doing some values twice is harmless, and better than finishing them one by one."""
        nest = self.nest
        if not has_reduction(nest.body) or (tiling.lanes and (tiling.unroll < _WIDE_STEP or index in self.reductions)):
            return False
        if index in self.reductions:
            return all(each.op not in ("sum", "prod") for each in self.reductions[index])
        in_place = any(_may_be_the_target(each, nest) for each in nest.accesses)
        return not nest.ordered and nest.write.op is None and not in_place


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
    arrays = isinstance(tensor, CallerArray) and isinstance(target, CallerArray) and tensor != target
    return arrays and (tensor.dtype, element.subscripts) == (target.dtype, nest.place.subscripts)
