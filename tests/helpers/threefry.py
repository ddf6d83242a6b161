"""`uniform` and `normal` in Python's own integers, from their written definition."""

import math
from functools import partial

import numpy as np

# From Random123's kat_vectors, for threefry2x32 with 20 rounds: the key, the counter and the result.
KNOWN_ANSWERS = [
    ((0, 0), (0, 0), (0x6B200159, 0x99BA4EFE)),
    ((0xFFFFFFFF, 0xFFFFFFFF), (0xFFFFFFFF, 0xFFFFFFFF), (0x1CB996FC, 0xBB002BE7)),
    ((0x13198A2E, 0x03707344), (0x243F6A88, 0x85A308D3), (0xC4923A9C, 0x483DF7A0)),
]
_WORD = 2**32


def threefry(key, counter):
    keys = [*key, key[0] ^ key[1] ^ 0x1BD11BDA]
    x, y = (counter[0] + keys[0]) % _WORD, (counter[1] + keys[1]) % _WORD
    for done, by in enumerate(([13, 15, 26, 6, 17, 29, 16, 24] * 3)[:20], 1):
        x = (x + y) % _WORD
        y = (y << by | y >> 32 - by) % _WORD ^ x
        if done % 4 == 0:
            x, y = (x + keys[done // 4 % 3]) % _WORD, (y + keys[(done // 4 + 1) % 3] + done // 4) % _WORD
    return x, y


def _words(args, distribution):
    key = len(args), distribution
    for arg in args:
        key = threefry(key, divmod(int(arg) % 2**64, _WORD)[::-1])
    return key


def uniform(*args, precision=53):
    if any(map(np.ndim, args)):
        return np.vectorize(partial(uniform, precision=precision), otypes=[float])(*args)
    a, b = _words(args, 0)
    return np.float64(((a * _WORD + b) >> 64 - precision) / 2**precision)


@np.vectorize(otypes=[float])
def normal(*args):
    a, b = _words(args, 1)
    signed = b - _WORD * (b >= _WORD // 2)
    return math.sqrt(-2 * math.log((a + 0.5) / _WORD)) * math.sin(math.pi * (signed + 0.5) / _WORD)
