"""The further rows in JAX, for jax.jit."""

import jax
import jax.numpy as jnp
from jax import Array, lax

jax.config.update("jax_enable_x64", True)


def gravity(p: Array, m: Array) -> Array:
    d = [p[None, :, c] - p[:, None, c] for c in range(3)]
    squares = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + 0.01
    pull = m / (squares * jnp.sqrt(squares))
    return jnp.stack([(each * pull).sum(1) for each in d], 1)


def int8_scores(q: Array, d: Array, scale: Array) -> Array:
    return jnp.matmul(q, d.T, preferred_element_type=jnp.int32).astype(scale.dtype) * scale


def int8_scores_by_floats(q: Array, d: Array, scale: Array) -> Array:
    return q.astype(scale.dtype) @ d.astype(scale.dtype).T * scale


def residual_rms(x: Array, r: Array, g: Array) -> Array:
    z = x.astype(jnp.float32) + r
    return (z * lax.rsqrt(jnp.square(z).mean(1, keepdims=True) + 1e-6) * g).astype(x.dtype)


def sparse_product(start: Array, value: Array, column: Array, x: Array) -> Array:
    rows = jnp.repeat(jnp.arange(len(x), dtype=start.dtype), jnp.diff(start), total_repeat_length=len(value))
    return jax.ops.segment_sum(value * x[column], rows, len(x), indices_are_sorted=True)


def batch_norm(x: Array, g: Array, b: Array) -> Array:
    centred = x - x.mean((0, 2, 3), keepdims=True)
    scale = g * lax.rsqrt(jnp.square(centred).mean((0, 2, 3)) + 1e-5)
    return jax.nn.relu(centred * scale[:, None, None] + b[:, None, None])


def time_warping(a: Array, b: Array) -> Array:
    """A scan over rows of a scan over cells, for all pairs at once."""
    edge = jnp.full(len(a), jnp.inf, a.dtype)

    def cell(left: Array, given: tuple[Array, Array]) -> tuple[Array, Array]:
        cost, above = given
        return (cost + jnp.minimum(left, above),) * 2

    def row(previous: Array, point: Array) -> tuple[Array, None]:
        _, cells = lax.scan(cell, edge, (abs(point - b.T), jnp.minimum(previous[:-1], previous[1:])))
        return jnp.concatenate([edge[None], cells]), None

    first = jnp.full((b.shape[1] + 1, len(a)), jnp.inf, a.dtype).at[0].set(0)
    return lax.scan(row, first, a.T)[0][-1]
