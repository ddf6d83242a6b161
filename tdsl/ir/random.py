"""The definition of `uniform` and `normal`, on NumPy arrays. The bits of `uniform` may never change.

The generator is Threefry-2x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2,
3", 2011), which maps a key and a counter, each of two 32-bit words, to two more.

1. The first key is (n, d), for n arguments. d is 0 for `uniform` and 1 for `normal`.
2. Each argument in turn is a counter: its low 32 bits, then its high 32. The words that come out are the next key.
3. With (a, b) the last words, `uniform` is (a * 2**32 + b) / 2**64, rounded down to a multiple of 2**-p. p is the
   precision of its type: 53, 24, 11 or 8.
4. `normal` is Box and Muller's sqrt(-2 log u) sin(pi v), where u = (a + 1/2) / 2**32, and v is the same of b taken as a
   signed word. So its magnitude is below 6.77.

A loop computes the key of the arguments before its own index only once.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tdsl.ir.dtype import DType
from tdsl.ir.index import Random

DISTRIBUTIONS = ("uniform", "normal")
PRECISION = {DType.float64: 53, DType.float32: 24, DType.float16: 11, DType.bfloat16: 8}

# Roughly in vector instructions.
THREEFRY_COST = 72
_BOX_MULLER_COST = 50

_ROTATIONS = ((13, 15, 26, 6), (17, 29, 16, 24))
_PARITY = 0x1BD11BDA

_Words = tuple[Any, Any]  # arrays of uint32


def first_key(number: Random) -> tuple[int, int]:
    return len(number.args), DISTRIBUTIONS.index(number.distribution)


def cost_of(number: Random) -> int:
    """Where only its last argument changes."""
    return THREEFRY_COST + _BOX_MULLER_COST * (number.distribution == "normal")


def threefry(key: _Words, counter: _Words) -> _Words:
    """The four arrays broadcast."""
    keys = (*key, key[0] ^ key[1] ^ np.uint32(_PARITY))
    x, y = map(np.array, np.broadcast_arrays(np.add(counter[0], keys[0]), np.add(counter[1], keys[1])))
    spare = np.empty_like(y)
    for turn in range(1, 6):
        for by in _ROTATIONS[1 - turn % 2]:
            x += y
            np.right_shift(y, np.uint32(32 - by), spare)
            y <<= np.uint32(by)
            y |= spare
            y ^= x
        x += keys[turn % 3]
        y += np.add(keys[(turn + 1) % 3], np.uint32(turn))
    return x, y


def values_of(number: Random, args: Sequence[Any]) -> Any:
    """`args` are the values of its arguments, as arrays of int64 that broadcast."""
    a, b = map(np.uint32, first_key(number))
    for arg in map(np.asarray, args):
        a, b = threefry((a, b), (arg.astype(np.uint32), (arg >> 32).astype(np.uint32)))
    if number.distribution == "uniform":
        precision = PRECISION[number.drawn_as]
        bits = a.astype(np.uint64) << np.uint64(32) | b
        values = (bits >> np.uint64(64 - precision)) * 2.0**-precision
    else:
        u, v = (a.astype(float) + 0.5) / 2**32, (b.astype(np.int32).astype(float) + 0.5) / 2**32
        values = np.sqrt(-2 * np.log(u)) * np.sin(np.pi * v)
    return values.astype(number.dtype.numpy)
