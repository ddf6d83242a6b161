"""What tdsl assumes of PyTorch's private API, and what it does in a release for which that is not known to hold."""

import subprocess
import sys
from contextlib import nullcontext

import pytest

from tests.interop.pytorch.cases import IS_KNOWN, FakeTensorMode, jit_trace, leaf, make_fx, needs_the_op, torch

if IS_KNOWN:
    from tdsl.interop.torch import internals

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

forward_ad = torch.autograd.forward_ad


def inside(context):
    def run(f, x):
        with context():
            return f(x)

    return run


@needs_the_op
@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (inside(nullcontext), False),
        (inside(torch.inference_mode), False),
        (inside(lambda: torch.device("cpu")), False),
        (inside(FakeTensorMode), True),
        (inside(forward_ad.dual_level), True),
        (lambda f, x: make_fx(f)(x), True),
        (lambda f, x: make_fx(f, pre_dispatch=True)(x), True),
        (lambda f, x: jit_trace(f, x, check_trace=False), True),
        (lambda f, x: torch.func.vmap(f)(x), True),
        (lambda f, x: torch.func.functionalize(f)(x), True),
    ],
)
def test_each_way_to_intercept_plain_tensors_is_noticed(run, expected):
    seen = []
    run(lambda x: seen.append(internals.is_intercepting()) or x, torch.ones(1))
    assert seen == [expected]


@pytest.fixture
def cube():
    """An op with no part of tdsl in it but `internals`. It lists the grad modes that its kernel runs in."""
    library, modes = torch.library.Library("tdsl_test", "DEF"), []
    library.define("cube(Tensor x) -> Tensor")
    op = torch.ops.tdsl_test.cube.default

    class Cube(internals.LevelFunction):
        @staticmethod
        def forward(ctx, redispatch, x):
            ctx.save_for_backward(x)
            ctx.save_for_forward(x)
            return redispatch()

        @staticmethod
        def backward(ctx, cotangent):
            return None, 3 * ctx.saved_tensors[0] ** 2 * cotangent

        @staticmethod
        def jvp(ctx, _, tangent):
            with internals.outer_tangents():
                return 3 * internals.primal_of(ctx.saved_tensors[0]) ** 2 * tangent

    def record(keys, x):
        return Cube.record(internals.below_autograd(op, keys, (x,)), x)

    def run(x):
        modes.append((torch.is_grad_enabled(), internals.is_forward_mode_enabled()))
        return torch.tensor(x.item() ** 3)

    library.impl("cube", record, "Autograd", with_keyset=True)
    library.impl("cube", run, "CPU")
    yield op, modes
    library._destroy()


@needs_the_op
def test_a_function_in_an_autograd_kernel_serves_each_level_of_nested_transforms(cube):
    op, _ = cube

    def slope(f):
        return lambda x: torch.func.jvp(f, (x,), (torch.ones(()),))[1]

    ways = (torch.func.grad, slope)
    assert [outer(inner(op))(torch.tensor(2.0)).item() for outer in ways for inner in ways] == [12] * 4


@needs_the_op
def test_the_rest_of_the_dispatch_runs_in_the_callers_grad_modes(cube):
    op, modes = cube
    op(torch.tensor(2.0))
    with torch.no_grad():
        op(torch.tensor(2.0))
    assert modes == [(True, True), (False, True)]


@needs_the_op
def test_the_older_vmap_can_be_unwrapped():
    x, seen = leaf(3), []

    def rule(whole, axes):
        seen.append((whole[0].shape, whole[1].shape, axes))
        return [whole[0] * whole[1]]

    y = x * 1
    y.register_hook(lambda cotangent: internals.map_legacy_batch(rule, [cotangent, x.detach()])[0])
    (found,) = torch.autograd.grad(y, x, torch.ones(2, 3, dtype=x.dtype), is_grads_batched=True)
    assert (seen, found.tolist()) == ([((2, 3), (3,), [0, None])], [x.tolist()] * 2)


@needs_the_op
def test_dynamo_inlines_an_untraced_function_but_compiles_nothing_of_it_after_a_break():
    def callee(x):
        return x + torch.compiler.is_dynamo_compiling()

    def function(x, breaks):
        if breaks:
            torch._dynamo.graph_break()
        return callee(x)

    internals.run_untraced(function)
    compiled = torch.compile(lambda x, breaks: function(x, breaks), backend="eager")
    assert [compiled(torch.zeros(()), breaks).item() for breaks in (False, True)] == [1, 0]


def test_a_tensor_that_wraps_another_shows_no_memory():
    from tdsl.interop.torch.memory import as_dense_array, is_abstract

    wrappers = []
    for transform in (torch.func.grad, torch.func.vmap):
        transform(lambda x: wrappers.append(x) or x.sum())(torch.ones(2, 2))
    assert [(as_dense_array(each), is_abstract(each)) for each in wrappers] == [(None, True)] * 2


UNKNOWN = """
import pytest, torch
torch.__version__ = torch.torch_version.TorchVersion("9.0.0")
import sys, tdsl
from torch.fx.experimental.proxy_tensor import make_fx

cube, x = tdsl.compile("y = sum_i x[i]**3", backend="numpy"), torch.tensor([2.0], requires_grad=True)
(first,) = torch.autograd.grad(cube(x), x, create_graph=True)
assert (first.item(), torch.autograd.grad(first, x)[0].item()) == (12, 12)
assert "tdsl.interop.torch.internals" not in sys.modules and not hasattr(torch.ops.tdsl, "call")

def dual(x):
    with torch.autograd.forward_ad.dual_level():
        return cube(torch.autograd.forward_ad.make_dual(x, x))

WHY = "ops in PyTorch 2.* and this is 9.0.0"
for call in dual, torch.func.grad(cube), make_fx(lambda x: cube(x)), lambda x: cube(x.to("meta")):
    with pytest.raises(tdsl.ArgumentError, match=WHY):
        call(x)
with pytest.raises(Exception, match=WHY):
    torch.compile(lambda x: cube(x), backend="eager", fullgraph=True)(x)
assert torch.compile(lambda x: cube(x + 1) + 1, backend="eager")(x) == 28
"""


@needs_the_op
@pytest.mark.slow
def test_an_unknown_release_runs_kernels_eagerly_and_refuses_the_rest():
    done = subprocess.run([sys.executable, "-c", UNKNOWN], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_unknown_release_refuses_a_transform(monkeypatch):
    import tdsl

    for module in ("calls", "values"):
        monkeypatch.setattr(f"tdsl.interop.torch.{module}.IS_KNOWN", False)
    cube, x = tdsl.compile("y = sum_i x[i]**3", backend="numpy"), torch.ones(2)
    assert cube(x) == 2
    with pytest.raises(tdsl.ArgumentError, match="are ops in PyTorch"):
        torch.func.jvp(cube, (x,), (x,))
