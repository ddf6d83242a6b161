"""A back end is a module and a row in the registry, and nothing else knows it."""

import ast
import inspect
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import tdsl
from tdsl.backends import protocol, registry
from tdsl.cli.commands import commands
from tests.backends import tiny

DOUBLE = "y[i] = 2 * x[i]"
TOYS = tiny.Toys()


@pytest.fixture
def register(monkeypatch):
    monkeypatch.setattr(tiny, "planned", [])
    monkeypatch.setattr(tiny, "ran", [])
    return lambda kind: monkeypatch.setitem(registry.BACKENDS, "tiny", registry.Registration(tiny.__name__, kind))


def test_a_new_back_end_is_named_in_compile_or_in_the_settings(register):
    with pytest.raises(tdsl.ArgumentError, match="backend must be one of"):
        tdsl.compile(DOUBLE, backend="tiny")
    register(registry.CPU)
    kernel = tdsl.compile(DOUBLE, backend="tiny")
    assert [kernel([1, 2, n]).tolist() for n in (3, 4)] == [[2, 4, 6], [2, 4, 8]]
    assert (len(tiny.planned), len(tiny.ran)) == (1, 2)
    assert kernel.explain([1]).endswith("doubled on the CPU")
    assert kernel.source([1]) == "double it"
    with tdsl.config.override(backend="tiny"):
        assert tdsl.run(DOUBLE, [5]).tolist() == [10]
    assert len(tiny.ran) == 3
    assert "plenty" in CliRunner().invoke(commands, ["doctor"]).stdout


def test_a_new_back_end_gets_the_rules_of_out(register):
    register(registry.CPU)
    kernel, x = tdsl.compile(DOUBLE, backend="tiny"), np.arange(1, 5)
    assert kernel(x, out=x) is x
    assert (x.tolist(), tiny.ran) == ([2, 4, 6, 8], [(x.ctypes.data, x.ctypes.data)])
    kernel(x[:-1], out=x[1:])
    assert x.tolist() == [2, 4, 8, 12]
    with pytest.raises(tdsl.ShapeError, match="out= buffer has shape"):
        kernel(x, out=x[1:])


def test_auto_finds_a_new_back_end_by_its_arrays_device(register):
    register(tiny.KIND)
    kernel, x, out = tdsl.compile(DOUBLE, backend="auto"), np.arange(3), np.zeros(6, int)
    y = kernel(TOYS.put(x, 1))
    assert (y.library, y.device, y.owner.tolist()) == (TOYS, 1, [0, 2, 4])
    kernel(TOYS.put(x), out=TOYS.put(out[::-2]))
    assert out.tolist() == [0, 4, 0, 2, 0, 0]
    assert [(call.device, call.result_strides) for call in tiny.planned] == [
        (("toy", 1), ((1,),)),
        (("toy", 0), ((-2,),)),
    ]
    with pytest.raises(tdsl.ArgumentError, match="x is on toy 0 but out= is on the CPU"):
        kernel(TOYS.put(x), out=x)
    with pytest.raises(tdsl.ArgumentError, match="on toy 0, but the numpy back end runs on the CPU"):
        tdsl.compile(DOUBLE, backend="numpy")(TOYS.put(x))


@pytest.mark.parametrize("backend", ["tiny", "auto"])
def test_plans_last_as_long_as_the_settings_that_they_depend_on(register, monkeypatch, backend):
    register(tiny.KIND)
    kernel, counts = tdsl.compile(DOUBLE, backend=backend), []
    for tuning in (1, 1, 2):
        monkeypatch.setattr(tiny, "tuning", tuning)
        with tdsl.config.override():
            kernel(TOYS.put(np.arange(3)))
        counts.append(len(tiny.planned))
    assert counts == [1, 1, 2]


@pytest.mark.parametrize("name", registry.BACKENDS)
def test_each_back_end_has_its_protocols_functions(name):
    """mypy cannot check this, since the registry imports a module by its name."""
    wanted = [protocol.Backend]
    wanted += [protocol.DeviceBackend] * (registry.BACKENDS[name].device_kind != registry.CPU)
    wanted += [protocol.ReferenceBackend] * (name == registry.REFERENCE)
    for function, declared in [pair for each in wanted for pair in vars(each).items() if pair[0][0] != "_"]:
        found = getattr(registry.load(name), function)
        assert ["self", *inspect.signature(found).parameters] == [*inspect.signature(declared).parameters]


# Where the same words mean something else.
HOMONYMS = {
    "cli/machine.py": {"cython", "numpy"},  # Python packages
    "support/forking.py": {"cuda", "cython", "numpy"},  # Python packages
    "fusing/lines.py": {"numpy"},  # a Python package
    "fusing/arguments.py": {"numpy"},  # an attribute of a dtype
    "interop/torch/cuda.py": {"cuda"},  # PyTorch's device
}


def test_only_the_registry_and_the_back_end_itself_spell_its_name():
    """import-linter checks the imports."""
    root, found = Path(tdsl.__file__).parent, {}
    for path in root.rglob("*.py"):
        place = path.relative_to(root)
        strings = {node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant)}
        own = {name for name, row in registry.BACKENDS.items() if row.module.split(".")[1:3] == [*place.parts[:2]]}
        if names := (strings & set(registry.BACKENDS)) - own:
            found[place.as_posix()] = names
    assert found == {"backends/registry.py": set(registry.BACKENDS), **HOMONYMS}
