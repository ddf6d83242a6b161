"""Calls with shapes that a kernel has not seen: few variants, planned in the core, and refused as ever."""

import itertools

import numpy as np
import pytest

import tdsl
from tdsl.call import binder
from tests.differential.layouts import LAYOUTS, Placed
from tests.helpers import interpreting

POOLING = "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]"
LENGTHS = (1, 1, 2, 3, 4, 5, 9, 15, 16, 17, 40, 70)

# Each has its inputs' axes, and the result by NumPy.
PROGRAMS = {
    POOLING: ({"h": "bse", "m": "bs"}, lambda h, m: (h * m[..., None]).sum(1) / m.sum(1)[:, None]),
    "y[a,b,c] = x[a,b,c] * 2 + g[c]": ({"x": "abc", "g": "c"}, lambda x, g: x * 2 + g),
    "y[a,b,c] = x[a,b,c] - z[a,b,c]": ({"x": "abc", "z": "abc"}, np.subtract),
    "y[c] = sum_{a,b} x[a,b,c]": ({"x": "abc"}, lambda x: x.sum((0, 1))),
    "y[a] = max_{b,c} x[a,b,c]": ({"x": "abc"}, lambda x: x.max((1, 2))),
    "y[a,c] = argmin_b x[a,b,c]": ({"x": "abc"}, lambda x: x.argmin(1)),
    "p[a,b,c] = exp(x[a,b,c]); y[a,b,c] = p[a,b,c] / sum_k p[a,k,c]": (
        {"x": "abc"},
        lambda x: np.exp(x) / np.exp(x).sum(1, keepdims=True),
    ),
    "m[a] = mean_c x[a,c]; y[a,c] = x[a,c] - m[a]": ({"x": "ac"}, lambda x: x - x.mean(1, keepdims=True)),
    "y[i,j] = sum_k a[i,k] * b[k,j]": ({"a": "ik", "b": "kj"}, np.matmul),
    "y[i,l] = sum_{j,k} a[i,j] * b[j,k] * c[k,l]": ({"a": "ij", "b": "jk", "c": "kl"}, lambda a, b, c: a @ b @ c),
    "y[...] = x[...] * z[...]": ({"x": "ab", "z": "ac"}, np.multiply),
    "y[a,i] = x[a,i+1] - x[a,i]": ({"x": "ai"}, np.diff),
    "y[a,t] = pad(y[a,t-1]) + x[a,t]": ({"x": "at"}, lambda x: x.cumsum(1)),
    "y[a,i] = sum_{k<2} x[a,(i,k)]": ({"x": "ai"}, lambda x: x.reshape(len(x), -1, 2).sum(2)),
}


@pytest.fixture
def planned_in_python(monkeypatch):
    calls, run = [], binder.Binder.run
    monkeypatch.setattr(binder.Binder, "run", lambda *args: calls.append(args) or run(*args))
    return calls


@pytest.mark.parametrize("text", PROGRAMS)
def test_any_sequence_of_shapes_and_layouts_gives_right_results(text, request):
    axes, formula = PROGRAMS[text]
    kernel, rng = tdsl.compile(text, backend="cython"), np.random.default_rng(list(text.encode()))
    for _ in range(2 if request.config.getoption("--compiled") else 10):
        lengths = {axis: rng.choice(LENGTHS) for axis in sorted("".join(axes.values()))}
        layouts = {name: (rng.choice([*LAYOUTS, *"CCCCCC"]), rng.integers(6)) for name in axes}
        for _ in range(4):  # mostly in the same classes
            lengths = {axis: n + (n > 4) * rng.integers(3) for axis, n in lengths.items()}
            values = {name: rng.uniform(1, 2, [lengths[a] for a in own]).astype("f4") for name, own in axes.items()}
            arrays = {name: Placed(each, *layouts[name]).array for name, each in values.items()}
            try:
                expected = formula(*[each.astype(float) for each in arrays.values()])
            except ValueError:
                with pytest.raises(tdsl.ShapeError):
                    kernel(**arrays)
                continue
            result = kernel(**arrays)
            np.testing.assert_allclose(result, expected, rtol=1e-4, atol=1e-5)
            assert result.tobytes() == tdsl.compile(text, backend="cython")(**arrays).tobytes()


def test_the_stride_of_an_axis_of_length_one_does_not_matter():
    x = np.arange(20 * 40.0).reshape(20, 1, 40)
    odd = np.lib.stride_tricks.as_strided(x, strides=(320, 8000, 8))
    for each in odd, x[:, 0][:, None]:
        assert (tdsl.compile("y[c] = sum_{a,b} x[a,b,c]", backend="cython")(each) == x.sum((0, 1))).all()


def test_short_batches_and_sequences_share_their_variants():
    kernel, shapes = tdsl.compile(POOLING), itertools.product((1, 2, 3, 4, 5, 16, 64), (1, 2, 3, 4, 5, 16, 512))
    assert len({kernel.source(np.empty((b, s, 384)), np.empty((b, s))) for b, s in shapes}) == 4


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("y[i] = sum_k x[i,k] * w[k]", lambda n: [(100, n), (n,)]),
        ("y[i,j] = sum_k x[i,k] * w[j,k]", lambda n: [(n, 100), (100, 100)]),
        ("y[i,j] = sum_k x[i+k,j] * w[k]", lambda n: [(100, 100), (n,)]),
        ("y[c,i] = x[c,i] * w[i]**1.7", lambda n: [(n, 100), (100,)]),
        ("y[c,i] = x[c,i] + sin(i) * w[c]", lambda n: [(n, 100), (n,)]),
        ("y[c,i] = x[c,i] / sum_k w[k,i]", lambda n: [(n, 100), (100, 100)]),
        ("y[c] = sum_{i,j} x[i,c,j] * w[c]", lambda n: [(100, n, 20), (n,)]),
    ],
    ids=[
        "short rows",
        "few rows of a product",
        "a window",
        "a shared power",
        "a shared sine",
        "a shared sum",
        "colours",
    ],
)
def test_a_short_length_that_shapes_the_inner_loops_is_compiled_in(text, shapes):
    assert len({tdsl.compile(text).source(*map(np.empty, shapes(n))) for n in (1, 2, 3, 4)}) == 4


def test_new_lengths_and_scalars_in_the_same_classes_run_no_python(planned_in_python):
    kernel, x = tdsl.compile("y[i<n] = sum_{k<m} x[2*i + k]", backend="cython"), np.arange(9000)
    for n, m in itertools.product(range(16, 80), range(16, 40)):
        assert kernel(x=x[: 8000 + n], n=n, m=m)[-1] == sum(range(2 * n - 2, 2 * n - 2 + m))
    assert len(planned_in_python) == 1


@pytest.mark.parametrize(
    ("text", "good", "bad", "error"),
    [
        ("y[i] = a[i] + b[i]", (20, 20), (20, 21), tdsl.ShapeError),
        ("y[...] = a[...] + b[...]", (20, 20), (20, 21), tdsl.ShapeError),
        ("y[i<shape(a,0)] = a[i] + b[i+3]", (20, 23), (20, 22), tdsl.ShapeError),
        ("y[i<shape(a,0) - shape(b,0)] = a[i]", (40, 20), (20, 40), tdsl.ShapeError),
        ("y[i] = a[i] + sum_k b[(i,k)]", (20, 400), (20, 401), tdsl.ShapeError),
        ("y[i] = b[a[i]]", (20, 20), (21, 20), tdsl.BoundsError),
    ],
)
def test_a_bad_new_shape_is_refused_as_a_first_call_would_be(text, good, bad, error):
    kernel, messages = tdsl.compile(text, backend="cython"), []
    for each in kernel, tdsl.compile(text, backend="cython"):
        kernel(a=np.arange(good[0]), b=np.arange(good[1]))
        with pytest.raises(error) as raised:
            each(a=np.arange(bad[0]), b=np.arange(bad[1]))
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


def test_a_new_length_that_overflows_or_cannot_fit_is_refused():
    kernel = tdsl.compile("y[i<n*m] = i", backend="cython")
    kernel(n=10, m=10)
    for n, m in (2**62 + 25, 4), (10**7, 10**7):
        with pytest.raises(tdsl.ShapeError):
            kernel(n=n, m=m)


def test_a_new_size_that_needs_double_precision_gets_it():
    kernel = tdsl.compile("y[at[n] < 1] += x[n]", backend="cython")
    for n in 1000, 16_000:
        total = kernel(at=np.zeros(n, int), x=np.full(n, 0.1, np.float32))
    assert total == np.float32(16_000 * float(np.float32(0.1)))


def test_variants_that_share_their_text_do_not_share_the_stride_of_a_middle_axis():
    kernel = tdsl.compile("h[b,t,j] = 0.25*pad(h[b,t-1,j]) + x[b,t,j]; y[b,t] = h[b,t,0] + 3", backend="cython")
    whole = np.random.default_rng(0).standard_normal((3, 32, 1))
    weights = np.triu(0.25 ** (np.arange(16) - np.arange(16)[:, None]))
    with interpreting.interpreted():
        for x in (whole[:, :16].copy(), whole[:, ::2], whole[:, 15::-1]):
            np.testing.assert_allclose(kernel(x), x[..., 0] @ weights + 3)
