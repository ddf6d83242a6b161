"""Programs made by the builder, and spliced into one another, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tdsl.call.runner import Runner
from tdsl.ir.analysis.equality import same_programs
from tdsl.ir.analysis.linear import apply
from tdsl.ir.binding import ArrayType
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import Literal, Reduce, Result, integer, read, walk
from tdsl.lang.built import BuiltSource
from tdsl.lang.source import load

F64 = DType.float64
VECTOR, MATRIX = ArrayType(F64, (5,)), ArrayType(F64, (5, 5))


def program_of(text, **types):
    return load(text).bind(types).program


def kernel_of(builder, results, backend="numpy"):
    return tdsl.Kernel(Runner(BuiltSource("built", builder.finish(results), builder.requirements), backend))


def test_it_builds_the_program_that_the_text_gives_and_drops_dead_statements():
    builder = Builder()
    x = builder.input("x", F64, (None, None))
    rows, columns = axes_of(x)
    element = read(x, indices_of((rows, columns)))
    builder.define("unused", (rows, columns), element)
    y = builder.define("y", (rows,), Reduce(F64, "sum", (columns,), element))
    assert same_programs(builder.finish([Result("y", y, F64)]), program_of("y[i] = sum_j x[i,j]", x=MATRIX))


def test_names_are_unique_and_a_reserved_one_is_given_once():
    builder = Builder(reserved=["y", "t0"])
    builder.input("x", F64, ())
    assert [builder.fresh(label) for label in ("x", "y", "y", "z", None)] == ["x_1", "y_1", "y_2", "z", "t1"]
    assert [builder.tensor("a", F64, (), name="y").name for _ in range(2)] == ["y", "a"]


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_a_program_is_spliced_twice_with_its_lengths_following_the_arguments(backend):
    window = program_of("y[i] = sum_k x[i+k]*w[k]", x=VECTOR, w=VECTOR)
    builder = Builder()
    signal, taps = builder.input("w", F64, (None,)), builder.input("x", F64, (None,))  # the names are swapped
    (once,) = builder.splice(window, [signal, taps])
    twice = builder.splice(window, [once.tensor, taps])
    values = np.linspace(0, 1, 11), np.array([1.0, -2, 4])
    found = kernel_of(builder, twice, backend)(*values)
    assert_allclose(found, np.correlate(np.correlate(*values), values[1]))
    statements = builder.statements.values()
    bound = [r.index for s in statements for each in (s, *walk(s.value)) for r in getattr(each, "ranges", ())]
    assert len(set(bound)) == len(bound) == 4


def test_recurrences_and_updates_are_spliced():
    text = "s[i] = x[i] + pad(s[i-1]); y[at[i] < 3] += s[i]"
    builder = Builder()
    x = builder.input("values", F64, (None,))
    at = builder.input("bins", DType.int64, x.shape)
    results = builder.splice(program_of(text, x=VECTOR, at=ArrayType(DType.int64, (5,))), [x, at])
    assert builder.requirements == []
    assert_array_equal(kernel_of(builder, results, "cython")([1.0, 2, 3, 4], [2, 0, 2, 0]), [3 + 10, 0, 1 + 6])


def test_scalars_are_bound_to_expressions_and_to_tensors():
    scaled = program_of("y[i<n] = k * x[i] + b", n=2, k=1.0, x=VECTOR, b=ArrayType(F64, ()))
    builder = Builder()
    x, k, m = builder.input("x", F64, (None,)), builder.input("k", F64, ()), builder.scalar("m", DType.int64)
    (varying,) = builder.splice(scaled, [apply("sub", m, integer(1)), k, x, Literal(F64, 0.5)])
    (fixed,) = builder.splice(scaled, [integer(2), Literal(F64, -1.0), x, k])
    assert fixed.tensor.shape == (integer(2),)
    kernel = kernel_of(builder, [varying, Result("z", fixed.tensor, F64)])
    y, z = kernel([1.0, 2, 3, 4], np.array(10.0), 4)
    assert (y.tolist(), z.tolist()) == ([10.5, 20.5, 30.5], [9, 8])
    with pytest.raises(tdsl.ShapeError, match="negative length -1"):
        kernel([1.0, 2, 3, 4], np.array(10.0), 0)
    with pytest.raises(tdsl.ShapeError, match=r"reaches 4, outside x \(axis 0\), which is 4 long"):
        kernel([1.0, 2, 3, 4], np.array(10.0), 6)


def test_lengths_that_a_spliced_program_needs_equal_are_checked():
    builder = Builder()
    arguments = [builder.input(name, F64, (None,)) for name in "pq"]
    kernel = kernel_of(builder, builder.splice(program_of("y = sum_i a[i]*b[i]", a=VECTOR, b=VECTOR), arguments))
    for each in (kernel, tdsl.compile(str(kernel), backend="numpy")):
        assert each([1.0, 2], [3.0, 4]) == 11
        with pytest.raises(tdsl.ShapeError):
            each([1.0, 2], [3.0, 4, 5])


def test_a_length_cannot_be_bound_to_data():
    builder = Builder()
    with pytest.raises(tdsl.ProgramError, match="never on array data"):
        builder.splice(program_of("y[i<n] = i", n=2), [builder.input("count", DType.int64, ())])
