"""Notices a draw from NumPy's or Python's random numbers during a trace, which would keep it for every later call."""

import dis
import pickle
import random
from collections.abc import Callable
from itertools import pairwise
from types import CodeType
from typing import Any

import numpy as np

from tdsl.errors import ProgramError

_MAKERS = ("default_rng", "RandomState", "Random", "SystemRandom")


class Randomness:
    def __init__(self) -> None:
        self._streams: list[tuple[Callable[[], Any], bytes]] = []
        self._makes_unseeded = False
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

    def note_code(self, code: CodeType) -> None:
        """A generator that it makes itself is gone before its state can be compared, so look for `default_rng()`."""
        steps = [each for each in dis.get_instructions(code) if each.opname not in ("PUSH_NULL", "PRECALL")]
        for load, call in pairwise(steps):
            self._makes_unseeded |= load.argval in _MAKERS and (call.opname, call.arg) == ("CALL", 0)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self.note_code(inner)

    def check_unused(self) -> None:
        if self._makes_unseeded or any(pickle.dumps(state()) != first for state, first in self._streams):
            raise ProgramError(
                "a fused function cannot draw NumPy's or Python's random numbers, as each call would repeat them",
                hint="use tdsl.rand, tdsl.randn or dropout, which draw afresh, or pass the numbers in",
            )

    def _follow(self, state: Callable[[], Any]) -> None:
        self._streams.append((state, pickle.dumps(state())))
