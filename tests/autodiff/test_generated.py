"""A seeded share of `python -m tests.autodiff`."""

import pytest

from tests.autodiff.generated import failures
from tests.differential.scopes import FEATURES


@pytest.mark.parametrize(("seeds", "backend"), [(range(12), "cython"), (range(12, 50), "numpy")])
def test_generated_programs_agree_with_finite_differences(seeds, backend):
    reports = failures(seeds, backend)
    assert not reports, "\n\n".join(reports)


def test_generated_algorithms_agree_with_finite_differences():
    reports = failures(range(10), "numpy", FEATURES)
    assert not reports, "\n\n".join(reports)
