"""Files that are written beside their place, and take it only when they are whole."""

import errno
import mmap
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array
from tdsl.cli.formats.flat import Slot
from tdsl.cli.wording import in_bytes

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Draft:
    def __init__(self, file: BinaryIO, path: Path, place: Path) -> None:
        self.file, self._path, self._place = file, path, place
        self._memory: mmap.mmap | None = None

    def map(self, size: int) -> mmap.mmap | None:
        """The whole file as memory, or None if it must be written in the ordinary way."""
        self._memory = _reserved(self.file, size, self._path.parent)
        return self._memory

    def scratch(self, slot: Slot) -> Array:
        """An array on the same disk, in a file with no name."""
        with TemporaryFile(dir=self._path.parent) as file:
            memory = _reserved(file, slot.size, self._path.parent)
        return np.ndarray(slot.shape, slot.dtype, memory)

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


def _reserved(file: BinaryIO, size: int, folder: Path) -> mmap.mmap | None:
    """A write to a map that finds the disk full kills the process, so only space that is reserved is mapped."""
    disk = shutil.disk_usage(folder)
    # Ask first, since a reservation that fails fills the disk for a moment. Some network disks report no size.
    if disk.total and size > disk.free:
        raise OSError(errno.ENOSPC, f"it needs {in_bytes(size)}, but the disk has only {in_bytes(disk.free)} free")
    if not hasattr(os, "posix_fallocate"):
        return None
    try:
        os.posix_fallocate(file.fileno(), 0, size)
        return mmap.mmap(file.fileno(), size)
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise OSError(error.errno, f"{error.strerror}: it needs {in_bytes(size)}") from None
        return None  # not every file system can do both
