"""examples/transformer_torch.py, beside the same model in PyTorch's own ops."""

import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import tdsl
from tests.interop.pytorch.cases import F, needs_the_op, torch

EXAMPLE = Path(__file__).parents[3] / "examples" / "transformer_torch.py"

pytestmark = needs_the_op


def test_the_compiled_block_follows_the_loss_curve_of_plain_pytorch():
    example = runpy.run_path(str(EXAMPLE))

    def model(*kernels):
        torch.manual_seed(0)
        return example["Model"](*kernels)

    plain = model(lambda x, g: F.rms_norm(x, g.shape, g, 1e-6), partial(F.scaled_dot_product_attention, is_causal=True))
    ours = torch.compile(model(), backend="eager", fullgraph=True, dynamic=True)
    with tdsl.config.override(backend="numpy"):
        found, expected = (list(example["train"](each, 8)) for each in (ours, plain))
    np.testing.assert_allclose(found, expected, rtol=1e-4)


@pytest.mark.slow
def test_the_example_learns():
    done = subprocess.run([sys.executable, EXAMPLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout.split()[-1]) < 0.05
