"""A seeded share of `python -m tests.batching`."""

import pytest

from tests.batching.generated import FORMS, failures


@pytest.mark.parametrize(("features", "seeds"), [(None, range(6)), (["stopping"], range(1000, 1003))])
def test_batches_of_generated_programs_agree_with_a_loop(features, seeds):
    reports = failures(seeds, "cython", features=features)
    assert not reports, "\n\n".join(reports)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "seeds", [range(10, 12), pytest.param(range(100, 200), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_every_form_agrees_with_a_loop(form, seeds):
    reports = failures(seeds, "numpy", form)
    assert not reports, "\n\n".join(reports)


def test_two_loops_may_each_copy_one_operand():
    assert not failures([4027], "cython", "gradient", ["stopping"])
