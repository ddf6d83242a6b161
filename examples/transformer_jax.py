"""Trains a transformer block to repeat the token from two places back. Each step is one computation of `jax.jit`."""

from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

import tdsl

VOCABULARY, LENGTH, WIDTH, HEADS, DELAY = 16, 12, 32, 2, 2

kernels = tdsl.compile_file(Path(__file__).with_name("transformer.tdsl"))


def first_weights():
    random = np.random.default_rng(0)
    tables = {"words": (VOCABULARY, WIDTH), "places": (LENGTH, WIDTH)}
    matrices = {
        "qkv": (WIDTH, 3 * WIDTH),
        "mix": (WIDTH, WIDTH),
        "up": (WIDTH, 2 * WIDTH),
        "down": (2 * WIDTH, WIDTH),
        "head": (WIDTH, VOCABULARY),
    }
    weights = {name: random.normal(0, 1, shape) for name, shape in tables.items()}
    weights |= {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in matrices.items()}
    return jax.tree.map(np.float32, weights | {"gains": np.ones((3, WIDTH))})


def predict(w, tokens, rms_norm, attention):
    x = w["words"][tokens] + w["places"]
    q, k, v = (rms_norm(x, w["gains"][0]) @ w["qkv"]).reshape(*tokens.shape, 3, HEADS, -1).transpose(2, 0, 3, 1, 4)
    x += attention(q, k, v).transpose(0, 2, 1, 3).reshape(x.shape) @ w["mix"]
    x += jax.nn.gelu(rms_norm(x, w["gains"][1]) @ w["up"]) @ w["down"]
    return rms_norm(x, w["gains"][2]) @ w["head"]


def train(steps, rms_norm=kernels.rms_norm, attention=kernels.attention):
    """The loss at each step of gradient descent with momentum."""

    def loss_of(weights, tokens):
        scores = jax.nn.log_softmax(predict(weights, tokens, rms_norm, attention)[:, DELAY:])
        return -jnp.take_along_axis(scores, tokens[:, :-DELAY, None], -1).mean()

    @partial(jax.jit, donate_argnums=(0, 1))
    def step(weights, momenta, tokens):
        loss, gradients = jax.value_and_grad(loss_of)(weights, tokens)
        momenta = jax.tree.map(lambda momentum, gradient: 0.9 * momentum + gradient, momenta, gradients)
        return jax.tree.map(lambda weight, momentum: weight - 0.2 * momentum, weights, momenta), momenta, loss

    weights, random = first_weights(), np.random.default_rng(1)
    momenta = jax.tree.map(np.zeros_like, weights)
    for _ in range(steps):
        weights, momenta, loss = step(weights, momenta, random.integers(VOCABULARY, size=(32, LENGTH)))
        yield loss.item()


if __name__ == "__main__":
    for number, loss in enumerate(train(100), 1):
        if number % 20 == 0:
            print(f"step {number}: loss {loss:.4f}")
