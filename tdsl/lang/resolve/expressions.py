"""Resolves the expressions of one statement or fn body: binds its indices and inlines its fns."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from tdsl.errors import DTypeError, ProgramError, Span
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.ir.limits import MOST_DEPTH, MOST_LOGSUMEXPS, MOST_OPERATIONS, too_deep, too_large, too_many_logsumexps
from tdsl.ir.random import DISTRIBUTIONS
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import BOUNDARIES, ELLIPSIS, INFIXES, PREFIXES
from tdsl.lang.resolve import mistakes
from tdsl.lang.resolve.definitions import ARITIES, Definitions, matched, refuse_repeats
from tdsl.lang.resolve.namespace import Namespace, note_rank
from tdsl.lang.rules.operations import fold_literals
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.binders import split_bound, whole_names
from tdsl.lang.syntax.tree import FunctionCall, Name, SyntaxNode, unwrapped, written_number
from tdsl.lang.terms import (
    Access,
    AxisLength,
    Choose,
    Const,
    Convert,
    Dots,
    Draw,
    Edge,
    Fold,
    FromEnd,
    Inlined,
    Len,
    Logic,
    Merged,
    Operation,
    Symbol,
    Term,
    Var,
)

_MOST_POLYGAMMA_ORDER = 100


class _Guard(IntEnum):
    NONE = 0
    BOUNDARY = 1
    BRANCH = 2  # or pad


def outside_calls(root: SyntaxNode, definitions: Definitions) -> Iterator[SyntaxNode]:
    """Its nodes, but not those inside a call of a def, which counts as a statement of its own."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += () if definitions.called_in_expression(node) else reversed(node.children)


class ExpressionResolver:
    def __init__(self, root: SyntaxNode, names: Namespace, definitions: Definitions) -> None:
        self.root = root
        self.names = names
        self.definitions = definitions
        self.bound: dict[str, Var] = {}
        self.unhideable: set[Var] = set()  # an update's indices that are absent from its left
        self.defining: Symbol | None = None  # the tensor that a read of would be a self-read
        self.updating: str | None = None
        self._guard = _Guard.NONE
        self._in_filter = False
        self.index_names = {ELLIPSIS}
        for node in outside_calls(root, definitions):
            if isinstance(node, syntax.Reduction):
                self.index_names |= node.bound
            elif isinstance(node, syntax.Subscripted | syntax.CallElement):
                self.index_names.update(name.text for name in whole_names(node.subscripts))
        self.index_names -= names.scalars

    def bind(self, name: Name, reduction: str | None = None) -> Var:
        if name.text in self.names.scalars:
            what = "a loop's index" if name.text in self.names.counters else "a scalar"
            hint = (
                f"give the index another name; in a bound it comes first, so write k > {name.text}, not {name.text} < k"
            )
            raise ProgramError(f"{name.text} is {what} here, so it cannot be an index too", name.span, hint=hint)
        var = self.bound[name.text] = (Dots if name.text == ELLIPSIS else Var)(name.text, reduction, span=name.span)
        return var

    def term(self, node: SyntaxNode) -> Term:
        self.definitions.depth += 1
        try:
            if self.definitions.depth > MOST_DEPTH:
                raise too_deep(node.span)
            self.definitions.count(1, node.span)
            term = self._term(unwrapped(node))
        finally:
            self.definitions.depth -= 1
        if term.depth > MOST_DEPTH:
            raise too_deep(node.span)
        if term.expansion_depth > MOST_LOGSUMEXPS:
            raise too_many_logsumexps(node.span)
        return term

    def position(self, node: SyntaxNode) -> Term:
        """A subscript, a bound or a rank. Range inference writes it out, so each use of a fn's argument counts."""
        term = self.term(node)
        if term.size > MOST_OPERATIONS:
            raise too_large(node.span)
        return term

    def constant(self, node: SyntaxNode, what: str) -> Number:
        term = self.term(node)
        while isinstance(term, Inlined):
            term = term.operands[-1]
        if not isinstance(term, Const):
            raise ProgramError(f"{what} must be a literal", node.span)
        return term.value

    def start(self, limit: syntax.Limit) -> Term:
        """The first value that a lower limit allows."""
        return self.position(limit.value) if limit.inclusive else self._plus_one(limit.value)

    def stop(self, limit: syntax.Limit) -> Term:
        """One past the last value that an upper limit allows."""
        return self._plus_one(limit.value) if limit.inclusive else self.position(limit.value)

    def subscripts(self, nodes: Iterable[SyntaxNode], padded: bool) -> tuple[Term, ...]:
        nodes = [unwrapped(node) for node in nodes]
        refuse_repeats([node for node in nodes if isinstance(node, Name) and node.text == ELLIPSIS], "index")
        with self._guarded(_Guard.BRANCH if padded else _Guard.NONE):
            return tuple([self._subscript(node) for node in nodes])

    @contextmanager
    def _guarded(self, guard: _Guard = _Guard.BRANCH) -> Iterator[None]:
        outer, self._guard = self._guard, max(self._guard, guard)
        yield
        self._guard = outer

    def _branch(self, node: SyntaxNode) -> Term:
        with self._guarded():
            return self.term(node)

    def _plus_one(self, node: SyntaxNode) -> Term:
        return _op("add", (self.position(node), Const(1, span=node.span)), node.span)

    def _term(self, node: SyntaxNode) -> Term:
        span = node.span
        match node:
            case syntax.Number():
                return Const(node.value, span=span)
            case Name():
                return self._bare(node)
            case syntax.Subscripted():
                return self._read(node.tensor, node.subscripts, span)
            case syntax.CallElement():
                return self._read(node.call, node.subscripts, span)
            case FunctionCall():
                return self._call(node)
            case syntax.Reduction():
                return self._reduction(node)
            case syntax.Choice():
                return Choose(
                    (self.term(node.condition), self._branch(node.then), self._branch(node.otherwise)), span=span
                )
            case syntax.Unary(symbol="+"):
                return self.term(node.operand)
            case syntax.Unary():
                return _op(PREFIXES[node.symbol], (self.term(node.operand),), span)
            case syntax.Binary(symbol="and" | "or"):
                return Logic((self.term(node.left), self._branch(node.right)), node.symbol, span=span)
            case syntax.Binary():
                return self._primitive(INFIXES[node.symbol], node.children, span)
            case syntax.Comparison():
                operands = [self.term(operand) for operand in node.operands]
                result, *rest = (_op(INFIXES[s], tuple(operands[n : n + 2]), span) for n, s in enumerate(node.symbols))
                for test in rest:
                    result = Logic((result, test), "and", span=span)
                return result
        raise ProgramError("a list in parentheses is a merged axis, which must be a whole subscript", span)

    def _primitive(self, name: str, nodes: tuple[SyntaxNode, ...], span: Span) -> Term:
        operands = tuple([self.term(node) for node in nodes])
        if name == "pow":
            base, exponent = map(written_number, nodes)
            if base is not None and isinstance(exponent, int) and exponent < 0:
                operands = (_op("mul", (operands[0], Const(1.0, span=span)), span), operands[1])
        return _op(name, operands, span)

    def _bare(self, name: Name) -> Term:
        if name.text == ELLIPSIS:
            message = "... must be a whole subscript, a whole argument of uniform or normal, or in a reduction's braces"
            raise ProgramError(message, name.span)
        if name.text in self.index_names:
            return self._index(name)
        return self.names.values.get(name.text) or self._read(name, (), name.span)

    def _index(self, name: Name) -> Var:
        if name.text not in self.bound:
            raise mistakes.unbound_index(name, self.root)
        return self.bound[name.text]

    def _tensor(self, node: Name | FunctionCall) -> tuple[Symbol, str]:
        """The tensor that a name or a call of a def stands for, and its label."""
        if isinstance(node, Name):
            return self.names.lookup(node), node.text
        name = node.function.text
        if not self.definitions.called_in_expression(node):
            if self._called(node) not in (*ARITIES, *DISTRIBUTIONS) and not self._fn(name):
                raise mistakes.unknown_function(node, self.definitions, self.names)
            hint = f"put the subscripts on its argument, as in {name}(x[i])"
            raise ProgramError(f"{name} gives one value, not a tensor", node.span, hint=hint)
        if id(node) not in self.names.calls:
            hint = "call it from a def or a statement, and pass the value"
            raise ProgramError(f"{name} is a def, which a fn or a default cannot call", node.function.span, hint=hint)
        for argument in map(unwrapped, node.children):
            if used := sorted(argument.names & self.bound.keys()):
                message = f"{name} is a def, so it runs before this statement, and cannot use the index {used[0]}"
                hint = f"pass whole tensors, and subscript the result: {name}(x)[{used[0]}]; or make {name} a fn"
                raise ProgramError(message, argument.span, hint=hint)
        return self.names.calls[id(node)], f"{name}(...)"

    def _read(
        self,
        tensor: Name | FunctionCall,
        nodes: tuple[SyntaxNode, ...],
        span: Span,
        padded: bool = False,
        fill: Term | None = None,
    ) -> Term:
        if isinstance(tensor, Name) and tensor.text == self.updating:
            hint = f"use := instead, whose right side sees the old values of {tensor.text}"
            raise ProgramError(f"an update of {tensor.text} may not read {tensor.text}", span, hint=hint)
        array, label = self._tensor(tensor)
        subscripts, places = self.subscripts(nodes, padded), tuple(node.span for node in nodes)
        guarded = padded or self._guard is not _Guard.NONE
        in_branch = padded or self._in_filter or self._guard is _Guard.BRANCH
        access = Access(array, label, subscripts, places, guarded, padded, fill, self._in_filter, in_branch, span=span)
        note_rank(access)
        return access if array.constant is None or subscripts else Const(array.constant, span=span)

    def _subscript(self, node: SyntaxNode) -> Term:
        number = written_number(node)
        match node:
            case Name() if node.text in self.index_names:
                return self._index(node)
            case syntax.Bracketed():
                return Merged(tuple(map(self._merged_part, node.items)), span=node.span)
            case FunctionCall() if (mode := self._called(node)) in BOUNDARIES and not self._fn(mode):
                mistakes.check_arguments(mode, node)
                with self._guarded(_Guard.BOUNDARY):
                    return Edge((self.position(node.arguments[0]),), mode, span=node.span)
            case syntax.Comparison():
                hint = "an index is bounded on the left of =, in a reduction's braces or in a merged axis"
                raise DTypeError(f"a subscript must be an integer, and {node.span} is a bool", node.span, hint=hint)
            case _ if isinstance(number, int) and -(2**63) <= number < 0:
                return FromEnd(-number, span=node.span)
        return self.position(node)

    def _merged_part(self, node: SyntaxNode) -> Var:
        name, limit = split_bound(node)
        if not isinstance(name, Name) or name.text not in self.index_names or name.text == ELLIPSIS:
            hint = "for anything else write the position out, as in x[2*i + 1]"
            raise ProgramError(
                "each part of a merged axis is an index, as in (h, d) or (h, d<64)", node.span, hint=hint
            )
        var = self._index(name)
        if limit:
            var.lengths.append(self.stop(limit))
        return var

    def _reduction(self, node: syntax.Reduction) -> Term:
        refuse_repeats([binder.index for binder in node.binders], "index")
        op = self.definitions.chosen(node.op)
        if REDUCERS[op].position_of and (len(node.binders) > 1 or ELLIPSIS in node.bound):
            hint = "for a position among several axes, merge them first: flat[(i,j)] = x[i,j]"
            raise ProgramError(f"{op} takes exactly one index", node.head, hint=hint)
        mistakes.check_rank(node, op)
        rank = self.position(node.rank) if node.rank else None
        outer, variables = dict(self.bound), []
        for binder in node.binders:
            name, lower = binder.index, binder.lower
            if name.text == ELLIPSIS and binder.limits:
                raise ProgramError("... cannot be bounded", name.span)
            if name.text in outer:
                mistakes.check_hiding(node, outer[name.text], self.unhideable)
            start = self.start(lower) if lower else None
            stop = self.stop(binder.upper) if binder.upper else None
            variables.append(var := self.bind(name, op))
            var.lower, var.upper = start, stop
        condition, in_filter = self.term(node.filter) if node.filter else None, self._in_filter
        self._in_filter |= condition is not None
        body = self.term(node.body)
        self.bound, self._in_filter = outer, in_filter
        in_branch = in_filter or self._guard is _Guard.BRANCH
        return Fold(op, tuple(variables), body, condition, rank, in_branch, span=node.span)

    def _called(self, node: FunctionCall) -> str:
        return self.definitions.chosen(node.function.text)

    def _fn(self, name: str) -> syntax.Fn | None:
        definition = self.definitions.by_name.get(name)
        return definition if isinstance(definition, syntax.Fn) else None

    def _call(self, node: FunctionCall) -> Term:
        name, arguments, span = self._called(node), node.arguments, node.span
        if fn := self._fn(name):
            given = {parameter: self.term(value) for parameter, value in matched(fn, node).items()}
            return inline(fn, node.function, given, self.definitions, span)
        if self.definitions.called_in_expression(node):
            return self._read(node, (), span)
        if name in DISTRIBUTIONS:
            return self._draw(name, node)
        if name not in ARITIES:
            raise mistakes.unknown_function(node, self.definitions, self.names)
        mistakes.check_arguments(name, node)
        first = unwrapped(arguments[0])
        if name in BOUNDARIES:
            raise ProgramError(f"{name} must be a whole subscript, as in x[{name}(i-1)]", span)
        if name in DType.__members__:
            return Convert((self.term(first),), DType[name], span=span)
        match name, first:
            case "where", _:
                return Choose((self.term(first), *map(self._branch, arguments[1:])), span=span)
            case "pad", syntax.Subscripted(tensor=tensor) | syntax.CallElement(call=tensor):
                fill = self._branch(arguments[1]) if arguments[1:] else None
                return self._read(tensor, first.subscripts, first.span, True, fill)
            case "pad", _:
                raise ProgramError("pad takes one element of a tensor, as in pad(x[i-1])", first.span)
            case "len", Name() if first.text in self.index_names and first.text != ELLIPSIS:
                return Len(self._index(first), span=span)
            case "len", _:
                raise ProgramError("len takes an index", first.span, hint="the length of an axis is shape(x, 0)")
            case "shape", _:
                return self._axis_length(first, arguments[1], span)
            case "polygamma", _:
                order = self.constant(first, "the order of polygamma")
                if type(order) is not int or not 0 <= order <= _MOST_POLYGAMMA_ORDER:
                    message = f"the order of polygamma must be an integer from 0 to {_MOST_POLYGAMMA_ORDER}"
                    raise ProgramError(message, first.span)
                return _op(name, (Const(order, span=first.span), self.term(arguments[1])), span)
        return self._primitive(name, arguments, span)

    def _draw(self, name: str, node: FunctionCall) -> Term:
        if node.keywords or not node.arguments:
            hint = f"give it a seed and the indices, as in {name}(seed, i, j); to scale it, write a + b*{name}(seed, i)"
            raise ProgramError(f"{name} takes one or more integers, and no keyword arguments", node.span, hint=hint)
        operands = [
            self._index(each) if isinstance(each, Name) and each.text == ELLIPSIS else self.term(each)
            for each in map(unwrapped, node.arguments)
        ]
        return Draw(tuple(operands), name, span=node.span)

    def _axis_length(self, tensor: SyntaxNode, axis_node: SyntaxNode, span: Span) -> Term:
        if not isinstance(tensor, Name | FunctionCall) or ELLIPSIS in tensor.names:
            raise ProgramError("shape takes a tensor's name and an axis, as in shape(x, 0)", tensor.span)
        array, label = self._tensor(tensor)
        if array is self.defining:
            raise ProgramError(
                f"{label} has no shape until it is defined", span, hint="use len(i), where i is its index"
            )
        axis = self.constant(axis_node, "the axis of shape")
        if type(axis) is not int:
            raise ProgramError("the axis of shape must be an integer", axis_node.span)
        return AxisLength(array, label, axis, span=span)


def inline(fn: syntax.Fn, called: Name, given: dict[str, Term], definitions: Definitions, span: Span) -> Term:
    with definitions.inlining(fn, called):
        defaults = {name: Const(value, span=span) for name, value in defaults_of(fn, definitions).items()}
        names = Namespace(fn.name.text, values=defaults | given, scalars={*defaults, *given})
        body = ExpressionResolver(fn.body, names, definitions).term(fn.body)
    if isinstance(body, Const) and all(isinstance(argument, Const) for argument in given.values()):
        return body
    return Inlined((*given.values(), body), span=span)


def defaults_of(definition: syntax.Definition, definitions: Definitions) -> dict[str, Number]:
    names = Namespace(f"the defaults of {definition.name.text}")
    given = {parameter.name.text: parameter.default for parameter in definition.parameters if parameter.default}
    with definitions.in_file_of(definition):
        return {name: ExpressionResolver(x, names, definitions).constant(x, "a default") for name, x in given.items()}


def _op(name: str, operands: tuple[Term, ...], span: Span) -> Term:
    values = [operand.value for operand in operands if isinstance(operand, Const)]
    if len(values) == len(operands) and (value := fold_literals(name, values, span)) is not None:
        return Const(value, span=span)
    return Operation(operands, name, span=span)
