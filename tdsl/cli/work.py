"""How much arithmetic and memory traffic a program stands for, as it is written."""

import math
from collections import defaultdict

from tdsl.ir import index as ir
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import Kind
from tdsl.support.records import record


@record
class OperationCount:
    operations: int | None  # None where the data decide how long a loop is
    bytes: int  # the least that must move: what is read of each input, once, and each result


def count_work(binding: Binding) -> OperationCount:
    """Each operator, function and reduction step counts 1, once for each value of the indices that it uses.

    Subscripts and bounds count nothing, and both arms of a branch count.
    """
    program = binding.program
    operations = 0.0
    reads: dict[ir.Tensor, float] = defaultdict(float)
    for statement in program.statements:
        nodes = list(ir.walk(statement.value, *statement.subscripts))
        inner = [span for node in nodes if isinstance(node, ir.Reduce) for span in node.ranges]
        ranges = {span.index: span for span in (*statement.ranges, *inner)}
        for node in nodes:
            if isinstance(node, ir.Read):
                reads[node.tensor] += _points(node.free, ranges, binding)
        for node in _arithmetic(statement.value):
            own = {span.index for span in node.ranges} if isinstance(node, ir.Reduce) else set()
            operations += _points(node.free | own, ranges, binding)
        if isinstance(statement, ir.Update):
            operations += _points(frozenset(span.index for span in statement.ranges), ranges, binding)
            reads[statement.base] = math.inf
    moved = 0.0
    for result in program.results:
        reads[result.tensor] = math.inf
        moved += math.prod(binding.shape(result.tensor)) * result.dtype.size
    for tensor in program.inputs:
        if isinstance(tensor, ir.Tensor):
            moved += min(math.prod(binding.shape(tensor)), reads[tensor]) * tensor.dtype.size
    return OperationCount(round(operations) if math.isfinite(operations) else None, round(moved))


def _arithmetic(root: ir.Expr) -> set[ir.Expr]:
    found: set[ir.Expr] = set()
    seen = set()
    pending = [root]
    while pending:
        node = pending.pop()
        if node in seen or isinstance(node, ir.Read):
            continue
        seen.add(node)
        if isinstance(node, ir.Reduce) or (isinstance(node, ir.Apply) and _is_on_values(node)):
            found.add(node)
        pending += [node.body] if isinstance(node, ir.Reduce) else node.children
    return found


def _is_on_values(node: ir.Expr) -> bool:
    return _reads_data(node) or (bool(node.free) and node.dtype.kind >= Kind.FLOAT)


def _reads_data(*roots: ir.Expr) -> bool:
    return any(isinstance(node, ir.Read | ir.Reduce) for node in ir.walk(*roots))


def _points(indices: frozenset[ir.Index], ranges: dict[ir.Index, ir.Range], binding: Binding) -> float:
    """How many values `indices` take together; infinite if the data decide.

    A bound that uses another index is taken at the middle of that one's range, which is exact for a triangle.
    """
    needed = set(indices)
    for span in reversed(ranges.values()):
        if span.index in needed:
            needed |= span.start.free | span.stop.free
    spans = [span for span in ranges.values() if span.index in needed]
    if any(_reads_data(span.start, span.stop) for span in spans):
        return math.inf
    counts = []
    for rounding in (0, 1):
        middles: dict[ir.Expr, ir.Expr] = {}
        count = 1
        for span in spans:
            start, stop = (binding.value(ir.substitute(bound, middles)) for bound in (span.start, span.stop))
            middles[span.index] = ir.integer((start + stop - 1 + rounding) // 2)
            count *= max(0, stop - start)
        counts.append(count)
    return sum(counts) / 2
