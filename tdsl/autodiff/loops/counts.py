"""How large a tape must be, where no shape says so, and a program that finds out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tdsl.autodiff.loops.variables import Variables
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.widths import widest
from tdsl.ir.analysis.dataflow import needed_for
from tdsl.ir.analysis.extremes import at_least_zero, is_fixed
from tdsl.ir.analysis.linear import ONE, ZERO, apply, linear, minus
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Index, Loop, Program, Range, Result, Scalar, Statement, Tensor, Update, integer, read

TYPICAL_STEPS = 64  # of a loop that stops early, where a choice must be made before it has run


class Counts:
    """Scalar inputs of a backward pass: a loop's steps in the whole call, or the widest that a range gets."""

    def __init__(self, builder: Builder, sizes: Sizes) -> None:
        self._builder, self._sizes = builder, sizes
        self.scalars: dict[Index, Scalar] = {}  # by the ranges' indices

    def of(self, span: Range) -> Scalar:
        count = self.scalars[span.index] = Scalar(DType.int64, self._builder.fresh(f"{span.index.name}_count"))
        self._sizes.guesses[count] = integer(TYPICAL_STEPS)
        return count


def note_ranges(loop: Loop, sizes: Sizes, counts: Counts | None) -> None:
    """Tells `sizes` which loops have steps that shapes can count, and how wide the other ranges of updates get."""
    span, counters = loop.steps, sizes.counters
    is_known = loop.running is None and all(index in counters for index in span.start.free | span.stop.free)
    if is_known and widest(span, counters):
        counters[span.index] = span
    for item in loop.body:
        if isinstance(item, Loop):
            note_ranges(item, sizes, counts)
        elif counts:
            for ragged in (r for r in item.ranges if not is_fixed(r) and not widest(r, counters)):
                sizes.widths[ragged.index] = at_least_zero(linear(counts.of(ragged)))


def counting(program: Program, counts: Mapping[Index, Scalar]) -> Program:
    """Takes the program's inputs, and gives those counts."""
    variables = Variables(Builder.beside(program))
    starts = {index: variables.scalar("steps", ZERO) for index in counts}

    def counted(body: Body) -> Body:
        items: list[Statement | Loop] = []
        for item in body:
            items += [with_count(item)] if isinstance(item, Loop) else [*widths(item), item]
        return tuple(items)

    def widths(statement: Statement) -> Iterator[Update]:
        for n, span in enumerate(statement.ranges):
            if start := starts.get(span.index):
                yield replace(
                    variables.assign(start.target, minus(span.stop, span.start), statement.ranges[:n]), op="max"
                )

    def with_count(loop: Loop) -> Loop:
        body = counted(loop.body)
        if start := starts.get(loop.steps.index):
            body += (variables.assign(start.target, apply("add", read(start.target, ()), ONE)),)
        return replace(loop, body=body)

    body, latest = variables.versioned((*starts.values(), *counted(program.body)))
    totals: list[Tensor] = [latest[start.target] for start in starts.values()]
    results = tuple(Result(total.name, total, DType.int64) for total in totals)
    return Program(program.inputs, needed_for(body, totals), results)
