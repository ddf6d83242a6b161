"""Builds tdsl's core: the runtime, Cython's shared module, and an interpreter for each instruction-set level.

All are optional: tdsl builds a missing one into its cache.
"""

import os
import runpy
import subprocess
import threading
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

KERNELS = Path("kernels").absolute()
cpus, handlers, recipe = (
    SimpleNamespace(**runpy.run_path(f"tdsl/{name}.py"))
    for name in ("support/cpus", "backends/cpu/building/handlers", "backends/cpu/building/recipe")
)
translating = threading.Lock()  # Cython is not thread-safe

for variable in os.environ.keys() & {"CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED"}:
    words = os.environ[variable].split(" ")
    os.environ[variable] = " ".join(word for word in words if word not in recipe.UNSAFE_FLAGS)


class CoreModule(Extension):
    """`vector_bytes` marks an interpreter, whose handlers are generated."""

    def __init__(self, name, write_c, flags=(), vector_bytes=None):
        super().__init__(
            name,
            sources=[],
            include_dirs=[*map(str, recipe.include_folders(KERNELS)), numpy.get_include()],
            libraries=["m"],
            extra_compile_args=[*recipe.FLAGS, *flags],
            extra_link_args=["-pthread"],
            optional=True,
        )
        self.write_c, self.vector_bytes = write_c, vector_bytes


class TranslateAndBuild(build_ext):
    """Writes each extension's C into a build folder of its own first."""

    def finalize_options(self):
        super().finalize_options()
        self.parallel = self.parallel or True

    def build_extension(self, extension):
        stem = extension.name.removeprefix("tdsl.")
        c_file = Path(self.build_temp, stem, f"{stem}.c")
        c_file.parent.mkdir(parents=True, exist_ok=True)
        if extension.vector_bytes:
            try:
                compiler = [*self.compiler.compiler_so, *extension.extra_compile_args]
                handlers.write(c_file.parent, KERNELS, compiler, extension.vector_bytes)
            except (AttributeError, OSError, subprocess.CalledProcessError) as error:  # MSVC has no compiler_so
                raise CompileError(f"the C compiler could not read the headers: {error}") from error
        with translating:
            if not extension.write_c(c_file):
                raise CompileError(f"Cython could not translate {extension.name}")
        extension.sources = [str(c_file)]
        super().build_extension(extension)


def from_source(file, name, *options):
    return CoreModule(name, partial(recipe.write_core, source=KERNELS / "runtime" / file, name=name), *options)


def interpreter(level):
    name, width = recipe.interpreter_name(KERNELS, level.name, level.vector_bytes), level.vector_bytes
    return from_source("interpreter.pyx", name, [*level.flags, f"-DTD_VECTOR_BYTES={width}"], width)


setup(
    packages=[*find_namespace_packages(include=["tdsl", "tdsl.*"]), "tdsl.grammar", "tdsl.kernels"],
    package_dir={"tdsl": "tdsl", "tdsl.grammar": "grammar", "tdsl.kernels": "kernels"},
    ext_modules=[
        *map(interpreter, dict.fromkeys(map(cpus.interpreted_as, cpus.levels()))),
        from_source("runtime.pyx", recipe.runtime_name(KERNELS)),
        CoreModule(recipe.shared_name(), recipe.write_shared, recipe.SHARED_FLAGS),
    ],
    cmdclass={"build_ext": TranslateAndBuild},
)
