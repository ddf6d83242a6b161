"""The nest IR: a statement as one write inside loops, with every run-time check a node of its own.

It has the index IR's nodes and those below. A `Boundary` has become arithmetic, and a `Read` is a plain load: what was
unproven about it is now a `Checked` subscript or a guard around it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field, replace

from tdsl.errors import Span, TdslError
from tdsl.ir import faults, index
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Boundary, Expr, Index, Range, Read, Statement, Tensor, Update, is_guard, rewrite, walk
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity, node, record


@record
class Fault:
    """What a failed check means: a subscript on `axis` of `tensor`, or without a tensor a negative power."""

    span: Span | None
    tensor: Tensor | None = None
    axis: int = 0

    def error(self, value: int, binding: Binding) -> TdslError:
        if self.tensor is None:
            return faults.negative_power(value, self.span)
        return faults.out_of_bounds(self.tensor, self.axis, value, binding.shape(self.tensor)[self.axis], self.span)


@node
class Checked(Expr):
    """`operand`. The kernel stops with `fault` if that is negative, or not below `limit`."""

    operand: Expr
    limit: Expr | None
    fault: Fault = field(compare=False)
    is_masked: bool = False  # whether `operand` is zero in each lane that does not take the branches around it


@node
class Write(Expr):
    """Stores `value` in `place`, or with the primitive `op` combines it with what is there.

    It is an expression so that guards, unrolling and vectors treat it like any other. Its own value
    means nothing, and `at` holds every loop's index, so that it is never moved or shared.
    """

    place: Expr
    value: Expr
    op: str | None
    at: tuple[Expr, ...]


@node
class ComplexPart(Expr):
    """The real or the imaginary part of a primitive's complex result. `args` has both parts of each operand."""

    function: str
    args: tuple[Expr, ...]
    imaginary: bool


@node
class NextSlot(Expr):
    """The value of the element `counter`, which then grows by one. Its nest must run in order, without vectors."""

    counter: Expr


@node
class Shortcut(Expr):
    """`exact`, which is computed only if `is_unsure` holds in some lane. Elsewhere `usual` has the same value."""

    is_unsure: Expr
    usual: Expr
    exact: Expr


@node
class RandomWord(Expr):
    """Word `position` of the key that `start` has become after `args`.

    The words before it are not its children, or the tree would double with each argument.
    """

    start: tuple[int, int]
    args: tuple[Expr, ...]
    position: int


@node
class InPanel(Expr):
    """A subscript of a packed operand: `position // width` or, if `within`, `position % width`.

    No vector straddles two panels, so the subscript is linear across its lanes.
    """

    position: Expr
    width: int
    within: bool


@node
class Stride(Expr):
    """The elements between neighbours on an axis, when only the call knows that."""

    tensor: Tensor
    axis: int


@node
class TileParameter(Expr):
    """A number that tiling works out for each call: `name`, for one axis of one group."""

    name: str
    group: int
    axis: int = 0


@node
class BlockParameter(Expr):
    """A number that is fixed while one tile or cache block of a nest runs, or one block of a march."""

    name: str


def block_start(along: Index) -> Expr:
    return BlockParameter(DType.int64, f"start of {along.serial}")


def panel_slot(panels: Tensor) -> Expr:
    """The position on their first axis of the panels that hold the running block."""
    return BlockParameter(DType.int64, f"slot of {panels.name}")


def tile_step(along: Index) -> Expr:
    """How far the next tile lies along a nest's loop: the tile's length if tiles follow each other that way, else 1."""
    return BlockParameter(DType.int64, f"step of {along.serial}")


NOW = BlockParameter(DType.int64, "now")  # the time at which the running block of a march starts


@record
class MarchWindow:
    """A nest has only about `length` values of an index in hand. In a march, it runs over `span` in each block."""

    span: Range
    length: int


NODES = index.NODES - {Boundary, index.Ranked, index.RankCheck}
NODES |= {Checked, Write, NextSlot, ComplexPart, Shortcut, RandomWord, InPanel, Stride, TileParameter, BlockParameter}


@entity
class Nest:
    """`body`, a `Write` or a guard around one, for every point of `ranges`.

    `independent` indices may be cut up, reordered and run on any thread. `ordered` ones keep their
    order and run forwards. Any other index is free to move, but only inside all the ordered ones.
    """

    ranges: tuple[Range, ...]
    body: Expr
    independent: tuple[Index, ...]
    ordered: tuple[Index, ...]
    statement: Statement
    window: MarchWindow | None = None

    @property
    def write(self) -> Write:
        found = self.body.then if is_guard(self.body) else self.body
        assert isinstance(found, Write)
        return found

    @property
    def place(self) -> Read:
        found = self.write.place
        assert isinstance(found, Read)
        return found

    @property
    def target(self) -> Tensor:
        return self.place.tensor

    @cached_property
    def accesses(self) -> list[Read]:
        """Each element that is read or written."""
        bounds = [bound for r in self.ranges for bound in (r.start, r.stop)]
        return [expr for expr in walk(self.body, *bounds) if isinstance(expr, Read)]

    @cached_property
    def needs_old_values(self) -> bool:
        """Whether it reads its target's elements, or combines values into them."""
        write = self.write
        guard = [self.body.condition] if is_guard(self.body) else []
        bounds = [bound for r in self.ranges for bound in (r.start, r.stop)]
        parts = walk(write.value, *write.place.children, *guard, *bounds)
        return bool(write.op) or any(isinstance(part, Read) and part.tensor == self.target for part in parts)

    @property
    def description(self) -> str:
        """The user's statement, and what part of it this is."""
        statement, text = self.statement, " ".join(str(self.statement.span or "").split())
        own = text.partition("=")[0].partition("[")[0].strip(" :").removeprefix("pad(") == statement.target.label
        whole = f"the loop over {text.removeprefix('for ')}" if text.startswith("for ") else text
        return text if own else f"{statement.target.label}, for {whole}" if text else statement.target.label

    @property
    def is_update(self) -> bool:
        return isinstance(self.statement, Update)

    @property
    def is_recurrence(self) -> bool:
        return bool(self.ordered) and not self.is_update

    @property
    def is_scatter(self) -> bool:
        """Whether several of its points may write one element."""
        return bool(self.ordered) and self.is_update

    def rewritten(self, rule: Callable[[Expr], Expr]) -> Nest:
        """With `rule` applied to every node of its body and of its bounds."""
        ranges = tuple(replace(r, start=rewrite(r.start, rule), stop=rewrite(r.stop, rule)) for r in self.ranges)
        return replace(self, ranges=ranges, body=rewrite(self.body, rule))
