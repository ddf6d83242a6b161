"""The versions of JAX that tdsl is known to fit. tests/interop/jax/test_assumptions.py pins them."""

import re
from pathlib import Path

import jax

from tdsl.errors import ArgumentError

OLDEST, NEWEST = (0, 9), (0, 12)
FFI_VERSIONS = [(0, minor) for minor in range(1, 7)]  # of XLA's C interface, which kernels/runtime/xla.h fits

_HINT = "install such a JAX, or upgrade tdsl; outside JAX's transformations, a kernel works with any version"


def check_jax() -> None:
    if not OLDEST <= tuple(map(int, jax.__version__.split(".")[:2])) <= NEWEST:
        known = " to ".join(f"{major}.{minor}" for major, minor in (OLDEST, NEWEST))
        raise ArgumentError(f"tdsl can be traced by JAX {known}, and this is JAX {jax.__version__}", hint=_HINT)


def ffi_minor_version() -> int:
    header = Path(jax.ffi.include_dir(), "xla/ffi/api/c_api.h").read_text(encoding="utf-8")
    version = tuple(map(int, re.findall(r"#define XLA_FFI_API_M(?:AJ|IN)OR (\d+)", header)))
    if version not in FFI_VERSIONS:
        found = ".".join(map(str, version))
        raise ArgumentError(
            f"this jaxlib has version {found} of XLA's C interface, which tdsl does not know", hint=_HINT
        )
    return version[1]
