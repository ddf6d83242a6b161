"""Decides which short lengths are worth a variant of their own.

Compiling a length in pays where it shapes the inner loops: a pixel's colours, a window, the rows of a product. It does
not where a nest only streams through memory, along a long axis that lies inside it. So the batch and the sequence of
out[b,e] = sum_s h[b,s,e]*m[b,s] need two classes each. The choice follows from the call alone, and so do the bits.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from tdsl.lang.ir import Define, Expr, Index, Range, Read, Reduce, Statement, Tensor, read, walk
from tdsl.lang.limits import deep_stack
from tdsl.passes.algebra import ZERO
from tdsl.passes.signature import LONG, SHORT, TINY, Layout, Signature, SizeClass, unknowns
from tdsl.records import record


@record
class _Nest:
    ranges: tuple[Range, ...]
    accesses: tuple[Read, ...]  # those that stand in no deeper reduction
    results: frozenset[Index]  # the statement's own indices

    @property
    def lengths(self) -> frozenset[Expr]:
        return frozenset(r.stop for r in self.ranges)


@lru_cache(maxsize=4096)
@deep_stack()
def with_fewer_classes(signature: Signature) -> tuple[SizeClass, ...]:
    """A class for each of the program's lengths, which holds the signature's own."""
    sizes = dict(zip(unknowns(signature.program)[0], signature.sizes, strict=True))
    survey = _Survey(signature, dict(sizes.items()))
    return tuple(survey.widened(size, own) for size, own in sizes.items())


class _Survey:
    def __init__(self, signature: Signature, classes: dict[Expr, SizeClass]) -> None:
        program = signature.program
        self._classes = classes
        self._layouts: dict[str, Layout | None] = {x.name: each for x, each in zip(program.inputs, signature.inputs)}
        self._layouts |= {result.tensor.name: each for result, each in zip(program.results, signature.results)}
        self._kept: set[Expr] = set()
        self._roles: dict[Expr, set[bool]] = defaultdict(set)  # whether a long nest reduces over it
        nests = [nest for statement in program.statements for nest in self._statement(statement)]
        volumes = {nest.lengths for nest in nests}
        minor = {each for each in volumes if self._is_minor(each, volumes)}
        for nest in nests:
            if nest.lengths not in minor or len(nest.lengths) < len(nest.ranges):
                self._nest(nest)

    def widened(self, size: Expr, own: SizeClass) -> SizeClass:
        least, most = own
        if most == 0 or most > SHORT or size in self._kept or not self._roles[size]:
            return own if least == most else (1, most)
        if self._roles[size] == {True}:
            return 1, SHORT
        # With so few results, threads must share something else.
        return (1, TINY) if most <= TINY else (1, SHORT if True in self._roles[size] else LONG)

    def _statement(self, statement: Statement) -> Iterator[_Nest]:
        """Notes the lengths that it does more with than walk along axes."""
        place = read(statement.target, statement.subscripts)
        nodes = list(walk(place, statement.value))
        ranges = {r.index: r for r in statement.ranges}
        ranges |= {r.index: r for node in nodes if isinstance(node, Reduce) for r in node.ranges}
        if not isinstance(statement, Define) or statement.steps:
            self._kept |= {r.stop for r in ranges.values()}
        self._kept |= {r.stop for r in ranges.values() if r.start != ZERO}
        for node in nodes:
            if isinstance(node, Read):
                stops = [ranges[s].stop if isinstance(s, Index) else None for s in node.subscripts]
                self._kept |= {length for length, stop in zip(node.tensor.shape, stops) if length != stop}
            else:  # an index that is computed with, as in a window or a mask
                self._kept |= {ranges[child].stop for child in node.children if isinstance(child, Index)}
        return _nests(statement.ranges, [place, statement.value], ranges)

    def _is_minor(self, lengths: frozenset[Expr], others: set[frozenset[Expr]]) -> bool:
        """Whether a nest over these has too little work to matter, in itself or beside one with another long axis."""

        def any_long(some: frozenset[Expr]) -> bool:
            return any(self._most(length) > SHORT for length in some)

        return not any_long(lengths) or any(lengths < other and any_long(other - lengths) for other in others)

    def _nest(self, nest: _Nest) -> None:
        indices = {r.index for r in nest.ranges}
        streamed = [each for each in nest.accesses if each.free >= indices]
        # Two tiny axes may be merged into one, which would not be known to be tiny.
        tiny_results = [r for r in nest.ranges if r.index in nest.results and self._most(r.stop) <= TINY]
        for span in nest.ranges:
            self._roles[span.stop].add(span.index not in nest.results)
            is_outer = streamed and all(self._has_long_axis_inside(each, span.index) for each in streamed)
            if not is_outer or (span in tiny_results and len(tiny_results) > 1):
                self._kept.add(span.stop)

    def _has_long_axis_inside(self, access: Read, index: Index) -> bool:
        order = self._order(access.tensor)
        depths = [depth for depth, axis in enumerate(order) if access.subscripts[axis] == index]
        return bool(depths) and any(self._most(access.tensor.shape[axis]) > SHORT for axis in order[depths[-1] + 1 :])

    def _order(self, tensor: Tensor) -> tuple[int, ...]:
        layout = self._layouts.get(tensor.name)
        return tuple(a for a in layout.order if a not in layout.repeated) if layout else tuple(range(len(tensor.shape)))

    def _most(self, length: Expr) -> int:
        """A bound that depends on data or on an index counts as long."""
        return self._classes[length][1] if length in self._classes else getattr(length, "value", LONG)


def _nests(ranges: tuple[Range, ...], roots: list[Expr], known: dict[Index, Range]) -> Iterator[_Nest]:
    pending, done, results = [(ranges, roots)], set(), frozenset(r.index for r in ranges)
    while pending:
        ranges, roots = pending.pop()
        accesses, seen = [], set()
        while roots:
            expr = roots.pop()
            if isinstance(expr, Reduce) and expr not in done:
                done.add(expr)
                pending.append(((*(known[index] for index in expr.free), *expr.ranges), list(expr.children)))
            elif not isinstance(expr, Reduce) and expr not in seen:
                seen.add(expr)
                accesses += [expr] if isinstance(expr, Read) else []
                roots += expr.children
        yield _Nest(ranges, tuple(accesses), results)
