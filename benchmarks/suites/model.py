"""The MiniLM example, on one sentence and on a batch, beside PyTorch and ONNX Runtime. It downloads the weights."""

from functools import cache, partial

from benchmarks.inputs import Array, integers, mask
from benchmarks.rows import Function, Row, Suite

SIZES = {"one_sentence": {"b": 1, "s": 32}, "minilm": {"b": 32, "s": 128}}

ROWS = [
    Row(
        name,
        {"ids": integers("b s", below="30522"), "mask": mask("b s")},
        sizes,
        flops=lambda b, s: 6 * b * s * 2 * (12 * 384**2 + 2 * s * 384),
        tolerance=1e-3,  # the reference is float32 too
    )
    for name, sizes in SIZES.items()
]


@cache
def weights() -> dict[str, Array]:
    from examples import minilm

    return minilm.load_weights()


def with_tdsl() -> dict[str, Function]:
    from examples import minilm

    return dict.fromkeys(SIZES, lambda ids, mask: minilm.embeddings(weights(), ids.numpy(), mask.numpy()))


def with_torch() -> dict[str, Function]:
    import torch

    from benchmarks.peers.minilm_in_torch import embeddings

    return dict.fromkeys(SIZES, partial(embeddings, {name: torch.from_numpy(x) for name, x in weights().items()}))


def with_onnxruntime() -> dict[str, Function]:
    from benchmarks.peers.minilm_in_onnx import embeddings

    return dict.fromkeys(SIZES, embeddings)


SUITE = Suite(ROWS, {"tdsl": with_tdsl, "torch": with_torch, "onnxruntime": with_onnxruntime}, reference="torch")
