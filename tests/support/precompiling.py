"""Builds many kernels in few modules, since each module costs a run of the C compiler."""

from collections.abc import Mapping

import tdsl
from tdsl.kernel import call_for

KERNELS_PER_MODULE = 50


def precompile(pairs):
    """Each pair is a kernel and its arguments, as a tuple or a dict. Calls that are refused are passed over."""
    from tdsl.backends import cython

    calls = []
    for kernel, arguments in pairs:
        args, kwargs = ((), arguments) if isinstance(arguments, Mapping) else (arguments, {})
        try:
            calls.append(call_for(kernel, args, kwargs))
        except tdsl.TdslError:
            continue
    for start in range(0, len(calls), KERNELS_PER_MODULE):
        cython.precompile(calls[start : start + KERNELS_PER_MODULE])
