"""The error for a machine that cannot compile, and the warning that kernels therefore run more slowly."""

from tdsl.errors import CompileError, warn_caller

_reported: set[object] = set()  # the causes that have had their warning


class NoCompiler(CompileError):
    """A back end can compile nothing here: for example, there is no working C compiler or no Python.h."""


def warn_once(error: Exception, consequence: str) -> None:
    """Warns once of a machine that cannot compile, and once of each build that failed."""
    cause = NoCompiler if isinstance(error, NoCompiler) else error
    if cause not in _reported:
        _reported.add(cause)
        what = "tdsl cannot compile here, so new" if cause is NoCompiler else "a build failed, so its"
        warn_caller(f"{what} kernels {consequence}: {error}", RuntimeWarning)
