"""Vector forms for bytes and bit fields that lie side by side in a 32-bit word."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tdsl.codegen.strides import step_along
from tdsl.ir.analysis.linear import ONE, apply, linear, plus
from tdsl.ir.analysis.signature import layout
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Read, Reduce, Where, cast, integer
from tdsl.ir.nest import Write
from tdsl.ir.vector import Load, Shuffle, VectorRead
from tdsl.support.records import record

_FRACTION_BITS, _EXPONENT_BIAS = 23, 127  # of a float32
_HALF_WORD = 16
_WIDEST_FIELD = 8  # so that it lies in the fraction from any bit of half a word


@record
class _Bits:
    """A value whose low `width` bits are those of `word` from bit `first` on. If it `is_whole`, it has no others."""

    word: Expr
    first: int
    width: int
    is_whole: bool


class BitFields:
    """For `roots` in lanes of 4 bytes along `index`. `visit` gives any other expression's vector form."""

    def __init__(self, roots: Iterable[Expr], index: Index, visit: Callable[[Expr], Expr]) -> None:
        self._visit = visit
        self._bytes = dict(_bytes_of_words(roots, index)) if sys.byteorder == "little" else {}

    def byte(self, element: Read) -> Expr | None:
        """If all four of x[4*i], ... x[4*i+3] are read, one load of words serves them."""
        found = self._bytes.get(element)
        return byte_of(found.word, found.first, unsigned=found.is_whole) if found else None

    def as_float(self, conversion: Cast) -> Expr | None:
        """float32((w >> 4 & 15) - 8) in two instructions, where a shift, a mask, a sum and a conversion take four.

        Left where it is, under the exponent that makes its last bit worth 1, the field is the float 2**19 + field.
        All the fields of half a word share the step that sets the exponent's bits, of which each mask keeps its own.
        """
        value, zero = conversion.operand, 0
        match value:
            case Apply(op="sub", args=(operand, Literal(value=int(number)))) if value.dtype is DType.int32:
                value, zero = operand, number
        if value.dtype not in (DType.int32, DType.uint32) or not isinstance(value, Apply | Cast):
            return None
        found = self._bits(value)
        if not (found.is_whole and found.width <= _WIDEST_FIELD and (found.first or zero) and 0 <= zero < 256):
            return None
        half, first = divmod(found.first, _HALF_WORD)
        word = _shifted("shr", found.word, half * _HALF_WORD)
        # Hidden, or the C compiler would move the `or` after each mask.
        ones = Shuffle(DType.int32, "held", (apply("bitor", word, constant(-1 << _FRACTION_BITS, DType.int32)),))
        power = _FRACTION_BITS - first
        bits = _masked(ones, _EXPONENT_BIAS + power << _FRACTION_BITS | 2**found.width - 1 << first)
        return apply("sub", Shuffle(DType.float32, "as_float", (bits,)), constant(2**power + zero, DType.float32))

    def _bits(self, value: Expr) -> _Bits:
        match value:
            case Apply(op="bitand", args=(operand, Literal(value=int(mask)))) if mask > 0 and not mask & mask + 1:
                found = self._bits(operand)
                if found.is_whole or mask.bit_length() <= found.width:
                    return replace(found, width=min(found.width, mask.bit_length()), is_whole=True)
            case Apply(op="shr", args=(operand, Literal(value=int(count)))):
                found = self._bits(operand)
                if 0 <= count < found.width:
                    return replace(found, first=found.first + count, width=found.width - count)
            case Cast(to=DType.int32 | DType.uint32) if value.operand.dtype in (DType.int32, DType.uint32):
                found = self._bits(value.operand)
                return replace(found, is_whole=found.is_whole and found.width < 32)
            case Read() if value in self._bytes:
                return self._bytes[value]
        is_byte = isinstance(value, Read) and value.tensor.dtype is DType.uint8
        return _Bits(cast(self._visit(value), DType.int32), 0, 8 if is_byte else 32, is_byte or value.dtype.unsigned)


def byte_of(word: Expr, first: int, *, unsigned: bool) -> Expr:
    """The byte from bit `first` of an int32 on, widened."""
    if unsigned:
        return _masked(_shifted("shr", word, first), 255)
    return _shifted("shr", _shifted("shl", word, 24 - first), 24)


def _bytes_of_words(roots: Iterable[Expr], index: Index) -> Iterator[tuple[Read, _Bits]]:
    found = {each for each in _certain_bytes(roots) if step_along(each, index) == integer(4)}
    for each in found:
        if (unit := layout(each.tensor).unit) is not None and linear(each.subscripts[unit]).constant % 4 == 0:
            before, at, after = each.subscripts[:unit], each.subscripts[unit], each.subscripts[unit + 1 :]
            parts = [replace(each, subscripts=(*before, plus(at, n), *after)) for n in range(4)]
            if found.issuperset(parts):
                word = VectorRead(DType.int32, each.tensor, each.subscripts, ONE, Load.WORDS)
                yield from ((part, _Bits(word, 8 * n, 8, each.tensor.dtype.unsigned)) for n, part in enumerate(parts))


def _certain_bytes(roots: Iterable[Expr]) -> Iterator[Read]:
    """Those that are read whatever any branch or inner loop does, so that they are sure to lie in their tensors."""
    pending, seen = list(roots), set()
    while pending:
        if (expr := pending.pop()) in seen or isinstance(expr, Reduce | Where):
            continue
        seen.add(expr)
        if isinstance(expr, Read) and expr.dtype is DType.int32 and expr.tensor.dtype in (DType.int8, DType.uint8):
            yield expr
        pending += [expr.value] if isinstance(expr, Write) else expr.children


def _shifted(op: str, word: Expr, count: int) -> Expr:
    return apply(op, word, constant(count, DType.int32)) if count else word


def _masked(word: Expr, mask: int) -> Expr:
    return apply("bitand", word, constant(mask, DType.int32))
