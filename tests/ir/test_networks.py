"""Comparator networks, by the rule that one which is right for all zeros and ones is right for any values."""

import numpy as np
import pytest

from tdsl.ir.networks import comparators


@pytest.mark.parametrize("count", [*range(1, 14), 25, 49, 81])
def test_each_place_gets_its_value(count):
    if count < 14:
        values = np.arange(2**count) >> np.arange(count)[:, None] & 1
    else:
        values = np.random.default_rng(0).random((count, 500))
    for place in [None, *range(0, count, 1 if count < 14 else 12)]:
        wires = list(values)
        for each in comparators(count, place):
            low, high = np.minimum(wires[each.low], wires[each.high]), np.maximum(wires[each.low], wires[each.high])
            wires[each.low], wires[each.high] = low if each.keeps_low else None, high if each.keeps_high else None
        wanted = slice(None) if place is None else slice(place, place + 1)
        np.testing.assert_array_equal(wires[wanted], np.sort(values, 0)[wanted])
