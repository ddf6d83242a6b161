"""Drawing classes and orders. Without a `seed`, the draws come from the stream that `manual_seed` starts."""

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import Kind
from tdsl.ops.addressing import take_rows
from tdsl.ops.counting import upper_bound
from tdsl.ops.creation import new_shape
from tdsl.ops.random import generator
from tdsl.ops.structure import row_count
from tdsl.shapes.parsing import integer
from tdsl.tensors.converting import INT64, as_tensor, kind_of
from tdsl.tensors.declaring import op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


@op()
def multinomial(logits: TensorLike, num_samples: int, seed: int | None = None, normalized: bool = False) -> Tensor:
    """Class indices drawn with replacement: `(K,)` gives `(num_samples,)` and `(B, K)` gives `(B, num_samples)`.

    With `normalized` the input holds probabilities instead of logits. Rows are drawn independently.
    """
    logits = as_tensor(logits)
    if kind_of(logits.dtype) is Kind.COMPLEX:
        raise DTypeError(f"logits must be real, not {logits.type}")
    if logits.ndim not in (1, 2) or not logits.shape[-1]:
        raise ShapeError(f"logits must be (classes,) or (batch, classes), with a class or more, not {logits.shape}")
    shape = new_shape((*logits.shape[:-1], integer(num_samples, "num_samples", least=0)), INT64)
    cumulative = np.cumsum(_weights(values_of(logits).astype(np.float64), normalized), axis=-1)
    # The last possible class ends at exactly 1, above every draw, so that no impossible one is ever picked.
    return upper_bound(cumulative / cumulative[..., -1:], generator(seed).random(shape))


def _weights(rows: Array, normalized: bool) -> Array:
    """Relative to each row's likeliest class."""
    best = rows.max(axis=-1, keepdims=True)
    if normalized:
        if not (np.isfinite(best).all() and best.all() and rows.min(initial=0) == 0):
            raise ArgumentError("probabilities must be finite and not negative, and each row needs one above 0")
        return np.asarray(rows / best)
    if not np.isfinite(best).all():
        raise ArgumentError("logits must not be NaN or +inf, and each row needs one above -inf")
    return np.asarray(np.exp(rows - best))


@op("create_shuffled_indices", method=False)
def permutation(n: int, seed: int | None = None) -> Tensor:
    """The numbers `0..n-1` in random order."""
    (count,) = new_shape(integer(n, "n", least=0), INT64)
    return wrap(generator(seed).permutation(count))


@op("shuffle_combo")
def shuffle(*tensors: TensorLike, seed: int | None = None) -> Tensor | tuple[Tensor, ...]:
    """Copies of the tensors, all in the same random order along axis 0. One tensor gives a tensor, not a tuple."""
    if not tensors:
        raise ArgumentError("shuffle needs at least one tensor")
    given = [as_tensor(each) for each in tensors]
    lengths = [row_count(each, "a tensor to shuffle") for each in given]
    if len(set(lengths)) > 1:
        raise ShapeError(f"the tensors must be equally long on axis 0, but their lengths are {lengths}")
    order = values_of(permutation(lengths[0], seed))
    shuffled = tuple([take_rows(each, order) for each in given])
    return shuffled[0] if len(shuffled) == 1 else shuffled
