"""The terms of an integer sum that one instruction takes from a whole vector of bytes."""

from tdsl.codegen.strides import step_along
from tdsl.ir.analysis.linear import ONE
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Read
from tdsl.ir.vector import ByteSum, Load, VectorRead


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
