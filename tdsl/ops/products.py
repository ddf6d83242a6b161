"""Matrix products with a bias."""

from tdsl import shapes
from tdsl.ops.epilogue import with_epilogue
from tdsl.shapes.parsing import integer
from tdsl.tensors.converting import as_tensor, number
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import permuted, reshaped


@op()
def gemm(
    a: TensorLike,
    b: TensorLike,
    c: TensorLike | None = None,
    alpha: float = 1,
    beta: float = 1,
    trans_a: bool = False,
    trans_b: bool = False,
) -> Tensor:
    """ONNX's Gemm: `alpha * a @ b + beta * c` for two matrices. `c` must broadcast to the product's shape."""
    scales = _scale(alpha, "alpha"), 0 if c is None else _scale(beta, "beta")
    is_fractional = any(isinstance(scale, float) for scale in scales)
    a, b, addend = promoted(a, b, False if c is None else c, floating=is_fractional)
    shapes.gemm_shape(a.shape, b.shape, addend.shape, trans_a, trans_b)
    result = definition("convolution.gemm")(_swapped(a, trans_a), _swapped(b, trans_b), addend, *scales)
    return cast(result, a.dtype)


@op("fused_mat_mul")
def fused_matmul(
    a: TensorLike,
    b: TensorLike,
    bias: TensorLike | None = None,
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    activation: str = "linear",
    prelu_weights: TensorLike | None = None,
    leakyrelu_alpha: float = 0.2,
) -> Tensor:
    """`activation(a @ b + bias)` in one kernel. Batch axes, `bias` and `prelu_weights` broadcast.

    The activations are "linear", "relu", "relu6", "elu", "prelu", "leakyrelu" and "sigmoid".
    """
    a, b, epilogue = with_epilogue(a, b, bias, activation, prelu_weights, leakyrelu_alpha)
    a, b = _swapped(a, transpose_a), _swapped(b, transpose_b)
    shape = shapes.matmul_shape(a.shape, b.shape)
    # A vector is a matrix with an axis of length 1, which the result and its epilogue have only inside the kernel.
    added = [axis for axis, x in ((-2, a), (-1, b)) if x.ndim == 1]

    def as_matrix(x: Tensor) -> Tensor:
        return reshaped(x, shapes.unsqueeze_shape((1,) * (len(shape) - x.ndim) + x.shape, added))

    result = definition("convolution.fused_matmul", linear=epilogue.function)(
        a if a.ndim > 1 else reshaped(a, (1, a.size)),
        b if b.ndim > 1 else reshaped(b, (b.size, 1)),
        *epilogue.operands(shape, as_matrix),
    )
    return reshaped(cast(result, a.dtype), shape)


def _scale(value: float, what: str) -> float:
    """An integer stays one, so that a product of integers does."""
    real = number(value, what)
    return integer(value, what) if as_tensor(value).dtype.kind in "iu" else real


def _swapped(x: Tensor, wanted: bool) -> Tensor:
    return permuted(x, (*range(x.ndim - 2), x.ndim - 1, x.ndim - 2)) if wanted and x.ndim > 1 else x
