"""Ordinary programs, one or two of each kind that is easily made slow."""

from tests.cliffs.programs import Input, Program, positions


def _program(text, sizes, by_hand=None, is_differentiable=True, **inputs):
    """An input is given by its shape, if it is a float."""
    inputs = {name: Input(each) if isinstance(each, str) else each for name, each in inputs.items()}
    return Program(text.replace("; ", "\n"), inputs, sizes, by_hand and by_hand.replace("; ", "\n"), is_differentiable)


_TABLE = {"n": 3000, "e": 48}
_SQUARE = {"i": 120, "j": 100, "k": 140}
_GROUPS = {"n": 4000, "c": 100, "k": 64}

PROGRAMS = {
    # Statistics of rows and of columns
    "column_variance": _program("mu[e] = mean_m x[m,e]; y[e] = mean_n (x[n,e] - mu[e])**2", _TABLE, x="n e"),
    "column_logsumexp": _program("y[e] = logsumexp_n x[n,e]", _TABLE, x="n e"),
    "largest_column": _program("s[e] = sum_n x[n,e]; y = max_e s[e]", _TABLE, x="n e"),
    "column_argmax": _program("y[e] = argmax_n x[n,e]", _TABLE, is_differentiable=False, x="n e"),
    "min_max_scaling": _program(
        "lo[e] = min_m x[m,e]; hi[e] = max_m x[m,e]; y[n,e] = (x[n,e] - lo[e]) / (hi[e] - lo[e] + 1)", _TABLE, x="n e"
    ),
    "softmax": _program(
        "top[n] = max_j x[n,j]; p[n,e] = exp(x[n,e] - top[n]); y[n,e] = p[n,e] / sum_k p[n,k]", _TABLE, x="n e"
    ),
    "layer_norm": _program(
        "d[n,e] = x[n,e] - mean_j x[n,j]; y[n,e] = d[n,e] * rsqrt(mean_k d[n,k]**2 + 1e-5) * w[e]",
        _TABLE,
        x="n e",
        w="e",
    ),
    "cross_entropy": _program(
        "z[n] = logsumexp_e x[n,e]; y = mean_n(z[n] - x[n,t[n]])", _TABLE, x="n e", t=positions("n", "e")
    ),
    # A reduction in an awkward place
    "in_a_branch": _program(
        "mu = mean_j w[j]; y[i] = x[i] - mu if x[i] > 0.5 else 0", {"i": 4000, "j": 300}, x="i", w="j"
    ),
    "in_a_subscript": _program(
        "top[e] = max_m x[m,e]; c[e, int64(8*x[n,e] / top[e]) < 9] += 1",
        {"n": 1000, "e": 20},
        is_differentiable=False,
        x="n e",
    ),
    "behind_a_gather": _program(
        "t[c] = mean_k m[c,k]; y[n] = x[n] - t[b[n]]", _GROUPS, x="n", m="c k", b=positions("n", "c")
    ),
    "ragged_logsumexp": _program("y[n] = logsumexp_{e<=l[n]} x[n,e]", _TABLE, x="n e", l=positions("n", "e")),
    "segment_sum": _program(
        "y[r] = sum_{p[r] <= k < p[r+1]} v[k]",
        {"r": 1000, "k": 100_000},
        v="k",
        p=positions("r+1", "k+1", is_sorted=True),
    ),
    # Products
    "matrix_product": _program("y[i,j] = sum_k a[i,k]*b[k,j]", _SQUARE, a="i k", b="k j"),
    "matrix_times_vector": _program("y[n] = sum_e x[n,e]*v[e]", _TABLE, x="n e", v="e"),
    "product_times_vector": _program(
        "c[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k c[i,k]*v[k]",
        _SQUARE,
        "t[j] = sum_k b[j,k]*v[k]; y[i] = sum_j a[i,j]*t[j]",
        a="i j",
        b="j k",
        v="k",
    ),
    "double_sum": _program(
        "y[i] = sum_{j,k} a[i,j]*b[j,k]", _SQUARE, "t[j] = sum_k b[j,k]; y[i] = sum_j a[i,j]*t[j]", a="i j", b="j k"
    ),
    "diagonal": _program("c[i,j] = sum_k a[i,k]*b[k,j]; y[i] = c[i,i]", {"i": 100, "k": 200}, a="i k", b="k i"),
    "nearest": _program(
        "d[i,j] = sum_k (a[i,k] - b[j,k])**2; y[i] = min_j d[i,j]", {"i": 400, "j": 60, "k": 24}, a="i k", b="j k"
    ),
    "attention": _program(
        "s[i,j] = tanh(sum_d q[i,d]*c[j,d]); y[i,k] = sum_j(s[i,j]*v[j,k]) / sum_m s[i,m]",
        {"i": 100, "j": 120, "k": 32},
        q="i k",
        c="j k",
        v="j k",
    ),
    # Windows and recurrences
    "running_sum": _program(
        "y[b,t] = sum_{s<=t} x[b,s]", {"b": 2, "t": 1500}, "y[b,t] = pad(y[b,t-1]) + x[b,t]", x="b t"
    ),
    "moving_average": _program("y[t] = mean_{k<width} x[t+k]", {"t": 10_000, "width": 50}, x="t+width-1"),
    "rolling_maximum": _program("y[t] = max_{k<width} x[t+k]", {"t": 10_000, "width": 50}, x="t+width-1"),
    "strided_filter": _program(
        "y[t] = sum_k x[hop*t + k]*w[k]", {"t": 500, "k": 100, "hop": 40}, x="hop*(t-1)+k", w="k"
    ),
    "edge_filter": _program("y[t] = sum_k x[edge(t+k-3)]*w[k]", {"t": 20_000, "k": 7}, x="t", w="k"),
    "row_stencil": _program("y[n,e] = x[n,edge(e-1)] + x[n,e] + x[n,edge(e+1)]", _TABLE, x="n e"),
    "pooling": _program("y[c,i,j] = max_{u<2, v<2} x[c, 2*i+u, 2*j+v]", {"c": 20, "i": 32, "j": 48}, x="c 2*i 2*j"),
    "linear_scan": _program("y[t,e] = a[t,e]*pad(y[t-1,e]) + x[t,e]", {"t": 2000, "e": 48}, a="t e", x="t e"),
    "viterbi": _program("y[t,j] = x[t,j] + max_k(pad(y[t-1,k]) + a[k,j])", {"t": 200, "s": 48}, x="t s", a="s s"),
    # Moving data
    "affine": _program("y[n,e] = x[n,e]*2 + b[e]", _TABLE, x="n e", b="e"),
    "transpose": _program("y[e,n] = x[n,e]", _TABLE, x="n e"),
    "pick_columns": _program("y[n,k] = x[n,at[k]]", {"n": 500, "e": 200, "k": 80}, x="n e", at=positions("k", "e")),
    "embedding": _program("y[n,k] = m[b[n],k]", _GROUPS, m="c k", b=positions("n", "c")),
    "sum_by_group": _program(
        "y[b[n] < groups, k] += x[n,k]", {"n": 4000, "groups": 100, "k": 64}, x="n k", b=positions("n", "groups")
    ),
    # Other arithmetic
    "angles": _program("y[n] = atan2(a[n], b[n]) + asin(a[n]) * a[n]**b[n]", {"n": 10_000}, a="n", b="n"),
    "mean_power": _program(
        "y[e] = mean_n abs(z[n,e])**2", _TABLE, is_differentiable=False, z=Input("n e", "complex64")
    ),
    "brightness": _program("y[n] = sum_e x[n,e]", _TABLE, is_differentiable=False, x=Input("n e", "uint8")),
}
