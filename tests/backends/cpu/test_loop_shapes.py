"""Programs whose loops are awkward still run in whole vectors."""

import numpy as np
import pytest

import tdsl
from tests.helpers.counting import lanes, work_of


def whole_numbers(*shape):
    return np.random.default_rng(shape).integers(-4, 5, shape).astype(np.float32)


def compiled(text):
    return tdsl.compile(text, backend="cython")


JOINED = "y[i < 2*n + m] = a[i] if i < n else (b[i-n] if i < n + m else -a[i-n-m])"


@pytest.mark.parametrize(("n", "m"), [(1, 40), (16, 16), (37, 50), (200, 3)])
def test_each_arm_of_a_choice_on_the_index_gives_its_own_stretch(n, m):
    a, b = whole_numbers(n), whole_numbers(m)
    np.testing.assert_array_equal(compiled(JOINED)(a=a, b=b, n=n, m=m), np.concatenate([a, b, -a]))


def test_each_arm_of_a_choice_on_the_index_runs_in_vectors():
    a = whole_numbers(4096)
    joined = work_of(JOINED, a=a, b=a, n=len(a), m=len(a)).operations
    assert joined < 2 * work_of("y[i] = -a[i]", a=np.tile(a, 3)).operations


@pytest.mark.parametrize("short", ["a", "b"])
def test_either_arm_is_still_checked(short):
    given = {"a": whole_numbers(100), "b": whole_numbers(100), short: whole_numbers(70)}
    with pytest.raises(tdsl.BoundsError, match=short):
        compiled(JOINED)(**given, n=100, m=100)


def test_a_choice_at_a_border_gets_no_second_copy_of_the_loop():
    x = whole_numbers(100)
    border, middle = (compiled(f"y[i] = x[i] + (x[i-{k}] if i >= {k} else 0)").source(x) for k in (1, 50))
    assert border.count("while") < middle.count("while")


def test_sums_that_read_the_same_rows_share_a_loop():
    a, b = whole_numbers(20, 256), whole_numbers(20, 256)[::-1].copy()
    text = "y[i] = sum_k(a[i,k]*b[i,k]) - sum_k a[i,k]**2 + max_k b[i,k]"
    np.testing.assert_array_equal(compiled(text)(a, b), (a * b).sum(1) - (a * a).sum(1) + b.max(1))
    assert work_of(text, a=a, b=b).evaluations("load") == a.size + b.size


def test_several_sums_each_run_along_their_rows():
    a, b, c = (whole_numbers(64, 256) + n for n in range(3))
    text = "y[i] = sum_k a[i,k] * sum_k b[i,k] - sum_k c[i,k]"
    np.testing.assert_array_equal(compiled(text)(a, b, c), a.sum(1) * b.sum(1) - c.sum(1))
    assert work_of(text, a=a, b=b, c=c).operations < 6 * 3 * a.size / lanes(np.float32)


@pytest.mark.parametrize("columns", [5, 20])
def test_a_sum_over_many_short_rows_keeps_its_accuracy(columns):
    x, w = np.full((16000, columns), 0.1, np.float32), np.ones(columns, np.float32)
    assert compiled("y = sum_{n,k} x[n,k]*w[k]")(x, w) == pytest.approx(x.sum(dtype=float), rel=1e-6)
