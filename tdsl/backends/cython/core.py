"""The two compiled modules that every kernel needs. setup.py builds them; where it has not, the cache does."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np

from tdsl import resources
from tdsl.backends.cython import compiler, extension, recipe


@cache
def runtime() -> ModuleType:
    """kernels/runtime.pyx, with `Launch` and `Shortcuts`."""
    kernels = resources.folder("kernels")
    return _load(recipe.runtime_name(kernels), lambda c_file: recipe.write_runtime(c_file, kernels), ())


@cache
def shared() -> ModuleType:
    """Cython's memoryview code, which would add seconds to each kernel's compile."""
    return _load(recipe.shared_name(), recipe.write_shared, recipe.SHARED_FLAGS)


def _load(name: str, write_c: Callable[[Path], bool], flags: Sequence[str]) -> ModuleType:
    compiler.check_system()
    if not extension.extra_flags():
        # A checkout may shadow an installed copy, whose modules serve if their names match.
        for package in (Path(resources.__file__).parent, *(Path(entry, "tdsl") for entry in sys.path)):
            built = package / (name.removeprefix("tdsl.") + extension.SUFFIX)
            with suppress(ImportError, OSError):
                if built.is_file():
                    return extension.import_file(name, built.absolute())
    return extension.fetch([name, np.__version__], write_c, flags, name=name, includes=[Path(np.get_include())])
