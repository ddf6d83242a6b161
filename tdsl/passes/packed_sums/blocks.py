"""Cuts a packed sum into blocks, within which a vector takes adjacent integers and a scale does not change."""

from collections.abc import Iterator, Mapping
from itertools import product

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, place_at, slope, times
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Index, Literal, Read, Size, integer, new_index
from tdsl.passes.packed_sums.digits import at_digits
from tdsl.passes.packed_sums.terms import PackedSum, divisors_in
from tdsl.passes.simplify import simplified
from tdsl.support.records import entity

LEAST_LANES = 8  # a shorter loop would not be worth vectors
_WORD = 4  # bytes
_MOST_TERMS = 4  # that are written out, unless one element has more fields: the inputs of each need a register


@entity
class PackedBlocks:
    """A sum of the product of `factors` over `index` < `length`.

    A block is `runs` runs of `lanes` integers, each of which has `fields` terms. So the term of field j of
    integer l of run c of block g is that at  ((g*runs + c)*lanes + l)*fields + j.
    """

    index: Index
    length: Expr
    factors: tuple[Expr, ...]
    runs: int
    lanes: int
    fields: int

    @property
    def size(self) -> int:
        return self.runs * self.lanes * self.fields

    @property
    def count(self) -> Expr:
        """Of whole blocks."""
        return as_length(apply("floordiv", self.length, integer(self.size)))

    @property
    def remainder(self) -> Expr:
        """The number of terms after them."""
        return as_length(apply("mod", self.length, integer(self.size)))

    def at(self, expr: Expr, block: Expr, run: Expr, field: Expr, lane: Expr) -> Expr:
        position = ((linear(block) * self.runs + linear(run)) * self.lanes + linear(lane)) * self.fields + linear(field)
        return at_digits(expr, self.index, position.expr(), {run: self.runs, field: self.fields, lane: self.lanes})

    def place(self, block: Expr, run: Expr, field: Expr, lane: Expr) -> Expr:
        """Where a table keeps that term: beside the same field of the next integer."""
        found: Linear = ((linear(block) * self.runs + linear(run)) * self.fields + linear(field)) * self.lanes
        return (found + linear(lane)).expr()

    def written_out(self) -> list[tuple[Expr, Expr]]:
        """Each run and field."""
        return [(integer(c), integer(j)) for c, j in product(range(self.runs), range(self.fields))]

    def shared_factors(self) -> list[Expr]:
        """Those that are the same for all runs and fields."""
        block, lane = new_index("block"), new_index("lane")
        terms = self.written_out()
        return [each for each in self.factors if len({self.at(each, block, *at, lane) for at in terms}) == 1]


def as_length(formula: Expr) -> Expr:
    formula = simplified(formula)
    return formula if isinstance(formula, Literal | Size) else Size(formula.dtype, formula)


def in_blocks(found: PackedSum, known: Mapping[Expr, Expr], lanes: int, in_registers: bool) -> PackedBlocks | None:
    """`known` has the values of all its divisors, and of the lengths of all its ranges but the first."""
    index = new_index(found.ranges[0].index.name)
    positions, step = dict[Index, Expr](), 1
    for span in reversed(found.ranges[1:]):
        length = known.get(span.stop, span.stop)
        positions[span.index] = apply("mod", apply("floordiv", index, integer(step)), length)
        step *= linear(length).constant
    positions[found.ranges[0].index] = apply("floordiv", index, integer(step))

    def flat(expr: Expr) -> Expr:
        return simplified(place_at(_with_values(expr, known), positions))

    packed, factors = flat(found.packed), tuple(map(flat, found.factors))
    assert isinstance(packed, Read)
    length = times(found.ranges[0].stop, integer(step))
    words = [(lanes, 2 * _WORD, _WORD)] if in_registers and _suits_words(found, packed, factors, index) else []
    for count, fields, rise in (*words, *_shapes(packed, lanes)):
        single = PackedBlocks(index, length, factors, 1, count, fields)
        if _rises(single, packed) == rise:
            most = _MOST_TERMS // fields if found.node.dtype.kind is Kind.FLOAT else 1  # integers have no scale
            longer = [PackedBlocks(index, length, factors, n, count, fields) for n in range(most, 1, -1)]
            return _with_most_shared([each for each in longer if _rises(each, packed) == rise], single)
    return None


def _with_values(expr: Expr, known: Mapping[Expr, Expr]) -> Expr:
    return known[expr] if expr in known else expr.map(lambda child: _with_values(child, known))


def _suits_words(found: PackedSum, packed: Read, factors: tuple[Expr, ...], index: Index) -> bool:
    """Whether a lane should take four bytes of two fields each, which then share the steps that make floats of them.

    Lanes then span several groups, which is slow for a zero point of their own or for groups that they straddle.
    """
    integers = {each for each in reads(*factors) if index in each.free and each.dtype.kind is Kind.INTEGER}
    groups = [linear(each).constant for each in divisors_in(*factors)]
    is_along_bytes = packed.tensor.dtype.size == 1 and index in packed.subscripts[-1].free
    is_aligned = all(each == 2 or (each >= 2 * _WORD and each.bit_count() == 1) for each in groups)
    return found.node.dtype is DType.float32 and is_along_bytes and is_aligned and integers == {packed}


def _shapes(packed: Read, lanes: int) -> Iterator[tuple[int, int, int]]:
    """Lanes and fields, the best first, with how far the integers of neighbouring lanes must then lie apart.

    The last resort, for a group of only a few words, gives each field of one word a lane.
    """
    divisors = {linear(each).constant for each in divisors_in(packed)}
    fields = sorted({1, *[each for each in divisors if 1 < each <= 8 * packed.tensor.dtype.size]})
    yield from ((count, each, 1) for count in (lanes, LEAST_LANES) for each in fields)
    yield LEAST_LANES, 1, 0


def _rises(blocks: PackedBlocks, packed: Read) -> int | None:
    """The step from the integer of one lane to that of the next, if it is steady and along one axis."""
    block, lane = new_index("block"), new_index("lane")
    found = set()
    for run, field in blocks.written_out():
        slopes = [slope(blocks.at(each, block, run, field, lane), lane) for each in packed.subscripts]
        moving = [each for each in slopes if each != ZERO] or [ZERO]
        found.add(int(moving[0].value.real) if len(moving) == 1 and isinstance(moving[0], Literal) else None)
    return found.pop() if len(found) == 1 else None


def _with_most_shared(longer: list[PackedBlocks], single: PackedBlocks) -> PackedBlocks:
    """The longest block that still lies within the group of each scale."""
    return max([*longer, single], key=lambda each: len(each.shared_factors()) * (len(each.written_out()) > 1))
