"""Fits a compiled variant to the sizes of one call."""

from dataclasses import replace

from tdsl import settings
from tdsl.backends.cpu import target
from tdsl.backends.cpu.schedule.short_lengths import variant_classes
from tdsl.backends.cpu.variant import Variant, compile_variant
from tdsl.backends.parallelism.reductions import split_lengths
from tdsl.backends.parallelism.scatters import share_scatters
from tdsl.backends.protocol import Call
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr
from tdsl.passes.fitting import fit_to_sizes
from tdsl.support.records import entity


@entity
class Fitted:
    """A call, and the variant that runs it."""

    call: Call
    binding: Binding  # the call's own, unless its program was rewritten for these sizes
    classes: Signature  # with the exact size class of every length
    signature: Signature  # the variant's key, in which classes that would give the same code are merged
    conditions: list[Expr]  # for another call of these classes to have the same variant
    variant: Variant

    @staticmethod
    def to(call: Call) -> "Fitted":
        binding = fit_to_sizes(share_scatters(call.binding, call.strides, settings.current().threads))
        classes = Signature.of(binding, call.strides, call.result_strides)
        merged, merged_if = variant_classes(binding, classes)
        signature = Signature.of(binding, call.strides, call.result_strides, merged)
        split, split_if = split_lengths(binding, classes)
        signature = replace(signature, split=split)
        variant = compile_variant(signature, target.current(), settings.current().debug)
        return Fitted(call, binding, classes, signature, [*merged_if, *split_if], variant)

    def lengths(self) -> list[int]:
        """The lengths from which the runtime sizes tiles and temporaries."""
        return [self.binding.value(length) for length in self.variant.blueprint[1]]
