"""Turns generated Cython into a loaded module, compiling it at most once."""

import hashlib
from functools import cache
from pathlib import Path
from types import ModuleType

from tdsl import resources
from tdsl.backends.cython import core, extension, recipe, target
from tdsl.backends.cython.compiler import NoCompiler

__all__ = ["NoCompiler", "load"]


def load(source: str) -> ModuleType:
    """The module of this .pyx text. Raises NoCompiler if nothing can be compiled here, else CompileError."""
    kernels = resources.folder("kernels")

    def write_c(c_file: Path) -> bool:
        pyx = c_file.with_suffix(".pyx")
        pyx.write_text(source, encoding="utf-8")
        return recipe.translate(pyx, pyx.stem, kernels=kernels, shared=True)

    core.shared()
    return extension.fetch([source, _headers(kernels), target.identity()], write_c, target.current().flags)


@cache
def _headers(kernels: Path) -> str:
    """A digest of all that generated code can include."""
    files = sorted(file for file in kernels.rglob("*") if file.suffix in (".h", ".pxd", ".pxi"))
    return hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()
