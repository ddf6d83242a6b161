"""Rewrites an expression to compute a vector of neighbouring values of one index.

Any expression can be rewritten so: what has no vector form is computed lane by lane.
"""

from dataclasses import replace
from typing import Self

from tdsl.ir.analysis.facts import anywhere
from tdsl.ir.analysis.linear import ONE, ZERO, linear, place_at, plus, slope, times
from tdsl.ir.analysis.periods import short_quotient, within_a_period
from tdsl.ir.analysis.signature import TINY, at_most, layout
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Range, Read, Reduce, Tensor, Where, integer, new_index
from tdsl.lower.guards import Checked, Guard, all_of, has_guard, is_speculable, must_branch
from tdsl.lower.interior import where_inside
from tdsl.lower.nests import Write
from tdsl.support.lazily import cached_property
from tdsl.support.records import node, record


@record
class Lanes:
    """How many values a vector holds, when each takes `size` bytes: 4, 8 if any needs it, or 1 for a `ByteSum`."""

    count: int
    size: int

    def holds(self, dtype: DType) -> bool:
        return dtype.kind is not Kind.COMPLEX and dtype.size <= self.size


@node
class Stride(Expr):
    """The elements between neighbours on an axis, when only the call knows that."""

    tensor: Tensor
    axis: int


@node
class InPanel(Expr):
    """`position // width` or, if `within`, `position % width`, where no vector straddles two panels."""

    position: Expr
    width: int
    within: bool

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.position,)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, position=children[0])


@node
class VectorRead(Expr):
    """Elements `step` apart, from `tensor[subscripts]` on. With `raw`, its bytes as they are."""

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    raw: bool = False

    @property
    def children(self) -> tuple[Expr, ...]:
        return (*self.subscripts, self.step)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, subscripts=children[:-1], step=children[-1])


@node
class PartRead(VectorRead):
    """The real or the imaginary parts of complex elements."""

    imaginary: bool = False


@node
class Operands(Apply):
    """Has no value of its own: the sum or the store around it takes its `args`."""


@node
class Pair(Operands):
    """The real and the imaginary parts that a complex `Write` stores."""


@node
class PaddedRead(Expr):
    """In lanes `first` up to `stop`, elements `step` apart from `tensor[subscripts]` on. In the others, `fill`."""

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    first: Expr
    stop: Expr
    fill: Expr

    @property
    def children(self) -> tuple[Expr, ...]:
        return (*self.subscripts, self.step, self.first, self.stop, self.fill)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        *subscripts, step, first, stop, fill = children
        return replace(self, subscripts=tuple(subscripts), step=step, first=first, stop=stop, fill=fill)


@node
class Stretched(Expr):
    """Elements `step` apart from `tensor[subscripts]` on, each in `by` lanes; the first in `phase` fewer."""

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    phase: Expr
    by: int

    @property
    def children(self) -> tuple[Expr, ...]:
        return (*self.subscripts, self.step, self.phase)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, subscripts=children[:-2], step=children[-2], phase=children[-1])


@node
class Ramp(Expr):
    """`start`, `start + 1` and so on."""

    start: Expr

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.start,)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, start=children[0])


@node
class Lanewise(Expr):
    """The scalar `body`, for each value of `lane`."""

    lane: Index
    body: Expr

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.body,)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, body=children[0])

    @cached_property
    def free(self) -> frozenset[Index]:
        return self.body.free - {self.lane}


@node
class Usually(Guard):
    """A read whose lanes lie within one period of its subscripts, but for the few vectors that straddle two."""


@node
class ByteSum(Operands):
    """One term for each byte. `op` names the function in the headers that adds them to the lanes of a sum."""


@anywhere
def varies(expr: Expr) -> bool:
    """Whether the value is a vector."""
    return isinstance(expr, VectorRead | PaddedRead | Stretched | Ramp | Lanewise)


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
        return Usually(element.dtype, steady, usual, self._by_lane(element))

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
                return step and PartRead(expr.dtype, z.tensor, z.subscripts, step, imaginary=expr.op == "imag")
            case Write():
                return self._write(expr)
            case Checked():
                return None
            case Guard(then=Read() as element) if self.index in expr.condition.free:
                return self._window(expr, element)
            case Where() if self.index in expr.condition.free and must_branch(expr):
                return None
            case Reduce() if any(self.index in bound.free for bound in expr.children[:-1]):
                return None
        moving = [child for child in expr.children if self.index in child.free]
        return expr.map(self.visit) if all(self.lanes.holds(child.dtype) for child in moving) else None

    def _window(self, guard: Guard, element: Read) -> Expr | None:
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
        return replace(write, place=place, value=Pair(value.dtype, "complex", tuple(map(self.visit, parts))))


def byte_sum(term: Expr, index: Index) -> Expr | None:
    """The vector form of a term of an int32 sum, if it needs no more than its operands' bytes."""

    def raw(expr: Expr) -> VectorRead | None:
        if isinstance(expr, Read) and expr.tensor.dtype in (DType.int8, DType.uint8) and step_along(expr, index) == ONE:
            return VectorRead(DType.uint32, expr.tensor, expr.subscripts, ONE, raw=True)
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
