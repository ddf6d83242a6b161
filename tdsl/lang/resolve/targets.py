"""Resolves the left side of a statement: its tensor, its indices and their bounds."""

from collections.abc import Iterable, Iterator, Sequence

from tdsl.errors import ProgramError, Span
from tdsl.ir.vocabulary import ASSIGNMENT, ELLIPSIS
from tdsl.lang.resolve.expressions import ExpressionResolver
from tdsl.lang.resolve.namespace import Namespace, note_rank
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.binders import bounded_index, split_bound
from tdsl.lang.syntax.tree import Assignment, FunctionCall, IndexDeclaration, Name, Subscripted, SyntaxNode, unwrapped
from tdsl.lang.terms import Access, Merged, Symbol, Term, Var
from tdsl.support.records import record


@record
class Target:
    name: Name
    subscripts: tuple[SyntaxNode, ...]
    padded: bool
    span: Span


def target_of(node: SyntaxNode) -> Target:
    match unwrapped(node):
        case Name() as name if name.text != ELLIPSIS:
            return Target(name, (), False, node.span)
        case Subscripted() as element:
            return Target(element.tensor, element.subscripts, False, node.span)
        case FunctionCall(function=Name(text="pad"), arguments=(Subscripted() as element,), keywords=()):
            return Target(element.tensor, element.subscripts, True, node.span)
        case (
            FunctionCall(function=Name(text=text)) | syntax.CallElement(call=FunctionCall(function=Name(text=text)))
        ) if text != "pad":
            hint = f"a tensor takes square brackets, {text}[i]; a function starts with fn"
            raise ProgramError("cannot assign to a call", node.span, hint=hint)
    raise ProgramError("the left side must be a name, name[...], or in an update pad(name[...])", node.span)


def assigned(statements: Iterable[syntax.Statement]) -> list[Name]:
    """The names on the left, but not those inside loops."""
    return [target_of(each).name for x in statements if isinstance(x, Assignment) for each in x.targets]


def loops_in(statements: Sequence[syntax.Statement]) -> Iterator[syntax.Loop]:
    for statement in statements:
        if isinstance(statement, syntax.Loop):
            yield statement
            yield from loops_in(statement.statements)


def check_target(name: Name, symbol: str, names: Namespace) -> None:
    text = name.text
    copy = f"change a copy: new[...] = {text}[...]"
    if text in names.counters:
        raise ProgramError(
            f"{text} is a loop's index, so it cannot be changed", name.span, hint="define another scalar from it"
        )
    if text in names.parameters:
        message = f"{text} is a parameter, so it cannot be assigned or updated"
        raise ProgramError(message, name.span, hint=f"give the result a name of its own, or {copy}")
    is_defined = text in names.arrays and text not in names.first_uses
    if is_defined and symbol == "=":
        first = names.defined.get(text) or names.of_loops[text]
        hint = f"to change {text}, write := or an update such as +=; or give the second a name of its own"
        raise ProgramError(f"{text} is defined twice", first.span, name.span, hint=hint)
    if not is_defined and symbol != "=" and (symbol == ASSIGNMENT or names.counters):
        what = symbol if symbol == ASSIGNMENT else f"in a loop, {symbol}"
        message = f"{what} changes a tensor that an earlier statement defined, and none defines {text}"
        hint = f"define it first, as in {text}[i<n] = 0; an input never changes, so for one {copy}"
        raise ProgramError(message, name.span, hint=hint)


def written(array: Symbol, target: Target, expressions: ExpressionResolver) -> tuple[Access, dict[Term, Term]]:
    """The access, and the length that it declares for each computed subscript."""
    split = [split_bound(node) for node in target.subscripts]
    subscripts = expressions.subscripts([node for node, _ in split], target.padded)
    declared = {}
    for subscript, (node, limit) in zip(subscripts, split, strict=True):
        if limit and (isinstance(subscript, Merged) or (ELLIPSIS in node.names and isinstance(node, Name))):
            raise _bounded_as_a_whole(node)
        if limit and isinstance(subscript, Var):
            subscript.lengths.append(expressions.stop(limit))
        elif limit:
            declared[subscript] = expressions.stop(limit)
    places, padded = tuple(node.span for node, _ in split), target.padded
    return note_rank(Access(array, target.name.text, subscripts, places, padded, padded, span=target.span)), declared


def split_binders(
    target: Target, symbol: str, expressions: ExpressionResolver
) -> tuple[Target, list[IndexDeclaration]]:
    """Takes the bounds off the indices of a tensor that exists: `y[i, j>i]` gives `y[i, j]` and `j>i`."""
    found = [_binder(node, symbol, expressions) for node in target.subscripts]
    binders = [each for each in found if each]
    expressions.index_names.update(each.index.text for each in binders)
    bare = tuple(each.index if each else node for each, node in zip(found, target.subscripts, strict=True))
    return Target(target.name, bare, target.padded, target.span), binders


def refuse_lower_bounds(target: Target) -> None:
    """For an update of a new tensor, whose indices give it its axes."""
    for node, limit in map(split_bound, target.subscripts):
        if not limit and (found := bounded_index(node)) and found.lower:
            name = target.name.text
            message = f"{name} is new, so {found.index.text} runs over a whole axis, and cannot have a lower bound"
            raise ProgramError(message, node.span, hint=f"define {name} first, as in {name}[i<n] = 0")


def _binder(node: SyntaxNode, symbol: str, expressions: ExpressionResolver) -> IndexDeclaration | None:
    """In `0 < n`, the 0 is a subscript and `n` the length of its axis, unless `n` can only be meant as an index."""
    subscript, limit = split_bound(node)
    for at in (0, 1):
        found = bounded_index(node, at)
        if found and found.limits and (name := found.index.text) not in expressions.names.scalars:
            is_likely = at == 0 or not limit or (symbol == ASSIGNMENT and not subscript.names)
            if is_likely or name in expressions.index_names:
                return found
    return None


def apply_bounds(binders: Sequence[IndexDeclaration], expressions: ExpressionResolver) -> None:
    """The statement's indices must all be bound, in their order."""
    order = list(expressions.bound.values())
    for binder in binders:
        var = expressions.bound[binder.index.text]
        if var.name == ELLIPSIS:
            raise _bounded_as_a_whole(binder.index)
        if binder.lower and var.lower:
            hint = f"write both in one: {var.name} >= max(a, b)"
            raise ProgramError(
                f"index {var.name} has two lower bounds", var.lower.span, binder.lower.value.span, hint=hint
            )
        var.lower = expressions.start(binder.lower) if binder.lower else var.lower
        if binder.upper and var.upper:
            var.lengths.append(expressions.stop(binder.upper))
        elif binder.upper:
            var.upper = expressions.stop(binder.upper)
        for limit in var.limits:
            if later := [each for each in order[order.index(var) :] if each in limit.indices]:
                message = f"a bound of {var.name} may use only the indices to its left, and not {later[0].name}"
                raise ProgramError(message, limit.span, hint="bound the later index instead: y[i, j>i], not y[i<j, j]")


def _bounded_as_a_whole(node: SyntaxNode) -> ProgramError:
    return ProgramError(f"{node.span} cannot be bounded as a whole", node.span, hint="bound single indices")


def free_indices(nodes: Sequence[SyntaxNode], expressions: ExpressionResolver) -> list[Name]:
    """The first use of each index that no reduction binds."""
    found: dict[str, Name] = {}
    for name in _free_names(nodes, frozenset(), expressions):
        if name.text in expressions.index_names:
            found.setdefault(name.text, name)
    return list(found.values())


def _free_names(nodes: Sequence[SyntaxNode], hidden: frozenset[str], expressions: ExpressionResolver) -> Iterator[Name]:
    for node in nodes:
        if isinstance(node, Name) and node.text not in hidden:
            yield node
        elif not expressions.definitions.called_in_expression(node):
            inner = node.bound - node.names if isinstance(node, syntax.Reduction) else frozenset()
            yield from _free_names(node.children, hidden | inner, expressions)
