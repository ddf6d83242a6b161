"""The language cases, workloads and generated programs: with clang, at each vector width, and under the sanitizers."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.backends.cpu.runtime.launches import ROOT
from tests.backends.cpu.test_workloads import ROWS
from tests.conformance.test_language import CASES, SHARES
from tests.reliability import sanitized

pytestmark = pytest.mark.slow

PYTEST = ["pytest", "-q", "-s", "-p", "no:cacheprovider", "--compiled"]
LANGUAGE_CASES = [*PYTEST, "tests/conformance/test_language.py", "-k", "test_cython or interpreters_bits"]
WORKLOADS = [*PYTEST, "tests/backends/cpu/test_workloads.py"]
OTHER_BUILDS = {
    "clang": {"TDSL_CC": "clang"},
    **{f"{width}-byte vectors": {"_TDSL_VECTOR_BYTES": str(width)} for width in (16, 32, 64)},
}


def run(arguments, variables):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


@pytest.fixture
def sanitizers():
    return sanitized.environment() or pytest.skip("the compiler has no libasan.so to preload")


@pytest.fixture(params=OTHER_BUILDS)
def other_build(request):
    if request.param == "clang" and not shutil.which("clang"):
        pytest.skip("clang is not installed")
    return OTHER_BUILDS[request.param]


def test_the_language_cases_pass(other_build):
    assert f"{len(CASES) + SHARES} passed" in run(LANGUAGE_CASES, other_build)


def test_the_workloads_have_the_interpreters_bits(other_build):
    assert f"{len(ROWS)} passed" in run(WORKLOADS, other_build)


def test_the_language_cases_are_clean_under_the_sanitizers(sanitizers):
    assert f"{len(CASES) + SHARES} passed" in run(LANGUAGE_CASES, sanitizers)


def test_generated_programs_are_clean_under_the_sanitizers(sanitizers):
    assert "100 of 100 programs agree" in run(["tests.differential", "--count", "100", "--no-shrink"], sanitizers)
