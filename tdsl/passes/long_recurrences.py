"""Marks the recurrences whose tables are too large to keep whole, for tdsl/lower/folding/ to act on.

A size class cannot tell a table of 20 x 20 from one of 16000 x 16000, so this is decided for a call's own sizes.
"""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.facts import Site
from tdsl.ir.analysis.linear import apply
from tdsl.ir.analysis.signature import element_count
from tdsl.ir.index import Define, Expr, Folding, Program, Statement, Tensor, integer
from tdsl.passes.placement.work import STORE, at_least, evaluations, product, total, work

_Holds = Callable[[Expr], bool]

_LEAST_FOLDED = 2**18  # elements of a table. A smaller one stays in cache as it is
_LEAST_MARCHED = 2**24  # bytes that cost more to store than other statements lose by running in short blocks

# Memory matters more than threads for a table that is this many times the call's own arrays, and has so many bytes.
_DOMINANCE = 4
_WORTH_OTHER_THREADS = 2**26
_WORTH_OWN_THREADS = 2**29

# A slab is the elements for one value of the leading axes, as h[b,:,:] is. Tiles of short slabs are small already.
_LEAST_FOLDED_SLAB = 2**9 + 1
_LEAST_MARCHED_SLAB = 2**15

# The steps in a block, for steps of at most so many elements: short steps need many to make long runs in memory.
_BLOCKS = ((2048, 4), (256, 32), (32, 512))
_USUAL_BLOCK = 8  # enough rows for a register tile
_LARGEST_BLOCKED_STEP = 2**18  # elements. Larger steps are taken one at a time
_WIDEST_VECTOR = 16  # elements of the leading axes, which a tile may have to hold at once

# A product of matrices reads its weights again for each block. In  y[t,o] = sum_d h[t,d]*w[o,d]  with d of 2,048,
# blocks of 8 steps take twice the time.
_PRODUCT_BLOCK = 64
_PRODUCT_WORK = 256  # for each element of the table
_LARGEST_PRODUCT_STEP = 2**17  # elements in a tile, of all the program's tensors together

_marked: WeakKeyDictionary[Program, dict[tuple[Folding | None, ...], Program]] = WeakKeyDictionary()


def mark_long_recurrences(program: Program, holds: _Holds) -> Program:
    """The program with `Step.folding` set where `holds` is true of the lengths; the same object for the same marks."""
    results = {result.tensor for result in program.results}
    marks = tuple(
        _folding(s, program, holds) if isinstance(s, Define) and s.steps and s.target not in results else None
        for s in program.statements
    )
    if not any(marks):
        return program
    made = _marked.setdefault(program, {})
    if marks not in made:
        made.setdefault(marks, replace(program, body=tuple(map(_with_mark, program.statements, marks))))
    return made[marks]


def _with_mark(statement: Statement, mark: Folding | None) -> Statement:
    if not (mark and isinstance(statement, Define)):
        return statement
    return replace(statement, steps=(replace(statement.steps[0], folding=mark), *statement.steps[1:]))


def _folding(recurrence: Define, program: Program, holds: _Holds) -> Folding | None:
    def reaches(count: Expr, least: int) -> bool:
        return holds(apply("ge", count, integer(least)))

    shape, axis = recurrence.target.shape, recurrence.subscripts.index(recurrence.steps[0].index)
    table, slab = element_count(shape), element_count(shape[axis:])
    if not (reaches(table, _LEAST_FOLDED) and reaches(slab, _LEAST_FOLDED_SLAB)):
        return None
    size = product([table, integer(recurrence.target.dtype.size)])
    if not reaches(size, _LEAST_MARCHED):
        return Folding()
    arrays = [*(x for x in program.inputs if isinstance(x, Tensor)), *(result.tensor for result in program.results)]
    given = total(element_count(each.shape) for each in arrays)
    dominates = holds(at_least(table, _DOMINANCE, given))
    if not (dominates or reaches(slab, _LEAST_MARCHED_SLAB)):
        return Folding()
    serial, shared = _work_by_kind(program)
    # Short of that dominance, a march on one thread may double the time if the table is large, else add a quarter.
    is_large = reaches(size, _WORTH_OTHER_THREADS)
    is_mostly_serial = at_least(total([serial, product([table, integer(STORE)])]), 1 if is_large else 4, shared)
    return Folding(
        _block(shape, axis, program, holds, has_products=holds(at_least(shared, _PRODUCT_WORK, table))),
        stalls_others=(is_large and dominates) or holds(is_mostly_serial),
        stalls_itself=dominates and reaches(size, _WORTH_OWN_THREADS),
    )


def _block(shape: tuple[Expr, ...], axis: int, program: Program, holds: _Holds, *, has_products: bool) -> int:
    """The most steps at a time that suit a table of that shape, which recurs along `axis`."""
    step = element_count(shape[axis + 1 :])
    in_a_tile = product([step, apply("min", element_count(shape[:axis]), integer(_WIDEST_VECTOR))])
    limits = [*((block, step, most) for block, most in _BLOCKS), (_USUAL_BLOCK, in_a_tile, _LARGEST_BLOCKED_STEP)]
    if has_products:
        made = total(element_count(each.target.shape) for each in program.statements)
        of_all = apply("floordiv", product([in_a_tile, made]), element_count(shape))
        limits.append((_PRODUCT_BLOCK, of_all, _LARGEST_PRODUCT_STEP))
    fitting = [block for block, count, most in limits if holds(apply("le", count, integer(most)))]
    return max((each for each in fitting if holds(apply("ge", shape[axis], integer(4 * each)))), default=1)


def _work_by_kind(program: Program) -> tuple[Expr, Expr]:
    """The work of the recurrences, and the rest, which threads could share.

    They gain little on  max_j h[i,j]  beside an alignment, but much on  sum_t log(h[t])  beside a moving average.
    """
    serial, shared = list[Expr](), list[Expr]()
    for statement in program.statements:
        is_serial = isinstance(statement, Define) and bool(statement.steps)
        count, each = evaluations(statement.value, Site.of(statement)), work(statement.value, may_tile=not is_serial)
        (serial if is_serial else shared).append(product([count, each]))
    return total(serial), total(shared)
