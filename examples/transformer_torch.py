"""Trains a transformer block to repeat the token from two places back, as one graph of `torch.compile`."""

from pathlib import Path

import torch
from torch import nn

import tdsl

VOCABULARY, LONGEST, WIDTH, HEADS, DELAY = 16, 12, 32, 2, 2

kernels = tdsl.compile_file(Path(__file__).with_name("transformer.tdsl"))


class Model(nn.Module):
    def __init__(self, rms_norm=kernels.rms_norm, attention=kernels.attention):
        super().__init__()
        self.rms_norm, self.attention = rms_norm, attention
        self.words, self.places = nn.Embedding(VOCABULARY, WIDTH), nn.Parameter(torch.randn(LONGEST, WIDTH))
        self.gains = nn.Parameter(torch.ones(3, WIDTH))
        self.qkv, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.feed_forward = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH))
        self.head = nn.Linear(WIDTH, VOCABULARY)

    def forward(self, tokens):
        x = self.words(tokens) + self.places[: tokens.shape[1]]
        q, k, v = self.qkv(self.rms_norm(x, self.gains[0])).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        x = x + self.mix(self.attention(q, k, v).transpose(1, 2).flatten(2))
        x = x + self.feed_forward(self.rms_norm(x, self.gains[1]))
        return self.head(self.rms_norm(x, self.gains[2]))


def train(model, steps):
    """The loss at each step. Each batch has a length of its own."""
    optimiser, random = torch.optim.Adam(model.parameters(), lr=0.01), torch.Generator().manual_seed(0)
    for step in range(steps):
        tokens = torch.randint(VOCABULARY, (32, LONGEST - step % 4), generator=random)
        loss = nn.functional.cross_entropy(model(tokens)[:, DELAY:].flatten(0, 1), tokens[:, :-DELAY].flatten())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        yield loss.item()


if __name__ == "__main__":
    torch.manual_seed(0)
    for step, loss in enumerate(train(torch.compile(Model(), fullgraph=True, dynamic=True), 100), 1):
        if step % 20 == 0:
            print(f"step {step}: loss {loss:.4f}")
