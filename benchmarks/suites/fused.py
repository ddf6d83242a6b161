"""Functions in NumPy's style under `tdsl.fuse`, beside the programs that were written for them by hand."""

from collections.abc import Mapping
from statistics import geometric_mean

import numpy as np

from benchmarks.figures import Figures
from benchmarks.inputs import Array, mask, normal, transformed
from benchmarks.markdown import figure, table, verdict
from benchmarks.peers import loader
from benchmarks.rows import Function, Row, Suite
from benchmarks.suites import forward

LEAST_MEAN, LEAST = 0.85, 0.5  # of the hand-written program's speed
MOST_ADDED = 5e-6  # seconds, by a warm call


def as_boxes(values: Array) -> Array:
    return np.hstack([values[:, :2], values[:, :2] + abs(values[:, 2:]) + 0.1])


TINY = Row("tiny_add", {"a": normal("10"), "b": normal("10")}, program="y[i] = a[i] + b[i]")
ROWS = [
    Row(
        "iou",
        {"a": transformed(normal("i 4"), as_boxes), "b": transformed(normal("j 4"), as_boxes)},
        {"i": 1000, "j": 1000},
        """
        both[i,j] = prod_{k<2} max(min(a[i,k+2], b[j,k+2]) - max(a[i,k], b[j,k]), 0)
        out[i,j] = both[i,j] / ((a[i,2] - a[i,0])*(a[i,3] - a[i,1]) + (b[j,2] - b[j,0])*(b[j,3] - b[j,1]) - both[i,j])
        """,
    ),
    Row(
        "pool_normalize",
        {"h": normal("b s e"), "m": mask("b s")},
        {"b": 32, "s": 256, "e": 384},
        """
        p[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]
        out[b,e] = p[b,e] / max(sqrt(sum_e p[b,e]**2), 1e-12)
        """,
    ),
    Row(
        "upsample_argmax",
        {"x": normal("c 128 128")},
        {"c": 21},
        """
        fn mix(a, b, t) = (1 - t)*a + t*b
        at[p<512] = clamp((float32(p) + 0.5) / 4 - 0.5, 0, 127)
        low[p] = int64(at[p]); high[p] = min(low[p] + 1, 127); t[p] = at[p] - floor(at[p])
        out[p,q] = argmax_c(mix(
            mix(x[c,low[p],low[q]], x[c,low[p],high[q]], t[q]),
            mix(x[c,high[p],low[q]], x[c,high[p],high[q]], t[q]), t[p]))
        """,
        fault=lambda got, want: None if np.mean(got == want) > 0.9999 else "differs in more than its near ties",
    ),
    *[row for row in forward.ROWS if row.name not in ("hamming", "linear_scan")],
    TINY,
]


def with_numpy() -> dict[str, Function]:
    """The reference. NumPy has no resizing or `normalize`, so those two come from the unfused ops."""
    import tdsl

    own = loader("tdsl_fused")()
    return {
        **loader("numpy")(),
        "iou": own["iou"],
        "tiny_add": np.add,
        "pool_normalize": lambda h, m: own["pool_normalize"](tdsl.tensor(h), m),
        "upsample_argmax": lambda x: own["upsample_argmax"](tdsl.tensor(x)),
    }


def judge(figures: Mapping[str, Figures]) -> tuple[str, bool]:
    times = {name: row.seconds for name, row in figures.items() if {"tdsl", "fuse"} <= row.seconds.keys()}
    speeds = {name: each["tdsl"] / each["fuse"] for name, each in times.items() if name != TINY.name}
    lines = [
        [
            name,
            figure(times[name]["tdsl"] * 1e3),
            figure(times[name]["fuse"] * 1e3),
            figure(speed),
            verdict(speed >= LEAST),
        ]
        for name, speed in speeds.items()
    ]
    mean = geometric_mean(speeds.values() or [1])
    added = times[TINY.name]["fuse"] - times[TINY.name]["tdsl"] if TINY.name in times else 0
    faults = [f"- {name}, {who}: {why}" for name, row in figures.items() for who, why in row.faults.items()]
    text = [
        f"Milliseconds.\n\n{table(['row', 'by hand', 'fused', 'speed', 'met'], lines)}",
        f"The geometric mean is {figure(mean)}, and must reach {LEAST_MEAN}.",
        *[f"A warm call adds {figure(added * 1e6)} µs, and may add {MOST_ADDED * 1e6:g}."] * (TINY.name in times),
        *faults,
    ]
    return "\n\n".join(text), not faults and mean >= LEAST_MEAN and min(
        speeds.values(), default=1
    ) >= LEAST and added <= MOST_ADDED


SUITE = Suite(ROWS, {"fuse": loader("tdsl_fused"), "numpy": with_numpy}, reference="numpy", judge=judge)
