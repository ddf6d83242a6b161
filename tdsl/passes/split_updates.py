"""Lets threads share a long scatter into a small target, each part with a copy of the target."""

from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Define, Expr, Program, Range, Reduce, Sharing, Statement, Update, new_index, read
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.split import Parts


def split_updates(program: Program, parts_of: Callable[[Update], Parts | None]) -> Program:
    """c[bin[n]] += 1   becomes   t0[p,i] = 0; t0[p, bin[n]] += 1 for the n of part p; c[i] += sum_p t0[p,i]"""
    builder = Builder.beside(program)
    statements: list[Statement] = []
    for statement in program.statements:
        if isinstance(statement, Update) and (parts := parts_of(statement)):
            statements += _split(statement, parts, builder)
        else:
            statements.append(statement)
    return replace(program, statements=tuple(statements))


def _split(update: Update, how: Parts, builder: Builder) -> list[Statement]:
    target = update.target
    parts, part = how.ranges()
    shape, axes = (parts.stop, *target.shape), tuple(range(-1, len(target.shape)))  # the part is always in bounds
    partial = StandIn(builder.fresh(), target.dtype, shape, f"{target.label} in parts", target, axes)
    scatter = replace(
        update,
        target=partial,
        base=partial,
        ranges=(parts, *(part if r == how.whole else r for r in update.ranges)),
        subscripts=(parts.index, *update.subscripts),
        unproven=frozenset(axis + 1 for axis in update.unproven),
        sharing=Sharing.OWN_AXES,
    )
    every, again = (tuple(Range(new_index("i"), ZERO, length) for length in partial.shape) for _ in range(2))
    identity = REDUCERS[update.op].identity(target.dtype)
    start = Define(partial, every, tuple(r.index for r in every), identity, span=update.span)
    merged = _merged(update, again[0], read(partial, tuple(r.index for r in again)))
    place = tuple(r.index for r in again[1:])
    return [start, scatter, Update(target, again[1:], place, merged, update.op, target, span=update.span)]


def _merged(update: Update, parts: Range, element: Expr) -> Expr:
    """An element that took no value must stay as it is, but -0.0 + 0.0 is 0.0. So zeros are summed to -0.0."""
    if update.op == "sum" and element.dtype.kind >= Kind.FLOAT:
        return apply("neg", Reduce(element.dtype, "sum", (parts,), apply("neg", element)))
    return Reduce(element.dtype, update.op, (parts,), element)
