"""The memory that a tensor and its views share, and its history."""

from tdsl.backends.protocol import Array
from tdsl.tensors.placement import region_of
from tdsl.tensors.tape import Edge, Version, reading


class Storage:
    """`array` is the whole that the views were taken from, and `edge` the history of its present values.

    A detached tensor has a storage of its own, with the same `version`.
    """

    __slots__ = ("array", "edge", "version")

    def __init__(self, array: Array, edge: Edge | None, version: Version) -> None:
        self.array, self.edge, self.version = array, edge, version

    def history_of(self, view: Array) -> Edge | None:
        """For a view that is older than the storage's history."""
        if self.edge is None or view is self.array:
            return self.edge
        return reading(self.edge, region_of(view, self.array), lasting=True), 0
