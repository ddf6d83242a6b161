"""Splits from each reader of a long recurrence the part that can march with it: a *tap*."""

from dataclasses import replace

from tdsl.ir.analysis.facts import Site, is_plain, is_risky, reads, root_sites
from tdsl.ir.analysis.linear import ZERO, apply, plus
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DOUBLE
from tdsl.ir.index import (
    Boundary,
    Candidate,
    Define,
    Expr,
    PartialState,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Step,
    cast,
    read,
)
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.folding.marches import Marcher, find_marches, rank, reuses, statements_in

_Tapped = tuple[Expr, list[Statement]]  # an expression that reads taps in place of tables, and those taps


def tap_recurrences(program: Program, *, in_blocks: bool) -> Program:
    """What picks a step, or is smaller than one, is stored. A reduction over the steps becomes a scan.

    y = sum_p d[p,n[p]]       becomes   t0[p] = d[p,n[p]]; y = sum_p t0[p]
    y = max_{i,j} h[i,j]      becomes   t0[i] = max_j h[i,j]; t1[i] = max(pad(t1[i-1], -inf), t0[i]); y = t1[-1]
    """
    builder = Builder.beside(program)

    def tap(statement: Statement, marcher: Marcher) -> list[Statement]:
        return _Tapper(statement, marcher, builder).statements()

    parts = find_marches(program.statements, in_blocks=in_blocks, tap=tap)
    return replace(program, body=tuple(statements_in(parts)))


class _Tapper:
    def __init__(self, statement: Statement, marcher: Marcher, builder: Builder) -> None:
        self._statement = statement
        self._marcher = marcher
        self._builder = builder
        self._tables = marcher.tables
        self._done: dict[tuple[Expr, Site], _Tapped | None] = {}

    def statements(self) -> list[Statement]:
        value, site = root_sites(self._statement)[0]
        if not (self._table_reads(value) and (found := self._visit(value, site))):
            return []
        return [*{each.target: each for each in found[1]}.values(), replace(self._statement, value=found[0])]

    def _table_reads(self, expr: Expr) -> list[Read]:
        return [each for each in reads(expr) if each.tensor in self._tables]

    def _visit(self, expr: Expr, site: Site) -> _Tapped | None:
        if not self._table_reads(expr):
            return expr, []
        if (expr, site) not in self._done:
            may_move = self._may_move(expr, site)
            found = self._scan(expr, site) if may_move and isinstance(expr, Reduce) else None
            self._done[expr, site] = (
                found or self._inside(expr, site) or (self._stored(expr, site) if may_move else None)
            )
        return self._done[expr, site]

    def _may_move(self, expr: Expr, site: Site) -> bool:
        if isinstance(expr, Boundary | PartialState | Candidate) or (is_risky(expr) and not site.always_reached):
            return False
        reads_itself = any(each.tensor == self._statement.target for each in reads(expr))
        return all(map(is_plain, site.loops_of(expr))) and not reads_itself

    def _inside(self, expr: Expr, site: Site) -> _Tapped | None:
        if isinstance(expr, Read) and expr.tensor in self._tables:
            return None
        found = list(filter(None, map(self._visit, expr.children, site.of_children(expr))))
        if len(found) < len(expr.children):
            return None
        return expr.with_children(tuple(each for each, _ in found)), [tap for _, taps in found for tap in taps]

    def _stored(self, expr: Expr, site: Site) -> _Tapped | None:
        tap, element = self._builder.hoisted(self._in_table_order(site.loops_of(expr), expr), expr, self._statement)
        stage = self._marcher.consumer(tap)
        is_smaller = stage and (not stage.clock or rank(tap) < rank(self._marcher.root))
        return (element, [tap]) if is_smaller else None

    def _scan(self, expr: Reduce, site: Site) -> _Tapped | None:
        """The axes that threads share stay out of the scan. A float32 sum is scanned in float64, to stay accurate."""
        row, element = REDUCERS[expr.op], self._table_reads(expr)[0]
        clock = self._marcher.stages[element.tensor].clock
        along = [r for r in expr.ranges if clock and r.index in element.subscripts[clock.axis].free]
        shared = {element.subscripts[self._marcher.axis_in(element.tensor, axis)] for axis in self._marcher.axes}
        apart = tuple(r for r in expr.ranges if r.index in shared and r not in along)
        if not (clock and row.combine) or expr.in_order or len(along) != 1 or not all(map(is_plain, [*along, *apart])):
            return None
        inner = tuple(r for r in expr.ranges if r not in (*along, *apart))
        term = replace(expr, ranges=inner) if inner else expr.body
        axes = self._in_table_order((*site.loops_of(expr), *along, *apart), term)
        tap, stored = self._builder.hoisted(axes, term, self._statement)
        stage, axis = self._marcher.consumer(tap), axes.index(along[0])
        if not (stage and stage.clock and stage.clock.axis == axis) or reuses(tap, self._table_reads(tap.value)):
            return None
        # In a statement of its own, a term keeps its vectors and register tiles along the steps.
        taps = [] if isinstance(term, Read) else [tap]
        wide = DOUBLE.get(expr.dtype, expr.dtype) if expr.op == "sum" else expr.dtype
        scan, total = self._builder.hoisted(axes, cast(stored if taps else term, wide), self._statement)
        step = Step(scan.ranges[axis].index, backwards=clock.direction < 0)
        earlier = read(scan.target, _with(scan.subscripts, axis, plus(step.index, -clock.direction)))
        earlier = replace(earlier, unproven=frozenset({axis}), fill=row.identity(wide))
        scan = replace(scan, value=apply(row.combine, earlier, scan.value), steps=(step,))
        last = ZERO if step.backwards else plus(along[0].stop, -1)
        final, value = self._last(total, axis, last, axes)
        return cast(Reduce(wide, expr.op, apart, value) if apart else value, expr.dtype), [*taps, scan, final]

    def _last(self, total: Read, axis: int, position: Expr, axes: tuple[Range, ...]) -> tuple[Define, Read]:
        element = replace(total, subscripts=_with(total.subscripts, axis, position))
        return self._builder.hoisted((*axes[:axis], *axes[axis + 1 :]), element, self._statement)

    def _in_table_order(self, axes: tuple[Range, ...], value: Expr) -> tuple[Range, ...]:
        subscripts = self._table_reads(value)[0].subscripts
        places = {index: axis for axis, subscript in enumerate(subscripts) for index in subscript.free}
        return tuple(sorted(axes, key=lambda r: places.get(r.index, len(subscripts))))


def _with(subscripts: tuple[Expr, ...], axis: int, subscript: Expr) -> tuple[Expr, ...]:
    return (*subscripts[:axis], subscript, *subscripts[axis + 1 :])
