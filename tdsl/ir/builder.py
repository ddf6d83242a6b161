"""Makes programs from code.

    builder = Builder()
    x = builder.input("x", DType.float32, (None, None))
    rows, columns = axes_of(x)
    total = Reduce(DType.float32, "sum", (columns,), read(x, indices_of((rows, columns))))
    program = builder.finish([Result("y", builder.define("y", (rows,), total), DType.float32)])

To run such a program, give it to `tdsl.lang.built.BuiltSource`, which proves its reads to be in bounds.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from tdsl.ir.analysis.dataflow import needed_for, tensors_made
from tdsl.ir.analysis.facts import has_reduction, map_statement, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.copying import LengthSubstitution, transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Body,
    Carry,
    Define,
    Expr,
    Index,
    Loop,
    Program,
    Range,
    Ranked,
    Read,
    Reduce,
    Result,
    Scalar,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    new_index,
    read,
    rewrite,
)
from tdsl.support.records import record


@record
class Requirement:
    """A condition on lengths and scalars, without which a call raises `ShapeError`."""

    label: str | None  # its name in the printed program; with none, it is printed as an assertion
    condition: Expr
    message: str
    hint: str | None = None


def input_length(name: str, axis: int) -> Size:
    return Size(DType.int64, Shape(DType.int64, name, axis))


def axes_of(tensor: Tensor, like: tuple[Expr, ...] = ()) -> tuple[Range, ...]:
    """A new index over each axis. It is named after an index in the subscript at the same place in `like`."""
    names = [min((index.name for index in subscript.free), default="i") for subscript in like]
    names += [f"i{axis}" for axis in range(len(names), len(tensor.shape))]
    return tuple(Range(new_index(name), ZERO, length) for name, length in zip(names, tensor.shape, strict=True))


def indices_of(ranges: Iterable[Range]) -> tuple[Expr, ...]:
    return tuple(each.index for each in ranges)


class Builder:
    """Collects inputs and statements, and keeps their names unique. A `reserved` name is used only when asked for."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.inputs: list[Tensor | Scalar] = []
        self.statements: dict[Tensor, Statement] = {}  # by their targets
        self.requirements: list[Requirement] = []
        self._loops: list[tuple[int, Loop]] = []  # each with the number of statements before it
        self._reserved = set(reserved)
        self._taken: set[str] = set()
        self._suffixes: dict[str, int] = {}
        self._temporaries = count()

    @staticmethod
    def beside(program: Program) -> "Builder":
        """An empty builder whose names do not clash with those of `program`."""
        return Builder([*[x.name for x in program.inputs], *[each.name for each in tensors_made(program.body)]])

    def fresh(self, label: str | None = None) -> str:
        """An unused name: `label`, or else label_1, label_2 and so on. With no label: t0, t1 and so on."""
        name = label
        while name is None or name in self._taken or name in self._reserved:
            if label is None:
                name = f"t{next(self._temporaries)}"
            else:
                self._suffixes[label] = self._suffixes.get(label, 0) + 1
                name = f"{label}_{self._suffixes[label]}"
        self._taken.add(name)
        return name

    def input(self, name: str, dtype: DType, shape: Sequence[Expr | None], label: str | None = None) -> Tensor:
        """An array input. An axis must have the length that `shape` gives it, or any length where that is None."""
        lengths = tuple(length or input_length(name, axis) for axis, length in enumerate(shape))
        self.inputs.append(tensor := Tensor(name, dtype, lengths, label or name))
        self._taken.add(name)
        return tensor

    def scalar(self, name: str, dtype: DType) -> Scalar:
        """An input that is a number."""
        self.inputs.append(scalar := Scalar(dtype, name))
        self._taken.add(name)
        return scalar

    def tensor(self, label: str, dtype: DType, shape: tuple[Expr, ...], name: str | None = None) -> Tensor:
        """A target for a statement. It is called `name` if that is reserved and still free, else after its label."""
        if name is None or name in self._taken or name not in self._reserved:
            name = self.fresh(label)
        self._taken.add(name)
        return Tensor(name, dtype, shape, label)

    def add(self, statement: Statement) -> Tensor:
        self.statements[statement.target] = statement
        return statement.target

    def add_loop(self, loop: Loop) -> None:
        self._loops.append((len(self.statements), loop))

    @property
    def body(self) -> Body:
        """All that was added, in order."""
        items: list[Statement | Loop] = [*self.statements.values()]
        for place, loop in reversed(self._loops):
            items.insert(place, loop)
        return tuple(items)

    @contextmanager
    def block(self) -> Iterator[list[Statement | Loop]]:
        """Keeps what is added meanwhile out of the program, for a loop's body. The list is filled at the end."""
        outer, items = (self.statements, self._loops), list[Statement | Loop]()
        self.statements, self._loops = {}, []
        try:
            yield items
            items += self.body
        finally:
            self.statements, self._loops = outer

    def define(self, label: str, ranges: tuple[Range, ...], value: Expr) -> Tensor:
        """Adds `label[ranges] = value`."""
        target = self.tensor(label, value.dtype, tuple(each.stop for each in ranges))
        return self.add(Define(target, ranges, indices_of(ranges), value))

    def update(
        self,
        base: Tensor,
        ranges: tuple[Range, ...],
        subscripts: tuple[Expr, ...],
        op: str | None,
        value: Expr,
        *,
        label: str | None = None,
        padded: bool = False,
    ) -> Tensor:
        """Adds a copy of `base` in which each value is combined with its element, or replaces it. Nothing is proven."""
        target = self.tensor(label or base.label, value.dtype, base.shape)
        return self.add(Update(target, ranges, subscripts, value, op, base, frozenset(range(len(subscripts))), padded))

    def hoisted(self, ranges: tuple[Range, ...], value: Expr, origin: Statement) -> tuple[Define, Read]:
        """A statement that stores a part of `origin`, for a pass to put before it, and a read to replace the part."""
        name = self.fresh()
        target = Tensor(name, value.dtype, tuple(r.stop for r in ranges), name)
        own = {r.index: new_index(r.index.name) for r in ranges}
        own_ranges = tuple(replace(r, index=own[r.index]) for r in ranges)
        statement = Define(target, own_ranges, tuple(own.values()), transplant(value, dict(own)), span=origin.span)
        return statement, read(target, tuple(own))

    def splice(
        self, program: Program, arguments: Sequence[Tensor | Expr], lengths: Mapping[Expr, Expr] | None = None
    ) -> list[Result]:
        """Adds a copy of `program`, with new names and indices, in which `arguments` replace its inputs.

        An argument has its input's dtype and rank; for rank 0 it may be a tensor or an expression without indices.
        Lengths follow the arguments' shapes, except those that `lengths` replaces. Where two lengths must be equal
        and are not the same expression, that becomes a requirement. A result is not yet rounded to its dtype.
        """
        copier = _Copier(program, arguments, lengths or {})
        for declared, argument in zip(program.inputs, arguments, strict=True):
            if isinstance(declared, Tensor) and isinstance(argument, Tensor):
                for axis, (wanted, given) in enumerate(zip(copier.shape(declared), argument.shape, strict=True)):
                    if wanted != given:
                        message = f"the length of {argument.label} (axis {axis}) does not match the other arrays"
                        self.requirements.append(Requirement("lengths_must_agree", apply("eq", wanted, given), message))
        names = {r.tensor: r.name for r in reversed(program.results) if r.dtype is r.tensor.dtype}
        self._copy(program.body, copier, names, {})
        return [replace(result, tensor=self._materialise(result.tensor, copier)) for result in program.results]

    def needed(self, tensors: Sequence[Tensor], given: Iterable[Tensor] = ()) -> list[Statement]:
        """The statements that compute `tensors` from the inputs and `given`, each after those that it reads."""
        ordered: list[Statement] = []
        seen = set(given)
        pending: list[Tensor | Statement] = [*reversed(tensors)]
        while pending:
            item = pending.pop()
            if isinstance(item, Statement):
                ordered.append(item)
            elif item not in seen and item in self.statements:
                seen.add(item)
                pending += [self.statements[item], *reversed(tensors_read(self.statements[item]))]
        return ordered

    def finish(self, results: Sequence[Result]) -> Program:
        """The program, with the statements that the results need, in the order in which they were added."""
        return Program(tuple(self.inputs), needed_for(self.body, [each.tensor for each in results]), tuple(results))

    def _copy(self, body: Body, copier: "_Copier", names: dict[Tensor, str], counters: dict[Index, Index]) -> None:
        def renamed(old: Tensor) -> Tensor:
            copier.tensors[old] = self.tensor(old.label, old.dtype, copier.shape(old), names.get(old))
            return copier.tensors[old]

        for item in body:
            if isinstance(item, Statement):
                renamed(item.target)
                if isinstance(item, Update):
                    self._materialise(item.base, copier)
                self.add(copier.statement(item, counters))
                continue
            (steps,), inner = copier.ranges((item.steps,), counters)
            starts = [(self._materialise(carry.initial, copier), renamed(carry.current)) for carry in item.carries]
            with self.block() as test:
                self._copy(item.test, copier, names, inner)
            with self.block() as step:
                self._copy(item.body, copier, names, inner)
            ends = [(copier.tensors[carry.updated], renamed(carry.final)) for carry in item.carries]
            carries = tuple(Carry(*start, *end) for start, end in zip(starts, ends, strict=True))
            running = item.running and copier.tensors[item.running]
            self.add_loop(Loop(steps, carries, tuple(step), tuple(test), running, span=item.span))

    def _materialise(self, tensor: Tensor, copier: "_Copier") -> Tensor:
        """The tensor that replaces `tensor`. An expression that was passed for it is stored first."""
        if tensor not in copier.tensors:
            copier.tensors[tensor] = self.define(tensor.label, (), copier.expr(read(tensor, ()), {}))
        return copier.tensors[tensor]


class _Copier:
    def __init__(self, program: Program, arguments: Sequence[Tensor | Expr], lengths: Mapping[Expr, Expr]) -> None:
        self.tensors: dict[Tensor, Tensor] = {}
        self._values: dict[Tensor, Expr] = {}  # of the 0-d inputs that were passed an expression
        leaves: dict[Expr, Expr] = {}
        for declared, argument in zip(program.inputs, arguments, strict=True):
            assert argument.dtype is declared.dtype, f"{declared.name} is {declared.dtype}, not {argument.dtype}"
            if isinstance(declared, Scalar):
                leaves[declared] = read(argument, ()) if isinstance(argument, Tensor) else argument
            elif isinstance(argument, Tensor):
                self.tensors[declared] = argument
                leaves |= {input_length(declared.name, axis): length for axis, length in enumerate(argument.shape)}
            else:
                self._values[declared] = argument
        self._leaf = LengthSubstitution({**leaves, **lengths})

    def shape(self, tensor: Tensor) -> tuple[Expr, ...]:
        return tuple(map(self._leaf, tensor.shape))

    def statement(self, old: Statement, counters: dict[Index, Index]) -> Statement:
        ranges, indices = self.ranges(old.ranges, counters)
        new = map_statement(old, lambda expr: self.expr(expr, indices))
        new = replace(new, target=self.tensors[old.target], ranges=ranges)
        if isinstance(new, Define):
            return replace(new, steps=tuple(replace(step, index=indices[step.index]) for step in new.steps))
        assert isinstance(new, Update)
        return replace(new, base=self.tensors[new.base])

    def expr(self, expr: Expr, indices: dict[Index, Index]) -> Expr:
        """Each occurrence of a reduction gets indices of its own, even where the original shares one node."""
        if isinstance(expr, Reduce):
            ranges, inner = self.ranges(expr.ranges, indices)
            return replace(expr, ranges=ranges, body=self.expr(expr.body, inner))
        if isinstance(expr, Ranked):
            ranges, inner = self.ranges(expr.ranges, indices)
            condition, body, rank = (self.expr(part, inner) for part in (expr.condition, expr.body, expr.rank))
            return replace(expr, ranges=ranges, condition=condition, body=body, rank=rank)
        if has_reduction(expr):
            return self._node(expr.map(lambda child: self.expr(child, indices)), indices)
        return rewrite(expr, lambda part: self._node(part, indices))

    def _node(self, expr: Expr, indices: dict[Index, Index]) -> Expr:
        match expr:
            case Index():
                return indices[expr]
            case Read():
                return self._values.get(expr.tensor) or replace(expr, tensor=self.tensors[expr.tensor])
            case Scalar() | Size():
                return self._leaf(expr)
        return expr

    def ranges(self, old: tuple[Range, ...], outer: dict[Index, Index]) -> tuple[tuple[Range, ...], dict[Index, Index]]:
        ranges, indices = [], dict(outer)
        for each in old:
            ranges.append(
                Range(new_index(each.index.name), self.expr(each.start, indices), self.expr(each.stop, indices))
            )
            indices[each.index] = ranges[-1].index
        return tuple(ranges), indices
