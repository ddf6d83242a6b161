"""Every language case, on each back end."""

from contextlib import suppress

import numpy as np
import pytest

import tdsl
from tdsl.backends.numpy import points, reductions, statements
from tests.conformance import algorithm_cases, language_cases
from tests.helpers.interpreting import bits_of, interpreted, real_policy
from tests.helpers.precompiling import compile_all, precompile

CASES = [*language_cases.CASES, *algorithm_cases.CASES]
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)


def assert_matches(got, want, dtype, rtol):
    assert (got.dtype.name, got.shape) == (dtype, want.shape)
    assert got.flags.c_contiguous
    if got.dtype.kind in "biu":
        assert got.tolist() == want.tolist()
        return
    got, want = (x.astype(complex if got.dtype.kind == "c" else float) for x in (got, want))
    finite = np.isfinite(want)
    np.testing.assert_array_equal(got[~finite], want[~finite])
    np.testing.assert_allclose(got[finite], want[finite], rtol=0, atol=rtol * np.abs(want[finite]).max(initial=0))
    if not rtol:
        np.testing.assert_array_equal(np.signbit(got[finite]), np.signbit(want[finite]))


def check(case, backend):
    if case.error:
        with pytest.raises(getattr(tdsl, case.error)) as raised:
            tdsl.compile(case.source, backend=backend)(**case.inputs())
        assert [text for text in case.says if text not in str(raised.value)] == []
        return
    result = tdsl.compile(case.source, backend=backend)(**case.inputs())
    columns = [x if isinstance(x, tuple) else (x,) for x in (result, case.want(**case.inputs()), case.dtype)]
    for got, want, dtype in zip(*columns, strict=True):
        assert_matches(got, want, dtype, case.rtol)


@every_case
@pytest.mark.filterwarnings("error")
def test_numpy(case):
    check(case, "numpy")


@every_case
def test_numpy_in_tiny_blocks(case, monkeypatch):
    monkeypatch.setattr(statements, "STATEMENT_POINTS", 5)
    monkeypatch.setattr(reductions, "STATEMENT_POINTS", 5)
    monkeypatch.setattr(points, "STATEMENT_POINTS", 5)
    monkeypatch.setattr(reductions, "MOST_POINTS", 16)
    check(case, "numpy")


@pytest.fixture(scope="module")
def precompiled():
    pairs = []
    for case in CASES:
        with suppress(tdsl.TdslError):
            pairs.append((tdsl.compile(case.source, backend="cython"), case.inputs()))
    precompile(pairs)


@every_case
def test_cython(case, precompiled):
    check(case, "cython")


VALID = [case for case in CASES if not case.error]
SHARES = 6


@pytest.mark.parametrize("share", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, SHARES))])
def test_compiled_code_has_the_interpreters_bits(share):
    calls = {case.id: (tdsl.compile(case.source, backend="cython"), case.inputs()) for case in VALID[share::SHARES]}

    def bits():
        results = {name: kernel(**inputs) for name, (kernel, inputs) in calls.items()}
        return {name: list(map(bits_of, each if isinstance(each, tuple) else [each])) for name, each in results.items()}

    with interpreted():
        expected = bits()
    compile_all(calls.values())
    with real_policy():
        assert [name for name, each in bits().items() if each != expected[name]] == []
