"""Forward plus backward of programs whose pairwise matrix is far larger than their inputs, beside PyTorch."""

from dataclasses import replace

from benchmarks.inputs import integers, normal, scaled
from benchmarks.rows import Function, Row, Suite
from benchmarks.suites import forward, masks


def attention(name: str, heads: int, tokens: int) -> Row:
    row = forward.SUITE.row("attention")
    sizes = {"h": heads, "i": tokens, "j": tokens, "d": 64}
    return Row(name, row.inputs, sizes, row.program, flops=lambda h, i, j, d: 14 * h * i * j * d)


ROWS = [
    Row(
        "contrastive",
        {"a": scaled("n d", 0.3), "b": scaled("n d", 0.3)},
        {"n": 5000, "d": 128},
        "y = mean_i(logsumexp_j(sum_d a[i,d]*b[j,d]) - sum_d a[i,d]*b[i,d])",
        flops=lambda n, d: 6 * n * n * d,
    ),
    Row(
        "symmetric_contrastive",
        {"a": scaled("n d", 0.3), "b": scaled("n d", 0.3)},
        {"n": 5000, "d": 128},
        """
        s[i,j] = sum_d a[i,d]*b[j,d]
        y = mean_i(logsumexp_j(s[i,j]) - s[i,i]) + mean_j(logsumexp_i(s[i,j]) - s[j,j])
        """,
        flops=lambda n, d: 6 * n * n * d,
    ),
    Row(
        "linear_cross_entropy",
        {"x": normal("n e"), "w": scaled("v e", 0.1), "t": integers("n", below="v")},
        {"n": 1024, "v": 32000, "e": 256},
        "z[n,v] = sum_e x[n,e]*w[v,e]; loss = mean_n(logsumexp_v(z[n,v]) - z[n,t[n]])",
        flops=lambda n, v, e: 6 * n * v * e,
    ),
    attention("attention", heads=12, tokens=512),
    attention("long_attention", heads=4, tokens=2048),
    replace(
        masks.attention("causal_attention", masks.CAUSAL, 4, 2048, keys=1024), flops=lambda h, n, d: 7 * h * n * n * d
    ),
]


def with_torch() -> dict[str, Function]:
    import torch
    from torch.nn.functional import cross_entropy

    from benchmarks.peers.with_torch import attention
    from benchmarks.peers.with_torch_masks import causal

    def matched(scores: torch.Tensor) -> torch.Tensor:
        return cross_entropy(scores, torch.arange(len(scores)))

    def symmetric_contrastive(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        scores = a @ b.T
        return matched(scores) + matched(scores.T)

    return {
        "contrastive": lambda a, b: matched(a @ b.T),
        "symmetric_contrastive": symmetric_contrastive,
        "linear_cross_entropy": lambda x, w, t: cross_entropy(x @ w.T, t),
        "attention": attention,
        "long_attention": attention,
        "causal_attention": causal,
    }


SUITE = Suite([replace(row, gradients=True) for row in ROWS], {"torch": with_torch}, reference="torch")
