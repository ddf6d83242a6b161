"""Builds the runtime and Cython's shared module. Both are optional: tdsl builds a missing one into its cache."""

import os
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

KERNELS = Path("kernels").absolute()
recipe = SimpleNamespace(**runpy.run_path("tdsl/backends/cython/recipe.py"))

for variable in os.environ.keys() & {"CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED"}:
    words = os.environ[variable].split(" ")
    os.environ[variable] = " ".join(word for word in words if word not in recipe.UNSAFE_FLAGS)


class TranslateAndBuild(build_ext):
    """Writes each extension's C into the build folder first."""

    def build_extension(self, extension):
        c_file = Path(self.build_temp, extension.name.removeprefix("tdsl.") + ".c")
        c_file.parent.mkdir(parents=True, exist_ok=True)
        is_shared = extension.name == recipe.shared_name()
        if not (recipe.write_shared(c_file) if is_shared else recipe.write_runtime(c_file, KERNELS)):
            raise CompileError(f"Cython could not translate {extension.name}")
        extension.sources = [str(c_file)]
        super().build_extension(extension)


def extension(name, *flags):
    return Extension(
        name,
        sources=[],
        include_dirs=[str(KERNELS), numpy.get_include()],
        libraries=["m"],
        extra_compile_args=[*recipe.FLAGS, *flags],
        extra_link_args=["-pthread"],
        optional=True,
    )


setup(
    packages=[*find_namespace_packages(include=["tdsl", "tdsl.*"]), "tdsl.grammar", "tdsl.kernels"],
    package_dir={"tdsl": "tdsl", "tdsl.grammar": "grammar", "tdsl.kernels": "kernels"},
    ext_modules=[extension(recipe.runtime_name(KERNELS)), extension(recipe.shared_name(), *recipe.SHARED_FLAGS)],
    cmdclass={"build_ext": TranslateAndBuild},
)
