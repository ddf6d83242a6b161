"""Checks that the IR is well formed at each of its levels. `config.debug` does so after every pass and lowering."""

from collections.abc import Iterable, Iterator, Sequence

from tdsl.errors import CompileError, Span
from tdsl.ir import index, nest, vector
from tdsl.ir.analysis.facts import expressions, has_read, tensors_read
from tdsl.ir.analysis.signature import InPlaceArray
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Apply,
    Body,
    Candidate,
    Expr,
    Loop,
    Network,
    PartialState,
    Program,
    Random,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Tensor,
    Where,
    is_guard,
    walk,
)
from tdsl.ir.nest import Nest, Write
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.reducers import REDUCERS, SELECTION, formulas_of
from tdsl.ir.vector import Gather, Lanes, Lanewise, PaddedRead, Ramp, Stretched, VectorRead, varies


def verify_program(program: Program, after: str) -> None:
    written = {x for x in program.inputs if isinstance(x, Tensor)}
    written |= {each.tensor for each in program.results if isinstance(each.tensor, InPlaceArray)}
    _verify_body(program.body, written, (), after)
    _report((f"nothing writes {each.name}" for each in program.results if each.tensor not in written), after)


def verify_nest(found: Nest, after: str) -> None:
    _report(_in_nest(found), after, found.statement.span)


def verify_vectors(roots: Sequence[Expr], lanes: Lanes) -> None:
    _report(_in_vectors(roots, lanes), "vectorising")


def _report(problems: Iterable[str], after: str, span: Span | None = None) -> None:
    for problem in problems:
        raise CompileError(f"after {after}, {problem}", span, hint="this is a fault in tdsl: please report it")


def _verify_body(body: Body, written: set[Tensor], around: tuple[Range, ...], after: str) -> None:
    """Adds what it writes to `written`."""
    for item in body:
        if isinstance(item, Loop):
            inside = written | {carry.current for carry in item.carries}
            _verify_body(item.test + item.body, inside, (*around, item.steps), after)
            _report(_in_loop(item, written, inside, around), after, item.span)
            written.update(carry.final for carry in item.carries)
        else:
            written.add(item.target)
            _report(_in_statement(item, written, around), after, item.span)


def _in_loop(loop: Loop, before: set[Tensor], inside: set[Tensor], around: tuple[Range, ...]) -> Iterator[str]:
    bounds = loop.steps.start, loop.steps.stop
    yield from _unbound(bounds, around)
    if any(map(has_read, bounds)):
        yield "a loop's bound reads an array"
    if loop.running and loop.running not in inside - before:
        yield "a loop's test does not write its condition"
    for carry in loop.carries:
        if carry.initial not in before or carry.updated not in inside - before:
            yield f"a loop carries {carry.current.label}, which nothing writes"
        if len({(each.dtype, each.shape) for each in (carry.initial, carry.current, carry.updated, carry.final)}) > 1:
            yield f"{carry.current.label} changes its dtype or shape in a loop"


def _in_statement(statement: Statement, written: set[Tensor], around: tuple[Range, ...]) -> Iterator[str]:
    yield from (f"{t.label} is read before it is written" for t in tensors_read(statement) if t not in written)
    if len(statement.subscripts) != len(statement.target.shape):
        yield f"{statement.target.label} is written with the wrong number of subscripts"
    if statement.value.dtype is not statement.target.dtype.computed:
        yield f"{statement.target.label} is {statement.target.dtype}, but is given {statement.value.dtype}"
    roots = expressions(statement)
    yield from _unbound(roots, around + statement.ranges)
    yield from _in_nodes(roots, index.NODES)
    if any(map(is_guard, walk(*roots))):
        yield "a guard comes before lowering"


def _in_nest(found: Nest) -> Iterator[str]:
    yield from _unbound([found.body], found.ranges)
    yield from _in_nodes([found.body], nest.NODES)
    if sum(isinstance(expr, Write) for expr in walk(found.body)) != 1:
        yield "a nest does not have exactly one write"
    if set(found.independent) & set(found.ordered):
        yield "a loop is both independent and ordered"
    for each in found.accesses:
        if each.unproven or each.fill is not None:
            yield f"a read of {each.tensor.label} is neither proven nor checked"


def _in_vectors(roots: Sequence[Expr], lanes: Lanes) -> Iterator[str]:
    yield from _in_nodes(roots, vector.NODES)
    for expr in walk(*roots):
        if any(map(varies, _scalar_children(expr))):
            yield f"a {type(expr).__name__} has a vector where it needs a scalar"
        if isinstance(expr, Apply) and varies(expr) and lanes.size > 1 and not lanes.holds(expr.dtype):
            yield f"lanes of {lanes.size} bytes cannot hold {expr.dtype}"


def _scalar_children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Read() | VectorRead() | Stretched() | Ramp():
            return expr.children
        case Gather():
            return expr.subscripts
        case Lanewise():
            return (expr.body, *expr.skipped)
        case Reduce() | PaddedRead():
            return expr.children[:-1]
        case Where() if is_guard(expr):
            return (expr.condition,)
    return ()


def _unbound(roots: Sequence[Expr], ranges: Sequence[Range]) -> Iterator[str]:
    bound = {r.index for r in ranges}
    return (f"no loop binds the index {each.name}" for root in roots for each in root.free - bound)


def _in_nodes(roots: Sequence[Expr], allowed: frozenset[type[Expr]]) -> Iterator[str]:
    for expr in walk(*roots):
        if type(expr) not in allowed:
            yield f"a {type(expr).__name__} is at the wrong level of the IR"
        if not _is_well_formed(expr):
            yield f"the operands of a {type(expr).__name__} do not fit it"


def _is_well_formed(expr: Expr) -> bool:
    match expr:
        case Apply(op=op, args=args):
            operands = args[1:] if op == "polygamma" else args
            return len(args) == PRIMITIVES[op].arity and len({arg.dtype for arg in operands}) == 1
        case Where():
            return expr.condition.dtype is DType.bool and expr.then.dtype is expr.otherwise.dtype is expr.dtype
        case Read() | VectorRead() | PaddedRead() | Stretched() | Gather():
            return [each.dtype for each in expr.subscripts] == [DType.int64] * len(expr.tensor.shape)
        case Reduce():
            uses_a_later_index = any(
                later.index in r.start.free | r.stop.free
                for n, r in enumerate(expr.ranges)
                for later in expr.ranges[n:]
            )
            return not uses_a_later_index and _fits_its_reducer(expr)
        case Network():
            has_types = len({each.dtype for each in expr.values}) == 1 and expr.rank.dtype is DType.int32
            return has_types and expr.beyond.dtype is expr.dtype and len(expr.taken) in (0, len(expr.values))
        case Random():
            are_integers = all(arg.dtype in (DType.int32, DType.int64) for arg in expr.args)
            return bool(expr.args) and are_integers and expr.dtype is expr.drawn_as.computed
        case Ranked():
            dtype = DType.int64 if REDUCERS[expr.op].position_of else expr.body.dtype
            has_types = expr.condition.dtype is DType.bool and expr.rank.dtype is DType.int64
            uses_own_index = any(r.index in expr.rank.free for r in expr.ranges)
            return has_types and expr.dtype is expr.beyond.dtype is dtype and not uses_own_index
    return True


def _fits_its_reducer(expr: Reduce) -> bool:
    row, body = REDUCERS[expr.op], expr.body
    if row.definition or not expr.ranges or (expr.op == SELECTION) != isinstance(body, Candidate):
        return False
    if isinstance(body, Candidate):
        has_own_indices = body.at == tuple(r.index for r in expr.ranges) and body.rank.free.isdisjoint(body.at)
        return expr.in_order and has_own_indices and expr.dtype is body.dtype is body.beyond.dtype
    if row.position_of:
        return len(expr.ranges) == 1 and expr.component is None and not isinstance(body, PartialState)
    state = [each.dtype for each in formulas_of(expr).state]
    if isinstance(body, PartialState) and [each.dtype for each in body.values] != state:
        return False
    return expr.dtype is (body.dtype if expr.component is None else state[expr.component])
