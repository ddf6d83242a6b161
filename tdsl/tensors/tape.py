"""The record of what was computed from what, and the walk back along it. It knows arrays, not tensors."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError
from tdsl.tensors.cotangents import Cotangent, Part
from tdsl.tensors.placement import Region

Gradient = Array | Part | Cotangent
# From a cotangent (or None) for each result to a gradient (or None) for each input.
Backward = Callable[[Sequence[Cotangent | None]], Sequence[Gradient | None]]

_recording: ContextVar[bool] = ContextVar("tdsl.recording", default=True)
is_recording = _recording.get
_serials = count()


@contextmanager
def no_grad() -> Iterator[None]:
    """Record no gradients in a `with` block or a decorated function, in this thread or asyncio task."""
    with recording(False):
        yield


@contextmanager
def recording(is_on: bool) -> Iterator[None]:
    token = _recording.set(is_on)
    try:
        yield
    finally:
        _recording.reset(token)


class Version:
    """Counts the writes to one piece of memory."""

    writes = 0  # with no __init__, since every result makes one


class Leaf:
    """Where the gradient of a tensor made with `requires_grad` gathers."""

    __slots__ = ("dtype", "grad", "shape")

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        self.shape, self.dtype = shape, dtype
        self.grad: Any = None


class Node:
    """One op. `needs` holds the memory that `backward` reads; a `lasting` node holds no data, and is never freed."""

    __slots__ = ("backward", "inputs", "lasting", "name", "needs", "result_count", "serial")

    def __init__(
        self,
        name: str,
        inputs: Sequence["Edge | None"],
        backward: Backward,
        result_count: int = 1,
        lasting: bool = False,
    ) -> None:
        self.name, self.inputs, self.result_count, self.lasting = name, inputs, result_count, lasting
        self.backward: Backward | None = backward
        self.needs: list[tuple[Version, int]] = []
        self.serial = next(_serials)

    def need(self, version: Version) -> None:
        self.needs.append((version, version.writes))

    def step(self, cotangents: Sequence[Cotangent | None]) -> list[tuple["Edge | None", Gradient | None]]:
        if self.backward is None:
            raise ArgumentError(
                f"backward() has already gone through this {self.name}, and freed what it had kept",
                hint="add the losses up and call backward() once, or compute them again; detach() what is carried over",
            )
        if any(version.writes != writes for version, writes in self.needs):
            raise ArgumentError(
                f"a tensor that the gradient of {self.name} needs was overwritten before backward()",
                hint="change it after backward(), or change a copy() of it",
            )
        gradients = list(zip(self.inputs, self.backward(cotangents), strict=True))
        if not self.lasting:
            self.backward, self.inputs, self.needs = None, (), []
        return gradients


Edge = tuple[Node | Leaf, int]  # which result of which op


def reading(edge: Edge | None, region: Region, lasting: bool) -> Node:
    """The op that reads a region of the tensor whose history is `edge`."""

    def backward(cotangents: Sequence[Any]) -> list[Part]:
        return [Part(region, cotangents[0].array)]

    return Node("indexing", [edge], backward, lasting=lasting)


def walk_back(start: Edge, cotangent: Array) -> dict[Leaf, Array]:
    """Each leaf's gradient. An op is later than its inputs, so the latest one waiting has all of its cotangents."""
    reached: dict[Leaf, Cotangent] = {}
    waiting: dict[Node, list[Cotangent | None]] = {}
    latest: list[tuple[int, Node]] = []

    def pass_on(edge: Edge | None, gradient: Gradient | None) -> None:
        if edge is None or gradient is None:
            return
        source, position = edge
        if isinstance(source, Leaf):
            reached[source] = _added(reached.get(source), gradient)
            return
        if source not in waiting:
            waiting[source] = [None] * source.result_count
            heapq.heappush(latest, (-source.serial, source))
        waiting[source][position] = _added(waiting[source][position], gradient)

    with np.errstate(all="ignore"):
        pass_on(start, cotangent)
        while latest:
            _, node = heapq.heappop(latest)
            for edge, gradient in node.step(waiting.pop(node)):
                pass_on(edge, gradient)
    return {leaf: total.array for leaf, total in reached.items()}


def _added(total: Cotangent | None, gradient: Gradient) -> Cotangent:
    if total is None:
        return gradient if isinstance(gradient, Cotangent) else Cotangent(gradient)
    total.add(gradient.array if isinstance(gradient, Cotangent) else gradient)
    return total
