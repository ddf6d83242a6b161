"""A module's fns and defs, and the bookkeeping of inlining them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from tdsl.errors import ProgramError, Span
from tdsl.ir.dtype import DType
from tdsl.ir.limits import MOST_DEPTH, MOST_NESTING, MOST_OPERATIONS, too_large
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.vocabulary import BOUNDARIES, ELLIPSIS, FUNCTIONS, counted
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.tree import Def, Definition, Fn, FunctionCall, Name, SyntaxNode, unwrapped
from tdsl.support.suggestions import did_you_mean

# The fewest and the most arguments of everything that can be called.
ARITIES: dict[str, tuple[int, int]] = (
    {name: (PRIMITIVES[name].arity,) * 2 for name in FUNCTIONS}
    | dict.fromkeys([*DType.__members__, *BOUNDARIES, "len"], (1, 1))
    | {"min": (2, MOST_DEPTH), "max": (2, MOST_DEPTH), "where": (3, 3), "shape": (2, 2), "pad": (1, 2)}
)


class Scope:
    """The definitions that one file sees: its `own`, and those that it imports, each under its name there."""

    def __init__(self, own: Iterable[Fn | Def], imported: Iterable[tuple[Name, Fn | Def]] = ()) -> None:
        self.own = tuple(own)
        self.visible: dict[str, Fn | Def] = {}
        places: dict[str, Span] = {}
        for name, definition in (*imported, *[(each.name, each) for each in self.own]):
            if name.text in places:
                raise ProgramError(f"{name.text} is defined twice", places[name.text], name.span)
            if isinstance(definition, Fn) and name.text in ("len", "shape", "pad"):
                raise ProgramError(f"{name.text} is part of the language", name.span, hint="choose another name")
            refuse_repeats([parameter.name for parameter in definition.parameters], "parameter")
            self.visible[name.text], places[name.text] = definition, name.span


class Definitions:
    """`choices` binds a name that is called or reduced by to another: {"finish": "sqrt", "mean": "sum"}."""

    def __init__(self, scopes: Sequence[Scope], choices: Mapping[str, str] | None = None) -> None:
        """There is one scope for each file, and the first is the program's."""
        self._choices = choices or {}
        self.by_name = scopes[0].visible  # in the file of the body that is being resolved
        self._files = {id(each): scope.visible for scope in scopes for each in scope.own}
        self._inlined: set[int] = set()  # definitions go by their ids, since two files may use one name
        self._active: list[Definition] = []
        self.depth = 0  # of the expression being resolved, through every fn that it calls
        self._tensor_parameters: dict[int, set[str]] = {}
        self._operations = 0

    def was_inlined(self, definition: Definition) -> bool:
        return id(definition) in self._inlined

    def chosen(self, name: str) -> str:
        """The function, def or reducer that `name` is bound to."""
        return self._choices.get(name, name)

    def start_program(self) -> None:
        self._operations = 0

    def count(self, operations: int, span: Span) -> None:
        self._operations += operations
        if self._operations > MOST_OPERATIONS:
            raise too_large(span)

    @contextmanager
    def inlining(self, definition: Fn | Def, called: Name) -> Iterator[None]:
        name = definition.name
        if again := [n for n, each in enumerate(self._active) if each is definition]:
            chain = " calls ".join([each.name.text for each in (*self._active[again[0] :], definition)])
            hint = "definitions are inlined; write a loop, or let a tensor read itself: y[t] = x[t] + pad(y[t-1])"
            raise ProgramError(f"{name.text} may not recurse, but {chain}", called.span, hint=hint)
        if len(self._active) >= MOST_NESTING:
            raise ProgramError(f"definitions may call one another at most {MOST_NESTING} deep", called.span)
        self._active.append(definition)
        self._inlined.add(id(definition))
        with self.in_file_of(definition):
            yield
        self._active.pop()

    @contextmanager
    def in_file_of(self, definition: Definition) -> Iterator[None]:
        outer, self.by_name = self.by_name, self._files[id(definition)]
        yield
        self.by_name = outer

    def tensor_parameters(self, definition: Def) -> set[str]:
        """The parameters that its body subscripts or measures, itself or through another def."""
        if id(definition) not in self._tensor_parameters:
            found = self._tensor_parameters[id(definition)] = set()
            for statement in definition.body.statements:
                for node in syntax.walk(statement):
                    found.update(name.text for name in map(unwrapped, self._tensors(node)) if isinstance(name, Name))
        return self._tensor_parameters[id(definition)]

    def _tensors(self, node: SyntaxNode) -> list[SyntaxNode]:
        match node:
            case syntax.Subscripted():
                return [node.tensor]
            case FunctionCall(function=Name(text="shape")):
                return list(node.arguments[:1])
            case syntax.Assignment(value=FunctionCall() as call) if callee := self.called_by(node):
                return self._tensor_arguments(callee, call)
            case FunctionCall() if callee := self.called_in_expression(node):
                return self._tensor_arguments(callee, node)
        return []

    def _tensor_arguments(self, callee: Def, call: FunctionCall) -> list[SyntaxNode]:
        with self.inlining(callee, call.function):
            tensors = self.tensor_parameters(callee)
        return [value for name, value in matched(callee, call).items() if name in tensors]

    def called_in_expression(self, node: SyntaxNode) -> Def | None:
        """The def that this node calls. Inside an expression, a def does not hide a function of the language."""
        name = self.chosen(node.function.text) if isinstance(node, FunctionCall) else ""
        callee = self.by_name.get(name)
        return callee if isinstance(callee, Def) and name not in ARITIES else None

    def called_by(self, statement: syntax.Assignment) -> Def | None:
        """The def that a statement calls, if it is such a call."""
        call = statement.value
        if (
            isinstance(call, FunctionCall)
            and statement.symbol == "="
            and all(isinstance(t, Name) for t in statement.targets)
        ):
            callee = self.by_name.get(self.chosen(call.function.text))
            if isinstance(callee, Def):
                return callee
        return None


def matched(definition: Definition, call: FunctionCall) -> dict[str, SyntaxNode]:
    """The argument for each parameter that is given one. Every other has a default."""
    names = [parameter.name.text for parameter in definition.parameters]
    signature = f"{definition.name.text}({', '.join(names)})"
    if len(call.arguments) > len(names):
        raise ProgramError(f"{signature} is given {counted(len(call.arguments), 'argument')}", call.span)
    given = dict(zip(names, call.arguments, strict=False))
    for name, value in call.keywords:
        if name.text not in names:
            raise ProgramError(f"{signature} has no {name.text}", name.span, hint=did_you_mean(name.text, names))
        if name.text in given:
            raise ProgramError(f"{signature} is given {name.text} twice", given[name.text].span, name.span)
        given[name.text] = value
    for parameter in definition.parameters:
        if parameter.name.text not in given and parameter.default is None:
            raise ProgramError(f"{signature} is not given {parameter.name.text}", call.span)
    return given


def refuse_repeats(names: list[Name], role: str, hint: str | None = None) -> None:
    seen: dict[str, Name] = {}
    for name in names:
        if name.text in seen:
            what = "an ellipsis" if name.text == ELLIPSIS else f"the {role} {name.text}"
            raise ProgramError(f"{what} stands here twice", seen[name.text].span, name.span, hint=hint)
        seen[name.text] = name
