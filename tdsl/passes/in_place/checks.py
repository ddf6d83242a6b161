"""Prepares a program to assign to the caller's own array, which a call that raises must leave as it was."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce

from tdsl.ir.analysis.dataflow import read_by
from tdsl.ir.analysis.effects import can_raise, can_stop_halfway
from tdsl.ir.analysis.facts import condition_of, is_checked_power, is_risky, reads, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import all_of, inside, only_if, opposite
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    FALSE,
    Apply,
    Cast,
    Define,
    Expr,
    Loop,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    Where,
    cast,
    read,
)
from tdsl.ir.limits import deep_stack
from tdsl.passes.in_place.chains import copied


def updated_inputs(program: Program) -> list[tuple[int, int]]:
    """The number of each result that updates make from a copy of an input, with the number of that input.

    With loops, nothing else may read the input, since a stretch cannot save it for the next. Nor may anything raise.
    """
    if program.has_loops and can_stop_halfway(program):
        return []
    definitions = {each.target: each for each in program.body if isinstance(each, Statement)}
    chains = {number: _versions(program, number) for number in range(len(program.results))}
    sources = {n: copied(definitions[chain[0]]) for n, chain in chains.items() if chain[1:] and chain[0] in definitions}
    if program.has_loops:
        uses = [
            *(tensor for item in program.body for tensor in read_by(item)),
            *(each.tensor for each in program.results),
        ]
        sources = {number: source for number, source in sources.items() if source and uses.count(source) == 1}
    return [(number, program.inputs.index(source)) for number, source in sources.items() if source in program.inputs]


def _versions(program: Program, result: int) -> list[Tensor]:
    """A tensor, and what each update or loop makes of it, up to that result."""
    bases = {each.target: each.base for each in program.body if isinstance(each, Update)}
    bases |= {carry.final: carry.initial for each in program.body if isinstance(each, Loop) for carry in each.carries}
    found = [program.results[result].tensor]
    while found[-1] in bases:
        found.append(bases[found[-1]])
    return found[::-1]


@lru_cache(maxsize=256)
@deep_stack()
def with_checks_first(program: Program, results: tuple[int, ...]) -> Program | None:
    """Their first updates wait for a statement that evaluates all that can fail. None if that needs an updated value.

    y[b,pos[b]] := x[b]   becomes   ok = (sum_b int64(bool(y[0,pos[b]]))) >= 0; y[b,pos[b]] := x[b],  if ok
    """
    chains = [_versions(program, result) for result in results]
    originals = {version: chain[0] for chain in chains for version in chain[1:]}
    changed, before, after = set(originals), list[Statement](), list[Statement]()
    for statement in program.statements:
        if statement.target in changed or not changed.isdisjoint(tensors_read(statement)):
            changed.add(statement.target)
        (after if statement.target in changed else before).append(statement)
    builder = Builder.beside(program)
    count = _total(map(_Trials(originals, changed, builder).of_statement, filter(can_raise, program.statements)))
    if any(each.tensor in changed for each in reads(count)):
        return None
    passed = builder.define("checks", (), apply("ge", count, ZERO))
    firsts = {chain[1] for chain in chains}
    after = [
        replace(each, condition=all_of([read(passed, ()), each.condition]))
        if isinstance(each, Update) and each.target in firsts
        else each
        for each in after
    ]
    return replace(program, body=(*before, *builder.statements.values(), *after))


class _Trials:
    """Makes counts that fail just where the program would, with as little of its arithmetic as can be.

    `originals` has the first version of each updated tensor. `changed` has all that waits for an update.
    """

    def __init__(self, originals: dict[Tensor, Tensor], changed: set[Tensor], builder: Builder) -> None:
        self._originals, self._changed, self._builder = originals, changed, builder
        self._of = cache(self._of_expression)

    def of_statement(self, statement: Statement) -> Expr:
        count, condition = self._of(statement.value), condition_of(statement)
        if isinstance(statement, Update):
            base, subscripts = statement.base, statement.subscripts
            place = Read(base.dtype.computed, base, subscripts, statement.unproven, span=statement.span)
            if statement.padded:
                is_inside = inside(subscripts, base.shape, statement.unproven)
                count = _total([*map(self._of, subscripts), _when(is_inside, count)])
            else:
                count = _total([self._of(place), count])
        return transplant(self._over(statement.ranges, _total([self._of(condition), _when(condition, count)])), {})

    def _of_expression(self, expr: Expr) -> Expr:
        match expr:
            case _ if not is_risky(expr):
                return ZERO
            case Read(fill=None) if expr.unproven:
                return _total([*map(self._of, expr.subscripts), *self._probes(expr)])
            case Where(condition=test):
                taken = _when(test, self._of(expr.then)), _when(opposite(test), self._of(expr.otherwise))
                return _total([self._of(test), *taken])
            case Reduce():
                return self._over(expr.ranges, self._of(expr.body))
            case Apply() | Cast() if not is_checked_power(expr):
                return _total(map(self._of, expr.children))
        return _flag(expr)

    def _over(self, ranges: tuple[Range, ...], count: Expr) -> Expr:
        for span in reversed(ranges):
            if span.index in count.free:
                count = Reduce(DType.int64, "sum", (span,), count)
            else:
                count = _when(apply("lt", span.start, span.stop), count)
            count = _total([self._of(span.start), self._of(span.stop), count])
        return count

    def _probes(self, element: Read) -> list[Expr]:
        """Reads that use only its unproven subscripts. A tensor that is not ready has a stand-in for each axis."""
        tensor, axes = self._originals.get(element.tensor, element.tensor), sorted(element.unproven)
        if tensor not in self._changed:
            subscripts = tuple(at if axis in axes else ZERO for axis, at in enumerate(element.subscripts))
            return [_probe(tensor, subscripts, element)]
        return [_probe(self._stand_in(tensor, axis), (element.subscripts[axis],), element) for axis in axes]

    def _stand_in(self, tensor: Tensor, axis: int) -> Tensor:
        blank = StandIn(self._builder.fresh(), DType.bool, (tensor.shape[axis],), tensor.label, tensor, (axis,))
        ranges = axes_of(blank)
        return self._builder.add(Define(blank, ranges, indices_of(ranges), FALSE))


def _probe(tensor: Tensor, subscripts: tuple[Expr, ...], origin: Read) -> Expr:
    return _flag(Read(tensor.dtype.computed, tensor, subscripts, frozenset(range(len(subscripts))), span=origin.span))


def _total(counts: Iterable[Expr]) -> Expr:
    return reduce(partial(apply, "add"), [each for each in counts if each != ZERO] or [ZERO])


def _when(condition: Expr, count: Expr) -> Expr:
    return count if count == ZERO else only_if(condition, count)


def _flag(value: Expr) -> Expr:
    return cast(cast(value, DType.bool), DType.int64)
