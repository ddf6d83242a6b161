"""The size of an op's call, for choosing between NumPy and compiled code."""

from functools import lru_cache
from math import prod

from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.loop_sizes import IterationSpace, StatementLoops, reads_data
from tdsl.ir.binding import Binding
from tdsl.ir.index import Define, Program, Ranked, Read, Reduce, walk

SMALL_WORK = 1 << 15  # up to here NumPy takes about a millisecond at worst, and generating loops takes dozens
_STEP_WORK = 64  # what a statement counts for at each step, since NumPy takes steps one by one


def work_of(binding: Binding) -> float:
    """The points of the largest loop nest, or the steps of the recurrences and loops if those count for more.

    A product of two 40 by 40 matrices has 64,000 points. A point counts once for each gather in its nest, as
    those take most of NumPy's time: four times in a bilinear resize. The steps of several recurrences multiply, so a
    scan in 8 blocks of 256 counts as the scan of 2,048 that it computes. A loop that may stop early counts in full.
    """
    nests, recurrences, repeated = _loops(binding.program)
    steps = prod([each.points(binding) for each in recurrences]) + sum([each.points(binding) for each in repeated])
    return max([steps * _STEP_WORK, *[nest.points(binding) * weight for nest, weight in nests]])


@lru_cache(maxsize=1024)
def _loops(program: Program) -> tuple[list[tuple[IterationSpace, int]], list[IterationSpace], list[IterationSpace]]:
    """One nest of each size with a point's weight; the steps of each recurrence; those of each statement in a loop."""
    nests: dict[tuple[object, ...], tuple[IterationSpace, int]] = {}
    recurrences, repeated = [], []
    for statement, enclosing in nested_statements(program.body):
        loops = StatementLoops(statement, enclosing)
        parts = [(loops.around(node), node) for node in loops.nodes if isinstance(node, Reduce | Ranked)]
        for nest, body in [(loops.writes, statement.value), *parts]:
            weight = max(1, sum([isinstance(node, Read) and reads_data(*node.subscripts) for node in walk(body)]))
            nests[weight, *[(span.start, span.stop) for span in nest.ranges]] = nest, weight
        if isinstance(statement, Define) and statement.steps:
            recurrences.append(loops.over([step.index for step in statement.steps]))
        if enclosing:
            repeated.append(loops.steps)
    return list(nests.values()), recurrences, repeated
