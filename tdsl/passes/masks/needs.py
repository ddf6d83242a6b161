"""Finds the region in which each intermediate is read. Outside it, its elements may hold anything."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import has_read, is_plain, is_risky, root_sites
from tdsl.ir.analysis.linear import apply, linear, place_at
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.constants import constant
from tdsl.ir.index import (
    FALSE,
    TRUE,
    Apply,
    Cast,
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    Where,
)
from tdsl.ir.regions import (
    Region,
    compares_indices,
    cuts_deep,
    lies_within,
    margins,
    modest_indices,
    negated,
    region_of,
)

_MOST_MARGINS = 6  # that are kept of the conditions around a read


def with_needs(program: Program, change: Callable[[Define, Region], Define]) -> Program:
    """Applies `change` to each definition that is read only in a region. It may drop reads, but add none."""
    needs = _Needs(program)
    statements = []
    for statement in reversed(program.statements):
        region = needs.regions.get(statement.target, ())
        statements.append(change(statement, region) if region and isinstance(statement, Define) else statement)
        needs.note(statements[-1], region)
    return replace(program, body=tuple(reversed(statements)))


class _Needs:
    """`regions` are in the indices of each tensor's definition, and hold all the reads that have been noted."""

    def __init__(self, program: Program) -> None:
        writes = Counter(statement.target for statement in program.statements)
        self._definitions = {
            each.target: each
            for each in program.statements
            if isinstance(each, Define) and writes[each.target] == 1 and not (each.steps or is_risky(each.value))
        }
        self.regions: dict[Tensor, Region] = {each: () for each in writes if isinstance(each, CallerArray)}

    def note(self, statement: Statement, region: Region) -> None:
        @cache
        def visit(expr: Expr, region: Region, loops: tuple[Range, ...], is_position: bool) -> None:
            """A position is read whole, since both arms of a choice may be computed, and must stay in bounds."""
            if not has_read(expr):
                return
            regions = [region] * len(expr.children)
            match expr:
                case Read():
                    self._read(expr, () if is_position else region, modest_indices(loops))
                    is_position = True
                case Where():
                    regions[1:] = [region + region_of(expr.condition, holds) for holds in (True, False)]
                case Reduce():
                    regions = [()] * len(expr.ranges) * 2 + [region + _region_of(expr.ranges)]
                    loops += expr.ranges
            for child, within in zip(expr.children, regions, strict=True):
                visit(child, tuple(dict.fromkeys(within))[:_MOST_MARGINS], loops, is_position)

        visit(statement.value, region, statement.ranges, False)
        for placing, _ in root_sites(statement)[1:]:
            visit(placing, (), statement.ranges, True)
        if isinstance(statement, Update):
            self.regions[statement.base] = ()

    def _read(self, element: Read, region: Region, modest: frozenset[Index]) -> None:
        if not (definition := self._definitions.get(element.tensor)):
            return
        pairs = zip(element.subscripts, definition.subscripts, strict=True)
        own: dict[Index, Expr] = {
            a: b for a, b in pairs if isinstance(a, Index) and isinstance(b, Index) and a in modest
        }
        moved = [place_at(each, own) for each in region if each.free <= own.keys()]
        found = tuple(each for each in moved if any(cuts_deep(each, span) for span in definition.ranges))
        before = self.regions.get(element.tensor, found)
        both = [each for each in (*before, *found) if lies_within(before, each) and lies_within(found, each)]
        self.regions[element.tensor] = tuple({frozenset(linear(each).terms.items()): each for each in both}.values())


def _region_of(ranges: tuple[Range, ...]) -> Region:
    moving = [span for span in ranges if not is_plain(span)]
    tests = [test for r in moving for test in (apply("le", r.start, r.index), apply("lt", r.index, r.stop))]
    return tuple([each for test in tests for each in margins(test)])


def assuming(root: Expr, region: Region) -> Expr:
    """`root` without the tests that the region settles. Reductions stay as they are, and so like their copies."""

    def holds(test: Expr) -> bool:
        return bool(margins(test)) and all(lies_within(region, each) for each in margins(test))

    @cache
    def visit(expr: Expr) -> Expr:
        if compares_indices(expr):
            return TRUE if holds(expr) else FALSE if holds(negated(expr)) else expr
        new = expr if isinstance(expr, Read | Reduce) else expr.map(visit)
        return expr if new is expr else _folded(new)

    return visit(root)


def _folded(expr: Expr) -> Expr:
    match expr:
        case Where(condition=Literal(value=taken)):
            return expr.then if taken else expr.otherwise
        case Where() if (expr.then, expr.otherwise) == (TRUE, FALSE):
            return expr.condition
        case Cast(operand=Literal(value=value)):
            return constant(value, expr.to)
        case Apply(op="not", args=(Literal(value=value),)):
            return FALSE if value else TRUE
        case Apply(op=op, args=(Literal() as known, other) | (other, Literal() as known)):
            is_one = op == "mul" and isinstance(known.value, int | float) and known.value == 1
            return other if is_one or (op, known) in (("bitand", TRUE), ("bitor", FALSE)) else expr
    return expr
