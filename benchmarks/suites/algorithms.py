"""Whole algorithms, each as one program, beside parallel Numba, SciPy and PyTorch."""

import math

import numpy as np

from benchmarks.inputs import Array, Maker, Sizes, as_type, normal, scaled, size, transformed
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite
from benchmarks.suites.gradients import with_backward

DROPPED = 0.1


def doubles(axes: str) -> Maker:
    return as_type(normal(axes), np.float64)


def definite(a: Array) -> Array:
    return a @ a.T / len(a) + np.eye(len(a))


def lower_triangular(a: Array) -> Array:
    """A well-conditioned one."""
    return np.tril(a) / len(a) + np.eye(len(a))


def complex_plane(rng: np.random.Generator, sizes: Sizes) -> Array:
    return np.linspace(-2, 0.5, sizes["j"]) + 1j * np.linspace(-1.25, 1.25, sizes["i"])[:, None]


def feedback(rng: np.random.Generator, sizes: Sizes) -> Array:
    """The denominator of a stable filter, without its leading 1. Its poles are spread around a circle."""
    return np.poly(0.9 * np.exp(1j * np.linspace(-2.5, 2.5, sizes["order"]))).real[1:].copy()


def feedforward(rng: np.random.Generator, sizes: Sizes) -> Array:
    return rng.standard_normal(sizes["order"] + 1)


def other_escape_times(got: Array, want: Array) -> str | None:
    """An orbit near the set's edge is chaotic, so a few counts depend on how each product is rounded."""
    differing = np.count_nonzero(got != want)
    return f"differs in {differing} of {want.size} elements" if differing > want.size // 10_000 else None


def other_dropout(got: Array, want: Array) -> str | None:
    """Each library draws its own mask, so that is held to its statistics, within six standard deviations."""
    kept, also_kept = got != 0, want != 0
    for name, taken, share in (("", kept, 1 - DROPPED), (" with the reference", kept & also_kept, (1 - DROPPED) ** 2)):
        if abs(taken.mean() - share) > 6 * math.sqrt(share * (1 - share) / want.size):
            return f"keeps {taken.mean():.2%} of the elements{name}, not {share:.2%}"
    both = kept & also_kept
    return None if np.allclose(got[both], want[both], rtol=1e-6, atol=0) else "scales the kept elements wrongly"


LSTM = """
def lstm(x, w, u, bias):
    h[b<shape(x,0), d<shape(u,1)] = 0
    c[b,d] = h[b,d]
    y[b<shape(x,0), t<shape(x,1), d<shape(u,1)] = 0
    for t < shape(x,1):
        z[b,g,d] = sum_e x[b,t,e]*w[g,d,e] + sum_k h[b,k]*u[g,d,k] + bias[g,d]
        c[b,d] := sigmoid(z[b,1,d])*c[b,d] + sigmoid(z[b,0,d])*tanh(z[b,2,d])
        h[b,d] := sigmoid(z[b,3,d])*tanh(c[b,d])
        y[b,t,d] := h[b,d]
    return y
"""


def lstm(name: str) -> Row:
    return Row(
        name,
        {"x": normal("b t e"), "w": scaled("4 d e", 0.05), "u": scaled("4 d d", 0.05), "bias": scaled("4 d", 0.05)},
        {"b": 32, "t": 100, "e": 256, "d": 256},
        LSTM,
        flops=lambda b, t, e, d: 8 * b * t * d * (e + d),
        reference="torch",
    )


# A float64 takes two float32's lanes, so its operations count twice.
ROWS = [
    Row(
        "jacobi",
        {"u0": doubles("n n"), "steps": size("steps")},
        {"n": 700, "steps": 100},
        """
        u[i,j] = u0[i,j]
        for t < steps:
            u[i+1,j+1] := 0.25 * (u[i,j+1] + u[i+2,j+1] + u[i+1,j] + u[i+1,j+2])
        """,
        flops=lambda n, steps: 2 * 4 * n * n * steps,
        tolerance=1e-10,
    ),
    Row(
        "fdtd",
        {"ex0": doubles("i j"), "ey0": doubles("i j"), "hz0": doubles("i j"), "source": doubles("t")},
        {"i": 400, "j": 450, "t": 100},
        """
        ex[i,j] = ex0[i,j]
        ey[i,j] = ey0[i,j]
        hz[i,j] = hz0[i,j]
        for t < shape(source,0):
            ey[0,j] := source[t]
            ey[i+1,j] -= 0.5 * (hz[i+1,j] - hz[i,j])
            ex[i,j+1] -= 0.5 * (hz[i,j+1] - hz[i,j])
            hz[i<shape(hz0,0)-1, j<shape(hz0,1)-1] -= 0.7 * (ex[i,j+1] - ex[i,j] + ey[i+1,j] - ey[i,j])
        """,
        flops=lambda i, j, t: 2 * 11 * i * j * t,
        tolerance=1e-10,
    ),
    Row(
        "floyd_warshall",
        {"w": transformed(normal("n n"), np.exp)},
        {"n": 500},
        """
        d[i,j] = 0 if i == j else w[i,j]
        for k < shape(w,0):
            d[i,j] := min(d[i,j], d[i,k] + d[k,j])
        """,
        flops=lambda n: 2 * n**3,
        reference="scipy",
    ),
    Row(
        "cholesky",
        {"a": transformed(doubles("n n"), definite)},
        {"n": 1000},
        """
        l[i,j] = a[i,j] if j <= i else 0
        for j < shape(a,0):
            l[j,j] := sqrt(l[j,j] - sum_{k<j} l[j,k]**2)
            l[i>j, j] := (l[i,j] - sum_{k<j} l[i,k]*l[j,k]) / l[j,j]
        """,
        flops=lambda n: 2 * n**3 / 3,
        tolerance=1e-10,
    ),
    Row(
        "triangular_solve",
        {"l": transformed(doubles("n n"), lower_triangular), "b": doubles("n")},
        {"n": 2500},
        "x[i] = (b[i] - sum_{j<i} l[i,j]*x[j]) / l[i,i]",
        flops=lambda n: 2 * n * n,
        tolerance=1e-10,
        reference="scipy",
    ),
    Row(
        "nbody",
        {"x0": doubles("n 3"), "v0": doubles("n 3"), "m": transformed(doubles("n"), np.abs), "steps": size("steps")},
        {"n": 1000, "steps": 10},
        """
        x[i,c] = x0[i,c]
        v[i,c] = v0[i,c]
        for t < steps:
            d[i,j,c] = x[j,c] - x[i,c]
            v[i,c] += 0.001 * sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
            x[i,c] += 0.001 * v[i,c]
        """,
        flops=lambda n, steps: 2 * 20 * n * n * steps,
        tolerance=1e-9,
    ),
    Row(
        "mandelbrot",
        {"c": complex_plane, "most": size("most")},
        {"i": 600, "j": 600, "most": 200},
        """
        z[i<shape(c,0), j<shape(c,1)] = 0
        steps[i<shape(c,0), j<shape(c,1)] = 0
        for k < most while abs(z[i,j]) <= 2:
            z[i,j] := z[i,j]**2 + c[i,j]
            steps[i,j] += 1
        return steps
        """,
        flops=lambda i, j, most: 2 * 8 * i * j * most / 4,  # about a quarter of the points never escape
        fault=other_escape_times,
    ),
    Row(
        "iir_filter",
        {"x": doubles("c t"), "b": feedforward, "a": feedback},
        {"c": 8, "t": 200_000, "order": 8},
        "y[c,t] = sum_k b[k]*pad(x[c,t-k]) - sum_k a[k]*pad(y[c,t-1-k])",
        flops=lambda c, t, order: 2 * 2 * c * t * (2 * order + 1),
        tolerance=1e-10,
        reference="scipy",
    ),
    lstm("lstm"),
    with_backward(lstm("lstm_backward")),
    Row(
        "median_filter",
        {"x": normal("i j")},
        {"i": 1080, "j": 1920},
        "y[i,j] = min_{a<3, b<3}(x[edge(i+a-1), edge(j+b-1)], rank=4)",
        flops=lambda i, j: 30 * i * j,
        tolerance=0,
        reference="scipy",
    ),
    Row(
        "dropout",
        {"x": normal("b e"), "seed": size("seed")},
        {"b": 2048, "e": 768, "seed": 7},
        f"y[...] = x[...] / (1 - {DROPPED}) if uniform(seed, ...) >= {DROPPED} else 0",
        flops=lambda b, e, seed: 2 * b * e,
        reference="scipy",
        fault=other_dropout,
    ),
]

SUITE = Suite(ROWS, {name: loader(f"{name}_algorithms") for name in ("numba", "scipy", "torch")}, reference="numba")
