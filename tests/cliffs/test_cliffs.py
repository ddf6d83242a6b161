"""The share of the cliff finder that is quick. `python -m tests.cliffs` runs more."""

import pytest

from tests.cliffs import finding

SEEDS = range(7)

# For each sweep, written programs that it is run on.
FORWARD = {
    "spellings": """column_variance min_max_scaling softmax layer_norm cross_entropy in_a_branch in_a_subscript
        behind_a_gather product_times_vector nearest attention running_sum moving_average""",
    "size n": "column_variance largest_column",
    "size e": "column_logsumexp ragged_logsumexp softmax",
    "layouts": "affine column_variance matrix_times_vector",
    "precisions": "angles softmax segment_sum",
}
BACKWARD = {
    "gradient": "softmax layer_norm cross_entropy segment_sum edge_filter diagonal linear_scan embedding",
    "spellings": "behind_a_gather diagonal strided_filter",
}


def _cases(table, backward):
    return [(name, sweep, backward) for sweep, names in table.items() for name in names.split()]


@pytest.mark.parametrize(("name", "sweep", "backward"), _cases(FORWARD, False) + _cases(BACKWARD, True))
def test_a_written_program_has_no_cliff(name, sweep, backward):
    assert not (report := finding.report_on(name, sweep, backward)), report


@pytest.mark.parametrize("seed", SEEDS)
def test_a_seeded_sweep_has_no_cliff(seed):
    assert not (report := finding.report(seed)), report
