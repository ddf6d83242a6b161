"""Loads and stores, each run against a faulting page on one side and then on the other."""

import numpy as np
import pytest

from tests.backends.cpu.simd.probes import CONSTANT_STEPS, STORAGE, any_bits, assert_same, dtype

pytestmark = pytest.mark.parametrize("at_end", [False, True])


def shapes(lanes):
    """(the probe's variant, lanes moved, step)."""
    yield from (("", n, 1) for n in range(1, lanes + 1))
    yield from (("_all", lanes, 1), ("_half", lanes // 2, 1))
    yield from (("_step", n, step) for n in (1, lanes - 1, lanes) for step in (-5, -1, 0, 1, 7))


def places(n, step):
    return np.arange(n) * step + (n - 1) * max(-step, 0)


@pytest.mark.parametrize("s", STORAGE)
def test_loads(simd, s, at_end):
    t = STORAGE[s]
    lanes = simd.lanes(t)
    for variant, n, step in [*shapes(lanes), *((f"_{step % 10}", lanes, step) for step in CONSTANT_STEPS)]:
        memory = any_bits(s, places(n, step).max() + 1, n)
        got = simd.call(f"load{variant}_{s}", [memory], t, lanes, n, step, at_end)
        assert_same(got, np.pad(memory[places(n, step)].astype(dtype(t)), (0, lanes - n)), (variant, n, step))


@pytest.mark.parametrize("s", STORAGE)
def test_stores(simd, s, at_end):
    t = STORAGE[s]
    for variant, n, step in shapes(simd.lanes(t)):
        v = np.random.default_rng(n).normal(0, 5e4, simd.lanes(t)).astype(dtype(t))
        v[1::3] = 0
        want = np.frombuffer(bytearray(b"\xaa" * dtype(s).itemsize * (places(n, step).max() + 1)), dtype(s))
        want[places(n, step)] = (v != 0 if s == "b8" else v)[:n].astype(dtype(s))
        assert_same(simd.call(f"store{variant}_{s}", [v], s, len(want), n, step, at_end), want, (variant, n, step))


def test_the_terms_of_a_byte_sum_are_each_loaded_once(simd, at_end):
    for n in range(1, simd.width + 1):
        got = simd.call("load_terms", [np.arange(1, n + 1, dtype=np.uint8)], "u8", simd.width, n, 0, at_end)
        assert sorted(got) == [0] * (simd.width - n) + list(range(1, n + 1))


def test_bytes_are_loaded_four_to_a_lane(simd, at_end):
    for n in range(1, simd.width + 1):
        memory = any_bits("u8", n, n)
        got = simd.call("load_bytes", [memory], "u8", simd.width, n, 0, at_end)
        assert_same(got, np.pad(memory, (0, simd.width - n)), n)
