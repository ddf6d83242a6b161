"""Python's lists as arguments."""

import numpy as np
import pytest

import tdsl

CENTRE = "y[i,c] = x[i,c]/255 - mean[c]"
PIXELS, MEAN = np.array([[0, 51, 255]], np.uint8), [0.4, 0.5, 0.6]


@pytest.mark.parametrize("mean", [MEAN, tuple(MEAN), list(np.array(MEAN)), [np.float32(0.4), 0.5, 0.6]])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_their_floats_have_the_default_float(dtype, mean):
    y = tdsl.compile(CENTRE, default_float=dtype)(PIXELS, mean)
    assert y.dtype.name == dtype
    np.testing.assert_allclose(y.astype(float), [[-0.4, -0.3, 0.4]], atol=4e-3)


def test_the_default_float_serves_every_way_to_call():
    centre = tdsl.compile(CENTRE, default_float="float32")
    assert centre(tdsl.tensor(PIXELS), MEAN).type == "float32"
    assert centre(PIXELS, MEAN, out=np.empty((1, 3), np.float32)).dtype == np.float32
    assert centre.vjp([[1.0, 1.0, 1.0]], {"x": PIXELS, "mean": MEAN})["mean"].dtype == np.float32
    assert "float64" not in centre.explain(PIXELS, MEAN)
    assert centre(PIXELS, [1j, 0, 0]).dtype == np.complex64


@pytest.mark.parametrize(("module", "convert"), [("torch", "tensor"), ("dask.array", "from_array")])
def test_the_default_float_serves_beside_other_libraries(module, convert):
    x = getattr(pytest.importorskip(module), convert)(PIXELS)
    assert np.asarray(tdsl.compile(CENTRE, default_float="float32")(x, MEAN)).dtype == np.float32


def test_the_default_float_rounds_nothing_that_has_a_type_or_meets_a_wider_one():
    add = tdsl.compile("y[...] = a[...] + b[...]", default_float="float32")
    assert add(np.zeros(1), [0.1]).tolist() == [0.1]
    assert add([np.array([0.1])], [0]).tolist() == [[0.1]]
    assert add([2**53 + 1], [0]).tolist() == [2**53 + 1]
    assert tdsl.run(CENTRE, PIXELS, MEAN).dtype == np.float64


@pytest.mark.parametrize("call", [lambda x: tdsl.run("y = sum_{i,j} x[i,j]", x), tdsl.sum, tdsl.tensor])
def test_an_array_in_a_list_loses_nothing(call):
    assert np.sum(call([tdsl.ones(2), np.ones(2)])) == 4
    with pytest.raises(tdsl.DTypeError, match="masked array"):
        call([np.ma.masked_equal([1, 2], 1)])
    with pytest.raises(tdsl.ArgumentError, match="gradient"):
        call([tdsl.ones(2, requires_grad=True)])
    endless = []
    endless += [endless, endless]
    with pytest.raises(tdsl.ShapeError, match="nested deeper"):
        call(endless)
