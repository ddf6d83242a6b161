"""For `config.debug`: stops at the first operation that gives NaN without being given one."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from tdsl.backends.numpy.scope import Evaluate, Frame
from tdsl.errors import Span, TdslError
from tdsl.ir.index import Apply, Reduce

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "floordiv": "//", "mod": "%", "pow": "**"}


class MadeNaN(TdslError):
    def __init__(self, what: str, span: Span | None) -> None:
        super().__init__(f"the first NaN comes from {what}", span)


def watched_apply(expr: Apply, function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        result = function(*operands)
        made = reduce(np.logical_and, [~np.isnan(operand) for operand in operands], np.isnan(result))
        if made.any():
            shown = [str(np.broadcast_to(operand, made.shape)[made][0]) for operand in operands]
            what = f" {_SYMBOLS[expr.op]} ".join(shown) if expr.op in _SYMBOLS else f"{expr.op}({', '.join(shown)})"
            raise MadeNaN(what, expr.span)
        return result

    return apply


def watched_reduction(expr: Reduce, evaluate: Evaluate, given_nan: Evaluate) -> Evaluate:
    def watched(frame: Frame) -> Any:
        result = evaluate(frame)
        if np.isnan(result).any() and (np.isnan(result) & ~given_nan(frame)).any():
            raise MadeNaN(f"a {expr.op} over infinite values", expr.span)
        return result

    return watched


def watched_scatter(combine_at: Callable[[Any, Any, Any], None], span: Span | None) -> Callable[[Any, Any, Any], None]:
    def scatter(target: Any, offsets: Any, values: Any) -> None:
        clean = offsets[~np.isnan(target[offsets]) & ~np.isin(offsets, offsets[np.isnan(values)])]
        combine_at(target, offsets, values)
        if np.isnan(target[clean]).any():
            raise MadeNaN("an update with infinite values", span)

    return scatter
