"""Calls inside expressions, nested fns, assertions and imports."""

import pickle

import numpy as np
import pytest

import tdsl
from tdsl import BoundsError, ProgramError, ShapeError
from tests.lang.front import gives, raises, refusal

X = np.array([3.0, 1, 4, 1, 5])
DEFS = """
def tail(x, by=1):
    y[i] = x[i + by]
def total(x):
    s = sum_i x[i]
def both(x):
    a = x[0]; b = x[1]
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y = tail(tail(x), by=2)", X[3:]),
        ("y[i<5] = pad(tail(x)[i], -1)", np.r_[X[1:], -1]),
        ("y = shape(tail(x), 0) + total(tail(x)) * 10", np.float64(114)),
        ("y[i] = x[i]; y[i] += total(y)", X + 14),
        ("y[by] = tail(x, by=2)[by]", X[2:]),
        ("def outer(v):\n    w = total(tail(v)) + 1\ny = outer(x)", np.float64(12)),
        ("def normal(v):\n    w[i] = 2*v[i]\ny[i] = normal(x)[i]", 2 * X),
    ],
)
def test_a_call_stands_wherever_a_tensor_can(text, expected):
    gives(expected, DEFS + text, x=X)


def test_a_call_is_no_branch():
    text = "def at(x, k):\n    y = x[k[0]]\ny = at(x, k) if k[0] < 5 else 0"
    raises(BoundsError, text, x=X, k=[7])


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("y[i] = tail(x, by=i)[0] + x[i]", "cannot use the index i"),
        ("y[i] = tail(x[i])[i]", "index i"),
        ("y = both(x) + 1", "a, b = both(x)"),
        ("y[i] = tail(y)[i]", "read before it is defined"),
        ("y[i] = exp(x)[i]", "exp(x[i])"),
        ("y[i] = tale(x)[i]", "did you mean tail"),
        ("fn f(v) = total(v)\ny = f(1)", "a fn or a default cannot call"),
        ("tail(x)[0] := 1", "cannot assign to a call"),
    ],
)
def test_refused_calls(text, says):
    assert says in refusal(ProgramError, tdsl.compile, DEFS + text)


STEP = "fn f(v) = (v*v + v + 1) / (v*v + 2) if v > 0 else -v\n"


def nested(argument, depth=24):
    return "f(" * depth + argument + ")" * depth


def stepped(v, depth=24):
    for _ in range(depth):
        v = np.where(v > 0, (v * v + v + 1) / (v * v + 2), -v)
    return v


def test_a_fns_argument_is_computed_once():
    gives(2 * stepped(X), f"{STEP}y[i] = {nested('x[i]')} + {nested('x[i]')}", x=X)
    gives(stepped(X[:, None] - X[1:]).sum(1), f"{STEP}y[i] = sum_{{j>0}} {nested('x[i] - x[j]')}", x=X)
    gives(np.float64(1), "fn sq(a) = a*a\ny = " + "sq(" * 40 + "x" + ")" * 40, x=-1.0)


def test_nested_fns_read_nothing_in_a_branch_that_is_not_taken():
    text = f"{STEP}y[n] = {nested('x[at[n]]', 10)} if at[n] >= 0 else 0"
    gives(np.array([stepped(X[2], 10), 0]), text, x=X, at=[2, -1])
    raises(BoundsError, text, x=X, at=[2, 5])


@pytest.mark.parametrize("text", [f"y[t] = {nested('pad(y[t-1]) + x[t]')}", f"y[i] = x[i] + x[int64({nested('i')})]"])
def test_what_cannot_be_stored_is_refused_at_the_limit(text):
    assert "operations" in raises(ProgramError, STEP + text, x=X)


def test_an_assertion_is_checked_at_every_call():
    text = "def f(x, p):\n    n = shape(x,0)\n    assert 0 <= p < 1 and n % 2 == 1\n    y[i] = x[i] * p"
    kernel = tdsl.compile(text)
    for _ in range(3):
        assert kernel(X, 0.5).tolist() == (X / 2).tolist()
        for arguments in [(X, 1.0), (X, np.nan), (X[1:], 0.5)]:
            assert "0 <= p < 1 and n % 2 == 1 does not hold" in refusal(ShapeError, kernel, *arguments)


def test_an_assertion_comes_before_the_shapes_after_it():
    text = "def f(a, b):\n    assert shape(a,0) == shape(b,0), 'lengths {differ}'\n    y[i] = a[i] + b[i]\ny = f(a, b)"
    assert "lengths {differ}" in raises(ShapeError, text, a=X, b=X[1:])
    assert "never" in raises(ShapeError, "assert false, 'never'; y = 1")
    assert "no data" in refusal(ProgramError, tdsl.compile, "assert x[0] > 0; y = 1")


@pytest.fixture
def write(tmp_path):
    def written(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.tdsl").write_text(text)
        return tmp_path / "main.tdsl"

    return written


LAYERS = "from base import act\nfn half(v) = v / 2\ndef norm(x, by=half(4)):\n    y[i] = act(x[i]) / by"


def test_imported_bodies_see_their_own_file(write, tmp_path):
    main = """
        from layers import (norm as sum_i,
                            act as twice)
        fn half(v) = v
        fn act(v) = -v
        y[i] = act(sum_i(x)[i]) + twice(1)
    """
    kernel = tdsl.compile_file(write(main=main, layers=LAYERS, base="fn act(v) = 2*v"), backend="numpy")
    assert kernel(X).tolist() == (2 - X).tolist()
    changed = tdsl.compile_file(write(base="fn act(v) = 4*v"), backend="numpy")
    assert changed(X).tolist() == (4 - 2 * X).tolist()
    saved = pickle.dumps(kernel)
    for file in tmp_path.glob("*.tdsl"):
        file.unlink()
    assert pickle.loads(saved)(X).tolist() == (2 - X).tolist()


def test_only_the_name_that_an_import_gives_hides_a_reduction(write):
    path = write(main="from max_i import sum_i as f\ny = f(sum_i(x[i]) + max_i(x[i]))", max_i="fn sum_i(v) = -v")
    assert tdsl.compile_file(path, backend="numpy")(X) == -(X.sum() + X.max())


def test_a_file_offers_only_its_own_defs(write):
    path = write(main="from layers import norm\ndef mine(x):\n    y = norm(x)", layers=LAYERS, base="fn act(v) = v")
    assert list(vars(tdsl.compile_file(path))) == ["mine"]


def test_an_imported_file_may_be_saved_as_on_windows(write, tmp_path):
    (tmp_path / "base.tdsl").write_bytes("# é\r\nfn act(v) = 2*v\r\n".encode("utf-16"))
    assert tdsl.compile_file(write(main="from base import act\ny = act(x)"), backend="numpy")(2) == 4


@pytest.mark.parametrize(
    ("main", "says"),
    [
        ("from missing import f\ny = 1", "missing.tdsl"),
        ("from layers import nrom\ny = 1", "did you mean norm"),
        ("from layers import norm, half as norm\ny = 1", "norm is defined twice"),
        ("from layers import half\nfn half(v) = v\ny = 1", "half is defined twice"),
        ("from back import f\nfn g(v) = v\ny = 1", "main.tdsl imports back.tdsl imports main.tdsl"),
        ("from wrong import f\ny = 1", "wrong.tdsl, line 1"),
        ("def f(x):\n    from layers import half\n    y = x", "move it out of the def"),
        ("from layers import norm\ny = half(1)", "no function called half"),
    ],
)
def test_refused_imports(write, main, says):
    others = {"layers": LAYERS, "base": "fn act(v) = v", "back": "from main import g as f", "wrong": "fn f(v) = w"}
    assert says in refusal(ProgramError, tdsl.compile_file, write(main=main, **others))


def test_text_opens_no_file(write, tmp_path, monkeypatch):
    write(base="fn act(v) = v")
    monkeypatch.chdir(tmp_path)
    assert "only a file can import" in refusal(ProgramError, tdsl.compile, "from base import act\ny = act(1)")
