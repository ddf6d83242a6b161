"""Non-maximum suppression. Each pick depends on those before it, so it is a loop over picks, with NumPy inside."""

from math import inf, isnan

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ops.creation import new_shape
from tdsl.ops.images import as_boxes
from tdsl.shapes.parsing import integer
from tdsl.tensors.converting import as_indices, number
from tdsl.tensors.declaring import op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import as_float
from tdsl.tensors.recording import record
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


@op()
def non_max_suppression(
    boxes: TensorLike,
    scores: TensorLike,
    max_output_size: int,
    iou_threshold: float = 0.5,
    score_threshold: float = -inf,
    *,
    classes: TensorLike | None = None,
) -> Tensor:
    """The indices of the boxes kept, best score first, and of equal scores the lower index first.

    `boxes` is `(n, 4)`: two opposite corners, in either order. A box needs `score > score_threshold`, and is dropped
    if its intersection over union with one already kept is at least `iou_threshold`. An empty box has an IoU of 0.

    With `classes`, an integer for each box, a box suppresses only those of its own class. `max_output_size` counts
    all classes together.
    """
    return non_max_suppression_with_score(
        boxes, scores, max_output_size, iou_threshold, score_threshold, classes=classes
    )[0]


@op()
def non_max_suppression_padded(
    boxes: TensorLike,
    scores: TensorLike,
    max_output_size: int,
    iou_threshold: float = 0.5,
    score_threshold: float = -inf,
    pad_to_max_output_size: bool = False,
    *,
    classes: TensorLike | None = None,
) -> tuple[Tensor, Tensor]:
    """`(indices, count)` of `non_max_suppression`. On request, zeros fill the indices up to `max_output_size`."""
    kept = values_of(
        non_max_suppression(boxes, scores, max_output_size, iou_threshold, score_threshold, classes=classes)
    )
    (length,) = new_shape(max_output_size if pad_to_max_output_size else len(kept), kept.dtype)
    return wrap(np.pad(kept, (0, length - len(kept)))), wrap(np.array(len(kept), np.int64))


@op()
def non_max_suppression_with_score(
    boxes: TensorLike,
    scores: TensorLike,
    max_output_size: int,
    iou_threshold: float = 0.5,
    score_threshold: float = -inf,
    soft_nms_sigma: float = 0,
    *,
    classes: TensorLike | None = None,
) -> tuple[Tensor, Tensor]:
    """`(indices, scores)` of `non_max_suppression`. The gradient flows to the scores only.

    With `soft_nms_sigma > 0`, each pick also multiplies the surviving scores by `exp(-IoU**2 / (2 * sigma))`, and
    `score_threshold` applies to the decayed scores.
    """
    corners, scores = as_boxes(boxes), as_float(scores)
    count = integer(max_output_size, "max_output_size", least=0)
    overlap, least = number(iou_threshold, "iou_threshold"), number(score_threshold, "score_threshold")
    sigma = number(soft_nms_sigma, "soft_nms_sigma")
    if scores.shape != corners.shape[:1]:
        raise ShapeError(f"there are {len(corners)} boxes, but scores has shape {scores.shape}")
    labels = None if classes is None else values_of(as_indices(classes, "classes"))
    if labels is not None and labels.shape != scores.shape:
        raise ShapeError(f"there are {len(corners)} boxes, but classes has shape {labels.shape}")
    if scores.dtype.kind == "c":
        raise DTypeError(f"scores must be real, not {scores.type}")
    if not 0 <= overlap <= 1:
        raise ArgumentError(f"iou_threshold must be in [0, 1], not {overlap}")
    if not sigma >= 0:
        raise ArgumentError(f"soft_nms_sigma must be at least 0, not {sigma}")
    if isnan(least):
        raise ArgumentError("score_threshold must not be NaN")
    kept, decay = _suppress(corners, values_of(scores), labels, count, overlap, least, sigma)
    values = (values_of(scores)[kept] * decay).astype(scores.dtype)

    def backward(cotangent: Array) -> list[Array]:
        gradient = np.zeros(len(corners), cotangent.dtype)
        gradient[kept] = cotangent * decay
        return [gradient]

    return wrap(kept.copy()), record("non_max_suppression_with_score", values, [scores], backward)


@np.errstate(all="ignore")
def _suppress(
    corners: Array, scores: Array, labels: Array | None, count: int, overlap: float, least: float, sigma: float
) -> tuple[Array, Array]:
    """The indices picked, and the factor by which each one's score had decayed."""
    low, high = np.minimum(corners[:, :2], corners[:, 2:]).T, np.maximum(corners[:, :2], corners[:, 2:]).T
    area, decay = (high - low).prod(axis=0), np.ones(len(scores))
    least = float(np.array(least).astype(scores.dtype))  # so that a score written as the threshold is equal to it
    scores = scores.astype(np.float64)
    alive, kept = np.flatnonzero(scores > least), list[int]()
    while alive.size and len(kept) < count:
        best = alive[(scores[alive] * decay[alive]).argmax()]
        kept.append(best)
        alive = alive[alive != best]
        sides = np.minimum(high[:, alive], high[:, best, None]) - np.maximum(low[:, alive], low[:, best, None])
        shared = np.maximum(sides, 0).prod(axis=0)
        iou = np.where(shared > 0, shared / (area[alive] + area[best] - shared), 0)
        is_spared = False if labels is None else labels[alive] != labels[best]
        if sigma:
            decay[alive] *= np.where(is_spared, 1, np.exp(-(iou**2) / (2 * sigma)))
        alive = alive[(is_spared | (iou < overlap)) & (scores[alive] * decay[alive] > least)]
    return np.array(kept, np.int64), decay[kept]
