"""Prepares a program to assign to the caller's own array, which a call that raises must leave as it was."""

from dataclasses import replace
from functools import lru_cache, reduce

from tdsl.ir.analysis.dataflow import read_by
from tdsl.ir.analysis.effects import can_raise, can_stop_halfway
from tdsl.ir.analysis.facts import condition_of, is_risky, reads, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of, inside, only_if
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Loop, Program, Read, Reduce, Statement, Tensor, Update, cast, read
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

    y[b,pos[b]] := x[b]   becomes   ok = (sum_b int64(bool(y[b,pos[b]]))) >= 0; y[b,pos[b]] := x[b],  if ok
    """
    chains = [_versions(program, result) for result in results]
    originals = {version: chain[0] for chain in chains for version in chain[1:]}
    changed, before, after = set(originals), list[Statement](), list[Statement]()
    for statement in program.statements:
        if statement.target in changed or not changed.isdisjoint(tensors_read(statement)):
            changed.add(statement.target)
        (after if statement.target in changed else before).append(statement)
    trials = [_trial(each, originals) for each in program.statements if can_raise(each)]
    if any(each.tensor in changed for each in reads(*trials)):
        return None
    builder = Builder.beside(program)
    passed = builder.define("checks", (), apply("ge", reduce(lambda a, b: apply("add", a, b), trials), ZERO))
    firsts = {chain[1] for chain in chains}
    after = [
        replace(each, condition=all_of([read(passed, ()), each.condition]))
        if isinstance(each, Update) and each.target in firsts
        else each
        for each in after
    ]
    return replace(program, body=(*before, builder.statements[passed], *after))


def _trial(statement: Statement, originals: dict[Tensor, Tensor]) -> Expr:
    """A count that fails where the statement would."""
    count: Expr = _flag(statement.value) if is_risky(statement.value) else ZERO
    if isinstance(statement, Update):
        base, subscripts = originals.get(statement.base, statement.base), statement.subscripts
        if statement.padded:
            count = only_if(inside(subscripts, base.shape, statement.unproven), count)
        else:
            element = Read(base.dtype.computed, base, subscripts, statement.unproven, span=statement.span)
            count = apply("add", _flag(element), count)
    count = only_if(condition_of(statement), count)
    return transplant(Reduce(DType.int64, "sum", statement.ranges, count), {}) if statement.ranges else count


def _flag(value: Expr) -> Expr:
    return cast(cast(value, DType.bool), DType.int64)
