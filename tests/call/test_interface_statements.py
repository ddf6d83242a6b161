"""Promises of the public interface that cut across its parts: names, defaults, errors, and when code is built."""

import inspect
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose, assert_array_equal
from safetensors.numpy import save_file

import tdsl
from tdsl.backends import numpy as oracle
from tdsl.backends.cpu import backend as cython
from tdsl.backends.cpu.building import toolchain
from tdsl.backends.cpu.passes import PASSES
from tdsl.cli.commands import commands
from tdsl.ir.printer import show
from tdsl.passes import pipeline
from tests.ops import test_golden as golden

ROOT = Path(__file__).parents[2]
POOL = "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]"
ERRORS = {
    "ParseError": set(),
    "ProgramError": set(),
    "ShapeError": {ValueError},
    "DTypeError": {TypeError},
    "BoundsError": {IndexError},
    "ArgumentError": {ValueError},
    "CompileError": set(),
}


class Compiled(Exception):
    pass


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_only_promised_names_are_exported():
    reference = (ROOT / "docs/ops.md").read_text(encoding="utf-8")
    aliases = re.findall(r"`(\w+)`", " ".join(re.findall(r"Also called (.*)", reference)))
    ops = {*re.findall(r"^### (\w+)$", reference, re.MULTILINE), *aliases}
    others = "compile compile_file run einsum fuse Kernel Tensor define no_grad config shapes dtypes TdslError"
    assert public(tdsl) - ops == {*others.split(), *ERRORS} - ops
    assert {*others.split(), *ERRORS} <= set(tdsl.__all__) <= public(tdsl)
    methods = "inputs outputs shapes source explain prepare vjp value_and_grad adjoint jvp tangent"
    assert public(tdsl.compile(POOL)) == set(methods.split())
    settings = "backend build cpu threads cache_dir cache_limit cc debug"
    assert public(tdsl.config) == {*settings.split(), "override"}


@pytest.mark.parametrize(
    ("function", "signature"),
    [
        (tdsl.compile, "(source, /, *, backend=None, default_float=None)"),
        (tdsl.run, "(source, /, *args, out=None, **inputs)"),
        (tdsl.Kernel.vjp, "(self, cotangent, inputs, wrt=None)"),
        (tdsl.Kernel.value_and_grad, "(self, inputs, wrt=None)"),
        (tdsl.Kernel.adjoint, "(self, inputs, wrt=None, *, recompute=False)"),
        (tdsl.Kernel.jvp, "(self, tangents, inputs)"),
    ],
)
def test_signatures(function, signature):
    bare = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    assert str(inspect.Signature(bare)) == signature


@pytest.mark.parametrize(("name", "also"), ERRORS.items())
def test_each_error_is_a_tdsl_error_and_only_the_built_in_ones_named(name, also):
    error = getattr(tdsl, name)
    assert issubclass(error, tdsl.TdslError)
    assert {each for each in (ValueError, TypeError, IndexError) if issubclass(error, each)} == also


def test_a_message_gives_both_facts_and_carets_and_what_to_do():
    with pytest.raises(tdsl.ShapeError) as raised:
        tdsl.run(POOL, h=np.zeros((2, 128, 4)), m=np.zeros((2, 127)))
    assert str(raised.value).splitlines() == [
        "index s is 128 long in h (axis 1) but 127 in m (axis 1)",
        "  out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]",
        "                       ^        ^",
        "  to use only the first 127, write sum_{s<127}",
    ]
    assert str(raised.value) in (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("source", "error"), [("y[i] = x[i] +", tdsl.ParseError), ("y[i] = x[k]", tdsl.ProgramError)])
def test_compile_checks_before_any_call(source, error):
    with pytest.raises(error):
        tdsl.compile(source)


def test_one_def_or_any_statement_gives_a_kernel():
    double, halve = "def double(x):\n    y[i] = 2 * x[i]\n", "def halve(x):\n    y[i] = x[i] / 2\n"
    assert tdsl.compile(double)([3]) == [6]
    assert tdsl.compile(f"{double}{halve}y = halve(x)")([3]) == [1.5]


def test_run_takes_out():
    buffer = np.zeros(2)
    assert tdsl.run("y[i] = x[i] * k", [1.0, 2.0], k=2, out=buffer) is buffer
    assert buffer.tolist() == [2, 4]


@pytest.mark.builds
def test_code_is_built_at_the_first_call_for_each_dtype_rank_and_layout():
    x = np.ones((40, 60), np.float32)
    with mock.patch.object(toolchain, "build", wraps=toolchain.build) as load:
        kernel = tdsl.compile("y[...,i] = sum_j x[...,i,j] * k + 40961", backend="cython")
        assert load.call_count == 0
        for rows, columns, k in [(40, 60, 1.0), (41, 77, 2.5), (300, 19, -3.0)]:
            assert_allclose(kernel(np.ones((rows, columns), np.float32), k), np.full(rows, columns * k + 40961))
        assert load.call_count == 1
        load.side_effect = Compiled
        for other in (x.astype(np.float64), np.stack([x] * 20), x.T):
            with pytest.raises(Compiled):
                kernel(other, 1.0)


@pytest.mark.parametrize("call", [lambda text, x: tdsl.compile(text)(x), tdsl.run], ids=["compile", "run"])
def test_by_default_even_a_tiny_kernel_runs_generated_code(call):
    planning = mock.patch.object(cython, "plan", side_effect=Compiled)
    with tdsl.config.override(backend="auto"), planning, pytest.raises(Compiled):
        call("y[i] = x[i] + 40962", [1.0])


def test_explain_tells_the_whole_plan():
    kernel = tdsl.compile("p[b,i] = exp(x[b,i]); y[b,i] = p[b,i] / sum_j p[b,j]", backend="cython")
    text = kernel.explain(np.empty((4096, 512), np.float32))
    for fact in ("ranges: b < 4096, i < 512", "y: float32", "loop order: b, i (", "vector", "threads share b"):
        assert fact in text
    for fact in ("fused, never stored: nothing", "stored by the tile: p float32", "temporary bytes: 0 shared"):
        assert fact in text


def test_value_and_grad_makes_one_forward_pass():
    kernel, x = tdsl.compile("y = exp(sum_i x[i])"), np.array([0.5, 0.25])
    with mock.patch.object(oracle, "plan", wraps=oracle.plan) as plan:
        value, gradients = kernel.value_and_grad({"x": x})
    assert_allclose([value, *gradients["x"]], np.exp(0.75))
    forward, backward = (call.args[0].binding.program for call in plan.call_args_list)
    assert "exp(" in show(forward) and "exp(" not in show(backward)


def test_a_tensors_attributes():
    x = tdsl.tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], requires_grad=True)
    assert (x.shape, x.ndim, x.size, len(x)) == ((2, 3), 2, 6, 2)
    assert isinstance(x.dtype, np.dtype) and x.dtype == np.float32
    assert type(x.numpy()) is np.ndarray and not x.detach().requires_grad
    assert_allclose(np.exp(x).numpy(), np.exp(x.numpy()), rtol=1e-6)


@pytest.mark.parametrize("dtype", ["int16", np.int16, np.dtype("int16")])
def test_a_dtype_goes_by_name_or_as_numpys(dtype):
    made = [tdsl.tensor([1], dtype), tdsl.zeros(1, dtype), tdsl.ones(1).astype(dtype), tdsl.sum([1], dtype=dtype)]
    assert [each.dtype for each in made] == [np.int16] * 4


def as_array(value):
    if golden.is_tensor(value):
        return golden.to_array(value)
    return [as_array(item) for item in value] if isinstance(value, list) else value


def as_list(value):
    """Nested lists, where they say the same as the tensor."""
    if golden.is_tensor(value) and value["dtype"] in ("float32", "int64", "bool") and value["data"] and value["shape"]:
        return golden.to_array(value).tolist()
    return [as_list(item) for item in value] if isinstance(value, list) else as_array(value)


@pytest.mark.parametrize("convert", [as_array, as_list])
def test_every_op_takes_arrays_and_lists_and_gives_tensors(convert):
    functions = public(tdsl) - {"einsum", "tensor"}
    cases = {
        case["op"]: case for case in reversed(golden.ON_TENSORS) if case["op"] in functions and golden.can_run(case)
    }
    assert len(cases) > 200
    failures = []
    for name, case in cases.items():
        kwargs = {key: convert(value) for key, value in case["kwargs"].items()}
        try:
            result = getattr(tdsl, name)(*map(convert, case["args"]), **kwargs)
            golden.compare(result, case["expect"], case.get("rtol", 1e-5), case.get("atol", 1e-6))
        except (AssertionError, AttributeError, tdsl.TdslError) as error:
            failures.append(f"{case['id']}: {error!r}")
    assert not failures, "\n".join(failures)


def test_einsum_answers_in_its_inputs_family():
    a = np.array([1.0, 2.0])
    plain, mixed = tdsl.einsum("i,i->i", a, a), tdsl.einsum("i,i->i", tdsl.tensor(a), a)
    assert (type(plain), type(mixed)) == (np.ndarray, tdsl.Tensor)
    assert plain.tolist() == mixed.tolist() == [1, 4]


def test_the_settings_defaults(tmp_path):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("TDSL_", "XDG_"))}
    script = "from tdsl import config; print(config.backend, config.debug, config.cache_dir)"
    shown = subprocess.check_output([sys.executable, "-c", script], env=kept | {"HOME": str(tmp_path)}, cwd=ROOT)
    caches = "Library/Caches" if sys.platform == "darwin" else ".cache"
    assert shown.decode() == f"auto False {tmp_path}/{caches}/tdsl\n"


@pytest.mark.parametrize("debug", [False, True])
def test_debug_verifies_each_pass(debug):
    watching = mock.patch.object(pipeline, "verify_program", wraps=pipeline.verify_program)
    with tdsl.config.override(debug=debug), watching as verify:
        tdsl.compile("y[i] = x[i] + 40963", backend="cython").source(np.ones(3))
    verified = [call.kwargs["after"] for call in verify.call_args_list]
    assert verified == [f"the pass {pipeline.name_of(run)}" for run in PASSES if debug]


def test_a_command_takes_a_def_and_each_kind_of_value_at_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("nn.tdsl").write_text(
        "def layer_norm(x, gain, bias, eps):\n"
        "    c[b,e] = x[b,e] - mean_k x[b,k]\n"
        "    y[b,e] = c[b,e] * rsqrt(mean_k c[b,k]**2 + eps) * gain[e] + bias[e]\n"
    )
    save_file({"ln.weight": np.full(768, 3, np.float32), "ln.bias": np.ones(768, np.float32)}, "model.safetensors")
    line = "nn.tdsl:layer_norm x=random:4x768 gain=model.safetensors:ln.weight bias=zeros:768 eps=1e-6 --json"

    def printed(command):
        result = CliRunner().invoke(commands, shlex.split(f"{command} {line}"), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    y = np.array(json.loads(printed("run --backend numpy"))["y"])
    assert_allclose([y.mean(1), y.std(1)], [[0] * 4, [3] * 4], atol=1e-4)
    assert_array_equal(json.loads(printed("check --backend cython"))["y"]["shape"], (4, 768))
    assert "vector" in printed("explain --backend cython") and "vector" not in printed("explain --backend numpy")
    assert "cdef" in printed("emit --backend cython")
    assert "d_gain" in printed("adjoint --backend numpy")
