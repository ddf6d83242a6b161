"""What only a device can show. Without one these skip; `make test-gpu` runs them."""

import numpy as np
import pytest

import tdsl
from tests.backends.cuda import suites
from tests.backends.cuda.torch_checks import DIFFERENTIABLE, check_gradient

GATHER = "y[n] = table[ids[n]]"


@pytest.fixture
def torch(gpu):
    module = pytest.importorskip("torch")
    if not module.cuda.is_available():
        pytest.skip("needs a build of PyTorch for CUDA")
    return module


def test_the_language_cases(gpu):
    suites.check_language_cases(gpu)


def test_the_algorithm_cases(gpu):
    suites.check_algorithm_cases(gpu)


def test_each_rule_of_the_schedule(gpu):
    suites.check_schedules(gpu)


def test_reducers_that_the_headers_do_not_know(gpu):
    suites.check_trial_reducers(gpu)


def test_generated_programs(gpu):
    suites.check_generated_programs(gpu, range(1000, 1200))


@pytest.mark.parametrize("row", DIFFERENTIABLE, ids=lambda row: row.name)
def test_gradients_match_pytorch(torch, row):
    check_gradient(row, "cuda")


def test_a_call_is_queued_on_the_current_stream(torch):
    kernel, x = tdsl.compile("y[i] = x[i] + 1"), torch.zeros(1000, device="cuda")
    kernel(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        kernel(x)  # so that the allocator has memory for this stream
        torch.cuda._sleep(10**9)
        y = kernel(x.fill_(2))
        assert not stream.query()
    stream.synchronize()
    assert y.tolist() == [3] * 1000


def test_the_device_is_usable_after_a_bad_gather_and_after_running_out_of_memory(torch):
    kernel, table = tdsl.compile(GATHER), torch.arange(4.0, device="cuda")
    with pytest.raises(tdsl.BoundsError, match="subscript 1000000000000"):
        kernel(table, torch.tensor([1, 10**12], device="cuda"))
    with pytest.raises(tdsl.ShapeError, match="too little free memory"):
        tdsl.run("y[i<10**13] = x[0]", table)
    assert kernel(table, torch.tensor([3, 1], device="cuda")).tolist() == [3, 1]


def test_cupy(gpu):
    try:
        import cupy
    except ImportError:
        pytest.skip("needs CuPy")
    with cupy.cuda.Stream():
        y = tdsl.run(GATHER, cupy.arange(8.0)[::-2], cupy.array([3, 0]))
        assert isinstance(y, cupy.ndarray)
        np.testing.assert_array_equal(y.get(), [1, 7])
