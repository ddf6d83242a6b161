"""The part of a tensor that an update may change, and which of a loop's tensors each step changes only in part."""

from dataclasses import replace

from tdsl.autodiff.scopes import Scope, reached
from tdsl.autodiff.sizes import Sizes, elements, points
from tdsl.autodiff.solving import Solver
from tdsl.ir.analysis.dataflow import read_by, written_by
from tdsl.ir.analysis.facts import is_risky
from tdsl.ir.analysis.linear import times
from tdsl.ir.builder import axes_of
from tdsl.ir.conditions import on_position
from tdsl.ir.constants import constant
from tdsl.ir.index import TRUE, Carry, Expr, Loop, Range, Read, Statement, Tensor, Update, Where, integer, read
from tdsl.support.records import record

FAR = integer(8)  # the ratio of two sizes at which one is far larger


@record
class Footprint:
    """A box with an element for each one that an update writes. Any others may lie outside the target."""

    axes: tuple[Range, ...]
    positions: tuple[Expr, ...]  # in the target, of an element of the box
    places: tuple[Expr, ...]  # in the box, of a point of the update

    @property
    def shape(self) -> tuple[Expr, ...]:
        return tuple(axis.stop for axis in self.axes)

    def within(self, tensor: Tensor) -> Read:
        """The element, of a tensor like the target, that one of the box stands for."""
        unproven = frozenset(range(len(self.positions)))
        return Read(tensor.dtype, tensor, self.positions, unproven, constant(0, tensor.dtype) if unproven else None)


def footprint(update: Update, sizes: Sizes) -> Footprint:
    """The smaller of two boxes: around the update's points, or the whole of each axis along which they move."""
    scope: Scope = (*update.ranges, update.condition)
    own = {span.index for span in update.ranges}
    whole = axes_of(update.target, update.subscripts)
    moving = {n: whole[n] for n, at in enumerate(update.subscripts) if at.free & own}
    solver = Solver(scope, update.subscripts, sizes)
    used = frozenset(index for at in update.subscripts for index in at.free)
    places = solver.pin(used, [read(update.target, update.subscripts)])
    if places is not None and not sizes.exceeds(points(solver.axes), points(moving.values())):
        return Footprint(tuple(solver.axes), tuple(_guarded(at, solver.scope) for at in solver.carried), places)
    positions = [moving[n].index if n in moving else _guarded(at, scope) for n, at in enumerate(update.subscripts)]
    return Footprint(tuple(moving.values()), tuple(positions), tuple(update.subscripts[n] for n in moving))


def _guarded(subscript: Expr, scope: Scope) -> Expr:
    """Outside the target, where computing it could fail and the update does not."""
    if not is_risky(subscript) or (is_reached := reached(scope)) == TRUE:
        return subscript
    return on_position(subscript, lambda position: Where(position.dtype, is_reached, position, integer(-1)))


def partial_versions(loop: Loop, carry: Carry, sizes: Sizes) -> list[Tensor] | None:
    """All versions of a carried tensor, if each is the one before with a small part changed, and then replaces it."""
    versions, read_later = [], set[Tensor]()
    tensor = carry.updated
    for item in reversed(loop.body):
        if tensor in written_by(item):
            versions.append(tensor)
            if isinstance(item, Loop):
                inner = next(each for each in item.carries if each.final == tensor)
                if (found := partial_versions(item, inner, sizes)) is None:
                    return None
                versions += found
                read_later.update(read_by(replace(item, carries=())))
                tensor = inner.initial
            elif isinstance(item, Update) and is_small(item, sizes):
                tensor = item.base
            else:
                return None
            if tensor in read_later:
                return None
        read_later.update(read_by(item))
    return [*versions, tensor] if tensor == carry.current else None


def is_small(update: Update, sizes: Sizes) -> bool:
    """Whether its footprint is under three quarters of the target. A stencil's interior is not."""
    changed, whole = elements(footprint(update, sizes).shape), elements(update.target.shape)
    is_promoted = update.base.dtype is not update.target.dtype
    return not is_promoted and changed != whole and sizes.exceeds(times(whole, integer(3)), times(changed, integer(4)))


def size_of(statement: Statement, sizes: Sizes) -> Expr:
    """A limit on how many elements it writes."""
    return elements(footprint(statement, sizes).shape if isinstance(statement, Update) else statement.target.shape)


def taped_sizes(loop: Loop, sizes: Sizes) -> dict[Tensor, list[Expr]]:
    """For each version of the loop's state: the sizes of what a step must tape for it to be there again."""
    found: dict[Tensor, list[Expr]] = {}
    updates = {item.target: item for item in loop.body if isinstance(item, Update)}
    for carry in loop.carries:
        if versions := partial_versions(loop, carry, sizes):
            parts = [size_of(updates[each], sizes) for each in versions if each in updates]
            found |= dict.fromkeys(versions, parts)
        else:
            found[carry.current] = [elements(carry.current.shape)]
    for target, update in updates.items():
        if update.base in found:
            found.setdefault(target, found[update.base])
    return found
