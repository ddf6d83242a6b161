"""Keeps built files on disk, for many processes at once. It knows only text and files.

An entry is a folder that holds one product, its checksum, and whatever else its builder left there.
It is built under another name and then renamed, so it appears whole or not at all.
An alias is a small file that leads to an entry, so that one product can be found under many names.
"""

import errno
import hashlib
import os
import re
import shutil
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tdsl import settings
from tdsl.errors import CompileError
from tdsl.support import lockfile
from tdsl.support.ownership import tampering_risk
from tdsl.support.records import record

T = TypeVar("T")

_OURS = re.compile(r"(?P<key>td_[0-9a-f]{32})(?P<state>\.failed|\.building-\w+)?")
_CHECKSUM = "checksum"
_LOCKS = "td_locks"
_ALIASES = "td_aliases"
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


def fetch(
    key: str, product: str, build: Callable[[Path], None], load: Callable[[Path], T], *, makes_folder: bool = True
) -> T:
    """`load` the file called `product`, first having `build` make it in an empty folder if it is not kept.

    `load` raises ImportError if it cannot use the file, and must not need the file afterwards. Without `makes_folder`,
    nothing is kept where the cache's folder is missing or goes missing.
    """
    folder = settings.current().cache_dir
    if _warn_if_untrusted(folder):
        with _named_os_errors(folder):
            return _build_unkept(product, build, load)
    with suppress(_Miss):
        return _load_kept(folder / key, product, load)
    with _named_os_errors(folder):
        for _ in range(_ATTEMPTS):
            if not _prepare(folder, makes_folder):
                break
            with suppress(_Removed):
                return _build_once(folder / key, product, build, load)
        return _build_unkept(product, build, load)


def kept(key: str, product: str, load: Callable[[Path], T]) -> T | None:
    """As `fetch`, but it builds nothing."""
    try:
        return _load_kept(settings.current().cache_dir / key, product, load)
    except _Miss:
        return None


def prepare() -> None:
    """Make the cache's folder, if that can be done."""
    with suppress(OSError):
        _prepare(settings.current().cache_dir, makes_folder=True)


def point(alias: str, key: str, note: str) -> None:
    """Let `follow(alias)` give this entry's key and the note, for as long as the entry is kept."""
    folder = settings.current().cache_dir
    with suppress(OSError):
        if (folder / key).is_dir() and not tampering_risk(folder):
            (folder / _ALIASES).mkdir(mode=0o755, exist_ok=True)
            (folder / _ALIASES).chmod(0o755)
            (folder / _ALIASES / alias).touch(0o644)
            (folder / _ALIASES / alias).chmod(0o644)
            (folder / _ALIASES / alias).write_text(
                f"{key}\n{note}\n{_alias_checksum(alias, key, note)}", encoding="ascii"
            )


def follow(alias: str) -> tuple[str, str] | None:
    folder = settings.current().cache_dir
    with suppress(OSError, ValueError):
        key, note, checksum = (folder / _ALIASES / alias).read_text(encoding="ascii").split("\n")
        paths = folder / _ALIASES, folder / _ALIASES / alias
        is_trusted = not (_warn_if_untrusted(folder) or any(map(tampering_risk, paths)))
        if is_trusted and checksum == _alias_checksum(alias, key, note):
            return key, note
    return None


def info() -> Info:
    """Describe the cache."""
    folder = settings.current().cache_dir
    names = _names(folder)
    entries = sum(not name["state"] for name in names)
    size = sum(_usage(folder / name[0])[1] for name in names)
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    problem = tampering_risk(folder) or (None if _is_writable(nearest) else f"{folder} cannot be written to")
    return Info(folder, entries, size, settings.current().cache_limit, problem)


def clear() -> None:
    """Remove every entry and the parser's tables, and nothing that tdsl did not make. Running processes go on."""
    folder = settings.current().cache_dir
    _trim(folder, -1)
    with suppress(OSError):
        (folder / settings.PARSER_TABLES).unlink()


class _Miss(Exception):
    pass


class _Removed(Exception):
    """Somebody deleted the cache's folder during a build."""


@contextmanager
def _named_os_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompileError(
            f"a kernel could not be built in {error.filename or folder}: {error.strerror or error}",
            hint="free some space there, or set TDSL_CACHE_DIR to another folder",
        ) from error


def _alias_checksum(*facts: str) -> str:
    """A checksum, so that an alias that is half written, damaged or copied from another name is ignored."""
    return key(*facts)


def _warn_if_untrusted(folder: Path) -> bool:
    if risk := tampering_risk(folder):
        warnings.warn(f"tdsl is not caching kernels on disk, because {risk}", RuntimeWarning, stacklevel=1)
    return bool(risk)


def _is_writable(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)


def _prepare(folder: Path, makes_folder: bool) -> bool:
    """Tells whether entries can be added to the folder."""
    try:
        if makes_folder:
            settings.make_cache_dir(folder)
        (folder / _LOCKS).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        if error.errno in _FULL:
            raise
        return False
    return _is_writable(folder) and _is_writable(folder / _LOCKS) and not tampering_risk(folder)


def _checksum(key: str, product: Path) -> bytes:
    """It covers the key, so that another entry's files do not pass."""
    return hashlib.sha256(key.encode() + product.read_bytes()).hexdigest().encode()


def _load_kept(entry: Path, product: str, load: Callable[[Path], T]) -> T:
    try:
        if any(map(tampering_risk, (entry, entry / product, entry / _CHECKSUM))):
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
    """Yields whether the lock is held. It only avoids duplicate builds, so waiting for it can time out."""
    # Keys share 256 locks, so that lock files need no cleaning up.
    return lockfile.locked(folder / _LOCKS / key[-2:], patience)


def _build(staging: Path, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    """Loading comes before publishing, so that no other process can trim the entry away in between."""
    build(staging)
    try:
        return load(staging / product)
    except ImportError as error:
        raise BuildFailed(f"a kernel was built, but cannot be loaded: {error}") from error


def _failure(error: BuildFailed, folder: Path) -> CompileError:
    return CompileError(str(error), hint=f"the source and the log are in {folder}")


def _build_unkept(product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    import tempfile

    staging = Path(tempfile.mkdtemp(prefix="tdsl-"))
    try:
        loaded = _build(staging, product, build, load)
    except BuildFailed as error:
        raise _failure(error, staging) from None
    except BaseException:
        _remove(staging)
        raise
    _remove(staging)
    return loaded


def _build_once(entry: Path, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    """Of the processes that want an entry at the same time, one builds it."""
    try:
        with _locked(entry.parent, entry.name, _PATIENCE_SECONDS):
            with suppress(_Miss):
                return _load_kept(entry, product, load)
            loaded = _build_and_keep(entry, product, build, load)
    except FileNotFoundError:
        raise _Removed from None
    _trim(entry.parent, settings.current().cache_limit)
    return loaded


def _build_and_keep(entry: Path, product: str, build: Callable[[Path], None], load: Callable[[Path], T]) -> T:
    import tempfile

    staging = Path(tempfile.mkdtemp(prefix=f"{entry.name}.building-", dir=entry.parent))
    try:
        loaded = _build(staging, product, build, load)
        (staging / _CHECKSUM).write_bytes(_checksum(entry.name, staging / product))
        _publish(staging, entry)
        return loaded
    except BuildFailed as error:
        if not staging.exists():
            raise _Removed from None
        _publish(staging, entry.with_suffix(".failed"))
        raise _failure(error, entry.with_suffix(".failed")) from None
    finally:
        _remove(staging)


def _publish(staging: Path, entry: Path) -> None:
    """Entries are readable by all, so that a prefilled cache can be shared. The cache's folder controls access."""
    _remove(entry)
    with suppress(OSError):  # another process was quicker
        for file in staging.iterdir():
            file.chmod(0o644)
        staging.chmod(0o755)
        staging.rename(entry)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)


def _names(folder: Path) -> list[re.Match[str]]:
    try:
        return [match for name in os.listdir(folder) if (match := _OURS.fullmatch(name))]
    except OSError:
        return []


def _usage(entry: Path) -> tuple[float, int]:
    """When an entry was last used, and its bytes."""
    try:
        with os.scandir(entry) as files:
            return entry.stat().st_mtime, sum(file.stat().st_size for file in files)
    except OSError:
        return 0, 0


def _trim(folder: Path, limit: int) -> None:
    """Remove what killed builders left, and then the least recently used entries with their aliases."""
    entries = []
    for name in _names(folder):
        if name["state"] in (None, ".failed"):
            entries.append((*_usage(folder / name[0]), folder / name[0]))
            continue
        with suppress(OSError), _locked(folder, name["key"], patience=0) as abandoned:
            if abandoned:
                _remove(folder / name[0])
    total = sum(size for _, size, _ in entries)
    if total <= limit:
        return
    for _, size, entry in sorted(entries):
        if total > limit:
            _remove(entry)
            total -= size
    for alias in (folder / _ALIASES).glob("td_*"):
        with suppress(OSError):
            if not _OURS.fullmatch(key := alias.read_text("ascii", "replace")[:35]) or not (folder / key).exists():
                alias.unlink()
