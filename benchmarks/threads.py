"""tdsl on 1, 2, 4, ... threads, up to the CPUs that this process may use."""

import statistics
from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.compare import progress
from benchmarks.markdown import figure, table
from benchmarks.trials import Trial
from benchmarks.workers import Worker


def run(trials: Sequence[Trial], rounds: int, cpus: int) -> tuple[str, bool]:
    """The table, and whether every row has the same bits on every number of threads."""
    counts = sorted({cpus, *(2**power for power in range(cpus.bit_length()))})
    lines, gains, faults = [], [], []
    with ExitStack() as stack:
        workers = [stack.enter_context(Worker(TDSL_THREADS=str(count))) for count in counts]
        for trial in trials:
            progress(f"measuring {trial.name}")
            if len({worker.run(_bits, trial) for worker in workers}) > 1:
                faults.append(f"WRONG: the bits of {trial.name} depend on the number of threads")
            turns = [[worker.run(trial.seconds) for worker in workers] for _ in range(rounds)]
            alone, *shared = (min(times) for times in zip(*turns, strict=True))
            gains.append([alone / seconds for seconds in shared])
            lines.append([trial.name, figure(alone * 1e3), *map(figure, gains[-1])])
    lines.append(["geometric mean", "", *(figure(statistics.geometric_mean(column)) for column in zip(*gains))])
    text = table(["row", "1 thread, ms", *(f"speed-up on {count}" for count in counts[1:])], lines)
    return "\n\n".join([text, *faults]), not faults


def _bits(trial: Trial) -> tuple[bytes, ...]:
    return tuple(array.tobytes() for array in trial.results()[trial.name])
