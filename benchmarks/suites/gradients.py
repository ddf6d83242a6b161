"""Forward plus backward: the result, and the gradient of every float input for a given cotangent."""

from dataclasses import replace

from benchmarks.rows import Row, Suite
from benchmarks.suites import forward

NAMES = [
    "mean_pool",
    "layer_norm",
    "softmax",
    "bias_gelu",
    "cross_entropy",
    "depthwise",
    "embedding_bag",
    "linear_scan",
]


def with_backward(row: Row) -> Row:
    # By the usual estimate, a backward pass does twice the arithmetic of its forward pass.
    return replace(row, flops=lambda **sizes: 3 * row.flops(**sizes), gradients=True)


SUITE = Suite(
    [with_backward(forward.SUITE.row(name)) for name in NAMES],
    {peer: forward.SUITE.functions[peer] for peer in ("torch", "torch.compile", "jax")},
    reference="torch",
)
