"""All that the compiler may know of a call."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.analysis.facts import expressions, reads
from tdsl.ir.analysis.linear import ONE, apply, minus, times
from tdsl.ir.binding import Binding
from tdsl.ir.index import (
    Apply,
    Expr,
    Literal,
    Program,
    Range,
    Read,
    Scalar,
    Size,
    Statement,
    Tensor,
    integer,
    walk,
)
from tdsl.support.records import node, record

Strides = tuple[int, ...]
SizeClass = tuple[int, int]  # the least and the most that a length can be

# A length of up to TINY may be compiled in. Of any other the compiler knows only a limit that holds it.
TINY = 4
SHORT = 15
NARROW = 31  # a limit that only the rows of a tall tensor are tested against
FEW = 127  # and one for the rows of a product with a much larger operand
LONG = 2**14 - 1
VAST = 2**30
HUGE = 2**63 - 1
LIMITS = (*range(TINY + 1), SHORT, LONG, VAST, HUGE)
_COMPILED_IN_FACTORS = (0, 1, 2)


@record
class Layout:
    order: tuple[int, ...]  # the axes, from the longest stride to the shortest
    unit: int | None  # the axis whose elements are adjacent
    repeated: frozenset[int] = frozenset()  # the axes with a stride of 0
    dense: bool = True  # whether it is C-contiguous

    @staticmethod
    def of(shape: tuple[int, ...], strides: Strides, is_open: Sequence[bool]) -> "Layout":
        """`is_open` tells the axes whose length is not compiled in, and so may be above 1 in another call."""
        axes = range(len(shape))
        moving = [axis for axis in axes if shape[axis] > 1 or is_open[axis]]
        size, dense = 1, True
        for axis in reversed(moving):
            dense, size = dense and strides[axis] == size, size * shape[axis]
        return Layout(
            order=tuple(axes if dense else sorted(axes, key=lambda axis: -abs(strides[axis]))),
            unit=next((axis for axis in reversed(moving) if strides[axis] == 1), None),
            repeated=frozenset(axis for axis in moving if strides[axis] == 0),
            dense=dense,
        )


@node
class CallerArray(Tensor):
    """The caller's memory: an input or a result. Any other tensor is C-contiguous."""

    layout: Layout


@node
class InPlaceArray(CallerArray):
    """A result that lies in the very memory of the input `source`."""

    source: Tensor


@node
class StandIn(Tensor):
    """Holds the elements of `original` in another arrangement: `axes` has the original's axis for each of its own."""

    original: Tensor
    axes: tuple[int, ...]


@record
class Signature:
    """The key of a compiled variant."""

    program: Program
    sizes: tuple[SizeClass, ...]  # of each of the program's lengths
    factors: tuple[int | None, ...]  # each scalar that multiplies an index, if its value is compiled in
    inputs: tuple[Layout | None, ...]
    results: tuple[Layout, ...]
    split: frozenset[int] = frozenset()  # the positions in `sizes` of the lengths that are `is_split`
    in_place: tuple[tuple[int, str], ...] = ()  # as in `Call`

    @staticmethod
    def of(
        binding: Binding,
        strides: Mapping[str, Strides],
        result_strides: tuple[Strides, ...],
        classes: tuple[SizeClass, ...] | None = None,
    ) -> "Signature":
        """By default each length has the narrowest class that holds it."""
        program = binding.program
        sizes, factors = unknowns(program)
        classes = tuple(size_class(binding.value(size)) for size in sizes) if classes is None else classes
        open_sizes = {size for size, (least, most) in zip(sizes, classes, strict=True) if least < most}
        values = [binding.value(s) if s.name in binding.specialised_on else None for s in factors]

        def layout_of(tensor: Tensor, shape: tuple[int, ...], steps: Strides) -> Layout:
            return Layout.of(shape, steps, [length in open_sizes for length in tensor.shape])

        return Signature(
            program,
            sizes=classes,
            factors=tuple(value if value in _COMPILED_IN_FACTORS else None for value in values),
            inputs=tuple(
                layout_of(x, binding.shapes[x.name], strides[x.name]) if isinstance(x, Tensor) else None
                for x in program.inputs
            ),
            results=tuple(
                layout_of(result.tensor, binding.shape(result.tensor), steps)
                for result, steps in zip(program.results, result_strides, strict=True)
            ),
        )

    def conditions(self, binding: Binding) -> Iterator[Expr]:
        """What another call's lengths and scalars must satisfy to have this signature, which is `binding`'s."""
        sizes, factors = unknowns(self.program)
        for size, (least, most) in zip(sizes, self.sizes, strict=True):
            yield from (apply("le", integer(least), size), apply("le", size, integer(most)))
        for scalar, value in zip(factors, self.factors, strict=True):
            if value is not None:
                yield apply("eq", scalar, Literal(scalar.dtype, value))
            elif scalar.name in binding.specialised_on:
                yield from (apply("ne", scalar, Literal(scalar.dtype, each)) for each in _COMPILED_IN_FACTORS)


def contiguous_strides(shape: tuple[int, ...]) -> Strides:
    strides = [1]
    for length in reversed(shape):
        strides.append(strides[-1] * max(length, 1))
    return tuple(reversed(strides[:-1]))


def layout(tensor: Tensor) -> Layout:
    if isinstance(tensor, CallerArray):
        return tensor.layout
    axes = range(len(tensor.shape))
    return Layout(tuple(axes), next((axis for axis in reversed(axes) if tensor.shape[axis] != ONE), None))


def most(span: Range) -> int:
    """A limit on how many values the range has."""
    match span.start, span.stop:
        case Literal(value=int(first)), Literal(value=int(limit)) | Size(most=int(limit)):
            return max(limit - first, 0)
        case start, Apply(op="min", args=(stop, _)) if isinstance(length := minus(stop, start), Literal):
            return max(int(length.value.real), 0)
    return HUGE


def at_most(length: Expr) -> int:
    """A limit on a length."""
    match length:
        case Literal(value=int(limit)) | Size(most=int(limit)):
            return limit
    return HUGE


def is_tiny(span: Range) -> bool:
    return most(span) <= TINY


def element_count(shape: tuple[Expr, ...]) -> Expr:
    """At least 1, and capped so that it cannot overflow."""
    count: Expr = ONE
    for length in shape:
        count = apply("min", times(count, apply("min", length, integer(VAST))), integer(VAST))
    return apply("max", count, ONE)


def size_class(length: int) -> SizeClass:
    return next((below + 1, limit) for below, limit in pairwise((-1, *LIMITS)) if length <= limit)


@lru_cache(maxsize=512)
def unknowns(program: Program) -> tuple[tuple[Size, ...], tuple[Scalar, ...]]:
    """The program's lengths, and the scalars that multiply an index in a subscript."""
    statements = [statement for statement, _ in nested_statements(program.body)]
    roots = [expr for statement in statements for expr in expressions(statement)]
    roots += [bound for loop in loops_in(program.body) for bound in (loop.steps.start, loop.steps.stop)]
    tensors = [*(x for x in program.inputs if isinstance(x, Tensor)), *(s.target for s in statements)]
    lengths = [*(n for t in tensors for n in t.shape), *(r.stop for s in statements for r in s.ranges)]
    accesses: list[Statement | Read] = [*statements, *reads(*roots)]
    subscripts = [s for access in accesses for s in access.subscripts]
    products = [expr for expr in walk(*subscripts) if isinstance(expr, Apply) and expr.op == "mul" and expr.free]
    return (
        tuple(expr for expr in walk(*lengths, *roots) if isinstance(expr, Size)),
        tuple(dict.fromkeys(arg for product in products for arg in product.args if isinstance(arg, Scalar))),
    )
