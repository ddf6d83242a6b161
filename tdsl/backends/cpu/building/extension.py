"""Builds an extension module into the cache, finds it there again, and imports it."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from tdsl import settings
from tdsl.backends import cache
from tdsl.backends.cpu.building import compiler, recipe
from tdsl.backends.fallback import NoCompiler
from tdsl.support import forking, resources
from tdsl.version import VERSION

SUFFIX = EXTENSION_SUFFIXES[0]

_importing = forking.lock()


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
                sys.modules.pop(name, None)  # Cython adds it before it is initialised
                raise
            sys.modules[name] = module
        return sys.modules[name]


def identity(facts: Sequence[str], flags: Sequence[str]) -> str:
    """A key made from all that some code depends on, except the C compiler. `facts` determine its C."""
    python = repr(sys.version_info[:2]), SUFFIX  # a full and a slim image have different builds of one Python
    tools = VERSION, recipe.cython_version(), repr(recipe.DIRECTIVES), *python
    return cache.key(*facts, *_all_flags(flags), *tools)


def find(identity: str) -> tuple[ModuleType, int] | None:
    """The cached module that holds this code, and the code's place in it.

    If this machine has no compiler, a module built by any compiler is accepted.
    """
    if settings.current().build != "never":
        with suppress(NoCompiler):
            if found := _follow(cache.key(identity, compiler.find().identity)):
                return found
            compiler.python_headers()
            return None
    return _follow(identity)


def build(
    contents: Mapping[str, int],
    write_c: Callable[[Path], bool],
    flags: Sequence[str],
    *,
    name: str | None = None,
    includes: Sequence[Path] = (),
) -> ModuleType:
    """Build a module into the cache's folder, or without keeping it if that folder is not there.

    `contents` has the place of each piece of code in it, by its identity. `write_c` must pickle. A module with
    no `name` takes the stem of the path that `write_c` is given.
    """
    from tdsl.backends.cpu.building import job, worker

    cc = compiler.find()
    headers = [*recipe.include_folders(resources.folder("kernels")), *includes, *compiler.python_headers()]
    flags = [*_all_flags(flags), *(f"-I{path}" for path in headers)]
    key = cache.key(*contents, cc.identity)
    name = name or key

    def run(folder: Path) -> None:
        try:
            worker.run(job.BuildJob(folder / _file(name), write_c, cc, flags, dict(os.environ)))
        except NoCompiler as error:
            compiler.give_up_on(cc, error)
            raise

    module = cache.fetch(key, _file(name), run, partial(import_file, name), makes_folder=False)
    for each, place in contents.items():
        for alias in each, cache.key(each, cc.identity):
            cache.point(alias, key, f"{name} {place}")
    return module


def _follow(alias: str) -> tuple[ModuleType, int] | None:
    if not (found := cache.follow(alias)):
        return None
    key, (name, place) = found[0], found[1].split()
    module = sys.modules.get(key) or cache.kept(key, _file(name), partial(import_file, name))
    return (module, int(place)) if module else None


def _file(name: str) -> str:
    return name.rpartition(".")[2] + SUFFIX


def _all_flags(flags: Sequence[str]) -> list[str]:
    return [*recipe.FLAGS, *flags, *extra_flags()]
