"""Fusion: nests that share loops run tile by tile, and what only they use shrinks to one tile."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import is_plain, node_count
from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.analysis.signature import TINY, CallerArray, at_most, is_tiny
from tdsl.ir.index import Expr, Index, Range, Size, Tensor
from tdsl.ir.nest import Nest
from tdsl.support.records import record

_MOST_MEMBERS = 24
_MOST_NODES = 2000  # in a group, which is one function: Cython and C compilers slow down sharply on a huge one
_FARTHEST = 48  # nests that a group looks back over, so that a long program takes linear time


@record
class Member:
    nest: Nest
    shared: tuple[Index, ...]  # its own index for each of the group's axes

    def axes_of(self, subscripts: tuple[Expr, ...]) -> tuple[int | None, ...]:
        """The group's axis, if any, that each subscript is."""
        return tuple(self.shared.index(s) if s in self.shared else None for s in subscripts)


@record
class Group:
    """Nests that run in order over each tile of `axes`. Tiles do not depend on each other.

    `private` has the tensors that exist for one tile at a time, with the group's axis for each of theirs.
    """

    axes: tuple[Range, ...]
    members: tuple[Member, ...]
    private: dict[Tensor, tuple[int | None, ...]]

    @staticmethod
    def alone(nest: Nest) -> "Group":
        ranges = [r for r in nest.ranges if r.index in nest.independent and is_plain(r)]
        # A tiny axis inside a longer one is better left whole, for unrolling.
        first_long = next((n for n, r in enumerate(ranges) if not is_tiny(r)), 0)
        axes = tuple(r for n, r in enumerate(ranges) if n < first_long or not is_tiny(r))
        return Group(axes, (Member(nest, tuple(r.index for r in axes)),), {})


def has_padded_rows(tensor: Tensor, axes: Sequence[object]) -> bool:
    """Whether a tile's rows are rounded up to whole vectors. `axes` has None for each that is not cut."""
    return len(axes) > 1 and axes[-1] is not None and at_most(tensor.shape[-1]) > TINY


def fuse(nests: Sequence[Nest]) -> list[Group]:
    """Grow groups backwards from the last nest.

    m[b] = max_j x[b,j]; y[b,j] = x[b,j] - m[b]   is one group over tiles of b, with m private.
    """
    live = [nest for nest in nests if all(r.stop != ZERO for r in nest.ranges)]
    touched = {nest: {each.tensor for each in nest.accesses} for nest in live}
    groups: list[Group] = []
    while live:
        group = Group.alone(live.pop())
        waiting: list[Nest] = []
        read_later: set[Tensor] = set()
        written_later: set[Tensor] = set()
        for nest in reversed(live[-_FARTHEST:]):
            free = nest.target not in read_later and not touched[nest] & written_later
            if free and (joined := _join(nest, group)):
                group = joined
            else:
                waiting.append(nest)
                read_later |= touched[nest]
                written_later.add(nest.target)
        live[-_FARTHEST:] = waiting[::-1]
        groups.append(group)
    users = Counter(tensor for tensors in touched.values() for tensor in tensors)
    return [_with_private(group, touched, users) for group in reversed(groups)]


def _join(nest: Nest, group: Group) -> Group | None:
    """The group with `nest` run first in each tile, over the axes along which their elements line up."""
    nodes = node_count(nest.body) + sum(node_count(member.nest.body) for member in group.members)
    if len(group.members) >= _MOST_MEMBERS or nodes > _MOST_NODES:
        return None
    pairs = [
        (mine, theirs, member)
        for member in group.members
        for theirs in member.nest.accesses
        for mine in nest.accesses
        if mine.tensor == theirs.tensor
    ]
    ordered = [pair for pair in pairs if pair[0].tensor in (nest.target, pair[2].nest.target)]
    own = {r.index: r.stop for r in nest.ranges if r.index in nest.independent and is_plain(r)}
    matched: dict[int, Index] = {}
    for axis, span in enumerate(group.axes):
        fitting = [index for index, length in own.items() if length == span.stop and index not in matched.values()]
        for mine, theirs, member in ordered or pairs[:1]:
            lined_up = [a for a, b in zip(mine.subscripts, theirs.subscripts, strict=True) if b == member.shared[axis]]
            fitting = [index for index in fitting if index in lined_up]
        if pairs and fitting:
            matched[axis] = fitting[0]
    if not _is_worthwhile(nest, group, matched, depends=bool(ordered)):
        return None
    kept = [replace(member, shared=tuple(member.shared[axis] for axis in matched)) for member in group.members]
    return Group(tuple(group.axes[axis] for axis in matched), (Member(nest, tuple(matched.values())), *kept), {})


def _is_worthwhile(nest: Nest, group: Group, matched: dict[int, Index], depends: bool) -> bool:
    if all(is_tiny(group.axes[axis]) for axis in matched):
        return False
    lost = [axis for axis in range(len(group.axes)) if axis not in matched]
    unshared = [r for r in nest.ranges if r.index not in matched.values()]
    if any(isinstance(r.stop, Size) and r.stop.counts_parts for r in (*unshared, *(group.axes[axis] for axis in lost))):
        return False  # parts exist to be shared among threads
    if not depends:
        return not lost
    # Giving up an axis may turn a tile of rows into a whole matrix.
    for member in group.members[:-1]:
        still_shared = {member.shared[axis] for axis in matched}
        whole = [r for r in member.nest.ranges if r.index in member.nest.place.free - still_shared and not is_tiny(r)]
        if lost and len(whole) > 1 and not isinstance(member.nest.target, CallerArray):
            return False
    return True


def _with_private(group: Group, touched: dict[Nest, set[Tensor]], users: Counter[Tensor]) -> Group:
    inside = Counter(tensor for member in group.members for tensor in touched[member.nest])
    private = {}
    for member in group.members:
        tensor = member.nest.target
        if isinstance(tensor, CallerArray) or users[tensor] > inside[tensor]:
            continue
        uses = [m.axes_of(each.subscripts) for m in group.members for each in m.nest.accesses if each.tensor == tensor]
        private[tensor] = tuple(axes[0] if len(set(axes)) == 1 else None for axes in zip(*uses, strict=True))
    return replace(group, private=private)
