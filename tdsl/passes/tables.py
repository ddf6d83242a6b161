"""Stores parts of statements in new tensors, with one tensor for parts that have the same contents."""

from collections.abc import Hashable

from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.builder import Builder
from tdsl.ir.index import Expr, Index, Range, Statement, substitute


class Tables:
    """Parts that differ only in their indices, as abs(a[i,k]) and abs(a[j,k]) do, share a table."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._made: dict[Hashable, tuple[Expr, list[Index]]] = {}

    def stored(self, axes: tuple[Range, ...], value: Expr, origin: Statement) -> tuple[list[Statement], Expr]:
        """The table's definition, unless it has been made already, and the read that replaces `value`."""
        lengths = {r.index: r.stop for r in axes}
        indices = [index for index in indices_in(value) if index in lengths]
        form = canonical(value), tuple(lengths[index] for index in indices)
        if form in self._made:
            element, first = self._made[form]
            return [], substitute(element, dict(zip(first, indices, strict=True)))
        definition, element = self._builder.hoisted(axes, value, origin)
        self._made[form] = element, indices
        return [definition], element
