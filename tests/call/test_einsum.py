"""`tdsl.einsum` against `numpy.einsum`."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tdsl


def operands(*shapes):
    rng = np.random.default_rng(0)
    return [rng.integers(-5, 5, shape).astype(float) for shape in shapes]


@pytest.mark.parametrize(
    ("equation", "shapes"),
    [
        ("bij,bjk->bik", [(2, 3, 4), (2, 4, 5)]),
        ("ij,jk", [(3, 4), (4, 5)]),
        ("bA,aB", [(2, 3), (4, 5)]),
        (" i j , j -> i ", [(3, 4), (4,)]),
        ("ii", [(3, 3)]),
        ("iji->ji", [(3, 2, 3)]),
        ("ij->", [(3, 4)]),
        ("...ij,...jk", [(2, 1, 3, 4), (5, 4, 2)]),
        ("i...j,j...->...i", [(2, 3, 5, 4), (4, 1)]),
        ("i...->i", [(3,)]),
        ("i->...i", [(3,)]),
        ("ij,ij->ij", [(1, 3), (2, 1)]),
        ("ij,j->i", [(2, 1), (3,)]),
        ("i,i->i", [(1,), (0,)]),
        ("ij,jk", [(2, 0), (0, 3)]),
        (",i->i", [(), (3,)]),
        ("", [()]),
        ("ij,jk,kl,l", [(2, 3), (3, 4), (4, 5), (5,)]),
        ("e...,e...->...", [(2, 3), (2, 3)]),
    ],
)
def test_agrees_with_numpy(equation, shapes):
    values = operands(*shapes)
    assert_array_equal(tdsl.einsum(equation, *values), np.asarray(np.einsum(equation, *values)), strict=True)


def test_random_equations_agree_with_numpy_or_are_refused_as_it_refuses():
    rng = np.random.default_rng(1)
    lengths = {"i": 2, "j": 3, "K": 4, "...": 2}
    for _ in range(300):
        terms = [rng.choice(list(lengths), rng.integers(4)).tolist() for _ in range(rng.integers(2, 5))]
        shapes = [[lengths[label] if rng.random() < 0.85 else rng.integers(1, 4) for label in t] for t in terms[1:]]
        equation = ",".join(map("".join, terms[1:])) + ("->" + "".join(terms[0]) if rng.random() < 0.5 else "")
        values = operands(*shapes)
        try:
            want = np.asarray(np.einsum(equation, *values))
        except ValueError:
            with pytest.raises((tdsl.ArgumentError, tdsl.ShapeError)):
                tdsl.einsum(equation, *values)
        else:
            assert_array_equal(tdsl.einsum(equation, *values), want, equation, strict=True)


def test_numbers_lists_and_out():
    out = np.zeros(2)
    assert tdsl.einsum(",ij->i", 0.5, [[1, 2], [3, 4]], out=out) is out
    assert out.tolist() == [1.5, 3.5]


@pytest.mark.parametrize(
    ("equation", "shapes", "says"),
    [
        ("ij,jk", [(2, 3), (4, 5)], r"label j is 3 long in operand 0 \(axis 1\) but 4 in operand 1 \(axis 0\)"),
        ("ij", [(2,)], r"operand 0 has shape \(2,\), but its term 'ij' labels 2 axes"),
        ("i,j", [(2,)], "terms for 2 operands, but 1 were given"),
        ("i->k", [(2,)], "label k, but no operand has"),
        ("i->ii", [(2,)], "label i twice"),
        ("i1", [(2, 2)], "'1' has no meaning"),
        ("i->i->i", [(2,)], "one output"),
        ("...i->i", [(2, 2)], "the output needs ... too"),
    ],
)
def test_errors_speak_of_the_equation(equation, shapes, says):
    with pytest.raises(ValueError, match=says) as raised:
        tdsl.einsum(equation, *operands(*shapes))
    assert isinstance(raised.value, tdsl.TdslError)


@pytest.mark.parametrize(
    ("equation", "text"),
    [("i,i", "r = sum_i a[i]*b[i]"), ("i,i->i", "r[i] = a[i]*b[i]"), (",i", "r[i] = a*b[i]"), (",", "r = a*b")],
)
def test_dtypes_follow_the_language(equation, text):
    kernel = tdsl.compile(text, backend="numpy")
    arrays = [np.array([100, 3], dtype) for dtype in "?bBilefdF"]
    scalars = [True, 3, 0.5, 2j, np.array(3, "i1"), np.array(3, "e")]
    first, second = (arrays if term else scalars for term in equation.partition("->")[0].split(","))
    with tdsl.config.override(backend="numpy"):
        for a in first:
            for b in second:
                assert_array_equal(tdsl.einsum(equation, a, b), kernel(a, b), strict=True)


def test_a_number_must_fit_the_array_that_it_multiplies():
    with pytest.raises(tdsl.DTypeError, match="300.* does not fit int8"):
        tdsl.einsum(",i", 300, np.ones(2, np.int8))


@pytest.mark.parametrize("dtype", [np.float64, np.int64])
def test_hundreds_of_operands(dtype):
    with tdsl.config.override(backend="numpy"):
        assert_array_equal(tdsl.einsum(",".join("i" * 901) + "->i", *[np.array([1, -1], dtype)] * 901), [1, -1])
