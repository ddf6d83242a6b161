"""The releases of PyTorch in which a kernel is an op. In the others it runs eagerly, through public API alone."""

import torch

from tdsl.errors import ArgumentError

# The op needs private API, and a change in that can give zeros for a derivative. Before extending the
# range, run tests/interop/pytorch on its new end.
KNOWN = ("2.13", "2.14", "2.15", "2.16")
IS_KNOWN = ".".join(torch.__version__.split(".")[:2]) in KNOWN

WHY_NO_OP = f"tdsl's kernels are ops in PyTorch {KNOWN[0]} to {KNOWN[-1]}, and this is {torch.__version__}"


def refusal(name: str) -> ArgumentError:
    return ArgumentError(
        f"{name} is being traced or transformed, but {WHY_NO_OP}",
        hint="install one of those, or a later tdsl; plain calls and their gradients work in this one too",
    )
