"""Programs with loops, each with its inputs for a size `n`, and its results by NumPy."""

from dataclasses import dataclass

import numpy as np

ALGORITHMS = {}


@dataclass
class Algorithm:
    text: str
    make: object  # from a function that gives normal arrays, and n, to the inputs
    formula: object

    def inputs(self, n):
        rng = np.random.default_rng(n)
        return self.make(lambda *shape: rng.standard_normal(shape), n)


def algorithm(text, make):
    def add(formula):
        ALGORITHMS[formula.__name__] = Algorithm(text, make, formula)
        return formula

    return add


def definite(a):
    return a @ a.T / len(a) + np.eye(len(a))


@algorithm(
    """
    u[i,j] = u0[i,j]
    for t < steps:
        u[i+1,j+1] := 0.25 * (u[i,j+1] + u[i+2,j+1] + u[i+1,j] + u[i+1,j+2])
    """,
    lambda normal, n: {"u0": normal(n, n + 3), "steps": 23},
)
def jacobi(u0, steps):
    u = u0.copy()
    for _ in range(steps):
        u[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
    return u


@algorithm(
    """
    u[i,j] = u0[i,j]
    for t < shape(heat,0):
        u[0,j] := heat[t]
        u[i+1,j+1] := 0.25 * (u[i,j+1] + u[i+2,j+1] + u[i+1,j] + u[i+1,j+2])
        u[i,0] := u[i,1]
        u[-1,j] := u[-2,j]
    """,
    lambda normal, n: {"u0": normal(n, n + 3), "heat": normal(20)},
)
def jacobi_with_edges(u0, heat):
    u = u0.copy()
    for value in heat:
        u[0] = value
        u[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
        u[:, 0] = u[:, 1]
        u[-1] = u[-2]
    return u


@algorithm(
    """
    u[i,j] = u0[i,j]
    for t < steps:
        u[i,j] := (u[wrap(i-1),j] + u[wrap(i+1),j] + u[i,wrap(j-1)] + u[i,wrap(j+1)]) / 4
    """,
    lambda normal, n: {"u0": normal(n, n + 3), "steps": 20},
)
def periodic_diffusion(u0, steps):
    for _ in range(steps):
        u0 = sum(np.roll(u0, shift, axis) for axis in (0, 1) for shift in (1, -1)) / 4
    return u0


@algorithm(
    """
    now[i,j] = u0[i,j]
    before[i,j] = u0[i,j]
    for t < steps:
        bend[i,j] = now[edge(i-2),j] + now[edge(i+2),j] + pad(now[i,j-1]) + pad(now[i,j+1]) - 4*now[i,j]
        after[i,j] = 2*now[i,j] - before[i,j] + 0.1*bend[i,j]
        before[i,j] := now[i,j]
        now[i,j] := after[i,j]
    return now
    """,
    lambda normal, n: {"u0": normal(n, n + 3), "steps": 21},
)
def wave(u0, steps):
    now = before = u0
    for _ in range(steps):
        rows, columns = np.pad(now, ((2, 2), (0, 0)), "edge"), np.pad(now, ((0, 0), (1, 1)))
        bend = rows[:-4] + rows[4:] + columns[:, :-2] + columns[:, 2:] - 4 * now
        before, now = now, 2 * now - before + 0.1 * bend
    return now


@algorithm(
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
    lambda normal, n: {name: normal(n, n + 3) for name in ("ex0", "ey0", "hz0")} | {"source": normal(20)},
)
def fdtd(ex0, ey0, hz0, source):
    ex, ey, hz = ex0.copy(), ey0.copy(), hz0.copy()
    for value in source:
        ey[0] = value
        ey[1:] -= 0.5 * np.diff(hz, axis=0)
        ex[:, 1:] -= 0.5 * np.diff(hz, axis=1)
        hz[:-1, :-1] -= 0.7 * (np.diff(ex, axis=1)[:-1] + np.diff(ey, axis=0)[:, :-1])
    return ex, ey, hz


@algorithm(
    """
    a[i,j,k] = a0[i,j,k]
    b[i,j,k] = a0[i,j,k]
    for t < steps:
        b[i+1,j+1,k+1] := (a[i,j+1,k+1] + a[i+2,j+1,k+1] + a[i+1,j,k+1] + a[i+1,j+2,k+1]
                           + a[i+1,j+1,k] + a[i+1,j+1,k+2]) / 6
        a[i+1,j+1,k+1] := (b[i,j+1,k+1] + b[i+2,j+1,k+1] + b[i+1,j,k+1] + b[i+1,j+2,k+1]
                           + b[i+1,j+1,k] + b[i+1,j+1,k+2]) / 6
    return a
    """,
    lambda normal, n: {"a0": normal(n, n // 8 + 3, n // 4 + 3), "steps": 10},
)
def heat_3d(a0, steps):
    a, inner = a0.copy(), (slice(1, -1),) * 3
    for _ in range(2 * steps):
        a[inner] = sum(np.roll(a, shift, axis)[inner] for axis in range(3) for shift in (1, -1)) / 6
    return a


@algorithm(
    """
    u[i] = u0[i]
    history[t<steps, i<shape(u0,0)] = 0.0
    for t < steps:
        u[i+1] := (u[i] + u[i+1] + u[i+2]) / 3
        history[t,i] := u[i]
    return history
    """,
    lambda normal, n: {"u0": normal(n * n), "steps": 19},
)
def recorded_diffusion(u0, steps):
    u, history = u0.copy(), np.empty((steps, len(u0)))
    for t in range(steps):
        u[1:-1] = (u[:-2] + u[1:-1] + u[2:]) / 3
        history[t] = u
    return history


@algorithm(
    """
    d[i,j] = 0 if i == j else w[i,j]
    for k < shape(w,0):
        d[i,j] := min(d[i,j], d[i,k] + d[k,j])
    """,
    lambda normal, n: {"w": np.exp(normal(n, n))},
)
def floyd_warshall(w):
    d = np.where(np.eye(len(w)), 0, w)
    for k in range(len(w)):
        d = np.minimum(d, d[:, [k]] + d[k])
    return d


@algorithm(
    """
    l[i,j] = a[i,j] if j <= i else 0
    for j < shape(a,0):
        l[j,j] := sqrt(l[j,j] - sum_{k<j} l[j,k]**2)
        l[i>j, j] := (l[i,j] - sum_{k<j} l[i,k]*l[j,k]) / l[j,j]
    """,
    lambda normal, n: {"a": definite(normal(n, n))},
)
def cholesky(a):
    return np.linalg.cholesky(a)


@algorithm(
    """
    m[i,j] = a[i,j]
    for k < shape(a,0):
        m[i>k, k] := m[i,k] / m[k,k]
        m[i>k, j>k] := m[i,j] - m[i,k]*m[k,j]
    """,
    lambda normal, n: {"a": definite(normal(n, n))},
)
def lu(a):
    lower = np.linalg.cholesky(a)
    pivots = np.diag(lower)
    return np.tril(lower / pivots, -1) + (lower * pivots).T


@algorithm(
    """
    q[m,j] = a[m,j]
    r[k<shape(a,1), j<shape(a,1)] = 0.0
    for k < shape(a,1):
        r[k,k] := sqrt(sum_m q[m,k]**2)
        q[m,k] := q[m,k] / r[k,k]
        r[k, j>k] := sum_m q[m,k]*q[m,j]
        q[m, j>k] := q[m,j] - q[m,k]*r[k,j]
    return q, r
    """,
    lambda normal, n: {"a": normal(n + 9, n)},
)
def gram_schmidt(a):
    q, r = np.linalg.qr(a)
    signs = np.sign(np.diag(r))
    return q * signs, r * signs[:, None]


@algorithm(
    """
    y[i<shape(r,0)] = 0.0
    y[0] := -r[0]
    alpha = -r[0]
    beta = 1.0
    for 1 <= k < shape(r,0):
        beta := beta * (1 - alpha**2)
        alpha := -(r[k] + sum_{i<k} r[k-1-i]*y[i]) / beta
        y[i<k] := y[i] + alpha*y[k-1-i]
        y[k] := alpha
    return y
    """,
    lambda normal, n: {"r": 0.5 ** np.arange(1, n + 1) + normal(n) / (20 * n)},
)
def durbin(r):
    lags = abs(np.subtract.outer(*[np.arange(len(r))] * 2))
    return np.linalg.solve(np.r_[1, r][lags], -r)


@algorithm(
    """
    u[i,j] = u0[i,j]
    for t < steps:
        down[i,j] = 0.3*pad(down[i-1,j]) + 0.35*(u[i,edge(j-1)] + u[i,edge(j+1)])
        along[i,j] = 0.3*pad(along[i,j+1]) + 0.35*(down[edge(i-1),j] + down[edge(i+1),j])
        u[i,j] := along[i,j]
    """,
    lambda normal, n: {"u0": normal(n, n + 3), "steps": 5},
)
def alternating_sweeps(u0, steps):
    def swept(u):
        wide = np.pad(u, ((0, 0), (1, 1)), "edge")
        v = 0.35 * (wide[:, :-2] + wide[:, 2:])
        for i in range(1, len(v)):
            v[i] += 0.3 * v[i - 1]
        return v

    for _ in range(steps):
        u0 = swept(swept(u0).T[::-1])[::-1].T
    return u0


@algorithm(
    """
    centre[c<count, d] = x[c,d]
    for t < steps:
        nearest[n] = argmin_c sum_d (x[n,d] - centre[c,d])**2
        total[c<count, d<shape(x,1)] = 0.0
        size[c<count] = 0
        total[nearest[n], d] += x[n,d]
        size[nearest[n]] += 1
        centre[c,d] := total[c,d] / max(size[c], 1)
    """,
    lambda normal, n: {"x": normal(30 * n, 16), "count": n // 20 + 2, "steps": 4},
)
def k_means(x, count, steps):
    centre = x[:count]
    for _ in range(steps):
        belongs = ((x[:, None] - centre) ** 2).sum(2).argmin(1) == np.arange(count)[:, None]
        centre = belongs @ x / np.maximum(belongs.sum(1), 1)[:, None]
    return centre


@algorithm(
    """
    x[i<shape(b,0)] = 0.0
    r[i] = b[i]
    p[i] = b[i]
    rr = sum_i r[i]**2
    for k < 1000 while rr > 1e-24:
        ap[i] = sum_j a[i,j]*p[j]
        alpha = rr / sum_i p[i]*ap[i]
        x[i] += alpha*p[i]
        r[i] -= alpha*ap[i]
        old = rr
        rr := sum_i r[i]**2
        p[i] := r[i] + rr/old*p[i]
    return x
    """,
    lambda normal, n: {"a": definite(normal(n, n)), "b": normal(n)},
)
def conjugate_gradients(a, b):
    return np.linalg.solve(a, b)


@algorithm(
    """
    x[i,c] = x0[i,c]
    v[i,c] = v0[i,c]
    for t < steps:
        d[i,j,c] = x[j,c] - x[i,c]
        v[i,c] += 0.001 * sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
        x[i,c] += 0.001 * v[i,c]
    """,
    lambda normal, n: {"x0": normal(n, 3), "v0": normal(n, 3), "m": abs(normal(n)), "steps": 3},
)
def bodies(x0, v0, m, steps):
    for _ in range(steps):
        d = x0 - x0[:, None]
        v0 = v0 + 0.001 * (d * (m / ((d**2).sum(2) + 0.01) ** 1.5)[..., None]).sum(1)
        x0 = x0 + 0.001 * v0
    return x0, v0


@algorithm(
    """
    h[b<shape(x,0), d<shape(u,1)] = 0
    c[b,d] = h[b,d]
    y[b<shape(x,0), t<shape(x,1), d<shape(u,1)] = 0
    for t < shape(x,1):
        z[b,g,d] = sum_e x[b,t,e]*w[g,d,e] + sum_k h[b,k]*u[g,d,k]
        c[b,d] := sigmoid(z[b,1,d])*c[b,d] + sigmoid(z[b,0,d])*tanh(z[b,2,d])
        h[b,d] := sigmoid(z[b,3,d])*tanh(c[b,d])
        y[b,t,d] := h[b,d]
    return y
    """,
    lambda normal, n: {"x": normal(18, 7, n // 2), "w": normal(4, n, n // 2) / n, "u": normal(4, n, n) / n},
)
def lstm(x, w, u):
    h = c = np.zeros((len(x), u.shape[1]))
    y = []
    for step in x.swapaxes(0, 1):
        z = step @ w.swapaxes(1, 2) + h @ u.swapaxes(1, 2)
        gates = 1 / (1 + np.exp(-z))
        c = gates[1] * c + gates[0] * np.tanh(z[2])
        y.append(h := gates[3] * np.tanh(c))
    return np.stack(y, 1)


@algorithm(
    """
    u[i<shape(cost,0)] = 1.0
    v[j<shape(cost,1)] = 1.0
    for k < steps:
        u[i] := 1 / sum_j exp(-cost[i,j])*v[j]
        v[j] := 1 / sum_i exp(-cost[i,j])*u[i]
    """,
    lambda normal, n: {"cost": abs(normal(n, n + 3)), "steps": 20},
)
def sinkhorn(cost, steps):
    kernel, v = np.exp(-cost), np.ones(cost.shape[1])
    for _ in range(steps):
        u = 1 / (kernel @ v)
        v = 1 / (u @ kernel)
    return u, v


@algorithm(
    """
    table[i<shape(w,0), j<shape(w,0)] = 0.0
    for 1 <= gap < shape(w,0):
        for i < shape(w,0) - gap:
            table[i,i+gap] := w[i]*w[i+gap] + max_{i<=k<i+gap}(table[i,k] + table[k+1,i+gap])
    """,
    lambda normal, n: {"w": normal(n)},
)
def intervals(w):
    table = np.zeros((len(w), len(w)))
    for j in range(len(w)):
        for i in reversed(range(j)):
            table[i, j] = w[i] * w[j] + (table[i, i:j] + table[i + 1 : j + 1, j]).max()
    return table
