"""A kernel in the graphs of torch.compile, export and the other tracers."""

import io
import subprocess
import sys

import numpy as np
import pytest

import tdsl
from tests.interop.pytorch.cases import (
    CASES,
    FakeTensorMode,
    Module,
    assert_same_with_gradients,
    cases,
    jit_trace,
    kernel,
    leaf,
    loss_of,
    make_fx,
    needs_the_op,
    torch,
)

pytestmark = [needs_the_op, pytest.mark.filterwarnings("ignore::DeprecationWarning", "error:Dynamo")]


@pytest.fixture(autouse=True)
def fresh_compiler():
    torch.compiler.reset()


def compiled(function, backend="aot_eager", **options):
    """The function as one graph, and a list of the graphs that have been made for it."""
    graphs = []

    def counting(graph, inputs):
        made = torch._dynamo.lookup_backend(backend)(graph, inputs)  # which may ask Dynamo to start again
        graphs.append(graph)
        return made

    return torch.compile(function, backend=counting, fullgraph=True, **options), graphs


@cases("norm")
def test_one_graph_serves_every_length_forwards_and_backwards(case):
    function, graphs = compiled(case.function(), dynamic=True)
    for length in (5, 7, 40):
        assert_same_with_gradients(function, case.theirs, case.inputs(length))
    assert len(graphs) == 1


@cases("several results")
def test_static_shapes(case):
    assert_same_with_gradients(compiled(case.function())[0], case.theirs, case.inputs())


@pytest.mark.slow
def test_inductor():
    ours = [case.function("cython") for case in CASES.values()]

    def total(functions, inputs):
        return sum(loss_of(f)(*[x * 1.5 for x in xs]) for f, xs in zip(functions, inputs, strict=True))

    function = torch.compile(lambda inputs: total(ours, inputs), fullgraph=True, dynamic=True)
    for length in (5, 9):
        inputs = [case.inputs(length) for case in CASES.values()]
        losses = function(inputs), total([case.theirs for case in CASES.values()], inputs)
        torch.testing.assert_close(*[(y, torch.autograd.grad(y, [x for xs in inputs for x in xs])) for y in losses])


def test_kernels_in_a_loop_are_all_captured():
    double, square = kernel("y[i] = 2*x[i]"), kernel("y[i] = x[i]**2; total = sum_i y[i]; return y, total")

    def twice(x):
        for _ in range(2):
            x = square(x=double(x), out=None).y
        return square(x)

    function, graphs = compiled(twice, "eager")
    found = function(torch.tensor([0.5, 1.0]))
    assert (found.y.tolist(), found.total.item()) == ([16, 4096], 4112)
    assert [node.target for node in graphs[0].graph.nodes].count(torch.ops.tdsl.call.default) == 5


@pytest.mark.slow
def test_kernels_of_one_text_share_a_graph_and_others_do_not():
    function, graphs = compiled(lambda k, x: k(x), "eager")
    texts = ["y = sum_i x[i]", "y = sum_i x[i]", "y = max_i x[i]"]
    assert [function(kernel(text), torch.tensor([1.0, 2.0])).item() for text in texts] == [3, 3, 2]
    assert len(graphs) == 2


def test_changing_numbers_need_only_a_second_graph():
    ours = kernel("y[i] = scale * sum_{k<width} x[i+k]")
    function, graphs = compiled(lambda x, scale, width: ours(scale, width, x) * 2)
    x = torch.ones(9, dtype=torch.float32, requires_grad=True)
    for scale, width in [(0.5, 2), (0.25, 3), (4.0, 5), (8.0, 4)]:
        y = function(x, scale, width)
        assert (y.dtype, y.tolist()) == (torch.float32, [2 * scale * width] * (10 - width))
        assert torch.autograd.grad(y.sum(), x)[0][0] == 2 * scale
    assert len(graphs) == 2


@pytest.mark.slow
def test_a_float_that_a_shape_or_an_assertion_uses_is_fixed_in_the_graph():
    ours = kernel("assert p < 1\nn = int64(shape(x,0) * part)\ny[i<n] = x[i] / (1 - p)\nreturn y")
    function, _ = compiled(lambda x, part, p: ours(x=x, part=part, p=p).flip(0), dynamic=True)
    for length, part, p in [(8, 0.5, 0.5), (8, 0.25, 0.75), (12, 0.25, 0.75)]:
        x = torch.arange(float(length))
        assert function(x, part, p).tolist() == (x[: int(length * part)] / (1 - p)).flip(0).tolist()


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("y[i] = sum_{k<3} x[2*i+k]", lambda n: max(0, (n - 1) // 2)),
        ("y[i] = x[i+4] - x[i]", lambda n: max(0, n - 4)),
        ("y[(i,j)] = x[i] * x[j]", lambda n: n * n),
        ("y[i < min(shape(x,0), 7)] = x[i]", lambda n: min(n, 7)),
    ],
)
def test_a_length_is_a_formula_of_the_symbols(text, length):
    graph = make_fx(lambda x: kernel(text)(x).new_ones(kernel(text)(x).shape), tracing_mode="symbolic")(torch.ones(10))
    assert [len(graph(torch.ones(n))) for n in (4, 5, 12)] == [length(n) for n in (4, 5, 12)]


@pytest.mark.slow
def test_another_broadcast_gets_another_graph():
    ours = kernel("y[...] = a[...] * b[...]")
    function, _ = compiled(lambda a, b: ours(a[1:], b), dynamic=True)
    for a, b in [(leaf(6), leaf(5)), (leaf(2), leaf(5)), (leaf(5), leaf(1))]:
        assert_same_with_gradients(function, lambda a, b: a[1:] * b, (a, b))


@pytest.mark.slow
def test_a_length_that_comes_from_data():
    ours = kernel("y[i] = x[i] / sum_j x[j]")
    with torch._dynamo.config.patch(capture_dynamic_output_shape_ops=True):
        function, _ = compiled(lambda x: ours(x[x > 1]))
        assert_same_with_gradients(function, lambda x: x[x > 1] / x[x > 1].sum(), (leaf(9),))


@pytest.mark.slow
def test_a_changing_seed_may_pass_int64():
    ours = kernel("y[i] = x[i] + float64(seed % 7)")
    function, _ = compiled(lambda x, seed: ours(x, seed))
    seeds = [1, 2, -5, 2**63 + 5]
    assert [function(torch.zeros(1), seed).item() for seed in seeds] == [seed % 7 for seed in seeds]


def test_what_has_no_gradient_is_compiled_and_says_so_backwards():
    y = compiled(kernel("y = sum_i abs(z[i])"))[0](torch.tensor([3 + 4j], requires_grad=True))
    assert y.item() == 5
    with pytest.raises(tdsl.DTypeError, match="complex"):
        y.backward()


def test_numpy_arrays_join_the_graph():
    ours, weights = kernel("y[i] = x[i] * w[i]"), np.array([1, 2], np.float32)
    function, _ = compiled(lambda x: ours(x, weights), "eager")
    assert function(torch.ones(2)).tolist() == [1, 2]
    weights += 1
    assert function(torch.ones(2)).tolist() == [2, 3]


@pytest.mark.parametrize("k", [np.float64(2), np.array(2.0), [2.0]], ids=["number", "0-d", "list"])
def test_other_arguments_break_the_graph_and_keep_their_types(k):
    ours, x = kernel("y[...] = x[...] * k[...]"), torch.ones(1)
    torch.testing.assert_close(torch.compile(lambda x: ours(x + 1, k) + 1, backend="eager")(x), ours(x + 1, k) + 1)
    torch.compiler.reset()
    with pytest.raises(Exception, match="only in a plain call of a kernel"):
        compiled(lambda x: ours(x, k), "eager")[0](x)


@pytest.mark.parametrize(
    "transform",
    [
        lambda f: lambda x: torch.func.jvp(f, (x,), (x,)),
        pytest.param(lambda f: torch.func.vmap(torch.func.grad(loss_of(f))), marks=pytest.mark.slow),
        pytest.param(lambda f: torch.func.jacfwd(torch.func.jacfwd(loss_of(f))), marks=pytest.mark.slow),
        pytest.param(lambda f: torch.func.hessian(loss_of(f)), marks=pytest.mark.slow),
    ],
    ids=["jvp", "vmap of grad", "jacfwd of jacfwd", "hessian"],
)
def test_a_compiled_transform(transform):
    ours, x = kernel("y[...] = x[...]**3"), leaf(2, 3).detach()
    found = compiled(transform(lambda x: ours(x)))[0](x)
    torch.testing.assert_close(found, transform(lambda x: x**3)(x))


@pytest.mark.parametrize("is_compiled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_checkpointing(is_compiled):
    from torch.utils.checkpoint import checkpoint

    case = CASES["loop"]
    ours = case.function()

    def function(x, w):
        return checkpoint(lambda x, w: ours(x, w), x, w, use_reentrant=False)

    assert_same_with_gradients(compiled(function)[0] if is_compiled else function, case.theirs, case.inputs())


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [lambda f: f, torch.func.vmap], ids=["direct", "op"])
def test_compiled_autograd(wrap):
    x = leaf(3)
    y = wrap(kernel("y[...] = x[...]**3"))(x).sum()
    with torch._dynamo.config.patch(compiled_autograd=True):
        torch.compile(lambda y: y.backward(), backend="aot_eager")(y)
    torch.testing.assert_close(x.grad, 3 * x**2)


TRACERS = {
    "make_fx": lambda f, xs: make_fx(f)(*xs),
    "make_fx before dispatch": lambda f, xs: make_fx(f, pre_dispatch=True)(*xs),
    "make_fx on symbols": lambda f, xs: make_fx(f, tracing_mode="symbolic", _allow_non_fake_inputs=True)(*xs),
    "jit.trace": jit_trace,
    "export": lambda f, xs: torch.export.export(f, xs, strict=False).module(),
    "strict export": lambda f, xs: torch.export.export(f, xs, strict=True).module(),
    "decomposed export": lambda f, xs: torch.export.export(f, xs).run_decompositions().module(),
}


@pytest.mark.parametrize("tracer", [pytest.param(t, marks=pytest.mark.slow if " e" in t else ()) for t in TRACERS])
@cases("several results")
def test_a_traced_graph_computes_and_differentiates_other_values(case, tracer):
    graph = TRACERS[tracer](Module(case.function()), tuple(x.detach() * 2 for x in case.inputs()))
    assert_same_with_gradients(graph, case.theirs, case.inputs())


def test_symbolic_trace():
    case = CASES["norm"]
    ours = case.function()
    assert_same_with_gradients(torch.fx.symbolic_trace(lambda x, g: ours(x, g)), case.theirs, case.inputs())


def test_a_traced_backward_pass():
    x = leaf(3)
    y = kernel("y[i] = x[i]**2")(x)
    graph = make_fx(lambda cotangent: torch.autograd.grad(y, x, cotangent)[0])(torch.ones_like(x))
    torch.testing.assert_close(graph(x.detach()), 2 * x**2)


@cases()
def test_meta_and_fake_tensors(case):
    def types(results):
        return [(each.shape, each.dtype) for each in (results if isinstance(results, tuple) else [results])]

    function, inputs = case.function(), case.inputs()
    expected = types(case.theirs(*inputs))
    with FakeTensorMode(allow_non_fake_inputs=True) as mode:
        assert types(function(*map(mode.from_tensor, inputs))) == expected
    on_meta = [x.detach().to("meta").requires_grad_() for x in inputs]
    assert types(function(*on_meta)) == expected
    gradients = torch.autograd.grad(loss_of(function)(*on_meta), on_meta)
    assert (types(gradients), {each.device.type for each in gradients}) == (types(inputs), {"meta"})


def test_a_call_without_values_is_checked():
    with pytest.raises(tdsl.ShapeError, match="3 long in a"):
        kernel("y[i] = a[i] + b[i]")(torch.ones(3, device="meta"), torch.ones(4, device="meta"))


@cases("norm")
def test_opcheck(case):
    """Of each call in the forward and the backward pass."""
    from torch.utils._python_dispatch import TorchDispatchMode

    calls = []

    class Recording(TorchDispatchMode):
        def __torch_dispatch__(self, op, types, args=(), kwargs=None):
            if op is torch.ops.tdsl.call.default:
                calls.append(args)
            return op(*args, **kwargs or {})

    inputs = case.inputs()
    with Recording():
        torch.autograd.grad(loss_of(case.function())(*inputs), inputs)
    assert len(calls) == 2
    for name, kinds, tensors, integers in calls:
        leaves = [each.detach().clone().requires_grad_(each.is_floating_point()) for each in tensors]
        torch.library.opcheck(torch.ops.tdsl.call.default, (name, kinds, leaves, integers))


LOADER = """
import {}, {}
x, g, expected = torch.load("data.pt")
y = torch.export.load("exported.pt2").module()(x, g)
torch.testing.assert_close((y, torch.autograd.grad(y.sum(), x)), expected)
"""


@pytest.mark.parametrize("order", [("tdsl", "torch"), pytest.param(("torch", "tdsl"), marks=pytest.mark.slow)], ids=str)
def test_a_saved_program_loads_in_a_new_process(order, tmp_path):
    case = CASES["norm"]
    module, example = Module(case.function()), case.inputs()
    shapes = (({0: torch.export.Dim("batch")}, None),)
    torch.export.save(torch.export.export(module, example, dynamic_shapes=shapes), tmp_path / "exported.pt2")
    x, g = case.inputs(9)
    y = case.theirs(x, g)
    torch.save((x, g, (y.detach(), torch.autograd.grad(y.sum(), x))), tmp_path / "data.pt")
    done = subprocess.run([sys.executable, "-c", LOADER.format(*order)], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("strict", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_exported_number_may_come_from_a_length(strict):
    ours = kernel("y[i] = x[i] * scale + n")
    module = Module(lambda x: ours(x, 1 / x.shape[0], x.shape[0]))
    shapes = (({0: torch.export.Dim("n")},),)
    program = torch.export.export(module, (torch.ones(4),), dynamic_shapes=shapes, strict=strict)
    assert program.module()(torch.ones(8)).tolist() == [8.125] * 8


def test_einsum_on_symbolic_lengths():
    graph = make_fx(lambda a, b: tdsl.einsum("ij,jk", a, b), tracing_mode="symbolic")(leaf(2, 3), leaf(3, 4))
    assert_same_with_gradients(graph, torch.matmul, (leaf(5, 2), leaf(2, 6)))


def test_onnx_export_names_the_op_that_it_lacks():
    pytest.importorskip("onnx")
    case = CASES["norm"]
    with pytest.raises(torch.onnx.OnnxExporterError, match="tdsl::call"):
        torch.onnx.export(Module(case.function()), case.inputs(), io.BytesIO(), dynamo=False)
