"""How ops reach kernels, and what is made from their declarations."""

import pickle
import runpy
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from click.testing import CliRunner

import tdsl
from tdsl.backends.cpu import backend as cython
from tdsl.cli.commands import commands
from tdsl.tensors.declaring import OPS
from tdsl.tensors.work import SMALL_WORK
from tests.helpers.compiled_ops import precompile_ops

ROOT = Path(__file__).parents[2]


class Compiled(Exception):
    pass


@pytest.mark.parametrize("name", ["acosh", "sum", "log_softmax"])
def test_only_large_calls_compile_unless_the_back_end_is_named(name):
    op = getattr(tdsl, name)
    with mock.patch.object(cython, "plan", side_effect=Compiled):
        with tdsl.config.override(backend="auto"):
            op(np.ones(SMALL_WORK, "float16"))
            with pytest.raises(Compiled):
                op(np.ones(SMALL_WORK + 1, "float16"))
        with tdsl.config.override(backend="cython"), pytest.raises(Compiled):
            op(np.ones(3, "float16"))
        with tdsl.config.override(backend="numpy"):
            op(np.ones(SMALL_WORK + 1, "float16"))


def ones(*shape, dtype="float16"):
    return np.ones(shape, dtype)


# For each, a call of size n, and the largest n that stays with NumPy. No operand is large by itself.
LIMITS = {
    "a product's points": (lambda n: tdsl.matmul(ones(32, 32), ones(32, n)), 32),
    "a broadcast": (lambda n: tdsl.add(ones(256, 1), ones(n)), 128),
    "a length given as a number": (lambda n: tdsl.one_hot(ones(2, dtype="int8"), n), 16384),
    "a window's taps": (lambda n: tdsl.max_pool(ones(1, 8, n + 7, 1), 8, 1), 512),
    "a scan's steps": (lambda n: tdsl.cumsum(ones(n)), 512),
    "a table's steps": (lambda n: tdsl.dynamic_time_warping(ones(16, n, dtype="float32")), 32),
    "four gathers for each point": (lambda n: tdsl.resize_bilinear(ones(1, 2, 2, 1), (64, n)), 128),
}


@pytest.mark.parametrize("name", LIMITS)
def test_the_size_of_a_call_is_that_of_its_loops(name):
    call, largest = LIMITS[name]
    with mock.patch.object(cython, "plan", side_effect=Compiled), tdsl.config.override(backend="auto"):
        call(largest)
        with pytest.raises(Compiled):
            call(largest + 1)


def test_a_small_call_neither_raises_nor_changes_numpys_error_state():
    with np.errstate(all="raise"), tdsl.config.override(backend="auto"):
        assert tdsl.divide(ones(2), 0).tolist() == [np.inf, np.inf]
        assert tdsl.sum(ones(2) * 60000).item() == np.inf
        assert set(np.geterr().values()) == {"raise"}


def test_a_scan_in_blocks_counts_all_its_steps():
    compiling = mock.patch.object(cython, "plan", side_effect=Compiled)
    with compiling, tdsl.config.override(backend="auto"), pytest.raises(Compiled):
        tdsl.cumsum(ones(1025))


@pytest.mark.parametrize("backend", ["auto", "cython"])
@pytest.mark.parametrize("op", [tdsl.gather, tdsl.take_along_axis])
@pytest.mark.parametrize(
    ("shape", "index"), [((3, 2), 3), ((3, 2), -4), ((3, 2), np.uint64(2**64 - 1)), ((0, 2), 0), ((3, 0), 3)]
)
def test_a_gather_names_the_index_that_is_out_of_range(backend, op, shape, index):
    with tdsl.config.override(backend=backend), pytest.raises(tdsl.BoundsError) as refusal:
        op(ones(*shape), np.array([[index]]), 0)
    assert f"index {index} is out of range for axis 0 of shape {shape}" in str(refusal.value)


def test_large_calls_agree_with_numpy():
    rng = np.random.default_rng(0)
    x, row, column = (rng.normal(size=shape).astype("float32") for shape in [(6, 50, 130), (130,), (6, 1, 1)])
    exp = np.exp(x.astype("float64"))
    cases = [
        (lambda: tdsl.add(x, row), x + row),
        (lambda: tdsl.multiply(column, x), column * x),
        (lambda: tdsl.subtract(2, x.T), 2 - x.T),
        (lambda: tdsl.sum(x, (0, 2)), x.sum((0, 2), "float64")),
        (lambda: tdsl.softmax(x, 1), exp / exp.sum(1, keepdims=True)),
        (lambda: tdsl.cumsum(x, -1, reverse=True), x[..., ::-1].cumsum(-1)[..., ::-1]),
        (lambda: tdsl.matmul(x, x[0], transpose_b=True), x @ x[0].T),
    ]
    precompile_ops([op for op, _ in cases])
    for op, want in cases:
        np.testing.assert_allclose(op().numpy(), want, rtol=1e-4, atol=1e-4)


def test_pooled_and_normalized_embeddings_match_the_model():
    sample = np.load(ROOT / "examples/minilm.npz")
    embeddings = tdsl.mean_pooling(sample["last_hidden_state"], sample["attention_mask"]).normalize()
    np.testing.assert_allclose(embeddings.numpy(), sample["normalized"], atol=1e-6)


def test_keyword_aliases():
    x = tdsl.ones((2, 3))
    assert x.sum(dim=1, keepdim=True).shape == (2, 1)
    with pytest.raises(TypeError, match="both axis and dim"):
        x.sum(axis=0, dim=1)


def test_no_name_is_declared_twice():
    for kind in ("is_function", "is_method"):
        names = [name for op in OPS if getattr(op, kind) for name in op.names]
        assert len(names) == len(set(names))


def test_the_ops_load_on_use_and_a_star_import_spares_the_built_ins():
    script = (
        "import sys, tdsl; from tdsl import backends; assert 'tdsl.ops' not in sys.modules\n"
        "from tdsl import *; assert sum([1, 2]) == 3 and type(max(1, 2)) is int and exp(0).item() == 1"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize("pickled", [tdsl.Tensor, tdsl.ones(2)], ids=["the class", "a tensor"])
def test_what_is_unpickled_in_a_new_process_has_its_methods(pickled):
    script = "import pickle, sys; assert hasattr(pickle.load(sys.stdin.buffer), 'softmax')"
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(pickled), cwd=ROOT, check=True)


def test_the_reference_and_the_stubs_are_current():
    for path, text in runpy.run_path(ROOT / "docs/generate.py")["files"]().items():
        assert path.read_text(encoding="utf-8") == text, "run python docs/generate.py"


def test_the_ops_command_searches():
    def ops(*words):
        return CliRunner().invoke(commands, ["ops", *words])

    assert ops("logSumExp").stdout.startswith("logsumexp(x, axis=None, keepdims=False)\n")
    assert "  irfft " in ops("spectral", "inverse").stdout
    assert "  sigmoid " not in ops("spectral").stdout
    assert "  sigmoid " in ops().stdout
    assert ops("sofmax").exit_code == 1
    assert "did you mean softmax" in ops("sofmax").stderr


def test_the_example_classifier_learns():
    done = subprocess.run(
        [sys.executable, "-m", "examples.train_classifier"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert float(done.stdout.split()[-1].rstrip("%")) > 95
