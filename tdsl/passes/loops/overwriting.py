"""Whether a step overwrites its state in place or writes it to a spare buffer, and where that needs a cut.

Either is always right. But the passes save a whole copy of a tensor that is wanted after it is overwritten.
"""

from collections.abc import Sequence

from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.index import Define, Statement, Tensor, Update
from tdsl.passes.in_place.borders import writes_most
from tdsl.passes.in_place.conflicts import needs_a_temporary


def stays_in_place(statements: Sequence[Statement], old: Tensor, new: Tensor) -> bool:
    """Whether `new` is best made in the memory of `old`, which nothing needs after these statements."""
    positions = {each.target: n for n, each in enumerate(statements)}
    while new != old and new in positions:
        statement = statements[positions[new]]
        source = statement.base if isinstance(statement, Update) else old
        if _goes_elsewhere(statements, positions[new], source):
            return False
        new = source
    return new == old


def ends_a_stretch(statements: Sequence[Statement], at: int) -> bool:
    """Whether the update there can work in place only if what follows is compiled apart from it.

    After  u[0,j] := 0,  a stencil on u goes to the spare buffer, and would take a copy of u for that edge with it.
    """
    update = statements[at]
    if not isinstance(update, Update):
        return False
    if not writes_most(update) and _is_read(_followers(statements[:at], update.base), statements[at + 1 :]):
        return True
    later = (n for n, each in enumerate(statements) if isinstance(each, Update) and each.base == update.target)
    return any(_goes_elsewhere(statements, n, update.target) for n in later)


def _goes_elsewhere(statements: Sequence[Statement], at: int, old: Tensor) -> bool:
    if not writes_most(statements[at]):
        return False
    is_wanted = _is_read({old}, statements[at + 1 :]) or _is_read(_followers(statements[:at], old), statements[at:])
    return is_wanted or needs_a_temporary(statements[at], old)


def _followers(statements: Sequence[Statement], old: Tensor) -> set[Tensor]:
    """The definitions that would read `old` wherever they were inlined. Those of lower rank never are."""
    found = {old}
    for each in statements:
        if isinstance(each, Define) and len(each.target.shape) >= len(old.shape) and _is_read(found, [each]):
            found.add(each.target)
    return found - {old}


def _is_read(tensors: set[Tensor], statements: Sequence[Statement]) -> bool:
    return bool(tensors) and any(not tensors.isdisjoint(tensors_read(each)) for each in statements)
