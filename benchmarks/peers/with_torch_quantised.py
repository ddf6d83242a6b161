"""The quantised rows that PyTorch has an op for, and the product of several rows, on weights turned into floats."""

import warnings

import torch
from torch import Tensor
from torch.ao.nn.quantized import dynamic

from benchmarks.peers.preparing import prepared
from benchmarks.rows import Function


@prepared
def int8_weights(w: Tensor, sc: Tensor) -> Function:
    with warnings.catch_warnings(action="ignore"):  # quantised tensors are deprecated
        layer = dynamic.Linear(w.shape[1], w.shape[0], bias_=False)
        zeros = torch.zeros(len(w), dtype=torch.int64)
        layer.set_weight_bias(torch._make_per_channel_quantized_tensor(w, sc.double(), zeros, 0), None)
    return layer


@prepared
def nibbles_24_rows(w: Tensor, sc: Tensor) -> Function:
    levels = torch.stack([w & 15, w >> 4], -1).reshape(*sc.shape, -1).float() - 8
    weights = (levels * sc[..., None]).flatten(1)
    return lambda x: x @ weights.T
