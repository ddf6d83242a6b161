"""An adjoint sums over the axes that were stretched under `...`, so it must refuse a call that stretches others."""

from tdsl.ir.analysis.linear import ONE, ZERO, apply
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import TRUE, all_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Program, Range, Tensor, Where, integer, new_index
from tdsl.lang.infer.checks import Broadcasts
from tdsl.lang.source import Source


def same_broadcasting(builder: Builder, source: Source, program: Program) -> list[Tensor]:
    """A tensor that is never computed, and whose length is negative unless a call broadcasts as `program` does."""
    tests: list[Expr] = []
    for check in source.checks_of(program):
        if isinstance(check, Broadcasts):
            lengths = list(zip(check.uses, check.stretched, strict=True))
            full = next(length for length, is_stretched in lengths if not is_stretched)
            pairs = [(length, ONE if is_stretched else full) for length, is_stretched in lengths]
            tests += [apply("eq", *pair) for pair in pairs if pair[0] != pair[1]]
    if not tests:
        return []
    length = Where(DType.int64, all_of(tests), ZERO, integer(-1))
    return [builder.define("must_broadcast_alike", (Range(new_index("i"), ZERO, length),), TRUE)]
