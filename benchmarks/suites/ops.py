"""Core ops beside PyTorch's on the same memory layout, and the cost of a call on ten elements."""

from benchmarks.inputs import normal
from benchmarks.rows import Function, Row, Suite
from benchmarks.suites.forward import EXP_FLOPS

MATRIX = normal("2048 768")
TEN = normal("10")

ROWS = [
    Row("add", {"x": MATRIX, "row": normal("768")}),
    Row("exp", {"x": MATRIX}, flops=lambda: EXP_FLOPS * 2048 * 768),
    Row("sum_axis0", {"x": MATRIX}),
    Row("sum_axis1", {"x": MATRIX}),
    Row("softmax", {"x": MATRIX}, flops=lambda: (EXP_FLOPS + 4) * 2048 * 768),
    Row("layer_norm", {"x": MATRIX, "weight": normal("768"), "bias": normal("768")}),
    Row("cumsum", {"x": MATRIX}),
    Row("matmul", {"a": normal("512 768"), "b": normal("768 3072")}, flops=lambda: 2 * 512 * 768 * 3072),
    Row("conv2d", {"x": normal("8 56 56 64"), "w": normal("3 3 64 64")}, flops=lambda: 2 * 8 * 56**2 * 9 * 64**2),
    Row("max_pool", {"x": normal("8 112 112 64")}),
    Row("add_ten", {"a": TEN, "b": TEN}, budget=10e-6),
    Row("exp_ten", {"x": TEN}, budget=10e-6),
    Row("sum_ten", {"x": TEN}, budget=10e-6),
    Row("softmax_ten", {"x": TEN}, budget=100e-6),
    Row("layer_norm_ten", {"x": TEN, "weight": TEN, "bias": TEN}, budget=100e-6),
]


def with_tdsl() -> dict[str, Function]:
    import tdsl

    return {
        "add": tdsl.add,
        "exp": tdsl.exp,
        "sum_axis0": lambda x: tdsl.sum(x, axis=0),
        "sum_axis1": lambda x: tdsl.sum(x, axis=1),
        "softmax": tdsl.softmax,
        "layer_norm": lambda x, weight, bias: tdsl.layer_norm(x, 768, weight, bias),
        "cumsum": lambda x: tdsl.cumsum(x, axis=-1),
        "matmul": tdsl.matmul,
        "conv2d": lambda x, w: tdsl.conv2d(x, w, pad="same"),
        "max_pool": lambda x: tdsl.max_pool(x, 3, 2, pad=1),
        "add_ten": tdsl.add,
        "exp_ten": tdsl.exp,
        "sum_ten": tdsl.sum,
        "softmax_ten": tdsl.softmax,
        "layer_norm_ten": lambda x, weight, bias: tdsl.layer_norm(x, 10, weight, bias),
    }


def with_torch() -> dict[str, Function]:
    import torch
    from torch.nn import functional

    # Moving the channel axis makes a view, which PyTorch takes as its channels-last format.
    return {
        "add": torch.add,
        "exp": torch.exp,
        "sum_axis0": lambda x: x.sum(0),
        "sum_axis1": lambda x: x.sum(1),
        "softmax": lambda x: x.softmax(-1),
        "layer_norm": lambda x, weight, bias: functional.layer_norm(x, (768,), weight, bias),
        "cumsum": lambda x: x.cumsum(-1),
        "matmul": torch.matmul,
        "conv2d": lambda x, w: functional.conv2d(x.movedim(-1, 1), w.permute(3, 2, 0, 1), padding=1).movedim(1, -1),
        "max_pool": lambda x: functional.max_pool2d(x.movedim(-1, 1), 3, 2, padding=1).movedim(1, -1),
        "add_ten": torch.add,
        "exp_ten": torch.exp,
        "sum_ten": torch.sum,
        "softmax_ten": lambda x: x.softmax(-1),
        "layer_norm_ten": lambda x, weight, bias: functional.layer_norm(x, (10,), weight, bias),
    }


SUITE = Suite(ROWS, {"tdsl": with_tdsl, "torch": with_torch}, reference="torch")
