"""The placements that turn on which of two lengths is larger, and so on a call's own sizes.

In  y[n] = x[n] - mean_k m[g[n],k]  the means are best stored if m has fewer rows than g has elements, and else not.
"""

from collections.abc import Callable
from functools import partial

from tdsl.ir.index import Expr, Program
from tdsl.ir.limits import deep_stack
from tdsl.passes.moves import Mover
from tdsl.passes.placement.sparse_reads import inline_tables, sparsely_read
from tdsl.passes.placement.tabulate import tables_in, tabulate

_INLINER = Mover(sparsely_read, inline_tables)
_TABULATOR = Mover(tables_in, tabulate)
_TABULATOR_FOR_GRADIENTS = Mover(partial(tables_in, for_gradients=True), tabulate)


@deep_stack()
def place_by_size(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The program after the moves whose conditions on lengths hold; the same object for the same moves."""
    return _TABULATOR.settle(_INLINER.settle(program, holds), holds)


def with_tables_for_gradients(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """The program with the tables that pay where `holds` is true of the lengths. It still takes any others."""
    return _TABULATOR_FOR_GRADIENTS.settle(program, holds)
