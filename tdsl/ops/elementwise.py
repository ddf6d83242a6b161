"""Ops on each element, with broadcasting. Either side of a two-operand op may be a Python number."""

import numpy as np

from tdsl.errors import DTypeError
from tdsl.ir.dtype import Kind
from tdsl.ops.creation import zeros_like
from tdsl.shapes.parsing import choice
from tdsl.tensors.converting import as_tensor, kind_of, with_common_dtype
from tdsl.tensors.declaring import method, op
from tdsl.tensors.gradients import linear_map
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, cast, pointwise, promoted
from tdsl.tensors.recording import tracked
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import complex_part

_BOOL = np.dtype(bool)
_POWERS = {2: "square", 3: "cube"}


def keeping_bools(function: str, *operands: TensorLike) -> Tensor:
    """Bools stay bools, as in NumPy, where the language would count them as integers."""
    result = pointwise(function, *operands)
    if result.dtype.kind == "i" and with_common_dtype(operands)[1] == _BOOL:
        return cast(result, _BOOL)
    return result


def _signed(function: str, *operands: TensorLike) -> Tensor:
    result = keeping_bools(function, *operands)
    if result.dtype.kind == "b":
        raise DTypeError(f"{function} is not defined on bools", hint="use logical_not or logical_xor, or to_int()")
    return result


@op("complex_abs")
def abs(x: TensorLike) -> Tensor:
    """The magnitude, which for complex numbers is a float."""
    return keeping_bools("abs", x)


@op()
def sign(x: TensorLike) -> Tensor:
    """-1, 0 or 1, and NaN for NaN."""
    return keeping_bools("sign", x)


@op()
def square(x: TensorLike) -> Tensor:
    """`x * x`."""
    return keeping_bools("square", x)


@op("neg")
def negative(x: TensorLike) -> Tensor:
    """`-x`."""
    return _signed("negative", x)


@op()
def ceil(x: TensorLike) -> Tensor:
    """Round up."""
    return keeping_bools("ceil", x)


@op()
def floor(x: TensorLike) -> Tensor:
    """Round down."""
    return keeping_bools("floor", x)


@op()
def trunc(x: TensorLike) -> Tensor:
    """Round toward zero."""
    return keeping_bools("trunc", x)


@op()
def round(x: TensorLike, half: str = "even") -> Tensor:
    """Round to the nearest whole number. Halves go to the even one, or with `half="up"` toward +inf."""
    return keeping_bools("round" if choice(half, "half", ("even", "up")) == "even" else "round_half_up", x)


@op()
def conj(x: TensorLike) -> Tensor:
    """The complex conjugate."""
    return keeping_bools("conj", x)


@op()
def sqrt(x: TensorLike) -> Tensor:
    """The square root."""
    return pointwise("sqrt", x, floating=True)


@op()
def rsqrt(x: TensorLike) -> Tensor:
    """`1 / sqrt(x)`."""
    return pointwise("rsqrt", x, floating=True)


@op()
def reciprocal(x: TensorLike) -> Tensor:
    """`1 / x`."""
    return pointwise("reciprocal", x, floating=True)


@op()
def exp(x: TensorLike) -> Tensor:
    """The exponential."""
    return pointwise("exp", x, floating=True)


@op()
def expm1(x: TensorLike) -> Tensor:
    """`exp(x) - 1`, accurate near 0."""
    return pointwise("expm1", x, floating=True)


@op()
def log(x: TensorLike) -> Tensor:
    """The natural logarithm."""
    return pointwise("log", x, floating=True)


@op()
def log2(x: TensorLike) -> Tensor:
    """The logarithm to base 2."""
    return pointwise("log2", x, floating=True)


@op()
def log10(x: TensorLike) -> Tensor:
    """The logarithm to base 10."""
    return pointwise("log10", x, floating=True)


@op()
def log1p(x: TensorLike) -> Tensor:
    """`log(1 + x)`, accurate near 0."""
    return pointwise("log1p", x, floating=True)


@op()
def erf(x: TensorLike) -> Tensor:
    """The error function."""
    return pointwise("erf", x, floating=True)


@op()
def sin(x: TensorLike) -> Tensor:
    """The sine."""
    return pointwise("sin", x, floating=True)


@op()
def cos(x: TensorLike) -> Tensor:
    """The cosine."""
    return pointwise("cos", x, floating=True)


@op()
def tan(x: TensorLike) -> Tensor:
    """The tangent."""
    return pointwise("tan", x, floating=True)


@op()
def asin(x: TensorLike) -> Tensor:
    """The inverse sine."""
    return pointwise("asin", x, floating=True)


@op()
def acos(x: TensorLike) -> Tensor:
    """The inverse cosine."""
    return pointwise("acos", x, floating=True)


@op()
def atan(x: TensorLike) -> Tensor:
    """The inverse tangent."""
    return pointwise("atan", x, floating=True)


@op()
def sinh(x: TensorLike) -> Tensor:
    """The hyperbolic sine."""
    return pointwise("sinh", x, floating=True)


@op()
def cosh(x: TensorLike) -> Tensor:
    """The hyperbolic cosine."""
    return pointwise("cosh", x, floating=True)


@op()
def tanh(x: TensorLike) -> Tensor:
    """The hyperbolic tangent."""
    return pointwise("tanh", x, floating=True)


@op()
def asinh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic sine."""
    return pointwise("asinh", x, floating=True)


@op()
def acosh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic cosine."""
    return pointwise("acosh", x, floating=True)


@op()
def atanh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic tangent."""
    return pointwise("atanh", x, floating=True)


@op()
def add(a: TensorLike, b: TensorLike) -> Tensor:
    """`a + b`."""
    return keeping_bools("add", a, b)


@op("sub")
def subtract(a: TensorLike, b: TensorLike) -> Tensor:
    """`a - b`."""
    return _signed("subtract", a, b)


@op("mul")
def multiply(a: TensorLike, b: TensorLike) -> Tensor:
    """`a * b`."""
    return pointwise("multiply", a, b)


def _quotient(function: str, a: TensorLike, b: TensorLike) -> Tensor:
    if tracked(b):
        a, b = promoted(a, b, floating=True)
        if a.dtype.kind != "c":
            return apply(f"careful_{function}", a, b)
    return pointwise(function, a, b, floating=True)


@op("div")
def divide(a: TensorLike, b: TensorLike) -> Tensor:
    """`a / b`: true division, also of integers."""
    return _quotient("divide", a, b)


@op()
def div_no_nan(a: TensorLike, b: TensorLike) -> Tensor:
    """`a / b`, but 0 wherever `b` is 0."""
    return _quotient("div_no_nan", a, b)


@op("floor_div")
def floor_divide(a: TensorLike, b: TensorLike) -> Tensor:
    """Python's `a // b`. An integer divided by zero gives 0."""
    return keeping_bools("floor_divide", a, b)


@op("mod")
def remainder(a: TensorLike, b: TensorLike) -> Tensor:
    """Python's `a % b`, which has the sign of `b`. An integer modulo zero gives 0."""
    return keeping_bools("remainder", a, b)


@op("powx")
def pow(a: TensorLike, b: TensorLike) -> Tensor:
    """`a ** b`. An integer to a negative integer power is an error."""
    if b.__class__ in (int, float) and b in tuple(_POWERS):
        return pointwise(_POWERS[b], a, floating=b.__class__ is float)
    if b.__class__ is float or (type(a) is Tensor and a.dtype.kind == "f"):
        return pointwise("pow", a, b)
    (base, exponent), dtype = with_common_dtype((a, b))
    is_known = b.__class__ is int or not is_symbolic(exponent)  # otherwise the kernel refuses a negative one
    if dtype.kind == "i" and is_known and (b < 0 if b.__class__ is int else (values_of(exponent) < 0).any()):
        raise DTypeError("an integer cannot be raised to a negative integer power", hint="make either one a float")
    return keeping_bools("pow", base, exponent)


@op()
def atan2(a: TensorLike, b: TensorLike) -> Tensor:
    """The angle of the point whose y coordinate is `a` and whose x coordinate is `b`."""
    return pointwise("atan2", a, b, floating=True)


@op()
def maximum(a: TensorLike, b: TensorLike) -> Tensor:
    """The larger of the two, or NaN if either is."""
    return keeping_bools("max", a, b)


@op()
def minimum(a: TensorLike, b: TensorLike) -> Tensor:
    """The smaller of the two, or NaN if either is."""
    return keeping_bools("min", a, b)


@op()
def squared_difference(a: TensorLike, b: TensorLike) -> Tensor:
    """`(a - b) ** 2`."""
    return keeping_bools("squared_difference", a, b)


@op("clamp", "clip_by_value")
def clip(x: TensorLike, min: TensorLike | None = None, max: TensorLike | None = None) -> Tensor:
    """Limit to a range, whose bounds are numbers or tensors. If `min > max`, it gives `max`."""
    x = as_tensor(x)
    if x.dtype.kind in "iu":  # a bound beyond the dtype's range limits nothing
        min = None if isinstance(min, int) and min < np.iinfo(x.dtype).min else min
        max = None if isinstance(max, int) and max > np.iinfo(x.dtype).max else max
    if min is None:
        return pointwise("same", x) if max is None else keeping_bools("at_most", x, max)
    return keeping_bools("at_least", x, min) if max is None else keeping_bools("clamp", x, min, max)


@op()
def nan_to_num(x: TensorLike, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None) -> Tensor:
    """Replace NaN and the infinities, by default with 0 and the dtype's largest and lowest finite numbers."""
    x = as_tensor(x)
    if kind_of(x.dtype) is Kind.COMPLEX:
        return apply("complex", *[nan_to_num(part, nan, posinf, neginf) for part in (real(x), imag(x))])
    if kind_of(x.dtype) is not Kind.FLOAT:
        return pointwise("same", x)
    largest = float(np.nextafter(x.dtype.type(np.inf), x.dtype.type(0)))
    return pointwise(
        "nan_to_num", x, nan, largest if posinf is None else posinf, -largest if neginf is None else neginf
    )


@method("real", is_property=True)
@op(method=False)
def real(x: TensorLike) -> Tensor:
    """The real part, on the same memory. Also the property `x.real`."""
    x = as_tensor(x)
    return complex_part(x, "real") if kind_of(x.dtype) is Kind.COMPLEX else x


@method("imag", is_property=True)
@op(method=False)
def imag(x: TensorLike) -> Tensor:
    """The imaginary part, on the same memory; zeros for real input. Also the property `x.imag`."""
    x = as_tensor(x)
    if kind_of(x.dtype) is Kind.COMPLEX:
        return complex_part(x, "imag")
    return linear_map("imag", zeros_like, zeros_like, x)
