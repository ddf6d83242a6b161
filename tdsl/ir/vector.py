"""The vector IR: the body of a nest, computing several neighbouring values of one index at once.

It has the nest IR's nodes and those below. Any node with a vector among its children is itself a vector, and a scalar
beside a vector is broadcast.
"""

from __future__ import annotations

from enum import Enum, auto

from tdsl.ir import nest
from tdsl.ir.analysis.facts import anywhere, per_node
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Index, Read, Scalar, Tensor
from tdsl.support.records import node, record


@record
class Lanes:
    """How many values a vector holds, when each takes `size` bytes: 4, or 8 if any needs it.

    In lanes of 1 or 2 bytes, integers are computed in types of that size, and the term of a sum is a `ByteSum`.
    """

    count: int
    size: int

    def holds(self, dtype: DType) -> bool:
        return dtype.kind is not Kind.COMPLEX and dtype.size <= self.size


class Load(Enum):
    """What a `VectorRead` takes from memory."""

    ELEMENTS = auto()  # widened to their computed type
    NEARBY = auto()  # likewise, at a step that only the call knows but that is likely to be short
    BYTES = auto()  # as they are, four to a lane
    WORDS = auto()  # likewise, but each lane counts as one value
    REAL_PARTS = auto()
    IMAGINARY_PARTS = auto()
    BLOCKS = auto()  # for a transpose: 16 bytes of row `row`, then of every row that is 16 bytes' lanes further on


@node
class VectorRead(Expr):
    """Elements `step` apart, from `tensor[subscripts]` on."""

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    load: Load = Load.ELEMENTS
    row: int = 0


@node
class PaddedRead(Expr):
    """In lanes `first` up to `stop`, elements `step` apart from `tensor[subscripts]` on. In the others, `fill`."""

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    first: Expr
    stop: Expr
    fill: Expr


@node
class Stretched(Expr):
    """Elements `step` apart from `tensor[subscripts]` on, each in `by` lanes; the first in `phase` fewer.

    It is how `x[i // 2]` is loaded.
    """

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    step: Expr
    phase: Expr
    by: int


@node
class Gather(Expr):
    """The elements that lie a vector of `offsets` after `tensor[subscripts]`.

    With a `length`, all lie among that many adjacent elements of the tensor, and a load may take any of those.
    """

    tensor: Tensor
    subscripts: tuple[Expr, ...]
    offsets: Expr
    length: Expr | None = None


@node
class Live(Expr):
    """`operand`, with zeros in the lanes that are past the end of the loop."""

    operand: Expr


@node
class Ramp(Expr):
    """`start`, `start + 1` and so on."""

    start: Expr


@node
class Lanewise(Expr):
    """The scalar `body`, for each value of `lane` in turn. It stands in for whatever has no vector form.

    `operands` are vectors that are computed first. `skipped` is the start and stop of lanes that are not needed.
    """

    lane: Index
    body: Expr
    operands: tuple[Expr, ...] = ()
    skipped: tuple[Expr, ...] = ()


@node
class Lane(Expr):
    """In the body of a `Lanewise`: one lane of the operand at position `number`."""

    number: int
    lane: Expr


@node
class Shuffle(Expr):
    """The lanes of `args`, rearranged or reinterpreted by a function of the kernel headers."""

    function: str
    args: tuple[Expr, ...]


@node
class Pair(Expr):
    """The real and the imaginary parts that a complex `Write` stores. It has no value of its own."""

    args: tuple[Expr, ...]


@node
class ByteSum(Expr):
    """A term for each byte or 16 bits of `args`, which `function` adds to a sum. It has no value of its own."""

    function: str
    args: tuple[Expr, ...]


NODES = nest.NODES | {VectorRead, PaddedRead, Stretched, Gather, Live, Ramp, Lanewise, Lane, Shuffle, Pair, ByteSum}


@anywhere
def varies(expr: Expr) -> bool:
    """Whether the value is a vector."""
    return isinstance(expr, VectorRead | PaddedRead | Stretched | Gather | Live | Ramp | Lanewise)


@per_node
def sources(expr: Expr) -> frozenset[Tensor | Scalar]:
    """The tensors and the scalars that it uses."""
    own = [expr.tensor] if isinstance(expr, Read | VectorRead | PaddedRead | Stretched | Gather) else []
    return frozenset[Tensor | Scalar]([expr] if isinstance(expr, Scalar) else own).union(*map(sources, expr.children))
