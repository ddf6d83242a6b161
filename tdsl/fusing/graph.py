"""The values that a trace computes. Each says how it is written in a program, given its operands."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import field
from functools import reduce
from itertools import accumulate, count
from typing import Any

import numpy as np

from tdsl.call.arguments import element_type
from tdsl.fusing import polynomials
from tdsl.fusing.emitting import Element, Emitter, converted, letters, unsplit
from tdsl.fusing.guards import Formula
from tdsl.fusing.polynomials import Lengths, Polynomial
from tdsl.fusing.positions import Digit, Position
from tdsl.fusing.splicing import splice
from tdsl.fusing.views import Detach, View
from tdsl.ir.analysis.linear import ZERO, apply, minus, plus, times
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Program, Read, Where, cast, integer, read
from tdsl.support.records import entity

UNNAMED = "t"
_MOST_CHOICES = 8  # of a constant or a join that is written as a choice on the index


class Node(ABC):
    _serials = count()

    def __init__(self, dtype: np.dtype[Any], shape: Lengths, operands: Sequence["Node"] = ()) -> None:
        self.dtype, self.shape, self.operands = dtype, shape, tuple(operands)
        self.label: str | None = None  # the variable that the traced function kept it in
        self.serial = next(Node._serials)

    @property
    def element_type(self) -> DType:
        return element_type(self.dtype, "a tensor")

    @abstractmethod
    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element: ...


def in_order(roots: Iterable[Node], given: Collection[Node]) -> list[Node]:
    """The nodes that `roots` need, each after its operands. Those of a `given` node are not needed."""
    found: set[Node] = set()
    pending = list(roots)
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += () if node in given else node.operands
    return sorted(found, key=lambda node: node.serial)


def may_have_gradient(root: Node) -> bool:
    """Whether floats lead to it from an input, without passing a `detach`."""
    seen, pending = set(), [root]
    while pending:
        node = pending.pop()
        if node in seen or node.dtype.kind not in "fcV" or (isinstance(node, Viewed) and isinstance(node.view, Detach)):
            continue
        if isinstance(node, Input):
            return True
        seen.add(node)
        pending += node.operands
    return False


class Input(Node):
    """An array that each call provides: an argument, a captured one, or a result of an unfused op."""

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        raise AssertionError("an input is declared before any node is emitted")


class Constant(Node):
    def __init__(self, array: np.ndarray) -> None:
        super().__init__(array.dtype, tuple(map(Polynomial.of, array.shape)))
        self.array = array

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        """As a formula where there is a short one, so that the program needs no further input."""
        dtype, factors, values = self.element_type, unsplit(self.shape), np.ascontiguousarray(self.array).reshape(-1)

        def literal(place: int) -> Expr:
            return constant(values[place].item() if values.size else 0, dtype)

        def offset(at: Sequence[Position]) -> Expr:
            return emitter.flat([digit for position in at for digit in position])

        if values.tobytes() == values[:1].tobytes() * values.size:
            return Element(dtype, factors, lambda at: literal(0))
        if dtype is DType.int64 and np.array_equal(values[2:] - values[1:-1], values[1:-1] - values[:-2]):
            first, step = integer(int(values[0])), integer(int(np.diff(values[:2])[0]))
            return Element(dtype, factors, lambda at: plus(times(offset(at), step), first))
        if values.size > _MOST_CHOICES:
            return emitter.table(self.array, dtype)
        arms, ends = [literal(place) for place in range(values.size)], range(1, values.size)
        element = Element(dtype, factors, lambda at: _choice(offset(at), list(map(integer, ends)), arms))
        return emitter.stored(element, self.label or "constant")


def _choice(position: Expr, ends: Sequence[Expr], arms: Sequence[Expr]) -> Expr:
    """The first arm whose end lies after the position, or else the last."""
    value = arms[-1]
    for end, arm in reversed(list(zip(ends, arms))):
        value = Where(arm.dtype, apply("lt", position, end), arm, value)
    return value


class Number(Node):
    def __init__(self, formula: Formula, dtype: np.dtype[Any]) -> None:
        super().__init__(dtype, ())
        self._formula = formula

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        return Element(self.element_type, (), lambda at: converted(emitter.number(self._formula), self.element_type))


def _if_empty(node: Node, emitter: Emitter) -> Element | None:
    """An empty tensor reads nothing, so none of its subscripts can be out of range."""
    if polynomials.ZERO not in node.shape:
        return None
    return Element(node.element_type, unsplit(emitter.normal(node.shape)), lambda at: constant(0, node.element_type))


class Viewed(Node):
    def __init__(self, base: Node, view: View, dtype: np.dtype[Any]) -> None:
        super().__init__(dtype, view.shape, [base])
        self.view = view

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        return _if_empty(self, emitter) or self.view.of(operands[0], emitter)


@entity
class Application:
    """One call of a program. A number stands among `arguments` as its formula."""

    program: Program
    arguments: Sequence[Node | Formula]
    lengths: Mapping[Expr, Polynomial]
    results: list[Node] = field(default_factory=list)


class Computed(Node):
    def __init__(self, application: Application, dtype: np.dtype[Any], shape: Lengths) -> None:
        super().__init__(dtype, shape, [each for each in application.arguments if isinstance(each, Node)])
        self._application = application
        application.results.append(self)

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        call, elements = self._application, iter(operands)
        if call not in emitter.spliced:
            given = [next(elements) if isinstance(each, Node) else emitter.number(each) for each in call.arguments]
            labels = [each.label or UNNAMED for each in call.results]
            emitter.spliced[call] = splice(emitter, call.program, given, call.lengths, labels)
        return emitter.spliced[call][call.results.index(self)]


class Joined(Node):
    def __init__(self, parts: Sequence[Node], axis: int, shape: Lengths) -> None:
        super().__init__(parts[0].dtype, shape, parts)
        self._axis = axis

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        axis, label = self._axis, self.label or "joined"
        parts = [each for each in operands if each.shape[axis] != polynomials.ZERO] or [operands[0]]
        starts = [polynomials.ZERO, *accumulate([each.shape[axis] for each in parts])]
        factors = (*parts[0].factors[:axis], *unsplit((starts[-1],)), *parts[0].factors[axis + 1 :])

        def chosen(at: Sequence[Position]) -> Expr:
            place = emitter.flat(at[axis])
            digits = [
                Digit(minus(place, emitter.integer(start)), each.shape[axis]) for each, start in zip(parts, starts)
            ]
            arms = [
                part.at([*at[:axis], (digit,) if part.factors[axis] else (), *at[axis + 1 :]])
                for part, digit in zip(parts, digits)
            ]
            return _choice(place, list(map(emitter.integer, starts[1:-1])), arms)

        if len(parts) <= _MOST_CHOICES:
            return emitter.stored(Element(self.element_type, factors, chosen), label)
        whole = emitter.stored(Element(self.element_type, factors, lambda at: constant(0, self.element_type)), label)
        for part, start in zip(parts, starts):

            def target(at: Sequence[Position], whole: Element = whole, start: Polynomial = start) -> Expr:
                place = Digit(plus(emitter.flat(at[axis]), emitter.integer(start)), starts[-1])
                return whole.at([*at[:axis], (place,), *at[axis + 1 :]])

            whole = _assigned(emitter, whole, Element(part.dtype, part.factors, target), part, label)
        return whole


@entity
class Lookup:
    """NumPy's advanced indexing: index arrays of one shape pick along `axes`, and that shape stands at `place`."""

    axes: tuple[int, ...]
    place: int

    def of(self, base: Element, indices: Sequence[Element], emitter: Emitter) -> Element:
        shape, place = base.shape, self.place
        picked = tuple([max(options, key=len) for options in zip(*[each.factors for each in indices])])
        others = [each for axis, each in enumerate(base.factors) if axis not in self.axes]

        def at(positions: Sequence[Position]) -> Expr:
            rest = [*positions[:place], *positions[place + len(picked) :]]
            for axis, index in zip(self.axes, indices, strict=True):
                given = cast(index.at(positions[place : place + len(picked)]), DType.int64)
                from_start = Where(
                    DType.int64, apply("lt", given, ZERO), plus(given, emitter.length(shape[axis])), given
                )
                is_natural = index.dtype.unsigned or isinstance(given, Index)
                rest.insert(axis, (Digit(given if is_natural else from_start, shape[axis]),))
            return emitter.checked(base, rest, self.axes, None)

        return Element(base.dtype, (*others[:place], *picked, *others[place:]), at)


class Gathered(Node):
    def __init__(self, base: Node, indices: Sequence[Node], lookup: Lookup, shape: Lengths) -> None:
        super().__init__(base.dtype, shape, [base, *indices])
        self.lookup = lookup

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        return _if_empty(self, emitter) or emitter.stored(
            self.lookup.of(operands[0], operands[1:], emitter), self.label or UNNAMED
        )


class Written(Node):
    """`base`, after `value` has been written to the part of it that `views`, and then any lookup, lead to."""

    def __init__(
        self, base: Node, views: Sequence[View], value: Node, lookup: Lookup | None = None, indices: Sequence[Node] = ()
    ) -> None:
        super().__init__(base.dtype, base.shape, [base, value, *indices])
        self._views, self._lookup, self.label = views, lookup, base.label

    def emitted(self, emitter: Emitter, operands: Sequence[Element]) -> Element:
        (base, value, *indices), label = operands, self.label or "written"
        if self._lookup:
            base = emitter.held_in(emitter.whole(base), base.dtype, tuple([(length,) for length in base.shape]))
        elif base.tensor is None:
            base = emitter.stored(base, label)
        target = reduce(lambda element, view: view.of(element, emitter), self._views, base)
        return _assigned(
            emitter, base, self._lookup.of(target, indices, emitter) if self._lookup else target, value, label
        )


def _assigned(emitter: Emitter, base: Element, target: Element, value: Element, label: str) -> Element:
    """`target` is a view of `base`, which a tensor holds."""
    ranges, at = emitter.ranges(target.factors, letters())
    place = target.at(at)
    assert isinstance(place, Read) and place.tensor == base.tensor
    new = emitter.builder.update(place.tensor, ranges, place.subscripts, None, value.at(at), label=label)

    def element(positions: Sequence[Position]) -> Expr:
        old = base.at(positions)
        assert isinstance(old, Read)
        return read(new, old.subscripts)

    return Element(base.dtype, base.factors, element, new)
