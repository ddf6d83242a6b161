"""Runs a back end's list of passes over the index IR."""

from collections.abc import Callable, Sequence
from functools import partial

from tdsl.ir.analysis.signature import Signature
from tdsl.ir.index import Program
from tdsl.ir.verify import verify_program
from tdsl.passes.divisors import share_divisions
from tdsl.passes.exponents import mark_falling_exponentials
from tdsl.passes.magnitudes import expand_squared_magnitudes
from tdsl.passes.multiply_add import fuse_multiply_add
from tdsl.passes.repeats import unify_repeated_sums
from tdsl.passes.simplify import simplify
from tdsl.passes.specialise import specialise
from tdsl.passes.updates import normalise_updates

Pass = Callable[[Program], Program]  # one that takes a policy is listed as a `partial`

# Every list has these before any inlining. They fix how each element is rounded, so that it keeps its bits.
SIMPLIFYING_PASSES: tuple[Pass, ...] = (
    normalise_updates,
    simplify,
    expand_squared_magnitudes,
    mark_falling_exponentials,
    share_divisions,
)
ROUNDING_PASSES: tuple[Pass, ...] = (fuse_multiply_add, unify_repeated_sums)


def optimise(signature: Signature, passes: Sequence[Pass], *, verified: bool = False) -> Program:
    return run_passes(specialise(signature), passes, verified=verified)


def run_passes(program: Program, passes: Sequence[Pass], *, verified: bool = False) -> Program:
    for run in passes:
        program = run(program)
        if verified:
            verify_program(program, after=f"the pass {name_of(run)}")
    return program


def name_of(run: Pass) -> str:
    return (run.func if isinstance(run, partial) else run).__name__
