"""Sums over packed and grouped integers. The floats are small whole numbers, so that any order is exact."""

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu.target import forced_width
from tdsl.ir.analysis.linear import apply, linear
from tdsl.ir.binding import unbound
from tdsl.ir.index import integer, new_index, substitute
from tdsl.kernel import call_for
from tdsl.passes.fitting import fit_to_sizes
from tdsl.passes.packed_sums.digits import at_digits
from tests.helpers.counting import lanes, work_of

rng = np.random.default_rng(0)
COLUMNS = 70


def whole(*shape, dtype=np.float32):
    return rng.integers(-3, 4, shape).astype(dtype)


def packed(levels, bits, dtype=np.uint8):
    """Neighbours along the last axis share an element, from its lowest bits up."""
    fields = 8 * np.dtype(dtype).itemsize // bits
    levels = np.pad(levels, [(0, 0)] * (levels.ndim - 1) + [(0, -levels.shape[-1] % fields)])
    return (levels.reshape(*levels.shape[:-1], -1, fields) << bits * np.arange(fields)).sum(-1).astype(dtype)


class Weights:
    """`levels` of `bits` bits, and a scale and a zero point for each `group` of them."""

    def __init__(self, length, group, bits=4):
        self.levels = rng.integers(2**bits, size=(COLUMNS, length))
        self.sc = whole(COLUMNS, -(-length // group))
        self.z = rng.integers(2**bits, size=self.sc.shape)
        self.scales, self.zeros = (each.repeat(group, 1)[:, :length] for each in (self.sc, self.z))
        self.groups = self.levels.reshape(COLUMNS, -1, group) if length % group == 0 else None

    def centred(self, zero):
        return (self.levels - zero) * self.scales


NIBBLE = "(w[o,e//2] >> 4*(e%2) & 15)"
NIBBLES = f"y[s,o] = sum_e x[s,e] * ({NIBBLE} - 8) * sc[o,e//G]"


def halves(q):
    low, high = np.split(q.groups, 2, axis=-1)
    return (low | high << 4).astype(np.uint8)


# Each has its text, in which G is the length of a group, its bits, and from the weights: its inputs and its matrix.
SPELLINGS = {
    "nibbles": (NIBBLES, 4, lambda q: ({"w": packed(q.levels, 4), "sc": q.sc}, q.centred(8))),
    "bytes": (
        "y[s,o] = sum_g sc[o,g] * sum_k x[s,(g,k)]*w[o,g,k]",
        8,
        lambda q: ({"w": (q.groups - 128).astype(np.int8), "sc": q.sc}, q.centred(128)),
    ),
    "named, with zero points and float16 scales": (
        "d[o,e] = (w[o,e] - z[o,e//G]) * sc[o,e//G]; y[s,o] = sum_e x[s,e]*d[o,e]",
        8,
        lambda q: ({"w": packed(q.levels, 8), "z": packed(q.z, 8), "sc": q.sc.astype("f2")}, q.centred(q.zeros)),
    ),
    "named on merged axes, with an offset": (
        "u[o,g,(m,j<2)] = w[o,g,m] >> 4*j & 15; d[o,(g,k)] = u[o,g,k]*sc[o,g] + z[o,g]; y[s,o] += x[s,e]*d[o,e]",
        4,
        lambda q: ({"w": packed(q.groups, 4), "z": q.z.astype("f4"), "sc": q.sc}, q.centred(0) + q.zeros),
    ),
    "halves": (
        "y[s,o] = sum_{g,j<2,k} x[s,(g,j,k)] * ((w[o,g,k] >> 4*j & 15) - 8) * sc[o,g]",
        4,
        lambda q: ({"w": halves(q), "sc": q.sc}, q.centred(8)),
    ),
    "halves in one axis": (
        "y[s,o] = sum_e x[s,e] * (w[o,e//G*(G//2) + e%(G//2)] >> 4*(e%G // (G//2)) & 15) * sc[o,e//G]",
        4,
        lambda q: ({"w": halves(q).reshape(COLUMNS, -1), "sc": q.sc}, q.centred(0)),
    ),
    "transposed words, with packed zero points": (
        "y[s,o] = sum_e x[s,e] * ((w[e//8,o] >> 4*(e%8) & 15) - (z[e//G,o//8] >> 4*(o%8) & 15)) * sc[e//G,o]",
        4,
        lambda q: (
            {"w": packed(q.levels, 4, "i4").T.copy(), "z": packed(q.z.T, 4, "i4"), "sc": q.sc.T.copy()},
            q.centred(q.zeros),
        ),
    ),
    "unsigned words in groups": (
        "y[s,o] = sum_{g,k<G} x[s,(g,k)] * (w[o,g,k//8] >> 4*(k%8) & 15) * sc[o,g]",
        4,
        lambda q: ({"w": packed(q.groups, 4, "u4"), "sc": q.sc}, q.centred(0)),
    ),
    "a branch for each field": (
        "y[s,o] = sum_e x[s,e] * ((w[o,e//2] & 15 if e%2 == 0 else w[o,e//2] >> 4) - 8) * sc[o,e//G]",
        4,
        lambda q: ({"w": packed(q.levels, 4), "sc": q.sc}, q.centred(8)),
    ),
    "two bits": (
        "y[s,o] = sum_e x[s,e] * ((w[o,e>>2] >> 2*(e&3) & 3) - 2) * sc[o,e//G] * 0.5",
        2,
        lambda q: ({"w": packed(q.levels, 2), "sc": q.sc}, q.centred(2) / 2),
    ),
    "a table of levels": (
        f"y[s,o] = sum_e x[s,e] * t[{NIBBLE}] * sc[o,e//G]",
        4,
        lambda q: (
            {"w": packed(q.levels, 4), "t": np.arange(16, dtype="f4") ** 2, "sc": q.sc},
            q.levels * q.centred(0),
        ),
    ),
}


def is_split(text, **inputs):
    binding = call_for(tdsl.compile(text), (), inputs).binding
    return fit_to_sizes(binding, vector_bytes=32).program is not fit_to_sizes(binding).program


def check(name, rows, length, group):
    text, bits, make = SPELLINGS[name]
    text, x, (inputs, matrix) = text.replace("G", str(group)), whole(rows, length), make(Weights(length, group, bits))
    assert is_split(text, x=x, **inputs)
    np.testing.assert_array_equal(tdsl.compile(text, backend="cython")(x=x, **inputs), x @ matrix.T)


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize(("rows", "group"), [(1, 32), (3, 16), (9, 128)])
def test_spellings(name, rows, group):
    check(name, rows, 384, group)


@pytest.mark.parametrize("rows", [1, 6])
@pytest.mark.parametrize(("length", "group"), [(301, 32), (336, 48), (250, 10)])
def test_lengths_that_are_not_whole_blocks(rows, length, group):
    check("nibbles", rows, length, group)


@pytest.mark.slow  # each width has an interpreter of its own to build
@pytest.mark.parametrize("width", [16, 64])
@pytest.mark.parametrize("name", ["nibbles", "bytes"])
def test_other_vector_widths(name, width):
    with forced_width(width):
        check(name, 1, 336, 16)


def test_one_kernel_takes_other_groups_and_lengths():
    text, _, make = SPELLINGS["bytes"]
    kernel = tdsl.compile(text, backend="cython")
    for groups, group in [(20, 32), (21, 32), (21, 64), (21, 24), (22, 21), (20, 32)]:
        x, (inputs, matrix) = whole(1, groups * group), make(Weights(groups * group, group, 8))
        np.testing.assert_array_equal(kernel(x=x, **inputs), x @ matrix.T)


def test_a_group_length_that_is_an_input():
    kernel = tdsl.compile(NIBBLES, backend="cython")
    for group in 32, 64, 32:
        q, x = Weights(256, group), whole(2, 256)
        sc = np.pad(q.sc, [(0, 0), (0, 8 - q.sc.shape[1])])
        np.testing.assert_array_equal(kernel(x=x, w=packed(q.levels, 4), sc=sc, G=group), x @ q.centred(8).T)


@pytest.mark.parametrize("rows", [1, 7])
def test_integer_inputs_distances_and_reversed_arrays(rows):
    q, x = Weights(320, 32), whole(rows, 320, dtype=np.int8)
    inputs = {"x": x[:, ::-1].copy()[:, ::-1], "w": np.asfortranarray(packed(q.levels, 4))}
    for text, expected in [
        (f"y[s,o] = sum_e x[s,e] * ({NIBBLE} - 8)", x @ (q.levels - 8).T),
        (f"y[s,o] = sum_e (x[s,e] - 0.5*{NIBBLE})**2", ((x[:, None] - 0.5 * q.levels) ** 2).sum(2)),
    ]:
        assert is_split(text, **inputs)
        np.testing.assert_array_equal(tdsl.compile(text, backend="cython")(**inputs), expected)


@pytest.mark.parametrize("group", [32, 96])
def test_integer_sums_over_each_group(group):
    q, x = Weights(384, group), whole(2, 384, dtype=np.int8)
    text = f"y[s,o] = sum_g sc[o,g] * sum_{{k<{group}}} x[s,(g,k)] * ((w[o,g,k//2] >> 4*(k%2) & 15) - 8)"
    kernel, inputs = tdsl.compile(text, backend="cython"), {"x": x, "w": packed(q.groups, 4), "sc": q.sc}
    np.testing.assert_array_equal(kernel(**inputs), x @ q.centred(8).T)
    with forced_width(32):  # a group of 32 bytes would leave a wider vector half empty
        assert "td_dot_" in kernel.source(**inputs)


@pytest.mark.parametrize("rows", [1, 7])
def test_a_level_outside_its_table_still_raises(rows):
    text, _, make = SPELLINGS["a table of levels"]
    inputs = make(Weights(256, 32))[0] | {"t": whole(15), "x": whole(rows, 256)}
    with pytest.raises(tdsl.BoundsError):
        tdsl.compile(text.replace("G", "32"), backend="cython")(**inputs)


def test_a_read_in_a_branch_that_could_be_out_of_bounds_stays_checked():
    kernel = tdsl.compile("y[s,o<70] = sum_e x[s,e] * (w[o,e//2] if e < n else 0)", backend="cython")
    x, w = whole(1, 512), whole(COLUMNS, 200, dtype=np.int8)
    np.testing.assert_array_equal(kernel(x=x, w=w, n=400), x[:, :400] @ w.repeat(2, 1).T)
    with pytest.raises(tdsl.BoundsError):
        kernel(x=x, w=w, n=402)


def test_a_nan_reaches_only_its_own_results():
    q, x = Weights(256, 32), whole(3, 256)
    x[1, 77], q.sc[5, 2] = np.nan, np.nan
    y = tdsl.compile(NIBBLES.replace("G", "32"), backend="cython")(x=x, w=packed(q.levels, 4), sc=q.sc)
    assert (np.isnan(y) == (np.arange(3) == 1)[:, None] | (np.arange(COLUMNS) == 5)).all()


def test_sums_that_are_left_alone():
    x, w = whole(8, 20, 32), whole(COLUMNS, 20, dtype=np.int8)
    assert not is_split("y[s,o] = sum_{g,k} x[s,g,k]*w[o,g]", x=x, w=w)  # k is better summed first
    twice = "a[s,o] = sum_e x[s,e]*w[o,e//2]; b[s] = max_o sum_e x[s,e]*w[o,e//2]"
    assert not is_split(twice, x=whole(8, 40), w=w)


def test_a_scale_with_an_index_of_its_own_is_applied_after_the_inner_sum():
    inputs = {"a": whole(40, 32), "image": whole(2, 32, 64, dtype=np.int8), "mask": whole(32, 64)}
    text = "y[b,i] = sum_h a[i,h] * sum_v image[b,h,v]*mask[h,v]"
    assert work_of(text, **inputs).operations < 4 * inputs["image"].size


def test_a_read_in_a_branch_of_an_inner_reduction():
    x, w = whole(2, 50), whole(3, 4, dtype=np.int8)
    kernel = tdsl.compile("y[s,o] = sum_e max_{k<8} (w[o,k//2] if k > x[s,e] else 0)", backend="cython")
    terms = np.where(np.arange(8) > x[:, None, :, None], w.repeat(2, 1)[:, None], 0)
    np.testing.assert_array_equal(kernel(x=x, w=w), terms.max(3).sum(2))


@pytest.mark.parametrize("rows", [1, 6])
@pytest.mark.parametrize(
    ("factor", "formula"),
    [
        ("(e*1103515245*1103515245 + 12345) % 7", lambda e: (e * 1103515245**2 + 12345) % 7),
        ("(e + 9223372036854775800) % 7", lambda e: (e + 9223372036854775800) % 7),
        ("int32(e) // int32(3)", lambda e: e // 3),
    ],
)
def test_divisions_that_wrap_or_are_not_in_int64(rows, factor, formula):
    x, w = whole(rows, 256), whole(COLUMNS, 128, dtype=np.int8)
    text = f"y[s,o] = sum_e x[s,e] * w[o,e//2] * ({factor})"
    assert is_split(text, x=x, w=w)
    expected = x * formula(np.arange(256)) @ w.repeat(2, 1).T
    np.testing.assert_array_equal(tdsl.compile(text, backend="cython")(x=x, w=w), expected)


@pytest.mark.parametrize(("dtype", "fields"), [(np.uint8, 2), (np.int32, 8)])
def test_integer_tables_take_dot_products_from_any_words_and_when_streamed(dtype, fields):
    text = f"y[s] = argmax_o sum_e x[s,e] * (w[o,e//{fields}] >> 4*(e%{fields}) & 15)"
    kernel, q, x = tdsl.compile(text, backend="cython"), Weights(256, 32), whole(9, 256, dtype=np.int8)
    w = packed(q.levels, 4, dtype)
    np.testing.assert_array_equal(kernel(x=x, w=w), (x @ q.levels.T).argmax(1))
    large = {"x": np.empty((1000, 256), np.int8), "w": np.empty((200_000, w.shape[1]), dtype)}
    assert "streamed" in str(kernel.explain(**large)) and "td_dot_" in kernel.source(**large)


@pytest.mark.parametrize(
    ("name", "most"), [("nibbles", 9), ("bytes", 6), ("two bits", 10), ("halves", 9), ("a branch for each field", 9)]
)
def test_a_vector_of_weights_takes_few_operations(name, most):
    text, bits, make = SPELLINGS[name]
    work = work_of(text.replace("G", "64"), x=whole(1, 2048), **make(Weights(2048, 64, bits))[0])
    assert work.operations < most * COLUMNS * 2048 / lanes(np.float32)


def test_quotients_of_digits_have_their_plain_values():
    e, g, l = map(new_index, "egl")
    for _ in range(200):
        size, step, offset, by, then = (int(rng.choice([1, 2, 3, 4, 8, 12, 16, 32])) for _ in range(5))
        ops = rng.choice(["floordiv", "mod"], 2)
        expr = apply(str(ops[1]), apply(str(ops[0]), e, integer(by)), integer(then))
        found = at_digits(expr, e, (linear(g) * size + linear(l) * step + offset).expr(), {l: 4})
        for block, lane in rng.integers([9, 4], size=(6, 2)).tolist():
            inner = divmod(block * size + lane * step + offset, by)[int(ops[0] == "mod")]
            value = unbound({}, {}).value(substitute(found, {g: integer(block), l: integer(lane)}))
            assert value == divmod(inner, then)[int(ops[1] == "mod")]
