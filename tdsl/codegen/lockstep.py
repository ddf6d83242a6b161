"""Orders the arithmetic of a stencil's unrolled copies so that each loaded value has a short live range."""

from collections.abc import Sequence
from itertools import zip_longest

from tdsl.ir.index import Apply, Expr
from tdsl.ir.nest import ComplexPart
from tdsl.ir.vector import Shuffle, varies


def in_lockstep(copies: Sequence[Expr]) -> list[Expr]:
    """The first vector operation of every copy, then the second of every copy, and so on."""
    turns = zip_longest(*map(_operations, copies))
    return list(dict.fromkeys(step for turn in turns for step in turn if step is not None))


def _operations(root: Expr) -> list[Expr]:
    found: dict[Expr, None] = {}

    def visit(expr: Expr) -> None:
        if isinstance(expr, Apply | ComplexPart | Shuffle) and varies(expr) and expr not in found:
            for arg in expr.args:
                visit(arg)
            found[expr] = None

    visit(root)
    return list(found)
