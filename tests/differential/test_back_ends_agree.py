"""A seeded share of the generated programs. `python -m tests.differential` runs any number."""

import pytest

from tests.differential.cases import generate
from tests.differential.running import problems, report
from tests.support.precompiling import KERNELS_PER_MODULE


@pytest.mark.parametrize(("module", "width"), list(enumerate([64, 32, 16])))
def test_compiled_programs_agree_with_the_oracle(module, width, monkeypatch):
    monkeypatch.setenv("_TDSL_VECTOR_BYTES", str(width))
    cases = [generate(module * KERNELS_PER_MODULE + each) for each in range(KERNELS_PER_MODULE)]
    failures = [
        f"{report(case, problem)}to shrink: python -m tests.differential --first {case.seed} --count 1 --width {width}"
        for case, problem in zip(cases, problems(cases), strict=True)
        if problem
    ]
    assert not failures, "\n\n".join(failures)
