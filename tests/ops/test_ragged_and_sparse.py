"""Ragged, sparse and string ops, against nested Python lists, and on malformed structure."""

import sys
from itertools import accumulate, chain, pairwise

import numpy as np
import pytest

import tdsl


def nested_lists(random, depth):
    count = random.integers(1, 5)
    if depth == 0:
        return random.integers(1, 99, count - 1).tolist()
    return [nested_lists(random, depth - 1) for _ in range(count)]


def flattened(rows, depth):
    levels = []
    for _ in range(depth):
        levels.append([0, *accumulate(map(len, rows))])
        rows = list(chain.from_iterable(rows))
    return levels, np.array(rows, int)


def rebuilt(levels, values):
    rows = values.tolist()
    for splits in reversed(levels):
        rows = [rows[start:stop] for start, stop in pairwise(splits.tolist())]
    return rows


def padded(rows, shape):
    if len(shape) == 1:
        return (rows + [-1] * shape[0])[: shape[0]]
    return [padded(row, shape[1:]) for row in (rows + [[]] * shape[0])[: shape[0]]]


@pytest.mark.parametrize("seed", range(12))
def test_ragged_ops_agree_with_nested_lists(seed):
    random, depth = np.random.default_rng(seed), 1 + seed % 3
    rows = nested_lists(random, depth)
    levels, values = flattened(rows, depth)
    picks = random.integers(0, len(rows), (2, 3, 2))
    assert rebuilt(*tdsl.ragged_gather(levels, values, picks)) == [[[rows[n] for n in b] for b in a] for a in picks]
    assert rebuilt(*tdsl.ragged_gather(levels, values, 0)) == rows[0]

    shape = random.integers(1, 6, depth + 1).tolist()
    ids = [np.repeat(np.arange(len(splits) - 1), np.diff(splits)) for splits in levels]
    for partitions, types in [
        (levels, ["ROW_SPLITS"] * depth),
        ([len(rows), *ids], ["FIRST_DIM_SIZE"] + ["VALUE_ROWIDS"] * depth),
        ([levels[0], *ids[1:]], ["ROW_SPLITS"] + ["VALUE_ROWIDS"] * (depth - 1)),
    ]:
        assert tdsl.ragged_tensor_to_tensor(shape, values, -1, partitions, types).tolist() == padded(rows, shape)


@pytest.mark.parametrize(
    ("dtype", "rows"),
    [
        ("int8", [(-128, 127, 100), (127, -128, -128), (3, 3, 1), (3, 0, 1)]),
        ("int64", [(-(2**63), 2**63 - 1, 2**62)]),
        ("uint64", [(2**64 - 4, 2**64 - 1, 2), (5, 0, 1)]),
    ],
)
def test_ragged_range_is_exact_at_the_ends_of_a_dtype(dtype, rows):
    splits, values = tdsl.ragged_range(*np.array(rows, dtype).T)
    assert values.type == dtype
    assert rebuilt([splits], values) == [list(range(*row)) for row in rows]


def test_a_float_range_stops_before_its_limit():
    assert tdsl.ragged_range(0.0, 0.3, 0.1)[0].tolist() == [0, 3]


def test_sparse_reshape_agrees_with_a_dense_one():
    dense = np.random.default_rng(0).integers(0, 3, (3, 4, 5))
    indices, shape = tdsl.sparse_reshape(np.argwhere(dense), dense.shape, [2, -1, 3])
    assert tdsl.sparse_to_dense(indices, dense[dense != 0], shape).tolist() == dense.reshape(2, -1, 3).tolist()


def test_the_default_takes_the_values_dtype_and_a_gradient():
    assert tdsl.sparse_to_dense([1], [True], [2]).type == "bool"
    assert tdsl.sparse_to_dense([1], ["a"], [2]).tolist() == ["", "a"]
    assert tdsl.sparse_to_dense([1, 1], np.int8([4, 5]), [2], -1).numpy().tobytes() == np.int8([-1, 5]).tobytes()
    default = tdsl.tensor(1.0, requires_grad=True)
    tdsl.sparse_fill_empty_rows([[1, 1]], [2.0], [4, 2], default)[1].sum().backward()
    assert default.grad.item() == 3


def test_no_entries():
    none = np.zeros((0, 2), int)
    assert tdsl.sparse_to_dense([], [], [1, 2], 7).tolist() == [[7, 7]]
    assert tdsl.sparse_fill_empty_rows(none, [], [2, 2], 7)[0].tolist() == [[0, 0], [1, 0]]
    assert tdsl.sparse_reshape(none, [0, 3], [3, 0])[0].shape == (0, 2)
    assert tdsl.sparse_segment_mean(np.ones((2, 3)), [], []).shape == (0, 3)
    assert [each.shape for each in tdsl.string_split([], " ")] == [(0, 2), (0,), (2,)]
    assert [each.tolist() for each in tdsl.ragged_range([], [])] == [[0], []]


def test_segments_of_integers():
    data = np.int32([1, 2, 4])
    assert tdsl.sparse_segment_sum(data, [0, 1, 2], [0, 0, 2]).numpy().tobytes() == np.int32([3, 0, 4]).tobytes()
    assert tdsl.sparse_segment_mean(data, [0, 1, 2], [0, 0, 2]).tolist() == [1.5, 0, 4]


def test_strings():
    assert tdsl.string_split(["a^b]c-d\\e"], "^]-\\")[1].tolist() == list("abcde")
    assert tdsl.string_split(["日本"], "")[1].tolist() == ["日", "本"]
    short = tdsl.string_ngrams(["a"], [0, 0, 1], [5], "|", "<", ">", 1, preserve_short_sequences=True)
    assert [each.tolist() for each in short] == [["<|a|>"], [0, 0, 1]]
    assert tdsl.static_regex_replace("ab ab", "(a)(b)", r"\2\1").tolist() == "ba ba"


def test_hashing_without_farmhash_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "farmhash", None)
    with pytest.raises(tdsl.TdslError, match="pip install cityhash"):
        tdsl.string_to_hash_bucket_fast(["a"], 2)


def dense(shape, partitions, types, default=0):
    return tdsl.ragged_tensor_to_tensor(shape, [1, 2, 3], default, partitions, types)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tdsl.ragged_gather([[0, 2, 1]], [1, 2], [0]), "entry 1 is 2 and the next 1"),
        (lambda: tdsl.ragged_gather([[1, 2]], [1, 2], [0]), "start at 1"),
        (lambda: tdsl.ragged_gather([[]], [1, 2], [0]), "are empty"),
        (lambda: tdsl.ragged_gather([], [1, 2], [0]), "at least one level"),
        (lambda: tdsl.ragged_gather([[0, 1, 3]], [1, 2], [0]), "3 items, but there are 2 values"),
        (lambda: tdsl.ragged_gather([[0, 2], [0, 2]], [1, 2], [0]), "1 rows in level 1"),
        (lambda: tdsl.ragged_gather([[0, 2]], [1, 2], [-1]), "hold -1"),
        (lambda: tdsl.ragged_gather([np.uint64([0, 2**63])], [1, 2], [0]), "past the end"),
        (lambda: tdsl.ragged_range([0] * 4, [2**62] * 4), "memory"),
        (lambda: tdsl.ragged_range(0, np.nan), "finite"),
        (lambda: tdsl.ragged_range([0], [1, 2]), "one length"),
        (lambda: dense([-1, -1], [[0, 0, 1]], ["VALUE_ROWIDS"]), "FIRST_DIM_SIZE"),
        (lambda: dense([-1, -1], [1, [0, 0, 1]], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"]), "row ids"),
        (lambda: dense([-1, -1], [2, [1, 0, 1]], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"]), "never decrease"),
        (lambda: dense([-1, -1], [2, [0, 3]], ["FIRST_DIM_SIZE", "ROW_SPLITS"]), "FIRST_DIM_SIZE is 2"),
        (lambda: dense([-1, -1], [[0, 3]], "ROW_SPLITS"), "a list"),
        (lambda: dense([-1, -2], [[0, 3]], ["ROW_SPLITS"]), "negative"),
        (lambda: dense([-1, -1], [[0, 3]], ["ROW_SPLITS"], [1, 2, 3]), "default_value"),
        (lambda: tdsl.sparse_to_dense([[0, 3]], [1], [2, 3]), "3 for axis 1"),
        (lambda: tdsl.sparse_to_dense([[0]], [1], [2, 3]), "1 coordinates"),
        (lambda: tdsl.sparse_fill_empty_rows([[0, 2]], [1], [2, 2], 0), "2 for axis 1"),
        (lambda: tdsl.sparse_fill_empty_rows(np.zeros((0, 2), int), [], [2, 0], 0), "no column 0"),
        (lambda: tdsl.sparse_reshape([[0, 3]], [2, 3], [6]), "3 for axis 1"),
        (lambda: tdsl.sparse_reshape([[0, 0]], [2**40, 2**40], [-1]), "int64"),
        (lambda: tdsl.sparse_segment_sum([1.0], [0], [-1]), "negative"),
        (lambda: tdsl.sparse_segment_sum([1.0], [0, 0], [0]), "2 indices, but 1"),
        (lambda: tdsl.string_split([1], " "), "strings"),
        (lambda: tdsl.string_ngrams(["a"], [0, 1], [0]), "at least 1"),
        (lambda: tdsl.static_regex_replace(["a"], "a", r"\1"), "group"),
        (lambda: tdsl.static_regex_replace(["a"], "a", r"\g<x>"), "group"),
    ],
)
def test_malformed_structure_is_refused(call, message):
    with pytest.raises(tdsl.TdslError, match=message):
        call()
