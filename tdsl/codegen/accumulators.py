"""Generates the code of a reducer's row: its state in variables, and how that starts, steps, merges and finishes."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tdsl.codegen.instructions import Instructions, Merge, literal
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Hint, Literal, PartialState, Reduce, Scalar, Where, cast, walk
from tdsl.ir.loops import FLAG, If, Intrinsic, Value, Variable, operate
from tdsl.ir.reducers import REDUCERS, formulas_of
from tdsl.lower.tidy import parts

# A float32 sum may round 167 times before its error reaches 1e-5. So it is carried into a total after each run of
# values, and by Kahan's step unless its runs are few.
LONGEST_RUN = 128
FEW_RUNS = 32

_FOLDED_BY_HEADERS = ("add", "mul", "min", "max")  # the primitives that each target can apply across lanes in one call
_COUNTED = Scalar(DType.bool, "#counted")

_Item = TypeVar("_Item")
_Around = Callable[[Variable], AbstractContextManager[object]]


def operands(reduction: Reduce, add_by_fma: Callable[[Expr], bool] | None = None) -> list[Expr]:
    """What one step of the reduction takes in. `add_by_fma` says which terms to add as fma(term, 1, sum)."""
    body = reduction.body
    if isinstance(body, PartialState):
        return list(body.values)
    if REDUCERS[reduction.op].position_of:
        return [body, cast(reduction.ranges[0].index, reduction.dtype)]
    if reduction.op != "sum" or body.dtype.kind is not Kind.FLOAT:
        return [body]
    return _fused_factors(body) or ([body, constant(1, body.dtype)] if add_by_fma and add_by_fma(body) else [body])


def _fused_factors(term: Expr) -> list[Expr]:
    """Where a mask fails they are -0 and 0, whose product changes no sum."""
    if isinstance(term, Where) and term.otherwise == constant(0, term.dtype):
        zeros = constant(-0.0, term.dtype), term.otherwise
        return [replace(term, then=each, otherwise=zero) for each, zero in zip(_fused_factors(term.then), zeros)]
    return list(term.args) if isinstance(term, Apply) and term.hint is Hint.FUSED_TERM else []


def loses_precision(reduction: Reduce) -> bool:
    """Whether it needs to be carried when it is long."""
    return reduction.op == "sum" and reduction.dtype in (DType.float32, DType.complex64)


class Accumulator:
    """`copies` independent states, which hide each other's latency. With `folded`, their lanes are merged too.

    `bounds` are those of the reduction's first range.
    """

    def __init__(
        self, reduction: Reduce, bounds: Sequence[Value], ops: Instructions, copies: int, *, vector: bool, folded: bool
    ) -> None:
        self.reduction = reduction
        self.row, self.formulas = REDUCERS[reduction.op], formulas_of(reduction)
        self.ops = ops
        self.vector = vector
        self.folded = folded
        self.dtype = reduction.body.dtype
        self.start: list[Value] = []
        self.states: list[list[Variable]] = [[] for _ in range(copies)]
        for expr in self.formulas.start:
            is_position = expr == self.formulas.position
            self.start += [self._first_position(*bounds)] if is_position else self._emit([expr], {})
            for state in self.states:
                state.append(self._variable(self.start[-1], "at" if is_position else "acc"))
        self.totals: list[Variable] = []  # of a sum that is carried, one for each copy
        self.has_few_runs: Value | None = None

    def _first_position(self, start: Value, stop: Value) -> Value:
        dtype = self.formulas.position.dtype
        first = self.ops.select(operate(start, "<", stop), self.ops.convert(start, dtype), literal(-1, dtype))
        return self.ops.code.let(first)

    def _variable(self, value: Value, stem: str) -> Variable:
        return self.ops.code.variable(self.ops.splat(value) if self.vector else value, stem)

    def step(self, copy: int, values: list[Value], counted: Value | None) -> None:
        """Take in the `operands`. `counted` masks the lanes that are past the end."""
        formulas, state, code = self.formulas, self.states[copy], self.ops.code
        given: dict[Expr, Value] = dict(zip(formulas.state, state, strict=True))
        if isinstance(self.reduction.body, PartialState):
            roots = formulas.merge
            given.update(zip(formulas.other, values, strict=True))
        elif self.reduction.op == "sum" and len(values) == 2:
            roots = (apply("fma", formulas.value, *formulas.other, *formulas.state),)
            given.update(zip((formulas.value, *formulas.other), values, strict=True))
        else:
            roots = formulas.step
            given.update(zip((formulas.value, formulas.position), values, strict=False))
        if counted is not None:
            roots, given[_COUNTED] = tuple(map(_if_counted, roots, formulas.state)), counted
        # The state is overwritten from its end, so a new value that reads a later part of it is computed beforehand.
        new = [
            code.variable(value, "t") if any(later in parts(value) for later in state[n + 1 :]) else value
            for n, value in enumerate(self._emit(roots, given))
        ]
        for variable, value in zip(reversed(state), reversed(new), strict=True):
            code.assign(variable, self.ops.splat(value) if self.vector else value)

    def add_bytes(self, copy: int, function: str, operands: list[Value]) -> None:
        """The step of a `ByteSum`. Bytes past the end are zeros, which add nothing."""
        (total,) = self.states[copy]
        if self.dtype is DType.int32:
            self.ops.code.assign(total, Intrinsic(total.type, (total, *operands), function))
            return
        zero = self.ops.splat(literal(0, DType.int32))
        step = Intrinsic(zero.type, (zero, *operands), function)
        self.ops.code.assign(total, Intrinsic(total.type, (total, step), "total_i32"))

    def start_carrying(self, has_few_runs: Value | None = None) -> None:
        self.totals = [self._variable(self.start[0], "total") for _ in self.states]
        self.has_few_runs = has_few_runs

    def carry(self, around: _Around = nullcontext, *, compensated: bool = True) -> None:
        """Move the running sums into the totals. Kahan's compensated step keeps what rounding left behind."""
        ops, code, dtype, (zero,) = self.ops, self.ops.code, self.dtype, self.start
        for (running,), total in zip(self.states, self.totals, strict=True):
            with around(total):
                new = code.let(ops.apply("add", dtype, total, running))
                if compensated:
                    left = code.let(ops.apply("add", dtype, ops.apply("sub", dtype, total, new), running))
                    code.assign(running, ops.select(ops.apply("isfinite", dtype, left), left, zero))
                else:
                    code.assign(running, ops.splat(zero) if self.vector else zero)
                code.assign(total, new)

    def finish(self) -> Value:
        formulas, component = self.formulas, self.reduction.component
        result = formulas.finish if component is None else formulas.state[component]
        return self._emit([result], dict(zip(formulas.state, self._merged(), strict=True)))[0]

    def copies_merged(self) -> Sequence[Value]:
        """One state, whose lanes are still apart."""
        return _pairwise(self._merge, [*self.states, *[[total] for total in self.totals]])

    def _merge(self, a: Sequence[Value], b: Sequence[Value]) -> Sequence[Value]:
        formulas = self.formulas
        return self._emit(formulas.merge, dict(zip((*formulas.state, *formulas.other), (*a, *b), strict=True)))

    def _merged(self) -> Sequence[Value]:
        if self.formulas.merge_all and (self.folded or len(self.states) > 1):
            return self._merged_at_once(self.formulas.merge_all)
        state = self.copies_merged()
        if not self.folded:
            return state
        if self.row.combine:
            return [self._fold(self.row.name, self.dtype, state[0])]
        return self._merge_lanes(state, self.start, self.formulas.state, self._merge)

    def _merged_at_once(self, roots: Sequence[Expr]) -> Sequence[Value]:
        """A row's `merge_all`, in which a `Reduce` runs over the copies and then over the lanes."""
        done: dict[Expr, Value] = {}

        def across(expr: Reduce) -> Value:
            if expr not in done:
                row, parameters = REDUCERS[expr.op], self.formulas.state
                assert row.combine
                each = [self._emit([expr.body], dict(zip(parameters, state)), across)[0] for state in self.states]
                value = _pairwise(partial(self.ops.apply, row.combine, expr.dtype), each)
                done[expr] = self.ops.code.let(self._fold(expr.op, expr.dtype, value) if self.folded else value)
            return done[expr]

        return self._emit(roots, {}, across)

    def _fold(self, op: str, dtype: DType, value: Value) -> Value:
        """The lanes of `value`, reduced by a row that is one primitive."""
        ops, row = self.ops, REDUCERS[op]
        assert row.combine
        combine, (identity,) = partial(ops.apply, row.combine, dtype), self._emit([row.identity(dtype)], {})
        if row.combine in _FOLDED_BY_HEADERS:
            return ops.fold(row.combine, self.without_spare_lanes(value, identity))
        if dtype is DType.bool and row.combine in ("bitor", "bitand"):
            negate = partial(ops.apply, "not", DType.bool)
            return ops.any(value) if row.combine == "bitor" else negate(ops.any(negate(value)))
        return self._merge_lanes([value], [identity], row.empty(dtype), lambda a, b: [combine(a[0], b[0])])[0]

    def _merge_lanes(
        self, state: Sequence[Value], start: Sequence[Value], types: Sequence[Expr], merge: Merge
    ) -> list[Value]:
        ops = self.ops
        return [
            # One lane of a mask is an integer.
            ops.apply("ne", value.type.dtype, value, literal(0, value.type.dtype))
            if like.dtype is DType.bool and value.type != FLAG
            else value
            for value, like in zip(ops.merge_lanes(state, start, merge), types, strict=True)
        ]

    def without_spare_lanes(self, value: Value, identity: Value) -> Value:
        """Beside 8-byte values, a vector of 4-byte ones uses only its first half."""
        ops = self.ops
        is_half_used = ops.lanes and ops.lanes.size > value.type.dtype.size
        return ops.select(ops.first_lanes(), value, identity) if is_half_used else value

    def _emit(
        self, roots: Sequence[Expr], given: dict[Expr, Value], across: Callable[[Reduce], Value] | None = None
    ) -> list[Value]:
        """Expressions of a row, whose parameters have the `given` values. Only what is used twice gets a variable."""
        ops, known = self.ops, dict[Expr, Value]()
        uses = Counter([*roots, *(child for expr in walk(*roots) for child in expr.children)])

        def value(expr: Expr) -> Value:
            if expr not in known:
                known[expr] = ops.code.let(compute(expr)) if uses[expr] > 1 else compute(expr)
            return known[expr]

        def compute(expr: Expr) -> Value:
            match expr:
                case Literal():
                    return literal(expr.value, expr.dtype)
                case Apply():
                    return ops.apply(expr.op, expr.args[-1].dtype, *map(value, expr.args), result=expr.dtype)
                case Where():
                    return ops.select(*map(value, expr.children))
                case Cast():
                    return ops.convert(value(expr.operand), expr.to)
                case Reduce() if across:
                    return across(expr)
            return given[expr]

        return list(map(value, roots))


def carry_all(accumulators: list[Accumulator], around: _Around = nullcontext) -> None:
    """For sums that share their loops. Each change of a total is generated inside `around(total)`."""
    code, few = accumulators[0].ops.code, accumulators[0].has_few_runs

    def carry(*, compensated: bool) -> None:
        for each in accumulators:
            each.carry(around, compensated=compensated)

    if few is None:
        carry(compensated=True)
        return
    with code.inside(choice := If(few, [], [])):
        carry(compensated=False)
    with code.into(choice.otherwise):
        carry(compensated=True)


def finish_all(accumulators: list[Accumulator]) -> list[Value]:
    """Accumulators of one primitive and one type share the shuffles that fold their lanes."""
    first = accumulators[0]
    alike = all((each.row, each.dtype) == (first.row, first.dtype) for each in accumulators)
    if alike and first.folded and first.row.combine and first.row.combine in _FOLDED_BY_HEADERS:
        vectors = [each.without_spare_lanes(each.copies_merged()[0], each.start[0]) for each in accumulators]
        return first.ops.fold_each(first.row.combine, vectors)
    return [each.finish() for each in accumulators]


def _if_counted(new: Expr, old: Expr) -> Expr:
    """A step that already chooses between a new value and the old one needs no second choice."""
    if isinstance(new, Where) and new.otherwise == old:
        return Where(new.dtype, apply("bitand", new.condition, _COUNTED), new.then, old)
    return Where(new.dtype, _COUNTED, new, old)


def _pairwise(combine: Callable[[_Item, _Item], _Item], items: Sequence[_Item]) -> _Item:
    half = len(items) // 2
    return combine(_pairwise(combine, items[:half]), _pairwise(combine, items[half:])) if half else items[0]
