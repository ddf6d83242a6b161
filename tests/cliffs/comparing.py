"""Whether one of two neighbouring calls falls off a cliff.

Necessary work is never known exactly, but the factor by which it differs between neighbours nearly is. For another
spelling that is 1. For other sizes it lies between the factors of the two bounds, and a call gets the kinder of those.
"""

import textwrap
from dataclasses import dataclass

from tests.cliffs.calls import Call
from tests.cliffs.necessary import copying
from tests.helpers.counting import lanes

MOST_JUMP = 3
# Every call takes about a microsecond outside its loops. This is added to all counts, so none that is far less matters.
CALL_OPERATIONS = 3000
# A backward pass may compute a value again, and then takes a product for each of its two operands.
BACKWARD_PASSES = 3


@dataclass(frozen=True)
class Cliff:
    slow: Call
    neighbour: Call
    jump: float

    def __str__(self):
        slow, neighbour = (textwrap.indent(str(call), "    ") for call in (self.slow, self.neighbour))
        return f"{self.jump:.1f} times the operations for each unit of necessary work in\n{slow}\nas in\n{neighbour}"


def cliff_between(a, b):
    """The jump in either direction, if it is too great."""
    for slow, neighbour in (a, b), (b, a):
        if stands_for(neighbour, slow) and (found := jump(slow, neighbour)) > MOST_JUMP:
            return Cliff(slow, neighbour, found)
    return None


def stands_for(neighbour, call):
    """Whether the neighbour does all the call's work. Repeated elements, or a gradient alone, may need far less."""
    return neighbour.layout != "broadcast" and neighbour.backward <= call.backward


def jump(call, neighbour):
    """The call's operations, over those that it would take at the neighbour's rate."""
    expected = neighbour.work.operations
    if call.backward > neighbour.backward:
        expected = BACKWARD_PASSES * expected + call.gradient_vectors
    elif call.sizes != neighbour.sizes or call.floats != neighbour.floats:
        expected = _scaled(expected, call, neighbour)
    # One layout can always be copied to the other first, so that is all that the difference needs to cost.
    for each in call, neighbour:
        if call.layout != neighbour.layout and each.layout != "C":
            expected += copying(each.arrays[each.laid_out], lanes(each.floats))
    return (call.work.operations + CALL_OPERATIONS) / (expected + CALL_OPERATIONS)


def _scaled(operations, call, neighbour):
    """The neighbour's operations, times the greatest factor by which the call's necessary work may exceed its own."""
    pairs = zip(call.necessary, neighbour.necessary)
    growth = max((own + CALL_OPERATIONS) / (other + CALL_OPERATIONS) for own, other in pairs)
    scaled = (operations + CALL_OPERATIONS) * growth - CALL_OPERATIONS
    if all(call.sizes[name] <= size for name, size in neighbour.sizes.items()):
        return scaled
    # The weights of the terms are estimates, so the one that grows fastest may be the one that matters.
    best = min((each for each in call.written if each != "literal"), key=lambda each: call.written[each].most)
    terms = zip(call.written[best].terms, neighbour.written[best].terms, strict=True)
    return max(scaled, *(operations * own / max(other, 1) for own, other in terms))
