"""Walks neighbouring axes as one wherever memory allows, so that short rows do not make short loops."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tdsl.lang.dtype import DType
from tdsl.lang.ir import (
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    read,
    rewrite,
    walk,
)
from tdsl.passes.algebra import ONE, ZERO, times
from tdsl.passes.facts import expressions, is_plain
from tdsl.passes.signature import HUGE, Extent, layout, most

_Axes = tuple[Tensor, int, int]  # an axis of a tensor, and the next that is longer than 1


def merge_axes(program: Program) -> Program:
    """With x and y contiguous,  y[i,j] = -x[i,j]  becomes  y[0,k] = -x[0,k],  where k runs over all elements."""
    while merger := _Uses(program).find():
        program = merger.apply(program)
    return program


def _place(statement: Statement) -> Read:
    unproven = statement.unproven if isinstance(statement, Update) else frozenset()
    return replace(read(statement.target, statement.subscripts), unproven=unproven)


class _Uses:
    def __init__(self, program: Program) -> None:
        self.ranges: dict[Expr, tuple[Range, object]] = {}  # each index's range, and what binds it
        self.by_index: dict[Expr, list[Read]] = defaultdict(list)
        self.by_tensor: dict[Tensor, list[Read]] = defaultdict(list)
        self.fixed: set[Expr] = set()  # indices that are more than whole subscripts
        for statement in program.statements:
            self.ranges |= {r.index: (r, statement.ranges) for r in statement.ranges}
            if isinstance(statement, Define):
                self.fixed |= {step.index for step in statement.steps}
            elif isinstance(statement, Update):  # these keep their order
                self.fixed |= {r.index for r in statement.ranges if r.index not in statement.subscripts}
            self.fixed |= {statement.value, *(index for r in statement.ranges for index in r.start.free | r.stop.free)}
            for expr in walk(_place(statement), statement.value):
                self._note(expr)

    def _note(self, expr: Expr) -> None:
        others = expr.children
        if isinstance(expr, Read):
            others = others[len(expr.subscripts) :]
            self.by_tensor[expr.tensor].append(expr)
            for subscript in expr.subscripts:
                self.by_index[subscript].append(expr)
        elif isinstance(expr, Reduce):
            self.ranges |= {r.index: (r, expr.ranges) for r in expr.ranges}
        self.fixed.update(child for child in others if isinstance(child, Index))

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
                outer, inner = element.subscripts[first], element.subscripts[second]
                if not self._walk_together(outer, inner, axes) or element.unproven & {first, second}:
                    return None
                pairs[self.ranges[outer][0]] = self.ranges[inner][0]
                for other in self.by_index[outer] + self.by_index[inner]:
                    at = [n for n, s in enumerate(other.subscripts) if s in (outer, inner)]
                    if [other.subscripts[n] for n in at] != [outer, inner]:
                        return None
                    if (other.tensor, at[0], at[1]) not in _neighbours(other.tensor):
                        return None
                    pending.append((other.tensor, at[0], at[1]))
        return pairs

    def _walk_together(self, outer: Expr, inner: Expr, axes: _Axes) -> bool:
        if outer == inner or any(index not in self.ranges or index in self.fixed for index in (outer, inner)):
            return False
        (first, binder), (second, other_binder) = self.ranges[outer], self.ranges[inner]
        whole = (first.stop, second.stop) == tuple(axes[0].shape[axis] for axis in axes[1:])
        return binder == other_binder and whole and is_plain(first) and is_plain(second)


def _neighbours(tensor: Tensor) -> list[_Axes]:
    moving = [axis for axis, length in enumerate(tensor.shape) if length != ONE]
    return [] if ZERO in tensor.shape else [(tensor, first, second) for first, second in pairwise(moving)]


class _Merger:
    def __init__(self, axes: list[_Axes], pairs: dict[Range, Range]) -> None:
        outer, inner = next(iter(pairs.items()))
        length = times(outer.stop, inner.stop)
        if not isinstance(length, Literal):
            length = Extent(DType.int64, length, min(most(outer) * most(inner), HUGE))
        self.tensors: dict[Tensor, Tensor] = {}
        for tensor, first, second in axes:
            shape = tuple({first: ONE, second: length}.get(axis, old) for axis, old in enumerate(tensor.shape))
            self.tensors[tensor] = replace(tensor, shape=shape)
        self.indices: dict[Expr, Expr] = {}
        self.ranges: dict[Range, Range] = {}
        for outer, inner in pairs.items():
            both = replace(inner.index, name=f"{outer.index.name}_{inner.index.name}")
            self.indices |= {outer.index: ZERO, inner.index: both}
            self.ranges[inner] = Range(both, ZERO, length)

    def apply(self, program: Program) -> Program:
        return Program(
            tuple(self.tensors.get(x, x) if isinstance(x, Tensor) else x for x in program.inputs),
            tuple(map(self._statement, program.statements)),
            tuple(replace(result, tensor=self.tensors.get(result.tensor, result.tensor)) for result in program.results),
        )

    def _statement(self, old: Statement) -> Statement:
        *subscripts, value = (rewrite(expr, self._rule) for expr in expressions(old))
        target = self.tensors.get(old.target, old.target)
        new = replace(old, target=target, ranges=self._ranges(old.ranges), subscripts=tuple(subscripts), value=value)
        return replace(new, base=target) if isinstance(new, Update) else new

    def _ranges(self, ranges: tuple[Range, ...]) -> tuple[Range, ...]:
        return tuple(self.ranges.get(r, r) for r in ranges if self.indices.get(r.index) != ZERO)

    def _rule(self, expr: Expr) -> Expr:
        match expr:
            case Index():
                return self.indices.get(expr, expr)
            case Read() if expr.tensor in self.tensors:
                return replace(expr, tensor=self.tensors[expr.tensor])
            case Reduce():
                return replace(expr, ranges=self._ranges(expr.ranges))
        return expr
