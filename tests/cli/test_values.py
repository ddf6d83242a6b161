"""Every spelling of a value, and every format to read."""

import io
import os
import pickle
import threading
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from tdsl.cli.values import load
from tdsl.errors import TdslError
from tdsl.ir.dtype import DType

GRID = np.arange(6, dtype=np.float32).reshape(2, 3)
PIXELS = np.arange(4 * 5 * 3, dtype=np.uint8).reshape(4, 5, 3) * 4


def refusal(spelling):
    with pytest.raises(TdslError) as caught:
        load("x", spelling)
    return str(caught.value)


@pytest.fixture
def pillow():
    return pytest.importorskip("PIL.Image", reason="Pillow is not installed")


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [("2", 2), ("-3", -3), ("0xFF", 255), ("1e-6", 1e-6), ("-inf", -np.inf), ("2j", 2j), ("true", True), ("2.", 2.0)],
)
def test_a_number_is_a_python_scalar(spelling, expected):
    value = load("x", spelling)
    assert (type(value), value) == (type(expected), expected)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("[1,2]", np.array([1, 2])),
        ("[[1, 2.5]]", np.array([[1, 2.5]])),
        ("[true,false]", np.array([True, False])),
        ('["nan", -inf, null, 1]', np.array([np.nan, -np.inf, np.nan, 1])),
        ('["1+2j", 3]', np.array([1 + 2j, 3])),
        ("[[],[]]", np.empty((2, 0))),
        ("[1.9,-1.9]:int8", np.array([1, -1], np.int8)),
        ("[18446744073709551615]:uint64", np.array([2**64 - 1], np.uint64)),
        ("[9007199254740993,0.5,9007199254740993.0]:int64", np.array([2**53 + 1, 0, 2**53 + 1])),
        ("9007199254740993.0:int64", np.array(2**53 + 1)),
        ("[1,2]:complex128", np.array([1 + 0j, 2 + 0j])),
        ("0.1:float32", np.array(0.1, np.float32)),
        ("zeros:2x3", np.zeros((2, 3), np.float32)),
        ("ones:2:int16", np.ones(2, np.int16)),
        ("ones:0x3", np.ones((0, 3), np.float32)),
    ],
)
def test_literal_and_filled_arrays(spelling, expected):
    np.testing.assert_array_equal(load("x", spelling), expected, strict=True)


@pytest.mark.parametrize("dtype", DType.__members__)
def test_random_repeats_for_a_name_and_differs_between_names(dtype):
    first, again, other = (load(name, f"random:8x9:{dtype}") for name in ("a", "a", "b"))
    assert (first.dtype.name, first.shape) == (dtype, (8, 9))
    assert (first == again).all() and (first != other).any()


def test_random_floats_are_standard_normal():
    values = load("x", "random:100000")
    assert values.dtype == np.float32 and abs(values.mean()) < 0.02 and abs(values.std() - 1) < 0.02


def test_npy_is_memory_mapped_whatever_its_name():
    Path("a:b (é)").mkdir()
    with open("a:b (é)/X.NPY", "wb") as file:
        np.save(file, GRID)
    value = load("x", "a:b (é)/X.NPY")
    assert isinstance(value.base, np.memmap)
    np.testing.assert_array_equal(value, GRID, strict=True)
    np.testing.assert_array_equal(load("x", "a:b (é)/X.NPY:int64"), GRID.astype(np.int64), strict=True)


@pytest.mark.parametrize("extension", ["npz", "safetensors", "json"])
def test_keys(extension):
    def save(name, arrays):
        np.savez(f"{name}.npz", **arrays)
        save_file(arrays, f"{name}.safetensors")
        Path(f"{name}.json").write_text(str({key: a.tolist() for key, a in arrays.items()}).replace("'", '"'), "utf-16")

    save("one", {"only": GRID})
    save("two", {"ln.weight:0": GRID, "other": GRID + 1})
    assert load("x", f"one.{extension}").tolist() == GRID.tolist()
    np.testing.assert_array_equal(load("x", f"two.{extension}:ln.weight:0:int32"), GRID.astype(np.int32), strict=True)
    assert "ln.weight:0, other" in refusal(f"two.{extension}")
    assert "did you mean other" in refusal(f"two.{extension}:othre")


@pytest.mark.parametrize(
    ("text", "part", "expected"),
    [
        ('[{"a": 1, "b": "x"}, {"b": "y"}, {"a": 2.5}]', ":a", [1, np.nan, 2.5]),
        ('{"a": {"0": 1, "1": null}, "b": {"0": 3, "1": 4}}', ":a", [1, np.nan]),
        ('{"run": {"x": [1, 2], "name": "first"}}', ":run.x", [1, 2]),
        ('["NA", "-Inf", NaN]', "", [np.nan, -np.inf, np.nan]),
        ('{"a": 1, "a": 2, "b": 3}', ":b", 3),
    ],
)
def test_json_from_pandas_and_r(text, part, expected):
    Path("x.json").write_text(text)
    np.testing.assert_array_equal(load("x", f"x.json{part}"), np.array(expected), strict=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a": [1], "a": [2]}', "the key a twice"),
        ('["1,234"]', "'1,234', which is not a number"),
        ("[1]\n[2]\n", "put the lines in a list"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_json_that_is_no_one_array(text, words):
    Path("x.json").write_text(text)
    assert words in refusal("x.json")


def test_bfloat16_files():
    half = GRID.astype(ml_dtypes.bfloat16)
    save_file({"w": half}, "w.safetensors")
    np.save("w.npy", half)
    for spelling in ("w.safetensors", "w.npy:bfloat16"):
        np.testing.assert_array_equal(load("x", spelling), half, strict=True)


def test_a_named_pipe_is_read_once():
    os.mkfifo("pipe")
    content = io.BytesIO()
    np.save(content, GRID)
    threading.Thread(target=Path("pipe").write_bytes, args=(content.getvalue(),), daemon=True).start()
    assert load("x", "pipe").tolist() == GRID.tolist()


def test_images(pillow):
    colour = pillow.fromarray(PIXELS)
    colour.save("colour.PNG")
    colour.getchannel("R").save("grey.bmp")
    colour.quantize(32).save("palette.png")
    np.testing.assert_array_equal(load("x", "colour.PNG"), PIXELS, strict=True)
    np.testing.assert_array_equal(load("x", "grey.bmp:float32"), PIXELS[..., 0].astype(np.float32), strict=True)
    np.testing.assert_array_equal(load("x", "palette.png"), PIXELS, strict=True)
    turned = pillow.Exif()
    turned[0x0112] = 6
    colour.save("turned.png", exif=turned)
    np.testing.assert_array_equal(load("x", "turned.png"), np.rot90(PIXELS, -1))


@pytest.mark.parametrize("extension", ["npy", "npz", "safetensors", "png", "json"])
def test_a_damaged_or_mislabelled_file_is_named(extension, request):
    np.save("x.npy", PIXELS)
    np.savez("x.npz", x=PIXELS)
    save_file({"x": PIXELS}, "x.safetensors")
    Path("x.json").write_text(str(PIXELS.tolist()))
    if extension == "png":
        request.getfixturevalue("pillow").fromarray(PIXELS).save("x.png")
    whole = Path(f"x.{extension}").read_bytes()
    others = [path.read_bytes() for path in Path().glob("x.*") if path.suffix != f".{extension}"]
    for content in [b"", whole[:3], whole[:20], whole[: len(whole) // 2], b"1,2\n3,4\n", *others]:
        Path(f"bad.{extension}").write_bytes(content)
        assert f"bad.{extension}" in refusal(f"bad.{extension}")


class Trap:
    def __reduce__(self):
        return open, ("sprung", "w")


def test_pickles_are_never_loaded():
    objects = np.array([Trap()], dtype=object)
    np.save("objects.npy", objects)
    np.savez("objects.npz", x=objects)
    for name in ("plain.npy", "plain.pkl", "plain"):
        Path(name).write_bytes(pickle.dumps(Trap()))
        assert name in refusal(name)
    assert "pickled" in refusal("objects.npy") and "pickled" in refusal("objects.npz")
    assert not Path("sprung").exists()


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        ("", "gives no value"),
        ("1,2,3", "a list ([1,2,3])"),
        ("gird.npy", "did you mean grid.npy"),
        ("grid.npy:flaot32", "did you mean float32"),
        ("words.npy", "not numbers"),
        (".", "directory"),
        ("random:3y4", "not a shape"),
        ("random:-3", "not a shape"),
        ("zeros:3:float", "float is not a dtype"),
        ("ones:99999999x99999999x999", "not that much memory"),
        ("[1,2", "not valid JSON"),
        ("[[1,2],[3]]", "[0] has 2 items, but [1] has 1"),
        ("[[1,2],3]", "[1] is not a list"),
        ('[[1,"two"]]', "[0][1] is 'two'"),
        ("[1,[2]]", "[1] is '[2]'"),
        pytest.param("[" * 100_000, "too deep", id="deep"),
        pytest.param(f"[{10**400}]", "too large", id="huge"),
        ("[1,300]:uint8", "300 at [1] does not fit in uint8"),
        ("[1,nan]:int32", "nan at [1] does not fit in int32"),
        ("[9223372036854775808.0]:int64", "does not fit in int64"),
        ("[1e9]:float16", "does not fit in float16"),
        ("2j:float32", "does not fit in float32"),
    ],
)
def test_refusals(spelling, words):
    np.save("grid.npy", GRID)
    np.save("words.npy", np.array(["a"]))
    assert words in refusal(spelling)


def test_a_broken_link_is_not_suggested_in_its_own_place(shell, folder):
    (folder / "x.npy").symlink_to("gone.npy")
    assert "broken link to gone.npy" in shell.error("'y = x' x=x.npy")
