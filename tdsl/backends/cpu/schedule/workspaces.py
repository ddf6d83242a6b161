"""The memory that each thread needs for the selections of a nest (see tdsl/codegen/selections.py)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial, reduce

from tdsl.backends.cpu.schedule.legality import has_wide_values
from tdsl.backends.cpu.target import Target
from tdsl.codegen.selections import CHUNK_LENGTH, LEAST_ROOM, SLACK, STATE_WORDS
from tdsl.codegen.tiling import PLAIN, Tiling, Workspace
from tdsl.ir.analysis.facts import has_reduction, reads
from tdsl.ir.analysis.linear import apply, plus, times
from tdsl.ir.analysis.signature import VAST, at_most, is_tiny
from tdsl.ir.dtype import DType
from tdsl.ir.index import Candidate, Expr, Index, Range, Reduce, Tensor, integer
from tdsl.ir.nest import Nest
from tdsl.ir.selections import WIDER, as_length, is_shared, most_values, places_wanted, segment_indices, selections_in
from tdsl.ir.vector import Lanes
from tdsl.lower.order import all_ranges

_ONE_PASS = 2**16  # values, among which any one place is found in a single pass. Their entries stay in the second cache


def workspaces_of(nest: Nest, target: Target) -> dict[Index, Workspace]:
    """By the first index of the selections that use each. Those are copies of one, which never run at once."""
    copies: dict[Index, list[tuple[Reduce, Candidate]]] = defaultdict(list)
    for selection, candidate in selections_in(nest.body, *[x for r in nest.ranges for x in (r.start, r.stop)]):
        copies[selection.ranges[0].index].append((selection, candidate))
    return {index: _workspace(found, nest, target) for index, found in copies.items()}


def _workspace(copies: Sequence[tuple[Reduce, Candidate]], nest: Nest, target: Target) -> Workspace:
    loops, (first, candidate) = all_ranges(nest), copies[0]
    counts = [most_values(each, loops) for each, _ in copies]
    count = _greatest([*filter(None, counts)]) if all(counts) else None
    sorted_once = [each for each, _ in copies if is_shared(each, loops) or segment_indices(each)]
    shared = [places_wanted(each, loops) or _likely_count(each) for each in sorted_once]
    places = _greatest(shared) if shared else None
    capacity = apply("max", times(places or integer(0), integer(2)), integer(_ONE_PASS))
    capacity = apply("max", apply("min", capacity, count) if count else capacity, integer(LEAST_ROOM))

    dtype = max((each.value.dtype for _, each in copies), key=lambda each: each.size)
    if not count or at_most(count) > VAST:  # a serial number takes as many bits as a value
        dtype = WIDER.get(dtype, dtype)
    name = f"selection {first.ranges[0].index.serial} of {nest.target.name}"
    words = as_length(plus(times(plus(capacity, SLACK), integer(dtype.size // 4)), STATE_WORDS))
    state = Tensor(f"state of {name}", DType.int64, (words,), f"best so far for {nest.target.label}")
    values = Tensor(f"chunk of {name}", dtype, (integer(3 * CHUNK_LENGTH),), f"candidates for {nest.target.label}")
    return Workspace(state, values, as_length(capacity), places, _tiling(candidate, first.ranges[-1], target))


def _greatest(lengths: Sequence[Expr]) -> Expr:
    return as_length(reduce(partial(apply, "max"), dict.fromkeys(lengths)))


def _likely_count(selection: Reduce) -> Expr:
    """Where data set its bounds: the longest axis that it walks. Any later place is found by itself."""
    own = {r.index for r in selection.ranges}
    axes = (pair for each in reads(selection.body) for pair in zip(each.subscripts, each.tensor.shape, strict=True))
    return _greatest([integer(_ONE_PASS // 2), *(length for at, length in axes if at.free & own)])


def _tiling(candidate: Candidate, last: Range, target: Target) -> Tiling:
    """A value that takes a reduction leaves the vectors to that."""
    roots = [candidate.value, candidate.condition]
    if is_tiny(last) or any(map(has_reduction, roots)):
        return PLAIN
    size = 8 if candidate.value.dtype.size == 8 or has_wide_values(roots, last.index) else 4
    return Tiling(1, Lanes(target.vector_bytes // size, size))
