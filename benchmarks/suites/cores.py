"""Programs whose results offer threads little to share: long reductions, scans, scatters and their gradients."""

from benchmarks.inputs import integers, normal
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

_TABLE = {"x": normal("n e")}

ROWS = [
    Row(
        "column_standardise",
        _TABLE,
        {"n": 1_000_000, "e": 20},
        "mu[e] = mean_n x[n,e]; sd[e] = sqrt(mean_n (x[n,e] - mu[e])**2); y[n,e] = (x[n,e] - mu[e]) / sd[e]",
    ),
    Row(
        "column_softmax",
        _TABLE,
        {"n": 1_000_000, "e": 20},
        "p[n,e] = exp(x[n,e] - max_m x[m,e]); y[n,e] = p[n,e] / sum_m p[m,e]",
    ),
    Row(
        "batch_norm_nhwc",
        {"x": normal("n i j c"), "g": normal("c"), "b": normal("c")},
        {"n": 64, "i": 56, "j": 56, "c": 64},
        """
        mu[c] = mean_{n,i,j} x[n,i,j,c]
        v[c] = mean_{n,i,j} (x[n,i,j,c] - mu[c])**2
        y[n,i,j,c] = (x[n,i,j,c] - mu[c]) * rsqrt(v[c] + 1e-5) * g[c] + b[c]
        """,
    ),
    Row("column_argmax", _TABLE, {"n": 1_000_000, "e": 128}, "y[e] = argmax_n x[n,e]"),
    Row(
        "nearest_row",
        {"x": normal("n e"), "q": normal("e")},
        {"n": 16_000, "e": 1024},
        "y = argmin_n(sum_e (x[n,e] - q[e])**2)",
    ),
    Row("column_sum", _TABLE, {"n": 16_000, "e": 256}, "y[e] = sum_n x[n,e]"),
    Row("largest_column", _TABLE, {"n": 200_000, "e": 20}, "y = max_e sum_n x[n,e]"),
    Row(
        "wide_product",
        {"a": normal("i k"), "v": normal("k")},
        {"i": 20, "k": 4_000_000},
        "y[i] = sum_k a[i,k]*v[k]",
    ),
    Row(
        "weighted_bins",
        {"x": normal("n"), "at": integers("n", below="1000")},
        {"n": 10_000_000},
        "y[at[n] < 1000] += x[n]",
    ),
    Row(
        "weighted_million",
        {"x": normal("n"), "at": integers("n", below="1000000")},
        {"n": 10_000_000},
        "y[at[n] < 1000000] += x[n]",
    ),
    Row("count_million", {"at": integers("n", below="1000000")}, {"n": 10_000_000}, "y[at[n] < 1000000] += 1"),
    Row(
        "group_sums",
        {"x": normal("n e"), "at": integers("n", below="1000")},
        {"n": 1_000_000, "e": 128},
        "y[at[n] < 1000, e] += x[n,e]",
    ),
    Row("cumsum_down", _TABLE, {"n": 100_000, "e": 256}, "y[n,e] = pad(y[n-1,e]) + x[n,e]", tolerance=1e-3),
    Row("cumsum_along", _TABLE, {"n": 32, "e": 1_000_000}, "y[n,e] = pad(y[n,e-1]) + x[n,e]", tolerance=1e-3),
    Row(
        "embedding_backward",
        {"table": normal("v e"), "ids": integers("n", below="v"), "g": normal("n e")},
        {"v": 30_522, "n": 100_000, "e": 768},
    ),
    Row(
        "norm_backward",
        {"x": normal("n e"), "gain": normal("e"), "bias": normal("e"), "g": normal("n e")},
        {"n": 8192, "e": 768},
    ),
    Row("tanh_backward", {"x": normal("n e"), "bias": normal("e"), "g": normal("n e")}, {"n": 16_000, "e": 256}),
]

SUITE = Suite(ROWS, {name: loader(f"{name}_cores") for name in ("tdsl", "torch")}, reference="torch")
