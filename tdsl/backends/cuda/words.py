"""The kernels' one parameter: a row of 64-bit words, and what stands where in it."""

from dataclasses import dataclass

from tdsl.lang.ir import Expr, Scalar, Tensor


@dataclass(frozen=True)
class Address:
    """Of an array or a temporary. Of a team's private tensor, its offset in the team's memory."""

    tensor: Tensor


@dataclass(frozen=True)
class Step:
    """A stride, in elements."""

    tensor: Tensor
    axis: int


@dataclass(frozen=True)
class ScalarPart:
    """A scalar's bits, or with `part` 1 its imaginary part's."""

    scalar: Scalar
    part: int = 0


@dataclass(frozen=True)
class TeamBytes:
    stage: int


@dataclass(frozen=True)
class Spill:
    """The address of the stage's teams' memory, or 0 where that is shared memory."""

    stage: int


@dataclass(frozen=True)
class FaultRecord:
    """The address at which a failed check is noted."""


Word = Address | Step | ScalarPart | TeamBytes | Spill | FaultRecord | Expr  # an expression is a length
