"""The placements that turn on which of two lengths is larger, and so on a call's own sizes.

In  y[n] = x[n] - mean_k m[g[n],k]  the means are best stored if m has fewer rows than g has elements, and else not.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from tdsl.ir.index import Expr, Program
from tdsl.ir.limits import deep_stack
from tdsl.passes.placement.sparse_reads import inline_tables, sparsely_read
from tdsl.passes.placement.tabulate import tables_in, tabulate

_MOST_ROUNDS = 12  # since the whole program is searched again after each

_Move = TypeVar("_Move")


class _Mover(Generic[_Move]):
    """`find` gives a program's moves of one kind, each with its condition, and `make` carries some out."""

    def __init__(
        self,
        find: Callable[[Program], Iterable[tuple[_Move, Expr]]],
        make: Callable[[Program, Sequence[_Move]], Program],
    ) -> None:
        self._find, self._make = find, make
        self._found: WeakKeyDictionary[Program, list[tuple[_Move, Expr]]] = WeakKeyDictionary()
        self._made: WeakKeyDictionary[Program, dict[tuple[int, ...], Program]] = WeakKeyDictionary()

    def _moves(self, program: Program) -> list[tuple[_Move, Expr]]:
        if program not in self._found:
            self._found.setdefault(program, list(self._find(program)))
        return self._found[program]

    def settle(self, program: Program, holds: Callable[[Expr], bool]) -> Program:
        """Makes the moves whose conditions hold, and then those that they open up."""
        for _ in range(_MOST_ROUNDS):
            moves = self._moves(program)
            if not (chosen := tuple([n for n, (_, condition) in enumerate(moves) if holds(condition)])):
                break
            made = self._made.setdefault(program, {})
            program = made.get(chosen) or made.setdefault(chosen, self._make(program, [moves[n][0] for n in chosen]))
        return program


_INLINER = _Mover(sparsely_read, inline_tables)
_TABULATOR = _Mover(tables_in, tabulate)
_TABULATOR_FOR_GRADIENTS = _Mover(partial(tables_in, for_gradients=True), tabulate)


@deep_stack()
def place_by_size(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The program after the moves whose conditions on lengths hold; the same object for the same moves."""
    return _TABULATOR.settle(_INLINER.settle(program, holds), holds)


def with_tables_for_gradients(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The program with the tables that pay where `holds` is true of the lengths. It still takes any others."""
    return _TABULATOR_FOR_GRADIENTS.settle(program, holds)
