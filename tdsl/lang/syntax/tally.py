"""Rejects an oversized program from its tokens alone, since parsing takes several times as long as lexing.

The exact count is made when names are resolved. This is a lower bound, from the operands that operators require.
"""

from collections.abc import Iterator, Sequence

from lark import Token

from tdsl.ir.limits import MOST_OPERATIONS, too_large
from tdsl.ir.vocabulary import BOUNDARIES, COMPARISONS, INFIXES
from tdsl.lang.syntax.tokens import Locate

_BINARY = frozenset((*INFIXES, "and", "or"))
_OPERAND_ENDS = frozenset(("NAME", "NUMBER", "CONSTANT", "RPAR", "RSQB"))
_TRANSPARENT = frozenset(("pad", *BOUNDARIES))  # calls that are part of a read


def refuse_too_many_operations(tokens: Sequence[Token], locate: Locate) -> None:
    for token, total in running_totals(tokens):
        if total > MOST_OPERATIONS:
            raise too_large(locate(token))


def running_totals(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """Each statement's first token, and the operations so far in its program or definition."""
    in_program = start = 0
    in_def: int | None = None
    for stop, token in enumerate(tokens):
        if token.type == "_END":
            statement = () if tokens[start].type == "FROM" else tokens[start:stop]
            count = _operations(statement)
            if statement and statement[0].type == "FN":
                yield statement[0], count
            elif statement and in_def is not None:
                yield statement[0], (in_def := in_def + count)
            elif statement:
                yield statement[0], (in_program := in_program + count)
        elif token.type in ("_INDENT", "_DEDENT"):
            if token.value == "def":
                in_def = 0 if token.type == "_INDENT" else None
        else:
            continue
        start = stop + 1


def _operations(statement: Sequence[Token]) -> int:
    count = subscripts = 0
    before = ""
    words = [*[token.value for token in statement], "", "", ""]
    for n, token in enumerate(statement):
        kind, word = token.type, words[n]
        if word in ("[", "]"):
            subscripts += 1 if word == "[" else -1
        elif word in COMPARISONS or kind in ("REDUCTION", "BRACED_REDUCTION"):
            count += 1
        elif word in _BINARY and before in _OPERAND_ENDS:
            count += 2
        elif word in ("+", "-", "~", "not"):
            count += not subscripts  # the sign in x[-1] is part of the read
        elif kind == "IF":
            count += 3
        elif word == "(" and before == "NAME" and words[n - 1] not in _TRANSPARENT:
            # A bare name may be a tensor passed to a def or to `shape`, which is not an operation.
            count += words[n + 1] not in ("(", ")") and words[n + 2] not in (",", ")", "=")
        elif word == ",":
            count += words[n + 1][:1].isdigit() or words[n + 2] == "["
        before = kind
    return count + (bool(statement) and statement[0].type not in ("RETURN", "STRING", "ASSERT"))
