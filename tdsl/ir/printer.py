"""Prints the typed IR in the notation. A bound is left out where the range rules would find it again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tdsl.errors import Span
from tdsl.ir import index as ir
from tdsl.ir.analysis.dataflow import read_by, written_by
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.constants import shortest
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, TRUE, Apply, Expr, Index, Literal, Read, Where, integer
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import ASSIGNMENT, COMPARISONS, SYMBOLS
from tdsl.support.lazily import cached_property

_LEVELS = ("if", "or", "and", "not", "<", "|", "^", "&", "<< >>", "+ -", "* / // %", "sign", "**", "atom")
_LEVEL = {symbol: n for n, symbols in enumerate(_LEVELS) for symbol in symbols.split()}
_LEVEL |= dict.fromkeys(COMPARISONS, _LEVEL["<"])
_ATOM = _LEVEL["atom"]


@deep_stack()
def show(item: ir.Program | ir.Statement | Expr) -> str:
    if isinstance(item, Expr):
        return _Printer([item]).text(item)
    if isinstance(item, ir.Statement):
        return show_statement(item)
    lines = list(_lines(item.body))
    for result in item.results:
        tensor = result.tensor
        if tensor.name != result.name or tensor.dtype is not result.dtype:
            dots = "[...]" * bool(tensor.shape)
            value = tensor.name + dots if tensor.dtype is result.dtype else f"{result.dtype}({tensor.name}{dots})"
            lines.append(f"{_result_name(result)}{dots} = {value}")
    names = [_result_name(result) for result in item.results]
    read = {tensor for each in item.body for tensor in read_by(each) if tensor not in written_by(each)}
    unread = [tensor.name for each in item.body for tensor in written_by(each) if tensor not in read]
    return "\n".join(lines if names == unread else [*lines, f"return {', '.join(names)}"])


def _lines(body: ir.Body) -> Iterator[str]:
    """A loop's test has no spelling in the notation, and is shown as its statements and a `while`."""

    def copied(target: ir.Tensor, symbol: str, source: ir.Tensor) -> str:
        dots = "[...]" * bool(target.shape)
        return f"{target.name}{dots} {symbol} {source.name}{dots}"

    for item in body:
        if isinstance(item, ir.Statement):
            yield show_statement(item)
            continue
        steps = item.steps
        yield from (copied(each.current, "=", each.initial) for each in item.carries)
        yield f"for {_Printer([steps.start, steps.stop]).binder(steps)}:"
        step = [*_lines(item.test), *([f"while {item.running.name}"] if item.running else []), *_lines(item.body)]
        step += [copied(each.current, ASSIGNMENT, each.updated) for each in item.carries]
        yield from (f"    {line}" for line in step)
        yield from (copied(each.final, "=", each.current) for each in item.carries)


class PrintedSpan(Span):
    """For code that was built and has no source text. It is printed only if a message or a comment shows it."""

    start = 0

    def __init__(self, item: ir.Statement | Expr) -> None:
        self._item = item

    @cached_property
    def text(self) -> str:
        return show(self._item).rpartition("; ")[2]  # an update is shown without the copy of its base

    @property
    def end(self) -> int:
        return len(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PrintedSpan) and self._item == other._item

    def __hash__(self) -> int:
        return hash(self._item)


def _result_name(result: ir.Result) -> str:
    clashes = result.name == result.tensor.name and result.dtype is not result.tensor.dtype
    return result.name + "_" * clashes


def show_statement(statement: ir.Statement, scalars: Iterable[str] = ()) -> str:
    """No index takes a name in `scalars`, which are those that the enclosing def may use without subscripts."""
    target, is_update = statement.target, isinstance(statement, ir.Update)
    written = [ir.read(statement.base, statement.subscripts)] if isinstance(statement, ir.Update) else []
    roots = (*written, statement.value, *expressions(statement))
    printer = _Printer(roots, target, scalars)
    pending = {r.index: r for r in statement.ranges}
    counters = frozenset[Index]().union(*[root.free for root in roots]) - pending.keys()
    for index in (*sorted(counters, key=lambda each: each.serial), *pending):
        printer.name(index)

    def axis(subscript: Expr) -> str:
        parts = _merged_parts(subscript, pending) if not is_update or isinstance(subscript, Index) else None
        if parts is None:
            return printer.text(subscript)
        texts = [printer.binder(pending.pop(index)) for index in parts]
        return texts[0] if len(texts) == 1 else f"({','.join(texts)})"

    left = target.name + (f"[{','.join(map(axis, statement.subscripts))}]" if statement.subscripts else "")
    value = printer.text(statement.value)
    unbounded = [printer.binder(r) for r in pending.values() if not printer.is_implied(r)]
    note = f"  # for {', '.join(unbounded)}" if unbounded else ""
    if not isinstance(statement, ir.Update):
        return f"{left} = {value}{note}"
    dots = "[...]" * bool(target.shape)
    base = statement.base.name + dots
    base = base if statement.base.dtype is target.dtype else f"{target.dtype}({base})"
    left = f"pad({left})" if statement.padded else left
    note += "" if statement.condition == TRUE else f"  # where {printer.text(statement.condition)}"
    symbol = REDUCERS[statement.op].update if statement.op else ASSIGNMENT
    return f"{target.name}{dots} = {base}; {left} {symbol} {value}{note}"


def _merged_parts(subscript: Expr, ranges: dict[Index, ir.Range]) -> list[Index] | None:
    """The indices whose row-major sum a subscript is."""
    match subscript:
        case Index() if subscript in ranges:
            return [subscript]
        case Apply(op="add", args=(Apply(op="mul", args=(outer, length)), Index() as last)) if last in ranges:
            parts = _merged_parts(outer, ranges)
            return [*parts, last] if parts and ranges[last].stop == length else None
    return None


class _Printer:
    def __init__(self, roots: Iterable[Expr], target: ir.Tensor | None = None, taken: Iterable[str] = ()) -> None:
        self._names: dict[Index, str] = {}
        self._taken = set(taken)
        self._axes: dict[Expr, set[Expr]] = defaultdict(set)  # the lengths of those that each index subscripts alone
        self._subscripts_read: set[Expr] = set()  # but not of the target, which gives an index no length
        parts = list(ir.walk(*roots))
        for part in parts:
            if isinstance(part, ir.Size):
                parts += ir.walk(part.definition)
            elif isinstance(part, ir.Scalar):
                self._taken.add(part.name)
            elif isinstance(part, Read):
                if not part.subscripts:
                    self._taken.add(part.tensor.name)
                for subscript, length in zip(part.subscripts, part.tensor.shape, strict=True):
                    self._axes[subscript].add(length)
                    if part.tensor != target:
                        self._subscripts_read.add(subscript)

    def name(self, index: Index) -> str:
        if index not in self._names:
            name, serial = index.name, 1
            while name in self._taken:
                serial += 1
                name = f"{index.name}{serial}"
            self._taken.add(name)
            self._names[index] = name
        return self._names[index]

    def is_implied(self, r: ir.Range) -> bool:
        return r.index in self._subscripts_read and self._axes[r.index] == {r.stop}

    def binder(self, r: ir.Range) -> str:
        name, level = self.name(r.index), _LEVEL["|"]
        if self.is_implied(r):
            return name if r.start == integer(0) else f"{name}>={self.text(r.start, level)}"
        start = "" if r.start == integer(0) else f"{self.text(r.start, level)}<="
        return f"{start}{name}<{self.text(r.stop, level)}"

    def text(self, expr: Expr, at_least: int = 0) -> str:
        text, level = self._spelled(expr)
        return text if level >= at_least else f"({text})"

    def _call(self, name: str, *operands: Expr) -> tuple[str, int]:
        return f"{name}({', '.join([self.text(operand) for operand in operands])})", _ATOM

    def _infix(self, symbol: str, left: Expr, right: Expr) -> tuple[str, int]:
        level = _LEVEL[symbol]
        first = self.text(left, level + (symbol == "**" or symbol in COMPARISONS))
        gap = "" if symbol in ("*", "**") else " "
        return f"{first}{gap}{symbol}{gap}{self.text(right, level + 1)}", level

    def _spelled(self, expr: Expr) -> tuple[str, int]:
        match expr:
            case Literal():
                text = _number(expr.value, expr.dtype)
                return text, _LEVEL["sign"] if text.startswith("-") else _ATOM
            case Index():
                return self.name(expr), _ATOM
            case ir.Scalar():
                return expr.name, _ATOM
            case ir.Shape():
                return f"shape({expr.name},{expr.axis})", _ATOM
            case ir.Size():
                return self._spelled(expr.definition)
            case ir.Boundary():
                return self._call(expr.mode, expr.position)
            case ir.Cast():
                return self._call(expr.to.name, expr.operand)
            case ir.Random():
                return self._call(expr.distribution, *expr.args)
            case Read():
                return self._read(expr), _ATOM
            case Apply():
                return self._apply(expr)
            case Where() if expr.otherwise == FALSE:
                return self._infix("and", expr.condition, expr.then)
            case Where() if expr.then == TRUE:
                return self._infix("or", expr.condition, expr.otherwise)
            case Where():
                then, condition = self.text(expr.then, 1), self.text(expr.condition, 1)
                return f"{then} if {condition} else {self.text(expr.otherwise)}", 0
            case ir.PartialState():
                return self._call("state", *expr.values)
        assert isinstance(expr, ir.Reduce | ir.Ranked)
        return self._reduction(expr), _LEVEL["**"]  # a call before ** is refused

    def _reduction(self, expr: ir.Reduce | ir.Ranked) -> str:
        indices = ",".join(map(self.binder, expr.ranges))
        if isinstance(expr, ir.Ranked) and expr.condition != TRUE:
            indices += f" if {self.text(expr.condition)}"
        head = f"{expr.op}_{indices}" if indices.isidentifier() else f"{expr.op}_{{{indices}}}"
        if isinstance(expr, ir.Ranked):
            return f"{head}({self.text(expr.body)}, rank={self.text(expr.rank)})"
        return f"{head}({self.text(expr.body)})" + ("" if expr.component is None else f".{expr.component}")

    def _apply(self, expr: Apply) -> tuple[str, int]:
        symbol = SYMBOLS.get(expr.op)
        if symbol is None:
            return self._call(expr.op, *expr.args)
        if len(expr.args) == 2:
            return self._infix(symbol, *expr.args)
        level = _LEVEL["not" if symbol == "not" else "sign"]
        return symbol + " " * symbol.isalpha() + self.text(expr.args[0], level), level

    def _read(self, expr: Read) -> str:
        # A bare scalar would read as an index, and a negative literal as counting from the end.
        subscripts = [f"int64({self.text(s)})" if _needs_cast(s) else self.text(s) for s in expr.subscripts]
        element = expr.tensor.name + (f"[{','.join(subscripts)}]" if subscripts else "")
        if expr.fill is None:
            return element
        is_zero = isinstance(expr.fill, Literal) and not expr.fill.value and "-" not in expr.fill.text
        return f"pad({element})" if is_zero else f"pad({element}, {self.text(expr.fill)})"


def _needs_cast(subscript: Expr) -> bool:
    if isinstance(subscript, ir.Size):
        return _needs_cast(subscript.definition)
    return isinstance(subscript, ir.Scalar) or (isinstance(subscript, Literal) and subscript.value.real < 0)


def _number(value: ir.Number, dtype: DType) -> str:
    if isinstance(value, complex):
        part = DType.float32 if dtype is DType.complex64 else DType.float64
        return f"complex({_number(value.real, part)}, {_number(value.imag, part)})"
    return repr(shortest(value, dtype)).lower()
