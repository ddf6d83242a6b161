"""A seeded share of the generated programs with extreme values and repeated expressions."""

from tests.differential import extremes


def test_an_expression_has_one_value():
    assert extremes.problems(range(20)) == []
