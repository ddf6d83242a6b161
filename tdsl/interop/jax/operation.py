"""The one parameter of tdsl's primitive."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tdsl.call.derived import Type
from tdsl.call.runner import Runner
from tdsl.errors import TdslError
from tdsl.interop.jax.dtypes import ResultType, array_type
from tdsl.ir.binding import ArrayType
from tdsl.ir.constants import convert
from tdsl.ir.index import Number
from tdsl.lang.rules.promotion import LITERAL_TYPES
from tdsl.support.records import entity


@entity
class Operation:
    """A kernel, and how it takes its inputs. Those that are not `fixed` are the primitive's operands, in order.

    A derived kernel takes its parent's inputs first, so it has the same `fixed` ones.
    """

    runner: Runner
    fixed: Mapping[int, Number]  # Python's numbers, by their positions among the inputs
    numbers: frozenset[int]  # the positions of the 0-d operands that the kernel takes as numbers
    results: tuple[ResultType, ...] = ()  # to which the kernel's own are converted
    errors: tuple[TdslError, ...] = ()  # if it only makes checks: for each result, what it means that that is not 0

    def __repr__(self) -> str:
        return self.runner.origin.name

    @property
    def places(self) -> list[int]:
        """The position of each operand among the inputs."""
        return [place for place in range(len(self.runner.source.inputs)) if place not in self.fixed]

    def inputs(self, operands: Iterable[Any]) -> list[Any]:
        given = {**self.fixed, **dict(zip(self.places, operands, strict=True))}
        return [given[place] for place in range(len(given))]

    def types(self, avals: Sequence[Any]) -> list[Type]:
        """The value of a traced number is not known, so it is given as 1."""
        types: list[Type] = []
        for place, aval in zip(self.places, avals, strict=True):
            found: ArrayType = array_type(aval, self.runner.source.inputs[place])
            types.append(convert(1, LITERAL_TYPES[found.dtype.kind]) if place in self.numbers else found)
        return self.inputs(types)
