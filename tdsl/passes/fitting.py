"""The rewrites that depend on a call's own sizes, and so run before its `Signature` is made."""

from dataclasses import replace

from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Program
from tdsl.passes.contract import order_products, too_small_to_order
from tdsl.passes.long_scatters import too_short_to_widen, widen_long_scatters
from tdsl.passes.overlaps import share_overlaps, too_little_to_share
from tdsl.passes.placement.sized import place_by_size, well_placed


def fit_to_sizes(binding: Binding, *, has_quick_scans: bool = True) -> Binding:
    if (ordered := order_products(binding)) is not binding.program:
        binding = replace(binding, program=ordered)
    if (shared := share_overlaps(binding, has_quick_scans=has_quick_scans)) is not binding.program:
        binding = replace(binding, program=shared)
    if (placed := place_by_size(binding)) is not binding.program:
        binding = replace(binding, program=placed)
    if (widened := widen_long_scatters(binding)) is not binding.program:
        binding = replace(binding, program=widened)
    return binding


def left_alone(program: Program) -> list[Expr]:
    """Conditions on a call's lengths that are enough for `fit_to_sizes` to change nothing."""
    return [
        *too_small_to_order(program),
        *too_little_to_share(program),
        *well_placed(program),
        *too_short_to_widen(program),
    ]
