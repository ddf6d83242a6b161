"""Makes every run-time check a node of its own, so that a `Read` is a plain load."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from tdsl.errors import TdslError
from tdsl.ir import faults
from tdsl.ir.analysis.facts import anywhere, has_data_bounds, is_checked_power
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.binding import Binding
from tdsl.ir.boundaries import without_boundary
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Apply, Boundary, Expr, Guard, RankCheck, Read, Where, is_guard, rewrite
from tdsl.ir.nest import Checked, Fault
from tdsl.support.records import record


@record
class _RankFault(Fault):
    def error(self, value: int, binding: Binding) -> TdslError:
        return faults.negative_rank(value, self.span)


@anywhere
def _needs_its_branch(expr: Expr) -> bool:
    return isinstance(expr, Checked) or has_data_bounds(expr)


def is_speculable(expr: Expr) -> bool:
    """Whether `expr` may be computed where the program would not have."""
    return not _needs_its_branch(expr)


@anywhere
def has_guard(expr: Expr) -> bool:
    return is_guard(expr) or isinstance(expr, Checked)


def must_branch(choice: Where) -> bool:
    return is_guard(choice) or not (is_speculable(choice.then) and is_speculable(choice.otherwise))


def add_guards(root: Expr) -> Expr:
    """pad(x[i-1])  becomes  x[i-1] if 0 <= i-1 < n else 0,  and  x[at[i]]  becomes  x[checked(at[i], n)]"""
    return rewrite(root, _rule)


def all_of(conditions: Iterable[Expr]) -> Expr:
    listed = list(conditions)
    return reduce(lambda a, b: apply("bitand", a, b), listed) if listed else TRUE


def conjuncts(condition: Expr) -> list[Expr]:
    """The tests that `all_of` joined."""
    if isinstance(condition, Apply) and condition.op == "bitand":
        return [part for arg in condition.args for part in conjuncts(arg)]
    return [condition]


def is_inside(position: Expr, length: Expr) -> list[Expr]:
    return [apply("ge", position, ZERO), apply("lt", position, length)]


def inside_condition(element: Read) -> Expr:
    axes = _open_axes(element)
    return all_of(c for axis in axes for c in is_inside(element.subscripts[axis], element.tensor.shape[axis]))


def check_subscripts(element: Read) -> Read:
    subscripts = list(element.subscripts)
    for axis in _open_axes(element):
        tensor = element.tensor
        fault = Fault(
            element.span, *((tensor.original, tensor.axes[axis]) if isinstance(tensor, StandIn) else (tensor, axis))
        )
        subscripts[axis] = Checked(DType.int64, subscripts[axis], element.tensor.shape[axis], fault)
    return replace(element, subscripts=tuple(subscripts), unproven=frozenset())


def _is_folded_onto(subscript: Expr, length: Expr) -> bool:
    """Inlining can carry a boundary subscript from the axis that it was folded onto to a shorter one."""
    if not (isinstance(subscript, Where) and subscript.guard is Guard.BOUNDARY):
        return False
    return subscript.condition == all_of(is_inside(subscript.then, length))


def _open_axes(element: Read) -> list[int]:
    subscripts, shape = element.subscripts, element.tensor.shape
    return [axis for axis in sorted(element.unproven) if not _is_folded_onto(subscripts[axis], shape[axis])]


def _rule(expr: Expr) -> Expr:
    match expr:
        case Boundary(position=position, length=length):
            if length == ZERO:
                return position
            return Where(
                DType.int64, all_of(is_inside(position, length)), position, without_boundary(expr), Guard.BOUNDARY
            )
        case Read(fill=None):
            return check_subscripts(expr)
        case Read(fill=Expr() as fill):
            plain = replace(expr, unproven=frozenset(), fill=None)
            return Where(expr.dtype, inside_condition(expr), plain, fill, Guard.BOUNDS) if _open_axes(expr) else plain
        case RankCheck():
            passes = apply("ge", Checked(DType.int64, expr.rank, None, _RankFault(expr.span)), ZERO)
            return Where(expr.dtype, passes, expr.value, constant(0, expr.dtype))
        case Apply(args=(base, exponent)) if is_checked_power(expr):
            return replace(expr, args=(base, Checked(exponent.dtype, exponent, None, Fault(expr.span))))
    return expr
