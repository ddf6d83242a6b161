"""The table of back ends, and which of them runs a call. This is the only module that names one.

The settings import it, so it imports no back end until that is asked for.
"""

import sys
from collections.abc import Callable, Hashable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from tdsl.backends.fallback import NoCompiler, warn_once
from tdsl.errors import ArgumentError

if TYPE_CHECKING:
    from tdsl.backends.devices import Device
    from tdsl.backends.protocol import Backend, DeviceBackend, ReferenceBackend, XlaBackend

_Answer = TypeVar("_Answer")

CPU, GPU = "CPU", "GPU"  # the kinds of device, spelled as in messages


class Registration(NamedTuple):
    module: str  # which implements `protocol.Backend`
    device_kind: str  # where the arrays that it takes live


# The first row for a kind of device is the one that "auto" chooses.
BACKENDS = {
    "cython": Registration("tdsl.backends.cpu.backend", CPU),
    "numpy": Registration("tdsl.backends.numpy", CPU),
    "cuda": Registration("tdsl.backends.cuda", GPU),
}
AUTO = "auto"
REFERENCE = "numpy"  # needs no compiler, so it runs small ops, debug's NaN check, and calls that cannot be compiled


def names() -> tuple[str, ...]:
    """The values that the `backend` setting can take."""
    return (AUTO, *BACKENDS)


def default_for(device_kind: str) -> str:
    return next(name for name, row in BACKENDS.items() if row.device_kind == device_kind)


def resolve(name: str, device_kind: str = CPU) -> str:
    """The back end that a value of the `backend` setting means."""
    return default_for(device_kind) if name == AUTO else name


def load(name: str) -> "Backend":
    return cast("Backend", import_module(BACKENDS[name].module))


def reference() -> "ReferenceBackend":
    return cast("ReferenceBackend", load(REFERENCE))


def for_transfers(device_kind: str) -> "DeviceBackend":
    """The back end that copies arrays to and from such a device."""
    return cast("DeviceBackend", load(default_for(device_kind)))


def for_xla() -> "XlaBackend":
    """The back end for calls from XLA, whichever was chosen, since they cannot run Python."""
    return cast("XlaBackend", load(default_for(CPU)))


def choose(name: str, device: "Device") -> "Backend":
    """The back end for arrays on `device`. Any back end may be given NumPy's arrays, to explain a call like theirs."""
    chosen = resolve(name, device.kind)
    runs_on = BACKENDS[chosen].device_kind
    if device.kind not in (CPU, runs_on):
        raise ArgumentError(
            f"the arrays are on {device}, but the {chosen} back end runs on the {runs_on}",
            hint=f'move them to the {runs_on}, or leave the back end as "{AUTO}"',
        )
    return load(chosen)


def with_fallback(name: str, device: "Device", ask: "Callable[[Backend], _Answer]") -> _Answer:
    """Asks the chosen back end, or the reference if "auto" chose one that cannot compile on this machine."""
    try:
        return ask(choose(name, device))
    except NoCompiler as error:
        if name != AUTO or device.kind != BACKENDS[REFERENCE].device_kind:
            raise
        warn_once(error, "run on the much slower NumPy back end")
        return ask(reference())


def settings_key(name: str) -> Hashable:
    """Changes when the plans that were made under this value of the `backend` setting can no longer be used."""
    key = [load(resolve(name)).settings_key()]
    if name == AUTO:  # a back end for another device has made no plans until it is imported
        others = [each for each, row in BACKENDS.items() if row.device_kind != CPU and row.module in sys.modules]
        key += [part for each in others if (part := load(each).settings_key()) is not None]
    return tuple(key)
