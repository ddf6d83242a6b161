"""A fused function gives what the plain one gives for the caller's own arrays, or refuses."""

import numpy as np
import pytest

import tdsl

LONG = np.array([[2**40 + 1, -3, 5], [7, 2**24 + 1, 0]])
BYTES = np.array([[200, 3, 7], [0, 255, 9]], np.uint8)


def swapped(x):
    row = x[0].copy()
    row[0], row[1] = row[1], row[0]
    return row


def totalled(x):
    first = total = x[0, 1] * 1
    total += x[1, 0]
    return np.stack([first, total])


def flat_copy(x):
    y = x * 1
    y.flatten()[0] = 1
    return y


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x / 3,
        lambda x: 0.1 * (x > 4),
        lambda x: x.astype(float) + x.astype("float32"),
        lambda x: x + x.astype("float32"),
        lambda x: x.mean(0) + np.std(x),
        lambda x: np.where(x > 4, 0.1, 0.3),
        lambda x: np.maximum(x, 0.1).clip(0.2, None),
        lambda x: x.clip(min=0.1),
        lambda x: x * [0.1, 0.2, 0.3],
        lambda x: x + np.int64(100),
        lambda x: x.sum(1),
        swapped,
        totalled,
        flat_copy,
    ],
)
def test_numpy_arrays_keep_numpys_dtypes_and_copies(function):
    for x in LONG, BYTES:
        np.testing.assert_allclose(tdsl.fuse(function)(x), function(x), rtol=1e-14, strict=True)


def test_tensors_and_tdsls_functions_keep_tdsls_dtypes():
    third = tdsl.fuse(lambda x: x / 3)
    assert [third(x).dtype for x in (BYTES, tdsl.tensor(BYTES), BYTES)] == ["float64", "float32", "float64"]
    assert tdsl.fuse(lambda x: tdsl.abs(x) / 3)(BYTES).dtype == "float32"


def test_a_numpy_scalar_argument_promotes_as_it_does_in_numpy():
    fused = tdsl.fuse(lambda x, n: x[0] * (n + 1))
    assert [fused(BYTES, n).tolist() for n in (1, np.int64(1))] == [[144, 6, 14], [400, 6, 14]]


def test_numpys_sort_in_place_is_refused():
    def function(x):
        y = x.copy()
        y.sort()
        return y

    with pytest.raises(tdsl.ProgramError, match=r"x = np.sort\(x\)"):
        tdsl.fuse(function)(LONG)
    assert tdsl.fuse(lambda x: x.sort())(BYTES).tolist() == [[3, 7, 200], [0, 9, 255]]


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (x * 2).std(),
        lambda x: x.transpose(0, 1),
        lambda x: x.max(dim=1)[0],
        lambda x: x.repeat(2, 1),
        lambda x: x.split(1)[0],
        lambda x: x.sort()[0],
        lambda x: x.median(),
    ],
)
def test_a_method_that_means_something_else_in_pytorch_is_refused(function):
    torch = pytest.importorskip("torch")
    with pytest.raises(tdsl.ProgramError, match="means one thing in PyTorch"):
        tdsl.fuse(function)(torch.eye(2))


def test_what_the_refusals_advise_gives_pytorchs_values():
    torch = pytest.importorskip("torch")
    x = torch.tensor(BYTES).float()
    found = tdsl.fuse(lambda x: x.swapaxes(0, 1).tile((2, 1)).std(0, ddof=1) + tdsl.max(x, 1))(x)
    torch.testing.assert_close(found, x.transpose(0, 1).repeat(2, 1).std(0) + x.max(1)[0])
    with pytest.raises(TypeError, match="sees tdsl tensors"):
        tdsl.fuse(torch.exp)(x)


def test_pytorchs_no_grad_stops_a_gradient_inside():
    torch = pytest.importorskip("torch")

    @tdsl.fuse
    def fused(x):
        with torch.no_grad():
            target = x * 2
        return (x * target).sum()

    x = torch.tensor([1.0, 3.0], requires_grad=True)
    with torch.no_grad():
        assert not fused(x).requires_grad
    fused(x).backward()
    assert x.grad.tolist() == [2, 6]


def test_a_branch_on_pytorchs_random_numbers_is_refused():
    torch = pytest.importorskip("torch")
    with pytest.raises(tdsl.ProgramError, match="use tdsl.rand"):
        tdsl.fuse(lambda x: x if torch.rand(1) < 0.5 else -x)(torch.ones(2))


def test_an_array_that_jax_makes_under_jit_is_not_kept():
    jax = pytest.importorskip("jax")
    fused, x = tdsl.fuse(lambda x: x * jax.numpy.arange(2)), jax.numpy.array([1.0, 2.0])
    assert [jax.jit(lambda x, n=n: fused(x) + n)(x).tolist() for n in (0, 1)] == [[0, 2], [1, 3]]


def test_an_augmented_assignment_leaves_a_jax_array_alone():
    jax = pytest.importorskip("jax")

    def residual(x):
        before = x
        x += 1
        return x * before

    assert tdsl.fuse(residual)(jax.numpy.array([1.0, 2.0])).tolist() == [2, 6]


@pytest.mark.parametrize("function", [lambda x: x - x.mean(), lambda x: x.std(0), lambda x: x[0]])
def test_a_method_that_means_something_else_in_pandas_is_refused(function):
    pandas = pytest.importorskip("pandas")
    with pytest.raises(tdsl.ProgramError, match="means one thing in pandas"):
        tdsl.fuse(function)(pandas.DataFrame(LONG))
