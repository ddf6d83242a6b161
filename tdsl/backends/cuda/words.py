"""The kernels' one parameter: an array of 64-bit words. Each class here says what a word holds."""

from tdsl.ir.index import Expr, Scalar, Tensor
from tdsl.support.records import record


@record
class Address:
    """The address of an array or a temporary. For a team's private tensor, its offset in the team's memory."""

    tensor: Tensor


@record
class StrideWord:
    """A stride, in elements."""

    tensor: Tensor
    axis: int


@record
class ScalarPart:
    """A scalar's bits, or with `part` 1 its imaginary part's."""

    scalar: Scalar
    part: int = 0


@record
class TeamBytes:
    """The size of each team's memory in that stage."""

    stage: int


@record
class Spill:
    """The address of the stage's teams' memory, or 0 where that is shared memory."""

    stage: int


@record
class FaultRecord:
    """The address at which a failed check is noted."""


Word = Address | StrideWord | ScalarPart | TeamBytes | Spill | FaultRecord | Expr  # an expression is a length
