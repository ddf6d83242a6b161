"""Decides how much of a product each reduction covers, and rejects ambiguous expressions."""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.errors import ProgramError, Span
from tdsl.ir.reducers import REDUCERS, Reducer, Typing
from tdsl.lang.syntax.tree import Binary, Bracketed, IndexDeclaration, Reduction, SyntaxNode, Unary, across, unwrapped

# The factors to the right of some point in a product, each with the operator before it.
Factors = list[tuple[str, SyntaxNode]]


def reduction(
    op: str,
    binders: tuple[IndexDeclaration, ...],
    head: Span,
    factor: SyntaxNode,
    filter: SyntaxNode | None,
    rank: SyntaxNode | None,
) -> Reduction:
    """A reduction over the one factor that follows it."""
    base = factor.left if isinstance(factor, Binary) else factor
    is_call = isinstance(base, Bracketed) and (base.span.start == head.end or rank is not None)
    if is_call and isinstance(factor, Binary):
        raise ProgramError(
            f"it is unclear whether the power is taken before or after {head}",
            head,
            factor.right.span,
            hint=f"write ({head}{base.span})**{factor.right.span} or {head}({factor.span})",
        )
    return Reduction(op, binders, factor, is_call, head, filter=filter, rank=rank, span=across(head, factor.span))


def product(factors: Sequence[SyntaxNode], symbols: Sequence[str]) -> SyntaxNode:
    """`sum_k a[k] * b[k] / n` becomes `(sum_k (a[k] * b[k])) / n`."""
    rest: Factors = []
    for symbol, factor in reversed(list(zip(["", *symbols], factors, strict=True))):
        extended, rest = _extended(factor, rest)
        rest = [(symbol, extended), *rest]
    return _chained(rest[0][1], rest[1:])


def refuse_before_comparison(operand: SyntaxNode, symbol: str, following: SyntaxNode) -> None:
    """`sum_s ids[s] != 0` could count the nonzero ids, or test whether their sum is nonzero."""
    node = operand
    while isinstance(node, Unary | Binary | Reduction):
        if isinstance(node, Reduction) and not node.is_call and _is_used_on_bools(REDUCERS[node.op]):
            head, body, test = node.head, node.body.span, f"{symbol} {following.span}"
            raise ProgramError(
                f"it is unclear whether {head} covers the comparison",
                head,
                hint=f"write {head}({body} {test}) to compare each value, or {head}({body}) {test} for the result",
            )
        node = node.children[-1]


def _is_used_on_bools(row: Reducer) -> bool:
    return row.linear or row.typing is Typing.TRUTH


def _chained(first: SyntaxNode, rest: Factors) -> SyntaxNode:
    for symbol, factor in rest:
        first = Binary(symbol, first, factor, span=across(first.span, factor.span))
    return first


def _extended(factor: SyntaxNode, rest: Factors) -> tuple[SyntaxNode, Factors]:
    """Extends each trailing reduction of `factor`, innermost first, over the factors in `rest` that it covers."""
    if not rest:
        return factor, rest
    match factor:
        case Unary():
            operand, rest = _extended(factor.operand, rest)
            return replace(factor, operand=operand, span=across(factor.span, operand.span)), rest
        case Binary():  # a power
            right, rest = _extended(factor.right, rest)
            return replace(factor, right=right, span=across(factor.span, right.span)), rest
        case Reduction(is_call=True):
            _refuse_use_after_call(factor, rest)
        case Reduction():
            first, rest = _extended(factor.body, rest)
            taken = max((n for n, (_, later) in enumerate(rest, 1) if later.names & factor.bound), default=0)
            body = _chained(first, rest[:taken])
            factor = replace(factor, body=body, factors=1 + taken, span=across(factor.span, body.span))
            rest = rest[taken:]
            if rest and not _may_leave(factor, rest):
                raise _unclear_end(factor, rest)
    return factor, rest


def _may_leave(node: Reduction, rest: Factors) -> bool:
    """Whether `rest` is clearly outside the reduction. `sum_i x[i] / n` has one value either way; `max` has not."""
    if REDUCERS[node.op].linear:
        return all(symbol in ("*", "/") for symbol, _ in rest)
    following = unwrapped(rest[0][1])
    is_repeated = isinstance(following, Reduction) and following.bound == node.bound
    return is_repeated and not REDUCERS[node.op].position_of


def _written(rest: Factors) -> str:
    return " ".join(f"{symbol} {factor.span}" for symbol, factor in rest)


def _unclear_end(node: Reduction, rest: Factors) -> ProgramError:
    head, body, tail = node.head, node.body.span, _written(rest)
    return ProgramError(
        f"it is unclear whether {head} covers {tail}",
        head,
        across(rest[0][1].span, rest[-1][1].span),
        hint=f"write {head}({body} {tail}) or {head}({body}) {tail}",
    )


def _refuse_use_after_call(node: Reduction, rest: Factors) -> None:
    for _, factor in rest:
        if shared := factor.names & node.bound:
            head, body, tail = node.head, unwrapped(node.body).span, _written(rest)
            raise ProgramError(
                f"{head}(...) covers only its parentheses, but a factor after it uses {min(shared)} too",
                head,
                factor.span,
                hint=f"write {head}(({body}) {tail}) to cover that factor, or ({node.span}) {tail} to leave it out",
            )
