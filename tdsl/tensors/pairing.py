"""Which axes of its operands each op pairs up, so that their labels can be compared."""

import inspect
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np

from tdsl.call.labels import Agreement, LabelledAxis, check_paired, labelled_axes
from tdsl.shapes import normalize_axis
from tdsl.tensors.declaring import KEYWORD_ALIASES

# From an op's arguments, the name of one, its rank and one of its axes to a key. Axes with equal keys are paired.
_Rule = Callable[[Mapping[str, Any], str, int, int], Hashable | None]

_SEVERAL = ("tensors", "others")  # the parameters that may hold a list of operands


def _broadcast(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return axis - rank


def _leading(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return axis


def _unpaired(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return None


def _rows(*names: str) -> _Rule:
    return lambda given, name, rank, axis: 0 if name in names and axis == 0 else None


def _across_axis(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return None if given["axis"] is None or axis == normalize_axis(given["axis"], rank) else axis


def _batches(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return axis if axis < rank - 1 else None


def _gather(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    paired = given["batch_dims"]
    return axis if axis < (paired + np.ndim(given["indices"]) if paired < 0 else paired) else None


def _scatter(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    if name != "x" and axis < np.ndim(given["indices"]) - 1:
        return axis
    return None if name == "indices" else axis - rank


def _repeat(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    return 0 if rank == 1 or (given["axis"] is not None and axis == normalize_axis(given["axis"], rank)) else None


def _product(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    if name not in ("a", "b") or axis < rank - 2:
        return axis - rank
    is_swapped = bool(given.get(f"transpose_{name}") or given.get(f"trans_{name}"))
    if rank == 1 or ((axis == rank - 1) != is_swapped) == (name == "a"):
        return "summed"
    return -2 if name == "a" else -1


def _cross_entropy(given: Mapping[str, Any], name: str, rank: int, axis: int) -> Hashable | None:
    if name == "weight":
        return min(np.ndim(given["input"]) - 1, 1)
    return axis + 1 if axis and rank < np.ndim(given["input"]) else axis


# Any other op broadcasts its operands.
_RULES: dict[str, _Rule] = {
    name: rule
    for names, rule in [
        ("matmul dot gemm fused_matmul", _product),
        ("concat take_along_axis", _across_axis),
        ("unsorted_segment_sum mean_pooling", _leading),
        ("searchsorted lower_bound upper_bound", _batches),
        ("scatter_nd tensor_scatter_update", _scatter),
        ("gather", _gather),
        ("repeat", _repeat),
        ("cross_entropy", _cross_entropy),
        ("shuffle", _rows("tensors")),
        ("sparse_to_dense sparse_fill_empty_rows", _rows("indices", "values")),
        ("sparse_segment_sum sparse_segment_mean", _rows("indices", "segment_ids")),
        (
            "non_max_suppression non_max_suppression_padded non_max_suppression_with_score",
            _rows("boxes", "scores", "classes"),
        ),
        ("crop_and_resize", _rows("boxes", "box_indices")),
        ("transform", _rows("image", "transforms")),
        ("outer reshape_as gather_nd ragged_gather ragged_tensor_to_tensor string_ngrams", _unpaired),
    ]
    for name in names.split()
}
# A filter's dimensions seldom have the names of the image's, so only those that do are compared.
_FILTERS = ("filter", "depthwise_filter", "w")


def check_operands(op: str, function: Callable[..., Any], args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> None:
    """Refuses a call that would pair elements whose labels differ."""
    try:
        call = inspect.signature(function).bind(*args, **_without_aliases(kwargs))
    except TypeError:
        return  # the op says what is wrong
    call.apply_defaults()
    given = call.arguments
    operands = {title: (name, each) for name, value in given.items() for title, each in _operands(name, value)}
    labelled = labelled_axes([(title, each) for title, (_, each) in operands.items()])
    axes = [(axis, each[-1].position + 1) for each in labelled.values() for axis in each]
    if any(name in given for name in _FILTERS):
        check_paired([(axis.dimension, axis) for axis, _ in axes], Agreement.ORDER)
        return
    rule = _RULES.get(op, _broadcast)
    keyed: list[tuple[Hashable, LabelledAxis]] = [
        (rule(given, operands[axis.owner][0], rank, axis.position), axis) for axis, rank in axes
    ]
    check_paired([(key, axis) for key, axis in keyed if key is not None])


def _operands(name: str, value: Any) -> list[tuple[str, Any]]:
    if not isinstance(value, list | tuple) or name not in _SEVERAL:
        return [(name, value)]
    items = value[0] if len(value) == 1 and isinstance(value[0], list | tuple) else value
    return [(f"{name}[{n}]", item) for n, item in enumerate(items)]


def _without_aliases(kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return {KEYWORD_ALIASES.get(name, name): value for name, value in kwargs.items()}
