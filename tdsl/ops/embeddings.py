"""Ops on what text and speech models put out."""

import numpy as np

from tdsl.errors import ShapeError
from tdsl.shapes.parsing import choice
from tdsl.tensors.converting import as_tensor, as_unrounded
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, as_float, cast
from tdsl.tensors.rescaling import Rescaled, all_in_range, safe_range
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped


@op()
def mean_pooling(x: TensorLike, attention_mask: TensorLike) -> Tensor:
    """`[batch, seq, dim]` averaged over `seq`, weighted by a `[batch, seq]` mask of any dtype.

    The result is not normalized. Positions whose mask is zero are ignored, whatever they hold. A row whose
    mask is all zero gives NaN.
    """
    x = as_float(x)
    mask = as_unrounded(attention_mask, x.dtype)
    if x.ndim != 3 or mask.shape != x.shape[:2]:
        raise ShapeError(
            f"x must be [batch, seq, dim] and the mask [batch, seq], but their shapes are {x.shape} and {mask.shape}"
        )
    mask = cast(mask, x.dtype)
    result, in_range = dispatch(definition("embeddings.mean_pooling", **safe_range(x)), (x, mask))
    if all_in_range(in_range):
        return result
    # In a masked position, an infinity or a NaN must not meet the weight of 0.
    x = apply("embeddings.masked", x, reshaped(mask, (*mask.shape, 1)))
    values, weights = Rescaled(x, 1), Rescaled(mask, 0)
    pooled, _ = dispatch(definition("embeddings.mean_pooling", **safe_range(values.rows)), (values.rows, weights.rows))
    return values.restored(pooled, x.dtype)


@op()
def quantize_embeddings(x: TensorLike, precision: str) -> Tensor:
    """Pack `x > 0` into bytes, the first element in the top bit.

    `"ubinary"` gives uint8, and `"binary"` that value minus 128, as int8. `x` is `(n, d)`, `d` a multiple of 8.
    """
    x, signed = as_tensor(x).detach(), choice(precision, "precision", ("binary", "ubinary")) == "binary"
    if x.ndim != 2 or x.shape[1] % 8:
        raise ShapeError(f"quantize_embeddings needs (n, d) with d a multiple of 8, but x has shape {x.shape}")
    return definition("embeddings.pack_signs", byte="int8" if signed else "uint8", offset=128 if signed else 0)(x)


@op()
def dynamic_time_warping(cost: TensorLike, legacy_ties: bool = False) -> tuple[Tensor, Tensor]:
    """The rows and the columns of the cheapest path from a matrix's first cell to its last.

    Among equal predecessors left is preferred, then diagonal, then above. With `legacy_ties`, as in transformers.js,
    left is taken whenever diagonal and above are equal.
    """
    cost = as_tensor(cost).detach()
    if cost.ndim != 2 or not cost.size:
        raise ShapeError(f"cost must be a matrix that is not empty, but has shape {cost.shape}")
    wide = cast(cost, np.dtype(np.float32 if cost.dtype.kind == "f" and cost.dtype.itemsize <= 4 else np.float64))
    kernel = definition("embeddings.warping_totals", cheapest="cheapest_or_left" if legacy_ties else "cheapest")
    totals = values_of(kernel(wide))
    row, column = cost.shape[0] - 1, cost.shape[1] - 1
    path = [(row, column)]
    while row or column:
        if row and column:
            left, diagonal, above = totals[row, column - 1], totals[row - 1, column - 1], totals[row - 1, column]
            goes_left = left <= min(diagonal, above) or (legacy_ties and diagonal == above)
            row, column = row - (not goes_left), column - bool(goes_left or diagonal <= above)
        else:
            row, column = max(row - 1, 0), max(column - 1, 0)
        path.append((row, column))
    rows, columns = zip(*reversed(path))
    return wrap(np.array(rows, np.int64)), wrap(np.array(columns, np.int64))
