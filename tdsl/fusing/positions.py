"""A position along an axis as several digits, so that axes which an op merges keep their own indices in the program.

A sum over the last axis of `x[i,j,k]` is defined on rows, as `y[o] = sum_k x[o,k]`. There `o` has the two digits `i`
and `j`, and so the spliced statement is `y[i,j] = sum_k x[i,j,k]`, with no division.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tdsl.fusing.polynomials import ONE, Lengths, Polynomial, product
from tdsl.ir.analysis.linear import ZERO, apply, plus, times
from tdsl.ir.index import Expr


class Digit(NamedTuple):
    value: Expr
    length: Polynomial


Position = tuple[Digit, ...]  # in row-major order. On an axis of length 1 it may have no digits.
Spelling = Callable[[Polynomial], Expr]


def flat(position: Sequence[Digit], spelled: Spelling) -> Expr:
    """The position as one subscript."""
    if not position:
        return ZERO
    total = position[0].value
    for digit in position[1:]:
        total = plus(times(total, spelled(digit.length)), digit.value)
    return total


def regrouped(digits: Sequence[Digit], lengths: Lengths, spelled: Spelling) -> list[Position]:
    """The same row-major offset, as a position along each of `lengths`. A digit is divided only where it must be."""
    pending = [digit for digit in digits if digit.length != ONE]
    last = max([axis for axis, length in enumerate(lengths) if length != ONE], default=-1)
    positions: list[Position] = []
    for axis, rest in enumerate(lengths):
        taken: list[Digit] = []
        if axis == last:
            taken, pending = pending, []
        while pending and rest != ONE:
            value, length = pending[0]
            if (quotient := rest.divided_by(length)) is not None:
                taken.append(pending.pop(0))
                rest = quotient
            elif (inner := length.divided_by(rest)) is None and len(pending) > 1:
                pending[:2] = [Digit(flat(pending[:2], spelled), length * pending[1].length)]
            else:
                inner = inner or product(lengths[axis + 1 :])
                taken.append(Digit(apply("floordiv", value, spelled(inner)), rest))
                pending[0], rest = Digit(apply("mod", value, spelled(inner)), inner), ONE
        positions.append(tuple(taken))
    return positions
