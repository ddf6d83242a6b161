"""Where results go, and which of those places are refused."""

import os
import re
import sys
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import click

from tdsl.cli.formats import FORMATS, Codec, extension_of
from tdsl.cli.wording import choices
from tdsl.errors import ArgumentError
from tdsl.support.records import record

_Each = TypeVar("_Each")

STDOUT = "-"
STEM = "{stem}"
_DESCRIPTOR = re.compile(r"/dev/stderr|/(dev|proc/self)/fd/\d+")


@record
class Destination:
    """A file, or standard output, and what goes into it."""

    path: str
    extension: str
    names: tuple[str, ...] | None  # None: every result
    makes_folders: bool = False

    @property
    def codec(self) -> Codec:
        return FORMATS[self.extension].codec

    def share(self, everything: Mapping[str, _Each]) -> dict[str, _Each]:
        return {name: everything[name] for name in self.names or everything}

    def is_stream(self) -> bool:
        """A pipe or a device cannot be replaced, nor can the file behind a descriptor that the shell has opened."""
        if self.path == STDOUT or _DESCRIPTOR.fullmatch(self.path):
            return True
        return os.path.exists(self.path) and not os.path.isfile(self.path)

    def for_stem(self, stem: str) -> "Destination":
        path = self.path.replace(STEM, stem)
        return replace(self, path=f"./{path}" if path == STDOUT != self.path else path, makes_folders=True)


def destinations(options: Sequence[str], named_format: str | None, as_json: bool) -> list[Destination]:
    """What `-o`, `--format` and `--json` ask for. Results that name the same file share it."""
    wanted: dict[str, list[str]] = {}  # "" stands for every result
    for option in options or ([STDOUT] if named_format else []):
        name, equals, path = option.partition("=")
        if not (equals and name.isidentifier()):
            name, path = "", option
        path = path and str(Path(os.path.expanduser(path)))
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


def check_names(targets: Sequence[Destination], results: Collection[str]) -> None:
    """Refuse what could not be written, whatever the results' shapes."""
    shapes = dict.fromkeys(results, (1, 1))  # every format holds that
    for target in targets:
        _check_share(target, shapes, with_shapes=False)


def check(targets: Sequence[Destination], shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse, before a long run, what could not be written after it."""
    for target in targets:
        _check_share(target, shapes, with_shapes=True)
    check_apart(targets)


def _check_share(target: Destination, shapes: Mapping[str, tuple[int, ...]], with_shapes: bool) -> None:
    for name in target.names or ():
        if name not in shapes:
            raise ArgumentError(
                f"-o {name}={target.path}: the program has no result {name}", hint=choices(name, shapes, "its results")
            )
    codec, share = target.codec, target.share(shapes)
    try:
        codec.check(share)
    except ArgumentError as error:
        what = " and ".join(f"{name} {shape}" if with_shapes else name for name, shape in share.items())
        raise ArgumentError(f"cannot write {what} to {target.path}: {error}") from None


def check_apart(targets: Iterable[Destination], inputs: Iterable[Path] = ()) -> None:
    """Refuse a place that cannot be written, that two destinations share, or that is one of `inputs`."""
    read = {key: path for path in inputs for key in _identities(path)}
    written: dict[str, str] = {}
    by_letters: dict[str, str] = {}
    for target in targets:
        if target.path == STDOUT:
            continue
        with naming(target):
            folder = _check_place(target)
            if target.is_stream():
                continue
            for key in read.keys() & _identities(Path(target.path)):
                raise ArgumentError(
                    f"{target.path} would overwrite the input {read[key]}", hint="write to another folder"
                )
            place = os.path.realpath(target.path)
            letters = unicodedata.normalize("NFC", place).casefold()
            other = written.get(place)
            if other is None and letters in by_letters and _ignores_case(folder):
                other = by_letters[letters]
        if other is not None:
            both = (
                f"{other} would be written twice" if other == target.path else f"{other} and {target.path} are one file"
            )
            raise ArgumentError(f"{both}, so a result would be lost")
        written[place] = by_letters[letters] = target.path


def _identities(path: Path) -> set[Hashable]:
    """What two paths to one file have in common."""
    found: set[Hashable] = {os.path.realpath(path)}
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # some network disks give 0 for every file
            found.add((status.st_dev, status.st_ino))
    return found


def _ignores_case(folder: Path) -> bool:
    with NamedTemporaryFile(dir=folder, prefix=".tdsl-") as probe:
        return (folder / Path(probe.name).name.upper()).exists()


def _check_place(target: Destination) -> Path:
    """Gives the nearest of its folders that exists."""
    path = Path(target.path)
    if path.is_dir():
        raise ArgumentError(f"cannot write {target.path}: it is a folder")
    folder = next(filter(os.path.lexists, path.parents)) if target.makes_folders else path.parent
    if not folder.is_dir():
        raise ArgumentError(f"cannot write {target.path}: there is no folder {folder}")
    if not os.access(path if path.exists() else folder, os.W_OK):
        raise ArgumentError(f"cannot write {target.path}: permission denied")
    return folder


@contextmanager
def naming(target: Destination) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has seen enough: click exits quietly
        raise
    except OSError as error:
        raise ArgumentError(f"cannot write {target.path}: {error.strerror or error}") from None
