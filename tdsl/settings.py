"""The settings: `tdsl.config` for users, and `current()` for the rest of the package."""

import math
import operator
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from tdsl.backends import registry
from tdsl.errors import ArgumentError
from tdsl.support import cgroups, cpus

PARSER_TABLES = "parser/tables.pickle"  # in the cache's folder
BUILDS = ("auto", "background", "wait", "never")
_MOST_THREADS = 4096
_SWITCHES = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Settings:
    """Every setting's value at one moment."""

    backend: str
    build: str
    cpu: str
    threads: int
    cache_dir: Path
    cache_limit: int
    cc: str
    debug: bool


def _backend(value: Any) -> str:
    names = registry.names()
    return names[names.index(value)]


def _build(value: Any) -> str:
    return BUILDS[BUILDS.index(value)]


def _cpu(value: Any) -> str:
    names = ["native", *(level.name for level in cpus.levels())]
    name = names[names.index(value)]
    if name != "native" and name not in cpus.usable_levels():
        highest = [*cpus.usable_levels()][-1]
        raise ArgumentError(f"this CPU cannot run code for {name}", hint=f"its highest level is {highest}")
    return name


def _whole_number(value: Any, lowest: int, highest: float = math.inf) -> int:
    number = int(value) if isinstance(value, str) else operator.index(value)
    if isinstance(value, bool) or not lowest <= number <= highest:
        raise ValueError(value)
    return number


def _threads(value: Any) -> int:
    return _whole_number(value, 1, _MOST_THREADS)


def _text(value: Any) -> str:
    text = os.fsdecode(value)
    if not text.strip() or "\0" in text:
        raise ValueError(value)
    return text


def _folder(value: Any) -> Path:
    return Path(os.path.expanduser(_text(value))).absolute()


def _bytes(value: Any) -> int:
    if isinstance(value, str) and (size := re.fullmatch(r"\s*([\d.]+)\s*([kmgt]?)(i?)b?\s*", value.lower())):
        return int(float(size[1]) * (1024 if size[3] else 1000) ** " kmgt".index(size[2] or " "))
    return _whole_number(int(value) if isinstance(value, float) and value.is_integer() else value, 0)


def _switch(value: Any) -> bool:
    return _SWITCHES[str(value).lower()]


_READERS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "backend": (_backend, "one of " + ", ".join(registry.names())),
    "build": (_build, "one of " + ", ".join(BUILDS)),
    "cpu": (_cpu, "one of native, " + ", ".join(level.name for level in cpus.levels())),
    "threads": (_threads, f"a whole number from 1 to {_MOST_THREADS}"),
    "cache_dir": (_folder, "a folder's path"),
    "cache_limit": (_bytes, "a number of bytes, or a size such as '500MB'"),
    "cc": (_text, "a C compiler's command, such as 'clang'"),
    "debug": (_switch, "true or false"),
}


def _read(name: str, value: object, written_as: str | None = None) -> Any:
    if name not in _READERS:
        raise UnknownSetting(name)
    reader, expected = _READERS[name]
    try:
        return reader(value)
    except ArgumentError:
        raise
    except (ValueError, TypeError, KeyError):
        raise ArgumentError(f"{written_as or name} must be {expected}, not {value!r}") from None


class UnknownSetting(ArgumentError, AttributeError):
    """Also an AttributeError, so that `hasattr(config, name)` works."""

    def __init__(self, name: str) -> None:
        super().__init__(f"there is no setting called {name}", hint="the settings are " + ", ".join(_READERS))


def _usable_cpus() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return math.ceil(min(count, cgroups.cpu_quota()))  # a container sees all of the host's CPUs, but is throttled


def _default_threads() -> int:
    try:
        return _threads(os.environ["OMP_NUM_THREADS"].partition(",")[0])
    except (KeyError, ValueError):  # OpenMP ignores a bad value too
        return _usable_cpus()


def _default_cache_dir() -> Path:
    import platformdirs

    try:
        folder = platformdirs.user_cache_path("tdsl", appauthor=False)
    except RuntimeError:
        folder = Path()
    # With no home, name a folder that cannot be made: the cache then uses a temporary one.
    return folder if folder.is_absolute() else Path(os.devnull, "tdsl")


def make_cache_dir(folder: Path) -> None:
    """The default folder is private. Others may read one that the user named, so that root can fill it for them."""
    if not folder.exists():
        folder.mkdir(mode=0o700 if folder == _default_cache_dir() else 0o755, parents=True, exist_ok=True)


_DEFAULTS: dict[str, Callable[[], object]] = {
    "backend": lambda: registry.AUTO,
    "build": lambda: "auto",
    "cpu": lambda: "native",
    "threads": _default_threads,
    "cache_dir": _default_cache_dir,
    "cache_limit": lambda: 250_000_000,
    "cc": lambda: os.environ.get("CC", "").strip() or "cc",
    "debug": lambda: False,
}


def _initial(name: str) -> Any:
    variable = f"TDSL_{name.upper()}"
    text = os.environ.get(variable, "").strip()
    return _read(name, text, variable) if text else _DEFAULTS[name]()


class _Override:
    """The changes of the enclosing `override` blocks, laid over the process's settings."""

    def __init__(self, changes: dict[str, Any], base: Settings) -> None:
        self.changes = changes
        self._laid = base, replace(base, **changes)

    def over(self, base: Settings) -> Settings:
        if self._laid[0] is not base:
            self._laid = base, replace(base, **self.changes)
        return self._laid[1]


_process: Settings | None = None
_override: ContextVar[_Override | None] = ContextVar("tdsl.config.override", default=None)


def _of_process() -> Settings:
    """The environment is read at first use, so that a bad value cannot break `import tdsl`."""
    global _process
    if _process is None:
        _process = Settings(**{name: _initial(name) for name in _READERS})
    return _process


def current() -> Settings:
    """The settings in force here: the same object until one of them changes."""
    override = _override.get()
    base = _process or _of_process()
    return base if override is None else override.over(base)


class Config:
    """tdsl's settings. Each starts from the environment variable `TDSL_<NAME>`.

    backend      "auto", "cython", "numpy" or "cuda"
    build        what a call does while its kernel is not compiled: "auto", "background", "wait" or "never"
    cpu          what kernels are compiled for: "native", or a level such as "x86-64-v3"
    threads      the most threads that one call uses; by default `OMP_NUM_THREADS`, or the CPUs this process may use
    cache_dir    where compiled kernels are kept
    cache_limit  the most bytes kept there; also a size such as "500MB"
    cc           the C compiler's command; by default `CC`, or "cc"
    debug        verify each pass, and report the first op that gives NaN

    Assigning to one changes it for the whole process.
    """

    backend: str
    build: str
    cpu: str
    threads: int
    cache_dir: Path
    cache_limit: int
    cc: str
    debug: bool

    def __getattr__(self, name: str) -> Any:
        if name not in _READERS:
            raise UnknownSetting(name)
        return getattr(current(), name)

    def __setattr__(self, name: str, value: object) -> None:
        global _process
        _process = replace(_of_process(), **{name: _read(name, value)})

    def __delattr__(self, name: str) -> None:
        """Go back to the first value. `monkeypatch.setattr` and `mock.patch` undo their change this way."""
        if name not in _READERS:
            raise UnknownSetting(name)
        setattr(self, name, _initial(name))

    def __dir__(self) -> list[str]:
        return [*_READERS, "override"]

    def __repr__(self) -> str:
        return f"tdsl.config({', '.join(f'{name}={value!r}' for name, value in asdict(current()).items())})"

    @contextmanager
    def override(self, **changes: object) -> Iterator[None]:
        """Change settings for a `with` block, in this thread or asyncio task only."""
        checked = {name: _read(name, value) for name, value in changes.items()}
        outer = _override.get()
        token = _override.set(_Override(outer.changes | checked if outer else checked, _of_process()))
        try:
            yield
        finally:
            _override.reset(token)


config = Config()
