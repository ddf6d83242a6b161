"""Passes no gradient through a slope that a mask makes zero, so that a backward pass skips what the forward one does.

    p[i,j] = exp((s[i,j] if j <= i else -inf) - m[i]); d_s[i,j] = xmuly(d_p[i,j], p[i,j])
        becomes   ...; d_s[i,j] = xmuly(d_p[i,j], p[i,j]) if j <= i else 0

In a row whose m is -inf, the masked p are NaN. A branch that is not taken passes no such NaN on, and nor do these.
"""

from collections.abc import Sequence

from tdsl.ir.analysis.facts import is_risky, map_statement
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.index import Apply, Expr, Statement, rewrite
from tdsl.ir.regions import has_index_test
from tdsl.passes.masks.fills import Fills, may_be_ignored


def without_masked_slopes(statements: Sequence[Statement], forward: Sequence[Statement]) -> list[Statement]:
    """`statements` are those of a backward pass. The copies of the `forward` ones among them keep their values."""
    if not any(has_index_test(each.value) for each in statements):
        return list(statements)
    fills, written = Fills(), {each.target for each in forward}

    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Apply) and expr.op == "xmuly") or is_risky(expr):
            return expr
        zeros = [(test, fill) for test, fill in fills.of(expr.args[1]).items() if fill.value.value == 0]
        return only_if(all_of(test for test, fill in zeros if not all(map(may_be_ignored, fill.doubts))), expr)

    found = []
    for old in statements:
        found.append(old if old.target in written else map_statement(old, lambda expr: rewrite(expr, rule)))
        fills.define(found[-1])
    return found
