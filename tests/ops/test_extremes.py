"""Particular inputs on which a plain formula goes wrong. test_sweep.py tries every op on their kinds."""

from math import erf, exp, inf, log, nan, pi, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def gradient(function, values, dtype="float32"):
    x = tdsl.tensor(values, dtype, requires_grad=True)
    y = function(x)
    y.backward(np.ones(y.shape))
    return x.grad.numpy()


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (lambda: tdsl.cross_entropy([[1e8, 1e8]], [0]), log(2)),
        (lambda: tdsl.cross_entropy([[20.0, 0]], [0]), exp(-20)),
        (lambda: tdsl.cross_entropy([[-inf, 0, 0]], [[0, 0.5, 0.5]]), log(2)),
        (lambda: tdsl.cross_entropy([[-inf, 0, 0]], [1], [0.0, 1, 1], label_smoothing=0.3), 0.9 * log(2)),
        (lambda: tdsl.cross_entropy([[-inf, 0, 0], [-inf, 0, 0]], [0, 1], [0.0, 1, 1]), log(2)),
        (lambda: tdsl.cross_entropy([[-inf, 0, 0]], [0]), inf),
        (lambda: tdsl.cross_entropy([[nan, 0, 0]], [[0, 0.5, 0.5]]), nan),
        (lambda: tdsl.cross_entropy([[-3e38, 3e38], [0, 0]], [0, 0]), 3e38),
        (lambda: tdsl.cross_entropy([[0.0, 30]], [0], [3e38, 1]), 30),
        (lambda: tdsl.std([1700000001, 1700000003, 1700000005]), sqrt(8 / 3)),
        (lambda: tdsl.std([-1e20, 1e20]), 1e20),
        (lambda: tdsl.std_mean([2**62 + 1, 2**62 + 3])[0], sqrt(2)),
        (lambda: tdsl.mean([2**62 + 1, -(2**62)]), 0.5),
        (lambda: tdsl.mean([3e38, 3e38, -inf]), -inf),
        (lambda: tdsl.cosine_similarity([[3e20, 4e20]], [[3e20, 4e20]]), 1),
        (lambda: tdsl.norm([3e38, inf]), inf),
        (lambda: tdsl.norm([0.0, 1], -1), 0),
        (lambda: tdsl.norm([3.0, 4], 5000), 4),
        (lambda: tdsl.batch_norm([3e38], [-3e38], [16.0], eps=0), 1.5e38),
        (lambda: tdsl.prod(np.full(100_000, 1 + 2**-17, "float32")), (1 + 2**-17) ** 100_000),
        (lambda: tdsl.logsumexp([0.0, 0, -1e-9]), log(3)),
        (lambda: tdsl.logsumexp([-inf, -inf]), -inf),
        (lambda: tdsl.logsumexp([inf, 0]), inf),
        (lambda: tdsl.add_n([tdsl.ones(1, "float16")] * 4096), 4096),
        (lambda: tdsl.linspace(-1e308, 1e308, 5, "float64")[3], 5e307),
        (lambda: tdsl.arange(-1e308, 1.1e308, 5e307, "float64")[4], 1e308),
    ],
)
def test_values(call, want):
    assert_allclose(call().item(), want, rtol=1e-6)


def test_a_constant_row_has_no_spread():
    x = np.full((8, 768), 3.3, "float32")
    assert not tdsl.layer_norm(x, 768, eps=1e-12).numpy().any()
    assert not tdsl.std(x, 1).numpy().any()


def test_rows_whose_sampled_elements_are_outliers():
    x = np.random.default_rng(0).normal(size=(1, 30_001)).astype("float32")
    x[0, [0, 15_000, -1]] = 1e6
    wide = x.astype("float64")
    assert_allclose(tdsl.layer_norm(x, x.size).numpy(), (wide - wide.mean()) / wide.std(), rtol=1e-6)


def test_a_nan_spoils_only_its_own_row():
    x = [[nan, 1], [3e30, 4e30], [0, 0]]
    assert_allclose(tdsl.norm(x, 2, 1).numpy(), [nan, 5e30, 0], rtol=1e-6)
    assert_allclose(tdsl.std(x, 1).numpy(), [nan, 5e29, 0], rtol=1e-6)


def test_float16_losses_are_reduced_in_float32():
    logits, classes = np.zeros((10_000, 2), "float16"), np.ones(10_000, "int64")
    logits[:, 0] = 20
    assert tdsl.cross_entropy(logits, classes).item() == 20
    assert tdsl.mse_loss(np.float16([1000] + [0] * 99), np.zeros(100, "float16")).item() == 10_000


@pytest.mark.parametrize("filler", [-inf, nan])
def test_an_ignored_item_gets_no_gradient(filler):
    got = gradient(lambda x: tdsl.cross_entropy(x, [-100, 1], label_smoothing=0.5), [[filler, filler], [0, 0]])
    assert_array_equal(got, [[0, 0], [0.25, -0.25]])


def test_gradients_of_the_weights_and_probabilities_of_a_loss():
    logits = tdsl.tensor([[0, log(3)]], requires_grad=True)
    surprises = np.array([log(4), log(4 / 3)])
    got = gradient(lambda p: tdsl.cross_entropy(logits, p, [2.0, 3]), [[0, 1]])
    assert_allclose(got, [surprises * [2, 3]], rtol=1e-6)
    got = gradient(lambda w: tdsl.cross_entropy(logits, [0], w, reduction="sum", label_smoothing=0.5), [2, 3])
    assert_allclose(got, surprises * [0.75, 0.25], rtol=1e-6)


@pytest.mark.parametrize(
    ("function", "slope"),
    [(tdsl.gelu, 0.5 + erf(sqrt(0.5)) / 2 + exp(-0.5) / sqrt(2 * pi)), (lambda x: x**0.5, 0.5)],
)
def test_a_result_that_the_slope_does_not_need_may_change(function, slope):
    assert_allclose(gradient(lambda x: function(x).add_(1), [1]), [slope], rtol=1e-6)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_a_divisor_with_a_gradient_changes_no_quotient(backend):
    a, b = np.meshgrid(*[np.float32([0, -0.0, 1, -49, 1e-45, 3e38, inf, -inf, nan])] * 2)
    with np.errstate(all="ignore"), tdsl.config.override(backend=backend):
        got, want = tdsl.divide(a, tdsl.tensor(b, requires_grad=True)).numpy(), a / b
    assert_array_equal(got, want)
    assert_array_equal(np.signbit(got[want == 0]), np.signbit(want[want == 0]))


@pytest.mark.parametrize(("count", "a", "b"), [(8, 3e38, -3e38), (1, 1.5e38, 0)])
def test_a_squared_error_that_overflows_has_a_gradient(count, a, b):
    got = gradient(lambda x: tdsl.mse_loss(x, [b] * count), [a] * count)
    assert_allclose(got, [2 * (a - b) / count] * count, rtol=1e-6)


def test_logits_that_change_before_backward_are_refused():
    x = tdsl.tensor([1.0, 2], requires_grad=True) * 1
    y = tdsl.softmax(x)
    x.add_(1)
    with pytest.raises(tdsl.ArgumentError, match="overwritten"):
        y.sum().backward()


@pytest.mark.parametrize(
    "pool",
    [
        lambda x: tdsl.max_pool(x[..., None], 2, 1, "same"),
        lambda x: tdsl.max_pool3d(x[None, ..., None], 2, 1, "same"),
        lambda x: tdsl.max_pool_with_argmax(x[None, ..., None], 2, 1, "same")[0],
        lambda x: tdsl.max_pool_nd(x[None, None], (2, 2), pads=(0, 0, 1, 1)),
        lambda x: tdsl.max_pool_nd(x.reshape(1, 1, 2, 1, 1, 2), (2, 1, 1, 2), auto_pad="SAME_UPPER"),
        lambda x: tdsl.dilation2d(x[..., None], np.zeros((2, 2, 1), "float32"), pad="same"),
    ],
)
def test_padding_takes_no_gradient(pool):
    """The four windows hold 4, 2, 2 and 1 real cells, which share evenly."""
    assert_allclose(gradient(pool, np.full((2, 2), -inf)), [[0.25, 0.75], [0.75, 2.25]], rtol=1e-6)


def test_an_infinite_pixel_stays_out_of_pixels_that_give_it_no_weight():
    image = np.float32([[1, -inf], [2, 3]])[None, :, :, None]
    assert_array_equal(tdsl.resize_bilinear(image, (2, 2)).numpy(), image)
    assert_array_equal(tdsl.transform(image, [[1, 0, 0, 0, 1, 0, 0, 0]], "bilinear").numpy(), image)


def test_masked_tokens_may_hold_anything():
    assert tdsl.mean_pooling([[[2.0], [nan], [inf], [4]]], [[1, 0, 0, 1]]).item() == 3


def test_a_long_running_sum_neither_drifts_nor_decreases():
    terms = np.float32(0.1) * (np.random.default_rng(0).random((1, 1_000_001)) < 0.7)
    sums = tdsl.cumsum(terms, 1).numpy()
    assert_allclose(sums, terms.cumsum(1, "float64"), rtol=1e-5)
    assert (np.diff(sums) >= 0).all()


@pytest.mark.parametrize("dtype", ["float32", "int64", "complex64"])
@pytest.mark.parametrize("shape", [(0, 3), (3, 0)])
def test_empty_tensors(shape, dtype):
    x = np.zeros(shape, dtype)
    for op in (tdsl.mean, tdsl.std):
        assert_array_equal(np.isnan(op(x, 1).numpy()), np.ones(shape[0], bool))
    assert tdsl.norm(x, 2, 1).tolist() == tdsl.norm(x, 3, 1).tolist() == [0] * shape[0]
    assert tdsl.layer_norm(x, shape[1]).shape == tdsl.rms_norm(x, shape[1]).shape == tdsl.normalize(x).shape == shape
