"""Strip mining: computes a gathered sum block by block, where it divides an axis's index by a block length.

dx[p] = sum_q dy[p//s - q] * w[p%s + s*q]   becomes   t[(a,r)] = sum_q dy[a-q] * w[r + s*q];  dx[p] = t[p]

Vectors and register tiles can then run along `a` or `r`. The last block may overhang the axis, hence the copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from tdsl.autodiff.extremes import at_least_zero, is_positive
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.solving import with_padding
from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, linear, minus, plus, slope, times
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import inside, only_if
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Define, Expr, Index, Literal, Range, Reduce, integer, new_index, read, rewrite, walk
from tdsl.lang.infer.lengths import product


def in_blocks(builder: Builder, value: Expr, axes: Sequence[Range], sizes: Sizes) -> Expr:
    """`value`, or a read of it from a new tensor."""
    found = {axis: each for axis in axes for each in _divisions(value, axis.index)}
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
        dividend, width = found[axis].args
        offset = minus(dividend, axis.index)
        shift = ZERO if offset.free else _divided("mod", offset, width)  # so that a block starts at a remainder of 0
        block = replace(own, stop=at_least_zero(linear(ceiling(plus(axis.stop, shift), width))))
        within = Range(new_index("r"), ZERO, width)
        value = _split(value, axis, block.index, within, shift)
        ranges += [block, within]
        merged = apply("add", apply("mul", block.index, width), within.index)
        layout.append((product([block.stop, width]), merged, plus(axis.index, shift)))
    shape, written, places = zip(*layout, strict=True)
    return read(
        builder.add(Define(builder.tensor("blocks", value.dtype, shape), tuple(ranges), written, value)), places
    )


def _divisions(value: Expr, index: Index) -> Iterator[Apply]:
    """Those that would make a reduction run lane by lane: all but a plain quotient such as `p // 2` in a subscript."""
    for reduction in (each for each in walk(value) if isinstance(each, Reduce)):
        bounds = reduction.children[:-1]
        yield from (part for part in walk(*bounds) if _divides(part, index))
        for part in walk(*[at for each in reads(reduction.body) for at in each.subscripts]):
            if _divides(part, index) and (part.op == "mod" or part.free != {index}):
                yield part


def _divides(expr: Expr, index: Index) -> TypeGuard[Apply]:
    if not (isinstance(expr, Apply) and expr.op in ("floordiv", "mod") and expr.dtype is DType.int64):
        return False
    return is_positive(expr.args[1]) and slope(expr.args[0], index) == ONE


def _split(value: Expr, axis: Range, block: Index, within: Range, shift: Expr) -> Expr:
    """`value` where the axis's index is `block*width + within - shift`."""
    index, width = axis.index, within.stop
    position = minus(plus(times(block, width), within.index), shift)

    def rule(expr: Expr) -> Expr:
        if not (_divides(expr, index) and expr.args[1] == width):
            return expr
        offset = minus(expr.args[0], index)
        if not offset.free and _divided("mod", offset, width) == shift:
            return within.index if expr.op == "mod" else plus(block, _divided("floordiv", offset, width))
        rest = apply(expr.op, minus(plus(within.index, offset), shift), width)
        return rest if expr.op == "mod" else plus(block, rest)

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
