"""Marks the small parts that are taken of a tensor before it is updated, and wanted after that, to be stored.

Inlining  old[k,j] = y[at[k],j]  past  y[0,j] := 0  would keep all of the old y alive, and so take a copy of it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tdsl.ir.analysis.dependence import is_injective
from tdsl.ir.analysis.facts import has_reduction, tensors_read
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.analysis.signature import element_count
from tdsl.ir.conditions import any_of
from tdsl.ir.index import Define, Expr, Program, Statement, Tensor, Update, integer
from tdsl.ir.limits import deep_stack
from tdsl.passes.moves import Mover

_LEAST_RATIO = 2  # of the whole to a part that is worth storing


@deep_stack()
def store_slices(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The same object is given for the same marks."""
    return _MARKER.once(program, holds)


def _slices(program: Program) -> Iterator[tuple[Define, Expr]]:
    statements = program.statements
    updated_at = {each.base: n for n, each in enumerate(statements) if isinstance(each, Update)}
    if not updated_at:
        return
    wanted_until = _wanted_until(statements)
    upstream: dict[Tensor, list[Tensor]] = {}  # the updated tensors that each would read, with its operands inlined
    for n, each in enumerate(statements):
        if not isinstance(each, Define):
            continue
        own = [source for source in tensors_read(each) if source in updated_at]
        through = [far for near in tensors_read(each) if near not in own for far in upstream.get(near, ())]
        upstream[each.target] = list(dict.fromkeys([*own, *through]))
        sources = upstream[each.target] if has_reduction(each.value) else own
        wholes = [old.shape for old in sources if n < updated_at[old] < wanted_until.get(each.target, n)]
        if wholes := [shape for shape in wholes if shape != each.target.shape]:
            part = times(element_count(each.target.shape), integer(_LEAST_RATIO))
            yield each, any_of(apply("le", part, element_count(shape)) for shape in wholes)


def _wanted_until(statements: Sequence[Statement]) -> dict[Tensor, int]:
    """The last position at which each tensor may be read, once its readers are inlined. A reduction answers for itself.

    Values that are combined into one element are still being read after that has changed.
    """
    found: dict[Tensor, int] = {}
    for n, each in reversed(list(enumerate(statements))):
        if isinstance(each, Update):
            until = n + (each.op is not None and not is_injective(each))
        else:
            until = n if has_reduction(each.value) else found.get(each.target, n)
        for source in tensors_read(each):
            found[source] = max(found.get(source, until), until)
    return found


def _marked(program: Program, slices: Sequence[Define]) -> Program:
    marked: dict[Tensor, Statement] = {each.target: replace(each, is_stored=True) for each in slices}
    return replace(program, body=tuple(marked.get(each.target, each) for each in program.statements))


_MARKER = Mover(_slices, _marked)
