"""The commands, their options and their help."""

import unicodedata
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

import click

from tdsl import settings
from tdsl.backends import registry
from tdsl.cli import batch, outputs, values
from tdsl.cli.delivery import Delivery
from tdsl.cli.formats import FORMATS
from tdsl.cli.formats.base import Options, Results
from tdsl.cli.formats.flat import Slot
from tdsl.cli.job import Job, load_program, prepare
from tdsl.cli.terminal import plain_messages, progress, wants_colour
from tdsl.cli.wording import counted, described, in_bytes, listing
from tdsl.errors import ArgumentError
from tdsl.ir.dtype import DType, Kind
from tdsl.kernel import Kernel, runner_of
from tdsl.support.records import record
from tdsl.version import VERSION

_EXAMPLES = """\b
Examples:
  tdsl run 'y[i] = x[i]**2' 'x=[1,2,3]' --json
  tdsl run 'out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]' \\
      h=hidden.npy m=mask.csv -o pooled.npy
  tdsl run nn.tdsl:layer_norm x=random:4x768 eps=1e-6 \\
      gain=model.safetensors:ln.weight bias=zeros:768
  tdsl op softmax x=logits.npy axis=-1
  tdsl bench 'c[i,j] = sum_k a[i,k]*b[k,j]' a=random:512x512 b=random:512x512

\b
Exit status: 0; 1 for a bad program or data; 2 for bad usage.
"""

_SPELLINGS = """PROGRAM is text, FILE.tdsl or FILE.tdsl:NAME. A VALUE is one of:

\b
  2  1e-6  true           a number
  '[[1,2],[3,4]]'         a JSON literal
  random:32x384           also zeros: and ones:; float32
  x.npy  x.json  x.png    a file
  x.npz:KEY               also .safetensors and .json
  x.csv  x.csv:COL,COL    a table, or columns of it; also .tsv, .txt, .csv.gz and .parquet
  x.csv:A..B  x.csv:^COL  a range of columns; all but one
  x.csv:@0  x.csv:@2..@5  columns by position, from 0
  x.png:index             the palette indices of a picture
  'shards/*.npz:KEY'      each file in turn, with -o 'out/{{stem}}.npy'
  -                       standard input, in any of these formats

A last :DTYPE converts, as in m.csv:float32 or random:8x8:float64.

\b
Example:
  tdsl {command} 'y[i] = sum_j a[i,j]*x[j]' a=random:4x3 'x=[1,2,3]'
"""

_OP_EXAMPLES = """`tdsl ops OP` shows an op's arguments. A tensor is a VALUE, as for `tdsl run`.

\b
Examples:
  tdsl op softmax x=logits.npy axis=-1 -o probabilities.npy
  tdsl op topk x=scores.csv:^id k=5 -o indices=best.csv
  tdsl op concat tensors=a.npy tensors=b.npy
  tdsl op mean 'x=shards/*.npy' axis=0,1 -o 'means/{stem}.npy'
"""

Targets = list[outputs.Destination]


@record
class Order:
    """A command line that names a program."""

    program: str
    spellings: dict[str, str]
    targets: Targets
    as_json: bool
    options: Options

    def kernel(self) -> Kernel:
        """Mistakes that no file could mend are reported here, before any is read."""
        kernel = load_program(self.program, self.options.default_float)
        runner_of(kernel).parameters.in_order((), self.spellings)
        return kernel

    def turns(self, kernel: Kernel) -> batch.Turns | None:
        if turns := batch.plan(self.spellings, self.targets):
            outputs.check_names(self.targets, kernel.outputs)
        return turns

    def job(self, *, data_needed: bool) -> Job:
        """With patterns, that of the first files."""
        kernel, spellings, targets = self.kernel(), self.spellings, self.targets
        if turns := self.turns(kernel):
            stem = turns.paired[0]
            spellings, targets = turns.batch.spellings_for(stem), turns.targets[stem]
            warnings.warn(f"only the first of the files is used: {stem}", stacklevel=1)
        job = prepare(kernel, spellings, self.options, turns.load if turns else values.load, data_needed=data_needed)
        outputs.check(targets, job.shapes)
        return job

    def given(self, job: Job) -> dict[str, Any]:
        """The job's arguments, without the defaults."""
        return {name: job.arguments[name] for name in job.arguments if name in self.spellings}

    def answer(self, facts: object, text: str) -> None:
        """Print what a command that writes no results has found."""
        if self.as_json:
            import json

            text = json.dumps(facts)
        click.echo(text.rstrip("\n"))
        self.warn_unwritten()

    def warn_unwritten(self) -> None:
        if any(target.path != outputs.STDOUT for target in self.targets):
            warnings.warn("-o was checked, but only `tdsl run` writes it", stacklevel=1)


@click.group(epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, message="%(prog)s %(version)s")
@click.pass_context
def commands(context: click.Context) -> None:
    """Write a tensor operation in index notation, and run it as a fused, compiled kernel."""
    context.color = wants_colour()


def _pairs(context: click.Context, parameter: click.Parameter, words: Sequence[str]) -> list[tuple[str, str]]:
    pairs = []
    for word in words:
        name, equals, spelling = word.partition("=")
        name = unicodedata.normalize("NFKC", name.strip())
        if not (equals and name.isidentifier()):
            raise click.UsageError(f"{word!r} is not NAME=VALUE. Quote a program or a list that has spaces in it.")
        pairs.append((name, spelling))
    piped = [name for name, spelling in pairs if values.reads_stdin(spelling)]
    if len(piped) > 1:
        raise click.UsageError(f"only one input can read standard input, not {listing(piped)}")
    return pairs


def _spellings(context: click.Context, parameter: click.Parameter, words: Sequence[str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name, spelling in _pairs(context, parameter, words):
        if name in spellings:
            raise click.UsageError(f"{name} is given twice: {name}={spellings[name]} and {name}={spelling}")
        spellings[name] = spelling
    return spellings


def _with_options(action: Callable[..., None]) -> Callable[..., None]:
    """Adds the options of every command that reads values. `action` gets `targets`, `as_json` and `options`."""

    @click.option("-o", "--output", multiple=True, metavar="[NAME=]FILE", help="Where results go; - is a pipe.")
    @click.option(
        "--format",
        "named_format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help="For -o -: csv, json, npy or another extension.",
    )
    @click.option("--header/--no-header", default=None, help="Whether the tables have a header, where that is unclear.")
    @click.option("--missing", multiple=True, metavar="TEXT", help="Another spelling of NaN in tables and JSON files.")
    @click.option(
        "--float",
        "default_float",
        type=click.Choice([dtype.name for dtype in DType if dtype.kind is Kind.FLOAT]),
        metavar="DTYPE",
        help="The default float, such as float32: for int / int, and for floats in lists, text and random:.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option("--backend", type=click.Choice(registry.names()), help="By default TDSL_BACKEND, or auto.")
    @wraps(action)
    def command(backend: str | None, as_json: bool, default_float: str | None, **given: Any) -> None:
        targets = outputs.destinations(given.pop("output"), given.pop("named_format"), as_json)
        missing = tuple(text.strip() for text in given.pop("missing"))
        options = Options(given.pop("header"), missing, DType[default_float] if default_float else None)
        with plain_messages(), settings.config.override(**({"backend": backend} if backend else {})):
            action(targets=targets, as_json=as_json, options=options, **given)

    return command


def _program_command(action: Callable[..., None]) -> click.Command:
    """A command with `run`'s arguments, so that one command line works with any of them."""

    @commands.command(epilog=_SPELLINGS.format(command=action.__name__))
    @click.argument("program")
    @click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...", callback=_spellings)
    @_with_options
    @wraps(action)
    def command(
        program: str, inputs: dict[str, str], targets: Targets, as_json: bool, options: Options, **given: Any
    ) -> None:
        action(Order(program, inputs, targets, as_json, options), **given)

    return command


@_program_command
def run(order: Order) -> None:
    """Run a program, and print or write its results."""
    kernel = order.kernel()

    def compute(spellings: Mapping[str, str], load: values.Loader, delivery: Delivery) -> Results:
        job = prepare(kernel, spellings, order.options, load, data_needed=True)
        with progress("running"):
            types = {name: Slot(result.shape, result.dtype.numpy) for name, result in job.results.items()}
            return job.run(delivery.reserve(types))

    if turns := order.turns(kernel):
        batch.run_each(turns, compute)
    else:
        batch.run_once(order.spellings, order.targets, compute)


@_program_command
def check(order: Order) -> None:
    """Find errors and result shapes, without running.

    With no inputs at all, check the text alone.
    """
    if not order.spellings and (kernel := load_program(order.program)).inputs:
        facts = {"inputs": kernel.inputs, "results": kernel.outputs}
        order.answer(facts, "\n".join(f"{kind}: {', '.join(names)}" for kind, names in facts.items()))
        return
    kernel = order.kernel()

    def checked(spellings: Mapping[str, str], load: values.Loader, targets: Sequence[outputs.Destination]) -> Job:
        job = prepare(kernel, spellings, order.options, load, data_needed=False)
        outputs.check(targets, job.shapes)
        return job

    if (turns := order.turns(kernel)) is None:
        order.answer(*_types(checked(order.spellings, values.load, order.targets)))
        return

    def turn(stem: str) -> None:
        with turns.counting(stem):
            job = checked(turns.batch.spellings_for(stem), turns.load, turns.targets[stem])
        facts, text = _types(job, f"{click.format_filename(stem)}: ")
        if turns.printed:
            import json

            turns.print_json(stem, json.dumps(facts))
        else:
            click.echo(text)

    order.warn_unwritten()
    turns.take(turn)


def _types(job: Job, prefix: str = "") -> tuple[object, str]:
    results = job.results
    return (
        {name: {"dtype": result.dtype.name, "shape": result.shape} for name, result in results.items()},
        "\n".join(f"{prefix}{name}: {described(result.dtype, result.shape)}" for name, result in results.items()),
    )


@_program_command
def explain(order: Order) -> None:
    """Show the plan: ranges, fusion, loops, vectors and threads."""
    job = order.job(data_needed=False)
    plan = job.kernel.explain(**job.arguments)
    order.answer({"plan": plan}, plan)


@_program_command
def emit(order: Order) -> None:
    """Print the generated source."""
    job = order.job(data_needed=False)
    source = job.kernel.source(**job.arguments)
    order.answer({"source": source}, source)


@_program_command
def adjoint(order: Order) -> None:
    """Print the backward pass, as a program."""
    job = order.job(data_needed=False)
    program = str(job.kernel.adjoint(order.given(job)))
    order.answer({"program": program}, program)


@_program_command
@click.option("--gradients", is_flag=True, help="Build the backward pass too.")
@click.option("--wrt", multiple=True, metavar="NAME", help="An input whose gradient is wanted; by default each float.")
def build(order: Order, gradients: bool, wrt: tuple[str, ...]) -> None:
    """Compile what a call needs into the cache, without running it."""
    from tdsl.backends import cache

    job, kept = order.job(data_needed=False), cache.info()
    if kept.problem and settings.current().build != "never":
        raise ArgumentError(f"the build could not be saved to the cache: {kept.problem}")
    with progress("compiling"):
        count = job.build(order.given(job) if gradients or wrt else None, wrt or None)
    facts = {"kernels": count, "cpu": settings.current().cpu, "folder": str(kept.folder)}
    order.answer(facts, f"{counted(count, 'kernel')} ready for the {facts['cpu']} CPU, in {kept.folder}")


@_program_command
def bench(order: Order) -> None:
    """Time a program beside the numpy back end."""
    from tdsl.cli.bench import measure, table

    figures = measure(order.job(data_needed=True))
    order.answer(figures, table(figures))


@commands.command(epilog=_OP_EXAMPLES)
@click.argument("name", metavar="OP")
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...", callback=_pairs)
@_with_options
def op(name: str, arguments: list[tuple[str, str]], targets: Targets, as_json: bool, options: Options) -> None:
    """Run a built-in op, and print or write its results."""
    from tdsl.cli.operation import operation

    call = operation(name, arguments)
    batch.run(call.spellings, targets, lambda spellings, load, delivery: call.run(spellings, options, load))


@commands.command()
@click.argument("words", nargs=-1)
@plain_messages()
def ops(words: tuple[str, ...]) -> None:
    """List the ops, or those whose names or descriptions hold all of WORDS."""
    from tdsl.cli.catalogue import search

    click.echo(search(words))


@commands.group("cache")
def cache_commands() -> None:
    """Look at or empty the folder of compiled kernels."""


@cache_commands.command()
@plain_messages()
def info() -> None:
    """Show the cache's folder, size and limit."""
    from tdsl.cli.machine import aligned, cache_facts

    click.echo(aligned(cache_facts()))


@cache_commands.command()
@plain_messages()
def clear() -> None:
    """Remove every compiled kernel."""
    from tdsl.backends import cache

    before = cache.info()
    cache.clear()
    after = cache.info()
    if after.entries and after.problem:
        raise ArgumentError(f"the cache was not cleared: {after.problem}")
    removed = counted(max(0, before.entries - after.entries), "compiled module")
    click.echo(f"removed {removed}, {in_bytes(max(0, before.size - after.size))}, from {after.folder}")


@commands.command()
@plain_messages()
def doctor() -> None:
    """Show the compiler, CPU, threads and GPU, and try a compile."""
    from tdsl.cli.machine import aligned, examine

    click.echo(aligned(examine()))
