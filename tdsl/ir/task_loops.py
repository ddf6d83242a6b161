"""What the nests need beside them when a loop runs inside their task."""

from tdsl.ir.index import Range, Scalar, Tensor
from tdsl.support.records import entity, node


@entity
class TaskLoop:
    """To the nests inside it, its index is `counter`. So are those of the outer loops to its bounds."""

    steps: Range
    counter: Scalar
    likely_steps: Range  # for estimates: as long as it is likely to be, whatever the outer loops' indices are
    stops_early: bool  # whether the nests that write its `Verdict` stand directly in it


@node
class Verdict(Tensor):
    """It has no memory. The loop around the nests that write it ends, unless some element that they write is true."""


@node
class Register(Tensor):
    """It has no memory, but a variable: one element, or with an axis one for each lane of the vectors in hand."""
