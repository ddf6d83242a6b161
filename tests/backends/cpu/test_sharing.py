"""Long reductions, scans and scatters are shared among threads, and have the same bits on any number of them."""

import re

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu.building import core
from tests.passes.programs import floats, integers

rng = np.random.default_rng(0)


def normal(*shape, dtype=np.float32):
    return rng.standard_normal(shape).astype(dtype)


def explain(text, **inputs):
    with tdsl.config.override(threads=16):
        return tdsl.compile(text, backend="cython").explain(**inputs)


def chunks(text, **inputs):
    """Of each task that has work enough to share."""
    tasks = re.findall(r"task \d+: (.*)", explain(text, **inputs))
    return [
        int(found[1]) if (found := re.search(r"as (\d+) chunks", each)) else 1 for each in tasks if "little" not in each
    ]


def run(text, **inputs):
    kernel, results = tdsl.compile(text, backend="cython"), []
    for threads in (1, 2, 16):
        with tdsl.config.override(threads=threads):
            results.append(kernel(**inputs))
    assert len({np.asarray(each).tobytes() for each in results}) == 1
    return results[0]


def scattered(ufunc, start, at, values):
    wide = start.astype(np.float64 if start.dtype.kind == "f" else start.dtype)
    ufunc.at(wide, at, values)
    return wide


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("y[n,e] = (x[n,e] - mean_m x[m,e]) / max_m x[m,e]", {"x": (1_000_000, 20)}),
        ("w[e] = exp(c[e]); y[n,e] = x[n,e]*w[e]", {"x": (16_000, 64), "c": (64,)}),
        ("y[e] = argmin_n x[n,e]", {"x": (100_000, 128)}),
        ("y = argmax_n(sum_e x[n,e]*q[e])", {"x": (16_000, 1024), "q": (1024,)}),
        ("y = sum_i sum_{j<i} abs(x[i] - x[j])", {"x": (16_000,)}),
        ("y[e] = sum_n x[n,e]", {"x": (16_000, 256)}),
        ("y = max_e sum_n x[n,e]", {"x": (200_000, 20)}),
        ("y[i] = sum_k a[i,k]*v[k]", {"a": (20, 1_000_000), "v": (1_000_000,)}),
        ("y[b,i] = x[b,i] / sum_j x[b,j]", {"x": (6, 1_000_000)}),
        ("y[n,e] = pad(y[n-1,e]) + x[n,e]", {"x": (100_000, 256)}),
        ("y[n,e] = pad(y[n,e-1]) + x[n,e]", {"x": (32, 100_000)}),
    ],
)
def test_every_large_task_has_a_chunk_for_each_of_16_threads(text, shapes):
    assert min(chunks(text, **{name: floats(*shape) for name, shape in shapes.items()})) >= 16


@pytest.mark.parametrize(("rows", "columns"), [(1000, 1), (1_000_000, 1), (1000, 128), (20_000, 64)])
def test_so_have_the_first_and_the_last_task_of_a_scatter(rows, columns):
    count = 4_000_000 // min(columns, 4)
    found = chunks(f"y[at[n] < {rows}, e] += x[n,e]", at=integers(count), x=floats(count, columns))
    assert min(found[0], found[-1]) >= 16


@pytest.mark.parametrize(("rows", "columns"), [(1_000_000, 1), (100_000, 64)])
def test_a_large_target_is_not_copied(rows, columns):
    plan = explain(f"y[at[n] < {rows}, e] += x[n,e]", at=integers(2_000_000), x=floats(2_000_000, columns))
    assert "y in parts" not in plan and "threads share" in plan


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("h[a[i] < 1000, b[j] < 1000] += 1", {"a": integers(30_000), "b": integers(30_000)}),
        ("y[a[i] + a[j] < 1000, e] += x[i,e]*x[j,e]", {"a": integers(10_000), "x": floats(10_000, 256)}),
        ("e[b,t] = exp(sin(x[b,t])); s[b] = sum_t e[b,t]; y[b,t] = e[b,t] / s[b]", {"x": floats(200, 1_000_000)}),
        ("h[n,e] = 0.9*pad(h[n-1,e]) + x[n,e]; y[e] = mean_n h[n,e]", {"x": floats(10_000, 4096)}),
    ],
)
def test_sharing_does_not_store_a_value_for_every_point(text, inputs):
    shared = re.search(r"temporary bytes: ([\d,]+) shared", explain(text, **inputs))[1]
    assert int(shared.replace(",", "")) < 10**7


def test_a_small_call_is_not_split_and_a_new_shape_does_not_borrow_its_plan():
    kernel = tdsl.compile("y[e] = sum_n x[n,e]", backend="cython")
    small, large = normal(100, 64), normal(8000, 64)
    assert "part" not in kernel.explain(small) and "part" in kernel.explain(large)
    for _ in range(2):
        kernel(small)
    np.testing.assert_array_equal(kernel(large), tdsl.compile("y[e] = sum_m x[m,e]", backend="cython")(large))


def test_rows_and_their_column_sums_take_one_pass():
    text = """
    d[n,e] = g[n,e] * x[n,e] - mean_k x[n,k]
    gain[e] = sum_n d[n,e] * x[n,e]
    bias[e] = sum_n g[n,e]
    return d, gain, bias
    """
    x, g = normal(2001, 150), normal(2001, 150)
    assert len(chunks(text, x=x, g=g)) == 1
    d = g.astype(float) * x - x.mean(1, float, keepdims=True)
    kernel = tdsl.compile(text, backend="cython")
    for threads in (1, 16):
        with tdsl.config.override(threads=threads):
            for found, wanted in zip(kernel(x=x, g=g), (d, (d * x).sum(0), g.sum(0, float)), strict=True):
                np.testing.assert_allclose(found, wanted, atol=2e-3)


def test_so_do_rows_whose_last_statement_reads_only_intermediates():
    text = "d[n,e] = exp(g[n,e]); y[n,e] = d[n,e] / sum_k d[n,k]; bias[e] = sum_n g[n,e]; return y, bias"
    g = normal(2001, 150)
    assert len(chunks(text, g=g)) == 1
    y, bias = tdsl.compile(text, backend="cython")(g)
    np.testing.assert_allclose(y, np.exp(g) / np.exp(g).sum(1, keepdims=True), rtol=1e-5)
    np.testing.assert_allclose(bias, g.sum(0, float), atol=1e-3)


def test_split_reductions_have_their_values():
    x = normal(17_001, 19)
    wide = x.astype(float)
    np.testing.assert_allclose(run("y = max_e sum_n x[n,e]", x=x), wide.sum(0).max(), rtol=1e-5)
    np.testing.assert_allclose(
        run("y[e] = sum_n x[e,n]*v[n]", x=x.T.copy(), v=x[:, 0].copy()), wide.T @ wide[:, 0], atol=0.02
    )
    assert run("y = argmin_n(sum_e (x[n,e] - q[e])**2)", x=x, q=x[12_345]) == 12_345


def test_a_split_argmax_gives_the_first_nan_or_else_the_first_tie():
    x = np.floor(normal(20_000, 17)).clip(max=1)
    x[[19_000, 7000], 3] = np.nan
    x[:, 5], x[-1, 6] = -np.inf, 2
    np.testing.assert_array_equal(run("y[e] = argmax_n x[n,e]", x=x), x.argmax(0))


def test_a_scan_in_narrow_strips_keeps_its_order():
    x = normal(3000, 100)
    np.testing.assert_array_equal(run("y[n,e] = pad(y[n-1,e]) + x[n,e]", x=x), x.cumsum(0))


# Copied; copied and counted; sorted by row; and on many threads, single values and then rows sorted by block.
SCATTERS = [(50, 35_000, 2), (40, 9000, 17), (700, 2500, 35), (40_000, 2**17 + 5, 2), (870, 15_000, 19)]


@pytest.mark.parametrize(("rows", "count", "columns"), SCATTERS)
def test_shared_scatters_add_drop_and_keep_what_they_should(rows, count, columns):
    at, x, start = rng.integers(-3, rows + 3, count), normal(count, columns), normal(rows, columns)
    at[at == 7], start[7] = 8, -0.0
    at[: count // 3] = 9
    found = run("y[r,e] = start[r,e]; pad(y[at[n],e]) += x[n,e]", at=at, x=x, start=start)
    kept = (at >= 0) & (at < rows)
    error = abs(found - scattered(np.add, start, at[kept], x[kept]))
    assert (error <= 1e-5 * scattered(np.add, abs(start), at[kept], abs(x[kept]))).all()
    assert np.signbit(found[7]).all()


@pytest.mark.parametrize(("rows", "count", "columns"), SCATTERS)
def test_shared_scatters_check_their_subscripts(rows, count, columns):
    at = rng.integers(rows, size=count)
    at[-2] = 2**32 + 1
    with pytest.raises(tdsl.BoundsError, match=rf"{2**32 + 1}.*\b{rows}\b"):
        run(f"y[at[n] < {rows}, e] += x[n,e]", at=at, x=normal(count, columns))


@pytest.mark.parametrize("crowded", [0, 13_000, 40_000])
def test_counted_copies_stay_accurate_however_many_values_meet_in_a_part(crowded):
    at = rng.integers(300, size=40_000)
    at[:crowded] = 5
    x = np.full((len(at), 18), 0.99 * 2.0**-24, np.float32)  # in float32, each is lost beside a 1
    x[::5000] = 1
    text = "y[at[n] < 300, e] += x[n,e]"
    assert "y counted by row" in explain(text, at=at, x=x)
    np.testing.assert_allclose(run(text, at=at, x=x), scattered(np.add, np.zeros((300, 18)), at, x), rtol=1e-4)


def test_counted_copies_may_have_several_positions_row_axes_and_columns():
    a, b = rng.integers(3, size=(4000, 2)), rng.integers(4, size=2)
    x = (normal(4000, 2, 2, 16) + 1j * normal(4000, 2, 2, 16)).astype(np.complex64)
    text = "y[a[n,s] < 3, b[s] < 4, c, e] += x[n,s,c,e]"
    assert "y counted by row" in explain(text, a=a, b=b, x=x)
    wanted = scattered(np.add, np.zeros((3, 4, 2, 16), complex), (a, b), x)
    np.testing.assert_allclose(run(text, a=a, b=b, x=x), wanted, atol=1e-3)


@pytest.mark.parametrize(("shape", "columns"), [((2, 2**17), 1), ((90, 200), 17)])
def test_sorting_by_block_keeps_the_order_written(shape, columns):
    a, b, x = (
        rng.integers(30, size=shape),
        rng.integers(700 // columns, size=shape),
        normal(*shape, columns, dtype=float),
    )
    text = f"y[a[i,j] < 30, b[i,j] < {700 // columns}, e] += x[i,j,e]"
    assert "the end of each block" in explain(text, a=a, b=b, x=x)
    wanted = scattered(np.add, np.zeros((30, 700 // columns, columns)), (a, b), x)
    np.testing.assert_array_equal(run(text, a=a, b=b, x=x), wanted)


def test_a_scattered_maximum_has_the_same_nans_on_any_threads():
    at, x = rng.integers(10_000, size=2**18), normal(2**18)
    x[::99] = np.nan
    with np.errstate(invalid="ignore"):
        wanted = scattered(np.maximum, np.full(10_000, -np.inf), at, x)
    np.testing.assert_array_equal(run("y[at[n] < 10000] max= x[n]", at=at, x=x), wanted)


def test_a_scatter_of_whole_runs_is_not_sorted_value_by_value():
    text, at = "y[at[n] + k < 999999] += x[n,k]", integers(100_000)
    assert "block" in explain(text, at=at, x=floats(100_000, 8))
    assert "block" not in explain(text, at=at, x=floats(100_000, 64))


def test_threads_never_change_a_program_whose_sums_could_round_differently():
    assert "block" not in explain("y[at[n] < 99999] += sum_k x[n,k]", at=integers(10**6), x=floats(10**6, 20))


def test_a_sorted_scatter_may_have_several_positions_and_row_axes():
    at, x = rng.integers(90, size=(3, 20, 18)), rng.integers(-99, 99, (3, 20, 18, 256), np.int32)
    text = "y[b, at[b,s,t] < 90, e] max= x[b,s,t,e] + s"
    assert "the order of y" in explain(text, at=at, x=x)
    start, b = np.full((3, 90, 256), -(2**31)), np.arange(3)[:, None, None]
    wanted = scattered(np.maximum, start, (b, at), x + np.arange(20)[:, None, None])
    np.testing.assert_array_equal(run(text, at=at, x=x), np.where(wanted == start, -(2**63), wanted))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("y[t] = 0.5*pad(y[t-1]) + x[t]", "y recurs along t"),
        ("y[at[n] < 9] *= x[n] - sum_k x[k]", "the values of n may meet at one element of y"),
        ("y = sum_{i<at[0]} sum_j exp(x[j] - i)", "the reduction for y is not cut into parts"),
        ("y[i<9] = x[i]", "too little work to share"),
    ],
)
def test_explain_says_why_a_task_is_not_shared(text, reason):
    inputs = {"x": floats(10**6)} | ({"at": integers(10**6)} if "at[" in text else {})
    assert f"one thread ({reason})" in explain(text, **inputs)


def test_timing_the_chunks_runs_those_that_explain_shows():
    text, x, log = "y[e] = sum_n x[n,e]", np.ones((20_000, 64), np.float32), []
    core.runtime().log_chunks(log)
    try:
        with tdsl.config.override(threads=16):
            found = tdsl.compile(text, backend="cython")(x)
    finally:
        core.runtime().log_chunks(None)
    assert (found == 20_000).all()
    assert [len(each) // 8 for each in log] == [*chunks(text, x=x), 1]
