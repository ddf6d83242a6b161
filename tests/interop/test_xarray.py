"""Kernels on xarray and pandas objects, against those libraries' own operations."""

import numpy as np
import pytest

import tdsl

pd = pytest.importorskip("pandas")
xr = pytest.importorskip("xarray")

RANDOM = np.random.default_rng(0)
TIME, PLACE = pd.date_range("2024-01-01", periods=4, name="time"), pd.Index(list("abcd"), name="place")
X = xr.DataArray(RANDOM.uniform(1, 9, (4, 4)), [TIME, PLACE]).assign_coords(height=("place", [5, 6, 7, 8]), run=3)
W = xr.DataArray(RANDOM.uniform(1, 9, 4), [PLACE])
IDS = xr.DataArray([3, 0, 3], {"pick": [10, 20, 30]})
FRAME, WEIGHTS = X.to_pandas(), W.to_pandas()

NORM = "y[time,place] = x[time,place] * w[place] / sqrt(mean_place(x[time,place]**2) + eps)"
GATHER = "y[n,place] = x[ids[n],place]"
RECURRENCE = "y[time,place] = decay * pad(y[time-1,place]) + x[time,place]"
LOOP = "y[place<shape(x,1)] = 1.0\nfor time < shape(x,0):\n    y[place] := y[place] * x[time,place]"
STOPPING = (
    "y[...] = x[...]\nfor k < 50 while abs(y[...]**2 - x[...]) > 1e-13:\n    y[...] := (y[...] + x[...]/y[...]) / 2"
)
SEVERAL = (
    "low[time] = min_place x[time,place]; high[place] = max_time x[time,place]; total = sum_{time,place} x[time,place]"
)


@pytest.fixture(autouse=True)
def numpy_backend():
    with tdsl.config.override(backend="numpy"):
        yield


@pytest.fixture
def dask():
    """Nothing may be computed unless the test names a scheduler."""
    module = pytest.importorskip("dask")
    with module.config.set(scheduler=lambda *args, **kwargs: pytest.fail("a Dask array was computed")):
        yield module


@pytest.fixture(params=["as it is", "transposed", "lazy"])
def x(request):
    if request.param == "lazy":
        request.getfixturevalue("dask")
        return X.T.chunk(2)
    return X if request.param == "as it is" else X.T


def check(found, expected, x=X):
    assert (found.chunks is None) == (x.chunks is None)
    xr.testing.assert_allclose(found.compute(scheduler="sync"), expected)


def check_pandas(found, expected):
    if expected.ndim == 1:
        pd.testing.assert_series_equal(found, expected, check_names=False)
    else:
        pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize("eps", [0.5, xr.DataArray(0.5)])
def test_a_norm_with_a_scalar(x, eps, backend):
    found = tdsl.compile(NORM, backend=backend)(x=x, w=W, eps=eps)
    check(found, X * W / np.sqrt((X**2).mean("place") + 0.5), x)
    assert found.name == "y"


def test_a_gather(x):
    check(tdsl.run(GATHER, x=x, ids=IDS), X.isel(time=IDS).drop_vars("time"), x)


def test_a_recurrence(x):
    check(tdsl.run(RECURRENCE, x=x, decay=1.0), X.cumsum("time").assign_coords(time=TIME), x)


def test_loops(x):
    check(tdsl.run(LOOP, x), X.prod("time"), x)
    check(tdsl.run(STOPPING, x), np.sqrt(X).transpose(*x.dims), x)


def test_several_results(x):
    for found, expected in zip(tdsl.run(SEVERAL, x), (X.min("place"), X.max("time"), X.sum()), strict=True):
        check(found, expected, x)


@pytest.mark.parametrize("frame", [FRAME, FRAME.T, FRAME.rename_axis(index=None, columns=None)])
def test_pandas(frame):
    own = frame.T if frame.index.name == "place" else frame
    scale = np.sqrt((own**2).mean(axis=1) + 0.5)
    check_pandas(
        tdsl.run(NORM, x=frame, w=WEIGHTS, eps=0.5), own.mul(WEIGHTS.rename_axis(own.columns.name)).div(scale, axis=0)
    )
    check_pandas(tdsl.run(GATHER, x=frame, ids=IDS.to_pandas()), own.iloc[IDS.data].set_axis(IDS.indexes["pick"]))
    check_pandas(tdsl.run(RECURRENCE, x=frame, decay=1.0), own.cumsum())
    check_pandas(tdsl.run(LOOP, frame), own.prod())
    check_pandas(tdsl.run(STOPPING, frame), np.sqrt(frame))
    low, high, total = tdsl.run(SEVERAL, frame)
    check_pandas(low, own.min(axis=1))
    check_pandas(high, own.max())
    assert (type(total), low.name) == (np.ndarray, "low") and np.isclose(total, own.sum().sum())


def test_pandas_keeps_levels_and_holds_only_what_it_can():
    stacked = FRAME.stack()
    check_pandas(tdsl.run("y[i] = 2*x[i]", stacked), 2 * stacked)
    check_pandas(tdsl.run("c[i,j] = sum_t x[t,i]*x[t,j]", FRAME), FRAME.T @ FRAME)
    check_pandas(tdsl.run("d[t] = x[t+1] - x[t]", WEIGHTS), WEIGHTS.diff().dropna().reset_index(drop=True))
    assert type(tdsl.run("y[i,j,k] = x[i,j] * w[k]", FRAME, WEIGHTS)) is np.ndarray


def test_other_index_names_go_by_position(x):
    check(tdsl.run("y[j] = sum_i x[i,j]", x), X.sum(x.dims[0]), x)
    check(tdsl.run("y[i,j] = x[j,i]", x), X.transpose(*x.dims[::-1]), x)
    check(tdsl.einsum("ij->j", x), X.sum(x.dims[0]), x)


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = sum_time x[time,i]",
        "y[i] = sum_time x[time+1,i]",
        "p[i,j] = x[i,j]; y[place] = sum_time p[time,place]",
    ],
)
def test_a_name_in_the_wrong_place_is_refused(text):
    for given in (X.T, FRAME.T):
        with pytest.raises(tdsl.ShapeError, match="the dimension '(time|place)' is axis . of x, but the index"):
            tdsl.run(text, given)


def test_an_ellipsis_takes_the_other_dimensions(x):
    check(tdsl.run("y[...] = sum_time x[...,time]", x), X.sum("time"), x)
    check(tdsl.run("y[time,...] = pad(x[...,time-1], nan)", x), X.shift(time=1), x)


@pytest.mark.parametrize("a", [X, X.T, W, X.isel(place=0, drop=True), X.isel(time=0, place=0, drop=True)])
@pytest.mark.parametrize("b", [X.T, W, IDS, IDS[:1]])
def test_ellipses_broadcast_by_name(a, b):
    check(tdsl.run("y[...] = a[...] - b[...]", a, b), a - b)


def test_only_the_ellipses_that_meet_are_broadcast():
    series = X.isel(place=0, drop=True)
    p, q = tdsl.run("p[...] = a[...] * b[...]; q[...] = a[...] * c[...]", series, W, IDS)
    check(p, series * W)
    check(q, series * IDS)
    total, y = tdsl.run("total = sum_{...} a[...]; y[...] = b[...] * c[...]; return total, y", IDS, W, W.data)
    check(y, W * W)
    assert total == 6


def test_a_dimension_has_one_set_of_labels():
    for text in ("y[i,j] = a[i] - b[j]", "y[...] = a[...] - b[...]", "y[t] = a[t+1] * b[t+1]"):
        with pytest.raises(
            tdsl.ShapeError, match="share the dimension 'place', but their labels differ: 'a' against 'd'"
        ):
            tdsl.run(text, W, W[::-1])
        with pytest.raises(tdsl.ShapeError, match="the dimension 'place' is 4 long in a but 1 in b"):
            tdsl.run(text, W, W[:1])
    other = W[::-1].rename(place="other")
    check(tdsl.run("y[i,j] = a[i] - b[j]", W, other), W - other)


@pytest.mark.parametrize(
    ("text", "dims", "labels"),
    [
        ("y[i<2] = x[i]", "place", "ab"),
        ("y[i] = x[wrap(i+1)]", "place", "abcd"),
        ("y[i] = sum_{j<=i} x[j]", "place", "abcd"),
        ("y[i] = sum_{k<3} pad(x[i+k-1])", "place", "abcd"),
        ("y[i] = x[i]; y[0] := 0", "place", "abcd"),
        ("y[i] = x[i+1] - x[i]", "place", None),
        ("y[i] = x[3-i]", "place", None),
        ("y[i] = x[2*i]", "place", None),
        ("y[i<5] = pad(x[i])", "place", None),
        ("y[r<4] = min_n(x[n], rank=r)", "r", None),
        ("y[int64(x[n]) < 9] += 1", "dim_0", None),
        ("y[i,j] = x[i] * x[j]", "i j", "abcd"),
        ("y[place,j] = x[place] * x[j]", "place j", "abcd"),
        ("y[i,j] = x[(i, j<2)]", "i j", None),
    ],
)
def test_labels_stay_only_on_the_elements_that_they_name(text, dims, labels):
    found = tdsl.run(text, W)
    assert found.dims == tuple(dims.split())
    assert {key: "".join(each) for key, each in found.indexes.items()} == dict.fromkeys(
        found.dims * bool(labels), labels
    )
    np.testing.assert_array_equal(found, tdsl.run(text, W.data))


def test_coordinates_are_kept_as_xarray_keeps_them():
    first, last, stacked = X.isel(time=0), X.isel(time=-1), X.stack(cell=["time", "place"])
    check(tdsl.run("y[i] = a[i] - b[i]", first, last), first - last)
    check(tdsl.run("y[...] = a[...] - b[...]", X, last), X - last)
    check(tdsl.run("y[i] = 2*x[i]", stacked), 2 * stacked)
    check(tdsl.run("y[i] = a[i] * b[i]", WEIGHTS, W.drop_vars("place")), W * W)
    assert tdsl.run("y[i,j] = x[i] * x[j]", stacked).indexes["j"].tolist() == stacked.indexes["cell"].tolist()
    assert tdsl.run("y[i,j] = -x[i,j]", X.variable).identical(-X.variable)
    with pytest.raises(tdsl.DTypeError, match="x is a Dataset"):
        tdsl.run("y[i] = x[i]", W.to_dataset(name="w"))


@pytest.mark.parametrize("x", [X, X.T])
def test_derivatives_are_labelled_as_their_inputs_are(x):
    kernel, cotangent = tdsl.compile("y[time,place] = x[time,place] * w[place]"), X**2
    for given in (cotangent, cotangent.T, cotangent.data):
        found = kernel.vjp(given, {"x": x, "w": W})
        check(found["x"], (cotangent * W).transpose(*x.dims))
        check(found["w"], (cotangent * X).sum("time").drop_vars(["height", "run"]))
    for tangent in (cotangent, cotangent.T, cotangent.transpose(*x.dims).data):
        value, slope = kernel.jvp({"x": tangent}, {"x": x, "w": W})
        check(value, X * W)
        check(slope, cotangent * W)
    for call in (kernel.vjp, lambda tangent, inputs: kernel.jvp({"x": tangent}, inputs)):
        with pytest.raises(tdsl.ShapeError, match="labels differ"):
            call(cotangent[::-1], {"x": x, "w": W})


def test_gradients_of_what_was_broadcast_by_name_and_of_pandas():
    series, loss = X.isel(place=0, drop=True), tdsl.compile("loss = sum_{...} a[...] * b[...]")
    value, found = loss.value_and_grad({"a": series, "b": X.T})
    check(value, (series * X).sum())
    check(found["a"], X.sum("place"))
    check(found["b"], (series + 0 * X).T)
    check_pandas(tdsl.compile(SEVERAL).vjp({"total": 1.0}, {"x": FRAME.T})["x"], 0 * FRAME.T + 1)


def test_out_and_explain_match_by_name_too():
    kernel, buffer = tdsl.compile("y[time] = sum_place x[time,place]"), np.zeros(3)
    assert kernel(X[:3].T, out=buffer) is buffer
    np.testing.assert_allclose(buffer, X[:3].sum("place"))
    assert kernel.explain(X[:3].T).startswith(kernel.explain(X[:3].data).splitlines()[0])


@pytest.mark.parametrize(("module", "ones"), [("torch", "torch"), ("jax", "jax.numpy")])
def test_dimensions_are_matched_under_a_frameworks_transforms(module, ones):
    kernel = tdsl.compile("y[time] = sum_place x[time,place] * w[place]", backend="cython")
    scales = pytest.importorskip(ones).ones((2, 4))
    found = pytest.importorskip(module).vmap(lambda w: kernel(X.T.astype(np.float32), w))(scales)
    np.testing.assert_allclose(np.asarray(found), [X.sum("place")] * 2, rtol=1e-6)


@pytest.mark.parametrize("module", ["torch", "jax.numpy", "tdsl"])
def test_another_frameworks_results_lose_added_axes_and_its_gradients_are_in_their_inputs_order(module):
    scale = pytest.importorskip(module).full((1,), 2.0)
    _, z = tdsl.run("y[...] = w[...] * x[...]; z[...] = w[...] * s[0]; return y, z", w=W, x=X.T, s=scale)
    np.testing.assert_allclose(np.asarray(z), 2 * W.data, rtol=1e-6)
    found = tdsl.compile("y[time] = sum_place x[time,place]**2 * s[0]").vjp(np.ones(4), {"x": X.T, "s": scale})
    np.testing.assert_allclose(np.asarray(found["x"]), 4 * X.T.data, rtol=1e-6)


def test_a_bare_dask_array_keeps_a_call_lazy(dask):
    lazy = pytest.importorskip("dask.array").from_array(W.data, chunks=2)
    check(tdsl.run("y[i] = a[i] * b[i]", W, lazy), W * W, W.chunk())
    np.testing.assert_allclose(tdsl.run("y[i] = a[i] * b[i]", WEIGHTS, lazy).compute(scheduler="sync"), W * W)


@pytest.mark.parametrize(
    "call",
    [
        tdsl.sum,
        tdsl.tensor,
        tdsl.zeros_like,
        lambda x: tdsl.stack([x, x]),
        lambda x: tdsl.tensor([x, x]),
        lambda x: tdsl.ones(4).add(x),
        lambda x: tdsl.ones(4)[x > 2],
        lambda x: tdsl.ones(4).reshape((x[0].astype(int), -1)),
        lambda x: tdsl.run("y[j] = sum_i x[i,j]", [x, x]),
        lambda x: tdsl.run("y[i] = a[i] * b[i]", x, tdsl.ones(4)),
        lambda x: tdsl.compile("y = sum_i x[i]").value_and_grad({"x": x}),
    ],
)
def test_nothing_computes_a_dask_array_unasked(dask, call):
    for lazy in (W.chunk(2), W.chunk(2).data):
        with pytest.raises(tdsl.ArgumentError, match="Dask"):
            call(lazy)
