"""Gathers, scatters and strided reads along the axis that runs in vectors."""

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu.target import forced_width
from tests.helpers.counting import work_of

rng = np.random.default_rng(0)
LENGTHS = [16, 67, 200]


def floats(*shape):
    """Small whole numbers, whose sums are exact in any order."""
    return rng.integers(-9, 10, shape).astype(np.float32)


def below(limit, *shape, dtype=np.int64):
    return rng.integers(0, limit, shape).astype(dtype)


def compiled(text):
    return tdsl.compile(text, backend="cython")


def padded(t, at, fill):
    return np.where((at >= 0) & (at < len(t)), t[at.clip(0, len(t) - 1)], fill)


# Each is a program, its inputs for a length, and the same formula in NumPy.
GATHERS = {
    "columns": ("y[n,k] = exp2(x[n,at[k]])", lambda n: [floats(5, 40), below(40, n)], lambda x, at: 2 ** x[:, at]),
    "one of each row": (
        "y[n] = exp2(x[n,at[n]])",
        lambda n: [floats(n, 20), below(20, n, dtype=np.int32)],
        lambda x, at: 2 ** x[np.arange(len(x)), at],
    ),
    "of a strided table": (
        "y[n] = exp2(t[at[n], 1])",
        lambda n: [floats(60, 6)[::-2, ::2], below(30, n, dtype=np.uint32)],
        lambda t, at: 2 ** t[at, 1],
    ),
    "in a sum": (
        "y = sum_n exp2(t[at[n] >> 2])",
        lambda n: [abs(floats(64)), below(256, n, dtype=np.uint8)],
        lambda t, at: (2 ** t[at >> 2]).sum(),
    ),
    "by a float": (
        "y[n] = exp2(t[int64(x[n] / 2) + 5])",
        lambda n: [floats(20), floats(n)],
        lambda t, x: 2 ** t[(x / 2).astype(int) + 5],
    ),
    "by a distance": (
        "y[i<7,j] = x[j] + exp2(t[min(abs(i - j), 19)])",
        lambda n: [floats(n), floats(20)],
        lambda x, t: x + 2 ** t[np.minimum(abs(np.arange(7)[:, None] - np.arange(len(x))), 19)],
    ),
    "padded": (
        "y[n] = exp2(pad(t[at[n] - 9], 1))",
        lambda n: [floats(20), below(40, n)],
        lambda t, at: 2 ** padded(t, at - 9, 1),
    ),
    "in a branch": (
        "y[n] = exp2(t[at[n]] if at[n] < 20 else t[at[n] - 20])",
        lambda n: [floats(20), below(40, n)],
        lambda t, at: 2 ** t[at % 20],
    ),
    "wrapped": (
        "y[n] = exp2(t[wrap(at[n] - 50)] + t[edge(at[n] - 50)])",
        lambda n: [floats(21), below(120, n)],
        lambda t, at: 2 ** (t[(at - 50) % 21] + t[(at - 50).clip(0, 20)]),
    ),
}


@pytest.mark.parametrize("name", GATHERS)
def test_a_gather_takes_a_vector_of_positions(name):
    text, make, formula = GATHERS[name]
    kernel = compiled(text)
    for length in LENGTHS:
        inputs = make(length)
        np.testing.assert_allclose(kernel(*inputs), formula(*inputs), rtol=1e-6)
    with forced_width(64):  # in narrower vectors, int64 positions may be cheaper one by one
        assert any(f"td_{function}" in kernel.source(*inputs) for function in ("gather", "look_up"))


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32, np.uint32, np.int64])
@pytest.mark.parametrize("text", ["y[n] = t[at[n]]", "y[n] = sqrt(t[at[n]])"])
def test_a_position_out_of_bounds_is_reported_from_any_lane(text, dtype):
    kernel, table = compiled(text), below(99, 100, dtype=np.uint8)
    for wrong in {100, np.iinfo(dtype).max, np.iinfo(dtype).min} - {0}:
        for place in (0, 37, 130):
            at = below(100, 131, dtype=dtype)
            at[place] = wrong
            with pytest.raises(tdsl.BoundsError, match=str(wrong)):
                kernel(table, at)


def test_a_chain_of_branches_checks_only_the_arm_that_is_taken():
    arms = [f"t[at[at[n] - {d}]] if at[n] < {8 * d + 8} and t[at[n] - {8 * d}] < 99" for d in range(8)]
    kernel = compiled(f"y[n] = exp2({' else '.join(arms)} else 0)")
    t, at = floats(80), below(80, 67)
    np.testing.assert_array_equal(kernel(t, at), 2 ** np.where(at < 64, t[at[(at - at // 8) % 67]], 0))
    at[40] = -1
    with pytest.raises(tdsl.BoundsError):
        kernel(t, at)


def test_lanes_past_the_end_are_not_checked():
    x = floats(30)
    np.testing.assert_allclose(compiled("y[n] = exp2(x[at[n] - 1])")(x, np.ones(19, int)), [2 ** x[0]] * 19)


def test_an_empty_table_is_not_read():
    for text in ("y[n] = exp2(pad(t[at[n]]))", "y[n] = exp2(t[at[n]] if at[n] > 9 else 0)"):
        np.testing.assert_array_equal(compiled(text)(floats(0), below(9, 40)), np.ones(40))


@pytest.mark.parametrize("mode", ["edge", "wrap", "reflect", "symmetric"])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_a_border_is_right_however_far_it_reaches(mode, dtype):
    kernel = compiled(f"y[n,k] = max(x[n,{mode}(k-2)], x[n,{mode}(k+70)], x[n,k])")
    for length in LENGTHS:
        x = below(256, 5, length, dtype=dtype)
        wide = np.pad(x, [(0, 0), (2, 70)], mode)
        np.testing.assert_array_equal(kernel(x), np.max([wide[:, :length], wide[:, 72:], x], 0))


@pytest.mark.parametrize("length", LENGTHS)
def test_a_scatter_adds_in_order_what_vectors_computed(length):
    x, w = floats(length), rng.normal(size=length).astype(np.float32)
    kernel = compiled("pad(h[int64(floor(exp2(x[n] / 4))) < 3]) += w[n] / 3")
    expected, at = np.zeros(5, np.float32), (2 ** (x / 4)).astype(int)
    np.add.at(expected, at, w / np.float32(3))
    np.testing.assert_array_equal(kernel(x, w), expected[:3])
    assert "exp2_vf32" in kernel.source(x, w)


def test_a_scatter_refuses_nan():
    x = floats(100)
    x[41] = np.nan
    with pytest.raises(tdsl.BoundsError):
        compiled("h[int64(clamp(tanh(x[n]) * 8, 0, 7)) < 8] += 1")(x)


@pytest.mark.parametrize("dtype", [np.bool_, np.int8, np.uint16, np.float16, np.float32, np.float64])
def test_every_step_shares_one_variant(dtype):
    kernel, sources = compiled("y[i,j] = max(x[i,j], 1.5)"), set()
    for step in (-9, -4, -2, -1, 2, 3, 4, 5):
        x = abs(floats(5, 67 * abs(step))).astype(dtype)[:, ::step]
        np.testing.assert_array_equal(kernel(x), np.maximum(x, 1.5))
        sources.add(kernel.source(x))
    assert len(sources) == 1


def test_a_short_step_takes_whole_vectors():
    x, text = floats(20, 512), "y[i,j] = x[i,j]*2 + 1"
    assert work_of(text, x=x[:, ::2]).operations < 3 * work_of(text, x=x[:, :256]).operations
