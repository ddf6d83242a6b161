import random
from itertools import product

import numpy as np

from tdsl.ir.analysis.intervals import interval_of
from tdsl.ir.dtype import Kind
from tdsl.ir.primitives import PRIMITIVES


def test_an_interval_holds_every_value_of_its_primitive():
    choose, bounded = random.Random(0), set()
    for row, _ in product([row for row in PRIMITIVES.values() if Kind.INTEGER in row.kinds], range(150)):
        operands = [tuple(sorted(choose.choices(range(-12, 13), k=2))) for _ in range(row.arity)]
        if found := interval_of(row.name, operands):
            with np.errstate(all="ignore"):
                values = row.numpy(*np.meshgrid(*[np.arange(low, high + 1) for low, high in operands]))
            assert found[0] <= values.min() and values.max() <= found[1], (row.name, operands)
            bounded.add(row.name)
    assert {"add", "mod", "floordiv", "shl", "bitxor", "clamp", "popcount"} <= bounded
