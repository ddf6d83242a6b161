"""The language's smooth functions, each applied where its conditioning is known."""

import numpy as np

from tdsl.ir.primitives import PRIMITIVES
from tests.differential.terms import add, common, derive, fit, number, require

_WITHIN_4_ULP = ("exp", "log", "tanh", "erf", "sigmoid", "sin", "cos", "sqrt", "rsqrt")
_EVERYWHERE = "exp tanh sigmoid erf sin cos exp2 expm1 atan sinh cosh asinh erfc softplus gelu gelu_tanh silu"
DOMAINS = {
    **dict.fromkeys(_EVERYWHERE.split(), (-4, 4)),
    **dict.fromkeys(["sqrt", "rsqrt", "log", "log2", "log10", "log1p", "cbrt", "lgamma"], (0.5, 4.5)),
    **dict.fromkeys(["asin", "acos", "atanh"], (-0.75, 0.75)),
    "tan": (-1, 1),
    "acosh": (1.5, 5.5),
}
OF_COMPLEX = (
    "exp sqrt rsqrt exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
)
_MOST_VALUES = 256


def smooth(name, a):
    """`name(a)`, where `a` must lie where the function is smooth."""
    return _sampled(f"{name}({a})", PRIMITIVES[name].numpy, a, _roundings(name))


def anywhere(name, a):
    """`name(a)` for an `a` with few exact values, poles and points outside the domain among them. Else as `smooth`."""
    if a.error or a.size > 8 or (a.hi - a.lo) * 2**a.grain > _MOST_VALUES:
        return smooth(name, fit(a, *DOMAINS[name]))
    points = np.arange(np.floor(a.lo * 2**a.grain), a.hi * 2**a.grain + 1) / 2**a.grain
    with np.errstate(all="ignore"):
        values = PRIMITIVES[name].numpy(np.append(points, [-np.inf, np.inf] if a.inf else []))
    finite = np.append(values[np.isfinite(values)], 0)
    facts = {"nan": bool(np.isnan(values).any()), "inf": bool(np.isinf(values).any()), "roundings": _roundings(name)}
    return derive(f"{name}({a})", _floating(a), float(finite.min()), float(finite.max()), (a,), **facts, reach=1)


def literal_power(a, exponent):
    a = fit(a, -4, 4) if exponent in (0, 1, 2, 3, 4) else fit(a, 0.5, 4.5)
    return _sampled(f"({a} ** {number(exponent)})", lambda x: x**exponent, a, 64)


def polygamma(order, a):
    a = fit(a, 1, 5)
    return derive(f"polygamma({order}, {a})", _floating(a), -3, 3, (a,), error=7 * a.error + 3e-5)


def of_two(name, a, b):
    """A function of two numbers, whose sizes and slopes here are at most those in the table."""
    first, second, size, slope = {
        "hypot": ((-4, 4), (-4, 4), 6, 1),
        "atan2": ((-4, 4), (0.5, 4.5), 2, 2),
        "xmuly": ((-4, 4), (-4, 4), 16, 4),
        "xdivy": ((-4, 4), (0.5, 4.5), 8, 16),
        "pow": ((0.5, 2.5), (-2, 2), 7, 16),
    }[name]
    a, b = fit(a, *first), fit(b, *second)
    error = slope * (a.error + b.error)
    return derive(f"{name}({a}, {b})", _floating(a, b), -size, size, (a, b), error=error, roundings=64)


def of_complex(name, z):
    """Within 0.25 of the centre no function has a cut or a pole, a modulus above 3 or a slope above 8."""
    z = add(fit(z, -0.25, 0.25), number(2.0 if name == "acosh" else 0.5))
    return derive(f"{name}({z})", z.dtype, -3, 3, (z,), error=8 * z.error, roundings=64)


def _floating(*terms):
    return common(*terms, number(0.5))


def _roundings(name):
    return 8 if name in _WITHIN_4_ULP else 84


def _sampled(text, function, a, roundings):
    require(not a.inf and a.size <= 64)
    points = np.linspace(a.lo, a.hi + 1e-6, 129)
    values = function(points)
    rise = float(np.abs(np.diff(values)).max())
    error = 1.5 * rise / float(points[1] - points[0]) * a.error
    lo, hi = float(values.min()) - rise, float(values.max()) + rise
    return derive(text, _floating(a), lo, hi, (a,), error=error, roundings=roundings, reach=1)
