"""A fused function as a kernel: its results, its printed program, its arguments, its cuts and its gradients."""

import pickle

import numpy as np
import pytest

import tdsl

RANDOM = np.random.default_rng(0)


def normal(*shape, dtype=np.float64):
    return RANDOM.standard_normal(shape).astype(dtype)


def counted(function):
    """The fused function, and a list that grows at each trace."""
    traces = []

    def noted(*args, **kwargs):
        traces.append(None)
        return function(*args, **kwargs)

    return tdsl.fuse(noted), traces


def plain_iou(a, b):
    low = np.maximum(a[:, None, :2], b[None, :, :2])
    high = np.minimum(a[:, None, 2:], b[None, :, 2:])
    both = (high - low).clip(0, None).prod(-1)
    area = lambda box: (box[:, 2] - box[:, 0]) * (box[:, 3] - box[:, 1])  # noqa: E731
    return both / (area(a)[:, None] + area(b) - both)


def boxes(count):
    corners = RANDOM.random((count, 2))
    return np.hstack([corners, corners + RANDOM.random((count, 2))])


@tdsl.fuse
def scaled(x, factor=2):
    return x * factor


def test_one_trace_and_its_printed_program_serve_every_size():
    iou, traces = counted(plain_iou)
    again = tdsl.compile(str(iou.kernel(boxes(5), boxes(5))))
    for n, m in [(5, 5), (3, 9), (300, 2), (4, 4)]:
        a, b = boxes(n), boxes(m)
        np.testing.assert_allclose(iou(a, b), plain_iou(a, b))
        np.testing.assert_allclose(again(a, b), plain_iou(a, b))
    assert len(traces) == 1
    with pytest.raises(tdsl.ShapeError):
        again(normal(3, 5), normal(3, 5))


def test_merged_axes_keep_their_indices_and_statements_their_names():
    def centred(x, w):
        total = (x @ w).sum((0, 1))
        return x.reshape(x.shape[0], -1).max(1)[:, None] - total

    text = str(tdsl.fuse(centred).kernel(normal(3, 4, 5), normal(5, 6)))
    assert "total[i] = sum_" in text
    assert "//" not in text and "%" not in text


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.softmax(1) + x.mean(-1, keepdims=True) / x.shape[0],
        lambda x: x.layer_norm(x.shape[-1]).normalize(2, 0).var(1),
        lambda x: x.tile((1, 1, 2)).reshape(x.shape[0], x.shape[1], 2, -1).swapaxes(1, 2).topk(2)[0],
        lambda x: x[1:] - x[:-1] + tdsl.arange(x.shape[2]),
        lambda x: tdsl.concat([x, tdsl.zeros_like(x)], 1).reshape(x.shape[0], -1),
        lambda x: tdsl.einsum("abc,dbc->ad", x, x) @ x.reshape(x.shape[0], -1),
    ],
)
def test_new_sizes_are_not_traced_again(function):
    fused, traces = counted(function)
    for shape in [(5, 5, 5), (4, 6, 7), (40, 30, 50), (6, 4, 4)]:
        x = tdsl.tensor(normal(*shape))
        np.testing.assert_allclose(fused(x).numpy(), function(x).numpy(), atol=1e-9)
    assert len(traces) == 1


def test_a_size_that_is_read_and_a_length_of_one_get_traces_of_their_own():
    def function(x, y):
        return sum(x[i] * i for i in range(len(x))) + y if x.shape[1] < 5 else x.squeeze()

    fused = tdsl.fuse(function)
    for a, b in [((2, 3), (3,)), ((3, 3), (3,)), ((3, 3), (1,)), ((3, 1), (4,)), ((2, 6), (3,)), ((1, 6), (3,))]:
        x, y = normal(*a), normal(*b)
        np.testing.assert_allclose(fused(x, y), function(x, y), strict=True)
    with pytest.raises(tdsl.ShapeError, match="do not broadcast"):
        fused(normal(2, 3), normal(4))


def test_numbers_are_inputs_unless_they_decide_something():
    def function(x, rate, step, axis=0, mode="sum"):
        return getattr(x * (1 - rate**step) + step, mode)(axis)

    (fused, traces), x = counted(function), normal(3, 4)
    for rate, step in [(0.5, 1), (0.25, 7), (-0.0, 3)]:
        np.testing.assert_allclose(fused(x, rate, step, 1), function(x, rate, step, 1))
    assert len(traces) == 1
    for options in [{"axis": 0}, {"axis": 1}, {"mode": "max"}, {"axis": 0}]:
        np.testing.assert_allclose(fused(x, 0.5, 2, **options), function(x, 0.5, 2, **options))
    assert len(traces) == 4
    assert tdsl.fuse(function).kernel(x, axis=1, step=2, rate=0.5).inputs == ("x", "rate", "step")


def test_numbers_keep_pythons_rules():
    divided = tdsl.fuse(lambda x, d: x * (1 / d) if isinstance(d, float) and d < 9 else x + d)
    assert [divided(np.ones(1), d).item() for d in (2.0, 4.0, 10.0, 2)] == [0.5, 0.25, 11, 3]
    with pytest.raises(ZeroDivisionError):
        divided(np.ones(1), 0.0)
    small = np.array([200], np.uint8)
    assert divided(small, 100).tolist() == [44]
    with pytest.raises(tdsl.DTypeError, match="does not fit uint8"):
        divided(small, 300)


def test_each_op_keeps_its_own_dtype():
    bytes_, halves = np.array([200, 100], np.uint8), np.array([2048, 60000], np.float16)
    assert tdsl.fuse(lambda x: (x + x) // 2)(bytes_).tolist() == [72, 100]
    assert tdsl.fuse(lambda x: x + 1 + 1 + x - x)(halves).tolist() == [2048, np.inf]


@pytest.mark.parametrize("dtype, scale", [("f4", 1e37), ("f4", 1e-30), ("f8", 1e307), ("f8", 1e-300)])
def test_statistics_neither_overflow_nor_underflow(dtype, scale):
    fused = tdsl.fuse(lambda x: (x.mean(1), x.std(1), x.norm(2, 1), x.normalize(eps=0), x.layer_norm(3, eps=0)))
    unit = np.array([[10.0, 11, 9], [3, 4, 0]])
    length, centred = np.linalg.norm(unit, axis=1), unit - unit.mean(1, keepdims=True)
    expected = unit.mean(1) * scale, unit.std(1) * scale, length * scale, unit / length[:, None]
    for got, want in zip(fused((unit * scale).astype(dtype)), [*expected, centred / unit.std(1)[:, None]], strict=True):
        np.testing.assert_allclose(got, want, 1e-5, 1e-5 * abs(want).max())


def test_results_may_be_nested_and_take_buffers():
    fused, x = tdsl.fuse(lambda p: {"sum": p["a"] + p["b"][0], "rest": (p["a"], p["a"].shape[0], None)}), normal(3)
    found = fused({"a": x, "b": [x]})
    np.testing.assert_equal(found, {"sum": 2 * x, "rest": (x, 3, None)})
    assert not np.shares_memory(found["rest"][0], x)
    buffer = np.empty(3)
    assert fused({"a": x, "b": [1]}, out={"sum": buffer})["sum"] is buffer
    np.testing.assert_equal(buffer, x + 1)
    assert scaled(buffer, out=buffer) is buffer
    np.testing.assert_equal(buffer, 2 * (x + 1))


def test_kernels_with_loops_and_fused_functions_are_spliced():
    halved = tdsl.compile("y[i] = float64(x[i])\nfor t < n:\n    y[i] := y[i] / 2")
    fused = tdsl.fuse(lambda x, n: scaled(halved(x[1:] + x[:-1], n), factor=3))
    x = np.array([200, 100, 4], np.uint8)
    assert [fused(x, n).tolist() for n in (1, 2)] == [[66, 156], [33, 78]]
    assert "for " in str(fused.kernel(x, 2))


def test_writes_reach_the_views_of_a_local_tensor():
    def function(x, at):
        y = x.copy()
        column, before = y[:, 1], y + 0
        y[0] = 5
        column *= 2
        y[y < 0] = 0
        y[at] = y[at] + before[at]
        np.exp(y, out=y)
        return y, column

    x, at = normal(4, 3), np.array([3, -3])
    np.testing.assert_allclose(
        np.column_stack(tdsl.fuse(function).kernel(x, at)(x, at)), np.column_stack(function(x, at))
    )


def test_an_index_out_of_range_raises():
    with pytest.raises(tdsl.BoundsError):
        tdsl.fuse(lambda x, at: x[1:][at])(normal(4), np.array([0, -4]))


def test_a_table_is_an_input_with_a_default():
    fused, x = tdsl.fuse(lambda x: x.interpolate((12, 10)).argmax(0)), normal(3, 4, 5)
    np.testing.assert_equal(fused.kernel(x)(x), tdsl.interpolate(x, (12, 10)).argmax(0).numpy())


def test_an_op_that_is_no_loop_nest_runs_between_kernels():
    fused, traces = counted(lambda x: tdsl.fft(x * 2).abs()[x > 0].sum() + 1)
    for x in [np.array([1.0, -2, 3, 4]), np.array([1.0, 2, 3, -4, 5, 6]), np.array([-1.0, 2, -3])]:
        np.testing.assert_allclose(fused(x), abs(np.fft.fft(x * 2))[x > 0].sum() + 1)
    assert len(traces) == 2  # the last call picks one element
    assert "cut: fft runs by itself" in fused.explain(x)
    with pytest.raises(tdsl.ProgramError, match="not a single kernel: fft"):
        fused.kernel(x)


def test_numpys_other_functions_take_a_detached_tensor():
    x = tdsl.tensor([3.0, 4.0], requires_grad=True)
    tdsl.fuse(lambda x: (x * np.linalg.norm(x.detach() * 2)).sum())(x).backward()
    assert x.grad.tolist() == [10, 10]


def test_an_unfused_op_may_write_to_a_local_tensor():
    def function(x, at):
        total = tdsl.zeros(3, "float64")
        first = total[:2]
        np.add.at(total, at, x)
        return first

    assert tdsl.fuse(function)(np.array([1.0, 2, 4]), np.array([1, 2, 1])).tolist() == [0, 5]


def test_gradients():
    def function(x, w, power=2):
        with tdsl.no_grad():
            fixed = x * w
        return ((x * w) ** power + fixed).sum()

    fused, x, w = tdsl.fuse(function), normal(4), normal(4)
    with tdsl.no_grad():
        fused(tdsl.tensor(x), w)
    tensor = tdsl.tensor(x, requires_grad=True)
    fused(tensor, w).backward()
    inputs = {"w": w, "x": x, "power": 2}
    for found in tensor.grad.numpy(), fused.vjp(1.0, inputs)["x"], fused.value_and_grad(inputs, ["x"])[1]["x"]:
        np.testing.assert_allclose(found, 2 * x * w * w)
    np.testing.assert_allclose(fused.jvp({"x": np.ones(4)}, inputs)[1], (2 * x * w * w).sum())


def test_an_argument_may_have_the_name_of_a_word_of_the_language():
    fused, x = tdsl.fuse(lambda mean, sum_x, pi: (mean * sum_x * pi).sum()), normal(3)
    found = fused.vjp(1.0, {"mean": x, "sum_x": 2 * x, "pi": 3}, ["mean", "sum_x"])
    np.testing.assert_allclose([found["mean"], found["sum_x"]], [6 * x, 3 * x])
    np.testing.assert_allclose(tdsl.compile(str(fused.kernel(x, x, 3)))(x, x, 3), 3 * x @ x)


def test_it_is_explained_pickled_and_defined_as_a_kernel_is():
    x = normal(3)
    assert "x: float64 (3,)" in scaled.explain(x)
    assert "nogil" in scaled.source(x)
    assert pickle.loads(pickle.dumps(scaled)) is scaled
    user = tdsl.fuse(lambda x: x.fused_for_a_test(3))
    try:
        assert tdsl.define("fused_for_a_test", scaled) is scaled
        np.testing.assert_equal(tdsl.tensor(x).fused_for_a_test().numpy(), 2 * x)
        np.testing.assert_equal(user(x), 3 * x)
        tdsl.define("fused_for_a_test", "y[i] = x[i] + c")
        np.testing.assert_equal(user(x), 3 + x)
    finally:
        del tdsl.Tensor.fused_for_a_test
