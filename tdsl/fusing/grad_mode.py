"""Lets `torch.no_grad()` inside a traced function stop gradients, as it does without `fuse`."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any


def is_torch_recording() -> bool:
    return "torch" not in sys.modules or bool(sys.modules["torch"].is_grad_enabled())


def torch_recording(is_on: bool) -> AbstractContextManager[Any]:
    return nullcontext() if is_on == is_torch_recording() else sys.modules["torch"].set_grad_enabled(is_on)
