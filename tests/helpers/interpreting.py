"""Runs generated kernels on the interpreter, even with `backend="cython"`, since a build takes about a second."""

import os
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import tdsl
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.waiting import Action, Waiting

NO_CACHE = Path(os.devnull, "interpreted")
_real_action = Waiting.action


def _never_building(waiting, seconds, threads):
    return Action.RUN if waiting.executable.code.is_compiled else Action.INTERPRET


def by_default(interprets):
    Waiting.action = _never_building if interprets else _real_action


def is_on():
    return Waiting.action is _never_building


@contextmanager
def _policy(interprets):
    before = is_on()
    by_default(interprets)
    try:
        yield
    finally:
        by_default(before)


def real_policy():
    return _policy(interprets=False)


@contextmanager
def interpreted():
    """Also where the kernel has been compiled."""
    core.runtime(), core.shared(), core.handlers(target.current())  # a checkout may have them only in its cache
    with _policy(interprets=True), tdsl.config.override(cache_dir=NO_CACHE):
        yield


def bits_of(result):
    """Its bytes, with every NaN alike: a NaN's sign and payload depend on the order that a compiler gives operands."""
    array = np.array(result, order="C").reshape(-1)
    parts = array.view(array.real.dtype) if array.dtype.kind == "c" else array
    if parts.dtype.kind not in "biu":
        with np.errstate(invalid="ignore"):
            parts[parts != parts] = np.nan
    return array.dtype, np.shape(result), array.tobytes()
