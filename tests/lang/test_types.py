"""The type rules, and the primitive table."""

import numpy as np
import pytest

from tdsl import DTypeError
from tdsl.ir import index as ir
from tdsl.ir.dtype import Kind
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.vocabulary import SYMBOLS
from tdsl.lang.source import load
from tests.lang.front import array, bind, refusal, run, typed

INPUTS = {
    "m": typed("bool", True, False),
    "u": typed("uint8", 200, 3),
    "s": typed("int16", -7, 300),
    "k": typed("int32", 2**30, -1),
    "w": typed("uint64", 2**64 - 1, 0),
    "h": typed("float16", 0.5, 2),
    "z": typed("complex64", 3 + 4j, 0),
    "d": typed("float64", 0.1, 2),
    "n": 300,
    "minus": -1,
}


def evaluate(text):
    return run(text, **{name: INPUTS[name] for name in load(text).inputs})


@pytest.mark.parametrize(
    ("text", "dtype", "values"),
    [
        ("y[i] = u[i] % n", "uint8", [200, 3]),
        ("y[i] = u[i] < n", "bool", [True, True]),
        ("y[i] = w[i] > minus", "bool", [True, True]),
        ("y[i] = minus >= w[i]", "bool", [False, False]),
        ("y[i] = w[i] == -1", "bool", [False, False]),
        ("y[i] = k[i] < 2**70", "bool", [True, True]),
        ("y[i] = w[i] & 2**64 - 2", "uint64", [2**64 - 2, 0]),
        ("y[i] = k[i] * 4", "int32", [0, -4]),
        ("y[i] = u[i] + where(m[i], 1, 2)", "uint8", [201, 5]),
        ("y[i] = h[i] * 2**-1", "float16", [0.25, 1]),
        ("y[i] = h[i] * 1j", "complex64", [0.5j, 2j]),
        ("y[i] = z[i] * d[i] * 0", "complex128", [0, 0]),
        ("y[i] = abs(z[i])", "float32", [5, 0]),
        ("y[i] = m[i] * m[i]", "bool", [True, False]),
        ("y[i] = -m[i]", "int64", [-1, 0]),
        ("y[i] = max(m[i], false)", "bool", [True, False]),
        ("y[i] = floor(s[i]) + imag(s[i])", "int16", [-7, 300]),
        ("y[i] = pad(m[i-1])", "bool", [False, True]),
        ("y[i] = pad(u[i-1], -inf)", "float64", [-np.inf, 200]),
        ("y[i] = pad(d[i-1], 1j)", "complex128", [1j, 0.1]),
        ("y[i] = pad(d[k[i]*4])", "float64", [0, 0]),
        ("y[i] = d[(u[i] + 300) % 2]", "float64", [0.1, 2]),
        ("y[i] = max_{j<i} u[j]", "uint8", [0, 200]),
        ("y[i] = min_{j<i} s[j]", "int16", [32767, -7]),
        ("y[i] = 2**k[i] if k[i] == 0 else 1", "int32", [1, 1]),
        ("y = sum_i w[i]", "uint64", 2**64 - 1),
        ("y = max_i m[i]", "bool", True),
        ("y = argmin_i m[i]", "int64", 1),
        ("c = sum_{j<2} 0.25; y[i] = h[i] * c", "float16", [0.25, 1]),
        ("y[i] -= u[i]", "int64", [-200, -3]),
        ("y[i] = u[i]; y[i] += 1", "uint8", [201, 4]),
        ("y[i] = u[i]; y[i] += 0.5", "float64", [200.5, 3.5]),
        ("y[i<3] max= pad(u[i])", "uint8", [200, 3, 0]),
        ("y = 0; y += h[i]", "float16", 2.5),
        ("y[t] = pad(y[t-1]) or m[t]", "bool", [True, True]),
        ("y[t] = pad(y[t-1]) + u[t] + 300", "int64", [500, 803]),
        ("y[t] = uint8(pad(y[t-1]) * 2 + u[t])", "uint8", [200, 147]),
        ("y[t<2] = int64(pad(y[t-1], 2**30 + 1) / 1) + (h[t] < 0)", "int64", [2**30 + 1] * 2),
        ("y[t<2] = s[pad(y[t-1]) % 2]", "int64", [-7, 300]),
    ],
)
def test_values_and_types(text, dtype, values):
    result = evaluate(text)
    assert (result.dtype.name, result.tolist()) == (dtype, values)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("y[i] = u[i] + n", "n, which is 300, does not fit uint8"),
        ("y[i] = u[i] + 2*where(m[i], 200, 0)", "400"),
        ("y[i] = u[i] // 2**40", "int32"),
        ("y[i] = w[i] + minus", "uint64"),
        ("y[i] = u[i]; y[i] += 256", "256"),
        ("y = 2**63", "int64"),
        ("y = 2**minus", "negative power"),
        ("y[i] = z[i] < 1", "complex64"),
        ("y = max_i z[i]", "complex64"),
        ("y[i] = float32(z[i])", "real("),
        ("y[i] = d[i] > 0 & d[i] < 1", "binds tighter"),
        ("y[i] = d[m[i]]", "bool"),
    ],
)
def test_type_errors(text, says):
    assert says in refusal(DTypeError, evaluate, text)


def test_every_tensor_has_a_name_of_its_own():
    program = bind("def f(x): y[i] = x[i]\na = f(x); b = f(a); c = sum_{j<2} 0.5; return b, c, x", x=array(2)).program
    names = [tensor.name for tensor in (*program.inputs, *[statement.target for statement in program.statements])]
    assert len(set(names)) == len(names)


def test_literals_meet_arrays_without_casts():
    (define,) = bind("y[i] = x[i] * (1/3) + where(x[i] > 0, 0, -inf)", x=array(2)).program.statements
    assert {part.dtype.name for part in ir.walk(define.value) if not isinstance(part, ir.Index)} == {"float32", "bool"}


@pytest.mark.parametrize("name", [name for name, row in PRIMITIVES.items() if row.derivatives])
def test_derivatives_match_finite_differences(name):
    row = PRIMITIVES[name]
    assert len(row.derivatives) == row.arity
    assert Kind.FLOAT in row.kinds
    operands = [np.array(values) for values in ([0.3, 0.8, 0.62], [0.55, 0.35, 0.2], [0.7, 0.6, 0.9])[: row.arity]]
    operands[0] += name == "acosh"
    header = (
        "fn slope(a, b, c, y) = {}\nr[i] = slope(" + ("2" if name == "polygamma" else "p[i]") + ", q[i], s[i], t[i])"
    )
    if name == "polygamma":
        operands[0] = np.full(3, 2.0)
    values = dict(zip("pqs", [*operands, *operands, *operands], strict=False), t=row.numpy(*operands))
    for at, formula in list(enumerate(row.derivatives))[name == "polygamma" :]:
        above, below = (row.numpy(*[x + step * (n == at) for n, x in enumerate(operands)]) for step in (1e-6, -1e-6))
        text = header.format(formula)
        slope = run(text, **{name: values[name] for name in load(text).inputs})
        np.testing.assert_allclose(slope, (above - below) / 2e-6 * (name != "stop_gradient"), rtol=1e-6, atol=1e-8)


def test_every_operator_has_a_row():
    assert set(SYMBOLS) <= set(PRIMITIVES)


@pytest.mark.parametrize("order", [0, 1, 4])
def test_polygamma(order):
    special = pytest.importorskip("scipy.special")
    x = np.array([-7.3, -0.4, 1e-3, 0.5, 3, 1e6])
    np.testing.assert_allclose(run(f"y[i] = polygamma({order}, x[i])", x=x), special.polygamma(order, x), rtol=1e-10)
