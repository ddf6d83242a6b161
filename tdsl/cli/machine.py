"""`tdsl doctor` and `tdsl cache info`: what tdsl finds on this machine."""

import platform
from collections.abc import Mapping
from importlib import metadata

import numpy as np

from tdsl import settings
from tdsl.backends import cache, registry
from tdsl.cli.terminal import progress
from tdsl.cli.wording import in_bytes
from tdsl.compiling import compile
from tdsl.errors import CompileError
from tdsl.version import VERSION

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
    kept = cache_facts()
    return {
        "tdsl": VERSION,
        "Python": f"{platform.python_version()} on {platform.system()}",
        "packages": ", ".join(map(_package, _PACKAGES)),
        **{heading: line for name in registry.BACKENDS for heading, line in registry.load(name).diagnose().items()},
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


def _trial() -> str:
    """Only a build shows that the compiler, the headers and the cache work together."""
    try:
        with progress("compiling a trial kernel"):
            total = compile("total = sum_i x[i]", backend=registry.default_for(registry.CPU))(np.arange(100.0))
    except CompileError as error:
        return f"cannot be compiled, so those that are not in the cache run more slowly\n  {error}"
    return "compile and run" if total == 4950 else f"compile, but give a wrong answer: {total} for 4950"
