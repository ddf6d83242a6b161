"""Programs that are easily made slow, each beside a good neighbour or a peer. A missed bound gives the status 1."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.figures import Figures
from benchmarks.inputs import Maker, integers, normal, row_starts, transformed
from benchmarks.markdown import figure, table, verdict
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite
from benchmarks.suites.survey import complexes, doubles, fractions, positive

MOST_OF_NEIGHBOUR = 3  # times its time, for each unit of work
LEAST_OF_PEER = 0.8  # of its speed


@dataclass(frozen=True)
class Example:
    """A row without a program is a function of peers/with_tdsl_cliffs.py."""

    row: Row
    beside: Row | str  # a neighbour, or the name of a peer
    work: float = 1  # in units of the neighbour's


def at_sizes(neighbour: Row, **sizes: int) -> Example:
    """The neighbour's program, whose work goes as the product of its sizes."""
    name = "_".join([neighbour.name, "x".join(map(str, sizes.values()))])
    work = np.prod(list(sizes.values())) / np.prod(list(neighbour.sizes.values()))
    return Example(replace(neighbour, name=name, sizes=sizes), neighbour, float(work))


def respelled(row: Row, how: str, program: str | None = None) -> Example:
    """The row, beside another way to write it."""
    return Example(row, replace(row, name=f"{row.name}_{how}", program=program))


def backward(forward: Row, cotangent: str, work: float) -> Example:
    inputs = {**forward.inputs, "g": normal(cotangent)}
    return Example(replace(forward, name=f"{forward.name}_backward", inputs=inputs, program=None), forward, work)


def coarse(axes: str) -> Maker:
    """Multiples of 1/256, whose sums are exact, so that float32 finds the same maxima as the reference."""
    return transformed(normal(axes), lambda x: np.round(x * 256) / 256)


TABLE = {"x": normal("n e")}
VARIANCE = Row("variance", TABLE, {"n": 16_000, "e": 128}, "mu[e] = mean_n x[n,e]; y[e] = mean_n (x[n,e] - mu[e])**2")
LOGSUMEXP = Row("logsumexp", TABLE, {"n": 16_000, "e": 128}, "y[e] = logsumexp_n x[n,e]")
RAGGED = Row(
    "ragged",
    {"x": normal("b k"), "n": transformed(integers("b", below="k"), lambda n: n + 1)},
    {"b": 4000, "k": 100},
    "y[b] = logsumexp_{k<n[b]} x[b,k]",
)
GROUPS = {"x": normal("n"), "b": integers("n", below="c"), "m": normal("c k")}
GATHER_INLINE = "y[n] = x[n] - mean_k m[b[n],k]"
GATHER_NAMED = "t[c] = mean_k m[c,k]; y[n] = x[n] - t[b[n]]"
MATRICES = {"a": normal("n n"), "b": normal("n n")}

REPEATED_WORK = [
    at_sizes(VARIANCE, n=30_000, e=128),
    at_sizes(VARIANCE, n=200_000, e=20),
    at_sizes(LOGSUMEXP, n=30_000, e=128),
    at_sizes(RAGGED, b=40, k=10_000),
    respelled(
        Row("in_branch", {"x": normal("n")}, {"n": 20_000}, "y[i] = x[i] - mean_{j<2000} x[j] if x[i] > 0 else 0"),
        "named",
        "mu = mean_{j<2000} x[j]; y[i] = x[i] - mu if x[i] > 0 else 0",
    ),
    respelled(
        Row(
            "in_subscript",
            {"x": transformed(coarse("n e"), abs)},
            {"n": 5000, "e": 20},
            "c[e, int64(8*x[n,e] / max_m x[m,e]) < 9] += 1",
        ),
        "named",
        "top[e] = max_m x[m,e]; c[e, int64(8*x[n,e] / top[e]) < 9] += 1",
    ),
    respelled(Row("behind_gather", GROUPS, {"n": 200_000, "c": 100, "k": 64}, GATHER_INLINE), "named", GATHER_NAMED),
    respelled(Row("few_rows", GROUPS, {"n": 2000, "c": 400_000, "k": 64}, GATHER_NAMED), "inline", GATHER_INLINE),
    respelled(
        Row("double_sum", MATRICES, {"n": 1000}, "y[i] = sum_{j,k} a[i,j]*b[j,k]"),
        "factorised",
        "t[j] = sum_k b[j,k]; y[i] = sum_j a[i,j]*t[j]",
    ),
    respelled(
        Row(
            "product_times_vector",
            {**MATRICES, "v": normal("n")},
            {"n": 1000},
            "c[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k c[i,k]*v[k]",
        ),
        "factorised",
        "t[j] = sum_k b[j,k]*v[k]; y[i] = sum_j a[i,j]*t[j]",
    ),
    respelled(Row("running_sum", {"x": doubles("t")}, {"t": 40_000}, "y[t] = sum_{s<=t} x[s]"), "as_op"),
    Example(Row("window_mean", {"x": doubles("t")}, {"t": 500_000}, "y[t] = mean_{k<200} x[t+k]"), "torch"),
    Example(Row("window_max", {"x": doubles("t")}, {"t": 500_000}, "y[t] = max_{k<200} x[t+k]"), "torch"),
]

OUTER_MAX = Row("outer_max", TABLE, {"n": 2000, "e": 2000}, "y = max_e sum_n x[n,e]")
SOFTMAX = Row(
    "softmax",
    TABLE,
    {"n": 1_000_000, "e": 3},
    "p[n,e] = exp(x[n,e] - max_e x[n,e]); y[n,e] = p[n,e] / sum_e p[n,e]",
)
STENCIL = Row("stencil", TABLE, {"n": 1_000_000, "e": 3}, "y[n,e] = x[n,edge(e-1)] + x[n,e] + x[n,edge(e+1)]")
PAIR = {"a": positive(doubles("n")), "b": doubles("n")}

VECTORS_AND_MEMORY = [
    at_sizes(OUTER_MAX, n=200_000, e=20),
    *(at_sizes(row, n=3_000_000 // e, e=e) for row in (SOFTMAX, STENCIL) for e in (5, 12, 20)),
    Example(
        Row(
            "min_max_scaling",
            TABLE,
            {"n": 40_000, "e": 50},
            "low[e] = min_n x[n,e]; high[e] = max_n x[n,e]; y[n,e] = (x[n,e] - low[e]) / (high[e] - low[e])",
        ),
        "jax",
    ),
    Example(Row("strided", TABLE, {"n": 2000, "e": 4000}), "jax"),
    Example(Row("reversed_rows", TABLE, {"n": 2000, "e": 2000}), "jax"),
    Example(
        Row(
            "pick_columns",
            {**TABLE, "at": integers("k", below="e")},
            {"n": 10_000, "e": 1000, "k": 500},
            "y[n,k] = x[n,at[k]]",
        ),
        "jax",
    ),
    *(
        Example(Row(name, inputs, {"n": 1_000_000}, f"y[n] = {formula}", tolerance=1e-12), "torch")
        for name, inputs, formula in [
            ("atan2", PAIR, "atan2(b[n], a[n])"),
            ("power", PAIR, "a[n] ** b[n]"),
            ("log1p", {"a": PAIR["a"]}, "log1p(a[n])"),
            ("asin", {"a": fractions(doubles("n"))}, "asin(a[n])"),
            ("sinh", {"a": doubles("n")}, "sinh(a[n])"),
            ("erfc", {"a": doubles("n")}, "erfc(a[n])"),
            ("lgamma", {"a": PAIR["a"]}, "lgamma(a[n])"),
        ]
    ),
    Example(
        Row(
            "mean_power", {"z": complexes("n k", np.complex128)}, {"n": 2000, "k": 513}, "y[k] = mean_n abs(z[n,k])**2"
        ),
        "torch",
    ),
    respelled(Row("transposed_max", TABLE, {"n": 3000, "e": 3000}), "untransposed"),
    respelled(Row("channel_sums", {"x": normal("32 64 56 56")}), "of_last_axes"),
]

FRAMES = Row(
    "frames_backward",
    {"x": normal("t"), "w": normal("400"), "g": normal("f")},
    {"t": 160 * 2999 + 400, "f": 3000},
)
SEGMENTS = Row(
    "segments",
    {"p": row_starts, "v": normal("k")},
    {"r": 20_000, "k": 2_000_000},
    "s[r] = sum_{p[r] <= k < p[r+1]} v[k]",
)
VITERBI = Row(
    "viterbi",
    {"e": coarse("t s"), "a": coarse("s s")},
    {"t": 2000, "s": 64},
    "v[t,j] = e[t,j] + max_k(pad(v[t-1,k]) + a[k,j])",
)
POOLING = Row("pooling", {"x": normal("256 112 112")}, {}, "y[c,i,j] = max_{u<2, v<2} x[c, 2*i+u, 2*j+v]")

BACKWARD_PASSES = [
    respelled(FRAMES, "literal"),
    backward(SEGMENTS, "r", work=1),
    respelled(Row("edge_backward", {"x": normal("t"), "w": normal("7"), "g": normal("t")}, {"t": 1_000_000}), "padded"),
    respelled(Row("diagonal_backward", {**MATRICES, "g": normal("n")}, {"n": 1000}), "inline"),
    # These find the maxima again, and then pass the cotangent back.
    backward(VITERBI, "t s", work=2),
    backward(POOLING, "256 56 56", work=2),
    Example(
        Row(
            "layer_norm_both_ways",
            {"x": normal("n e"), "w": normal("e"), "b": normal("e"), "g": normal("n e")},
            {"n": 4096, "e": 768},
        ),
        "torch",
    ),
]

EXAMPLES = [*REPEATED_WORK, *VECTORS_AND_MEMORY, *BACKWARD_PASSES]


def judge(figures: Mapping[str, Figures]) -> tuple[str, bool]:
    """The table of the examples that were timed with their neighbour or peer, and whether all are within bounds."""
    lines = list(_lines(figures))
    faults = [f"- {name}, {who}: {why}" for name, found in figures.items() for who, why in found.faults.items()]
    heading = (
        f"Milliseconds. For each unit of work, an example may take {MOST_OF_NEIGHBOUR} times as long as its neighbour,"
        f" or {1 / LEAST_OF_PEER:g} times as long as its peer."
    )
    text = table(["example", "tdsl", "beside", "its time", "ratio", "met"], lines)
    checked = "\n".join(["Failed:", "", *faults]) if faults else "Every result matches its float64 reference."
    return "\n\n".join([heading, text, checked]), not faults and all(line[-1] == verdict(True) for line in lines)


def _lines(figures: Mapping[str, Figures]) -> Iterator[list[str]]:
    def seconds(name: str, contender: str) -> float | None:
        return figures[name].seconds.get(contender) if name in figures else None

    for example in EXAMPLES:
        name, beside = example.row.name, example.beside
        if isinstance(beside, Row):
            label, other, most = beside.name, seconds(beside.name, "tdsl"), MOST_OF_NEIGHBOUR
        else:
            label, other, most = beside, seconds(name, beside), 1 / LEAST_OF_PEER
        if other and (own := seconds(name, "tdsl")):
            ratio = own / example.work / other
            yield [name, figure(own * 1e3), label, figure(other * 1e3), figure(ratio), verdict(ratio <= most)]


SUITE = Suite(
    list({row.name: row for each in EXAMPLES for row in (each.row, each.beside) if isinstance(row, Row)}.values()),
    {name: loader(f"{name}_cliffs") for name in ("tdsl", "torch", "jax")},
    reference="torch",
    judge=judge,
)
