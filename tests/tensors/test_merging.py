"""Ops read a large strided tensor where it lies, or else copy it with a kernel."""

import numpy as np
import pytest

import tdsl
from tdsl.tensors import merging
from tdsl.tensors.converting import as_tensor

IMAGES = np.random.default_rng(0).normal(size=(5, 6, 40, 33)).astype(np.float32)
VIEWS = [
    (IMAGES, (0, 2, 3)),
    (IMAGES, (3, 1)),
    (IMAGES.T, (0, 1, 2, 3)),
    (IMAGES.transpose(1, 3, 0, 2), (1,)),
    (IMAGES[:, :, :, ::-1][:, :, 1:], (2, 3)),
]


@pytest.mark.parametrize(("array", "axes"), VIEWS)
def test_a_reduction_takes_a_view(array, axes):
    assert np.shares_memory(merging.for_reduction(as_tensor(array), axes, in_planes=True).numpy(), IMAGES)


@pytest.mark.parametrize(("array", "axes"), VIEWS)
@pytest.mark.parametrize("name", ["sum", "max", "var"])
def test_it_agrees_with_numpy(name, array, axes):
    found = getattr(tdsl, name)(as_tensor(array), axes, keepdims=True).numpy()
    np.testing.assert_allclose(found, getattr(np, name)(array.astype(float), axes, keepdims=True), rtol=1e-5, atol=1e-3)


def test_positions_still_count_in_row_major_order():
    assert int(as_tensor(IMAGES.T).argmax()) == IMAGES.T.argmax()


def test_ties_in_different_planes_share_a_gradient():
    x = tdsl.tensor(np.minimum(IMAGES, 2), requires_grad=True)
    x.max((0, 2, 3)).sum().backward()
    wins = IMAGES >= 2
    np.testing.assert_allclose(x.grad.numpy(), wins / wins.sum((0, 2, 3), keepdims=True), rtol=1e-6)


def test_a_variance_that_must_be_rescaled():
    found = as_tensor(IMAGES * 1e30).std((0, 2, 3)).numpy()
    np.testing.assert_allclose(found, IMAGES.astype(float).std((0, 2, 3)) * 1e30, rtol=1e-5)


def test_a_large_transposed_copy_keeps_every_bit_and_passes_gradients():
    bits = np.random.default_rng(1).integers(0, 2**32, (600, 500), np.uint32)
    x = tdsl.tensor(bits.view(np.float32), requires_grad=True)
    flat = x.T.reshape(-1)
    np.testing.assert_array_equal(flat.detach().numpy().view(np.uint32), bits.T.ravel())
    weights = np.arange(x.size, dtype=np.float32)
    flat.backward(weights)
    np.testing.assert_array_equal(x.grad.numpy(), weights.reshape(500, 600).T)
