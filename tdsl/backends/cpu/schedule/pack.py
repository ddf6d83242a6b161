"""Packing: copies an operand into panels, which a loop then reads from start to end."""

from dataclasses import replace

from tdsl.backends.cpu.schedule.blocks import BlockLengths
from tdsl.backends.cpu.schedule.decisions import Packing, Schedule
from tdsl.codegen.shuffle import BLOCK
from tdsl.codegen.strides import step_along
from tdsl.codegen.tiling import Prefetch, Tiling
from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ONE, ceiling, minus, plus, times
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Define, Expr, Range, Read, Reduce, Size, Tensor, integer, is_guard, read, rewrite
from tdsl.ir.nest import InPanel, Nest, block_start, panel_slot
from tdsl.lower.nests import to_nest

_ROWS_AHEAD = 8  # that a copy asks for, since a block's rows are too short for the CPU's own prefetcher
_ROWS_AT_ONCE = 4  # so that it writes whole lines of each panel
_LINE = 64  # bytes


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


def pack(nest: Nest, packing: Packing, blocks: BlockLengths | None = None) -> tuple[Nest, list[tuple[Nest, Schedule]]]:
    """The nest, reading from panels, and the nests that fill them.

    y[i,j] = sum_k a[i,k]*b[j,k]   reads b from   p[j // width, k, j % width] = b[j,k]

    With `blocks`, j and k count from the start of their block, and a first axis of p has a slot for each that is held.
    """
    index, width, around = packing.index, packing.copy.width, unguarded_reads(nest)
    longest = blocks.longest if blocks else {}
    replacements: dict[Expr, Expr] = {}
    copies: list[tuple[Nest, Schedule]] = []

    def length(span: Range) -> Expr:
        return longest.get(span.index, span.stop)

    def position(span: Range) -> Expr:
        return minus(span.index, block_start(span.index)) if span.index in longest else span.index

    for element in packing.operands:
        loops = [r for r in around[element] if r.index in element.free]
        along = next(r for r in loops if r.index == index)
        depth = loops.index(along)
        outer = [r for r in loops if r is not along and (r in nest.ranges or loops.index(r) < depth)]
        inner = [r for r in loops if r is not along and r not in outer]
        slots = [blocks.slots(element, index)] if blocks else []
        panels = Size(DType.int64, ceiling(length(along), integer(width)))
        depths = list(map(length, inner))
        if depths and most(inner[-1]) > SHORT:  # a gap, or panels 4096 bytes apart would compete for one set of a cache
            depths[-1] = Size(DType.int64, plus(depths[-1], -(-_LINE // (width * element.tensor.dtype.size))))
        shape = (*slots, *map(length, outer), panels, *depths, integer(width))
        serials = [r.index.serial for r in loops]
        name = f"{element.tensor.name} for {nest.target.name} by {serials} along {index.serial}, {len(copies)}"
        tensor = Tensor(name, element.tensor.dtype, shape, f"{element.tensor.label} in panels of {width}")
        panel, place = (InPanel(DType.int64, position(along), width, within) for within in (False, True))
        subscripts = (*[panel_slot(tensor)] * len(slots), *map(position, outer), panel, *map(position, inner), place)
        replacements[element] = replace(read(tensor, subscripts), dtype=element.dtype)
        # Whichever way the panels run, the copy reads along the operand's rows.
        order = (*outer, *inner, along) if step_along(element, index) == ONE else (*outer, along, *inner)
        copy = to_nest(Define(tensor, order, subscripts, element, span=nest.statement.span))
        copies.append((copy, _copy_schedule(copy, packing)))
    return replace(nest, body=rewrite(nest.body, lambda expr: replacements.get(expr, expr))), copies


def _copy_schedule(copy: Nest, packing: Packing) -> Schedule:
    """A copy that transposes, as that of b[j,k] along j does, takes several k at once to do so in registers."""
    lanes, last = packing.copy.lanes, copy.ranges[-1].index
    assert lanes
    (source,) = reads(copy.write.value)
    order, size = Schedule.plain(copy).order, source.tensor.dtype.size
    if last == packing.index:
        step = step_along(source, order[-2]) if len(order) > 1 else None
        later_row = [Prefetch(source, last, times(step, integer(_ROWS_AHEAD)), _LINE)] if step else []
        rows = [(order[-2], Tiling(_ROWS_AT_ONCE))] if step and most(copy.ranges[-2]) > SHORT else []
        return Schedule(order, (*rows, (last, packing.copy)), prefetches=tuple(later_row))
    tilings = [(packing.index, Tiling(1, lanes))]  # more rows at once would evict each other, at a step of 4096 bytes
    if step_along(source, last) == ONE and size == lanes.size:
        tilings.append((last, Tiling(BLOCK // size)))
    return Schedule(order, tuple(tilings))
