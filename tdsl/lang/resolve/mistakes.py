"""The misuses of indices, reductions and functions in an expression, each with what to write instead."""

from tdsl.errors import ProgramError
from tdsl.ir.random import DISTRIBUTIONS
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import ELLIPSIS, counted
from tdsl.lang.resolve.definitions import ARITIES, Definitions
from tdsl.lang.resolve.namespace import Namespace
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.binders import bounded_index
from tdsl.lang.syntax.tree import FunctionCall, Name, SyntaxNode
from tdsl.lang.terms import Var
from tdsl.support.op_names import op_hint
from tdsl.support.suggestions import did_you_mean


def unbound_index(name: Name, root: SyntaxNode) -> ProgramError:
    text = name.text
    if text == ELLIPSIS:
        return ProgramError(
            "this ... is neither on the left nor reduced",
            name.span,
            hint="put it on the left too, or write sum_{...}",
        )
    hint = f"put {text} on the left too, or reduce over it, as in sum_{text}; for a scalar input, write int64({text})"
    for node in syntax.walk(root):
        if isinstance(node, Name) and node.text in [f"{op}_{text}" for op in REDUCERS]:
            hint = f"{node.text} before an operator is a plain name: to reduce, write {node.text}(...)"
        elif isinstance(node, syntax.Reduction) and text in node.bound:
            hint = f"{node.head} covers only {node.body.span}: to cover more, write {node.head}(...)"
    for target in root.targets if isinstance(root, syntax.Assignment) else ():
        for node in syntax.walk(target):
            if (meant := bounded_index(node, 1)) and meant.index.text == text and meant.lower and not meant.upper:
                sign = ">=" if meant.lower.inclusive else ">"
                hint = f"in a bound the index comes first: write {text} {sign} {meant.lower.value.span}"
    return ProgramError(f"index {text} is neither on the left nor reduced here", name.span, hint=hint)


def check_hiding(node: syntax.Reduction, hidden: Var, unhideable: set[Var]) -> None:
    """For a reduction whose index has the name of an outer one."""
    if hidden in unhideable:
        raise ProgramError(
            f"{hidden.name} is used outside {node.head}, so the update would repeat for each {hidden.name}",
            node.head,
            hidden.span,
            hint=f"write {node.head}(...) around every use, or give one of the two indices another name",
        )
    if node.factors > 1:
        first = node.body
        for _ in range(node.factors - 1):
            first = first.children[0]
        rest = str(node.body.span)[len(str(first.span)) :]
        raise ProgramError(
            f"{node.head} shadows an outer {hidden.name}, so it is unclear which one the later factors use",
            node.head,
            hint=f"write {node.head}({node.body.span}) or ({node.head} {first.span}){rest}",
        )


def check_rank(node: syntax.Reduction, op: str) -> None:
    if not (rank := node.rank):
        return
    if (REDUCERS[op].position_of or op) not in ("max", "min"):
        hint = f"to combine ranked values, nest them: {op}_{{r<3}} max_n(x[n], rank=r)"
        raise ProgramError(f"max, min, argmax and argmin take a rank, but not {op}", node.head, rank.span, hint=hint)
    if own := sorted(rank.names & node.bound):
        hint = "give the rank an index of its own, as in y[r<3] = max_n(x[n], rank=r); a length is shape(x, 0)"
        raise ProgramError(f"a rank cannot use {own[0]}, the index that {node.head} runs over", rank.span, hint=hint)


def unknown_function(node: FunctionCall, definitions: Definitions, names: Namespace) -> ProgramError:
    name, span = definitions.chosen(node.function.text), node.function.span
    if name in REDUCERS:
        return ProgramError(f"{name} needs an index", span, hint=f"write {name}_k(x[k]), or {name}_{{...}}(x[...])")
    _, underscore, index = name.partition("_")
    known = [
        *ARITIES,
        *DISTRIBUTIONS,
        *definitions.by_name,
        *[f"{op}_{index}" for op in REDUCERS if underscore],
    ]
    nearest = did_you_mean(name, known)
    if name not in names.arrays and (hint := op_hint(name)):
        # The nearest name is seldom the same function: softmax is no max.
        meant = f"did you mean {name[:3]}?" if name in ("maximum", "minimum") else did_you_mean(name, known, 0.85)
        nearest = f"{meant}\n  {hint}" if meant else hint
    elif name in names.arrays or not nearest:
        nearest = f"a tensor takes square brackets, {name}[...], and a function is defined by fn {name}(x) = ..."
    return ProgramError(f"there is no function called {name}", span, hint=nearest)


def check_arguments(name: str, node: FunctionCall) -> None:
    fewest, most = ARITIES[name]
    if node.keywords:
        raise ProgramError(f"{name} takes no keyword arguments", node.keywords[0][0].span)
    if not fewest <= len(node.arguments) <= most:
        wanted = counted(fewest, "argument") if fewest == most else f"from {fewest} to {most:,} arguments"
        hint = f"to reduce over an index, write {name}_k(...)" if name in REDUCERS else None
        raise ProgramError(f"{name} takes {wanted}, not {len(node.arguments)}", node.span, hint=hint)
