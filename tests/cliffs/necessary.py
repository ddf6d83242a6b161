"""Bounds on the work that a call cannot avoid, in vector operations.

They are counted from the typed program as it is written, before any pass, so the compiler has no say in them.
"""

import math
from typing import NamedTuple

import numpy as np

from tdsl.ir.index import Apply, Cast, Define, Index, Literal, Read, Reduce, Scalar, Size, Where, walk
from tdsl.ir.primitives import PRIMITIVES

_BY_LANE = 4  # to read a position, check it, read the element there, and put that in its place


class Bounds(NamedTuple):
    """The best algorithm lies between these. It is `least` for a running sum, and `most` for a matrix product."""

    least: float  # to read each input element that is used, and write each result
    most: float  # to compute each expression once for each value of the indices that it uses
    terms: tuple  # how many values each of those expressions has


def bounds(binding, arrays, lanes):
    """Everything runs in whole vectors but a gather or a scatter, and each result of a reduction takes a fold."""
    program, read, terms = binding.program, dict.fromkeys(arrays, 0), []
    for statement in program.statements:
        nodes = list(walk(statement.value, *statement.subscripts))
        ranges = [*statement.ranges, *(span for node in nodes if isinstance(node, Reduce) for span in node.ranges)]
        loops = _Loops(ranges, binding, arrays)
        is_scatter = not isinstance(statement, Define) and _reads_data(statement.subscripts)
        terms.append((loops.points(span.index for span in statement.ranges), _BY_LANE * lanes if is_scatter else 1))
        for node in nodes:
            points = loops.points(node.free)
            terms.append((points, _cost(node, lanes)))
            if isinstance(node, Reduce):
                steps = loops.points([*node.free, *(span.index for span in node.ranges)])
                terms.append((steps, 1 + PRIMITIVES["exp"].cost * (node.op == "logsumexp")))
            if isinstance(node, Read) and node.tensor.name in read:
                read[node.tensor.name] += points
    least = sum(min(count, arrays[name].size) for name, count in read.items())
    least += sum(math.prod(binding.shape(result.tensor)) for result in program.results)
    most = sum(points * cost for points, cost in terms)
    return Bounds(least / lanes, most / lanes, tuple(points for points, _ in terms))


def copying(array, lanes):
    """The work to copy an array to C order or from it: for each vector, loads, shuffles and a store."""
    moving = [axis for axis in range(array.ndim) if array.shape[axis] > 1 and array.strides[axis]]
    if not moving:
        return array.size / lanes
    inner = min(moving, key=lambda axis: abs(array.strides[axis]))
    vectors = array.size / array.shape[inner] * math.ceil(array.shape[inner] / lanes)
    loads = abs(array.strides[inner]) // array.itemsize
    shuffles = loads if inner == moving[-1] else math.log2(lanes)
    return vectors * (loads + shuffles + 1)


def _cost(node, lanes):
    match node:
        case Apply():
            return PRIMITIVES[node.op].cost
        case Read():
            return _BY_LANE * lanes if _reads_data(node.subscripts[-1:]) else 1
        case Reduce():
            return lanes * math.log2(lanes)
    return int(isinstance(node, Cast | Where))


def _reads_data(subscripts):
    return any(isinstance(node, Read) for node in walk(*subscripts))


class _Loops:
    """Counts the points of a statement's loops, exactly, even where bounds depend on indices or on data."""

    def __init__(self, ranges, binding, arrays):
        self._ranges = list({span.index: span for span in ranges}.values())  # outermost first
        self._binding, self._arrays, self._known = binding, arrays, {}

    def points(self, indices):
        indices = frozenset(indices)
        if indices not in self._known:
            self._known[indices] = self._count(set(indices))
        return self._known[indices]

    def _count(self, needed):
        in_bounds = set()
        for span in reversed(self._ranges):
            if span.index in needed | in_bounds:
                in_bounds |= span.start.free | span.stop.free
        # A row for each combination of the indices that bounds use, with the points that it stands for.
        values, points = {}, np.ones(1)
        for span in (span for span in self._ranges if span.index in needed | in_bounds):
            start, stop, _ = np.broadcast_arrays(
                self._value(span.start, values), self._value(span.stop, values), points
            )
            lengths = np.maximum(stop - start, 0)
            if span.index not in in_bounds:
                points = points * lengths
                continue
            rows = np.repeat(np.arange(len(points)), lengths)
            values = {index: each[rows] for index, each in values.items()}
            values[span.index] = start[rows] + np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]
            points = points[rows]
        return float(points.sum())

    def _value(self, expr, values):
        match expr:
            case Index():
                return values[expr]
            case Literal() | Size() | Scalar():
                return self._binding.value(expr)
            case Read():
                return self._arrays[expr.tensor.name][tuple(self._value(each, values) for each in expr.subscripts)]
            case Apply():
                return PRIMITIVES[expr.op].numpy(*(self._value(each, values) for each in expr.args))
        raise AssertionError(f"a bound with a {type(expr).__name__} cannot be counted")
