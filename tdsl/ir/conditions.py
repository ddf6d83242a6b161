"""Builds and takes apart conditions. `and` and `or` are spelled with `Where`, so they short-circuit."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce

from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, TRUE, Apply, Boundary, Expr, Where


def only_if(condition: Expr, value: Expr) -> Expr:
    return value if condition == TRUE else Where(value.dtype, condition, value, constant(0, value.dtype))


def opposite(condition: Expr) -> Expr:
    return condition.args[0] if isinstance(condition, Apply) and condition.op == "not" else apply("not", condition)


def all_of(conditions: Iterable[Expr]) -> Expr:
    """Each is evaluated only if those before it hold."""
    open_ones = [each for each in dict.fromkeys(conditions) if each != TRUE]
    return reduce(lambda a, b: Where(DType.bool, a, b, FALSE), open_ones) if open_ones else TRUE


def any_of(conditions: Iterable[Expr]) -> Expr:
    distinct = list(dict.fromkeys(conditions))
    if TRUE in distinct or any(opposite(each) in distinct for each in distinct):
        return TRUE
    return reduce(lambda a, b: Where(DType.bool, a, TRUE, b), distinct)


def conjuncts(condition: Expr) -> Iterator[Expr]:
    if isinstance(condition, Where) and condition.otherwise == FALSE:
        yield from conjuncts(condition.condition)
        yield from conjuncts(condition.then)
    else:
        yield condition


def inside(subscripts: tuple[Expr, ...], shape: tuple[Expr, ...], axes: Iterable[int]) -> Expr:
    """Whether the subscripts of those axes are in bounds."""
    places = [(subscripts[axis], shape[axis]) for axis in sorted(axes)]
    return all_of(test for at, length in places for test in _on_axis(at, length))


def _on_axis(subscript: Expr, length: Expr) -> list[Expr]:
    if isinstance(subscript, Boundary):
        return [apply("lt", ZERO, length)]
    return [apply("le", ZERO, subscript), apply("lt", subscript, length)]


def on_position(subscript: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Changes a subscript, or its operand if it is a boundary function, which has to stay outermost."""
    if isinstance(subscript, Boundary):
        return subscript.with_children((change(subscript.position), subscript.length))
    return change(subscript)
