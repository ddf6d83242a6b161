"""The README's chart: each row's score as a bar that starts from level."""

import statistics
from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from benchmarks.figures import Figures

AHEAD, BEHIND, RULE = "#2f6fba", "#d9822b", "#444444"
STYLE = {
    "svg.fonttype": "none",  # text stays text, which keeps the file small
    "svg.hashsalt": "tdsl",
    "font.family": "sans-serif",
    "font.size": 9,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left", "bottom")},
}


def draw(figures: Mapping[str, Figures], path: Path) -> None:
    bars = sorted((found.score, name, found.fastest_peer) for name, found in figures.items() if found.score)
    scores, names, peers = zip(*bars, strict=True)
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(6.8, 0.7 + 0.21 * len(bars)), layout="constrained")
        axes = figure.subplots()
        axes.barh(names, [s - 1 for s in scores], left=1, color=[AHEAD if s >= 1 else BEHIND for s in scores])
        for place, (score, peer) in enumerate(zip(scores, peers, strict=True)):
            label = f"{score:.2f}\N{MULTIPLICATION SIGN} {peer}"
            axes.annotate(label, (max(score, 1), place), xytext=(4, 0), textcoords="offset points", va="center")
        axes.axvline(1, color=RULE, linewidth=0.8)
        axes.set_xscale("log")
        low, high = min(*scores, 1) / 1.05, max(*scores, 1.5)
        axes.set_xlim(low, high * (high / low) ** 0.35)  # room for the longest bar's label
        axes.xaxis.set_major_locator(NullLocator())
        axes.xaxis.set_minor_locator(NullLocator())
        axes.tick_params(length=0)
        axes.margins(y=0.01)
        mean = statistics.geometric_mean(scores)
        figure.suptitle(
            f"tdsl's speed over each row's fastest peer (log scale): {mean:.2f}\N{MULTIPLICATION SIGN}"
            " in geometric mean",
            fontsize=10,
        )
        path.parent.mkdir(exist_ok=True)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
