"""What the window and image ops do at their edges: high ranks, other dtypes, empty inputs, ties and refusals."""

import ml_dtypes
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import tdsl
from tdsl import ArgumentError, BoundsError, DTypeError, ShapeError

IMAGE = np.ones((1, 4, 4, 2), np.float32)
FILTER = np.ones((2, 2, 2, 3), np.float32)
IDENTITY = [[1, 0, 0, 0, 1, 0, 0, 0]]


@pytest.fixture(params=["numpy", pytest.param("cython", marks=pytest.mark.slow)])
def backend(request):
    with tdsl.config.override(backend=request.param):
        yield


def windows_of(x, sizes, strides, pads, fill):
    """`[batch, channel, position..., tap...]` of a channels-first array."""
    rank = len(sizes)
    padded = np.pad(x, [(0, 0), (0, 0), *zip(pads[:rank], pads[rank:])], constant_values=fill)
    return sliding_window_view(padded, sizes, range(2, 2 + rank))[:, :, *[slice(None, None, s) for s in strides]]


def test_a_window_far_wider_than_the_input_costs_no_more_than_one_that_covers_it():
    x = tdsl.tensor([[[1.0], [5.0], [3.0]]], requires_grad=True)
    assert tdsl.avg_pool(x, (1, 2**40), 1, "same").numpy().ravel().tolist() == [3, 3, 3]
    values, indices = tdsl.max_pool_with_argmax(x[None], (1, 2**40), 1, "same")
    assert (values.numpy().ravel().tolist(), indices.numpy().ravel().tolist()) == ([5, 5, 5], [1, 1, 1])
    values.sum().backward()
    assert x.grad.numpy().ravel().tolist() == [0, 3, 0]
    padded = tdsl.avg_pool_nd(x.reshape(1, 1, 3), [2**40], auto_pad="SAME_UPPER", count_include_pad=True)
    assert padded.numpy().ravel().tolist() == [9 / 2**40] * 3


def test_dilated_windows_that_are_mostly_padding():
    rng = np.random.default_rng(0)
    for _ in range(60):
        length, size, stride, dilation = rng.integers(1, 6, 4).tolist()
        span = (size - 1) * dilation + 1
        before, after = int(rng.integers(span + 3)), span + int(rng.integers(3))
        x = rng.normal(size=length)
        padded = np.pad(x, (before, after), constant_values=np.nan)
        taps = np.ma.masked_invalid(sliding_window_view(padded, span)[::stride, ::dilation])
        taps = taps[: int(rng.integers(1, len(taps) + 1))]  # without the last positions, other taps go unused
        pad = [(0, 0), (0, 0), (before, max(0, (len(taps) - 1) * stride + span - length - before)), (0, 0)]
        for kind, expected in [("max", taps.max(1).filled(-np.inf)), ("avg", taps.mean(1).filled(np.nan))]:
            with tdsl.config.override(backend="numpy"):
                found = tdsl.pool(x[None, :, None], (1, size), kind, pad, (1, dilation), (1, stride))
            np.testing.assert_allclose(found.numpy().ravel()[: len(taps)], expected)


@pytest.mark.parametrize("rank", [4, 5])
def test_onnx_ops_take_more_than_three_spatial_axes(backend, rank):
    rng = np.random.default_rng(rank)
    sizes, strides, pads = (2, 3, 2, 2, 2)[:rank], (2, 1, 1, 2, 1)[:rank], rng.integers(0, 2, 2 * rank).tolist()
    x, w = rng.normal(size=(2, 2, *(4, 3, 3, 3, 2)[:rank])), rng.normal(size=(3, 2, *sizes))
    cells, taps = windows_of(x, sizes, strides, pads, np.nan), tuple(range(-rank, 0))
    options = {"strides": strides, "pads": pads}
    np.testing.assert_array_equal(tdsl.max_pool_nd(x, sizes, **options), np.nanmax(cells, taps))
    np.testing.assert_allclose(tdsl.avg_pool_nd(x, sizes, **options), np.nanmean(cells, taps))

    source = tdsl.tensor(x, requires_grad=True)
    y = tdsl.conv(source, w, **options)
    expected = np.moveaxis(np.tensordot(np.nan_to_num(cells), w, [(1, *taps), (1, *taps)]), -1, 1)
    np.testing.assert_allclose(y.numpy(), expected)
    y.backward(expected)
    np.testing.assert_allclose((source.grad.numpy() * x).sum(), (expected**2).sum())  # the adjoint of a linear map


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8", "int64", "uint64", "float16", ml_dtypes.bfloat16])
def test_padding_never_wins_a_maximum(backend, dtype):
    x = np.array([[[-3, -2, -9, -1] if np.dtype(dtype).kind not in "bu" else [0, 0, 1, 0]]]).astype(dtype)
    got = tdsl.max_pool_nd(x, [2], pads=[1, 1]).numpy()
    row = x.astype(float)[0, 0]
    assert got.dtype == dtype and got.astype(float).tolist() == [[[row[0], *np.maximum(row[1:], row[:-1]), row[-1]]]]


@pytest.mark.parametrize("dtype", ["uint8", "int32", "float16", "float64"])
def test_result_dtypes(dtype):
    x, w = IMAGE.astype(dtype), FILTER.astype(dtype)
    kept = [
        tdsl.conv2d(x, w, pad="same"),
        tdsl.conv2d_transpose(x[..., :1], w[..., :1], (1, 5, 5, 2)),
        tdsl.fused_conv2d(x, w, 1, activation="relu6"),
        tdsl.dilation2d(x, w[..., 0], pad="same"),
        tdsl.gemm(x[0, 0], w[0, 0], alpha=2),
        tdsl.resize_nearest_neighbor(x, (3, 3)),
        tdsl.rotate_with_offset(x, 1.0, [255, 0]),
        tdsl.transform(x, IDENTITY),
    ]
    floats = [
        tdsl.avg_pool(x, 2, 2),
        tdsl.fused_conv2d(x, w, activation="leakyrelu"),
        tdsl.gemm(x[0, 0], w[0, 0], alpha=0.5),
        tdsl.local_response_normalization(x),
        tdsl.resize_bilinear(x, (3, 3)),
        tdsl.crop_and_resize(x, [[0, 0, 1, 1]], [0], (2, 2)),
    ]
    assert [y.type for y in kept] == [dtype] * len(kept)
    assert [y.type for y in floats] == [dtype if "float" in dtype else "float32"] * len(floats)


def test_empty_inputs_give_empty_results_or_empty_sums(backend):
    assert tdsl.conv2d(IMAGE[:0], FILTER, pad=1).shape == (0, 5, 5, 3)
    assert tdsl.conv2d(IMAGE[:, :0], FILTER, pad="same").shape == (1, 0, 4, 3)
    assert tdsl.fused_conv2d(IMAGE[..., :0], FILTER[:, :, :0], [1, 2, 3], strides=4).tolist() == [[[[1, 2, 3]]]]
    assert tdsl.avg_pool(IMAGE[:, :0], 2, 2, "same").shape == (1, 0, 2, 2)
    assert tdsl.resize_bilinear(IMAGE, (0, 3)).shape == (1, 0, 3, 2)
    assert tdsl.crop_and_resize(IMAGE, [], [], (2, 2)).shape == (0, 2, 2, 2)


def test_a_window_of_padding_alone(backend):
    x = np.full((1, 1, 1, 1), 5, np.float32)
    values, indices = tdsl.max_pool_with_argmax(x, 1, 1, 1)
    assert values.numpy()[0, 1, :, 0].tolist() == [-np.inf, 5, -np.inf]
    assert indices.numpy()[0, 1, :, 0].tolist() == [-1, 0, -1]
    np.testing.assert_array_equal(tdsl.avg_pool(x, 1, 1, 1).numpy()[0, 1, :, 0], [np.nan, 5, np.nan])


def test_the_first_maximum_has_the_index_and_all_share_the_gradient(backend):
    x = tdsl.tensor(
        np.float32([[1, 7, -np.inf, -np.inf], [7, 7, -np.inf, -np.inf]])[None, ..., None], requires_grad=True
    )
    values, indices = tdsl.max_pool_with_argmax(x, 2, 2, "valid")
    assert indices.numpy().ravel().tolist() == [1, 2]
    values.backward(np.float32([3, 4]).reshape(values.shape))
    assert x.grad.numpy()[0, ..., 0].tolist() == [[0, 1, 1, 1], [1, 1, 1, 1]]
    values, indices = tdsl.max_pool_with_argmax(np.float32([9, np.nan, np.nan, 1]).reshape(1, 2, 2, 1), 2, 2, "valid")
    assert np.isnan(values.item()) and indices.item() == 1


def test_dilation_skips_the_filter_over_padding(backend):
    x, w = np.int8([[[-100], [-90]]]), np.int8([[[120], [0], [-10]]])
    assert tdsl.dilation2d(x, w, pad="same").tolist() == [[[-100], [20]]]


def test_a_bias_of_higher_rank_broadcasts_to_the_result(backend):
    rng = np.random.default_rng(0)
    x, w, bias = rng.normal(size=(2, 3, 5, 6)), rng.normal(size=(2, 2, 3, 9)), rng.normal(size=(9, 4, 1))
    plain = np.einsum("ncpqjk,jkcm->nmpq", sliding_window_view(x, (2, 2), (2, 3)), w)
    np.testing.assert_allclose(tdsl.fused_conv2d(x, w, bias, data_format="NCHW"), plain + bias)


def test_a_fill_of_nan_stays_outside_the_image(backend):
    image = np.arange(70, dtype=np.float32).reshape(1, 7, 10, 1)
    np.testing.assert_array_equal(tdsl.transform(image, IDENTITY, "bilinear", fill_value=np.nan), image)
    for count in range(2, 30, 9):
        crop = tdsl.crop_and_resize(image, [[0.1, 0.3, 1, 1]], [0], (count, count), extrapolation_value=np.nan).numpy()
        assert not np.isnan(crop).any() and crop[0, -1, -1, 0] == 69


@pytest.mark.parametrize("mode", ["constant", "nearest", "wrap", "reflect"])
def test_fill_modes_are_numpys_pads_and_a_zero_divisor_fills(backend, mode):
    row = np.float32([1, 2, 3]).reshape(1, 1, 3, 1)
    padded = np.pad(row.ravel(), 7, {"nearest": "edge", "reflect": "symmetric"}.get(mode, mode))
    assert (
        tdsl.transform(row, [[1, 0, -7, 0, 1, 0, 0, 0]], "nearest", mode, 0, (1, 17)).data.tolist() == padded.tolist()
    )
    assert tdsl.transform(row, [[1, 0, 0, 0, 1, 0, -1, 0]], "nearest", mode, 9).data.tolist()[:2] == [1, 9]


def test_a_quarter_turn_is_counterclockwise():
    image = np.arange(25).reshape(1, 5, 5, 1)
    np.testing.assert_array_equal(tdsl.rotate_with_offset(image, np.pi / 2, center=0.4), np.rot90(image, axes=(1, 2)))


def test_a_mask_stays_bool_and_a_fractional_fill_makes_floats():
    assert tdsl.rotate_with_offset(IMAGE > 0, 1.0).type == "bool"
    assert set(tdsl.rotate_with_offset(IMAGE.astype(np.uint8), 1.0, 0.5).data.tolist()) == {0.5, 1}


def test_pixels_survive_a_round_trip(backend):
    pixels = np.arange(256, dtype=np.uint8).reshape(8, 8, 4)
    np.testing.assert_array_equal(tdsl.to_pixels(tdsl.from_pixels(pixels, 4) / 255), pixels)


def test_suppression_keeps_what_a_plain_greedy_loop_keeps():
    rng = np.random.default_rng(0)
    boxes, scores = rng.integers(0, 8, (80, 4)), rng.integers(0, 20, 80)
    cells = [{(y, x) for y in range(*sorted(box[::2])) for x in range(*sorted(box[1::2]))} for box in boxes.tolist()]
    kept = []
    for n in sorted(range(80), key=lambda n: -scores[n]):
        if scores[n] > 3 and all(len(cells[n] & cells[m]) / max(len(cells[n] | cells[m]), 1) < 0.25 for m in kept):
            kept.append(n)
    assert tdsl.non_max_suppression(boxes, scores, 80, 0.25, 3).tolist() == kept


@pytest.mark.parametrize(("overlap", "sigma"), [(0.25, 0), (0, 0), (1, 0.5)])
def test_suppression_by_class_is_that_of_each_class_alone(overlap, sigma):
    rng = np.random.default_rng(0)
    boxes, scores, classes = rng.random((60, 4)), rng.random(60), rng.integers(-1, 3, 60)
    expected = []
    for members in (np.flatnonzero(classes == each) for each in range(-1, 3)):
        kept, decayed = tdsl.non_max_suppression_with_score(boxes[members], scores[members], 60, overlap, 0.1, sigma)
        expected += zip(decayed.tolist(), members[kept.numpy()].tolist())
    kept, decayed = tdsl.non_max_suppression_with_score(boxes, scores, 20, overlap, 0.1, sigma, classes=classes)
    assert list(zip(decayed.tolist(), kept.tolist())) == sorted(expected, reverse=True)[:20]
    if not sigma:
        assert tdsl.non_max_suppression_padded(boxes, scores, 20, overlap, 0.1, classes=classes)[0].array_equal(kept)
    with pytest.raises(ShapeError, match="60 boxes, but classes has shape"):
        tdsl.non_max_suppression(boxes, scores, 20, classes=classes[1:])


def test_soft_suppression_passes_its_decay_to_the_gradient():
    scores = tdsl.tensor([0.5, 0.9], requires_grad=True)
    _, decayed = tdsl.non_max_suppression_with_score([[0, 0, 1, 1], [0, 0, 1, 2]], scores, 2, 1, soft_nms_sigma=0.5)
    decayed.sum().backward()
    np.testing.assert_allclose(scores.grad, [np.exp(-0.25), 1], rtol=1e-6)


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: tdsl.conv2d(IMAGE, FILTER, strides=0), ArgumentError, "strides must be at least 1, not 0"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, strides=(1, 1, 1, 1)), ShapeError, "strides needs 2 entries"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, dilations=4), ShapeError, "spans 5 cells .* length 4"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, pad=-1), ArgumentError, "pad must be at least 0"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, pad=(1, 1)), ArgumentError, r"4 \(before, after\) pairs"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, pad=[(1, 1)] * 4), ArgumentError, "batch and channel axes"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, pad="same", dim_rounding_mode="ceil"), ArgumentError, "integer pad"),
        (lambda: tdsl.conv2d(IMAGE, FILTER, data_format="NCHW"), ShapeError, "4 channels as NCHW.* takes 2"),
        (lambda: tdsl.conv2d(IMAGE, FILTER[0]), ShapeError, "height, width, in, out"),
        (lambda: tdsl.conv2d(IMAGE, FILTER[:0]), ArgumentError, "window size must be at least 1"),
        (lambda: tdsl.conv(IMAGE, np.ones((3, 4, 1, 1)), [1, 2]), ShapeError, r"b must have shape \(3,\)"),
        (lambda: tdsl.conv(IMAGE, np.ones((3, 4, 1, 1)), kernel_shape=(2, 2)), ShapeError, "kernel_shape is"),
        (lambda: tdsl.fused_conv2d(IMAGE, FILTER, [1, 2]), ShapeError, r"bias of shape \(2,\)"),
        (lambda: tdsl.fused_conv2d(IMAGE, FILTER, activation="prelu"), ArgumentError, "needs prelu_weights"),
        (lambda: tdsl.gemm(IMAGE[0], FILTER[0, 0]), ShapeError, "two matrices"),
        (lambda: tdsl.max_pool(IMAGE, 2, None), ArgumentError, "strides must be an integer, not None"),
        (lambda: tdsl.resize_bilinear(IMAGE, None), ArgumentError, "size must be an integer, not None"),
        (lambda: tdsl.max_pool(IMAGE * 1j, 2, 2), DTypeError, "no order"),
        (lambda: tdsl.resize_bilinear(IMAGE[:, :0], (2, 2)), ShapeError, "nothing to resize"),
        (lambda: tdsl.interpolate(IMAGE, (2, 2), "nearest", True), ArgumentError, "align_corners"),
        (lambda: tdsl.crop_and_resize(IMAGE, [[0, 0, 1, 1]], [-1], (2, 2)), BoundsError, "box index -1"),
        (lambda: tdsl.rotate_with_offset(IMAGE, 1, [1, 2, 3]), ShapeError, "each of 2 channels"),
        (lambda: tdsl.max_pool(IMAGE, 2, 10**19), ArgumentError, "a stride of .* too large"),
        (lambda: tdsl.avg_pool(IMAGE, 2**62, 1, "same"), ArgumentError, "a window of .* too large"),
        (lambda: tdsl.avg_pool(IMAGE, 2, 1, 2**62), ArgumentError, "a pad of .* too large"),
        (lambda: tdsl.conv2d(IMAGE, FILTER[:1, :1], dilations=10**19), ArgumentError, "a dilation of .* too large"),
        (lambda: tdsl.resize_bilinear(IMAGE, (1, 10**19)), ShapeError, "needs"),
        (lambda: tdsl.crop_and_resize(IMAGE, [[0, 0, 1, 1]], [0], (1, 2**62)), ShapeError, "needs"),
        (lambda: tdsl.non_max_suppression_padded([[0, 0, 1, 1]], [1], 2**62, 0.5, 0, True), ShapeError, "needs"),
        (lambda: tdsl.expand(IMAGE, 2**62, 4, 4, 2), ShapeError, "more than a NumPy array"),
        (lambda: tdsl.to_pixels([[np.nan]]), ArgumentError, r"must be in \[0, 1\]"),
    ],
)
def test_a_refusal_names_its_cause(call, error, says):
    with pytest.raises(error, match=says):
        call()
