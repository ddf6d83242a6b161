"""Turns generated Cython into loaded code, through the cache."""

from collections.abc import Mapping
from functools import partial
from types import ModuleType

from tdsl.backends.cpu.building import core, extension, recipe
from tdsl.backends.cpu.target import Target
from tdsl.support import resources


def identity(source: str, target: Target) -> str:
    headers = recipe.headers_digest(resources.folder("kernels"))
    return extension.identity([source, headers, target.identity], target.flags)


def find(identity: str) -> tuple[ModuleType, int] | None:
    """As `extension.find`."""
    core.shared()
    return extension.find(identity)


def build(source: str, contents: Mapping[str, int], target: Target) -> ModuleType:
    """The module of this .pyx text. Raises NoCompiler if nothing can be compiled here, else CompileError."""
    core.shared()
    write_c = partial(recipe.write_kernels, source=source, kernels=resources.folder("kernels"))
    return extension.build(contents, write_c, target.flags)
