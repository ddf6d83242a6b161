"""The passes over the index IR, in order."""

from collections.abc import Callable, Container

from tdsl.ir.analysis.signature import Signature, specialise
from tdsl.ir.index import Program
from tdsl.ir.verify import verify_program
from tdsl.passes.expand import expand_reductions
from tdsl.passes.exponents import mark_falling_exponentials
from tdsl.passes.hoist import hoist
from tdsl.passes.inline import drop_copies, inline
from tdsl.passes.layouts import lay_out_recurrences
from tdsl.passes.merge_axes import merge_axes
from tdsl.passes.multiply_add import fuse_multiply_add
from tdsl.passes.quotients import multiply_small_quotients
from tdsl.passes.repeats import unify_repeated_sums
from tdsl.passes.simplify import simplify
from tdsl.passes.split import split_reductions
from tdsl.passes.split_updates import split_updates
from tdsl.passes.surround import surround_windows
from tdsl.passes.updates import settle_updates

PASSES: tuple[Callable[[Program], Program], ...] = (
    settle_updates,
    simplify,
    mark_falling_exponentials,
    fuse_multiply_add,
    unify_repeated_sums,
    inline,
    surround_windows,
    merge_axes,
    hoist,
    expand_reductions,
    unify_repeated_sums,
    hoist,
    split_reductions,
    split_updates,
    drop_copies,
    lay_out_recurrences,
    multiply_small_quotients,
)


def optimise(signature: Signature, *, verified: bool = False, without: Container[object] = ()) -> Program:
    program = specialise(signature)
    for run in (each for each in PASSES if each not in without):
        program = run(program)
        if verified:
            verify_program(program, after=f"the pass {run.__name__}")
    return program
