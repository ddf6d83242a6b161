"""The masked rows in PyTorch. Its fused attention takes a batch axis, and skips masked work only if it is causal."""

from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import pdist, scaled_dot_product_attention

WIDTH, BLOCK = 256, 384


def unmasked(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return scaled_dot_product_attention(q[None], k[None], v[None])[0]


def causal(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return scaled_dot_product_attention(q[None], k[None], v[None], is_causal=True)[0]


causal_bound = causal_added = causal_short = causal_long = causal_odd = causal_float64 = causal


@cache
def _band(queries: int, keys: int) -> Tensor:
    """The queries are the last of the keys."""
    return torch.ones(queries, keys, dtype=torch.bool).tril(keys - queries).triu(keys - queries - WIDTH + 1)


def window(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """Each block of queries takes only the keys that it can see, which is far quicker than one mask for all."""
    parts = []
    for start in range(0, q.shape[1], WIDTH):
        seen = slice(max(start - WIDTH, 0), start + WIDTH)
        rows, keys, values = q[None, :, start : start + WIDTH], k[None, :, seen], v[None, :, seen]
        parts.append(scaled_dot_product_attention(rows, keys, values, _band(rows.shape[2], keys.shape[2]))[0])
    return torch.cat(parts, 1)


window_long = window


def blocks(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    q, k, v = (each.unflatten(1, (-1, BLOCK)) for each in (q, k, v))
    return scaled_dot_product_attention(q, k, v).flatten(1, 2)


def product(a: Tensor, b: Tensor) -> Tensor:
    return a @ b


def triangular_operand(a: Tensor, b: Tensor) -> Tensor:
    return a.tril() @ b


def triangular_result(a: Tensor, b: Tensor) -> Tensor:
    return (a @ b).tril_()


def all_pairs(x: Tensor) -> Tensor:
    return torch.cdist(x, x).square_().add_(0.01).rsqrt_().sum()


def distinct_pairs(x: Tensor) -> Tensor:
    return pdist(x).square_().add_(0.01).rsqrt_().sum()
