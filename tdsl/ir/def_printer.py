"""Prints a program as a `def` that parses back to the same values, lengths and dtypes.

`printer.show` is for reading. Text that is compiled again must also overrule the front end's inference: it needs a cast
wherever a literal would take another dtype, and a bound for each index whose range would not be found again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import has_read, is_risky, map_statement, reads
from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.builder import Builder, Requirement, axes_of, indices_of
from tdsl.ir.conditions import inside, on_position, only_if
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    TRUE,
    Cast,
    Define,
    Expr,
    Literal,
    Number,
    Program,
    Range,
    Read,
    Reduce,
    Scalar,
    Statement,
    Tensor,
    Update,
    Where,
    integer,
    new_index,
    read,
    rewrite,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.printer import show_statement
from tdsl.ir.vocabulary import RESERVED


@deep_stack()
def show_def(name: str, program: Program, defaults: Mapping[str, Number], requirements: Sequence[Requirement]) -> str:
    """Inputs that have a default must come last."""
    inputs, outputs = [x.name for x in program.inputs], [result.name for result in program.results]
    builder = Builder(reserved=[*RESERVED, *inputs, *outputs])
    # The language has no assertion, but it refuses a negative length, even of a tensor that nothing reads.
    for each in requirements:
        length = Where(DType.int64, each.condition, ZERO, integer(-1))
        builder.define(each.label, (Range(new_index("i"), ZERO, length),), TRUE)
    for result in builder.splice(program, program.inputs):
        if result.tensor.name != result.name:
            axes = axes_of(result.tensor)
            copy = Tensor(result.name, result.dtype, result.tensor.shape, result.name)
            builder.add(Define(copy, axes, indices_of(axes), read(result.tensor, indices_of(axes))))
    statements = [new for old in list(builder.statements.values()) for new in _with_known_ranges(old, builder)]
    scalars = {*inputs, *[s.target.name for s in statements if not s.target.shape]}
    lines = [show_statement(_with_casts(statement), scalars) for statement in statements]
    parameters = [f"{each}={repr(defaults[each]).lower()}" if each in defaults else each for each in inputs]
    return "\n    ".join([f"def {name}({', '.join(parameters)}):", *lines, f"return {', '.join(outputs)}"])


def _with_known_ranges(update: Statement, builder: Builder) -> list[Statement]:
    """An update cannot bound an index that is not on its left, so every axis that the index subscripts must fit it.

    For n < 3,  y[at[n]] += x[n]  becomes  at_1[n<3] = at[n]; term[n<3] = x[n]; y[at_1[n]] += term[n]
    """
    if not isinstance(update, Update):
        return [update]
    found = reads(read(update.base, update.subscripts), update.value)
    places = [pair for each in found for pair in zip(each.subscripts, each.tensor.shape, strict=True)]
    unbounded = [span for span in update.ranges if span.index not in update.subscripts]
    if all({length for at, length in places if at == span.index} == {span.stop} for span in unbounded):
        return [update]
    before: list[Statement] = []

    def stored(label: str, value: Expr, ranges: tuple[Range, ...]) -> Expr:
        before.append(builder.statements[builder.define(label, ranges, value)])
        return read(before[-1].target, indices_of(ranges))

    def stored_if_data(at: Expr) -> Expr:
        return stored("at", at, tuple(span for span in update.ranges if span.index in at.free)) if has_read(at) else at

    subscripts = tuple(on_position(subscript, stored_if_data) for subscript in update.subscripts)
    value = update.value
    if update.padded and is_risky(value):
        value = only_if(inside(subscripts, update.target.shape, update.unproven), value)
    value = stored("term", value, update.ranges)
    return [*before, replace(update, subscripts=subscripts, value=value)]


def _with_casts(statement: Statement) -> Statement:
    """In the text a literal has no dtype of its own, and float16 stays float16 instead of widening to float32."""

    def strong(expr: Expr) -> Expr:
        return Cast(expr.dtype, expr.dtype, expr) if _is_weak(expr, statement.target) else expr

    def rule(expr: Expr) -> Expr:
        stored = expr.tensor.dtype if isinstance(expr, Read) else expr.to if isinstance(expr, Cast) else expr.dtype
        if stored is not expr.dtype:
            return Cast(expr.dtype, expr.dtype, expr)
        return replace(expr, body=strong(expr.body)) if isinstance(expr, Reduce) else expr

    typed = map_statement(statement, lambda expr: rewrite(expr, rule))
    target = statement.target
    if target.dtype is not typed.value.dtype:
        return replace(typed, value=Cast(target.dtype.computed, target.dtype, typed.value))
    return typed if isinstance(typed, Update) else replace(typed, value=strong(typed.value))


def _is_weak(expr: Expr, target: Tensor) -> bool:
    """Whether the text of `expr` would take the dtype of what it is combined with, as a literal does."""
    match expr:
        case _ if expr.dtype.kind is Kind.BOOL:
            return False
        case Read():
            return expr.tensor == target
        case Where():
            return _is_weak(expr.then, target) and _is_weak(expr.otherwise, target)
        case Cast() | Reduce():
            return False
    if expr.children:
        return all(_is_weak(child, target) for child in expr.children)
    return isinstance(expr, Literal | Scalar)
