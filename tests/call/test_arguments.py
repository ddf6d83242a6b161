"""What may be an input."""

import array
import enum

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tdsl
from tdsl.backends import numpy as oracle
from tdsl.call import adapters
from tdsl.kernel import call_for

DOUBLE = tdsl.compile("y[...] = 2 * x[...]")
BASE = np.arange(24.0).reshape(4, 6)


def field_of_records(values, padding):
    records = np.zeros(values.shape, [("padding", padding), ("value", values.dtype)])
    records["value"] = values
    return records["value"]


IN_PLACE = {
    "strided": BASE[::2, 1::3],
    "reversed": BASE[::-1, ::-1],
    "transposed": BASE.T,
    "broadcast": np.broadcast_to(BASE[0], (3, 6)),
    "read-only": np.frombuffer(BASE.tobytes()),
    "0-d": np.array(1.5),
    "nine axes": BASE.reshape(2, 1, 2, 1, 3, 1, 2, 1, 1),
    "bool": BASE > 9,
}
COPIED = {
    "big-endian": BASE.astype(">f8"),
    "big-endian 0-d": np.array(3, ">i4"),
    "big-endian and broadcast": np.broadcast_to(BASE.astype(">f4")[0], (3, 6)),
    "unaligned": field_of_records(BASE, "u1"),
    "half an element apart": field_of_records(BASE.astype("c8"), "f4"),
    "empty": np.zeros((0, 3)),
}


@pytest.fixture
def seen(monkeypatch):
    """The arguments of each run, as the back end gets them."""
    calls, run = [], oracle.NumpyPlan.run
    monkeypatch.setattr(
        oracle.NumpyPlan, "run", lambda plan, values, *rest: calls.append(values) or run(plan, values, *rest)
    )
    return calls


@pytest.mark.parametrize("name", IN_PLACE | COPIED)
def test_any_layout_is_an_input_and_is_copied_only_if_it_must_be(name, seen):
    x = (IN_PLACE | COPIED)[name]
    y = DOUBLE(x)
    assert_array_equal(y, 2 * x, strict=False)
    assert y.flags.c_contiguous
    assert y.dtype.isnative
    assert np.shares_memory(seen[0][0], x) == (name in IN_PLACE)


def test_a_memory_mapped_input_gives_a_plain_array(tmp_path):
    np.save(tmp_path / "x.npy", BASE)
    y = DOUBLE(np.load(tmp_path / "x.npy", mmap_mode="r"))
    assert type(y) is np.ndarray
    assert_array_equal(y, 2 * BASE)


@pytest.mark.parametrize(
    ("x", "dtype"),
    [
        ([1, 2], "int64"),
        ((1.0, 2), "float64"),
        (range(1, 3), "int64"),
        (array.array("f", [1, 2]), "float32"),
        (memoryview(array.array("h", [1, 2])), "int16"),
        (b"\1\2", "uint8"),
        (bytearray([1, 2]), "uint8"),
    ],
)
def test_lists_and_buffers(x, dtype):
    assert_array_equal(DOUBLE(x), np.array([2, 4], dtype), strict=True)


def test_each_kind_of_scalar_has_its_own_plan():
    kernel = tdsl.compile("y = k")
    level = enum.IntEnum("Level", "low")
    given = [1, True, 1.0, 1j, np.float32(0.5), np.uint8(3), np.True_, level.low]
    dtypes = ["int64", "bool", "float64", "complex128", "float64", "int64", "bool", "int64"]
    assert [(kernel(k).dtype.name, kernel(k).item()) for k in given] == list(zip(dtypes, given))


def test_an_integer_beyond_int64_has_its_own_plan():
    kernel = tdsl.compile("y = float64(k)")
    assert [kernel(k) for k in (-1, 2**63, 2**64 - 2048)] == [-1, 2**63, 2**64 - 2048]
    with pytest.raises(tdsl.DTypeError):
        kernel(2**64)


@pytest.mark.parametrize(
    ("x", "error", "says"),
    [
        (np.ma.array([1, 2], mask=[0, 1]), tdsl.DTypeError, "x is a masked array"),
        (np.array([1, None]), tdsl.DTypeError, "x holds Python objects"),
        ({"a": 1}, tdsl.DTypeError, "x holds Python objects"),
        (["1", "2"], tdsl.DTypeError, "x holds text"),
        ("x.npy", tdsl.DTypeError, "x holds text"),
        (np.datetime64("2020"), tdsl.DTypeError, "x holds dates"),
        (np.zeros(2, "i4,f4"), tdsl.DTypeError, "x holds records"),
        (None, tdsl.DTypeError, "x is None"),
        ([[1, 2], [3]], tdsl.ShapeError, "x is not a rectangular array"),
    ],
)
def test_what_is_no_array_of_numbers_is_refused(x, error, says):
    with pytest.raises(error, match=says):
        DOUBLE(x)


def test_the_stride_of_an_axis_of_length_one_makes_no_new_plan():
    rows = [BASE[:1], BASE[::-1][:1], BASE[0][None], np.broadcast_to(BASE[0], (1, 6))]
    calls = [call_for(DOUBLE, (row,), {}) for row in rows]
    assert all(call.binding is calls[0].binding for call in calls)
    assert (calls[0].strides, calls[0].result_strides) == ({"x": (6, 1)}, ((6, 1),))


def test_only_a_scalar_that_shapes_the_call_makes_a_new_plan():
    kernel = tdsl.compile("y[i<n] = x[i] * k")
    first, scaled, longer = (call_for(kernel, (n, BASE[0], k), {}).binding for n, k in [(2, 1.0), (2, 3.0), (3, 1.0)])
    assert first is scaled is not longer
    assert kernel(2, BASE[0], 3.0).tolist() == [0, 3]
    assert kernel(3, BASE[0], 1.0).tolist() == [0, 1, 2]


class Boxed:
    def __init__(self, contents):
        self.contents = np.asarray(contents)


class Promised(Boxed):
    pass


class Boxes(adapters.ArrayAdapter):
    name = "boxed"

    def unwrap(self, array):
        return array.contents

    def wrap(self, array):
        return Boxed(array)


class Promises(Boxes):
    name = "promised"

    def call(self, runner, arguments, out):
        return [lambda: runner.run(adapters.unwrapped(arguments))[0]]


@pytest.fixture
def two_families(monkeypatch):
    monkeypatch.setattr(adapters, "_registered", [])
    monkeypatch.setattr(adapters, "_by_type", {})
    adapters.register("a_library_that_nobody_imported", "Array", lambda: pytest.fail("loaded too soon"))
    adapters.register(__name__, "Promised", Promises)
    adapters.register(__name__, "Boxed", Boxes)


def test_results_are_of_the_inputs_family(two_families):
    add, buffer = tdsl.compile("y[i] = a[i] + b[i]"), Boxed([0])
    assert add([1], Boxed([2])).contents == [3]
    assert add([1], [3], out=buffer) is buffer
    assert buffer.contents == [4]
    assert add(Promised([1]), [4])() == [5]
    with pytest.raises(tdsl.ArgumentError, match="a is a boxed array but b is a promised array"):
        add(Boxed([1]), Promised([2]))
