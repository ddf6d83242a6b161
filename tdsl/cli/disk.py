"""Space on a disk, used as memory."""

import errno
import math
import mmap
import os
import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.cli.wording import in_bytes

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def reserved(file: BinaryIO, size: int, folder: Path) -> mmap.mmap | None:
    """A new file in `folder`, as `size` bytes of memory. None if its file system cannot do that safely.

    A write to a map that finds the disk full kills the process, so only space that is reserved is mapped.
    """
    disk = shutil.disk_usage(folder)
    # Ask first, since a reservation that fails fills the disk for a moment. Some network disks report no size.
    if disk.total and size > disk.free:
        raise OSError(errno.ENOSPC, f"it needs {in_bytes(size)}, but the disk has only {in_bytes(disk.free)} free")
    if not (size and hasattr(os, "posix_fallocate")):
        return None
    try:
        os.posix_fallocate(file.fileno(), 0, size)
        return mmap.mmap(file.fileno(), size)
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise OSError(error.errno, f"{error.strerror}: it needs {in_bytes(size)}") from None
        return None


def scratch(shape: tuple[int, ...], dtype: np.dtype[Any], folder: Path) -> Array:
    """An array in a file that has no name, and so goes with it. It is in memory if `folder` cannot be mapped."""
    with TemporaryFile(dir=folder) as file:
        return np.ndarray(shape, dtype, reserved(file, math.prod(shape) * dtype.itemsize, folder))
