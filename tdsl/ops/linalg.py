"""Products of vectors and matrices, and triangles."""

from math import prod

from tdsl.errors import ShapeError
from tdsl.ops.elementwise import multiply
from tdsl.ops.views import broadcast_to, swapaxes
from tdsl.shapes import matmul_shape
from tdsl.shapes.parsing import integer
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import method, op
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import is_row_major, reshaped


@op("mat_mul")
def matmul(a: TensorLike, b: TensorLike, transpose_a: bool = False, transpose_b: bool = False) -> Tensor:
    """`a @ b`, as in NumPy, with vectors and broadcast batches. The flags first swap an operand's last two axes."""
    a, b = promoted(a, b)
    a = swapaxes(a, -1, -2) if transpose_a else a
    b = swapaxes(b, -1, -2) if transpose_b else b
    shape, depth = matmul_shape(a.shape, b.shape), a.shape[-1]
    if a.ndim == 1 or (b.ndim <= 2 and is_row_major(a)):
        a = reshaped(a, (prod(a.shape[:-1]), depth))
    if b.ndim == 1:
        b = reshaped(b, (depth, 1))
    return reshaped(cast(definition("nn.matmul")(a, b), a.dtype), shape)


@method("__matmul__")
def _times(a: Tensor, b: TensorLike) -> Tensor:
    return matmul(a, b)


@method("__rmatmul__")
def _times_from_left(b: Tensor, a: TensorLike) -> Tensor:
    return matmul(a, b)


@op()
def dot(a: TensorLike, b: TensorLike) -> Tensor:
    """`matmul`, for vectors and matrices only."""
    a, b = promoted(a, b)
    if not (1 <= a.ndim <= 2 and 1 <= b.ndim <= 2):
        raise ShapeError(
            f"dot takes ranks 1 and 2, but got shapes {a.shape} and {b.shape}", hint="matmul takes batches"
        )
    return matmul(a, b)


@op()
def outer(a: TensorLike, b: TensorLike) -> Tensor:
    """The matrix of each element of `a` times each element of `b`. Both are flattened."""
    a, b = promoted(a, b)
    return multiply(reshaped(a, (a.size, 1)), reshaped(b, (b.size,)))


def _triangle(x: Tensor, k: int, side: str) -> Tensor:
    if not x.ndim:
        raise ShapeError("a tensor of rank 0 has no triangles")
    x = broadcast_to(x, x.shape * 2) if x.ndim == 1 else x
    matrices = reshaped(x, (prod(x.shape[:-2]), *x.shape[-2:]))
    return reshaped(definition("moving.triangle", inside=side)(matrices, integer(k, "k")), x.shape)


@op()
def tril(x: TensorLike, k: int = 0) -> Tensor:
    """Zero what lies above the `k`-th diagonal of the last two axes."""
    return _triangle(as_tensor(x), k, "less_equal")


@op()
def triu(x: TensorLike, k: int = 0) -> Tensor:
    """Zero what lies below the `k`-th diagonal of the last two axes."""
    return _triangle(as_tensor(x), k, "greater_equal")
