"""The MiniLM example, 32 sentences of 128 tokens, beside the same model in PyTorch. It downloads the weights."""

from functools import cache, partial

from benchmarks.inputs import Array, integers, mask
from benchmarks.rows import Function, Row, Suite

ROWS = [
    Row(
        "minilm",
        {"ids": integers("b s", below="30522"), "mask": mask("b s")},
        {"b": 32, "s": 128},
        flops=lambda b, s: 6 * b * s * 2 * (12 * 384**2 + 2 * s * 384),
        tolerance=1e-3,  # the reference is float32 too
    )
]


@cache
def weights() -> dict[str, Array]:
    from examples import minilm

    return minilm.load_weights()


def with_tdsl() -> dict[str, Function]:
    from examples import minilm

    return {"minilm": lambda ids, mask: minilm.embeddings(weights(), ids.numpy(), mask.numpy())}


def with_torch() -> dict[str, Function]:
    import torch

    from benchmarks.peers.minilm_in_torch import embeddings

    return {"minilm": partial(embeddings, {name: torch.from_numpy(array) for name, array in weights().items()})}


SUITE = Suite(ROWS, {"tdsl": with_tdsl, "torch": with_torch}, reference="torch")
