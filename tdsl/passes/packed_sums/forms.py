"""The two forms that a sum in blocks takes: unpacked in registers for a few rows, and into a table for many."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, reduce

from tdsl.ir.analysis.facts import has_read, reads
from tdsl.ir.analysis.linear import ZERO, apply, plus, times
from tdsl.ir.builder import Builder
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    Apply,
    Define,
    Expr,
    Hint,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Where,
    cast,
    integer,
    new_index,
    read,
)
from tdsl.ir.value_ranges import Bounded, ValueRanges
from tdsl.passes.narrow_storage import narrower_than
from tdsl.passes.packed_sums.blocks import PackedBlocks, as_length
from tdsl.passes.packed_sums.terms import PackedSum

_GAP = 16  # elements after a row of a table, or rows of a power of two would all compete for one set of the cache
_LONGEST_CHAIN = 4  # of multiply-adds that wait for each other


class Rewriter:
    """Gives expressions with the value of `found`. `tables` collects the statements that must run before them."""

    def __init__(self, found: PackedSum, blocks: PackedBlocks, builder: Builder, origin: Statement) -> None:
        self.tables: list[Statement] = []
        self._found, self._builder, self._origin = found, builder, origin
        self._blocks = replace(blocks, factors=tuple(each for each in blocks.factors if blocks.index in each.free))
        self._constants = [each for each in blocks.factors if blocks.index not in each.free]
        self._covered = as_length(times(blocks.count, integer(blocks.size)))
        self._place = new_index(blocks.index.name)  # along a table

    def total(self, *, in_registers: bool, has_remainder: bool) -> Expr:
        found = self._in_registers() if in_registers else self._from_tables()
        return _product([apply("add", found, self._remainder()) if has_remainder else found, *self._constants])

    def _in_registers(self) -> Expr:
        """sum_{g, l<8} sc[o,g] * (t[32*g + l]*low(w[o,16*g + l]) + t[32*g + 8 + l]*high(w[o,16*g + l]) + ...)"""
        blocks, is_input = self._blocks, self._found.is_input
        ranges = block, lane = self._range("block", blocks.count), self._range("lane", integer(blocks.lanes))
        shared = blocks.shared_factors() if len(blocks.written_out()) > 1 else []
        sides = self._sides(each for each in blocks.factors if each not in shared)
        if blocks.fields > 1:  # the inputs of one field lie apart
            sides = [self._stored(side, lambda part: is_input(part) and has_read(part)) for side in sides]
        terms = [
            [transplant(blocks.at(side, *digits), {self._place: blocks.place(*digits)}) for side in sides]
            for digits in [(block.index, run, field, lane.index) for run, field in blocks.written_out()]
        ]
        chains = [terms[n : n + _LONGEST_CHAIN] for n in range(0, len(terms), _LONGEST_CHAIN)]
        total = reduce(partial(apply, "add"), [reduce(_plus_product, rest, _product(first)) for first, *rest in chains])
        if shared:
            scale = blocks.at(_product(shared), block.index, ZERO, ZERO, lane.index)
            total = Apply(total.dtype, "mul", (scale, total), Hint.FUSED_TERM)
        return self._sum(ranges, total)

    def _from_tables(self) -> Expr:
        """sum_e t0[s,e] * t1[o,e], where t1 has the weights unpacked and scaled, and t0 the inputs in their order."""
        found = self._found
        sides = self._sides(self._blocks.factors)
        term = _product(self._stored(side, lambda x: found.is_input(x) or found.is_weight(x)) for side in sides)
        return self._sum((Range(self._place, ZERO, self._covered),), term)

    def _remainder(self) -> Expr:
        blocks = self._blocks
        rest = self._range("rest", blocks.remainder)
        return self._sum((rest,), transplant(_product(blocks.factors), {blocks.index: plus(rest.index, self._covered)}))

    def _sides(self, factors: Iterable[Expr]) -> list[Expr]:
        """The product of the inputs, that of the weights, and that of what is neither, where there are any."""
        sides: dict[tuple[bool, bool], list[Expr]] = {}
        for each in factors:
            sides.setdefault((self._found.is_input(each), self._found.is_weight(each)), []).append(each)
        # A table is fused with its reader only along one side's rows, and the last one gets the choice.
        return [_product(sides[key]) for key in sorted(sides, reverse=True)]

    def _stored(self, expr: Expr, is_wanted: Callable[[Expr], bool]) -> Expr:
        """`expr` with its largest wanted parts read from tables."""
        if self._blocks.index not in expr.free:
            return expr
        if is_wanted(expr):
            return self._table(expr)
        return expr if isinstance(expr, Read) else expr.map(lambda child: self._stored(child, is_wanted))

    def _table(self, value: Expr) -> Expr:
        blocks, found = self._blocks, self._found
        lengths = blocks.count, *map(integer, (blocks.runs, blocks.fields, blocks.lanes))
        digits = list(map(self._range, ("block", "run", "field", "lane"), lengths))
        outer = [r for r in found.site.loops if r.index in value.free]
        own = [self._range(r.index.name, r.stop) for r in outer]
        value = transplant(value, {old.index: new.index for old, new in zip(outer, own, strict=True)})
        # Weights keep their orientation, so that the vectors that unpack them also store them.
        is_transposed = found.packed.subscripts[-1].free <= found.columns <= {r.index for r in outer}
        at = 0 if is_transposed else len(outer)

        def axes(rows: Iterable[Expr], along: Expr) -> tuple[Expr, ...]:
            rows = list(rows)
            return *rows[:at], along, *rows[at:]

        indices = [r.index for r in digits]
        shape = axes((r.stop for r in own), as_length(plus(self._covered, _GAP)))
        element = self._at(value, *indices)
        target = _storage_for(element, self._builder.fresh(), shape)
        subscripts = axes((r.index for r in own), blocks.place(*indices))
        ranges = (*own[:at], *digits, *own[at:])
        self.tables.append(Define(target, ranges, subscripts, cast(element, target.dtype), span=self._origin.span))
        return cast(read(target, axes((r.index for r in outer), self._place)), value.dtype)

    def _at(self, value: Expr, block: Expr, run: Expr, field: Expr, lane: Expr) -> Expr:
        """Lanes of bytes shift only by constants, so each field of a byte is a case of its own."""
        blocks, packed = self._blocks, self._found.packed
        is_in_bytes = value.dtype.kind is Kind.INTEGER and packed.tensor.dtype.size == 1
        if not (is_in_bytes and any(each.tensor == packed.tensor for each in reads(value))):
            return blocks.at(value, block, run, field, lane)
        found, *cases = (blocks.at(value, block, run, integer(n), lane) for n in range(blocks.fields))
        for n, case in enumerate(cases, 1):
            found = Where(value.dtype, apply("eq", field, integer(n)), case, found)
        return found

    def _sum(self, ranges: tuple[Range, ...], term: Expr) -> Reduce:
        return replace(self._found.node, ranges=ranges, body=term)

    @staticmethod
    def _range(name: str, length: Expr) -> Range:
        return Range(new_index(name), ZERO, length)


def _storage_for(element: Expr, name: str, shape: tuple[Expr, ...]) -> Tensor:
    """Integers take their fewest bytes now, since `narrow_storage` leaves alone what streamed stages share."""
    bounds = ValueRanges(())
    dtype = next((each for each in narrower_than(element.dtype) if bounds.fits(element, each)), None)
    if dtype is None:
        return Tensor(name, element.dtype, shape, name)
    return Bounded(name, dtype, shape, name, bounds.interval(element))


def _product(factors: Iterable[Expr]) -> Expr:
    return reduce(lambda a, b: apply("mul", a, b), factors)


def _plus_product(total: Expr, factors: list[Expr]) -> Expr:
    if len(factors) > 1:
        return apply("fma", factors[0], _product(factors[1:]), total)
    return apply("add", total, _product(factors))
