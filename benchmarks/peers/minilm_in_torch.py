"""MiniLM with PyTorch's own fused ops."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

HEADS = 12


@torch.inference_mode()
def embeddings(weights: Mapping[str, Tensor], ids: Tensor, mask: Tensor) -> Tensor:
    def linear(x: Tensor, name: str) -> Tensor:
        return functional.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def norm(x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-12)

    x = weights["embeddings.word_embeddings.weight"][ids] + weights["embeddings.token_type_embeddings.weight"][0]
    x = norm(x + weights["embeddings.position_embeddings.weight"][: ids.shape[1]], "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(6)):
        q, k, v = (
            linear(x, f"{layer}.attention.self.{part}").unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        context = functional.scaled_dot_product_attention(q, k, v, mask.bool()[:, None, None]).transpose(1, 2)
        x = norm(
            linear(context.flatten(2), f"{layer}.attention.output.dense") + x, f"{layer}.attention.output.LayerNorm"
        )
        wide = functional.gelu(linear(x, f"{layer}.intermediate.dense"))
        x = norm(linear(wide, f"{layer}.output.dense") + x, f"{layer}.output.LayerNorm")
    return functional.normalize((x * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
