"""A built source checks its calls, takes other dtypes, and prints as text that compiles to the same kernel."""

import pickle
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tdsl.call.runner import Runner
from tdsl.ir.analysis.equality import same_programs
from tdsl.ir.analysis.linear import plus
from tdsl.ir.builder import Builder, axes_of
from tdsl.ir.conditions import only_if
from tdsl.ir.dtype import DType
from tdsl.ir.index import Result, read
from tdsl.kernel import call_for
from tdsl.lang.built import BuiltSource
from tests.autodiff.differences import Trial
from tests.differential.cases import generate

X = np.array([1.0, 2.0, 3.0])


def compiled(text):
    return tdsl.compile(text, backend="numpy")


def shifted(in_branch, backend):
    """y[i] = x[i+1], whose read falsely claims to be in bounds."""
    builder = Builder()
    x = builder.input("x", DType.float64, (None,))
    keep = builder.input("keep", DType.bool, x.shape)
    (axis,) = axes_of(x)
    value = read(x, (plus(axis.index, 1),))
    y = builder.define("y", (axis,), only_if(read(keep, (axis.index,)), value) if in_branch else value)
    return tdsl.Kernel(Runner(BuiltSource("shifted", builder.finish([Result("y", y, y.dtype)])), backend))


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_a_false_proof_is_not_believed(backend):
    with pytest.raises(tdsl.ShapeError, match=r"reaches 3, outside x \(axis 0\), which is 3 long"):
        shifted(False, backend)(X, [True, True, False])
    assert_array_equal(shifted(True, backend)(X, [True, True, False]), [2, 3, 0])
    with pytest.raises(tdsl.BoundsError, match="subscript 3 is outside x"):
        shifted(True, backend)(X, [True, True, True])


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(
    ("changed", "error", "says"),
    [
        ({"d_y": np.ones(3)}, tdsl.ShapeError, r"d_y \(axis 0\) is 3 long, but must be 2, which is .*shape\(x,0\)"),
        ({"d_y": np.ones((2, 1))}, tdsl.ShapeError, r"d_y has 2 axes, of shape \(2, 1\), but adjoint .* 1 axis"),
        ({"w": 1.0}, tdsl.ShapeError, "w is a number"),
        ({"n": np.array(2)}, tdsl.ProgramError, "n is an array here"),
        ({"n": 2.0}, tdsl.DTypeError, "n gives a length, so it must be int64, not float64"),
        ({"n": -1}, tdsl.ShapeError, "negative length -1"),
        ({"w": np.ones(1)}, tdsl.BoundsError, "subscript 1 is outside w"),
    ],
)
def test_an_adjoint_refuses(changed, error, says, backend):
    inputs = {"x": X, "w": X, "n": 2}
    adjoint = tdsl.compile("y[i] = sum_{k<n} x[i+k]*w[k]", backend=backend).adjoint(inputs)
    for _ in range(2):  # so that the fast call path is in place
        assert_array_equal(adjoint(**inputs, d_y=np.ones(2)).d_w, [3, 5, 0])
    with pytest.raises(error, match=says):
        adjoint(**{**inputs, "d_y": np.ones(2), **changed})


def test_an_adjoint_needs_no_input_whose_length_is_only_equal_to_one_that_it_reads():
    kernel = compiled("y[i] = b[i] + x[i]; z[n] = exp(x[at[n]]) * w[n]")
    inputs = {"b": X, "x": X, "at": np.array([2, 0]), "w": X[:2]}
    adjoint = kernel.adjoint(inputs, ["w"])
    assert "b" not in adjoint.inputs
    offered = inputs | {"x": np.arange(5.0), "at": np.array([4, 0]), "d_z": np.ones(2)}
    assert_allclose(adjoint(*map(offered.get, adjoint.inputs)), np.exp([4, 0]))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("d_y", [2.0, 2, np.float32(2)])
def test_an_adjoint_takes_other_dtypes_and_numbers(dtype, d_y):
    adjoint = compiled("y = sum_i 0.1 * x[i]**2").adjoint({"x": X.astype(np.float32)})
    found = adjoint(x=X.astype(dtype), d_y=d_y)
    assert found.dtype == dtype
    assert_allclose(found, 0.4 * X, rtol=4 * np.finfo(dtype).eps)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(("fill", "value"), [("0.5", 0.5), ("1.0", 1.0), ("c", 0.1)])
def test_an_adjoint_does_not_round_a_fill_to_the_dtype_of_a_narrower_array(fill, value, backend):
    inputs = {"x": X, "w": X} | ({"c": np.array(value)} if fill == "c" else {})
    adjoint = tdsl.compile(f"y[i] = w[i] * pad(x[i-1], {fill})", backend=backend).adjoint(inputs, ["w"])
    offered = inputs | {"x": X.astype(np.float32 if fill == "c" else int), "d_y": np.array([1, 1, 1])}
    assert_array_equal(adjoint(*map(offered.get, adjoint.inputs)), np.array([value, 1, 2]), strict=True)


def test_a_wrong_length_is_not_explained_by_a_formula_with_cases():
    adjoint = compiled("y[i] = x[n*i]").adjoint({"x": X, "n": 2})
    with pytest.raises(tdsl.ShapeError, match=r"d_y \(axis 0\) is 3 long, but must be 2$"):
        adjoint(x=X, n=2, d_y=X)


def test_an_adjoint_gives_shapes_and_explains_itself():
    adjoint = compiled("y[i] = k * sum_j x[i+j]*w[j]").adjoint({"k": 2.0, "x": X, "w": X[:2]})
    assert adjoint.shapes(x=(9,), w=(4,), d_y=(6,)) == {"d_k": (), "d_x": (9,), "d_w": (4,)}
    assert "d_w: float64 (2,)" in adjoint.explain(k=2.0, x=X, w=X[:2], d_y=X[:2])
    assert adjoint.__doc__.endswith(str(adjoint)) and "d_w" in adjoint._repr_latex_().replace("\\_", "_")


def test_gradients_and_einsum_neither_print_nor_parse_a_program():
    kernel = compiled("y[i] = sum_j x[i]*x[j]*j")
    kernel.vjp(X, {"x": X})  # reads the derivative of a product from the primitive table
    with mock.patch("tdsl.lang.source.parse") as parse, mock.patch("tdsl.ir.printer._Printer") as printer:
        assert_array_equal(kernel.adjoint({"x": X})(x=X, d_y=np.ones(3)), [8, 14, 20])
        with tdsl.config.override(backend="numpy"):
            assert tdsl.einsum("Q,Q", X, X) == 14
    assert not parse.called and not printer.called


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = exp(x[i]) * w[i]",
        "y[i] = max_j x[i]*w[j]",
        "y[i] = x[i] + w[i] * pad(y[i-1])",
        "y[i] = x[i] if w[i] > 0 else 0.1 * x[i]",
    ],
)
def test_printed_text_parses_to_the_same_program(text):
    adjoint = compiled(text).adjoint({"x": X, "w": X})
    arguments = [X] * len(adjoint.inputs)
    programs = [call_for(each, arguments, {}).binding.program for each in (adjoint, compiled(str(adjoint)))]
    assert [s.target.name for s in programs[0].statements] == [s.target.name for s in programs[1].statements]
    # The text may take a length from another of the arrays that share it, so both are spliced onto the same inputs.
    spliced = []
    for program in programs:
        builder = Builder()
        inputs = [builder.input(x.name, x.dtype, programs[0].inputs[0].shape) for x in program.inputs]
        spliced.append(builder.finish(builder.splice(program, inputs)))
    assert same_programs(*spliced)


def _narrowed(value):
    return value.astype(np.float32) if isinstance(value, np.ndarray) and value.dtype.kind == "f" else value


@pytest.mark.parametrize("seed", range(30))
def test_a_generated_adjoint_and_its_pickle_give_the_same_bits(seed):
    case = generate(seed, differentiable=True)
    trial = Trial(case.text, case.inputs, seed)
    built, (_, arguments) = trial.oracle.adjoint(trial.inputs, trial.wrt), trial.adjoint_call("numpy")
    parsed = pickle.loads(pickle.dumps(built))
    for given in (arguments, {name: _narrowed(value) for name, value in arguments.items()}):
        results = [found if isinstance(found, tuple) else (found,) for found in (built(**given), parsed(**given))]
        for a, b in zip(*results, strict=True):
            assert_array_equal(a, b, strict=True)
