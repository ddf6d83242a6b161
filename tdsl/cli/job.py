"""A program from the command line, with its inputs loaded and checked against it."""

import os
import re
import unicodedata
import warnings
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import product

import numpy as np

from tdsl.cli import values
from tdsl.cli.formats.base import Array, Results, Table
from tdsl.cli.terminal import progress
from tdsl.cli.wording import choices, listing
from tdsl.compiling import compile, compile_file
from tdsl.errors import ArgumentError, ShapeError, TdslError
from tdsl.kernel import Kernel, call_for
from tdsl.lang.binding import ArrayType, Binding
from tdsl.lang.ir import Number

Arguments = dict[str, Array | Number]

_ANY_LENGTH = 1024
_FILE = re.compile(r"([^\n]*\.tdsl)(?::([^\n:]*))?", re.IGNORECASE)


@dataclass(frozen=True)
class Job:
    kernel: Kernel
    arguments: Arguments
    binding: Binding

    @property
    def results(self) -> dict[str, ArrayType]:
        results = self.binding.program.results
        return {result.name: ArrayType(result.dtype, self.binding.shape(result.tensor)) for result in results}

    def run(self) -> Results:
        results, names = self.kernel(**self.arguments), self.kernel.outputs
        return dict(zip(names, results if len(names) > 1 else [results], strict=True))


def prepare(kernel: Kernel, spellings: Mapping[str, str], *, data_needed: bool) -> Job:
    # A mistyped name is reported before any file is read.
    kernel._parameters.in_order((), spellings)
    typed_in = any(map(values.reads_stdin, spellings.values())) and os.isatty(0)
    with nullcontext() if typed_in else progress("reading the inputs"):
        loaded = {name: values.load(name, spelling, data_needed=data_needed) for name, spelling in spellings.items()}
    return _fit_tables(kernel, loaded)


def load_program(spelling: str) -> Kernel:
    """The kernel of a text, of `file.tdsl` or of `file.tdsl:name`."""
    match = _FILE.fullmatch(spelling)
    path, name = (os.path.expanduser(match[1]), match[2]) if match else ("", None)
    # A program has an = in it, even one whose comment ends in a file's name.
    if path and ("=" not in path or os.path.exists(path)):
        made, label = compile_file(path), path
    elif "=" not in spelling and os.path.exists(spelling):
        made, label = compile_file(spelling), spelling
    else:
        made, label, name = compile(spelling), "the program", None
    if isinstance(made, Kernel):
        if name:
            raise ArgumentError(f"{label} is one program, not a file of defs", hint=f"leave out :{name}")
        return made
    kernels: dict[str, Kernel] = vars(made)
    if name:
        name = unicodedata.normalize("NFKC", name)
        if name not in kernels:
            raise ArgumentError(f"{label} has no def {name}", hint=choices(name, kernels, "its defs"))
        return kernels[name]
    if len(kernels) != 1:
        example = f"{path or 'file.tdsl'}:{next(iter(kernels), 'name')}"
        raise ArgumentError(f"{label} has {len(kernels)} defs: {listing(kernels)}", hint=f"pick one, as in {example}")
    return next(iter(kernels.values()))


def _fit_tables(kernel: Kernel, loaded: Mapping[str, values.Value]) -> Job:
    """The job, with each table of one row or column given as many axes as the program takes."""
    forms = {name: _forms(value) for name, value in loaded.items()}
    # `...` takes either. Beside a matrix a column stays a column, so as to broadcast the way it lies.
    if any(len(options) == 1 and np.ndim(options[0]) > 1 for options in forms.values()):
        forms = {name: sorted(options, key=lambda option: -np.ndim(option)) for name, options in forms.items()}
    doubts = {
        name: value.doubt
        for name, value in loaded.items()
        if isinstance(value, Table) and value.doubt and len(value.cells) > 1
    }

    failures = []
    for chosen in product(*forms.values()):
        arguments = dict(zip(forms, chosen, strict=True))
        try:
            job = Job(kernel, arguments, call_for(kernel, (), arguments).binding)
        except TdslError as error:
            failures.append((arguments, error))
            continue
        for name, doubt in doubts.items():
            if _takes_axes(kernel, arguments, vector=name):
                warnings.warn(f"{doubt}\n  it was read as two columns", stacklevel=1)
        return job

    # Report what is wrong once the axes are right, and not that a table has the wrong number of them.
    for arguments, failure in failures if len(failures) > 1 or doubts else ():
        if _takes_axes(kernel, arguments):
            raise failure
        for name, doubt in doubts.items():
            if _takes_axes(kernel, arguments, vector=name):
                raise ShapeError(f"the program wants {name} to be a vector, but in {doubt}")
    raise failures[0][1]


def _forms(value: values.Value) -> list[Array | Number]:
    if not isinstance(value, Table):
        return [value]
    cells = value.cells
    if 1 not in cells.shape:
        return [cells]
    return [cells.reshape(-1), cells, *([cells.item()] if cells.size == 1 else [])]


def _takes_axes(kernel: Kernel, arguments: Arguments, vector: str | None = None) -> bool:
    """Whether the program takes arrays of these numbers of axes, tried with lengths that cannot disagree."""
    shapes = {
        name: (_ANY_LENGTH,) * (1 if name == vector else value.ndim) if isinstance(value, np.ndarray) else value
        for name, value in arguments.items()
    }
    try:
        kernel.shapes(**shapes)
    except TdslError:
        return False
    return True
