"""Checks that a pass has left a well-formed program. `config.debug` runs it after each."""

from collections.abc import Iterator

from tdsl.errors import CompileError
from tdsl.ir.analysis.facts import sites, tensors_read
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Index, Program, Read, Reduce, Statement, Tensor, Where
from tdsl.ir.primitives import PRIMITIVES


def verify(program: Program, after: str) -> None:
    written = {x for x in program.inputs if isinstance(x, Tensor)}
    for statement in program.statements:
        written.add(statement.target)
        for problem in _problems(statement, written):
            raise CompileError(
                f"after the pass {after}, {problem}", statement.span, hint="this is a fault in tdsl: please report it"
            )
    if missing := [result.name for result in program.results if result.tensor not in written]:
        raise CompileError(f"after the pass {after}, nothing writes {missing[0]}")


def _problems(statement: Statement, written: set[Tensor]) -> Iterator[str]:
    yield from (f"{t.label} is read before it is written" for t in tensors_read(statement) if t not in written)
    if len(statement.subscripts) != len(statement.target.shape):
        yield f"{statement.target.label} is written with the wrong number of subscripts"
    if statement.value.dtype is not statement.target.dtype.computed:
        yield f"{statement.target.label} is {statement.target.dtype}, but is given {statement.value.dtype}"
    for expr, site in sites(statement):
        if isinstance(expr, Index) and all(r.index != expr for r in site.loops):
            yield f"no loop binds the index {expr.name}"
        if not _is_well_typed(expr):
            yield f"the operands of a {type(expr).__name__} do not fit it"


def _is_well_typed(expr: Expr) -> bool:
    match expr:
        case Apply(op=op, args=args):
            operands = args[1:] if op == "polygamma" else args
            return len(args) == PRIMITIVES[op].arity and len({arg.dtype for arg in operands}) == 1
        case Where():
            return expr.condition.dtype is DType.bool and expr.then.dtype is expr.otherwise.dtype is expr.dtype
        case Read():
            return len(expr.subscripts) == len(expr.tensor.shape) and all(
                s.dtype is DType.int64 for s in expr.subscripts
            )
        case Reduce():
            return expr.op.startswith("arg") or expr.body.dtype is expr.dtype
    return True
