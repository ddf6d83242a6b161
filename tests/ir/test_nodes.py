from dataclasses import replace

import pytest

import tdsl
from tdsl.errors import CompileError
from tdsl.ir import index, nest, vector
from tdsl.ir.analysis.equality import same_programs
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Guard, Range, Reduce, Shape, Where, integer, new_index
from tdsl.ir.verify import verify_nest, verify_program, verify_vectors
from tdsl.lang.source import load
from tdsl.lower.nests import to_nest
from tests.golden.programs import PROGRAMS

VECTOR = ArrayType(DType.float32, (5,))


def program_of(text):
    source = load(text)
    return source.bind(dict.fromkeys(source.inputs, VECTOR)).program


def test_every_node_belongs_to_a_level_and_none_extends_another():
    declared = index.NODES | nest.NODES | vector.NODES
    assert set(Expr.__subclasses__()) == declared | {Shape}
    assert not [each for each in declared if each.__subclasses__()]
    assert {each.__module__ for each in declared} == {index.__name__, nest.__name__, vector.__name__}


def test_children_and_free_indices_follow_from_the_fields():
    i, j, k = map(new_index, "ijk")
    body = Apply(DType.int64, "add", (j, k))
    total = Reduce(DType.int64, "sum", (Range(j, integer(1), i),), body)
    assert (total.children, total.free) == ((integer(1), i, body), {i, k})
    assert total.with_children((k, integer(3), j)) == Reduce(DType.int64, "sum", (Range(j, k, integer(3)),), j)
    by_lane = vector.Lanewise(DType.int64, j, body)
    assert (by_lane.children, by_lane.free) == ((body,), {k})
    unlimited = nest.Checked(DType.int64, i, None, nest.Fault(None))
    assert unlimited.with_children((j,)).children == (j,)


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("y[a] = x[a] - sum_{b<a} x[b]", True),
        ("y[j]=x[j] - sum_{i<j}(x[i])  # swapped", True),
        ("y[i] = x[i] - sum_{j<i} x[i]", False),
        ("y[i] = x[i] - max_{j<i} x[j]", False),
        ("z[i] = x[i] - sum_{j<i} x[j]", False),
    ],
)
def test_programs_are_equal_up_to_their_indices(other, is_same):
    assert same_programs(program_of("y[i] = x[i] - sum_{j<i} x[j]"), program_of(other)) is is_same


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda x: replace(x, subscripts=(new_index("k"),)), "no loop binds the index k"),
        (lambda x: replace(x, subscripts=()), "operands of a Read"),
        (lambda x: Apply(x.dtype, "add", (x, integer(1))), "operands of a Apply"),
        (lambda x: nest.ComplexPart(x.dtype, "exp", (x, x), False), "ComplexPart is at the wrong level"),
        (lambda x: Where(x.dtype, Apply(DType.bool, "isnan", (x,)), x, x, Guard.BOUNDS), "a guard comes before"),
    ],
)
def test_a_malformed_program_is_refused(spoil, message):
    program = program_of("y[i] = x[i]")
    (statement,) = program.statements
    verify_program(program, after="nothing")
    with pytest.raises(CompileError, match=message):
        verify_program(replace(program, body=(replace(statement, value=spoil(statement.value)),)), after="a test")


def test_a_nest_may_not_keep_an_unchecked_read():
    (statement,) = program_of("y[i] = x[i] + pad(x[i+1])").statements
    lowered = to_nest(statement)
    verify_nest(lowered, after="lowering")
    with pytest.raises(CompileError, match="a read of x is neither proven nor checked"):
        verify_nest(replace(lowered, body=replace(lowered.write, value=statement.value)), after="a test")


def test_a_vector_is_no_subscript():
    element = program_of("y[i] = x[i]").statements[0].value
    gather = replace(element, subscripts=(vector.Ramp(DType.int64, integer(0)),))
    with pytest.raises(CompileError, match="a Read has a vector where it needs a scalar"):
        verify_vectors([gather], vector.Lanes(4, 8))


@pytest.mark.parametrize("name", ["attention", "hamming", "complex_rotation", "padded_convolution", "upsampling"])
def test_every_level_verifies_without_changing_the_code(name):
    kernel, inputs = tdsl.compile(PROGRAMS[name].text), PROGRAMS[name].inputs()
    with tdsl.config.override(debug=True):
        verified = kernel.source(**inputs)
    assert verified == kernel.source(**inputs)
