import ctypes
import ctypes.util
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tdsl.errors import ArgumentError, BoundsError, TdslError
from tests.backends.cpu.runtime.launches import launch, meet, scale, tasks, threads_used

X = np.random.default_rng(0).normal(size=(101, 33))


@pytest.mark.parametrize("threads", [1, 2, 7, 40])
@pytest.mark.parametrize("chunks", [0, 1, 2, 7, 8, 5000])
def test_every_chunk_runs_once(chunks, threads):
    runs = np.zeros(chunks + 1, np.int64)
    counting = launch((tasks().COUNT, chunks, True))
    for _ in range(20):
        counting.run([], [runs], threads)
    assert runs.tolist() == [20] * chunks + [0]


@pytest.mark.parametrize("x", [X, X.T, X[::-2, 3::4], np.broadcast_to(X[0], X.shape)])
def test_a_view_follows_the_strides(x):
    assert np.array_equal(scale(x, 3, threads=2), x * 3)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_threads_share_temporaries_and_have_tiles_of_their_own(threads):
    thread, temporary, tile, _ = meet(threads).T
    assert (len(set(thread)), len(set(temporary))) == (threads, 1)
    assert np.all(np.diff(np.sort([temporary[0], *tile])) >= [3, *[5 * 7 * 4] * (threads - 1)])
    assert not np.any(temporary % 64) and not np.any(tile % 64)


def test_each_thread_starts_on_the_same_contiguous_share_every_time():
    first, second = meet(3, chunks=12)[::4, 0], meet(3, chunks=12)[::4, 0]
    assert len(set(first)) == 3
    assert first.tolist() == second.tolist()


def test_an_unthreaded_task_runs_on_the_caller():
    assert set(meet(4, threaded=False)[:, 0]) == set(meet(1)[:, 0])


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_task_sees_all_that_the_one_before_wrote(threads):
    result = np.empty((300, 50), np.int64)
    steps = (tasks().FILL_TEMPORARY, 300, True), (tasks().FLIP_TEMPORARY, 300, True)
    launch(*steps, temporaries=[((300, 50), 8)], tiles=[((50,), 8)]).run([], [result], threads)
    assert np.array_equal(result, np.arange(15000).reshape(300, 50)[::-1])


def test_modest_scratch_memory_is_reused_and_large_is_given_back():
    def allocated(size):
        tracemalloc.start()
        launch(temporaries=[((size,), 1)]).run([], [], 1)
        held_and_peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return [amount >= size for amount in held_and_peak]

    assert allocated(200 << 20) == [False, True]
    assert allocated(4 << 20) == [True, True]
    assert allocated(4 << 20) == [False, False]


@pytest.mark.parametrize("shape", [(1 << 45,), (1 << 40, 1 << 40), (1 << 70,)])
@pytest.mark.parametrize("kind", ["temporaries", "tiles"])
def test_a_buffer_larger_than_memory_is_refused(kind, shape):
    with pytest.raises(TdslError, match="GB for intermediate values"):
        launch(**{kind: [((4,), 4), (shape, 4), ((4,), 4)]}).run([], [], 1)


def test_an_empty_buffer_may_have_huge_axes():
    runs = np.zeros(1, np.int64)
    launch((tasks().COUNT, 1, False), temporaries=[((0, 1 << 50, 1 << 50), 8)]).run([], [runs], 1)
    assert runs[0] == 1


@pytest.mark.parametrize(
    ("code", "value", "expected"),
    [
        ("b8", np.True_, np.int64(1)),
        ("i8", -128, np.int64(-128)),
        ("i32", True, np.int64(1)),
        ("i64", np.int16(-3), np.int64(-3)),
        ("i64", -(2**63), np.int64(-(2**63))),
        ("u64", 2**64 - 1, np.uint64(2**64 - 1)),
        ("f32", 3, np.float64(3)),
        ("bf16", np.float16(0.5), np.float64(0.5)),
        ("c64", 2, np.complex128(2)),
        ("c128", np.complex64(1 - 2j), np.complex128(1 - 2j)),
    ],
)
def test_scalars_arrive_in_their_widest_type(code, value, expected):
    slots = np.zeros((2, 16), np.uint8)
    launch((tasks().ECHO_SCALARS, 1, False), sizes=[2], inputs=["f64", code]).run([0.0, value], [slots], 1)
    assert slots[1].tobytes().startswith(expected.tobytes())


@pytest.mark.parametrize(("code", "value"), [("i8", 128), ("u8", 256), ("u64", -1), ("i64", 2**63), ("f64", 10**400)])
def test_a_scalar_that_does_not_fit_is_refused(code, value):
    with pytest.raises(ArgumentError, match="does not fit"):
        launch(inputs=[code]).run([value], [], 1)


@pytest.mark.parametrize(("arguments", "results"), [([], []), ([[1.0]], []), ([X], [None])])
def test_what_is_not_an_array_is_refused(arguments, results):
    with pytest.raises(TypeError, match="expected"):
        launch(inputs=["array"]).run(arguments, results, 1)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_the_lowest_chunks_fault_is_reported_though_it_comes_last(threads):
    delays = np.zeros(700, np.int64)
    delays[[3, 99, 350, 699]] = -30_000, -1, -2, -3
    later = launch((tasks().CHECK, 700, True), (tasks().COUNT, 1, False), inputs=["array"])
    with pytest.raises(BoundsError, match="site 3, value -30000"):
        later.run([delays], [], threads)
    assert delays[0] == 0, "the next task ran"
    assert threads_used(threads) == threads


@pytest.mark.skipif(os.uname().machine not in ("x86_64", "aarch64", "arm64"), reason="FE_UPWARD's value is unknown")
def test_workers_take_on_the_callers_rounding_mode():
    libm = ctypes.CDLL(ctypes.util.find_library("m"))
    nearest = np.float64(1 / 3).view(np.int64)
    assert meet(3)[:, 3].tolist() == [nearest] * 3
    libm.fesetround(0x800 if os.uname().machine == "x86_64" else 0x400000)
    try:
        upward = meet(3)[:, 3]
    finally:
        libm.fesetround(0)
    assert upward.tolist() == [nearest + 1] * 3


def test_many_python_threads_call_at_once():
    steps = (tasks().FILL_TEMPORARY, 64, True), (tasks().FLIP_TEMPORARY, 64, True)

    def agrees(width):
        flipping = launch(*steps, temporaries=[((64, width), 8)], tiles=[((width,), 8)])
        results = np.zeros((200, 64, width), np.int64)
        for call, result in enumerate(results):
            flipping.run([], [result], 1 + call % 7)
        return np.all(results == np.arange(64 * width).reshape(64, width)[::-1])

    with ThreadPoolExecutor(8) as callers:
        assert all(callers.map(agrees, range(100, 108)))


def test_the_gil_is_released():
    arrived, seen = np.zeros(1, np.int64), np.zeros((2, 1, 4), np.int64)
    meeting = launch((tasks().MEET, 1, False), sizes=[2, 3], temporaries=[((1,), 1)], tiles=[((1,), 1)])
    with ThreadPoolExecutor(2) as callers:
        list(callers.map(lambda row: meeting.run([], [arrived, row], 1), seen))
    assert seen[0, 0, 1] != seen[1, 0, 1], "the calls overlapped, so each needed scratch memory of its own"
