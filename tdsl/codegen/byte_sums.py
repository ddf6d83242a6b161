"""The terms of an integer sum that one instruction takes from a whole vector of bytes or 16-bit integers."""

from itertools import product

from tdsl.codegen.small_lanes import exactly_as
from tdsl.codegen.strides import step_along
from tdsl.ir.analysis.linear import ONE
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Read
from tdsl.ir.value_ranges import ValueRanges
from tdsl.ir.vector import ByteSum, Load, VectorRead

# By the size of a lane: the types of the factors that an instruction takes, the quickest first.
_FACTORS = {
    1: [(DType.uint8, DType.int8), (DType.int8, DType.int8), (DType.uint8, DType.uint8)],
    2: [(DType.int16, DType.int16)],
}
_LARGEST_PRODUCT = 2**28  # so that no lane's sum of one vector's products wraps


def byte_sum(term: Expr, index: Index) -> ByteSum | None:
    """The vector form of a term of a sum, if it is a product, a distance or a bit count of bytes in memory."""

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

    def pair(name: str, args: tuple[Expr, ...], mixed: bool) -> ByteSum | None:
        found = sorted(filter(None, map(raw, args)), key=lambda each: not each.tensor.dtype.unsigned)
        codes = [each.tensor.dtype.code for each in found]
        fits = len(found) == 2 and (mixed or codes[0] == codes[1])
        return ByteSum(DType.int32, "_".join([name, *codes]), tuple(found)) if fits else None

    match term:
        case Cast(to=DType.int64) if term.operand.dtype is DType.int32:
            return byte_sum(term.operand, index)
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
    return ByteSum(DType.int32, "bit_count", (counted,)) if counted else None


def small_product(term: Expr, index: Index, size: int) -> ByteSum | None:
    """A term such as (a[k] - 128) * (b[k] & 15), with factors computed in lanes of `size` bytes, not yet as vectors."""
    match term:
        case Cast(to=DType.int64) if term.operand.dtype is DType.int32:
            return small_product(term.operand, index, size)
        case Apply(op="mul" | "square", args=args) if all(index in arg.free for arg in args):
            factors = args[0], args[-1]
        case _:
            return None
    ranges = ValueRanges(())
    if term.dtype.kind is not Kind.INTEGER or max(map(abs, ranges.interval(term))) > _LARGEST_PRODUCT:
        return None
    for types, order in product(_FACTORS[size], (factors, factors[::-1])):
        a, b = (exactly_as(factor, index, dtype) for factor, dtype in zip(order, types, strict=True))
        if a and b:
            has_seven_bits = types == (DType.uint8, DType.int8) and ranges.fits(order[0], DType.int8)
            return ByteSum(DType.int32, f"dot_v{'u7' if has_seven_bits else a.dtype.code}_v{b.dtype.code}", (a, b))
    return None
