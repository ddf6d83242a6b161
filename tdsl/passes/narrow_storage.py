"""Stores an intermediate of small integers in fewer bits, so that its writer and readers can keep small lanes."""

from dataclasses import replace

from tdsl.ir.analysis.facts import expressions, map_statement, reads
from tdsl.ir.analysis.signature import CallerArray, StandIn
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Define, Expr, Program, Read, Statement, Tensor, Update, cast, rewrite
from tdsl.ir.value_ranges import Bounded, ValueRanges

_NARROWEST_FIRST = (DType.uint8, DType.int8, DType.uint16, DType.int16, DType.int32)


def narrow_storage(program: Program) -> Program:
    """With x of bytes,  r[i,j] = x[i,j] + x[i,j+1]  is stored as uint16 and not as int32, since it is at most 510."""
    updated = {each for s in program.statements if isinstance(s, Update) for each in (s.target, s.base)}
    narrowed: dict[Tensor, Tensor] = {}
    statements = []
    for old in program.statements:
        new = _with_tensors(old, narrowed) if narrowed else old
        if old.target not in updated and _is_worth_trying(new):
            new = next(filter(None, (_stored_as(new, dtype) for dtype in narrower_than(old.target.dtype))), new)
            narrowed |= {old.target: new.target} if new.target != old.target else {}
        statements.append(new)
    return replace(program, body=tuple(statements))


def narrower_than(dtype: DType) -> list[DType]:
    """The integer types of fewer bytes, the narrowest first."""
    return [each for each in _NARROWEST_FIRST if each.size < dtype.size]


def _is_worth_trying(statement: Statement) -> bool:
    """Whether it defines an integer intermediate from narrow elements alone. Beside wide ones, packing only costs."""
    target = statement.target
    if (
        not isinstance(statement, Define)
        or isinstance(target, CallerArray | StandIn)
        or target.dtype.kind is not Kind.INTEGER
    ):
        return False
    sources = {each.tensor.dtype for each in reads(*expressions(statement)) if each.tensor != target}
    return bool(sources) and all(each.size < 4 and each.kind <= Kind.INTEGER for each in sources)


def _stored_as(statement: Statement, dtype: DType) -> Statement | None:
    """If every value fits. A recurrence's do if each does whenever the earlier ones that it reads do."""
    old = statement.target
    trial, ranges = _with_tensors(statement, {old: replace(old, dtype=dtype)}), ValueRanges(statement.ranges)
    if not ranges.fits(trial.value, dtype):
        return None
    target = Bounded(old.name, dtype, old.shape, old.label, ranges.interval(trial.value))
    new = _with_tensors(statement, {old: target})
    return replace(new, target=target, value=cast(new.value, dtype.computed))


def _with_tensors(statement: Statement, tensors: dict[Tensor, Tensor]) -> Statement:
    """Each read keeps its dtype, to which the load widens the element."""

    def rule(expr: Expr) -> Expr:
        return replace(expr, tensor=tensors[expr.tensor]) if isinstance(expr, Read) and expr.tensor in tensors else expr

    return map_statement(statement, lambda expr: rewrite(expr, rule))
