"""A comparison as Markdown."""

import statistics
from collections.abc import Iterator, Mapping

from benchmarks.figures import Figures
from benchmarks.markdown import figure, table, verdict
from benchmarks.rows import Suite
from benchmarks.workers import THREADS


def report(suite: Suite, figures: Mapping[str, Figures]) -> str:
    return "\n\n".join(_paragraphs(suite, figures))


def _paragraphs(suite: Suite, figures: Mapping[str, Figures]) -> Iterator[str]:
    contenders = [c for c in suite.contenders if any(c in f.seconds or c in f.faults for f in figures.values())]
    budgets = {name: budget for name in figures if (budget := suite.row(name).budget) is not None}
    scored = {name: found for name, found in figures.items() if name not in budgets}
    if any(found.seconds for found in scored.values()):
        peak = max(found.peak_flops for found in scored.values())
        yield (
            f"Milliseconds on {THREADS} threads. The score is the fastest peer's time over tdsl's. The limit is the"
            f" slower of this machine's float32 peak, {peak / 1e9:.0f} GFLOP/s, and its bandwidth when streaming"
            " as many bytes as the row's inputs and results hold."
        )
        yield table(
            ["row", *contenders, "fastest peer", "score", "limit", "tdsl's share"],
            ([name, *_times(f, contenders, 1e3), *_standing(f), *_limit(f)] for name, f in scored.items()),
        )
    if scores := {name: found.score for name, found in scored.items() if found.score is not None}:
        lowest = min(scores, key=scores.__getitem__)
        total = sum(row.budget is None for row in suite.rows)
        yield (
            f"Geometric mean of the scores: **{statistics.geometric_mean(scores.values()):.2f}**, over {len(scores)}"
            f" of {total} rows. Lowest: {lowest}, {scores[lowest]:.2f}."
        )
    if any(figures[name].seconds for name in budgets):
        yield "Microseconds a call."
        yield table(
            ["row", *contenders, "budget", "met"],
            ([name, *_times(figures[name], contenders, 1e6), *_met(figures[name], b)] for name, b in budgets.items()),
        )
    faults = [f"- {name}, {who}: {why}" for name, found in figures.items() for who, why in found.faults.items()]
    yield "\n".join(["Failed:", "", *faults]) if faults else "Every result matches its float64 reference."


def _times(found: Figures, contenders: list[str], scale: float) -> list[str]:
    cells = {name: figure(seconds * scale) for name, seconds in found.seconds.items()}
    return [cells.get(name, "failed" if name in found.faults else "") for name in contenders]


def _standing(found: Figures) -> list[str]:
    return [found.fastest_peer or "", "" if found.score is None else f"{found.score:.2f}"]


def _limit(found: Figures) -> list[str]:
    if not found.bandwidth:
        return ["", ""]
    seconds, limit = max(
        (found.memory_seconds, f"{found.bandwidth / 1e9:.0f} GB/s"),
        (found.arithmetic_seconds, f"{found.peak_flops / 1e9:.0f} GFLOP/s"),
    )
    return [limit, f"{seconds / found.seconds['tdsl']:.0%}" if "tdsl" in found.seconds else ""]


def _met(found: Figures, budget: float) -> list[str]:
    return [figure(budget * 1e6), verdict(found.seconds["tdsl"] <= budget) if "tdsl" in found.seconds else ""]
