"""The shape rules that the ops follow, as pure functions from sequences of ints to tuples."""

from tdsl.shapes.axes import (
    flatten_shape,
    normalize_axes,
    normalize_axis,
    pad_shape,
    reduce_shape,
    reshape_shape,
    split_shapes,
    squeeze_kept_axes,
    squeeze_shape,
    transpose_shape,
    unsqueeze_shape,
)
from tdsl.shapes.broadcasting import (
    broadcast_axes,
    broadcast_index,
    broadcast_shapes,
    can_broadcast_to,
    gemm_shape,
    matmul_shape,
)
from tdsl.shapes.counting import (
    check_match,
    has_ranks,
    matches,
    nearest_divisor,
    nearest_larger_even,
    next_index,
    ravel_multi_index,
    size,
    squarish_shape,
    strides,
    unravel_index,
)
from tdsl.shapes.parsing import validate
from tdsl.shapes.windows import conv_shape, pool_shape, resolve_pads

loc_to_index = indices_to_offset = ravel_multi_index
index_to_loc = offset_to_indices = unravel_index
increment_index = next_index
parse_axis_param = normalize_axes
assert_shapes_match = check_match
check_inputs_shape = has_ranks
is_valid_broadcast = can_broadcast_to
get_broadcast_dims = broadcast_axes
split_shape = split_shapes
size_to_squarish_shape = squarish_shape

__all__ = [
    "assert_shapes_match",
    "broadcast_axes",
    "broadcast_index",
    "broadcast_shapes",
    "can_broadcast_to",
    "check_inputs_shape",
    "check_match",
    "conv_shape",
    "flatten_shape",
    "gemm_shape",
    "get_broadcast_dims",
    "has_ranks",
    "increment_index",
    "index_to_loc",
    "indices_to_offset",
    "is_valid_broadcast",
    "loc_to_index",
    "matches",
    "matmul_shape",
    "nearest_divisor",
    "nearest_larger_even",
    "next_index",
    "normalize_axes",
    "normalize_axis",
    "offset_to_indices",
    "pad_shape",
    "parse_axis_param",
    "pool_shape",
    "ravel_multi_index",
    "reduce_shape",
    "reshape_shape",
    "resolve_pads",
    "size",
    "size_to_squarish_shape",
    "split_shape",
    "split_shapes",
    "squarish_shape",
    "squeeze_kept_axes",
    "squeeze_shape",
    "strides",
    "transpose_shape",
    "unravel_index",
    "unsqueeze_shape",
    "validate",
]
