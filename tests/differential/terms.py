"""An expression's text, with what is certain about its values: their range, and how far rounding can move them.

Data are small multiples of a power of two, so most arithmetic is exact in any order, and is compared exactly.
Only exact values may feed a comparison, a rounding or a cast to an integer. The rest carry a bound on their error.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

SIGNED = ("int32", "int64", "int8", "int16")
INTEGERS = (*SIGNED, "uint8", "uint16", "uint32", "uint64")
FLOATS = ("float32", "float64", "float16", "bfloat16")
COMPLEXES = ("complex64", "complex128")
DTYPES = {"bool": ("bool",), "int": INTEGERS, "float": FLOATS, "complex": COMPLEXES}
KINDS = {dtype: kind for kind, dtypes in DTYPES.items() for dtype in dtypes}
ANYTHING = 2.0**64  # the size of an integer that may have wrapped
SMALL = 2**12  # an integer up to this may become a float


class Unsafe(Exception):
    """Two correct back ends could disagree on this expression."""


@dataclass(frozen=True)
class Term:
    """Finite values lie in `lo..hi`, as does a complex one's modulus. A float of unknown width counts as float32."""

    text: str
    dtype: str
    lo: float
    hi: float
    grain: int = 0  # exact values are multiples of 2**-grain
    error: float = 0
    nan: bool = False
    inf: bool = False
    infinite_factor: bool = False  # moving such a factor out of a sum may turn NaN into inf
    literal: bool = False
    uses: frozenset = frozenset()  # (index, how): what its subscripts tell of the index's length

    def __str__(self):
        return self.text

    @property
    def kind(self):
        return KINDS[self.dtype]

    @property
    def size(self):
        return max(-self.lo, self.hi)

    @property
    def special(self):
        return self.nan or self.inf

    def spelled(self, text, *others):
        """The same values under another text, which also holds `others`."""
        return replace(self, text=text, uses=self.uses.union(*(other.uses for other in others)))


def require(condition):
    if not condition:
        raise Unsafe


def epsilon(dtype):
    return 2.0**-52 if dtype in ("float64", "complex128") else 2.0**-23


def number(value):
    text = f"({value})" if value < 0 else str(value)
    if isinstance(value, int):
        return Term(text, "int64", value, value, literal=True)
    if not math.isfinite(value):
        return Term(text, "float32", 0, 0, nan=math.isnan(value), inf=math.isinf(value), literal=True)
    return Term(text, "float32", value, value, value.as_integer_ratio()[1].bit_length() - 1, literal=True)


def common(*terms):
    """The type of arithmetic on `terms`."""
    kinds = {term.kind for term in terms}
    double = any(term.dtype in ("float64", "complex128") for term in terms)
    if kinds & {"float", "complex"}:
        return (COMPLEXES if "complex" in kinds else FLOATS)[double]
    dtypes = [term.dtype for term in terms if term.kind == "int" and not term.literal]
    require("uint64" not in dtypes or set(dtypes) == {"uint64"})
    dtype = np.result_type(*dtypes).name if dtypes else "int64"
    require(dtype in SIGNED or all(term.lo >= 0 for term in terms if term.literal))
    return dtype


def derive(text, dtype, lo, hi, operands, *, grain=None, reach=0, error=0, roundings=1, nan=False, inf=None):
    """A term made of `operands`. `error` comes from theirs, and `reach` bounds every value on the way."""
    uses = frozenset().union(*(each.uses for each in operands))
    if KINDS[dtype] in ("bool", "int"):
        unsigned = {"uint32", "uint64"} & {dtype, *(each.dtype for each in operands)}
        wraps = max(-lo, hi) >= 2**31 or (unsigned and min(lo, *(each.lo for each in operands), 0) < 0)
        return Term(text, dtype, *((-ANYTHING, ANYTHING) if wraps and dtype != "bool" else (lo, hi)), uses=uses)
    require(all(each.size <= SMALL for each in operands if each.kind == "int"))
    reach = max(reach, -lo, hi)
    if error or grain is None or grain > 50 or reach * 2**grain * epsilon(dtype) > 1:
        grain, error = 0, error + roundings * epsilon(dtype) * reach + 1e-30
    require(reach < 1e7 and error <= 1e-3 * max(reach, 1))
    nan = nan or any(each.special for each in operands)
    inf = any(each.inf for each in operands) if inf is None else inf
    require(KINDS[dtype] != "complex" or not (nan or inf))
    if KINDS[dtype] == "complex":
        lo, hi = min(lo, -hi), max(hi, -lo)
    infinite_factor = any(each.infinite_factor for each in operands)
    return Term(text, dtype, lo - error, hi + error, grain, error, nan, inf, infinite_factor, uses=uses)


def add(a, b, sign="+"):
    lo, hi = (a.lo + b.lo, a.hi + b.hi) if sign == "+" else (a.lo - b.hi, a.hi - b.lo)
    facts = {"grain": max(a.grain, b.grain), "reach": a.size + b.size, "error": a.error + b.error}
    return derive(f"({a} {sign} {b})", common(a, b), lo, hi, (a, b), **facts)


def subtract(a, b):
    return add(a, b, "-")


def multiply(a, b):
    for one, other in ((a, b), (b, a)):
        require(not one.inf or not other.error or other.lo > 0 or other.hi < 0)
    dtype = "bool" if a.kind == b.kind == "bool" else common(a, b)
    corners = [x * y for x in (a.lo, a.hi) for y in (b.lo, b.hi)]
    facts = {"grain": a.grain + b.grain, "error": a.error * b.size + b.error * a.size, "roundings": 2}
    product = derive(f"({a} * {b})", dtype, min(corners), max(corners), (a, b), **facts)
    return replace(product, infinite_factor=product.infinite_factor or product.inf)


def divide(a, b):
    require(b.lo > 0 and not b.inf)
    corners = [x / y for x in (a.lo, a.hi) for y in (b.lo, b.hi)]
    error = a.error / b.lo + b.error * a.size / b.lo**2
    dtype = common(a, b, number(0.5))
    quotient = derive(f"({a} / {b})", dtype, min(corners), max(corners), (a, b), error=error, roundings=4)
    return replace(quotient, infinite_factor=quotient.infinite_factor or quotient.inf)


def either(text, *terms, also=()):
    """A value that is one of `terms`: a choice, a minimum or a maximum."""
    dtype = "bool" if all(term.kind == "bool" for term in terms) else common(*terms)
    lo, hi = min(term.lo for term in terms), max(term.hi for term in terms)
    facts = {"grain": max(term.grain for term in terms), "error": max(term.error for term in terms)}
    return derive(text, dtype, lo, hi, terms, **facts, roundings=0).spelled(text, *also)


def bounded(text, a, lo, hi, *others, grain=None):
    """An exact function of `a`, in its type, that is no steeper than `a` unless `a` is exact."""
    grain = a.grain if grain is None else grain
    return derive(text, common(a, *others), lo, hi, (a, *others), grain=grain, error=a.error, roundings=0)


def opaque(text, *terms):
    """An integer of any size."""
    return derive(text, common(*terms), -ANYTHING, ANYTHING, terms)


def truth(text, *terms):
    require(not any(term.error for term in terms))
    return derive(text, "bool", 0, 1, terms)


def clamp(a, lo, hi):
    low, high = number(lo), number(hi)
    dtype, grain = common(a, low, high), max(a.grain, low.grain, high.grain)
    return derive(f"clamp({a}, {low}, {high})", dtype, lo, hi, (a,), grain=grain, error=a.error, inf=False)


def tame(a):
    """`a`, or its remainder if it is an integer too large for exact floats."""
    if a.kind != "int" or a.size <= SMALL:
        return a
    return Term(f"({a} % 11)", a.dtype, 0, 10, uses=a.uses)


def fit(a, lo, hi):
    """`a`, moved into `lo..hi` by exact steps."""
    a = tame(a)
    if a.inf:
        return clamp(a, float(lo), float(hi))
    if lo <= a.lo and a.hi <= hi:
        return a
    if (excess := a.size / (hi - lo) * 2) > 1:
        a = multiply(a, number(2.0 ** -math.ceil(math.log2(excess))))
    return add(a, number((lo + hi) / 2)) if lo + hi else a


def cast(a, dtype):
    text, kind = f"{dtype}({a})", KINDS[dtype]
    if kind == "bool":
        return truth(text, a)
    if kind == "int":
        require(not a.error)
        limits = np.iinfo(dtype)
        fits = not a.inf and limits.min <= a.lo and a.hi <= limits.max
        lo, hi = (math.floor(min(a.lo, 0)), math.ceil(max(a.hi, 0))) if fits else (limits.min, limits.max)
        return Term(text, dtype, float(lo), float(hi), uses=a.uses)
    step = {"float16": 2.0**-10, "bfloat16": 2.0**-7}.get(dtype, epsilon(dtype))
    require(a.size < 6e4 and a.grain < 14 if dtype == "float16" else True)
    # An exact value rounds the same way everywhere, and stays a multiple of its grain.
    moved = step * a.size if a.error or a.size * 2**a.grain * step > 1 else 0
    error = a.error + moved + (1e-7 if dtype == "float16" else 0) if a.error else 0
    return derive(text, dtype, a.lo - moved, a.hi + moved, (a,), grain=a.grain, error=error)


def fold(op, text, body, count, may_be_empty):
    """`op` over at most `count` values of `body`."""
    count = max(count, 1)
    if op in ("any", "all"):
        return truth(text, body)
    if op in ("argmax", "argmin"):
        require(not body.error)
        return Term(text, "int64", -1, count, uses=body.uses)
    if op in ("max", "min"):
        if body.kind == "int":
            return opaque(text, body) if may_be_empty else either(text, body)
        return replace(either(text, body), inf=body.inf or may_be_empty)
    wide = common(body, Term("", "uint64" if body.dtype == "uint64" else "int64", 0, 0))
    if op == "prod":
        if KINDS[wide] == "int":
            return derive(text, wide, -ANYTHING, ANYTHING, (body,))
        require(count * math.log2(max(body.size, 1)) < 20 and not body.inf)
        size = max(body.size, 1) ** count
        facts = {"grain": body.grain * count, "error": count * body.error * size, "roundings": 2 * count}
        return derive(text, wide, -size, size, (body,), **facts)
    require(not body.infinite_factor)
    lo, hi, roundings = min(body.lo, 0), max(body.hi, 0), min(count, 84)  # 84 roundings of float32 are 1e-5
    if op == "sum":
        facts = {"grain": body.grain, "error": count * body.error, "roundings": roundings}
        return derive(text, wide, count * lo, count * hi, (body,), **facts)
    dtype = common(body, number(0.5))
    if op == "mean":
        is_sum_exact = not body.error and count * body.size * 2.0**body.grain * epsilon(dtype) <= 1
        roundings = 4 + (0 if is_sum_exact else roundings)
        return derive(text, dtype, lo, hi, (body,), error=body.error, roundings=roundings, nan=may_be_empty)
    facts = {"error": body.error, "roundings": 16 + roundings, "inf": body.inf or may_be_empty}
    return derive(text, dtype, lo, hi + math.log(count) + 1, (body,), **facts)
