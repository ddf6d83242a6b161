"""`tdsl.shapes` and `tdsl.dtypes` against NumPy and against counting by hand, on seeded random inputs."""

import itertools
import random

import ml_dtypes
import numpy as np
import pytest

from tdsl import dtypes, shapes
from tdsl.errors import ArgumentError, BoundsError, DTypeError, ShapeError, TdslError


def some_shape(rng, lengths=(0, 1, 1, 1, 2, 3), most=4):
    return tuple(rng.choices(lengths, k=rng.randint(0, most)))


def some_axes(rng):
    return tuple(rng.randint(-4, 3) for _ in range(rng.randint(0, 3)))


def some_axis_argument(rng):
    return rng.choice([None, rng.randint(-4, 3), some_axes(rng)])


def some_lengths(rng):
    return some_shape(rng, (-1, 0, 1, 2, 3, 6))


def split_by_numpy(shape, count, axis):
    parts = np.split(np.empty(shape), count, axis)
    return tuple(part.shape for part in parts), tuple(n * parts[0].shape[axis] for n in range(count))


def ranked(rng):
    return (*some_shape(rng), rng.choice([0, 1, 2, 6]))


# The rule, NumPy's answer, and a maker for each argument.
RULES = {
    "size": (shapes.size, lambda s: np.empty(s).size, some_shape),
    "broadcast": (shapes.broadcast_shapes, np.broadcast_shapes, some_shape, some_shape, some_shape),
    "matmul": (shapes.matmul_shape, lambda a, b: np.matmul(np.ones(a), np.ones(b)).shape, some_shape, some_shape),
    "reshape": (shapes.reshape_shape, lambda s, new: np.empty(s).reshape(new).shape, some_shape, some_lengths),
    "squeeze": (shapes.squeeze_shape, lambda s, axis: np.empty(s).squeeze(axis).shape, ranked, some_axis_argument),
    "unsqueeze": (shapes.unsqueeze_shape, lambda s, at: np.expand_dims(np.empty(s), at).shape, some_shape, some_axes),
    "transpose": (shapes.transpose_shape, lambda s, perm: np.empty(s).transpose(perm).shape, some_shape, some_axes),
    "reduce": (
        shapes.reduce_shape,
        lambda s, axis, keep: np.ones(s).sum(axis, keepdims=keep).shape,
        ranked,
        some_axis_argument,
        lambda rng: rng.random() < 0.5,
    ),
    "split": (shapes.split_shapes, split_by_numpy, ranked, lambda r: r.randint(1, 3), lambda r: r.randint(-2, 2)),
    "axes": (
        shapes.normalize_axes,
        np.lib.array_utils.normalize_axis_tuple,
        some_axes,
        lambda rng: rng.randint(0, 4),
    ),
    "unravel": (shapes.unravel_index, np.unravel_index, lambda rng: rng.randint(-1, 6), ranked),
}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_gives_and_refuses_what_numpy_does(name):
    rule, reference, *makers = RULES[name]
    rng, answered = random.Random(name), 0
    for _ in range(1500):
        arguments = [make(rng) for make in makers]
        try:
            expected = reference(*arguments)
        except (ValueError, IndexError):
            with pytest.raises(TdslError):
                rule(*arguments)
        else:
            assert rule(*arguments) == expected, arguments
            answered += 1
    assert answered > 50


def test_positions_follow_row_major_order():
    rng = random.Random(0)
    for _ in range(50):
        shape = (*some_shape(rng, (1, 2, 3)), 2)
        assert shapes.strides(shape) == np.empty(shape, np.uint8).strides
        indices = list(np.ndindex(shape))
        assert [shapes.ravel_multi_index(index, shape) for index in indices] == list(range(len(indices)))
        assert [shapes.next_index(index, shape) for index in indices] == indices[1:] + indices[:1]
    assert shapes.next_index((0, 2, 3), (2, 3, 4), axis=1) == (1, 0, 3)


def test_one_way_broadcasting_reads_what_numpy_reads():
    rng = random.Random(1)
    for _ in range(1000):
        shape, target = some_shape(rng, most=3), some_shape(rng)
        x = np.arange(shapes.size(shape)).reshape(shape)
        try:
            wide = np.broadcast_to(x, target)
        except ValueError:
            assert not shapes.can_broadcast_to(shape, target)
            continue
        assert shapes.can_broadcast_to(shape, target)
        assert all(x[shapes.broadcast_index(index, shape)] == wide[index] for index in np.ndindex(target))
        summed = wide.sum(tuple(range(wide.ndim - x.ndim))).sum(shapes.broadcast_axes(shape, target), keepdims=True)
        assert summed.shape == shape


def test_window_counts_are_those_found_by_sliding():
    for n, k, stride, dilation, before, after in itertools.product(range(8), *[(1, 2, 3)] * 3, *[(0, 1, 2)] * 2):
        span = (k - 1) * dilation + 1
        starts = range(0, n + before + after - span + 1, stride)
        options = {"strides": [stride], "dilations": [dilation], "pads": [before, after]}
        if not starts:
            with pytest.raises(ShapeError, match=f"spans {span} cells .* length {n}"):
                shapes.conv_shape((1, 1, n), (1, 1, k), **options)
            continue
        assert shapes.conv_shape((2, 1, n), (5, 1, k), **options) == (2, 5, len(starts))
        if max(before, after) < k:
            assert shapes.pool_shape((2, 3, n), [k], **options) == (2, 3, len(starts))
            leftover = starts[-1] + span < n + before + after
            last = starts[-1] + stride * leftover
            expected = len(starts) + leftover - (last >= n + before)
            assert shapes.pool_shape((2, 3, n), [k], **options, ceil_mode=True) == (2, 3, expected)


def test_same_padding_is_the_least_that_gives_ceil_of_length_over_stride():
    for n, k, stride, dilation in itertools.product(range(1, 9), *[(1, 2, 3)] * 3):
        last_cell = range(0, n, stride)[-1] + (k - 1) * dilation
        before, after = shapes.resolve_pads([n], [k], "SAME_UPPER", [stride], [dilation])
        assert before + after == max(0, last_cell + 1 - n) and after - before in (0, 1)
        assert shapes.resolve_pads([n], [k], "SAME_LOWER", [stride], [dilation]) == (after, before)


def test_numpy_integers_and_arrays_come_back_as_plain_ints():
    found = shapes.broadcast_shapes(np.array([2, 1]), [np.int8(3)]) + shapes.normalize_axes(np.array(-1), 2)
    assert found == (2, 3, 1) and {type(length) for length in found} == {int}


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: shapes.broadcast_shapes((2, 3), (4,)), ShapeError, r"\(2, 3\) and \(4,\)"),
        (lambda: shapes.validate(3), ArgumentError, "sequence of integers, not 3"),
        (lambda: shapes.validate("23"), ArgumentError, "sequence of integers"),
        (lambda: shapes.normalize_axis(True, 2), ArgumentError, "not True"),
        (lambda: shapes.normalize_axes((1, -1), 2), ShapeError, "axis 1 more than once"),
        (lambda: shapes.ravel_multi_index((-1,), (3,)), BoundsError, "outside"),
        (lambda: shapes.reshape_shape((2,), (2, 0), copy_zeros=True), ShapeError, "no axis to copy"),
        (lambda: shapes.pad_shape((2,), (-2, -1)), ShapeError, "crop more"),
        (lambda: shapes.split_shapes((4,), 0), ArgumentError, "at least 1"),
        (lambda: shapes.conv_shape((1, 4, 5), (3, 2, 1), group=2), ShapeError, "3 output channels .* 2 groups"),
        (lambda: shapes.conv_shape((1, 1, 5), (1, 1, 1), pads=(1, 1), auto_pad="VALID"), ArgumentError, "both"),
        (lambda: dtypes.itemsize("float"), DTypeError, "unknown dtype 'float'"),
        (lambda: dtypes.infer([1, None]), DTypeError, "NoneType"),
        (lambda: dtypes.check_finite([[0, 1], [np.nan, 2]]), ArgumentError, r"\(1, 0\) is nan"),
    ],
)
def test_a_refusal_names_its_cause(call, error, says):
    with pytest.raises(error, match=says):
        call()


def test_loss_within_a_kind_is_numpys_unsafe_cast():
    integers = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
    for kind in (integers, ["float16", ml_dtypes.bfloat16, "float32", "float64"], ["complex64", "complex128"]):
        for old, new in itertools.product(map(np.dtype, kind), repeat=2):
            assert dtypes.has_encoding_loss(old, new) == (not np.can_cast(old, new)), (old, new)
            assert dtypes.itemsize(old) == old.itemsize


def test_onnx_codes_are_the_onnx_packages():
    onnx = pytest.importorskip("onnx")
    for code in set(range(1, 17)) - {onnx.TensorProto.STRING}:
        assert dtypes.from_onnx(code) == onnx.helper.tensor_dtype_to_np_dtype(code).name
        assert dtypes.to_onnx(dtypes.from_onnx(code)) == code
