"""The arrays, lengths, scalars and checks that a kernel's tasks share with the runtime."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace

from tdsl.ir.analysis.signature import CallerArray, layout
from tdsl.ir.index import Expr, Program, Scalar, Tensor
from tdsl.ir.loops import INDEX, Argument, Buffer, Type
from tdsl.ir.nest import Fault, Nest
from tdsl.ir.stages import View, is_counter, slot_of
from tdsl.ir.task_loops import Register, Verdict


class Frame:
    def __init__(
        self, program: Program, nests: Iterable[Nest], tiles: Iterable[Tensor], state: Iterable[Tensor] = ()
    ) -> None:
        """`tiles` are private to a thread or a team. What else the nests use, and the caller lacks, is a temporary.

        So is each buffer of `state`, which the nests know by other names: see `housing`.
        """
        self.tiles = list(dict.fromkeys(tiles))
        used = dict.fromkeys(each.tensor for nest in nests for each in nest.accesses)
        used = {each: None for each in used if not isinstance(each, Register | Verdict)}
        stored = dict.fromkeys([*state, *(each.base if isinstance(each, View) else each for each in used)])
        self.temporaries = [each for each in stored if not isinstance(each, CallerArray) and each not in self.tiles]
        self.scalars = [x for x in program.inputs if isinstance(x, Scalar)]
        self.sizes: list[Expr] = []
        self.faults: list[Fault] = []
        self.buffers: dict[Tensor, Buffer] = {}
        inputs = [x for x in program.inputs if isinstance(x, Tensor)]
        results = [result.tensor for result in program.results]
        for stem, tensors in (("x", inputs), ("y", results), ("temp", self.temporaries), ("tile", self.tiles)):
            for number, tensor in enumerate(tensors):
                rank, unit = len(tensor.shape), layout(tensor).unit
                buffer = Buffer(f"{stem}{number}", len(self.buffers), tensor.dtype, rank, unit, tensor.label)
                self.buffers[tensor] = buffer
        self._views = [each for each in used if isinstance(each, View)]
        self._add_views()
        self.input_count = len(inputs)

    def housing(self, homes: Mapping[Tensor, Tensor]) -> "Frame":
        """This frame, as a stretch of a program with loops sees it. Each of its arrays lies in its home's buffer."""
        seen = copy(self)
        own = {each: replace(self.buffers[home], unit=layout(each).unit) for each, home in homes.items()}
        seen.buffers = self.buffers | own
        seen._add_views()
        return seen

    def _add_views(self) -> None:
        self.buffers |= {each: self.buffers[each.base] for each in self._views if each.base in self.buffers}

    def argument(self, expr: Expr) -> Argument:
        if isinstance(expr, Scalar):
            # The runtime puts its counters after the inputs.
            slot = len(self.scalars) + slot_of(expr) if is_counter(expr) else self.scalars.index(expr)
            return Argument(Type(expr.dtype), "scalars", slot)
        if expr not in self.sizes:
            self.sizes.append(expr)
        return Argument(INDEX, "sizes", self.sizes.index(expr))

    def site(self, fault: Fault) -> int:
        if fault not in self.faults:
            self.faults.append(fault)
        return self.faults.index(fault)
