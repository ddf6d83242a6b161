"""Packing: copies an operand into panels, which a loop then reads from start to end."""

from dataclasses import replace

from tdsl.backends.cpu.schedule.decisions import Packing, Schedule
from tdsl.codegen.shuffle import BLOCK
from tdsl.codegen.strides import step_along
from tdsl.codegen.tiling import Tiling
from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ONE, ceiling
from tdsl.ir.dtype import DType
from tdsl.ir.index import Define, Expr, Range, Read, Reduce, Size, Tensor, integer, is_guard, read, rewrite
from tdsl.ir.nest import InPanel, Nest
from tdsl.lower.nests import to_nest


def unguarded_reads(nest: Nest) -> dict[Read, tuple[Range, ...]]:
    """The reads that are in bounds at every point of the loops around them, each with those loops."""
    found: dict[Read, tuple[Range, ...]] = {}
    seen: set[Expr] = set()

    def visit(expr: Expr, loops: tuple[Range, ...]) -> None:
        if expr in seen:
            return
        seen.add(expr)
        if isinstance(expr, Read):
            found[expr] = loops
        for child in (expr.condition, expr.otherwise) if is_guard(expr) else expr.children:
            visit(child, loops + expr.ranges if isinstance(expr, Reduce) else loops)

    visit(nest.body, nest.ranges)
    return found


def pack(nest: Nest, packing: Packing) -> tuple[Nest, list[tuple[Nest, Schedule]]]:
    """The nest, reading from panels, and the nests that fill them.

    y[i,j] = sum_k a[i,k]*b[j,k]   reads b from   p[j // width, k, j % width] = b[j,k]
    """
    index, width, around = packing.index, packing.copy.width, unguarded_reads(nest)
    replacements: dict[Expr, Expr] = {}
    copies: list[tuple[Nest, Schedule]] = []
    for element in packing.operands:
        loops = [r for r in around[element] if r.index in element.free]
        along = next(r for r in loops if r.index == index)
        depth = loops.index(along)
        outer = [r for r in loops if r is not along and (r in nest.ranges or loops.index(r) < depth)]
        inner = [r for r in loops if r is not along and r not in outer]
        panels = Size(DType.int64, ceiling(along.stop, integer(width)))
        shape = (*(r.stop for r in outer), panels, *(r.stop for r in inner), integer(width))
        serials = [r.index.serial for r in loops]
        name = f"{element.tensor.name} for {nest.target.name} by {serials}, {len(copies)}"
        tensor = Tensor(name, element.tensor.dtype, shape, f"{element.tensor.label} in panels of {width}")
        panel, place = (InPanel(DType.int64, index, width, within) for within in (False, True))
        subscripts = (*(r.index for r in outer), panel, *(r.index for r in inner), place)
        replacements[element] = replace(read(tensor, subscripts), dtype=element.dtype)
        copy = to_nest(Define(tensor, (*outer, along, *inner), subscripts, element, span=nest.statement.span))
        copies.append((copy, _copy_schedule(copy, packing)))
    return replace(nest, body=rewrite(nest.body, lambda expr: replacements.get(expr, expr))), copies


def _copy_schedule(copy: Nest, packing: Packing) -> Schedule:
    """A copy that transposes, as that of b[j,k] along j does, takes several k at once to do so in registers."""
    lanes, last = packing.copy.lanes, copy.ranges[-1].index
    assert lanes
    (source,) = reads(copy.write.value)
    tilings = [(packing.index, packing.copy)]
    if last != packing.index and step_along(source, last) == ONE and source.tensor.dtype.size == lanes.size:
        tilings.append((last, Tiling(BLOCK // lanes.size)))
    return Schedule(Schedule.plain(copy).order, tuple(tilings))
