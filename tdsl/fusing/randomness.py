"""Notices a draw from NumPy's or Python's random numbers during a trace, which would keep it for every later call."""

import pickle
import random
import threading
from collections.abc import Callable, Iterator
from types import BuiltinMethodType
from typing import Any

import numpy as np

from tdsl.errors import ProgramError, Span

_INSTEAD = "use tdsl.rand, tdsl.randn or dropout, which draw afresh, or pass the numbers in"


class Randomness:
    def __init__(self) -> None:
        self._streams: list[tuple[Callable[[], Any], bytes]] = []
        self._has_iterator = False
        self._shared = [(state, pickle.dumps(state())) for state in (random.getstate, np.random.get_state)]

    def note(self, value: Any) -> None:
        """Something that the function can see."""
        value = value.__self__ if isinstance(value, BuiltinMethodType) else value
        if value is random or value is np.random:
            self._streams += self._shared
        elif isinstance(value, np.random.Generator):
            self._follow(lambda: value.bit_generator)
        elif isinstance(value, np.random.RandomState):
            self._follow(lambda: value.get_state(legacy=False))
        elif type(value) is random.Random:
            self._follow(value.getstate)
        elif isinstance(value, Iterator) and not hasattr(value, "write"):
            self._has_iterator = True

    def check_unused(self, draws_unseen: bool, mentions: Callable[..., bool], seeding: list[Span | None]) -> None:
        """`seeding` has the lines that seeded a generator from the system."""
        if seeding:
            message = "a fused function cannot seed a generator from the system, as each call would repeat its numbers"
            raise ProgramError(message, seeding[0], hint=f"{_INSTEAD}; for fixed ones, np.random.default_rng(0)")
        if self._has_iterator and mentions("next"):
            message = "a fused function cannot take the next item of an iterator, as each call would repeat it"
            raise ProgramError(message, hint="call next() outside, and pass the item in")
        # Another thread may have drawn from the shared streams meanwhile.
        streams = self._streams + (self._shared if threading.active_count() == 1 or mentions("random", "rvs") else [])
        if draws_unseen or any(pickle.dumps(now()) != first for now, first in streams):
            raise ProgramError(
                "a fused function cannot draw another library's random numbers, as each call would repeat them",
                hint=_INSTEAD,
            )

    def _follow(self, state: Callable[[], Any]) -> None:
        self._streams.append((state, pickle.dumps(state())))
