"""Keeps built files on disk, for many processes at once. It knows only text and files.

An entry is a folder that holds one product, its checksum, and whatever else its builder left there.
It is built under another name and then renamed, so it appears whole or not at all.
"""

import errno
import hashlib
import os
import re
import shutil
import stat
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TypeVar

from tdsl import lockfile, settings
from tdsl.errors import CompileError
from tdsl.records import record

T = TypeVar("T")

_OURS = re.compile(r"(?P<key>td_[0-9a-f]{32})(?P<state>\.failed|\.building-\w+)?")
_CHECKSUM = "checksum"
_LOCKS = "td_locks"
_PATIENCE_SECONDS = 60
_ATTEMPTS = 3
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class BuildFailed(Exception):
    """Raised by a builder that leaves its folder for the user to look into."""


@record
class Info:
    """What the cache holds. `problem` says why nothing new can be kept there, if so."""

    folder: Path
    entries: int
    size: int
    limit: int
    problem: str | None


def key(*facts: str) -> str:
    """An entry's name, from all that its product depends on. It is also an identifier."""
    return "td_" + hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def fetch(key: str, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    """`load` the file called `product`, first having `build` make it in an empty folder if it is not kept.

    `load` raises ImportError if it cannot use the file, and must not need the file afterwards.
    """
    folder = settings.current().cache_dir
    try:
        if danger := _danger(folder):
            warnings.warn(f"tdsl keeps no kernels, because {danger}", RuntimeWarning, stacklevel=1)
            return _build_unkept(product, build, load)
        with suppress(_Miss):
            return _load_kept(folder / key, product, load)
        if not _prepare(folder):
            return _build_unkept(product, build, load)
        with _locked(folder, key, _PATIENCE_SECONDS):
            with suppress(_Miss):
                return _load_kept(folder / key, product, load)
            loaded = _build_and_keep(folder / key, product, build, load)
    except OSError as error:
        raise CompileError(
            f"a kernel could not be built in {error.filename or folder}: {error.strerror or error}",
            hint="free some space there, or set TDSL_CACHE_DIR to another folder",
        ) from error
    _trim(folder, settings.current().cache_limit)
    return loaded


def info() -> Info:
    """Describe the cache."""
    folder = settings.current().cache_dir
    names = _names(folder)
    entries = sum(not name["state"] for name in names)
    size = sum(_weigh(folder / name[0])[1] for name in names)
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    problem = _danger(folder) or (None if _is_writable(nearest) else f"{folder} cannot be written to")
    return Info(folder, entries, size, settings.current().cache_limit, problem)


def clear() -> None:
    """Remove every entry and the parser's tables, and nothing that tdsl did not make. Running processes go on."""
    folder = settings.current().cache_dir
    _trim(folder, -1)
    with suppress(OSError):
        (folder / settings.PARSER_TABLES).unlink()


class _Miss(Exception):
    pass


def _danger(path: Path) -> str | None:
    """Why somebody else could have put code there. Windows has no such owners or modes, and keeps homes private."""
    if not hasattr(os, "geteuid"):
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    if status.st_uid not in (0, os.geteuid()):
        return f"{path} belongs to another user: set TDSL_CACHE_DIR to a folder of your own"
    if status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        return f"other users may write to {path}: run `chmod go-w` on it, or set TDSL_CACHE_DIR to another folder"
    return None


def _is_writable(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)


def _prepare(folder: Path) -> bool:
    """Make the folder, and tell whether entries can be added to it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _LOCKS).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        if error.errno in _FULL:
            raise
        return False
    return _is_writable(folder) and _is_writable(folder / _LOCKS) and not _danger(folder)


def _checksum(key: str, product: Path) -> bytes:
    """It covers the key, so that another entry's files do not pass."""
    return hashlib.sha256(key.encode() + product.read_bytes()).hexdigest().encode()


def _load_kept(entry: Path, product: str, load: Callable[[Path], T]) -> T:
    try:
        if any(map(_danger, (entry, entry / product, entry / _CHECKSUM))):
            raise _Miss
        if (entry / _CHECKSUM).read_bytes() != _checksum(entry.name, entry / product):
            raise _Miss
        loaded = load(entry / product)
    except (OSError, ImportError) as error:  # also an entry that was trimmed just now
        raise _Miss from error
    with suppress(OSError):
        os.utime(entry)  # the least recently used go first
    return loaded


def _locked(folder: Path, key: str, patience: float) -> AbstractContextManager[bool]:
    """Gives whether the lock is held. It only saves work, so a stopped holder is not awaited for ever."""
    # Keys share 256 locks, so that lock files need no cleaning up.
    return lockfile.locked(folder / _LOCKS / key[-2:], patience)


def _build(workshop: Path, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    """Loading comes before publishing, so that no other process can trim the entry away in between."""
    build(workshop)
    try:
        return load(workshop / product)
    except ImportError as error:
        raise BuildFailed(f"a kernel was built, but cannot be loaded: {error}") from error


def _failure(error: BuildFailed, folder: Path) -> CompileError:
    return CompileError(str(error), hint=f"the source and the log are in {folder}")


def _build_unkept(product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    import tempfile

    workshop = Path(tempfile.mkdtemp(prefix="tdsl-"))
    try:
        loaded = _build(workshop, product, build, load)
    except BuildFailed as error:
        raise _failure(error, workshop) from None
    except BaseException:
        _remove(workshop)
        raise
    _remove(workshop)
    return loaded


def _build_and_keep(entry: Path, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    import tempfile

    attempts = _ATTEMPTS
    while True:
        _prepare(entry.parent)
        workshop = Path(tempfile.mkdtemp(prefix=f"{entry.name}.building-", dir=entry.parent))
        try:
            loaded = _build(workshop, product, build, load)
            (workshop / _CHECKSUM).write_bytes(_checksum(entry.name, workshop / product))
            _publish(workshop, entry)
            return loaded
        except (BuildFailed, OSError) as error:
            attempts -= 1
            if attempts and not workshop.exists():
                continue  # somebody deleted the cache's folder meanwhile
            if isinstance(error, OSError):
                raise
            _publish(workshop, entry.with_suffix(".failed"))
            raise _failure(error, entry.with_suffix(".failed")) from None
        finally:
            _remove(workshop)


def _publish(workshop: Path, entry: Path) -> None:
    """Only the cache's own folder hides an entry, so that one `chmod` can share a prefilled cache."""
    _remove(entry)
    with suppress(OSError):  # another process was quicker
        for file in workshop.iterdir():
            file.chmod(0o644)
        workshop.chmod(0o755)
        workshop.rename(entry)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)


def _names(folder: Path) -> list[re.Match[str]]:
    try:
        return [match for name in os.listdir(folder) if (match := _OURS.fullmatch(name))]
    except OSError:
        return []


def _weigh(entry: Path) -> tuple[float, int]:
    """When an entry was last used, and its bytes."""
    try:
        with os.scandir(entry) as files:
            return entry.stat().st_mtime, sum(file.stat().st_size for file in files)
    except OSError:
        return 0, 0


def _trim(folder: Path, limit: int) -> None:
    """Remove what killed builders left, and then the least recently used entries."""
    entries = []
    for name in _names(folder):
        if name["state"] in (None, ".failed"):
            entries.append((*_weigh(folder / name[0]), folder / name[0]))
            continue
        with suppress(OSError), _locked(folder, name["key"], patience=0) as abandoned:
            if abandoned:
                _remove(folder / name[0])
    total = sum(size for _, size, _ in entries)
    for _, size, entry in sorted(entries):
        if total <= limit:
            break
        _remove(entry)
        total -= size
