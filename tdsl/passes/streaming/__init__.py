"""Streaming: a large intermediate exists only a block at a time, inside a loop over the blocks of one of its axes.

    p[i,j] = exp(x[i]*z[j]); r[i] = sum_j p[i,j]; c[j] = sum_i p[i,j] / r[i]      becomes

    c[j] = 0
    for each block of i:  p[i,j] = exp(x[i]*z[j]); r[i] = sum_j p[i,j]; t0[j] = sum_i p[i,j] / r[i]; c[j] += t0[j]

What needs a finished `c` goes in a later loop, which computes the blocks of `p` again, with the same bits. The body of
a loop is streamed in its turn, along another axis, if its blocks are still large.

    separate   gives each reduction over a large tensor a statement of its own
    sweeps     finds which statements can share a loop, and along which of their indices
    running    says when an unfinished maximum will do for the exponentials that are shifted by it
    blocks     rewrites those statements for one block
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.builder import Builder
from tdsl.ir.copying import rename
from tdsl.ir.index import Define, Program, Result, Statement, Tensor
from tdsl.ir.stages import MOST_REPEATS, Blocks, Repeat, Stage, View, whole_view
from tdsl.passes.streaming.blocks import Cutting, in_blocks
from tdsl.passes.streaming.separate import separate_reductions
from tdsl.passes.streaming.sweeps import Sweep, find_sweeps


class Policy(Protocol):
    """Any answers give a correct kernel."""

    def too_large(self, program: Program) -> frozenset[Tensor]:
        """The intermediates to stream. None, if the program holds little as it is."""

    def price(self, sweep: Sweep, repeated: Sequence[Statement]) -> float:
        """Of the sweeps that could come next, the cheapest does. A later one must compute `repeated` again."""

    def pays(self, program: Program, sweeps: Sequence[Sweep]) -> bool: ...

    def unfoldable(self, program: Program, sweeps: Sequence[Sweep]) -> frozenset[Tensor]:
        """What to compute along its own axes, and not add up by blocks. Nothing, if these sweeps have small totals."""

    def cutting(self, sweep: Sweep) -> Cutting: ...

    def keeps_axes(self, statement: Statement) -> bool:
        """For a statement in a loop: see `Define`."""


def stream(program: Program, policy: Policy) -> tuple[Stage, ...]:
    """The program itself is the only stage if there is nothing to stream."""
    return _stages(program, policy, Builder.beside(program), depth=0)


def _stages(program: Program, policy: Policy, builder: Builder, depth: int) -> tuple[Stage, ...]:
    if depth == MOST_REPEATS or not (large := policy.too_large(program)):
        return (program,)
    separated = separate_reductions(program, large, builder)
    if separated is not program and not (large := policy.too_large(separated)):
        return (separated,)  # its statements now have an axis in common, along which they fuse
    steps = _steps(separated, large, policy)
    if not (sweeps := _sweeps_in(steps)):
        return (program,)

    users = Counter(tensor for step in steps for tensor in _touched(_statements_of(step)))
    copies = Counter(tensor for sweep in sweeps for tensor, _ in sweep.streamed)
    stretches: list[tuple[Blocks | None, list[Statement]]] = [(None, [])]
    for step in steps:
        if isinstance(step, Sweep):
            own = {tensor for tensor in step.mapped if users[tensor] == 1 and not isinstance(tensor, CallerArray)}
            recomputed = {tensor for tensor, count in copies.items() if count > 1}
            loop = in_blocks(step, policy.cutting(step), depth, builder, own, recomputed)
            stretches[-1][1].extend(loop.before)
            stretches += [(loop.blocks, loop.body), (None, loop.after)]
        else:
            stretches[-1][1].append(step)

    programs = _as_programs([statements for _, statements in stretches])
    return tuple(
        _repeat(blocks, body, policy, builder) if blocks else body
        for (blocks, _), body in zip(stretches, programs, strict=True)
        if body.statements
    )


def _steps(program: Program, large: frozenset[Tensor], policy: Policy) -> list[Statement | Sweep]:
    """With no sweep among them if streaming does not pay."""
    plans = [find_sweeps(program.statements, large, policy.price)]
    if unfoldable := policy.unfoldable(program, _sweeps_in(plans[0])):
        chosen = {cut for sweep in _sweeps_in(plans[0]) for cut in sweep.streamed}

        def price(sweep: Sweep, repeated: Sequence[Statement]) -> float:
            """What can keep its axis does, since that took the fewest sweeps."""
            return policy.price(sweep, repeated) + chosen.isdisjoint(sweep.streamed)

        leaner = find_sweeps(program.statements, large, price, unfoldable)
        if _streamed_in(leaner) >= _streamed_in(plans[0]):
            plans.insert(0, leaner)
    return next((steps for steps in plans if _sweeps_in(steps) and policy.pays(program, _sweeps_in(steps))), [])


def _sweeps_in(steps: Iterable[Statement | Sweep]) -> list[Sweep]:
    return [step for step in steps if isinstance(step, Sweep)]


def _streamed_in(steps: Iterable[Statement | Sweep]) -> set[Tensor]:
    return {tensor for sweep in _sweeps_in(steps) for tensor, _ in sweep.streamed}


def _repeat(blocks: Blocks, body: Program, policy: Policy, builder: Builder) -> Repeat:
    stages = _stages(body, policy, builder, blocks.depth + 1)
    if len(stages) == 1 and isinstance(whole := stages[0], Program):
        marked = (replace(s, keeps_axes=policy.keeps_axes(s)) if isinstance(s, Define) else s for s in whole.statements)
        stages = (replace(whole, body=tuple(marked)),)
    return Repeat(blocks, stages)


def _statements_of(step: Statement | Sweep) -> list[Statement]:
    return [member.statement for member in step.members] if isinstance(step, Sweep) else [step]


def _touched(statements: Iterable[Statement]) -> list[Tensor]:
    return list(dict.fromkeys(tensor for each in statements for tensor in (*tensors_read(each), each.target)))


def _as_programs(stretches: list[list[Statement]]) -> list[Program]:
    """An intermediate that several of them use becomes a view, so that none takes it for its own."""
    used = [tensor for statements in stretches for tensor in _touched(statements)]
    users = Counter([*used, *(tensor.base for tensor in used if isinstance(tensor, View))])
    views: dict[Tensor, Tensor] = {t: whole_view(t) for t in used if users[t] > 1 and not isinstance(t, CallerArray)}
    programs = []
    for old in stretches:
        statements = tuple(rename(each, views) for each in old)
        arrays = tuple(tensor for tensor in _touched(statements) if isinstance(tensor, CallerArray))
        written = {each.target for each in statements}
        results = tuple(Result(tensor.name, tensor, tensor.dtype) for tensor in arrays if tensor in written)
        programs.append(Program(arrays, statements, results))
    return programs


def with_own_names(program: Program, number: int) -> Program:
    """The passes that follow streaming name their tensors for one stage at a time, so two stages may clash."""
    own = (each.target for each in program.statements if not isinstance(each.target, CallerArray))
    named = {tensor: replace(tensor, name=f"{tensor.name} of stage {number}") for tensor in own}
    return replace(program, body=tuple(rename(each, named) for each in program.statements))
