"""Loops over a batch of `n` points that never meet, each with its inputs, and its results by NumPy."""

import numpy as np

from tests.backends.cpu.loops.algorithms import Algorithm

BATCHES = {}


def batch(text, make):
    def add(formula):
        BATCHES[formula.__name__] = Algorithm(text, make, formula)
        return formula

    return add


def definite(a):
    return a @ a.swapaxes(1, 2) / a.shape[1] + np.eye(a.shape[1])


def integers(values, count):
    return (np.abs(values) * 1000).astype(np.int64) % count


@batch(
    """
    z[i<shape(c,0), j<shape(c,1)] = 0
    steps[i<shape(c,0), j<shape(c,1)] = 0
    for k < 20 while abs(z[i,j]) <= 2:
        z[i,j] := z[i,j]**2 + c[i,j]
        steps[i,j] += 1
    return steps, z
    """,
    lambda normal, n: {"c": (normal(3, n) + 1j * normal(3, n)) / 2},
)
def escape_times(c):
    z, steps = np.zeros_like(c), np.zeros(c.shape, np.int64)
    for _ in range(20):
        runs = abs(z) <= 2
        z, steps = np.where(runs, z * z + c, z), steps + runs
    return steps, z


@batch(
    """
    lo[q<shape(key,0)] = 0
    hi[q<shape(key,0)] = shape(table,0)
    for k < 64 while lo[q] < hi[q]:
        mid[q] = (lo[q] + hi[q]) // 2
        below[q] = table[mid[q]] < key[q]
        lo[q] := mid[q] + 1 if below[q] else lo[q]
        hi[q] := hi[q] if below[q] else mid[q]
    return lo
    """,
    lambda normal, n: {"key": 2 * normal(n), "table": np.sort(normal(301))},
)
def binary_search(key, table):
    return np.searchsorted(table, key)


@batch(
    """
    at[i] = start[i]
    path[i<shape(start,0), k<9] = -1
    for k < 9 while at[i] >= 0:
        path[i,k] := at[i]
        at[i] := link[at[i]]
    return path
    """,
    lambda normal, n: {"start": integers(normal(n), 41) - 1, "link": np.maximum(np.arange(40) - 7, -1)},
)
def paths(start, link):
    path = start[:, None] - 7 * np.arange(9)
    return np.maximum(path, -1)


@batch(
    """
    l[b,i,j] = a[b,i,j] if j <= i else 0
    for j < shape(a,1):
        l[b,j,j] := sqrt(l[b,j,j] - sum_{k<j} l[b,j,k]**2)
        l[b, i>j, j] := (l[b,i,j] - sum_{k<j} l[b,i,k]*l[b,j,k]) / l[b,j,j]
    """,
    lambda normal, n: {"a": definite(normal(n, 6, 6))},
)
def cholesky(a):
    return np.linalg.cholesky(a)


@batch(
    """
    x[q,i] = 0*b[q,i]
    r[q,i] = b[q,i]
    p[q,i] = b[q,i]
    rr[q] = sum_i r[q,i]**2
    for k < 99 while rr[q] > 1e-26:
        ap[q,i] = sum_j a[q,i,j]*p[q,j]
        alpha[q] = rr[q] / sum_i p[q,i]*ap[q,i]
        x[q,i] += alpha[q]*p[q,i]
        r[q,i] -= alpha[q]*ap[q,i]
        old[q] = rr[q]
        rr[q] := sum_i r[q,i]**2
        p[q,i] := r[q,i] + rr[q]/old[q]*p[q,i]
    return x
    """,
    lambda normal, n: {"a": definite(normal(n, 3, 3)), "b": normal(n, 3)},
)
def conjugate_gradients(a, b):
    return np.linalg.solve(a, b[..., None])[..., 0]


@batch(
    """
    h[b<shape(x,0), d<shape(w,0)] = 0
    y[b<shape(x,0), t<shape(x,1), d<shape(w,0)] = 0
    for t < shape(x,1):
        h[b,d] := tanh(x[b,t,d] + sum_k w[d,k]*h[b,k])
        y[b,t,d] := h[b,d]
    return y, h
    """,
    lambda normal, n: {"x": normal(n, 5, 19), "w": normal(19, 19) / 5},
)
def recurrent_layer(x, w):
    states = [np.zeros_like(x[:, 0])]
    for row in x.swapaxes(0, 1):
        states.append(np.tanh(row + states[-1] @ w.T))
    return np.stack(states[1:], 1), states[-1]


@batch(
    """
    h[d<shape(a,0), n<shape(a,1)] = 0.0
    y[t,d] = 2*x[t,d]
    for t < shape(x,0):
        h[d,n] := exp(-a[d,n]*x[t,d]**2)*h[d,n] + into[t,n]*x[t,d]
        y[t,d] += h[d,n]*into[t,n]
    return y
    """,
    lambda normal, n: {"x": normal(6, n), "a": abs(normal(n, 5)), "into": normal(6, 5)},
)
def selective_scan(x, a, into):
    h, y = np.zeros_like(a), 2 * x
    for t, row in enumerate(x[:, :, None]):
        h = np.exp(-a * row**2) * h + into[t] * row
        y[t] += h @ into[t]
    return y


@batch(
    """
    u[b,i] = u0[b,i]
    for t < steps:
        u[b,i+1] := (u[b,i] + u[b,i+2]) / 2
        u[b,0] := u[b,1]
    """,
    lambda normal, n: {"u0": normal(n, 21), "steps": 5},
)
def rods(u0, steps):
    u = u0.copy()
    for _ in range(steps):
        u[:, 1:-1] = (u[:, :-2] + u[:, 2:]) / 2
        u[:, 0] = u[:, 1]
    return u


@batch(
    """
    y[i] = x[i]
    rate = 1.0
    table[k] = longer[k]
    for t < 4:
        rate := rate / 2
        table[k] := table[k] + rate
        y[i<shape(x,0)] := y[i]*rate + table[i] + table[0]
    return y
    """,
    lambda normal, n: {"x": normal(n), "longer": normal(n + 2)},
)
def state_that_all_points_read(x, longer):
    for rate in 0.5 ** np.arange(1, 5):
        longer = longer + rate
        x = x * rate + longer[: len(x)] + longer[0]
    return x


@batch(
    """
    counts[b<shape(at,0), k<7] = 0
    for t < shape(at,1):
        for s < t:
            counts[b, (at[b,t] + s) % 7] += 1
    """,
    lambda normal, n: {"at": integers(normal(n, 5), 7)},
)
def nested_counts(at):
    bins = np.stack([(at[:, t] + s) % 7 for t in range(at.shape[1]) for s in range(t)], 1)
    return (bins[..., None] == np.arange(7)).sum(1)
