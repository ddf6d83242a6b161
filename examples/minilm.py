"""Sentence embeddings from all-MiniLM-L6-v2, computed by tdsl alone. Needs `pip install huggingface_hub`.

The weights are the Sentence Transformers project's (Apache-2.0), and are downloaded on first use.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

import tdsl

HERE = Path(__file__).parent
LAYERS = 6
ATTENTION = ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm")
FEED_FORWARD = ("intermediate.dense", "output.dense", "output.LayerNorm")

model = tdsl.compile_file(HERE / "minilm.tdsl")


def load_weights() -> dict[str, np.ndarray]:
    from huggingface_hub import hf_hub_download

    return load_file(hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "model.safetensors"))


def embeddings(weights: Mapping[str, np.ndarray], ids: np.ndarray, mask: np.ndarray) -> np.ndarray:
    def of(prefix: str, parts: tuple[str, ...]) -> list[np.ndarray]:
        return [weights[f"{prefix}.{part}.{kind}"] for part in parts for kind in ("weight", "bias")]

    tables = [weights[f"embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")]
    x = model.embed(ids, *tables, *of("embeddings", ("LayerNorm",)))
    for layer in range(LAYERS):
        x = model.self_attention(x, mask, *of(f"encoder.layer.{layer}.attention", ATTENTION))
        x = model.feed_forward(x, *of(f"encoder.layer.{layer}", FEED_FORWARD))
    return model.pool(x, mask)


if __name__ == "__main__":
    sample = np.load(HERE / "minilm.npz")
    found = embeddings(load_weights(), sample["input_ids"], sample["attention_mask"])
    print("cosine similarities of the six sentences:", (found @ found.T).round(2), sep="\n")
    print(f"largest difference from the reference: {abs(found - sample['normalized']).max():.1e}")
