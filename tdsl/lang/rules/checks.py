"""Preconditions on a call's shapes and scalars, checked before anything runs, and the error for each."""

from abc import ABC, abstractmethod
from functools import reduce
from itertools import pairwise

from tdsl.errors import DTypeError, ShapeError, Span, TdslError
from tdsl.ir.analysis.intervals import value_outside
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Requirement
from tdsl.ir.constants import fits
from tdsl.ir.dtype import DType
from tdsl.ir.faults import NAN_HINT, RANK_HINT
from tdsl.ir.index import Apply, Expr, Literal, Range, integer
from tdsl.ir.printer import show
from tdsl.lang.terms import Var
from tdsl.support.records import record

Fault = type[TdslError]


class OtherPattern(Exception):
    """The call is valid so far, but this program was specialised for others: it broadcasts different axes, say."""


class Check(ABC):
    @property
    @abstractmethod
    def uses(self) -> tuple[Expr, ...]:
        """The expressions that it evaluates."""

    @abstractmethod
    def run(self, binding: Binding, fault: Fault = ShapeError) -> None: ...

    def conditions(self) -> list[Expr] | None:
        """Sufficient conditions to pass, barring overflow, for the runtime to test; None if only `run` can tell."""
        return None


def _test(op: str, a: Expr, b: Expr | int) -> Expr:
    return Apply(DType.bool, op, (a, integer(b) if isinstance(b, int) else b))


@record
class Axis:
    """An axis of a tensor, and where its subscript is in the source."""

    label: str
    number: int
    place: Span

    def __str__(self) -> str:
        return f"{self.label} (axis {self.number})"


@record
class Claim:
    """A length that one use of an index requires. `source` completes a message, as in "is 5 long in x (axis 0)"."""

    length: Expr
    source: str
    place: Span


@record
class Equal(Check):
    subject: str
    first: Claim
    second: Claim
    boundable: Var | None = None  # an index whose upper bound would resolve a mismatch, for the hint

    @property
    def uses(self) -> tuple[Expr, ...]:
        return self.first.length, self.second.length

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        first, second = binding.exact(self.first.length), binding.exact(self.second.length)
        if first != second:
            fewer, hint = min(first, second), None
            if self.boundable:
                hint = f"to use only the first {fewer}, write {bounded(self.boundable, fewer)}"
                hint += "; a length of 1 is broadcast only as part of ..." if fewer == 1 else ""
            message = f"{self.subject} is {first} long {self.first.source} but {second} {self.second.source}"
            raise fault(message, self.first.place, self.second.place, hint=hint)

    def conditions(self) -> list[Expr] | None:
        return [_test("eq", *self.uses)]


@record
class HasLength(Check):
    """An axis has the length that a built program needs."""

    label: str
    axis: int
    length: Expr
    wanted: Expr

    @property
    def uses(self) -> tuple[Expr, ...]:
        return self.length, self.wanted

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        length, wanted = binding.exact(self.length), binding.exact(self.wanted)
        if length != wanted:
            formula = show(self.wanted)  # that of `x[n*i]` has a case for each sign of n, and would explain nothing
            reason = "" if isinstance(self.wanted, Literal) or " if " in formula else f", which is {formula}"
            raise fault(f"{self.label} (axis {self.axis}) is {length} long, but must be {wanted}{reason}")

    def conditions(self) -> list[Expr] | None:
        return [_test("eq", *self.uses)]


@record
class Holds(Check):
    requirement: Requirement
    place: Span | None = None

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.requirement.condition,)

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if not binding.exact(self.requirement.condition):
            raise fault(self.requirement.message, self.place, hint=self.requirement.hint)

    def conditions(self) -> list[Expr] | None:
        return [self.requirement.condition]


@record
class Computable(Check):
    """A bound that must not overflow."""

    value: Expr

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.value,)

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        binding.exact(self.value)

    def conditions(self) -> list[Expr] | None:
        return [_test("eq", self.value, self.value)]


@record
class NotNegative(Computable):
    subject: str
    place: Span

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if (length := binding.exact(self.value)) < 0:
            hint = f"to get an empty range instead, bound it by max(0, {self.place})"
            raise fault(f"{self.subject} would have the negative length {length}", self.place, hint=hint)

    def conditions(self) -> list[Expr] | None:
        return [_test("ge", self.value, 0)]


@record
class Limited(Check):
    """An index whose length comes from subscripts needs a nonzero coefficient in one: `x[stride*i]`, stride != 0."""

    var: Var
    factors: tuple[Expr, ...]
    place: Span

    @property
    def uses(self) -> tuple[Expr, ...]:
        return self.factors

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if not any(map(binding.exact, self.factors)):
            message = f"index {self.var.name} has no length, since its coefficient in {self.place} is 0"
            raise fault(message, self.place, hint=f"give it an upper bound: {bounded(self.var, 'n')}")

    def conditions(self) -> list[Expr] | None:
        return [reduce(lambda a, b: _test("bitor", a, b), [_test("ne", each, 0) for each in self.factors])]


@record
class Splits(Check):
    """The parts of a merged axis multiply to its length."""

    axis: Axis
    length: Expr
    parts: tuple[tuple[str, Expr], ...]

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.length, *[length for _, length in self.parts])

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        length, product = binding.exact(self.length), 1
        for _, part in self.parts:
            product *= binding.exact(part)
        if product != length:
            parts = " times ".join(f"{binding.exact(part)} for {name}" for name, part in self.parts)
            message = f"{self.axis} is {length} long, but its merged parts make {product}: {parts}"
            raise fault(message, self.axis.place, hint="to leave a remainder out, write the position: x[n*i + j]")

    def conditions(self) -> list[Expr] | None:
        product = reduce(lambda a, b: Apply(a.dtype, "mul", (a, b)), [part for _, part in self.parts])
        return [_test("eq", product, self.length)]


@record
class Broadcasts(Check):
    """The axes that line up at one position of `...` are compatible, and exactly those `stretched` are broadcast."""

    axes: tuple[tuple[Axis, Expr], ...]
    stretched: tuple[bool, ...]

    @property
    def uses(self) -> tuple[Expr, ...]:
        return tuple(length for _, length in self.axes)

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        lengths = [binding.exact(length) for _, length in self.axes]
        if len(set(lengths) - {1}) > 1:
            long = {length: axis for length, (axis, _) in zip(lengths, self.axes, strict=True) if length != 1}
            (first, a), (second, b), *_ = long.items()
            hint = "the axes of ... broadcast as in NumPy: aligned from the last, they must be equal or 1"
            raise fault(f"an axis of ... is {first} long in {a} but {second} in {b}", a.place, b.place, hint=hint)
        if stretched_among(lengths) != self.stretched:
            raise OtherPattern

    def conditions(self) -> list[Expr] | None:
        ones = [length for length, is_one in zip(self.uses, self.stretched, strict=True) if is_one]
        others = [length for length, is_one in zip(self.uses, self.stretched, strict=True) if not is_one]
        agree = [*(_test("eq", one, 1) for one in ones), *(_test("eq", a, b) for a, b in pairwise(others))]
        return [*agree, _test("ne", others[0], 1)] if ones else agree


def stretched_among(lengths: list[int]) -> tuple[bool, ...]:
    longer = lengths.count(1) < len(lengths)
    return tuple([longer and length == 1 for length in lengths])


@record
class Inside(Check):
    """A subscript is in bounds for all values of its indices. It passes trivially if a range is empty."""

    axis: Axis
    length: Expr
    ranges: tuple[Range, ...]

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.length, *[bound for r in self.ranges for bound in (r.start, r.stop)])

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        for r in self.ranges:
            if binding.exact(r.stop) <= binding.exact(r.start):
                return
        length = binding.exact(self.length)
        if (value := self._outside(binding, length)) is not None:
            raise outside(self.axis, value, length, bool(self.ranges), fault)

    def conditions(self) -> list[Expr] | None:
        return [_test("gt", self.length, 0)]

    def _outside(self, binding: Binding, length: int) -> int | None:
        """A boundary function needs only a non-empty axis."""
        return None if length else 0


@record
class LinearInside(Inside):
    lowest: Expr
    highest: Expr

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (*super().uses, self.lowest, self.highest)

    def conditions(self) -> list[Expr] | None:
        return [_test("ge", self.lowest, 0), _test("lt", self.highest, self.length)]

    def _outside(self, binding: Binding, length: int) -> int | None:
        lowest, highest = binding.exact(self.lowest), binding.exact(self.highest)
        return lowest if lowest < 0 else highest if highest >= length else None


@record
class ComputedInside(Inside):
    subscript: Expr

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (*super().uses, self.subscript)

    def conditions(self) -> list[Expr] | None:
        return None

    def _outside(self, binding: Binding, length: int) -> int | None:
        box = {r.index: range(binding.exact(r.start), binding.exact(r.stop)) for r in self.ranges}
        return value_outside(self.subscript, box, length, binding)


@record
class RankNotNegative(Check):
    """For all values of its indices. `lowest` is the least of a rank that is linear in them."""

    rank: Expr
    ranges: tuple[Range, ...]
    lowest: Expr | None
    place: Span

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.rank, *[bound for r in self.ranges for bound in (r.start, r.stop)])

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        box = {r.index: range(binding.exact(r.start), binding.exact(r.stop)) for r in self.ranges}
        if all(box.values()):
            value = binding.exact(self.lowest) if self.lowest else value_outside(self.rank, box, 2**63, binding)
            if value is not None and not 0 <= value < 2**63:
                raise fault(f"a rank counts from 0, and {self.place} reaches {value}", self.place, hint=RANK_HINT)

    def conditions(self) -> list[Expr] | None:
        return [_test("ge", self.lowest, 0)] if self.lowest else None


@record
class NoNan(Check):
    """A subscript casts no NaN, if its indices have any values. `is_nan` depends on scalars alone."""

    axis: Axis
    ranges: tuple[Range, ...]
    is_nan: Expr

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.is_nan, *[bound for r in self.ranges for bound in (r.start, r.stop)])

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if binding.value(self.is_nan) and all(binding.exact(r.start) < binding.exact(r.stop) for r in self.ranges):
            raise fault(f"subscript {self.axis.place} of {self.axis} is cast from NaN", self.axis.place, hint=NAN_HINT)


@record
class Fits(Check):
    """An integer made of scalar inputs fits the dtype of the array that it is combined with."""

    value: Expr
    dtype: DType

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (self.value,)

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if not fits(value := binding.value(self.value), self.dtype):
            raise does_not_fit(value, self.dtype, self.value.span)

    def conditions(self) -> list[Expr] | None:
        lowest, highest = self.dtype.limits
        return [_test("ge", self.value, lowest), _test("le", self.value, min(highest, DType.int64.limits[1]))]


def does_not_fit(value: int, dtype: DType, span: Span | None) -> DTypeError:
    what = str(value) if span is None or str(span) == str(value) else f"{span}, which is {value},"
    lowest, highest = dtype.limits
    wider = "int64" if fits(value, DType.int64) else "uint64" if fits(value, DType.uint64) else "float64"
    hint = f"cast the other operand to a dtype that holds it, as in {wider}(...)"
    return DTypeError(f"{what} does not fit {dtype}, which holds {lowest} to {highest}", span, hint=hint)


def outside(axis: Axis, value: int, length: int | None, varies: bool, fault: Fault) -> TdslError:
    place = axis.place
    if str(place) == str(value - (length or 0)) and length is not None and value < 0:
        return fault(f"subscript {place} is outside {axis}, which is {length} long", place)
    message = f"subscript {place} reaches {value}, " if str(place) != str(value) else f"subscript {value} is "
    message += f"before the start of {axis}" if length is None else f"outside {axis}, which is {length} long"
    hint = f"{'shift' if value < 0 else 'bound'} the index, " if varies else ""
    hint += f"put pad(...) around the element, or write edge({place})"
    hint += f"; to count from the end, write wrap({place})" if value < 0 and length != 0 else ""
    return fault(message, place, hint=None if length == 0 else hint)


def bounded(var: Var, length: int | str) -> str:
    """The syntax for an upper bound on this index, for hints."""
    if var.reduction:
        return f"{var.reduction}_{{{var.name}<{length}}}"
    return f"{var.name}<{length} on the left"
