"""The rows of `cores` in PyTorch. As in tdsl, a backward pass starts from the inputs, with nothing saved."""

import torch
from torch import Tensor
from torch.nn import functional


def column_standardise(x: Tensor) -> Tensor:
    centred = x - x.mean(0)
    return centred / centred.square().mean(0).sqrt()


def column_softmax(x: Tensor) -> Tensor:
    p = (x - x.amax(0)).exp()
    return p / p.sum(0)


def batch_norm_nhwc(x: Tensor, g: Tensor, b: Tensor) -> Tensor:
    return functional.batch_norm(x.permute(0, 3, 1, 2), None, None, g, b, training=True).permute(0, 2, 3, 1)


def column_argmax(x: Tensor) -> Tensor:
    return x.argmax(0)


def nearest_row(x: Tensor, q: Tensor) -> Tensor:
    return torch.cdist(x, q[None], compute_mode="donot_use_mm_for_euclid_dist").argmin()


def column_sum(x: Tensor) -> Tensor:
    return x.sum(0)


def largest_column(x: Tensor) -> Tensor:
    return x.sum(0).max()


def wide_product(a: Tensor, v: Tensor) -> Tensor:
    return a @ v


def weighted_bins(x: Tensor, at: Tensor) -> Tensor:
    return x.new_zeros(1000).scatter_add_(0, at, x)


def weighted_million(x: Tensor, at: Tensor) -> Tensor:
    return x.new_zeros(1_000_000).scatter_add_(0, at, x)


def count_million(at: Tensor) -> Tensor:
    return torch.bincount(at, minlength=1_000_000)


def group_sums(x: Tensor, at: Tensor) -> Tensor:
    return x.new_zeros(1000, x.shape[1]).index_add_(0, at, x)


def cumsum_down(x: Tensor) -> Tensor:
    return x.cumsum(0)


def cumsum_along(x: Tensor) -> Tensor:
    return x.cumsum(1)


def embedding_backward(table: Tensor, ids: Tensor, g: Tensor) -> Tensor:
    return torch.zeros_like(table).index_add_(0, ids, g)


def norm_backward(x: Tensor, gain: Tensor, bias: Tensor, g: Tensor) -> tuple[Tensor, ...]:
    x, gain, bias = (each.detach().requires_grad_() for each in (x, gain, bias))
    return torch.autograd.grad(functional.layer_norm(x, gain.shape, gain, bias), (x, gain, bias), g)


def tanh_backward(x: Tensor, bias: Tensor, g: Tensor) -> tuple[Tensor, Tensor]:
    slope = g * (1 - torch.tanh(x + bias).square())
    return slope, slope.sum(0)
