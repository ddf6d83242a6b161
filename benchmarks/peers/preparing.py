"""For a peer that converts its weights once, when a model is loaded, which is not timed."""

from collections.abc import Callable
from typing import Any

from benchmarks.rows import Function


def prepared(load: Callable[..., Function]) -> Function:
    """From a function of the weights that gives a function of `x`, to one of `x` and the weights."""
    last: list[Any] = [None, None]

    def call(x: Any, *weights: Any) -> Any:
        if last[0] is not weights[0]:
            last[:] = weights[0], load(*weights)
        return last[1](x)

    return call
