"""The compiled modules that kernels need. setup.py builds them; where it has not, the cache does."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType

import numpy as np

from tdsl import settings
from tdsl.backends.cache import prepare as prepare_cache
from tdsl.backends.cpu.building import compiler, extension, recipe
from tdsl.backends.cpu.target import Target
from tdsl.backends.fallback import NoCompiler
from tdsl.support import cpus, resources


@cache
def runtime() -> ModuleType:
    """kernels/runtime/runtime.pyx."""
    kernels = resources.folder("kernels")
    name = recipe.runtime_name(kernels)
    return _found(name) or _built(name, partial(recipe.write_core, source=kernels / "runtime/runtime.pyx", name=name))


@cache
def shared() -> ModuleType:
    """Cython's memoryview code, which would add seconds to each kernel's compile."""
    name = recipe.shared_name()
    return _found(name) or _built(name, recipe.write_shared, recipe.SHARED_FLAGS)


def handlers(target: Target) -> dict[str, int]:
    """The address of each of the interpreter's handlers, for code that is generated for this target."""
    return _handlers(cpus.interpreted_as(target.level), target.vector_bytes)


@cache
def _handlers(level: cpus.Level, width: int) -> dict[str, int]:
    kernels = resources.folder("kernels")
    name = recipe.interpreter_name(kernels, level.name, width)
    module = _found(name)
    if module is None:
        from tdsl.backends.cpu.building.job import write_interpreter

        flags = [*level.flags, f"-DTD_VECTOR_BYTES={width}"]
        if width != level.vector_bytes:
            flags.append("-O1")  # only tests force a width, and this halves their wait
        command = [*compiler.find().command, *flags]
        write_c = partial(write_interpreter, kernels=kernels, name=name, command=command, vector_bytes=width)
        module = _built(name, write_c, flags)
    return dict(module.HANDLERS)


def _found(name: str) -> ModuleType | None:
    compiler.check_system()
    if not extension.extra_flags():
        # A checkout may shadow an installed copy, whose modules can be used if their names match.
        for package in (resources.PACKAGE, *(Path(entry, "tdsl") for entry in sys.path)):
            built = package / (name.removeprefix("tdsl.") + extension.SUFFIX)
            with suppress(ImportError, OSError):
                if built.is_file():
                    return extension.import_file(name, built.absolute())
    found = extension.find(_identity(name))
    return found[0] if found else None


def _built(name: str, write_c: Callable[[Path], bool], flags: Sequence[str] = ()) -> ModuleType:
    if settings.current().build == "never":
        raise NoCompiler(
            'tdsl was installed without its extension modules, and build="never" forbids building them',
            hint="install tdsl from a wheel that was built where there is a C compiler",
        )
    prepare_cache()
    return extension.build({_identity(name): 0}, write_c, flags, name=name, includes=[Path(np.get_include())])


def _identity(name: str) -> str:
    return extension.identity([name, np.__version__], ())
