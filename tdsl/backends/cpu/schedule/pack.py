"""Copies an operand that is read many times into panels that a vector loop reads straight through."""

from dataclasses import replace

from tdsl.codegen.vectorise import step_along
from tdsl.ir.analysis.facts import has_read, is_plain
from tdsl.ir.analysis.linear import ceiling, slope, times
from tdsl.ir.analysis.signature import SHORT, is_tiny, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Reduce,
    Size,
    Tensor,
    integer,
    is_guard,
    read,
    rewrite,
)
from tdsl.ir.nest import InPanel, Nest
from tdsl.lower.guards import has_guard
from tdsl.lower.nests import to_nest


def packable(nest: Nest, index: Index, unavailable: set[Tensor]) -> dict[Read, tuple[Range, ...]]:
    """The reads along `index` that a reduction or a recurrence repeats, each with the loops of its own indices."""
    found: dict[Read, tuple[Range, ...]] = {}
    seen: set[Expr] = set()

    def visit(expr: Expr, loops: tuple[Range, ...]) -> None:
        if expr in seen:
            return
        seen.add(expr)
        if isinstance(expr, Read) and index in expr.free and expr.tensor not in unavailable:
            own = tuple(r for r in loops if r.index in expr.free)
            reduced = own[-1] not in nest.ranges
            repeated = any(not is_tiny(r) for r in loops[: loops.index(own[-1])] if r not in own)
            is_packed = any(isinstance(s, InPanel) for s in expr.subscripts)
            stepped_over = nest.is_recurrence and any(i not in expr.free for i in nest.ordered)
            if ((reduced and repeated) or stepped_over) and not is_packed and _visits_once(expr, own):
                found[expr] = own
        for child in (expr.condition, expr.otherwise) if is_guard(expr) else expr.children:
            visit(child, loops + expr.ranges if isinstance(expr, Reduce) else loops)

    visit(nest.body, nest.ranges)
    return found


def pack(nest: Nest, operands: dict[Read, tuple[Range, ...]], index: Index, width: int) -> tuple[Nest, list[Nest]]:
    """The nest, reading from panels of `width`, and the nests that fill them.

    y[i,j] = sum_k a[i,k]*b[j,k]   reads b from   p[j // width, k, j % width] = b[j,k]
    """
    replacements: dict[Expr, Expr] = {}
    fillers: list[Nest] = []
    for element, loops in operands.items():
        along = next(r for r in loops if r.index == index)
        depth = loops.index(along)
        outer = [r for r in loops if r is not along and (r in nest.ranges or loops.index(r) < depth)]
        inner = [r for r in loops if r is not along and r not in outer]
        panels = Size(DType.int64, ceiling(along.stop, integer(width)))
        shape = (*(r.stop for r in outer), panels, *(r.stop for r in inner), integer(width))
        serials = [r.index.serial for r in loops]
        name = f"{element.tensor.name} for {nest.target.name} by {serials}, {len(fillers)}"
        tensor = Tensor(name, element.tensor.dtype, shape, f"{element.tensor.label} in panels of {width}")
        panel, place = (InPanel(DType.int64, index, width, within) for within in (False, True))
        subscripts = (*(r.index for r in outer), panel, *(r.index for r in inner), place)
        replacements[element] = replace(read(tensor, subscripts), dtype=element.dtype)
        fillers.append(to_nest(Define(tensor, (*outer, along, *inner), subscripts, element, span=nest.statement.span)))
    return replace(nest, body=rewrite(nest.body, lambda expr: replacements.get(expr, expr))), fillers


def is_scattered(element: Read, loops: tuple[Range, ...]) -> bool:
    """Whether each step of the innermost long loop lands far from the one before."""
    long = [r for r in loops if most(r) > SHORT]
    return len(long) > 1 and not isinstance(step_along(element, long[-1].index), Literal)


def _visits_once(element: Read, loops: tuple[Range, ...]) -> bool:
    """Whether no element is read twice, as a sliding window would: then the copy is no larger than the operand."""
    if not all(map(is_plain, loops)) or any(has_read(s) or has_guard(s) for s in element.subscripts):
        return False
    for subscript in element.subscripts:
        slopes = {r: slope(subscript, r.index) for r in loops if r.index in subscript.free}
        strides = {times(rise, r.stop) for r, rise in slopes.items() if rise}  # of a merged axis
        if None in slopes.values() or sum(rise not in strides for rise in slopes.values()) > 1:
            return False
    return True
