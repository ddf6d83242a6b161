"""Divides a scatter into a large target by destination, so that no two threads write one element.

A stable counting sort brings together the values that go to the same row, or to the same block of elements. Its nests
take the scatter's positions in parts. Each subscript is computed and checked once, and from then on only its stored key
is used, so the sort stays inside its buffers whatever happens to the inputs meanwhile.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, place_at, plus, times
from tdsl.ir.analysis.scatters import columns_of, positions_of, row_axes
from tdsl.ir.analysis.signature import SHORT, VAST, most
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DOUBLE, DType
from tdsl.ir.index import (
    FALSE,
    Cast,
    Define,
    Expr,
    Guard,
    Range,
    Read,
    Reduce,
    Sharing,
    Size,
    Step,
    Tensor,
    Update,
    Where,
    cast,
    integer,
    new_index,
    read,
)
from tdsl.ir.nest import Nest, NextSlot
from tdsl.lower.guards import add_guards, check_subscripts, inside_condition
from tdsl.lower.nests import to_nest
from tdsl.passes.split import Parts

_BLOCKS = 64
_FRACTION_BITS = integer(32)  # of the factor that turns an element's offset into its block, in place of a division
_COUNT = DType.int32
_NONE = constant(0, _COUNT)


def sorted_scatter(update: Update, parts: Parts) -> list[Nest]:
    return (_by_row if update.sharing is Sharing.SORTED_BY_ROW else _by_block)(update, parts)


def _by_row(update: Update, parts: Parts) -> list[Nest]:
    """y[at[n],e] += x[n,e]   becomes   y[r,e] += sum_{end[r] <= k < end[r+1]} x[order[k], e]

    The sum is as accurate as any other, so a float32 target needs no wider copy.
    """
    rows = update.target.shape[: row_axes(update)]
    sort = _CountingSort(update, parts, positions_of(update), rows, _product(rows), lambda offset: offset)
    counts, last = sort.counts, sort.part_count

    # Exclusive along the parts, with one more row for the totals; then inclusive along the keys.
    part, key = _range("part", _size(plus(last, 1))), _range("key", sort.key_count)
    before = sort.tensor("the counts before each part", _COUNT, part.stop, key.stop)
    earlier = [_or_none(each, plus(part.index, -1), key.index) for each in (before, counts)]
    sort.define(before, (part, key), apply("add", *earlier), along=part)
    key = _range("key", sort.key_count)
    ends = sort.tensor("the end of each row", _COUNT, key.stop)
    sort.define(ends, (key,), apply("add", _or_none(ends, plus(key.index, -1)), read(before, (last, key.index))), key)

    row = [_range("row", length) for length in rows]
    offset = _flat([r.index for r in row], rows)
    run = Range(new_index("k"), _number(ends, offset), _number(ends, plus(offset, 1)))
    value = sort.value_at(
        lambda part, key: apply("add", _or_none(ends, plus(key, -1)), read(before, (part, key))), run.index
    )
    place = (*(r.index for r in row), *update.subscripts[len(rows) :])
    total = Reduce(value.dtype, update.reducer, (run,), value)
    nest = to_nest(_in_bounds(update, (*row, *columns_of(update)), place, total))
    is_hit = apply("lt", run.start, run.stop)
    return [*sort.nests, replace(nest, body=Where(DType.bool, is_hit, nest.body, FALSE, Guard.BOUNDS))]


def _by_block(update: Update, parts: Parts) -> list[Nest]:
    """c[at[n]] += x[n]   becomes   c[offset[k]] += value[k]  for each block, each part, and their run of k

    Single values are too small to fetch in any order, so they move with their offsets. Of a row, only its position
    moves. Each part is sorted by itself, while it is in cache. An element takes its values in the order written.
    """
    columns = columns_of(update) if any(most(r) > SHORT for r in columns_of(update)) else []
    shape = update.target.shape[: row_axes(update) if columns else None]
    blocks = apply("min", integer(_BLOCKS), _product(shape))
    scale = Size(DType.int64, apply("floordiv", apply("shl", blocks, _FRACTION_BITS), _product(shape)))

    def block_of(offset: Expr) -> Expr:
        return apply("shr", apply("mul", offset, scale), _FRACTION_BITS)

    sort = _CountingSort(
        update, parts, [r for r in update.ranges if r not in columns], shape, integer(_BLOCKS), block_of
    )
    part, key = sort.part(), _range("key", sort.key_count)
    ends = sort.tensor("the end of each block", _COUNT, part.stop, key.stop)
    start = cast(times(part.index, sort.part_size), _COUNT)
    previous = replace(_or_none(ends, part.index, plus(key.index, -1)), unproven=frozenset({1}), fill=start)
    sort.define(ends, (part, key), apply("add", previous, read(sort.counts, (part.index, key.index))), along=key)

    def first(part: Expr, key: Expr) -> Expr:
        return apply("sub", read(ends, (part, key)), read(sort.counts, (part, key)))

    def moved(label: str, unsorted: Tensor) -> Tensor:
        return sort.place(label, first, lambda part, at: read(unsorted, (part, at)))

    block, part = _range("block", integer(_BLOCKS)), sort.part()
    run = Range(new_index("k"), _number(ends, part.index, block.index), _number(ends, part.index, plus(block.index, 1)))
    place = _unflat(_number(moved("the sorted offsets", sort.offsets), run.index), shape)
    value = update.value
    if columns:
        value = sort.value_at(first, run.index)
    elif value.free or reads(value):
        if isinstance(value, Cast) and value.to is DOUBLE.get(value.operand.dtype):
            value = value.operand  # half the bytes to move
        unsorted = sort.by_position("the values", value, constant(0, value.dtype))
        value = cast(read(moved("the sorted values", unsorted), (run.index,)), update.value.dtype)
    nest = to_nest(_in_bounds(update, (block, part, run, *columns), (*place, *update.subscripts[len(shape) :]), value))
    independent = (block.index, *(r.index for r in columns))
    return [*sort.nests, replace(nest, independent=independent, ordered=(part.index, run.index))]


class _CountingSort:
    """The nests that find where each of `positions` goes among the target's first axes, `shape`, and count them.

    `key_of` turns an offset among those axes into one of `keys` numbers. It keeps -1, the offset of a value that is
    dropped, so keys are stored one higher.
    """

    def __init__(
        self,
        update: Update,
        parts: Parts,
        positions: Sequence[Range],
        shape: Sequence[Expr],
        keys: Expr,
        key_of: Callable[[Expr], Expr],
    ) -> None:
        self.nests: list[Nest] = []
        self.positions = [parts.whole, *(r for r in positions if r != parts.whole)]
        self.part_count = parts.ranges()[0].stop
        self.part_size = _size(times(parts.length, _product([r.stop for r in self.positions[1:]])))
        self.key_count = _size(plus(keys, 1))
        self._total = _size(_product([r.stop for r in self.positions]))
        self._update, self._parts, self._key_of = update, parts, key_of

        subscripts = tuple(map(add_guards, update.subscripts))
        self._place = Read(update.target.dtype, update.target, subscripts, update.unproven, span=update.span)
        subscripts = (self._place if update.padded else check_subscripts(self._place)).subscripts
        offset = cast(_flat(subscripts[: len(shape)], shape), _COUNT)
        self.offsets = self.by_position("the offsets", offset, constant(-1, _COUNT))
        self.counts = self.tensor("the counts", _COUNT, self.part_count, self.key_count)
        self.define(self.counts, (self.part(), _range("key", self.key_count)), _NONE)
        part, at, key = self._in_part()
        one = constant(1, _COUNT)
        count = Update(self.counts, (part, at), (part.index, key), one, "sum", self.counts, span=update.span)
        self.nests.append(to_nest(count))

    def part(self) -> Range:
        return _range("part", self.part_count)

    def tensor(self, label: str, dtype: DType, *shape: Expr) -> Tensor:
        target = self._update.target
        name = f"{label} of {target.name} by {self._parts.whole.index.serial}, {len(self.nests)}"
        return Tensor(name, dtype, shape, f"{label} of {target.label}")

    def define(self, tensor: Tensor, ranges: tuple[Range, ...], value: Expr, along: Range | None = None) -> None:
        self._write(tensor, ranges, tuple(r.index for r in ranges), value, along)

    def by_position(self, label: str, value: Expr, if_dropped: Expr) -> Tensor:
        """`value`, for each part and each position in it."""
        part, stretch = self._parts.ranges()
        ranges = [stretch, *self.positions[1:]]
        at = _flat([minus(stretch.index, stretch.start), *(r.index for r in ranges[1:])], [r.stop for r in ranges])
        if self._update.padded:
            value = Where(value.dtype, inside_condition(self._place), value, if_dropped, Guard.BOUNDS)
        tensor = self.tensor(label, value.dtype, self.part_count, self.part_size)
        self._write(tensor, (part, *ranges), (part.index, at), value)
        return tensor

    def place(self, label: str, first: Callable[[Expr, Expr], Expr], item: Callable[[Expr, Expr], Expr]) -> Tensor:
        """The `item` of each part and position in it, sorted. `first` gives the first slot of a part and a key."""
        part, key = self.part(), _range("key", self.key_count)
        slots = self.tensor("the next slots", _COUNT, part.stop, key.stop)
        self.define(slots, (part, key), first(part.index, key.index))
        part, at, its_key = self._in_part()
        value = item(part.index, at.index)
        tensor = self.tensor(label, value.dtype, self._total)
        self._write(tensor, (part, at), (NextSlot(DType.int64, read(slots, (part.index, its_key))),), value, at)
        return tensor

    def value_at(self, first: Callable[[Expr, Expr], Expr], slot: Expr) -> Expr:
        """Sorts the positions. Gives the update's value at the one in `slot`."""
        order = self.place("the order", first, lambda part, at: cast(plus(times(part, self.part_size), at), _COUNT))
        indices = _unflat(_number(order, slot), [r.stop for r in self.positions])
        return place_at(self._update.value, {r.index: at for r, at in zip(self.positions, indices, strict=True)})

    def _in_part(self) -> tuple[Range, Range, Expr]:
        """Loops over the parts and over the positions in one, and the key there."""
        part = self.part()
        at = _range("k", apply("min", self.part_size, minus(self._total, times(part.index, self.part_size))))
        return part, at, plus(self._key_of(_number(self.offsets, part.index, at.index)), 1)

    def _write(
        self, tensor: Tensor, ranges: tuple[Range, ...], at: tuple[Expr, ...], value: Expr, along: Range | None = None
    ) -> None:
        steps = (Step(along.index, backwards=False),) if along else ()
        self.nests.append(to_nest(Define(tensor, ranges, at, value, steps, span=self._update.span)))


def _in_bounds(update: Update, ranges: tuple[Range, ...], subscripts: Sequence[Expr], value: Expr) -> Update:
    return replace(update, ranges=ranges, subscripts=tuple(subscripts), value=value, unproven=frozenset(), padded=False)


def _range(name: str, stop: Expr) -> Range:
    return Range(new_index(name), ZERO, stop)


def _size(length: Expr) -> Expr:
    return length if not length.children and not length.free else Size(DType.int64, length, 2 * VAST)


def _number(tensor: Tensor, *subscripts: Expr) -> Expr:
    return cast(read(tensor, subscripts), DType.int64)


def _or_none(counts: Tensor, *subscripts: Expr) -> Read:
    """A count, or 0 where the first subscript is -1."""
    return Read(_COUNT, counts, subscripts, frozenset({0}), _NONE)


def _product(lengths: Sequence[Expr]) -> Expr:
    total: Expr = ONE
    for length in lengths:
        total = times(total, length)
    return total


def _flat(subscripts: Sequence[Expr], shape: Sequence[Expr]) -> Expr:
    """The row-major offset, in which the first length plays no part."""
    offset = subscripts[0]
    for at, length in zip(subscripts[1:], shape[1:], strict=True):
        offset = plus(times(offset, length), at)
    return offset


def _unflat(offset: Expr, shape: Sequence[Expr]) -> list[Expr]:
    subscripts: list[Expr] = []
    for length in reversed(shape[1:]):
        subscripts.insert(0, apply("mod", offset, length))
        offset = apply("floordiv", offset, length)
    return [offset, *subscripts]
