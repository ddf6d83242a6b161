"""Kernels on Dask arrays, in one process."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest

import tdsl

da = pytest.importorskip("dask.array")
import dask  # noqa: E402

from tests.differential.cases import generate  # noqa: E402
from tests.interop.chunking import chunked, problem  # noqa: E402

X = np.random.default_rng(0).normal(size=(12, 10))


@pytest.fixture(autouse=True)
def in_this_thread():
    with dask.config.set(scheduler="synchronous"), tdsl.config.override(backend="numpy"):
        yield


def check(found, expected, blocks=None):
    assert isinstance(found, da.Array)
    assert blocks is None or found.numblocks == blocks
    np.testing.assert_allclose(found.compute(), np.asarray(expected), atol=1e-12, strict=True)


def widest_block(result, monkeypatch):
    """The most elements that the kernel is handed in one array."""
    from tdsl.interop.dask.blocks import Block

    sizes, run = [], Block.run
    monkeypatch.setattr(Block, "run", lambda *args: sizes.extend(part.size for part in args[2]) or run(*args))
    result.compute()
    return max(sizes)


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(100, 600), marks=pytest.mark.slow)], ids=str)
def test_generated_programs_match_the_single_machine(seeds):
    assert not [f"seed {seed}: {found}" for seed in seeds if (found := problem(generate(seed), "numpy"))]


def test_under_query_planning():
    """Dask reads that setting once, on import. It then has no masked arrays and no boolean indexing to refuse."""
    chosen = "not (query_planning or refused_by_name or any_stride)"
    command = [sys.executable, "-m", "pytest", "-qx", __file__, "-m", "not slow", "-k", chosen]
    run = subprocess.run(command, env=os.environ | {"DASK_ARRAY__QUERY_PLANNING": "True"}, capture_output=True)
    assert not run.returncode, run.stdout.decode()


def test_inputs_may_be_chunked_across_each_other():
    x = np.arange(900.0).reshape(30, 30)
    ids = da.from_array(np.zeros((30, 30), int), chunks=(30, 1))
    check(tdsl.run("y[i,j] = x[ids[i,j], j]", da.from_array(x, chunks=(1, 30)), ids), np.tile(x[0], (30, 1)))


def test_nothing_is_computed_until_asked():
    def fail(block):
        raise ZeroDivisionError

    y = tdsl.run("y[i] = sum_j x[i,j]", da.from_array(X, chunks=4).map_blocks(fail, meta=X))
    assert (y.shape, y.dtype) == ((12,), X.dtype)
    with pytest.raises(ZeroDivisionError):
        y.compute()


@pytest.mark.parametrize("op", "sum prod mean max min any all argmax argmin logsumexp".split())  # noqa: SIM905
def test_every_reduction_runs_along_a_chunked_axis(op, monkeypatch):
    x = X.round()  # with ties
    x[3, [4, 8]], x[5], x[7, 6] = np.nan, -np.inf, np.inf
    found = tdsl.run(f"y[i] = {op}_j(x[i,j])", da.from_array(x, chunks=(4, 1)))
    with np.errstate(invalid="ignore"):
        check(found, (np.logaddexp.reduce if op == "logsumexp" else getattr(np, op))(x, axis=1), (3,))
    assert widest_block(found, monkeypatch) == 4


@pytest.mark.parametrize("text", ["c[i,j] = sum_k a[i,k] * b[k,j]", "c[i,j] += a[i,k] * b[k,j]"])
def test_inputs_may_be_chunked_differently(text):
    check(tdsl.run(text, da.from_array(X, chunks=(5, 3)), da.from_array(X.T, chunks=(4, 6))), X @ X.T, (3, 2))


@pytest.mark.parametrize("mode", ["pad", "edge", "wrap", "reflect", "symmetric"])
def test_stencils_exchange_halos(mode, monkeypatch):
    element = "pad(x[i+u-2, j+v-1])" if mode == "pad" else f"x[{mode}(i+u-2), {mode}(j+v-1)]"
    kernel, w = tdsl.compile(f"y[i,j] = sum_{{u,v}} {element} * w[u,v]"), X[:4, :3]
    padded = np.pad(X, ((2, 1), (1, 1)), "constant" if mode == "pad" else mode)
    expected = (np.lib.stride_tricks.sliding_window_view(padded, w.shape) * w).sum((2, 3))
    found = kernel(da.from_array(X, chunks=(4, 5)), w)
    check(found, expected, (3, 2))
    check(kernel(da.from_array(X, chunks=1), w), expected)
    assert widest_block(found, monkeypatch) <= 8 * 7


@pytest.mark.parametrize("mode", ["pad", "edge", "wrap", "reflect", "symmetric"])
def test_any_stride_and_shift_under_any_chunks(mode):
    rng, x = np.random.default_rng(1), np.arange(1, 24)
    element = "pad(x[stride*i + k + shift])" if mode == "pad" else f"x[{mode}(stride*i + k + shift)]"
    kernel, padded = tdsl.compile(f"y[i<n, k<2] = {element}"), np.pad(x, 99, "constant" if mode == "pad" else mode)
    for stride, shift, n in itertools.product([-1, 1, 3], [-30, -3, 0, 2], [7, 23]):
        expected = padded[99 + stride * np.arange(n)[:, None] + np.arange(2) + shift]
        check(kernel(x=chunked(x, rng), stride=stride, shift=shift, n=n), expected)


@pytest.mark.parametrize(
    ("text", "expected", "blocks"),
    [
        ("y[i,j] = x[i,j] + 100*i + j + len(i)", X + 100 * np.arange(12)[:, None] + np.arange(10) + 12, (3, 2)),
        ("y[(i,j)] = x[i,j]", X.ravel(), (3,)),
        ("y[h,d,j] = x[(h,d<2),j]", X.reshape(6, 2, 10), (3, 1, 2)),
        ("y[i<10] = x[i,i]", X.diagonal(), (3,)),
        ("y[j] = sum_{3<=i<11} x[i,j]", X[3:11].sum(0), (2,)),
        ("y[i,j] = exp(x[i,j]) / sum_k exp(x[i,k])", np.exp(X) / np.exp(X).sum(1, keepdims=True), (3, 2)),
        ("y[i,j] = pad(y[i-1,j]) + x[i,j]", X.cumsum(0), (1, 2)),
        ("y[i,j] = sum_{k<=j} x[i,k]", X.cumsum(1), (3, 1)),
        ("y[i<12,j] = x[(5*i) % 12, j]", X[5 * np.arange(12) % 12], (1, 2)),
        ("y[i % 3 < 3, j] += x[i,j] + 0*x[i,0]", X.reshape(4, 3, 10).sum(0), (1, 2)),
    ],
)
def test_an_axis_stays_chunked_where_it_can(text, expected, blocks):
    check(tdsl.run(text, da.from_array(X, chunks=(4, 5))), expected, blocks)


def test_types_are_those_of_the_whole_call():
    kernel = tdsl.compile("half[i] = n[i] / 2; wide[i] = b[i] + b[i]; average = mean_i wide[i]; y[i] = h[i]")
    inputs = {"n": np.arange(6), "b": np.full(6, 200, np.uint8), "h": np.ones(6, np.float16)}
    found = kernel(**{name: da.from_array(array, chunks=4) for name, array in inputs.items()})
    check(found.half, np.arange(6, dtype=np.float32) / 2)
    check(found.average, np.float32(400))
    check(found.y, inputs["h"])


def test_a_bounds_error_names_the_position_in_the_whole_array():
    y = tdsl.run("y[i] = x[i] + (x[i+1] if i > 0 else 0)", da.arange(12, chunks=4))
    assert y[:8].compute().tolist() == [0, *range(3, 16, 2)]
    with pytest.raises(tdsl.BoundsError, match="subscript 12 is outside x, whose axis 0 is 12 long"):
        y.compute()


def test_what_cannot_run_is_refused_by_name():
    double, x = tdsl.compile("y[i] = 2*x[i]"), da.arange(6, chunks=3)
    with pytest.raises(tdsl.ShapeError, match=r"x\.compute_chunk_sizes"):
        double(x[x > 2])
    with pytest.raises(tdsl.ArgumentError, match="cannot fill out="):
        double(x, out=np.zeros(6, int))
    with pytest.raises(tdsl.ArgumentError, match="has no values yet"):
        double.explain(x)
    with pytest.raises(tdsl.ShapeError, match=r"a block of x has shape \(2,\), but its chunks promise \(3,\)"):
        double(x.map_blocks(lambda block: block[1:])).compute()
    with pytest.raises(tdsl.DTypeError, match="a block of x is float64, but the Dask array promises int64"):
        double(x.map_blocks(np.sqrt, dtype=int)).compute()
    with pytest.raises(tdsl.DTypeError, match="x is a masked array"):
        double(da.ma.masked_equal(x, 1)).compute()


def test_an_adjoint_and_einsum_take_dask_arrays():
    x = np.arange(12.0).reshape(3, 4)
    lazy = da.from_array(x, chunks=2)
    adjoint = tdsl.compile("y[i] = sum_j x[i,j]**2").adjoint({"x": x})
    np.testing.assert_array_equal(adjoint(x=lazy, d_y=x[:, 0]).compute(), 2 * x * x[:, :1])
    np.testing.assert_array_equal(tdsl.einsum("ij,kj", lazy.astype("i1"), lazy > 5).compute(), x @ (x > 5).T)
