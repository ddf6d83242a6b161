"""The instruction-set levels that code can be built for, and which of them this CPU has.

setup.py runs this file before tdsl is installed, so it imports nothing from the package.
"""

import os
from functools import cache
from importlib import import_module
from typing import NamedTuple


class Level(NamedTuple):
    name: str
    features: frozenset[str]  # as NumPy names them
    flags: tuple[str, ...]  # spelled out, since GCC knows the levels by name only from version 11
    vector_bytes: int
    registers: int
    has_fma: bool

    def plus(self, name: str, features: str, flags: str, vector_bytes: int, registers: int, has_fma: bool) -> "Level":
        all_features, all_flags = self.features.union(features.split()), (*self.flags, *flags.split())
        return Level(name, all_features, all_flags, vector_bytes, registers, has_fma)


_GENERIC = Level("generic", frozenset(), (), 16, 16, False)
_ARM = _GENERIC.plus("armv8-a", "", "", 16, 32, True)
_V1 = _GENERIC.plus("x86-64", "", "-march=x86-64", 16, 16, False)
_V2 = _V1.plus("x86-64-v2", "SSE3 SSSE3 SSE41 SSE42 POPCNT", "-msse4.2 -mpopcnt", 16, 16, False)
_V3 = _V2.plus("x86-64-v3", "AVX AVX2 FMA3 F16C", "-mavx2 -mfma -mf16c", 32, 16, True)
_V4 = _V3.plus(
    "x86-64-v4",
    "AVX512F AVX512CD AVX512BW AVX512DQ AVX512VL",
    "-mavx512f -mavx512cd -mavx512bw -mavx512dq -mavx512vl",
    64,
    32,
    True,
)
_BY_MACHINE = {"x86_64": (_V1, _V2, _V3, _V4), "amd64": (_V1, _V2, _V3, _V4), "aarch64": (_ARM,), "arm64": (_ARM,)}


def machine() -> str:
    return os.uname().machine if hasattr(os, "uname") else ""


def levels(kind: str | None = None) -> tuple[Level, ...]:
    """The levels of an architecture, by default this machine's, from the lowest up."""
    return _BY_MACHINE.get(kind or machine(), (_GENERIC,))


def interpreted_as(level: Level) -> Level:
    """The lowest level that gives the same bits, and so can share its interpreter."""
    return next(each for each in levels() if each.vector_bytes == level.vector_bytes)


@cache
def features() -> frozenset[str]:
    """The instruction sets that this CPU and its operating system support, as NumPy found them."""
    found = import_module("numpy._core._multiarray_umath").__cpu_features__
    return frozenset(name for name, present in found.items() if present)


def usable_levels() -> dict[str, Level]:
    return {level.name: level for level in levels() if level.features <= features()}
