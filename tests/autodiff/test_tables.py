"""A backward pass repeats no product of matrices that it can do without."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import tdsl
from tests.helpers.counting import counting

N, WIDTH = 96, 128
PRODUCT = N * N * WIDTH  # multiply-adds
CONTRASTIVE = "y = mean_i(logsumexp_j(sum_d a[i,d]*b[j,d]) - sum_d a[i,d]*b[i,d])"
AVERAGE = "p[i,j] = exp(sum_d a[i,d]*b[j,d])*m[i]; y[i,d] = sum_j p[i,j]*v[j,d] / sum_j p[i,j]"

A, B, V, SEED = np.random.default_rng(0).standard_normal((4, N, WIDTH)) / 4


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(1, keepdims=True)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_a_loss_over_pairs_and_its_gradients(backend):
    value, found = tdsl.compile(CONTRASTIVE, backend=backend).value_and_grad({"a": A, "b": B})
    slopes = (softmax(A @ B.T) - np.eye(N)) / N
    assert_allclose(value, -np.log(softmax(A @ B.T).diagonal()).mean())
    assert_allclose([found["a"], found["b"]], [slopes @ B, slopes.T @ A], atol=1e-14)


def test_the_value_of_a_loss_costs_no_product_of_its_own():
    with counting() as work:
        tdsl.compile(CONTRASTIVE, backend="cython").value_and_grad({"a": A, "b": B})
    assert work.evaluations("fma") < 3.5 * PRODUCT


def test_the_value_that_a_backward_pass_returns_is_rounded_like_any_result():
    a, b = A.astype(np.float16), B.astype(np.float16)
    value, found = tdsl.compile(CONTRASTIVE).value_and_grad({"a": a, "b": b}, wrt="b")
    assert (value.dtype, value.shape, list(found)) == (np.float16, (), ["b"])
    assert_allclose(value, -np.log(softmax(A @ B.T).diagonal()).mean(), rtol=2e-3)


def test_a_bad_label_is_reported_by_value_and_grad():
    kernel = tdsl.compile("z[i,j] = sum_d a[i,d]*b[j,d]; y = sum_i(logsumexp_j(z[i,j]) - z[i,t[i]])")
    with pytest.raises(tdsl.BoundsError, match=r"z\[i,t\[i\]\]"):
        kernel.value_and_grad({"a": A, "b": B, "t": np.full(N, N)})


def test_a_weighted_average_is_not_computed_again_for_its_divisor():
    inputs = {"a": A, "b": B, "v": V, "m": np.ones(N)}
    with counting() as work:
        found = tdsl.compile(AVERAGE, backend="cython").vjp(SEED, inputs, wrt=["a", "b", "v"])
    assert work.evaluations("fma") < 5.5 * PRODUCT
    p, through = softmax(A @ B.T), SEED @ V.T
    slopes = p * (through - (through * p).sum(1, keepdims=True))
    assert_allclose(list(found.values()), [slopes @ B, slopes.T @ A, p.T @ SEED], atol=1e-13)


def test_an_average_of_no_weight_adds_no_nan_if_its_cotangent_is_zero():
    kept = np.arange(N) > 0
    found = tdsl.compile(AVERAGE).vjp(SEED * kept[:, None], {"a": A, "b": B, "v": V, "m": kept})
    assert all(np.isfinite(each).all() for each in found.values())
