"""From a program's text, a file of it or an `einsum` equation, to kernels."""

import os
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from tdsl.backends import registry
from tdsl.call.adapters import NUMPY, adapter_of
from tdsl.call.arguments import as_value
from tdsl.call.graph_breaks import between_graphs
from tdsl.call.labels import axes_of, check_not_broadcast
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError, ProgramError, Span, TdslError
from tdsl.ir.dtype import DType, Kind
from tdsl.kernel import Kernel
from tdsl.lang.resolve import imports
from tdsl.lang.source import Source, load_cached
from tdsl.lang.syntax.tree import Name
from tdsl.support.decoding import decoded
from tdsl.support.suggestions import suggestion

_FLOATS = [dtype.name for dtype in DType if dtype.kind is Kind.FLOAT]


class Kernels(SimpleNamespace):
    """A kernel for each `def`, as an attribute."""

    def __getattr__(self, name: str) -> Any:
        known = vars(self)
        raise AttributeError(
            f"there is no def called {name}{suggestion(name, known)}\n  the defs are {', '.join(known)}"
        )

    def __repr__(self) -> str:
        return f"<tdsl kernels {', '.join(vars(self))}>"


def compile(source: str, /, *, backend: str | None = None, default_float: Any = None) -> Any:
    """Parse and check a program. Machine code is built at the first call that needs it.

    Statements, or one `def`, give a `Kernel`; several `def`s alone give a namespace of kernels.
    `backend` is "cython", "numpy" or "cuda"; by default `tdsl.config.backend` decides at each call.
    `default_float` is the type of a float that no operand gives one to, as in `int / int`.
    """
    _check_is_text(source)
    made = _kernels(source, None, (), backend, default_float)
    return next(iter(vars(made).values())) if isinstance(made, Kernels) and len(vars(made)) == 1 else made


def compile_file(path: str | os.PathLike[str], /, *, backend: str | None = None, default_float: Any = None) -> Any:
    """A namespace of kernels from a file of `def`s, or the `Kernel` of a file that holds one program."""
    filename = os.fspath(path)

    def read_beside(name: Name) -> str:
        return _text_of(Path(filename).with_name(name.text + imports.SUFFIX), ProgramError, name.span)

    text = _text_of(path, ArgumentError)
    return _kernels(text, filename, imports.gather(text, filename, read_beside), backend, default_float)


def _text_of(path: str | os.PathLike[str], fault: type[TdslError], named_at: Span | None = None) -> str:
    try:
        text = decoded(Path(path).read_bytes())
    except OSError as error:
        raise fault(f"cannot read {path}: {error.strerror}", named_at) from error
    if text is None:
        raise fault(f"{path} is not a text file", named_at, hint="save the program as UTF-8")
    return text


@between_graphs
def run(source: str, /, *args: Any, out: Any = None, **inputs: Any) -> Any:
    """Compile a program and call it. Every keyword but `out` is one of its inputs."""
    _check_is_text(source)
    return _only_kernel(source)(*args, **inputs) if out is None else _only_kernel(source)(*args, out=out, **inputs)


@between_graphs
def einsum(equation: str, /, *operands: Any, out: Any = None) -> Any:
    """`numpy.einsum`, as a kernel: `einsum("bij,bjk->bik", a, b)`.

    Types follow the language, so a sum of narrow integers or of bools is an int64.
    """
    if not isinstance(equation, str):
        raise ArgumentError(f"einsum takes an equation such as 'ij,jk->ik' first, not a {type(equation).__name__}")
    values = [as_value(each, f"operand{n}") if adapter_of(each) is NUMPY else each for n, each in enumerate(operands)]
    labelled = [axes_of(each, f"operand{n}") for n, each in enumerate(operands)]
    given = [each if axes else value for each, axes, value in zip(operands, labelled, values)]
    shapes = tuple([tuple(getattr(value, "shape", ())) for value in values])
    is_concrete = all(type(length) is int for shape in shapes for length in shape)  # a symbolic length is no key
    kernel = (_einsum_kernel if is_concrete else _einsum_kernel.__wrapped__)(equation, shapes)
    if any(labelled):  # the kernel no longer knows which letter an axis that is broadcast had
        from tdsl.lang.einsum import letters_of

        lettered = [(own[x.position], x) for own, axes in zip(letters_of(equation, shapes), labelled) for x in axes]
        for (letter, axis), (other, its) in combinations(lettered, 2):
            if letter == other:
                check_not_broadcast(axis, its)
    return kernel(*given) if out is None else kernel(*given, out=out)


@lru_cache(maxsize=1024)
def _einsum_kernel(equation: str, shapes: tuple[tuple[int, ...], ...]) -> Kernel:
    from tdsl.lang.einsum import einsum_source

    return _shared_kernel(einsum_source(equation, shapes))


@lru_cache(maxsize=256)
def _shared_kernel(source: Source) -> Kernel:
    return Kernel(Runner(source))


@lru_cache(maxsize=256)
def _only_kernel(source: str) -> Kernel:
    made = compile(source)
    if not isinstance(made, Kernel):
        raise ArgumentError(
            f"this text defines several kernels ({', '.join(vars(made))}), and run takes one",
            hint=f"choose one, as in tdsl.compile(text).{next(iter(vars(made)), 'name')}(...)",
        )
    return made


def _check_is_text(source: object) -> None:
    if not isinstance(source, str):
        raise ArgumentError(
            f"a program is a str, not a {type(source).__name__}", hint="for a file, use tdsl.compile_file(path)"
        )


def _kernels(
    text: str, filename: str | None, imported: imports.Imported, backend: str | None, default_float: Any
) -> Kernel | Kernels:
    if backend is not None and backend not in registry.names():
        raise ArgumentError(f"backend must be one of {', '.join(registry.names())}, not {backend!r}")
    options = backend, None if default_float is None else _float_type(default_float)
    loaded = load_cached(text, filename, imported)
    if isinstance(loaded, dict):
        return Kernels(**{name: Kernel(Runner(source, *options)) for name, source in loaded.items()})
    return Kernel(Runner(loaded, *options))


def _float_type(given: Any) -> DType:
    try:
        name = given if isinstance(given, str) and given in _FLOATS else np.dtype(given).name
    except (TypeError, ValueError):
        name = ""
    if name not in _FLOATS:
        raise ArgumentError(f"default_float must be one of {', '.join(_FLOATS)}, not {given!r}")
    return DType[name]
