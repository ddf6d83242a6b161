"""Replaces the strided loads and stores of unrolled copies by contiguous ones, with shuffles in registers.

Four copies of y[j,i] = x[i,j] load blocks and transpose them, or transpose and store blocks if the vectors run along j.
Of bytes, sixteen copies transpose 32-bit words in the same way, and each takes its byte from one.
Three of y[i,c] = x[c,i] interleave before they store.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdsl.codegen.bit_fields import byte_of
from tdsl.ir.analysis.linear import ONE, linear, plus
from tdsl.ir.analysis.signature import TINY, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Literal, Reduce, Where, integer, rewrite
from tdsl.ir.nest import Write
from tdsl.ir.vector import Lanes, Lanewise, Load, Shuffle, VectorRead, varies
from tdsl.lower.guards import must_branch

BLOCK = 16  # bytes of a vector, within which shuffles are cheap


def is_column(element: VectorRead, lanes: Lanes) -> bool:
    """Whether the lanes lie in different rows, so that the neighbouring columns can be loaded with it."""
    return _fills_lanes(element, lanes) and not _is_near(element)


def _is_column_of_bytes(element: VectorRead, lanes: Lanes) -> bool:
    """Likewise for bytes that are widened to their lanes. Only loads of those are transposed."""
    is_widened = element.tensor.dtype is DType.uint8 and element.dtype is DType.int32 and lanes.size == 4
    is_plain = element.load in (Load.ELEMENTS, Load.NEARBY) and layout(element.tensor).unit is not None
    return is_widened and is_plain and not _is_near(element) and sys.byteorder == "little"


def _is_near(element: VectorRead) -> bool:
    return isinstance(element.step, Literal) and abs(element.step.value) <= TINY


def shuffled_together(element: VectorRead, lanes: Lanes, is_store: bool) -> int:
    """How many neighbouring columns are transposed, or for a short step interleaved, at once; 0 if they cannot be."""
    if is_column(element, lanes):
        return BLOCK // lanes.size
    if _is_column_of_bytes(element, lanes) and not is_store:
        return BLOCK
    steps = (step for step in range(2, TINY + 1) if element.step == integer(step) and _fills_lanes(element, lanes))
    return next(steps, 0)


def shuffled(roots: Sequence[Expr], lanes: Lanes) -> list[Expr]:
    """`roots` are the writes of one step's unrolled copies. Every lane must be in range."""
    columns: dict[Expr, Expr] = {}
    found = [each for each in certain_reads(roots) if is_column(each, lanes)]
    for run in _adjacent(found, BLOCK // lanes.size):
        columns |= zip(run, _transposed(_in_blocks(run)), strict=True)
    for run in _adjacent([each for each in certain_reads(roots) if _is_column_of_bytes(each, lanes)], BLOCK):
        words = _transposed(_in_blocks(run[: BLOCK // lanes.size]))
        fields = [byte_of(word, first, unsigned=True) for word in words for first in range(0, 32, 8)]
        columns |= zip(run, fields, strict=True)
    roots = [_reading(columns, root) for root in roots] if columns else roots
    writes = {root.place: root for root in roots if isinstance(root, Write) and root.op is None and varies(root.value)}
    places = [
        place
        for place, write in writes.items()
        if isinstance(place, VectorRead) and _fills_lanes(place, lanes) and write.value.dtype is place.dtype
    ]
    stores: dict[Expr, Expr] = {}
    for run in _adjacent([place for place in places if is_column(place, lanes)], BLOCK // lanes.size):
        rows = zip(run, _in_blocks(run), _transposed([writes[place].value for place in run]), strict=True)
        stores |= {writes[old]: replace(writes[old], place=place, value=value) for old, place, value in rows}
    for step in range(2, TINY + 1):
        for run in _adjacent([place for place in places if place.step == integer(step)], step):
            stores |= zip(
                map(writes.__getitem__, run), _interleaved([writes[place] for place in run], lanes), strict=True
            )
    return [stores.get(root, root) for root in roots]


def _reading(columns: dict[Expr, Expr], root: Expr) -> Expr:
    """An assignment may read the very vector that it writes, whose place must stay as it is."""
    new = rewrite(root, lambda expr: columns.get(expr, expr))
    return replace(new, place=root.place) if isinstance(new, Write) and isinstance(root, Write) else new


def _fills_lanes(element: VectorRead, lanes: Lanes) -> bool:
    tensor = element.tensor
    fits = lanes.holds(tensor.dtype) and tensor.dtype.size == lanes.size > 1
    return fits and element.dtype is tensor.dtype and layout(tensor).unit is not None


def certain_reads(roots: Sequence[Expr]) -> Iterator[VectorRead]:
    """The vector loads that always run, being inside no loop or branch."""
    pending, seen = list(roots), set()
    while pending:
        expr = pending.pop()
        if expr in seen or isinstance(expr, Reduce | Lanewise) or (isinstance(expr, Where) and must_branch(expr)):
            continue
        seen.add(expr)
        if isinstance(expr, VectorRead):
            yield expr
        pending += [expr.value] if isinstance(expr, Write) else expr.children


def _adjacent(elements: Sequence[VectorRead], count: int) -> Iterator[list[VectorRead]]:
    """Runs of `count` whose elements follow each other in memory."""
    lines: dict[object, dict[int, VectorRead]] = defaultdict(dict)
    for each in elements:
        unit = layout(each.tensor).unit
        assert unit is not None
        offset = linear(each.subscripts[unit]).constant
        lines[_moved(each, -offset)][offset] = each
    for line in lines.values():
        for first in sorted(line):
            if all(first + n in line for n in range(count)):
                yield [line.pop(first + n) for n in range(count)]


def _moved(element: VectorRead, distance: int) -> VectorRead:
    unit = layout(element.tensor).unit
    subscripts = (plus(s, distance) if axis == unit else s for axis, s in enumerate(element.subscripts))
    return replace(element, subscripts=tuple(subscripts))


def _in_blocks(columns: list[VectorRead]) -> list[Expr]:
    """The same elements, as vectors whose blocks are pieces of rows."""
    return [replace(columns[0], load=Load.BLOCKS, row=n) for n in range(len(columns))]


def _transposed(rows: list[Expr]) -> list[Expr]:
    """Transposes each square of blocks. A round zips the first half of the rows with the second."""
    first, half = rows[0], len(rows) // 2
    for _ in range(half.bit_length()):
        pairs = zip(rows[:half], rows[half:], strict=True)
        rows = [Shuffle(first.dtype, op, pair) for pair in pairs for op in ("zip_low", "zip_high")]
    return rows


def _interleaved(writes: list[Write], lanes: Lanes) -> Iterator[Write]:
    first, values = writes[0].place, tuple(write.value for write in writes)
    assert isinstance(first, VectorRead)
    for part, write in enumerate(writes):
        place = replace(_moved(first, part * lanes.count), step=ONE)
        yield replace(write, place=place, value=Shuffle(first.dtype, f"weave{len(writes)}_{part}", values))
