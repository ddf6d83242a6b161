"""Cuts an intermediate down to the elements that are read, so that its gradient is no larger than they are."""

from collections import Counter, defaultdict
from dataclasses import replace

from tdsl.autodiff.sizes import Sizes, points
from tdsl.ir.analysis.facts import (
    Site,
    has_read,
    has_reduction,
    is_plain,
    is_risky,
    map_statement,
    reads,
    sites,
    tensors_read,
)
from tdsl.ir.analysis.linear import ZERO, times
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.copying import transplant
from tdsl.ir.index import (
    Boundary,
    Define,
    Expr,
    Index,
    Program,
    Range,
    Read,
    Statement,
    Tensor,
    Update,
    integer,
    new_index,
    read,
)
from tdsl.passes.placement.inline import value_at
from tdsl.passes.placement.work import STORE, product, total, work

_SPARSITY = integer(4)  # the elements for each one that is read, above which it pays
_MARGIN = integer(2)  # by which the work must fall, since a gather's gradient is a costlier scatter
_MOST_READS = 4  # each gets a copy of the statement

_Uses = dict[Read, tuple[Range, ...]]  # the loops that each read depends on


def only_what_is_read(program: Program, sizes: Sizes) -> Program:
    """c[i,j] = sum_k a[i,k]*b[k,j]; y[i] = c[i,i]   becomes   c[i] = sum_k a[i,k]*b[k,i]; y[i] = c[i]"""
    builder, results = Builder.beside(program), [result.tensor for result in program.results]
    readers: dict[Tensor, list[Tensor]] = defaultdict(list)
    whole = {*results, *[each.base for each in program.statements if isinstance(each, Update)]}
    is_changed = False
    for statement in reversed(program.statements):
        target, done = statement.target, len(builder.statements)
        uses = None if target in whole else _uses(statement, [builder.statements[each] for each in readers[target]])
        if uses and _are_few(statement, uses, sizes):
            copies: dict[Expr, Expr] = {each: _sampled(builder, statement, each, uses[each]) for each in uses}
            for reader in readers[target]:
                builder.add(_replaced(builder.statements[reader], copies))
            is_changed = True
        else:
            builder.add(statement)
        for added in list(builder.statements.values())[done:] if is_changed else [statement]:
            for tensor in tensors_read(added):
                readers[tensor].append(added.target)
    return replace(program, body=tuple(builder.needed(results))) if is_changed else program


def is_plain_definition(statement: Statement) -> bool:
    """Whether it is neither an update nor a recurrence, and merges no axes."""
    is_direct = isinstance(statement, Define) and not statement.steps
    return is_direct and all(isinstance(subscript, Index) for subscript in statement.subscripts)


def _uses(statement: Statement, readers: list[Statement]) -> _Uses | None:
    """The reads of the statement's target, if each can be computed ahead of its reader."""
    if not is_plain_definition(statement):
        return None
    uses: _Uses = {}
    for expr, site in (each for reader in readers for each in sites(reader)):
        if isinstance(expr, Read) and expr.tensor == statement.target:
            if not _may_compute_ahead(expr, site, readers):
                return None
            uses[expr] = tuple(span for span in site.loops if span.index in expr.free)
    return uses


def _may_compute_ahead(element: Read, site: Site, readers: list[Statement]) -> bool:
    if element.fill is not None or any(isinstance(at, Boundary) or has_reduction(at) for at in element.subscripts):
        return False
    not_yet_there = {element.tensor, *[reader.target for reader in readers]}
    if any(each.tensor in not_yet_there for each in reads(*element.subscripts)):
        return False
    is_box = all(is_plain(span) for span in site.loops if span.index in element.free)
    return is_box and (site.always_reached or not is_risky(element))


def _are_few(statement: Statement, uses: _Uses, sizes: Sizes) -> bool:
    lengths = Counter(statement.target.shape)
    if len(uses) > _MOST_READS or any(Counter(span.stop for span in loops) == lengths for loops in uses.values()):
        return False
    if not sizes.exceeds(points(statement.ranges), times(total(map(points, uses.values())), _SPARSITY)):
        return False
    # Scattered elements of a matrix product lose its register tiles, and each costs many times as much.
    sampled = [_work(loops, value_at(statement, each)) for each, loops in uses.items()]
    return sizes.exceeds(_work(statement.ranges, statement.value), times(total(sampled), _MARGIN))


def _work(loops: tuple[Range, ...], value: Expr) -> Expr:
    return product([points(loops), total([work(value), integer(STORE)])])


def _sampled(builder: Builder, statement: Statement, element: Read, loops: tuple[Range, ...]) -> Expr:
    """Adds the statement for just the places where `element` reads it, and gives the read that replaces that one."""

    def stored(label: str, value: Expr, over: tuple[Range, ...]) -> Expr:
        own = tuple(replace(span, index=new_index(span.index.name)) for span in over)
        value = transplant(value, {old.index: new.index for old, new in zip(over, own, strict=True)})
        return read(builder.define(label, own, value), indices_of(over))

    positions: dict[Index, Expr] = {}
    for axis, (index, at) in enumerate(zip(statement.subscripts, element.subscripts, strict=True)):
        if axis in element.unproven:  # looking it up in a table of positions raises the error that the read did
            span = Range(new_index("at"), ZERO, statement.target.shape[axis])
            table = builder.define(statement.target.label, (span,), span.index)
            lookup = Read(at.dtype, table, (at,), frozenset({0}), span=element.span)
            at = stored("at", lookup, tuple(each for each in loops if each.index in at.free))
        assert isinstance(index, Index)
        positions[index] = at
    return stored(statement.target.label, transplant(statement.value, positions), loops)


def _replaced(statement: Statement, copies: dict[Expr, Expr]) -> Statement:
    def visit(expr: Expr) -> Expr:
        return copies.get(expr) or expr.map(visit) if has_read(expr) else expr

    return map_statement(statement, visit)
