"""A pass keeps a program correct whatever its policy says."""

import random
from dataclasses import replace
from functools import partial

import pytest

from tdsl.backends.cpu import launch, variant
from tdsl.backends.parallelism.scatters import sorted_parts
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.scatters import positions_of
from tdsl.ir.index import Sharing, Update, integer
from tdsl.passes.split import Parts
from tests.differential.cases import generate
from tests.differential.checking import Trial


def random_parts(found, rng, chance=0.5):
    """Of a reduction or an update, however short."""
    ranges = [r for r in (positions_of(found) if isinstance(found, Update) else found.ranges) if is_plain(r)]
    return Parts(rng.choice(ranges), integer(rng.randint(1, 5))) if ranges and rng.random() < chance else None


def with_random_sorts(binding, rng):
    def marked(update):
        if not (isinstance(update, Update) and positions_of(update) and all(binding.shape(update.target))):
            return update
        is_empty = not all(binding.value(r.stop) for r in update.ranges)
        return update if is_empty else replace(update, sharing=rng.choice(list(Sharing)))

    return replace(binding, program=replace(binding.program, body=tuple(map(marked, binding.program.statements))))


def with_random_policies(run, rng):
    if not isinstance(run, partial):
        return run
    policies = {
        **dict.fromkeys(["pays", "inlines", "hoists", "surrounds"], lambda *_: rng.random() < 0.7),
        "parts_of": lambda found, site=None: random_parts(found, rng),
        "typical": lambda span: rng.randint(1, 300),
        "last_axis": lambda recurrence: rng.randrange(len(recurrence.subscripts)),
    }
    return partial(run.func, **{name: policies.get(name, own) for name, own in run.keywords.items()})


@pytest.mark.parametrize("seed", range(20))
def test_generated_programs_agree_with_the_oracle_under_random_policies(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(variant, "PASSES", [with_random_policies(run, rng) for run in variant.PASSES])
    monkeypatch.setattr(launch, "share_scatters", lambda binding, *_: with_random_sorts(binding, rng))
    monkeypatch.setattr(variant, "sorted_parts", lambda update: sorted_parts(update) and random_parts(update, rng, 1))
    monkeypatch.setattr(launch, "compile_variant", variant.compile_variant.__wrapped__)  # past the cache
    assert (problem := Trial(generate(seed)).problem(compiled=False)) is None, problem
