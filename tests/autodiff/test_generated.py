"""A seeded share of `python -m tests.autodiff`."""

import pytest

from tests.autodiff.generated import failures
from tests.differential.scopes import FEATURES


@pytest.mark.parametrize(("seeds", "backend"), [(range(12), "cython"), (range(12, 50), "numpy")])
def test_generated_programs_agree_with_finite_differences(seeds, backend):
    reports = failures(seeds, backend, modes=["reverse"])
    assert not reports, "\n\n".join(reports)


def test_generated_algorithms_agree_with_finite_differences():
    reports = failures(range(10), "numpy", FEATURES, modes=["reverse"])
    assert not reports, "\n\n".join(reports)


@pytest.mark.parametrize("features", [(), FEATURES], ids=["plain", "algorithms"])
def test_generated_programs_have_the_right_tangents(features):
    reports = failures(range(4, 10), "numpy", features, modes=["forward"])
    assert not reports, "\n\n".join(reports)


def test_generated_programs_have_the_right_second_derivatives():
    reports = failures([4, 5, 7, 8], "numpy", order=2) + failures([5, 7], "numpy", FEATURES, order=2)
    assert not reports, "\n\n".join(reports)
