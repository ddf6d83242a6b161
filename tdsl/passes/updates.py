"""Turns updates into what loops can do: a definition, or a copy that is then changed in place."""

from dataclasses import replace

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.copying import copy_of
from tdsl.ir.index import Define, Index, Program, Statement, Update, cast, read
from tdsl.ir.reducers import REDUCERS


def normalise_updates(program: Program) -> Program:
    """Afterwards an update's base is its own target, which the statement before it has filled.

    c[i,j] += a[i,k]*b[k,j]   becomes   c1[i,j] = c[i,j] + sum_k a[i,k]*b[k,j]
    y[at[n]] += x[n]          becomes   y1[i] = y[i]; y1[at[n]] += x[n]
    """
    statements = [new for old in program.statements for new in (_normalised(old) if isinstance(old, Update) else [old])]
    return replace(program, body=tuple(statements))


def _normalised(update: Update) -> list[Statement]:
    update = as_reduction(update)
    subscripts, target = update.subscripts, update.target
    lengths = {r.index: r.stop for r in update.ranges}
    covers = len(lengths) == len(subscripts) == len(set(subscripts)) and not update.unproven
    if covers and all(isinstance(s, Index) and lengths[s] == n for s, n in zip(subscripts, target.shape, strict=True)):
        (value,) = REDUCERS[update.reducer].merge((cast(read(update.base, subscripts), target.dtype),), (update.value,))
        return [Define(target, update.ranges, subscripts, value, span=update.span)]
    return [replace(copy_of(update.base, target, subscripts), span=update.span), replace(update, base=target)]
