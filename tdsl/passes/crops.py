"""Builds a vector of blocks in the place of a copy that only cuts off the end of its last block."""

from collections import Counter
from dataclasses import replace

from tdsl.ir.analysis.facts import is_checked_power, tensors_read
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.index import Define, Index, Program, RankCheck, Read, Statement, Tensor, walk


def drop_crops(program: Program) -> Program:
    """t[(a, r<64)] = f(a, r); y[k<n] = t[k]   becomes   y[64*a + r] = f(a, r),  wherever that is inside y"""
    readers = Counter(tensor for statement in program.statements for tensor in tensors_read(statement))
    readers.update(result.tensor for result in program.results)
    writers = Counter(statement.target for statement in program.statements)
    blocks = {each.target: each for each in program.statements if isinstance(each, Define) and _has_long_blocks(each)}
    statements = list(program.statements)
    for crop in program.statements:
        if (
            (source := _cropped(crop)) in blocks
            and readers[source] == writers[source] == 1
            and not _may_raise(blocks[source])
        ):
            statements[statements.index(blocks[source])] = replace(blocks[source], target=crop.target, padded=True)
            statements.remove(crop)
    return replace(program, body=tuple(statements))


def _has_long_blocks(statement: Define) -> bool:
    """Short ones are interleaved in registers before they are stored, which a guard would prevent."""
    is_merged = len(statement.subscripts) == 1 and len(statement.ranges) == 2
    return is_merged and not statement.steps and most(statement.ranges[1]) > SHORT


def _may_raise(statement: Define) -> bool:
    """Then the elements that are cut off must still be computed."""
    parts = walk(statement.value)
    return any(
        is_checked_power(x) or isinstance(x, RankCheck) or (isinstance(x, Read) and x.unproven and x.fill is None)
        for x in parts
    )


def _cropped(statement: Statement) -> Tensor | None:
    """The vector whose first elements the statement copies, if that is all it does."""
    match statement:
        case Define(subscripts=(Index(),), value=Read() as element) if element.subscripts == statement.subscripts:
            is_same = element.tensor.dtype is statement.target.dtype and not element.unproven
            return element.tensor if is_same and statement.ranges[0].stop == statement.target.shape[0] else None
    return None
