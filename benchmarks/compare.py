"""A suite's rows, contender beside contender: check every result, then time in rounds."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from benchmarks import limits, verify
from benchmarks.figures import Figures
from benchmarks.inputs import Array
from benchmarks.rows import Row
from benchmarks.trials import Trial
from benchmarks.workers import Worker


def compare(suite: str, rows: Sequence[Row], contenders: Sequence[str], rounds: int) -> dict[str, Figures]:
    progress("computing the references")
    expected = verify.references(suite, [Trial(suite, row.name, "tdsl") for row in rows])
    figures: dict[str, Figures] = {}
    trials: list[Trial] = []
    with ExitStack() as stack:
        workers = {contender: stack.enter_context(Worker()) for contender in contenders}
        for row, results in zip(rows, expected, strict=True):
            progress(f"compiling and checking {row.name}")
            figures[row.name] = _work(row, results)
            for contender, worker in workers.items():
                trial = Trial(suite, row.name, contender)
                with _faults_noted(figures[row.name], contender):
                    if verify.check(worker, trial, results):
                        trials.append(trial)
        prober = stack.enter_context(Worker())
        for number in range(1, rounds + 1):
            progress(f"round {number} of {rounds}")
            for trial in trials:
                found = figures[trial.name]
                if trial.contender not in found.faults:
                    with _faults_noted(found, trial.contender):
                        found.record(trial.contender, workers[trial.contender].run(trial.seconds))
            peak = prober.run(limits.peak_flops)
            for found in (figures[row.name] for row in rows if row.budget is None):
                found.peak_flops = max(found.peak_flops, peak)
                found.bandwidth = max(found.bandwidth, prober.run(limits.bandwidth, found.read, found.written))
    return figures


def progress(message: str) -> None:
    print(message, file=sys.stderr)


def _work(row: Row, expected: Sequence[Array]) -> Figures:
    """The least that the row must do: read each input once, and write each result once."""
    written = [array.nbytes // 2 if array.dtype.kind == "f" else array.nbytes for array in expected]  # as float32
    cotangent = written[0] if row.gradients else 0
    read = sum(array.nbytes for array in row.arrays(row.sizes).values()) + cotangent
    return Figures(row.flops(**row.sizes), read, sum(written))


@contextmanager
def _faults_noted(figures: Figures, contender: str) -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        figures.disqualify(contender, fault)
