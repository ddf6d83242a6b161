"""Typesets a syntax tree as LaTeX, in the subset that MathJax and KaTeX share."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from tdsl.ir.limits import deep_stack
from tdsl.ir.vocabulary import CONSTANTS
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import SyntaxNode, unwrapped


class _Level(IntEnum):
    """Precedence once typeset, which can differ from the source's: a fraction needs no parentheses in a product."""

    OR = auto()
    AND = auto()
    COMPARISON = auto()
    WORD = auto()  # mod and the bit operators, which have no conventional precedence in mathematics
    SUM = auto()
    SIGN = auto()
    REDUCTION = auto()  # below PRODUCT, since a following factor would read as part of its body
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


class _Math(NamedTuple):
    text: str
    level: _Level = _Level.ATOM


_GREEK = (  # noqa: SIM905
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
).split()
_NAMES = {name: rf"\{name}" for name in _GREEK} | {"eps": r"\varepsilon", "inf": r"\infty", "...": r"\ldots"}
_RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_UPDATES = {"+=": "+", "-=": "-", "*=": r"\times", "max=": r"\max", "min=": r"\min", ":=": ":"}
_REDUCTIONS = {"sum": r"\sum", "prod": r"\prod"}
_FENCES = {
    "sqrt": (r"\sqrt{", "}"),
    "cbrt": (r"\sqrt[3]{", "}"),
    "abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor"),
    "ceil": (r"\left\lceil ", r"\right\rceil"),
    "conj": (r"\overline{", "}"),
}
_WORDS = {"%": r"\bmod", "&": r"\mathbin{\&}", "|": r"\mathbin{|}", "^": r"\oplus", "<<": r"\ll", ">>": r"\gg"}
# Each operator's symbol and precedence, and the least precedence at which each operand needs no parentheses.
_INFIXES = {
    "or": (r"\lor", _Level.OR, _Level.OR, _Level.AND),
    "and": (r"\land", _Level.AND, _Level.AND, _Level.COMPARISON),
    "+": ("+", _Level.SUM, _Level.SUM, _Level.REDUCTION),
    "-": ("-", _Level.SUM, _Level.SUM, _Level.REDUCTION),
} | {symbol: (sign, _Level.WORD, _Level.POWER, _Level.POWER) for symbol, sign in _WORDS.items()}


@deep_stack()
def typeset(module: syntax.Module, name: str | None) -> str:
    """The program, or else the def of that name, after the definitions that it uses."""
    known = {definition.name.text: definition for definition in module.definitions}
    used, pending = {name}, list(_roots(known[name]) if name else module.body.statements)
    while pending:
        for node in syntax.walk(pending.pop()):
            if isinstance(node, syntax.FunctionCall) and (called := node.function.text) in known and called not in used:
                used.add(called)
                pending += _roots(known[called])
    ordered = sorted((each for each in known if each in used), key=lambda each: each == name)
    lines = [line for each in ordered for line in _definition(known[each])]
    lines += _lines(module.body.statements)
    return "$$\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}$$"


def _roots(definition: syntax.Fn | syntax.Def) -> tuple[SyntaxNode, ...]:
    return (definition.body,) if isinstance(definition, syntax.Fn) else definition.body.statements


def _definition(definition: syntax.Fn | syntax.Def) -> list[str]:
    parameters = [_name(p.name.text) + (f" = {_bare(p.default)}" if p.default else "") for p in definition.parameters]
    head = _applied(definition.name.text, parameters)
    if isinstance(definition, syntax.Fn):
        return [f"{head} &= {_bare(definition.body)}"]
    return [rf"\textbf{{def}}\ & {head}{{:}}", *_lines(definition.body.statements)]


def _lines(statements: tuple[syntax.Statement, ...]) -> Iterator[str]:
    """Lines align at their signs, so it is a closing word that shows where a loop ends."""
    for statement in statements:
        if isinstance(statement, syntax.Loop):
            stop = rf"\ \textbf{{while}}\ {_bare(statement.condition)}" if statement.condition else ""
            yield rf"\textbf{{for}}\ & {_binder(statement.binder)}{stop}{{:}}"
            yield from _lines(statement.statements)
            yield r"\textbf{end}\ &"
        else:
            yield _statement(statement)


def _statement(statement: syntax.Assignment | syntax.Return | syntax.Assert) -> str:
    if isinstance(statement, syntax.Assert):
        return rf"\textbf{{assert}}\ & {_bare(statement.condition)}"
    if isinstance(statement, syntax.Return):
        return rf"\textbf{{return}}\ & {_listed(statement.values)}"
    sign = "=" if statement.symbol == "=" else rf"\mathrel{{{{{_UPDATES[statement.symbol]}}}{{=}}}}"
    return f"{_listed(statement.targets)} &{sign} {_bare(statement.value)}"


def _math(node: SyntaxNode) -> _Math:
    match node := unwrapped(node):
        case syntax.Number():
            return _number(node)
        case syntax.Name():
            return _Math(_name(node.text))
        case syntax.Subscripted():
            return _Math(f"{_name(node.tensor.text)}_{{{_listed(node.subscripts)}}}")
        case syntax.CallElement():
            return _Math(f"{{{_bare(node.call)}}}_{{{_listed(node.subscripts)}}}")
        case syntax.Bracketed():
            return _Math(_bracketed(_listed(node.items)))
        case syntax.FunctionCall():
            return _call(node)
        case syntax.Unary(symbol="-" | "+"):
            return _Math(node.symbol + _at(_Level.REDUCTION, node.operand), _Level.SIGN)
        case syntax.Unary():
            sign = r"\lnot " if node.symbol == "not" else r"{\sim}"
            return _Math(sign + _at(_Level.ATOM, node.operand), _Level.WORD)
        case syntax.Binary():
            return _binary(node)
        case syntax.Comparison():
            first, *rest = [_at(_Level.WORD, operand) for operand in node.operands]
            links = [f"{_RELATIONS[symbol]} {operand}" for symbol, operand in zip(node.symbols, rest, strict=True)]
            return _Math(" ".join([first, *links]), _Level.COMPARISON)
        case syntax.Choice():
            return _cases(node.then, node.condition, node.otherwise)
    assert isinstance(node, syntax.Reduction)
    sign = _REDUCTIONS.get(node.op, rf"\operatorname*{{{node.op}}}")
    indices = r",\, ".join(map(_binder, node.binders))
    indices += rf" \,:\, {_bare(node.filter)}" if node.filter else ""
    place = f"^{{{_bracketed(_bare(node.rank))}}}" if node.rank else ""  # as an order statistic is written
    return _Math(f"{sign}_{{{indices}}}{place} {_at(_Level.REDUCTION, node.body)}", _Level.REDUCTION)


def _binary(node: syntax.Binary) -> _Math:
    if node.symbol == "**":
        return _Math(f"{_at(_Level.ATOM, node.left)}^{{{_bare(node.right)}}}", _Level.POWER)
    if node.symbol in ("/", "//"):
        fraction = rf"\frac{{{_bare(node.left)}}}{{{_bare(node.right)}}}"
        return _Math(fraction, _Level.POWER) if node.symbol == "/" else _Math(fraction.join(_FENCES["floor"]))
    if node.symbol == "*":
        left, right = _fitted(_Level.PRODUCT, _math(node.left)), _fitted(_Level.REDUCTION, _math(node.right))
        # Side by side, these would read as one number, a mixed fraction or a call.
        sign = r" \cdot " if right.text[0].isdigit() or right.text.startswith((r"\frac", r"\left(")) else r" \, "
        return _Math(left.text + sign + right.text, min(right.level, _Level.PRODUCT))
    sign, level, on_left, on_right = _INFIXES[node.symbol]
    return _Math(f"{_at(on_left, node.left)} {sign} {_at(on_right, node.right)}", level)


def _call(node: syntax.FunctionCall) -> _Math:
    match node.function.text, node.arguments:
        case "where", (condition, then, otherwise):
            return _cases(then, condition, otherwise)
        case "rsqrt", (operand,):
            return _Math(rf"\frac{{1}}{{\sqrt{{{_bare(operand)}}}}}", _Level.POWER)
        case name, (operand,) if name in _FENCES:
            return _Math(_bare(operand).join(_FENCES[name]))
    keywords = [f"{_name(keyword.text)} = {_bare(value)}" for keyword, value in node.keywords]
    return _Math(_applied(node.function.text, [*map(_bare, node.arguments), *keywords]))


def _cases(then: SyntaxNode, condition: SyntaxNode, otherwise: SyntaxNode) -> _Math:
    rows = [rf"{_bare(then)} & \text{{if }} {_bare(condition)}"]
    while isinstance(inner := unwrapped(otherwise), syntax.Choice):
        rows.append(rf"{_bare(inner.then)} & \text{{else if }} {_bare(inner.condition)}")
        otherwise = inner.otherwise
    rows.append(rf"{_bare(otherwise)} & \text{{otherwise}}")
    return _Math(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", _Level.OR)


def _binder(binder: syntax.IndexDeclaration) -> str:
    text = _name(binder.index.text)
    if binder.lower:
        text = f"{_at(_Level.WORD, binder.lower.value)} {_relation(binder.lower)} {text}"
    return f"{text} {_relation(binder.upper)} {_at(_Level.WORD, binder.upper.value)}" if binder.upper else text


def _relation(limit: syntax.Limit) -> str:
    return _RELATIONS["<=" if limit.inclusive else "<"]


def _number(node: syntax.Number) -> _Math:
    if node.text in CONSTANTS:
        return _Math(_name(node.text))
    text = node.text.replace("_", "").lower()
    if isinstance(node.value, int):
        return _Math(text if text.isdigit() else rf"\mathtt{{{text}}}")
    digits, _, exponent = text.removesuffix("j").partition("e")
    found = _Math(f"0{digits}" if digits.startswith(".") else digits)
    if exponent:
        power = f"10^{{{int(exponent)}}}"
        found = _Math(power, _Level.POWER) if digits == "1" else _Math(rf"{found.text} \times {power}", _Level.PRODUCT)
    return _Math(rf"{found.text}\mathrm{{i}}", _Level.PRODUCT) if text.endswith("j") else found


def _name(name: str) -> str:
    return _NAMES.get(name) or (name if len(name) == 1 and name != "_" else rf"\mathrm{{{_escaped(name)}}}")


def _escaped(name: str) -> str:
    return name.replace("_", r"\_")


def _applied(function: str, arguments: list[str]) -> str:
    return rf"\operatorname{{{_escaped(function)}}}" + _bracketed(", ".join(arguments))


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)"


def _fitted(level: _Level, found: _Math) -> _Math:
    return found if found.level >= level else _Math(_bracketed(found.text))


def _at(level: _Level, node: SyntaxNode) -> str:
    return _fitted(level, _math(node)).text


def _bare(node: SyntaxNode) -> str:
    return _math(node).text


def _listed(nodes: tuple[SyntaxNode, ...]) -> str:
    return ", ".join(map(_bare, nodes))
