"""Sums of products are split into cheaper contractions, with the same values."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tdsl
from tdsl.backends import numpy as oracle
from tdsl.kernel import call_for
from tdsl.passes import contract
from tdsl.passes.assumptions import Assumptions

CHAIN = "y[i,l] = sum_{j,k} a[i,j]*b[j,k]*c[k,l]"
SQUARE = (20, 20)


def arrays(dtype=float, **shapes):
    """Small whole numbers, whose sums are exact in any order."""
    rng = np.random.default_rng(0)
    return {name: rng.integers(-3, 4, shape).astype(dtype) for name, shape in shapes.items()}


def order_products(binding):
    return contract.order_products(binding, sizes=Assumptions(binding))


def binding_of(source, inputs):
    return call_for(tdsl.compile(source), (), inputs).binding


def added_shapes(source, inputs):
    """The shapes of the tensors that the pass adds, once its program is seen to give the written one's values."""
    binding = binding_of(source, inputs)
    program = order_products(binding)
    want = tdsl.run(source, **inputs)
    got = np.empty_like(want)
    oracle.NumpyPlan(replace(binding, program=program)).run([inputs[x.name] for x in program.inputs], [got], 1)
    assert_array_equal(got, want)
    assert len({s.target.name for s in program.statements} | set(inputs)) == len(program.statements) + len(inputs)
    written = {s.target for s in binding.program.statements}
    return [binding.shape(s.target) for s in program.statements if s.target not in written]


def test_the_order_follows_the_sizes():
    assert added_shapes(CHAIN, arrays(a=(5, 40), b=(40, 30), c=(30, 50))) == [(5, 30)]
    assert added_shapes(CHAIN, arrays(a=(50, 40), b=(40, 30), c=(30, 5))) == [(5, 40)]


def test_the_same_order_is_the_same_program():
    first, second = (binding_of(CHAIN, arrays(a=(5, n), b=(n, 30), c=(30, 50))) for n in (40, 45))
    assert order_products(first) is order_products(second) is not first.program


@pytest.mark.parametrize(
    "source",
    [
        "y[i,l] = sum_j a[i,j] * sum_k b[j,k]*a[i,0]*c[k,l]",
        "y[i,l] += a[i,j]*b[j,k]*c[k,l]",
        "y[i,l] = max(1 + sum_{j,k} 2*a[i,j]*abs(b[j,k])*c[k,l], 0)",
        "y[i,l] = sum_{j,k} a[i,j]*b[j,k]*c[k,l] if i < l else 0",
        "y[i,l] = sum_{j,k} pad(a[i-1,j])*b[j,k]*c[k,l]",
        "y[i] = max_l sum_{j,k} a[i,j]*b[j,k]*c[k,l]",
        "y = sum_{i,j,k,l,m<3} a[i,j]*b[j,k]*c[k,l]*a[l,i]",
        "t0[i,j] = a[i,j] + 1; y[i,l] = sum_{j,k} t0[i,j]*b[j,k]*c[k,l]",
    ],
)
@pytest.mark.parametrize("dtype", [float, int])
def test_other_spellings_are_split(source, dtype):
    assert added_shapes(source, arrays(dtype, a=SQUARE, b=SQUARE, c=SQUARE))


@pytest.mark.parametrize(
    ("source", "dtype"),
    [
        (CHAIN, np.int32),  # each product wraps at 32 bits before it is summed in 64
        ("y[i,l] = sum_{j,k<=j} a[i,j]*b[j,k]*c[k,l]", float),
        ("y[i,l] = sum_{j,k} a[i-1,j]*b[j,k]*c[k,l] * a[i,0] if i > 0 else 0", float),
        ("y[i,l] = a[i,l] + sum_{j,k} pad(y[i-1,j])*b[j,k]*c[k,l]", int),
        ("y[i,l] = sum_j a[i,j] * sum_k b[j,k]*c[k,l]", float),
        ("y[i,l] = max_{j,k} a[i,j]*b[j,k]*c[k,l]", float),
        ("y[i,l] = sum_j a[i,j]*b[j,l]*c[i,j]", float),
    ],
)
def test_what_would_change_or_not_gain_is_left_alone(source, dtype):
    binding = binding_of(source, arrays(dtype, a=SQUARE, b=SQUARE, c=SQUARE))
    assert order_products(binding) is binding.program


@pytest.mark.parametrize(
    ("source", "shapes"),
    [
        ("y[i] = sum_{j,k} a[i,j]*b[j,k]", [(40,)]),
        ("y[i] = sum_j a[i,j] * mean_k(b[j,k]*a[i,0]) * 32", [(40,), (50,)]),
        ("y = sum_{i,j,k} a[i,j]*b[j,k]", [(40,), (40,)]),
        ("h[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k h[i,k]*b[0,k]", [(40,)]),
        ("h[i,k] = sum_j a[i,j]*b[j,k]; g[i,k] = h[i,k]/2; y[k] = sum_i g[i,k]", [(40,)]),
        ("o[i,j,k] = a[i,j]*b[j,k]; y[i] = sum_{j,k} o[i,j,k]", [(40,)]),
        ("h[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k h[i,k]*b[0,k] + h[i,0]", []),  # h is needed anyway
        ("h[i,k] = sum_j a[i,j]*b[j,k]; g[i,k] = h[i,k]*2; y[i] = sum_k g[i,k] + g[i,0]", []),
        ("h[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k relu(h[i,k])*b[0,k]", []),
    ],
)
def test_sums_factorise_through_means_and_names(source, shapes):
    assert added_shapes(source, arrays(a=(50, 40), b=(40, 32))) == shapes


def test_a_named_product_that_was_multiplied_out_is_not_computed():
    source = "h[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k h[i,k]*b[0,k]"
    program = order_products(binding_of(source, arrays(a=(50, 40), b=(40, 32))))
    assert [statement.target.label for statement in program.statements] == ["t0", "y"]


@pytest.mark.parametrize("length", [0, 3])
def test_a_tiny_product_is_left_alone(length):
    binding = binding_of(CHAIN, arrays(a=(3, 3), b=(3, length), c=(length, 3)))
    assert order_products(binding) is binding.program


def test_random_networks_keep_their_values():
    rng = np.random.default_rng(2)
    lengths = dict(zip("ijklm", (9, 10, 8, 7, 11)))
    split = 0
    for _ in range(40):
        terms = [rng.choice(list(lengths), rng.integers(1, 4)).tolist() for _ in range(rng.integers(3, 7))]
        used = sorted({index for term in terms for index in term})
        product = "*".join(f"x{n}[{','.join(term)}]" for n, term in enumerate(terms))
        source = f"y[{used[0]}] = sum_{{{','.join(used[1:])}}}({product})"
        inputs = arrays(**{f"x{n}": [lengths[index] for index in term] for n, term in enumerate(terms)})
        split += bool(added_shapes(source, inputs))
    assert split > 10
