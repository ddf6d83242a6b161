"""Which reductions are cut into parts, and into how many."""

import math
from collections.abc import Sequence
from functools import lru_cache

from tdsl.backends.parallelism.counts import LEAST_TERMS, MOST_PARTS, at_least, cut_into, least_of, over, points
from tdsl.backends.profitability import typical
from tdsl.ir.analysis.facts import Site, has_read, has_reduction, is_plain, reads, sites
from tdsl.ir.analysis.linear import ZERO, apply, minus, times
from tdsl.ir.analysis.signature import (
    LONG,
    NARROW,
    SHORT,
    TINY,
    VAST,
    CallerArray,
    Signature,
    is_tiny,
    layout,
    most,
    unknowns,
)
from tdsl.ir.binding import Binding
from tdsl.ir.index import Define, Expr, Range, Reduce, Size, Statement, integer
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.specialise import specialise
from tdsl.passes.split import Parts
from tdsl.passes.updates import normalise_updates

_RUN = integer(2**13)  # the terms in each part of a single loop: so few that a sum of bytes fits in 32 bits
_LEAST_TERMS_A_RESULT = 32  # in a part, beside which storing and merging the result is little
_LEAST_TERMS_A_PRODUCT = 128  # likewise in sum_k x[k]*w[k,j], whose parts no other nest wants to find in cache
_WHOLE_STEPS = integer(16)  # of vectors or of unrolled rows, in a part
_RUN_OF_ROWS = integer(128)  # so few short rows that they can be transposed in the first cache
_MOST_PARTIAL_RESULTS = 2**18
_MOST_BANDS = 1024  # parts of whole rows. They are many, so that one stays in cache for the other nests that read it
_LEAST_SPLIT_TERMS = 2**18
_LEAST_ROWS, _MOST_COLUMNS = 768, 8192  # more columns are enough to share without parts
_FEW_ROWS = 32  # to share. More stay whole, so that an intermediate is stored only for the rows in hand
_ROWS_AT_A_TIME = 8  # of an input, where they share the loads of another operand
_UNCACHED_ROW = 2**19  # terms, so many that keeping a row's passes together saves nothing


def reduction_parts(expr: Reduce, site: Site) -> Parts | None:
    """The parts of a reduction whose results are too few to share, or lie side by side in memory.

    In y[j] = sum_i x[i,j], threads that shared j would each walk every row, for a few of its columns.
    """
    shape = _ReductionShape.of(expr, site)
    if shape is None or not (shape.is_split_by_class() or shape.is_split_for_this_call()):
        return None
    whole, outputs = shape.whole, shape.outputs
    if shape.loops == [whole] and most(whole) <= VAST and all(map(is_tiny, outputs)):
        return Parts(whole, _RUN)
    if shape.reduces_short_rows() and most(whole) <= VAST and all(map(is_tiny, outputs)):
        return Parts(whole, _RUN_OF_ROWS)
    results = points(outputs)
    in_bands = shape.runs_down_columns and shape.streams and not REDUCERS[expr.op].position_of
    least = _LEAST_TERMS_A_PRODUCT if shape.shares_loads and shape.runs_down_columns else _LEAST_TERMS_A_RESULT
    count = least_of(
        over(points([*outputs, *shape.loops]), at_least(times(results, integer(least)), LEAST_TERMS)),
        over(integer(_MOST_PARTIAL_RESULTS), results),
        integer(_MOST_BANDS if in_bands else MOST_PARTS),
    )
    return cut_into(whole, count, _WHOLE_STEPS)


def split_lengths(binding: Binding, classes: Signature) -> tuple[frozenset[int], list[Expr]]:
    """The lengths to split for this call's own sizes, and the conditions under which another call has the same.

    A size class cannot tell 16000 rows from 16, nor the 20 results of a 20 x 4,000,000 product from 16000.
    """
    tests = _split_tests(classes)
    chosen = frozenset(position for position, test in tests if binding.value(test))
    return chosen, [test if binding.value(test) else apply("not", test) for _, test in tests]


@lru_cache(maxsize=4096)
@deep_stack()
def _split_tests(classes: Signature) -> list[tuple[int, Expr]]:
    """The position of a length among the program's unknowns, with a condition under which to split it."""
    positions = {size.definition: n for n, size in enumerate(unknowns(classes.program)[0])}
    tests: dict[tuple[int, Expr], None] = {}
    is_small = all(limit <= SHORT for _, limit in classes.sizes)
    statements = () if is_small else normalise_updates(specialise(classes)).statements
    scanned = _scanned_lengths(statements)
    for statement in statements:
        for expr, site in sites(statement) if has_reduction(statement.value) else ():
            shape = _ReductionShape.of(expr, site) if isinstance(expr, Reduce) else None
            if shape is None or not shape.may_split_by_sizes() or shape.is_split_by_class():
                continue
            if isinstance(length := shape.whole.stop, Size) and length not in scanned:
                tests[positions[length.definition], shape.is_split_by_sizes()] = None
    return list(tests)


def _scanned_lengths(statements: Sequence[Statement]) -> set[Expr]:
    """A recurrence cannot run in parts of these, so it would be stored whole for a reduction that did."""
    scans = [each for each in statements if isinstance(each, Define) and len(each.ranges) > len(each.steps)]
    return {r.stop for each in scans for step in each.steps for r in each.ranges if r.index == step.index}


class _ReductionShape:
    """How a reduction walks its operands. `whole` is the range to cut."""

    @staticmethod
    def of(expr: Reduce, site: Site) -> "_ReductionShape | None":
        whole = next((r for r in expr.ranges if most(r) > SHORT), None)
        outputs = [r for r in site.loops if r.index in expr.free]
        return _ReductionShape(expr, site, whole, outputs) if whole and all(map(is_plain, [whole, *outputs])) else None

    def __init__(self, expr: Reduce, site: Site, whole: Range, outputs: list[Range]) -> None:
        self.expr, self.site, self.whole, self.outputs = expr, site, whole, outputs
        loops = [r for each in (expr, *_nested(expr.body)) for r in each.ranges]
        self.loops = [r if is_plain(r) else Range(r.index, ZERO, _guessed_length(r, whole)) for r in loops]
        long = {r.index for r in outputs if not is_tiny(r)}
        walked = [each for each in reads(expr) if not each.free <= expr.free]
        adjacent = [each.subscripts[unit] for each in walked if (unit := layout(each.tensor).unit) is not None]
        self.runs_down_columns = bool(long) and all(any(index in s.free for s in adjacent) for index in long)
        # Some operand is read once, as in a matrix times a vector but not in a product of matrices.
        streamed = [each.tensor for each in walked if long and each.free >= {*long, whole.index}]
        self.streams = bool(streamed)
        self.streams_intermediate = not all(isinstance(each, CallerArray) for each in streamed)
        self.shares_loads = any(each.free.isdisjoint(long) and whole.index in each.free for each in walked)

    def reduces_short_rows(self) -> bool:
        """As mean_n logsumexp_k x[n,k] does, with 10 values of k."""
        return self.expr.ranges == (self.whole,) and TINY < max(map(most, self.loops[1:]), default=0) <= NARROW

    def is_split_by_class(self) -> bool:
        is_long = math.prod(most(r) for r in self.expr.ranges if is_plain(r)) > LONG
        if self.site.inner:
            return is_long and self.runs_down_columns and self.streams
        if all(map(is_tiny, self.site.outer)):
            return is_long or has_reduction(self.expr.body) or not all(map(is_plain, self.expr.ranges))
        return is_long and ((self.runs_down_columns and self.streams) or all(map(is_tiny, self.outputs)))

    def may_split_by_sizes(self) -> bool:
        """A product of matrices, such as sum_n g[n,i]*x[n,j], is cut into parts only if its result is small."""
        is_long = math.prod(most(r) for r in self.expr.ranges if is_plain(r)) > LONG
        return self.streams or (is_long and self.runs_down_columns and not self.site.inner)

    def is_split_for_this_call(self) -> bool:
        """A streamed block has other sizes than those that `split_lengths` saw."""
        is_block = any(isinstance(r.stop, Size) and r.stop.repeat is not None for r in (self.whole, *self.outputs))
        return self.may_split_by_sizes() and _is_split(self.whole.stop) and not is_block

    def is_split_by_sizes(self) -> Expr:
        results, terms = points(self.outputs), points(self.loops)
        if self.runs_down_columns:
            has_few = _both(_is_at_least(terms, _LEAST_ROWS), apply("le", results, integer(_MOST_COLUMNS)))
        else:
            is_long = _is_at_least(terms, LEAST_TERMS if self.shares_loads else _UNCACHED_ROW)
            together = _ROWS_AT_A_TIME if self.shares_loads and not self.streams_intermediate else 1
            has_few = _both(is_long, apply("lt", results, integer(_FEW_ROWS * together)))
        return _both(has_few, _is_at_least(times(results, terms), _LEAST_SPLIT_TERMS))


def _guessed_length(span: Range, whole: Range) -> Expr:
    """That of j in sum_i sum_{j<i} grows with that of i."""
    is_triangular = not (has_read(span.start) or has_read(span.stop)) and minus(span.stop, span.start).free
    return whole.stop if is_triangular else integer(typical(span))


def _is_split(length: Expr) -> bool:
    """Whether `split_lengths` chose it, or one of the lengths that were merged into it."""
    if isinstance(length, Size):
        return length.is_split or _is_split(length.definition)
    return any(map(_is_split, length.children))


def _nested(expr: Expr) -> list[Reduce]:
    """The first reduction in `expr`, the first one in that, and so on."""
    inner = next((child for child in expr.children if has_reduction(child)), None)
    return [*([expr] if isinstance(expr, Reduce) else []), *(_nested(inner) if inner else [])]


def _is_at_least(value: Expr, least: int) -> Expr:
    return apply("ge", value, integer(least))


def _both(a: Expr, b: Expr) -> Expr:
    return apply("bitand", a, b)
