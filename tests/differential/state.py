"""What is certain about a loop's state. It is fixed before the body is written, and every change is made to keep to it.

An element is a value that was assigned, plus what has been added since. Each of the two has its own allowance.
"""

import math
from dataclasses import dataclass, replace

from tests.differential import functions, terms
from tests.differential.terms import ANYTHING, bounded, multiply, number, require

_GRAIN = 3  # of exact floats, unless they start finer
_FINEST_GRAIN = 6
_LEAST_SIZE = 4
_ROUNDINGS = 64  # of float32, in the error of an assigned value that is not exact
_ADDED = {"exact": (500, 0), "rounded": (8, 4e-4)}  # the size and the error of all that is added to an element
_MOST_HALVINGS = 10


@dataclass(eq=False)
class Allowance:
    size: float = 0
    error: float = 0
    added: float = 0
    added_error: float = 0
    outer_runs: int = 1  # the steps of the loops in which the tensor starts afresh


def carried(draft, tensor, kind):
    """The tensor as state, which the body promotes to `kind`."""
    start = tensor.element
    if kind in ("bool", "int"):
        lo, hi = (0, 1) if kind == "bool" else (-ANYTHING, ANYTHING)
        return replace(tensor, element=replace(start, lo=lo, hi=hi), allowance=Allowance())
    require(start.size <= terms.SMALL and (kind == "float" or not start.special))
    can_be_exact = kind == "float" and not (draft.differentiable or start.error) and start.grain <= _FINEST_GRAIN
    is_exact = can_be_exact and draft.choose.chance(0.6)
    size = max(math.ceil(start.size), _LEAST_SIZE)
    error = 0 if is_exact else max(start.error, _ROUNDINGS * terms.epsilon("float32") * size)
    added, added_error = _ADDED["exact" if is_exact else "rounded"] if draft.choose.chance(0.4) else (0, 0)
    element = replace(
        start,
        dtype=start.dtype if start.kind == kind else terms.DTYPES[kind][draft.differentiable],
        lo=-size - added,
        hi=size + added,
        grain=max(start.grain, _GRAIN) if is_exact else 0,
        error=error + added_error,
        nan=kind == "float" and (start.special or bool(draft.specials)),
    )
    return replace(tensor, element=element, allowance=Allowance(size, error, added, added_error, draft.runs))


def assignable(draft, tensor, value):
    """`value`, changed if need be so that it may replace an element."""
    return _confined(draft, tensor.element, value, tensor.allowance.size, tensor.allowance.error)


def addable(draft, tensor, value, count):
    """`value`, changed if need be so that each step may add `count` such values to an element."""
    element, allowance = tensor.element, tensor.allowance
    if element.kind == "int":
        return value
    count = max(count, 1) * draft.runs // allowance.outer_runs
    drift = count * terms.epsilon(element.dtype) * element.size if element.error else 0
    size, error = allowance.added / 2 / count, (allowance.added_error / 2 - drift) / count
    require(error > 0 if element.error else (size := math.floor(size)))
    value = _confined(draft, element, value, size, error)
    allowance.added -= count * value.size
    allowance.added_error -= count * value.error + drift
    return value


def _confined(draft, element, value, size, error):
    if element.kind in ("bool", "int"):
        return value
    require((element.nan or not value.special) and (element.infinite_factor or not value.infinite_factor))
    if value.inf and not element.inf:
        value = terms.clamp(value, -4.0, 4.0)
    value = _scaled(draft, value, size, error) if error else _exact(draft, value, size, element.grain)
    require(value.size <= size and value.error <= error)
    return value


def _exact(draft, value, size, grain):
    require(not value.error)
    if value.grain > grain:
        value = bounded(f"(floor({value} * {2**grain}) / {2**grain})", value, value.lo - 1, value.hi, grain=grain)
    if value.size <= size:
        return value
    if value.inf or draft.choose.chance(0.4):
        return terms.clamp(value, -float(size), float(size))
    return bounded(f"({value} % {size})", value, 0, size)


def _scaled(draft, value, size, error):
    """A step that shrinks errors keeps them bounded, however many there are."""
    if value.kind == "float" and value.size > size and draft.choose.chance(0.3):
        value = functions.smooth("tanh", value)
    if value.size <= size and value.error <= error:
        return value
    halvings = math.ceil(math.log2(1.1 * max(value.size / size, value.error / error)))
    require(halvings <= _MOST_HALVINGS)
    return multiply(value, number(2.0**-halvings))
