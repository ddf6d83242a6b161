"""A pass keeps a program correct whatever its policy says."""

import random
from functools import partial

import pytest

from tdsl.backends.cpu import launch, variant
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.index import Update, integer
from tdsl.lower.sorted_scatters import positions_of
from tdsl.passes.split import Parts
from tests.differential.cases import generate
from tests.differential.checking import Trial


def random_parts(found, rng):
    """Of a reduction or an update, however short."""
    ranges = [r for r in (positions_of(found) if isinstance(found, Update) else found.ranges) if is_plain(r)]
    return Parts(rng.choice(ranges), integer(rng.randint(1, 5))) if ranges and rng.random() < 0.7 else None


def with_random_policies(run, rng):
    if not isinstance(run, partial):
        return run
    policies = {
        **dict.fromkeys(["pays", "inlines", "hoists", "surrounds"], lambda *_: rng.random() < 0.7),
        "parts_of": lambda found, site=None: random_parts(found, rng),
        "typical": lambda span: rng.randint(1, 300),
        "last_axis": lambda recurrence: rng.randrange(len(recurrence.subscripts)),
    }
    return partial(run.func, **{name: policies[name] for name in run.keywords})


@pytest.mark.parametrize("seed", range(20))
def test_generated_programs_agree_with_the_oracle_under_random_policies(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(variant, "PASSES", [with_random_policies(run, rng) for run in variant.PASSES])
    monkeypatch.setattr(launch, "compile_variant", variant.compile_variant.__wrapped__)  # past the cache
    assert Trial(generate(seed)).problem(compiled=False) is None
