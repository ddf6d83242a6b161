"""The rewrites that depend on a call's own sizes, and so run before its `Signature` is made."""

from dataclasses import replace

from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Program
from tdsl.passes.assignments import simplify_assignments
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.contract import order_products
from tdsl.passes.in_place.slices import store_slices
from tdsl.passes.long_recurrences import mark_long_recurrences
from tdsl.passes.long_scatters import too_short_to_widen, widen_long_scatters
from tdsl.passes.long_steps import fit_long_steps
from tdsl.passes.masks.boxes import box_masks
from tdsl.passes.masks.triangles import box_triangles
from tdsl.passes.overlaps import share_overlaps
from tdsl.passes.packed_sums import split_packed_sums
from tdsl.passes.placement.sized import place_by_size
from tdsl.passes.ranks.forms import remove_ranks


def fit_to_sizes(binding: Binding, *, has_quick_scans: bool = True, vector_bytes: int | None = None) -> Binding:
    """`vector_bytes` is given by a back end whose sums run in vectors."""
    binding = _with_less_work(binding, Assumptions(binding), has_quick_scans, vector_bytes)
    if (widened := widen_long_scatters(binding)) is not binding.program:
        binding = replace(binding, program=widened)
    return binding


def same_fit(binding: Binding, fitted: Program, vector_bytes: int) -> list[Expr] | None:
    """Conditions on another call's lengths that are enough for its program to become `fitted` too, if any are known."""
    sizes = Assumptions(binding)
    if _with_less_work(binding, sizes, has_quick_scans=True, vector_bytes=vector_bytes).program is not fitted:
        return None
    return [*sizes.conditions, *too_short_to_widen(fitted)]


def _with_less_work(binding: Binding, sizes: Assumptions, has_quick_scans: bool, vector_bytes: int | None) -> Binding:
    if (simplified := simplify_assignments(binding.program)) is not binding.program:
        binding = replace(binding, program=simplified)
    if vector_bytes and (whole := box_triangles(binding.program, sizes.holds)) is not binding.program:
        binding = replace(binding, program=whole)
    if (unranked := remove_ranks(binding, sizes=sizes)) is not binding.program:
        binding = replace(binding, program=unranked)
    if vector_bytes and (split := split_packed_sums(binding, sizes, vector_bytes)) is not binding.program:
        binding = replace(binding, program=split)
    if (ordered := order_products(binding, sizes=sizes)) is not binding.program:
        binding = replace(binding, program=ordered)
    if (shared := share_overlaps(binding, sizes=sizes, has_quick_scans=has_quick_scans)) is not binding.program:
        binding = replace(binding, program=shared)
    if vector_bytes and (boxed := box_masks(binding, sizes=sizes)) is not binding.program:
        binding = replace(binding, program=boxed)
    if (placed := place_by_size(binding.program, sizes.holds)) is not binding.program:
        binding = replace(binding, program=placed)
    if (sliced := store_slices(binding.program, sizes.holds)) is not binding.program:
        binding = replace(binding, program=sliced)
    if (stepped := fit_long_steps(binding.program, sizes.holds)) is not binding.program:
        binding = replace(binding, program=stepped)
    if (marked := mark_long_recurrences(binding.program, sizes.holds)) is not binding.program:
        binding = replace(binding, program=marked)
    return binding
