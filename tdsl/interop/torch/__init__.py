"""Kernels on PyTorch tensors."""

import torch  # noqa: F401  # first, because it runs the hook that imports `registration`, and so the other modules
