"""Spells complex arithmetic out on its real and imaginary parts, which vectors can hold.

The bits stay the same, but for those of a sum, which any schedule may change.
"""

from dataclasses import replace

from tdsl.ir.analysis.facts import node_count, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Cast, Expr, Hint, Literal, Read, Reduce, Where, cast, rewrite, walk
from tdsl.ir.nest import ComplexPart, Nest
from tdsl.lower.casts import PART_TYPES
from tdsl.lower.guards import is_speculable

_MOST_NODES = 5000  # each product names its operands twice, so a chain of them doubles at every link
# How the results of a test on the real parts and on the imaginary parts combine.
_TESTS = {"eq": "bitand", "isfinite": "bitand", "ne": "bitor", "isnan": "bitor", "isinf": "bitor"}


def in_parts(nest: Nest) -> Nest:
    """y[i] = conj(z[i])   becomes   y[i] = complex(real(z[i]), -imag(z[i]))"""
    if all(expr.dtype.kind is not Kind.COMPLEX for expr in walk(nest.body)):
        return nest
    body = rewrite(nest.body, _rule)
    # A value with no such form, as a `prod` is, would run lane by lane, once for each part.
    if node_count(body) > _MOST_NODES or any(map(_is_computed_whole, walk(body))):
        return nest
    return replace(nest, body=body)


def _is_computed_whole(expr: Expr) -> bool:
    is_spelled = isinstance(expr, Read) or (isinstance(expr, Apply) and expr.op == "complex")
    return expr.dtype.kind is Kind.COMPLEX and bool(expr.free) and not is_spelled


def _rule(expr: Expr) -> Expr:
    if expr.dtype.kind is Kind.COMPLEX:
        parts = _computed_parts(expr)
        return Apply(expr.dtype, "complex", parts) if parts else expr
    match expr:
        case Apply(op="abs", args=(z,)) if z.dtype.kind is Kind.COMPLEX:
            return apply("hypot", *_parts(z))
        case Apply(op=op, args=(z, *_)) if op in _TESTS and z.dtype.kind is Kind.COMPLEX:
            reals, imaginaries = zip(*map(_parts, expr.args), strict=True)
            return apply(_TESTS[op], Apply(expr.dtype, op, reals), Apply(expr.dtype, op, imaginaries))
        case Apply(op="real" | "imag", args=(z,)) if is_speculable(z):  # else the other part's checks must run too
            return _parts(z)[expr.op == "imag"]
    return expr


def _parts(z: Expr) -> tuple[Expr, ...]:
    part = PART_TYPES[z.dtype]
    match z:
        case Apply(op="complex"):
            return z.args
        case Literal():
            return constant(z.value.real, part), constant(z.value.imag, part)
    return Apply(part, "real", (z,)), Apply(part, "imag", (z,))


def _computed_parts(z: Expr) -> tuple[Expr, ...] | None:
    part = PART_TYPES[z.dtype]
    match z:
        case Apply(op="add" | "sub" | "neg"):
            return tuple(apply(z.op, *operands) for operands in zip(*map(_parts, z.args), strict=True))
        case Apply(op="conj", args=(operand,)):
            real, imaginary = _parts(operand)
            return real, apply("neg", imaginary)
        case Apply(op="mul" | "square"):
            return _product(*_parts(z.args[0]), *_parts(z.args[-1]))
        case Apply(op="div"):
            return _quotient(*_parts(z.args[0]), *_parts(z.args[1]))
        case Apply(op=op) if op != "complex":
            operands = tuple(each for arg in z.args for each in _parts(arg))
            return tuple(ComplexPart(part, op, operands, imaginary) for imaginary in (False, True))
        case Cast():
            return tuple(cast(each, part) for each in _parts(z.operand))
        case Where():
            arms = zip(_parts(z.then), _parts(z.otherwise), strict=True)
            return tuple(replace(z, dtype=part, then=then, otherwise=otherwise) for then, otherwise in arms)
        case Reduce(op="sum"):
            return _sum_of_products(z) or tuple(replace(z, dtype=part, body=body) for body in _parts(z.body))
    return None


def _product(a: Expr, b: Expr, c: Expr, d: Expr) -> tuple[Expr, ...]:
    """(a + ib) * (c + id)"""
    real = apply("sub", apply("mul", a, c), apply("mul", b, d))
    return real, apply("add", apply("mul", a, d), apply("mul", b, c))


def _sum_of_products(total: Reduce) -> tuple[Expr, ...] | None:
    """sum_k (a + ib)*(c + id)  as four real sums, whose terms are one fused instruction each.

    No real product is larger than the complex one, so the bound on a sum's error still holds.
    """

    def summed(x: Expr, y: Expr) -> Expr:
        return replace(total, dtype=x.dtype, body=Apply(x.dtype, "mul", (x, y), Hint.FUSED_TERM))

    match parts := _parts(total.body):
        case Apply(op="sub", args=(Apply(op="mul", args=(a, c)), Apply(op="mul", args=(b, d)))), _:
            if not total.in_order and _reuses_operands(total.body) and parts == _product(a, b, c, d):
                return apply("sub", summed(a, c), summed(b, d)), apply("add", summed(a, d), summed(b, c))
    return None


def _reuses_operands(term: Expr) -> bool:
    """True of a[i,k]*b[k,j] and x[i+k]*w[k]. a[n,k]*b[n,k] waits for memory, so more accumulators only slow it."""
    return all(sum(bool(s.free) for s in each.subscripts) < len(term.free) for each in reads(term))


def _quotient(x: Expr, y: Expr, u: Expr, v: Expr) -> tuple[Expr, ...]:
    """(x + iy) / (u + iv) by Smith's method, as in complex_math.h."""
    zero = constant(0, x.dtype)
    is_flat = apply("ge", apply("abs", u), apply("abs", v))
    is_zero = apply("bitand", apply("eq", u, zero), apply("eq", v, zero))

    def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
        return Where(x.dtype, condition, then, otherwise)

    larger, smaller = choose(is_flat, u, v), choose(is_flat, v, u)
    ratio = apply("div", smaller, larger)
    size = choose(is_zero, zero, apply("add", larger, apply("mul", smaller, ratio)))
    x_ratio, y_ratio = apply("mul", x, ratio), apply("mul", y, ratio)
    real = choose(is_flat, apply("add", x, y_ratio), apply("add", x_ratio, y))
    imaginary = choose(is_flat, apply("sub", y, x_ratio), apply("sub", y_ratio, x))
    return apply("div", choose(is_zero, x, real), size), apply("div", choose(is_zero, y, imaginary), size)
