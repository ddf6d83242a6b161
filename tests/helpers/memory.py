"""Measures what a call allocates."""

import tracemalloc


def peak_bytes(function, *args, **kwargs):
    """The call's result, and the most that Python and NumPy held during it."""
    tracemalloc.start()
    try:
        return function(*args, **kwargs), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
