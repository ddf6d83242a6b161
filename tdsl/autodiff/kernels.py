"""Makes kernels of the parts of a derivative, each of which takes only the values that it uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tdsl.ir.analysis.dataflow import loops_in, nested_statements, read_by, tensors_made
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.builder import Builder, Requirement, axes_of, indices_of, input_length
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Expr, Program, Random, Result, Scalar, Shape, Tensor, read, walk
from tdsl.ir.renaming import rename_all
from tdsl.lang.built import BuiltSource
from tdsl.lang.infer.built_proofs import expressions_of
from tdsl.lang.source import Source
from tdsl.support.records import record


@record
class Part:
    source: BuiltSource
    places: tuple[int, ...]  # of its inputs, among all that were offered
    values_read: frozenset[int]  # those of the places whose values it needs, and not just their shapes
    drawn_as: DType | None  # the type of its random numbers, if it has any


class Offers:
    """The values that a caller has, by their places. The first are the forward inputs."""

    def __init__(self, source: Source, program: Program) -> None:
        self._defaults = source.defaults
        self._taken = {"out", *[x.name for x in program.inputs]}
        self._offered: list[tuple[int, str, Tensor | Scalar]] = [(n, x.name, x) for n, x in enumerate(program.inputs)]

    def name(self, wanted: str) -> str:
        """For an input or a result. One that is taken gains a `_`."""
        while wanted in self._taken:
            wanted += "_"
        self._taken.add(wanted)
        return wanted

    def add(self, place: int, name: str, value: Tensor | Scalar) -> None:
        self._offered.append((place, name, value))

    def as_results(
        self, builder: Builder, names: Iterable[str], tensors: Iterable[Tensor], taken: Iterable[Tensor]
    ) -> list[Result]:
        """Each is a tensor of its own, and none of those `taken`."""
        free, results = set(tensors_made(builder.body)).difference(taken), []
        for name, tensor in zip(map(self.name, names), tensors, strict=True):
            if tensor not in free:
                axes = axes_of(tensor)
                tensor = builder.define(name, axes, read(tensor, indices_of(axes)))
            free.discard(tensor)
            results.append(Result(name, tensor, tensor.dtype))
        return results

    def part(self, name: str, body: Body, results: Sequence[Result], requirements: Sequence[Requirement] = ()) -> Part:
        values, lengths = names_used(body, requirements)
        made = {tensor.name for tensor in tensors_made(body)}
        values |= {result.tensor.name for result in results}
        used = [each for each in self._offered if each[2].name in (values | lengths) - made]
        used.sort(key=lambda each: each[1] in self._defaults)
        program, names = Program(tuple(x for _, _, x in used), body, tuple(results)), [each[1] for each in used]
        defaults = {each: self._defaults[each] for each in names if each in self._defaults}
        return Part(
            BuiltSource(name, _standalone(program, names), requirements, defaults),
            tuple(place for place, _, _ in used),
            frozenset(place for place, _, x in used if x.name in values),
            next((each.drawn_as for each in walk(*expressions_of(program)) if isinstance(each, Random)), None),
        )


def names_used(body: Body, requirements: Sequence[Requirement]) -> tuple[set[str], set[str]]:
    """The names whose values are read, and the names that a length is taken from."""
    roots = [expr for s, _ in nested_statements(body) for expr in (*expressions(s), *[r.stop for r in s.ranges])]
    roots += [bound for loop in loops_in(body) for bound in (loop.steps.start, loop.steps.stop)]
    parts = with_definitions([*roots, *[each.condition for each in requirements]])
    values = {tensor.name for item in body for tensor in read_by(item)}
    values |= {part.name for part in parts if isinstance(part, Scalar)}
    return values, {part.name for part in parts if isinstance(part, Shape)}


def _standalone(program: Program, names: Sequence[str]) -> Program:
    """The program with these names for its inputs, and with no length that comes from any other forward input.

    In `y[i] = b[i] + x[i]; z[n] = x[at[n]]`, x is as long as b, but the adjoint of z need not take b.
    """
    builder = Builder(reserved=[*names, *[result.name for result in program.results]])
    known = {x.name for x in program.inputs}
    own: dict[Expr, Expr] = {}
    for name, x in zip(names, program.inputs, strict=True):
        if isinstance(x, Scalar):
            builder.scalar(name, x.dtype)
            continue
        for axis, length in enumerate(x.shape):
            if any(isinstance(part, Shape | Scalar) and part.name not in known for part in with_definitions([length])):
                own.setdefault(length, input_length(name, axis))
        builder.input(name, x.dtype, [own.get(length, length) for length in x.shape])
    spliced = builder.finish(builder.splice(program, builder.inputs, own))
    # Many intermediates share a label such as t, so messages use their names, as the printed program does.
    labelled = {tensor: replace(tensor, label=tensor.name) for tensor in tensors_made(spliced.body)}
    results = tuple(replace(result, tensor=labelled.get(result.tensor, result.tensor)) for result in spliced.results)
    return Program(spliced.inputs, rename_all(spliced.body, labelled), results)
