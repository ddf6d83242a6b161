"""Turns terms into typed expressions of the index IR."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.errors import DTypeError, ShapeError
from tdsl.ir import index as ir
from tdsl.ir.analysis.facts import node_count
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.faults import UNFIT_SUBSCRIPT
from tdsl.ir.index import Apply, Expr, Read, Where, integer
from tdsl.ir.primitives import PRIMITIVES, Rule
from tdsl.lang import terms
from tdsl.lang.infer import reductions
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.sharing import LARGE
from tdsl.lang.infer.subscripts import NanCasts, padded
from tdsl.lang.rules.operations import Operations, applied, truth
from tdsl.lang.rules.promotion import Strength, Typed, converted, literal
from tdsl.lang.terms import Access, Symbol, Term, Var
from tdsl.support.records import record


@record
class Stored:
    """A tensor, and the type that its elements count as."""

    tensor: ir.Tensor
    dtype: DType
    strength: Strength = Strength.ARRAY


class Typer:
    """Shape inference uses it before `stored` is filled, on terms that read no array."""

    def __init__(self, geometry: Geometry, final: bool = False) -> None:
        self.geometry = geometry
        self.operations = Operations(geometry.default_float)
        self.stored: dict[Symbol, Stored] = {}
        self.nan_casts = NanCasts()
        self._final = final  # shape inference is complete, so equal lengths can share one node
        self._typed: dict[tuple[Term, bool], Typed] = {}
        self._large: dict[Expr, Expr] = {}

    def forget(self) -> None:
        self._typed.clear()

    def length(self, expr: Expr) -> Expr:
        return self.geometry.lengths.canonical(expr) if self._final else expr

    def shape(self, array: Symbol) -> tuple[Expr, ...]:
        return tuple(map(self.length, self.geometry.shapes[array]))

    def value(self, term: Term, in_int64: bool = False) -> Typed:
        """`in_int64` is set for the arithmetic of a subscript or a bound."""
        if (term, in_int64) not in self._typed:
            self._typed[term, in_int64] = self._value(term, in_int64)
        return self._typed[term, in_int64]

    def integer(self, term: Term, role: str, allow_bool: bool = False) -> Expr:
        value = self.value(term, in_int64=True)
        if value.kind > Kind.INTEGER or (value.kind is Kind.BOOL and not allow_bool and not self.operations.guessing):
            kind = value.kind.name.lower() if value.strength is Strength.LITERAL else value.dtype
            hint = "write // to divide integers" if "/" in str(term.span) else f"cast it: int64({term.span})"
            raise DTypeError(f"{role} must be an integer, and {term.span} is {kind}", term.span, hint=hint)
        return self.operations.to(value, DType.int64)

    def subscript(self, term: Term, length: Expr) -> Expr:
        match term:
            case terms.FromEnd():
                return applied("sub", DType.int64, length, integer(term.distance), span=term.span)
            case terms.Edge():
                position = self.integer(term.operands[0], "a subscript")
                return ir.Boundary(DType.int64, term.mode, position, length, span=term.span)
            case terms.Merged():
                total: Expr = term.parts[0].index
                for var in term.parts[1:]:
                    total = apply("add", apply("mul", total, self.range(var).stop), var.index)
                return total
        return self.integer(term, "a subscript")

    def subscripts(self, access: Access, shape: tuple[Expr, ...]) -> tuple[Expr, ...]:
        found = [self.subscript(*pair) for pair in zip(self.geometry.subscripts[access], shape, strict=True)]
        for axis in self.geometry.unproven.get(access, ()):
            if margins := self.geometry.margins.get((access, axis)):
                is_valid = all_of(apply("ge", self.length(each.expr()), integer(0)) for each in margins)
                found[axis] = Where(DType.int64, is_valid, found[axis], integer(UNFIT_SUBSCRIPT), span=access.span)
            found[axis] = self.nan_casts.guarded(found[axis], access.span)
        return tuple(found)

    def range(self, var: Var) -> ir.Range:
        bounds = []
        for known, limit in ((self.geometry.starts, var.lower), (self.geometry.stops, var.upper)):
            bounds.append(self.integer(limit, "a bound") if limit and var not in known else self.length(known[var]))
        return ir.Range(var.index, *bounds)

    def whole(self, array: Symbol) -> Typed:
        """The value of a scalar, or a placeholder with the dtype of a tensor's elements."""
        if array in self.geometry.numbers:
            dtype = self.geometry.numbers[array]
            return Typed(ir.Scalar(dtype, array.label), dtype, Strength.LITERAL)
        if array.counter:
            return self.value(array.counter)
        if array in self.geometry.substituted:
            return self.value(self.geometry.substituted[array])
        stored = self.stored[array]
        return Typed(ir.read(stored.tensor, ()), stored.dtype, stored.strength)

    def _value(self, term: Term, in_int64: bool) -> Typed:
        span, operations = term.span, self.operations
        match term:
            case terms.Const():
                return literal(term.value, span)
            case Var():
                return Typed(term.index, DType.int64, Strength.POSITION)
            case terms.Len():
                return Typed(self._count((self.range(term.var),)), DType.int64, Strength.POSITION)
            case terms.AxisLength():
                return Typed(self.length(self.geometry.axis_length(term)), DType.int64, Strength.POSITION)
            case Access():
                return self._read(term, in_int64)
            case terms.Operation():
                widen = in_int64 and PRIMITIVES[term.name].rule in (Rule.SAME, Rule.MAGNITUDE)
                widen &= term.name not in ("invert", "popcount")
                operands = [self._operand(operand, widen) for operand in term.operands]
                result = operations.apply(term.name, operands, span)
                return self.nan_casts.also_in(result, operands[0]) if term.name == "imag" else result
            case terms.Convert():
                return operations.convert(self.value(term.operands[0]), term.to, span)
            case terms.Choose():
                then, otherwise = (self._operand(arm, in_int64) for arm in term.operands[1:])
                return operations.choose(self.value(term.operands[0]), then, otherwise, span)
            case terms.Logic():
                left, right = map(self.value, term.operands)
                arms = truth(right), constant(term.name == "or", DType.bool)
                expr = Where(DType.bool, truth(left), *(arms if term.name == "and" else reversed(arms)), span=span)
                return Typed(expr, DType.bool, max(left.strength, right.strength))
            case terms.Draw():
                return self._draw(term)
            case terms.Inlined():
                return self._inlined(term, in_int64)
        assert isinstance(term, terms.Fold)
        return self.nan_casts.ordinary(self._fold(term))

    def _draw(self, term: terms.Draw) -> Typed:
        axes, dtype = self.geometry.axes, self.operations.default_float
        operands = [x for each in term.operands for x in (axes[each] if isinstance(each, terms.Dots) else (each,))]
        if not operands:
            message = f"{term.distribution} takes one or more integers, and this ... has no axes"
            raise ShapeError(message, term.span, hint=f"give it a seed too: {term.distribution}(seed, ...)")
        args = tuple([self._counter(each, term.distribution) for each in operands])
        number = ir.Random(dtype.computed, term.distribution, args, dtype, span=term.span)
        return Typed(number, dtype, Strength.ARRAY)

    def _counter(self, term: Term, distribution: str) -> Expr:
        """It has the value that it would have anywhere else, so that naming it changes nothing. A uint64 wraps."""
        value = self.value(term)
        if value.kind is not Kind.INTEGER and not (value.kind is Kind.BOOL and self.operations.guessing):
            kind = value.kind.name.lower() if value.strength is Strength.LITERAL else value.dtype
            hint = f"its arguments are a seed and positions; to scale it, write a + b*{distribution}(seed, i)"
            raise DTypeError(f"{distribution} takes integers, and {term.span} is {kind}", term.span, hint=hint)
        return converted(value.expr, DType.int64) if value.dtype.unsigned else self.operations.to(value, DType.int64)

    def _fold(self, term: terms.Fold) -> Typed:
        ranges = tuple([self.range(var) for var in self.geometry.expanded(term.vars)])
        taken, body = truth(self.value(term.filter)) if term.filter else ir.TRUE, self.value(term.body)
        if term.rank:
            rank, is_doubtful = self.integer(term.rank, "a rank"), term in self.geometry.doubtful_ranks
            return reductions.ranked(term.op, ranges, taken, body, rank, is_doubtful, self.operations, term.span)
        return reductions.reduced(term.op, ranges, body, self._count(ranges), self.operations, term.span, taken)

    def _count(self, ranges: tuple[ir.Range, ...]) -> Expr:
        points = reductions.count(ranges)
        return self.length(points) if isinstance(points, ir.Size) else points

    def _operand(self, term: Term, in_int64: bool) -> Typed:
        value = self.value(term, in_int64)
        if in_int64 and value.kind is Kind.INTEGER and value.strength is not Strength.LITERAL:
            return Typed(converted(value.expr, DType.int64), DType.int64, value.strength)
        return value

    def _read(self, access: Access, in_int64: bool) -> Typed:
        value = self.whole(access.array)
        read = None
        if access.array in self.stored:
            tensor = self.stored[access.array].tensor
            unproven = frozenset(self.geometry.unproven.get(access, ()))
            read = Read(value.expr.dtype, tensor, self.subscripts(access, tensor.shape), unproven, span=access.span)
            value = replace(value, expr=read)
        elif isinstance(value.expr, ir.Scalar):
            value = replace(value, expr=replace(value.expr, span=access.span))
        if not access.padded:
            return value
        if in_int64 and access.fill and value.kind is Kind.INTEGER and value.strength is not Strength.LITERAL:
            value = Typed(converted(value.expr, DType.int64), DType.int64, value.strength)
        fill = self._operand(access.fill, in_int64) if access.fill else replace(value, expr=constant(0, value.dtype))
        return padded(read, value, fill, self.operations, access.span)

    def _inlined(self, term: terms.Inlined, in_int64: bool) -> Typed:
        """Arguments of a fn are strict: one that can raise is evaluated even where the body would skip it."""
        result = self.value(term.operands[-1], in_int64)
        for argument in term.operands[:-1]:
            result = self.nan_casts.also_in(result, self.value(argument, in_int64))
        if node_count(result.expr) > LARGE:  # comparing two copies would walk them as trees
            result = replace(result, expr=self._large.setdefault(result.expr, result.expr))
        if in_int64 and self.geometry.is_static(term):
            return result
        risky = [
            part
            for argument in term.operands[:-1]
            for part in _always(self.value(argument, in_int64).expr)
            if _may_raise(part)
        ]
        evaluated = set(_always(result.expr)) if risky else set()
        for part in risky:
            if part not in evaluated:
                expr = self.operations.to(result, result.dtype)
                result = replace(result, expr=Where(expr.dtype, Apply(DType.bool, "eq", (part, part)), expr, expr))
        return result


def _may_raise(expr: Expr) -> bool:
    """Whether it raises itself, or holds something that does and that `_always` leaves out."""
    return any(map(_raises, ir.walk(expr) if isinstance(expr, ir.Reduce | ir.Ranked | Where) else [expr]))


def _raises(expr: Expr) -> bool:
    if isinstance(expr, Apply) and expr.op == "pow" and expr.dtype.kind is Kind.INTEGER:
        return not isinstance(exponent := expr.args[1], ir.Literal) or exponent.value.real < 0
    if isinstance(expr, ir.Ranked):
        return expr.may_be_negative
    return isinstance(expr, Read) and bool(expr.unproven) and expr.fill is None


def _always(root: Expr) -> Iterator[Expr]:
    """The parts that are evaluated whenever `root` is."""
    seen, pending = set(), [root]
    while pending:
        if (expr := pending.pop()) not in seen:
            seen.add(expr)
            yield expr
            if isinstance(expr, Where):
                pending.append(expr.condition)
            elif not isinstance(expr, ir.Reduce | ir.Ranked):
                pending += expr.subscripts if isinstance(expr, Read) else expr.children
