"""The algorithms in PyTorch. Those that it can only write as hundreds of passes over whole arrays are left out."""

import torch
from torch import Tensor

from benchmarks.suites.algorithms import DROPPED


def jacobi(u0: Tensor, steps: Tensor) -> Tensor:
    u, new = u0.clone(), u0.clone()
    for _ in range(steps):
        inner = torch.add(u[:-2, 1:-1], u[2:, 1:-1], out=new[1:-1, 1:-1])
        inner.add_(u[1:-1, :-2]).add_(u[1:-1, 2:]).mul_(0.25)
        u, new = new, u
    return u


def fdtd(ex0: Tensor, ey0: Tensor, hz0: Tensor, source: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    ex, ey, hz = ex0.clone(), ey0.clone(), hz0.clone()
    for value in source:
        ey[0] = value
        ey[1:].sub_(hz[1:] - hz[:-1], alpha=0.5)
        ex[:, 1:].sub_(hz[:, 1:] - hz[:, :-1], alpha=0.5)
        hz[:-1, :-1].sub_((ex[:-1, 1:] - ex[:-1, :-1]).add_(ey[1:, :-1]).sub_(ey[:-1, :-1]), alpha=0.7)
    return ex, ey, hz


def floyd_warshall(w: Tensor) -> Tensor:
    d = w.clone().fill_diagonal_(0)
    for k in range(len(d)):
        torch.minimum(d, d[:, k, None] + d[k], out=d)
    return d


def triangular_solve(lower: Tensor, b: Tensor) -> Tensor:
    return torch.linalg.solve_triangular(lower, b[:, None], upper=False)[:, 0]


def nbody(x0: Tensor, v0: Tensor, m: Tensor, steps: Tensor) -> tuple[Tensor, Tensor]:
    x, v = x0.clone(), v0.clone()
    for _ in range(steps):
        pull = torch.cdist(x, x).square_().add_(0.01).rsqrt_().pow_(3).mul_(m)
        v.add_(pull @ x - pull.sum(1, keepdim=True) * x, alpha=0.001)
        x.add_(v, alpha=0.001)
    return x, v


def lstm(x: Tensor, w: Tensor, u: Tensor, bias: Tensor) -> Tensor:
    """What `torch.nn.LSTM` calls, which is oneDNN's fused kernel."""
    start = x.new_zeros(1, len(x), u.shape[1])
    weights = [w.flatten(0, 1), u.flatten(0, 1), bias.flatten(), bias.new_zeros(bias.numel())]
    with torch.set_grad_enabled(x.requires_grad):
        return torch.lstm(x, (start, start), weights, True, 1, 0.0, x.requires_grad, False, True)[0]


lstm_backward = lstm


def dropout(x: Tensor, seed: Tensor) -> Tensor:
    return torch.nn.functional.dropout(x, DROPPED)


def dropout_by_rand(x: Tensor, seed: Tensor) -> Tensor:
    return torch.rand_like(x).ge_(DROPPED).mul_(x).mul_(1 / (1 - DROPPED))
