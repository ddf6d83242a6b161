"""`tdsl doctor` and `tdsl cache info`: what tdsl finds on this machine."""

import platform
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from importlib import metadata

import numpy as np

from tdsl import settings
from tdsl.backends import cache
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import compiler
from tdsl.cli.terminal import progress
from tdsl.cli.wording import in_bytes
from tdsl.compiling import compile
from tdsl.errors import CompileError
from tdsl.support import cpus
from tdsl.version import VERSION

_NOTABLE_FEATURES = ("SSE42", "AVX", "AVX2", "FMA3", "F16C", "AVX512F", "AVX512BW", "AVX512VL", "ASIMD", "SVE")
_PACKAGES = ("numpy", "cython", "pillow", "torch", "jax", "dask")


def aligned(facts: Mapping[str, str]) -> str:
    width = max(map(len, facts)) + 2
    return "\n".join(f"{name:<{width}}" + fact.replace("\n  ", "\n" + " " * width) for name, fact in facts.items())


def cache_facts() -> dict[str, str]:
    info = cache.info()
    facts = {"folder": str(info.folder), "entries": str(info.entries)}
    facts |= {"size": in_bytes(info.size), "limit": in_bytes(info.limit)}
    return facts | ({"problem": info.problem} if info.problem else {})


def examine() -> dict[str, str]:
    cpu, kept = target.current(), cache_facts()
    features = " ".join(name for name in _NOTABLE_FEATURES if name in cpus.features())
    return {
        "tdsl": VERSION,
        "Python": f"{platform.python_version()} on {platform.system()}",
        "packages": ", ".join(map(_package, _PACKAGES)),
        "compiler": _compiler(),
        "CPU": f"{cpu.level.name}, {cpu.vector_bytes}-byte vectors; features: {features or 'none of note'}",
        "threads": str(settings.current().threads),
        "GPU": _gpus(),
        "back end": settings.current().backend,
        "cache": f"{kept['folder']}, {kept['size']} of {kept['limit']}",
        **({"problem": kept["problem"]} if "problem" in kept else {}),
        "kernels": _trial(),
    }


def _package(name: str) -> str:
    try:
        return f"{name} {metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return f"no {name}"


def _compiler() -> str:
    try:
        command = compiler.find().command
    except CompileError as error:
        return str(error)
    return ", ".join([shlex.join(command), *_output([*command, "--version"])[:1]])


def _gpus() -> str:
    from tdsl.backends.cuda import driver, nvrtc

    try:
        gpus = [driver.gpu(ordinal) for ordinal in range(driver.count())]
        return ", ".join([*(f"{gpu.name} (sm_{gpu.architecture})" for gpu in gpus), f"NVRTC {nvrtc.version()}"])
    except CompileError as error:
        listed = _output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"])
        return f"{', '.join(listed)}, but {error}" if listed else "none found"


def _trial() -> str:
    """Only a build shows that the compiler, the headers and the cache work together."""
    try:
        with progress("compiling a trial kernel"):
            total = compile("total = sum_i x[i]", backend="cython")(np.arange(100.0))
    except CompileError as error:
        return f"cannot be compiled, so those that are not in the cache run more slowly\n  {error}"
    return "compile and run" if total == 4950 else f"compile, but give a wrong answer: {total} for 4950"


def _output(command: Sequence[str]) -> list[str]:
    """The lines that a tool prints; none if it is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return done.stdout.strip().splitlines()
