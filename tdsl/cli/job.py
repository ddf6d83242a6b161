"""A program from the command line, with its inputs loaded and checked against it."""

import os
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np

from tdsl import settings
from tdsl.backends import registry
from tdsl.backends.protocol import DeviceBackend
from tdsl.cli import values
from tdsl.cli.formats.base import NO_OPTIONS, Array, Options, Results, Table
from tdsl.cli.formats.casting import placeholder
from tdsl.cli.wording import choices, listing
from tdsl.compiling import compile, compile_file
from tdsl.errors import ArgumentError, ShapeError
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.kernel import Kernel, call_for, runner_of
from tdsl.support.records import record

Arguments = dict[str, Array | Number]

_FILE = re.compile(r"([^\n]*\.tdsl)(?::([^\n:]*))?", re.IGNORECASE)


@record
class Job:
    kernel: Kernel
    arguments: Arguments
    binding: Binding

    @property
    def results(self) -> dict[str, ArrayType]:
        results = self.binding.program.results
        return {result.name: ArrayType(result.dtype, self.binding.shape(result.tensor)) for result in results}

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: result.shape for name, result in self.results.items()}

    def run(self, buffers: Results) -> Results:
        """A result that has one of `buffers` is computed in it, unless that is done on another device."""
        transfers = transfers_for(settings.current().backend)
        runner, names = runner_of(self.kernel), self.kernel.outputs
        out = [buffers.get(name) for name in names] if buffers and not transfers else None
        results: list[Any] = runner.run(runner.parameters.in_order((), self.placed(transfers)), out)
        return {name: transfers.download(each) if transfers else each for name, each in zip(names, results)}

    def build(self, gradients: Mapping[str, Any] | None, wrt: Sequence[str] | None) -> int:
        """Compiles its kernel, and with `gradients` the backward passes for those inputs. Gives how many kernels."""
        from tdsl.autodiff.loops.counts import TYPICAL_STEPS
        from tdsl.call.gradients import backward_passes

        chosen, default = registry.resolve(settings.current().backend), registry.default_for(registry.CPU)
        if chosen != default:
            raise ArgumentError(f"build is for the {default} back end, not for {chosen}")
        runner = runner_of(self.kernel)
        inputs = runner.parameters.in_order((), self.arguments)
        results = [placeholder(result.shape, result.dtype.numpy) for result in self.results.values()]
        calls = [call_for(self.kernel, inputs, {})]
        for backward in [] if gradients is None else backward_passes(runner, gradients, wrt):
            offered = [*inputs, *results, *results]
            counts = [TYPICAL_STEPS] * len(backward.counter.runner.source.outputs) if backward.counter else []
            for step in filter(None, (backward.main, backward.counter, *backward.halves[:1])):
                calls.append(step.runner.binder().call_for(step.arguments(offered + counts), None))
            for step in backward.halves[1:]:
                taped = calls[-1].binding  # of the first half
                tapes = [
                    placeholder(taped.shape(r.tensor), r.dtype.numpy) for r in taped.program.results[len(results) :]
                ]
                calls.append(step.runner.binder().call_for(step.arguments(offered + tapes), None))
        backend = registry.load(chosen)
        backend.prepare(calls)
        return len(set(map(backend.source, calls)))

    def placed(self, transfers: DeviceBackend | None) -> dict[str, Any]:
        """The arguments. With `transfers`, the arrays are copied to its first device."""
        return {
            name: transfers.upload(value, name) if transfers and isinstance(value, np.ndarray) else value
            for name, value in self.arguments.items()
        }


def transfers_for(backend: str) -> DeviceBackend | None:
    """What copies arrays to and from that back end's device, or None if it runs on the host."""
    device_kind = registry.BACKENDS[registry.resolve(backend)].device_kind
    return None if device_kind == registry.CPU else registry.for_transfers(device_kind)


def prepare(
    kernel: Kernel,
    spellings: Mapping[str, str],
    options: Options = NO_OPTIONS,
    load: values.Loader = values.load,
    *,
    data_needed: bool,
) -> Job:
    # A mistyped name is reported before any file is read.
    given = zip(kernel.inputs, runner_of(kernel).parameters.in_order((), spellings), strict=True)
    spellings = {name: spelling for name, spelling in given if isinstance(spelling, str)}  # the rest are defaults
    axes = {name: _axes(kernel, name) for name in spellings}
    loaded = values.load_all(spellings, options, load, axes, data_needed=data_needed)
    beside_matrix = any(map(values.is_matrix, loaded.values()))
    arguments = {
        name: _fitted(value, name, kernel, beside_matrix) if isinstance(value, Table) else value
        for name, value in loaded.items()
    }
    return Job(kernel, arguments, call_for(kernel, (), arguments).binding)


def load_program(spelling: str, default_float: DType | None = None) -> Kernel:
    """The kernel of a text, of `file.tdsl` or of `file.tdsl:name`."""
    match = _FILE.fullmatch(spelling)
    path, name = (os.path.expanduser(match[1]), match[2]) if match else ("", None)
    chosen: dict[str, Any] = {"default_float": default_float and default_float.name}
    # A program has an = in it, even one whose comment ends in a file's name.
    if path and ("=" not in path or os.path.exists(path)):
        made, label = compile_file(path, **chosen), path
    elif "=" not in spelling and os.path.exists(spelling):
        made, label = compile_file(spelling, **chosen), spelling
    else:
        made, label, name = compile(spelling, **chosen), "the program", None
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


def _axes(kernel: Kernel, name: str) -> int | None:
    fewest, is_exact = runner_of(kernel).source.ranks(name)
    return fewest if is_exact else None


def _fitted(table: Table, name: str, kernel: Kernel, beside_matrix: bool) -> Array | Number:
    """A table, as a vector or a scalar if it can be one and the program wants one."""
    cells = table.cells
    fewest, is_exact = runner_of(kernel).source.ranks(name)
    any_more = not is_exact  # it is read only under `...`
    if 1 not in cells.shape:
        if table.doubt and fewest == 1 and not any_more:
            raise ShapeError(f"the program wants {name} to be a vector, but in {table.doubt}")
        if table.doubt and fewest < 2 and any_more:
            warnings.warn(f"{table.doubt}\n  it was read as two columns", stacklevel=1)
        return cells
    if is_exact and fewest == 0 and cells.size == 1:
        return cast(Number, cells.item())
    # Beside a matrix a column stays a column, so that each of its values goes with one row.
    return cells if fewest >= 2 or (fewest == 0 and any_more and beside_matrix) else cells.reshape(-1)
