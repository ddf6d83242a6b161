"""Kernels on PyTorch's tensors, against PyTorch's own operations."""

import copy
import weakref

import numpy as np
import pytest

import tdsl
from tdsl.call.adapters import adapter_of
from tdsl.ir.dtype import DType
from tests.interop.pytorch.cases import F, kernel, leaf, scan, torch

POOLING = "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]"


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize("name", DType.__members__)
def test_every_dtype_goes_in_and_out_without_a_copy(name):
    x = torch.arange(24).reshape(4, 6).to(getattr(torch, name))[1:, ::2].T
    adapter = adapter_of(x)
    array = adapter.unwrap(x)
    assert (array.dtype.name, array.ctypes.data) == (name, x.data_ptr())
    assert adapter.wrap(array).data_ptr() == x.data_ptr()
    y = kernel("y[j,i] = x[i,j]")(x)
    assert (y.dtype, y.is_contiguous(), y.tolist()) == (x.dtype, True, x.T.tolist())


def test_numpy_arrays_and_numbers_mix_in():
    found = kernel("y[i] = k * x[i] + b[i]; at = argmax_i x[i]")(x=torch.tensor([1.0, 5.0]), b=np.array([1, 2]), k=2)
    assert (found.y.tolist(), found.at.shape, found.at.item()) == ([3, 12], (), 1)


def test_lazily_conjugated_views_are_read_right():
    z = torch.tensor([1 + 2j, 3 - 1j]).conj()
    same = kernel("y[i] = x[i]")
    assert (same(z).tolist(), same(z.imag).tolist()) == ([1 - 2j, 3 + 1j], [-2, 1])
    with pytest.raises(tdsl.ArgumentError, match="conjugated"):
        same(z, out=z)


GRADIENT_CASES = {
    "pooling": (
        POOLING,
        lambda: (leaf(2, 5, 3), leaf(2, 5)),
        lambda h, m: (h * m[..., None]).sum(1) / m.sum(1, keepdim=True),
    ),
    "convolution": (
        "y[b,o,i<shape(x,2)] = sum_{c,k} pad(x[b,c,i+k-1]) * w[o,c,k]",
        lambda: (leaf(2, 2, 6), leaf(3, 2, 3)),
        lambda x, w: F.conv1d(x, w, padding=1),
    ),
    "gather": (
        "y[n,e] = table[ids[n], e]",
        lambda: (leaf(5, 3), torch.tensor([4, 0, 4, 2])),
        lambda table, ids: table[ids],
    ),
    "recurrence": ("h[t,d] = a[t,d] * pad(h[t-1,d]) + x[t,d]", lambda: (leaf(6, 2), leaf(6, 2)), scan),
}


@pytest.mark.parametrize("backend", ["numpy", pytest.param("cython", marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", GRADIENT_CASES)
def test_gradcheck(case, backend):
    text, make, reference = GRADIENT_CASES[case]
    function, inputs = tdsl.compile(text, backend=backend), make()
    torch.testing.assert_close(function(*inputs), reference(*inputs))
    assert torch.autograd.gradcheck(function, inputs)


def test_gradcheck_with_several_results_and_a_repeated_argument():
    several = kernel("y[i] = a[i] * b[i] * k; total = sum_i exp(a[i]); at = argmax_i b[i]")
    assert torch.autograd.gradcheck(lambda x, k: several(x, x, k), (leaf(4), leaf()))


def test_bfloat16_has_gradients_and_results_may_be_changed_in_place():
    x = torch.tensor([1, 2, 3], dtype=torch.bfloat16, requires_grad=True)
    kernel("y[i] = x[i]**2")(x).mul_(2).sum().backward()
    assert (x.grad.dtype, x.grad.tolist()) == (torch.bfloat16, [4, 8, 12])


class Pool(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = torch.nn.Parameter(torch.ones(8))
        self.kernel = tdsl.compile("y[b,e] = gain[e] * sum_s tanh(h[b,s,e])*m[b,s] / sum_s m[b,s]")

    def forward(self, h, m):
        if self.kernel:
            return self.kernel(self.gain, h, m)
        return self.gain * (h.tanh() * m[..., None]).sum(1) / m.sum(1, keepdim=True)


def test_a_model_follows_the_loss_curve_of_plain_pytorch():
    ids, labels = torch.randint(20, (32, 6)), torch.randint(3, (32,))
    mask = (torch.arange(6) < torch.randint(1, 7, (32, 1))).float()
    ours = torch.nn.ModuleList([torch.nn.Embedding(20, 8), Pool(), torch.nn.Linear(8, 3)])
    plain = copy.deepcopy(ours)
    plain[1].kernel = None

    def losses(model):
        embed, pool, head = model
        for _ in range(150):
            loss = F.cross_entropy(head(pool(embed(ids), mask)), labels)
            gradients = torch.autograd.grad(loss, list(model.parameters()))
            for parameter, gradient in zip(model.parameters(), gradients):
                parameter.detach().sub_(gradient, alpha=0.5)
            yield loss.item()

    expected = list(losses(plain))
    assert expected[-1] < expected[0] / 2
    np.testing.assert_allclose(list(losses(ours)), expected, rtol=1e-4)


@pytest.mark.filterwarnings("error:Dynamo")
def test_under_torch_compile():
    pool = kernel(POOLING)

    @torch.compile(backend="aot_eager")
    def ours(h, m):
        return pool(h.sin(), m=m).cos().sum()

    h, m = leaf(2, 5, 3), leaf(2, 5)
    expected = GRADIENT_CASES["pooling"][2](h.sin(), m).cos().sum()
    found = ours(h, m)
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(torch.autograd.grad(found, (h, m)), torch.autograd.grad(expected, (h, m)))


@pytest.mark.parametrize(
    ("text", "second"),
    [("y = sum_i x[i]**3", lambda x: 6 * x), ("y = sum_i exp(x[i])", torch.exp), ("y = sum_i 2*x[i]", lambda x: 0)],
)
def test_a_second_derivative_beside_one_of_pytorchs(text, second):
    x = leaf(3)
    (gradient,) = torch.autograd.grad(kernel(text)(x) + (x**3).sum(), x, create_graph=True)
    torch.testing.assert_close(torch.autograd.grad(gradient.sum(), x)[0], second(x) + 6 * x)


def test_the_adjoint_gives_a_second_derivative():
    x = leaf(3)
    adjoint = kernel("y = sum_i x[i]**3").adjoint({"x": x})
    (second,) = torch.autograd.grad(adjoint(x=x, d_y=1.0).sum(), x)
    torch.testing.assert_close(second, 6 * x)


def test_a_write_matters_only_to_a_backward_pass_that_reads_it():
    x = leaf(3)
    read, unread, scale = x * 1, x * 1, np.array([1.0, 2.0, 3.0])
    squares, scaled = kernel("y = sum_i x[i]**2")(read), kernel("y = sum_i x[i] * scale[i]")(unread, scale)
    for changed in (read, unread, scale):
        changed += 1
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        squares.backward()
    scaled.backward()
    assert x.grad.tolist() == [1, 2, 3]


@pytest.mark.parametrize("create_graph", [False, True])
def test_an_input_that_the_backward_pass_does_not_read_is_freed(create_graph):
    x = leaf(3)
    unread = x * 2
    memory = weakref.ref(unread.untyped_storage())
    y = kernel("y[i] = exp(x[i])")(unread)
    del unread
    assert memory() is None
    torch.testing.assert_close(torch.autograd.grad(y.sum(), x, create_graph=create_graph)[0], 2 * (2 * x).exp())


def test_out_is_filled_and_counts_as_a_write():
    double, x, buffer = kernel("y[i] = 2*x[i]"), leaf(3), torch.ones(3, dtype=torch.float64)
    pending = (x * buffer).sum()
    with pytest.raises(tdsl.ArgumentError, match="out= has no gradient"):
        double(x, out=buffer)
    with torch.no_grad():
        assert double(x, out=buffer) is buffer
        assert not double(x).requires_grad
    assert buffer.tolist() == (2 * x).tolist()
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        pending.backward()


def test_what_has_no_gradient_runs_forwards_and_says_so_backwards():
    y = kernel("y = sum_i abs(z[i])")(torch.tensor([3 + 4j], requires_grad=True))
    assert y.item() == 5
    with pytest.raises(tdsl.DTypeError, match="complex"):
        y.backward()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: torch.ones(3).to_sparse(), "x is a sparse"),
        (lambda: torch.ones(3).to(torch.float8_e5m2), "x is torch.float8_e5m2"),
    ],
)
def test_other_tensors_are_refused_by_name(make, message):
    with pytest.raises(tdsl.TdslError, match=message):
        kernel("y = sum_i x[i]")(make())
