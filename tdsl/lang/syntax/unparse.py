"""Prints a syntax tree. Parsing the text again gives an equal tree."""

from textwrap import indent

from tdsl.ir.limits import deep_stack
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import SyntaxNode


@deep_stack()
def unparse(module: syntax.Module) -> str:
    imports, body = ("\n".join(map(_node, lines)) for lines in (module.imports, module.body.statements))
    parts = [*_doc(module.body), imports, *map(_definition, module.definitions), body]
    return "\n\n".join(filter(None, parts))


def _doc(block: syntax.Body) -> list[str]:
    return [] if block.doc is None else [_quoted(block.doc, 3)]


def _quoted(text: str, count: int) -> str:
    quotes = next(each for each in ('"' * count, "'" * count, '"""', "'''") if each not in text)
    return f"{quotes}{text}{' ' * text.endswith(quotes[0])}{quotes}"


def _definition(definition: syntax.Fn | syntax.Def) -> str:
    parameters = [p.name.text + (f"={_node(p.default)}" if p.default else "") for p in definition.parameters]
    head = f"{definition.name.text}({', '.join(parameters)})"
    if isinstance(definition, syntax.Fn):
        return f"fn {head} = {_node(definition.body)}"
    return f"def {head}:\n" + indent(
        "\n".join([*_doc(definition.body), *map(_node, definition.body.statements)]), "    "
    )


def _listed(nodes: tuple[SyntaxNode, ...], separator: str = ", ") -> str:
    return separator.join([_node(node) for node in nodes])


def _node(node: SyntaxNode) -> str:
    match node:
        case syntax.Number() | syntax.Name():
            return node.text
        case syntax.Subscripted():
            return f"{node.tensor.text}[{_listed(node.subscripts, ',')}]"
        case syntax.CallElement():
            return f"{_node(node.call)}[{_listed(node.subscripts, ',')}]"
        case syntax.FunctionCall():
            keywords = [f"{name.text}={_node(value)}" for name, value in node.keywords]
            return f"{node.function.text}({', '.join([*map(_node, node.arguments), *keywords])})"
        case syntax.Bracketed():
            return f"({_listed(node.items)})"
        case syntax.Unary():
            return node.symbol + " " * node.symbol.isalpha() + _node(node.operand)
        case syntax.Binary():
            return _listed(node.children, "**" if node.symbol == "**" else f" {node.symbol} ")
        case syntax.Comparison():
            rest = [
                f" {symbol} {_node(operand)}" for symbol, operand in zip(node.symbols, node.operands[1:], strict=True)
            ]
            return _node(node.operands[0]) + "".join(rest)
        case syntax.Choice():
            return f"{_node(node.then)} if {_node(node.condition)} else {_node(node.otherwise)}"
        case syntax.Reduction():
            return _reduction(node)
        case syntax.Assignment():
            return f"{_listed(node.targets)} {node.symbol} {_node(node.value)}"
        case syntax.Loop():
            stop = f" while {_node(node.condition)}" if node.condition else ""
            return f"for {_binder(node.binder)}{stop}:\n" + indent(_listed(node.statements, "\n"), "    ")
        case syntax.Assert():
            message = "" if node.message is None else ", " + _quoted(node.message, 3 if "\n" in node.message else 1)
            return f"assert {_node(node.condition)}{message}"
        case syntax.Import():
            return f"from {node.file.text} import {node.name.text}" + f" as {node.alias.text}" * (
                node.alias != node.name
            )
    assert isinstance(node, syntax.Return)
    return f"return {_listed(node.values)}"


def _reduction(node: syntax.Reduction) -> str:
    indices = ",".join(map(_binder, node.binders)) + (f" if {_node(node.filter)}" if node.filter else "")
    head = f"{node.op}_{{{indices}}}" if str(node.head).endswith("}") else f"{node.op}_{indices}"
    if node.rank:
        return f"{head}({_listed(node.body.children)}, rank={_node(node.rank)})"
    return head + ("" if node.is_call else " ") + _node(node.body)


def _binder(binder: syntax.IndexDeclaration) -> str:
    name, lower, upper = binder.index.text, binder.lower, binder.upper
    if upper is None:
        return f"{name} >{'=' * lower.inclusive} {_node(lower.value)}" if lower else name
    if lower and upper.value.span.start < lower.value.span.start:  # inputs are ordered as they appear
        return f"{_node(upper.value)} >{'=' * upper.inclusive} {name} >{'=' * lower.inclusive} {_node(lower.value)}"
    start = f"{_node(lower.value)} <{'=' * lower.inclusive} " if lower else ""
    return f"{start}{name} <{'=' * upper.inclusive} {_node(upper.value)}"
