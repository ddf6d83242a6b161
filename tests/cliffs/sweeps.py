"""The pairs of neighbouring calls that are compared. Each sweep starts from a call, and changes one thing."""

from itertools import pairwise

from tdsl.ir.analysis.signature import LONG, NARROW, SHORT, TINY
from tests.cliffs.comparing import cliff_between

# Both sides of each boundary between classes, and lengths within the wide classes, where work may grow too quickly.
LENGTHS = (*range(1, TINY + 2), SHORT, SHORT + 1, NARROW, NARROW + 1, 256, LONG, LONG + 1, 8 * (LONG + 1))
LAYOUTS = {"reversed": 1, "strided": 1, "padded": 2, "fortran": 2, "broadcast": 2, "permuted": 3}  # and the least rank

_BUDGET = 200_000  # vector operations as written: far above the fixed costs, and interpreted in milliseconds
_MOST = 10 * _BUDGET
_MOST_IF_NAIVE = 500 * _BUDGET  # about a second, which is spent only where there is a cliff


def sizes(call, name):
    for short, long in pairwise(LENGTHS):
        if larger := affordable(call.resized(**{name: long}), keep=name):
            yield larger.resized(**{name: short}), larger
            if long == LONG + 1:
                yield larger, larger.but(as_if_vast=True)


def spellings(call):
    if call := affordable(call):
        yield from ((call, call.but(spelling=each)) for each in call.written if each != call.spelling)


def layouts(call):
    if call := affordable(call):
        rank = call.arrays[call.laid_out].ndim
        yield from ((call, call.but(layout=each)) for each, least in LAYOUTS.items() if rank >= least)


def precisions(call):
    if call := affordable(call):
        yield call, call.but(floats="float64")


def gradient(call):
    if call := affordable(call):
        yield call.but(backward=False), call.but(backward=True)


def every_sweep(call):
    """By their names."""
    found = {f"size {name}": sizes(call, name) for name in call.sizes}
    found |= {"spellings": spellings(call), "layouts": layouts(call), "precisions": precisions(call)}
    return found | ({"gradient": gradient(call)} if call.backward else {})


def cliffs(pairs):
    return (cliff for pair in pairs if (cliff := cliff_between(*pair)))


def affordable(call, keep=None):
    """The call with its other long sizes cut until it is quick to run, or None if that cannot be done."""
    while (work := _as_written(call, max)) > _BUDGET:
        long = {name: size for name, size in call.sizes.items() if name != keep and size > SHORT + 1}
        if not long:
            return call if is_affordable(call) else None
        name = max(long, key=long.get)
        call = call.resized(**{name: max(long[name] // (4 if work > 4 * _BUDGET else 2), SHORT + 1)})
    return call


def is_affordable(call):
    return _as_written(call, min) <= _MOST and _as_written(call, max) <= _MOST_IF_NAIVE


def _as_written(call, pick):
    """The work of the spelling that is picked, and the vectors of the inputs."""
    elements = call.but(backward=True).gradient_vectors
    return elements + pick(bounds.most for bounds in call.written.values())
