"""Ordinary programs from statistics, signals, images, learning, science and sparse data, as first written."""

import numpy as np

from benchmarks.inputs import Maker, as_type, integers, normal, row_starts, transformed
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite


def doubles(axes: str) -> Maker:
    return as_type(normal(axes), np.float64)


def positive(make: Maker) -> Maker:
    return transformed(make, lambda x: abs(x) + 0.1)


def fractions(make: Maker) -> Maker:
    return transformed(make, lambda x: 1 / (1 + np.exp(-x)))


def pixels(axes: str) -> Maker:
    return integers(axes, below="256", dtype=np.uint8)


def complexes(axes: str, dtype: type[np.complexfloating]) -> Maker:
    return lambda rng, sizes: (normal(axes)(rng, sizes) + 1j * normal(axes)(rng, sizes)).astype(dtype)


STATISTICS = [
    Row(
        "standardise",
        {"x": normal("n e")},
        {"n": 100_000, "e": 24},
        "mu[e] = mean_n x[n,e]; sd[e] = sqrt(mean_n (x[n,e] - mu[e])**2); y[n,e] = (x[n,e] - mu[e]) / sd[e]",
    ),
    Row(
        "skewness",
        {"x": doubles("n e")},
        {"n": 60_000, "e": 16},
        "d[n,e] = x[n,e] - mean_n x[n,e]; y[e] = mean_n(d[n,e]**3) / (mean_n d[n,e]**2)**1.5",
    ),
    Row(
        "nan_mean",
        {"x": transformed(normal("n e"), lambda x: np.where(x > 1.5, np.nan, x))},
        {"n": 20_000, "e": 100},
        "y[e] = sum_n(0 if isnan(x[n,e]) else x[n,e]) / sum_n(not isnan(x[n,e]))",
    ),
    Row(
        "covariance",
        {"x": normal("n e")},
        {"n": 50_000, "e": 32},
        "d[n,e] = x[n,e] - mean_n x[n,e]; y[i,j] = sum_n(d[n,i]*d[n,j]) / (shape(x, 0) - 1)",
    ),
    Row(
        "row_correlation",
        {"a": normal("n t"), "b": normal("n t")},
        {"n": 4000, "t": 250},
        """
        u[n,t] = a[n,t] - mean_t a[n,t]
        v[n,t] = b[n,t] - mean_t b[n,t]
        y[n] = sum_t(u[n,t]*v[n,t]) / sqrt(sum_t(u[n,t]**2) * sum_t(v[n,t]**2))
        """,
    ),
    Row(
        "entropy",
        {"p": fractions(normal("n k"))},
        {"n": 200_000, "k": 10},
        "q[n,k] = p[n,k] / sum_k p[n,k]; y[n] = -sum_k q[n,k]*log(q[n,k])",
    ),
    Row("column_argmin", {"x": normal("n e")}, {"n": 50_000, "e": 40}, "y[e] = argmin_n x[n,e]"),
    Row(
        "histogram",
        {"x": normal("n")},
        {"n": 2_000_000},
        "h[int64(clamp(floor(x[n]*8) + 32, 0, 63)) < 64] += 1",
    ),
    Row(
        "group_mean",
        {"x": doubles("n"), "g": integers("n", below="1000")},
        {"n": 1_000_000},
        "s[g[n] < 1000] += x[n]; c[g[n] < 1000] += 1; y[k] = s[k] / c[k]",
    ),
    Row(
        "confusion",
        {"truth": integers("n", below="21"), "guess": integers("n", below="21")},
        {"n": 1_000_000},
        "c[truth[n] < 21, guess[n] < 21] += 1",
    ),
]

SIGNALS = [
    Row("moving_average", {"x": doubles("t")}, {"t": 400_000}, "y[t] = mean_{k<60} x[t+k]"),
    Row("rolling_maximum", {"x": normal("c t")}, {"c": 16, "t": 50_000}, "y[c,t] = max_{k<100} x[c,t+k]"),
    Row(
        "drawdown",
        {"p": positive(doubles("a t"))},
        {"a": 100, "t": 5000},
        "y[a] = max_t(1 - p[a,t] / max_{s<=t} p[a,s])",
    ),
    Row("expanding_mean", {"x": doubles("t")}, {"t": 30_000}, "y[t] = mean_{s<=t} x[s]"),
    Row("fir_filter", {"x": normal("t"), "w": normal("k")}, {"t": 500_000, "k": 31}, "y[t] = sum_k x[t+k]*w[k]"),
    Row(
        "frame_energy",
        {"x": normal("t")},
        {"t": 1_600_000},
        "y[f] = log(mean_{k<400} x[160*f + k]**2 + 1e-6)",
    ),
    Row(
        "zero_crossings",
        {"x": normal("c t")},
        {"c": 64, "t": 40_000},
        "y[c] = sum_t((x[c,t] < 0) != (x[c,t+1] < 0))",
    ),
    Row(
        "autocorrelation",
        {"x": normal("t")},
        {"t": 200_000},
        "y[lag<40] = sum_{t < shape(x, 0) - 40} x[t]*x[t+lag]",
    ),
    Row(
        "power_spectrum",
        {"z": complexes("n k", np.complex64)},
        {"n": 3000, "k": 257},
        "y[n,k] = 10 * log10(abs(z[n,k])**2 + 1e-3)",
    ),
    Row(
        "cross_spectrum",
        {"a": complexes("n k", np.complex128), "b": complexes("n k", np.complex128)},
        {"n": 1000, "k": 513},
        "y[k] = abs(mean_n a[n,k]*conj(b[n,k]))",
    ),
]

IMAGES = [
    Row(
        "greyscale",
        {"x": pixels("i j 3")},
        {"i": 1080, "j": 1920},
        "y[i,j] = uint8((77*x[i,j,0] + 150*x[i,j,1] + 29*x[i,j,2]) >> 8)",
    ),
    Row(
        "frame_difference",
        {"a": pixels("i j 3"), "b": pixels("i j 3")},
        {"i": 1080, "j": 1920},
        "y[i,j,c] = abs(a[i,j,c] - b[i,j,c])",
    ),
    Row(
        "alpha_blend",
        {"a": normal("i j 3"), "b": normal("i j 3"), "m": fractions(normal("i j"))},
        {"i": 480, "j": 640},
        "y[i,j,c] = m[i,j]*a[i,j,c] + (1 - m[i,j])*b[i,j,c]",
    ),
    Row(
        "gradient_magnitude",
        {"x": normal("i j")},
        {"i": 1000, "j": 1500},
        "y[i,j] = sqrt((x[edge(i+1),j] - x[edge(i-1),j])**2 + (x[i,edge(j+1)] - x[i,edge(j-1)])**2)",
    ),
    Row("box_blur", {"x": normal("i j")}, {"i": 720, "j": 1280}, "y[i,j] = mean_{u<9, v<9} x[i+u, j+v]"),
    Row("dilate", {"x": pixels("i j")}, {"i": 1080, "j": 1920}, "y[i,j] = max_{u<5, v<5} x[i+u, j+v]"),
    Row(
        "downsample",
        {"x": normal("i j 3")},
        {"i": 720, "j": 1280},
        "y[i,j,c] = mean_{u<2, v<2} x[2*i+u, 2*j+v, c]",
    ),
    Row(
        "palette",
        {"x": pixels("i j"), "table": normal("256 3")},
        {"i": 720, "j": 1280},
        "y[i,j,c] = table[x[i,j], c]",
    ),
    Row(
        "channels_first",
        {"x": normal("b i j c")},
        {"b": 8, "i": 64, "j": 64, "c": 48},
        "y[b,c,i,j] = x[b,i,j,c]",
    ),
    Row(
        "integral_image",
        {"x": doubles("i j")},
        {"i": 600, "j": 800},
        "r[i,j] = pad(r[i,j-1]) + x[i,j]; y[i,j] = pad(y[i-1,j]) + r[i,j]",
    ),
]

LEARNING = [
    Row(
        "class_softmax",
        {"x": normal("n k")},
        {"n": 200_000, "k": 7},
        "e[n,k] = exp(x[n,k] - max_k x[n,k]); y[n,k] = e[n,k] / sum_k e[n,k]",
    ),
    Row(
        "focal_loss",
        {"z": normal("n"), "t": as_type(integers("n", below="2"), np.float32)},
        {"n": 1_000_000},
        "p[n] = sigmoid(z[n] if t[n] > 0 else -z[n]); y = mean_n(-(1 - p[n])**2 * log(p[n]))",
    ),
    Row(
        "triplet_loss",
        {"a": normal("n e"), "p": normal("n e"), "q": normal("n e")},
        {"n": 4096, "e": 128},
        "y = mean_n relu(sqrt(sum_e (a[n,e] - p[n,e])**2) - sqrt(sum_e (a[n,e] - q[n,e])**2) + 1)",
    ),
    Row(
        "cosine_scores",
        {"d": normal("n e"), "q": normal("e")},
        {"n": 10_000, "e": 384},
        "y[n] = sum_e(d[n,e]*q[e]) / sqrt(sum_e(d[n,e]**2) * sum_e(q[e]**2))",
    ),
    Row(
        "cluster_inertia",
        {"x": normal("n e"), "c": normal("k e")},
        {"n": 50_000, "k": 12, "e": 8},
        "y = sum_n min_k sum_e (x[n,e] - c[k,e])**2",
    ),
    Row(
        "box_overlap",
        {name: transformed(positive(normal(f"{axis} 4")), lambda x: x.cumsum(1)) for name, axis in ("ai", "bj")},
        {"i": 1000, "j": 800},
        """
        both[i,j] = prod_{c<2} relu(min(a[i,c+2], b[j,c+2]) - max(a[i,c], b[j,c]))
        y[i,j] = both[i,j] / (prod_{c<2}(a[i,c+2] - a[i,c]) + prod_{c<2}(b[j,c+2] - b[j,c]) - both[i,j])
        """,
    ),
    Row(
        "group_norm",
        {"x": normal("b g c s"), "w": normal("g c")},
        {"b": 8, "g": 32, "c": 8, "s": 1024},
        """
        d[b,g,c,s] = x[b,g,c,s] - mean_{c,s} x[b,g,c,s]
        y[b,g,c,s] = silu(d[b,g,c,s] * rsqrt(mean_{c,s} d[b,g,c,s]**2 + 1e-5) * w[g,c])
        """,
    ),
    Row(
        "rotary",
        {"x": normal("b t e"), "angle": normal("t e")},
        {"b": 48, "t": 512, "e": 64},
        "y[b,t,e] = x[b,t,e]*cos(angle[t,e]) + (-x[b,t,e+32] if e < 32 else x[b,t,e-32])*sin(angle[t,e])",
    ),
    Row(
        "adam_step",
        {"w": normal("n"), "m": normal("n"), "v": positive(normal("n")), "g": normal("n")},
        {"n": 1_000_000},
        "y[n] = w[n] - 0.001 * (0.9*m[n] + 0.1*g[n]) / (sqrt(0.999*v[n] + 0.001*g[n]**2) + 1e-8)",
    ),
    Row(
        "bilinear_form",
        {"u": normal("n i"), "w": normal("i j"), "v": normal("j")},
        {"n": 4000, "i": 256, "j": 256},
        "h[n,j] = sum_i u[n,i]*w[i,j]; y[n] = sum_j h[n,j]*v[j]",
    ),
    Row(
        "pick_features",
        {"x": normal("n e"), "at": integers("k", below="e")},
        {"n": 8000, "e": 300, "k": 100},
        "y[n,k] = x[n,at[k]]",
    ),
]

SCIENCE = [
    Row(
        "haversine",
        {name: transformed(doubles("n"), np.tanh) for name in ("la", "lo", "lb", "lp")},
        {"n": 300_000},
        "y[n] = 12742 * asin(sqrt(sin((lb[n] - la[n])/2)**2 + cos(la[n])*cos(lb[n])*sin((lp[n] - lo[n])/2)**2))",
        tolerance=1e-9,
    ),
    Row(
        "option_price",
        {name: positive(doubles("n")) for name in ("s", "k", "t")},
        {"n": 300_000},
        """
        fn cdf(z) = 0.5 * erfc(-z / sqrt(2))
        d[n] = (log(s[n]/k[n]) + 0.065*t[n]) / (0.3*sqrt(t[n]))
        y[n] = s[n]*cdf(d[n]) - k[n]*exp(-0.02*t[n])*cdf(d[n] - 0.3*sqrt(t[n]))
        """,
        tolerance=1e-9,
    ),
    Row(
        "poisson_likelihood",
        {"k": as_type(integers("n", below="30"), np.float64), "rate": positive(doubles("n"))},
        {"n": 300_000},
        "y = sum_n(k[n]*log(rate[n]) - rate[n] - lgamma(k[n] + 1))",
        tolerance=1e-9,
    ),
    Row(
        "power_law",
        {"x": positive(doubles("n")), "a": doubles("n")},
        {"n": 500_000},
        "y[n] = log1p(x[n]**a[n])",
        tolerance=1e-9,
    ),
    Row(
        "unit_normals",
        {"a": normal("n 3"), "b": normal("n 3")},
        {"n": 400_000},
        """
        v[n,c<3] = a[n,(c+1)%3]*b[n,(c+2)%3] - a[n,(c+2)%3]*b[n,(c+1)%3]
        y[n,c] = v[n,c] / sqrt(sum_c v[n,c]**2 + 1e-3)
        """,
    ),
    Row(
        "small_transforms",
        {"m": normal("n 6 6"), "v": normal("n 6")},
        {"n": 60_000},
        "y[n,i] = sum_j m[n,i,j]*v[n,j]",
    ),
    Row(
        "heat_step",
        {"u": doubles("i j k")},
        {"i": 100, "j": 100, "k": 100},
        """
        y[i,j,k] = 0.4*u[i,j,k] + 0.1*(u[wrap(i-1),j,k] + u[wrap(i+1),j,k] + u[i,wrap(j-1),k] + u[i,wrap(j+1),k]
                                       + u[i,j,wrap(k-1)] + u[i,j,wrap(k+1)])
        """,
        tolerance=1e-9,
    ),
    Row(
        "pair_potential",
        {"p": transformed(doubles("n 3"), lambda x: 10 * x)},
        {"n": 1200},
        "r[i,j] = sum_c (p[i,c] - p[j,c])**2 + 1; y = sum_i sum_{j<i}(1/r[i,j]**6 - 1/r[i,j]**3)",
        tolerance=1e-9,
    ),
    Row(
        "trapezoid",
        {"f": doubles("n t"), "x": transformed(positive(doubles("t")), np.cumsum)},
        {"n": 2000, "t": 500},
        "y[n] = sum_t (f[n,t] + f[n,t+1]) / 2 * (x[t+1] - x[t])",
        tolerance=1e-9,
    ),
    Row(
        "table_lookup",
        {"x": transformed(fractions(doubles("n")), lambda x: 999 * x), "table": doubles("1000")},
        {"n": 500_000},
        "at[n] = int64(x[n]); y[n] = table[at[n]] + (x[n] - at[n]) * (table[at[n]+1] - table[at[n]])",
        tolerance=1e-9,
    ),
]

SPARSE = [
    Row(
        "ragged_maximum",
        {"start": row_starts, "v": normal("k")},
        {"r": 20_000, "k": 2_000_000},
        "y[r] = max(max_{start[r] <= k < start[r+1]} v[k], 0)",
    ),
    Row(
        "padded_logsumexp",
        {"x": normal("b k"), "n": transformed(integers("b", below="k"), lambda n: n + 1)},
        {"b": 200, "k": 5000},
        "y[b] = logsumexp_{k<n[b]} x[b,k]",
    ),
    Row(
        "edge_scores",
        {"h": normal("v e"), "a": integers("n", below="v"), "b": integers("n", below="v")},
        {"v": 10_000, "e": 32, "n": 100_000},
        "y[n] = sigmoid(sum_e h[a[n],e]*h[b[n],e])",
    ),
    Row(
        "message_passing",
        {"h": normal("v e"), "a": integers("n", below="v"), "b": integers("n", below="v")},
        {"v": 10_000, "e": 64, "n": 60_000},
        "y[b[n] < shape(h, 0), e] += h[a[n],e]",
    ),
    Row(
        "group_centring",
        {"x": normal("n"), "g": integers("n", below="c"), "m": normal("c k")},
        {"n": 500_000, "c": 100, "k": 64},
        "y[n] = x[n] - mean_k m[g[n],k]",
    ),
]

SUITE = Suite(
    [*STATISTICS, *SIGNALS, *IMAGES, *LEARNING, *SCIENCE, *SPARSE],
    {name: loader(f"{name}_survey") for name in ("numpy", "torch", "jax")},
    reference="numpy",
)
