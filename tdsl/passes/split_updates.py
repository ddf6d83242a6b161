"""Lets threads share a long scatter whose order does not matter, each part with a target of its own."""

from dataclasses import replace

from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.analysis.signature import LONG, StandIn, element_count, is_tiny, most
from tdsl.ir.builder import Builder
from tdsl.ir.index import Define, Program, Range, Reduce, Statement, Update, new_index, read
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.split import cut, part_length


def split_updates(program: Program) -> Program:
    """c[bin[n]] += 1   becomes   t0[p,i] = 0; t0[p, bin[n]] += 1 for the n of part p; c[i] += sum_p t0[p,i]"""
    builder = Builder.beside(program)
    statements: list[Statement] = []
    for statement in program.statements:
        statements += _split(statement, builder) if isinstance(statement, Update) and _gains(statement) else [statement]
    return replace(program, statements=tuple(statements))


def _gains(update: Update) -> bool:
    any_order = not REDUCERS[update.op].rounds_by_order(update.target.dtype)
    shares_an_axis = any(r.index in update.subscripts and not is_tiny(r) for r in update.ranges)
    return (
        any_order
        and not shares_an_axis
        and any(most(r) > LONG for r in update.ranges)
        and ZERO not in update.target.shape
    )


def _split(update: Update, builder: Builder) -> list[Statement]:
    target = update.target
    whole = next(r for r in update.ranges if most(r) > LONG)
    terms = element_count(tuple(r.stop for r in update.ranges))
    parts, part = cut(whole, part_length(whole, terms, element_count(target.shape)))
    shape, axes = (parts.stop, *target.shape), tuple(range(-1, len(target.shape)))  # the part is always in bounds
    partial = StandIn(builder.fresh(), target.dtype, shape, f"{target.label} in parts", target, axes)
    scatter = replace(
        update,
        target=partial,
        base=partial,
        ranges=(parts, *(part if r is whole else r for r in update.ranges)),
        subscripts=(parts.index, *update.subscripts),
        unproven=frozenset(axis + 1 for axis in update.unproven),
    )
    every, again = (tuple(Range(new_index("i"), ZERO, length) for length in partial.shape) for _ in range(2))
    identity = REDUCERS[update.op].identity(target.dtype)
    start = Define(partial, every, tuple(r.index for r in every), identity, span=update.span)
    merged = Reduce(target.dtype, update.op, again[:1], read(partial, tuple(r.index for r in again)))
    place = tuple(r.index for r in again[1:])
    return [start, scatter, Update(target, again[1:], place, merged, update.op, target, span=update.span)]
