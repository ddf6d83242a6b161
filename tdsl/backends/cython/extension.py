"""Builds an extension module into the cache, and imports it from there."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from tdsl import cache, forking, resources
from tdsl.backends.cython import compiler, recipe
from tdsl.interpreter import collector_paused
from tdsl.version import VERSION

SUFFIX = EXTENSION_SUFFIXES[0]

_importing = forking.lock()
_translating = forking.lock()  # Cython is not thread-safe


def extra_flags() -> list[str]:
    """For tests, which add sanitizers."""
    return shlex.split(os.environ.get("_TDSL_CFLAGS", ""))


def import_file(name: str, path: Path) -> ModuleType:
    """The module called `name`, imported from `path` unless this process has it already."""
    with _importing:
        if name not in sys.modules:
            loader = ExtensionFileLoader(name, str(path))
            module = module_from_spec(ModuleSpec(name, loader, origin=str(path)))
            try:
                loader.exec_module(module)
            except BaseException:
                sys.modules.pop(name, None)  # Cython enters it early
                raise
            sys.modules[name] = module
        return sys.modules[name]


def fetch(
    facts: Sequence[str],
    write_c: Callable[[Path], bool],
    flags: Sequence[str],
    *,
    name: str | None = None,
    includes: Sequence[Path] = (),
) -> ModuleType:
    """Import a module from the cache, first building it if need be.

    `facts` determine the C that `write_c` writes to the path it is given. A module with no `name` takes that
    file's stem, which is its key.
    """
    cc = compiler.find()
    flags = [*recipe.FLAGS, *flags, *extra_flags()]
    toolchain = VERSION, recipe.cython_version(), repr(recipe.DIRECTIVES), sys.version, SUFFIX, cc.identity
    key = cache.key(*facts, *flags, *toolchain)
    module_name = name or key
    stem = module_name.rpartition(".")[2]

    def build(folder: Path) -> None:
        headers = [resources.folder("kernels"), *includes, *compiler.python_headers()]
        c_file = folder / f"{stem}.c"
        _translate(write_c, c_file)
        cc.build(c_file, folder / (stem + SUFFIX), flags, headers)
        c_file.unlink()

    with _importing:
        if module_name in sys.modules:
            return sys.modules[module_name]
    return cache.fetch(key, stem + SUFFIX, build, lambda path: import_file(module_name, path))


def _translate(write_c: Callable[[Path], bool], c_file: Path) -> None:
    listing = c_file.with_suffix(".lis")
    with _translating, collector_paused:
        worked = write_c(c_file)
    if not worked:
        messages = listing.read_text(encoding="utf-8", errors="replace").strip() if listing.exists() else ""
        (c_file.parent / compiler.LOG).write_text(messages, encoding="utf-8")
        first = next((line for line in messages.splitlines() if ".pyx:" in line), "it gave no reason")
        raise cache.BuildFailed(f"Cython failed: {first.rpartition('.pyx:')[2]}")
    listing.unlink(missing_ok=True)
