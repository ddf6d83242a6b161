"""A 1080p frame of bytes, resized with antialiasing and normalised for a model, beside PyTorch's uint8 path."""

from functools import partial

import numpy as np

from benchmarks.inputs import Array, integers
from benchmarks.rows import Function, Row, Suite

SIZE = (224, 224)
MEAN, DEVIATION = 255 * np.float32([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])
MODES = ("bilinear", "bicubic")


def other_levels(got: Array, want: Array) -> str | None:
    """PyTorch's weights have fewer bits than Pillow's and tdsl's, so each pass may round to the next level."""
    levels = np.rint(abs(got - want) * DEVIATION[:, None, None]).max()
    return None if levels <= 2 else f"differs by {levels} levels"


ROWS = [Row(mode, {"frame": integers("1080 1920 3", "256", np.uint8)}, fault=other_levels) for mode in MODES]


def with_tdsl() -> dict[str, Function]:
    import tdsl

    normalise = tdsl.compile("y[c,i,j] = (x[i,j,c] - mean[c]) / deviation[c]")

    def prepare(resize: Function, frame: tdsl.Tensor) -> tdsl.Tensor:
        return normalise(resize(frame, SIZE, antialias=True), MEAN, DEVIATION)

    return {mode: partial(prepare, getattr(tdsl, f"resize_{mode}")) for mode in MODES}


def with_torch() -> dict[str, Function]:
    import torch

    mean, deviation = (torch.tensor(each)[:, None, None] for each in (MEAN, DEVIATION))

    def prepare(mode: str, frame: torch.Tensor) -> torch.Tensor:
        # The view is in the channels-last format, for which PyTorch has its vectorised code.
        resized = torch.nn.functional.interpolate(frame[None].movedim(-1, 1), SIZE, mode=mode, antialias=True)
        return resized[0].to(torch.float32, memory_format=torch.contiguous_format).sub_(mean).div_(deviation)

    return {mode: partial(prepare, mode) for mode in MODES}


SUITE = Suite(ROWS, {"tdsl": with_tdsl, "torch": with_torch}, reference="torch")
