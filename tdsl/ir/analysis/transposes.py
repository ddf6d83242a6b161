"""Recognises a statement that only changes which axis is contiguous."""

from tdsl.ir.analysis.signature import SHORT, layout, most
from tdsl.ir.index import Cast, Define, Read, Statement


def transposes(statement: Statement) -> bool:
    """Whether it copies or converts a tensor so that a long strided axis comes last, as t[j,i] = x[i,j] does."""
    element = statement.value
    while isinstance(element, Cast):
        element = element.operand
    if not (isinstance(statement, Define) and isinstance(element, Read)):
        return False
    unit = layout(element.tensor).unit
    last = [r.index for r in statement.ranges if r.index in statement.subscripts[-1:] and most(r) > SHORT]
    return unit is not None and any(index in element.free - element.subscripts[unit].free for index in last)
