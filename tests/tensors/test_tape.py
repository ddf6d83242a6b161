"""Gradients through the tape, writes, and ops that users define."""

import weakref

import numpy as np
import pytest

import tdsl


def leaf(*values):
    return tdsl.tensor(values, "float64", requires_grad=True)


def test_gradients_accumulate_and_clear():
    w = leaf(1, 2)
    for _ in range(2):
        (w * w + w).sum().backward()
    assert w.grad.tolist() == [6, 10]
    with tdsl.no_grad():
        same = w
        w -= 0.5 * w.grad
        assert not (w * 2).requires_grad
        assert not w[0].requires_grad
    w.grad = None
    assert (w is same, w.tolist(), w.grad, w.requires_grad) == (True, [-2, -3], None, True)


def test_each_grad_is_contiguous_and_has_memory_of_its_own():
    a, b, cotangent = tdsl.ones((2, 3), "float16", True), tdsl.ones((2, 3), "float16", True), np.ones((3, 2), "float16")
    a.T.backward(cotangent)
    b.copy().reshape(3, 2).backward(cotangent)
    for grad in (a.grad, b.grad):
        assert (grad.type, grad.stride()) == ("float16", (3, 1))
        assert not np.shares_memory(grad.numpy(), cotangent)


def test_a_long_chain_needs_no_stack():
    x = y = leaf(1)
    for _ in range(30_000):
        y = y.copy()
    y.backward()
    assert x.grad.tolist() == [1]
    for _ in range(30_000):
        y = y.copy()
    del y


def test_the_graph_is_freed():
    hidden = leaf(1, 2).exp()
    memory, loss = weakref.ref(hidden.numpy()), (hidden * hidden).sum()
    del hidden
    assert memory() is not None
    loss.backward()
    assert memory() is None
    with pytest.raises(tdsl.ArgumentError, match="already"):
        loss.backward()


@pytest.mark.parametrize(
    "overwrite",
    [
        lambda x: x.add_(1),
        lambda x: x.detach().__setitem__(0, 9),
        lambda x: x.reshape(2, 1)[1].neg_(),
        lambda x: tdsl.run("y[i] = 2 * x[i]", x, out=x),
        lambda x: np.exp(x, out=x),
    ],
)
def test_overwriting_what_backward_needs_is_refused(overwrite):
    w, other, x = leaf(1, 2), leaf(1), tdsl.tensor([3.0, 4.0], "float64")
    loss = (w * x).sum() + other.sum()
    overwrite(x)
    with pytest.raises(tdsl.ArgumentError, match="multiply needs was overwritten"):
        loss.backward()
    assert other.grad is None


def test_overwriting_what_backward_does_not_need_is_fine():
    w, x = leaf(1, 2), tdsl.ones(2)
    loss = (w + x).sum()
    x += 1
    loss.backward()
    assert w.grad.tolist() == [1, 1]


def test_writes_have_gradients_through_every_view():
    w = leaf(2, 3)
    grid = tdsl.zeros((2, 2), "float64")
    column = grid.T[1]  # older than the writes
    grid[0] = w
    grid[1, [1, 1]] = 10 * w  # the last one stays
    grid[0] *= grid[0]
    grid += w
    assert column.tolist() == [3**2 + 3, 30 + 3]
    (column * [1, 100]).sum().backward()
    assert w.grad.tolist() == [0, (2 * 3 + 1) + 100 * (10 + 1)]


def test_an_overwritten_element_gets_no_gradient():
    w = leaf(1, 2, 3)
    y = w * 2
    y.unsqueeze_(0)[0, 1] = 0
    y.sum().backward()
    assert w.grad.tolist() == [2, 0, 2]


def test_refusals():
    w = leaf(1, 2)
    refusals = {
        "no_grad": lambda: w[0].add_(1),
        "needs one element": lambda: (w * 2).backward(),
        r"cotangent has shape \(3,\)": lambda: (w * 2).backward([1, 2, 3]),
        "not computed from": lambda: w.detach().sum().backward(),
        "rfft has no gradient": lambda: tdsl.rfft(w)[:1].backward(),
        "complex": lambda: (w * 1j).abs().sum().backward(),
        "out=": lambda: tdsl.run("y[i] = x[i]", w, out=np.zeros(2)),
    }
    for message, refused in refusals.items():
        with pytest.raises(tdsl.TdslError, match=message):
            refused()
    assert (w.tolist(), w.grad) == ([1, 2], None)


def test_a_kernel_with_several_results_gives_tensors_with_gradients():
    w = leaf(1, 5)
    total, best, unused = tdsl.run("t = sum_i x[i]*k[i]; b = argmax_i(x[i]); u[i] = sqrt(-x[i])", x=w, k=[2, 3])
    total.backward()
    assert (w.grad.tolist(), best.item(), best.requires_grad, unused.requires_grad) == ([2, 3], 1, False, True)


def test_a_defined_op_is_a_method_with_gradients(monkeypatch):
    monkeypatch.setattr(tdsl.Tensor, "scaled", None, raising=False)
    tdsl.define("scaled", "y[...] = x[...] + k")
    kernel = tdsl.define("scaled", "y[...] = x[...]**2 * k")
    w = leaf(1, 2)
    w.scaled(k=3).sum().backward()
    assert w.grad.tolist() == [6, 12]
    assert kernel(np.ones(1), 2).tolist() == [2]


def test_taking_a_built_in_name_changes_no_other_op(monkeypatch):
    monkeypatch.setattr(tdsl.Tensor, "sum", tdsl.Tensor.sum)
    with pytest.warns(UserWarning, match="built-in"):
        tdsl.define("sum", "y[...] = -x[...]")
    x = tdsl.tensor([1.0, 3.0])
    assert x.sum().tolist() == [-1, -3]
    assert (tdsl.sum(x).item(), np.sum(x).item(), x.mse_loss([0.0, 0.0], reduction="sum").item()) == (4, 4, 10)


@pytest.mark.parametrize("name", ["shape", "backward", "T", "__add__", "class", "a b"])
def test_names_of_the_machinery_are_refused(name):
    with pytest.raises(tdsl.ArgumentError):
        tdsl.define(name, "y[...] = x[...]")
