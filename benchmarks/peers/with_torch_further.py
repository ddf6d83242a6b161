"""The further rows in PyTorch. Time warping is left out: it would be a Python loop over cells or diagonals."""

import torch
from torch import Tensor
from torch.nn import functional


def gravity(p: Tensor, m: Tensor) -> Tensor:
    d = [p[None, :, c] - p[:, None, c] for c in range(3)]
    squares = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + 0.01
    pull = m / (squares * squares.sqrt())
    return torch.stack([(each * pull).sum(1) for each in d], 1)


def int8_scores(q: Tensor, d: Tensor, scale: Tensor) -> Tensor:
    return q.float() @ d.float().T * scale


def int8_scores_by_integers(q: Tensor, d: Tensor, scale: Tensor) -> Tensor:
    return torch._int_mm(q, d.T) * scale


def residual_rms(x: Tensor, r: Tensor, g: Tensor) -> Tensor:
    return functional.rms_norm(x + r, g.shape, g, 1e-6)


def sparse_product(start: Tensor, value: Tensor, column: Tensor, x: Tensor) -> Tensor:
    return torch.sparse_csr_tensor(start, column, value, (len(x), len(x)), check_invariants=False) @ x


def batch_norm(x: Tensor, g: Tensor, b: Tensor) -> Tensor:
    return functional.batch_norm(x, None, None, g, b, training=True).relu_()
