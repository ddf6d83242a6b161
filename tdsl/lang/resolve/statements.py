"""Resolves statements: finds a body's inputs and results, and inlines the defs that it calls."""

from collections.abc import Iterator, Mapping

from tdsl.errors import ProgramError, Span
from tdsl.ir.index import Number
from tdsl.ir.vocabulary import ELLIPSIS, counted
from tdsl.lang.resolve.definitions import Definitions, matched, refuse_repeats
from tdsl.lang.resolve.expressions import ExpressionResolver, defaults_of, inline, split_bound, whole_names
from tdsl.lang.resolve.namespace import Namespace, new_input, note_rank
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import Assignment, Def, FunctionCall, Name, Subscripted, SyntaxNode, unwrapped
from tdsl.lang.terms import Access, Const, Merged, ResolvedStatement, Script, Symbol, Term, Var
from tdsl.support.suggestions import did_you_mean


def resolve_program(block: syntax.Body, definitions: Definitions) -> Script:
    resolver, names = _Resolver(definitions), Namespace(None)
    results = resolver.block(block, names)
    inputs = {name: names.arrays[name] for name in sorted(names.first_uses, key=names.first_uses.__getitem__)}
    return Script(inputs, tuple(resolver.statements), results)


def resolve_def(
    definition: Def, definitions: Definitions, as_kernel: bool, constants: Mapping[str, Number] | None = None
) -> Script:
    """`constants` fixes some parameters, which are then not inputs. Only `as_kernel` is the name `out` refused."""
    resolver = _Resolver(definitions)
    fixed = {name: Symbol(name, constant=value) for name, value in (constants or {}).items()}
    inputs = {
        p.name.text: new_input(p.name) if as_kernel else Symbol(p.name.text, is_input=True, any_rank=True)
        for p in definition.parameters
        if p.name.text not in fixed
    }
    results = resolver.body_of(definition, definition.name, inputs | fixed)
    return Script(inputs, tuple(resolver.statements), results)


def check_fn(fn: syntax.Fn, definitions: Definitions) -> None:
    definitions.start_program()
    unknown: dict[str, Term] = {p.name.text: Var(p.name.text, span=p.name.span) for p in fn.parameters}
    inline(fn, fn.name, unknown, definitions, fn.name.span)


class _Resolver:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.statements: list[ResolvedStatement] = []
        definitions.start_program()

    def body_of(self, definition: Def, called: Name, arguments: dict[str, Symbol]) -> dict[str, Symbol]:
        with self.definitions.inlining(definition, called):
            scalars = set(arguments) - self.definitions.tensor_parameters(definition)
            names = Namespace(definition.name.text, dict(arguments), parameters=frozenset(arguments), scalars=scalars)
            if not definition.body.statements:
                raise ProgramError(f"{called.text} has no statement", definition.name.span)
            return self.block(definition.body, names)

    def block(self, block: syntax.Body, names: Namespace) -> dict[str, Symbol]:
        assignments = [statement for statement in block.statements if isinstance(statement, Assignment)]
        for statement in block.statements[:-1]:
            if isinstance(statement, syntax.Return):
                raise ProgramError("return must be the last statement", statement.span)
        for assignment in assignments:
            for name, _, _ in map(_target, assignment.targets):
                names.defined.setdefault(name.text, name)
        for assignment in assignments:
            self._assignment(assignment, names)
        if isinstance(last := block.statements[-1], syntax.Return):
            return _returned(last, names)
        return {name: names.arrays[name] for name in names.defined if name in names.unread}

    def _assignment(self, node: Assignment, names: Namespace) -> None:
        targets = [name for name, _, _ in map(_target, node.targets)]
        refuse_repeats(targets, "name")
        for name in targets:
            if name.text in names.parameters:
                hint = f"give the result a name of its own; to update a copy, start with new[...] = {name.text}[...]"
                raise ProgramError(
                    f"{name.text} is a parameter, so it cannot be assigned or updated", name.span, hint=hint
                )
            if name.text in names.arrays and node.symbol == "=":
                hint = "give the second a name of its own, or update the first with +="
                raise ProgramError(f"{name.text} is defined twice", names.defined[name.text].span, name.span, hint=hint)
        if callee := self.definitions.called_by(node):
            assert isinstance(node.value, FunctionCall)
            self._call(callee, node.value, targets, names)
        elif len(targets) > 1:
            raise ProgramError("only a call of a def gives several results", *[name.span for name in targets])
        elif node.symbol == "=":
            self._define(node, names)
        else:
            self._update(node, names)

    def _add(self, statement: ResolvedStatement) -> Symbol:
        self.definitions.count(max(0, statement.value.size - len(statement.terms)), statement.span)
        self.statements.append(statement)
        return statement.result

    def _scalar(self, label: str, value: Term, span: Span) -> Symbol:
        array = Symbol(label, constant=value.value if isinstance(value, Const) else None)
        return self._add(ResolvedStatement(array, note_rank(Access(array, label, span=span)), (), value, span))

    def _call(self, callee: Def, call: FunctionCall, targets: list[Name], names: Namespace) -> None:
        arguments = {}
        for parameter, node in matched(callee, call).items():
            if isinstance(name := unwrapped(node), Name) and name.text != ELLIPSIS:
                arguments[parameter] = names.lookup(name)
            else:
                value = ExpressionResolver(node, names, self.definitions).term(node)
                arguments[parameter] = self._scalar(parameter, value, node.span)
        for parameter, default in defaults_of(callee, self.definitions).items():
            if parameter not in arguments:
                arguments[parameter] = self._scalar(parameter, Const(default, span=call.span), call.span)
        self.definitions.count(1, call.span)
        results = self.body_of(callee, call.function, arguments)
        if len(results) != len(targets):
            message = f"{callee.name.text} gives {counted(len(results), 'result')} ({', '.join(results)})"
            raise ProgramError(f"{message}, not {len(targets)}", *[name.span for name in targets])
        for name, array in zip(targets, results.values(), strict=True):
            if array not in arguments.values():
                array.label = name.text
            names.define(name, array)

    def _define(self, node: Assignment, names: Namespace) -> None:
        name, subscripts, padded = _target(node.targets[0])
        expressions = ExpressionResolver(node, names, self.definitions)
        if padded:
            raise ProgramError("pad can be on the left only in an update", node.targets[0].span, hint="write +=")
        if not subscripts:
            names.define(name, self._scalar(name.text, expressions.term(node.value), node.span))
            return
        update = f"to write at other positions, use an update: {name.text}[... < n] += value"
        for subscript, _ in map(split_bound, subscripts):
            if not isinstance(subscript, Name | syntax.Bracketed):
                message = "the left of = holds only indices, each with at most an upper bound, merged axes and ..."
                raise ProgramError(message, subscript.span, hint=update)
        indices = list(whole_names(subscripts))
        refuse_repeats(indices, "index", update)
        variables = tuple(map(expressions.bind, indices))
        array = Symbol(name.text, any_rank=ELLIPSIS in expressions.bound)
        target, declared = _written(array, name, subscripts, False, expressions, node.targets[0].span)
        names.arrays[name.text] = expressions.defining = array
        value = expressions.term(node.value)
        names.define(name, self._add(ResolvedStatement(array, target, variables, value, node.span, "=", declared)))

    def _update(self, node: Assignment, names: Namespace) -> None:
        name, subscripts, padded = _target(node.targets[0])
        expressions = ExpressionResolver(node, names, self.definitions)
        expressions.updating = name.text
        for index in _free_names([*subscripts, node.value]):
            if index.text in expressions.index_names and index.text not in expressions.bound:
                var = expressions.bind(index)
                if not any(index.text in subscript.names for subscript in subscripts):
                    expressions.unhideable.add(var)
        variables = tuple(expressions.bound.values())
        base = names.arrays.get(name.text)
        array = Symbol(name.text)
        target, declared = _written(base or array, name, subscripts, padded, expressions, node.targets[0].span)
        if base:
            array.any_rank, array.fixed_by, array.longest = base.any_rank, base.fixed_by, base.longest
        else:
            array.any_rank = bool(target.dots)
            for subscript, place in zip(target.subscripts, target.places, strict=True):
                if not isinstance(subscript, Var | Merged) and subscript not in declared:
                    message = f"{name.text} is new, so each computed subscript must give the length of its axis"
                    raise ProgramError(message, place, hint=f"write {place} < n, or define {name.text} first")
        value = expressions.term(node.value)
        names.define(
            name, self._add(ResolvedStatement(array, target, variables, value, node.span, node.symbol, declared))
        )


def _target(node: SyntaxNode) -> tuple[Name, tuple[SyntaxNode, ...], bool]:
    """A target's name and subscripts, and whether it is padded."""
    match unwrapped(node):
        case Name() as name if name.text != ELLIPSIS:
            return name, (), False
        case Subscripted() as element:
            return element.tensor, element.subscripts, False
        case FunctionCall(function=Name(text="pad"), arguments=(Subscripted() as element,), keywords=()):
            return element.tensor, element.subscripts, True
        case FunctionCall(function=Name(text=text)) if text != "pad":
            hint = f"a tensor takes square brackets, {text}[i]; a function starts with fn"
            raise ProgramError("cannot assign to a call", node.span, hint=hint)
    raise ProgramError("the left side must be a name, name[...], or in an update pad(name[...])", node.span)


def _written(
    array: Symbol, name: Name, nodes: tuple[SyntaxNode, ...], padded: bool, expressions: ExpressionResolver, span: Span
) -> tuple[Access, dict[Term, Term]]:
    """A target, and the length that it declares for each computed subscript."""
    split = [split_bound(node) for node in nodes]
    subscripts = expressions.subscripts([node for node, _ in split], padded)
    declared = {}
    for subscript, (node, limit) in zip(subscripts, split, strict=True):
        if limit and (isinstance(subscript, Merged) or (ELLIPSIS in node.names and isinstance(node, Name))):
            raise ProgramError(f"{node.span} cannot be bounded as a whole", node.span, hint="bound single indices")
        if limit and isinstance(subscript, Var):
            subscript.lengths.append(expressions.stop(limit))
        elif limit:
            declared[subscript] = expressions.stop(limit)
    places = tuple(node.span for node, _ in split)
    return note_rank(Access(array, name.text, subscripts, places, padded, padded, span=span)), declared


def _free_names(nodes: list[SyntaxNode], hidden: frozenset[str] = frozenset()) -> Iterator[Name]:
    for node in nodes:
        if isinstance(node, Name) and node.text not in hidden:
            yield node
        inner = node.bound - node.names if isinstance(node, syntax.Reduction) else frozenset()
        yield from _free_names(list(node.children), hidden | inner)


def _returned(node: syntax.Return, names: Namespace) -> dict[str, Symbol]:
    values = node.values
    if len(values) == 1 and isinstance(group := unwrapped(values[0]), syntax.Bracketed):
        values = group.items
    returned = []
    for value in map(unwrapped, values):
        if not isinstance(value, Name):
            raise ProgramError("return takes names", value.span, hint="define the result first, and return its name")
        if value.text not in names.arrays:
            raise ProgramError(f"{value.text} is not defined", value.span, hint=did_you_mean(value.text, names.arrays))
        returned.append(value)
    refuse_repeats(returned, "result")
    return {name.text: names.arrays[name.text] for name in returned}
