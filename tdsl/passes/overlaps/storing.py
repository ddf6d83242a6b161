"""Makes the statements that hold a sequence's terms, and the states of reductions over them."""

from collections.abc import Hashable
from dataclasses import replace

from tdsl.ir.analysis.equality import canonical
from tdsl.ir.analysis.facts import per_node
from tdsl.ir.analysis.intervals import Interval, interval_of
from tdsl.ir.analysis.linear import plus
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.constants import constant, fits
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Cast,
    Expr,
    Index,
    Literal,
    PartialState,
    Range,
    Read,
    Reduce,
    Statement,
    Step,
    Where,
    cast,
    read,
    rewrite,
    walk,
)
from tdsl.ir.reducers import REDUCERS, Reducer, State, formulas

_NARROW = (DType.uint8, DType.int8, DType.uint16, DType.int16, DType.int32)


class Store:
    """Adds tables to `statements` on behalf of `origin`, which is to follow them. Equal tables are made once."""

    def __init__(self, builder: Builder, origin: Statement) -> None:
        self.statements: list[Statement] = []
        self.origin = origin
        self._builder = builder
        self._made: dict[Hashable, list[Read]] = {}

    def table(self, axes: tuple[Range, ...], value: Expr) -> Expr:
        """`value`, read from a new tensor. Integers take the narrowest type that is sure to hold them."""
        key = _form(axes, (value,))
        if key not in self._made:
            narrow = _narrowest(value)
            definition, _ = self._builder.hoisted(axes, cast(value, narrow.computed), self.origin)
            target = replace(definition.target, dtype=narrow)
            self.statements.append(replace(definition, target=target))
            self._made[key] = [read(target, ())]
        return cast(replace(self._made[key][0], subscripts=indices_of(axes)), value.dtype)

    def scan(self, axes: tuple[Range, ...], step: Step, row: Reducer, taken: State, neutral: State) -> State:
        """The running merge of the states `taken` along one axis, with a recurrence for each value of the state."""
        axis = indices_of(axes).index(step.index)
        key = _form(axes, taken), row.name, axis, step.backwards
        if key not in self._made:
            tensors = [self._builder.hoisted(axes, value, self.origin)[1] for value in taken]
            earlier = tuple(plus(r.index, (r.index == step.index) * (1 if step.backwards else -1)) for r in axes)
            before = [
                replace(each, subscripts=earlier, unproven=frozenset({axis}), fill=fill)
                for each, fill in zip(tensors, neutral, strict=True)
            ]
            after = row.merge(tuple(before), taken)
            for n in scan_order(row) or ():
                definition, _ = self._builder.hoisted(axes, after[n], self.origin)
                steps = (replace(step, index=definition.ranges[axis].index),)
                self.statements.append(replace(definition, target=tensors[n].tensor, steps=steps))
            self._made[key] = tensors
        return tuple(replace(each, subscripts=indices_of(axes)) for each in self._made[key])


def scan_order(row: Reducer) -> list[int] | None:
    """An order of the state's values in which none is merged from a later one, since a recurrence has one target."""
    found = formulas(row, DType.float64 if Kind.FLOAT in row.kinds else DType.int64)
    needs = [{n for n, each in enumerate(found.state) if each in set(walk(value))} for value in found.merge]
    order: list[int] = []
    while ready := [n for n, needed in enumerate(needs) if n not in order and needed <= {n, *order}]:
        order += ready
    return order if len(order) == len(needs) else None


def _form(axes: tuple[Range, ...], values: State) -> Expr:
    """The same for tables with the same contents."""
    return canonical(Reduce(DType.int64, "", axes, PartialState(DType.int64, (*indices_of(axes), *values))))


def _narrowest(value: Expr) -> DType:
    if value.dtype.kind is not Kind.INTEGER:
        return value.dtype
    ends = _interval(value)
    return next((d for d in _NARROW if d.size < value.dtype.size and all(fits(end, d) for end in ends)), value.dtype)


@per_node
def _interval(expr: Expr) -> Interval:
    """Bounds on an integer or a bool, from the types of what it reads."""
    found = None
    match expr:
        case Literal():
            found = (int(expr.value.real),) * 2
        case Read():
            found = _union(expr.tensor.dtype.limits, *[_interval(fill) for fill in [expr.fill] if fill])
        case Cast() if expr.operand.dtype.kind <= Kind.INTEGER:
            found = _interval(expr.operand)
        case Where():
            found = _union(_interval(expr.then), _interval(expr.otherwise))
        case Apply() if expr.args[0].dtype.kind is Kind.INTEGER:
            found = interval_of(expr.op, list(map(_interval, expr.args)))
        case Reduce(component=None) if REDUCERS[expr.op].selects and _count(expr):
            found = _interval(expr.body)
        case Reduce(op="sum") if count := _count(expr):
            low, high = _interval(expr.body)
            found = low * count, high * count
    dtype = expr.to if isinstance(expr, Cast) else expr.dtype
    return found if found and all(fits(end, dtype) for end in found) else dtype.limits


def _union(*intervals: Interval) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def _count(expr: Reduce) -> int:
    """How many values it has, or 0 if the text does not say."""
    count = 1
    for r in expr.ranges:
        is_known = isinstance(r.start, Literal) and isinstance(r.stop, Literal)
        count *= max(_interval(r.stop)[0] - _interval(r.start)[0], 0) if is_known else 0
    return count


def padded(root: Expr, index: Index) -> Expr:
    """`root` for a branch in which `index` may be out of its range. Both arms of a branch may be computed."""

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Read):
            return expr
        moved = frozenset(axis for axis, at in enumerate(expr.subscripts) if index in at.free)
        if not moved:
            return expr
        fill = expr.fill if expr.unproven else constant(0, expr.dtype)
        return replace(expr, unproven=expr.unproven | moved, fill=fill)

    return rewrite(root, rule)
