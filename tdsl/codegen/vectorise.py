"""Rewrites an expression to compute a vector of neighbouring values of one index.

Any expression can be rewritten so: what has no vector form is computed lane by lane.
"""

from dataclasses import replace
from functools import reduce

from tdsl.codegen.bit_fields import BitFields
from tdsl.codegen.byte_sums import byte_sum, small_product
from tdsl.codegen.predicate import predicated
from tdsl.codegen.scatter import with_vector_operands
from tdsl.codegen.small_lanes import exactly_as, in_small_lanes
from tdsl.codegen.strides import farthest_offset, may_be_short, step_along, stride, table_length, without_boundaries
from tdsl.ir.analysis.facts import anywhere
from tdsl.ir.analysis.linear import ONE, ZERO, apply, place_at, plus, slope, times
from tdsl.ir.analysis.periods import short_quotient, within_a_period
from tdsl.ir.analysis.signature import VAST, at_most
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Candidate,
    Cast,
    Expr,
    Guard,
    Index,
    Network,
    Range,
    Read,
    Reduce,
    Where,
    cast,
    integer,
    is_guard,
    new_index,
)
from tdsl.ir.nest import InPanel, NextSlot, Write
from tdsl.ir.reducers import formulas_of
from tdsl.ir.vector import (
    ByteSum,
    Gather,
    Lanes,
    Lanewise,
    Live,
    Load,
    PaddedRead,
    Pair,
    Ramp,
    Stretched,
    VectorRead,
)
from tdsl.lower.guards import all_of, has_guard, is_speculable, must_branch
from tdsl.lower.interior import where_inside
from tdsl.lower.narrow import unwidened

_OFFSETS = {1: DType.uint8, 4: DType.int32, 8: DType.int64}  # of a gather, by the size of a lane
_TOTALLED = {1: DType.uint8, 2: DType.int16}  # the types whose lanes an instruction adds up


def vectorise(roots: list[Expr], index: Index, lanes: Lanes) -> list[Expr]:
    """`index` now stands for the first lane. The caller makes sure that `lanes` holds each root."""
    vectoriser = _Vectoriser(roots, index, lanes)
    return list(map(vectoriser.visit if lanes.size >= 4 else vectoriser.small, roots))


def fits_small_lanes(root: Expr, index: Index, size: int) -> bool:
    """Whether a write, a bool or a term of an integer sum has a vector form in lanes of 1 or 2 bytes."""
    if root.dtype is DType.bool:
        return in_small_lanes(root, index, size) is not None
    return bool(
        (size == 1 and byte_sum(root, index))
        or small_product(root, index, size)
        or exactly_as(root, index, _TOTALLED[size])
    )


@anywhere
def _has_lanewise(expr: Expr) -> bool:
    return isinstance(expr, Lanewise) and not expr.skipped


class _Vectoriser:
    def __init__(self, roots: list[Expr], index: Index, lanes: Lanes) -> None:
        self.index = index
        self.lanes = lanes
        self.lane = new_index("lane")
        self._done: dict[Expr, Expr] = {}
        self._fields = BitFields(roots if lanes.size == 4 else (), index, self.visit)

    def visit(self, expr: Expr) -> Expr:
        if self.index not in expr.free:
            return expr
        if expr not in self._done:
            self._done[expr] = self._vector(expr) or self._by_lane(expr)
        return self._done[expr]

    def small(self, root: Expr) -> Expr:
        index, size = self.index, self.lanes.size
        if root.dtype is DType.bool:
            retyped = in_small_lanes(root, index, size)
            return self.visit(retyped) if retyped else self._by_lane(root)
        if size == 1 and (found := byte_sum(root, index)):
            return found
        if found := small_product(root, index, size):
            return found.map(lambda factor: Live(factor.dtype, self.visit(factor)))
        term = exactly_as(root, index, _TOTALLED[size])
        assert term, "small lanes were chosen for a term that does not fit them"
        return ByteSum(DType.int32, f"total_{term.dtype.code}", (Live(term.dtype, self.visit(term)),))

    def _in_a_lane(self, expr: Expr) -> Expr:
        return place_at(expr, {self.index: plus(self.index, self.lane)})

    def _by_lane(self, expr: Expr) -> Lanewise:
        return Lanewise(expr.dtype, self.lane, self._in_a_lane(expr))

    def _whole_vector(self, expr: Expr) -> Expr | None:
        """The vector form, if the lanes hold it and it is no quicker as a whole lane by lane."""
        found = self.visit(expr) if self.lanes.holds(expr.dtype) else None
        has_scalar_form = self.lanes.size >= 4
        return None if found is None or (has_scalar_form and _has_lanewise(found)) else found

    def _read(self, element: Read) -> Expr | None:
        if step := step_along(element, self.index):
            load = Load.NEARBY if may_be_short(step) else Load.ELEMENTS
            return VectorRead(element.dtype, element.tensor, element.subscripts, step, load)
        return self._stretched(element) or self._periodic(element) or self._bounded(element) or self._gather(element)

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
                return self._fields.byte(expr) or self._read(expr)
            case Cast(to=DType.float32) if self.lanes.size == 4 and (field := self._fields.as_float(expr)):
                return field
            case Apply(op="real" | "imag", args=(Read() as z,)) if z.dtype is z.tensor.dtype:
                step = step_along(z, self.index)
                parts = Load.IMAGINARY_PARTS if expr.op == "imag" else Load.REAL_PARTS
                return step and VectorRead(expr.dtype, z.tensor, z.subscripts, step, parts)
            case InPanel() | NextSlot() | Reduce(body=Candidate()):
                return None
            case Network() if not self.lanes.holds(expr.values[0].dtype):
                return None
            case Write():
                return self._write(expr) or self._scatter(expr)
            case Where() if self.index in expr.condition.free and must_branch(expr):
                return self._branch(expr)
            case Reduce() if any(self.index in bound.free for bound in expr.children[:-1]):
                return None
            case Reduce() if not all(map(self.lanes.holds, formulas_of(expr).types)):
                return None
        moving = [child for child in expr.children if self.index in child.free]
        return expr.map(self.visit) if all(self.lanes.holds(child.dtype) for child in moving) else None

    def _branch(self, choice: Where) -> Expr | None:
        """Of one whose lanes take different arms, which they may not all compute."""
        if is_guard(choice) and isinstance(choice.then, Write):
            return self._scatter(choice)
        if is_guard(choice) and isinstance(element := choice.then, Read) and is_speculable(choice.otherwise):
            inside = None if has_guard(element) else self._lanes_where(choice.condition)
            if inside and (padded := self._padded(element, inside, self.visit(choice.otherwise))):
                return padded
        if not (plain := predicated(choice)):
            return None
        parts = tuple(filter(None, map(self._whole_vector, plain.children)))
        return plain.with_children(parts) if len(parts) == len(plain.children) else None

    def _lanes_where(self, condition: Expr) -> tuple[Expr, Expr] | None:
        return where_inside(self._in_a_lane(condition), Range(self.lane, ZERO, integer(self.lanes.count)))

    def _padded(self, element: Read, inside: tuple[Expr, Expr], fill: Expr) -> Expr | None:
        step = step_along(element, self.index)
        subscripts = tuple(place_at(s, {self.index: plus(self.index, inside[0])}) for s in element.subscripts)
        return step and PaddedRead(element.dtype, element.tensor, subscripts, step, *inside, fill)

    def _bounded(self, element: Read) -> Expr | None:
        """x[edge(i-1)] is x[i-1] in the lanes where that is inside. Only the others are read one by one."""
        plain, conditions = without_boundaries(element, self.index)
        inside = self._lanes_where(all_of(conditions)) if conditions else None
        return inside and self._padded(plain, inside, replace(self._by_lane(element), skipped=inside))

    def _gather(self, element: Read) -> Expr | None:
        """x[n, at[n]] along n is a gather from x[n, 0], at the offsets (0, 1, 2, ...)*stride + at[n:]"""
        tensor, dtype = element.tensor, _OFFSETS.get(self.lanes.size)
        if not (dtype and self.lanes.holds(element.dtype)):
            return None
        if dtype is DType.int32 and farthest_offset(element, self.index, self.lanes.count) > VAST:
            return None
        subscripts, terms = list(element.subscripts), list[Expr]()
        for axis, subscript in enumerate(subscripts):
            step = stride(tensor, axis)
            if (rise := slope(subscript, self.index)) == ZERO:
                continue
            positions: Expr
            if rise:
                positions, step = Ramp(dtype, constant(0, dtype)), times(rise, step)
            elif found := self._whole_vector(subscript if dtype is DType.int64 else unwidened(subscript)):
                positions, subscripts[axis] = cast(found, dtype), ZERO
            else:
                return None
            terms.append(positions if step == ONE else apply("mul", positions, cast(step, dtype)))
        offsets = reduce(lambda a, b: apply("add", a, b), terms)
        length = table_length(element, self.index) if dtype is not DType.int64 else None
        return Gather(element.dtype, tensor, tuple(subscripts), offsets, length)

    def _scatter(self, root: Write | Where) -> Expr:
        body, operands = with_vector_operands(root, self.index, self.lane, self._whole_vector)
        return replace(self._by_lane(body), operands=operands)

    def _write(self, write: Write) -> Expr | None:
        value = write.value
        if isinstance(value, Cast) and not self.lanes.holds(value.dtype) and write.op is None:
            value = value.operand  # the store widens it
        assert isinstance(write.place, Read)
        step = step_along(write.place, self.index)
        if not step or step == ZERO:
            return None
        place = VectorRead(write.place.dtype, write.place.tensor, write.place.subscripts, step)
        if place.dtype.kind is not Kind.COMPLEX:
            return replace(write, place=place, value=self.visit(value)) if self.lanes.holds(value.dtype) else None
        parts = value.args if isinstance(value, Apply) and value.op == "complex" else ()
        if not (parts and self.lanes.holds(parts[0].dtype) and value.dtype is place.tensor.dtype) or write.op:
            return None
        return replace(write, place=place, value=Pair(value.dtype, tuple(map(self.visit, parts))))
