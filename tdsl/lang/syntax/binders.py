"""Reads a comparison such as `1 <= k < n` as an index with its bounds."""

from collections.abc import Iterable, Iterator

from tdsl.errors import ProgramError
from tdsl.lang.syntax import tokens
from tdsl.lang.syntax.tree import Bracketed, Choice, Comparison, IndexDeclaration, Limit, Name, SyntaxNode, unwrapped

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def bounded_index(node: SyntaxNode, at: int | None = None) -> IndexDeclaration | None:
    """`k`, `k < n`, `0 < k` or `lo <= k < hi`. Of two operands, the index is the one `at`, or the first with a name."""
    node = unwrapped(node)
    if isinstance(node, Name):
        return IndexDeclaration(node)
    if not isinstance(node, Comparison) or not set(node.symbols) <= set(_MIRRORED) or len(node.symbols) > 2:
        return None
    at = 1 if len(node.symbols) == 2 else int(not node.operands[0].names) if at is None else at
    sides = [(_MIRRORED[node.symbols[0]], node.operands[0])] if at else []
    sides += zip(node.symbols[at:], node.operands[at + 1 :], strict=True)
    limits = {symbol[0]: Limit(value, inclusive="=" in symbol) for symbol, value in sides}
    if isinstance(index := node.operands[at], Name) and len(limits) == len(sides):
        return IndexDeclaration(index, limits.get(">"), limits.get("<"))
    return None


def split_bound(node: SyntaxNode) -> tuple[SyntaxNode, Limit | None]:
    """`i < n` as `i` and its limit."""
    node = unwrapped(node)
    if isinstance(node, Comparison) and node.symbols in (("<",), ("<=",)):
        return unwrapped(node.operands[0]), Limit(node.operands[1], node.symbols == ("<=",))
    return node, None


def whole_names(subscripts: Iterable[SyntaxNode]) -> Iterator[Name]:
    """The names that are a whole subscript, or a whole part of a merged one."""
    for subscript, _ in map(split_bound, subscripts):
        if isinstance(subscript, Name):
            yield subscript
        elif isinstance(subscript, Bracketed):
            yield from whole_names(subscript.items)


def of_reduction(node: SyntaxNode) -> IndexDeclaration:
    if found := bounded_index(node):
        return found
    node, hint = unwrapped(node), "write k, k<n, k>=1 or 1<=k<n"
    if isinstance(node, Comparison) and not set(node.symbols) <= set(_MIRRORED):
        hint = "to leave values out, use a filter: sum_{j if j != i} x[j]"
    elif isinstance(node, Choice):
        hint = "a bound that is a choice needs brackets, k < (a if c else b), and a filter has no else"
    message = "a reduction's braces hold indices, each with at most a lower and an upper bound"
    raise ProgramError(message, node.span, hint=hint)


def of_loop(node: SyntaxNode) -> IndexDeclaration:
    found = bounded_index(node)
    if not found or not found.upper or not found.index.text.isidentifier():
        raise ProgramError("a loop has one index, which needs an upper bound", node.span, hint=tokens.LOOP_FORM)
    if isinstance(test := unwrapped(node), Comparison) and test.symbols[0].startswith(">"):
        hint = "write it with < or <=; to go backwards, define i = n - 1 - t in the body"
        raise ProgramError("a loop counts upwards", node.span, hint=hint)
    return found
