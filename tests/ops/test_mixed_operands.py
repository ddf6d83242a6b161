"""Operands of unlike types, and Python data: nothing is rounded or wrapped before the op sees it."""

import operator

import numpy as np
import pytest

import tdsl

X = np.random.default_rng(0).normal(size=(2, 3))
TENTHS = [0.1, 0.2, 0.7]


def standardised(x):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)


@pytest.mark.parametrize("name", ["sum", "prod", "cumsum", "cumprod", "var", "std"])
def test_a_list_goes_straight_to_the_dtype_asked_for(name):
    got = getattr(tdsl, name)(TENTHS, dtype="float64")
    np.testing.assert_allclose(got.numpy(), getattr(np, name)(TENTHS), rtol=1e-14)


def test_astype_of_a_list_rounds_once():
    assert tdsl.astype(TENTHS, "float64").tolist() == TENTHS
    assert tdsl.astype([0.1j], "complex128").tolist() == [0.1j]
    assert tdsl.astype([2.0**24 + 1], "int32").tolist() == [2**24 + 1]
    assert tdsl.astype([300], "uint8").tolist() == [44]


def test_lists_beside_float64_keep_their_digits():
    np.testing.assert_allclose(tdsl.layer_norm(X, 3, TENTHS, TENTHS), standardised(X) * TENTHS + TENTHS, rtol=1e-12)
    pooled = tdsl.mean_pooling(X.T[None], [TENTHS])
    np.testing.assert_allclose(pooled.numpy()[0], np.average(X, 1, TENTHS), rtol=1e-12)
    assert tdsl.layer_norm(X.astype("float32"), 3, TENTHS).type == "float32"


def test_a_float64_result_has_float64_precision():
    x, weight = X.astype("float32"), np.array(TENTHS)
    wide = x.astype("float64")
    np.testing.assert_allclose(tdsl.layer_norm(x, 3, weight), standardised(wide) * weight, rtol=1e-12)
    root = np.sqrt((wide**2).mean(-1, keepdims=True) + 1e-6)
    np.testing.assert_allclose(tdsl.rms_norm(x, 3, weight, 1e-6), wide / root * weight, rtol=1e-12)
    np.testing.assert_allclose(tdsl.add_square(x, weight), wide**2 + weight, rtol=1e-14)


def test_integers_beside_a_float_do_not_wrap():
    large = np.array([2**20], "int32")
    assert tdsl.add_square(large, 0.0).tolist() == [2.0**40]
    assert tdsl.axpy(large, 0.0, large).tolist() == [2.0**40]


def test_batch_norm_in_float16_keeps_a_small_eps():
    x = tdsl.tensor([0, 2**-10], "float16", requires_grad=True)
    y = tdsl.batch_norm(x, 0, np.zeros(2, "float16"), eps=2.0**-26)
    y.sum().backward()
    assert (y.type, y.tolist(), x.grad.tolist()) == ("float16", [0, 8], [2**13] * 2)


def test_array_equal_answers_where_no_dtype_holds_both():
    assert not tdsl.array_equal(np.array(44, "uint8"), 300)
    assert not tdsl.array_equal(["1"], [1])
    assert tdsl.array_equal(["a"], ["a"], equal_nan=True)


def test_unfold_takes_strings():
    words = tdsl.tensor([["a", "b", "c"], ["d", "e", "f"]])
    assert words.T.unfold(0, 2, 1)[:, 1].tolist() == [["d", "e"], ["e", "f"]]


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64", "uint64"])
@pytest.mark.parametrize("number", [-1, 0, 127, 128, 300])
def test_integers_compare_exactly_with_any_number(dtype, number):
    for compare in (operator.lt, operator.eq):
        assert compare(tdsl.tensor([0, 127], dtype), number).tolist() == [compare(0, number), compare(127, number)]


@pytest.mark.parametrize(
    ("a", "b", "dtype"),
    [
        (1, 0, "int64"),
        (1, 0.0, "float32"),
        (np.ones(2, "int8"), 0, "int8"),
        (np.ones(2, "int8"), np.zeros(2, "uint8"), "int16"),
        (np.ones(2, "int64"), np.zeros(2, "float16"), "float16"),
        (np.ones(2, "bool"), np.zeros(2, "bool"), "bool"),
    ],
)
def test_the_condition_of_where_takes_no_part_in_promotion(a, b, dtype):
    for cond in ([True, False], [0.5, 0.0]):
        got = tdsl.where(tdsl.tensor(cond), a, b)
        assert (got.type, got.tolist()) == (dtype, [1, 0])


def test_sigmoid_is_accurate_in_both_tails():
    got = tdsl.sigmoid(np.array([-np.inf, -720, -50, 0, 30, 800, np.inf, np.nan]))
    np.testing.assert_allclose(got, [0, np.exp(-720), np.exp(-50), 0.5, 1 - np.exp(-30), 1, 1, np.nan], rtol=1e-15)
