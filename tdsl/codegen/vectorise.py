"""Rewrites an expression to compute a vector of neighbouring values of one index.

Any expression can be rewritten so: what has no vector form is computed lane by lane.
"""

from dataclasses import replace

from tdsl.ir.analysis.linear import ONE, ZERO, linear, place_at, plus, slope, times
from tdsl.ir.analysis.periods import short_quotient, within_a_period
from tdsl.ir.analysis.signature import TINY, at_most, layout
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Cast,
    Expr,
    Guard,
    Index,
    Literal,
    Range,
    Read,
    Reduce,
    Tensor,
    Where,
    integer,
    new_index,
)
from tdsl.ir.nest import Checked, InPanel, Stride, Write
from tdsl.ir.reducers import formulas_of
from tdsl.ir.vector import ByteSum, Lanes, Lanewise, Load, PaddedRead, Pair, Ramp, Stretched, VectorRead
from tdsl.lower.guards import all_of, has_guard, is_speculable, must_branch
from tdsl.lower.interior import where_inside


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


def vectorise(roots: list[Expr], index: Index, lanes: Lanes) -> list[Expr]:
    """`index` now stands for the first lane. The caller makes sure that `lanes` holds each root."""
    if lanes.size == 1:
        sums = [found for root in roots if (found := byte_sum(root, index))]
        assert len(sums) == len(roots), "byte lanes were chosen for a term that has no byte form"
        return sums
    return list(map(_Vectoriser(index, lanes).visit, roots))


class _Vectoriser:
    def __init__(self, index: Index, lanes: Lanes) -> None:
        self.index = index
        self.lanes = lanes
        self.lane = new_index("lane")
        self._done: dict[Expr, Expr] = {}

    def visit(self, expr: Expr) -> Expr:
        if self.index not in expr.free:
            return expr
        if expr not in self._done:
            self._done[expr] = self._vector(expr) or self._divided(expr) or self._by_lane(expr)
        return self._done[expr]

    def _by_lane(self, expr: Expr) -> Expr:
        return Lanewise(expr.dtype, self.lane, place_at(expr, {self.index: plus(self.index, self.lane)}))

    def _divided(self, expr: Expr) -> Expr | None:
        return (self._stretched(expr) or self._periodic(expr)) if isinstance(expr, Read) else None

    def _stretched(self, element: Read) -> Expr | None:
        if not (found := short_quotient(element, self.index)):
            return None
        plain, quotient, division = found
        assert isinstance(plain, Read)
        step, by = step_along(plain, quotient), at_most(division.divisor)
        return step and Stretched(element.dtype, element.tensor, element.subscripts, step, division.remainder, by)

    def _periodic(self, element: Read) -> Expr | None:
        straight, divisions = within_a_period(element, self.index)
        assert isinstance(straight, Read)
        step = step_along(straight, self.index)
        if not (step and step.free <= element.free):
            return None
        steady = all_of(each for division in divisions for each in division.is_steady_for(self.lanes.count))
        usual = element if step == ZERO else VectorRead(element.dtype, element.tensor, element.subscripts, step)
        return Where(element.dtype, steady, usual, self._by_lane(element), Guard.FAST_PATH)

    def _vector(self, expr: Expr) -> Expr | None:
        match expr:
            case Index() | Cast(to=DType.int32, operand=Index()):
                return Ramp(expr.dtype, expr)
            case Cast(to=DType.int32) if expr.operand.dtype is DType.int64 and slope(expr.operand, self.index) == ONE:
                return Ramp(expr.dtype, expr)
            case Read():
                step = step_along(expr, self.index)
                return step and VectorRead(expr.dtype, expr.tensor, expr.subscripts, step)
            case Apply(op="real" | "imag", args=(Read() as z,)) if z.dtype is z.tensor.dtype:
                step = step_along(z, self.index)
                parts = Load.IMAGINARY_PARTS if expr.op == "imag" else Load.REAL_PARTS
                return step and VectorRead(expr.dtype, z.tensor, z.subscripts, step, parts)
            case Write():
                return self._write(expr)
            case Checked():
                return None
            case Where(guard=Guard(), then=Read() as element) if self.index in expr.condition.free:
                return self._padded(expr, element)
            case Where() if self.index in expr.condition.free and must_branch(expr):
                return None
            case Reduce() if any(self.index in bound.free for bound in expr.children[:-1]):
                return None
            case Reduce() if not all(map(self.lanes.holds, formulas_of(expr).types)):
                return None
        moving = [child for child in expr.children if self.index in child.free]
        return expr.map(self.visit) if all(self.lanes.holds(child.dtype) for child in moving) else None

    def _padded(self, guard: Where, element: Read) -> Expr | None:
        step = step_along(element, self.index)
        if not step or not is_speculable(guard.otherwise) or has_guard(element):
            return None
        condition = place_at(guard.condition, {self.index: plus(self.index, self.lane)})
        inside = where_inside(condition, Range(self.lane, ZERO, integer(self.lanes.count)))
        if not inside:
            return None
        subscripts = tuple(place_at(s, {self.index: plus(self.index, inside[0])}) for s in element.subscripts)
        return PaddedRead(element.dtype, element.tensor, subscripts, step, *inside, self.visit(guard.otherwise))

    def _write(self, write: Write) -> Expr | None:
        value = write.value
        if isinstance(value, Cast) and not self.lanes.holds(value.dtype) and write.op is None:
            value = value.operand  # the store widens it
        place = self._vector(write.place)
        if not (isinstance(place, VectorRead) and place.step != ZERO):
            return None
        if place.dtype.kind is not Kind.COMPLEX:
            return replace(write, place=place, value=self.visit(value)) if self.lanes.holds(value.dtype) else None
        parts = value.args if isinstance(value, Apply) and value.op == "complex" else ()
        if not (parts and self.lanes.holds(parts[0].dtype) and value.dtype is place.tensor.dtype) or write.op:
            return None
        return replace(write, place=place, value=Pair(value.dtype, tuple(map(self.visit, parts))))


def byte_sum(term: Expr, index: Index) -> Expr | None:
    """The vector form of a term of an int32 sum, if it needs no more than its operands' bytes."""

    def raw(expr: Expr) -> VectorRead | None:
        if isinstance(expr, Read) and expr.tensor.dtype in (DType.int8, DType.uint8) and step_along(expr, index) == ONE:
            return VectorRead(DType.uint32, expr.tensor, expr.subscripts, ONE, Load.BYTES)
        return None

    def bits(expr: Expr, signed_too: bool) -> Expr | None:
        if isinstance(expr, Apply) and expr.op in ("bitand", "bitor", "bitxor"):
            a, b = (bits(arg, signed_too) for arg in expr.args)
            return Apply(DType.uint32, expr.op, (a, b)) if a and b else None
        found = raw(expr)
        return found if found and (signed_too or found.tensor.dtype.unsigned) else None

    def pair(name: str, args: tuple[Expr, ...], mixed: bool) -> Expr | None:
        found = sorted(filter(None, map(raw, args)), key=lambda each: not each.tensor.dtype.unsigned)
        codes = [each.tensor.dtype.code for each in found]
        fits = len(found) == 2 and (mixed or codes[0] == codes[1])
        return ByteSum(DType.int32, "_".join([name, *codes]), tuple(found)) if fits else None

    match term:
        case Apply(op="popcount", args=(Apply(op="bitand", args=(operand, Literal(value=255))),)):
            counted = bits(operand, signed_too=True)
        case Apply(op="popcount", args=(operand,)):
            counted = bits(operand, signed_too=False)
        case Apply(op="mul", args=args):
            return pair("dot", args, mixed=True)
        case Apply(op="square", args=args):
            return pair("dot", args * 2, mixed=False)
        case Apply(op="abs", args=(Apply(op="sub", args=args),)):
            return pair("distance", args, mixed=False)
        case _:
            return None
    return counted and ByteSum(DType.int32, "bit_count", (counted,))
