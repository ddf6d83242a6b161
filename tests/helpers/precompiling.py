"""Builds many kernels in few modules, since each module costs a run of the C compiler."""

from collections.abc import Mapping

import tdsl
from tdsl.backends.cpu import backend as cython
from tdsl.kernel import call_for
from tests.helpers import interpreting

KERNELS_PER_MODULE = 50


def precompile(pairs):
    """As `compile_all`, but only where the tests do not interpret."""
    if not interpreting.is_on():
        compile_all(pairs)


def compile_all(pairs):
    """Each pair is a kernel and its arguments, as a tuple or a dict. Calls that are refused are passed over."""
    calls = []
    for kernel, arguments in pairs:
        args, kwargs = ((), arguments) if isinstance(arguments, Mapping) else (arguments, {})
        try:
            calls.append(call_for(kernel, args, kwargs))
        except tdsl.TdslError:
            continue
    for start in range(0, len(calls), KERNELS_PER_MODULE):
        cython.prepare(calls[start : start + KERNELS_PER_MODULE])
