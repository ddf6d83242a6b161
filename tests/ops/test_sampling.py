"""Seeded statistical tests of multinomial, permutation and shuffle."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import tdsl

LEVEL = 1e-3
PROBABILITIES = np.array([0.5, 0.25, 0.15, 0.07, 0.03])


@pytest.mark.parametrize(
    ("given", "normalized"),
    [(np.log(PROBABILITIES), False), (np.log(PROBABILITIES) + 5000, False), (PROBABILITIES * 3, True)],
)
def test_classes_come_as_often_as_they_should(given, normalized):
    drawn = tdsl.multinomial(given, 20_000, seed=1, normalized=normalized)
    assert (drawn.shape, drawn.type) == ((20_000,), "int64")
    assert stats.chisquare(np.bincount(drawn.numpy()), PROBABILITIES * 20_000).pvalue > LEVEL


def test_equal_rows_draw_independently():
    first, second = tdsl.multinomial(np.zeros((2, 4)), 8000, seed=2).numpy()
    assert stats.chisquare(np.bincount(first * 4 + second, minlength=16)).pvalue > LEVEL


def test_an_impossible_class_is_never_drawn():
    drawn = tdsl.multinomial([[-np.inf, 0, -np.inf, 0, -np.inf], [0, -np.inf, -np.inf, -np.inf, -np.inf]], 500, seed=3)
    assert [set(row) for row in drawn.tolist()] == [{1, 3}, {0}]


@pytest.mark.parametrize("draw", [lambda: tdsl.permutation(4), lambda: tdsl.shuffle([0, 1, 2, 3])])
def test_every_order_is_as_likely(draw):
    tdsl.manual_seed(4)
    seen = Counter(tuple(draw().tolist()) for _ in range(1200))
    assert set(seen) == set(itertools.permutations(range(4)))
    assert stats.chisquare(list(seen.values())).pvalue > LEVEL


@pytest.mark.parametrize(
    "draw",
    [
        lambda seed: tdsl.multinomial(np.zeros(9), 30, seed),
        lambda seed: tdsl.permutation(30, seed),
        lambda seed: tdsl.shuffle(np.arange(30), seed=seed),
    ],
)
def test_a_seed_repeats_a_draw(draw):
    assert draw(5).tolist() == draw(5).tolist() != draw(6).tolist()


def test_shuffle_moves_rows_together_and_carries_gradients():
    x = tdsl.tensor(np.arange(12.0).reshape(6, 2), requires_grad=True)
    rows, order, names = tdsl.shuffle(x, np.arange(6), list("012345"), seed=7)
    assert rows.tolist() == x.numpy()[order.numpy()].tolist()
    assert names.tolist() == [str(n) for n in order.tolist()]
    (rows[:, 0] * order).sum().backward()
    assert x.grad.tolist() == [[n, 0] for n in range(6)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tdsl.multinomial([0, np.nan], 1), "NaN"),
        (lambda: tdsl.multinomial([[0, 0], [-np.inf, -np.inf]], 1), "each row"),
        (lambda: tdsl.multinomial([0.5, -0.1], 1, normalized=True), "negative"),
        (lambda: tdsl.multinomial([0, 0], 1, normalized=True), "above 0"),
        (lambda: tdsl.multinomial(np.zeros((2, 0)), 1), "a class or more"),
        (lambda: tdsl.multinomial([0], -1), "num_samples"),
        (lambda: tdsl.permutation(-1), "at least 0"),
        (lambda: tdsl.shuffle([1, 2], [1]), r"\[2, 1\]"),
        (lambda: tdsl.shuffle(3), "at least one axis"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(tdsl.TdslError, match=message):
        call()
