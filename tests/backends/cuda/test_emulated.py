"""The generated CUDA, built for the host, against the oracle."""

from functools import cache, partial

import numpy as np
import pytest

import tdsl
from tests.backends.cuda import suites
from tests.differential.cases import generate
from tests.differential.scopes import FEATURES


def test_the_language_cases(emulated):
    suites.check_language_cases(emulated)


@pytest.mark.slow
def test_the_algorithm_cases(emulated):
    suites.check_algorithm_cases(emulated)


@pytest.mark.parametrize(("bound", "says"), [("n", "has up to 3,000"), ("n < k[0]", "has no fixed limit")])
def test_a_rank_among_many_values_is_refused(emulated, bound, says):
    kernel = tdsl.compile(f"y = k[0] + max_{{{bound}}}(x[n], rank=3)")
    with pytest.raises(tdsl.CompileError, match=f"(?s)at most 2,048 values, and this {says}.*on the CPU"):
        emulated.run(kernel, x=np.zeros(3000), k=np.array([5]))


def test_each_rule_of_the_schedule(emulated, monkeypatch):
    for backwards in (False, True):  # a race shows in one order of the threads or in the other
        monkeypatch.setattr(emulated.driver, "backwards", backwards)
        suites.check_schedules(emulated)


def test_generated_programs(emulated):
    suites.check_generated_programs(emulated)


@pytest.mark.slow
def test_more_generated_programs(emulated, monkeypatch):
    monkeypatch.setattr(emulated.driver, "backwards", True)
    suites.check_generated_programs(emulated, range(1000, 1200))


@pytest.mark.slow
def test_generated_algorithms(emulated, monkeypatch):
    monkeypatch.setattr(suites, "generate", cache(partial(generate, features=FEATURES)))
    suites.check_generated_programs(emulated, range(60))


@pytest.mark.parametrize("backwards", [False, True])
def test_reducers_that_the_headers_do_not_know(emulated, monkeypatch, backwards):
    monkeypatch.setattr(emulated.driver, "backwards", backwards)
    suites.check_trial_reducers(emulated)
