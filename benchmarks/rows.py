"""What a suite is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from benchmarks.inputs import Array, Maker, Sizes

Function = Callable[..., Any]


@dataclass(frozen=True)
class Row:
    """One workload. Every contender's function takes the inputs in the order of `inputs`."""

    name: str
    inputs: Mapping[str, Maker]
    sizes: Sizes = field(default_factory=dict)
    program: str | None = None  # without one, tdsl's function comes from the suite, as a peer's does
    flops: Callable[..., float] = lambda **sizes: 0  # of the sizes, by name; a multiply-add is two
    large: Sizes = field(default_factory=dict)  # sizes that leave the caches; the scaling check grows the first
    tolerance: float = 1e-4  # as a share of an element's magnitude plus the result's root mean square
    budget: float | None = None  # seconds; such a row is held to it instead of being scored
    gradients: bool = False  # also compute the gradient of every float input
    reference: str | None = None  # the contender whose results are expected, if not the suite's
    # What is wrong with a result, given the expected one, where the two need not match element for element.
    fault: Callable[[Array, Array], str | None] | None = None

    def arrays(self, sizes: Sizes) -> dict[str, Array]:
        rng = np.random.default_rng(0)
        return {name: make(rng, sizes) for name, make in self.inputs.items()}


@dataclass(frozen=True)
class Suite:
    """Rows, and who runs them.

    `functions` holds a loader for each contender, called only in that contender's process, which gives its
    functions by name. One named `<row>` runs that row; any named `<row>_by_<how>` are other ways to write it,
    and the fastest counts. The reference is the `reference` contender's `<row>`, on float64 inputs.
    """

    rows: Sequence[Row]
    functions: Mapping[str, Callable[[], Mapping[str, Function]]]
    reference: str
    judge: Callable[..., tuple[str, bool]] | None = None  # from the rows' figures, a report of its own and a verdict

    @property
    def contenders(self) -> list[str]:
        return list(dict.fromkeys(["tdsl", *self.functions]))

    def row(self, name: str) -> Row:
        return next(row for row in self.rows if row.name == name)

    def spellings(self, contender: str, row: Row) -> dict[str, Function]:
        functions = self.functions[contender]()
        return {name: function for name, function in functions.items() if name.partition("_by_")[0] == row.name}
