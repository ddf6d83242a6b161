"""`tdsl.load` reads what the safetensors library writes, and says what to do with anything else."""

import errno
import json
import mmap
import pickle
import tracemalloc
import zipfile

import numpy as np
import pytest
from safetensors.numpy import save_file

import tdsl
from tdsl.ir.dtype import DType

X = np.arange(6, dtype=np.float32).reshape(2, 3)


def refusal(path):
    with pytest.raises(tdsl.TdslError) as caught:
        tdsl.load(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_every_dtype_and_shape(tmp_path):
    arrays = {dtype.name: X.astype(dtype.numpy) for dtype in DType if dtype.kind.name != "COMPLEX"}
    arrays |= {"scalar": np.array(1.5), "empty": np.zeros((0, 3), np.int8), "é.0": X}
    save_file(arrays, tmp_path / "x", metadata={"format": "np"})
    loaded = tdsl.load(tmp_path / "x")
    assert loaded.keys() == arrays.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(loaded[name].numpy(), array, strict=True)


def test_what_is_offered_for_numpy_files_works(tmp_path):
    np.save(tmp_path / "x.npy", X)
    np.savez_compressed(tmp_path / "x.npz", w=X)
    one, several = (
        eval(refusal(tmp_path / name).partition("write ")[2], {"tdsl": tdsl, "numpy": np})
        for name in ("x.npy", "x.npz")
    )
    assert one.tolist() == several["w"].tolist() == X.tolist()


def test_a_pytorch_checkpoint_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.pt", "w") as archive:
        archive.writestr("x/data.pkl", b"")
    assert "torch.load" in refusal(tmp_path / "x.pt")


def stored(header, data=bytes(8)):
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + data


def entry(**changes):
    return {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]} | changes


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"1,2\n3,4\n5,6\n", "numpy.loadtxt"),
        (pickle.dumps([1]), "a pickle"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (stored({"w": entry()})[:20], "cut short"),
        (stored({"w": entry()})[:-1], "its header describes"),
        (stored({"w": entry(shape=[3])}), "shape of w"),
        (stored({"w": entry(shape=[-1, -2])}), "shape of w"),
        (stored({"w": entry(), "v": entry()}), "shape of v"),
        (stored({"w": 1}), "not a list of tensors"),
        (stored({"w": entry(dtype="F8_E4M3", shape=[8])}), "F8_E4M3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_and_damaged_files(tmp_path, content, words):
    (tmp_path / "x").write_bytes(content)
    assert words in refusal(tmp_path / "x")


@pytest.fixture
def large(tmp_path):
    x = np.arange(1 << 22, dtype=np.float32)
    save_file({"x": x, "flag": np.array([True])}, tmp_path / "large")
    return tmp_path / "large"


def test_a_large_file_is_mapped(large):
    tdsl.load(large)
    tracemalloc.start()
    x = tdsl.load(large)["x"].numpy()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < x.nbytes / 16 and x[-1] == (1 << 22) - 1


def test_a_mapped_tensor_and_its_file_change_independently(large):
    changed, kept = tdsl.load(large), tdsl.load(large)
    changed["x"][1] = -1
    assert tdsl.load(large)["x"][1].item() == 1
    tdsl.save(large, changed)
    assert (tdsl.load(large)["x"][1].item(), kept["x"][1].item()) == (-1, 1)
    large.unlink()
    assert kept["x"][-1].item() == (1 << 22) - 1


def test_a_file_too_large_for_a_private_copy_is_read_only(large, monkeypatch):
    class Limited(mmap.mmap):
        def __new__(cls, descriptor, size, access):
            if access == mmap.ACCESS_COPY:
                raise OSError(errno.ENOMEM, "no memory")
            return super().__new__(cls, descriptor, size, access=access)

    monkeypatch.setattr(mmap, "mmap", Limited)
    x = tdsl.load(large)["x"]
    with pytest.raises(tdsl.TdslError, match="read-only"):
        x[1] = -1
    assert x[1].item() == 1


def test_a_header_without_padding_still_gives_aligned_tensors(tmp_path):
    text = json.dumps({"w": entry()}).encode().ljust(101)
    (tmp_path / "x").write_bytes(len(text).to_bytes(8, "little") + text + np.float32([1.5, 2]).tobytes())
    w = tdsl.load(tmp_path / "x")["w"].numpy()
    assert w.flags.aligned and w.tolist() == [1.5, 2]
