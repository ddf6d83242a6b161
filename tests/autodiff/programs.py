"""Programs with assignments, filters, ranks and loops. Among their inputs, a tuple stands for a random array."""

# ruff: noqa: E501
import numpy as np

AT = np.array([3, 0, 1, 1, 3, 0])
PTR = np.array([0, 2, 2, 5, 6])
PLACES = np.array([[3, 0, 3], [1, 9, 9], [3, 2, 1]])
KEEP = np.array([True, False, True, True, False])
DEFINITE = np.eye(5) * 3 + np.cos(np.add.outer(np.arange(5), np.arange(5)))

LSTM = """
h[b<shape(x,0), d<shape(u,1)] = 0
c[b,d] = h[b,d]
y[b<shape(x,0), t<shape(x,1), d<shape(u,1)] = 0
for t < shape(x,1):
    z[b,g,d] = sum_e x[b,t,e]*w[g,d,e] + sum_k h[b,k]*u[g,d,k]
    c[b,d] := sigmoid(z[b,1,d])*c[b,d] + sigmoid(z[b,0,d])*tanh(z[b,2,d])
    h[b,d] := sigmoid(z[b,3,d])*tanh(c[b,d])
    y[b,t,d] := h[b,d]
return y
"""
CHOLESKY = """
l[i,j] = a[i,j]
l[i, j>i] := 0
for j < shape(a,0):
    l[j,j] := sqrt(l[j,j] - sum_{k<j} l[j,k]**2)
    l[i>j, j] := (l[i,j] - sum_{k<j} l[i,k]*l[j,k]) / l[j,j]
"""
CHOLESKY_BY_ELEMENTS = """
l[i,j] = a[i,j] if j <= i else 0
for i < shape(a,0):
    for j <= i:
        s = l[i,j] - sum_{k<j} l[i,k]*l[j,k]
        l[i,j] := sqrt(s) if i == j else s / l[j,j]
"""
LU = """
m[i,j] = a[i,j]
for k < shape(a,0):
    m[i>k, k] := m[i,k] / m[k,k]
    m[i>k, j>k] := m[i,j] - m[i,k]*m[k,j]
"""
CONJUGATE_GRADIENTS = """
x[i<shape(b,0)] = 0.0
r[i] = b[i]
p[i] = b[i]
rr = sum_i r[i]**2
for k < 10**9 while rr > 1e-3:
    ap[i] = sum_j (a[i,j] + a[j,i])*p[j]
    alpha = rr / sum_i p[i]*ap[i]
    x[i] += alpha*p[i]
    r[i] -= alpha*ap[i]
    old = rr
    rr := sum_i r[i]**2
    p[i] := r[i] + rr/old*p[i]
return x
"""
NEWTON_IN_TIME = """
y[t,i] = x[t,i]
for 1 <= t < shape(x,0):
    for k < 10**9 while max_i(abs(y[t,i]**3 + y[t,i] - x[t,i] - y[t-1,i])) > 1e-3:
        y[t,i] := y[t,i] - (y[t,i]**3 + y[t,i] - x[t,i] - y[t-1,i]) / (3*y[t,i]**2 + 1)
"""

ASSIGNMENTS = [
    ("u[i,j] = x[i,j]; u[0,j] := w[j]; u[i+1,j] := u[i,j]*u[i+2,j]", {"x": (5, 3), "w": (3,)}),
    ("y[i,j] = x[i,j]; y[i,j] := sin(y[j,i]); y[i, j>i] := y[i,j]**2; y[i, j<i] *= w[j]", {"x": (4, 4), "w": (4,)}),
    ("y[i] = x[i]; y[at[n]] := v[n]*y[at[n]]", {"x": (5,), "v": (6,), "at": AT}),
    ("y[i] = x[i]; pad(y[at[n] - 1]) := exp(v[n])", {"x": (2,), "v": (6,), "at": AT}),
    ("y[i] = x[i]; y[i+k] := v[i]*w[k]", {"x": (7,), "v": (4,), "w": (3,)}),
    ("y[i] = x[i]; y[k+i] := v[i]*w[k]", {"x": (7,), "v": (4,), "w": (3,)}),
    ("y[i] = x[i]; y[i//2] := v[i]; y[edge(i-2)] := y[i]*v[i]", {"x": (6,), "v": (6,)}),
    ("y[i] = x[i]; y[2*i + 1] := v[i]**2; y[-1] := y[0]*y[1]", {"x": (8,), "v": (3,)}),
    ("y[i] = x[i]; y[(a,b)] := v[a,b]*y[b+1]", {"x": (6,), "v": (2, 3)}),
    ("y[i,j] = x[i,j]; y[i,i] := v[i]; y[r, ptr[r] <= k < ptr[r+1]] := y[r,k]**2", {"x": (6, 6), "v": (6,), "ptr": np.r_[PTR, 6, 6]}),
    ("y[r,k] = x[r,k]; y[r<4, ptr[r] <= k < ptr[r+1]] max= v[k]", {"x": (4, 6), "v": (6,), "ptr": PTR}),
    ("y[i<4] = i; y[i>1] := x[i]*y[i]; total = 0; total := total + sum_i y[i]**2", {"x": (4,)}),
    ("y[i] = x[i]; y[int64(pos)] := c*c; y[3<=i<1] := c", {"x": (4,), "c": 0.5, "pos": 2}),
    ("y[i] = x[i]; before[i] = y[i]**2; y[i>0] := y[i-1]*before[i]; return before, y", {"x": (4,)}),
]  # fmt: skip

REDUCTIONS = [
    *[(f"y[b] = {op}_{{n if keep[n]}}(x[b,n]*w[b])", {"x": (2, 5), "w": (2,), "keep": KEEP}) for op in ("mean", "prod", "max", "logsumexp")],
    ("y[i] = min_{j<=i if keep[j]}(x[j])", {"x": (5,), "keep": KEEP}),
    ("y[q, r<3] = max_n(sum_e a[q,e]*b[n,e], rank=r)", {"a": (2, 3), "b": (5, 3)}),
    ("y[i] = min_{k<3}(x[i+k]**2, rank=1) * x[i+1]", {"x": (7,)}),
    ("y[i,j] = min_{a<3, b<3}(x[edge(i+a-1), edge(j+b-1)], rank=4)", {"x": (3, 4)}),
    ("y[i] = max_{-1 <= k < 2}(pad(x[i+k]), rank=1) * w[i]", {"x": (5,), "w": (5,)}),
    ("y[r<3] = max_{i, j<i if keep[i]}(x[i]*w[j], rank=r)", {"x": (5,), "w": (5,), "keep": KEEP}),
    ("y[r<4] = max(0, max_{ptr[r] <= k < ptr[r+1]}(x[at[k]]*v[k], rank=1))", {"x": (4,), "v": (6,), "at": AT, "ptr": PTR}),
    ("y = mean_{s<2} min_{n if keep[n]}(x[n], rank=(3 - s) // 2) * w[argmax_n(x[n], rank=1)]", {"x": (5,), "w": (5,), "keep": KEEP}),
    ("y[r<3] = x[r] * max_n(q[n], rank=r)", {"x": (3,), "q": np.int8([5, -7])}),
    ("y[i] = x[i] * normal(3, i) / p if uniform(3, i) < p else 0", {"x": (9,), "p": 0.6}),
]  # fmt: skip

LONGER_STEPS = [
    ("y[t] = x[t] - sum_k a[k]*pad(y[t-1-k])", {"x": (9,), "a": (3,)}),
    ("y[t] = x[t] - sum_k a[k]*pad(y[t-1-k])", {"x": (3,), "a": (9,)}),
    ("y[t,c] = tanh(x[t,c] + sum_{1<=k<3, d} a[k,c,d]*pad(y[t+2*k,d]))", {"x": (7, 2), "a": (3, 2, 2)}),
    ("x[i] = (b[i] - sum_{j<i} L[i,j]*x[j]) / L[i,i]", {"b": (5,), "L": DEFINITE}),
    ("x[i,c] = (b[i,c] - sum_{j>i} U[i,j]*x[j,c]) / U[i,i]", {"b": (5, 2), "U": DEFINITE}),
    ("y[t] = x[t] + sum_{k<t} a[k]*y[t-1-k] + sum_{max(0, t-2) <= j < t} y[j]**2", {"x": (6,), "a": (6,)}),
    (
        "y[t] = x[t] + sum_{k < t//2, m<2} a[k]*pad(y[t-1-2*k-m]) + sum_{m<t, j<=m} sin(y[j])*a[m]",
        {"x": (6,), "a": (6,)},
    ),
    ("y[i,j] = x[i,j] + sum_{k<j} y[i,k]*a[k] + sum_{k>i} y[k,k]*y[k,j]", {"x": (4, 4), "a": (4,)}),
    ("y[t] = x[t] + sum_{first[t] <= j < t} y[j]*x[j]", {"x": (5,), "first": np.array([0, 0, 1, 0, 3])}),
    ("c[n] = x[n] + sum_{k<n} c[k]*c[n-1-k]", {"x": (5,)}),
    ("v[t] = x[t] + (max_{s<t}(v[s]*w[s,t]) if t > 0 else 0)", {"x": (5,), "w": (5, 5)}),
]

LOOPS = [
    (LSTM, {"x": (2, 3, 9), "w": (4, 9, 9), "u": (4, 9, 9)}),
    (CHOLESKY, {"a": DEFINITE}),
    (CHOLESKY_BY_ELEMENTS, {"a": DEFINITE}),
    (LU, {"a": DEFINITE}),
    *[("u[i,j] = x[i,j]\nfor t < 3:\n u[i+1,j+1] := c*u[i,j+1]*u[i+2,j+1] + u[i+1,j] + u[i+1,j+2]\n u[i,0] := u[i,1]", {"x": shape, "c": 0.3}) for shape in ((4, 5), (20, 20))],
    ("n = shape(x,0)\ne[i] = x[i]\nh[i<n-1] = 0.0\nfor t < shape(s,0):\n h[i] += c[i]*(e[i+1] - e[i])\n e[0<i<n-1] += 0.5*(h[i] - h[i-1])\n e[0] := s[t]", {"x": (6,), "s": (4,), "c": (5,)}),
    ("d[i,j] = w[i,j]**4\nfor k < shape(w,0):\n d[i,j] := min(d[i,j], d[i,k] + d[k,j])", {"w": (4, 4)}),
    ("h[d,n] = 0*a[d,n]\ny[t,d] = x[t,d]\nfor t < shape(x,0):\n h[d,n] := exp(-x[t,d]*a[d,n])*h[d,n] + x[t,d]\n y[t,d] += h[d,n]*o[t,n]\nreturn y", {"x": (4, 2), "a": (2, 3), "o": (4, 3)}),
    ("y[i] = x[i]\nfor k < 3:\n gap = 1 << k\n y[i+gap] := y[i+gap] * tanh(y[i])", {"x": (7,)}),
    ("total = 1\nfor 0 < a <= n:\n for a <= b < n:\n  total := sin(total*x[b]) + x[a]", {"x": (5,), "n": 4}),
    *[("total = c\nfor lo <= t < hi:\n total := total*x[t+2] + c", {"x": (5,), "c": 0.5, "lo": lo, "hi": hi}) for lo, hi in ((-2, 2), (2, 1))],
    ("y[i] = x[i]\nfor k < 3:\n for j < 1 << k:\n  y[j] := y[j] * y[j+1]", {"x": (6,)}),
    ("y[i] = x[i]\nfor t < 3:\n y[at[t,n]] := y[at[t,n]] * v[t,n] + y[0]", {"x": (10,), "v": (3, 3), "at": PLACES}),
    *[(f"y[i] = x[i]\nfor t < 3:\n s[n<3] = sin(y[n]) * v[t,n]\n pad(y[at[t,n]]) {op} s[n] + 0.3", {"x": (9,), "v": (3, 3), "at": PLACES}) for op in ("+=", "*=", "max=")],
    ("y[i] = x[i]\nfor t < 3:\n y[argmax_i(y[i])] := y[t]**2", {"x": (6,)}),
    ("y[i] = x[i]\nfor t < 3:\n y[t*w <= i < (t+1)*w] := tanh(y[i] * sum_{t <= k < t+2} y[k])", {"x": (9,), "w": 2}),
    ("y[i] = x[i]\nfor r < 4:\n y[ptr[r] <= k < ptr[r+1]] := y[k] * y[0]", {"x": (6,), "ptr": PTR}),
    ("y[i] = x[i]\nfor r < 4:\n y[ptr[r] <= k < ptr[r+1]] := tanh(y[k] * sum_j x[j+k]*w[j])\nloss = sum_k y[k]**2", {"x": (200,), "w": (3,), "ptr": PTR}),
    ("h[b,i] = x[b,i]\nfor t < 2:\n p[b,i] = exp(h[b,i] - max_j h[b,j])\n h[b,i] := p[b,i] / sum_j p[b,j]\nloss[b] = logsumexp_v(sum_i h[b,i]*w[v,i])", {"x": (2, 5), "w": (3, 5)}),
    (LU, {"a": np.eye(12) * 9 + np.cos(np.arange(144.0)).reshape(12, 12)}),
    ("u[i] = x[i]\nfor t < 3:\n u[i+1] := u[i+1] + 0.1*(u[i] - u[i+2])\n u[0] := sin(u[1]) * sum_{k<2} u[k+t]**2", {"x": (30,)}),
    ("h[b,d] = x[b,0,d]\nfor t < 3:\n h[b,d] := tanh(a[d]*h[b,d] + c*x[b,t,d])", {"x": (2, 3, 4), "a": (4,), "c": 0.5}),
    ("y[i] = b[i]\nfor r < 4:\n y[r] := y[r] - sum_{ptr[r] <= k < ptr[r+1]} v[k]*y[at[k]]", {"b": (4,), "v": (6,), "at": AT, "ptr": PTR}),
    ("u[t<4, i] = x[i]\nfor t < 3:\n u[t+1,i] := tanh(sum_k w[k]*pad(u[t,i+k-1]))", {"x": (5,), "w": (3,)}),
    ("a[i] = x[i]\nb[i] = 2*x[i]\nfor t < 3:\n c[i] = a[i]\n a[i] := b[i]\n b[i] := c[i]\nz = sum_i a[i]*b[i]**2", {"x": (3,)}),
    ("y[i] = x[i]\nfor t < 2:\n s[i] = y[i] * w[t]\n for j < 3:\n  s[j+1] := s[j+1] * s[j]\n p[i] = s[i] + 0.5*pad(p[i-1])*s[i]\n y[i] := p[i] + max_n(s[n], rank=t)", {"x": (5,), "w": (2,)}),
    ("y[i] = x[i]\nfor t < 2:\n y[i] := y[i]**2 * (uniform(1, t, i) < 0.7)\nfor s < 2:\n y[s] += sum_{j if j > s} x[j]**2\nloss = logsumexp_i y[i]", {"x": (5,)}),
    ("m[i,j] = a[i,j]\nfor k < 4:\n p = argmax_{i>=k}(abs(m[i,k]))\n row[j] = m[p,j]\n m[p,j] := m[k,j]\n m[k,j] := row[j] / row[k]\n m[i>k,j] := m[i,j] - m[i,k]*m[k,j]", {"a": (5, 5)}),
]  # fmt: skip

STOPPING = [
    (CONJUGATE_GRADIENTS, {"a": DEFINITE, "b": (5,)}),
    (NEWTON_IN_TIME, {"x": (4, 2)}),
    ("x[...] = a[...] + 1\nfor k < 50 while abs(x[...]**2 - a[...]) > 1e-2:\n x[...] := (x[...] + a[...]/x[...]) / 2", {"a": (2, 3)}),
    ("s[b] = x[b,0]\nfor 1 <= t < shape(x,1) while s[b] < 1.2:\n z[b] = sum_k x[b,t]*w[k]**t\n s[b] := s[b] + z[b]*s[b]", {"x": (5, 6), "w": (2,)}),
    ("y[b,i] = x[b,i]\nat[b] = start[b]\nfor k < 9 while at[b] >= 0:\n y[b,at[b]] := y[b,at[b]] * y[b,0]\n at[b] := link[at[b]]\nreturn y", {"x": (3, 5), "start": np.array([4, -1, 2]), "link": np.array([-1, 0, 1, 2, 2])}),
    ("y[i] = x[i]\nfor k < 99 while sum_i(y[i]) < 6:\n for j <= k:\n  y[j % 4] := y[j % 4] + y[3]*c", {"x": (4,), "c": 0.3}),
    ("y[i] = x[i]\nfor k < 9 while y[0] < 4:\n for j < 9 while y[1] < k:\n  for m < 2:\n   y[m] := y[m] + y[2]*y[3]\n y[2] := y[2] + sin(y[1])**2", {"x": (6,)}),
    ("y[i] = x[i]\nfor 0 < i < 5:\n for m < i while y[i-m-1] > y[i-m]:\n  v = y[i-m]\n  y[i-m] := y[i-m-1]\n  y[i-m-1] := v", {"x": (5,)}),
    ("def size(v):\n s = sum_i v[i]**2\ny[i] = x[i]\nfor k < 20 while size(y) > 0.1:\n y[i] := y[i] * x[i]", {"x": (3,)}),
    ("y[i] = x[i]\nfor k < 5 while k < 0:\n y[i] := y[i]**2", {"x": (3,)}),
]  # fmt: skip
