"""Whether a result may be written over an input."""

from collections.abc import Sequence

from tdsl.ir.index import Tensor
from tdsl.ir.stages import View
from tdsl.lower.groups import Group
from tdsl.lower.guards import is_speculable


def may_overwrite(groups: Sequence[Group], result: Tensor, source: Tensor) -> bool:
    """True if no element of `source` is read once `result` has changed it, and no check can stop the kernel halfway."""
    members = [(group, member) for group in groups for member in group.members]
    if any(isinstance(each.tensor, View) for _, member in members for each in member.nest.accesses):
        return False  # a streamed kernel goes back over its inputs
    first = next((n for n, (_, member) in enumerate(members) if member.nest.target == result), None)
    if first is None:
        return True
    if not all(is_speculable(member.nest.body) for _, member in members):
        return False
    home, writer = members[first]
    place = writer.nest.place.subscripts
    for n, (group, member) in enumerate(members):
        for element in (each for each in member.nest.accesses if each.tensor == source):
            if n == first:
                safe = element.subscripts == place
            else:  # an earlier nest of the same group runs ahead of the writer only within its own tile and block
                axes = member.axes_of(element.subscripts)
                in_own_tile = axes == writer.axes_of(place) and set(range(len(group.axes))) <= set(axes)
                safe = n < first and (group is not home or (in_own_tile and not group.times))
            if not safe:
                return False
    return True
