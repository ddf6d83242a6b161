"""The rules of a loop whose points stop one by one: every statement has those points, and no two of them meet."""

from collections.abc import Container, Iterable, Sequence

from tdsl.errors import ProgramError, Span
from tdsl.lang.resolve.namespace import note_rank
from tdsl.lang.syntax.tree import SyntaxNode
from tdsl.lang.terms import Access, ResolvedStatement, Symbol, Var

_Axes = tuple[frozenset[tuple[int, int | None]], ...]  # see `_axes`


class Points:
    """`names` are the indices of the condition, and `running` is its value for each of their points."""

    def __init__(self, names: Sequence[str], running: Symbol, condition: Span, carried: Iterable[str]) -> None:
        self.names, self._running, self._condition = tuple(names), running, condition
        self._first_uses: dict[str, tuple[_Axes, Span] | None] = dict.fromkeys(carried)  # of all that the body changes
        self._listed = ", ".join(self.names)
        self._rule = f"this loop stops each {self._listed} by itself"

    def mask(self, statement: ResolvedStatement) -> Access:
        """Whether the statement's point still runs."""
        places = (self._condition,) * len(self.names)
        own = tuple(self._own(statement))
        return note_rank(Access(self._running, "the loop's condition", own, places, span=self._condition))

    def check(self, statement: ResolvedStatement) -> None:
        own = self._own(statement)
        if statement.symbol == "=":
            self._first_uses[statement.target.label] = None
        for access in statement.accesses:
            if access.label in self._first_uses:
                self._check_use(access, _axes(access, own))

    def refuse_call(self, span: Span) -> None:
        message = f"{self._rule}, so it cannot call a def, which takes whole tensors"
        raise ProgramError(
            message, span, self._condition, hint=f"make it a fn, or write its statements out; {self._way_out}"
        )

    def refuse_uses(self, node: SyntaxNode, tensors: Container[str]) -> None:
        for name in (name for name in self.names if name in node.names and name not in tensors):
            message = f"{self._rule}, so a loop's bounds and an assertion in it cannot use {name}"
            hint = (
                f"bound an inner loop by the most steps that a point needs, and stop early: for j < n while j < {name}:"
            )
            raise ProgramError(message, node.span, self._condition, hint=hint)

    @property
    def _way_out(self) -> str:
        return f"to stop all points together, reduce the condition: while any_{{{self._listed}}}({self._condition})"

    def _own(self, statement: ResolvedStatement) -> list[Var]:
        whole = {each.name: each for each in statement.target.subscripts if isinstance(each, Var)}
        if missing := [name for name in self.names if name not in whole]:
            message = f"{self._rule}, so every statement in it needs {missing[0]} on its left"
            hint = f"write {statement.target.label}[{self._listed}]; {self._way_out}"
            raise ProgramError(message, statement.target.span, self._condition, hint=hint)
        for var in (own := [whole[name] for name in self.names]):
            if var.lower:
                message = f"{var.name} takes its range from the loop's condition, so it cannot be bounded here"
                raise ProgramError(message, var.lower.span, hint=f"use a conditional: a if {var.name} > 0 else b")
        return own

    def _check_use(self, access: Access, axes: _Axes) -> None:
        first, place = self._first_uses[access.label] = self._first_uses[access.label] or (axes, access.span)
        if not all(axes) or axes != first:
            message = (
                f"{self._rule}, so every use of {access.label}, which it changes, "
                f"needs {self._listed} as a whole subscript, on the same axis"
            )
            raise ProgramError(message, access.span, place, hint=self._way_out)


def _axes(access: Access, points: Sequence[Var]) -> _Axes:
    """For each point, the axes where it stands. Those after `...` count from the end, unless the rank is known."""
    subscripts, fixed = access.subscripts, access.array.fixed_by
    dots = subscripts.index(access.dots) if access.dots else len(subscripts)
    end = fixed.written if fixed else 0

    def axis(n: int) -> tuple[int, int | None]:
        if subscripts[n] is access.dots:
            return n, len(subscripts) - n
        return n if n < dots else end + n - len(subscripts), None

    return tuple(frozenset(axis(n) for n, each in enumerate(subscripts) if each is var) for var in points)
