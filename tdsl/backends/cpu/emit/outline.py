"""Chooses the loops of a long task that become functions of their own.

In a function with several register tiles, GCC spills the sums of the later ones, and takes longer over them.
"""

from collections import Counter
from collections.abc import Iterator

from tdsl.ir.loops import CHUNK, Assign, Block, For, Task, Variable, While
from tdsl.lower.tidy import instructions, parts, values_in
from tdsl.support.records import record

_LEAST_INSTRUCTIONS = 300  # about those of a matrix product. Beside a loop so long, a call costs nothing


@record
class Outlined:
    """`loop` needs only the values of `parameters`, and leaves none that the rest of its task reads."""

    loop: For | While
    parameters: list[Variable]
    variables: list[Variable]


def outlined_loops(task: Task) -> list[Outlined]:
    """Of those that stand directly in the loop over tiles. One alone gains nothing."""
    tiles = next((each.body for each in task.body if isinstance(each, For)), [])
    long = [each for each in tiles if isinstance(each, For | While) and _size(each.body) >= _LEAST_INSTRUCTIONS]
    if len(long) < 2:
        return []
    reads, writes, found = _reads(task.body), Counter(_writes(task.body)), []
    for loop in long:
        own_reads, own_writes = _reads([loop]), Counter(_writes([loop]))
        before = next(tiles[:n] for n, each in enumerate(tiles) if each is loop)
        fresh = {each.target for each in before if isinstance(each, Assign)}  # in every tile
        used = [v for v in (CHUNK, *task.variables) if v in own_reads or v in own_writes]
        given = [v for v in used if v not in own_writes or writes[v] > own_writes[v]]
        if all(reads[v] == own_reads[v] and (v in fresh or writes[v] == own_writes[v]) for v in own_writes):
            found.append(Outlined(loop, given, [v for v in used if v not in given]))
    return found


def _size(block: Block) -> int:
    return sum(1 for _ in instructions(block))


def _reads(block: Block) -> Counter[Variable]:
    return Counter(part for value in values_in(block) for part in parts(value) if isinstance(part, Variable))


def _writes(block: Block) -> Iterator[Variable]:
    for each in instructions(block):
        if isinstance(each, For):
            yield each.variable
        elif isinstance(each, Assign) and isinstance(each.target, Variable):
            yield each.target
