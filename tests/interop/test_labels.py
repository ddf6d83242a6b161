"""pandas and xarray objects, and other arrays that carry more than their elements."""

import numpy as np
import pytest

import tdsl

pd = pytest.importorskip("pandas")
xr = pytest.importorskip("xarray")

A = pd.Series([1.0, 2.0, 3.0], list("abc"))
B = pd.Series([10.0, 20.0, 30.0], list("abc"))
SHUFFLED, OTHER = B[list("acb")], B.set_axis(list("xyz"))
FRAME = pd.DataFrame(np.arange(9.0).reshape(3, 3), list("xyz"), list("abc"))
GRID = xr.DataArray(FRAME.to_numpy(), {"row": list("xyz"), "column": list("abc")})


@pytest.fixture(autouse=True)
def numpy_backend():
    with tdsl.config.override(backend="numpy"):
        yield


def program(text):
    return lambda a, b: tdsl.run(text, a=a, b=b)


DOT = "y = sum_i a[i]*b[i]"
SQUARES = "y[i<3] = 0.0\nfor t < 3:\n    y[t] := a[t]**2"
PAIRING = {
    **{
        text: program(text)
        for text in [
            DOT,
            "y[...] = a[...] + b[...]",
            "y[t] = a[t+1] * b[t+1]",
            "p[i] = 2*a[i]; q[j] = -b[j]; y = sum_k p[k]*q[k]",
            "y[i] = a[i]; y[j] += b[j]",
            "y[int64(a[n]) < 4] += b[n]",
            "y[i] = b[i] * sum_{j<=i} a[j]",
            "y[i] = b[i] + sum_{k<3} pad(a[i+k-1])",
            "y[i<2] = a[int64(i > 0)] * b[int64(i > 0)]",
            "y[i] = a[i] * b[2-i]",
            "y = a[1] - b[1]",
            "y[i] = a[i]; y[i>0] := b[i]",
            "y[i] = a[i]; y[i] := y[i] * b[i]",
            "y[i<4] = 0.0; y[int64(a[n])] := b[n]",
            "y[i<3, j<3] = a[i]; y[i, j < int64(b[i]) // 10] := 0",
            "y = 0.0\nfor t < 3:\n    v = a[t]\n    y += v * b[t]",
            "y = 0.0\nfor t < 3 while a[t] < 3:\n    y += b[t]",
            "y[i] = a[i]\nfor k < 3 while b[i] > 10*k:\n    y[i] += 1",
            "y[i<3] = 0.0\nfor t < 3:\n    y[t] := a[t]\nz[i] = y[i] * b[i]",
            "y[i<3] = 0.0; u[i] = y[i]; v[i] = y[i]\nfor k < 3:\n    y[i] += u[i] * b[i]; u[i] := v[i]; v[i] := a[i]",
            "y = sum_{n if a[n] > 1} b[n]",
            "y = max_{n if a[n] > 1}(b[n], rank=1)",
            "y[i] = b[i] * max_{j<=i}(a[j], rank=0)",
        ]
    },
    "out=": lambda a, b: tdsl.run(DOT, a, b, out=np.zeros(())),
    "beside a tensor": lambda a, b: tdsl.run("y = sum_i a[i]*b[i]*c[i]", a, b, tdsl.ones(3)),
    "a list": lambda a, b: tdsl.run("y[j] = sum_i x[i,j]", [a, b]),
    "in a list": lambda a, b: tdsl.run("y[j] = sum_i x[i,j]*b[j]", [a, a], b),
    "einsum": lambda a, b: tdsl.einsum("i,i", a, b),
    "value_and_grad": lambda a, b: tdsl.compile(DOT).value_and_grad({"a": a, "b": b})[0],
    "a cotangent": lambda a, b: tdsl.compile("y[i] = a[i]**2").vjp(b, {"a": a})["a"],
    "a loop's cotangent": lambda a, b: tdsl.compile(SQUARES).vjp(b, {"a": a})["a"],
    "cotangents": lambda a, b: tdsl.compile("y[i] = x[i]; z[i] = 2*x[i]").vjp((a, b), {"x": np.ones(3)})["x"],
    "add": tdsl.add,
    "keywords": lambda a, b: tdsl.multiply(a=a, b=b),
    "dot": tdsl.dot,
    "mse_loss": tdsl.mse_loss,
    "cosine_similarity": lambda a, b: tdsl.cosine_similarity(a, b, dim=0),
    "cross_entropy": tdsl.cross_entropy,
    "stack": lambda a, b: tdsl.stack([a, b]),
    "add_n": lambda a, b: tdsl.add_n([a, b]),
    "tensor": lambda a, b: tdsl.tensor([a, b]),
    "a method": lambda a, b: tdsl.ones(3).clip(a, b),
    "np.where": lambda a, b: np.where(tdsl.tensor([True, False, True]), a, b),
    "segments": lambda a, b: tdsl.unsorted_segment_sum(b, a.astype(int), 4),
    "bincount": lambda a, b: tdsl.bincount(a.astype(int), b),
    "shuffle": lambda a, b: tdsl.shuffle(a, b, seed=0)[1],
}


@pytest.mark.parametrize("name", PAIRING)
@pytest.mark.parametrize("kind", [pd.Series, lambda series: xr.DataArray(series, dims="x")], ids=["pandas", "xarray"])
def test_labels_that_agree_work_and_others_are_refused(name, kind):
    call = PAIRING[name]
    np.testing.assert_array_equal(call(kind(A), kind(B)), call(A.to_numpy(), B.to_numpy()))
    with pytest.raises(tdsl.ShapeError, match="labels differ: '[bc]' against '[bc]'"):
        call(kind(A), kind(SHUFFLED))


@pytest.mark.parametrize(
    "call",
    [program("p[...] = 2*a[...]; y[...] = p[...] - b[...]"), tdsl.subtract, lambda a, b: tdsl.einsum("...,...", a, b)],
)
def test_one_label_is_not_broadcast_over_others(call):
    with pytest.raises(tdsl.ShapeError, match="whose only label is 'x', would be paired with all 3 labels"):
        call(FRAME[:1], FRAME)
    np.testing.assert_array_equal(call(FRAME[:1].squeeze(), FRAME), call(FRAME.values[:1], FRAME.values))


def test_shifted_and_shorter_labels_are_refused():
    for call in (program(DOT), tdsl.subtract):
        with pytest.raises(tdsl.ShapeError, match="'b' against 'a'"):
            call(A[1:], A[:-1])
    growth = program("step[t] = a[t+1] - a[t]; y[t] = step[t] / b[t]")
    assert growth(A, B[1:]).tolist() == [1 / 20, 1 / 30]
    with pytest.raises(tdsl.ShapeError, match="labels differ"):
        growth(A, SHUFFLED[1:])


@pytest.mark.parametrize(
    "call",
    [
        program("y[i,j] = a[i] - b[j]"),
        program("y[i] = a[i] / sum_i b[i]"),
        program("y[n] = b[int64(a[n]) - 1]"),
        program("y[i] = a[i]; y[i] := b[i] + sum_j y[j]"),
        program("y[i,j] = a[i] - b[j]; y[i, j>i] := 0"),
        program("y[r<3] = max_n(a[n], rank=r) * b[r]"),
        program("y[i] = a[i]\nfor t < 3:\n    y[i] *= b[t]"),
        program("y = 0.0; z = 0.0\nfor t < 3:\n    y += a[t]; z += b[t]"),
        lambda a, b: tdsl.run("y[i] = sum_k a[i+k] * w[k]", a, b[:2]),
        lambda a, b: tdsl.concat([a, b]),
        lambda a, b: tdsl.gather(b, a.astype(int) - 1),
        tdsl.outer,
        tdsl.searchsorted,
    ],
)
def test_axes_that_are_not_paired_may_have_any_labels(call):
    for b in (SHUFFLED, OTHER):
        np.testing.assert_array_equal(call(A, b), call(A.to_numpy(), b.to_numpy()))


@pytest.mark.parametrize(
    "product",
    [program("y[i] = sum_j a[i,j]*b[j]"), tdsl.matmul, lambda a, b: tdsl.matmul(a.T, b, transpose_a=True)],
)
def test_a_frame_meets_a_series_along_its_columns(product):
    assert product(FRAME, B).tolist() == (FRAME @ B).tolist()
    with pytest.raises(tdsl.ShapeError, match="'a' against 'x'"):
        product(FRAME, OTHER)


def test_a_loss_pairs_rows_with_targets_and_columns_with_weights():
    target = pd.Series([0, 2, 1], FRAME.index)
    assert tdsl.cross_entropy(FRAME, target, B) == tdsl.cross_entropy(FRAME.values, target.values, B.values)
    for others in ((target[::-1],), (target, SHUFFLED)):
        with pytest.raises(tdsl.ShapeError, match="labels differ"):
            tdsl.cross_entropy(FRAME, *others)


@pytest.mark.parametrize("call", [program("y[i,j] = a[i,j] + b[i,j]"), tdsl.add, lambda a, b: tdsl.concat([a, b])])
def test_transposed_dimensions_are_refused(call):
    for grid in (GRID, GRID.drop_vars(GRID.dims), GRID.variable, xr.DataArray(GRID.data)):
        np.testing.assert_array_equal(call(grid, grid.copy()), call(grid.data, grid.data))
        with pytest.raises(tdsl.ShapeError, match="would be paired with the dimension"):
            call(grid, grid.T)


def test_dimensions_may_follow_the_program():
    bare, unnamed = GRID.drop_vars(GRID.dims), xr.DataArray(GRID.data)
    product = program("y[i,j] = sum_k a[i,k] * b[k,j]")
    np.testing.assert_array_equal(product(GRID, GRID.T), GRID.data @ GRID.data.T)
    for square in (product(bare, bare), product(unnamed, unnamed + 0)):
        np.testing.assert_array_equal(square, GRID.data @ GRID.data)


@pytest.mark.parametrize("module", ["torch", "jax.numpy", "dask.array"])
def test_labels_count_beside_any_framework(module):
    c, kernel = pytest.importorskip(module).ones(3), tdsl.compile("y = sum_i a[i]*b[i]*c[i]")
    assert np.asarray(kernel(A, B, c)) == 140
    with pytest.raises(tdsl.ShapeError, match="labels differ"):
        kernel(A, SHUFFLED, c)


def test_a_labelled_buffer_is_refused():
    for buffer in (SHUFFLED.copy(), xr.DataArray(SHUFFLED.copy())):
        with pytest.raises(tdsl.ArgumentError, match="must be an array"):
            tdsl.run("y[i] = a[i]", A, out=buffer)


def test_an_assignment_pairs_its_index_with_its_values():
    x, at = tdsl.zeros(4), A.astype(int)
    x[at] = B
    assert x.tolist() == [0, 10, 20, 30]
    with pytest.raises(tdsl.ShapeError, match="labels differ"):
        x[at] = SHUFFLED


@pytest.mark.parametrize("read", [lambda x: tdsl.run("y[...] = x[...]", x), tdsl.tensor])
def test_nullable_columns_are_numbers(read):
    frame = pd.DataFrame({"n": pd.array([1, None], "Int64"), "f": pd.array([None, 0.5], "Float32"), "b": [True, False]})
    np.testing.assert_array_equal(read(frame), [[1, np.nan, 1], [np.nan, 0.5, 0]])
    whole = pd.DataFrame({"n": pd.array([2**53 + 1], "Int64"), "m": [2]})
    assert np.asarray(read(whole)).tolist() == [[2**53 + 1, 2]]
    with pytest.raises(tdsl.DTypeError, match=r"(?s)the column 'name' of .*select_dtypes"):
        read(frame.assign(name=["x", "y"]))
    with pytest.raises(tdsl.DTypeError, match="fillna"):
        read(pd.Series([True, None], dtype="boolean"))


@pytest.mark.parametrize("kind", ["csr_matrix", "coo_array"])
def test_a_sparse_matrix_is_told_what_to_write(kind):
    matrix = getattr(pytest.importorskip("scipy.sparse"), kind)(GRID.data)
    for call in (lambda x: tdsl.run("y[i] = sum_j x[i,j]", x), lambda x: tdsl.einsum("ij->i", x), tdsl.sum):
        with pytest.raises(tdsl.DTypeError, match=r"(?s)scipy\.sparse.*toarray") as refusal:
            call(matrix)
    text, coo = str(refusal.value).partition("such as ")[2], matrix.tocoo()
    found = tdsl.run(text, row=coo.row, col=coo.col, data=coo.data, rows=3, x=np.ones(3))
    assert found.tolist() == GRID.data.sum(1).tolist()


def test_a_mask_is_never_dropped():
    masked, w = np.ma.masked_equal([0, 1], 1), tdsl.ones(2, requires_grad=True)
    for call in (lambda: w[masked], lambda: w + masked, lambda: (w * 2).backward(masked), lambda: w.norm(masked[1])):
        with pytest.raises(tdsl.TdslError, match="masked"):
            call()
