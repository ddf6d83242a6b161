"""One contender on one row. Only a worker process calls a trial's methods; it keeps the calls between turns."""

from dataclasses import dataclass

import numpy as np

from benchmarks import contenders, suites
from benchmarks.inputs import Array, widened
from benchmarks.rows import Row
from benchmarks.timing import median_seconds

HOPELESS = 3  # a spelling this many times slower than another is not timed again

_prepared: dict["Trial", dict[str, contenders.Call]] = {}


@dataclass(frozen=True)
class Trial:
    suite: str
    name: str
    contender: str
    resized: tuple[tuple[str, int], ...] = ()

    @property
    def row(self) -> Row:
        return suites.load(self.suite).row(self.name)

    @property
    def sizes(self) -> dict[str, int]:
        return {**self.row.sizes, **dict(self.resized)}

    def arrays(self) -> dict[str, Array]:
        return self.row.arrays(self.sizes)

    def bind(self, arrays: contenders.Arrays) -> dict[str, contenders.Call]:
        return contenders.calls(suites.load(self.suite), self.contender, self.row, arrays)

    def reference(self) -> list[Array]:
        """The results from float64 inputs."""
        return results(self.bind({name: widened(array) for name, array in self.arrays().items()})[self.name])

    def results(self) -> dict[str, list[Array]]:
        """Each spelling's results, from a second call: a warm call can take another path than the first."""
        for call in self.calls().values():
            call()
        return {spelling: results(call) for spelling, call in self.calls().items()}

    def seconds(self) -> float:
        """One turn: the median time of the fastest spelling."""
        calls = self.calls()
        times = {spelling: median_seconds(call) for spelling, call in calls.items()}
        best = min(times.values())
        _prepared[self] = {spelling: call for spelling, call in calls.items() if times[spelling] < HOPELESS * best}
        return best

    def calls(self) -> dict[str, contenders.Call]:
        if self not in _prepared:
            _prepared[self] = self.bind(self.arrays())
        return _prepared[self]


def results(call: contenders.Call) -> list[Array]:
    given = call()
    return [np.asarray(array) for array in (given if isinstance(given, list | tuple) else [given])]
