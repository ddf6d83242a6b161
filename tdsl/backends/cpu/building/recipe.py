"""How Cython source becomes C, and the flags for that C.

setup.py runs this file before tdsl is installed, so it imports nothing from the package.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "nonecheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,
    "emit_code_comments": False,
    "freethreading_compatible": True,  # or loading a kernel would switch the GIL back on
}

FLAGS = (
    "-O2",
    "-g0",
    "-fno-fast-math",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-ffp-contract=off",  # an expression has the same bits wherever it is inlined
    # Loops are in vectors already. GCC 12's own attempt on a strided scalar loop reads past the last element.
    "-fno-tree-vectorize",
    "-fno-tree-slp-vectorize",  # GCC 12 would fuse a neighbouring a*c - b*d and a*d + b*c, whatever -ffp-contract says
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fvisibility=hidden",
    "-pthread",
    "-DNDEBUG",
)

SHARED_FLAGS = ("-O0",)  # none of the shared module is hot

# Linking with one of these switches subnormals off for the whole process, whatever flags follow.
UNSAFE_FLAGS = ("-Ofast", "-ffast-math", "-funsafe-math-optimizations", "-mdaz-ftz")


@cache
def cython_version() -> str:
    """Read from its source, because importing Cython or the packages' metadata would slow every start."""
    spec = find_spec("Cython")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'Cython'", name="Cython")
    shadow = Path(spec.origin).with_name("Shadow.py").read_text(encoding="utf-8")
    return str(re.findall(r"""__version__ = ["'](.+)["']""", shadow)[0])


def shared_name() -> str:
    """The module that holds Cython's memoryview code for every kernel. It suits one version of Cython."""
    return "tdsl._shared_" + re.sub(r"\W", "_", cython_version())


def include_folders(kernels: Path) -> list[Path]:
    return [kernels / "cpu", kernels / "runtime"]


@cache
def headers_digest(kernels: Path) -> str:
    """Of the headers that generated code can include."""
    return _digest(kernels.glob("cpu/*.h"))


def runtime_name(kernels: Path) -> str:
    """Named after its source, so that a stale build is never loaded."""
    sources = [kernels / "runtime/runtime.pyx", *kernels.glob("runtime/*.pxi"), *kernels.glob("runtime/*.h")]
    return "tdsl._runtime_" + _digest(sources, headers_digest(kernels))


def interpreter_name(kernels: Path, level: str, vector_bytes: int) -> str:
    sources = [
        kernels / "runtime/interpreter.pyx",
        kernels / "runtime/handlers.h",
        kernels / "runtime/bytecode.h",
        Path(__file__).with_name("handlers.py"),
    ]
    digest = _digest(sources, headers_digest(kernels))
    return f"tdsl._interpreter_{level.replace('-', '_')}_{vector_bytes}_{digest}"


def _digest(files: Iterable[Path], salt: str = "") -> str:
    contents = sorted(file.name.encode() + file.read_bytes() for file in files)
    return hashlib.sha256(b"".join([salt.encode(), *contents])).hexdigest()[:16]


def translate(pyx: Path, name: str, *, kernels: Path, shared: bool) -> bool:
    """Write a .c file beside `pyx`, and Cython's messages to a .lis file. Gives whether it worked."""
    from Cython.Compiler import Main, Options

    options = Options.CompilationOptions(
        compiler_directives=DIRECTIVES,
        include_path=list(map(str, include_folders(kernels))),
        shared_utility_qualified_name=shared_name() if shared else None,
        use_listing_file=True,
        errors_to_stderr=False,
    )
    return not Main.compile_single(str(pyx), options, name).num_errors


def write_core(c_file: Path, source: Path, name: str) -> bool:
    """Write the C of the runtime or of an interpreter, from its file in kernels/. Gives whether it worked."""
    pyx = c_file.with_suffix(".pyx")
    pyx.write_bytes(source.read_bytes())
    return translate(pyx, name, kernels=source.parents[1], shared=False)


def write_kernels(c_file: Path, source: str, kernels: Path) -> bool:
    """Write the C of generated Cython. Gives whether it worked."""
    pyx = c_file.with_suffix(".pyx")
    pyx.write_text(source, encoding="utf-8")
    return translate(pyx, pyx.stem, kernels=kernels, shared=True)


def write_shared(c_file: Path) -> bool:
    """Write the shared module's C. Gives whether it worked."""
    from Cython.Build.SharedModule import generate_shared_module
    from Cython.Compiler import Options

    directives = {name: DIRECTIVES[name] for name in ("language_level", "freethreading_compatible")}
    options = Options.CompilationOptions(
        compiler_directives=directives, shared_c_file_path=str(c_file), module_name=shared_name()
    )
    error, _ = generate_shared_module(options)
    return error is None
