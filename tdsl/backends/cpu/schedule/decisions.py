"""A schedule: the decisions about how one nest runs, and nothing else."""

from tdsl.codegen.tiling import Prefetch, Tiling
from tdsl.ir.index import Index, Read
from tdsl.ir.nest import Nest
from tdsl.support.records import record


@record
class Packing:
    """`operands` are first copied into panels along `index`, by a loop that runs as `copy` says."""

    index: Index
    operands: tuple[Read, ...]
    copy: Tiling  # one step of it fills the width of a panel

    def __str__(self) -> str:
        names = ", ".join(each.tensor.label for each in self.operands)
        return f"pack {names} along {self.index.name} in panels of {self.copy.width}"


@record
class Schedule:
    """A matrix product's prints as:  order i, j; j: 2 x 8 lanes; i: unroll 6; pack b along j in panels of 16; ..."""

    order: tuple[Index, ...]  # of the nest's own loops, outermost first
    tilings: tuple[tuple[Index, Tiling], ...] = ()  # of those loops and its reductions'; any other runs one by one
    packings: tuple[Packing, ...] = ()
    prefetches: tuple[Prefetch, ...] = ()
    lockstep: bool = False  # whether unrolled copies take turns, one operation each
    # The loops that run in cache blocks, each packed by the thread that uses it. With none, operands are packed whole.
    blocked: tuple[Index, ...] = ()

    @staticmethod
    def plain(nest: Nest) -> "Schedule":
        """Scalar loops, in the nest's own order."""
        return Schedule(tuple([r.index for r in nest.ranges]))

    def __str__(self) -> str:
        parts = [
            f"order {', '.join(index.name for index in self.order) or 'none'}",
            *(f"{index.name}: {tiling}" for index, tiling in self.tilings),
            *map(str, self.packings),
            *(f"prefetch {each.element.tensor.label} along {each.index.name}" for each in self.prefetches),
        ]
        blocks = [f"blocks of {', '.join(index.name for index in self.blocked)}"] * bool(self.blocked)
        return "; ".join(parts + blocks + ["lockstep"] * self.lockstep)
