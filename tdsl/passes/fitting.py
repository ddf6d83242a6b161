"""The rewrites that depend on a call's own sizes, and so come before its signature is taken."""

from dataclasses import replace

from tdsl.lang.binding import Binding
from tdsl.passes.contract import order_products
from tdsl.passes.long_scatters import widen_long_scatters


def fit_to_sizes(binding: Binding, *, has_quick_scans: bool = True) -> Binding:
    if (ordered := order_products(binding)) is not binding.program:
        binding = replace(binding, program=ordered)
    if (widened := widen_long_scatters(binding, by_rows=has_quick_scans)) is not binding.program:
        binding = replace(binding, program=widened)
    return binding
