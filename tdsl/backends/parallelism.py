"""When a long reduction or scatter is cut into parts for threads, and into how many.

Parts decide the order of a float sum, so nothing here may depend on the number of threads. There are enough for a large
machine, and so few that merging them costs a small one little. How tiles and chunks follow from the threads, which no
result depends on, is in cpu/schedule/tiles.py.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import Site, expressions, has_read, has_reduction, is_plain, reads, sites
from tdsl.ir.analysis.linear import ONE, apply, ceiling, times
from tdsl.ir.analysis.signature import (
    LONG,
    NARROW,
    SHORT,
    TINY,
    VAST,
    Signature,
    Strides,
    at_most,
    element_count,
    is_tiny,
    layout,
    most,
    unknowns,
)
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Program, Range, Reduce, Sharing, Size, Update, Where, integer
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.sorted_scatters import columns_of, positions_of, row_axes
from tdsl.passes.long_scatters import may_drift
from tdsl.passes.specialise import specialise
from tdsl.passes.split import Parts
from tdsl.passes.updates import normalise_updates

_LEAST_TERMS = 2**15  # in a part
_MOST_PARTS = 64
_RUN = integer(2**13)  # the terms in each part of a single loop: so few that a sum of bytes fits in 32 bits

# Reductions

_LEAST_TERMS_A_RESULT = 32  # in a part, beside which storing and merging the result is little
_WHOLE_STEPS = integer(16)  # of vectors or of unrolled rows, in a part
_RUN_OF_ROWS = integer(128)  # so few short rows that they can be transposed in the first cache
_MOST_PARTIAL_RESULTS = 2**18
_MOST_BANDS = 1024  # parts of whole rows. They are many, so that one stays in cache for the other nests that read it
_LEAST_SPLIT_TERMS = 2**18
_LEAST_ROWS, _MOST_COLUMNS = 768, 8192  # more columns are enough to share without parts
_FEW_ROWS = 16
_FEW_UNROLLED_ROWS = 256  # which run eight at a time
_UNCACHED_ROW = 2**19  # terms, so many that keeping a row's passes together saves nothing


def reduction_parts(expr: Reduce, site: Site) -> Parts | None:
    """The parts of a reduction whose results are too few to share, or lie side by side in memory.

    In y[j] = sum_i x[i,j], threads that shared j would each walk every row, for a few of its columns.
    """
    shape = _ReductionShape.of(expr, site)
    if shape is None or not (shape.is_split_by_class() or (shape.streams and _is_split(shape.whole.stop))):
        return None
    whole, outputs = shape.whole, shape.outputs
    if shape.loops == [whole] and most(whole) <= VAST and all(map(is_tiny, outputs)):
        return Parts(whole, _RUN)
    if shape.reduces_short_rows and most(whole) <= VAST and all(map(is_tiny, outputs)):
        return Parts(whole, _RUN_OF_ROWS)
    results = _points(outputs)
    in_bands = shape.runs_down_columns and shape.streams and not REDUCERS[expr.op].position_of
    count = _least_of(
        _over(
            _points([*outputs, *shape.loops]), _at_least(times(results, integer(_LEAST_TERMS_A_RESULT)), _LEAST_TERMS)
        ),
        _over(integer(_MOST_PARTIAL_RESULTS), results),
        integer(_MOST_BANDS if in_bands else _MOST_PARTS),
    )
    return _parts(whole, count, _WHOLE_STEPS)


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
    for statement in () if is_small else normalise_updates(specialise(classes)).statements:
        for expr, site in sites(statement) if has_reduction(statement.value) else ():
            shape = _ReductionShape.of(expr, site) if isinstance(expr, Reduce) else None
            if shape and shape.streams and isinstance(shape.whole.stop, Size) and not shape.is_split_by_class():
                tests[positions[shape.whole.stop.definition], shape.is_split_by_sizes()] = None
    return list(tests)


class _ReductionShape:
    """How a reduction walks its operands. `whole` is the range to cut."""

    @staticmethod
    def of(expr: Reduce, site: Site) -> "_ReductionShape | None":
        whole = next((r for r in expr.ranges if most(r) > SHORT), None)
        outputs = [r for r in site.loops if r.index in expr.free]
        return _ReductionShape(expr, site, whole, outputs) if whole and all(map(is_plain, [whole, *outputs])) else None

    def __init__(self, expr: Reduce, site: Site, whole: Range, outputs: list[Range]) -> None:
        self.expr, self.site, self.whole, self.outputs = expr, site, whole, outputs
        self.loops = [r for each in (expr, *_nested(expr.body)) for r in each.ranges if is_plain(r)]
        long = {r.index for r in outputs if not is_tiny(r)}
        walked = [each for each in reads(expr) if not each.free <= expr.free]
        adjacent = [each.subscripts[unit] for each in walked if (unit := layout(each.tensor).unit) is not None]
        self.runs_down_columns = bool(long) and all(any(index in s.free for s in adjacent) for index in long)
        # Some operand is read once, as in a matrix times a vector but not in a product of matrices.
        self.streams = bool(long) and any(each.free >= {*long, whole.index} for each in walked)
        self.shares_loads = any(each.free.isdisjoint(long) and whole.index in each.free for each in walked)

    @property
    def reduces_short_rows(self) -> bool:
        """As mean_n logsumexp_k x[n,k] does, with 10 values of k."""
        return self.expr.ranges == (self.whole,) and TINY < max(map(most, self.loops[1:]), default=0) <= NARROW

    def is_split_by_class(self) -> bool:
        is_long = math.prod(most(r) for r in self.expr.ranges if is_plain(r)) > LONG
        if self.site.inner:
            return is_long and self.runs_down_columns and self.streams
        if all(map(is_tiny, self.site.outer)):
            return is_long or has_reduction(self.expr.body)
        return is_long and (self.runs_down_columns or all(map(is_tiny, self.outputs)))

    def is_split_by_sizes(self) -> Expr:
        results, terms = _points(self.outputs), _points(self.loops)
        if self.runs_down_columns:
            has_few = _both(_is_at_least(terms, _LEAST_ROWS), apply("le", results, integer(_MOST_COLUMNS)))
        else:
            gains = _is_at_least(terms, _LEAST_TERMS if self.shares_loads else _UNCACHED_ROW)
            few = Where(DType.int64, gains, integer(_FEW_UNROLLED_ROWS), integer(_FEW_ROWS))
            has_few = _both(_is_at_least(terms, _LEAST_TERMS), apply("lt", results, few))
        return _both(has_few, _is_at_least(times(results, terms), _LEAST_SPLIT_TERMS))


def _is_split(length: Expr) -> bool:
    """Whether `split_lengths` chose it, or one of the lengths that were merged into it."""
    if isinstance(length, Size):
        return length.is_split or _is_split(length.definition)
    return any(map(_is_split, length.children))


def _nested(expr: Expr) -> list[Reduce]:
    """The first reduction in `expr`, the first one in that, and so on."""
    inner = next((child for child in expr.children if has_reduction(child)), None)
    return [*([expr] if isinstance(expr, Reduce) else []), *(_nested(inner) if inner else [])]


# Scatters

_LEAST_SHARED_VALUES = 2 * _LEAST_TERMS
_ENOUGH_TO_SHARE = 16  # elements along the target's own leading axes, such as b in y[b, at[b,n]]
_LEAST_COLUMNS = 16  # of a row, for sorting its position to cost little beside adding it
_LARGEST_COPIED = 2**17  # elements of a target, so that a copy stays in a core's own cache
_MOST_COPIED = 2**22  # elements of all the copies
_VALUES_A_COPIED_ELEMENT = 8  # in a part, beside which filling and merging the copy is little
_MOST_SORTED_PARTS = 32
_LEAST_SORTED_ROWS = 2**10  # in a part
_LEAST_SORTED_VALUES = 2**20  # that repay sorting by blocks

_marked: WeakKeyDictionary[Program, dict[tuple[Sharing, ...], Program]] = WeakKeyDictionary()


def share_scatters(binding: Binding, strides: Mapping[str, Strides]) -> Binding:
    """With the `sharing` of each update chosen for this call's sizes; the same program for the same choices."""
    program = binding.program
    chosen = tuple([_sharing(s, binding, strides) for s in program.statements if isinstance(s, Update)])
    if set(chosen) <= {Sharing.OWN_AXES}:
        return binding
    made = _marked.setdefault(program, {})
    if chosen not in made:
        each = iter(chosen)
        statements = [replace(s, sharing=next(each)) if isinstance(s, Update) else s for s in program.statements]
        made.setdefault(chosen, replace(program, statements=tuple(statements)))
    return replace(binding, program=made[chosen])


def too_short_to_share(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `share_scatters` changes no scatter that is accurate as it is."""
    for update in program.statements:
        if isinstance(update, Update) and _is_scatter(update):
            yield apply("lt", _points(update.ranges), integer(_LEAST_SHARED_VALUES))


def _is_scatter(update: Update) -> bool:
    return bool(positions_of(update)) and as_reduction(update) is update


def _sharing(update: Update, binding: Binding, strides: Mapping[str, Strides]) -> Sharing:
    """Copies suit a target that is small beside the values. Any other is divided, by sorting the values."""

    def points(ranges: Sequence[Range]) -> int:
        return math.prod(binding.value(r.stop) for r in ranges)

    if not _is_scatter(update) or (update.op == "prod" and update.target.dtype.kind >= Kind.FLOAT):
        return Sharing.OWN_AXES  # a product of parts can overflow where the whole does not
    values, size = points(update.ranges), math.prod(binding.shape(update.target))
    if not size or not values:
        return Sharing.OWN_AXES
    columns = points(columns_of(update))
    is_large = values >= _LEAST_SHARED_VALUES
    copies = values // (size * _VALUES_A_COPIED_ELEMENT) if is_large and size <= _LARGEST_COPIED else 0
    may_sort = any(map(has_read, update.subscripts)) and max(values, size) // columns < VAST
    if may_sort and columns >= _LEAST_COLUMNS and copies < _MOST_PARTS:
        # Sorting also saves a float32 target from being summed in float64, which a large one feels.
        saves_precision = values <= _LEAST_COLUMNS * size and may_drift(update, binding)
        repays_rows = is_large and values >= _LEAST_COLUMNS * size // columns
        if saves_precision or (repays_rows and _reads_whole_rows(update, strides)):
            return Sharing.SORTED_BY_ROW
    if points([r for r in positions_of(update) if r.index in update.subscripts]) >= _ENOUGH_TO_SHARE:
        return Sharing.OWN_AXES
    if copies > 1:
        return Sharing.COPIES
    is_worth_blocks = _LEAST_SORTED_VALUES <= values < VAST and _LARGEST_COPIED < size < VAST
    return Sharing.SORTED_BY_BLOCK if may_sort and is_worth_blocks and columns < _LEAST_COLUMNS else Sharing.OWN_AXES


def _reads_whole_rows(update: Update, strides: Mapping[str, Strides]) -> bool:
    """Whether the values of one position lie together, so that positions may be taken in any order."""
    columns = {r.index for r in columns_of(update)}
    for each in reads(*expressions(update)):
        steps = strides.get(each.tensor.name) or range(len(each.subscripts), 0, -1)
        moving = [(abs(step), s) for step, s in zip(steps, each.subscripts, strict=True) if step and s.free]
        if moving and each.free & columns and min(moving, key=lambda pair: pair[0])[1].free.isdisjoint(columns):
            return False
    return True


def copied_parts(update: Update) -> Parts | None:
    """The parts of a scatter, each of which has a copy of the target."""
    if update.sharing is not Sharing.COPIES or not (whole := _longest(positions_of(update))):
        return None
    size = element_count(update.target.shape)
    count = _over(_points(update.ranges), _at_least(times(size, integer(_VALUES_A_COPIED_ELEMENT)), _LEAST_TERMS))
    return _parts(whole, _least_of(count, _over(integer(_MOST_COPIED), size), integer(_MOST_PARTS)))


def sorted_parts(update: Update) -> Parts | None:
    """The parts of a scatter's positions, each of which one thread counts and places."""
    positions = positions_of(update)
    if update.sharing not in (Sharing.SORTED_BY_ROW, Sharing.SORTED_BY_BLOCK) or not (whole := _longest(positions)):
        return None
    if update.sharing is Sharing.SORTED_BY_BLOCK:
        return _parts(whole, _over(_points(update.ranges), integer(_LEAST_TERMS)))
    # Each part has a counter for every row.
    rows = element_count(update.target.shape[: row_axes(update)])
    count = _over(_points(positions), _at_least(_over(rows, integer(2)), _LEAST_SORTED_ROWS))
    return _parts(whole, _least_of(count, integer(_MOST_SORTED_PARTS)))


def _longest(ranges: Sequence[Range]) -> Range | None:
    return max(filter(is_plain, ranges), key=most, default=None)


# Arithmetic on a call's lengths


def _parts(whole: Range, count: Expr, step: Expr = ONE) -> Parts:
    """At most `count` parts, in whole steps unless they are shorter than one."""
    length = ceiling(whole.stop, apply("max", count, ONE))
    if step != ONE:
        length = Where(DType.int64, apply("lt", length, step), length, times(ceiling(length, step), step))
    return Parts(whole, Size(DType.int64, _least_of(length, whole.stop), at_most(whole.stop)))


def _points(ranges: Sequence[Range]) -> Expr:
    return element_count(tuple(r.stop for r in ranges))


def _over(a: Expr, b: Expr) -> Expr:
    return apply("floordiv", a, b)


def _least_of(*limits: Expr) -> Expr:
    return reduce(lambda a, b: apply("min", a, b), limits)


def _at_least(value: Expr, least: int) -> Expr:
    return apply("max", integer(least), value)


def _is_at_least(value: Expr, least: int) -> Expr:
    return apply("ge", value, integer(least))


def _both(a: Expr, b: Expr) -> Expr:
    return apply("bitand", a, b)
