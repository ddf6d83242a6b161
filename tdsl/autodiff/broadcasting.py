"""An adjoint sums over the axes that `...` broadcast, so it must refuse a call that broadcasts other axes."""

from tdsl.ir.analysis.linear import ONE, apply
from tdsl.ir.builder import Requirement
from tdsl.ir.conditions import all_of
from tdsl.ir.index import Expr, Program
from tdsl.lang.rules.checks import Broadcasts
from tdsl.lang.source import Source

_MESSAGE = "these arrays do not broadcast along the same axes as those that the adjoint was made for"
_HINT = "an axis of ... that was stretched from 1 must be 1 long, and the others must be equal; or call adjoint again"


def same_broadcasting(source: Source, program: Program) -> list[Requirement]:
    """That a call broadcasts as `program` does, if that is in question."""
    tests: list[Expr] = []
    for check in source.checks_of(program):
        if isinstance(check, Broadcasts):
            lengths = list(zip(check.uses, check.stretched, strict=True))
            full = next(length for length, is_stretched in lengths if not is_stretched)
            pairs = [(length, ONE if is_stretched else full) for length, is_stretched in lengths]
            tests += [apply("eq", *pair) for pair in pairs if pair[0] != pair[1]]
    return [Requirement("must_broadcast_alike", all_of(tests), _MESSAGE, _HINT)] if tests else []
