"""Text to a syntax tree."""

import re
from functools import cache
from inspect import cleandoc

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from tdsl import settings
from tdsl.errors import ParseError, ProgramError, Span, TdslError
from tdsl.ir.limits import MOST_CHARACTERS, MOST_DEPTH, deep_stack, too_deep
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import CONSTANTS, FUNCTIONS, INFIXES, RESERVED, STATEMENT_WORDS
from tdsl.lang.syntax import binders, scopes, tally, tokens
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import IndexDeclaration, Name, SyntaxNode, across
from tdsl.support import resources
from tdsl.support.op_names import op_hint
from tdsl.support.ownership import tampering_risk

_OPERANDS = ("NAME", "NUMBER", "CONSTANT", "REDUCTION", "BRACED_REDUCTION", "LPAR")
_PUNCTUATION = frozenset(("(", ")", "[", "]", "{", "}", ",", "if", "else", *STATEMENT_WORDS))
_LINE_FORMS = {
    "def": "a def starts like this: def name(x, eps=1e-5):",
    "fn": "a fn looks like this: fn name(x) = x * x",
    "for": tokens.LOOP_FORM,
    "assert": 'an assertion looks like this: assert n > 0, "n must be positive"',
    "from": "an import names a file beside this one: from layers import norm, linear as dense",
} | tokens.PYTHON_LINES
_LINE_FORMS["import"] = _LINE_FORMS["from"]
_TOP_LEVEL = ("function", "kernel", "imports")


class _ParseTree:
    """A node of the parse, with its extent in the text. Lark's own `propagate_positions` is far slower."""

    __slots__ = ("children", "data", "end_pos", "start_pos")

    def __init__(self, data: str, children: "list[_ParseTree | Token]") -> None:
        self.data, self.children = data, children
        self.start_pos: int | None = children[0].start_pos if children else 0
        self.end_pos: int | None = children[-1].end_pos if children else 0


@deep_stack()
def parse(text: str, filename: str | None = None) -> syntax.Module:
    if len(text) > MOST_CHARACTERS:
        raise ParseError(f"a program may have {MOST_CHARACTERS:,} characters, and this one has {len(text):,}")
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\r\n", "\n").replace("\r", "\n")
    return _Reader(text, filename).module()


@cache
def _parser() -> Lark:
    grammar = (resources.folder("grammar") / "tdsl.lark").read_text("utf-8")
    tables = _tables_file() or False
    return Lark(grammar, parser="lalr", lexer="basic", keep_all_tokens=True, tree_class=_ParseTree, cache=tables)


def _tables_file() -> str | None:
    """Where Lark may keep its tables. They are a pickle, so the place must not be writable by other users."""
    root = settings.current().cache_dir
    file = root / settings.PARSER_TABLES
    try:
        settings.make_cache_dir(root)
        if tampering_risk(root):
            return None
        file.parent.mkdir(0o755, exist_ok=True)
        if not tampering_risk(file.parent) and not file.exists():
            file.touch(0o644)  # whatever the umask
        return None if tampering_risk(file.parent) or tampering_risk(file) else str(file)
    except OSError:
        return None


class _Reader:
    def __init__(self, text: str, filename: str | None) -> None:
        self.text = text
        self.filename = filename

    def module(self) -> syntax.Module:
        trees = self._trees(self._parsed())
        definitions = [self._definition(tree) for tree in trees if tree.data in ("function", "kernel")]
        imports = [each for tree in trees if tree.data == "imports" for each in self._imports(tree)]
        body = self._block([tree for tree in trees if tree.data not in _TOP_LEVEL])
        return syntax.Module(tuple(definitions), body, tuple(imports))

    def _parsed(self) -> _ParseTree:
        parser = _parser().parse_interactive(self.text)
        length = len(self.text.rstrip())
        previous = end = Token("_END", "\n", length, 1, 1, 1, 1, length)
        opened = ["program"]
        try:
            refined = list(tokens.refine(parser.lexer_thread.lex(parser.parser_state), end, self._locate))  # type: ignore[no-untyped-call]
            tally.refuse_too_many_operations(refined, self._locate)
            for token in refined:
                parser.feed_token(token)
                previous = token
                if token.type in ("_INDENT", "_DEDENT"):
                    opened = [*opened, token.value] if token.type == "_INDENT" else opened[:-1]
            tree: _ParseTree = parser.feed_eof(end)  # type: ignore[no-untyped-call]
        except UnexpectedCharacters as error:
            at = error.pos_in_stream or 0
            raise tokens.stray_character(Span(self.text, at, at + 1, self.filename)) from None
        except UnexpectedToken as error:
            raise self._unexpected(error.token, previous, set(error.expected), opened[-1]) from None
        return tree

    def _unexpected(self, token: Token, previous: Token, expected: set[str], opened: str) -> TdslError:
        span, hint = self._locate(token), None
        if token.type == "_DEDENT":
            return ParseError(f"a {token} needs an indented body", self._locate(previous))
        first_word = self._first_word(span)
        if token.type == "_END" and previous.type not in ("REDUCTION", "IMPORT", "FROM") and "NAME" in expected:
            hint = "to continue on the next line, put parentheses around the expression"
            return ParseError(f"the statement ends after {previous}", self._locate(previous), hint=hint)
        if token.type == "_END":
            return ParseError(
                "the statement is incomplete", span, hint=self._op_before(span) or self._form_of_line(span)
            )
        if token.type in ("DEF", "FN", "FROM") and "RETURN" in expected:
            what = "an import" if token.type == "FROM" else "another def or fn"
            error = ProgramError if token.type == "FROM" or opened == "loop" else ParseError
            return error(f"a {opened} cannot contain {what}", span, hint=f"move it out of the {opened}")
        if first_word in ("while", "import") and token.value == first_word:
            return ParseError(f"unexpected {token}", span, hint=self._form_of_line(span))
        if token.value in ("for", "while", "assert", "from", "import", "as") and "NAME" in expected:
            return tokens.reserved_word(token.value, span)
        if token.value in RESERVED and expected <= {"NAME", "RPAR"}:
            return tokens.reserved_word(token.value, span)
        if previous.value in REDUCERS and (token.type in _OPERANDS or token.value == "{"):
            hint = f"a reduction names its indices: {previous}_k or {previous}_{{i,j}}"
        elif token.type in _OPERANDS and "STAR" in expected:
            hint = "an operator is missing before it: write * to multiply"
        elif first_word in ("for", "assert", "from") and token.value != "[":
            hint = self._form_of_line(span)
        elif "RBRACE" in expected and token.value in (",", "if", "else"):
            hint = "a filter comes last, and a choice in a bound needs brackets: sum_{j<(a if c else b) if keep[j]}"
        elif token.value == ":" and self.text[span.end :].lstrip(" ").startswith("="):
            hint = "write := without a space"
        elif token.value == ":":
            hint = "there are no slices: name an index, and bound it as in y[i<n] = x[i+start]"
        elif token.value == "[" and previous.value == "]":
            hint = "write all subscripts in one bracket: x[i,j]"
        elif token.value in INFIXES and self.text.startswith("=", span.end):
            hint = "the updates are +=, -=, *=, max= and min="
        elif token.value in ("=", ":="):
            hint = "a statement has one =; to compare, write =="
        elif previous.type == "_END":
            hint = "to continue on the next line, put parentheses around the expression"
        elif "EQUAL" in expected:
            hint = self._form_of_line(span)
        return ParseError(f"unexpected {token}", span, hint=hint or self._op_before(span))

    def _op_before(self, span: Span) -> str | None:
        """A hint for a line that names an op, whose arguments, such as lists and strings, need not even parse."""
        line = self.text[self.text.rfind("\n", 0, span.start) + 1 : span.start]
        own = {*FUNCTIONS, *REDUCERS, "where", "pad", *re.findall(r"\b(?:def|fn|import|as) +(\w+)", self.text)}
        names = [name for name in [*re.findall(r"\b(\w+)\(", line), line.strip()] if name.isidentifier()]
        return next(filter(None, (op_hint(name) for name in names if name not in own)), None)

    def _first_word(self, span: Span) -> str:
        return "".join(self.text[self.text.rfind("\n", 0, span.start) + 1 :].split(maxsplit=1)[:1])

    def _form_of_line(self, span: Span) -> str:
        usual = "a statement looks like y[i] = x[i] + 1, and a conditional like a if condition else b"
        return _LINE_FORMS.get(self._first_word(span), usual)

    def _locate(self, item: Token | _ParseTree) -> Span:
        return Span(self.text, item.start_pos or 0, item.end_pos or 0, self.filename)

    @staticmethod
    def _trees(tree: _ParseTree) -> list[_ParseTree]:
        return [child for child in tree.children if isinstance(child, _ParseTree)]

    @staticmethod
    def _tokens(tree: _ParseTree) -> list[Token]:
        return [child for child in tree.children if isinstance(child, Token) and child.value not in _PUNCTUATION]

    def _name(self, tree: _ParseTree, at: int = 0) -> Name:
        token = self._tokens(tree)[at]
        return Name(token.value, span=self._locate(token))

    def _imports(self, tree: _ParseTree) -> list[syntax.Import]:
        file, aliases = self._name(tree), self._trees(tree)
        return [syntax.Import(file, self._name(x), self._name(x, -1), span=self._locate(tree)) for x in aliases]

    def _definition(self, tree: _ParseTree) -> syntax.Fn | syntax.Def:
        listed, *body = self._trees(tree)
        parameters = tuple(
            syntax.Parameter(self._name(item), next(iter(self._operands(item, 0)), None))
            for item in self._trees(listed)
        )
        if tree.data == "function":
            return syntax.Fn(self._name(tree), parameters, self._expression(body[0], 0))
        return syntax.Def(self._name(tree), parameters, self._block(body))

    def _block(self, trees: list[_ParseTree]) -> syntax.Body:
        doc = None
        if trees and trees[0].data == "docstring":
            doc = _unquoted(self._tokens(trees.pop(0))[0])
        return syntax.Body(doc, tuple(map(self._statement, trees)))

    def _statement(self, tree: _ParseTree) -> syntax.Statement:
        span = self._locate(tree)
        if tree.data == "docstring":
            raise ParseError("a docstring must come first", span, hint="start a comment with #")
        if tree.data == "loop":
            return self._loop(tree)
        operands = self._operands(tree, 0)
        if tree.data == "assertion":
            return syntax.Assert(operands[0], next(map(_unquoted, self._tokens(tree)), None), span=span)
        if tree.data == "result":
            return syntax.Return(operands, span=span)
        return syntax.Assignment(operands[:-1], self._tokens(tree)[0].value, operands[-1], span=span)

    def _loop(self, tree: _ParseTree) -> syntax.Loop:
        head, *body = self._trees(tree)
        binder = binders.of_loop(self._expression(head, 0))
        condition = self._operands(head := body.pop(0), 0)[0] if body[0].data == "stop" else None
        span = across(self._locate(tree), self._locate(head))
        statements = tuple(map(self._statement, body))
        for statement in statements:
            if isinstance(statement, syntax.Return):
                hint = "to end a loop early, give it a condition: for k < n while error > 1e-6:"
                raise ProgramError("a loop cannot contain return", statement.span, hint=hint)
        return syntax.Loop(binder, condition, statements, span=span)

    def _operands(self, tree: _ParseTree, depth: int) -> tuple[SyntaxNode, ...]:
        return tuple([self._expression(child, depth) for child in self._trees(tree)])

    def _expression(self, tree: _ParseTree, depth: int) -> SyntaxNode:
        span = self._locate(tree)
        symbols = [token.value for token in self._tokens(tree)]
        depth += max(1, len(symbols))
        if depth > MOST_DEPTH:
            raise too_deep(span)
        match tree.data:
            case "name":
                return self._name(tree)
            case "number":
                return _number(symbols[0], span)
            case "call":
                return self._call(tree, depth)
            case "reduction":
                return self._reduction(tree, depth)
            case "keyword":
                hint = "to compare, write ==; rank= goes in a reduction's parentheses, as in max_n(x[n], rank=1)"
                raise ParseError("unexpected =", self._locate(self._tokens(tree)[1]), hint=hint)
        operands = self._operands(tree, depth)
        match tree.data:
            case "element":
                return syntax.Subscripted(self._name(tree), operands, span=span)
            case "call_element":
                assert isinstance(operands[0], syntax.FunctionCall)
                return syntax.CallElement(operands[0], operands[1:], span=span)
            case "group":
                return syntax.Bracketed(operands, span=span)
            case "unary":
                return syntax.Unary(symbols[0], *operands, span=span)
            case "binary":
                return syntax.Binary(symbols[0], *operands, span=span)
            case "choice":
                return syntax.Choice(*operands, span=span)
            case "product":
                return scopes.product(operands, symbols)
        for left, symbol, right in zip(operands, symbols, operands[1:], strict=False):
            scopes.refuse_before_comparison(left, symbol, right)
        return syntax.Comparison(tuple(symbols), operands, span=span)

    def _call(self, tree: _ParseTree, depth: int) -> SyntaxNode:
        arguments, keywords = [], []
        for item in self._trees(tree):
            if item.data == "keyword":
                keywords.append((self._name(item), self._operands(item, depth)[0]))
            elif keywords:
                raise ParseError("a positional argument cannot follow a keyword argument", self._locate(item))
            else:
                arguments.append(self._expression(item, depth))
        return syntax.FunctionCall(self._name(tree), tuple(arguments), tuple(keywords), span=self._locate(tree))

    def _reduction(self, tree: _ParseTree, depth: int) -> SyntaxNode:
        word = self._name(tree)
        op, _, index = word.text.partition("_")
        *braces, factor = self._trees(tree)
        head, condition = word.span, None
        indices: tuple[IndexDeclaration, ...] = (IndexDeclaration(Name(index, span=word.span)),)
        if braces:
            head, items = across(word.span, self._locate(braces[0])), self._trees(braces[0])
            condition = self._operands(items.pop(), depth)[0] if items[-1].data == "filter" else None
            indices = tuple([binders.of_reduction(self._expression(item, depth)) for item in items])
        rank = self._taken_rank(self._trees(factor)[0] if factor.data == "binary" else factor, depth)
        return scopes.reduction(op, indices, head, self._expression(factor, depth), condition, rank)

    def _taken_rank(self, group: _ParseTree, depth: int) -> SyntaxNode | None:
        """Takes `rank=r` out of the parentheses after a reduction."""
        items = self._trees(group) if group.data == "group" else []
        if len(items) != 2 or items[1].data != "keyword":
            return None
        if (name := self._name(items[1])).text != "rank":
            raise ProgramError(f"a reduction has no {name.text}", name.span, hint="write max_n(x[n], rank=r)")
        group.children.remove(items[1])
        return self._operands(items[1], depth)[0]


def _unquoted(string: Token) -> str:
    quotes = 3 if string[:3] in ('"""', "'''") else 1
    return cleandoc(string[quotes:-quotes]).strip()


def _number(text: str, span: Span) -> syntax.Number:
    if text in CONSTANTS:
        return syntax.Number(text, CONSTANTS[text], span=span)
    try:
        if text[-1] in "jJ":
            return syntax.Number(text, complex(text), span=span)
        is_integer = text[:2].lower() == "0x" or not set(text) & set(".eE")
        return syntax.Number(text, int(text, 0) if is_integer else float(text), span=span)
    except ValueError:
        raise ParseError(
            "this is not a valid number", span, hint="write it as in Python: 10, 0.5, 1e-6, 0xff"
        ) from None
