"""Single operations on scalars or vectors, as C's operators and the functions of simd.h."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tdsl.ir.constants import convert
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number
from tdsl.ir.loops import (
    FLAG,
    Assign,
    Constant,
    Effect,
    Element,
    If,
    Intrinsic,
    Offset,
    Operator,
    TaskBuilder,
    Type,
    Value,
    lesser,
    number,
    operate,
)
from tdsl.ir.vector import Lanes
from tdsl.support.records import record

_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "div": "/", "neg": "-"}
_BITWISE = {"bitand": "&", "bitor": "|", "bitxor": "^", "invert": "~"}
_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_TESTS = ("isnan", "isinf", "isfinite", "is_nan_or_minus_zero")
_SIGNED = {1: DType.int8, 2: DType.int16, 4: DType.int32, 8: DType.int64}
_UNSIGNED = {1: DType.uint8, 2: DType.uint16, 4: DType.uint32, 8: DType.uint64}


Merge = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]  # of two states of a reduction
Place = Element | Offset  # only a vector's may be an offset


def address_of(place: Place) -> Value:
    return replace(place, address=True) if isinstance(place, Element) else place


def literal(value: Number, dtype: DType) -> Value:
    if dtype.kind is not Kind.COMPLEX:
        return Constant(Type(dtype), convert(value, dtype))
    part = DType.float32 if dtype is DType.complex64 else DType.float64
    return Intrinsic(Type(dtype), (literal(value.real, part), literal(value.imag, part)), f"complex_{part.code}")


@record
class Instructions:
    """Operations in a loop whose vectors have `lanes`, of which the first `live` count.

    A vector of bools is a mask of all ones or zeros, as wide as a lane.
    """

    code: TaskBuilder
    lanes: Lanes | None = None
    live: Value | None = None

    @property
    def mask(self) -> Type:
        assert self.lanes
        return Type(_SIGNED[self.lanes.size], vector=True)

    @property
    def is_partial(self) -> bool:
        return self.lanes is not None and self.live != number(self.lanes.count)

    def type_of(self, dtype: DType, vector: bool) -> Type:
        return self.mask if vector and dtype is DType.bool else Type(dtype, vector)

    def splat(self, value: Value) -> Value:
        if value.type.vector:
            return value
        if value.type == FLAG:
            value = self.select(value, literal(-1, self.mask.dtype), literal(0, self.mask.dtype))
        return _call("splat", Type(value.type.dtype, True), value)

    def ramp(self, start: Value) -> Value:
        return self.apply("add", start.type.dtype, start, _call("iota", Type(start.type.dtype, True)))

    def first_lanes(self) -> Value:
        """The mask of the lanes that count."""
        assert self.live
        dtype = self.mask.dtype
        return self.apply("lt", dtype, _call("iota", self.mask), self.convert(self.live, dtype))

    def only_live(self, vector: Value, otherwise: Value) -> Value:
        """`vector`, with `otherwise` in the lanes that do not count."""
        return self.select(self.first_lanes(), vector, otherwise) if self.is_partial else vector

    def lane(self, vector: Value, lane: Value) -> Value:
        return Intrinsic(Type(vector.type.dtype), (vector, lane), f"lane_{vector.type.code}")

    def apply(self, op: str, dtype: DType, *args: Value, result: DType | None = None) -> Value:
        """A primitive on operands of `dtype`, giving `result` if that is neither `dtype` nor bool."""
        vector = any(arg.type.vector for arg in args)
        if vector and op == "mul" and dtype.size == 2:
            args = tuple(map(self._as_factor, args))
        if vector:
            args = tuple(arg if op == "polygamma" and n == 0 else self.splat(arg) for n, arg in enumerate(args))
        own = args[-1].type
        if dtype is DType.bool:
            return self._logic(op, args)
        if op in _COMPARISONS and not vector and dtype.kind is not Kind.COMPLEX:
            return Operator(FLAG, args, _COMPARISONS[op])
        if op in _COMPARISONS or op in _TESTS:
            test = Intrinsic(Type(_SIGNED[dtype.size], True) if vector else FLAG, args, f"{op}_{own.code}")
            return self.convert(test, self.mask.dtype) if vector else test
        if op in _BITWISE or (op in _ARITHMETIC and not (dtype.kind is Kind.COMPLEX and op in ("mul", "div"))):
            return Operator(own, args, (_ARITHMETIC | _BITWISE)[op])
        return Intrinsic(Type(result or dtype, vector), args, f"{op}_{own.code}")

    def _as_factor(self, value: Value) -> Value:
        """Hides a constant, for which GCC would put several shifts and additions in place of one 16-bit product."""
        is_worth_hiding = isinstance(value, Constant) and int(value.value.real).bit_count() > 1
        return self.held(self.splat(value)) if is_worth_hiding else value

    def _logic(self, op: str, args: tuple[Value, ...]) -> Value:
        own = args[0].type
        if op == "not":
            return Operator(own, args, "~" if own.vector else "not")
        combined = Operator(own, args, _BITWISE.get(op, "^"))
        return self._logic("not", (combined,)) if op == "eq" else combined

    def select(self, condition: Value, then: Value, otherwise: Value) -> Value:
        if condition.type.vector or then.type.vector or otherwise.type.vector:
            then, otherwise = self.splat(then), self.splat(otherwise)
        if not condition.type.vector:
            return Operator(then.type, (condition, then, otherwise), "choose")
        return _call("select", then.type, self.convert(condition, _SIGNED[then.type.dtype.size]), then, otherwise)

    def convert(self, value: Value, to: DType) -> Value:
        own, wanted = value.type, replace(value.type, dtype=to)
        if own == wanted:
            return value
        if not own.vector and own.dtype.kind is Kind.INTEGER and to.kind is Kind.INTEGER:
            return literal(value.value, to) if isinstance(value, Constant) else Operator(wanted, (value,), "cast")
        return Intrinsic(wanted, (value,), f"{wanted.code}_from_{own.code}")

    def round(self, value: Value, to: DType) -> Value:
        return _call(f"round_{to.code}", value.type, value)

    def fold(self, op: str, value: Value) -> Value:
        """All lanes combined into a scalar."""
        return Intrinsic(Type(value.type.dtype), (value,), f"fold_{op}_{value.type.code}")

    def fold_each(self, op: str, vectors: list[Value]) -> list[Value]:
        """As `fold`, with the same bits. Each halving leaves room in a vector for another's half."""
        assert self.lanes
        type = vectors[0].type
        count = self.lanes.count * self.lanes.size // type.dtype.size
        if len(vectors) > count:
            return self.fold_each(op, vectors[:count]) + self.fold_each(op, vectors[count:])
        if 2 * len(vectors) < count or len(vectors) == 1:
            return [self.fold(op, vector) for vector in vectors]
        left = list(map(self.code.let, vectors))
        for gap in (count >> step for step in range(1, count.bit_length())):
            pairs = [left[n::gap] for n in range(gap)]
            left = [self.code.let(_call(f"fold_pair_{op}", type, pair[0], pair[-1], number(gap))) for pair in pairs]
        return [self.lane(left[0], number(lane)) for lane in range(len(vectors))]

    def merge_lanes(self, state: Sequence[Value], start: Sequence[Value], merge: Merge) -> Sequence[Value]:
        """The states in all lanes as one scalar state, by a butterfly. `start` is the identity of `merge`."""
        assert self.lanes
        for gap in (self.lanes.count >> step for step in range(1, self.lanes.count.bit_length())):
            state = list(map(self.code.let, state))
            state = merge(state, [self._swapped(vector, gap) for vector in state])
        return [self.lane(each, number(0)) for each in state]

    def _swapped(self, vector: Value, gap: int) -> Value:
        """Lane `l` gets lane `l ^ gap`."""
        dtype = _SIGNED[vector.type.dtype.size]
        origins = self.apply("bitxor", dtype, _call("iota", Type(dtype, True)), literal(gap, dtype))
        return _call("permute", vector.type, vector, origins)

    def upper(self, vector: Value) -> Value:
        """Its two halves, swapped."""
        return _call("upper", vector.type, vector)

    def joined(self, low: Value, high: Value) -> Value:
        """The low halves of two vectors of 32-bit values, in lanes of 8 bytes."""
        assert self.lanes
        mask, half = Type(DType.int32, True), self.splat(literal(self.lanes.count, DType.int32))
        is_low = _call("lt", mask, _call("iota", mask), half)
        return self.select(is_low, low, self.upper(high) if high.type.vector else high)

    def held(self, vector: Value) -> Value:
        return _call("held", vector.type, vector)

    def any(self, mask: Value) -> Value:
        return Intrinsic(FLAG, (mask,), f"any_{mask.type.code}")

    def first(self, vector: Value, mask: Value) -> Value:
        """The first lane that `mask` picks."""
        operands = vector, self.convert(mask, _SIGNED[vector.type.dtype.size])
        return Intrinsic(Type(vector.type.dtype), operands, f"first_{vector.type.code}")

    def outside(self, vector: Value, limit: Value | None) -> Value:
        """The mask of the lanes that count and are negative, or not below `limit`."""
        dtype = vector.type.dtype
        if limit is None:
            outside = self.apply("lt", dtype, vector, literal(0, dtype))
        elif dtype is DType.uint8:  # the limit is above zero, but may not fit in a lane
            outside = self.apply("gt", dtype, vector, self.convert(lesser(operate(limit, "-", 1), number(255)), dtype))
        else:
            unsigned = _UNSIGNED[dtype.size]
            outside = self.apply("ge", unsigned, self.convert(vector, unsigned), self.convert(limit, unsigned))
        return self._logic("bitand", (outside, self.first_lanes())) if self.is_partial else outside

    def moved_up(self, vector: Value, lanes: Value) -> Value:
        """Each lane moved up by `lanes`; those that fall off the end come in at the start."""
        dtype = _SIGNED[vector.type.dtype.size]
        origins = self.apply("sub", dtype, _call("iota", Type(dtype, True)), self.convert(lanes, dtype))
        return _call("permute", vector.type, vector, origins)

    def with_lane(self, vector: Value, lane: Value, value: Value) -> Value:
        if value.type == FLAG:
            value = self.select(value, literal(-1, vector.type.dtype), literal(0, vector.type.dtype))
        return _call("with_lane", vector.type, vector, lane, value)

    def load(self, element: Place, dtype: DType, step: Value | None = None, *, nearby: bool = False) -> Value:
        """The element as `dtype`, or with `step` a vector of them. `nearby` says that it may well be short."""
        stored = element.type.dtype
        if step is None:
            return self._loaded(element, stored, dtype)
        assert self.lanes
        assert self.live
        if self.lanes.size < 4:
            return self._loaded(self._load_small(element, step, self.lanes.size, self.live), stored, dtype)
        type = Type(_in_register(stored), True)
        if nearby:
            return self._loaded(
                Intrinsic(type, (address_of(element), step, self.live), f"load_near_{stored.code}"), stored, dtype
            )
        return self._loaded(self._access("load", element, step, type, self.live), stored, dtype)

    def _loaded(self, value: Value, stored: DType, dtype: DType) -> Value:
        if stored is DType.bool:
            held = value.type.dtype if value.type.vector else DType.int32
            return self.apply("ne", held, value, literal(0, held))
        return self.convert(value, dtype)

    def _load_small(self, element: Place, step: Value, size: int, count: Value) -> Value:
        """Integers, in lanes of `size` bytes. Only those of 2 bytes may have a step."""
        stored = element.type.dtype
        types = _UNSIGNED if stored.unsigned or stored is DType.bool else _SIGNED
        if step != number(1):
            function = f"load_step16_{types[stored.size].code}"
            return Intrinsic(Type(DType.uint16, True), (address_of(element), step, count), function)
        loaded = _call("load", Type(types[stored.size], True), address_of(element), _bytes(count, stored))
        return self.convert(loaded, types[size])

    def gather(self, element: Place, dtype: DType, offsets: Value, length: Value | None) -> Value:
        """The elements `offsets` after `element`, which with a `length` are all among that many."""
        stored = element.type.dtype
        type, offsets = Type(_in_register(stored), True), self.code.let(offsets)
        operands = (address_of(element), self.only_live(offsets, self.lane(offsets, number(0))))
        if length and offsets.type.dtype is DType.uint8:
            return self._loaded(_call("look_up", offsets.type, *operands, length), stored, dtype)
        if length:
            return self._loaded(Intrinsic(type, (*operands, length), f"look_up_{stored.code}"), stored, dtype)
        return self._loaded(
            Intrinsic(type, operands, f"gather{8 * offsets.type.dtype.size}_{stored.code}"), stored, dtype
        )

    def load_stretched(self, element: Place, dtype: DType, step: Value, phase: Value, by: int) -> Value:
        """Lane l gets element `(phase + l) // by`."""
        assert self.live
        count = operate(operate(operate(phase, "+", self.live), "+", by - 1), "//", by)
        loaded = self.code.let(replace(self, live=self.code.let(count)).load(element, dtype, step))
        lane = _SIGNED[loaded.type.dtype.size]
        at, bits = self.ramp(self.convert(phase, lane)), by.bit_length() - 1
        if by.bit_count() > 1:
            at, bits = self.apply("mul", lane, at, literal(2**16 // by + 1, lane)), 16
        return _call("permute", loaded.type, loaded, self.apply("shr", lane, at, literal(bits, lane)))

    def prefetch(self, element: Place, distance: Value) -> None:
        """Ask for the memory `distance` elements on."""
        size = operate(distance, "*", element.type.dtype.size)
        self.code.add(Effect(Intrinsic(element.type, (address_of(element), size), "prefetch")))

    def load_bytes(self, element: Place) -> Value:
        assert self.live
        return Intrinsic(Type(DType.uint32, True), (address_of(element), self.live), "load_terms")

    def load_words(self, element: Place) -> Value:
        assert self.live
        operands = address_of(element), _bytes(self.live, DType.uint32)
        return self.convert(Intrinsic(Type(DType.uint32, True), operands, "load_bytes"), DType.int32)

    def load_part(self, element: Place, dtype: DType, step: Value, imaginary: bool) -> Value:
        assert self.live
        operands = (address_of(element), step, number(int(imaginary)), self.live)
        return Intrinsic(Type(dtype, True), operands, f"load_part_{element.type.code}")

    def store_parts(self, element: Place, parts: list[Value], step: Value) -> None:
        assert self.live
        operands = (address_of(element), step, *map(self.splat, parts), self.live)
        self.code.add(Effect(Intrinsic(operands[2].type, operands, f"store_parts_{element.type.code}")))

    def load_blocks(self, element: Place, step: Value, row: int) -> Value:
        if element.type.dtype is DType.uint8:  # as words, of which a block has four
            operands = (_in_row(element, step, row), operate(step, "*", 4))
            return self.convert(Intrinsic(Type(DType.uint32, True), operands, "load_blocks"), DType.int32)
        operands = (_in_row(element, step, row), step)
        return Intrinsic(Type(element.type.dtype, True), operands, f"load_blocks_{element.type.code}")

    def store_blocks(self, element: Place, value: Value, step: Value, row: int) -> None:
        operands = (_in_row(element, step, row), step, value)
        self.code.add(Effect(Intrinsic(value.type, operands, f"store_blocks_{element.type.code}")))

    def store(self, element: Place, value: Value, dtype: DType, step: Value | None = None) -> None:
        """Store a value of `dtype`, or with `step` a vector of them."""
        stored = element.type.dtype
        if step is None:
            assert isinstance(element, Element)
            self.code.add(Assign(element, value if stored is DType.bool else self.convert(value, stored)))
            return
        assert self.lanes
        assert self.live
        held = _UNSIGNED[self.lanes.size] if self.lanes.size < 4 else DType.int32
        if dtype is DType.bool:
            value = self.select(value, literal(1, held), literal(0, held))
        value = self.splat(value)
        if self.lanes.size < 4:
            value = self.convert(self.convert(value, held), _UNSIGNED[stored.size])
            self.code.add(Effect(_call("store", value.type, address_of(element), value, _bytes(self.live, stored))))
            return
        if stored.size <= self.lanes.size:
            self._store(element, self.convert(value, _in_register(stored)), step, self.live)
            return
        # The values are twice as wide in memory, so each half takes a store.
        half, value = number(self.lanes.count // 2), self.code.let(value)
        self._store(element, self.convert(value, stored), step, lesser(self.live, half) if self.is_partial else half)
        further = Offset(element.type, (address_of(element), operate(half, "*", step)))
        upper = self.convert(self.upper(value), stored)
        if not self.is_partial:
            self._store(further, upper, step, half)
            return
        with self.code.inside(If(operate(self.live, ">", half), [], [])):
            self._store(further, upper, step, operate(self.live, "-", half))

    def _store(self, place: Place, value: Value, step: Value, count: Value) -> None:
        self.code.add(Effect(self._access("store", place, step, value.type, count, value)))

    @staticmethod
    def _access(verb: str, place: Place, step: Value, type: Type, count: Value | None, *stored: Value) -> Intrinsic:
        assert count
        address, code = address_of(place), place.type.code
        if step == number(1):
            return Intrinsic(type, (address, *stored, count), f"{verb}_{code}")
        return Intrinsic(type, (address, step, *stored, count), f"{verb}_step_{code}")


def _in_row(element: Place, step: Value, row: int) -> Value:
    return Offset(element.type, (address_of(element), operate(step, "*", row))) if row else address_of(element)


def _in_register(stored: DType) -> DType:
    return stored if stored.size >= 4 else DType.float32 if stored.kind is Kind.FLOAT else DType.int32


def _bytes(count: Value, stored: DType) -> Value:
    return (
        number(int(count.value.real) * stored.size) if isinstance(count, Constant) else operate(count, "*", stored.size)
    )


def _call(function: str, type: Type, *args: Value) -> Intrinsic:
    return Intrinsic(type, args, f"{function}_{type.code}")
