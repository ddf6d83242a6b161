"""Runs a command once, or once for each file that its patterns match."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from io import BytesIO

import click

from tdsl.cli import outputs, patterns, values
from tdsl.cli.delivery import Delivery, show
from tdsl.cli.formats.base import Options, Results, Table
from tdsl.cli.outputs import STDOUT, STEM, Destination
from tdsl.cli.terminal import FAILURES, counting, progress, report, report_failure
from tdsl.cli.wording import listing
from tdsl.errors import ArgumentError

Compute = Callable[[Mapping[str, str], values.Loader, Delivery], Results]


def run(spellings: Mapping[str, str], targets: Sequence[Destination], compute: Compute) -> None:
    """Write or print what `compute` gives. It is handed values without patterns."""
    if turns := plan(spellings, targets):
        run_each(turns, compute)
    else:
        run_once(spellings, targets, compute)


def run_once(spellings: Mapping[str, str], targets: Sequence[Destination], compute: Compute) -> None:
    with Delivery(targets) as delivery:
        results = compute(spellings, values.load, delivery)
        with progress("writing"):
            delivery.write(results)
        delivery.commit(results)
    show(results, targets)


def run_each(turns: "Turns", compute: Compute) -> None:
    def turn(stem: str) -> None:
        with Delivery(turns.targets[stem]) as delivery:
            with turns.counting(stem):
                results = compute(turns.batch.spellings_for(stem), turns.load, delivery)
                if turns.printed:
                    outputs.check([turns.printed], {name: array.shape for name, array in results.items()})
                    turns.printed.codec.write(turns.printed.share(results), text := BytesIO(), "json")
                delivery.write(results)
            delivery.commit(results)
        if turns.printed:
            turns.print_json(stem, text.getvalue().decode())
        else:
            show(results, turns.targets[stem], f"{click.format_filename(stem)}: ")

    turns.take(turn)


def plan(spellings: Mapping[str, str], targets: Sequence[Destination]) -> "Turns | None":
    """None if no value is a pattern."""
    if batch := patterns.expand(spellings):
        return Turns(batch, targets)
    for target in targets:
        if STEM in target.path:
            raise ArgumentError(f"-o {target.path} has {STEM}, but no value is a pattern, such as x='shards/*.npy'")
    return None


class Turns:
    """One turn for each stem. Making it refuses outputs that would collide or overwrite an input."""

    def __init__(self, batch: patterns.Batch, targets: Sequence[Destination]) -> None:
        self.batch = batch
        self.printed = next((each for each in targets if (each.path, each.extension) == (STDOUT, "json")), None)
        self._numbers = {stem: number for number, stem in enumerate(batch.stems(), 1)}
        self._plain: dict[str, values.Value] = {}
        self._matrices: dict[str, bool] = {}
        self._is_hopeless = self._has_printed = False
        written = [target for target in targets if target is not self.printed]
        self.targets = {stem: [target.for_stem(stem) for target in written] for stem in self._numbers}
        self.paired = list(filter(batch.is_paired, self._numbers))
        for target in written:
            if STEM not in target.path and len(self.paired) > 1:
                raise ArgumentError(
                    f"-o {target.path} would be written for each of {listing(self.paired)}",
                    hint=f"put {STEM} in its name, as in -o 'results/{STEM}.{target.extension}'",
                )
        outputs.check_apart([each for stem in self.paired for each in self.targets[stem]], batch.inputs())

    def take(self, turn: Callable[[str], None]) -> None:
        """A turn that fails is reported, and the rest go on. The exit status is then 1."""
        failed = []
        for stem in self._numbers:
            try:
                turn(stem)
            except BrokenPipeError:
                raise
            except FAILURES as error:
                if self._is_hopeless:
                    raise
                files = [str(file) for file in self.batch.files(stem)]
                is_named = any(file in str(error) for file in files)
                report_failure(error, "" if is_named else f"{' and '.join(files)}: ")
                failed.append(stem)
        if self.printed:
            click.echo("}" if self._has_printed else "{}")
        if failed:
            report("error", f"{len(failed)} of {len(self._numbers)} failed: {listing(failed)}", "red")
            sys.exit(1)

    def counting(self, stem: str) -> AbstractContextManager[None]:
        return counting(f"file {self._numbers[stem]} of {len(self._numbers)}")

    def load(self, name: str, spelling: str, options: Options, *, data_needed: bool, axes: int | None) -> values.Value:
        """As `values.load`, but a value that serves every file is read once, and a shard of one row stays a matrix."""
        if name in self.batch.patterns:
            value = values.load(name, spelling, options, data_needed=data_needed, axes=axes)
            if axes is None and isinstance(value, Table) and len(value.cells) == 1 < value.cells.shape[1]:
                return value.cells if self._has_matrices(name, options) else value
            return value
        if name not in self._plain:
            self._is_hopeless = True  # no turn can succeed without it
            self._plain[name] = values.load(name, spelling, options, data_needed=data_needed, axes=axes)
            self._is_hopeless = False
        return self._plain[name]

    def _has_matrices(self, name: str, options: Options) -> bool:
        """Whether any file of that pattern is a matrix. Each file's faults are left for its own turn to report."""
        pattern = self.batch.patterns[name]

        def is_matrix(stem: str) -> bool:
            with suppress(*FAILURES), warnings.catch_warnings(action="ignore"):
                return values.is_matrix(values.load(name, pattern.spelling(stem), options, data_needed=False))
            return False

        if name not in self._matrices:
            self._matrices[name] = any(map(is_matrix, pattern.files))
        return self._matrices[name]

    def print_json(self, stem: str, text: str) -> None:
        """One member of the object that standard output holds."""
        import json

        click.echo(f"{',' if self._has_printed else '{'}{json.dumps(stem)}: {text.rstrip()}")
        self._has_printed = True
