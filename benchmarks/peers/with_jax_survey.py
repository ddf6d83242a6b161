"""The survey in JAX, for jax.jit."""

from functools import reduce

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.scipy import special

jax.config.update("jax_enable_x64", True)


def standardise(x: Array) -> Array:
    return (x - x.mean(0)) / x.std(0)


def skewness(x: Array) -> Array:
    d = x - x.mean(0)
    return (d**3).mean(0) / (d**2).mean(0) ** 1.5


def nan_mean(x: Array) -> Array:
    return jnp.nanmean(x, 0)


def covariance(x: Array) -> Array:
    d = x - x.mean(0)
    return d.T @ d / (len(x) - 1)


def row_correlation(a: Array, b: Array) -> Array:
    u, v = a - a.mean(1, keepdims=True), b - b.mean(1, keepdims=True)
    return (u * v).sum(1) / jnp.sqrt((u * u).sum(1) * (v * v).sum(1))


def entropy(p: Array) -> Array:
    q = p / p.sum(1, keepdims=True)
    return -(q * jnp.log(q)).sum(1)


def column_argmin(x: Array) -> Array:
    return x.argmin(0)


def histogram(x: Array) -> Array:
    return jnp.bincount((jnp.floor(x * 8) + 32).clip(0, 63).astype(jnp.int32), length=64)


def group_mean(x: Array, g: Array) -> Array:
    return jnp.bincount(g, x, length=1000) / jnp.bincount(g, length=1000)


def confusion(truth: Array, guess: Array) -> Array:
    return jnp.bincount(truth * 21 + guess, length=441).reshape(21, 21)


def moving_average(x: Array) -> Array:
    return lax.reduce_window(x, 0.0, lax.add, (60,), (1,), "VALID") / 60


def rolling_maximum(x: Array) -> Array:
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, 100), (1, 1), "VALID")


def drawdown(p: Array) -> Array:
    return (1 - p / lax.cummax(p, 1)).max(1)


def expanding_mean(x: Array) -> Array:
    return x.cumsum() / jnp.arange(1, len(x) + 1)


def fir_filter(x: Array, w: Array) -> Array:
    return jnp.correlate(x, w)


def fir_filter_by_taps(x: Array, w: Array) -> Array:
    return sum((x[k : len(x) - len(w) + 1 + k] * w[k] for k in range(1, len(w))), x[: 1 - len(w)] * w[0])


def frame_energy(x: Array) -> Array:
    return jnp.log(lax.reduce_window(x * x, 0.0, lax.add, (400,), (160,), "VALID") / 400 + 1e-6)


def zero_crossings(x: Array) -> Array:
    return ((x[:, 1:] < 0) != (x[:, :-1] < 0)).sum(1)


def autocorrelation(x: Array) -> Array:
    return jnp.stack([x[:-40] @ x[lag : lag - 40] for lag in range(40)])


def power_spectrum(z: Array) -> Array:
    return 10 * jnp.log10(z.real**2 + z.imag**2 + 1e-3)


def cross_spectrum(a: Array, b: Array) -> Array:
    return abs((a * b.conj()).mean(0))


def greyscale(x: Array) -> Array:
    red, green, blue = (x[..., c].astype(jnp.uint16) for c in range(3))
    return ((77 * red + 150 * green + 29 * blue) >> 8).astype(jnp.uint8)


def frame_difference(a: Array, b: Array) -> Array:
    return jnp.maximum(a, b) - jnp.minimum(a, b)


def alpha_blend(a: Array, b: Array, m: Array) -> Array:
    return m[..., None] * a + (1 - m[..., None]) * b


def gradient_magnitude(x: Array) -> Array:
    p = jnp.pad(x, 1, "edge")
    return jnp.sqrt((p[2:, 1:-1] - p[:-2, 1:-1]) ** 2 + (p[1:-1, 2:] - p[1:-1, :-2]) ** 2)


def box_blur(x: Array) -> Array:
    rows = lax.reduce_window(x, 0.0, lax.add, (9, 1), (1, 1), "VALID")
    return lax.reduce_window(rows, 0.0, lax.add, (1, 9), (1, 1), "VALID") / 81


def dilate(x: Array) -> Array:
    return lax.reduce_window(x, jnp.uint8(0), lax.max, (5, 5), (1, 1), "VALID")


def downsample(x: Array) -> Array:
    return (x[::2, ::2] + x[::2, 1::2] + x[1::2, ::2] + x[1::2, 1::2]) / 4


def palette(x: Array, table: Array) -> Array:
    return table[x]


def channels_first(x: Array) -> Array:
    return x.transpose(0, 3, 1, 2)


def integral_image(x: Array) -> Array:
    return x.cumsum(1).cumsum(0)


def class_softmax(x: Array) -> Array:
    return jax.nn.softmax(x, 1)


def focal_loss(z: Array, t: Array) -> Array:
    p = jax.nn.sigmoid(jnp.where(t > 0, z, -z))
    return -((1 - p) ** 2 * jnp.log(p)).mean()


def triplet_loss(a: Array, p: Array, q: Array) -> Array:
    return jax.nn.relu(jnp.linalg.norm(a - p, axis=1) - jnp.linalg.norm(a - q, axis=1) + 1).mean()


def cosine_scores(d: Array, q: Array) -> Array:
    return d @ q / jnp.sqrt((d * d).sum(1) * (q @ q))


def cluster_inertia(x: Array, c: Array) -> Array:
    return ((x[:, None] - c) ** 2).sum(2).min(1).sum()


def cluster_inertia_by_product(x: Array, c: Array) -> Array:
    return ((c * c).sum(1)[:, None] - 2 * c @ x.T).min(0).sum() + (x * x).sum()


def box_overlap(a: Array, b: Array) -> Array:
    p, q = a.T[:, :, None], b.T
    wide, high = (jax.nn.relu(jnp.minimum(p[c + 2], q[c + 2]) - jnp.maximum(p[c], q[c])) for c in range(2))
    both = wide * high
    return both / ((p[2] - p[0]) * (p[3] - p[1]) + (q[2] - q[0]) * (q[3] - q[1]) - both)


def group_norm(x: Array, w: Array) -> Array:
    d = x - x.mean((2, 3), keepdims=True)
    return jax.nn.silu(d * lax.rsqrt(jnp.square(d).mean((2, 3), keepdims=True) + 1e-5) * w[..., None])


def rotary(x: Array, angle: Array) -> Array:
    return x * jnp.cos(angle) + jnp.concatenate([-x[..., 32:], x[..., :32]], 2) * jnp.sin(angle)


def adam_step(w: Array, m: Array, v: Array, g: Array) -> Array:
    return w - 0.001 * (0.9 * m + 0.1 * g) / (jnp.sqrt(0.999 * v + 0.001 * g * g) + 1e-8)


def bilinear_form(u: Array, w: Array, v: Array) -> Array:
    return u @ (w @ v)


def pick_features(x: Array, at: Array) -> Array:
    return x[:, at]


def haversine(la: Array, lo: Array, lb: Array, lp: Array) -> Array:
    return 12742 * jnp.arcsin(
        jnp.sqrt(jnp.sin((lb - la) / 2) ** 2 + jnp.cos(la) * jnp.cos(lb) * jnp.sin((lp - lo) / 2) ** 2)
    )


def option_price(s: Array, k: Array, t: Array) -> Array:
    spread = 0.3 * jnp.sqrt(t)
    d = (jnp.log(s / k) + 0.065 * t) / spread
    return s * special.ndtr(d) - k * jnp.exp(-0.02 * t) * special.ndtr(d - spread)


def poisson_likelihood(k: Array, rate: Array) -> Array:
    return (k * jnp.log(rate) - rate - special.gammaln(k + 1)).sum()


def power_law(x: Array, a: Array) -> Array:
    return jnp.log1p(x**a)


def unit_normals(a: Array, b: Array) -> Array:
    v = jnp.cross(a, b)
    return v / jnp.sqrt((v * v).sum(1, keepdims=True) + 1e-3)


def small_transforms(m: Array, v: Array) -> Array:
    return jnp.einsum("nij,nj->ni", m, v)


def small_transforms_by_sum(m: Array, v: Array) -> Array:
    return (m * v[:, None]).sum(2)


def heat_step(u: Array) -> Array:
    return 0.4 * u + 0.1 * reduce(jnp.add, (jnp.roll(u, step, axis) for axis in range(3) for step in (1, -1)))


def pair_potential(p: Array) -> Array:
    cubes = 1 / sum(((p[:, None, c] - p[:, c]) ** 2 for c in range(3)), jnp.ones(())) ** 3
    return jnp.tril(cubes * cubes - cubes, -1).sum()


def trapezoid(f: Array, x: Array) -> Array:
    return jnp.trapezoid(f, x)


def table_lookup(x: Array, table: Array) -> Array:
    at = x.astype(jnp.int32)
    return table[at] + (x - at) * (table[at + 1] - table[at])


def ragged_maximum(start: Array, v: Array) -> Array:
    rows = jnp.repeat(jnp.arange(len(start) - 1), jnp.diff(start), total_repeat_length=len(v))
    return jnp.maximum(jax.ops.segment_max(v, rows, len(start) - 1, indices_are_sorted=True), 0)


def padded_logsumexp(x: Array, n: Array) -> Array:
    return special.logsumexp(x, 1, where=jnp.arange(x.shape[1]) < n[:, None])


def edge_scores(h: Array, a: Array, b: Array) -> Array:
    return jax.nn.sigmoid((h[a] * h[b]).sum(1))


def message_passing(h: Array, a: Array, b: Array) -> Array:
    return jax.ops.segment_sum(h[a], b, len(h))


def group_centring(x: Array, g: Array, m: Array) -> Array:
    return x - m.mean(1)[g]
