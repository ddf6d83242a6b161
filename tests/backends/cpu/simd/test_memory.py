"""Loads and stores, each run against a faulting page on one side and then on the other."""

import numpy as np
import pytest

from tests.backends.cpu.simd.probes import CONSTANT_STEPS, SMALL, STORAGE, any_bits, assert_same, dtype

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
    near = [("_near", n, step) for n in (1, 2, lanes // 2, lanes - 1, lanes) for step in range(-5, 6)]
    for variant, n, step in [*shapes(lanes), *near, *((f"_{step % 10}", lanes, step) for step in CONSTANT_STEPS)]:
        memory = any_bits(s, places(n, step).max() + 1, n)
        got = simd.call(f"load{variant}_{s}", [memory], t, lanes, n, step, at_end)
        assert_same(got, np.pad(memory[places(n, step)].astype(dtype(t)), (0, lanes - n)), (variant, n, step))


@pytest.mark.parametrize("s", STORAGE)
def test_stores(simd, s, at_end):
    t = STORAGE[s]
    colours = [("_3", n, 3) for n in (1, 2, simd.lanes(t)) if s in SMALL]
    for variant, n, step in [*shapes(simd.lanes(t)), *colours]:
        v = np.random.default_rng(n).normal(0, 5e4, simd.lanes(t)).astype(dtype(t))
        v[1::3] = 0
        want = np.frombuffer(bytearray(b"\xaa" * dtype(s).itemsize * (places(n, step).max() + 1)), dtype(s))
        want[places(n, step)] = (v != 0 if s == "b8" else v)[:n].astype(dtype(s))
        assert_same(simd.call(f"store{variant}_{s}", [v], s, len(want), n, step, at_end), want, (variant, n, step))


@pytest.mark.parametrize("s", SMALL)
def test_strided_loads_into_16_bit_lanes(simd, s, at_end):
    lanes = simd.lanes("u16")
    cases = [("step16", n, step) for n in (1, lanes // 2, lanes // 2 + 1, lanes) for step in (-1, 2)]
    for variant, n, step in [*cases, ("3_in_16", lanes, 3)]:
        memory = any_bits(s, places(n, step).max() + 1, n)
        got = simd.call(f"load_{variant}_{s}", [memory], "u16", lanes, n, step, at_end)
        assert_same(got, np.pad(memory[places(n, step)].astype(np.uint16), (0, lanes - n)), (variant, n, step))


def offsets(length, lanes, kind):
    """Both ends of a table, and anything between."""
    return np.array([length - 1, 0, *np.random.default_rng(length).integers(0, length, lanes - 2)], kind)


@pytest.mark.parametrize("s", STORAGE)
def test_gathers(simd, s, at_end):
    t = STORAGE[s]
    for length in (1, 3, 8, 9, 17, 33, 64, 65, 128, 129, 255, 256, 257, 1000):
        table = any_bits(s, length, length)
        for name, kind in [("gather64", "i64"), ("look_up", "i32")][: 1 if table.itemsize == 8 else 2]:
            at = offsets(length, simd.lanes(kind), dtype(kind))
            got = simd.call(f"{name}_{s}", [table, at], t, simd.lanes(t), length, 0, at_end)
            assert_same(got[: len(at)], table[at], (name, length))


def test_a_table_is_looked_up_in_byte_lanes(simd, at_end):
    for length in (1, 64, 65, 129, 255, 256, 300):
        table, at = any_bits("u8", length, length), offsets(min(length, 256), simd.width, np.uint8)
        assert_same(simd.call("look_up_vu8", [table, at], "u8", simd.width, length, 0, at_end), table[at], length)


def test_the_terms_of_a_byte_sum_are_each_loaded_once(simd, at_end):
    for n in range(1, simd.width + 1):
        got = simd.call("load_terms", [np.arange(1, n + 1, dtype=np.uint8)], "u8", simd.width, n, 0, at_end)
        assert sorted(got) == [0] * (simd.width - n) + list(range(1, n + 1))


def test_bytes_are_loaded_four_to_a_lane(simd, at_end):
    for n in range(1, simd.width + 1):
        memory = any_bits("u8", n, n)
        got = simd.call("load_bytes", [memory], "u8", simd.width, n, 0, at_end)
        assert_same(got, np.pad(memory, (0, simd.width - n)), n)
