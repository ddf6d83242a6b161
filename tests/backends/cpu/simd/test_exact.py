"""Operations with one right answer."""

import math
import platform
import subprocess

import numpy as np
import pytest

from tests.backends.cpu.simd import probes
from tests.backends.cpu.simd.probes import (
    FLOATS,
    INTEGERS,
    TYPES,
    any_bits,
    assert_same,
    combinations,
    dtype,
    edge_values,
)
from tests.helpers.threefry import KNOWN_ANSWERS

NUMPY = {"floordiv": np.floor_divide, "mod": np.remainder, "shl": np.left_shift, "shr": np.right_shift}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86 compiler")
def test_the_avx512_build_compiles(tmp_path):
    command = probes.compile_command(tmp_path, ["cc", "-march=icelake-server", "-O1"], 64)
    built = subprocess.run(command, capture_output=True)
    assert built.returncode == 0, built.stderr.decode()


@pytest.mark.parametrize("t", TYPES)
def test_arithmetic_matches_numpy(simd, t):
    a, b = combinations(t, 2)
    for op in ["abs", "sign", "square", *(["floor", "ceil", "round", "trunc", "sqrt"] if t in FLOATS else [])]:
        assert_same(simd.apply(op, t, a), getattr(np, op)(a), op)
    for op in ["floordiv", "mod", *(["shl", "shr"] if t in INTEGERS else [])]:
        assert_same(simd.apply(op, t, a, b), NUMPY[op](a, b), op)
    assert_same(simd.apply("relu", t, a), np.where(a <= 0, 0, a))
    np.testing.assert_array_equal(simd.apply("min", t, a, b), np.minimum(a, b))
    np.testing.assert_array_equal(simd.apply("max", t, a, b), np.maximum(a, b))
    x, low, high = combinations(t, 3)
    np.testing.assert_array_equal(simd.apply("clamp", t, x, low, high), np.minimum(np.maximum(x, low), high))


@pytest.mark.parametrize("t", INTEGERS)
def test_integer_powers_and_bit_counts(simd, t):
    a, b = combinations(t, 2)
    assert_same(simd.apply("pow", t, a, b)[b >= 0], a[b >= 0] ** b[b >= 0])
    assert simd.apply("popcount", t, a).tolist() == [x.bit_count() for x in a.view(f"u{a.itemsize}").tolist()]


@pytest.mark.parametrize("t", FLOATS)
def test_a_zero_wins_in_xmuly_and_xdivy(simd, t):
    a, b = combinations(t, 2)
    assert_same(simd.apply("xmuly", t, a, b), np.where(a == 0, 0, a * b))
    assert_same(simd.apply("xdivy", t, a, b), np.where(a == 0, 0, a / b))


@pytest.mark.parametrize("t", FLOATS)
def test_fma_is_fused_in_both_forms_or_in_neither(simd, t):
    eps = np.finfo(dtype(t)).eps
    result = simd.apply("fma", t, *np.array([[1 + eps, 2], [1 - eps, 3], [-1, 4]], dtype(t)))
    assert result.tolist() in ([-eps * eps, 10], [0, 10])


@pytest.mark.parametrize("t", TYPES)
def test_masks(simd, t):
    a, b = combinations(t, 2)
    bits = f"i{t[1:]}"
    for op in probes.COMPARISONS:
        assert_same(simd.vectors(f"{op}_v{t}", bits, a, b), -1 * getattr(a, f"__{op}__")(b), op)
    for op in probes.PREDICATES if t in FLOATS else []:
        assert_same(simd.vectors(f"{op}_v{t}", bits, a), -1 * getattr(np, op)(a), op)
        assert_same(simd.scalars(f"{op}_{t}", bits, a), getattr(np, op)(a), op)
    assert_same(simd.vectors(f"select_v{t}", t, -(a < b).astype(dtype(bits)), a, b), np.where(a < b, a, b))
    lanes = simd.lanes(t)
    masks = -np.eye(lanes + 1, lanes, dtype=dtype(bits))
    assert simd.call(f"any_v{bits}", [masks], "i32", lanes + 1, lanes + 1).tolist() == [1] * lanes + [0]


@pytest.mark.parametrize("t", TYPES)
def test_lanes(simd, t):
    lanes = simd.lanes(t)
    v = (np.arange(lanes) + 10).astype(dtype(t))
    assert simd.call(f"iota_vi{t[1:]}", [], f"i{t[1:]}", lanes, 1).tolist() == list(range(lanes))
    assert_same(simd.call(f"splat_v{t}", [-v[:1]], t, lanes, 1), -v[:1].repeat(lanes))
    assert_same(simd.vectors(f"upper_v{t}", t, v)[: lanes // 2], v[lanes // 2 :])
    for lane in range(lanes):
        assert simd.call(f"lane_v{t}", [v], t, 1, 1, lane) == v[lane]
        assert_same(simd.vectors(f"with_lane_v{t}", t, v, step=lane), np.where(v == v[lane], 7, v))
    rows = np.random.default_rng(0).choice([-2, -1, 1, 2, 4], (2 * lanes, lanes)).astype(dtype(t))
    if t in FLOATS:
        np.fill_diagonal(rows, np.nan)
    for op, fold in {"add": np.sum, "mul": np.prod, "min": np.min, "max": np.max}.items():
        assert_same(simd.call(f"fold_{op}_v{t}", [rows], t, len(rows), len(rows)), fold(rows, axis=1), op)


@pytest.mark.parametrize("t", TYPES)
def test_shuffles(simd, t):
    lanes, block = simd.lanes(t), 16 // dtype(t).itemsize
    rows = np.arange(4 * lanes, dtype=dtype(t)).reshape(4, lanes)
    for n in (2, 3, 4):
        assert_same(simd.call(f"weave{n}_v{t}", [rows[:n]], t, n * lanes), rows[:n].T.ravel())
    halves = rows[:2].reshape(2, -1, 2, block // 2)
    for n, half in enumerate(["low", "high"]):
        assert_same(
            simd.call(f"zip_{half}_v{t}", list(rows[:2]), t, lanes, 1), halves[:, :, n].transpose(1, 2, 0).ravel()
        )
    table = np.arange(lanes * 7, dtype=dtype(t)).reshape(lanes, 7)
    assert_same(simd.call(f"load_blocks_{t}", [table], t, lanes, step=7), table[::block, :block].ravel())
    stored = simd.call(f"store_blocks_{t}", [rows[0]], t, table.size, step=7).reshape(table.shape)
    assert_same(stored[::block, :block].ravel(), rows[0])


def converted(x, to):
    if x.dtype.kind != "f" or to in FLOATS:
        return x.astype(dtype(to))
    info = np.iinfo(dtype(to))
    return np.array([0 if math.isnan(v) else int(min(max(v, info.min), info.max)) for v in x.tolist()], dtype(to))


@pytest.mark.parametrize("source", TYPES)
def test_conversions(simd, source):
    rng = np.random.default_rng(0)
    moderate = (rng.normal(size=512) * 2.0 ** np.linspace(0, 66, 512)).astype(dtype(source))
    x = np.resize(np.concatenate([edge_values(source), moderate, any_bits(source, 400)]), 1024)
    for to in TYPES:
        want = converted(x, to)
        assert_same(simd.scalars(f"{to}_from_{source}", to, x), want, to)
        rows, live = len(x) // simd.lanes(source), min(simd.lanes(source), simd.lanes(to))
        got = simd.call(f"v{to}_from_v{source}", [x], to, rows * simd.lanes(to), rows).reshape(rows, -1)
        assert_same(got[:, :live].ravel(), want.reshape(rows, -1)[:, :live].ravel(), f"v{to}")
        assert not got[:, live:].any()


@pytest.mark.parametrize("half", ["f16", "bf16"])
def test_halves_round_once_to_nearest_even(simd, half):
    every = np.arange(1 << 16, dtype=np.uint16).view(dtype(half))
    assert_same(simd.scalars(f"f32_from_{half}", "f32", every), every.astype(np.float32))
    steps = every[: np.flatnonzero(np.isinf(every))[0] + 1].astype(np.float64)
    low, high = steps[:-1], steps[1:]
    ties = low + np.append(np.diff(low), low[-1] - low[-2]) / 2
    for t in FLOATS:
        middle, special = ties.astype(dtype(t)), np.array([0, np.inf, np.nan, np.finfo(dtype(t)).max], dtype(t))
        x = np.concatenate([np.nextafter(middle, 0), middle, np.nextafter(middle, np.inf), special])
        want = np.concatenate([low, np.where(np.arange(len(low)) % 2, high, low), high, [0, np.inf, np.nan, np.inf]])
        x, want = np.append(x, -x), np.append(want, -want)
        assert_same(simd.apply(f"round_{half}", t, x), want)
        if t == "f32":
            assert_same(simd.scalars(f"{half}_from_f32", half, x), want)


@pytest.mark.parametrize("name", [*probes.BYTE_SUMS, "bit_count"])
def test_byte_sums_are_exact(simd, name):
    a, b = (grid.ravel() for grid in np.meshgrid(*[np.uint8([0, 1, 127, 128, 255])] * 2))
    a, b = (np.append(x.repeat(64), any_bits("u8", 6400, seed)) for seed, x in enumerate((a, b)))
    if name == "bit_count":
        want = np.unpackbits(a).astype(int)
    else:
        op, left, right = name.split("_")
        x, y = a.view(dtype(left)).astype(int), b.view(dtype(right)).astype(int)
        want = x * y if op == "dot" else abs(x - y)
    before = np.arange(len(a) // 4, dtype=np.int32) - 999
    got = simd.vectors(name, "i32", before, a.view(np.uint32), b.view(np.uint32))
    rows = len(a) // simd.width
    assert_same((got - before).reshape(rows, -1).sum(1), want.reshape(rows, -1).sum(1))


@pytest.mark.parametrize("t", ["u32", "vu32"])
def test_threefry_gives_the_published_answers(simd, t):
    lanes = simd.lanes("u32") if t == "vu32" else 1
    for first in range(len(KNOWN_ANSWERS)):
        answers = [KNOWN_ANSWERS[(first + lane) % len(KNOWN_ANSWERS)] for lane in range(lanes)]
        words = np.array(answers, np.uint32).reshape(lanes, 6).T
        for word in (0, 1):
            assert_same(simd.call(f"threefry{word}_{t}", [words[:4].copy()], "u32", lanes), words[4 + word])
