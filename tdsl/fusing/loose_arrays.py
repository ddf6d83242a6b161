"""NumPy arrays that reach an op from no variable that the trace knows, such as the result of `np.arange(3)`."""

import weakref
from types import SimpleNamespace

import numpy as np


class LooseArray:
    """If its memory outlives the trace, someone holds it and may change it. Otherwise it is a constant."""

    def __init__(self, array: np.ndarray) -> None:
        self.snapshot = array.copy()
        owner = array
        while isinstance(owner.base, np.ndarray):
            owner = owner.base
        self._owner, self._interface = weakref.ref(owner), array.__array_interface__
        self._borrowed = None if owner.base is None else owner  # from a file or another library, which may change it

    def survivor(self) -> np.ndarray | None:
        """The same view of the same memory, if that still exists."""
        owner = self._owner()
        if owner is None or self.snapshot.dtype.kind == "T":
            return None
        return np.asarray(SimpleNamespace(__array_interface__=self._interface, owner=owner)).view(self.snapshot.dtype)
