"""The passes over the index IR that the GPU runs, in order."""

from functools import partial

from tdsl.backends import profitability
from tdsl.passes.expand import expand_reductions
from tdsl.passes.hoist import hoist
from tdsl.passes.inline import drop_copies, inline
from tdsl.passes.layouts import lay_out_recurrences
from tdsl.passes.merge_axes import merge_axes
from tdsl.passes.pipeline import FIRST_PASSES, Pass
from tdsl.passes.quotients import multiply_small_quotients
from tdsl.passes.repeats import unify_repeated_sums
from tdsl.passes.split import split_reductions
from tdsl.passes.surround import surround_windows

_hoist = partial(hoist, pays=profitability.hoisting_pays, typical=profitability.typical)

PASSES: tuple[Pass, ...] = (
    *FIRST_PASSES,
    partial(inline, pays=profitability.inlining_pays),
    partial(surround_windows, pays=profitability.padded_copy_pays),
    merge_axes,
    _hoist,
    expand_reductions,
    unify_repeated_sums,
    _hoist,
    split_reductions,  # but not scatters, which use atomics
    partial(drop_copies, keep_apart=profitability.separate_scatter_pays),
    partial(lay_out_recurrences, last_axis=profitability.axis_to_store_last),
    multiply_small_quotients,
)
