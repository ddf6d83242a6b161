"""The ways to derive one kernel from another. Each is a few positions, so it holds for any types and sizes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tdsl.ir.builder import Builder, Requirement
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Program, Scalar
from tdsl.lang.source import Source
from tdsl.support.records import record

if TYPE_CHECKING:
    from tdsl.autodiff.kernels import Part
    from tdsl.autodiff.sizes import Sizes

Places = tuple[int, ...]
Names = tuple[str, ...]


class Transform(ABC):
    """The derived kernel takes its parent's inputs first. The passes are imported on use, since that is slow."""

    title: str  # for messages
    keeps_proofs = False  # whether the parent's checks show the derived program's subscripts to be in bounds
    numbers: Places = ()  # those of the `leading` inputs whose elements stand for numbers, and so are weakly typed

    @property
    def leading(self) -> Places:
        """Those of the parent's inputs that gain a first axis."""
        return ()

    @abstractmethod
    def names(self, parent: Source) -> tuple[Names, Names]:
        """Of the derived kernel's inputs and results."""

    @abstractmethod
    def apply(self, parent: Source, program: Program, sizes: "Sizes") -> tuple[Program, Sequence[Requirement]]:
        """The derived program for one of the parent's. Its inputs and results have those names."""


@record
class Adjoint(Transform):
    """From the inputs, the `taken` results and the cotangents of the results `of`, to the gradients of `wrt`."""

    wrt: Places
    of: Places
    taken: Places = ()
    title = "the backward pass"

    def names(self, parent: Source) -> tuple[Names, Names]:
        extra = [*[parent.outputs[n] for n in self.taken], *[f"d_{parent.outputs[n]}" for n in self.of]]
        return _with_fresh(parent.inputs, extra, [f"d_{parent.inputs[n]}" for n in self.wrt])

    def apply(self, parent: Source, program: Program, sizes: "Sizes") -> tuple[Program, Sequence[Requirement]]:
        from tdsl.autodiff import Results, differentiate

        reuse = Results.ALONE if program.has_loops else Results.TAKEN
        part = differentiate(parent, program, self.wrt, self.of, sizes, reuse, self.taken).backward
        results = [(n, program.results[n]) for n in self.taken]
        results += [(len(program.results) + n, program.results[n]) for n in self.of]
        return _taking_all(part, program, [(n, r.dtype, r.tensor.shape) for n, r in results], *self.names(parent))


@record
class Tangent(Transform):
    """From the inputs, the `taken` results and the tangents of `wrt`, to the tangents of the results `of`.

    With `with_results`, all the results come before those. Its transpose is the `Adjoint` with the same fields.
    """

    wrt: Places
    of: Places
    taken: Places = ()
    with_results: bool = False
    title = "the tangent"

    def names(self, parent: Source) -> tuple[Names, Names]:
        extra = [*[parent.outputs[n] for n in self.taken], *[f"d_{parent.inputs[n]}" for n in self.wrt]]
        tangents = [f"d_{parent.outputs[n]}" for n in self.of]
        return _with_fresh(parent.inputs, extra, [*parent.outputs * self.with_results, *tangents])

    def apply(self, parent: Source, program: Program, sizes: "Sizes") -> tuple[Program, Sequence[Requirement]]:
        from tdsl.autodiff.forward import linearise

        part = linearise(parent, program, self.wrt, self.of, sizes, self.taken, self.with_results)
        extra = [(n, program.results[n].dtype, program.results[n].tensor.shape) for n in self.taken]
        moved = [(len(program.results) + n, program.inputs[n]) for n in self.wrt]
        extra += [(n, x.dtype, () if isinstance(x, Scalar) else x.shape) for n, x in moved]
        return _taking_all(part, program, extra, *self.names(parent))


@record
class Batched(Transform):
    """The inputs at `places` gain a first axis, and so do all the results."""

    places: Places
    numbers: Places = ()
    title = "a batch"
    keeps_proofs = True

    @property
    def leading(self) -> Places:
        return self.places

    def names(self, parent: Source) -> tuple[Names, Names]:
        return parent.inputs, parent.outputs

    def apply(self, parent: Source, program: Program, sizes: "Sizes") -> tuple[Program, Sequence[Requirement]]:
        from tdsl.autodiff.batching import batched

        return batched(program, self.places), ()


def _taking_all(
    part: "Part", parent: Program, extra: Sequence[tuple[int, DType, tuple[Expr, ...]]], inputs: Names, outputs: Names
) -> tuple[Program, Sequence[Requirement]]:
    """The part's program with all its parent's inputs, and `extra` ones, by their places among those offered next."""
    builder, count = Builder([*inputs, *outputs]), len(parent.inputs)
    offered = {
        n: builder.scalar(x.name, x.dtype) if isinstance(x, Scalar) else builder.input(x.name, x.dtype, x.shape)
        for n, x in enumerate(parent.inputs)
    }
    for name, (place, dtype, shape) in zip(inputs[count:], extra, strict=True):
        offered[count + place] = builder.input(name, dtype, shape)
    found = builder.splice(part.source.program, [offered[place] for place in part.places])
    results = [replace(result, name=name) for result, name in zip(found, outputs, strict=True)]
    return builder.finish(results), builder.requirements


def _with_fresh(inputs: Names, extra: Iterable[str], outputs: Iterable[str]) -> tuple[Names, Names]:
    """The inputs with the extra ones, and the outputs. A name that is taken gains a `_`."""
    taken = {"out", *inputs}

    def fresh(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    return (*inputs, *map(fresh, extra)), tuple(map(fresh, outputs))
