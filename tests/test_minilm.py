"""The MiniLM example: on small random weights against PyTorch, and on the real ones against the recorded output."""

import numpy as np
import pytest

from examples import minilm

WIDTH, INNER, WORDS = 48, 80, 50


def small_weights(random):
    shapes = {f"embeddings.{table}_embeddings": (WORDS, WIDTH) for table in ("word", "position", "token_type")}
    shapes["embeddings.LayerNorm"] = (WIDTH,)
    for layer in (f"encoder.layer.{number}" for number in range(minilm.LAYERS)):
        shapes |= {f"{layer}.attention.{part}": (WIDTH, WIDTH) for part in minilm.ATTENTION[:-1]}
        shapes |= {f"{layer}.intermediate.dense": (INNER, WIDTH), f"{layer}.output.dense": (WIDTH, INNER)}
        shapes |= {f"{layer}.attention.output.LayerNorm": (WIDTH,), f"{layer}.output.LayerNorm": (WIDTH,)}
    weights = {f"{name}.weight": random.normal(len(shape) == 1, 0.1, shape) for name, shape in shapes.items()}
    weights |= {f"{name}.bias": random.normal(0, 0.1, shape[0]) for name, shape in shapes.items()}
    return {name: array.astype(np.float32) for name, array in weights.items()}


def test_the_model_is_pytorchs():
    torch = pytest.importorskip("torch")
    from benchmarks.peers.minilm_in_torch import embeddings

    random = np.random.default_rng(0)
    weights, ids = small_weights(random), random.integers(WORDS, size=(5, 19))
    mask = (np.arange(19) < [[19], [1], [7], [12], [18]]).astype(np.int64)
    doubles = {name: torch.tensor(array).double() for name, array in weights.items()}
    want = embeddings(doubles, torch.tensor(ids), torch.tensor(mask))
    np.testing.assert_allclose(minilm.embeddings(weights, ids, mask), want, atol=1e-5)


@pytest.mark.slow
def test_the_real_weights_give_the_recorded_embeddings():
    pytest.importorskip("huggingface_hub")
    sample = np.load(minilm.HERE / "minilm.npz")
    found = minilm.embeddings(minilm.load_weights(), sample["input_ids"], sample["attention_mask"])
    np.testing.assert_allclose(found, sample["normalized"], atol=1e-4)
