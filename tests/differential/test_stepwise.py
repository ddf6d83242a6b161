"""A seeded share of `python -m tests.differential --stepwise`."""

from dataclasses import replace

import pytest

from tests.differential import stepwise
from tests.differential.cases import generate
from tests.differential.scopes import FEATURES


def test_the_oracle_agrees_with_steps_taken_in_python():
    cases = [generate(seed, features=FEATURES, stepwise=True) for seed in range(40)]
    assert not [f"seed {case.seed}: {found}\n{case}" for case in cases if (found := stepwise.problem(case))]


@pytest.mark.parametrize(
    ("feature", "right", "wrong"),
    [
        ("loops", "for s0 < ", "for 1 <= s0 < "),
        ("stopping", " while ", " while true or "),
        ("ranks", "rank=", "rank=1+"),
    ],
)
def test_another_meaning_is_seen(feature, right, wrong):
    cases = (generate(seed, features=[feature], stepwise=True) for seed in range(10))
    assert any(stepwise.problem(replace(case, text=case.text.replace(right, wrong))) for case in cases)
