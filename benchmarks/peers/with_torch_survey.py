"""The survey in PyTorch."""

from functools import reduce

import torch
from torch import Tensor
from torch.nn import functional


def _norms(a: Tensor) -> Tensor:
    return torch.linalg.vector_norm(a, dim=1)


def standardise(x: Tensor) -> Tensor:
    d = x - x.mean(0)
    return d.div_(d.square().mean(0).sqrt())


def skewness(x: Tensor) -> Tensor:
    d = x - x.mean(0)
    squares = d * d
    return (squares * d).mean(0) / squares.mean(0) ** 1.5


def nan_mean(x: Tensor) -> Tensor:
    return x.nanmean(0)


def covariance(x: Tensor) -> Tensor:
    d = x - x.mean(0)
    return d.T @ d / (len(x) - 1)


def row_correlation(a: Tensor, b: Tensor) -> Tensor:
    u, v = a - a.mean(1, keepdim=True), b - b.mean(1, keepdim=True)
    return (u * v).sum(1) / (_norms(u) * _norms(v))


def entropy(p: Tensor) -> Tensor:
    q = p / p.sum(1, keepdim=True)
    return -(q * q.log()).sum(1)


def column_argmin(x: Tensor) -> Tensor:
    return x.min(0).indices


def histogram(x: Tensor) -> Tensor:
    return torch.bincount((x * 8).floor_().add_(32).clamp_(0, 63).long(), minlength=64)


def group_mean(x: Tensor, g: Tensor) -> Tensor:
    return torch.bincount(g, x, 1000) / torch.bincount(g, minlength=1000)


def confusion(truth: Tensor, guess: Tensor) -> Tensor:
    return torch.bincount(guess.add(truth, alpha=21), minlength=441).view(21, 21)


def moving_average(x: Tensor) -> Tensor:
    return x.unfold(0, 60, 1).mean(1)


def moving_average_by_totals(x: Tensor) -> Tensor:
    totals = functional.pad(x.cumsum(0), (1, 0))
    return (totals[60:] - totals[:-60]) / 60


def rolling_maximum(x: Tensor) -> Tensor:
    return functional.max_pool1d(x, 100, 1)


def drawdown(p: Tensor) -> Tensor:
    return 1 - (p / p.cummax(1).values).amin(1)


def expanding_mean(x: Tensor) -> Tensor:
    return x.cumsum(0) / torch.arange(1, len(x) + 1)


def fir_filter(x: Tensor, w: Tensor) -> Tensor:
    return functional.conv1d(x[None], w[None, None])[0]


def frame_energy(x: Tensor) -> Tensor:
    return (x.square().unfold(0, 400, 160).mean(1) + 1e-6).log()


def zero_crossings(x: Tensor) -> Tensor:
    below = x < 0
    return (below[:, 1:] != below[:, :-1]).sum(1)


def autocorrelation(x: Tensor) -> Tensor:
    return torch.stack([x[:-40] @ x[lag : lag - 40] for lag in range(40)])


def power_spectrum(z: Tensor) -> Tensor:
    return (z.real.square() + z.imag.square()).add_(1e-3).log10_().mul_(10)


def cross_spectrum(a: Tensor, b: Tensor) -> Tensor:
    return (a * b.conj()).mean(0).abs()


def greyscale(x: Tensor) -> Tensor:
    red, green, blue = (x[..., c].int() for c in range(3))
    return (red.mul_(77).add_(green, alpha=150).add_(blue, alpha=29) >> 8).byte()


def frame_difference(a: Tensor, b: Tensor) -> Tensor:
    return torch.maximum(a, b).sub_(torch.minimum(a, b))


def alpha_blend(a: Tensor, b: Tensor, m: Tensor) -> Tensor:
    return torch.lerp(b, a, m[..., None])


def gradient_magnitude(x: Tensor) -> Tensor:
    p = functional.pad(x[None], (1, 1, 1, 1), "replicate")[0]
    return torch.hypot(p[2:, 1:-1] - p[:-2, 1:-1], p[1:-1, 2:] - p[1:-1, :-2])


def box_blur(x: Tensor) -> Tensor:
    return x.unfold(0, 9, 1).sum(2).T.unfold(0, 9, 1).sum(2).T / 81


def dilate(x: Tensor) -> Tensor:
    rows = reduce(torch.maximum, [x[u : len(x) - 4 + u] for u in range(5)])
    return reduce(torch.maximum, [rows[:, v : x.shape[1] - 4 + v] for v in range(5)])


def downsample(x: Tensor) -> Tensor:
    return functional.avg_pool2d(x.permute(2, 0, 1)[None], 2)[0].permute(1, 2, 0)


def palette(x: Tensor, table: Tensor) -> Tensor:
    return functional.embedding(x.int(), table)


def channels_first(x: Tensor) -> Tensor:
    return x.permute(0, 3, 1, 2).contiguous()


def integral_image(x: Tensor) -> Tensor:
    return x.cumsum(1).cumsum(0)


def class_softmax(x: Tensor) -> Tensor:
    return x.softmax(1)


def focal_loss(z: Tensor, t: Tensor) -> Tensor:
    p = (z * (2 * t - 1)).sigmoid_()
    return -((1 - p).square_() * p.log()).mean()


def triplet_loss(a: Tensor, p: Tensor, q: Tensor) -> Tensor:
    return (_norms(a - p) - _norms(a - q) + 1).relu().mean()


def cosine_scores(d: Tensor, q: Tensor) -> Tensor:
    return d @ q / (_norms(d) * q.norm())


def cluster_inertia(x: Tensor, c: Tensor) -> Tensor:
    return torch.addmm(c.square().sum(1, keepdim=True), c, x.T, alpha=-2).amin(0).sum() + x.square().sum()


def box_overlap(a: Tensor, b: Tensor) -> Tensor:
    p, q = a.T[:, :, None], b.T.contiguous()
    wide, high = ((torch.minimum(p[c + 2], q[c + 2]) - torch.maximum(p[c], q[c])).relu_() for c in range(2))
    both = wide * high
    return both / ((p[2] - p[0]) * (p[3] - p[1]) + (q[2] - q[0]) * (q[3] - q[1]) - both)


def group_norm(x: Tensor, w: Tensor) -> Tensor:
    return functional.silu(functional.group_norm(x.flatten(1, 2), len(w), w.flatten()), inplace=True).view(x.shape)


def rotary(x: Tensor, angle: Tensor) -> Tensor:
    return (x * angle.cos()).addcmul_(torch.cat([-x[..., 32:], x[..., :32]], 2), angle.sin())


def adam_step(w: Tensor, m: Tensor, v: Tensor, g: Tensor) -> Tensor:
    return w.addcdiv(m.lerp(g, 0.1), (v * 0.999).addcmul_(g, g, value=0.001).sqrt_().add_(1e-8), value=-0.001)


def bilinear_form(u: Tensor, w: Tensor, v: Tensor) -> Tensor:
    return u @ (w @ v)


def pick_features(x: Tensor, at: Tensor) -> Tensor:
    return x.index_select(1, at)


def pick_features_by_gather(x: Tensor, at: Tensor) -> Tensor:
    return x.gather(1, at.expand(len(x), -1))


def haversine(la: Tensor, lo: Tensor, lb: Tensor, lp: Tensor) -> Tensor:
    return 12742 * (((lb - la) / 2).sin() ** 2 + la.cos() * lb.cos() * ((lp - lo) / 2).sin() ** 2).sqrt().asin()


def option_price(s: Tensor, k: Tensor, t: Tensor) -> Tensor:
    spread = 0.3 * t.sqrt()
    d = ((s / k).log() + 0.065 * t) / spread
    return s * torch.special.ndtr(d) - k * (-0.02 * t).exp() * torch.special.ndtr(d - spread)


def poisson_likelihood(k: Tensor, rate: Tensor) -> Tensor:
    return (k * rate.log() - rate - (k + 1).lgamma()).sum()


def power_law(x: Tensor, a: Tensor) -> Tensor:
    return x.pow(a).log1p_()


def unit_normals(a: Tensor, b: Tensor) -> Tensor:
    v = torch.linalg.cross(a, b)
    return v * (_norms(v).square() + 1e-3).rsqrt()[:, None]


def small_transforms(m: Tensor, v: Tensor) -> Tensor:
    return (m @ v[..., None])[..., 0]


def heat_step(u: Tensor) -> Tensor:
    return (0.4 * u).add_(reduce(Tensor.add_, (u.roll(step, axis) for axis in range(3) for step in (1, -1))), alpha=0.1)


def pair_potential(p: Tensor) -> Tensor:
    cubes = torch.pdist(p).square_().add_(1).reciprocal_().pow_(3)
    return cubes @ cubes - cubes.sum()


def trapezoid(f: Tensor, x: Tensor) -> Tensor:
    return (f[:, 1:] + f[:, :-1]) @ (x.diff() / 2)


def table_lookup(x: Tensor, table: Tensor) -> Tensor:
    at = x.long()
    return table.take(at).addcmul_(x.frac(), table.diff().take(at))


def ragged_maximum(start: Tensor, v: Tensor) -> Tensor:
    return torch.segment_reduce(v, "max", offsets=start, unsafe=True, initial=0)


def padded_logsumexp(x: Tensor, n: Tensor) -> Tensor:
    return x.masked_fill(torch.arange(x.shape[1]) >= n[:, None], -torch.inf).logsumexp(1)


def edge_scores(h: Tensor, a: Tensor, b: Tensor) -> Tensor:
    return h.index_select(0, a).mul_(h.index_select(0, b)).sum(1).sigmoid()


def message_passing(h: Tensor, a: Tensor, b: Tensor) -> Tensor:
    return torch.zeros_like(h).index_add_(0, b, h.index_select(0, a))


def group_centring(x: Tensor, g: Tensor, m: Tensor) -> Tensor:
    return x - m.mean(1).take(g)
