"""Prints a program as a `def` that parses back to the same values, lengths and dtypes.

`printer.show` is for reading. Text that is compiled again must also overrule the front end's inference: it needs a cast
wherever a literal would take another dtype, and a bound for each index whose range would not be found again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tdsl.ir.analysis.dataflow import loops_in, tensors_made
from tdsl.ir.analysis.facts import is_risky, map_statement
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.builder import Builder, Requirement, axes_of, indices_of
from tdsl.ir.conditions import only_if
from tdsl.ir.copying import transplant
from tdsl.ir.def_loops import with_variables
from tdsl.ir.def_updates import add_as_written
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    TRUE,
    Body,
    Cast,
    Define,
    Expr,
    Index,
    Literal,
    Loop,
    Number,
    Program,
    Random,
    Range,
    Ranked,
    Read,
    Reduce,
    Scalar,
    Statement,
    Tensor,
    Update,
    Where,
    cast,
    integer,
    new_index,
    read,
    rewrite,
    substitute,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.printer import show, show_statement
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import RESERVED


@deep_stack()
def show_def(name: str, program: Program, defaults: Mapping[str, Number], requirements: Sequence[Requirement]) -> str:
    """Inputs that have a default must come last."""
    inputs, outputs = [x.name for x in program.inputs], [result.name for result in program.results]
    builder = Builder(reserved=[*RESERVED, *inputs, *outputs])
    assertions = [f"assert {show(each.condition)}" for each in requirements if each.label is None]
    # The language refuses a negative length, even of a tensor that nothing reads.
    for each in (each for each in requirements if each.label is not None):
        length = Where(DType.int64, each.condition, ZERO, integer(-1))
        builder.define(str(each.label), (Range(new_index("i"), ZERO, length),), TRUE)
    for result in builder.splice(program, program.inputs):
        if result.tensor.name != result.name:
            axes = axes_of(result.tensor)
            copy = Tensor(result.name, result.dtype, result.tensor.shape, result.name)
            builder.add(Define(copy, axes, indices_of(axes), read(result.tensor, indices_of(axes))))
    body = _as_written(builder.body, builder)
    if any(loops_in(body)):
        body = with_variables(body, [each for each in tensors_made(body) if each.name in outputs], builder)
    scalars = {*inputs, *[each.name for each in tensors_made(body) if not each.shape]}
    counters = {loop.steps.index: builder.tensor(loop.steps.index.name, DType.int64, ()) for loop in loops_in(body)}
    lines = _lines(body, scalars | {each.name for each in counters.values()}, counters)
    parameters = [f"{each}={repr(defaults[each]).lower()}" if each in defaults else each for each in inputs]
    return "\n    ".join([f"def {name}({', '.join(parameters)}):", *assertions, *lines, f"return {', '.join(outputs)}"])


def _as_written(body: Body, builder: Builder) -> Body:
    with builder.block() as items:
        for item in body:
            if isinstance(item, Loop):
                builder.add_loop(
                    replace(item, test=_as_written(item.test, builder), body=_as_written(item.body, builder))
                )
            elif isinstance(item, Update):
                add_as_written(item, builder)
            else:
                builder.add(item)
    return tuple(items)


def _lines(body: Body, scalars: set[str], counters: Mapping[Index, Tensor]) -> Iterator[str]:
    """A loop's index is printed as the scalar that it is in text."""

    def named(expr: Expr) -> Expr:
        return substitute(expr, {index: read(counters[index], ()) for index in expr.free if index in counters})

    def line(statement: Statement) -> str:
        text = show_statement(map_statement(_with_casts(statement), named), scalars)
        is_in_place = isinstance(statement, Update) and statement.base == statement.target
        return text.partition("; ")[2] if is_in_place else text

    for item in body:
        if isinstance(item, Statement):
            yield line(item)
            continue
        start, stop = (_bracketed(show(named(bound))) for bound in (item.steps.start, item.steps.stop))
        test = "".join(f" while {line(each).partition(' = ')[2]}" for each in item.test if isinstance(each, Statement))
        yield f"for {f'{start} <= ' * (item.steps.start != ZERO)}{counters[item.steps.index].name} < {stop}{test}:"
        yield from (f"    {each}" for each in _lines(item.body, scalars, counters))


def _bracketed(bound: str) -> str:
    return f"({bound})" if " if " in bound else bound


def _with_casts(statement: Statement) -> Statement:
    """In the text a literal has no dtype of its own, and float16 stays float16 instead of widening to float32."""

    own = None if isinstance(statement, Update) else statement.target  # as a recurrence reads it

    def strong(expr: Expr) -> Expr:
        return Cast(expr.dtype, expr.dtype, expr) if _is_weak(expr, own) else expr

    def rule(expr: Expr) -> Expr:
        stored = expr.tensor.dtype if isinstance(expr, Read) else expr.to if isinstance(expr, Cast) else expr.dtype
        if stored is not expr.dtype:
            return Cast(expr.dtype, expr.dtype, expr)
        if isinstance(expr, Ranked):
            return _ranked_as_written(replace(expr, body=strong(expr.body)))
        return replace(expr, body=strong(expr.body)) if isinstance(expr, Reduce) else expr

    typed = map_statement(statement, lambda expr: rewrite(expr, rule))
    target = statement.target
    if target.dtype is not typed.value.dtype:
        return replace(typed, value=Cast(target.dtype.computed, target.dtype, typed.value))
    return typed if isinstance(typed, Update) else replace(typed, value=strong(typed.value))


def _ranked_as_written(expr: Ranked) -> Expr:
    """In text, a filtered body's reads shorten ranges, and the value past the last place follows from the dtype."""
    if is_risky(expr.body) and expr.condition != TRUE:
        expr = replace(expr, body=only_if(expr.condition, expr.body))
    if REDUCERS[expr.op].position_of or expr.beyond == REDUCERS[expr.op].identity(expr.dtype):
        return expr
    count = transplant(Reduce(DType.int64, "sum", expr.ranges, cast(expr.condition, DType.int64)), {})
    return Where(expr.dtype, apply("lt", expr.rank, count), expr, expr.beyond)


def _is_weak(expr: Expr, target: Tensor | None) -> bool:
    """Whether the text of `expr` would take the dtype of what it is combined with, as a literal does."""
    match expr:
        case _ if expr.dtype.kind is Kind.BOOL:
            return False
        case Read():
            return expr.tensor == target
        case Where():
            return _is_weak(expr.then, target) and _is_weak(expr.otherwise, target)
        case Cast() | Random() | Ranked() | Reduce():
            return False
    if expr.children:
        return all(_is_weak(child, target) for child in expr.children)
    return isinstance(expr, Literal | Scalar)
