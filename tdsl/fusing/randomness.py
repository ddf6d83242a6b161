"""Notices a draw from NumPy's or Python's random numbers during a trace, which would keep it for every later call."""

import pickle
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from tdsl.errors import ProgramError


class Randomness:
    def __init__(self) -> None:
        self._streams: list[tuple[Callable[[], Any], bytes]] = []
        self._follow(random.getstate)
        self._follow(np.random.get_state)

    def note(self, value: Any) -> None:
        """Something that the function can see."""
        if isinstance(value, np.random.Generator):
            self._follow(lambda: value.bit_generator.state)
        elif isinstance(value, np.random.RandomState):
            self._follow(lambda: value.get_state(legacy=False))
        elif type(value) is random.Random:
            self._follow(value.getstate)

    def check_unused(self, makes_unseeded_generator: bool) -> None:
        """A generator that the function makes itself is gone before its state can be compared."""
        if makes_unseeded_generator or any(pickle.dumps(state()) != first for state, first in self._streams):
            raise ProgramError(
                "a fused function cannot draw NumPy's or Python's random numbers, as each call would repeat them",
                hint="use tdsl.rand, tdsl.randn or dropout, which draw afresh, or pass the numbers in",
            )

    def _follow(self, state: Callable[[], Any]) -> None:
        self._streams.append((state, pickle.dumps(state())))
