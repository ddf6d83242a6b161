"""Makes small programs run as large ones do: on threads, in many tiles, and with loops that the runtime repeats."""

import zlib
from dataclasses import replace
from functools import cache

from tdsl.backends.cpu import loops, target

SWITCH = "_TDSL_TESTS_MINIATURE"  # a variable of the environment, so that child processes see it


def install():
    """For the rest of this process."""
    real_target, taken_whole = target._target, loops.taken_whole

    @cache
    def small_target(*arguments):
        sizes = {"l1_bytes": 256, "l2_bytes": 8192, "least_shared_cycles": 30, "least_chunk_cycles": 10}
        return replace(real_target(*arguments), **sizes)

    def seldom_whole(loop, *arguments, **options):
        is_allowed = zlib.crc32(f"{loop.span} {len(loop.body)}".encode()) % 3 == 0
        return taken_whole(loop, *arguments, **options) if is_allowed else None

    target._target, loops.taken_whole = small_target, seldom_whole
