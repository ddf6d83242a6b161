"""Rewrites that each rest on a condition on a call's sizes, and give the same program object for the same answers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from tdsl.ir.index import Expr, Program

_MOST_ROUNDS = 12  # since the whole program is searched again after each

_Move = TypeVar("_Move")


class Mover(Generic[_Move]):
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
            if (moved := self.once(program, holds)) is program:
                break
            program = moved
        return program

    def once(self, program: Program, holds: Callable[[Expr], bool]) -> Program:
        moves = self._moves(program)
        if not (chosen := tuple([n for n, (_, condition) in enumerate(moves) if holds(condition)])):
            return program
        made = self._made.setdefault(program, {})
        return made.get(chosen) or made.setdefault(chosen, self._make(program, [moves[n][0] for n in chosen]))
