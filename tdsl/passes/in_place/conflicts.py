"""Rewrites an update so that none of its points reads what another has overwritten."""

from dataclasses import replace

from tdsl.ir.analysis.dependence import conflicting_reads, is_injective
from tdsl.ir.analysis.facts import (
    Site,
    expressions,
    has_read,
    has_reduction,
    is_assignment,
    is_plain,
    is_risky,
    map_statement,
    reads,
    sites,
)
from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.analysis.signature import StandIn, is_tiny
from tdsl.ir.builder import Builder
from tdsl.ir.copying import with_indices
from tdsl.ir.index import Expr, Range, Read, Sharing, Statement, Tensor, Update, read


def without_conflicts(update: Statement, old: Tensor, builder: Builder) -> list[Statement]:
    """Statements that do its work even if `old` and its target are one buffer; none, if only a copy of `old` will do.

    y[i] := y[i] / y[0]    becomes   t0 = y[0]; y[i] := y[i] / t0
    y[i<m] := y[i+1]       becomes   t0[i<m] = y[i+1]; y[i<m] := t0[i]
    """
    assert isinstance(update, Update)
    if (small := _small_conflicts(update, old)) is not None:
        return _with_reads_saved(update, small, builder)
    placing = reads(*expressions(replace(update, value=ZERO)))
    if not set(placing).isdisjoint(conflicting_reads(update, old)):
        return []
    if not (is_assignment(update) or is_injective(update)):
        return []
    if Site.of(update).always_reached and (is_injective(update) or _has_few_points(update)):
        definition, element = builder.hoisted(update.ranges, update.value, update)
        return [definition, replace(update, value=element)]
    spare = _spare(update.target, tuple(range(len(update.subscripts))), builder)
    filling = replace(update, target=spare, base=spare, op=None, sharing=Sharing.OWN_AXES)
    return [with_indices(filling), replace(update, value=Read(spare.dtype, spare, update.subscripts, update.unproven))]


def needs_a_temporary(update: Statement, old: Tensor) -> bool:
    """Whether writing over `old` takes room for all of its values."""
    return _small_conflicts(update, old) is None


def _has_few_points(update: Update) -> bool:
    """Whether they are no more than the elements of the target times one list, unlike those of  y[a[i] + b[j]]."""
    return sum(not is_tiny(r) and r.index not in update.subscripts for r in update.ranges) <= 1


def _spare(like: Tensor, axes: tuple[int, ...], builder: Builder) -> Tensor:
    """A temporary with those of the tensor's axes, of which only a part is used."""
    shape = tuple(like.shape[axis] for axis in axes)
    return StandIn(builder.fresh(), like.dtype.computed, shape, like.label, like, axes)


def _small_conflicts(update: Statement, old: Tensor) -> dict[Read, tuple[Range, ...]] | None:
    """Its conflicting reads, each with its loops, if they can be stored first and are far fewer than its points.

    In  d[i,j] := min(d[i,j], d[i,k] + d[k,j])  they are a column and a row.
    """
    conflicts, found = set(conflicting_reads(update, old)), {}
    rank = sum(not is_tiny(r) for r in update.ranges)
    for expr, site in sites(update) if conflicts else ():
        if isinstance(expr, Read) and expr in conflicts:
            loops = found[expr] = site.loops_of(expr)
            is_small = not loops or sum(not is_tiny(r) for r in loops) < rank
            may_move = site.always_reached or not is_risky(expr)
            if has_reduction(expr) or not (is_small and may_move and _may_save(expr, loops)):
                return None
    return found


def _may_save(element: Read, loops: tuple[Range, ...]) -> bool:
    """Over ranges that are not plain, a copy keeps the element's own subscripts."""
    has_fixed_bounds = not any(each.free or has_read(each) for r in loops for each in (r.start, r.stop))
    return all(map(is_plain, loops)) or (has_fixed_bounds and not (element.unproven or len(reads(element)) > 1))


def _with_reads_saved(update: Update, small: dict[Read, tuple[Range, ...]], builder: Builder) -> list[Statement]:
    saved: dict[Expr, tuple[Statement, Read]] = {}

    def visit(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and expr in small):
            return expr.map(visit) if has_read(expr) else expr
        if expr not in saved:
            saved[expr] = _saved(expr, small[expr], update, builder)
        return saved[expr][1]

    changed = map_statement(update, visit)
    return [*(saving for saving, _ in saved.values()), changed]


def _saved(element: Read, loops: tuple[Range, ...], origin: Update, builder: Builder) -> tuple[Statement, Read]:
    if all(map(is_plain, loops)):
        return builder.hoisted(loops, element, origin)
    axes = tuple(axis for axis, at in enumerate(element.subscripts) if at.free)
    spare, subscripts = _spare(element.tensor, axes, builder), tuple(element.subscripts[axis] for axis in axes)
    saving = Update(spare, loops, subscripts, element, None, spare, span=origin.span)
    return with_indices(saving), read(spare, subscripts)
