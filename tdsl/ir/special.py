"""The language's functions that NumPy lacks or defines otherwise, on NumPy arrays."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# B2, B4, ..., B16.
_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510)
# The asymptotic series is at full precision from this far past the order.
_SERIES_START = 16
# As arrays, since converting a Python number costs NumPy more than an operation on a few elements.
_ONE, _HALF, _MINUS_ROOT_HALF = np.array(1.0), np.array(0.5), np.array(-math.sqrt(0.5))
_CERTAIN = np.array(40.0)  # from here on a sigmoid rounds to 1
_FLOAT64, _COMPLEX128 = np.dtype(np.float64), np.dtype(np.complex128)


def _each(function: Callable[[float], float]) -> Callable[[Array], Array]:
    def apply(x: Array) -> Array:
        return np.fromiter(map(function, x.ravel().tolist()), np.float64, x.size).reshape(x.shape)

    return apply


def _lgamma(x: float) -> float:
    try:
        return math.lgamma(x)
    except (ValueError, OverflowError):
        return math.inf


erf = _each(math.erf)
erfc = _each(math.erfc)
lgamma = _each(_lgamma)


def sigmoid(x: Array) -> Array:
    odds = np.exp(np.minimum(x, _CERTAIN))
    return np.asarray(odds / (odds + _ONE))


def gelu(x: Array) -> Array:
    return np.asarray(_HALF * x * erfc(x * _MINUS_ROOT_HALF))


def gelu_tanh(x: Array) -> Array:
    # 1 + tanh(u) is 2*sigmoid(2*u), which does not cancel for negative u.
    return np.asarray(x * sigmoid(2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))


def polygamma(order: Array, x: Array) -> Array:
    """The derivative of `lgamma` of one more than `order`, which is the same in every element."""
    n = int(order.flat[0]) if order.size else 0
    reflected = x < 0
    positive = _polygamma_of_positive(n, np.where(reflected, 1 - x, x))
    cotangent = 1 / np.tan(np.pi * (x - np.rint(x)))
    slope = np.polynomial.Polynomial([0.0, 1.0])
    for _ in range(n):  # each derivative of cot is a polynomial in cot
        slope = slope.deriv() * np.polynomial.Polynomial([-1.0, 0.0, -1.0])
    mirrored = (-1) ** n * positive - np.pi ** (n + 1) * np.polyval(slope.coef[::-1].astype(float), cotangent)
    at_pole = np.where(np.isinf(x), np.nan, np.inf if n % 2 else np.nan)
    return np.where(reflected, np.where(x == np.floor(x), at_pole, mirrored), positive)


def _polygamma_of_positive(n: int, x: Array) -> Array:
    steps = _SERIES_START + n
    total = sum(float(math.factorial(n)) * (x + k) ** -(n + 1.0) for k in reversed(range(steps)))
    far = x + steps
    tail = math.factorial(n) / 2 * far ** -(n + 1.0)
    for k, bernoulli in enumerate(_BERNOULLI, 1):
        weight = Fraction(math.factorial(2 * k + n - 1), math.factorial(2 * k))
        tail = tail + bernoulli * float(weight) * far ** -(2.0 * k + n)
    lead = float(math.factorial(n - 1)) * far ** -float(n) if n else -np.log(far)
    return np.asarray((-1) ** (n + 1) * (total + tail + lead))


def power(base: Array, exponent: Array) -> Array:
    """Integers wrap. A negative integer exponent, which the caller must refuse, counts as 0."""
    if base.dtype.kind in "iu":
        return np.asarray(np.power(base, np.maximum(exponent, 0)))
    return _float_power(base, exponent)


def xmuly(x: Array, y: Array) -> Array:
    return np.where(x == 0, x.dtype.type(0), x * y)


def xdivy(x: Array, y: Array) -> Array:
    return np.where(x == 0, x.dtype.type(0), x / y)


def popcount(x: Array) -> Array:
    bits = x.astype(f"u{x.itemsize}").astype(np.uint64)
    for shift, mask in ((1, 0x5555555555555555), (2, 0x3333333333333333), (4, 0x0F0F0F0F0F0F0F0F)):
        bits = (bits & np.uint64(mask)) + (bits >> np.uint64(shift) & np.uint64(mask))
    return np.asarray(np.multiply(bits, np.uint64(0x0101010101010101)) >> np.uint64(56)).astype(x.dtype)


def make_complex(real: Array, imaginary: Array) -> Array:
    # real + 1j*imaginary would turn an infinite part into NaN.
    z = np.empty(np.broadcast_shapes(real.shape, imaginary.shape), f"c{2 * real.itemsize}")
    z.real, z.imag = real, imaginary
    return z


def in_double(function: Callable[..., Any]) -> Callable[..., Array]:
    """`function`, computed in double precision and rounded to the type of its last operand."""

    def apply(*operands: Array) -> Array:
        dtype = operands[-1].dtype
        double = _COMPLEX128 if dtype.kind == "c" else _FLOAT64
        if len(operands) == 1:
            return np.asarray(function(np.asarray(operands[0], double)), dtype)
        return np.asarray(function(*[np.asarray(x, double) for x in operands]), dtype)

    return apply


@in_double
def _float_power(base: Array, exponent: Array) -> Array:
    if base.dtype.kind == "f" and (is_root := exponent == _HALF).any():
        # NumPy takes the square root for that exponent, which differs from pow at -0 and -inf.
        base = np.where(is_root & ((base == 0) | np.isinf(base)), np.abs(base), base)
    return np.asarray(np.power(base, exponent))
