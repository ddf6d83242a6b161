"""The object: its data, indexing, operators and protocols."""

import copy
import operator
import pickle

import numpy as np
import pytest

import tdsl

OPERATORS = "add sub mul floordiv mod pow and_ or_ xor lshift rshift lt le gt ge eq ne"
GRID = np.arange(24.0).reshape(2, 3, 4)
INDICES = [
    1,
    (1, 2, 3),
    (..., None, slice(None, None, -2)),
    (),
    [1, 1, 0],
    np.array([-1, 0, -1]),
    (slice(None), [0, 2, 2], [1, 3, 3]),
    GRID % 5 == 0,
    True,
]


def test_an_array_is_shared_and_python_data_gets_the_default_dtypes():
    array = np.zeros(3)
    tdsl.tensor(array)[1] = 5
    assert array.tolist() == [0, 5, 0]
    given = [1.5, 1, True, 1j, "a", [], [1, 2.5], [array, array], np.float64(1), array.astype(">i2")]
    want = "float32 int64 bool complex64 string float32 float32 float64 float64 int16"
    assert [tdsl.tensor(data).type for data in given] == want.split()
    assert tdsl.tensor([0.1], "float64").item() == 0.1
    assert tdsl.tensor([2**62 + 1], "int64").item() == 2**62 + 1
    assert tdsl.tensor([-1.9, 1e30], "int8").tolist() == [-1, 127]
    assert tdsl.tensor([tdsl.tensor(1.0), tdsl.tensor(2.0)]).tolist() == [1, 2]


@pytest.mark.parametrize(
    "make",
    [
        lambda: tdsl.tensor(None),
        lambda: tdsl.tensor([1, None]),
        lambda: tdsl.tensor([1, "a"]),
        lambda: tdsl.tensor({"a": 1}),
        lambda: tdsl.tensor([2**70]),
        lambda: tdsl.tensor([300], "uint8"),
        lambda: tdsl.tensor([1j], "float32"),
        lambda: tdsl.tensor(np.ma.masked_array([1.0])),
        lambda: tdsl.tensor([1], requires_grad=True),
        lambda: tdsl.tensor([tdsl.ones(2, requires_grad=True)]),
        lambda: tdsl.ones(2, "int8") + 300,
        lambda: tdsl.ones(2, "bool") - True,
        lambda: tdsl.ones(2) & 1,
        lambda: tdsl.ones((10**9, 10**9)),
        lambda: tdsl.ones(2)[2],
        lambda: tdsl.ones(2)[0, 0],
        lambda: tdsl.ones(2)[0.5],
        lambda: tdsl.ones(2)[::0],
        lambda: bool(tdsl.ones(2)),
        lambda: iter(tdsl.ones(())),
        lambda: tdsl.ones(2).expand(3, 2).add_(1),
        lambda: operator.setitem(tdsl.ones(2), ..., [1, 2, 3]),
    ],
)
def test_refusals(make):
    with pytest.raises(tdsl.TdslError):
        make()


@pytest.mark.parametrize("index", INDICES, ids=range(len(INDICES)))
def test_indexing_and_assignment_are_numpys(index):
    x, want = tdsl.tensor(GRID.copy(), requires_grad=True), GRID.copy()
    picked = x[index]
    assert picked.tolist() == GRID[index].tolist()
    picked.sum().backward()
    assert x.grad.numpy().ravel().tolist() == np.bincount(GRID[index].ravel().astype(int), minlength=24).tolist()
    x.detach()[index] = want[index] = -1
    assert x.tolist() == want.tolist()


def test_views_share_memory_even_at_rank_0():
    x = tdsl.zeros((2, 3))
    for row in x.T:
        row[0].add_(1)
    x.reshape(-1)[5] = 7
    x[x == 0] += 2
    assert x.tolist() == [[1, 1, 1], [2, 2, 7]]
    assert x.T.stride() == (1, 3)
    assert x.T.data.tolist() == [1, 2, 1, 2, 1, 7]


@pytest.mark.parametrize("name", OPERATORS.split())
def test_operators_from_either_side(name):
    function, a, b = getattr(operator, name), np.array([1, 5, 9]), np.array([[2], [5]])
    for left, right in [(a, b), (a, 3), (3, b)]:
        want = function(left, right).tolist()
        if isinstance(left, np.ndarray):
            assert function(tdsl.tensor(left), right).tolist() == want
        result = function(left, tdsl.tensor(right))
        assert isinstance(result, tdsl.Tensor)
        assert result.tolist() == want


def test_other_python_protocols():
    x = tdsl.tensor([[1.0, -2.0]])
    assert (x @ x.T).item() == 5
    assert (-x).tolist() == [[-1, 2]]
    assert (~(x > 0)).tolist() == [[False, True]]
    assert -2 in x
    assert (x == None) is False  # noqa: E711
    assert {x: "found"}[x] == "found"
    assert [10, 20][tdsl.tensor(1)] == 20
    assert f"{x.sum():.2f}" == "-1.00"
    z = tdsl.tensor([1 + 2j])
    z.imag[0] = 5
    assert (z.real.item(), complex(z)) == (1, 1 + 5j)


def test_numpy_functions():
    x = tdsl.tensor([[1.0, 4.0]], requires_grad=True)
    np.sum(np.sqrt(x) + np.ones(2, "float32"), axis=1).backward()
    assert x.grad.tolist() == [[0.5, 0.25]]
    assert np.shape(x) == (1, 2)
    with pytest.raises(tdsl.ArgumentError, match="numpy.diff"):
        np.diff(x)
    assert np.diff(x.detach()).tolist() == [[3]]
    assert np.add.reduce(x.detach(), 1).tolist() == [5]
    assert np.concatenate([x, np.zeros((1, 2), "float32")]).shape == (2, 2)
    total = np.zeros((1, 2))
    total += x.detach()
    assert total.tolist() == [[1, 4]]


def test_dlpack_shares_memory():
    x = tdsl.zeros(2)
    assert np.shares_memory(np.from_dlpack(x), x.numpy())
    torch = pytest.importorskip("torch")
    torch.from_dlpack(x)[0] = 3
    assert x.tolist() == [3, 0]
    assert tdsl.tensor(torch.ones(2)).tolist() == [1, 1]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_pickle_keeps_the_values_and_the_gradient(duplicate):
    x = tdsl.tensor([1.0, 2.0], requires_grad=True)
    (x * x).sum().backward()
    y = duplicate(x)
    assert (y.tolist(), y.requires_grad, y.grad.tolist()) == ([1, 2], True, [2, 4])
    assert not np.shares_memory(x.numpy(), y.numpy())


def test_a_later_pickle_format_is_refused():
    restore, (version, fields) = tdsl.ones(1).__reduce__()
    with pytest.raises(tdsl.ArgumentError, match="later tdsl"):
        restore(version + 1, fields)


def test_printing():
    assert repr(tdsl.tensor([[1, 2], [3, 4]])) == "tensor([[1, 2],\n        [3, 4]], dtype=int64)"
    assert repr(tdsl.tensor(0.5, requires_grad=True)) == "tensor(0.5, dtype=float32, requires_grad=True)"
    assert "shape=(2, 0)" in repr(tdsl.ones((2, 0)))
    page = tdsl.tensor([np.nan, *range(5000)])._repr_html_()
    assert "max 4999" in page
    assert "1 NaN" in page
    assert len(page) < 400
    assert "&lt;i&gt;" in tdsl.tensor(["<i>"])._repr_html_()
