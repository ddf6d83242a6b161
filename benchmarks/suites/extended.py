"""Extended ops beside PyTorch's on the same memory layout."""

from benchmarks.inputs import integers, normal
from benchmarks.rows import Function, Row, Suite

ROWS = [
    Row("conv", {"x": normal("8 64 56 56"), "w": normal("64 64 3 3")}, flops=lambda: 2 * 8 * 56**2 * 9 * 64**2),
    Row(
        "conv_grouped",
        {"x": normal("8 128 56 56"), "w": normal("128 4 3 3")},
        flops=lambda: 2 * 8 * 56**2 * 9 * 128 * 4,
    ),
    Row(
        "conv3d",
        {"x": normal("1 16 32 32 32"), "w": normal("3 3 3 32 32")},
        flops=lambda: 2 * 14 * 30**2 * 27 * 32**2,
    ),
    Row("max_pool3d", {"x": normal("4 16 32 32 32")}),
    Row("gather_nd", {"x": normal("256 256 64"), "at": integers("50000 2", below="256")}),
    Row("scatter_nd", {"at": integers("50000 1", below="4096"), "updates": normal("50000 64")}),
    Row("bincount", {"x": integers("4000000", below="1000")}),
    # A float32 coordinate near 640 is only good to 3e-5 of a pixel.
    Row("resize_bilinear", {"x": normal("8 480 640 3")}, tolerance=1e-3),
]


def with_tdsl() -> dict[str, Function]:
    import tdsl

    return {
        "conv": lambda x, w: tdsl.conv(x, w, pads=(1, 1, 1, 1)),
        "conv_grouped": lambda x, w: tdsl.conv(x, w, pads=(1, 1, 1, 1), group=32),
        "conv3d": tdsl.conv3d,
        "max_pool3d": lambda x: tdsl.max_pool3d(x, 2, 2, "valid"),
        "gather_nd": tdsl.gather_nd,
        "scatter_nd": lambda at, updates: tdsl.scatter_nd(at, updates, (4096, 64)),
        "bincount": tdsl.bincount,
        "resize_bilinear": lambda x: tdsl.resize_bilinear(x, (224, 224), half_pixel_centers=True),
    }


def with_torch() -> dict[str, Function]:
    import torch
    from torch.nn import functional

    # Moving the channel axis makes a view, which PyTorch takes as its channels-last format.
    return {
        "conv": lambda x, w: functional.conv2d(x, w, padding=1),
        "conv_grouped": lambda x, w: functional.conv2d(x, w, padding=1, groups=32),
        "conv3d": lambda x, w: functional.conv3d(x.movedim(-1, 1), w.permute(4, 3, 0, 1, 2)).movedim(1, -1),
        "max_pool3d": lambda x: functional.max_pool3d(x.movedim(-1, 1), 2, 2).movedim(1, -1),
        "gather_nd": lambda x, at: x[at[:, 0], at[:, 1]],
        "gather_nd_by_flat_rows": lambda x, at: x.flatten(0, 1).index_select(0, at[:, 0] * x.shape[1] + at[:, 1]),
        "scatter_nd": lambda at, updates: updates.new_zeros(4096, 64).index_add_(0, at[:, 0], updates),
        "scatter_nd_by_scatter_add": lambda at, updates: updates.new_zeros(4096, 64).scatter_add_(
            0, at.expand_as(updates), updates
        ),
        "bincount": torch.bincount,
        "resize_bilinear": lambda x: functional.interpolate(x.movedim(-1, 1), 224, mode="bilinear").movedim(1, -1),
    }


SUITE = Suite(ROWS, {"tdsl": with_tdsl, "torch": with_torch}, reference="torch")
