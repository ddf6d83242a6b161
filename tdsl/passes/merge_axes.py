"""Loop collapsing: merges neighbouring axes wherever memory allows, so that short rows do not make short loops."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tdsl.ir.analysis.dependence import independent_indices
from tdsl.ir.analysis.facts import expressions, is_plain, map_statement
from tdsl.ir.analysis.linear import ONE, ZERO, linear, plus, times
from tdsl.ir.analysis.signature import HUGE, LONG, at_most, is_tiny, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Update,
    read,
    rewrite,
)

_Axes = tuple[Tensor, int, int]  # an axis of a tensor, and the next that is longer than 1


def merge_axes(program: Program) -> Program:
    """With x and y contiguous,  y[i,j] = -x[i,j]  becomes  y[0,k] = -x[0,k],  where k runs over all elements."""
    while merger := _AxisUses(program).find():
        program = merger.apply(program)
    return program


def _place(statement: Statement) -> Read:
    unproven = statement.unproven if isinstance(statement, Update) else frozenset()
    return replace(read(statement.target, statement.subscripts), unproven=unproven)


def _plain_index(subscript: Expr) -> Index | None:
    """The index, if the subscript is an index plus a constant."""
    match list(linear(subscript).terms.items()):
        case [(Index() as index, 1)]:
            return index
    return None


class _AxisUses:
    """Where each index and tensor of a program is used."""

    def __init__(self, program: Program) -> None:
        self.ranges: dict[Expr, tuple[Range, object]] = {}  # each index's range, and what binds it
        self.by_index: dict[Expr, list[Read]] = defaultdict(list)
        self.by_tensor: dict[Tensor, list[Read]] = defaultdict(list)
        self.fixed: set[Expr] = set()  # indices that are used other than as subscripts, and so cannot merge
        for statement in program.statements:
            self.ranges |= {r.index: (r, statement.ranges) for r in statement.ranges}
            if isinstance(statement, Define):
                self.fixed |= {step.index for step in statement.steps}
            elif isinstance(statement, Update):  # these keep their order
                self.fixed |= {r.index for r in statement.ranges}.difference(independent_indices(statement))
            self.fixed |= {index for r in statement.ranges for index in r.start.free | r.stop.free}
            self._note(_place(statement))
            for expr in expressions(statement)[len(statement.subscripts) :]:
                self._note(expr)

    def _note(self, root: Expr) -> None:
        pending, seen = [root], set()
        while pending:
            expr = pending.pop()
            if expr in seen:
                continue
            seen.add(expr)
            others = expr.children
            if isinstance(expr, Read):
                indices = list(map(_plain_index, expr.subscripts))
                others = (*(s for s, index in zip(others, indices) if not index), *others[len(indices) :])
                self.by_tensor[expr.tensor].append(expr)
                for index in filter(None, indices):
                    self.by_index[index].append(expr)
            elif isinstance(expr, Reduce):
                self.ranges |= {r.index: (r, expr.ranges) for r in expr.ranges}
            elif isinstance(expr, Index):
                self.fixed.add(expr)
            pending += reversed(others)

    def find(self) -> "_Merger | None":
        refused: set[_Axes] = set()
        for tensor in self.by_tensor:
            for axes in _neighbours(tensor):
                found: dict[_Axes, None] = {}
                if axes not in refused and (pairs := self._closure(axes, found)):
                    return _Merger(list(found), pairs)
                refused |= found.keys()
        return None

    def _closure(self, start: _Axes, found: dict[_Axes, None]) -> dict[Range, Range] | None:
        """The pairs of ranges that must merge if these axes do, or None if some cannot. `found` gets their axes."""
        pairs: dict[Range, Range] = {}
        pending = [start]
        while pending:
            tensor, first, second = axes = pending.pop()
            if axes in found:
                continue
            if not layout(tensor).dense or any(other[0] == tensor for other in found):
                return None
            found[axes] = None
            for element in self.by_tensor[tensor]:
                outer, inner = _plain_index(element.subscripts[first]), element.subscripts[second]
                if not outer or not self._may_merge(outer, inner, element, axes):
                    return None
                pairs[self.ranges[outer][0]] = self.ranges[inner][0]
                for other in self.by_index[outer] + self.by_index[inner]:
                    at = [n for n, s in enumerate(other.subscripts) if _plain_index(s) in (outer, inner)]
                    if [_plain_index(other.subscripts[n]) for n in at] != [outer, inner]:
                        return None
                    if (other.tensor, at[0], at[1]) not in _neighbours(other.tensor):
                        return None
                    pending.append((other.tensor, at[0], at[1]))
        return pairs

    def _may_merge(self, outer: Expr, inner: Expr, element: Read, axes: _Axes) -> bool:
        """The outer subscript may have an offset only if the inner axis is tiny, as in x[j+2,c] over colours."""
        if outer == inner or any(index not in self.ranges or index in self.fixed for index in (outer, inner)):
            return False
        (first, binder), (second, other_binder) = self.ranges[outer], self.ranges[inner]
        tensor, along, across = axes
        if binder != other_binder or not (is_plain(first) and is_plain(second)) or second.stop != tensor.shape[across]:
            return False
        if across in element.unproven or (along in element.unproven and element.fill is None):
            return False
        is_whole = element.subscripts[along] == outer and tensor.shape[along] == first.stop
        if is_whole and along not in element.unproven:
            return True
        return is_tiny(second) and abs(linear(element.subscripts[along]).constant) <= LONG


def _neighbours(tensor: Tensor) -> list[_Axes]:
    moving = [axis for axis, length in enumerate(tensor.shape) if length != ONE]
    return [] if ZERO in tensor.shape else [(tensor, first, second) for first, second in pairwise(moving)]


def _product(outer: Expr, inner: Expr) -> Expr:
    length = times(outer, inner)
    return (
        length if isinstance(length, Literal) else Size(DType.int64, length, min(at_most(outer) * at_most(inner), HUGE))
    )


class _Merger:
    def __init__(self, axes: list[_Axes], pairs: dict[Range, Range]) -> None:
        self.axes = {tensor: (first, second) for tensor, first, second in axes}
        self.tensors: dict[Tensor, Tensor] = {}
        for tensor, first, second in axes:
            length = _product(tensor.shape[first], tensor.shape[second])
            shape = tuple({first: ONE, second: length}.get(axis, old) for axis, old in enumerate(tensor.shape))
            self.tensors[tensor] = replace(tensor, shape=shape)
        self.indices: dict[Expr, Expr] = {}
        self.ranges: dict[Range, Range] = {}
        for outer, inner in pairs.items():
            both = replace(inner.index, name=f"{outer.index.name}_{inner.index.name}")
            self.indices |= {outer.index: ZERO, inner.index: both}
            self.ranges[inner] = Range(both, ZERO, _product(outer.stop, inner.stop))

    def apply(self, program: Program) -> Program:
        return Program(
            tuple(self.tensors.get(x, x) if isinstance(x, Tensor) else x for x in program.inputs),
            tuple(map(self._statement, program.statements)),
            tuple(replace(result, tensor=self.tensors.get(result.tensor, result.tensor)) for result in program.results),
        )

    def _statement(self, old: Statement) -> Statement:
        place, new = rewrite(_place(old), self._rule), map_statement(old, lambda expr: rewrite(expr, self._rule))
        assert isinstance(place, Read)
        target = place.tensor
        new = replace(new, target=target, ranges=self._ranges(new.ranges), subscripts=place.subscripts)
        return replace(new, base=target) if isinstance(new, Update) else new

    def _ranges(self, ranges: tuple[Range, ...]) -> tuple[Range, ...]:
        return tuple(self.ranges.get(r, r) for r in ranges if self.indices.get(r.index) != ZERO)

    def _merged(self, element: Read) -> Read:
        """The outer index has been replaced by 0, so only its offset is left to move to the inner subscript."""
        first, second = self.axes[element.tensor]
        subscripts = list(element.subscripts)
        subscripts[second] = plus(subscripts[second], times(subscripts[first], element.tensor.shape[second]))
        subscripts[first] = ZERO
        unproven = frozenset(second if axis == first else axis for axis in element.unproven)
        return replace(element, tensor=self.tensors[element.tensor], subscripts=tuple(subscripts), unproven=unproven)

    def _rule(self, expr: Expr) -> Expr:
        match expr:
            case Index():
                return self.indices.get(expr, expr)
            case Read() if expr.tensor in self.tensors:
                return self._merged(expr)
            case Reduce():
                return replace(expr, ranges=self._ranges(expr.ranges))
        return expr
