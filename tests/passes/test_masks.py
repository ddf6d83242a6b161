"""Masked work is skipped, and what is left gives the values of the formula as written."""

from functools import cache

import numpy as np
import pytest

import tdsl
from tests.helpers.counting import counting, work_of
from tests.helpers.streaming import small_limits
from tests.passes.masked import masked_program

pytestmark = pytest.mark.filterwarnings("ignore:the first NaN")

# Each as tdsl and NumPy both read it. `m` and `n` are the lengths of i and j.
MASKS = {
    "causal": "j <= i",
    "strict": "i > j",
    "upper": "j >= i",
    "band": "abs(i - j) <= 9",
    "scalar_band": "abs(i - j) < w",
    "window": "(i - w < j) & (j <= i)",
    "offset": "j <= i + n - m",
    "blocks": "i // 16 == j // 16",
    "scalar_blocks": "i // w == j // w",
    "causal_blocks": "j // 12 <= i // 12",
    "slanted": "3*j < 2*i + 5",
    "diagonal": "i == j",
    "prefix": "j < w",
    "negated": "~(j > i)",
    "either": "(j <= i) | (j < 3)",
}

SOFTMAX = """
    p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
    out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
"""
SCORES = "s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8"
ATTENTION = {
    "choice": SCORES + " if MASK else -inf" + SOFTMAX,
    "added": SCORES + " + (0 if MASK else -inf)" + SOFTMAX,
    "logsumexp": SCORES
    + """ if MASK else -inf
        l[h,i] = logsumexp_j s[h,i,j]
        out[h,i,d] = sum_j exp(s[h,i,j] - l[h,i]) * v[h,j,d]""",
    "weights": SCORES
    + """ if MASK else -inf
        e[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
        a[h,i,j] = e[h,i,j] / sum_j e[h,i,j]
        out[h,i,d] = sum_j a[h,i,j]*v[h,j,d]""",
    "factor": SCORES
    + """
        e[h,i,j] = exp(s[h,i,j]) * (MASK)
        out[h,i,d] = sum_j e[h,i,j]*v[h,j,d] / sum_j e[h,i,j]""",
    "bound": SCORES + SOFTMAX.replace("_j", "_{MASK}"),
}


@cache
def compiled(text, mask):
    mask = mask.replace(" n - m", " len(j) - len(i)")
    return tdsl.compile(text.replace("MASK", mask), backend="cython")


def call(text, mask, w=7, **arrays):
    kernel = compiled(text, mask)
    return kernel(**{name: {**arrays, "w": w}[name] for name in kernel.inputs})


def table(mask, m, n, w=7):
    i, j = np.ogrid[:m, :n]
    return np.broadcast_to(eval(mask, {"i": i, "j": j, "m": m, "n": n, "w": w}), (m, n))


def normal(dtype=np.float32, **shapes):
    rng = np.random.default_rng(0)
    return {name: rng.standard_normal(shape).astype(dtype) for name, shape in shapes.items()}


def qkv(m, n=None, h=1, d=16, dtype=np.float32):
    return normal(dtype, q=(h, m, d), k=(h, n or m, d), v=(h, n or m, d))


def weights(keep, q, k):
    with np.errstate(all="ignore"):
        scores = np.where(keep, q.astype(float) @ k.swapaxes(1, 2) / 8, -np.inf)
        powers = np.exp(scores - scores.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)


def assert_close(found, expected):
    tolerance = 1e-4 if found.dtype == np.float32 else 1e-11
    np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize("mask", MASKS.values(), ids=list(MASKS))
def test_attention_under_each_mask(mask):
    for m, n in (150, 139), (37, 141):
        arrays = qkv(m, n, d=19)
        expected = weights(table(mask, m, n), arrays["q"], arrays["k"]) @ arrays["v"]  # NaN in a fully masked row
        assert_close(call(ATTENTION["choice"], mask, **arrays), expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("spelling", ATTENTION)
def test_each_spelling_of_attention_and_its_gradient(spelling, dtype):
    arrays, seed = qkv(139, h=2, dtype=dtype), normal(dtype, seed=(2, 139, 16))["seed"] * 2
    q, k, v = arrays.values()
    a, kernel = weights(table("j <= i", 139, 139), q, k), compiled(ATTENTION[spelling], "j <= i")
    assert_close(kernel(**arrays), a @ v)
    d_a = seed @ v.swapaxes(1, 2)
    d_s = a * (d_a - (a * d_a).sum(-1, keepdims=True)) / 8
    found = kernel.vjp(seed, arrays)
    for name, expected in {"q": d_s @ k, "k": d_s.swapaxes(1, 2) @ q, "v": a.swapaxes(1, 2) @ seed}.items():
        assert_close(found[name], expected)


@pytest.mark.parametrize("w", [-40, -1, 0, 1, 3, 17, 2**31, 2**63 - 1, -(2**63)])
def test_any_scalar_width(w):
    x = normal(x=(40, 45))["x"]
    for mask in "abs(i - j) <= w", "j <= i + w", "j // w <= i // w":
        with np.errstate(all="ignore"):
            keep = table(mask, 40, 45, np.int64(w))
        assert_close(call("y[i] = sum_j(x[i,j] if MASK else 0)", mask, w, x=x), (x * keep).sum(1))


REDUCTIONS = {
    "y[i] = max_j(x[i,j] if MASK else -inf)": lambda x, keep: np.where(keep, x, -np.inf).max(1),
    "y[j] = min_i(x[i,j] if MASK else inf)": lambda x, keep: np.where(keep, x, np.inf).min(0),
    "y[i] = argmax_j(x[i,j] if MASK else -inf)": lambda x, keep: np.where(keep, x, -np.inf).argmax(1),
    "y[j] = sum_i x[i,j] * (MASK)": lambda x, keep: (x * keep).sum(0),
    "y[i] = prod_j(1 + x[i,j]/64 if MASK else 1)": lambda x, keep: np.where(keep, 1 + x / 64, 1).prod(1),
    "y[i] = any_j(x[i,j] > 2 and MASK)": lambda x, keep: ((x > 2) & keep).any(1),
    "y = sum_{i,j}(x[i,j] > 0 and MASK)": lambda x, keep: ((x > 0) & keep).sum(),
    "y[i] = sum_j(x[i,j] if MASK else 1)": lambda x, keep: np.where(keep, x, 1).sum(1),
}


@pytest.mark.parametrize("text", REDUCTIONS)
@pytest.mark.parametrize("mask", ["i > j", "abs(i - j) < w"])
def test_each_reducer(text, mask):
    for dtype, order in (np.float32, "C"), (np.float64, "F"):
        x = np.asarray(normal(dtype, x=(150, 133))["x"], order=order)
        expected = REDUCTIONS[text](x.astype(float), table(mask, 150, 133))
        np.testing.assert_allclose(call(text, mask, x=x), expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("spelling", ["choice", "added", "logsumexp", "weights"])
def test_a_row_with_no_finite_score_stays_nan(spelling):
    arrays = qkv(50)
    arrays["k"][:] = abs(arrays["k"])
    arrays["q"][0, 20] = -np.inf
    found = call(ATTENTION[spelling], "i > j", **arrays)[0]
    assert np.isnan(found[[0, 20]]).all()
    assert np.isfinite(np.delete(found, [0, 20], 0)).all()


def test_a_column_takes_the_nan_of_a_fully_masked_row():
    text = "s[i,j] = x[i,j] if MASK else -inf; p[i,j] = exp(s[i,j] - max_j s[i,j]); y[j] = sum_i p[i,j]"
    x = normal(x=(40, 40))["x"]
    assert np.isnan(call(text, "i > j", x=x)).all()
    assert np.isfinite(call(text, "i >= j", x=x)).all()


def test_a_nan_that_is_read_is_kept():
    arrays = qkv(50)
    arrays["v"][0, 30, 2] = np.nan
    found = call(ATTENTION["choice"], "j <= i", **arrays)[0]
    assert np.isnan(found[30:, 2]).all()
    assert np.isfinite(np.delete(found, 2, 1)).all()


@pytest.mark.parametrize("special", [np.nan, np.inf])
def test_an_added_mask_does_not_hide_a_score(special):
    x = normal(x=(40, 40))["x"]
    x[3, 30] = special
    with np.errstate(invalid="ignore"):
        scores = x + np.where(table("j <= i", 40, 40), 0, -np.inf)
    assert np.isnan(scores[3, 30])
    for text in "x[i,j] + (0 if MASK else -inf)", "x[i,j] - (0 if MASK else inf)", "(0 if MASK else -inf) + x[i,j]":
        assert_close(call(f"y[i] = max_j({text})", "j <= i", x=x), scores.max(1))
        assert_close(call(f"y[j] = sum_i exp({text})", "j <= i", x=x), np.exp(scores).sum(0))


def test_a_masked_zero_over_zero_is_nan():
    x = np.ones((40, 40), np.float32)
    x[3, 30] = 0
    expected = np.where(np.arange(40) == 3, np.nan, np.arange(1, 41))
    assert_close(call("y[i] = sum_j((1 if MASK else 0) / x[i,j])", "j <= i", x=x), expected)


def test_the_nan_weights_of_a_fully_masked_row_pass_on_a_gradient_that_is_not_zero():
    arrays = {**normal(x=(40, 40), v=(40, 40)), "m": np.zeros(40, np.float32)}
    arrays["m"][0] = -np.inf
    kernel = compiled("y[i] = sum_j exp((x[i,j] if MASK else -inf) - m[i]) * v[i,j]", "j < i")
    seed = np.ones(40, np.float32)
    expected = -np.tril(np.exp(arrays["x"]) * arrays["v"], -1).sum(1)
    assert_close(kernel.vjp(seed, arrays)["m"], [np.nan, *expected[1:]])
    seed[0] = 0
    assert_close(kernel.vjp(seed, arrays)["m"], [0, *expected[1:]])


@pytest.mark.parametrize("spelling", ["choice", "weights"])
def test_the_gradients_of_attention_with_a_fully_masked_row(spelling):
    arrays = qkv(50)
    q, k, v = arrays.values()
    a = weights(keep := table("j < i", 50, 50), q, k)
    d_a = q @ v.swapaxes(1, 2)
    d_s = np.where(keep, a * (d_a - (a * d_a).sum(-1, keepdims=True)) / 8, 0)
    found = compiled(ATTENTION[spelling], "j < i").vjp(q, arrays)
    for name, expected in {"q": d_s @ k, "k": d_s.swapaxes(1, 2) @ q, "v": a.swapaxes(1, 2) @ q}.items():
        assert_close(found[name], expected)


def test_a_masked_result_is_whole():
    a, b = normal(a=(70, 20), b=(75, 20)).values()
    text = "s[i,j] = sum_k a[i,k]*b[j,k] if MASK else -inf; y[i] = max_j s[i,j]; return s, y"
    expected = np.where(table("j <= i", 70, 75), a @ b.T, -np.inf)
    scores, peaks = call(text, "j <= i", a=a, b=b)
    assert_close(scores, expected)
    assert_close(peaks, expected.max(1))


def test_an_intermediate_is_computed_for_all_its_readers():
    text = "e[i,j] = exp(x[i,j]); y[i] = sum_{j<i} e[i,j] + (sum_{j<i} e[j,i]) * max_{j < min(i+4, 40)} e[i,j]"
    x = normal(x=(40, 40))["x"]
    e = np.exp(x.astype(float))
    expected = np.tril(e, -1).sum(1) + np.triu(e, 1).sum(0) * np.tril(e, 3).max(1)
    assert_close(call(text, "", x=x), expected)


def test_a_gather_fails_just_where_it_did():
    x, at = np.ones(5, np.float32), np.zeros((40, 40), int)
    at[3, 30] = 5
    assert call("y[i] = sum_j(x[at[i,j]] if MASK else 0)", "j <= i", x=x, at=at).tolist() == list(range(1, 41))
    for text in "y[i] = sum_j x[at[i,j]] * (MASK)", "g[i,j] = x[at[i,j]]; y[i] = sum_{MASK} g[i,j]":
        with pytest.raises(tdsl.BoundsError):
            call(text, "j <= i", x=x, at=at)


def test_a_row_has_the_same_bits_whatever_rows_share_its_step():
    text = "y[i,d] = sum_j(a[i,j]*b[j,d] if MASK else 0)"
    a, b = normal(a=(400, 400), b=(400, 16)).values()
    for mask in "j <= i + w", "j >= i + w":
        whole = call(text, mask, 0, a=a, b=b)
        for first in 1, 3, 5:
            np.testing.assert_array_equal(call(text, mask, first, a=a[first:], b=b), whole[first:])


def operations(text, mask, **arrays):
    kernel = compiled(text, mask)
    return work_of(kernel, **{name: {**arrays, "w": 32}[name] for name in kernel.inputs}).operations


UNMASKED = SCORES + SOFTMAX


@pytest.mark.parametrize("spelling", [each for each in ATTENTION if each != "added"])
def test_causal_attention_takes_about_half_the_work(spelling):
    arrays = qkv(768, d=32)
    assert operations(ATTENTION[spelling], "j <= i", **arrays) < 0.66 * operations(UNMASKED, "", **arrays)


@pytest.mark.parametrize(("spelling", "products"), [("choice", 5), ("weights", 6), ("bound", 6)])
def test_its_backward_pass_does_too(spelling, products):
    """The products give the scores and four gradients. Under a bound, one more gives the result again.

    The weights' own gradient is needed whole, for the sake of rows that are NaN, and so counts twice.
    """
    arrays = qkv(768, d=32)
    with counting() as work:
        compiled(ATTENTION[spelling], "j <= i").vjp(arrays["v"], arrays)
    assert work.evaluations("fma") < 0.55 * products * 768 * 768 * 32


@pytest.mark.parametrize(
    ("spelling", "mask"),
    [("choice", "abs(i - j) <= w"), ("choice", "i // 48 == j // 48"), ("bound", "max(0, i - w) <= j <= i")],
)
def test_a_band_costs_in_proportion_to_its_length(spelling, mask):
    short, long = (operations(ATTENTION[spelling], mask, **qkv(n, d=32)) for n in (512, 2048))
    assert long < 4.6 * short


@pytest.mark.parametrize(
    ("masked", "unmasked"),
    [
        ("y[i,j] = sum_{k<=i} a[i,k]*b[k,j]", "y[i,j] = sum_k a[i,k]*b[k,j]"),
        ("y[i,j] = sum_k a[i,k]*b[k,j] * (k >= j)", "y[i,j] = sum_k a[i,k]*b[k,j]"),
        ("y[i,j] = sum_k a[i,k]*b[j,k] if j <= i else 0", "y[i,j] = sum_k a[i,k]*b[j,k]"),
        (
            "r[i,j] = sum_k (a[i,k] - b[j,k])**2; y = sum_i sum_{j<i} rsqrt(r[i,j])",
            "r[i,j] = sum_k (a[i,k] - b[j,k])**2; y = sum_i sum_j rsqrt(r[i,j])",
        ),
    ],
)
def test_triangular_work_costs_about_half(masked, unmasked):
    arrays = normal(a=(384, 384), b=(384, 384))
    assert operations(masked, "", **arrays) < 0.66 * operations(unmasked, "", **arrays)


@pytest.mark.parametrize("mask", ["j <= i", "abs(i - j) <= 9", "i // 16 == j // 16"])
def test_masks_inside_streamed_blocks(mask):
    arrays = qkv(200)
    q, k, v = arrays.values()
    a, kernel = weights(table(mask, 200, 200), q, k), compiled.__wrapped__(ATTENTION["choice"], mask)
    d_a = q @ v.swapaxes(1, 2)
    d_s = a * (d_a - (a * d_a).sum(-1, keepdims=True)) / 8
    with small_limits():
        found = kernel.vjp(q, arrays)
    for name, expected in {"q": d_s @ k, "k": d_s.swapaxes(1, 2) @ q, "v": a.swapaxes(1, 2) @ q}.items():
        assert_close(found[name], expected)


@pytest.mark.parametrize("seed", range(20))
def test_generated_programs_agree_with_the_oracle(seed):
    text, offered = masked_program(seed)
    kernel, oracle = (tdsl.compile(text, backend=backend) for backend in ("cython", "numpy"))
    inputs = {name: offered[name] for name in kernel.inputs}
    results = [each if isinstance(each, tuple) else [each] for each in (kernel(**inputs), oracle(**inputs))]
    for found, expected in zip(*results, strict=True):
        np.testing.assert_allclose(found, expected, rtol=2e-3, atol=2e-3, err_msg=text)


@pytest.mark.parametrize("mask", ["j <= i", "abs(i - j) <= 150"])
def test_threads_change_no_bit(mask):
    arrays, found = qkv(601), []
    for threads in 1, 3, 16:
        with tdsl.config.override(threads=threads):
            found.append(call(ATTENTION["choice"], mask, **arrays))
    assert_close(found[0], weights(table(mask, 601, 601), arrays["q"], arrays["k"]) @ arrays["v"])
    assert all(np.array_equal(each, found[0]) for each in found)


def test_lengths_from_zero_and_new_shapes_of_one_class():
    for m, n in (0, 20), (1, 20), (20, 20), (21, 30), (30, 21):
        x = normal(x=(m, n))["x"]
        for mask in "j <= i", "j <= i + n - m":
            assert_close(call("y[i] = sum_j x[i,j] * (MASK)", mask, x=x), (x * table(mask, m, n)).sum(1))
        if m <= n:
            assert_close(call("y[i] = sum_{MASK} x[i,j]", "j <= i", x=x), np.tril(x).sum(1))
    with pytest.raises(tdsl.BoundsError):
        call("y[i] = sum_{MASK} x[i,j]", "j <= i", x=x)
