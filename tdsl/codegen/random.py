"""Spells a random number out, as `tdsl.ir.random` defines it, in 32-bit words so that it fills any vector."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import anywhere, per_node
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Random, Where, cast
from tdsl.ir.nest import RandomWord
from tdsl.ir.random import PRECISION, first_key
from tdsl.ir.vector import Lanewise, varies


def key_and_counter(word: RandomWord) -> tuple[Expr, ...]:
    """What Threefry makes it from."""
    *earlier, last = word.args
    key = [replace(word, args=tuple(earlier), position=n) if earlier else _word(word.start[n]) for n in (0, 1)]
    high = apply("shr", last, constant(32 if last.dtype is DType.int64 else 31, last.dtype))
    return (*key, cast(last, DType.uint32), cast(high, DType.uint32))


@per_node
def spelled_out(number: Expr) -> Expr:
    assert isinstance(number, Random)
    a, b = (RandomWord(DType.uint32, first_key(number), number.args, n) for n in (0, 1))
    return _normal(a, b, number.dtype) if number.distribution == "normal" else _uniform(a, b, number.drawn_as)


def independent_pairs(roots: Sequence[Expr], known: Container[Expr]) -> list[tuple[RandomWord, RandomWord]]:
    """Of the first words of the vectors that `roots` still need. Each pair comes after those that it depends on."""
    depths: dict[Expr, int] = {}
    by_depth: dict[int, dict[RandomWord, None]] = {}

    def depth(expr: Expr) -> int:
        if expr in known or isinstance(expr, Lanewise) or not (_draws(expr) and varies(expr)):
            return 0
        if expr not in depths:
            if isinstance(expr, RandomWord):
                depths[expr] = 1 + max(map(depth, key_and_counter(expr)))
                by_depth.setdefault(depths[expr], {})[replace(expr, position=0)] = None
            else:
                depths[expr] = max(map(depth, (spelled_out(expr),) if isinstance(expr, Random) else expr.children))
        return depths[expr]

    for root in roots:
        depth(root)
    levels = [list(by_depth[n]) for n in sorted(by_depth)]
    return [pair for words in levels for pair in zip(words[::2], words[1::2], strict=False)]


@anywhere
def _draws(expr: Expr) -> bool:
    return isinstance(expr, Random | RandomWord)


def _uniform(a: Expr, b: Expr, drawn_as: DType) -> Expr:
    dtype, precision = drawn_as.computed, PRECISION[drawn_as]
    last, spare = (a, 32 - precision) if precision < 32 else (b, 64 - precision)
    lowest = _times(_signed(apply("shr", last, _word(spare)), dtype), 2.0**-precision)
    return lowest if last is a else apply("add", _times(cast(a, dtype), 2.0**-32), lowest)


def _normal(a: Expr, b: Expr, dtype: DType) -> Expr:
    """u comes from its signed distance to 0 or 1, so that what rounding takes from it can be put back in its log."""
    zero, half = constant(0, dtype), constant(0.5, dtype)
    distance = _times(apply("add", _signed(a, dtype), half), 2.0**-32)
    end = Where(dtype, apply("lt", distance, zero), constant(1, dtype), zero)
    u = apply("add", end, distance)
    logarithm = apply("log", u)
    if dtype is DType.float32:
        logarithm = apply("add", logarithm, apply("sub", distance, apply("sub", u, end)))
    angle = _times(apply("add", _signed(b, dtype), half), math.pi * 2.0**-32)
    return apply("mul", apply("sqrt", _times(logarithm, -2)), apply("sin", angle))


def _word(value: int) -> Expr:
    return constant(value, DType.uint32)


def _signed(word: Expr, dtype: DType) -> Expr:
    return cast(cast(word, DType.int32), dtype)


def _times(value: Expr, factor: float) -> Expr:
    return apply("mul", value, constant(factor, value.dtype))
