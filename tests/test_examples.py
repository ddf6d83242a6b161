"""Each program in examples/, compiled, against a reference that shares nothing with it."""

import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, signal, sparse, special
from scipy.cluster.vq import kmeans2

import tdsl

EXAMPLES = Path(__file__).parents[1] / "examples"


def example(name):
    (kernel,) = vars(tdsl.compile_file(EXAMPLES / f"{name}.tdsl", backend="cython")).values()
    return kernel


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.mark.parametrize(("stride", "padding"), [(2, 1), (3, 4)])
def test_convolution(random, stride, padding):
    x, w, bias = (random.standard_normal(shape, np.float32) for shape in [(2, 3, 21, 38), (5, 3, 3, 4), (5,)])
    padded = np.pad(x.astype(float), [(0, 0), (0, 0), (padding, padding), (padding, padding)])
    full = np.array([[signal.correlate(image, each, "valid", "direct")[0] for each in w] for image in padded])
    expected = full[:, :, ::stride, ::stride] + bias[:, None, None]
    assert_allclose(example("convolution")(x, w, bias, stride, padding), expected, atol=2e-5)


@pytest.mark.filterwarnings("ignore:One of the clusters is empty")
def test_kmeans_step(random):
    x, centres = random.standard_normal((500, 6)), random.standard_normal((9, 6))
    centres[4] = 100
    expected, labels = kmeans2(x, centres, iter=1, minit="matrix")
    step = example("kmeans")(x, centres)
    assert_array_equal(step.label, labels)
    assert_allclose(step.moved, expected, atol=1e-12)
    assert_array_equal(step.moved[4], 100)


def test_heat(random):
    start, source = random.random((2, 19, 37))
    expected = start.copy()
    for _ in range(30):
        expected[1:-1] += (source + 0.2 * ndimage.laplace(expected, mode="nearest"))[1:-1]
    assert_allclose(example("heat")(start, source, 30, 0.2), expected, rtol=1e-12)
    with pytest.raises(tdsl.ShapeError, match="stable only"):
        example("heat")(start, source, 30, 0.3)


def test_lstm(random):
    x, w, u, bias = (random.standard_normal(shape) / 2 for shape in [(3, 11, 5), (4, 7, 5), (4, 7, 7), (4, 7)])
    h = c = np.zeros((3, 7))
    for found, row in zip(example("lstm")(x, w, u, bias).swapaxes(0, 1), x.swapaxes(0, 1), strict=True):
        into, forget, cell, out = row @ w.swapaxes(1, 2) + h @ u.swapaxes(1, 2) + bias[:, None]
        c = special.expit(forget) * c + special.expit(into) * np.tanh(cell)
        h = special.expit(out) * np.tanh(c)
        assert_allclose(found, h, atol=1e-12)


def test_conjugate_gradients(random):
    m, b = random.standard_normal((60, 60)), random.standard_normal(60)
    a = m @ m.T / 60 + np.eye(60)
    solved = example("conjugate_gradients")(a, b)
    assert_allclose(solved.x, np.linalg.solve(a, b), atol=1e-8)
    assert 5 < solved.steps < 60


def test_search(random):
    query, db = random.standard_normal((5, 24)), random.standard_normal((3000, 24))
    found = example("search")(query, db)
    assert_array_equal(found.row, np.argsort(-query @ db.T)[:, :10])
    assert_allclose(found.best, -np.sort(-query @ db.T)[:, :10], rtol=1e-12)


def test_clustering_finds_the_clouds():
    with tdsl.config.override(backend="cython"):
        found = runpy.run_path(str(EXAMPLES / "cluster.py"))
    assert_allclose(found["centres"], found["points"].reshape(3, -1, 2).mean(1), atol=1e-12)


def test_csr_matvec(random):
    dense = random.standard_normal((60, 90)) * (random.random((60, 90)) < random.random((60, 1)))
    dense[[0, 17, 59]] = 0
    matrix, x = sparse.csr_array(dense), random.standard_normal(90)
    assert_allclose(example("csr")(matrix.data, matrix.indices, matrix.indptr, x), dense @ x, atol=1e-12)


def test_viterbi_scores_are_those_of_the_best_of_all_paths(random):
    start, transition, emission = (
        np.log(random.dirichlet(np.ones(n), rows)) for n, rows in [(4, None), (4, 4), (3, 4)]
    )
    observed = random.integers(3, size=6)
    expected = np.full((6, 4), -np.inf)
    for t in range(6):
        for path in itertools.product(range(4), repeat=t + 1):
            score = start[path[0]] + transition[path[:-1], path[1:]].sum() + emission[path, observed[: t + 1]].sum()
            expected[t, path[-1]] = max(expected[t, path[-1]], score)
    found = example("viterbi")(start, transition, emission, observed)
    assert_allclose(found.score, expected, rtol=1e-12)
    assert_allclose(found.best, expected[-1].max(), rtol=1e-12)


def test_time_warping_finds_the_shortest_path_through_the_grid(random):
    a, b = random.standard_normal((23, 3)), random.standard_normal((37, 3))
    costs = np.linalg.norm(a[:, None] - b, axis=2)
    moves = np.zeros(costs.shape * 2)
    for (i, j), (down, right) in itertools.product(np.ndindex(costs.shape), [(0, 1), (1, 0), (1, 1)]):
        if i >= down and j >= right:
            moves[i - down, j - right, i, j] = costs[i, j]
    shortest = sparse.csgraph.dijkstra(moves.reshape(costs.size, -1), indices=0)[-1]
    assert_allclose(example("time_warping")(a, b), costs[0, 0] + shortest, rtol=1e-12)


def test_rotary_multiplies_pairs_by_complex_turns(random):
    x = random.standard_normal((2, 3, 50, 24), np.float32)
    turns = np.exp(1j * np.outer(np.arange(50), 10000.0 ** (-np.arange(0, 24, 2) / 24)))
    rotated = example("rotary")(x)
    assert rotated.dtype == np.float32
    assert_allclose(rotated, (x.view(np.complex64) * turns).view(np.float64), atol=2e-5)
