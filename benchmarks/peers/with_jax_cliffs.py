"""The rows of `cliffs` that are held to JAX."""

from jax import Array


def min_max_scaling(x: Array) -> Array:
    low, high = x.min(0), x.max(0)
    return (x - low) / (high - low)


def strided(x: Array) -> Array:
    return x[:, ::2] * 2 + 1


def reversed_rows(x: Array) -> Array:
    return x[:, ::-1] * 2 + 1


def pick_columns(x: Array, at: Array) -> Array:
    return x[:, at]
