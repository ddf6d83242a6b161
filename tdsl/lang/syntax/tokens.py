"""The post-lexer: resolves what depends on a token's context, such as newlines, indentation and `sum_k`."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lark import Token

from tdsl.errors import ParseError, ProgramError, Span
from tdsl.ir.limits import MOST_LOOPS, MOST_NESTING, too_many_loops
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import CONSTANTS, RESERVED
from tdsl.lang.syntax import lookalikes

Locate = Callable[[Token], Span]

LOOP_FORM = "a loop starts like this: for t < n:  or  for 1 <= t < n while error > 1e-6:"
# How to say what Python would start a line with.
PYTHON_LINES = {
    "while": f"every loop has a most number of steps; {LOOP_FORM}",
    "if": "there is no if statement: choose a value, as in y[i] := new[i] if condition else y[i]",
    "break": "to end a loop early, give it a condition: for k < n while error > 1e-6:",
    "continue": "to skip a step, keep the old value: y[i] := new[i] if condition else y[i]",
}

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NEVER_BEFORE_BRACKET = ("CONSTANT", "FOR", "WHILE", "ASSERT", "FROM", "IMPORT", "AS")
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
    is_in_header = span.text[span.text.rfind("\n", 0, span.start) + 1 : span.start].split()[:1] == ["for"]
    hint = LOOP_FORM if word == "in" and is_in_header else f"choose another name, such as {word}_"
    return ParseError(f"{word} is a reserved word", span, hint=hint)


def refine(lexed: Iterable[Token], end: Token, locate: Locate) -> Iterator[Token]:
    """`end` is an `_END` token at the end of the text."""
    tokens = [_normalised(token, locate) for token in _joined(lexed, locate)]
    return _blocks(_classified(_with_filters([*tokens, end]), locate), locate)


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


def _with_filters(tokens: list[Token]) -> list[Token]:
    """Marks the first `if` directly inside braces, if there is one more of them than of `else`."""
    opened: list[list[int]] = [[]]  # for each open bracket, the places of those words
    for n, token in enumerate(tokens):
        if token.value in _CLOSERS:
            opened.append([])
        elif token.type in ("IF", "ELSE"):
            opened[-1].append(n)
        elif token.value in _CLOSERS.values():
            words = opened.pop()
            if token.value == "}" and len(words) % 2 and tokens[words[0]].type == "IF":
                tokens[words[0]] = tokens[words[0]].update("FILTER")
    return tokens


def _declared(tokens: list[Token]) -> Iterator[str]:
    """The names of the definitions, and those that imports give."""
    in_import = False
    for token, following in pairwise(tokens):
        in_import = token.type == "IMPORT" or (in_import and token.type != "_END")
        if token.type in ("FN", "DEF"):
            yield following.value
        elif in_import and following.type != "AS":
            yield token.value


def _classified(tokens: list[Token], locate: Locate) -> Iterator[Token]:
    """Finds the reductions, and `max=` and `min=`."""
    declared = set(_declared(tokens))
    names = {token.value for token in tokens if token.type == "NAME"}
    previous = tokens[-1]
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        if previous.type == "EXTREME_UPDATE":  # its `=` is part of it
            previous = token
            continue
        if token.value in RESERVED and (
            following.value in ("=", ":=") or (following.value == "[" and token.type in _NEVER_BEFORE_BRACKET)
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


@dataclass
class _Block:
    """A def or a loop that is open."""

    kind: str
    margin: int  # of its header
    inner: int | None = None  # of its body


def _blocks(tokens: Iterable[Token], locate: Locate) -> Iterator[Token]:
    """Marks where the body of each def and loop starts and ends, and drops empty statements."""
    at_line_start = at_statement_start = True
    header: _Block | None = None
    margin = 0  # of the current line
    first: Token | None = None  # of the current statement
    opened: list[_Block] = []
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
            while opened and margin <= opened[-1].margin:
                yield token.update("_DEDENT", opened.pop().kind)
            if opened:
                _check_margin(opened[-1], margin, span)
        elif token.type == "FOR" and at_statement_start:
            raise ProgramError("a loop must start a line", locate(token), hint="move it to a line of its own")
        first = token if at_statement_start else first
        if token.value == ":" and first and first.type in ("IF", "WHILE"):  # before its body's margin is refused
            raise ParseError(f"unexpected {first}", locate(first), hint=PYTHON_LINES[first.value])
        yield token
        at_line_start = at_statement_start = False
        if token.type in ("DEF", "FOR"):
            header = _Block("def" if token.type == "DEF" else "loop", margin)
            if header.kind == "loop" and sum(each.kind == "loop" for each in opened) == MOST_LOOPS:
                raise too_many_loops(locate(token))
        elif header and token.value == ":":
            yield token.update("_INDENT", header.kind)
            opened.append(header)
            header, at_statement_start = None, True
    yield from (token.update("_DEDENT", each.kind) for each in reversed(opened))


def _check_margin(block: _Block, margin: int, span: Span) -> None:
    block.inner = margin if block.inner is None else block.inner
    if margin != block.inner:
        message = f"this line is indented by {margin}, but the body of its {block.kind} by {block.inner}"
        raise ParseError(message, span, hint="a tab reaches the next multiple of 8")
