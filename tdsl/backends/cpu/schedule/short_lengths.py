"""Decides which short lengths get a compiled variant of their own, and widens the size class of the others.

Specialising on a length pays where it shapes the inner loops: a pixel's colours, a window, the rows of a product. It
does not where a nest only streams through memory along a long axis inside it, and its steps share no work. So the
batch and the sequence of out[b,e] = sum_s h[b,s,e]*m[b,s] need only two classes each.

The rows of a tall matrix get a class for 16 to 31 too, since their remainders and folds outweigh their whole vectors.
Those of a product get one for up to 127, where copying its other operand would take much of the time.

The choice depends on the call alone, never on earlier calls, so a call always gives the same bits.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial, reduce

from tdsl.ir.analysis.facts import expressions, is_from_zero
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.analysis.signature import (
    FEW,
    LONG,
    NARROW,
    SHORT,
    TINY,
    Layout,
    Signature,
    SizeClass,
    element_count,
    unknowns,
)
from tdsl.ir.binding import Binding
from tdsl.ir.index import Define, Expr, Index, Range, Read, Reduce, Statement, Tensor, integer, read, walk
from tdsl.ir.limits import deep_stack
from tdsl.support.records import record

_TALL = 512  # rows
_MUCH_LARGER = 4  # times


@record
class _LoopBody:
    """The body of a statement or of a reduction, with the loops around it that it depends on."""

    ranges: tuple[Range, ...]
    values: tuple[Expr, ...]  # its nodes outside deeper reductions, except subscripts that are bare indices
    results: frozenset[Index]  # the statement's own indices
    last: Index | None  # of those

    @property
    def lengths(self) -> frozenset[Expr]:
        return frozenset(r.stop for r in self.ranges)


def variant_classes(binding: Binding, signature: Signature) -> tuple[tuple[SizeClass, ...], list[Expr]]:
    """A class for each of the program's lengths, and the conditions for another call of `signature` to get the same."""
    widened, tests = _analysed(signature)
    classes, conditions = list(widened), []
    for position, limit, condition in tests:
        if holds := binding.value(condition):
            classes[position] = (1, limit)
        conditions.append(condition if holds else apply("not", condition))
    return tuple(classes), conditions


@lru_cache(maxsize=4096)
@deep_stack()
def _analysed(signature: Signature) -> tuple[tuple[SizeClass, ...], list[tuple[int, int, Expr]]]:
    """Classes that contain the signature's own, and some positions with a lower limit and the condition for it."""
    sizes: dict[Expr, SizeClass] = dict(zip(unknowns(signature.program)[0], signature.sizes, strict=True))
    uses = _LengthUses(signature, sizes)
    limits = {FEW: uses.few_if, NARROW: uses.narrow_if}
    tests = [
        (n, limit, found[size]) for limit, found in limits.items() for n, size in enumerate(sizes) if size in found
    ]
    return tuple(uses.widened(size, own) for size, own in sizes.items()), tests


class _LengthUses:
    """What each length of a program is used for."""

    def __init__(self, signature: Signature, classes: dict[Expr, SizeClass]) -> None:
        program = signature.program
        self._classes = classes
        self._layouts: dict[str, Layout | None] = {x.name: each for x, each in zip(program.inputs, signature.inputs)}
        self._layouts |= {result.tensor.name: each for result, each in zip(program.results, signature.results)}
        self._kept: set[Expr] = set()  # the lengths that keep their own class
        self._reduced: dict[Expr, set[bool]] = defaultdict(set)  # for each major nest, whether it reduces over it
        nests = [nest for statement in program.statements for nest in self._statement(statement)]
        minor = self._minor({nest.lengths for nest in nests})
        for nest in nests:
            self._keep_what_shares_work(nest)
            if nest.lengths not in minor or len(nest.lengths) < len(nest.ranges):
                self._keep_inner_lengths(nest)
        self.narrow_if = self._narrow_rows(nests)
        self.few_if = self._few_rows(nests)

    def widened(self, size: Expr, own: SizeClass) -> SizeClass:
        least, most = own
        if most == 0 or most > SHORT or size in self._kept or not self._reduced[size]:
            return own if least == most else (1, most)
        if self._reduced[size] == {True}:
            return 1, SHORT
        # With so few results, threads must divide a reduction instead, which takes other code.
        return (1, TINY) if most <= TINY else (1, SHORT if True in self._reduced[size] else LONG)

    def _statement(self, statement: Statement) -> Iterator[_LoopBody]:
        """Its loop bodies. A length keeps its class if its index does more than subscript a whole axis."""
        place = read(statement.target, statement.subscripts)
        nodes = list(walk(place, *expressions(statement)))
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
        return _loop_bodies(statement.ranges, [place, statement.value], ranges)

    def _minor(self, volumes: set[frozenset[Expr]]) -> set[frozenset[Expr]]:
        """The nests, by their lengths, whose work is too little to matter: in itself, or beside a longer nest."""
        containing = defaultdict(list)
        for volume in volumes:
            for length in volume:
                containing[length].append(volume)

        def any_long(lengths: frozenset[Expr]) -> bool:
            return any(self._most(length) > SHORT for length in lengths)

        def is_outweighed(volume: frozenset[Expr]) -> bool:
            others = min((containing[length] for length in volume), key=len)
            return any(volume < other and any_long(other - volume) for other in others)

        return {volume for volume in volumes if not any_long(volume) or is_outweighed(volume)}

    def _keep_what_shares_work(self, nest: _LoopBody) -> None:
        """The steps of a tiny loop, once unrolled, share values: the four i of sum_k a[i,k]*b[k] share b[k]."""
        long = {r.index for r in nest.ranges if self._most(r.stop) > SHORT}
        uses = {each.free for each in nest.values if each.free & long}
        tiny = [r for r in nest.ranges if self._most(r.stop) <= TINY]
        self._kept |= {r.stop for r in tiny if any(r.index not in free for free in uses)}

    def _keep_inner_lengths(self, nest: _LoopBody) -> None:
        """Those with no long axis inside them in memory, such as the colours of x[i,j,c]."""
        indices = {r.index for r in nest.ranges}
        streamed = [each for each in nest.values if isinstance(each, Read) and each.free >= indices]
        # Only an outermost one is harmless: two may be merged into one that is not known to be tiny.
        tiny_results = [r for r in nest.ranges if r.index in nest.results and self._most(r.stop) <= TINY]
        for span in nest.ranges:
            self._reduced[span.stop].add(span.index not in nest.results)
            sides = [self._long_sides(each, span.index) for each in streamed]
            is_outer = sides and all(inside for _, inside in sides)
            is_alone = len(tiny_results) == 1 and not any(outside for outside, _ in sides)
            if not is_outer or (span in tiny_results and not is_alone):
                self._kept.add(span.stop)

    def _narrow_rows(self, nests: list[_LoopBody]) -> dict[Expr, Expr]:
        """For each long length, when it and all the axes inside it are narrow, and some array has many such rows.

        So in h[b,s,e]*m[b,s], that of s can be only where that of e is.
        """
        heights: dict[Expr, list[Expr]] = defaultdict(list)
        widths: dict[Expr, list[Expr]] = defaultdict(list)
        for tensor in dict.fromkeys(each.tensor for nest in nests for each in nest.values if isinstance(each, Read)):
            long = [tensor.shape[axis] for axis in self._order(tensor) if self._most(tensor.shape[axis]) > SHORT]
            for n in range(1, len(long) if tensor.name in self._layouts else 0):
                heights[long[n]].append(element_count(tuple(long[:n])))
                widths[long[n]] += long[n:]

        def greatest(lengths: list[Expr]) -> Expr:
            return reduce(partial(apply, "max"), dict.fromkeys(lengths))

        return {
            length: apply(
                "bitand",
                apply("le", greatest(widths[length]), integer(NARROW)),
                apply("ge", greatest(heights[length]), integer(_TALL)),
            )
            for length in heights
            if length in self._classes and self._most(length) == LONG
        }

    def _few_rows(self, nests: list[_LoopBody]) -> dict[Expr, Expr]:
        """For the s of y[b,s,o] = sum_e x[b,s,e]*w[o,e]: when b and s have few values together, and o has far more."""
        found: dict[Expr, Expr] = {}
        for nest in nests:
            results = [r for r in nest.ranges if r.index in nest.results]
            for shared in (each for each in nest.values if isinstance(each, Read) and each.free - nest.results):
                rows = [r for r in results if r.index not in shared.free]
                is_fixed = rows and all(map(is_from_zero, results))
                if is_fixed and nest.last in shared.free and all(isinstance(s, Index) for s in shared.subscripts):
                    count = element_count(tuple(r.stop for r in rows))
                    columns = element_count(tuple(r.stop for r in results if r not in rows))
                    limit = apply("min", apply("floordiv", columns, integer(_MUCH_LARGER)), integer(FEW))
                    for length in (r.stop for r in rows if r.stop in self._classes and self._most(r.stop) == LONG):
                        is_few = apply("le", count, limit)
                        found[length] = apply("bitor", found[length], is_few) if length in found else is_few
        return found

    def _long_sides(self, access: Read, index: Index) -> tuple[bool, bool]:
        """Whether a long axis lies outside that of `index` in memory, and whether one lies inside it."""
        order = self._order(access.tensor)
        is_long = [self._most(access.tensor.shape[axis]) > SHORT for axis in order]
        depth = max([n for n, axis in enumerate(order) if access.subscripts[axis] == index], default=len(order))
        return any(is_long[:depth]), any(is_long[depth + 1 :])

    def _order(self, tensor: Tensor) -> tuple[int, ...]:
        layout = self._layouts.get(tensor.name)
        return tuple(a for a in layout.order if a not in layout.repeated) if layout else tuple(range(len(tensor.shape)))

    def _most(self, length: Expr) -> int:
        """A bound that depends on data or on an index counts as long."""
        return self._classes[length][1] if length in self._classes else getattr(length, "value", LONG)


def _loop_bodies(ranges: tuple[Range, ...], roots: list[Expr], known: dict[Index, Range]) -> Iterator[_LoopBody]:
    pending, done, results = [(ranges, roots)], set(), frozenset(r.index for r in ranges)
    last = ranges[-1].index if ranges else None
    while pending:
        ranges, roots = pending.pop()
        values: dict[Expr, None] = {}
        while roots:
            if (expr := roots.pop()) in values:
                continue
            values[expr] = None
            if not isinstance(expr, Reduce):
                roots += [each for each in expr.children if not (isinstance(expr, Read) and isinstance(each, Index))]
            elif expr not in done:
                done.add(expr)
                pending.append(((*(known[index] for index in expr.free), *expr.ranges), list(expr.children)))
        yield _LoopBody(ranges, tuple(values), results, last)
