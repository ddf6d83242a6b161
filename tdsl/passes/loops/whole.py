"""Asks which loops stay whole, each in one stretch together with some of the statements before it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.index import Body, Loop, Program, Statement, Tensor

# Given a loop, the statements since the last one, and those of their tensors that something else reads: the
# statements to go with it, or None if it is to be cut. Those that stay may read none of them.
Chooser = Callable[[Loop, Sequence[Statement], set[Tensor]], Sequence[Statement] | None]


def whole_loops(program: Program, choose: Chooser) -> dict[Loop, Sequence[Statement]]:
    """Outer loops are asked first, and those inside a whole one not at all."""
    uses = _uses(program.body) + Counter(each.tensor for each in program.results)

    def chosen(body: Body) -> Iterator[tuple[Loop, Sequence[Statement]]]:
        before: list[Statement] = []
        for item in body:
            if isinstance(item, Statement):
                before.append(item)
                continue
            made = {*(each.target for each in before), *(carry.final for carry in item.carries)}
            taken = choose(item, before, made & (uses - _uses((*before, item))).keys())
            yield from [*chosen(item.test), *chosen(item.body)] if taken is None else [(item, taken)]
            before = []

    return dict(chosen(program.body))


def _uses(body: Body) -> Counter[Tensor]:
    found = Counter(tensor for statement, _ in nested_statements(body) for tensor in tensors_read(statement))
    for loop in loops_in(body):
        found.update(tensor for carry in loop.carries for tensor in (carry.initial, carry.updated))
        found.update(filter(None, [loop.running]))
    return found
