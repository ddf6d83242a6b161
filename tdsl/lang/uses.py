"""How a text subscripts its inputs, before any ranks are known, so that named dimensions can be put in order."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import field

from tdsl.ir.index import walk
from tdsl.lang.terms import Access, Assertion, AxisLength, Block, Dots, ResolvedLoop, Script, Symbol, Term, Var
from tdsl.support.records import record

Spelling = tuple[frozenset[str] | None, ...]  # the names of the indices in each subscript of a read; None for `...`


@record
class Uses:
    spellings: dict[str, list[Spelling]] = field(default_factory=dict)
    broadcast: list[list[str]] = field(default_factory=list)  # inputs whose `...` meet, and may gain or swap axes


def uses_in(script: Script) -> Uses:
    terms = list(walk(*_terms_in(script.body)))
    accesses = [term for term in terms if isinstance(term, Access)]
    spellings: dict[Symbol, list[Spelling]] = {array: [] for array in script.inputs.values()}
    for access in accesses:
        spellings.get(access.array, []).append(tuple(map(_names_in, access.subscripts)))

    versions = _joined(_versions_in(script.body))
    margins: dict[Hashable, set[tuple[int, int] | None]] = {}
    for access in accesses:
        margins.setdefault(versions.get(access.array, access.array), set()).add(_margins(access))
    # `p[...]` takes in an axis that `p[...,i]` names, and `shape(p,0)` goes by position.
    by_position = {tensor for tensor, found in margins.items() if len(found) > 1}
    for length in (term for term in terms if isinstance(term, AxisLength)):
        tensor = versions.get(length.array, length.array)
        if any(each and not -each[1] <= length.axis < each[0] for each in margins.get(tensor, ())):
            by_position.add(tensor)

    met = _joined((versions.get(each.array, each.array), each.dots) for each in accesses if each.dots)
    fixed = {met.get(tensor) for tensor in by_position}
    groups: dict[Hashable, list[str]] = {}
    for name, array in script.inputs.items():
        if (group := met.get(versions.get(array, array))) and group not in fixed:
            groups.setdefault(group, []).append(name)
    return Uses({name: spellings[array] for name, array in script.inputs.items()}, list(groups.values()))


def _terms_in(block: Block) -> Iterator[Term]:
    for line in block:
        if isinstance(line, ResolvedLoop):
            yield from line.counter.limits
            yield from _terms_in((*line.before_test, *filter(None, [line.test]), *line.body))
        else:
            yield from [line.condition] if isinstance(line, Assertion) else line.terms


def _versions_in(block: Block) -> Iterator[tuple[Symbol, Symbol]]:
    """Pairs that are one tensor, before and after a change."""
    for line in block:
        if isinstance(line, ResolvedLoop):
            yield from ((each.initial, later) for each in line.carried for later in (each.current, each.final))
            yield from _versions_in((*line.before_test, *line.body))
        elif not isinstance(line, Assertion):
            yield line.target.array, line.result


def _names_in(subscript: Term) -> frozenset[str] | None:
    """The indices in a gather's positions say nothing of its axis."""
    if isinstance(subscript, Dots):
        return None
    parts = list(walk(subscript))
    reads = [part for part in parts if isinstance(part, Access)]
    if any(each.subscripts for each in reads):
        return frozenset()
    counters = [each.label for each in reads if each.array.counter]
    return frozenset([*counters, *[part.name for part in parts if isinstance(part, Var)]])


def _margins(access: Access) -> tuple[int, int] | None:
    """How many subscripts stand before and after its `...`."""
    if not access.dots:
        return None
    before = access.subscripts.index(access.dots)
    return before, access.written - before


def _joined(pairs: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, Hashable]:
    """For each of them, one of those that the pairs connect it with, which is the same for all of those."""
    groups: dict[Hashable, list[Hashable]] = {}
    for pair in pairs:
        smaller, larger = sorted((groups.setdefault(each, [each]) for each in pair), key=len)
        if smaller is not larger:
            larger += smaller
            groups |= dict.fromkeys(smaller, larger)
    return {each: group[0] for each, group in groups.items()}
