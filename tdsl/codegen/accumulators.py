"""The running state of a reduction: how it starts, takes in a value and finishes."""

from collections.abc import Callable
from functools import partial

from tdsl.codegen.instructions import Instructions, literal
from tdsl.ir.analysis.linear import COMBINES
from tdsl.ir.constants import constant, identity
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Expr, Hint, Reduce, cast, walk
from tdsl.ir.loops import Intrinsic, Value, Variable, operate
from tdsl.ir.nest import ExpPart

# A float32 sum takes in at most this many values before it hands them on, to keep its error under 1e-5.
LONGEST_RUN = 128


def operands(reduction: Reduce) -> list[Expr]:
    """What one step of the reduction takes in."""
    body = reduction.body
    if reduction.op not in COMBINES:
        return [body, cast(reduction.ranges[0].index, reduction.dtype)]
    if reduction.op != "sum" or body.dtype.kind is not Kind.FLOAT:
        return [body]
    if isinstance(body, Apply) and body.hint is Hint.FUSED_TERM:
        return list(body.args)
    # Where the terms keep the adders busy and the multipliers idle, `term * 1 + sum` has the same bits sooner.
    return [body, constant(1, body.dtype)] if _only_uses_adders(body) else [body]


def _only_uses_adders(body: Expr) -> bool:
    adds = False
    for expr in walk(body):
        if isinstance(expr, ExpPart):
            return False
        if isinstance(expr, Apply) and expr.dtype is body.dtype:
            if expr.op not in ("add", "sub", "abs", "max", "min"):
                return False
            adds |= expr.op in ("add", "sub")
    return adds


def loses_precision(reduction: Reduce) -> bool:
    return reduction.op == "sum" and reduction.dtype in (DType.float32, DType.complex64)


class Accumulator:
    """`copies` running results, which hide each other's latency. With `folded`, their lanes are parts of one result."""

    def __init__(self, reduction: Reduce, ops: Instructions, copies: int, *, vector: bool, folded: bool) -> None:
        self.reduction = reduction
        self.ops = ops
        self.vector = vector
        self.folded = folded
        self.dtype = reduction.body.dtype
        self.op = reduction.op.removeprefix("arg")
        self.start = literal(identity(self.op, self.dtype).value, self.dtype)
        self.running = [self._variable(self.start, "acc") for _ in range(copies)]
        self.carried: list[Variable] = []

    def _variable(self, value: Value, stem: str) -> Variable:
        return self.ops.code.variable(self.ops.splat(value) if self.vector else value, stem)

    def _combine(self, a: Value, b: Value) -> Value:
        return self.ops.apply(COMBINES[self.op], self.dtype, a, b)

    def step(self, copy: int, values: list[Value], counted: Value | None) -> None:
        """`counted` masks the lanes that are past the end."""
        old = self.running[copy]
        new = self.ops.apply("fma", self.dtype, *values, old) if len(values) == 2 else self._combine(old, values[0])
        self.ops.code.assign(old, new if counted is None else self.ops.select(counted, new, old))

    def add_bytes(self, copy: int, function: str, operands: list[Value]) -> None:
        """The step of a `ByteSum`. Bytes past the end are zeros, which add nothing."""
        total = self.running[copy]
        self.ops.code.assign(total, Intrinsic(total.type, (total, *operands), function))

    def start_carrying(self) -> None:
        self.carried = [self._variable(self.start, "total") for _ in self.running]

    def carry(self) -> None:
        """Move the running sums into the totals, and keep what rounding left behind (Kahan's step)."""
        code, apply = self.ops.code, partial(self._apply, self.dtype)
        for running, total in zip(self.running, self.carried, strict=True):
            new = code.let(apply("add", total, running))
            left = code.let(apply("add", apply("sub", total, new), running))
            code.assign(running, self.ops.select(apply("isfinite", left), left, self.start))
            code.assign(total, new)

    def _apply(self, dtype: DType, op: str, *args: Value) -> Value:
        return self.ops.apply(op, dtype, *args)

    def finish(self) -> Value:
        ops, value = self.ops, self.merged()
        if not self.folded:
            return value
        if self.dtype is DType.bool:
            negate = partial(ops.apply, "not", DType.bool)
            return ops.any(value) if self.op == "any" else negate(ops.any(negate(value)))
        return ops.fold(COMBINES[self.op], value)

    def merged(self) -> Value:
        """The copies as one, but their lanes still apart."""
        ops, value = self.ops, _pairwise(self._combine, [*self.running, *self.carried])
        if self.folded and self.dtype is not DType.bool and ops.lanes and ops.lanes.size > self.dtype.size:
            return ops.select(ops.first_lanes(), value, self.start)
        return value


class Search(Accumulator):
    """argmax and argmin: the best values so far, and where each was first seen."""

    def begin_at(self, start: Value, stop: Value) -> None:
        first = self.ops.convert(start, self.reduction.dtype)
        first = self.ops.code.let(self.ops.select(operate(start, "<", stop), first, literal(-1, self.reduction.dtype)))
        self.positions = [self._variable(first, "at") for _ in self.running]

    def step(self, copy: int, values: list[Value], counted: Value | None) -> None:
        ops, (value, position), best = self.ops, values, self.running[copy]
        logic = partial(self._apply, DType.bool)
        # A NaN beats every number, and nothing beats a NaN.
        better = logic("not", ops.apply("le" if self.op == "max" else "ge", self.dtype, value, best))
        better = logic("bitand", better, ops.apply("eq", self.dtype, best, best))
        better = ops.code.let(better if counted is None else logic("bitand", better, counted))
        ops.code.assign(self.positions[copy], ops.select(better, position, self.positions[copy]))
        ops.code.assign(best, ops.select(better, value, best))

    def finish(self) -> Value:
        if len(self.running) == 1 and not self.folded:
            return self.positions[0]
        ops, dtype = self.ops, self.reduction.dtype
        best, nowhere = ops.code.let(super().finish()), literal(dtype.limits[1], dtype)
        found = []
        for value, position in zip(self.running, self.positions, strict=True):
            is_best, is_nan = ops.apply("eq", self.dtype, value, best), ops.apply("ne", self.dtype, value, value)
            found.append(ops.select(ops.apply("bitor", DType.bool, is_best, is_nan), position, nowhere))
        first = _pairwise(partial(ops.apply, "min", dtype), found)
        return ops.fold("min", first) if self.folded else first


def finish_all(states: list[Accumulator]) -> list[Value]:
    """Those of one kind fold their lanes together."""
    first = states[0]
    alike = all((type(each), each.op, each.dtype) == (Accumulator, first.op, first.dtype) for each in states)
    if alike and first.folded and first.dtype is not DType.bool:
        return first.ops.fold_each(COMBINES[first.op], [each.merged() for each in states])
    return [each.finish() for each in states]


def _pairwise(combine: Callable[[Value, Value], Value], values: list[Value]) -> Value:
    half = len(values) // 2
    return combine(_pairwise(combine, values[:half]), _pairwise(combine, values[half:])) if half else values[0]
