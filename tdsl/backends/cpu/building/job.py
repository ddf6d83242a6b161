"""One build, from Cython source to a module in a folder. It is pickled for the worker, or else run where it is made."""

import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from tdsl.backends.cache import BuildFailed
from tdsl.backends.cpu.building import compiler, handlers, recipe
from tdsl.ir.limits import deep_stack
from tdsl.support import forking
from tdsl.support.cpython import collector_paused
from tdsl.support.records import record

_translating = forking.lock()  # Cython is not thread-safe


@record
class BuildJob:
    """`write_c` writes the module's C to the path that it is given, and gives whether it worked."""

    product: Path
    write_c: Callable[[Path], bool]
    cc: compiler.Compiler
    flags: Sequence[str]
    environment: dict[str, str]

    @deep_stack()
    def run(self) -> None:
        c_file = self.product.with_name(self.product.name.partition(".")[0] + ".c")
        try:
            translate(self.write_c, c_file)
            self.cc.build(c_file, self.product, self.flags, self.environment)
        except BuildFailed:
            self.cc.check_works(c_file.parent, self.flags, self.environment)
            raise
        c_file.unlink()


def translate(write_c: Callable[[Path], bool], c_file: Path) -> None:
    listing = c_file.with_suffix(".lis")
    with _translating, collector_paused:
        worked = write_c(c_file)
    if not worked:
        messages = listing.read_text(encoding="utf-8", errors="replace").strip() if listing.exists() else ""
        (c_file.parent / compiler.LOG).write_text(messages, encoding="utf-8")
        first = next((line for line in messages.splitlines() if ".pyx:" in line), "it gave no reason")
        raise BuildFailed(f"Cython failed: {first.rpartition('.pyx:')[2]}")
    listing.unlink(missing_ok=True)


def write_interpreter(c_file: Path, kernels: Path, name: str, command: Sequence[str], vector_bytes: int) -> bool:
    try:
        handlers.write(c_file.parent, kernels, command, vector_bytes)
    except subprocess.CalledProcessError as error:
        (c_file.parent / compiler.LOG).write_bytes(error.stderr)
        raise BuildFailed(f"the C compiler {command[0]} could not read the kernel headers") from None
    return recipe.write_core(c_file, kernels / "runtime/interpreter.pyx", name)
