"""Fits a compiled variant to the sizes of one call."""

import math

from tdsl import settings
from tdsl.backends.cython import target
from tdsl.backends.cython.tiles import Tiles
from tdsl.backends.cython.variant import Variant, compile_variant
from tdsl.backends.protocol import Call
from tdsl.codegen.frame import Parameter
from tdsl.errors import TdslError
from tdsl.lang.binding import Binding
from tdsl.lang.ir import Expr, Tensor
from tdsl.lang.limits import deep_stack
from tdsl.lazily import cached_property
from tdsl.passes.fitting import fit_to_sizes
from tdsl.passes.signature import Signature
from tdsl.records import entity

Shape = tuple[int, ...]


@entity
class Fitted:
    variant: Variant
    binding: Binding

    @staticmethod
    def to(call: Call) -> "Fitted":
        binding = fit_to_sizes(call.binding)
        signature = Signature.of(binding, call.strides, call.result_strides)
        return Fitted(compile_variant(signature, target.current(), settings.current().debug), binding)

    @cached_property
    def tiles(self) -> list[Tiles]:
        return [stage.tiler.tiles(self.binding) for stage in self.variant.stages]

    @property
    def temporaries(self) -> dict[Tensor, Shape]:
        return {tensor: self.binding.shape(tensor) for tensor in self.variant.frame.temporaries}

    @property
    def private(self) -> dict[Tensor, Shape]:
        return {
            tensor: tiles.shape(tensor, stage.group, self.binding)
            for stage, tiles in zip(self.variant.stages, self.tiles, strict=True)
            for tensor in stage.group.private
        }

    def size(self, expr: Expr) -> int:
        if not isinstance(expr, Parameter):
            return self.binding.value(expr)
        tiles = self.tiles[expr.group]
        return {
            "tiles_per_chunk": tiles.per_chunk,
            "tile_count": math.prod(tiles.counts),
            "tiles_along": tiles.counts[expr.axis],
            "tile_length": tiles.lengths[expr.axis],
        }[expr.name]

    @deep_stack()
    def error(self, site: int, value: int) -> TdslError:
        return self.variant.frame.faults[site].error(value, self.binding)
