"""Gradients of reads and writes of a part of a tensor: their values, and the memory that they touch."""

import tracemalloc

import numpy as np
import pytest

import tdsl
from tdsl.tensors.tape import Node

WIDTH = 64


def fill_rows(w, rows):
    buffer = tdsl.zeros((rows, WIDTH))
    for row in range(rows):
        buffer[row] = w[0] * 2
    return buffer.sum()


def recur(w, rows):
    buffer = tdsl.tensor(np.zeros((WIDTH, 2 * rows), np.float32).T[::-2])
    for row in range(rows):
        buffer[row] += buffer[row - 1] + w[row]
    return buffer[-1].sum()


def fill_by_lists(w, rows):
    buffer = tdsl.zeros((rows, WIDTH))
    for row in range(rows):
        buffer[[row]] = w[[row]]
    return buffer.sum()


def summing(pick):
    return lambda w, rows: sum(pick(w, row).sum() for row in range(rows))


LOOPS = {
    "buffer[row] = w": (fill_rows, 2),
    "a recurrence in a strided buffer": (recur, 1),
    "buffer[[row]] = w[[row]]": (fill_by_lists, 1),
    "iteration": (lambda w, rows: sum(row.sum() for row in w), 1),
    "w[row]": (summing(lambda w, row: w[row]), 1),
    "w.T[:, row]": (summing(lambda w, row: w.T[:, row]), 1),
    "w.flatten()[span]": (summing(lambda w, row: w.flatten()[row * WIDTH : (row + 1) * WIDTH]), 1),
    "w[tensor]": (summing(lambda w, row: w[tdsl.tensor(row)]), 1),
    "gather": (summing(lambda w, row: w.gather([row])), 1),
    "take_along_axis": (summing(lambda w, row: w.take_along_axis([[row]], 0)), 1),
}


QUICK = ["buffer[row] = w", "a recurrence in a strided buffer", "w[row]", "gather"]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in LOOPS]
)
def test_a_loop_over_rows_allocates_in_proportion_to_them(name, monkeypatch):
    loop, slope = LOOPS[name]
    allocated = []

    def counted(method):
        def call(*args):
            tracemalloc.reset_peak()
            before = tracemalloc.get_traced_memory()[0]
            result = method(*args)
            allocated.append(tracemalloc.get_traced_memory()[1] - before)
            return result

        return call

    for owner, method in ((Node, "step"), (tdsl.Tensor, "__getitem__"), (tdsl.Tensor, "__setitem__")):
        monkeypatch.setattr(owner, method, counted(getattr(owner, method)))
    monkeypatch.setattr("tdsl.tensors.tape._added", counted(tdsl.tensors.tape._added))

    def cost(rows):
        w = tdsl.ones((rows, WIDTH), requires_grad=True)
        allocated.clear()
        loop(w, rows).backward()
        assert w.grad.numpy().sum() == slope * rows * WIDTH
        return sum(allocated)

    with tdsl.config.override(backend="numpy"):
        cost(130)  # fills the caches
        tracemalloc.start()
        try:
            assert cost(600) < 5 * cost(150)
        finally:
            tracemalloc.stop()


BASES = [
    lambda: np.zeros((4, 6)),
    lambda: np.zeros((6, 4)).T,
    lambda: np.zeros((9, 13))[7::-2, 1::2],
    lambda: np.zeros((4, 6), "f8,u1")["f0"],
]
VIEWS = [lambda x: x, lambda x: x.T, lambda x: x[::-1], lambda x: x[1:, ::2], lambda x: x[:, ::-1].T[1:]]
INDICES = [1, np.s_[:2], np.s_[::-2, 1], np.s_[1, 2], np.s_[:0], [2, 0, 2], ([0, 0, 1], [1, 1, 2]), np.s_[None, :, [1]]]


@pytest.mark.parametrize("seed", range(60))
def test_random_reads_and_writes_have_the_gradient_of_the_same_steps_in_numpy(seed):
    def program(wrap, w):
        rng = np.random.default_rng(seed)

        def any_of(options):
            return options[rng.integers(len(options))]

        buffer, loss = wrap(any_of(BASES)()), w.sum()
        old_view = any_of(VIEWS)(buffer)
        for _ in range(8):
            target, index = any_of(VIEWS)(buffer), any_of(INDICES)
            picked = any_of(VIEWS)(any_of([buffer, w]))[any_of(INDICES)]
            value = (picked * rng.normal(size=picked.shape)).sum()
            target[index] = value * rng.normal(size=target[index].shape) + target[index] * rng.integers(2)
            loss = loss + (old_view * rng.normal(size=old_view.shape)).sum()
        return loss

    w = tdsl.tensor(BASES[seed % len(BASES)](), requires_grad=True)
    program(tdsl.tensor, w).backward()
    expected = [program(np.asarray, unit) for unit in np.eye(24).reshape(24, 4, 6)]  # the program is linear
    np.testing.assert_allclose(w.grad.numpy().ravel(), expected, rtol=1e-9, atol=1e-9)


def test_views_whose_elements_share_memory():
    w = tdsl.tensor([1.0, 2.0, 3.0, 4.0], requires_grad=True)
    (w.unfold(0, 2, 1)[1:].sum() + w.broadcast_to((5, 4))[1:, 0].sum()).backward()
    assert w.grad.tolist() == [4, 1, 2, 1]
    spread = tdsl.tensor(np.broadcast_to(np.float32(1), (2, 3)), requires_grad=True)
    spread.T[1:, 0].sum().backward()
    assert spread.grad.tolist() == [[0, 1, 1], [0, 0, 0]]
    aliased = tdsl.tensor(np.lib.stride_tricks.as_strided(np.zeros(1, np.float32), (4,), (0,)))
    with pytest.raises(tdsl.ArgumentError, match="share their memory"):
        aliased[:] = w


def test_an_index_may_be_changed_before_backward():
    w, at = tdsl.zeros(1000, requires_grad=True), np.array([3, 3, -1])
    loss = w[at].sum() + w[at, None].sum()
    at[:] = 0
    loss.backward()
    assert (w.grad[[0, 3, 999]].tolist(), w.grad.sum().item()) == ([0, 4, 2], 6)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_long_sums_of_gradients_do_not_drift(dtype):
    tenth, count = tdsl.tensor(0.1, dtype), 5000
    for total in (
        lambda w: w[np.zeros(count, int), 0],
        lambda w: tdsl.stack([w[0, 0] for _ in range(count)]),
        lambda w: tdsl.stack([w] * count).reshape(count),
    ):
        w = tdsl.zeros((1, 1), dtype, requires_grad=True)
        total(w).backward(tenth.broadcast_to(count))
        assert w.grad.item() == pytest.approx(tdsl.tensor(tenth.item() * count, dtype).item(), rel=1e-6)
