"""Finds the versions of a tensor that can share one buffer."""

from collections.abc import Sequence

from tdsl.ir.analysis.dependence import is_injective, needs_values_of
from tdsl.ir.analysis.facts import is_assignment, tensors_read
from tdsl.ir.analysis.signature import CallerArray, InPlaceArray
from tdsl.ir.builder import Builder
from tdsl.ir.constants import convert
from tdsl.ir.copying import as_assignment, could_be_assignment, rename
from tdsl.ir.index import Cast, Define, Expr, Literal, Read, Statement, Tensor, Update, Where
from tdsl.passes.in_place.borders import writes_most
from tdsl.passes.in_place.conflicts import needs_a_temporary, without_conflicts


def last_reads(statements: Sequence[Statement]) -> dict[Tensor, int]:
    return {tensor: n for n, statement in enumerate(statements) for tensor in tensors_read(statement)}


def copied(statement: Statement) -> Tensor | None:
    """The tensor that the statement copies whole, if that is all it does. The copy may round or widen it."""
    value, target = statement.value, statement.target
    if not (isinstance(statement, Define) and isinstance(value, Read)) or value.unproven:
        return None
    return value.tensor if (value.subscripts, value.tensor.shape) == (statement.subscripts, target.shape) else None


class Chains:
    """Finds the chains of versions that can share the buffer of the first, or of the result in which they end."""

    def __init__(self, statements: Sequence[Statement], builder: Builder) -> None:
        self._old, self._builder = statements, builder
        self._last_read = last_reads(statements)
        self._updates = {each.target: n for n, each in enumerate(statements) if isinstance(each, Update)}
        self._recurrences = {each.target for each in statements if isinstance(each, Define) and each.steps}
        self._first: dict[Tensor, Tensor] = {}  # for each version, the first of its chain
        self._results: dict[Tensor, Tensor] = {}  # for the first of a chain, the result that holds it
        self._changed: set[Tensor] = set()  # the firsts of the chains that have an update
        self._replaced: dict[int, list[Statement]] = {}
        self._new: list[Statement] = []

    def statements(self) -> list[Statement]:
        for n, statement in enumerate(self._old):
            if isinstance(statement, Update):
                self._changed.add(self._first.get(statement.target, statement.target))
            elif not self._continues_a_chain(n):
                self._overwrites_its_operand(n)
            self._new += [rename(each, self._first) for each in self._replaced.get(n, [statement])]
        return [rename(each, self._results) for each in self._new]

    def _open_chain(self, version: Tensor) -> Tensor | None:
        first = self._first.get(version, version)
        return None if isinstance(first, CallerArray) or first in self._results else first

    def _continues_a_chain(self, n: int) -> bool:
        """Drops a copy that is made to be updated, or to be a result."""
        target, source = self._old[n].target, copied(self._old[n])
        if not (source and (first := self._open_chain(source))) or source.dtype is not target.dtype.computed:
            return False
        if isinstance(target, CallerArray):
            if not self._may_hold(target, first, is_read_later=self._last_read[source] > n):
                return False
            self._results[first] = target
        else:
            if (at := self._updates.get(target)) is None or self._last_read[source] > at:
                return False
            if writes_most(update := self._old[at]) and needs_a_temporary(update, source):
                return False  # a pass out of place is quicker
            if not (in_place := without_conflicts(update, source, self._builder)):
                return False
            self._first[target], self._replaced[at] = first, in_place
        self._replaced[n] = []
        return True

    def _overwrites_its_operand(self, n: int) -> None:
        """After  y[0] := 0,  the next version  y1[i] = y[i] * 2  can have the buffer of y."""
        statement, target = self._old[n], self._old[n].target
        if not could_be_assignment(statement):
            return
        for source in tensors_read(statement):
            first = self._open_chain(source)
            is_alike = (source.label, source.dtype, source.shape) == (target.label, target.dtype, target.shape)
            is_free = first in self._changed and is_alike and self._last_read[source] == n
            if not (first and is_free) or needs_a_temporary(statement, source):
                continue
            if not isinstance(target, CallerArray):
                self._first[target] = first
            elif self._may_hold(target, first):
                self._results[first] = target
            else:
                continue
            self._replaced[n] = without_conflicts(as_assignment(statement), source, self._builder)
            return

    def _may_hold(self, result: CallerArray, first: Tensor, is_read_later: bool = False) -> bool:
        """A narrow result may, if nothing reads a value that it would round."""
        if isinstance(result, InPlaceArray):
            if not could_be_assignment(next(each for each in self._new if each.target == first)):
                return False
        elif first not in self._changed or first in self._recurrences:
            return False  # that is for `drop_copies`, once layouts are settled
        if result.dtype is first.dtype:
            return True
        is_rounded = False
        for statement in self._new:
            if is_rounded and needs_values_of(first, statement):
                return False
            if statement.target == first:
                combines = isinstance(statement, Update) and not is_assignment(statement)
                if combines and not is_injective(statement):
                    return False
                is_rounded |= combines or not _is_exact(statement.value, result, first)
        return not (is_rounded and is_read_later)


def _is_exact(value: Expr, narrow: Tensor, own: Tensor) -> bool:
    """Whether the type of `narrow` holds the value, given that it holds all those of `own`."""
    match value:
        case Literal():
            return repr(convert(value.value, narrow.dtype)) == value.text
        case Read():
            is_held = value.tensor == own or value.tensor.dtype is narrow.dtype
            return is_held and (value.fill is None or _is_exact(value.fill, narrow, own))
        case Where():
            return _is_exact(value.then, narrow, own) and _is_exact(value.otherwise, narrow, own)
    return isinstance(value, Cast) and value.to is narrow.dtype
