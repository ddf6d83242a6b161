"""How much arithmetic and memory traffic a program needs, as it is written."""

import math
from collections import defaultdict

from tdsl.ir import index as ir
from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.analysis.facts import condition_of
from tdsl.ir.analysis.loop_sizes import StatementLoops, reads_data
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import Kind
from tdsl.support.records import record

_SAMPLES = 64  # of an index that other bounds use, which brings a factorisation within a thousandth


@record
class OperationCount:
    operations: int | None  # None where the data decide how long a loop is
    bytes: int  # the least that must move: what is read of each input, once, and each result


def count_work(binding: Binding) -> OperationCount:
    """Each operator, function and reduction step counts 1, once for each value of the indices that it uses.

    Subscripts and bounds count nothing, and both arms of a branch count. In a loop, all counts at every step.
    """
    program = binding.program
    operations = 0.0
    reads: dict[ir.Tensor, float] = defaultdict(float)
    for statement, enclosing in nested_statements(program.body):
        loops = StatementLoops(statement, enclosing)
        for node in loops.nodes:
            if isinstance(node, ir.Read):
                reads[node.tensor] += loops.around(node).points(binding, _SAMPLES)
        for node in _arithmetic(statement.value, condition_of(statement)):
            operations += loops.around(node).points(binding, _SAMPLES)
        if isinstance(statement, ir.Update):
            operations += loops.writes.points(binding, _SAMPLES) if statement.op else 0
            reads[statement.base] = math.inf
    for loop in loops_in(program.body):
        operations += math.inf if loop.running else 0
        reads |= {carry.initial: math.inf for carry in loop.carries}
    moved = 0.0
    for result in program.results:
        reads[result.tensor] = math.inf
        moved += math.prod(binding.shape(result.tensor)) * result.dtype.size
    for tensor in program.inputs:
        if isinstance(tensor, ir.Tensor):
            moved += min(math.prod(binding.shape(tensor)), reads[tensor]) * tensor.dtype.size
    return OperationCount(round(operations) if math.isfinite(operations) else None, round(moved))


def _arithmetic(*roots: ir.Expr) -> set[ir.Expr]:
    found: set[ir.Expr] = set()
    seen = set()
    pending = list(roots)
    while pending:
        node = pending.pop()
        if node in seen or isinstance(node, ir.Read):
            continue
        seen.add(node)
        if isinstance(node, ir.Reduce | ir.Ranked) or (isinstance(node, ir.Apply) and _is_on_values(node)):
            found.add(node)
        if isinstance(node, ir.Ranked):
            pending += [node.body, node.condition]
        else:
            pending += [node.body] if isinstance(node, ir.Reduce) else node.children
    return found


def _is_on_values(node: ir.Expr) -> bool:
    return reads_data(node) or (bool(node.free) and node.dtype.kind >= Kind.FLOAT)
