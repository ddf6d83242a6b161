"""A fused function takes each library's arrays, and joins its transformations, by being a kernel."""

import numpy as np
import pytest

import tdsl

X = np.random.default_rng(0).standard_normal((4, 6)).astype(np.float32)
EXPECTED = (X[:, 1:] * X[:, :-1]).sum(1) * 3
GRADIENT = 3 * (np.pad(X[:, 1:], [(0, 0), (0, 1)]) + np.pad(X[:, :-1], [(0, 0), (1, 0)]))


@tdsl.fuse
def lagged(x, gain):
    return (x[..., 1:] * x[..., :-1]).sum(-1) * gain


def close(found, expected):
    np.testing.assert_allclose(np.asarray(found), expected, atol=1e-5)


def test_pytorch():
    torch = pytest.importorskip("torch")
    x = torch.tensor(X, requires_grad=True)
    lagged(x, 3).sum().backward()
    close(x.grad, GRADIENT)
    x = x.detach()
    close(torch.func.vmap(torch.func.grad(lambda row: lagged(row, 3.0)))(x), GRADIENT)
    close(torch.func.jvp(lambda x: lagged(x, 3), (x,), (torch.ones_like(x),))[1], GRADIENT.sum(1))
    assert isinstance(tdsl.fuse(lambda x: tdsl.sort(x) + 1)(x), torch.Tensor)
    with pytest.raises(tdsl.ArgumentError, match="would never change"):
        tdsl.fuse(lambda x: x + torch.randn(6))(x)

    layer = torch.nn.Linear(6, 2)
    tdsl.fuse(lambda x: x @ (layer.weight * 2).T)(x).sum().backward()
    close(layer.weight.grad, [2 * X.sum(0)] * 2)


@pytest.mark.slow
def test_torch_compile():
    torch = pytest.importorskip("torch")
    x, kernel = torch.tensor(X), lagged.kernel(X, 3)
    close(torch.compile(lambda x: lagged(x + 0, 3) + 0, backend="eager")(x), EXPECTED)
    close(torch.compile(lambda x: kernel(x, 3), backend="eager", fullgraph=True)(x), EXPECTED)


def test_jax():
    jax = pytest.importorskip("jax")
    x = jax.numpy.asarray(X)
    assert isinstance(lagged(x, 3), jax.Array)
    close(jax.jit(lagged)(x, 3.0), EXPECTED)
    close(jax.vmap(jax.grad(lambda row: lagged(row, 3)))(x), GRADIENT)
    with pytest.raises(tdsl.ArgumentError, match="dropout runs outside the fused kernel"):
        jax.jit(tdsl.fuse(lambda x: x.dropout()))(x)


def test_dask():
    dask_array = pytest.importorskip("dask.array")
    close(lagged(dask_array.from_array(X, chunks=(2, 3)), 3).compute(), EXPECTED)


def test_labelled_arrays():
    pandas, xarray = pytest.importorskip("pandas"), pytest.importorskip("xarray")
    series = lagged(pandas.DataFrame(X, index=list("abcd")), 3)
    close(series, EXPECTED)
    assert list(series.index) == list("abcd")
    assert lagged(xarray.DataArray(X, dims=("row", "time")), 3).dims == ("row",)
