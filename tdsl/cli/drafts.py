"""Files that are written beside their place, and take it only when they are whole."""

import mmap
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tdsl.cli import disk


class Draft:
    def __init__(self, file: BinaryIO, path: Path, place: Path) -> None:
        self.file, self._path, self._place = file, path, place
        self._memory: mmap.mmap | None = None

    def map(self, size: int) -> mmap.mmap | None:
        """The whole file as memory, or None if it must be written in the ordinary way."""
        self._memory = disk.reserved(self.file, size, self._path.parent)
        return self._memory

    def finish(self) -> None:
        """Raises if any of it could not be written."""
        if self._memory is not None:
            self._memory.flush()  # the only way to hear of a failed write to a map
        self.file.close()

    def commit(self) -> None:
        self._path.replace(self._place)


@contextmanager
def drafting(place: Path) -> Iterator[Draft]:
    """A draft, which is deleted unless the block commits it."""
    place = Path(os.path.realpath(place))  # a link stays a link
    path = place.with_name(f".tdsl-{os.urandom(6).hex()}.part")
    try:
        file = path.open("x+b")
        try:
            if place.exists():
                path.chmod(place.stat().st_mode)
            yield Draft(file, path, place)
        finally:
            with suppress(OSError):  # on a full disk, closing repeats the error that ended the block
                file.close()
    finally:
        path.unlink(missing_ok=True)
