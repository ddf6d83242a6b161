"""The sizes of this CPU's first two data caches."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

# A virtual machine may report anything, so a size outside these bounds is ignored.
_PLAUSIBLE = {1: range(2**14, 2**18 + 1), 2: range(2**17, 2**22 + 1)}


def cache_sizes(folder: str = "/sys/devices/system/cpu/cpu0") -> dict[int, int]:
    """The bytes of each level that one core can count on. A level is missing if the system does not say."""
    with suppress(OSError, ValueError, ZeroDivisionError):
        found = _on_macos() if sys.platform == "darwin" else _on_linux(folder)
        return {level: size for level, size in found if size in _PLAUSIBLE.get(level, ())}
    return {}


def _on_linux(folder: str) -> Iterator[tuple[int, int]]:
    def text(*path: str) -> str:
        with open(os.path.join(folder, *path)) as file:
            return file.read().strip()

    def cpus_in(*path: str) -> int:
        return int(text(*path).replace(",", ""), 16).bit_count()

    for name in sorted(os.listdir(os.path.join(folder, "cache"))):
        if name.startswith("index") and text("cache", name, "type") != "Instruction":
            cores = max(cpus_in("cache", name, "shared_cpu_map") // cpus_in("topology", "thread_siblings"), 1)
            yield int(text("cache", name, "level")), int(text("cache", name, "size").removesuffix("K")) * 1024 // cores


def _on_macos() -> Iterator[tuple[int, int]]:
    import ctypes

    def number(name: str) -> int:
        value, size = ctypes.c_int64(0), ctypes.c_size_t(8)
        ctypes.CDLL(None).sysctlbyname(name.encode(), ctypes.byref(value), ctypes.byref(size), None, ctypes.c_size_t(0))
        return value.value

    yield 1, number("hw.perflevel0.l1dcachesize")
    yield 2, number("hw.perflevel0.l2cachesize") // number("hw.perflevel0.cpusperl2")
