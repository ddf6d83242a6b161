"""Notices a draw from NumPy's or Python's random numbers during a trace, which would keep it for every later call."""

import pickle
import random
import threading
from collections.abc import Callable, Iterator
from types import BuiltinMethodType
from typing import Any

import numpy as np

from tdsl.errors import ProgramError

_LONGEST_SEED = 2**96  # the system gives a generator 128 bits, and people give it fewer


class Randomness:
    def __init__(self) -> None:
        self._streams: list[tuple[Callable[[], Any], bytes]] = []
        self._outer: set[int] = set()  # the ids of the generators that exist outside the function
        self._has_unseeded_generator = self._has_iterator = False
        self._shared = [(state, pickle.dumps(state())) for state in (random.getstate, np.random.get_state)]

    def note(self, value: Any) -> None:
        """Something that the function can see."""
        value = value.__self__ if isinstance(value, BuiltinMethodType) else value
        if value is random or value is np.random:
            self._streams += self._shared
        elif isinstance(value, np.random.Generator):
            self._outer.add(id(value))
            self._follow(lambda: value.bit_generator.state)
        elif isinstance(value, np.random.RandomState):
            self._follow(lambda: value.get_state(legacy=False))
        elif type(value) is random.Random:
            self._follow(value.getstate)
        elif isinstance(value, Iterator) and not hasattr(value, "write"):
            self._has_iterator = True

    def note_local(self, value: Any) -> None:
        """`default_rng(seed)` is unseeded only if `seed` turns out to be None."""
        if isinstance(value, np.random.Generator) and id(value) not in self._outer:
            seed = getattr(value.bit_generator.seed_seq, "entropy", None)
            self._has_unseeded_generator |= type(seed) is int and seed > _LONGEST_SEED

    def check_unused(self, draws_unseen: bool, mentions: Callable[..., bool]) -> None:
        """A generator that the function makes itself is gone before its state can be compared."""
        if self._has_iterator and mentions("next"):
            message = "a fused function cannot take the next item of an iterator, as each call would repeat it"
            raise ProgramError(message, hint="call next() outside, and pass the item in")
        # Another thread may have drawn from the shared streams meanwhile.
        streams = self._streams + (self._shared if threading.active_count() == 1 or mentions("random", "rvs") else [])
        if draws_unseen or self._has_unseeded_generator or any(pickle.dumps(now()) != first for now, first in streams):
            raise ProgramError(
                "a fused function cannot draw another library's random numbers, as each call would repeat them",
                hint="use tdsl.rand, tdsl.randn or dropout, which draw afresh, or pass the numbers in",
            )

    def _follow(self, state: Callable[[], Any]) -> None:
        self._streams.append((state, pickle.dumps(state())))
