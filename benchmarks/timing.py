"""The time of one warm call."""

import math
import statistics
import time
import timeit
from collections.abc import Callable

TURN_SECONDS = 0.1
SHORTEST_SAMPLE = 50e-6  # shorter calls are timed in batches, so that reading the clock does not count
FEWEST_SAMPLES = 3


def median_seconds(call: Callable[[], object], turn: float = TURN_SECONDS) -> float:
    """The median of repeated calls. Each result is dropped at once, so its allocation and release both count."""
    timer = timeit.Timer(call)
    first = timer.timeit(1)  # refills the caches and wakes the threads after another contender's turn
    batch = math.ceil(SHORTEST_SAMPLE / timer.timeit(10) * 10) if first < turn / 100 else 1
    samples: list[float] = []
    end = time.perf_counter() + turn
    while len(samples) < FEWEST_SAMPLES or time.perf_counter() < end:
        samples.append(timer.timeit(batch) / batch)
    return statistics.median(samples)
