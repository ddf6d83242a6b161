"""The results of shape inference: axes, index ranges and bounds proofs. They depend on ranks, but not on dtypes."""

from collections.abc import Iterable, Mapping
from functools import partial, reduce

from tdsl.errors import ProgramError, ShapeError
from tdsl.ir import index as ir
from tdsl.ir.analysis.linear import apply
from tdsl.ir.binding import Binding, unbound
from tdsl.ir.builder import input_length
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Literal, Size
from tdsl.ir.vocabulary import counted
from tdsl.lang.infer.lengths import EqualLengths, Sum
from tdsl.lang.rules.checks import Check, Claim, Equal, Holds
from tdsl.lang.rules.step_checks import AtEveryStep
from tdsl.lang.terms import Access, AxisLength, Dots, Draw, Fold, Len, ResolvedStatement, Symbol, Term, Var


def _any_length(array: Symbol, axis: int) -> Size:
    """An unknown length, for checking without inputs. It is named by `id`, since labels repeat among inlined defs."""
    return input_length(str(id(array)), axis)


class Geometry:
    """With no `call`, it finds the errors that hold for any inputs, and takes each input's rank from its uses."""

    def __init__(self, numbers: Mapping[Symbol, DType], default_float: DType, call: Binding | None) -> None:
        self.numbers = numbers  # the inputs that are given as numbers
        self.default_float = default_float
        self.call = call
        self.shapes: dict[Symbol, tuple[Expr, ...]] = {}
        self.substituted: dict[Symbol, Term] = {}  # scalars whose definitions are inlined at each use
        self.axes: dict[Dots, tuple[Var, ...]] = {}
        self.subscripts: dict[Access, tuple[Term, ...]] = {}  # one for each axis
        self.starts: dict[Var, Expr] = {}  # starts and stops hold only the bounds that use no index or data
        self.stops: dict[Var, Expr] = {}
        self.unproven: dict[Access, set[int]] = {}
        # A subscript also counts as out of bounds in a step where one of its margins is negative.
        self.margins: dict[tuple[Access, int], list[Sum]] = {}
        self.doubtful_ranks: set[Fold] = set()  # they may turn out negative as the kernel runs
        self.loops: list[ir.Range] = []  # around the statement in hand, outermost first
        self.steps: dict[ResolvedStatement, tuple[ir.Step, ...]] = {}
        self.lengths = EqualLengths()
        self.checks: list[Check] = []
        self.deferred: list[Holds] = []  # assertions on scalars whose values are not known yet
        self._static: dict[Term, bool] = {}

    def is_static(self, term: Term) -> bool:
        """Whether it is known before its statement runs: it uses no array's data, and no index but a loop's."""
        if term not in self._static:
            match term:
                case Var() | Fold() | Draw():
                    static = False
                case Access():
                    static = term.array in self.numbers or term.array in self.substituted or bool(term.array.counter)
                case Len():
                    static = not self.varies(term.var)
                case _:
                    static = all(self.is_static(child) for child in term.children)
            self._static[term] = static
        return self._static[term]

    def varies(self, var: Var) -> bool:
        """Whether a bound of the index uses another index, or data."""
        return not all(self.is_static(limit) for limit in var.limits)

    def is_known(self, var: Var) -> bool:
        """Whether the index needs nothing more from the range rules."""
        sides = ((self.starts, var.lower), (self.stops, var.upper))
        return all(var in known or (limit is not None and not self.is_static(limit)) for known, limit in sides)

    def is_ready(self, term: Term) -> bool:
        return self.is_static(term) and all(map(self.is_known, term.measured))

    def array_for_number(self, root: Term) -> str | None:
        """A hint, if it is not static because a scalar input was given as an array."""
        for term in ir.walk(root):
            if isinstance(term, Access) and term.array.is_input and not (term.subscripts or self.is_static(term)):
                return f"{term.array.label} is an array here: pass it as a Python integer"
        return None

    def expanded(self, variables: Iterable[Var]) -> list[Var]:
        return [axis for var in variables for axis in (self.axes[var] if isinstance(var, Dots) else (var,))]

    def shape_at(self, access: Access) -> tuple[Expr, ...]:
        """The shape of the accessed tensor. Raises if the number of subscripts does not match its rank."""
        array = access.array
        if self.call is None and array.any_rank:
            return tuple(_any_length(array, axis) for axis in range(access.written))
        shape = self.shapes[array]
        if len(shape) == access.written or (access.dots and len(shape) > access.written):
            return shape
        hint = None
        if not access.subscripts:
            wanted, hint = "is used as a scalar", f"pass a number, or subscript it: {access.label}[...]"
        else:
            wanted = f"has {'... and ' * bool(access.dots)}{counted(access.written, 'subscript')} here"
            hint = "write ... for any number of axes" if len(shape) > access.written else None
        raise ShapeError(f"{self._described(array, access.label)}, but {wanted}", access.span, hint=hint)

    def axis_length(self, term: AxisLength) -> Expr:
        array = term.array
        if self.call is None and array.any_rank and not array.fixed_by:
            return _any_length(array, term.axis)
        shape = self.shape_at(array.fixed_by) if array.fixed_by else self.shapes[array]
        if not -len(shape) <= term.axis < len(shape):
            if self.call is None:
                raise ProgramError(
                    f"{term.label} has {counted(len(shape), 'axis', 'axes')}: no axis {term.axis}", term.span
                )
            raise ShapeError(f"{self._described(array, term.label)}, so it has no axis {term.axis}", term.span)
        return shape[term.axis]

    def _described(self, array: Symbol, label: str) -> str:
        name = label if label == array.label else f"{label}, which is {array.label},"
        if array in self.numbers:
            return f"{name} is a number"
        shape = self.shapes[array]
        values = f", of shape {tuple(map(self.call.exact, shape))}" if self.call else ""
        return f"{name} has {counted(len(shape), 'axis', 'axes')}{values}"

    def follows_loops(self, *exprs: Expr) -> bool:
        """Whether one of them can differ from step to step."""
        return any(loop.index in expr.free for loop in self.loops for expr in exprs)

    def require(self, check: Check) -> None:
        """Records a check to run on every call, or runs it now if it depends on no input."""
        if self.follows_loops(*check.uses):
            check = AtEveryStep(check, tuple(self.loops))
        if all(isinstance(part, Literal | ir.Index) or part.children for part in ir.walk(*check.uses)):
            check.run(unbound({}, {}), ProgramError)
        else:
            self.checks.append(check)

    def require_of_step(self, access: Access, axis: int, *margins: Sum) -> None:
        """For a rule that depends on a loop's index, and so may be broken by a step that never runs."""
        self.margins.setdefault((access, axis), []).extend(margins)

    def require_equal(self, subject: str, claims: list[Claim], boundable: Var | None = None) -> Expr:
        if boundable and self.follows_loops(*[each.length for each in claims]):
            if steady := [each for each in claims if not self.follows_loops(each.length)]:
                self.require_equal(subject, steady, boundable)
            # In a step where they differ, the longest takes a subscript out of bounds, which is that step's error.
            return reduce(partial(apply, "max"), dict.fromkeys(each.length for each in claims))
        first, *others = claims
        for other in others:
            if self.lengths.find(first.length) != self.lengths.find(other.length):
                self.require(Equal(subject, first, other, boundable))
                self.lengths.merge(first.length, other.length)
        return first.length
