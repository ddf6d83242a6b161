"""Kernels called on xarray and pandas objects. The adapter of the arrays inside and beside them makes the call."""

from collections.abc import Sequence
from typing import Any

from tdsl.call.adapters import ArrayAdapter, common_adapter
from tdsl.call.matching import LabelledCall
from tdsl.call.runner import Runner


class Labelled(ArrayAdapter):
    name = "labelled"
    holds_others = True

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        call = LabelledCall(runner.source, arguments, runner.binder().binding_of)
        adapter = common_adapter([*call.arguments, *(out or ())], runner.source.inputs)
        if adapter is self:  # a buffer is labelled, which the binder refuses
            return super().call(runner, call.arguments, out)
        return [call.result(place, array) for place, array in enumerate(adapter.call(runner, call.arguments, out))]
