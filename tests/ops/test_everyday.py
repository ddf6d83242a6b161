"""The ops that have no golden cases, against the library that gives each its meaning."""

import numpy as np
import pytest

import tdsl

RNG = np.random.default_rng(0)
X = RNG.normal(size=(3, 4, 5))
HOLES = np.array([[1.0, np.nan, -np.inf, 0.0], [np.inf, 2.0, 2.0, -3.0]])
INTEGERS = RNG.integers(-9, 9, (3, 4))

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning:tdsl")

LIKE_NUMPY = [
    ("eye", (3, 4, 1), {"dtype": "float64"}),
    ("zeros", ((2, 3),), {"dtype": "int8"}),
    ("full_like", (INTEGERS, 2.7), {}),
    ("var", (X,), {"axis": (0, 2), "ddof": 1, "keepdims": True}),
    ("var", (X + 1j * X[::-1], 1), {}),
    ("std", (X,), {}),
    ("std", (X, -1), {"correction": 2}),
    ("median", (X,), {}),
    ("median", (X, (0, 2)), {"keepdims": True}),
    ("median", (HOLES, 1), {}),
    ("sort", (HOLES,), {}),
    ("sort", (X, None), {}),
    ("argsort", (INTEGERS, 0), {"stable": True}),
    ("nonzero", (INTEGERS > 0,), {}),
    ("swapaxes", (X, 0, -1), {}),
    ("moveaxis", (X, (0, 1), (-1, 0)), {}),
    ("take_along_axis", (X, RNG.integers(-4, 4, (1, 6, 5)), 1), {}),
    ("take_along_axis", (X, np.array([59, 0]), None), {}),
    ("repeat", (X, 2), {}),
    ("repeat", (X, [2, 0, 1], 0), {}),
    ("roll", (X, 7), {}),
    ("roll", (X, (1, -12), (0, 2)), {}),
    ("roll", (X, 1, (0, 0, 1)), {}),
    ("tril", (X, -1), {}),
    ("triu", (HOLES, 2), {}),
    ("tril", (INTEGERS[0] > 0,), {}),
    ("outer", (X[0], X[1, 0]), {}),
    ("log2", (abs(X),), {}),
    ("log10", (abs(X),), {}),
    ("trunc", (3 * X,), {}),
    ("conj", (X * (1 + 2j),), {}),
    ("nan_to_num", (HOLES,), {}),
    ("nan_to_num", (HOLES.astype("float16"),), {"nan": 7, "neginf": -1}),
    ("bitwise_or", (INTEGERS, 5), {}),
    ("bitwise_xor", (INTEGERS > 0, INTEGERS[0] > 2), {}),
    ("allclose", (X, X + 1e-9), {}),
    ("allclose", (HOLES, HOLES), {}),
    ("array_equal", (HOLES, HOLES), {"equal_nan": True}),
    ("array_equal", (X, X[0]), {}),
    ("add", (INTEGERS > 0, INTEGERS > 3), {}),
    ("add", (INTEGERS.astype("int8"), abs(INTEGERS).astype("uint8")), {}),
    ("add", (INTEGERS, abs(INTEGERS).astype("uint64")), {}),
    ("less", (INTEGERS.astype("int8"), 300), {}),
    ("greater", (abs(INTEGERS).astype("uint64"), -1), {}),
    ("less", (np.array([2**63 - 1]), np.array([2**63], "uint64")), {}),
    ("multiply", (X, [0.1]), {}),
    ("max", (INTEGERS > 0, 0), {}),
    ("argmax", (INTEGERS > 0, 1), {}),
    ("matmul", (INTEGERS.astype("int8"), INTEGERS.T.astype("int8")), {}),
    ("matmul", (INTEGERS > 5, INTEGERS.T > 5), {}),
    ("cumsum", (INTEGERS > 0, 1), {}),
    ("cumprod", (INTEGERS, 1), {"dtype": "int8"}),
    ("sum", (X.transpose(2, 0, 1), ()), {}),
    ("pad", (X, [(0, 1), (9, 0), (2, 11)], "reflect"), {}),
]


@pytest.mark.parametrize(("name", "args", "kwargs"), LIKE_NUMPY, ids=[row[0] for row in LIKE_NUMPY])
def test_like_numpy(name, args, kwargs):
    got, want = np.asarray(getattr(tdsl, name)(*args, **kwargs)), np.asarray(getattr(np, name)(*args, **kwargs))
    np.testing.assert_allclose(got, want, rtol=1e-12, strict=True)


def test_a_bound_of_clip_need_not_fit_the_dtype():
    got = tdsl.clip(INTEGERS.astype("int8"), -1000, 3).numpy()
    np.testing.assert_array_equal(got, np.minimum(INTEGERS, 3).astype("int8"), strict=True)


CLASSES = np.array([[0, 3, -100, 1, 1], [2, 2, 0, 3, -100], [1, 0, 0, 2, 3]])
WEIGHT = np.array([0.5, 2.0, 1.0, 3.0])
ZERO_ROW = X * np.array([1, 0, 1])[:, None, None]

LIKE_TORCH = [
    ("gelu", (X,), {}),
    ("gelu", (X,), {"approximate": "tanh"}),
    ("silu", (X,), {}),
    ("rms_norm", (X, (4, 5), X[0]), {}),
    ("rms_norm", (X, (5,)), {"eps": 0.1}),
    ("layer_norm", (X, (5,), None, X[0, 0]), {}),
    ("cosine_similarity", (X, X[:1] + 1), {}),
    ("cosine_similarity", (X, X[0, 0] + 1), {"dim": -1}),
    ("normalize", (ZERO_ROW,), {"eps": 0.5}),
    ("normalize", (X,), {"p": 1.5, "dim": -1}),
    ("mse_loss", (X, X[::-1].copy()), {}),
    ("mse_loss", (X, X[::-1].copy()), {"reduction": "none"}),
    ("cross_entropy", (X, CLASSES), {}),
    ("cross_entropy", (X[:, :, 0], CLASSES[:, 0]), {"reduction": "sum"}),
    ("cross_entropy", (X[0, :, 0], np.array(2)), {"reduction": "none"}),
    ("cross_entropy", (X, CLASSES), {"weight": WEIGHT, "label_smoothing": 0.2}),
    ("cross_entropy", (X, abs(X) / 4), {"weight": WEIGHT, "label_smoothing": 0.1}),
    ("masked_fill", (X, X[0] > 0, -1.5), {}),
    ("clamp", (np.array([-1.0, 0.0, 1.0]),), {"min": 0}),
    ("relu6", (np.array([-1.0, 0.0, 3.0, 6.0, 7.0]),), {}),
    ("norm", (ZERO_ROW, 3, 1), {}),
    ("std_mean", (ZERO_ROW, 1), {}),
    ("tril", (X,), {}),
    ("roll", (X, 2, 1), {}),
    ("topk", (X, 2), {}),
]


@pytest.mark.parametrize(("name", "args", "kwargs"), LIKE_TORCH, ids=[row[0] for row in LIKE_TORCH])
def test_values_and_gradients_like_pytorch(name, args, kwargs):
    torch = pytest.importorskip("torch")

    def outcome(tensor, function):
        given = [tensor(x, requires_grad=x.dtype.kind == "f") if isinstance(x, np.ndarray) else x for x in args]
        result = function(*given, **{key: tensor(x) if isinstance(x, np.ndarray) else x for key, x in kwargs.items()})
        result = result[0] if isinstance(result, tuple) else result
        result.backward(tensor(np.random.default_rng(1).normal(size=tuple(result.shape))))
        return [result.detach().numpy(), *[x.grad.numpy() for x in given if getattr(x, "requires_grad", False)]]

    theirs = getattr(torch.nn.functional, name, None) or getattr(torch, name)
    for got, want in zip(outcome(tdsl.tensor, getattr(tdsl, name)), outcome(torch.tensor, theirs), strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-9, atol=1e-12, strict=True)


def test_topk_is_a_stable_descending_sort_with_nan_first():
    values = np.random.default_rng(2).choice([np.nan, np.inf, -1.0, 0.0, 2.0], (30, 7))
    for k in range(8):
        want = [sorted(range(7), key=lambda i: (not np.isnan(row[i]), -np.nan_to_num(row[i])))[:k] for row in values]
        assert tdsl.topk(values, k)[1].tolist() == want


def test_strings_move_and_compare():
    words = tdsl.tensor([["b", "a"], ["b", "é"]])
    assert words.type == "string"
    assert words.gather([1], 1).tolist() == [["a"], ["é"]]
    assert words.pad([1, 0], value="-").tolist() == [["-", "b", "a"], ["-", "b", "é"]]
    assert words[0].pad([0, 2], "wrap").tile(2).tolist() == ["b", "a"] * 4
    assert words[0].concat(words[1]).unique()[0].tolist() == ["b", "a", "é"]
    assert (words == "b").tolist() == [[True, False], [True, False]]
    for refused in (words.exp, words.sum, words.softmax, words.abs, lambda: words + 1):
        with pytest.raises(tdsl.DTypeError, match="string"):
            refused()


def test_random_ops_repeat_with_a_seed_and_have_their_distributions():
    tdsl.manual_seed(3)
    first, second = tdsl.randn(2, 3), tdsl.randn((2, 3))
    tdsl.manual_seed(3)
    assert tdsl.rand(5, seed=1).tolist() == tdsl.rand(5, seed=1).tolist()
    assert tdsl.randn(2, 3).tolist() == first.tolist() != second.tolist()
    assert first.dtype == np.float32
    assert abs(tdsl.randn(20000, seed=0).numpy().std() - 1) < 0.03
    assert tdsl.rand(20000, dtype="bfloat16", seed=0).max() < 1
    assert set(tdsl.randint(3, (99,), seed=0).tolist()) == {0, 1, 2}
    assert set(tdsl.randint(-1, 1, size=99, seed=0).tolist()) == {-1, 0}


def test_dropout_scales_what_it_keeps_and_its_gradient_alike():
    x = tdsl.ones(4000, requires_grad=True)
    y = x.dropout(0.75, seed=0)
    y.sum().backward()
    assert set(y.tolist()) == {0, 4}
    assert abs(y.numpy().mean() - 1) < 0.1
    assert x.grad.tolist() == y.tolist()
    assert x.dropout(0.75, training=False).tolist() == x.tolist()
    assert not x.dropout(1).any()


def test_save_and_load(tmp_path):
    tensors = {"t": tdsl.tensor(X).T, "half": tdsl.tensor([1.5], "bfloat16"), "flag": tdsl.tensor(True)}
    tdsl.save(tmp_path / "a.safetensors", tensors)
    with pytest.raises(tdsl.DTypeError, match="words"):
        tdsl.save(tmp_path / "a.safetensors", {"words": ["a"]})
    loaded = tdsl.load(tmp_path / "a.safetensors")
    assert {k: (v.type, v.tolist()) for k, v in loaded.items()} == {k: (v.type, v.tolist()) for k, v in tensors.items()}
    loaded["t"] += 1
    (tmp_path / "b").write_text("not tensors")
    for name in ("b", "missing"):
        with pytest.raises(tdsl.ArgumentError, match=name):
            tdsl.load(tmp_path / name)


def test_transposing_a_matrix_by_the_identity_warns():
    with pytest.warns(UserWarning, match="swapaxes"):
        assert tdsl.ones((2, 3)).transpose(0, 1).shape == (2, 3)


@pytest.mark.parametrize(
    "call",
    [
        lambda x: x.transpose(0, 1),
        lambda x: tdsl.transpose(x, 0, 1),
        lambda x: tdsl.mse_loss(x, [1.0, 2, 3]),
    ],
)
def test_a_warning_points_at_the_call(call):
    with pytest.warns(UserWarning) as caught:
        call(tdsl.ones((2, 3)))
    assert [(each.filename, each.lineno) for each in caught] == [(__file__, call.__code__.co_firstlineno)]


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_the_zero_norm_counts_nan_as_a_nonzero(backend):
    x = np.float32([0, np.nan, -2, np.inf, -0.0])
    with tdsl.config.override(backend=backend):
        assert tdsl.norm(x, 0).numpy() == np.count_nonzero(x)
