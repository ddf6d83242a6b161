"""The post-lexer: resolves what depends on a token's context, such as newlines, indentation and `sum_k`."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator

from lark import Token

from tdsl.errors import ParseError, ProgramError, Span
from tdsl.ir.limits import MOST_NESTING
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import CONSTANTS, RESERVED
from tdsl.lang.syntax import lookalikes

Locate = Callable[[Token], Span]

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SPELLINGS = {
    "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}": "write -",
    "\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{DOT OPERATOR}\N{ASTERISK OPERATOR}": "write *",
    "\N{DIVISION SIGN}\N{DIVISION SLASH}\N{FRACTION SLASH}": "write /",
    "\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}": 'a docstring takes straight quotes: "',
    "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}": "a docstring takes straight quotes: '",
    "\N{LESS-THAN OR EQUAL TO}": "write <=",
    "\N{GREATER-THAN OR EQUAL TO}": "write >=",
    "\N{NOT EQUAL TO}": "write !=",
    "\N{HORIZONTAL ELLIPSIS}": "write three dots: ...",
    "\N{N-ARY SUMMATION}": "write sum_k",
    "\N{N-ARY PRODUCT}": "write prod_k",
    "\N{SQUARE ROOT}": "write sqrt(...)",
    "\N{INFINITY}": "write inf",
    "\N{SUPERSCRIPT TWO}\N{SUPERSCRIPT THREE}": "write a power with **",
    "\\": "to continue on the next line, put parentheses around the expression",
    "@": "write a matrix product with its indices: sum_k a[i,k]*b[k,j]",
    "!": "write not, or !=",
    ".": "functions are called by their bare names, as in exp(x), and a length is shape(x, 0)",
    "\"'": "a docstring needs its closing quotes",
}


def stray_character(span: Span) -> ParseError:
    character = str(span)
    shown = repr(character)
    if not character.isascii():
        shown += f" (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
    hint = next((advice for characters, advice in _SPELLINGS.items() if character in characters), None)
    return ParseError(f"the character {shown} is not allowed here", span, hint=hint)


def reserved_word(word: str, span: Span) -> ParseError:
    return ParseError(f"{word} is a reserved word", span, hint=f"choose another name, such as {word}_")


def refine(lexed: Iterable[Token], end: Token, locate: Locate) -> Iterator[Token]:
    """`end` is an `_END` token at the end of the text."""
    tokens = [_normalised(token, locate) for token in _joined(lexed, locate)]
    return _blocks(_classified([*tokens, end], locate), locate)


def _joined(tokens: Iterable[Token], locate: Locate) -> Iterator[Token]:
    """Drops the newlines inside brackets, and checks that brackets match."""
    opened: list[Token] = []
    for token in tokens:
        if token.value in _CLOSERS:
            opened.append(token)
            if len(opened) > MOST_NESTING:
                hint = "assign some of the inner parts to names, in statements of their own"
                raise ParseError(f"brackets may nest at most {MOST_NESTING} deep", locate(token), hint=hint)
        elif token.value in _CLOSERS.values():
            if not opened:
                raise ParseError(f"this {token} has no opening bracket", locate(token))
            opener = opened.pop()
            if _CLOSERS[opener] != token.value:
                message = f"{opener} is closed by {token}, not by {_CLOSERS[opener]}"
                raise ParseError(message, locate(opener), locate(token))
        if not (opened and token.value == "\n"):
            yield token
    if opened:
        raise ParseError(f"this {opened[-1]} is never closed", locate(opened[-1]))


def _normalised(token: Token, locate: Locate) -> Token:
    if token.type != "NAME":
        return token
    if not token.isidentifier():
        span = locate(token)
        at = next(n for n, character in enumerate(token) if not (token[:1] * bool(n) + character).isidentifier())
        raise stray_character(Span(span.text, span.start + at, span.start + at + 1, span.filename))
    name = unicodedata.normalize("NFKC", token)
    if name in CONSTANTS:
        return token.update("CONSTANT", name)
    if name in RESERVED:
        raise reserved_word(name, locate(token))
    return token if name == token.value else token.update(value=name)


def _classified(tokens: list[Token], locate: Locate) -> Iterator[Token]:
    """Finds the reductions, and `max=` and `min=`."""
    declared = {tokens[n + 1].value for n, token in enumerate(tokens) if token.type in ("FN", "DEF")}
    names = {token.value for token in tokens if token.type == "NAME"}
    previous = tokens[-1]
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        if previous.type == "EXTREME_UPDATE":  # its `=` is part of it
            previous = token
            continue
        if token.value in RESERVED and (
            following.value == "=" or (following.value == "[" and token.type == "CONSTANT")
        ):
            raise reserved_word(token.value, locate(token))
        if token.type == "NAME":
            op, underscore, index = token.partition("_")
            after_target = previous.type == "NAME" or previous.value in ("]", ")")
            before_operand = following.type in ("NAME", "NUMBER", "CONSTANT") or following.value == "("
            if token.value in ("max", "min") and following.value == "=" and after_target:
                token = token.update("EXTREME_UPDATE", f"{token}=")
            elif op in REDUCERS and underscore and not index and following.value == "{":
                token = token.update("BRACED_REDUCTION")
            elif op in REDUCERS and index.isidentifier() and before_operand and token.value not in declared:
                if index in RESERVED:
                    raise reserved_word(index, locate(token))
                token = token.update("REDUCTION")
            elif underscore and token.value not in declared and following.value not in ("max", "min"):
                _refuse_lookalike(token, following, names, locate)
        yield token
        previous = token


def _refuse_lookalike(token: Token, following: Token, names: set[str], locate: Locate) -> None:
    """A name such as `var_i` is an ordinary one, except where only a reduction would parse."""
    op, _, index = token.rpartition("_")
    if not op or (index and index not in names):
        return
    message, span = f"there is no reduction called {op}", locate(token)
    if following.type in ("NAME", "NUMBER") if index else following.value == "{":
        raise ParseError(message, span, hint=lookalikes.advice(op, index or "i"))
    if index and following.value == "(" and lookalikes.is_lookalike(op):
        raise ProgramError(message, span, hint=lookalikes.advice(op, index))


def _blocks(tokens: Iterable[Token], locate: Locate) -> Iterator[Token]:
    """Marks where each def's body starts and ends, and drops empty statements."""
    at_line_start = at_statement_start = True
    in_header = False
    margin = 0  # of the current line
    outer: int | None = None  # the margin of the def that is open
    inner: int | None = None  # the margin of its body
    for token in tokens:
        if token.type == "_END":
            if not at_statement_start:
                yield token
            at_line_start |= token.value != ";"
            at_statement_start = True
            continue
        if at_line_start:
            span = locate(token)
            margin = len(span.text[span.text.rfind("\n", 0, span.start) + 1 : span.start].expandtabs())
            if outer is not None and margin <= outer:
                yield token.update("_DEDENT")
                outer = None
            elif outer is not None:
                inner = margin if inner is None else inner
                if margin != inner:
                    message = f"this line is indented by {margin}, but the body of its def by {inner}"
                    raise ParseError(message, span, hint="a tab reaches the next multiple of 8")
        yield token
        at_line_start = at_statement_start = False
        if token.type == "DEF":
            in_header = True
        elif in_header and token.value == ":":
            yield token.update("_INDENT")
            in_header, at_statement_start, outer, inner = False, True, margin, None
    if outer is not None:
        yield token.update("_DEDENT")
