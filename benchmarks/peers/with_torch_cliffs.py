"""The rows of `cliffs` in PyTorch. On float64 inputs these are the reference."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def _both_ways(forward: Callable[..., Tensor]) -> Callable[..., list[Tensor]]:
    """From the inputs and then a cotangent, to the result and the gradients of the float inputs."""

    def run(*tensors: Tensor) -> list[Tensor]:
        *inputs, cotangent = tensors
        result = forward(*(each.requires_grad_(each.is_floating_point()) for each in inputs))
        return [result.detach(), *torch.autograd.grad(result, [x for x in inputs if x.requires_grad], cotangent)]

    return run


def _backward(forward: Callable[..., Tensor]) -> Callable[..., list[Tensor]]:
    return lambda *tensors: _both_ways(forward)(*tensors)[1:]


def variance(x: Tensor) -> Tensor:
    return (x - x.mean(0)).square().mean(0)


def logsumexp(x: Tensor) -> Tensor:
    return x.logsumexp(0)


def ragged(x: Tensor, n: Tensor) -> Tensor:
    return x.masked_fill(torch.arange(x.shape[1]) >= n[:, None], -torch.inf).logsumexp(1)


def in_branch(x: Tensor) -> Tensor:
    return torch.where(x > 0, x - x[:2000].mean(), 0)


def in_subscript(x: Tensor) -> Tensor:
    return functional.one_hot((8 * x / x.amax(0)).long(), 9).sum(0)


def behind_gather(x: Tensor, b: Tensor, m: Tensor) -> Tensor:
    return x - m.mean(1)[b]


def few_rows(x: Tensor, b: Tensor, m: Tensor) -> Tensor:
    return x - m[b].mean(1)


def double_sum(a: Tensor, b: Tensor) -> Tensor:
    return a @ b.sum(1)


def product_times_vector(a: Tensor, b: Tensor, v: Tensor) -> Tensor:
    return a @ (b @ v)


def running_sum(x: Tensor) -> Tensor:
    return x.cumsum(0)


def window_mean(x: Tensor) -> Tensor:
    return x.unfold(0, 200, 1).mean(1)


def window_mean_by_differences(x: Tensor) -> Tensor:
    totals = functional.pad(x, (1, 0)).cumsum(0)
    return (totals[200:] - totals[:-200]).div_(200)


def window_max(x: Tensor) -> Tensor:
    return x.unfold(0, 200, 1).amax(1)


def window_max_by_doubling(x: Tensor) -> Tensor:
    for shift in (1, 2, 4, 8, 16, 32, 64, 72):
        x = torch.maximum(x[shift:], x[:-shift])
    return x


def outer_max(x: Tensor) -> Tensor:
    return x.sum(0).max()


def softmax(x: Tensor) -> Tensor:
    return x.softmax(1)


def stencil(x: Tensor) -> Tensor:
    wide = torch.cat([x[:, :1], x, x[:, -1:]], 1)
    return wide[:, :-2] + x + wide[:, 2:]


def min_max_scaling(x: Tensor) -> Tensor:
    low, high = x.amin(0), x.amax(0)
    return (x - low) / (high - low)


def strided(x: Tensor) -> Tensor:
    return x[:, ::2] * 2 + 1


def reversed_rows(x: Tensor) -> Tensor:
    return x.flip(1) * 2 + 1


def pick_columns(x: Tensor, at: Tensor) -> Tensor:
    return x[:, at]


def atan2(a: Tensor, b: Tensor) -> Tensor:
    return torch.atan2(b, a)


def mean_power(z: Tensor) -> Tensor:
    return z.abs().square().mean(0)


def mean_power_by_parts(z: Tensor) -> Tensor:
    return torch.view_as_real(z).square().mean(0).sum(1)


def transposed_max(x: Tensor) -> Tensor:
    return x.max()


def channel_sums(x: Tensor) -> Tensor:
    return x.sum((0, 2, 3))


def channel_sums_of_last_axes(x: Tensor) -> Tensor:
    return x.sum((1, 2, 3))


def segments(p: Tensor, v: Tensor) -> Tensor:
    return torch.segment_reduce(v, "sum", offsets=p)


def viterbi(e: Tensor, a: Tensor) -> Tensor:
    rows = [e.new_zeros(len(a))]
    for scores in e.unbind():
        rows.append(scores + (rows[-1][:, None] + a).amax(0))
    return torch.stack(rows[1:])


def pooling(x: Tensor) -> Tensor:
    return x.unfold(1, 2, 2).unfold(2, 2, 2).amax((3, 4))


def _filtered(x: Tensor, w: Tensor, mode: str) -> Tensor:
    wide = functional.pad(x[None], (3, 3), mode)[0]
    return sum(wide[k : k + len(x)] * w[k] for k in range(len(w)))


power, log1p, asin, sinh, erfc, lgamma = torch.pow, torch.log1p, torch.asin, torch.sinh, torch.erfc, torch.lgamma
frames_backward = _backward(lambda x, w: x.unfold(0, len(w), 160) @ w)
segments_backward, viterbi_backward, pooling_backward = map(_backward, (segments, viterbi, pooling))
edge_backward = _backward(lambda x, w: _filtered(x, w, "replicate"))
edge_backward_padded = _backward(lambda x, w: _filtered(x, w, "constant"))
diagonal_backward = _backward(lambda a, b: (a * b.T).sum(1))
layer_norm_both_ways = _both_ways(lambda x, w, b: functional.layer_norm(x, w.shape, w, b))

# The same computations, at other sizes or as tdsl spells them otherwise.
variance_30000x128 = variance_200000x20 = variance
logsumexp_30000x128, ragged_40x10000, outer_max_200000x20 = logsumexp, ragged, outer_max
softmax_600000x5 = softmax_250000x12 = softmax_150000x20 = softmax
stencil_600000x5 = stencil_250000x12 = stencil_150000x20 = stencil
in_branch_named, in_subscript_named, behind_gather_named = in_branch, in_subscript, behind_gather
few_rows_inline, running_sum_as_op, transposed_max_untransposed = few_rows, running_sum, transposed_max
double_sum_factorised, product_times_vector_factorised = double_sum, product_times_vector
frames_backward_literal, diagonal_backward_inline = frames_backward, diagonal_backward
