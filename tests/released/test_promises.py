"""What each release offered and stored still works. A folder beside this file holds one release's record."""

import inspect
import json
import pickle
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import tdsl
from tdsl.cli.commands import commands

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
OWNERS = {"tdsl": tdsl, "Tensor": tdsl.Tensor, "Kernel": tdsl.Kernel, "config": tdsl.config}
OWNERS |= {"shapes": tdsl.shapes, "dtypes": tdsl.dtypes}
X = np.arange(12, dtype=np.float32).reshape(3, 4) / 7
HALVED = X.astype(ml_dtypes.bfloat16).astype(np.float32)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def surface(release):
    """Each public name, with the name, kind and default of each parameter if it is a function."""
    return json.loads((release / "surface.json").read_text())


def members(surface):
    return {name: name.split(".") for name in surface if not name.startswith("cli ")}


def test_every_name_is_still_there(surface):
    def offered(owner):
        return OWNERS[owner].__all__ if owner in ("shapes", "dtypes") else dir(OWNERS[owner])

    assert [name for name, (owner, member) in members(surface).items() if member not in offered(owner)] == []


def test_every_option_is_still_there(surface):
    def options(command):
        return {"--help", "-h", *(flag for each in command.params for flag in each.opts + each.secondary_opts)}

    recorded = [name.split()[1:] for name in surface if name.startswith("cli ")]
    assert [(name, flag) for name, flag in recorded if flag not in options(commands.commands[name])] == []


def test_every_call_still_means_the_same(surface):
    changed = [
        name
        for name, (owner, member) in members(surface).items()
        if surface[name] and not takes_all_calls(getattr(OWNERS[owner], member), surface[name])
    ]
    assert changed == []


def takes_all_calls(function, recorded):
    now = inspect.signature(function).parameters
    in_order = list(now.values())
    for place, (name, kind, default) in enumerate(recorded):
        found = in_order[place] if kind.startswith("POSITIONAL") and place < len(now) else now.get(name)
        if found is None or found.kind.name not in (kind, "POSITIONAL_OR_KEYWORD"):
            return False
        if kind != "POSITIONAL_ONLY" and found.name != name:
            return False
        if default and " at 0x" not in default and repr(found.default) != default:
            return False
    added = in_order[len(recorded) :]
    return all(each.default is not each.empty or each.kind.name.startswith("VAR") for each in added)


def test_a_changed_signature_is_noticed():
    recorded = [["x", "POSITIONAL_OR_KEYWORD", None], ["axis", "POSITIONAL_OR_KEYWORD", "0"]]
    assert takes_all_calls(lambda x, axis=0, new=1: 0, recorded)
    for function in (lambda x: 0, lambda x, dim=0: 0, lambda x, axis=1: 0, lambda x, axis=0, *, new: 0):
        assert not takes_all_calls(function, recorded)


def test_pickles_open(release):
    stored = pickle.loads((release / "objects.pickle").read_bytes())
    np.testing.assert_allclose(stored["kernel"](X), X**2, rtol=1e-6)
    np.testing.assert_allclose(stored["definition"](X).spread, X.var(1), rtol=1e-5)
    np.testing.assert_array_equal(stored["adjoint"](x=X, d_y=np.ones_like(X)), 2 * X)
    np.testing.assert_allclose(stored["results"].mean, X.mean(1), rtol=1e-6)
    np.testing.assert_array_equal(stored["tensor"], X)
    np.testing.assert_array_equal(stored["tensor"].grad, 2 * X)
    np.testing.assert_array_equal(stored["half"].astype("float32"), HALVED)
    assert stored["words"].tolist() == ["a", "ü"]


def test_files_open(release):
    saved = tdsl.load(release / "tensors.safetensors")
    np.testing.assert_array_equal(saved["x"], X)
    np.testing.assert_array_equal(saved["half"].astype("float32"), HALVED)
    np.testing.assert_array_equal(tdsl.compile_file(release / "library.tdsl").scale(X), 2 * X)


@pytest.mark.parametrize(
    "text",
    [
        "uniform[i] = x[i,0]; normal[i] = uniform[i] + 1; y[i] = normal[i] * 2",
        "fn uniform(v) = v + 1\nfn normal(v) = v * 2\ny[i] = normal(uniform(x[i,0]))",
        "top_k = sum_{i,j} x[i,j]; sort_by = top_k + 1; y[i] = (x[i,0] + 1) * 2 + (sort_by - top_k - 1)",
        "loop[i] = x[i,0]; repeat[i] = loop[i] + 1; until[i] = repeat[i]; range[i] = until[i]; y[i] = range[i] * 2",
        "def topk(x):\n    y[i] = (x[i,0] + 1) * 2\n\ny = topk(x)",
        "fn xdivy(v) = v + 1\nxmuly[i] = xdivy(x[i,0]); y[i] = xmuly[i] * 2",
    ],
)
def test_a_program_keeps_names_that_the_language_may_come_to_use(text):
    np.testing.assert_allclose(tdsl.compile(text, backend="numpy")(x=X), (X[:, 0] + 1) * 2, rtol=1e-5)
