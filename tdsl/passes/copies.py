"""Builds a tensor in the place that it would be copied to."""

from dataclasses import replace

from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.copying import rename
from tdsl.ir.index import Define, Program, Read, Statement, Tensor, Update


def drop_copies(program: Program) -> Program:
    """h[t] = pad(h[t-1]) + x[t]; out[t] = h[t]   becomes   out[t] = pad(out[t-1]) + x[t]"""
    statements = program.statements
    last_read = {tensor: n for n, statement in enumerate(statements) for tensor in tensors_read(statement)}
    last_write = {statement.target: n for n, statement in enumerate(statements)}
    updated = {s.target for s in statements if isinstance(s, Update)}
    places: dict[Tensor, Tensor] = {}
    kept = []
    for n, statement in reversed(list(enumerate(statements))):
        source, place = _copied(statement), places.get(statement.target, statement.target)
        is_settled = source and source not in places and last_write[source] < n
        if source and is_settled and (last_read[source] == n or statement.target not in updated):
            places[source] = place
            if statement.target in updated:
                updated.add(source)
        else:
            kept.append(statement)
    return replace(program, body=tuple(rename(statement, places) for statement in reversed(kept)))


def _copied(statement: Statement) -> Tensor | None:
    """The intermediate that the statement copies whole, if that is all it does."""
    value, target = statement.value, statement.target
    if not (isinstance(statement, Define) and isinstance(value, Read)) or isinstance(value.tensor, CallerArray):
        return None
    same = (value.subscripts, value.tensor.shape, value.tensor.dtype) == (
        statement.subscripts,
        target.shape,
        target.dtype,
    )
    return value.tensor if same and not value.unproven else None
