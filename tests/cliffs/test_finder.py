"""The finder itself: its spellings are equivalent, its bounds are right, and it finds cliffs that are put back."""

from contextlib import contextmanager
from functools import partial
from unittest import mock

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import launch, variant
from tdsl.passes import fitting
from tests.cliffs import finding
from tests.cliffs.calls import Call
from tests.cliffs.generated import generate
from tests.cliffs.necessary import copying
from tests.cliffs.programs import Input, Program, inline, positions
from tests.cliffs.written import PROGRAMS
from tests.helpers.counting import lanes


def test_inlining_renames_what_a_subscript_could_capture():
    assert inline("t[i] = sum_j x[i,j]\ny[j] = t[at[j]]") == "y[j] = (sum_j100 x[at[j],j100])"


def test_recurrences_and_updates_are_not_inlined():
    text = "s[t] = pad(s[t-1]) + x[t]\nc[b[t] < 9] += s[t]\ny[k] = 2*c[k]"
    assert inline(text) == text


@pytest.mark.parametrize("name", [*PROGRAMS, *range(1, 12, 2)])
def test_spellings_compute_one_function(name):
    program = PROGRAMS.get(name) or generate(name)
    call = Call(program, {axis: 5 + n for n, axis in enumerate(program.sizes)}, floats="float64")
    kernels = [tdsl.compile(text, backend="numpy") for text in program.spellings(call.sizes).values()]
    first, *others = (kernel(**call.arguments(kernel, call.arrays)) for kernel in kernels)
    for each in others:
        np.testing.assert_allclose(each, first, rtol=1e-9)


def _counts(text, sizes, **inputs):
    """The elements that must be moved, and how many values each expression has."""
    call = Call(Program(text, inputs, sizes), sizes)
    bounds = call.written["as written"]
    return call, bounds.least * lanes("float32"), set(bounds.terms)


def test_an_expression_counts_once_for_each_value_of_its_own_indices():
    _, moved, terms = _counts("y[i,j] = x[i,j] / sum_k x[i,k]*w[k]", {"i": 7, "j": 5}, x=Input("i j"), w=Input("j"))
    assert (moved, terms) == (35 + 5 + 35, {35, 7, 5, 1})


def test_triangles_and_ragged_rows_are_counted_exactly():
    _, _, terms = _counts("y[t] = sum_{s<=t} x[s]", {"t": 100}, x=Input("t"))
    assert max(terms) == 100 * 101 / 2
    call, moved, terms = _counts("y[b] = sum_{k<n[b]} x[b,k]", {"b": 9, "k": 50}, x=Input("b k"), n=positions("b", "k"))
    assert (moved, max(terms)) == (call.arrays["n"].sum() + 9 + 9, call.arrays["n"].sum())


def test_necessary_work_is_that_of_the_best_spelling():
    few = Call(PROGRAMS["behind_a_gather"], {"n": 20, "c": 100, "k": 64})
    assert few.necessary == few.resized(c=10_000).necessary


def test_a_copy_costs_more_the_further_a_layout_is_from_c_order():
    x = np.ones((64, 128), np.float32)
    costs = [copying(each, 8) / (each.size / 8) for each in (x[:, ::-1], x[:, ::2], x[:, ::4], x.T)]
    assert costs == [1 + 1 + 1, 2 + 2 + 1, 4 + 4 + 1, 1 + 3 + 1]


def test_a_call_can_run_the_code_for_vast_lengths():
    call = Call(Program("y[n] = x[n] if n % 3 else 0", {"x": Input("n")}, {}), {"n": 20_000})
    assert "mod_vi32" in call.work.by_handler
    assert "mod_vi64" in call.but(as_if_vast=True).work.by_handler


@contextmanager
def _never(policy):
    """Compiles as if the judgement that a pass takes under this name always said no."""
    refusal = {policy: lambda *_, **__: False}
    passes = [partial(each, **refusal) if policy in getattr(each, "keywords", ()) else each for each in variant.PASSES]
    uncached = variant.compile_variant.__wrapped__
    with mock.patch.object(variant, "PASSES", passes), mock.patch.object(launch, "compile_variant", uncached):
        yield


def _without(rewrite):
    """Compiles without one of the rewrites for a call's own sizes. Each takes a program, or a binding of one."""
    return mock.patch.object(fitting, rewrite, lambda given, *_, **__: getattr(given, "program", given))


@pytest.mark.parametrize(
    ("disabled", "what", "name", "sweep"),
    [
        (_never, "hoists", "min_max_scaling", "spellings"),
        (_without, "order_products", "double_sum", "spellings"),
        (_without, "place_by_size", "behind_a_gather", "spellings"),
        (_without, "share_overlaps", "running_sum", "size t"),
    ],
)
def test_it_finds_the_cliff_that_a_pass_removes(disabled, what, name, sweep):
    assert finding.report_on(name, sweep) is None
    with disabled(what):
        assert "times the operations for each unit of necessary work" in finding.report_on(name, sweep)
