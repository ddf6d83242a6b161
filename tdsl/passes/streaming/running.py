"""With a running maximum, a softmax takes one sweep along its row, and not a second for the exponentials.

    m[i] = max_j s[i,j]; y[i,d] = sum_j exp(s[i,j] - m[i])*v[j,d]

Each block uses the maximum so far. When that grows from `a` to `b`, the total so far is multiplied by exp(a - b). This
only moves a factor out of the sum, so it is right wherever each term is proportional to one such exponential.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tdsl.ir.analysis.facts import is_plain, reads
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Define, Expr, Index, Literal, Read, Reduce, Statement, Tensor, substitute
from tdsl.support.records import record


@record
class Scale:
    """A value is proportional to exp(-peak), or for a minimum to exp(peak)."""

    peak: Read
    is_clamped: bool  # as in a logsumexp, where an infinite peak gives no NaN


class NotProportional(Exception):
    pass


def is_peak(statement: Statement) -> bool:
    value = statement.value
    is_extreme = isinstance(value, Reduce) and value.op in ("max", "min") and value.dtype.kind is Kind.FLOAT
    is_direct = statement.target.dtype is value.dtype and _has_plain_subscripts(statement)
    return isinstance(value, Reduce) and is_extreme and is_direct and [*map(is_plain, value.ranges)] == [True]


def farthest(op: str, dtype: DType) -> Expr:
    """The finite number nearest to the identity of `op`. A peak is kept to this, as exp(-inf - -inf) would be NaN."""
    largest = float(np.finfo(dtype.numpy).max)
    return constant(-largest if op == "max" else largest, dtype)


class Scales:
    """Of the statements in one sweep. `peaks` are its unfinished maxima, and `scaled` is computed from them."""

    def __init__(self, peaks: Mapping[Tensor, Statement], scaled: Mapping[Tensor, tuple[Statement, Scale]]) -> None:
        self._peaks, self._scaled = peaks, scaled

    def of(self, statement: Statement, along: Index) -> Scale | None:
        """None if it uses no peak. Raises `NotProportional` if it needs a finished one."""
        scale = self._of(statement.value, along)
        if any(self._of(each, along) for each in statement.subscripts):
            raise NotProportional
        if scale and not (_has_plain_subscripts(statement) and scale.peak.free <= set(statement.subscripts)):
            raise NotProportional
        return scale

    def _of(self, expr: Expr, along: Index) -> Scale | None:
        if not self._uses_a_peak(expr):
            return None
        match expr:
            case Read() if expr.tensor in self._scaled and not expr.unproven:
                definition, scale = self._scaled[expr.tensor]
                places = dict(zip(definition.subscripts, expr.subscripts, strict=True))
                peak = replace(scale.peak, subscripts=tuple(substitute(at, places) for at in scale.peak.subscripts))
                if not any(map(self._uses_a_peak, expr.subscripts)):
                    return replace(scale, peak=peak)
            case Apply(op="exp", args=(Apply(op="min", args=(Literal(value=0), Apply(op="sub") as gap)),)):
                match gap.args:
                    case value, Apply(op="clamp", args=(Read() as peak, lowest, highest)):
                        limits = farthest("max", peak.dtype), farthest("min", peak.dtype)
                        if (lowest, highest) == limits and self._is_member(value, peak, "max", along):
                            return Scale(peak, is_clamped=True)
            case Apply(op="exp", args=(Apply(op="sub", args=(a, b)),)):
                for value, shift, op in (a, b, "max"), (b, a, "min"):
                    if isinstance(shift, Read) and self._is_member(value, shift, op, along):
                        return Scale(shift, is_clamped=False)
            case Apply(op="mul" | "div", args=(a, b)) if not self._uses_a_peak(b):
                return self._of(a, along)
            case Apply(op="mul", args=(a, b)) if not self._uses_a_peak(a):
                return self._of(b, along)
            case Reduce(op="sum") if all(map(is_plain, expr.ranges)):
                found = self._of(expr.body, along)
                if found and found.peak.free <= expr.free:
                    return found
        raise NotProportional

    def _uses_a_peak(self, expr: Expr) -> bool:
        return any(each.tensor in self._peaks or each.tensor in self._scaled for each in reads(expr))

    def _is_member(self, value: Expr, peak: Read, op: str, along: Index) -> bool:
        """Whether the peak has taken in `value` by this block, so that the exponential cannot overflow."""
        if peak.tensor not in self._peaks or peak.unproven or any(map(self._uses_a_peak, peak.subscripts)):
            return False
        definition = self._peaks[peak.tensor]
        assert isinstance(definition.value, Reduce)
        pairs = zip(definition.subscripts, peak.subscripts, strict=True)
        places = {index: at for index, at in pairs if isinstance(index, Index)}
        member = transplant(definition.value.body, places | {definition.value.ranges[0].index: along})
        return definition.value.op == op and member == value and along not in peak.free


def _has_plain_subscripts(statement: Statement) -> bool:
    return isinstance(statement, Define) and all(isinstance(s, Index | Literal) for s in statement.subscripts)
