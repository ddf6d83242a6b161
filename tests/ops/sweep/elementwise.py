"""Ops on each element: a formula for the value and for each slope, tried on values of every size at once."""

import math

import numpy as np

import tdsl
from tests.ops.sweep.case import Case
from tests.ops.sweep.inputs import WIDE, every_size

COUNTS = {"small": 2000, "large": 33_000}
PI = 4 * np.arctan(WIDE(1))
SELU, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def from_math(function):
    return lambda x: np.array([function(v) for v in x.astype(np.float64).tolist()], WIDE)


erf, erfc = from_math(math.erf), from_math(math.erfc)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softplus(x):
    return np.maximum(x, 0) + np.log1p(np.exp(-abs(x)))


def normal_cdf(x):
    return erfc(-x / np.sqrt(WIDE(2))) / 2


def gate(x):
    return np.sqrt(8 / PI) * (x + WIDE("0.044715") * x**3)


def gated(x, y):
    """`x * y`, of which nothing is promised at -inf, where it is 0 times infinity."""
    return x * y, np.where(x == -np.inf, np.nan, np.nan_to_num(abs(x * y)))


def added(*terms):
    return sum(terms), sum(map(abs, terms))


def summed(*terms):
    """A plain sum, whose terms may overflow as IEEE's do. Those below 1e4 fit every float type."""
    value, scale = added(*terms)
    return value, np.where(scale < 1e4, scale, np.nan)


def case(name, value, *slopes, call=None):
    def operands(rng, kind, size, dtype):
        return [every_size(rng, COUNTS[size], dtype) for _ in slopes]

    def reference(dy, *arrays):
        result = value(*arrays)
        has_slope = np.isfinite([result[0] if isinstance(result, tuple) else result, *arrays]).all(0)
        gradients = []
        for slope in slopes:
            found = slope(*arrays) if callable(slope) else slope
            found, scale = found if isinstance(found, tuple) else (found, abs(found))
            gradients.append((dy * found, np.where(has_slope & np.isfinite(found), scale, np.nan)))
        return result, *gradients

    return Case(name, call or getattr(tdsl, name), operands, reference, ("every size",))


def power(exponent):
    """With a Python number, which an op may treat specially."""
    return case(
        f"pow {exponent}",
        lambda x: np.power(x, np.full_like(x, exponent)),
        lambda x: exponent * np.power(x, np.full_like(x, exponent - 1)),
        call=lambda x: x**exponent,
    )


def whole_quotient(a, b):
    """Only a quotient that every float type holds exactly is promised."""
    quotient = np.floor_divide(a, b)
    return quotient, np.where(abs(quotient) < 128, 0, np.nan)


CASES = [
    case("abs", abs, np.sign),
    case("sign", np.sign, 0),
    case("square", np.square, lambda x: 2 * x),
    case("negative", np.negative, -1),
    case("ceil", np.ceil, 0),
    case("floor", np.floor, 0),
    case("trunc", np.trunc, 0),
    case("round", np.rint, 0),
    case("round up", lambda x: np.floor(x) + (x % 1 >= 0.5), 0, call=lambda x: tdsl.round(x, "up")),
    case("conj", np.conj, 1),
    case("real", np.real, 1),
    case("imag", np.imag, 0),
    case("sqrt", np.sqrt, lambda x: 0.5 / np.sqrt(x)),
    case("rsqrt", lambda x: 1 / np.sqrt(x), lambda x: -0.5 / np.sqrt(x) ** 3),
    case("reciprocal", lambda x: 1 / x, lambda x: -1 / x**2),
    case("exp", np.exp, np.exp),
    case("expm1", np.expm1, np.exp),
    case("log", np.log, lambda x: 1 / x),
    case("log2", np.log2, lambda x: 1 / (x * np.log(WIDE(2)))),
    case("log10", np.log10, lambda x: 1 / (x * np.log(WIDE(10)))),
    case("log1p", np.log1p, lambda x: 1 / (1 + x)),
    case("erf", erf, lambda x: 2 / np.sqrt(PI) * np.exp(-x * x)),
    case("sin", np.sin, np.cos),
    case("cos", np.cos, lambda x: -np.sin(x)),
    case("tan", np.tan, lambda x: 1 / np.cos(x) ** 2),
    case("asin", np.arcsin, lambda x: 1 / np.sqrt(1 - x * x)),
    case("acos", np.arccos, lambda x: -1 / np.sqrt(1 - x * x)),
    case("atan", np.arctan, lambda x: 1 / (1 + x * x)),
    case("sinh", np.sinh, np.cosh),
    case("cosh", np.cosh, np.sinh),
    case("tanh", np.tanh, lambda x: 1 / np.cosh(x) ** 2),
    case("asinh", np.arcsinh, lambda x: 1 / np.sqrt(x * x + 1)),
    case("acosh", np.arccosh, lambda x: 1 / np.sqrt((x - 1) * (x + 1))),
    case("atanh", np.arctanh, lambda x: 1 / ((1 - x) * (1 + x))),
    case("relu", lambda x: np.maximum(x, 0), lambda x: x > 0),
    case("relu6", lambda x: np.clip(x, 0, 6), lambda x: (x > 0) & (x < 6)),
    case("sigmoid", sigmoid, lambda x: sigmoid(x) * sigmoid(-x)),
    case("log_sigmoid", lambda x: -softplus(-x), lambda x: sigmoid(-x)),
    case("softplus", softplus, sigmoid),
    case("elu", lambda x: np.where(x > 0, x, np.expm1(x)), lambda x: np.where(x > 0, 1, np.exp(x))),
    case(
        "selu",
        lambda x: SELU * np.where(x > 0, x, SELU_ALPHA * np.expm1(x)),
        lambda x: SELU * np.where(x > 0, 1, SELU_ALPHA * np.exp(x)),
    ),
    case(
        "gelu",
        lambda x: gated(x, normal_cdf(x)),
        lambda x: added(normal_cdf(x), x * np.exp(-x * x / 2) / np.sqrt(2 * PI)),
    ),
    case(
        "gelu tanh",
        lambda x: gated(x, sigmoid(gate(x))),
        lambda x: added(
            sigmoid(gate(x)),
            x * sigmoid(gate(x)) * sigmoid(-gate(x)) * np.sqrt(8 / PI) * (1 + WIDE("0.134145") * x * x),
        ),
        call=lambda x: tdsl.gelu(x, "tanh"),
    ),
    case("silu", lambda x: gated(x, sigmoid(x)), lambda x: added(sigmoid(x), x * sigmoid(x) * sigmoid(-x))),
    case("leaky_relu", lambda x: np.where(x > 0, x, 0.2 * x), lambda x: np.where(x > 0, 1, 0.2)),
    case("step", lambda x: np.where(np.isnan(x), x, x > 0), 0),
    case(
        "nan_to_num",
        lambda x: np.nan_to_num(x, nan=1, posinf=2, neginf=3),
        1,
        call=lambda x: tdsl.nan_to_num(x, 1, 2, 3),
    ),
    case("add", np.add, 1, 1),
    case("subtract", np.subtract, 1, -1),
    case("multiply", np.multiply, lambda a, b: b, lambda a, b: a),
    case("divide", np.divide, lambda a, b: 1 / b, lambda a, b: -a / b**2),
    case(
        "div_no_nan",
        lambda a, b: np.where(b == 0, 0, a / b),
        lambda a, b: np.where(b == 0, 0, 1 / b),
        lambda a, b: np.where(b == 0, 0, -a / b**2),
    ),
    case("floor_divide", whole_quotient, 0, 0),
    case("remainder", np.remainder, 1, lambda a, b: -np.floor_divide(a, b)),
    case("pow", np.power, lambda a, b: b * a**b / a, lambda a, b: a**b * np.log(a)),
    *map(power, (0.5, -0.5, 1, -1, 2, 3, 1.5, -2.0)),
    case("atan2", np.arctan2, lambda a, b: b / (a * a + b * b), lambda a, b: -a / (a * a + b * b)),
    case("maximum", np.maximum, lambda a, b: (a > b) + (a == b) / 2, lambda a, b: (b > a) + (a == b) / 2),
    case("minimum", np.minimum, lambda a, b: (a < b) + (a == b) / 2, lambda a, b: (b < a) + (a == b) / 2),
    case("squared_difference", lambda a, b: (a - b) ** 2, lambda a, b: 2 * (a - b), lambda a, b: 2 * (b - a)),
    case(
        "prelu",
        lambda x, alpha: np.where(x > 0, x, alpha * x),
        lambda x, alpha: np.where(x > 0, 1, alpha),
        lambda x, alpha: np.where(x > 0, 0, x),
    ),
    case(
        "clip",
        lambda x: np.clip(x, -1, 2),
        lambda x: (x >= -1) & (x <= 2),
        call=lambda x: tdsl.clip(x, -1, 2),
    ),
    case("add_square", lambda x, y: summed(x * x, y), lambda x, y: 2 * x, 1),
    case("axpy", lambda x, y, alpha: summed(alpha * x, y), lambda x, y, alpha: alpha, 1, lambda x, y, alpha: x),
]
