"""Copies an op's program into a fused one, with views in its reads and with its merged axes split again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tdsl.fusing.emitting import Element, Emitter, Factors, letters, unsplit
from tdsl.fusing.polynomials import ONE, Lengths, Polynomial, product
from tdsl.fusing.positions import Digit, Position
from tdsl.ir.analysis.facts import map_statement, reads
from tdsl.ir.analysis.linear import ZERO, place_at
from tdsl.ir.index import (
    Boundary,
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Ranked,
    Read,
    Reduce,
    Result,
    Scalar,
    Size,
    Statement,
    Tensor,
    Update,
    cast,
    new_index,
)
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.renaming import rename_all

_Positions = dict[Expr, Position]  # of the old indices
_UNKNOWN = Polynomial.of(-1)  # the length of an index that is not split, which equals that of no axis


def splice(
    emitter: Emitter,
    program: Program,
    operands: Sequence[Element | Expr],
    lengths: Mapping[Expr, Polynomial],
    labels: Sequence[str],
) -> list[Element]:
    """`lengths` has each `Size` of the program, and `labels` a name for each result."""
    splicer = _Splicer(emitter, program, operands, lengths)
    results = splicer.loops() if program.has_loops else splicer.statements(labels)
    return [_rounded(emitter, *each) for each in zip(results, program.results, labels, strict=True)]


def _rounded(emitter: Emitter, element: Element, result: Result, label: str) -> Element:
    """To the op's own dtype, so that integers wrap and 16-bit floats round as they do unfused."""
    if result.dtype is result.tensor.dtype:
        return replace(element, dtype=result.dtype)
    return emitter.stored(Element(result.dtype, element.factors, lambda at: cast(element.at(at), result.dtype)), label)


class _Splicer:
    def __init__(
        self, emitter: Emitter, program: Program, operands: Sequence[Element | Expr], lengths: Mapping[Expr, Polynomial]
    ) -> None:
        self._emitter, self._program, self._lengths = emitter, program, lengths
        pairs = list(zip(program.inputs, operands, strict=True))
        self._elements = {x: each for x, each in pairs if isinstance(x, Tensor) and isinstance(each, Element)}
        self._scalars: dict[Expr, Expr] = {x: e for x, e in pairs if isinstance(x, Scalar) and isinstance(e, Expr)}
        self._factors: dict[Expr, Lengths] = {}  # the finest that an operand has for each length
        for tensor, element in self._elements.items():
            for length, factors in zip(tensor.shape, element.factors, strict=True):
                if len(factors) > len(self._factors.get(length, ())) and isinstance(length, Size):
                    self._factors[length] = factors
        self._names: Iterator[str] = letters()

    def statements(self, labels: Sequence[str]) -> list[Element]:
        named = {
            each.tensor: label for each, label in zip(self._program.results, labels) if each.dtype is each.tensor.dtype
        }
        for old in self._program.statements:
            self._names, label = letters(), named.get(old.target, old.target.label)
            self._emitter.builder.add(self._define(old, label) if isinstance(old, Define) else self._update(old, label))
        return [self._elements[result.tensor] for result in self._program.results]

    def loops(self) -> list[Element]:
        """A program with loops is copied as it is, and takes whole tensors."""
        emitter, builder = self._emitter, self._emitter.builder
        given = {x: emitter.whole(element) for x, element in self._elements.items()}
        typed = {x: replace(tensor, dtype=x.dtype) for x, tensor in given.items()}  # a narrow one is stored wider
        arguments = [typed[x] if isinstance(x, Tensor) else self._scalars[x] for x in self._program.inputs]
        lengths = {size: emitter.length(length) for size, length in self._lengths.items()}
        actual = {typed[x]: tensor for x, tensor in given.items()}
        with builder.block() as items:
            results = builder.splice(self._program, arguments, lengths)
        for item in rename_all(tuple(items), actual):
            builder.add(item) if isinstance(item, Statement) else builder.add_loop(item)
        return [
            emitter.held_in(actual.get(new.tensor, new.tensor), new.dtype, self._whole_axes(old.tensor))
            for new, old in zip(results, self._program.results, strict=True)
        ]

    def _length(self, old: Expr) -> Polynomial:
        if isinstance(old, Literal):
            return Polynomial.of(int(old.value.real))
        return self._emitter.guards.normal(self._lengths[old])

    def _whole_axes(self, tensor: Tensor) -> Factors:
        return tuple([(self._length(length),) for length in tensor.shape])

    def _target(self, old: Tensor, label: str, factors: Factors) -> Tensor:
        shape = tuple([self._emitter.length(length) for lengths in factors for length in lengths])
        target = self._emitter.builder.tensor(label, old.dtype, shape)
        self._elements[old] = self._emitter.held_in(target, old.dtype, factors)
        return target

    def _define(self, old: Define, label: str) -> Statement:
        # A merged subscript keeps its indices, and a recurrence those along which it reads other elements.
        own = [each for each in reads(old.value) if each.tensor == old.target]
        splits = {
            subscript
            for axis, subscript in enumerate(old.subscripts)
            if isinstance(subscript, Index) and all(each.subscripts[axis] == subscript for each in own)
        } - {step.index for step in old.steps}
        ranges, at = self._ranges(old.ranges, {}, splits)
        factors = [
            tuple([digit.length for digit in at[subscript]]) if subscript in splits else whole
            for subscript, whole in zip(old.subscripts, self._whole_axes(old.target), strict=True)
        ]
        subscripts = [
            new
            for subscript in old.subscripts
            for new in (
                [digit.value for digit in at[subscript]] if subscript in splits else [self._expr(subscript, at)]
            )
        ]
        target = self._target(old.target, label, tuple(factors))
        steps = tuple([replace(step, index=_only_index(at[step.index])) for step in old.steps])
        return Define(target, ranges, tuple(subscripts), self._expr(old.value, at), steps=steps)

    def _update(self, old: Statement, label: str) -> Statement:
        assert isinstance(old, Update)
        base = self._emitter.whole(self._elements[old.base])
        ranges, at = self._ranges(old.ranges, {}, set())
        new = map_statement(replace(old, ranges=()), lambda expr: self._expr(expr, at))
        assert isinstance(new, Update)
        target = self._target(old.target, label, self._whole_axes(old.target))
        return replace(new, target=target, base=base, ranges=ranges, span=None)

    def _ranges(
        self, old: tuple[Range, ...], outer: _Positions, splits: set[Expr] | set[Index]
    ) -> tuple[tuple[Range, ...], _Positions]:
        ranges: list[Range] = []
        at = dict(outer)
        for each in old:
            if each.index in splits and each.start == ZERO and isinstance(each.stop, Size | Literal):
                factors = self._factors.get(each.stop) or unsplit((self._length(each.stop),))[0]
                new, (at[each.index],) = self._emitter.ranges((factors,), self._names)
                ranges += new
            else:
                ranges.append(
                    Range(new_index(next(self._names)), self._expr(each.start, at), self._expr(each.stop, at))
                )
                at[each.index] = (Digit(ranges[-1].index, _UNKNOWN),)
        return tuple(ranges), at

    def _expr(self, expr: Expr, at: _Positions) -> Expr:
        match expr:
            case Index():
                return self._emitter.flat(at[expr])
            case Size():
                return self._emitter.length(self._lengths[expr])
            case Scalar():
                return self._scalars[expr]
            case Read():
                return self._read(expr, at)
            case Reduce():
                splits = set() if REDUCERS[expr.op].position_of else {each.index for each in expr.ranges}
                ranges, inner = self._ranges(expr.ranges, at, splits)
                if not ranges:
                    ranges, inner = self._ranges(expr.ranges, at, set())
                return replace(expr, ranges=ranges, body=self._expr(expr.body, inner))
            case Ranked():
                ranges, inner = self._ranges(expr.ranges, at, set())
                condition, body, rank = (self._expr(part, inner) for part in (expr.condition, expr.body, expr.rank))
                return replace(expr, ranges=ranges, condition=condition, body=body, rank=rank)
        return expr.map(lambda child: self._expr(child, at))

    def _read(self, old: Read, at: _Positions) -> Expr:
        element, positions = self._elements[old.tensor], list[Position]()
        at_ends = set[int]()  # the axes whose own ends matter, as the subscript may pass them
        for axis, (subscript, length) in enumerate(zip(old.subscripts, element.shape, strict=True)):
            if subscript in at and product(digit.length for digit in at[subscript]) == length:
                positions.append(at[subscript])
                continue
            value = place_at(self._expr(subscript, at), {})
            positions.append((Digit(value, length),))
            if (axis in old.unproven or isinstance(value, Boundary)) and (value, length) != (ZERO, ONE):
                at_ends.add(axis)
        if not at_ends:
            return element.at(positions)
        return self._emitter.checked(element, positions, at_ends, old.fill and self._expr(old.fill, at))


def _only_index(position: Position) -> Index:
    ((index, _),) = position
    assert isinstance(index, Index)
    return index
