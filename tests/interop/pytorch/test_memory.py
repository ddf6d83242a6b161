"""PyTorch tensors that are traced, or whose values are not simply in memory."""

import io
import pickle

import numpy as np
import pytest

import tdsl
from tests.interop.pytorch.cases import IS_KNOWN, FakeTensorMode, jit_trace, make_fx, torch

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

DOUBLE = tdsl.compile("y[...] = 2*x[...]", backend="numpy")
SQUARES = tdsl.compile("y = sum_i x[i]**2", backend="numpy")


@pytest.fixture(autouse=True)
def numpy_backend():
    with tdsl.config.override(backend="numpy"):
        yield


# Each gives twice its input.
CALLS = {
    "a kernel": DOUBLE,
    "out=": lambda x: DOUBLE(x, out=torch.empty(3)),
    "a list": lambda x: torch.from_numpy(DOUBLE([x])[0]),
    "vjp": lambda x: DOUBLE.vjp(x, {"x": np.ones(3, np.float32)})["x"],
    "value_and_grad": lambda x: SQUARES.value_and_grad({"x": x})[1]["x"],
    "run": lambda x: tdsl.run("y[i] = x[i] + x[i]", x),
    "an op": lambda x: torch.from_dlpack(tdsl.add(x, x)),
    "a method": lambda x: torch.from_dlpack(tdsl.full(3, 2.0).multiply(x)),
    "tensor": lambda x: torch.from_dlpack(tdsl.tensor(x) * 2),
    "a tensor of a list": lambda x: torch.from_dlpack(tdsl.tensor([x])[0] * 2),
}


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x) + 0 * x


def to_onnx(module, x):
    pytest.importorskip("onnx")
    torch.onnx.export(module, (x,), io.BytesIO(), dynamo=False)


TRACERS = {
    "make_fx": lambda f, x: make_fx(f)(x),
    "make_fx before dispatch": lambda f, x: make_fx(f, pre_dispatch=True)(x),
    "make_fx on symbols": lambda f, x: make_fx(f, tracing_mode="symbolic")(x),
    "symbolic_trace": lambda f, x: torch.fx.symbolic_trace(f),
    "export": lambda f, x: torch.export.export(f, (x,), strict=False),
    "jit.trace": jit_trace,
    "ONNX": to_onnx,
    "functionalize": lambda f, x: torch.func.functionalize(f)(x),
    "vmap": lambda f, x: torch.func.vmap(f)(x[None]),
    "jvp": lambda f, x: torch.func.jvp(f, (x,), (x,)),
    "fake": lambda f, x: f(FakeTensorMode(allow_non_fake_inputs=True).from_tensor(x)),
}


@pytest.mark.parametrize("tracer", TRACERS)
@pytest.mark.parametrize("call", [name for name in CALLS if name not in ("a kernel", "run")])
def test_a_tracer_is_refused_where_there_is_no_op(tracer, call):
    x = torch.ones(3)
    assert CALLS[call](x).tolist() == [2, 2, 2]
    with pytest.raises(tdsl.ArgumentError, match="being traced|torch.func transform|FakeTensor"):
        TRACERS[tracer](Module(CALLS[call]), x)


@pytest.mark.parametrize("call", CALLS)
def test_torch_compile_runs_each_call_anew(call):
    torch.compiler.reset()
    compiled = torch.compile(Module(CALLS[call]), backend="eager")
    assert [compiled(torch.full((3,), value)).tolist() for value in (1.0, 5.0)] == [[2] * 3, [10] * 3]


def test_a_mode_that_only_watches_is_no_tracer():
    from torch.utils.flop_counter import FlopCounterMode

    with FlopCounterMode(display=False), torch.device("cpu"):
        assert DOUBLE(torch.ones(2)).tolist() == [2, 2]


class Wrapper(torch.Tensor):
    @staticmethod
    def __new__(cls, shape):
        return torch.Tensor._make_wrapper_subclass(cls, shape)

    @classmethod
    def __torch_dispatch__(cls, function, types, args=(), kwargs=None):
        raise NotImplementedError(function)


def shrunk(size):
    x = torch.ones(2, 3)[1]
    x.untyped_storage().resize_(size)
    return x


@pytest.mark.parametrize("call", [*CALLS.values(), lambda x: DOUBLE(torch.ones(3), out=x)])
def test_a_tensor_without_its_memory_is_refused(call):
    for x, message in [(shrunk(0), "freed"), (shrunk(20), "shrunk")]:
        with pytest.raises(tdsl.ArgumentError, match=message):
            call(x)


@pytest.mark.parametrize("call", [*CALLS.values(), lambda x: DOUBLE(torch.ones(3), out=x)])
def test_a_wrapper_subclass_is_offered_the_op_or_refused(call):
    if IS_KNOWN and call in (CALLS["a kernel"], CALLS["run"]):
        expected = pytest.raises(NotImplementedError, match="tdsl.call")
    else:
        expected = pytest.raises(tdsl.ArgumentError, match="is a Wrapper|are ops in PyTorch")
    with expected:
        call(Wrapper((3,)))


@pytest.mark.parametrize("call", CALLS)
def test_values_that_are_not_in_memory_are_computed(call):
    assert CALLS[call](torch._efficientzerotensor(3)).tolist() == [0, 0, 0]
    assert CALLS[call](torch.tensor([1j, 2j, 3j]).conj().imag).tolist() == [-2, -4, -6]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_zero_and_sparse_cotangents(dtype):
    x = torch.ones(3, 2, dtype=dtype, requires_grad=True)
    assert torch.autograd.grad(DOUBLE(x).sgn().sum(), x)[0].tolist() == [[0, 0]] * 3
    picked = torch.nn.functional.embedding(torch.tensor([2, 0, 2]), DOUBLE(x), sparse=True)
    assert torch.autograd.grad(picked.sum(), x)[0].tolist() == [[2, 2], [0, 0], [4, 4]]


@pytest.mark.parametrize("call", [name for name in CALLS if name != "tensor"])
def test_a_call_leaves_its_input_resizable(call):
    x = torch.ones(3)
    CALLS[call](x)
    assert x.resize_(100)[:3].tolist() == [1, 1, 1]


def test_buffers_and_recorded_inputs_stay_resizable():
    x, cotangent, buffer = torch.ones(3, requires_grad=True), torch.ones(()), torch.empty(3)
    SQUARES(x).backward(cotangent)
    DOUBLE(x.detach(), out=buffer)
    assert all(each.untyped_storage().resizable() for each in (x, cotangent, buffer))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("share", [tdsl.tensor, tdsl.flatten, lambda x: tdsl.ones(3, requires_grad=True).multiply(x)])
def test_memory_that_is_still_shared_cannot_be_moved(share, dtype):
    x = torch.ones(3, dtype=dtype)
    kept = share(x)
    with pytest.raises(RuntimeError, match="not resizable"):
        x.resize_(100)
    assert kept.tolist() == [1, 1, 1]


def test_ops_take_bfloat16():
    y = tdsl.softmax(torch.zeros(4, dtype=torch.bfloat16))
    assert (y.type, y.tolist()) == ("bfloat16", [0.25] * 4)
    assert pickle.loads(pickle.dumps(tdsl.softmax)) is tdsl.softmax


def test_check_finite_takes_bfloat16():
    tdsl.dtypes.check_finite(torch.tensor([1, 3e38], dtype=torch.bfloat16, requires_grad=True))
    with pytest.raises(tdsl.ArgumentError, match=r"\(1,\) is -inf"):
        tdsl.dtypes.check_finite(torch.tensor([1, -torch.inf], dtype=torch.bfloat16))


def test_a_warning_about_borrowed_tensors_points_at_the_call():
    with pytest.warns(UserWarning, match="target has shape") as caught:
        tdsl.mse_loss(torch.ones(2, 1), torch.ones(2))
    assert caught[0].filename == __file__


def test_negative_strides_are_exported_as_a_copy():
    x = tdsl.arange(6).reshape(2, 3)
    for view in (x.flip(0), x[:, ::-2].T, x[::-1][:1, ::2], x[::-1, :0]):
        assert torch.from_dlpack(view).tolist() == torch.as_tensor(view).tolist() == view.tolist()
    with pytest.raises(BufferError, match="copy"):
        x.flip(0).__dlpack__(copy=False)
    assert np.shares_memory(np.from_dlpack(x[::-1][:1, ::2]), x.numpy())
