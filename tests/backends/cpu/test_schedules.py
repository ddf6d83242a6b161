"""Every legal schedule is correct, and a schedule is a plain value whose cost depends only on the nest and target."""

import random
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import launch, target, variant
from tdsl.backends.cpu.schedule import groups
from tdsl.backends.cpu.schedule.candidates import Candidates
from tdsl.backends.cpu.schedule.cost import CostModel
from tdsl.backends.cpu.schedule.decisions import Packing, Schedule
from tdsl.backends.cpu.schedule.legality import Legality
from tdsl.backends.cpu.schedule.search import best_schedule
from tdsl.codegen.tiling import Prefetch, Tiling
from tdsl.ir.index import integer
from tdsl.ir.vector import Lanes
from tdsl.kernel import call_for
from tdsl.lower.order import allowed_order
from tdsl.support import cpus
from tests.helpers.interpreting import bits_of, interpreted

SEEDS = 6
PRODUCT = "y[i,j] = sum_k a[i,k]*b[j,k]"
# Each input's shape, and its type if that is not float32. No length is a multiple of a vector's.
PROGRAMS = {
    PRODUCT: {"a": (37, 45), "b": (70, 45)},
    "y[i] = argmin_j(sum_k abs(a[i,k] - b[k,j]))": {"a": (21, 19), "b": (19, 50, np.float64)},
    "y[n,m] = sum_k q[n,k]*r[m,k]": {"q": (19, 150, np.int8), "r": (9, 150, np.int8)},
    "p[b,i] = exp(x[b,i] - max_j x[b,j]); y[b,i] = p[b,i] / sum_j p[b,j]": {"x": (23, 75)},
    "y[o,i<shape(x,1)] = sum_{c,k} pad(x[c,i+k-2])*w[o,c,k]": {"x": (6, 53), "w": (17, 6, 5)},
    "y[i,j] = pad(x[i-1,j]) + x[i,wrap(j+1)] - pad(x[i+1,j]) + x[i,j]": {"x": (27, 43)},
    "y[j,i,c] = x[c,i,j]": {"x": (3, 35, 22)},
    "y[i] = sum_{j<i} x[i,j] + max_k x[k,i]": {"x": (41, 41, np.int32)},
    "h[b,t] = x[b,t] - w[b]*pad(h[b,t-1]) / 4": {"x": (21, 33), "w": (21,)},
    "y[abs(at[n]) < 5, e] += x[n,e]": {"at": (50, np.int64), "x": (50, 37)},
    "y[b,e] = sum_s x[abs(at[b,s]), e]": {"at": (18, 7, np.int32), "x": (5, 77)},
    "y[i] = sum_k z[i,k]*conj(z[0,k])": {"z": (19, 27, np.complex64)},
}


def small_integers(spec):
    """Their sums are exact in any order."""
    shape, dtype = (spec, np.float32) if isinstance(spec[-1], int) else (spec[:-1], spec[-1])
    real, imaginary = np.random.default_rng(shape).integers(-4, 5, (2, *shape))
    return (real + 1j * imaginary if dtype is np.complex64 else real).astype(dtype)


def random_schedule(rng, legality, vector_bytes):
    """Any that `legality` allows, including those that the candidates never offer, such as unrolling by 3."""
    nest, tilings, packings, packed = legality.nest, {}, [], set()
    own = [r.index for r in nest.ranges if r.index in legality.loops]
    vector = rng.choice([*own, None])
    for index in rng.sample(list(legality.loops), min(len(legality.loops), 3)):
        kinds = legality.lanes(index, vector_bytes)
        if kinds and (index == vector or (index not in own and rng.random() < 0.5)):
            tilings[index] = Tiling(rng.randint(1, 4), rng.choice(kinds))
        elif legality.may_unroll(index):
            tilings[index] = Tiling(rng.randint(1, 5))
    in_bytes = any(tiling.lanes and tiling.lanes.size < 4 for tiling in tilings.values())
    for index, tiling in tilings.items():
        allowed = [each for each in legality.reads if index in each.free and legality.may_pack(each, index)]
        operands = tuple(each for each in allowed if each not in packed and not in_bytes and rng.random() < 0.4)
        if operands:
            packed.update(operands)
            packings.append(
                Packing(index, operands, tiling if tiling.lanes else Tiling(2, Lanes(vector_bytes // 8, 8)))
            )
    for index, tiling in tilings.items():
        overlaps = legality.may_overlap(index, tiling, has_panels=bool(packings)) and rng.random() < 0.5
        tapers = overlaps and not tiling.lanes and tiling.unroll > 3 and index not in legality.reductions
        tilings[index] = replace(tiling, overlaps=overlaps, tapers=tapers)
    prefetches = [Prefetch(rng.choice(nest.accesses), index, integer(rng.randint(1, 10**6)), 64) for index in tilings]
    order = tuple(r.index for r in allowed_order(nest, rng.sample(nest.ranges, len(nest.ranges))))
    found = Schedule(order, tuple(tilings.items()), tuple(packings), tuple(prefetches), lockstep=rng.random() < 0.5)
    return replace(found, blocked=legality.blocked(found))


@pytest.mark.parametrize("text", PROGRAMS)
def test_every_legal_schedule_is_correct(text, monkeypatch):
    inputs = {name: small_integers(spec) for name, spec in PROGRAMS[text].items()}
    expected = tdsl.compile(text, backend="numpy")(**inputs)
    rng, tried = random.Random(text), []

    def any_schedule(candidates, model):
        tried.append(random_schedule(rng, candidates.legality, model.target.vector_bytes))
        return tried[-1]

    monkeypatch.setattr(groups, "best_schedule", any_schedule)
    monkeypatch.setattr(launch, "compile_variant", variant.compile_variant.__wrapped__)  # past the cache
    usual = target.current()
    for seed in range(SEEDS):
        before = len(tried)
        cpu = replace(usual, l1_bytes=2**8, l2_bytes=2**10) if seed % 2 else usual  # so that there are many blocks
        monkeypatch.setattr(target, "current", lambda cpu=cpu: cpu)
        with interpreted():  # new settings, so that the kernel plans again
            got = tdsl.compile(text, backend="cython")(**inputs)
        assert len(tried) > before
        np.testing.assert_allclose(got, expected, rtol=1e-5, atol=1e-5, err_msg="\n".join(map(str, tried[before:])))
    assert len(set(tried)) > SEEDS // 2


def product_plan(cpu):
    a = np.empty((300, 200), np.float32)
    with mock.patch.object(target, "current", lambda: cpu):
        signature = launch.Fitted.to(call_for(tdsl.compile(PRODUCT), (a, a), {})).stretches[0].signature
    (plan,) = variant.compile_variant.__wrapped__(signature, cpu, False).unstreamed.scheduled[-1].plans
    return plan


AVX2 = target.Target.of(next(level for level in cpus.levels("x86_64") if level.name == "x86-64-v3"))


def test_a_schedule_prints_and_compares_by_its_decisions():
    nest = product_plan(AVX2).nest
    first, again = (best_schedule(Candidates(Legality(nest, set()), AVX2), CostModel(nest, AVX2)) for _ in range(2))
    assert first is not again and first == again and hash(first) == hash(again)
    assert first != replace(first, lockstep=True)
    assert str(first) == (
        "order i, j; j: 2 x 8 lanes; i: unroll 6, overlapping; pack b along j in panels of 16; blocks of j, i, k"
    )


def test_a_cost_follows_from_the_nest_the_schedule_and_the_target():
    plan = product_plan(AVX2)
    model, plain = CostModel(plan.nest, AVX2), Schedule.plain(plan.nest)
    assert model.cycles(plain) > 8 * model.cycles(plan.schedule)
    assert model.cycles(plan.schedule) == CostModel(plan.nest, AVX2).cycles(plan.schedule)
    assert CostModel(plan.nest, replace(AVX2, issue_width=1)).cycles(plan.schedule) > model.cycles(plan.schedule)


@pytest.mark.parametrize("text", [PRODUCT, "m[i] = sum_k a[i,k]*b[0,k]; y[i,k] = a[i,k] / m[i]"])
def test_the_sizes_of_the_caches_change_tiles_but_not_code_or_bits(text):
    a, b = np.random.default_rng(0).random((2, 600, 700), np.float32)
    usual = target.current()
    found = []
    for cpu in (replace(usual, l1_bytes=2**12, l2_bytes=2**15), replace(usual, l1_bytes=2**20, l2_bytes=2**24)):
        with interpreted(), mock.patch.object(target, "current", lambda cpu=cpu: cpu):
            kernel = tdsl.compile(text, backend="cython")
            found.append((kernel.explain(a, b), kernel.source(a, b), bits_of(kernel(a, b))))
    assert found[0][0] != found[1][0]
    assert found[0][1:] == found[1][1:]
