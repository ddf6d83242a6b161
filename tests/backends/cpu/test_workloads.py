"""The benchmark's programs, interpreted and compiled."""

import pytest

import tdsl
from benchmarks import suites
from tests.helpers.interpreting import bits_of, interpreted, real_policy

ROWS = [*suites.load("forward").rows, *suites.load("further").rows]


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)
def test_compiled_code_has_the_interpreters_bits(row):
    kernel, arrays = tdsl.compile(row.program, backend="cython"), row.arrays(row.sizes)
    found = []
    for way in interpreted, real_policy:
        with way():
            results = kernel(**arrays)
        found.append(list(map(bits_of, results if isinstance(results, tuple) else [results])))
    assert found[0] == found[1]
