"""Prints the loop IR as source code. A back end subclasses `Speller` with its language's syntax.

Names are generated and literals are printed anew, so the user's text reaches the output only in comments.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from tdsl.ir import loops
from tdsl.ir.loops import Block, Buffer, Instruction, Task, Type, Value
from tdsl.lower.tidy import parts, values_in

INDENT = "    "
_LONGEST_COMMENT = 400


class Speller(ABC):
    """Walks instructions and values. A subclass handles its own cases in `instruction` and `value`, then defers."""

    # The syntax, as templates for `str.format`.
    STATEMENT: ClassVar[str]
    WHILE: ClassVar[str]
    IF: ClassVar[str]
    CHOOSE: ClassVar[str]  # of the condition, the value if it holds, and the other value
    CAST: ClassVar[str]  # of the type and the value
    COMMENT: ClassVar[str]
    SYMBOLS: ClassVar[Mapping[str, str]] = {}  # the operators that are not spelled as in Python

    def function_body(self, task: Task) -> Iterator[str]:
        """The declarations of the buffers and variables that the task uses, and then its instructions."""
        used = {v.buffer for value in values_in(task.body) for v in parts(value) if isinstance(v, loops.Element)}
        for buffer in sorted(used, key=lambda buffer: buffer.position):
            yield f"{INDENT}{self.STATEMENT.format(self.declare_buffer(buffer))}  {self.comment(buffer.label)}"
        by_type: dict[Type, list[str]] = defaultdict(list)
        for variable in task.variables:
            by_type[variable.type].append(variable.name)
        for type, names in by_type.items():
            yield from self.declare_variables(self.type(type), names)
        yield from self.block(task.body)

    def block(self, block: Block) -> Iterator[str]:
        for instruction in block:
            for line in self.instruction(instruction):
                yield INDENT + line

    def instruction(self, instruction: Instruction) -> Iterable[str]:
        match instruction:
            case loops.Assign(target=target, value=value):
                return [self.STATEMENT.format(f"{self.value(target)} = {self.value(value)}")]
            case loops.Effect(call=call):
                return [self.STATEMENT.format(self.call(call, is_statement=True))]
            case loops.For():
                return self.compound(self.for_heading(instruction), instruction.body)
            case loops.While(condition=condition, body=body):
                return self.compound(self.WHILE.format(self.value(condition)), body)
            case loops.If(condition=condition, body=body, otherwise=otherwise):
                lines = [*self.compound(self.IF.format(self.value(condition)), body)]
                return [*lines, *self.compound("else", otherwise)] if otherwise else lines
            case loops.Comment(text=text):
                return [self.comment(text)]
        raise AssertionError(f"no spelling for {instruction!r}")

    def value(self, value: Value) -> str:
        match value:
            case loops.Variable():
                return value.name
            case loops.Constant():
                return self.constant(value)
            case loops.Argument():
                return self.argument(value)
            case loops.StrideOf():
                return self.stride(value.buffer, value.axis)
            case loops.Element():
                return f"{'&' * value.address}{value.buffer.name}[{self.subscript(value)}]"
            case loops.Offset(args=(address, distance)):
                return f"{self.value(address)} + {self.operand(distance)}"
            case loops.Intrinsic():
                return self.call(value, is_statement=False)
            case loops.Operator():
                return self.operator(value)
        raise AssertionError(f"no spelling for {value!r}")

    def operator(self, value: loops.Operator) -> str:
        args, symbol = [self.operand(arg) for arg in value.args], self.SYMBOLS.get(value.symbol, value.symbol)
        if symbol == "choose":
            return self.CHOOSE.format(*args)
        if symbol == "cast":
            return self.CAST.format(self.type(value.type), *args)
        return f"{symbol}{' ' * symbol.isalpha()}{args[0]}" if len(args) == 1 else f"{args[0]} {symbol} {args[1]}"

    def operand(self, value: Value) -> str:
        text = self.value(value)
        return f"({text})" if isinstance(value, loops.Operator) or text.startswith("-") else text

    def comment(self, text: str) -> str:
        return self.COMMENT.format("".join(map(self.escape, text[:_LONGEST_COMMENT])))

    @abstractmethod
    def escape(self, character: str) -> str:
        """A character of a comment, in a form that cannot end the comment or continue it on the next line."""

    @abstractmethod
    def type(self, type: Type) -> str: ...

    @abstractmethod
    def declare_buffer(self, buffer: Buffer) -> str: ...

    @abstractmethod
    def declare_variables(self, type: str, names: list[str]) -> Iterable[str]:
        """Indented lines."""

    @abstractmethod
    def for_heading(self, loop: loops.For) -> str: ...

    @abstractmethod
    def compound(self, heading: str, block: Block) -> Iterable[str]:
        """A heading such as `else`, and the block under it."""

    @abstractmethod
    def constant(self, constant: loops.Constant) -> str: ...

    @abstractmethod
    def argument(self, argument: loops.Argument) -> str: ...

    @abstractmethod
    def stride(self, buffer: Buffer, axis: int) -> str:
        """In elements."""

    @abstractmethod
    def subscript(self, element: loops.Element) -> str:
        """What goes between the brackets."""

    @abstractmethod
    def call(self, call: loops.Intrinsic, *, is_statement: bool) -> str: ...
