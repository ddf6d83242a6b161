"""When a rewrite pays, for every back end that generates code.

A pass knows what it may do, and asks a function from here whether it should. Any answer gives a correct program.
"""

import math
from collections.abc import Sequence

from tdsl.ir.analysis.facts import Site, cost, has_read, has_reduction, is_risky, node_count, reads, reduction_depth
from tdsl.ir.analysis.linear import linear
from tdsl.ir.analysis.periods import runs_in_vectors, short_quotient
from tdsl.ir.analysis.signature import FEW, LONG, NARROW, SHORT, TINY, CallerArray, at_most, is_tiny, layout, most
from tdsl.ir.analysis.transposes import transposes
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Define, Expr, Index, Literal, Range, Read, Size, Statement, Update, walk
from tdsl.ir.nest import ComplexPart
from tdsl.ir.selections import has_selection, selections_in, sharing_indices
from tdsl.passes.placement.inline import Use, covers
from tdsl.passes.placement.work import STORE

# The lengths that are assumed where only a size class is known.
_TYPICAL_LONG = 256
_TYPICAL_FEW = 32
_TYPICAL_NARROW = 24
_TYPICAL_SHORT = 10
_TYPICAL_FROM_DATA = 32  # such as a row of a sparse matrix

_CHEAP = 4  # instructions and loads that cost no more to repeat than to store and load
_COSTLY = 10  # instructions that cost more to repeat than to store and load
_MOST_INLINED_NODES = 600  # that inlining one tensor may add
_MOST_INLINED_DEPTH = 3  # of nested reductions


def typical(span: Range) -> int:
    """The length that choices are tuned for. It is the same for all the long size classes, so they share their code."""
    known = span.__dict__  # the scheduler asks thousands of times
    if "typical" not in known:
        known["typical"] = _typical(span)
    return known["typical"]  # type: ignore[no-any-return]


def _typical(span: Range) -> int:
    if isinstance(span.start, Literal) and isinstance(span.stop, Literal):
        return max(min(most(span), _TYPICAL_LONG), 1)  # an unrolled copy may have an empty range
    if isinstance(span.stop, Size) and at_most(span.stop) <= TINY:
        return 1  # a batch of one must not depend on unrolled rows for its speed
    if most(span) <= SHORT:
        return _TYPICAL_SHORT
    if most(span) <= NARROW:
        return _TYPICAL_NARROW
    if isinstance(span.stop, Size) and at_most(span.stop) == FEW:
        return _TYPICAL_FEW
    return _TYPICAL_FROM_DATA if has_read(span.start) or has_read(span.stop) else _TYPICAL_LONG


def inlining_pays(definition: Statement, uses: Sequence[Use]) -> bool:
    """It does if the value is cheap, or if each element would still be computed only once.

    z[i] = x[i] + c is inlined wherever it is read. z[i] = exp(x[i]) is in z[i] + z[i], but not in z[i] + z[i+1].
    """
    value = definition.value
    if transposes(definition) and any(map(_gathers_rows, uses)):
        return False  # inlined, each row would be gathered element by element, and no panel could hold it
    if len(uses) > 1 and any(isinstance(use.reader.target, CallerArray) for use in uses):
        return False  # a result is stored anyway
    if any(sharing_indices(each) for each, _ in selections_in(value)):
        return False  # its readers might take the places of several orders in turn, and so sort each again and again
    if has_reduction(value) and any(has_selection(use.reader.value) for use in uses):
        return False  # it would lose its register tiles
    nodes = len(uses) * node_count(value)
    if nodes > max(_MOST_INLINED_NODES, len(uses) * 8) or reduction_depth(value) > _MOST_INLINED_DEPTH:
        return False
    if not is_risky(value) and _is_cheap_to_repeat(value, uses):
        return True
    first, site, reader = uses[0].element, uses[0].site, uses[0].reader
    if any((use.element, use.site.inner, use.reader) != (first, site.inner, reader) for use in uses):
        return False
    if site.repeats(first) or not all(isinstance(s, Index) or not s.free for s in first.subscripts):
        return False
    # In h[t] = pad(h[t-1]) + sum_k x[t,k]*w[k], the sum would lose its threads and register tiles.
    is_sequential = isinstance(reader, Update) or (isinstance(reader, Define) and reader.steps)
    return not (has_reduction(value) and (is_sequential or site.in_subscript))


def _gathers_rows(use: Use) -> bool:
    """As in y[r,i] = sum_k t[at[r,k],i] * w[r,k], where each step of a reduction takes a row that the data choose."""
    rows, last = use.element.subscripts[:-1], use.element.subscripts[-1]
    reduced = {r.index for r in use.site.inner}
    return any(r.index == last for r in use.site.outer) and any(has_read(s) and s.free & reduced for s in rows)


def _is_cheap_to_repeat(value: Expr, uses: Sequence[Use]) -> bool:
    """A store to a tile costs little. One of a whole tensor, too long for the caches, costs a few instructions more.

    So z[n,e] = (x[n,e] - m[e]) / s[e] is computed again in each of sum_n z[n,e]**3 and sum_n z[n,e]**4.
    """
    operands, elements = reads(value), {use.element for use in uses}
    if len(elements) > TINY and any(each.free and layout(each.tensor).unit is None for each in operands):
        return False  # a strided operand is better gathered once than for each shift
    if cost(value) + len(operands) <= _CHEAP:
        return True
    spans_a_long_sum = any(r.index in use.element.free and most(r) > LONG for use in uses for r in use.site.inner)
    is_read_straight = all(not use.site.repeats(use.element) and covers(use.element, use.site) for use in uses)
    has_one_stream = sum(each.free == value.free for each in operands) <= 1
    extra = cost(value) * (len(elements) - 1)
    return spans_a_long_sum and is_read_straight and has_one_stream and cost(value) < _COSTLY and extra <= STORE


def hoisting_pays(expr: Expr, site: Site) -> bool:
    """It does for costly work that a loop repeats, such as exp(w[j]) for each i in y[i,j] = x[i,j]*exp(w[j]).

    Generated code lifts a value out of the innermost loops by itself, unless it can fail and they may not reach it.
    """
    unused = [r for r in site.loops if r.index not in expr.free]
    is_lifted = site.always_reached or not is_risky(expr)
    repeats = site.repeats(expr) if is_lifted else unused
    if has_reduction(expr):
        # In a statement of its own it gets a schedule to suit it, and is not redone in each part of a split reduction.
        return math.prod(map(most, unused if _suits_a_statement(expr, site) else repeats)) > TINY
    if all(map(is_tiny, repeats)):
        return False
    if is_lifted and repeats == list(site.outer[-1:]) and most(repeats[0]) > SHORT and not site.inner:
        return False  # exp(w[i]) in y[i,j]
    if site.in_subscript and runs_in_vectors(expr, site.loops[-1].index):
        return False  # j // 32, read from a table, would turn a load into a gather
    match expr:
        case Cast(to=DType.int64, operand=Read(dtype=DType.int32, tensor=source)) if source.dtype.size < 4:
            return False  # a load widens bytes by itself, and a dot product takes them as they are
    # In sum_k abs(a[i,k])*b[k,j], even one instruction competes with the multiply-adds of a register tile.
    in_inner_loop = any(r.index in expr.free for r in site.inner) and has_read(expr) and not site.in_subscript
    is_gather = isinstance(expr, Read) and any(map(has_read, expr.subscripts))
    return cost(expr) >= (1 if in_inner_loop and not is_gather else _COSTLY)


def _suits_a_statement(expr: Expr, site: Site) -> bool:
    """Whether it has few values for each element of the result, or one for each column of its operands.

    In sum_b logsumexp_k x[b,k], the maxima of all rows would take a pass over memory of their own.
    """
    long = [r.index for r in site.inner if r.index in expr.free and most(r) > SHORT]
    adjacent = [each.subscripts[unit] for each in reads(expr) if (unit := layout(each.tensor).unit) is not None]
    return not long or (len(long) == 1 and long[0] in adjacent)


def padded_copy_pays(element: Read, site: Site) -> bool:
    """It does when masked loads at the borders would cost more than the copy.

    In y[o,i] = sum_k pad(x[i+k-3])*w[o,k], every o reads each border again. In y[c,i] = sum_k pad(x[c,i+k-3])*w[k],
    every row has borders along the vectorised axis. A single large image has too few borders to repay a copy, unless
    the window is long. A vector of pad(x[j//2]) cannot be masked at all.
    """
    subscripts, unit = element.subscripts, layout(element.tensor).unit
    if unit in element.unproven and site.outer and short_quotient(subscripts[unit], site.outer[-1].index):
        return all(_copy_is_small(s, site) for axis, s in enumerate(subscripts) if axis != unit)
    used = [s.free for s in subscripts]
    sliding = [axis for axis in element.unproven if len(used[axis]) > 1]
    if not (sliding and site.inner and all(_copy_is_small(s, site) for s in subscripts)):
        return False
    has_planes = any(used[axis] for axis in range(min(sliding)))
    is_long = any(most(r) > SHORT and r.index in used[axis] for r in site.inner for axis in sliding)
    is_repeated = not all(map(is_tiny, site.repeats(element)))
    return is_repeated or ((has_planes or is_long) and unit in sliding)


def _copy_is_small(subscript: Expr, site: Site) -> bool:
    """Whether the subscript covers a stretch without wide gaps, about as long as an axis of the result."""
    terms = linear(subscript).terms
    moving = {r: abs(factor) for r in site.loops for term, factor in terms.items() if r.index in term.free}
    if len(moving) <= 1:
        return all(factor == 1 and (r in site.outer or most(r) <= LONG) for r, factor in moving.items())
    long = [r for r in moving if most(r) > SHORT]
    if sum(r in site.outer for r in long) != min(len(long), 1) or max(moving.values()) > TINY:
        return False
    return all(most(r) <= LONG for r in long)


def axis_to_store_last(recurrence: Define) -> int | None:
    """A long axis that vectors could run along, where the last axis recurs and so cannot have them.

    In d[p,i,j] = a[p,i]*b[p,j] + pad(d[p,i,j-1]) it is that of p. An operand as large as d would become strided, so
    then there is none, unless that operand marches with d, and so is read from the cache.
    """
    subscripts, all_reads = recurrence.subscripts, reads(recurrence.value)
    own = [each for each in all_reads if each.tensor == recurrence.target]
    indices = {r.index for r in recurrence.ranges}
    large = [each.tensor for each in all_reads if each not in own and each.free >= indices]
    marches = (folding := recurrence.steps[0].folding) and folding.block and len(recurrence.steps) > 1
    has_large_operand = any(isinstance(each, CallerArray) or not marches for each in large)
    if subscripts[-1] != recurrence.steps[-1].index or has_large_operand:
        return None
    long = [r.index for r in recurrence.ranges if most(r) > SHORT]
    fixed = (a for a, s in enumerate(subscripts) if s in long and all(each.subscripts[a] == s for each in own))
    return max(fixed, default=None)


def adding_by_fma_pays(term: Expr) -> bool:
    """In sum_k abs(a[k] - b[k]) the adders are busy and the multipliers idle, so fma(term, 1, sum) is done sooner."""
    adds = False
    for expr in walk(term):
        if isinstance(expr, ComplexPart):
            return False
        if isinstance(expr, Apply) and expr.dtype is term.dtype:
            if expr.op not in ("add", "sub", "abs", "max", "min"):
                return False
            adds |= expr.op in ("add", "sub")
    return adds
