"""Where results go: the screen, files and pipes."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import click
import numpy as np

from tdsl.cli.formats import FORMATS, extension_of
from tdsl.cli.formats.base import Results, widened
from tdsl.cli.wording import choices, described
from tdsl.errors import ArgumentError
from tdsl.support.records import record

STDOUT = "-"
_DESCRIPTOR = re.compile(r"/dev/stderr|/(dev|proc/self)/fd/\d+")


@record
class Destination:
    """A file, or standard output, and what goes into it."""

    path: str
    extension: str
    names: tuple[str, ...] | None  # None: every result

    def share(self, everything: Mapping[str, object]) -> Sequence[str]:
        return self.names or list(everything)


def destinations(options: Sequence[str], named_format: str | None, as_json: bool) -> list[Destination]:
    """What `-o`, `--format` and `--json` ask for. Results that name the same file share it."""
    wanted: dict[str, list[str]] = {}  # "" stands for every result
    for option in options or ([STDOUT] if named_format else []):
        name, equals, path = option.partition("=")
        if not (equals and name.isidentifier()):
            name, path = "", option
        path = path and os.path.normpath(path)
        wanted.setdefault(STDOUT if path == "/dev/stdout" else path, []).append(unicodedata.normalize("NFKC", name))
    if as_json and STDOUT in wanted and named_format not in (None, "json"):
        raise click.UsageError(f"--json and --format {named_format} both write to standard output")
    if as_json:
        wanted.setdefault(STDOUT, [""])
    found = []
    for path, names in wanted.items():
        if not path:
            raise click.UsageError("-o needs a file's name")
        extension = "json" if as_json and path == STDOUT else extension_of(path)
        if extension not in FORMATS:
            if named_format is None:
                raise click.UsageError(f"-o {path} needs --format, or an extension: {', '.join(FORMATS)}")
            extension = named_format
        elif named_format and path != STDOUT and STDOUT not in wanted and extension != named_format:
            raise click.UsageError(f"--format {named_format} contradicts the name {path}")
        if path == STDOUT and FORMATS[extension].binary and sys.stdout.isatty():
            raise click.UsageError(f"{extension} is a binary format: pipe it, or give -o a file's name")
        found.append(Destination(path, extension, None if "" in names else tuple(dict.fromkeys(names))))
    return found


def check(targets: Sequence[Destination], shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse, before a long run, what could not be written after it."""
    for target in targets:
        for name in target.names or ():
            if name not in shapes:
                raise ArgumentError(
                    f"-o {name}={target.path}: the program has no result {name}",
                    hint=choices(name, shapes, "its results"),
                )
        codec = FORMATS[target.extension].codec
        share = {name: shapes[name] for name in target.share(shapes)}
        try:
            codec.check(share)
        except ArgumentError as error:
            what = " and ".join(f"{name} {shape}" for name, shape in share.items())
            raise ArgumentError(f"cannot write {what} to {target.path}: {error}") from None
        if target.path != STDOUT:
            with _naming(target):
                _check_place(Path(os.path.expanduser(target.path)), target)


def _check_place(path: Path, target: Destination) -> None:
    if path.is_dir():
        raise ArgumentError(f"cannot write {target.path}: it is a folder")
    if not path.parent.is_dir():
        raise ArgumentError(f"cannot write {target.path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ArgumentError(f"cannot write {target.path}: permission denied")


def deliver(results: Results, targets: Sequence[Destination]) -> None:
    """Write every destination, and print the results that have none. No file changes until all are complete."""
    with ExitStack() as complete:
        for target in targets:
            file = complete.enter_context(_staged(target))
            with _naming(target):
                share = {name: results[name] for name in target.share(results)}
                FORMATS[target.extension].codec.write(share, file, target.extension)
                file.flush()
    if any(target.path == STDOUT for target in targets):
        return
    for name, array in results.items():
        heading = f"{name}: {described(array.dtype, array.shape)}"
        if paths := [target.path for target in targets if name in target.share(results)]:
            click.echo(f"{heading} -> {', '.join(paths)}")
        else:
            click.echo(click.style(heading, bold=True))
            click.echo(np.array2string(widened(array), max_line_width=120, separator=", "))


@contextmanager
def _staged(target: Destination) -> Iterator[BinaryIO]:
    """A file that takes the destination's place only if the block ends well."""
    path = Path(os.path.expanduser(target.path))
    with _naming(target):
        # A pipe or a device cannot be replaced, nor can the file behind a descriptor that the shell has opened.
        if target.path == STDOUT or _DESCRIPTOR.fullmatch(target.path) or (path.exists() and not path.is_file()):
            buffer = BytesIO()
            yield buffer
            with click.open_file(str(path), "ab") as stream:
                stream.write(buffer.getbuffer())
                stream.flush()
            return
        path = Path(os.path.realpath(path))  # a link stays a link
        draft = path.with_name(f".tdsl-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _naming(target: Destination) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has seen enough: click exits quietly
        raise
    except OSError as error:
        raise ArgumentError(f"cannot write {target.path}: {error.strerror or error}") from None
