"""Counts of the instructions that the interpreter executes, so that tests can measure work without a clock."""

import ctypes
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class CountedOperation(NamedTuple):
    """A handler, and the bits of each of its operands that is a constant or a vector of one constant."""

    handler: str
    constants: tuple[int | None, ...]


class Profile:
    """A counter for each basic block. Bytecode that is encoded with it adds to them, so it must run on one thread."""

    def __init__(self) -> None:
        self._blocks: list[tuple[ctypes.c_int64, Sequence[CountedOperation]]] = []

    def counter_for(self, block: Sequence[CountedOperation]) -> int:
        """The address of a new counter, which lasts as long as the profile."""
        counter = ctypes.c_int64()
        self._blocks.append((counter, block))
        return ctypes.addressof(counter)

    def take(self) -> Counter[CountedOperation]:
        """How often each operation has run since this was last asked."""
        counts: Counter[CountedOperation] = Counter()
        for counter, block in self._blocks:
            if counter.value:
                for operation in block:
                    counts[operation] += counter.value
                counter.value = 0
        return counts
