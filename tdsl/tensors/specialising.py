"""Makes a `def` of the op library particular, by changing its syntax tree."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

from tdsl.ir.index import Number
from tdsl.ir.limits import deep_stack
from tdsl.lang.resolve.definitions import Definitions
from tdsl.lang.resolve.expressions import defaults_of
from tdsl.lang.resolve.statements import resolve_def
from tdsl.lang.source import Source
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.parse import parse
from tdsl.support import resources

_SHARED_FILE = "pointwise"


@deep_stack()
def specialised(file: str, name: str, choices: Mapping[str, str | Number]) -> Source:
    """The def `name`, with some parameters made constants and some functions and reductions renamed."""
    renamed = {old: new for old, new in choices.items() if isinstance(new, str)}
    constants = {old: new for old, new in choices.items() if not isinstance(new, str)}
    text, module = _parsed(file)
    shared = _parsed(_SHARED_FILE)[1].definitions
    own = module.definitions if file != _SHARED_FILE else ()
    known = {each.name.text: each for each in shared}
    for each in (*[each for each in shared if each.name.text == name], *own):
        known[each.name.text] = _rewritten(each, _renaming(renamed)) if renamed else each
    chosen = known[name]
    assert isinstance(chosen, syntax.Def)
    parameters = tuple([each for each in chosen.parameters if each.name.text not in constants])
    chosen = known[name] = replace(chosen, parameters=parameters, body=_rewritten(chosen.body, _fixing(constants)))
    module = replace(module, definitions=tuple(known.values()))
    definitions = Definitions(module)
    script = resolve_def(chosen, definitions, as_kernel=True)
    return Source(text, module, script, chosen, defaults_of(chosen, definitions))


@cache
def _parsed(file: str) -> tuple[str, syntax.Module]:
    path = resources.folder("kernels") / "ops" / f"{file}.tdsl"
    text = path.read_text(encoding="utf-8")
    return text, parse(text, path.name)


def _renaming(names: Mapping[str, str]) -> Callable[[Any], Any]:
    def rule(node: Any) -> Any:
        if isinstance(node, syntax.FunctionCall) and node.function.text in names:
            return replace(node, function=replace(node.function, text=names[node.function.text]))
        if isinstance(node, syntax.Reduction) and node.op in names:
            return replace(node, op=names[node.op])
        return node

    return rule


def _fixing(constants: Mapping[str, Number]) -> Callable[[Any], Any]:
    def rule(node: Any) -> Any:
        if isinstance(node, syntax.FunctionCall):  # in `f(eps=eps)` only the second is the constant
            return replace(node, keywords=tuple([(_name(key), value) for key, value in node.keywords]))
        if isinstance(node, syntax.Name) and node.text in constants:
            return syntax.Number(node.text, constants[node.text], span=node.span)
        return node

    return rule


def _name(key: syntax.Name | syntax.Number) -> syntax.Name:
    return syntax.Name(key.text, span=key.span)


def _rewritten(tree: Any, rule: Callable[[Any], Any]) -> Any:
    """`tree` with `rule` applied to every node, children first."""
    if isinstance(tree, tuple):
        return tuple([_rewritten(item, rule) for item in tree])
    if not is_dataclass(tree) or isinstance(tree, type):
        return tree
    return rule(replace(tree, **{f.name: _rewritten(getattr(tree, f.name), rule) for f in fields(tree) if f.compare}))
