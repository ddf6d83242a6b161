import json

import numpy as np
import pytest

import tdsl

pytestmark = pytest.mark.builds

PROGRAM = "y[i] = k * sum_j sin(x[i,j])"


def test_it_compiles_a_call_and_its_backward_passes_without_the_inputs_memory(shell, folder):
    with tdsl.config.override(cache_dir=folder / "cache"):
        built = json.loads(shell(f"build '{PROGRAM}' x=random:1000000x1000000 k=2.0 --json").stdout)
        assert built == {"kernels": 1, "cpu": "native", "folder": str(folder / "cache")}
        assert "kernels ready" in shell(f"build '{PROGRAM}' x=zeros:20x30 k=2.0 --gradients").stdout
        with tdsl.config.override(build="never", backend="cython"):  # a miss would raise
            kernel, x = tdsl.compile(PROGRAM), np.zeros((50, 60), np.float32)
            assert (kernel.vjp(np.ones(50, np.float32), {"x": x, "k": 3.0})["x"] == 3).all()
            t = tdsl.tensor(x, requires_grad=True)
            kernel(k=3.0, x=t).backward(np.ones(50, np.float32))
            assert (t.grad.numpy() == 3).all()


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("x=ones:2x2 k=1 --backend numpy", "not for numpy"),
        ("x=ones:2x2 k=1 --wrt z", "z"),
        ("x=[[1]] k=1 --gradients", "float"),
    ],
)
def test_it_refuses_what_it_cannot_build(shell, line, says):
    assert says in shell(f"build '{PROGRAM}' {line}", status=1).stderr
