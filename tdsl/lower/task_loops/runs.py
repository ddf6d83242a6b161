"""Cuts a program with loops into its runs of statements, each a program that the passes can take, and joins them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from tdsl.ir.analysis.dataflow import loops_in
from tdsl.ir.analysis.facts import map_statement, tensors_read
from tdsl.ir.analysis.signature import VAST
from tdsl.ir.copying import rename
from tdsl.ir.index import Body, Expr, Loop, Program, Result, Scalar, Statement, Tensor, substitute
from tdsl.ir.stages import is_counter, step_counter
from tdsl.ir.value_ranges import ValueRanges


class Runs:
    """In `programs`, the index of each loop is one of the scalars `counters`."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.counters = counters_of(program)
        runs = [[with_values(each, self.counters) for each in run] for run in _runs_in(program.body)]
        users = Counter(tensor for run in runs for tensor in _touched(run))
        users.update(result.tensor for result in program.results)
        for loop in loops_in(program.body):
            users.update(each for carry in loop.carries for each in (carry.initial, carry.updated))
            users.update(filter(None, [loop.running]))
        self.programs = [self._as_program(run, users) for run in runs]
        self._joined: dict[tuple[Program, ...], Program] = {tuple(self.programs): program}

    def _as_program(self, run: list[Statement], users: Counter[Tensor]) -> Program:
        written = dict.fromkeys(each.target for each in run)
        arrays = [tensor for tensor in _touched(run) if tensor not in written]
        scalars = [each for each in self._program.inputs if isinstance(each, Scalar)]
        results = [Result(tensor.name, tensor, tensor.dtype) for tensor in written if users[tensor] > 1]
        return Program((*arrays, *scalars), tuple(run), tuple(results))

    def joined(self, changed: Sequence[Program]) -> Program:
        """The whole program with these in the place of `programs`. It is the same object for the same ones."""
        key = tuple(changed)
        if key not in self._joined:
            indices = {counter: index for index, counter in self.counters.items()}
            runs = (
                [with_values(each, indices) for each in _with_own_names(run, number)]
                for number, run in enumerate(changed)
            )
            self._joined[key] = replace(self._program, body=_with_runs(self._program.body, runs))
        return self._joined[key]


def counters_of(program: Program) -> dict[Expr, Expr]:
    """A scalar for the index of each loop, which has a limit if the loop's bounds give one."""
    loops, found = list(loops_in(program.body)), dict[Expr, Expr]()
    values = ValueRanges(loop.steps for loop in loops)
    for number, loop in enumerate(loops, start=sum(isinstance(x, Scalar) and is_counter(x) for x in program.inputs)):
        lowest, highest = values.interval(loop.steps.index)
        found[loop.steps.index] = step_counter(number, highest if 0 <= lowest <= highest < VAST else None)
    return found


def with_values(statement: Statement, values: Mapping[Expr, Expr]) -> Statement:
    return map_statement(statement, lambda expr: substitute(expr, values))


def _runs_in(body: Body) -> Iterator[list[Statement]]:
    for _, group in groupby(body, lambda item: isinstance(item, Loop)):
        items = list(group)
        if statements := [item for item in items if isinstance(item, Statement)]:
            yield statements
        for loop in (item for item in items if isinstance(item, Loop)):
            yield from (*_runs_in(loop.test), *_runs_in(loop.body))


def _with_runs(body: Body, runs: Iterator[list[Statement]]) -> Body:
    items: list[Statement | Loop] = []
    for is_loop, group in groupby(body, lambda item: isinstance(item, Loop)):
        if not is_loop:
            items += next(runs)
        for loop in (item for item in group if isinstance(item, Loop)):
            items.append(replace(loop, test=_with_runs(loop.test, runs), body=_with_runs(loop.body, runs)))
    return tuple(items)


def _touched(run: Sequence[Statement]) -> list[Tensor]:
    return list(dict.fromkeys(tensor for each in run for tensor in (*tensors_read(each), each.target)))


def _with_own_names(run: Program, number: int) -> list[Statement]:
    """A pass names its new tensors for one run, so those of two runs may clash."""
    kept = {each.tensor for each in run.results}
    own = [each.target for each in run.statements if each.target not in kept]
    names = {tensor: replace(tensor, name=f"{tensor.name} of run {number}") for tensor in own}
    return [rename(each, names) for each in run.statements]
