"""The language cases and generated programs, built with another compiler and under the sanitizers."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conformance.language_cases import CASES
from tests.conformance.test_language import SHARES
from tests.reliability import sanitized
from tests.runtime.launches import ROOT

pytestmark = pytest.mark.slow

LANGUAGE_CASES = [
    "pytest",
    "-q",
    "-s",
    "-p",
    "no:cacheprovider",
    "--compiled",
    "tests/conformance",
    "-k",
    "cython or bits",
]


def run(arguments, variables):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


@pytest.fixture
def sanitizers():
    return sanitized.environment() or pytest.skip("the compiler has no libasan.so to preload")


@pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")
def test_the_language_cases_pass_with_clang():
    assert f"{len(CASES) + SHARES} passed" in run(LANGUAGE_CASES, {"TDSL_CC": "clang"})


def test_the_language_cases_are_clean_under_the_sanitizers(sanitizers):
    assert f"{len(CASES) + SHARES} passed" in run(LANGUAGE_CASES, sanitizers)


def test_generated_programs_are_clean_under_the_sanitizers(sanitizers):
    assert "100 of 100 programs agree" in run(["tests.differential", "--count", "100", "--no-shrink"], sanitizers)
