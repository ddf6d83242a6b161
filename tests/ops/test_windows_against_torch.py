"""Values and gradients of the window and image ops beside PyTorch's, on seeded random configurations."""

from functools import partial

import numpy as np
import pytest

import tdsl
from tests.helpers.compiled_ops import precompile_ops

torch = pytest.importorskip("torch")
functional = torch.nn.functional

ACTIVATIONS = {
    "linear": lambda v, slope: v,
    "relu": lambda v, slope: v.relu(),
    "relu6": lambda v, slope: functional.relu6(v),
    "elu": lambda v, slope: functional.elu(v),
    "prelu": lambda v, slope: torch.where(v > 0, v, slope * v),
    "leakyrelu": lambda v, slope: functional.leaky_relu(v, 0.2),
    "sigmoid": lambda v, slope: v.sigmoid(),
}


def ints(rng, low, high, count=None):
    return rng.integers(low, high + 1, count).tolist()


def first(x):
    return x.movedim(-1, 1)


def last(x):
    return x.movedim(1, -1)


def with_zeros(x, before, after):
    return functional.pad(x, [n for pair in zip(before[::-1], after[::-1]) for n in pair])


def same_pads(lengths, sizes, strides, dilations):
    totals = [max(0, (n - 1) // s * s + (k - 1) * d + 1 - n) for n, k, s, d in zip(lengths, sizes, strides, dilations)]
    return [total // 2 for total in totals], [total - total // 2 for total in totals]


def onnx_conv(rng):
    rank, groups, ins, outs = ints(rng, 1, 3), ints(rng, 1, 3), ints(rng, 1, 5), int(rng.choice([1, 3, 9]))
    strides, dilations, pads = ints(rng, 1, 3, rank), ints(rng, 1, 3, rank), ints(rng, 0, 2, 2 * rank)
    convolve = getattr(functional, f"conv{rank}d")
    return (
        [(2, groups * ins, *ints(rng, 7, 11, rank)), (groups * outs, ins, *ints(rng, 1, 3, rank)), (groups * outs,)],
        lambda x, w, b: tdsl.conv(x, w, b, strides=strides, pads=pads, dilations=dilations, group=groups),
        lambda x, w, b: convolve(with_zeros(x, pads[:rank], pads[rank:]), w, b, strides, 0, dilations, groups),
    )


def fused_conv2d(rng):
    lengths, sizes, strides, dilations = (ints(rng, *limits, 2) for limits in ((3, 12), (1, 4), (1, 3), (1, 2)))
    activation, outs, is_first = str(rng.choice(list(ACTIVATIONS))), int(rng.choice([2, 11])), rng.random() < 0.5
    options = {"strides": strides, "dilations": dilations, "activation": activation, "pad": "same"}

    def ours(x, w, b, slope):
        return tdsl.fused_conv2d(x, w, b, data_format="NCHW" if is_first else "NHWC", prelu_weights=slope, **options)

    def theirs(x, w, b, slope):
        x = with_zeros(x if is_first else first(x), *same_pads(lengths, sizes, strides, dilations))
        y = ACTIVATIONS[activation](last(functional.conv2d(x, w.permute(3, 2, 0, 1), b, strides, 0, dilations)), slope)
        return first(y) if is_first else y

    return [(2, 3, *lengths) if is_first else (2, *lengths, 3), (*sizes, 3, outs), (outs,), (outs,)], ours, theirs


def depthwise_conv2d(rng):
    channels, mult, strides, pad = ints(rng, 1, 10), ints(rng, 1, 3), ints(rng, 1, 3, 2), ints(rng, 0, 2)
    return (
        [(2, *ints(rng, 4, 9, 2), channels), (*ints(rng, 1, 4, 2), channels, mult)],
        lambda x, w: tdsl.depthwise_conv2d(x, w, strides, pad),
        lambda x, w: last(
            functional.conv2d(first(x), w.flatten(2).permute(2, 0, 1)[:, None], None, strides, pad, 1, channels)
        ),
    )


def conv2d_transpose(rng):
    lengths, sizes, strides, pad = ints(rng, 3, 6, 2), ints(rng, 1, 4, 2), ints(rng, 1, 3, 2), ints(rng, 0, 1)
    extra = [ints(rng, 0, stride - 1) for stride in strides]
    full = [(n - 1) * s + k - 2 * pad + e for n, s, k, e in zip(lengths, strides, sizes, extra)]
    return (
        [(2, *lengths, 5), (*sizes, 9, 5)],
        lambda x, w: tdsl.conv2d_transpose(x, w, (2, *full, 9), strides, pad),
        lambda x, w: last(functional.conv_transpose2d(first(x), w.permute(3, 2, 0, 1), None, strides, pad, extra)),
    )


def pool_geometry(rng):
    rank = ints(rng, 1, 3)
    sizes = ints(rng, 1, 4, rank)
    return rank, (2, 3, *ints(rng, 7, 12, rank)), sizes, ints(rng, 1, 3, rank), [ints(rng, 0, k // 2) for k in sizes]


def max_pool_nd(rng):
    rank, shape, sizes, strides, pads = pool_geometry(rng)
    dilations, ceil = ints(rng, 1, 2, rank), rng.random() < 0.5
    return (
        [shape],
        lambda x: tdsl.max_pool_nd(x, sizes, strides=strides, pads=pads * 2, dilations=dilations, ceil_mode=ceil),
        lambda x: getattr(functional, f"max_pool{rank}d")(x, sizes, strides, pads, dilations, ceil),
    )


def avg_pool_nd(rng):
    rank, shape, sizes, strides, pads = pool_geometry(rng)
    ceil, with_pads = rng.random() < 0.5, rng.random() < 0.5
    return (
        [shape],
        lambda x: tdsl.avg_pool_nd(
            x, sizes, strides=strides, pads=pads * 2, ceil_mode=ceil, count_include_pad=with_pads
        ),
        lambda x: getattr(functional, f"avg_pool{rank}d")(x, sizes, strides, pads, ceil, with_pads),
    )


def max_pool3d(rng):
    sizes, strides = ints(rng, 2, 3, 3), ints(rng, 1, 3, 3)
    return (
        [(2, *ints(rng, 3, 7, 3), ints(rng, 1, 12))],
        lambda x: tdsl.max_pool3d(x, sizes, strides, 1),
        lambda x: last(functional.max_pool3d(first(x), sizes, strides, 1)),
    )


def local_response_normalization(rng):
    radius = ints(rng, 0, 6)
    size = 2 * radius + 1
    return (
        [(2, 3, 2, ints(rng, 1, 20))],
        lambda x: tdsl.local_response_normalization(x, radius, 2, 0.3, 0.75),
        lambda x: last(functional.local_response_norm(first(x), size, 0.3 * size, 0.75, 2)),
    )


def resize_bilinear(rng):
    size, align = ints(rng, 1, 20, 2), rng.random() < 0.5
    return (
        [(2, *ints(rng, 1, 12, 2), ints(rng, 1, 10))],
        lambda x: tdsl.resize_bilinear(x, size, align, not align),
        lambda x: last(functional.interpolate(first(x), size, mode="bilinear", align_corners=align)),
    )


def interpolate_nearest(rng):
    size = ints(rng, 1, 20, 2)
    return (
        [(2, 3, *ints(rng, 1, 12, 2))],
        lambda x: tdsl.interpolate(x, size, "nearest"),
        lambda x: functional.interpolate(x, size),
    )


def transform(rng):
    (height, width), size = ints(rng, 2, 9, 2), ints(rng, 1, 12, 2)
    mode, padding = [("constant", "zeros"), ("nearest", "border"), ("reflect", "reflection")][ints(rng, 0, 2)]
    method = str(rng.choice(["nearest", "bilinear"]))
    t = rng.normal(size=(2, 8)) * [1, 1, 3, 1, 1, 3, 0.01, 0.01]
    y, x = np.indices(size)
    source = np.einsum("nab,bpq->npqa", np.c_[t, [1, 1]].reshape(2, 3, 3), [x, y, np.ones(size)])
    grid = torch.from_numpy((2 * source[..., :2] / source[..., 2:] + 1) / (width, height) - 1)
    return (
        [(2, height, width, 3)],
        lambda image: tdsl.transform(image, t, method, mode, 0, size),
        lambda image: last(functional.grid_sample(first(image), grid, method, padding, align_corners=False)),
    )


def crop_and_resize(rng):
    boxes, which, size = rng.random((5, 4)), ints(rng, 0, 1, 5), ints(rng, 2, 9, 2)
    rows, columns = (np.linspace(boxes[:, axis], boxes[:, axis + 2], size[axis]).T for axis in (0, 1))
    grid = torch.from_numpy(2 * np.stack(np.broadcast_arrays(columns[:, None], rows[:, :, None]), -1) - 1)
    return (
        [(2, *ints(rng, 2, 9, 2), 3)],
        lambda image: tdsl.crop_and_resize(image, boxes, which, size),
        lambda image: last(functional.grid_sample(first(image)[which], grid, align_corners=True)),
    )


def fused_matmul(rng):
    activation = str(rng.choice(list(ACTIVATIONS)))
    a, b = [(5,), (6, 5), (2, 1, 6, 5)][ints(rng, 0, 2)], [(5,), (5, 9), (3, 5, 9)][ints(rng, 0, 2)]
    shape = np.matmul(np.ones(a), np.ones(b)).shape
    return (
        [a, b, shape[-1:], shape],
        lambda a, b, bias, slope: tdsl.fused_matmul(a, b, bias, activation=activation, prelu_weights=slope),
        lambda a, b, bias, slope: ACTIVATIONS[activation](a @ b + bias, slope),
    )


CONFIGURATIONS = [
    onnx_conv,
    fused_conv2d,
    depthwise_conv2d,
    conv2d_transpose,
    max_pool_nd,
    avg_pool_nd,
    max_pool3d,
    local_response_normalization,
    resize_bilinear,
    interpolate_nearest,
    transform,
    crop_and_resize,
    fused_matmul,
]


def check(configure, seed):
    rng = np.random.default_rng(seed)
    shapes, ours, theirs = configure(rng)
    arrays = [rng.normal(size=shape) for shape in shapes]
    references = [torch.tensor(array, requires_grad=True) for array in arrays]
    expected = theirs(*references)
    cotangent = rng.normal(size=expected.shape)
    expected.backward(torch.tensor(cotangent))

    inputs = [tdsl.tensor(array, requires_grad=True) for array in arrays]
    result = ours(*inputs)
    result.backward(cotangent)
    np.testing.assert_allclose(result.numpy(), expected.detach().numpy(), atol=1e-10, strict=True)
    for given, reference in zip(inputs, references):
        if reference.grad is not None:
            np.testing.assert_allclose(given.grad.numpy(), reference.grad.numpy(), atol=1e-10, strict=True)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("configure", CONFIGURATIONS)
def test_values_and_gradients_are_pytorchs(configure, seed):
    with tdsl.config.override(backend="numpy"):
        check(configure, seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_compiled_values_and_gradients_are_pytorchs(seed):
    jobs = [partial(check, configure, seed) for configure in CONFIGURATIONS]
    precompile_ops(jobs)
    with tdsl.config.override(backend="cython"):
        for job in jobs:
            job()


def test_nearest_picks_pytorchs_pixel_where_a_position_is_nearly_whole():
    for n in range(1, 60):
        row = torch.arange(n, dtype=torch.float32).reshape(1, 1, 1, n)
        for m in (22, 41, 46, 49, 74, 82):
            assert (
                tdsl.interpolate(row.numpy(), (1, m), "nearest").tolist()
                == functional.interpolate(row, (1, m)).tolist()
            )
