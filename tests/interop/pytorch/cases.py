"""Programs, each beside the same function in PyTorch's own ops."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

import tdsl

torch = pytest.importorskip("torch")
F = torch.nn.functional

from torch._subclasses import FakeTensorMode  # noqa: E402, F401
from torch.fx.experimental.proxy_tensor import make_fx  # noqa: E402, F401

from tdsl.interop.torch.versions import IS_KNOWN, WHY_NO_OP  # noqa: E402

needs_the_op = pytest.mark.skipif(not IS_KNOWN, reason=WHY_NO_OP)


def kernel(text, backend="numpy"):
    return tdsl.compile(text, backend=backend)


def leaf(*shape):
    return torch.rand(shape, dtype=torch.float64).add(0.5).requires_grad_()


def jit_trace(function, inputs, **options):
    if not hasattr(torch.jit, "trace"):
        pytest.skip("this PyTorch has removed jit.trace")
    return torch.jit.trace(function, inputs, **options)


def floats_of(results):
    results = results if isinstance(results, tuple) else (results,)
    return tuple(each for each in results if each.is_floating_point())


def loss_of(function):
    """Not linear in the results, so that their cotangents have derivatives too."""
    return lambda *inputs: sum(each.sin().sum() for each in floats_of(function(*inputs)))


@dataclass
class Case:
    """`ours` takes a kernel, and gives a function of the float tensors that `make` gives for a length."""

    text: str
    make: Callable
    theirs: Callable
    ours: Callable = lambda kernel: kernel

    def function(self, backend="numpy"):
        return self.ours(kernel(self.text, backend))

    def inputs(self, length=4):
        torch.manual_seed(length)
        return self.make(length)


def scan(a, x):
    states = [x[0]]
    for t in range(1, len(x)):
        states.append(a[t] * states[-1] + x[t])
    return torch.stack(states)


def iterate(x, w):
    for _ in range(3):
        x = torch.tanh(x @ w)
    return x


IDS = torch.tensor([2, 0, 2, 1])

CASES = {
    "norm": Case(
        "y[b,e] = x[b,e] * g[e] / sqrt(mean_k x[b,k]**2 + 1e-6)",
        lambda n: (leaf(n, 3), leaf(3)),
        lambda x, g: x * g * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6),
    ),
    "gather": Case(
        "y[n,e] = table[ids[n], e]**2",
        lambda n: (leaf(n, 2),),
        lambda table: table[IDS] ** 2,
        lambda kernel: lambda table: kernel(table, IDS),
    ),
    "recurrence": Case("h[t,d] = a[t,d] * pad(h[t-1,d]) + x[t,d]", lambda n: (leaf(n, 2), leaf(n, 2)), scan),
    "loop": Case(
        "h[b,e] = x[b,e]\nfor step < 3:\n    h[b,e] := tanh(sum_k h[b,k] * w[k,e])\nreturn h",
        lambda n: (leaf(n, 2), leaf(2, 2)),
        iterate,
    ),
    "several results": Case(
        "y[i] = a[i] * b[i]; total = sum_i exp(a[i]); at = argmax_i b[i]; return y, total, at",
        lambda n: (leaf(n), leaf(n)),
        lambda a, b: (a * b, a.exp().sum(), b.argmax()),
        lambda kernel: lambda a, b: tuple(kernel(a, b)),
    ),
    "scalars": Case(
        """
        def pool(x, gain, width, power=2.5, negate=False):
            y[i] = (-gain if negate else gain) * sum_{k<width} x[i+k]**power
            return y
        """,
        lambda n: (leaf(n), leaf()),
        lambda x, gain: -gain * (x[:-1] ** 2.5 + x[1:] ** 2.5),
        lambda kernel: lambda x, gain: kernel(x, width=2, gain=gain, negate=True),
    ),
}


def cases(*quick):
    """Parametrises a test over all the cases. If some are named, the others are slow."""
    marks = {name: pytest.mark.slow if quick and name not in quick else () for name in CASES}
    return pytest.mark.parametrize("case", [pytest.param(CASES[name], id=name, marks=marks[name]) for name in CASES])


def assert_same_with_gradients(ours, theirs, inputs):
    found, expected = ours(*inputs), theirs(*inputs)
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(*[torch.autograd.grad(loss_of(lambda y=y: y)(), inputs) for y in (found, expected)])


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)
