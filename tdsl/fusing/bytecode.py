"""What the code of a traced function says about the names that it uses."""

import dis
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType

from tdsl.support.records import record

_LOADS = ("LOAD_GLOBAL", "LOAD_DEREF")
_GENERATOR_MAKERS = ("default_rng", "RandomState", "Random", "SystemRandom")


@record
class Names:
    """Those of a function, and of the functions inside it."""

    globals: frozenset[str]
    mentioned: frozenset[str]  # attributes too
    counted: frozenset[str]  # the variables in statements such as `calls += 1`
    read: frozenset[str]  # those that it reads in any other way
    makes_unseeded_generator: bool


@lru_cache(maxsize=1024)
def names_in(code: CodeType) -> Names:
    codes = list(_with_inner(code))
    steps = [
        step for each in codes for step in dis.get_instructions(each) if step.opname not in ("PUSH_NULL", "PRECALL")
    ]
    counts = {
        id(load)
        for load, change, store in zip(steps, steps[2:], steps[3:])
        if change.argrepr == "+=" and store.opname.startswith("STORE") and store.argval == load.argval
    }
    loads = [step for step in steps if step.opname in _LOADS]
    return Names(
        frozenset(step.argval for step in loads if step.opname == "LOAD_GLOBAL"),
        frozenset(name for each in codes for name in each.co_names),
        frozenset(step.argval for step in loads if id(step) in counts),
        frozenset(step.argval for step in loads if id(step) not in counts),
        any(
            load.argval in _GENERATOR_MAKERS for load, call in pairwise(steps) if (call.opname, call.arg) == ("CALL", 0)
        ),
    )


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)
