"""What a back end is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Number
from tdsl.support.records import entity

Array = np.ndarray[Any, np.dtype[Any]]
Strides = tuple[int, ...]


@entity
class Origin:
    """The kernel that some calls belong to."""

    name: str  # as messages give it
    is_built_in: bool = False  # whether it is part of an op


@entity
class Call:
    """A program, bound to shapes and layouts.

    Strides count elements. An axis that is never stepped along (it is 1 long, or its array is empty)
    is given the stride that a contiguous array would have there, whatever the array's own is.
    """

    binding: Binding
    strides: Mapping[str, Strides]  # of each array input
    result_strides: tuple[Strides, ...]
    on_gpu: bool = False
    origin: Origin = Origin("a kernel")
    must_compile: bool = False  # whether the back end was named, so that only compiled code will do


class Plan(Protocol):
    """Runs every call that differs from its `Call` only in data and in scalars that are not watched."""

    @property
    def launch(self) -> Any:
        """The runtime's `Launch`, for the fast call path, or None."""

    def run(self, arguments: Sequence[Array | Number], results: Sequence[Array], threads: int) -> None:
        """Fill `results`. Arguments are in the program's order; arrays are native-endian and aligned."""

    def template(self, checks: Sequence[Expr]) -> Any:
        """The runtime's `Template`, with which the fast call path plans new shapes that pass `checks`, or None."""

    def may_share(self, result: int, name: str) -> bool:
        """Whether that result may be the very same view as the input `name`."""


class Backend(Protocol):
    """A package under `tdsl.backends`."""

    def plan(self, call: Call) -> Plan: ...

    def prepare(self, calls: Sequence[Call]) -> None:
        """Build what these calls need, and wait for it."""

    def explain(self, call: Call) -> str: ...
