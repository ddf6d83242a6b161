"""Resolves statements: finds a body's inputs and results, and inlines the defs that it calls."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from tdsl.errors import ProgramError, Span
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.ir.limits import MOST_LOOPS, too_many_loops
from tdsl.ir.vocabulary import ASSIGNMENT, ELLIPSIS, counted
from tdsl.lang.resolve.definitions import ARITIES, Definitions, matched, refuse_repeats
from tdsl.lang.resolve.expressions import (
    ExpressionResolver,
    defaults_of,
    inline,
    outside_calls,
)
from tdsl.lang.resolve.namespace import Namespace, new_input, note_rank, of_one_step
from tdsl.lang.resolve.points import Points
from tdsl.lang.resolve.targets import (
    Target,
    apply_bounds,
    assigned,
    check_target,
    free_indices,
    loops_in,
    refuse_lower_bounds,
    split_binders,
    target_of,
    written,
)
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.binders import split_bound, whole_names
from tdsl.lang.syntax.tree import Assignment, Def, FunctionCall, Name, SyntaxNode, unwrapped
from tdsl.lang.terms import (
    Access,
    Assertion,
    Carried,
    Const,
    Convert,
    Merged,
    ResolvedLoop,
    ResolvedStatement,
    Script,
    Symbol,
    Term,
    Var,
)
from tdsl.support.op_names import op_hint
from tdsl.support.suggestions import did_you_mean

_Lines = list[ResolvedStatement | ResolvedLoop | Assertion]


def resolve_program(block: syntax.Body, definitions: Definitions) -> Script:
    resolver, names = _Resolver(definitions), Namespace(None)
    results = resolver.block(block, names)
    inputs = {name: names.arrays[name] for name in sorted(names.first_uses, key=names.first_uses.__getitem__)}
    return Script(inputs, tuple(resolver.lines), results)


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
    return Script(inputs, tuple(resolver.lines), results)


def check_fn(fn: syntax.Fn, definitions: Definitions) -> None:
    definitions.start_program()
    unknown: dict[str, Term] = {p.name.text: Var(p.name.text, span=p.name.span) for p in fn.parameters}
    inline(fn, fn.name, unknown, definitions, fn.name.span)


class _Resolver:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.lines: _Lines = []
        self._loops = 0  # that are open, through every def
        self._points: list[Points] = []  # of those whose points stop one by one
        definitions.start_program()

    def body_of(self, definition: Def, called: Name, arguments: dict[str, Symbol]) -> dict[str, Symbol]:
        with self.definitions.inlining(definition, called):
            scalars = set(arguments) - self.definitions.tensor_parameters(definition)
            names = Namespace(definition.name.text, dict(arguments), parameters=frozenset(arguments), scalars=scalars)
            if not definition.body.statements:
                raise ProgramError(f"{called.text} has no statement", definition.name.span)
            return self.block(definition.body, names)

    def block(self, block: syntax.Body, names: Namespace) -> dict[str, Symbol]:
        *others, last = block.statements
        for statement in others:
            if isinstance(statement, syntax.Return):
                raise ProgramError("return must be the last statement", statement.span)
        # An assignment defines nothing. If its target is an input, that is the mistake to report.
        for name in assigned(x for x in block.statements if isinstance(x, Assignment) and x.symbol != ASSIGNMENT):
            names.defined.setdefault(name.text, name)
        for node in (each for each in block.statements if isinstance(each, Assignment) and each.symbol == "="):
            for name in assigned([node]):
                names.formulas.setdefault(name.text, node.value)
        for loop in loops_in(block.statements):
            own = [each for each in loop.statements if isinstance(each, Assignment) and each.symbol == "="]
            for name in (loop.binder.index, *assigned(own)):
                names.of_loops.setdefault(name.text, name)
        self._statements(block.statements, names)
        if isinstance(last, syntax.Return):
            return _returned(last, names)
        if not (results := {name: names.arrays[name] for name in names.defined if name in names.unread}):
            raise ProgramError("there is no result", last.span, hint="end with return, and the names of the results")
        return results

    def _statements(self, statements: Iterable[syntax.Statement], names: Namespace) -> None:
        for node in statements:
            if isinstance(node, Assignment):
                self._assignment(node, names)
            elif isinstance(node, syntax.Loop):
                self._loop(node, names)
            elif isinstance(node, syntax.Assert):
                condition = self._for_all_points(node.condition, names).term(node.condition)
                self.lines.append(Assertion(condition, node.message, node.span))

    def _expressions(self, root: SyntaxNode, names: Namespace) -> ExpressionResolver:
        """A resolver for them, once the defs that they call have run."""
        for node in outside_calls(root, self.definitions):
            if isinstance(node, FunctionCall) and (callee := self.definitions.called_in_expression(node)):
                results, _ = self._call(callee, node, names)
                if len(results) != 1:
                    message = f"{callee.name.text} gives {len(results)} results, so it cannot stand in an expression"
                    raise ProgramError(message, node.span, hint=f"name them first: {', '.join(results)} = {node.span}")
                (names.calls[id(node)],) = results.values()
        return ExpressionResolver(root, names, self.definitions)

    def _for_all_points(self, root: SyntaxNode, names: Namespace) -> ExpressionResolver:
        """A resolver for a loop's bound or an assertion, which has one value though points stop one by one."""
        for points in self._points:
            points.refuse_uses(root, names.arrays)
        return self._expressions(root, names)

    def _assignment(self, node: Assignment, names: Namespace) -> None:
        targets = [target_of(each) for each in node.targets]
        refuse_repeats([each.name for each in targets], "name")
        for target in targets:
            check_target(target.name, node.symbol, names)
        if callee := self.definitions.called_by(node):
            assert isinstance(node.value, FunctionCall)
            self._name_results(callee, node.value, [each.name for each in targets], names)
        elif len(targets) > 1:
            called = node.value.function.text if isinstance(node.value, FunctionCall) else ""
            spans = [each.name.span for each in targets]
            hint = op_hint(called) if called and called not in ARITIES else None
            raise ProgramError("only a call of a def gives several results", *spans, hint=hint)
        elif node.symbol == "=":
            self._define(node, targets[0], names)
        else:
            self._change(node, targets[0], names)

    def _add(self, statement: ResolvedStatement) -> Symbol:
        self.lines.append(self._masked(statement))
        return statement.result

    def _masked(self, statement: ResolvedStatement) -> ResolvedStatement:
        for points in self._points:
            points.check(statement)
        return replace(statement, mask=self._points[-1].mask(statement)) if self._points else statement

    def _scalar(self, label: str, value: Term, span: Span) -> Symbol:
        array = Symbol(label, constant=value.value if isinstance(value, Const) else None)
        return self._add(ResolvedStatement(array, note_rank(Access(array, label, span=span)), (), value, span))

    def _call(self, callee: Def, call: FunctionCall, names: Namespace) -> tuple[dict[str, Symbol], list[Symbol]]:
        """Its results, and its arguments."""
        for points in self._points:
            points.refuse_call(call.span)
        arguments = {}
        for parameter, node in matched(callee, call).items():
            expressions, inner = self._expressions(node, names), unwrapped(node)
            if isinstance(inner, Name) and inner.text != ELLIPSIS:
                arguments[parameter] = names.lookup(inner)
            elif self.definitions.called_in_expression(inner):
                arguments[parameter] = names.calls[id(inner)]
            else:
                arguments[parameter] = self._scalar(parameter, expressions.term(node), node.span)
        for parameter, default in defaults_of(callee, self.definitions).items():
            if parameter not in arguments:
                arguments[parameter] = self._scalar(parameter, Const(default, span=call.span), call.span)
        self.definitions.count(1, call.span)
        return self.body_of(callee, call.function, arguments), list(arguments.values())

    def _name_results(self, callee: Def, call: FunctionCall, targets: list[Name], names: Namespace) -> None:
        results, arguments = self._call(callee, call, names)
        if len(results) != len(targets):
            message = f"{callee.name.text} gives {counted(len(results), 'result')} ({', '.join(results)})"
            raise ProgramError(f"{message}, not {len(targets)}", *[name.span for name in targets])
        for name, array in zip(targets, results.values(), strict=True):
            if array not in arguments:
                array.label = name.text
            names.define(name, array)

    def _define(self, node: Assignment, target: Target, names: Namespace) -> None:
        name, expressions = target.name, self._expressions(node, names)
        if target.padded:
            raise ProgramError("pad can be on the left only of := or an update", target.span, hint="write += or :=")
        if not target.subscripts:
            names.define(name, self._scalar(name.text, expressions.term(node.value), node.span))
            return
        hint = (
            f"to write at other positions, define it and then use :=, or use an update: {name.text}[... < n] += value"
        )
        for subscript, _ in map(split_bound, target.subscripts):
            if not isinstance(subscript, Name | syntax.Bracketed):
                message = "the left of = holds only indices, each with at most an upper bound, merged axes and ..."
                raise ProgramError(message, subscript.span, hint=hint)
        indices = list(whole_names(target.subscripts))
        refuse_repeats(indices, "index", hint)
        variables = tuple(map(expressions.bind, indices))
        array = Symbol(name.text, any_rank=ELLIPSIS in expressions.bound)
        access, declared = written(array, target, expressions)
        names.arrays[name.text] = expressions.defining = array
        value = expressions.term(node.value)
        names.define(name, self._add(ResolvedStatement(array, access, variables, value, node.span, "=", declared)))

    def _change(self, node: Assignment, target: Target, names: Namespace) -> None:
        """An assignment or an update."""
        name, expressions = target.name, self._expressions(node, names)
        base = names.arrays.get(name.text)
        if not base:
            refuse_lower_bounds(target)
        target, binders = split_binders(target, node.symbol, expressions) if base else (target, [])
        on_the_left = list(map(expressions.bind, free_indices(target.subscripts, expressions)))
        if node.symbol != ASSIGNMENT:
            expressions.updating = name.text
            others = [x for x in free_indices([node], expressions) if x.text not in expressions.bound]
            expressions.unhideable.update(map(expressions.bind, others))
        variables = (*on_the_left, *[var for var in expressions.bound.values() if var not in on_the_left])
        apply_bounds(binders, expressions)
        array = Symbol(name.text)
        access, declared = written(base or array, target, expressions)
        if base:
            array = base.successor(name.text)
        else:
            array.any_rank = bool(access.dots)
            for subscript, place in zip(access.subscripts, access.places, strict=True):
                if not isinstance(subscript, Var | Merged) and subscript not in declared:
                    message = f"{name.text} is new, so each computed subscript must give the length of its axis"
                    raise ProgramError(message, place, hint=f"write {place} < n, or define {name.text} first")
        value = expressions.term(node.value)
        names.define(
            name, self._add(ResolvedStatement(array, access, variables, value, node.span, node.symbol, declared))
        )

    def _loop(self, node: syntax.Loop, names: Namespace) -> None:
        counter, outer = self._counter(node, names), set(names.arrays)
        changed = {x.text: x for loop in loops_in([node]) for x in assigned(loop.statements) if x.text in outer}
        initial = {text: names.arrays[text] for text in changed if text not in names.parameters}
        current = {text: array.successor(text) for text, array in initial.items()}
        scalar = Symbol(counter.name, counter=counter)
        note_rank(Access(scalar, counter.name, span=counter.span))
        names.arrays |= current
        names.define(node.binder.index, scalar)
        with self._inside(node, names):
            with self._apart() as before_test:
                test = self._test(node.condition, list(current), names) if node.condition else None
            with self._apart() as body:
                self._statements(node.statements, names)
        for text in names.arrays.keys() - outer - names.first_uses.keys():
            names.forget(text)
        carried = [Carried(initial[x], current[x], names.arrays[x], names.arrays[x].successor(x)) for x in current]
        for text, each in zip(current, carried, strict=True):
            names.define(changed[text], each.final)
        self.lines.append(
            ResolvedLoop(counter, scalar, tuple(carried), tuple(before_test), test, tuple(body), node.span)
        )

    def _counter(self, node: syntax.Loop, names: Namespace) -> Var:
        index, lower, upper = node.binder.index, node.binder.lower, node.binder.upper
        if index.text in names.arrays:
            raise ProgramError(
                f"{index.text} is in use, so it cannot be a loop's index", index.span, hint="choose another name"
            )
        assert upper
        counter = Var(index.text, span=index.span)
        counter.lower = self._for_all_points(lower.value, names).start(lower) if lower else None
        counter.upper = self._for_all_points(upper.value, names).stop(upper)
        return counter

    @contextmanager
    def _inside(self, node: syntax.Loop, names: Namespace) -> Iterator[None]:
        if self._loops == MOST_LOOPS:
            raise too_many_loops(node.span)
        points = list(self._points)
        self._loops += 1
        names.counters.append(node.binder.index.text)
        yield
        names.counters.pop()
        self._loops, self._points = self._loops - 1, points

    @contextmanager
    def _apart(self) -> Iterator[_Lines]:
        outer, self.lines = self.lines, []
        yield self.lines
        self.lines = outer

    def _test(self, condition: SyntaxNode, carried: list[str], names: Namespace) -> ResolvedStatement:
        """Defines the condition for each of its points, which include those of the loops around it."""
        expressions, span = self._expressions(condition, names), condition.span
        inherited = [Name(text, span=span) for points in self._points[-1:] for text in points.names]
        expressions.index_names.update(name.text for name in inherited)
        indices = free_indices([*inherited, condition], expressions)
        variables = tuple(map(expressions.bind, indices))
        running = Symbol("running", any_rank=ELLIPSIS in expressions.bound)
        target = note_rank(Access(running, "the loop's condition", variables, (span,) * len(indices), span=span))
        value = Convert((expressions.term(condition),), DType.bool, span=span)
        statement = ResolvedStatement(running, target, variables, value, span)
        test = self._masked(statement)
        if variables:
            self._points.append(points := Points([name.text for name in indices], running, span, carried))
            points.check(statement)
            for call in filter(self.definitions.called_in_expression, outside_calls(condition, self.definitions)):
                for part in syntax.walk(call):
                    name = part.tensor if isinstance(part, syntax.Subscripted) else part
                    if isinstance(name, Name) and name.text in carried:
                        points.refuse_call(call.span)
        return test


def _returned(node: syntax.Return, names: Namespace) -> dict[str, Symbol]:
    values = node.values
    if len(values) == 1 and isinstance(group := unwrapped(values[0]), syntax.Bracketed):
        values = group.items
    returned = []
    for value in map(unwrapped, values):
        if not isinstance(value, Name):
            raise ProgramError("return takes names", value.span, hint="define the result first, and return its name")
        if value.text not in names.arrays and value.text in names.of_loops:
            raise of_one_step(value, names.of_loops[value.text])
        if value.text not in names.arrays:
            raise ProgramError(f"{value.text} is not defined", value.span, hint=did_you_mean(value.text, names.arrays))
        returned.append(value)
    refuse_repeats(returned, "result")
    return {name.text: names.arrays[name.text] for name in returned}
