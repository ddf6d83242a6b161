"""Turns updates into what loops can do: a definition, or a copy that is then changed in place."""

from dataclasses import replace

from tdsl.ir.analysis.dependence import is_injective
from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import is_from_zero, is_risky
from tdsl.ir.copying import copy_of
from tdsl.ir.index import TRUE, Define, Expr, Index, Program, Statement, Update, Where, cast, read
from tdsl.ir.reducers import REDUCERS


def normalise_updates(program: Program) -> Program:
    """Afterwards an update's base is its own target, which the statement before it has filled.

    c[i,j] += a[i,k]*b[k,j]   becomes   c1[i,j] = c[i,j] + sum_k a[i,k]*b[k,j]
    y[at[n]] += x[n]          becomes   y1[i] = y[i]; y1[at[n]] += x[n]

    Its expressions go on reading the old tensor (see `in_place`).
    """
    statements = [new for old in program.statements for new in (_normalised(old) if isinstance(old, Update) else [old])]
    return replace(program, body=tuple(statements))


def _normalised(update: Update) -> list[Statement]:
    update = as_reduction(update)
    if definition := as_definition(update):
        return [definition]
    target, is_placed = update.target, not (update.unproven or any(map(is_risky, update.subscripts)))
    if update.condition != TRUE and is_placed and is_injective(update):  # a vector can then blend, and store whole
        update = replace(update, value=_new_element(update), op=None, condition=TRUE)
    return [replace(copy_of(update.base, target, update.subscripts), span=update.span), replace(update, base=target)]


def as_definition(update: Update) -> Define | None:
    """If it has one point for each element of its target."""
    subscripts, target = update.subscripts, update.target
    lengths = {r.index: r.stop for r in update.ranges if is_from_zero(r)}
    if update.unproven or not len(update.ranges) == len(subscripts) == len(set(subscripts)):
        return None
    if not all(isinstance(s, Index) and lengths.get(s) == n for s, n in zip(subscripts, target.shape, strict=True)):
        return None
    return Define(target, update.ranges, subscripts, _new_element(update), span=update.span)


def _new_element(update: Update) -> Expr:
    """What an element that only one point names holds afterwards."""
    old = cast(read(update.base, update.subscripts), update.target.dtype)
    (new,) = REDUCERS[update.op].merge((old,), (update.value,)) if update.op else (update.value,)
    return new if update.condition == TRUE else Where(new.dtype, update.condition, new, old)
