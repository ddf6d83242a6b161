"""The placements that turn on which of two lengths is larger, and so on a call's own sizes.

In  y[n] = x[n] - mean_k m[g[n],k]  the means are best stored if m has fewer rows than g has elements, and else not.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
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


class _Mover:
    """Finds one kind of move. It remembers each program's, and what those that were made led to."""

    def __init__(self, find: Callable[[Program], Iterable[Move]]) -> None:
        self._find = find
        self._known: WeakKeyDictionary[Program, dict[Move, Program | None]] = WeakKeyDictionary()

    def moves(self, program: Program) -> dict[Move, Program | None]:
        if program not in self._known:
            self._known.setdefault(program, dict.fromkeys(self._find(replace(program))))  # a copy, as the key is weak
        return self._known[program]

    def settle(self, program: Program, holds: Callable[[Expr], bool]) -> Program:
        for _ in range(_MOST_MOVES):
            moves = self.moves(program)
            move = next((each for each in moves if holds(each.condition)), None)
            if move is None:
                break
            program = moves[move] = moves[move] or replace(program, statements=tuple(move.statements()))
        return program


_INLINER, _TABULATOR = _Mover(inlinings), _Mover(tabulations)
_GENERAL_TABULATOR = _Mover(partial(tabulations, for_any_sizes=True))


@deep_stack()
def place_by_size(binding: Binding) -> Program:
    """The program after the moves that pay at these sizes; the same object for the same moves."""
    holds = partial(_holds, binding)
    return _TABULATOR.settle(_INLINER.settle(binding.program, holds), holds)


def with_tables(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The program with the tables that pay where `holds` is true of the lengths. It still takes any others."""
    return _GENERAL_TABULATOR.settle(program, holds)


def well_placed(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `place_by_size` changes nothing."""
    return (opposite(move.condition) for mover in (_INLINER, _TABULATOR) for move in mover.moves(program))


def _holds(binding: Binding, condition: Expr) -> bool:
    try:
        return bool(binding.exact(condition))
    except ShapeError:  # the work does not fit in 64 bits
        return False
