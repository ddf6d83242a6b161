"""Spells the loop IR as the interpreter's instructions (kernels/runtime/bytecode.h), as `emit` spells it as Cython.

Both call the same functions on the same values, so they give the same bits. What a C compiler would do for speed is
done here in small: a cheap operation is computed once, and outside the loops that do not change it.
"""

import math
import struct
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tdsl.backends.cpu.emit.profile import CountedOperation, Profile
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.limits import deep_stack
from tdsl.ir.loops import (
    CHUNK,
    INDEX,
    Argument,
    Assign,
    Block,
    Constant,
    Effect,
    Element,
    Fail,
    For,
    If,
    Intrinsic,
    Offset,
    Operator,
    Poll,
    StrideOf,
    Task,
    Type,
    Value,
    Variable,
    While,
    operate,
)
from tdsl.lower.tidy import instructions

Bytecode = tuple[bytes, bytes, int]  # the instructions, the constants, and the bytes of the variables

_INSTRUCTION = struct.Struct("P6i")
_FAULTED, _STOPPED = 1, 2  # as in kernels/cpu/call.h
_LONGEST_RUN = 32  # instructions between two that steer: see kernels/runtime/handlers.h
_UNARY = {"-": "neg", "~": "invert", "not": "not", "cast": "cast"}
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div", "//": "quotient", "%": "remainder", "choose": "choose"}
_LOGIC = {"&": "and", "and": "and", "|": "or", "^": "xor"}
_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
_BINARY = _ARITHMETIC | _LOGIC | _COMPARISONS
_CHEAP = ("splat_", "iota_", "complex_", "min_i64", "max_i64")
_UNCHANGING = ("held_", "opaque")  # these only hide a value from the C compiler


class _Slot:
    """A value in the frame, which is fixed from the block at `depth` inwards. Each value of a variable has its own."""

    __slots__ = ("depth", "offset")

    def __init__(self, offset: int, depth: int) -> None:
        self.offset, self.depth = offset, depth


class _Label:
    position = 0


_Line = tuple[str, _Label | None, tuple[_Slot, ...]] | _Label  # a handler, where it may jump, and its operands
_Operation = tuple[str, tuple[_Slot, ...]]


class _Scope:
    def __init__(self, is_loop: bool) -> None:
        self.is_loop = is_loop
        self.lines: list[_Line] = []
        self.known: list[_Operation] = []


@deep_stack()
def encode(task: Task, handlers: Mapping[str, int], vector_bytes: int, profile: Profile | None = None) -> Bytecode:
    encoder = _Encoder(handlers, vector_bytes)
    encoder.block(task.body)
    encoder.finish(0)
    lines = list(encoder.counted(profile)) if profile else encoder.scopes[0].lines
    return _assemble(lines, handlers), b"".join(reversed(encoder.constants)), encoder.frame_bytes


def _assemble(lines: list[_Line], handlers: Mapping[str, int]) -> bytes:
    placed: list[tuple[str, _Label | None, tuple[_Slot, ...]]] = []
    run = 0
    for line in lines:
        if isinstance(line, _Label):
            line.position = len(placed)
            continue
        placed.append(line)
        run = 0 if line[1] else run + 1
        if run == _LONGEST_RUN:
            run, following = 0, _Label()
            placed.append(("jump", following, ()))
            following.position = len(placed)
    packed = []
    for position, (handler, label, slots) in enumerate(placed):
        operands = ([label.position - position] if label else []) + [slot.offset for slot in slots]
        packed.append(_INSTRUCTION.pack(handlers[handler], *operands, *[0] * (6 - len(operands))))
    return b"".join(packed)


def _basic_blocks(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Runs of lines that are entered only at the first and left only after the last. A label is one by itself."""
    block: list[_Line] = []
    for line in lines:
        if isinstance(line, _Label):
            yield block
            yield [line]
            block = []
            continue
        block.append(line)
        if line[1] or line[0] == "finish":
            yield block
            block = []


def _kept_as(type: Type) -> str:
    """The type in which a frame holds such a value."""
    return type.code if type.vector or (type.dtype.kind >= Kind.FLOAT and type.dtype.size > 2) else "i64"


class _Encoder:
    def __init__(self, handlers: Mapping[str, int], vector_bytes: int) -> None:
        self.handlers, self.vector_bytes = handlers, vector_bytes
        self.scopes = [_Scope(is_loop=False)]
        self.constants: dict[bytes, _Slot] = {}
        self.work, self.frame_bytes = _Slot(0, 0), 24  # after a td_frame
        self.named = {CHUNK.name: _Slot(8, 0)}
        self.changing: set[str] = set()  # the variables that are assigned more than once
        self.known: dict[_Operation, _Slot] = {}

    def block(self, block: Block) -> None:
        for instruction in block:
            match instruction:
                case Assign(target=Variable() as target, once=True):
                    self.named[target.name] = self._snapshot(instruction.value)
                case Assign(target=Variable() as target):
                    self._assign(target, instruction.value)
                case Assign(target=Element() as element):
                    value = self._value(instruction.value)
                    self._add(f"c_write_{element.buffer.dtype.code}", *self._address(element), value)
                case Effect(call=call) if call.function != "prefetch":
                    handler, operands = self._call(call)
                    self._add(handler, *operands)
                case For():
                    self._for(instruction)
                case While():
                    self._while(instruction.condition, instruction.body)
                case If():
                    self._if(instruction)
                case Fail():
                    self._add("c_fault", self.work, self._integer(instruction.site), self._value(instruction.value))
                    self.finish(_FAULTED)
                case Poll():
                    stops, goes_on = self._new(INDEX), _Label()
                    self._add("c_should_stop", stops, self.work)
                    self.scopes[-1].lines.append(("jump_unless", goes_on, (stops,)))
                    self.finish(_STOPPED)
                    self.scopes[-1].lines.append(goes_on)

    def finish(self, status: int) -> None:
        self._add("finish", self._integer(status))

    def counted(self, profile: Profile) -> Iterator[_Line]:
        """The task's lines, with each basic block preceded by an increment of its counter."""
        constants = {slot: int.from_bytes(bits, sys.byteorder, signed=True) for bits, slot in self.constants.items()}
        count, zero, one = self._new(INDEX), self._integer(0), self._integer(1)
        for block in _basic_blocks(self.scopes[0].lines):
            operations = []
            for handler, _, slots in (line for line in block if not isinstance(line, _Label)):
                operations.append(CountedOperation(handler, tuple(map(constants.get, slots))))
                if handler.startswith("splat_") and slots[1] in constants:
                    constants[slots[0]] = constants[slots[1]]
            if operations:
                counter = self._integer(profile.counter_for(operations))
                yield "c_read_i64", None, (count, counter, zero)
                yield "c_add_i64", None, (count, count, one)
                yield "c_write_i64", None, (counter, zero, count)
            yield from block

    def _for(self, loop: For) -> None:
        at, stop = loop.variable, Variable(INDEX, f"{loop.variable.name} stop")
        self.named[stop.name] = self._snapshot(loop.stop)
        self._assign(at, loop.start)
        self._while(operate(at, "<", stop), [*loop.body, Assign(at, operate(at, "+", 1))])

    def _while(self, condition: Value, body: Block) -> None:
        top, end, assigned = _Label(), _Label(), _assigned_in(body)
        entry = self._jump(condition, end, when=False)
        with self._scope(is_loop=True) as lines:
            self._renew(assigned)
            self.block(body)
            lines.append(self._jump(condition, top, when=True))
        self.scopes[-1].lines += [entry, top, *lines, end]
        self._renew(assigned)

    def _if(self, branch: If) -> None:
        middle, end, assigned = _Label(), _Label(), _assigned_in([branch])
        entry, arms = self._jump(branch.condition, middle, when=False), []
        for block in branch.body, branch.otherwise:
            with self._scope(is_loop=False) as lines:
                self.block(block)
            arms.append(lines)
            self._renew(assigned)
        skip: list[_Line] = [("jump", end, ())] if arms[1] else []
        self.scopes[-1].lines += [entry, *arms[0], *skip, middle, *arms[1], end]

    def _jump(self, condition: Value, label: _Label, *, when: bool) -> _Line:
        handler = "jump_if" if when else "jump_unless"
        match condition:
            case Operator(symbol="<", args=(a, b)) if a.type == b.type == INDEX:
                return f"{handler}_less", label, (self._value(a), self._value(b))
            case Operator(symbol="<=", args=(a, b)) if a.type == b.type == INDEX:
                return "jump_unless_less" if when else "jump_if_less", label, (self._value(b), self._value(a))
        return handler, label, (self._value(condition),)

    @contextmanager
    def _scope(self, *, is_loop: bool) -> Iterator[list[_Line]]:
        """Its lines join the outer block's only afterwards, so what is added there meanwhile comes before them."""
        self.scopes.append(_Scope(is_loop))
        yield self.scopes[-1].lines
        for operation in self.scopes.pop().known:
            del self.known[operation]

    def _renew(self, variables: list[Variable]) -> None:
        """From here on, these may hold other values."""
        for variable in variables:
            self.named[variable.name] = _Slot(self._home(variable), len(self.scopes) - 1)

    def _home(self, variable: Variable) -> int:
        self.changing.add(variable.name)
        return (self.named.get(variable.name) or self._new(variable.type)).offset

    def _assign(self, variable: Variable, value: Value) -> None:
        if isinstance(value, Intrinsic | Operator) and not _is_unchanging(value):
            handler, operands = self._call(value) if isinstance(value, Intrinsic) else self._operator(value)
        else:
            handler, operands = f"c_move_{_kept_as(value.type)}", (self._value(value),)
        self._renew([variable])
        self._add(handler, self.named[variable.name], *operands)

    def _snapshot(self, value: Value) -> _Slot:
        """A slot that keeps `value` as it is now."""
        while isinstance(value, Intrinsic) and _is_unchanging(value):
            value = value.args[0]
        if isinstance(value, Variable) and value.name in self.changing:
            return self._shared(value.type, f"c_move_{_kept_as(value.type)}", self._value(value))
        return self._value(value)

    def _value(self, value: Value) -> _Slot:
        if isinstance(value, Variable):
            return self.named[value.name]
        if isinstance(value, Intrinsic):
            if _is_unchanging(value):
                return self._value(value.args[0])
            handler, operands = self._call(value)
            return (self._shared if handler.startswith(_CHEAP) else self._computed)(value.type, handler, *operands)
        match value:
            case Operator():
                handler, operands = self._operator(value)
                return self._shared(value.type, handler, *operands)
            case Constant():
                return self._constant(value)
            case Element():
                return self._computed(value.type, f"c_read_{value.buffer.dtype.code}", *self._address(value))
            case Argument(table="sizes"):
                return self._shared(INDEX, "c_size", self.work, self._integer(value.position))
            case Argument():
                address = self._shared(INDEX, "c_scalar", self.work, self._integer(value.position))
                return self._shared(value.type, f"c_read_{_kept_as(value.type)}", address, self._integer(0))
            case StrideOf(buffer=buffer):
                stride = self._stride(buffer.position, value.axis)
                return self._shared(INDEX, "c_quotient_i64", stride, self._integer(buffer.dtype.size))
        raise AssertionError(f"no instructions for {value!r}")

    def _call(self, call: Intrinsic) -> _Operation:
        handler, args = call.function, call.args
        if args and isinstance(args[-1], Constant) and (fixed := f"{handler}_of_{args[-1].value}") in self.handlers:
            handler, args = fixed, args[:-1]
        operands: list[_Slot] = []
        for arg in args:
            if isinstance(arg, Offset) or (isinstance(arg, Element) and arg.address):
                operands += self._address(arg)
            else:
                operands.append(self._value(arg))
        return handler, tuple(operands)

    def _operator(self, operator: Operator) -> _Operation:
        symbol, last = operator.symbol, operator.args[-1].type
        name = (_UNARY if len(operator.args) == 1 else _BINARY)[symbol]
        if symbol == "cast":
            code = operator.type.code
        elif last.dtype.kind is Kind.INTEGER and symbol != "choose":
            code = last.code
        else:
            code = _kept_as(last)
        return f"c_{name}_{code}", tuple([self._value(arg) for arg in operator.args])

    def _address(self, place: Value) -> tuple[_Slot, _Slot]:
        """Two parts that add up to it. The second is the one that changes most often."""
        base, *terms = sorted(self._terms(place), key=lambda term: term.depth)
        for term in terms[:-1]:
            base = self._shared(INDEX, "c_add_i64", base, term)
        return base, terms[-1] if terms else self._integer(0)

    def _terms(self, place: Value) -> list[_Slot]:
        size = self._integer(place.type.dtype.size)
        if isinstance(place, Offset):
            address, distance = place.args
            return [*self._terms(address), self._shared(INDEX, "c_mul_i64", self._value(distance), size)]
        assert isinstance(place, Element)
        buffer = place.buffer
        # Variants with the same Cython text share their bytecode, and the text shows a unit stride only at either end.
        unit = buffer.unit if buffer.unit in (0, buffer.rank - 1) else None
        terms = [self._shared(INDEX, "c_data", self.work, self._integer(buffer.position))]
        for axis, subscript in enumerate(place.args):
            stride = size if buffer.is_flat or axis == unit else self._stride(buffer.position, axis)
            terms.append(self._shared(INDEX, "c_mul_i64", self._value(subscript), stride))
        return terms

    def _stride(self, array: int, axis: int) -> _Slot:
        """In bytes."""
        return self._shared(INDEX, "c_stride", self.work, self._integer(array), self._integer(axis))

    def _constant(self, constant: Constant) -> _Slot:
        value, dtype = constant.value, constant.type.dtype
        if isinstance(value, float):
            value = math.nan if math.isnan(value) else value  # as Cython spells it, with no sign
            return self._bits(struct.pack("f4x" if dtype is DType.float32 else "d", value))
        return self._integer(int(value.real))

    def _integer(self, value: int) -> _Slot:
        return self._bits(struct.pack("Q", value % 2**64))

    def _bits(self, bits: bytes) -> _Slot:
        if bits not in self.constants:
            self.constants[bits] = _Slot(-8 * (len(self.constants) + 1), 0)
        return self.constants[bits]

    def _shared(self, type: Type, handler: str, *operands: _Slot) -> _Slot:
        """The result of an operation that is cheap and cannot fail, which may so run where it would not have."""
        operation = handler, operands
        slot = self.known.get(operation)
        if slot is None:
            scopes, depth = self.scopes, max([operand.depth for operand in operands], default=0)
            while depth + 1 < len(scopes) and not scopes[depth + 1].is_loop:
                depth += 1
            slot = self.known[operation] = self._new(type)
            slot.depth = depth = min(depth, slot.depth)
            scopes[depth].lines.append((handler, None, (slot, *operands)))
            scopes[depth].known.append(operation)
        return slot

    def _computed(self, type: Type, handler: str, *operands: _Slot) -> _Slot:
        slot = self._new(type)
        self._add(handler, slot, *operands)
        return slot

    def _add(self, handler: str, *operands: _Slot) -> None:
        self.scopes[-1].lines.append((handler, None, operands))

    def _new(self, type: Type) -> _Slot:
        size = self.vector_bytes if type.vector else max(type.dtype.size, 8)
        offset = -(-self.frame_bytes // size) * size
        self.frame_bytes = offset + size
        return _Slot(offset, len(self.scopes) - 1)


def _is_unchanging(value: Value) -> bool:
    return isinstance(value, Intrinsic) and value.function.startswith(_UNCHANGING) and len(value.args) == 1


def _assigned_in(block: Block) -> list[Variable]:
    targets = [each.target for each in instructions(block) if isinstance(each, Assign) and not each.once]
    return list({target.name: target for target in targets if isinstance(target, Variable)}.values())
