"""A seeded share of the generated programs. `python -m tests.differential` runs any number."""

import pytest

from tdsl.support import cpus
from tests.differential import miniature
from tests.differential.cases import generate, generate_by_parity
from tests.differential.running import problems, report

PROGRAMS = 50
COMPILED = 8  # of them, unless all is compiled


@pytest.mark.parametrize(("share", "width"), list(enumerate([64, 32, 16])))
def test_programs_agree_with_the_oracle_and_compiled_code_with_the_interpreter(share, width, monkeypatch, request):
    levels = {level.vector_bytes: name for name, level in cpus.usable_levels().items()}
    if width in levels:  # its interpreter is installed
        monkeypatch.setenv("TDSL_CPU", levels[width])
    else:
        monkeypatch.setenv("_TDSL_VECTOR_BYTES", str(width))
    cases = [generate_by_parity(share * PROGRAMS + each) for each in range(PROGRAMS)]
    found = problems(cases, compiled=PROGRAMS if request.config.getoption("--compiled") else COMPILED)
    failures = [
        f"{report(case, problem)}to shrink: python -m tests.differential --first {case.seed} --count 1 --width {width}"
        for case, problem in zip(cases, found, strict=True)
        if problem
    ]
    assert not failures, "\n\n".join(failures)


def test_loops_agree_when_small_ones_run_as_large_ones_do(monkeypatch):
    monkeypatch.setenv(miniature.SWITCH, "1")
    cases = [generate(seed, features=["loops", "stopping"]) for seed in range(20)]
    failures = [report(case, problem) for case, problem in zip(cases, problems(cases, 0), strict=True) if problem]
    assert not failures, "\n\n".join(failures)
