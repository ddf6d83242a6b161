"""The loop IR: typed variables, loops and calls. An emitter only spells it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field

from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.support.records import record


@record
class Type:
    dtype: DType
    vector: bool = False

    @property
    def code(self) -> str:
        return "v" * self.vector + self.dtype.code


INDEX = Type(DType.int64)
FLAG = Type(DType.bool)


@record
class Buffer:
    """One of the arrays that the runtime hands over, by its position there."""

    name: str
    position: int
    dtype: DType
    rank: int
    unit: int | None  # the axis whose elements are adjacent
    label: str = field(compare=False)

    @property
    def is_flat(self) -> bool:
        """Whether it is indexed by one offset, because a memoryview cannot have its rank."""
        return not 1 <= self.rank <= 7


@record
class Value:
    type: Type

    @property
    def operands(self) -> tuple["Value", ...]:
        return ()


@record
class Variable(Value):
    name: str


@record
class Constant(Value):
    value: Number


@record
class Argument(Value):
    """An entry of the call's `sizes` or `scalars`."""

    table: str
    position: int


@record
class StrideOf(Value):
    """In elements."""

    buffer: Buffer
    axis: int


@record
class Composite(Value):
    args: tuple[Value, ...]

    @property
    def operands(self) -> tuple[Value, ...]:
        return self.args


@record
class Operator(Composite):
    """One of C's own: a symbol, `not`, `cast` (to its type) or `choose` (condition, then, otherwise)."""

    symbol: str


@record
class Intrinsic(Composite):
    """A function of the kernel headers, without its prefix."""

    function: str


@record
class Element(Composite):
    """`buffer[args]`, or its address."""

    buffer: Buffer
    address: bool = False


@record
class Offset(Composite):
    """An address, and how many elements to go on from it."""


@record
class Assign:
    """`once` says that nothing else assigns to this variable."""

    target: Variable | Element
    value: Value
    once: bool = False


@record
class Effect:
    call: Intrinsic


@record
class For:
    variable: Variable
    start: Value
    stop: Value
    body: "Block"


@record
class While:
    condition: Value
    body: "Block"


@record
class If:
    condition: Value
    body: "Block"
    otherwise: "Block"


@record
class Fail:
    """Stop the kernel, because check number `site` refused `value`."""

    site: int
    value: Value


@record
class Poll:
    """Stop the kernel if the user has interrupted it."""


@record
class Comment:
    text: str


Instruction = Assign | Effect | For | While | If | Fail | Poll | Comment
Block = list[Instruction]


@record
class Task:
    """A function of a chunk's number, which it finds in `chunk`."""

    body: Block
    variables: list[Variable]


CHUNK = Variable(INDEX, "chunk")


class TaskBuilder:
    """Appends instructions to the innermost open block."""

    def __init__(self) -> None:
        self.task = Task([], [])
        self._block = self.task.body

    def add(self, instruction: Instruction) -> None:
        self._block.append(instruction)

    def declare(self, type: Type, stem: str) -> Variable:
        variable = Variable(type, f"{stem}{len(self.task.variables)}")
        self.task.variables.append(variable)
        return variable

    def let(self, value: Value, stem: str = "t") -> Value:
        """A name for `value` as it is now."""
        if isinstance(value, Variable | Constant):
            return value
        variable = self.declare(value.type, stem)
        self.add(Assign(variable, value, once=True))
        return variable

    def variable(self, value: Value, stem: str) -> Variable:
        variable = self.declare(value.type, stem)
        self.assign(variable, value)
        return variable

    def assign(self, target: Variable | Element, value: Value) -> None:
        self.add(Assign(target, value))

    @contextmanager
    def into(self, block: Block) -> Iterator[None]:
        outer, self._block = self._block, block
        yield
        self._block = outer

    @contextmanager
    def inside(self, instruction: For | While | If) -> Iterator[None]:
        self.add(instruction)
        with self.into(instruction.body):
            yield


def number(value: int) -> Constant:
    return Constant(INDEX, value)


def operate(a: Value, symbol: str, b: Value | int) -> Value:
    """Arithmetic or a comparison on positions."""
    b = number(b) if isinstance(b, int) else b
    if (symbol in ("+", "-") and b == number(0)) or (symbol in ("*", "//") and b == number(1)):
        return a
    return Operator(FLAG if symbol in ("<", "<=", ">", ">=", "==", "!=", "and") else a.type, (a, b), symbol)


def lesser(a: Value, b: Value) -> Value:
    return Intrinsic(INDEX, (a, b), "min_i64")
