"""Fits a compiled variant to the sizes of one call."""

from collections.abc import Sequence
from typing import Any

from tdsl import settings
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.formulas import formulas
from tdsl.backends.cpu.variant import Variant, compile_variant
from tdsl.backends.protocol import Call
from tdsl.errors import TdslError
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr
from tdsl.ir.limits import deep_stack
from tdsl.passes.fitting import fit_to_sizes, left_alone
from tdsl.passes.short_lengths import with_fewer_classes
from tdsl.support.records import entity


@entity
class Fitted:
    call: Call
    binding: Binding  # the call's, or of its program as rewritten for these sizes
    classes: Signature  # with every short length told apart
    signature: Signature
    variant: Variant

    @staticmethod
    def to(call: Call) -> "Fitted":
        binding = fit_to_sizes(call.binding)
        classes = Signature.of(binding, call.strides, call.result_strides)
        signature = Signature.of(binding, call.strides, call.result_strides, with_fewer_classes(classes))
        variant = compile_variant(signature, target.current(), settings.current().debug)
        return Fitted(call, binding, classes, signature, variant)

    def lengths(self) -> list[int]:
        """What the variant's blueprint takes."""
        return [self.binding.value(length) for length in self.variant.blueprint[1]]

    def template(self, checks: Sequence[Expr]) -> Any:
        """The core's `Template`, which plans calls of the same classes that pass `checks`; None if it cannot."""
        program = self.binding.program
        if program is not self.call.binding.program:
            return None
        blueprint, lengths = self.variant.blueprint
        wanted, results = list(lengths), []
        for result in program.results:
            shape = result.tensor.shape
            results.append((tuple(range(len(wanted), len(wanted) + len(shape))), result.dtype.numpy))
            wanted += shape
        found = formulas(program, [*checks, *self.classes.conditions(self.binding), *left_alone(program)], wanted)
        return found and core.runtime().Template(found, blueprint, len(lengths), results)

    @deep_stack()
    def error(self, site: int, value: int) -> TdslError:
        return self.variant.frame.faults[site].error(value, self.binding)
