"""How far apart in memory the elements lie that a read takes at neighbouring values of an index."""

import math
from dataclasses import replace

from tdsl.ir.analysis.linear import ONE, ZERO, linear, plus, slope, times
from tdsl.ir.analysis.signature import HUGE, TINY, at_most, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Guard, Index, Literal, Read, Tensor, Where, integer, walk
from tdsl.ir.nest import InPanel, Stride
from tdsl.ir.vector import VectorRead


def stride(tensor: Tensor, axis: int) -> Expr:
    found = layout(tensor)
    if axis == found.unit:
        return ONE
    later = [length.value.real for length in tensor.shape[axis + 1 :] if isinstance(length, Literal)]
    if found.dense and len(later) == len(tensor.shape) - axis - 1 and all(length <= TINY for length in later):
        step: Expr = ONE
        for length in later:
            step = times(step, integer(int(length)))
        return step
    return Stride(DType.int64, tensor, axis)


def step_along(element: Read, index: Index) -> Expr | None:
    """The elements between what `element` reads at one value of `index` and at the next, if that is steady."""
    total: Expr = ZERO
    for axis, subscript in enumerate(element.subscripts):
        if isinstance(subscript, InPanel):
            subscript = subscript.position if subscript.within else ZERO
        if (rise := slope(subscript, index)) is None:
            return None
        if rise != ZERO:
            total = plus(total, times(rise, stride(element.tensor, axis)))
    return total


def anchored(element: VectorRead) -> tuple[VectorRead, Expr]:
    """The element without the constants in its two finest moving subscripts, and the elements from there to it."""
    subscripts = list(element.subscripts)
    distance: Expr = ZERO
    for axis in [axis for axis in layout(element.tensor).order if subscripts[axis].free][-2:]:
        if constant := linear(subscripts[axis]).constant:
            subscripts[axis] = plus(subscripts[axis], -constant)
            distance = plus(distance, times(integer(constant), stride(element.tensor, axis)))
    return replace(element, subscripts=tuple(subscripts)), distance


def farthest_offset(element: Read, index: Index, count: int) -> int:
    """A limit on the offsets in a gather of `element` at `count` values of `index`."""
    tensor, found, total = element.tensor, layout(element.tensor), 0
    for axis, subscript in enumerate(element.subscripts):
        rise = slope(subscript, index)
        positions = count * abs(int(rise.value.real)) if isinstance(rise, Literal) else at_most(tensor.shape[axis])
        later = math.prod(map(at_most, tensor.shape[axis + 1 :])) if found.dense else HUGE
        total += positions * (1 if axis == found.unit else later)
    return total


def table_length(element: Read, index: Index) -> Expr | None:
    """If `index` moves along just one axis, whose stride is known: the elements from its first to its last."""
    axes = [axis for axis, subscript in enumerate(element.subscripts) if index in subscript.free]
    step, length = stride(element.tensor, axes[0]), element.tensor.shape[axes[0]]
    return plus(times(plus(length, -1), step), 1) if len(axes) == 1 and isinstance(step, Literal) else None


def may_be_short(step: Expr) -> bool:
    """Whether a step that only the call knows stays within a row, as in x[s*i] or in a view such as x[:, ::2]."""

    def is_finest(tensor: Tensor, axis: int) -> bool:
        order = layout(tensor).order
        return all(at_most(tensor.shape[finer]) <= TINY for finer in order[order.index(axis) + 1 :])

    strides = [each for each in walk(step) if isinstance(each, Stride)]
    return not isinstance(step, Literal) and all(is_finest(each.tensor, each.axis) for each in strides)


def without_boundaries(element: Read, index: Index) -> tuple[Read, list[Expr]]:
    """What `element` reads where no boundary function along `index` has work to do, and the conditions for that."""
    subscripts, conditions = list(element.subscripts), []
    for axis, subscript in enumerate(subscripts):
        if isinstance(subscript, Where) and subscript.guard is Guard.BOUNDARY and index in subscript.free:
            subscripts[axis] = subscript.then
            conditions.append(subscript.condition)
    return replace(element, subscripts=tuple(subscripts)) if conditions else element, conditions
