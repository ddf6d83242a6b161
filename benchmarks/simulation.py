"""A simulation of more cores than this machine has, from the measured time of each chunk."""

import heapq
import statistics
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.compare import progress
from benchmarks.markdown import figure, table
from benchmarks.timing import FEWEST_SAMPLES, TURN_SECONDS
from benchmarks.trials import Trial
from benchmarks.workers import Worker

LEAST_SHARE = 10 / 16  # of the cores, that a row's speed-up must reach
EXEMPT = ("embed_one",)  # it takes a microsecond or two

# What the pool (kernels/runtime/pool.h) costs. These are assumed, since they would take many cores to measure.
TRANSFER = 0.1e-6  # seconds for a cache line to pass between cores: to offer or collect a seat, or to steal a chunk
SPIN = 100e-6  # that an idle worker waits before it sleeps: TD_SPIN_NS
SIGNAL = 3e-6  # for the caller to wake a worker that sleeps
WAKE = 50e-6  # for that worker to start


@dataclass(frozen=True)
class Measured:
    """One call, in seconds."""

    tasks: list[list[float]]  # the chunks of each, in order
    serial: float  # outside all chunks: checks, allocation, and any Python between kernels

    @property
    def seconds(self) -> float:
        return self.serial + sum(map(sum, self.tasks))


def run(trials: Sequence[Trial], rounds: int, cores: int) -> tuple[str, bool]:
    """The table, and whether every row reaches its share of the cores."""
    lines, short = [], []
    for trial in trials:
        progress(f"measuring {trial.name}")
        with Worker(TDSL_THREADS="1") as one, Worker(TDSL_THREADS=str(cores)) as many:
            turns = [(one.run(trial.seconds), many.run(measure, trial)) for _ in range(rounds)]
        # The machine's speed drifts, so each time is compared only with its neighbour. A slow spell on one thread
        # must not pass for a speed-up, so that time is at most what all the chunks took.
        results = [(min(alone, call.seconds), simulate(call, cores), call) for alone, call in turns]
        alone, seconds, call = sorted(results, key=lambda each: each[0] / each[1])[len(results) // 2]
        chunks = ", ".join(str(len(task)) for task in call.tasks)
        lines.append([trial.name, figure(alone * 1e3), chunks, figure(seconds * 1e3), figure(alone / seconds)])
        if alone / seconds < LEAST_SHARE * cores and trial.name not in EXEMPT:
            short.append(trial.name)
    heading = (
        f"**A simulation of {cores} cores, not a measurement.** Each chunk was timed on one core, and then handed "
        "out as the pool would. It ignores memory bandwidth and the sharing of caches, which a real machine would feel."
    )
    text = table(["row", "1 thread, ms", "chunks of each task", "simulated, ms", "simulated speed-up"], lines)
    verdict = f"Under {LEAST_SHARE * cores:g} times: {', '.join(short)}." if short else "Every row reaches its bound."
    return "\n\n".join([heading, text, verdict]), not short


def measure(trial: Trial) -> Measured:
    """Each figure is a median over repeated calls, planned for the threads of this process but run on one."""
    from tdsl.backends.cpu.building import core

    core.runtime().log_chunks([])
    call = trial.calls()[trial.name]
    call()
    logs, serial = [], []
    end = time.perf_counter() + TURN_SECONDS
    while len(logs) < FEWEST_SAMPLES or time.perf_counter() < end:
        core.runtime().log_chunks(log := [])
        start = time.perf_counter()
        call()
        seconds = time.perf_counter() - start
        logs.append([np.frombuffer(each, np.int64, len(each) // 8) * 1e-9 for each in log])
        serial.append(seconds - sum(map(np.sum, logs[-1])))
    core.runtime().log_chunks(None)
    medians = [np.median(samples, axis=0) for samples in zip(*logs, strict=True)]
    # Each chunk's median leaves out the interruptions that the median call has, which would count as a speed-up.
    scale = statistics.median(sum(map(np.sum, log)) for log in logs) / (sum(map(np.sum, medians)) or 1)
    return Measured([(task * scale).tolist() for task in medians], statistics.median(serial))


def simulate(call: Measured, cores: int) -> float:
    """The seconds of a call that follows another like it. Tasks run in order, and each waits for all its chunks."""
    idle_since = [0.0] * cores
    now = 0.0
    for _ in range(2):  # the first call leaves the workers as the second would find them
        start = now
        now += call.serial
        for chunks in call.tasks:
            now = _task(chunks, now, idle_since)
    return now - start


def _task(chunks: Sequence[float], now: float, idle_since: list[float]) -> float:
    """When a task that starts `now` ends. Each seat takes its own share, then steals from the ends of the others."""
    seats = min(len(idle_since), len(chunks))
    shares = [deque(chunks[len(chunks) * n // seats : len(chunks) * (n + 1) // seats]) for n in range(seats)]
    ready = []
    for seat in range(1, seats):
        sleeps = now - idle_since[seat] > SPIN
        now += TRANSFER + SIGNAL * sleeps
        ready.append((now + (WAKE if sleeps else TRANSFER), seat))
    ready.append((now, 0))
    heapq.heapify(ready)
    end = now
    while ready:
        at, seat = heapq.heappop(ready)
        if shares[seat]:
            at += shares[seat].popleft()
        elif other := next(filter(None, shares[seat:] + shares[:seat]), None):
            at += TRANSFER + other.pop()
        else:
            idle_since[seat] = at
            continue
        end = max(end, at)
        heapq.heappush(ready, (at, seat))
    return end + 2 * TRANSFER * (seats - 1)  # the last seat looks at every share, and the caller collects every seat
