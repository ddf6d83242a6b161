"""The ops as a reader meets them, for docs/ops.md and `tdsl ops`."""

import inspect

from tdsl.methods import OPS
from tdsl.ops import SECTIONS
from tdsl.support.records import record
from tdsl.tensors.declaring import Op


@record
class OpEntry:
    name: str
    aliases: tuple[str, ...]
    call: str
    doc: str


def sections() -> dict[str, list[OpEntry]]:
    """By title, the ops that have a docstring and are called by name."""
    found: dict[str, list[OpEntry]] = {title: [] for title in SECTIONS.values()}
    for op in OPS:
        if op.function.__doc__ and not op.is_property and not op.names[0].startswith("_"):
            found[SECTIONS[op.function.__module__.rpartition(".")[2]]].append(_entry(op))
    return {title: entries for title, entries in found.items() if entries}


def _entry(op: Op) -> OpEntry:
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(op.function).parameters.values()]
    owner = "" if op.is_function else f"{parameters.pop(0).name}."
    call = f"{owner}{op.names[0]}{inspect.Signature(parameters)}".replace("'", '"')
    return OpEntry(op.names[0], op.names[1:], call, inspect.getdoc(op.function) or "")
