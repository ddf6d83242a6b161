"""Prints a syntax tree. Parsing the text again gives an equal tree."""

from textwrap import indent

from tdsl.ir.limits import deep_stack
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import SyntaxNode


@deep_stack()
def unparse(module: syntax.Module) -> str:
    parts = [*_doc(module.body), *map(_definition, module.definitions), "\n".join(map(_node, module.body.statements))]
    return "\n\n".join(filter(None, parts))


def _doc(block: syntax.Body) -> list[str]:
    if block.doc is None:
        return []
    quotes = "'''" if '"""' in block.doc else '"""'
    return [f"{quotes}{block.doc}{' ' * block.doc.endswith(quotes[0])}{quotes}"]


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
    assert isinstance(node, syntax.Return)
    return f"return {_listed(node.values)}"


def _reduction(node: syntax.Reduction) -> str:
    indices = ",".join(map(_binder, node.binders))
    head = f"{node.op}_{{{indices}}}" if str(node.head).endswith("}") else f"{node.op}_{indices}"
    return head + ("" if node.is_call else " ") + _node(node.body)


def _binder(binder: syntax.IndexDeclaration) -> str:
    name, lower, upper = binder.index.text, binder.lower, binder.upper
    if upper is None:
        return f"{name} >{'=' * lower.inclusive} {_node(lower.value)}" if lower else name
    if lower and upper.value.span.start < lower.value.span.start:  # inputs are ordered as they appear
        return f"{_node(upper.value)} >{'=' * upper.inclusive} {name} >{'=' * lower.inclusive} {_node(lower.value)}"
    start = f"{_node(lower.value)} <{'=' * lower.inclusive} " if lower else ""
    return f"{start}{name} <{'=' * upper.inclusive} {_node(upper.value)}"
