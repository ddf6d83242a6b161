"""What the VALUE of a `NAME=VALUE` means."""

import math
import os
import re
import sys
import warnings
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tdsl.cli import formats
from tdsl.cli.formats.base import NO_OPTIONS, Array, Options, Request, Table
from tdsl.cli.formats.casting import placeholder
from tdsl.cli.terminal import progress
from tdsl.cli.wording import choices, described, in_bytes, listing
from tdsl.errors import ArgumentError, DTypeError
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number

Value = Number | Array | Table
Loader = Callable[..., Value]  # called as `load` is

_TRUTHS = {"true": True, "false": False}
_RANDOM_INTEGERS = 10


def reads_stdin(spelling: str) -> bool:
    return spelling.partition(":")[0] == "-"


def load(
    name: str, spelling: str, options: Options = NO_OPTIONS, *, data_needed: bool = True, axes: int | None = None
) -> Value:
    """The value of an input, of which the program reads `axes` axes. Without `data_needed` it may be a placeholder."""
    written = f"{name}={spelling}"
    rest, _, last = spelling.rpartition(":")
    dtype = DType.__members__.get(last) if rest else None
    spelling = rest if dtype else spelling
    generator, colon, shape = spelling.partition(":")
    if colon and generator in ("random", "zeros", "ones"):
        return _generate(
            generator, _shape(shape, written), dtype or options.default_float or DType.float32, name, data_needed
        )
    if (scalar := _scalar(spelling)) is not None and dtype is None:
        return scalar
    request = Request(f"the value of {name}", b"", None, dtype, options, data_needed, axes)
    if scalar is not None:
        digits = spelling.replace("_", "") if isinstance(scalar, float) else scalar  # a float may have lost some
        return _literal(f'"{digits}"', request)
    if spelling.lstrip().startswith(("[", "{")) and not os.path.exists(split(spelling)[0]):
        return _literal(spelling, request)
    return _read(spelling, request, written)


def load_all(
    spellings: Mapping[str, str], options: Options, loader: Loader, axes: Mapping[str, int | None], *, data_needed: bool
) -> dict[str, Value]:
    """The inputs of one call."""
    typed_in = any(map(reads_stdin, spellings.values())) and os.isatty(0)
    with nullcontext() if typed_in else progress("reading the inputs"):
        loaded = {
            name: loader(name, text, options, data_needed=data_needed, axes=axes.get(name))
            for name, text in spellings.items()
        }
    tables = {name: value for name, value in loaded.items() if isinstance(value, Table)}
    if len(tables) > 1 and (cut := [name for name, table in tables.items() if table.numeric_header]):
        warnings.warn(
            f"--header applies to every table, so a row of numbers is the header of {listing(cut)}", stacklevel=1
        )
    return loaded


def is_matrix(value: Value) -> bool:
    return 1 not in value.cells.shape if isinstance(value, Table) else np.ndim(value) >= 2


def _scalar(text: str) -> Number | None:
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    for parse in (int, lambda digits: int(digits, 0), float, complex):
        with suppress(ValueError):
            return parse(text) if text.lower() != "j" else None
    return None


def _literal(text: str, request: Request) -> Array:
    from tdsl.cli.formats import json

    # On a command line, the quotes that JSON wants around nan and inf are lost to the shell.
    return json.literal(re.sub(r'(?<![\w"+-])[-+]?(nan|inf|True|False)(?![\w"+-])', r'"\g<0>"', text), request)


def _shape(text: str, written: str) -> tuple[int, ...]:
    lengths, colon, dtype = text.partition(":")
    if colon:
        raise DTypeError(f"{written}: {dtype} is not a dtype", hint=choices(dtype, DType.__members__, "the dtypes"))
    if not re.fullmatch(r"[0-9]{1,18}([x,][0-9]{1,18}){0,31}", lengths.lower()):
        raise ArgumentError(f"{written}: {lengths!r} is not a shape", hint="write lengths joined by x, as in 32x384")
    return tuple(int(length) for length in re.split("[x,]", lengths.lower()))


def _generate(generator: str, shape: tuple[int, ...], dtype: DType, name: str, data_needed: bool) -> Array:
    size = math.prod(shape) * dtype.size
    try:
        if not data_needed:
            return placeholder(shape, dtype.numpy)
        if generator == "random":
            return _random(shape, dtype, name).astype(dtype.numpy, copy=False)
        return np.full(shape, generator == "ones", dtype.numpy)
    except (MemoryError, OverflowError, ValueError):
        message = f"{name}, {described(dtype, shape)}, takes {in_bytes(size)}: there is not that much memory"
        raise ArgumentError(message) from None


def _random(shape: tuple[int, ...], dtype: DType, name: str) -> Array:
    """Seeded by the input's name: inputs differ, and runs repeat."""
    generator = np.random.default_rng(list(name.encode()))
    if dtype.kind <= Kind.INTEGER:
        return generator.integers(2 if dtype is DType.bool else _RANDOM_INTEGERS, size=shape, dtype=dtype.numpy)
    real: Any = np.finfo(dtype.computed.numpy).dtype
    values: Array = generator.standard_normal(shape, dtype=real)
    return values + 1j * generator.standard_normal(shape, dtype=real) if dtype.kind is Kind.COMPLEX else values


def split(spelling: str) -> tuple[Path, str | None]:
    """A path and the part after it. Either may hold colons, so the path ends at a known extension.

    That is the last one that makes it the name of a file, or else the first.
    """
    extensions = "|".join(map(re.escape, formats.FORMATS))
    ends = [end.end() for end in re.finditer(rf"(?i)(^-|^/dev/[^:]*|\.({extensions}))(?=:|\Z)", spelling)]
    files = [end for end in ends[1:] if os.path.isfile(os.path.expanduser(spelling[:end]))]
    end = files[-1] if files else ends[0] if ends else len(spelling)
    return Path(os.path.expanduser(spelling[:end])), spelling[end + 1 :] or None


def _read(spelling: str, request: Request, written: str) -> Array | Table:
    if not spelling:
        raise ArgumentError(f"{written} gives no value", hint="put no space after the =")
    path, part = split(spelling)
    if reads_stdin(spelling):
        content = sys.stdin.buffer.read() if sys.stdin else b""
        return formats.read(replace(request, label="standard input", content=content, part=part), "")
    extension = formats.extension_of(path)
    try:
        if not path.exists():
            raise ArgumentError(f"{written}: there is no file {path}", hint=_instead_of(path))
        if extension and extension not in formats.FORMATS and not path.is_dir():
            raise ArgumentError(
                f"{written}: tdsl does not read .{extension} files", hint=f"it reads {', '.join(formats.FORMATS)}"
            )
        stored = path if path.is_file() else path.read_bytes()  # a pipe can be read only once
        return formats.read(replace(request, label=str(path), content=stored, part=part), extension)
    except OSError as error:
        raise ArgumentError(f"{written}: cannot read {path}: {error.strerror}") from None


def _instead_of(path: Path) -> str | None:
    if path.is_symlink():
        return f"it is a broken link to {path.readlink()}"
    if formats.extension_of(path) not in formats.FORMATS:
        return "a value is a number (0.5), a list ([1,2,3]), random:, zeros: or ones: with a shape, - or a file"
    from difflib import get_close_matches

    nearest = get_close_matches(path.name, [sibling.name for sibling in path.parent.glob("*")], n=1, cutoff=0.8)
    return f"did you mean {path.with_name(nearest[0])}?" if nearest else None
