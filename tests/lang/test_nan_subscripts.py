"""A subscript is out of range if computing it casts a NaN to an integer."""

import numpy as np
import pytest

import tdsl

# Long enough for whole vectors and a remainder.
X = np.tile([0.5, np.nan, 2.5, 1.0, np.nan, 3.9, 0.0], 5)
T = np.array([10.0, 20, 30, 40])
IS_NAN = np.isnan(X)
AT = np.where(IS_NAN, 0, X).astype(int)
FILLED = np.where(IS_NAN, -1, T[AT])

PRELUDE = """
fn whole(v) = int64(v)
fn limited(k) = clamp(k, 0, 3)
fn second(a, b) = b
fn either(c, a, b) = a if c else b
fn one(a) = 1
def cast(x):
    k[n] = int64(x[n])
def same(k):
    y[n] = k[n]
def unchanged(k):
    return k
"""
# Statements, then a subscript that is AT[n] wherever x[n] is a number.
OUT_OF_RANGE = [
    ("", "int64(x[n])"),
    ("", "int8(x[n])"),
    ("", "uint64(x[n])"),
    ("", "int64(uint8(float16(x[n])))"),
    ("", "int64(float64(int32(x[n])))"),
    ("", "int64(x[n])*2 // 2"),
    ("", "0*int64(x[n]) + at[n]"),
    ("", "int64(x[n]) - int64(x[n]) + at[n]"),
    ("", "int64(x[n]) % 1 + at[n]"),
    ("", "int64(x[n])**0 * at[n]"),
    ("", "imag(int64(x[n])) + at[n]"),
    ("", "at[n] + (int8(x[n]) > 2**70)"),
    ("", "at[n] if int64(x[n]) > 9 else at[n]"),
    ("", "min(max(int64(x[n]), 0), 3)"),
    ("", "limited(whole(x[n]))"),
    ("", "second(int64(x[n]), at[n])"),
    ("", "either(isnan(x[n]), 0, int64(x[n]))"),
    ("", "at[n] * one(int64(x[n]) / 0)"),
    ("", "second(int64(x[n]), pad(at[n + 0*int64(x[n])]))"),
    ("", "edge(int64(x[n]))"),
    ("", "wrap(int64(x[n]) + 4)"),
    ("", "reflect(-int64(x[n]))"),
    ("", "symmetric(int64(x[n]))"),
    ("", "pad(at[n + 99], int64(x[n]))"),
    ("", "at[n] + int64(uniform(int64(x[n])))"),
    ("k[n] = int64(x[n])", "k[n]"),
    ("k[n] = int64(x[n])", "wrap(k[n])"),
    ("k[n] = int64(x[n])", "pad(k[n])"),
    ("k[n] = int64(x[n])", "k[edge(n)]"),
    ("k[n] = int64(x[n]); r[n] = k[n]; own[n<shape(x,0)] = n", "r[own[n]]"),
    ("k[n] = uint8(x[n]); half[n] = k[n] / 2; is_low[n] = half[n] < 9", "at[n] * is_low[n]"),
    ("k[n] = second(int64(x[n]), at[n])", "k[n]"),
    ("k[(n, c<2)] = int64(x[n])", "k[2*n + 1]"),
    ("k = cast(x); m = same(k)", "m[n]"),
    ("", "unchanged(same(cast(x)))[n]"),
    ("k[n] = int64(x[n]); copy[n] = k[n]; copy[0] := 0", "k[n]"),
    ("k = cast(x); m[n] = k[n]; z = 0\nfor t < 2:\n    z += k[t]", "m[n] + 0*z"),
]
# Here the cast gives 0.
ORDINARY = [
    ("", "0 if isnan(x[n]) else int64(x[n])"),
    ("", "where(x[n] >= 0, int64(x[n]), 0)"),
    ("", "at[n] * (isnan(x[n]) or int64(x[n]) < 9)"),
    ("", "at[n] * bool(x[n])"),
    ("", "pad(at[n], int64(x[n]))"),
    ("own[k<4] = k", "pad(own[int64(x[n])])"),
    ("own[k<4] = k; k[n] = int64(x[n]); m[n] = pad(own[k[n]])", "m[n]"),
    ("", "sum_{c<1} int64(x[n])"),
    ("", "max_{c<2 if c > 0}(int64(x[n]))"),
    ("", "min_{c<2}(int64(x[n]), rank=1)"),
    ("", "argmax_{c<4}(c == int64(x[n]))"),
    ("", "int64(mean_{c <= int64(x[n])}(at[n]))"),
    ("", "max_{c <= int64(x[n])}(int8(c))"),
    ("none = 0", "sum_{...}(int64(x[n]) + none[...])"),
    ("k[n] = int64(x[n]) + 0*pad(k[n-1])", "k[n]"),
    ("k[n] = int64(x[n]); k[n] += 0", "k[n]"),
    ("k[n] += int64(x[n])", "k[n]"),
    ("k[n] = int64(x[n]); k[0] := 0", "k[n]"),
    ("k[n] = at[n]; k[n] := int64(x[n])", "k[n]"),
    ("k[n] = int64(x[n])\nfor t < 0:\n    k[n] := 1", "k[n]"),
]


@pytest.fixture(params=["numpy", "cython"])
def run(request):
    def call(text, **inputs):
        kernel = tdsl.compile(PRELUDE + text, backend=request.param)
        given = {"x": X, "table": T, "at": AT} | inputs
        return kernel(**{name: given[name] for name in kernel.inputs})

    return call


@pytest.mark.parametrize(("before", "subscript"), OUT_OF_RANGE)
def test_nothing_brings_it_back_into_range(run, before, subscript):
    got = run(f"{before}\ny[n<35] = pad(table[{subscript}], -1)\npad(h[({subscript}) < 4]) += at[n] >= 0\nreturn y, h")
    np.testing.assert_array_equal(got.y, FILLED)
    np.testing.assert_array_equal(got.h, np.bincount(AT[~IS_NAN]))
    with pytest.raises(tdsl.BoundsError, match="table on axis 0 is cast from NaN"):
        run(f"{before}\ny[n<35] = table[{subscript}]\nreturn y")


@pytest.mark.parametrize(("before", "subscript"), ORDINARY)
def test_where_it_is_an_ordinary_integer(run, before, subscript):
    np.testing.assert_array_equal(run(f"{before}\ny[n<35] = table[{subscript}]\nreturn y"), T[AT])


def test_a_named_cast_is_zero_where_it_is_no_subscript(run):
    got = run("k[n] = int64(x[n]); y[n] = pad(table[k[n]], -1) + k[n]; c[n] = sum_{j<k[n]} 1; return k, y, c")
    np.testing.assert_array_equal(got, [AT, FILLED + AT, AT])


def test_the_inner_read_has_the_error(run):
    with pytest.raises(tdsl.BoundsError, match="at on axis 0 is cast from NaN"):
        run("y[n] = pad(table[at[int64(x[n])]])")


@pytest.mark.parametrize("form", ["y[n] = x[n] + {}", "k = int64(s)\ny[n] = x[n] + {}"])
@pytest.mark.parametrize(
    "subscript", ["int64(s)", "wrap(int64(s))", "0*int64(s) + n % 4", "min(n, int64(s))", "one(int64(s))"]
)
def test_it_is_found_early_where_it_can_be(run, form, subscript):
    subscript = subscript.replace("int64(s)", "k") if form.startswith("k") else subscript
    text = form.format(f"table[{subscript}]")
    with pytest.raises(tdsl.ShapeError, match="NaN") as raised:
        run(text, s=np.nan)
    assert not isinstance(raised.value, tdsl.BoundsError)
    with pytest.raises(tdsl.ProgramError, match="NaN"):
        tdsl.compile(PRELUDE + text.replace("(s)", "(nan)"))
    np.testing.assert_array_equal(run(form.format(f"pad(table[{subscript}], -1)"), s=np.nan), X - 1)
    np.testing.assert_array_equal(run(form.format(f"(table[{subscript}] if x[n] > 9 else 0)"), s=np.nan), X)
    with pytest.raises(tdsl.BoundsError, match="NaN"):
        run(text, s=np.array(np.nan))


def test_a_scalar_argument_of_a_def_is_a_definition(run):
    calls = "a = pick(table, int64(x[1])); b = pick(table, int64(s)); c = pick(table, int64(nan))"
    assert run(f"def pick(table, k):\n    y = pad(table[k], -1)\n{calls}", s=np.nan) == (-1, -1, -1)


def test_in_an_assignment(run):
    got = run("y[k] = table[k]; pad(y[int64(x[n])]) := n")
    assert got.tolist() == [34, 31, 30, 33]
    assert run("y[k] = table[k]; pad(y[wrap(int64(s))]) := 0", s=np.nan).tolist() == T.tolist()
    with pytest.raises(tdsl.BoundsError, match="NaN"):
        run("y[k] = table[k]; y[clamp(int64(x[n]), 0, 3)] := 0")


def test_in_filters_and_ranks(run):
    assert run("y = sum_{n if not isnan(x[n])} table[int64(x[n])]") == T[AT[~IS_NAN]].sum()
    assert run("y = sum_{n if pad(table[int64(x[n])]) > 0} 1") == (~IS_NAN).sum()
    assert run("y[r<12] = min_n(pad(table[int64(x[n])], -1), rank=r)").tolist() == np.sort(FILLED)[:12].tolist()
    np.testing.assert_array_equal(run("y[n] = min_k(table[k], rank=int64(x[n]))"), T[AT])  # a rank is no subscript
    with pytest.raises(tdsl.BoundsError, match="NaN"):
        run("y = max_n(table[int64(x[n])], rank=3)")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("y[t] := pad(table[int64(x[t])], -1)", FILLED),
        ("k = int64(x[t])\n    y[t] := pad(table[k], -1)", FILLED),
        ("y[t] := pad(table[outside[t]], -1)", FILLED),
        ("y[t] := pad(table[cast(x)[t]], -1)", FILLED),
        ("carried := int64(x[t])\n    y[t] := table[carried]", T[AT]),
        ("k = int64(sqrt(t - 32))\n    y[t] := pad(table[k], -1)", [-1] * 32 + [10, 20, 20]),
        ("y[t] := pad(table[wrap(int64(sqrt(t - 32)))], -1)", [-1] * 32 + [10, 20, 20]),
    ],
)
def test_in_a_loop(run, step, expected):
    text = f"outside[n] = int64(x[n]); carried = 0; y[n] = x[n]\nfor t < shape(x,0):\n    {step}\nreturn y"
    np.testing.assert_array_equal(run(text), expected)


def test_only_in_a_step_that_runs(run):
    text = "y = 0\nfor t < steps:\n    y += table[0*int64(sqrt(1 - t))]"
    assert run(text, steps=2) == 20
    with pytest.raises(tdsl.BoundsError, match="NaN"):
        run(text, steps=3)
    text = "y[n<35] = 0\nfor t < 2 while not isnan(x[n]):\n    k[n] = int64(x[n])\n    y[n] += table[k[n]]"
    np.testing.assert_array_equal(run(text), np.where(IS_NAN, 0, 2 * T[AT]))


@pytest.mark.parametrize("subscript", ["int64(x[n])", "k[n]", "edge(k[n])"])
def test_what_was_dropped_has_no_gradient(subscript):
    kernel = tdsl.compile(f"k[n] = int64(x[n]); y[n] = pad(table[{subscript}]) + 0*k[n]; return y")
    gradient = kernel.vjp(np.ones(len(X)), {"x": X, "table": T}, ["table"])["table"]
    assert gradient.tolist() == np.bincount(AT[~IS_NAN]).tolist()
