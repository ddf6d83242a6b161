"""Finds the sums whose terms unpack integers, or share a scale within groups."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_read, has_reduction, is_plain, is_risky, reads, sites
from tdsl.ir.analysis.linear import ONE, apply, slope
from tdsl.ir.analysis.periods import as_division
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Cast,
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Update,
    Where,
    cast,
    rewrite,
    walk,
)
from tdsl.ir.value_ranges import ValueRanges
from tdsl.passes.placement.inline import covers, uses_in
from tdsl.passes.placement.work import upper_bound
from tdsl.passes.repeats import Copies
from tdsl.passes.simplify import may_copy
from tdsl.support.records import entity

_EXACT = 2**24  # every integer up to this is a float32


@entity
class PackedSum:
    """The sum `node`, as that of the product of `factors` over `ranges`, in which `packed` reads integers.

    Names and nested sums are multiplied out. `ranges` are in the order of the axes of `packed`.
    """

    node: Reduce
    site: Site
    ranges: tuple[Range, ...]
    factors: tuple[Expr, ...]
    packed: Read
    conditions: tuple[Expr, ...]  # on lengths, without which a read in a branch could be out of bounds

    @property
    def columns(self) -> frozenset[Index]:
        """The indices of the results that each have integers of their own: o in sum_e x[s,e]*w[o,e//2]."""
        return self.packed.free & self.node.free

    def is_input(self, expr: Expr) -> bool:
        """Whether several columns share it, as they do x[s,e]."""
        return not expr.free >= self.columns

    def is_weight(self, expr: Expr) -> bool:
        """Whether all rows share it, as they do sc[o,e//32]."""
        return expr.free & self.node.free == self.columns


def packed_sums(program: Program, statements: list[Statement]) -> Iterator[list[PackedSum]]:
    """For each such sum, outermost first: a reading for each integer operand. `statements` stand for the program's."""
    if not any(isinstance(x, Tensor) and x.dtype.kind is Kind.INTEGER for x in program.inputs):
        return
    names, copies = _Names(program), Copies(statements)
    for statement in statements:
        for expr, site in sites(statement) if has_reduction(statement.value) else ():
            if not (isinstance(expr, Reduce) and _is_plain_sum(expr) and all(map(is_plain, site.loops_of(expr)))):
                continue
            found = list(_readings(expr, site, names.written_out(expr), statement))
            # A copy elsewhere might be rewritten otherwise, and so round otherwise.
            if found and copies.are_all_in([statement.value]) and all(copy == expr for copy in copies.of(expr)):
                yield found


def divisors_in(*roots: Expr) -> list[Expr]:
    """What indices are divided by."""
    found = []
    for expr in walk(*roots):
        if isinstance(expr, Apply) and expr.free and not has_read(expr) and expr.dtype is DType.int64:
            if expr.op in ("floordiv", "mod") and not expr.args[1].free:
                found.append(expr.args[1])
            elif division := as_division(expr):
                found.append(division.divisor)
    return found


def _is_plain_sum(expr: Reduce) -> bool:
    is_real = expr.dtype.kind in (Kind.INTEGER, Kind.FLOAT)
    return expr.op == "sum" and is_real and not expr.in_order and all(map(is_plain, expr.ranges))


def _readings(node: Reduce, site: Site, written_out: Expr, statement: Statement) -> Iterator[PackedSum]:
    ranges: list[Range] = []
    factors = tuple(_multiplied_out(written_out, ranges))
    summed = {r.index for r in ranges}
    if len(summed) < len(ranges) or any(map(has_reduction, factors)):
        return
    factors, conditions = _proven(factors, {r.index: r for r in (*site.loops_of(node), *ranges)})
    if not _may_be_stored(factors, site, statement):
        return
    operands = [each for each in reads(*factors) if each.free & summed]
    is_divided = divisors_in(*[each for each in walk(*operands) if each.free and each.free <= summed])
    if not (is_divided or any(not each.free >= summed for each in operands)):
        return
    # Two sums in turn save more if a side lacks a summed index, or if a scale has a result's index to itself, as a does
    # in  sum_{h,v} a[i,h] * image[b,h,v] * mask[h,v]
    innermost = [each for each in factors if each.free >= summed]
    inner_indices = {index for each in innermost for index in each.free}
    if any(each.free & summed and each.free - inner_indices for each in factors):
        return
    for packed in reads(*innermost):
        if packed in operands and packed.tensor.dtype.kind is Kind.INTEGER:
            found = PackedSum(node, site, _in_order_of(packed, ranges), factors, packed, conditions)
            inputs = [each for each in operands if not found.is_weight(each)]
            if any(each.free >= summed for each in inputs) and all(map(found.is_input, inputs)):
                is_window = any(s.free & summed and s.free - summed for each in inputs for s in each.subscripts)
                yield from () if is_window else [found]


def _multiplied_out(expr: Expr, ranges: list[Range]) -> Iterator[Expr]:
    """The factors. The ranges of the sums among them are added to `ranges`."""
    match expr:
        case Apply(op="mul"):
            parts = expr.args
        case Reduce() if _is_plain_sum(expr):
            ranges += expr.ranges
            parts = (expr.body,)
        case Cast(operand=Apply(op="mul", args=args) as product) if _is_exact(expr, [product, *args]):
            parts = tuple(cast(arg, expr.to) for arg in args)
        case _:
            yield expr
            return
    for part in parts:
        yield from _multiplied_out(part, ranges)


def _proven(factors: tuple[Expr, ...], loops: dict[Index, Range]) -> tuple[tuple[Expr, ...], tuple[Expr, ...]]:
    """The factors without the checks that some conditions on lengths make needless, and those conditions.

    In  w[o,e//2] & 15 if e%2 == 0 else w[o,e//2] >> 4  both reads would be checked, because they stand in a branch.
    """
    conditions: list[Expr] = []

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Read) or expr.fill:
            return expr
        natural = [axis for axis in sorted(expr.unproven) if all(map(_keeps_sign, walk(expr.subscripts[axis])))]
        limits = {axis: limit for axis in natural if (limit := upper_bound(expr.subscripts[axis], loops))}
        conditions.extend(apply("lt", limit, expr.tensor.shape[axis]) for axis, limit in limits.items())
        return replace(expr, unproven=expr.unproven.difference(limits))

    return tuple(rewrite(each, rule) for each in factors), tuple(dict.fromkeys(conditions))


def _keeps_sign(part: Expr) -> bool:
    """Whether it is never negative unless an operand is."""
    if isinstance(part, Apply):
        return part.op in ("add", "mul", "floordiv", "mod")
    return isinstance(part, Index | Size) or (isinstance(part, Literal) and part.value.real >= 0)


def _is_exact(conversion: Cast, values: list[Expr]) -> bool:
    """Whether it turns all these integers into floats without rounding."""
    if conversion.to.kind is not Kind.FLOAT or conversion.to is not conversion.dtype:
        return False
    bounds = ValueRanges(())
    return all(x.dtype.kind is Kind.INTEGER and max(map(abs, bounds.interval(x))) <= _EXACT for x in values)


def _may_be_stored(factors: tuple[Expr, ...], site: Site, statement: Statement) -> bool:
    """Whether any part of them may be computed before the statement, whatever the branches around it."""
    if any(each.tensor == statement.target for each in reads(*factors)):
        return False
    has_branch = any(isinstance(x, Where) or (isinstance(x, Read) and x.fill) for x in walk(*factors))
    return not any(map(is_risky, factors)) or (site.always_reached and not has_branch)


def _in_order_of(packed: Read, ranges: list[Range]) -> tuple[Range, ...]:
    """Last come those that it lacks, which pick a field of one element."""
    axes = packed.subscripts
    return tuple(sorted(ranges, key=lambda r: next((n for n, s in enumerate(axes) if r.index in s.free), len(axes))))


class _Names:
    """The intermediates that only unpack and scale integers, such as  d[o,e] = (w[o,e] - 8) * sc[o,e//32]"""

    def __init__(self, program: Program) -> None:
        self._definitions: dict[Tensor, Statement] = {}
        uses = uses_in(program)
        stored = {result.tensor for result in program.results}
        stored |= {each.base for each in program.statements if isinstance(each, Update)}
        for statement in program.statements:
            if not isinstance(statement, Define) or statement.steps or has_reduction(statement.value):
                continue
            value, own = self.written_out(statement.value), uses[statement.target]
            if not (may_copy(value) and any(each.tensor.dtype.kind is Kind.INTEGER for each in reads(value))):
                continue
            is_private = len(own) == 1 and statement.target not in stored
            if is_risky(value):  # it must still be computed for every element
                is_free = is_private and own[0].site.always_reached and covers(own[0].element, own[0].site)
            else:  # a float may round otherwise in the sum, which no other reader must see
                is_free = is_private or value.dtype.kind is Kind.INTEGER
            if is_free:
                self._definitions[statement.target] = replace(statement, value=value)

    def written_out(self, root: Expr) -> Expr:
        def rule(expr: Expr) -> Expr:
            if not (isinstance(expr, Read) and expr.tensor in self._definitions) or expr.unproven:
                return expr
            return _value_at(self._definitions[expr.tensor], expr)

        return rewrite(root, rule) if self._definitions else root


def _value_at(definition: Statement, element: Read) -> Expr:
    """The parts of a merged axis are quotients and remainders of the position on it."""
    positions: dict[Index, Expr] = {}
    for own, at in zip(definition.subscripts, element.subscripts, strict=True):
        parts = [(r, slope(own, r.index)) for r in definition.ranges if r.index in own.free]
        for n, (part, step) in enumerate(parts):
            assert step
            quotient = at if step == ONE else apply("floordiv", at, step)
            positions[part.index] = apply("mod", quotient, part.stop) if n else quotient
    return transplant(definition.value, positions)
