"""Eighteen programs that stand for what users fuse."""

import numpy as np

from benchmarks.inputs import integers, mask, normal
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

# What a float32 polynomial of full accuracy costs, with its range reduction.
EXP_FLOPS = 20
ERF_FLOPS = 30

ROWS = [
    Row(
        "mean_pool",
        {"h": normal("b s e"), "m": mask("b s")},
        {"b": 32, "s": 256, "e": 384},
        "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]",
        flops=lambda b, s, e: 2 * b * s * e,
        large={"b": 192},
    ),
    Row(
        "embed_one",
        {"h": normal("b s e"), "m": mask("b s")},
        {"b": 1, "s": 32, "e": 384},
        """
        p[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]
        out[b,e] = p[b,e] / sqrt(sum_e p[b,e]**2)
        """,
        flops=lambda b, s, e: b * e * (2 * s + 4),
        large={"b": 1536},
    ),
    Row(
        "layer_norm",
        {"x": normal("b e"), "g": normal("e"), "c": normal("e")},
        {"b": 2048, "e": 768},
        """
        mu[b] = mean_e x[b,e]
        v[b] = mean_e (x[b,e] - mu[b])**2
        out[b,e] = (x[b,e] - mu[b]) / sqrt(v[b] + 1e-5) * g[e] + c[e]
        """,
        flops=lambda b, e: 8 * b * e,
        large={"b": 12288},
    ),
    Row(
        "softmax",
        {"x": normal("b i")},
        {"b": 2048, "i": 1024},
        """
        p[b,i] = exp(x[b,i] - max_j x[b,j])
        out[b,i] = p[b,i] / sum_j p[b,j]
        """,
        flops=lambda b, i: (EXP_FLOPS + 4) * b * i,
        large={"b": 9216},
    ),
    Row(
        "bias_gelu",
        {"x": normal("b e"), "c": normal("e")},
        {"b": 1024, "e": 1536},
        """
        z[b,e] = x[b,e] + c[e]
        out[b,e] = 0.5 * z[b,e] * (1 + erf(z[b,e] * 0.7071067811865476))
        """,
        flops=lambda b, e: (ERF_FLOPS + 5) * b * e,
        large={"b": 6144},
    ),
    Row(
        "cross_entropy",
        {"x": normal("b v"), "y": integers("b", below="v")},
        {"b": 128, "v": 32000},
        "out[b] = logsumexp_v(x[b,v]) - x[b, y[b]]",
        flops=lambda b, v: (EXP_FLOPS + 3) * b * v,
        large={"b": 576},
    ),
    Row(
        "nearest_l1",
        {"a": normal("i k"), "b": normal("j k")},
        {"i": 1024, "j": 1024, "k": 64},
        "out[i] = argmin_j(sum_k abs(a[i,k] - b[j,k]))",
        flops=lambda i, j, k: 3 * i * j * k,
        large={"j": 294912, "i": 32},
    ),
    Row(
        "gaussian_sum",
        {"x": normal("i 3"), "y": normal("j 3"), "w": normal("j")},
        {"i": 4096, "j": 4096},
        "out[i] = sum_j exp(-sum_k (x[i,k] - y[j,k])**2) * w[j]",
        flops=lambda i, j: (EXP_FLOPS + 11) * i * j,
        large={"i": 4718592, "j": 16},
    ),
    Row(
        "hamming",
        {"q": integers("i k", below="256", dtype=np.uint8), "d": integers("n k", below="256", dtype=np.uint8)},
        {"i": 16, "n": 20000, "k": 128},
        "out[i,n] = sum_k popcount(q[i,k] ^ d[n,k])",
        flops=lambda i, n, k: 3 * i * n * k / 4,  # four bytes take one float32's lane
        large={"n": 294912},
    ),
    Row(
        "laplacian",
        {"x": normal("i j")},
        {"i": 1500, "j": 1500},
        "out[i,j] = x[i,j+1] + x[i+2,j+1] + x[i+1,j] + x[i+1,j+2] - 4*x[i+1,j+1]",
        flops=lambda i, j: 5 * (i - 2) * (j - 2),
        large={"i": 6300},
    ),
    Row(
        "depthwise",
        {"x": normal("n i j c"), "w": normal("3 3 c")},
        {"n": 4, "i": 58, "j": 58, "c": 128},
        "out[n,i,j,c] = sum_{r,s} x[n,i+r,j+s,c] * w[r,s,c]",
        flops=lambda n, i, j, c: 18 * n * (i - 2) * (j - 2) * c,
        large={"n": 22},
    ),
    Row(
        "embedding_bag",
        {"table": normal("v e"), "ids": integers("b s", below="v")},
        {"v": 30522, "e": 256, "b": 1024, "s": 32},
        "out[b,e] = mean_s table[ids[b,s], e]",
        flops=lambda v, e, b, s: b * s * e,
        large={"b": 8192, "v": 262144},
    ),
    Row(
        "segment_sum",
        {"x": normal("n e"), "seg": integers("n", below="1024")},
        {"n": 50000, "e": 64},
        "out[seg[n] < 1024, e] += x[n,e]",
        flops=lambda n, e: n * e,
        large={"n": 300000},
    ),
    Row(
        "linear_scan",
        {"a": normal("b t d"), "x": normal("b t d")},
        {"b": 8, "t": 512, "d": 256},
        "h[b,t,d] = a[b,t,d] * pad(h[b,t-1,d]) + x[b,t,d]",
        flops=lambda b, t, d: 2 * b * t * d,
        large={"t": 3072},
    ),
    Row(
        "image_normalize",
        {"img": integers("n i j 3", below="256", dtype=np.uint8), "mu": normal("3"), "sd": normal("3")},
        {"n": 16, "i": 224, "j": 224},
        "out[n,c,i,j] = (img[n,i,j,c] / 255 - mu[c]) / sd[c]",
        flops=lambda n, i, j: 9 * n * i * j,
        large={"n": 100},
    ),
    Row(
        "linear_relu",
        {"x": normal("i k"), "w": normal("j k"), "c": normal("j")},
        {"i": 512, "j": 768, "k": 768},
        "out[i,j] = max(sum_k x[i,k]*w[j,k] + c[j], 0)",
        flops=lambda i, j, k: 2 * i * j * k,
        large={"i": 12288},
    ),
    Row(
        "maxsim",
        {"q": normal("i k"), "d": normal("n j k")},
        {"i": 32, "n": 256, "j": 128, "k": 128},
        "out[n] = sum_i max_j(sum_k q[i,k]*d[n,j,k])",
        flops=lambda i, n, j, k: 2 * i * n * j * k,
        large={"n": 1152},
    ),
    Row(
        "attention",
        {"q": normal("h i d"), "k": normal("h j d"), "v": normal("h j d")},
        {"h": 12, "i": 512, "j": 512, "d": 64},
        """
        s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8
        p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
        out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
        """,
        flops=lambda h, i, j, d: h * i * j * (4 * d + EXP_FLOPS + 4),
        large={"h": 144},
    ),
]

SUITE = Suite(
    ROWS,
    {
        "numpy": loader("numpy"),
        "torch": loader("torch"),
        "torch.compile": loader("torch"),
        "jax": loader("jax"),
        "numba": loader("numba"),
    },
    reference="numpy",
)
