"""Values such as `shards/*.npz:h`, which stand for many files, and how those files are paired."""

import glob
import os
import re
from collections.abc import Mapping
from pathlib import Path

from tdsl.cli import formats, values
from tdsl.cli.wording import listing
from tdsl.errors import ArgumentError
from tdsl.support.records import record

_WILDCARD = re.compile(r"[*?]|\[.+\]")


@record
class Pattern:
    written: str  # NAME=VALUE
    files: dict[str, Path]  # by stem
    suffix: str  # the key, columns or dtype, with its colon

    def spelling(self, stem: str) -> str:
        """The value for one file. It starts with a folder, so that no name can be taken for a number or a list."""
        return os.path.join(os.curdir, self.files[stem]) + self.suffix


@record
class Batch:
    """A command's values, of which at least one is a pattern."""

    spellings: Mapping[str, str]
    patterns: dict[str, Pattern]

    def stems(self) -> list[str]:
        """Those of every pattern, whether or not the others have them."""
        return sorted({stem for pattern in self.patterns.values() for stem in pattern.files})

    def is_paired(self, stem: str) -> bool:
        return all(stem in pattern.files for pattern in self.patterns.values())

    def files(self, stem: str) -> list[Path]:
        return list(dict.fromkeys(each.files[stem] for each in self.patterns.values() if stem in each.files))

    def inputs(self) -> list[Path]:
        """Every path that the command may read."""
        plain = [text for name, text in self.spellings.items() if name not in self.patterns]
        paths = [Path("/dev/stdin") if values.reads_stdin(text) else values.split(text)[0] for text in plain]
        return paths + [file for pattern in self.patterns.values() for file in pattern.files.values()]

    def spellings_for(self, stem: str) -> dict[str, str]:
        for pattern in self.patterns.values():
            if stem not in pattern.files:
                raise ArgumentError(f"{pattern.written} matches no file with the stem {stem}")
        return {**self.spellings, **{name: pattern.spelling(stem) for name, pattern in self.patterns.items()}}


def expand(spellings: Mapping[str, str]) -> Batch | None:
    """None if no value is a pattern."""
    found = {name: pattern for name, spelling in spellings.items() if (pattern := _pattern(name, spelling))}
    if not found:
        return None
    batch = Batch(spellings, found)
    if not any(map(batch.is_paired, batch.stems())):
        raise ArgumentError(
            "files are paired by stem, their name without its extension, but no stem is in every pattern",
            hint="\n  ".join(f"{pattern.written} has {listing(pattern.files)}" for pattern in found.values()),
        )
    return batch


def _pattern(name: str, spelling: str) -> Pattern | None:
    path, part = values.split(spelling)
    if formats.extension_of(path) not in formats.FORMATS:
        if values.reads_stdin(spelling) or spelling.lstrip().startswith(("[", "{")):
            return None
        if part is None and not os.path.lexists(path):  # as in shards/*:h
            last, _, part = path.name.partition(":")
            path = path.parent / last
    if not _WILDCARD.search(str(path)) or os.path.lexists(path):
        return None
    # A folder that exists is meant as it is spelled, even if it is called run[1].
    folder = next(parent for parent in path.parents if os.path.isdir(parent))
    if not _WILDCARD.search(rest := str(path.relative_to(folder))):
        return None
    written, files = f"{name}={spelling}", dict[str, Path]()
    for match in sorted(glob.glob(rest, root_dir=folder, recursive=True)):
        if not os.path.isdir(file := folder / match) and files.setdefault(stem := _stem(file), file) != file:
            raise ArgumentError(
                f"{written} matches two files with the stem {stem}: {files[stem]} and {file}",
                hint="the stem pairs files and names their results, so give each folder or extension its own command",
            )
    if not files:
        raise ArgumentError(f"{written}: no file matches {path}")
    return Pattern(written, files, f":{part}" if part else "")


def _stem(file: Path) -> str:
    extension = formats.extension_of(file)
    return file.name[: -len(extension) - 1] if extension else file.name
