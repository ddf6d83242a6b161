"""Lets the solver divide by a stride that is a scalar input, as it does by a literal one."""

from dataclasses import replace

from tdsl.autodiff.scopes import Contribution, loops
from tdsl.autodiff.sizes import Sizes
from tdsl.ir.analysis.extremes import is_static, positive_length
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, apply
from tdsl.ir.conditions import all_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Literal, Range, Size, Where, rewrite, walk


def split_by_sign(term: Contribution, sizes: Sizes) -> tuple[Contribution | None, Contribution | None]:
    """The term for positive strides, and the term for any others, which can only be scattered.

    dx[s*i + k] += v,  for i < n,  becomes   dx[i*max(s,1) + k] += v if s > 0 else 0
                                   and       dx[s*i + k] += v,  for i < (0 if s > 0 else n)

    The test is spelled as a length of 0 or 1, so each compiled variant keeps just one of the two.
    """
    lengths = {span.stop for span in loops(term.scope)}  # as a factor, one of these merges two axes
    products = [found for part in walk(*term.subscripts) if (found := _strided(part)) and found[1] not in lengths]
    strided = [
        span for span in loops(term.scope) if is_plain(span) and any(span.index in at.free for at, _ in products)
    ]
    if not strided:
        return term, None
    strides = {stride: positive_length(stride) for _, stride in products}
    if not all(sizes.exceeds(stride, ZERO) for stride in strides):
        return None, term
    are_positive = all_of(apply("gt", stride, ZERO) for stride in strides)

    def length(if_positive: Expr, otherwise: Expr) -> Expr:
        return Size(DType.int64, Where(DType.int64, are_positive, if_positive, otherwise))

    def rule(expr: Expr) -> Expr:
        found = _strided(expr)
        return apply("mul", found[0], strides[found[1]]) if found and found[1] in strides else expr

    scope = [entry if isinstance(entry, Range) else rewrite(entry, rule) for entry in term.scope]
    positive = replace(
        term,
        subscripts=tuple(rewrite(subscript, rule) for subscript in term.subscripts),
        scope=(apply("eq", length(ONE, ZERO), ONE), *scope),
        value=rewrite(term.value, rule),
    )
    emptied = replace(strided[0], stop=length(ZERO, strided[0].stop))
    return positive, replace(term, scope=tuple(emptied if entry is strided[0] else entry for entry in term.scope))


def _strided(expr: Expr) -> tuple[Expr, Expr] | None:
    """The factors of `position * stride`, if the stride is known before the call but is not a literal."""
    if isinstance(expr, Apply) and expr.op == "mul" and expr.dtype is DType.int64:
        for position, stride in (expr.args, expr.args[::-1]):
            if position.free and is_static(stride) and not isinstance(stride, Literal):
                return position, stride
    return None
