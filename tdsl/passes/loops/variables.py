"""Gives the tensors that outlive a stretch their buffers, as a register allocator coalesces copies.

A variable is a set of tensors that take turns in one buffer. Time is a position in the program's text, so a tensor
lives from one time to another, and throughout any loop that reads it and did not make it.
"""

from itertools import product

from tdsl.ir.index import Tensor


class Variables:
    def __init__(self) -> None:
        self._born: dict[Tensor, int] = {}
        self._last_used: dict[Tensor, int] = {}
        self._members: dict[Tensor, list[Tensor]] = {}  # the same list for all those of one variable

    def define(self, tensor: Tensor, time: int, beside: Tensor | None = None) -> None:
        """It is a variable of its own, unless it joins that of `beside`."""
        self._born[tensor] = self._last_used[tensor] = time
        self._members[tensor] = self._members[beside] if beside else []
        self._members[tensor].append(tensor)

    def use(self, tensor: Tensor, time: int) -> None:
        if tensor in self._born:
            self._last_used[tensor] = max(self._last_used[tensor], time)

    def repeat(self, start: int, end: int) -> None:
        """Notes a loop, once all that it uses has been noted."""
        for tensor, born in self._born.items():
            if born < start < self._last_used[tensor]:
                self._last_used[tensor] = end

    def precedes(self, tensor: Tensor, time: int) -> bool:
        return self._born.get(tensor, -1) < time

    def outlives(self, tensor: Tensor, time: int) -> bool:
        return self._last_used[tensor] > time

    def members(self, tensor: Tensor) -> list[Tensor]:
        """Those of its variable. An input has none."""
        return self._members.get(tensor, [])

    def join(self, old: Tensor, new: Tensor, *, is_copy: bool = False) -> bool:
        """Makes their variables one, unless that would overwrite a value that is still needed.

        If `new` is a copy of `old`, the two may be written at the same time.
        """
        ours, theirs = self.members(old), self.members(new)
        if not ours or (old.dtype, old.shape) != (new.dtype, new.shape):
            return False
        if ours is theirs:
            return True
        is_renaming = is_copy and not self.outlives(old, self._born[new])
        if any(self._overlap(a, b) and not (is_renaming and (a, b) == (old, new)) for a, b in product(ours, theirs)):
            return False
        ours += theirs
        self._members |= dict.fromkeys(theirs, ours)
        return True

    def _overlap(self, a: Tensor, b: Tensor) -> bool:
        return self._born[a] <= self._last_used[b] and self._born[b] <= self._last_used[a]
