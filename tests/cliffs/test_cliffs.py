"""The share of the cliff finder that is quick. `python -m tests.cliffs` runs more."""

import pytest

from tests.cliffs import finding

SEEDS = [1, *range(3, 8), 9, 11]

# For each sweep, written programs that it is run on.
FORWARD = {
    "spellings": "column_variance min_max_scaling softmax layer_norm cross_entropy diagonal nearest attention",
    "size n": "softmax embedding",
    "precisions": "softmax matrix_product",
}
BACKWARD = {
    "gradient": "column_variance softmax layer_norm cross_entropy matrix_product linear_scan embedding",
}


def _cases(table, backward):
    return [(name, sweep, backward) for sweep, names in table.items() for name in names.split()]


@pytest.mark.parametrize(("name", "sweep", "backward"), _cases(FORWARD, False) + _cases(BACKWARD, True))
def test_a_written_program_has_no_cliff(name, sweep, backward):
    assert not (report := finding.report_on(name, sweep, backward)), report


@pytest.mark.parametrize("seed", SEEDS)
def test_a_seeded_sweep_has_no_cliff(seed):
    assert not (report := finding.report(seed)), report
