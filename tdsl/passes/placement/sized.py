"""The placements that turn on which of two lengths is larger, and so on a call's own sizes.

In  y[n] = x[n] - mean_k m[g[n],k]  the means are best stored if m has fewer rows than g has elements, and else not.
"""

from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from tdsl.errors import ShapeError
from tdsl.ir.binding import Binding
from tdsl.ir.conditions import opposite
from tdsl.ir.index import Expr, Program
from tdsl.ir.limits import deep_stack
from tdsl.passes.placement.sparse_reads import inlinings
from tdsl.passes.placement.tabulate import tabulations
from tdsl.passes.placement.work import Move

_MOST_MOVES = 32  # since the whole program is searched again after each

# Each program's moves, and what those that were made led to. A value must not refer to its weak key.
_known: WeakKeyDictionary[Program, dict[Move, Program | None]] = WeakKeyDictionary()


@deep_stack()
def place_by_size(binding: Binding) -> Program:
    """The program after the moves that pay at these sizes; the same object for the same moves."""
    program = binding.program
    for _ in range(_MOST_MOVES):
        moves = _moves_of(program)
        move = next((each for each in moves if _holds(each.condition, binding)), None)
        if move is None:
            break
        program = moves[move] = moves[move] or replace(program, statements=tuple(move.statements()))
    return program


def well_placed(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `place_by_size` changes nothing."""
    return (opposite(move.condition) for move in _moves_of(program))


def _moves_of(program: Program) -> dict[Move, Program | None]:
    if program not in _known:
        copy = replace(program)
        _known.setdefault(program, dict.fromkeys([*inlinings(copy), *tabulations(copy)]))
    return _known[program]


def _holds(condition: Expr, binding: Binding) -> bool:
    try:
        return bool(binding.exact(condition))
    except ShapeError:  # the work does not fit in 64 bits
        return False
