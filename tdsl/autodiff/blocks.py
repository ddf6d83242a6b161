"""Strip mining: computes a gathered sum block by block, where it divides an axis's index by a block length.

dx[p] = sum_q dy[p//s - q] * w[p%s + s*q]   becomes   t[(a,r)] = sum_q dy[a-q] * w[r + s*q];  dx[p] = t[p]

Vectors and register tiles can then run along `a` or `r`. The last block may overhang the axis, hence the copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.solving import with_padding
from tdsl.ir.analysis.extremes import at_least_zero, is_positive, positive_length
from tdsl.ir.analysis.facts import has_reduction, reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, linear, minus, plus, slope, times
from tdsl.ir.analysis.signature import TINY
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import inside, only_if
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Apply,
    Define,
    Expr,
    Index,
    Literal,
    Range,
    Reduce,
    Size,
    integer,
    new_index,
    read,
    rewrite,
    walk,
)
from tdsl.lang.infer.lengths import product


def in_blocks(builder: Builder, value: Expr, axes: Sequence[Range], sizes: Sizes) -> Expr:
    """`value`, or a read of it from a new tensor."""
    found = {axis: each for axis in axes for each in _divisions(value, axis, axis == axes[-1], sizes)}
    found = {axis: each for axis, each in found.items() if not sizes.exceeds(each.args[1], axis.stop)}
    if not found:
        return value
    ranges: list[Range] = []
    layout: list[tuple[Expr, Expr, Expr]] = []  # for each axis: its length, where it is written, and where it is read
    for axis in [each for each in axes if each.index in value.free]:
        own = replace(axis, index=new_index(axis.index.name))
        if axis not in found:
            value = transplant(value, {axis.index: own.index})
            ranges.append(own)
            layout.append((axis.stop, own.index, axis.index))
            continue
        dividend, divisor = found[axis].args
        width = divisor if is_positive(divisor) else positive_length(divisor)
        offset = minus(dividend, axis.index)
        shift = ZERO if offset.free else _divided("mod", offset, divisor)  # so that a block starts at a remainder of 0
        block = replace(own, stop=at_least_zero(linear(ceiling(plus(axis.stop, shift), width))))
        within = Range(new_index("r"), ZERO, width)
        value = _split(value, axis, block.index, within, divisor, shift)
        ranges += [block, within]
        merged = apply("add", apply("mul", block.index, width), within.index)
        layout.append((product([block.stop, width]), merged, plus(axis.index, shift)))
    shape, written, places = zip(*layout, strict=True)
    return read(
        builder.add(Define(builder.tensor("blocks", value.dtype, shape), tuple(ranges), written, value)), places
    )


def _divisions(value: Expr, axis: Range, is_last: bool, sizes: Sizes) -> Iterator[Apply]:
    """Those of the axis's index that would cost `value` its vectors or its register tiles."""
    for reduction in (each for each in walk(value) if isinstance(each, Reduce)):
        yield from (part for part in walk(*reduction.children[:-1]) if _divides(part, axis.index))
    for part in walk(*[at for each in reads(value) if each.fill is not None for at in each.subscripts]):
        if not _divides(part, axis.index):
            continue
        if part.op == "mod" or part.free != {axis.index}:
            if is_last or has_reduction(value):
                yield part
        elif is_last and sizes.exceeds(part.args[1], integer(TINY)):  # a vector of x[p // 2] is one load and a shuffle
            yield part


def _divides(expr: Expr, index: Index) -> TypeGuard[Apply]:
    if not (isinstance(expr, Apply) and expr.op in ("floordiv", "mod") and expr.dtype is DType.int64):
        return False
    return (is_positive(expr.args[1]) or isinstance(expr.args[1], Size)) and slope(expr.args[0], index) == ONE


def _split(value: Expr, axis: Range, block: Index, within: Range, divisor: Expr, shift: Expr) -> Expr:
    """`value` where the axis's index is `block*width + within - shift`."""
    index = axis.index
    position = minus(plus(times(block, within.stop), within.index), shift)
    quotient = (
        block if divisor == within.stop else times(block, Size(DType.int64, apply("min", divisor, ONE)))
    )  # p // 0 is 0

    def rule(expr: Expr) -> Expr:
        if not (_divides(expr, index) and expr.args[1] == divisor):
            return expr
        offset = minus(expr.args[0], index)
        if not offset.free and _divided("mod", offset, divisor) == shift:
            return within.index if expr.op == "mod" else plus(quotient, _divided("floordiv", offset, divisor))
        rest = apply(expr.op, minus(plus(within.index, offset), shift), divisor)
        return rest if expr.op == "mod" else plus(quotient, rest)

    value = with_padding(rewrite(value, rule), index)
    if any(each.unproven and each.fill is None and index in each.free for each in reads(value)):
        value = only_if(inside((index,), (axis.stop,), [0]), value)  # the overhang must raise no error
    return transplant(value, {index: position})


def _divided(op: str, offset: Expr, width: Expr) -> Expr:
    if offset == ZERO:
        return ZERO
    if isinstance(offset, Literal) and isinstance(width, Literal):
        return integer(divmod(int(offset.value.real), int(width.value.real))[op == "mod"])
    return apply(op, offset, width)
