"""Fits a compiled variant to the sizes of one call."""

from dataclasses import replace

from tdsl import settings
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import builds
from tdsl.backends.cpu.schedule.short_lengths import variant_classes
from tdsl.backends.cpu.streaming import variant_for
from tdsl.backends.cpu.variant import Variant, compile_variant
from tdsl.backends.parallelism.reductions import split_lengths
from tdsl.backends.parallelism.scatters import MANY_THREADS, depends_on_threads, share_scatters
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
    def to(call: Call, threads: int | None = None) -> "Fitted":
        binding = share_scatters(call.binding, call.strides, threads or settings.current().threads)
        binding = fit_to_sizes(binding, vector_bytes=target.current().vector_bytes)
        classes = Signature.of(binding, call.strides, call.result_strides)
        merged, merged_if = variant_classes(binding, classes)
        signature = Signature.of(binding, call.strides, call.result_strides, merged)
        split, split_if = split_lengths(binding, classes)
        signature = replace(signature, split=split)
        variants = compile_variant(signature, target.current(), settings.current().debug)
        variant, streamed_if = variant_for(variants, binding)
        return Fitted(call, binding, classes, signature, [*merged_if, *split_if, *streamed_if], variant)

    @staticmethod
    def to_run(call: Call) -> "Fitted":
        """A shipped cache may hold only the variant for another number of threads, which has the same results."""
        fitted, current = Fitted.to(call), settings.current()
        if not depends_on_threads(call.binding, call.strides):
            return fitted
        wanted = builds.executable(fitted.variant.text)
        if wanted.code.is_compiled or not (wanted.error or current.build == "never"):
            return fitted
        other = Fitted.to(call, 1 if current.threads >= MANY_THREADS else MANY_THREADS)
        return other if builds.executable(other.variant.text).code.is_compiled else fitted

    def lengths(self) -> list[int]:
        """The lengths from which the runtime sizes tiles and temporaries."""
        return [self.binding.value(length) for length in self.variant.blueprint[1]]
