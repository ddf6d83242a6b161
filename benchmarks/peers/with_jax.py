"""The forward rows in JAX, for jax.jit."""

import jax
import jax.numpy as jnp
from jax import Array, lax


def mean_pool(h: Array, m: Array) -> Array:
    weights = m.astype(h.dtype)
    return jnp.einsum("bse,bs->be", h, weights) / weights.sum(1, keepdims=True)


def mean_pool_by_broadcasting(h: Array, m: Array) -> Array:
    weights = m.astype(h.dtype)[:, :, None]
    return (h * weights).sum(1) / weights.sum(1)


def embed_one(h: Array, m: Array) -> Array:
    p = mean_pool(h, m)
    return p / jnp.linalg.norm(p, axis=1, keepdims=True)


def layer_norm(x: Array, g: Array, c: Array) -> Array:
    centred = x - x.mean(1, keepdims=True)
    return centred * lax.rsqrt(jnp.square(centred).mean(1, keepdims=True) + 1e-5) * g + c


def softmax(x: Array) -> Array:
    return jax.nn.softmax(x)


def bias_gelu(x: Array, c: Array) -> Array:
    # jax.nn.gelu goes through erfc, which costs more.
    z = x + c
    return 0.5 * z * (1 + lax.erf(z * 0.7071067811865476))


def cross_entropy(x: Array, y: Array) -> Array:
    return jax.nn.logsumexp(x, 1) - jnp.take_along_axis(x, y[:, None], 1)[:, 0]


def nearest_l1(a: Array, b: Array) -> Array:
    return jnp.abs(a[:, None] - b).sum(2).argmin(1)


def gaussian_sum(x: Array, y: Array, w: Array) -> Array:
    return jnp.exp((2 * x) @ y.T - jnp.square(x).sum(1, keepdims=True) - jnp.square(y).sum(1)) @ w


def gaussian_sum_by_broadcasting(x: Array, y: Array, w: Array) -> Array:
    squares = sum(jnp.square(xk[:, None] - yk) for xk, yk in zip(x.T, y.T, strict=True))
    return (jnp.exp(-squares) * w).sum(1)


def hamming(q: Array, d: Array) -> Array:
    return lax.population_count(q.view(jnp.uint32)[:, None] ^ d.view(jnp.uint32)).sum(2)


def laplacian(x: Array) -> Array:
    return x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:] - 4 * x[1:-1, 1:-1]


def depthwise(x: Array, w: Array) -> Array:
    # On a CPU, XLA's grouped convolution is far slower than nine fused slices.
    height, width = x.shape[1] - 2, x.shape[2] - 2
    first, *rest = (x[:, r : r + height, s : s + width] * w[r, s] for r in range(3) for s in range(3))
    return sum(rest, first)


def embedding_bag(table: Array, ids: Array) -> Array:
    return table[ids].mean(1)


def segment_sum(x: Array, seg: Array) -> Array:
    return jax.ops.segment_sum(x, seg, num_segments=1024)


def linear_scan(a: Array, x: Array) -> Array:
    def step(h: Array, now: tuple[Array, Array]) -> tuple[Array, Array]:
        h = now[0] * h + now[1]
        return h, h

    _, states = lax.scan(step, jnp.zeros_like(x[:, 0]), (a.swapaxes(0, 1), x.swapaxes(0, 1)))
    return states.swapaxes(0, 1)


def image_normalize(img: Array, mu: Array, sd: Array) -> Array:
    return ((img / 255 - mu) / sd).transpose(0, 3, 1, 2)


def image_normalize_by_moving_bytes(img: Array, mu: Array, sd: Array) -> Array:
    return (img.transpose(0, 3, 1, 2) / 255 - mu[:, None, None]) / sd[:, None, None]


def linear_relu(x: Array, w: Array, c: Array) -> Array:
    return jax.nn.relu(x @ w.T + c)


def maxsim(q: Array, d: Array) -> Array:
    return (d @ q.T).max(1).sum(1)


def attention(q: Array, k: Array, v: Array) -> Array:
    return jax.nn.softmax((q / 8) @ k.mT) @ v
