"""What the names of tensors and scalars mean in one body: a program's, a def's or a fn's."""

from dataclasses import dataclass, field

from tdsl.errors import ProgramError
from tdsl.ir.index import walk
from tdsl.ir.vocabulary import counted
from tdsl.lang.syntax.tree import Name, Subscripted, SyntaxNode
from tdsl.lang.terms import Access, Symbol, Term
from tdsl.support.suggestions import did_you_mean


@dataclass
class Namespace:
    owner: str | None  # the definition whose body it is; a program's unknown names are inputs
    arrays: dict[str, Symbol] = field(default_factory=dict)
    values: dict[str, Term] = field(default_factory=dict)  # a fn's arguments
    parameters: frozenset[str] = frozenset()
    scalars: set[str] = field(default_factory=set)  # names that can never be indices
    defined: dict[str, Name] = field(default_factory=dict)  # where the body first assigns each name
    formulas: dict[str, SyntaxNode] = field(default_factory=dict)  # the right side of each name's first `=`
    unread: set[str] = field(default_factory=set)
    first_uses: dict[str, int] = field(default_factory=dict)  # of the inputs, as offsets in the text
    of_loops: dict[str, Name] = field(default_factory=dict)  # the loops' indices, and what their steps define
    counters: list[str] = field(default_factory=list)  # of the loops that are open
    calls: dict[int, Symbol] = field(default_factory=dict)  # the result of each def in an expression, by its node's id

    def lookup(self, name: Name) -> Symbol:
        text = name.text
        if text in self.values:
            hint = "a fn works on single values: subscript its arguments in the call, or make it a def"
            raise ProgramError(f"{text} is a scalar, like every parameter of a fn", name.span, hint=hint)
        if text not in self.arrays:
            self.arrays[text] = self._new_input(name)
        if text in self.first_uses:
            self.first_uses[text] = min(self.first_uses[text], name.span.start)
        self.unread.discard(text)
        return self.arrays[text]

    def define(self, name: Name, array: Symbol) -> None:
        self.arrays[name.text] = array
        self.unread.add(name.text)
        if array.is_scalar:
            self.scalars.add(name.text)

    def forget(self, text: str) -> None:
        del self.arrays[text]
        self.unread.discard(text)
        self.scalars.discard(text)

    def _new_input(self, name: Name) -> Symbol:
        text = name.text
        if (own := self.of_loops.get(text)) and (text not in self.defined or own.span.start < name.span.start):
            if self.counters and own.span.start > name.span.start:
                hint = f"to keep it from one step to the next, define {text} before the loop, and change it with :="
                raise ProgramError(f"{text} is read before it is defined", name.span, own.span, hint=hint)
            raise of_one_step(name, own)
        if partner := self._reading_back(text):
            message = f"{partner} and {text} read each other, but a recurrence may read only itself"
            raise ProgramError(message, name.span, self.defined[text].span, hint=_as_a_loop(partner, text))
        if text in self.defined:
            hint = "a name that a statement defines or updates is not an input: reorder the statements, or rename one"
            raise ProgramError(f"{text} is read before it is defined", name.span, self.defined[text].span, hint=hint)
        if self.owner is not None:
            hint = did_you_mean(text, [*self.arrays, *self.values]) or "add it as a parameter"
            raise ProgramError(f"{text} is not known inside {self.owner}", name.span, hint=hint)
        self.first_uses[text] = name.span.start
        return new_input(name)

    def _reading_back(self, text: str) -> str | None:
        """Another tensor that reads this one, though this one's definition depends on it."""
        seen, pending = {text}, [text]
        while pending:
            formula = self.formulas.get(reader := pending.pop())
            for part in walk(formula) if formula else ():
                if isinstance(part, Subscripted) and part.tensor.text == text != reader:
                    return reader
                if isinstance(part, Subscripted) and part.tensor.text not in seen:
                    seen.add(part.tensor.text)
                    pending.append(part.tensor.text)
        return None


def of_one_step(name: Name, own: Name) -> ProgramError:
    message = f"{name.text} belongs to one step of a loop, so it cannot be read here"
    hint = "to keep a value, define a tensor before the loop, and assign to it with := in the body"
    return ProgramError(message, name.span, own.span, hint=hint)


def _as_a_loop(first: str, second: str) -> str:
    lines = [
        "use a loop: define both before it, and assign one step of each in its body",
        *[f"{name}[t<n] = 0.0" for name in (first, second)],
        "for t < n:",
        f"    {first}[t] := given[t] + pad({second}[t-1])",
        f"    {second}[t] := given[t] - pad({first}[t-1])",
    ]
    return "\n    ".join(lines)


def new_input(name: Name) -> Symbol:
    if name.text == "out":
        hint = "out= names the buffer for a kernel's result: choose another name"
        raise ProgramError("an input may not be called out", name.span, hint=hint)
    return Symbol(name.text, is_input=True, any_rank=True)


def note_rank(access: Access) -> Access:
    """Refuses a use of a tensor that no rank could reconcile with its other uses."""
    array = access.array
    if array.fixed_by is None and not access.dots:
        array.fixed_by = access
    if array.longest is None or access.written > array.longest.written:
        array.longest = access
    if fixed := array.fixed_by:
        for other in (access, array.longest):
            if other.written > fixed.written or (other.written < fixed.written and not other.dots):
                first, second = (counted(use.written, "subscript") for use in (fixed, other))
                message = f"{access.label} has {first} in one place but {second} in another"
                hint = None if other.written else f"to use all of it, write {access.label}[...]"
                raise ProgramError(message, fixed.span, other.span, hint=hint)
    return access
