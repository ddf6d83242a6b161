"""With `out=` as the input that a program copies and assigns to, the copy is skipped."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from numpy.testing import assert_array_equal

import tdsl
from tests.helpers.counting import counting

APPEND = "def append(cache, new, pos):\n    y[b,t,d] = cache[b,t,d]\n    y[b,{},d] := new[b,d]"


def _append(position="pos"):
    return tdsl.compile(APPEND.format(position), backend="cython")


def _cache(dtype=np.float32, steps=500):
    return (np.arange(3 * steps * 40) % 97).reshape(3, steps, 40).astype(dtype)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int8])
@pytest.mark.parametrize(("position", "pos"), [("pos", 7), ("pos[b]", np.array([7, 499, 0]))])
def test_an_append_costs_only_what_it_assigns(position, pos, dtype):
    cache, new = _cache(dtype), np.full((3, 40), -1, dtype)
    wanted = cache.copy()
    wanted[np.arange(3), pos] = new
    with counting() as work:
        assert _append(position)(cache, new, pos, out=cache) is cache
    assert_array_equal(cache, wanted)
    assert work.operations < 10 * new.size


@pytest.mark.parametrize("part", [np.s_[:], np.s_[:, :300:2]])
def test_repeated_appends_need_no_binder(part, monkeypatch):
    kernel, cache, wanted = _append(), _cache()[part], _cache()[part]
    for pos in range(20):
        new = np.full((3, 40), -pos, np.float32)
        wanted[:, pos] = new
        view = cache[:]
        assert kernel(cache, new, pos, out=view) is view
        monkeypatch.setattr("tdsl.call.binder.Binder.run", None)
    assert_array_equal(cache, wanted)


def test_a_call_like_one_in_place_is_still_checked():
    kernel, cache, new = _append(), _cache(), np.zeros((3, 40), np.float32)
    kernel(cache, new, 1, out=cache)
    before, other = cache.copy(), np.empty_like(cache)
    wanted = cache.copy()
    wanted[:, 2] = 0
    assert_array_equal(kernel(cache, new, 2, out=other), wanted)
    assert_array_equal(kernel(cache, new, 2), wanted)
    with pytest.raises(tdsl.ShapeError):
        kernel(cache, new, 500, out=cache)
    cache.flags.writeable = False
    with pytest.raises(tdsl.ArgumentError, match="read-only"):
        kernel(cache, new, 1, out=cache)
    assert_array_equal(cache, before)


def test_a_buffer_like_an_accepted_one_may_not_overlap_itself():
    kernel, cache, new = _append(), _cache()[:, :300], np.zeros((3, 40), np.float32)
    kernel(cache, new, 1, out=cache)
    folded = as_strided(cache, strides=(100 * 160, 160, 4))
    with pytest.raises(tdsl.ArgumentError, match="overlap each other"):
        kernel(folded, new, 1, out=folded)


def test_another_input_may_overlap_the_buffer():
    kernel = tdsl.compile("y[i] = x[i]; y[i+1] := v[i]", backend="cython")
    x = np.arange(100.0)
    kernel(x, x[:-1].copy(), out=x)
    wanted = np.r_[x[0], x[:-1]]
    assert_array_equal(kernel(x, x[:-1], out=x), wanted)


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = x[i]; y[at[n]] := 0",
        "y[i] = x[i]; y[0] := -1; y[n<shape(at,0)] := v[at[n]]",
        "y[i] = x[i]; y[0] := -1; y[1] := sum_n y[at[n]]",
        "y[i] = x[i]; y[0] := -1; y[1] := y[int64(y[0])]",
        "y[i] = x[i]; y[0] := -1; z[i] = exp(y[i]); y[1] := sum_{n if at[n] > 1} z[at[n]]",
    ],
)
def test_a_call_that_raises_leaves_the_input_as_it_was(text):
    kernel, x = tdsl.compile(text, backend="cython"), np.arange(1.0, 9.0)
    given = {"x": x, "v": x.copy(), "at": np.array([1, 2, 8])}
    for _ in range(2):
        with pytest.raises(tdsl.BoundsError):
            kernel(**{name: given[name] for name in kernel.inputs}, out=x)
        assert_array_equal(x, np.arange(1.0, 9.0))


def test_two_caches_change_together_or_not_at_all():
    text = "k[t] = keys[t]; v[t] = values[t]; k[at[0]] := 1; v[at[1]] := 2"
    kernel, keys, values = tdsl.compile(text, backend="cython"), np.zeros(4), np.zeros(4)
    kernel(keys=keys, values=values, at=np.array([0, 1]), out=(keys, values))
    with pytest.raises(tdsl.BoundsError):
        kernel(keys=keys, values=values, at=np.array([2, 4]), out=(keys, values))
    assert (keys.tolist(), values.tolist()) == ([1, 0, 0, 0], [0, 2, 0, 0])


def test_a_narrow_buffer_does_not_round_what_is_read_again():
    kernel = tdsl.compile("y[i] = x[i]; y[0] := y[1] + 1; y[2] := y[0] - y[1]", backend="cython")
    x = np.full(50, 4096, np.float16)
    assert kernel(x, out=x)[:3].tolist() == [4096, 4096, 1]


def test_a_step_of_decoding_reads_only_the_live_part_of_its_cache():
    kernel = tdsl.compile(
        """
        def decode(cache, new, pos, length):
            y[b,t,d] = cache[b,t,d]
            y[b,pos[b],d] := new[b,d]
            z[b,d] = sum_{t<length[b]} y[b,t,d]
            return y, z
        """,
        backend="cython",
    )
    cache, new, pos = _cache(steps=5000), np.full((3, 40), -1, np.float32), np.array([7, 2, 0])
    before, wanted = cache.copy(), cache.copy()
    wanted[np.arange(3), pos] = new
    with pytest.raises(tdsl.BoundsError, match="y"):
        kernel(cache, new, pos, np.array([8, 2**62, 1]), out=(cache, None))
    assert_array_equal(cache, before)
    with counting() as work:
        z = kernel(cache, new, pos, pos + 1, out=(cache, None)).z
    assert_array_equal(cache, wanted)
    assert_array_equal(z, [wanted[b, : pos[b] + 1].sum(0) for b in range(3)])
    assert work.operations < 5000
