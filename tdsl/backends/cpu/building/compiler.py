"""Finds and runs the C compiler."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from tdsl import settings
from tdsl.backends.cache import BuildFailed
from tdsl.backends.cpu.building import recipe
from tdsl.backends.fallback import NoCompiler
from tdsl.support import forking
from tdsl.support.records import record

LOG = "build.log"
_LINK = ("-bundle", "-undefined", "dynamic_lookup") if sys.platform == "darwin" else ("-shared",)
_POSIX = ("geteuid", "register_at_fork", "uname")

# A child forked while the compiler starts would hold its pipes open, and so keep the parent waiting.
_starting = forking.lock()


@record
class Compiler:
    """A command that compiles C. `identity` changes when the compiler does, and takes no subprocess to find."""

    command: tuple[str, ...]
    identity: str

    def build(self, c_file: Path, product: Path, flags: Sequence[str], environment: Mapping[str, str]) -> None:
        """Compile and link an extension module in `c_file`'s folder, where a failure leaves its log."""
        import subprocess

        folder = c_file.parent
        command = [*self.command, *flags, "-fPIC", "-pipe", "-Wno-psabi"]
        command += [*_LINK, c_file.name, "-o", product.name, "-lm"]
        # The compiler's own temporary files go too when the folder is swept. A preloaded sanitizer only slows it.
        environment = {**environment, "TMPDIR": str(folder), "LC_ALL": "C", "LD_PRELOAD": ""}
        try:
            with _starting:
                process = subprocess.Popen(
                    command,
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                )
        except OSError as error:
            if not folder.exists():
                raise
            raise _missing(f"the C compiler {self.command[0]} cannot be run: {error.strerror}") from error
        with process:
            try:
                output = process.communicate()[0].decode(errors="replace")
            finally:
                process.kill()  # after Ctrl-C
        if process.returncode or not product.exists():
            (folder / LOG).write_text(f"{shlex.join(command)}\n{output}", encoding="utf-8", errors="replace")
            errors = [line for line in output.splitlines() if "error" in line or "No space" in line]
            reason = errors[0] if errors else f"it ended with status {process.returncode}"
            raise BuildFailed(f"the C compiler {self.command[0]} failed: {reason}")

    def check_works(self, folder: Path, flags: Sequence[str], environment: Mapping[str, str]) -> None:
        """After a build has failed in `folder`, raises NoCompiler if an empty module fails too."""
        trial = folder / "trial"
        trial.mkdir()
        (trial / "empty.c").write_text("#include <Python.h>\n", encoding="ascii")
        try:
            self.build(trial / "empty.c", trial / "empty.so", flags, environment)
        except BuildFailed as error:
            if "No space" not in str(error):
                raise _missing(str(error)) from None
        finally:
            shutil.rmtree(trial, ignore_errors=True)


_failures: dict[Compiler, str] = {}


def give_up_on(cc: Compiler, error: NoCompiler) -> None:
    """From now on `find` refuses this compiler, until its file changes."""
    _failures[cc] = str(error).partition("\n")[0]


def check_system() -> None:
    """The runtime's threads, and the flags that kernels are built with, are those of POSIX."""
    if not all(hasattr(os, name) for name in _POSIX):
        raise NoCompiler("kernels are compiled only on POSIX systems, such as Linux", hint="on Windows, use WSL")


def find() -> Compiler:
    """The compiler that the `cc` setting names. It may have a launcher or flags, as in `ccache gcc -m64`."""
    check_system()
    named = settings.current().cc
    try:
        words = [named] if shutil.which(named) else shlex.split(named)
    except ValueError:
        words = [named]
    programs = [shutil.which(word) for word in words]
    if not programs or programs[0] is None:
        raise _missing(f"the C compiler {named} was not found")
    command = (os.path.abspath(programs[0]), *(word for word in words[1:] if word not in recipe.UNSAFE_FLAGS))
    files = [(os.path.realpath(program), os.stat(program)) for program in programs if program]
    found = Compiler(command, repr([command[1:], *((path, file.st_size, int(file.st_mtime)) for path, file in files)]))
    if found in _failures:
        raise _missing(_failures[found])
    return found


def python_headers() -> list[Path]:
    """The folders of Python.h and pyconfig.h."""
    import sysconfig

    folders = [Path(sysconfig.get_path(name)) for name in ("include", "platinclude")]
    if not (folders[0] / "Python.h").is_file():
        version = sysconfig.get_python_version()
        raise NoCompiler(
            f"kernels cannot be compiled, because Python.h is not in {folders[0]}",
            hint=f"install Python's headers: `apt install python{version}-dev` or `dnf install python{version}-devel`",
        )
    return folders


def _missing(problem: str) -> NoCompiler:
    install = "`xcode-select --install`" if sys.platform == "darwin" else "`apt install gcc` or `dnf install gcc`"
    return NoCompiler(problem, hint=f"install gcc or clang ({install}), or name yours in TDSL_CC")
