"""Gradients through PyTorch's autograd, against PyTorch's own, on whatever device the tensors are put."""

import tdsl
from benchmarks.gpu import ROWS
from tests.backends.cuda.schedules import SMALL

DIFFERENTIABLE = [row for row in ROWS if row.name != "nearest_l1"]


def check_gradient(row, device):
    import torch

    from benchmarks.peers import with_torch

    arrays = row.arrays(SMALL)
    ours = {name: torch.tensor(x, device=device, requires_grad=x.dtype.kind == "f") for name, x in arrays.items()}
    theirs = [
        torch.tensor(x, dtype=torch.float64, requires_grad=True) if x.dtype.kind == "f" else torch.tensor(x)
        for x in arrays.values()
    ]
    got, expected = tdsl.compile(row.program, backend="cuda")(**ours), getattr(with_torch, row.name)(*theirs)
    seed = torch.randn(expected.shape, generator=torch.Generator().manual_seed(0))
    got.backward(seed.to(device))
    expected.backward(seed.double())
    for a, b in [(got, expected), *((a.grad, b.grad) for a, b in zip(ours.values(), theirs) if a.requires_grad)]:
        assert a.device.type == device
        torch.testing.assert_close(a.cpu().double(), b, rtol=0, atol=2e-5 * b.abs().max().item())
