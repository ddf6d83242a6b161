"""Reductions with a rank, as networks and as selections, against a stable sort in Python."""

import math
from itertools import pairwise

import numpy as np
import pytest

import tdsl
from tests.helpers.counting import counting
from tests.helpers.memory import peak_bytes

OPS = ["max", "min", "argmax", "argmin"]
DTYPES = ["bool", "int8", "uint8", "int16", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64"]


def run(text, **inputs):
    with tdsl.config.override(debug=True):
        return tdsl.compile(text, backend="cython")(**inputs)


def order(values, op):
    """The positions: NaNs first, then the numbers, with equal ones as they come."""
    items, sign = np.ravel(values).tolist(), -1 if op.endswith("max") else 1
    return sorted(range(len(items)), key=lambda n: (1, sign * items[n]) if items[n] == items[n] else (0, 0))


def beyond(op, dtype):
    if op.startswith("arg"):
        return -1
    ends = {"f": (-math.inf, math.inf), "b": (False, True)}.get(dtype.kind) or (
        np.iinfo(dtype).min,
        np.iinfo(dtype).max,
    )
    return ends[op == "min"]


def ranked(op, values, ranks, taken=None):
    values = np.ravel(values)
    places = [n for n in order(values, op) if taken is None or taken[n]]
    found = places if op.startswith("arg") else values[places]
    items = [found[r] if r < len(places) else beyond(op, values.dtype) for r in np.ravel(ranks).tolist()]
    return np.array(items, np.int64 if op.startswith("arg") else values.dtype).reshape(np.shape(ranks))


def same(found, expected):
    """Zeros must have the same sign too."""
    expected = np.asarray(expected)
    np.testing.assert_array_equal(found, expected, strict=True)
    if expected.dtype.kind == "f":
        np.testing.assert_array_equal(np.signbit(found) & (found == 0), np.signbit(expected) & (expected == 0))


def awkward(shape, dtype, seed=0):
    """Many ties, and every special value."""
    rng, dtype = np.random.default_rng(seed), np.dtype(dtype)
    special = [beyond("min", dtype), beyond("max", dtype), 0, 1]
    special += [math.nan, -math.nan, -0.0, 0.0, -0.0, -1.5, 6e-8] * (dtype.kind == "f")
    usual = rng.integers(-40 * (dtype.kind in "if"), 40, shape).astype(dtype)
    return np.where(rng.random(shape) < 0.5, rng.choice(np.array(special, dtype), shape), usual)


def windows(x, width):
    return np.lib.stride_tricks.sliding_window_view(x, width)


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_place_of_every_dtype(dtype):
    x = awkward((2, 150), dtype)
    found = run("; ".join(f"y{n}[b, r<153] = {op}_n(x[b,n], rank=r)" for n, op in enumerate(OPS)), x=x)
    for op, each in zip(OPS, found, strict=True):
        same(each, [ranked(op, row, range(153)) for row in x])


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_window_of_every_dtype(dtype):
    x = awkward(100, dtype)
    found = run("; ".join(f"y{n}[i] = {op}_{{k<5}}(x[i+k], rank={n + 1})" for n, op in enumerate(OPS)), x=x)
    for n, op in enumerate(OPS):
        same(found[n], [ranked(op, each, n + 1) for each in windows(x, 5)])


@pytest.mark.parametrize("width", [7, 90])
@pytest.mark.parametrize("op", OPS)
def test_a_filter_and_ranks_from_data(op, width):
    rng, x = np.random.default_rng(1), awkward(200, np.float32)
    keep, at = rng.random(200) < 0.7, rng.integers(0, width + 2, 201 - width)
    found = run(f"y[i] = {op}_{{k<{width} if keep[i+k]}}(x[i+k], rank=at[i])", x=x, keep=keep, at=at)
    same(found, [ranked(op, *each) for each in zip(windows(x, width), at, windows(keep, width), strict=True)])


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("dtype", ["int8", "float32"])
def test_the_first_place_is_a_plain_reduction(op, dtype):
    x = awkward((40, 6), dtype)
    x[:10], keep = beyond(op.removeprefix("arg"), x.dtype), np.random.default_rng(2).random((40, 6)) < 0.3
    text = f"y[b] = {op}_{{n if keep[b,n]}}(x[b,n], rank=0)"
    np.testing.assert_array_equal(run(text, x=x, keep=keep), [ranked(op, row, 0, on) for row, on in zip(x, keep)])
    assert "selection" not in tdsl.compile(text).source(x=x, keep=keep)


@pytest.mark.parametrize("side", [3, 5, 7, 10])
def test_several_indices_are_in_row_major_order_whatever_the_layout(side):
    x = np.asfortranarray(np.random.default_rng(3).choice(np.float32([0.0, -0.0, 0.0, -0.0, 1, -1]), (13, 29)))
    place = side * side // 2
    found = run(f"y[i,j] = min_{{a<{side}, b<{side}}}(x[i+a, j+b], rank={place})", x=x)
    same(found, [[ranked("min", each, place) for each in row] for row in windows(x, (side, side))])


def test_rows_of_windows_that_share_comparisons_keep_their_nans_and_zeros():
    x = awkward((23, 90), np.float32)
    x[8:] = np.nan_to_num(x[8:])
    found = run("y[i,j] = max_{a<3, b<3}(x[i+a, j+b], rank=4)", x=x)
    same(found, [[ranked("max", each, 4) for each in row] for row in windows(x, (3, 3))])


@pytest.mark.parametrize("length", [1, 3])
def test_a_vector_of_ranks_among_values_that_are_the_same_in_each_lane(length):
    x, at = awkward((9, length), np.float64), np.arange(70) % 4
    found = run(
        "; ".join(f"y{n}[b,i] = {op}_{{k<{length}}}(x[b,k], rank=at[i])" for n, op in enumerate(OPS)), x=x, at=at
    )
    for op, each in zip(OPS, found, strict=True):
        same(each, [ranked(op, row, at) for row in x])


@pytest.mark.parametrize("op", OPS)
def test_a_window_that_is_clipped_at_the_ends_is_a_network(op):
    x = awkward(70, np.float32)
    text = f"y[i<70] = {op}_{{max(0, i-2) <= k < min(shape(x,0), i+3)}}(x[k], rank=i % 6)"
    found = [ranked(op, x[max(0, i - 2) : i + 3], i % 6) for i in range(70)]
    same(run(text, x=x), [n + max(0, i - 2) * (n >= 0) if "arg" in op else n for i, n in enumerate(found)])
    assert "selection network of 5" in tdsl.compile(text, backend="cython").explain(x)


def test_a_short_length_from_a_shape_gets_a_network_if_there_are_many_rows():
    kernel = tdsl.compile("y[b] = min_n(x[b,n], rank=shape(x,1) // 2)", backend="cython")
    for rows, length, is_network in (1100, 9, True), (1100, 11, True), (5, 9, False), (1100, 100, False):
        x = np.random.default_rng(4).standard_normal((rows, length), np.float32)
        same(kernel(x), np.sort(x)[:, length // 2])
        assert ("selection" not in kernel.source(x)) == is_network


LONG = 150_001
SHAPES = {
    "random": lambda rng: rng.standard_normal(LONG),
    "sorted": lambda rng: np.arange(LONG),
    "reversed": lambda rng: np.arange(LONG)[::-1],
    "constant": lambda rng: np.full(LONG, 3),
    "organ pipe": lambda rng: abs(np.arange(LONG) - LONG // 2),
    "few values": lambda rng: rng.integers(-1, 2, LONG),
}


@pytest.mark.parametrize("dtype", ["float32", "int64"])
@pytest.mark.parametrize("shape", SHAPES)
def test_long_orders(shape, dtype):
    x = SHAPES[shape](np.random.default_rng(5)).astype(dtype)
    rising, falling = np.argsort(x, stable=True), np.argsort(-x, stable=True)
    one = tdsl.compile("at = argmin_n(x[n], rank=place); y = max_n(x[n], rank=place)", backend="cython")
    for place in 1, 300, 20_000, LONG // 2, LONG - 1:
        assert one(x, place) == (rising[place], x[falling[place]])
    assert one(x, LONG) == one(x, 2**63 - 1) == (-1, beyond("max", x.dtype))
    first = tdsl.compile("at[r<k] = argmax_n(x[n], rank=r); y[r<k] = max_n(x[n], rank=r)", backend="cython")
    for k in 10, 700, LONG:
        at, y = first(x=x, k=k)
        same(at, falling[:k])
        same(y, x[falling[:k]])


def test_a_long_order_with_nans_zeros_and_a_filter():
    x, keep = awkward(LONG, np.float32), np.random.default_rng(6).random(LONG) < 0.9
    keep[:5000] = False
    places = np.array([2, 12_000, 60_000, 70_000, LONG - 1])
    text = "y[j] = max_{n if keep[n]}(x[n], rank=at[j]); top[r<5] = argmin_{n if keep[n]}(x[n], rank=r)"
    for at in places, places[1:]:  # sorted once, and then found one by one
        y, top = run(text, x=x, keep=keep, at=at)
        same(y, ranked("max", x, at, keep))
    same(top, ranked("argmin", x, range(5), keep))


def test_bounds_from_data():
    x, ends = awkward(300, np.float32), np.array([0, 0, 1, 90, 80, 300])
    spans = list(pairwise(ends))
    over = "{ends[i] <= n < ends[i+1]}"
    text = f"y[i] = min_{over}(x[n], rank=abs(ends[i+1] - ends[i]) // 2); at[i, r<6] = argmax_{over}(x[n], rank=r)"
    y, at = run(text, x=x, ends=ends)
    same(y, [ranked("min", x[a:b], abs(b - a) // 2) for a, b in spans])
    same(at, [[a + n if n >= 0 else n for n in ranked("argmax", x[a:b], range(6))] for a, b in spans])


def test_bounds_that_no_array_limits():
    found = run(
        "y[i] = min_{n<count[i]}(n * 7919 % 100003, rank=at[i])", count=np.array([100003, 5]), at=np.array([70000, 2])
    )
    same(found, [70000, 2 * 7919])


def test_in_other_reductions_subscripts_and_branches():
    x, w = awkward((9, 40), np.int32), np.arange(40)
    found = run("y[i] = sum_{j<i} sum_{r<5} w[argmin_n(x[j,n] ^ x[i,n], rank=r)]", x=x, w=w)
    same(found, [sum(sum(order(x[j] ^ x[i], "min")[:5]) for j in range(i)) for i in range(9)])
    found = run("y[r<3] = max_b(min_n(x[b,n], rank=r+7), rank=2) if r != 1 else 0", x=x)
    same(found, np.int32([ranked("max", np.sort(x)[:, r + 7], 2) * (r != 1) for r in range(3)]))


def test_in_a_recurrence():
    score = np.random.default_rng(7).integers(0, 50, (6, 20))
    text = "beam[t, r<5] = max_{a<5, b}(pad(beam[t-1, a], -9*a) + score[t,b], rank=r)"
    expected = [-9 * np.arange(5)]
    for row in score:
        expected.append(np.sort(np.add.outer(expected[-1], row), axis=None)[::-1][:5])
    same(run(text, score=score), expected[1:])


def test_in_updates_and_loops():
    x = awkward((30, 20), np.int32)
    found = run("c[v<20] = 0; c[argmax_n(x[b,n], rank=2)] += 1", x=x)
    same(found, np.bincount([order(row, "max")[2] for row in x], minlength=20))
    with pytest.raises(tdsl.BoundsError, match="this one is -1"):
        run("y = 0\nfor t < 9:\n    y += min_{b,n}(x[b,n], rank=7 - t)", x=x)
    text = "u[b,n] = x[b,n]\nfor t < 3:\n    u[b, r<shape(x,1)] := min_n(u[b,n] ^ t, rank=r)"
    same(run(text, x=x), np.sort(np.sort(np.sort(x.astype(np.int64)) ^ 1) ^ 2))


def times_sorted(text, **inputs):
    with counting() as work:
        found = tdsl.compile(text, backend="cython")(**inputs)
    return found, sum(times for operation, times in work.executed.items() if operation.handler == "begin_selection")


@pytest.mark.parametrize(
    "text",
    [
        "y[r<40, b] = min_n(x[b,n], rank=r)",
        "y[r<40, b] = x[b, argmin_n(x[b,n], rank=r)] + 0*min_n(x[b,n], rank=39 - r)",
        "y[r<40, b<shape(x,0)] = 0\nfor t < 40:\n    y[t,b] := min_n(x[b,n], rank=t)",
        "y[r<40, b] = min_n(x[b,n], rank=(r*7 % 40) * 23 % 40)",
    ],
)
def test_each_order_is_found_once(text):
    x = np.random.default_rng(9).integers(0, 999, (20, 100))
    found, count = times_sorted(text, x=x)
    same(found, np.sort(x)[:, :40].T)
    assert count == len(x)


SEGMENTED = [
    "y[i,c] = min_{ptr[seg[i]] <= n < ptr[seg[i]+1]}(x[n,c], rank=i - ptr[seg[i]])",
    "lo[i] = ptr[seg[i]]; hi[i] = ptr[seg[i]+1]; y[i,c] = min_{n < hi[i]-lo[i]}(x[lo[i]+n, c], rank=i - lo[i])",
    "y[i,c] = min_{n if seg[n] == seg[i]}(x[n,c], rank=i - ptr[seg[i]])",
    "y[i<shape(seg,0), c] = min_{n < ptr[1]}(x[i//300*300 + n, c], rank=i % 300)",
    "y[i,c] = x[i,c]\nfor s < shape(ptr,0) - 1:\n"
    "    y[ptr[s] <= i < ptr[s+1], c] := min_{ptr[s] <= n < ptr[s+1]}(x[n,c], rank=i - ptr[s])",
]


@pytest.mark.parametrize("text", SEGMENTED)
def test_a_segment_is_not_sorted_again_for_each_element(text):
    x, ptr = awkward((900, 2), np.float32), np.array([0, 300, 600, 900] if "300" in text else [0, 1, 1, 500, 900])
    seg = np.repeat(np.arange(len(ptr) - 1, dtype=np.int16), np.diff(ptr))
    found, count = times_sorted(text, x=x, ptr=ptr, **{"seg": seg} if "seg" in text else {})
    for a, b in pairwise(ptr):
        same(found[a:b].T, np.stack([ranked("min", column, np.arange(b - a)) for column in x[a:b].T]))
    assert count < x.size / 10


def test_a_padded_read_tells_no_segment_apart():
    x, lo = np.arange(200.0)[::-1], np.repeat([0, 100], 100)
    found = run("y[i<200] = min_{n<100}(x[n] + pad(lo[(i//100 - 1) * 2**40], 7), rank=i % 100)", x=x, lo=lo)
    same(found, np.r_[107:207, 100:200].astype(float))


@pytest.mark.parametrize("over", ["k<3", "k<90", "k<0", "k<count[0]"])
def test_a_negative_rank_is_refused_where_it_is_reached(over):
    inputs = {"x": np.arange(100.0), "at": np.array([1, 2, -3, 1])} | (
        {"count": np.array([0])} if "count" in over else {}
    )
    with pytest.raises(tdsl.BoundsError, match="a rank counts from 0, and this one is -3"):
        run(f"y[i] = min_{{{over}}}(x[k], rank=at[i])", **inputs)
    found = run(f"y[i] = min_{{{over}}}(x[k], rank=at[i]) if at[i] >= 0 else 7", **inputs)
    same(found, [1.0, 2, 7, 1] if over in ("k<3", "k<90") else [math.inf, math.inf, 7, math.inf])


@pytest.mark.parametrize("width", [4, 90])
def test_only_the_points_that_are_taken_are_checked(width):
    x, at = np.arange(5.0), np.resize([4, -1, 2, 3], width)
    same(run(f"y = min_{{k<{width} if at[k] >= 0}}(x[at[k]], rank=1)", x=x, at=at), np.sort(x[at[at >= 0]])[1])
    with pytest.raises(tdsl.BoundsError):
        run(f"y = min_{{k<{width}}}(x[at[k]], rank=500)", x=x, at=at)


SEARCHES = {
    "inner product": "at[q, r<10] = argmax_n(sum_e query[q,e]*db[n,e], rank=r)",
    "distance": "at[q, r<10] = argmin_n(sum_e (query[q,e] - db[n,e])**2, rank=r)",
    "named": "s[q,n] = sum_e query[q,e]*db[n,e]; at[q, r<10] = argmax_n(s[q,n], rank=r)\n"
    "y[q, r<10] = max_n(s[q,n], rank=r)",
}


@pytest.mark.parametrize("queries", [1, 70])
@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_stores_no_scores(search, queries):
    rng, count = np.random.default_rng(8), 70_001 if queries > 1 else 600_001
    query, db = (rng.integers(-9, 9, (rows, 6)).astype(np.float32) for rows in (queries, count))
    scores = query @ db.T
    scores = 2 * scores - (db**2).sum(1) if search == "distance" else scores
    kernel = tdsl.compile(SEARCHES[search], backend="cython")
    with tdsl.config.override(threads=2):
        kernel(query[:, :5].copy(), db[:20_000, :5].copy())
        found, peak = peak_bytes(kernel, query, db)
        assert "threads share" in kernel.explain(query, db)
    expected = np.argsort(-scores, stable=True)[:, :10]
    same(found[0] if search == "named" else found, expected)
    if search == "named":
        same(found[1], np.take_along_axis(scores, expected, 1))
    assert peak < scores.nbytes / 2
