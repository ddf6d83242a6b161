"""Builds the typed program from a geometry and the types of the input arrays."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.ir import index as ir
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Tensor
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import UPDATES
from tdsl.lang import terms
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.reductions import combined_type, spelled_for
from tdsl.lang.infer.subscripts import NEVER
from tdsl.lang.infer.typer import Stored, Typer
from tdsl.lang.rules.checks import Check
from tdsl.lang.rules.operations import applied
from tdsl.lang.rules.promotion import LITERAL_TYPES, Strength, Typed
from tdsl.lang.terms import ResolvedStatement, Script, Symbol


def build(script: Script, geometry: Geometry, dtypes: Mapping[str, DType]) -> tuple[ir.Program, list[Check]]:
    """The program, and the checks that its types ask of the scalar inputs."""
    translator = _Translator(script, geometry)
    for name, array in script.inputs.items():
        translator.input(name, array, dtypes.get(name))
    for statement in script.statements:
        translator.statement(statement)
    results: list[ir.Result] = []
    for name, array in script.results.items():
        results.append(translator.result(name, array, taken=[result.tensor for result in results]))
    return translator.builder.finish(results), list(dict.fromkeys(translator.operations.checks))


class _Translator:
    def __init__(self, script: Script, geometry: Geometry) -> None:
        self.geometry = geometry
        self.typer = Typer(geometry, final=True)
        self.operations = self.typer.operations
        self.builder = Builder(reserved=script.results)
        self._result_names = {array: name for name, array in script.results.items()}

    def input(self, name: str, array: Symbol, dtype: DType | None) -> None:
        if dtype is None:
            self.builder.scalar(name, self.geometry.numbers[array])
        else:
            self.typer.stored[array] = Stored(self.builder.input(name, dtype, self.typer.shape(array)), dtype)

    def statement(self, statement: ResolvedStatement) -> None:
        if statement.result in self.geometry.substituted:
            self.typer.value(statement.value)
        elif statement.symbol == "=":
            self._define(statement)
        else:
            self._update(statement)

    def result(self, name: str, array: Symbol, taken: list[Tensor]) -> ir.Result:
        stored = self.typer.stored.get(array)
        if stored and stored.strength is not Strength.LITERAL and stored.tensor not in taken:
            return ir.Result(name, stored.tensor, stored.dtype)
        ranges = _ranges_over(self.typer.shape(array))
        value = self.typer.whole(array)
        if stored:
            value = replace(value, expr=ir.read(stored.tensor, indices_of(ranges)))
        value = self.operations.settled(value)
        return ir.Result(name, self._filled(array, ranges, value.expr, is_final=True), value.dtype)

    def _tensor(self, array: Symbol, dtype: DType, is_final: bool = True) -> Tensor:
        """A result's tensor has the result's name, and any other its own label, or that with a number."""
        name = self._result_names.get(array) if is_final else None
        return self.builder.tensor(array.label, dtype.computed, self.typer.shape(array), name)

    def _filled(self, array: Symbol, ranges: tuple[ir.Range, ...], value: Expr, is_final: bool = False) -> Tensor:
        tensor = self._tensor(array, value.dtype, is_final)
        return self.builder.add(ir.Define(tensor, ranges, indices_of(ranges), value))

    def _ranges(self, statement: ResolvedStatement) -> tuple[ir.Range, ...]:
        return tuple(map(self.typer.range, self.geometry.expanded(statement.vars)))

    def _define(self, statement: ResolvedStatement) -> None:
        array = statement.result
        if statement.self_reads:
            dtype = self._recurrence_type(statement)
            tensor = self._tensor(array, dtype)
            # A float that is made of an integer self-read is a literal, so it is computed in float64.
            strength = Strength.POSITION if dtype.kind <= Kind.INTEGER else Strength.ARRAY
            self.typer.stored[array] = Stored(tensor, dtype.computed if dtype.kind is Kind.INTEGER else dtype, strength)
            value = Typed(self.operations.to(self.typer.value(statement.value), dtype), dtype, Strength.ARRAY)
        else:
            value = self.typer.value(statement.value)
            if statement.target.subscripts:
                value = self.operations.settled(value)
            elif value.kind <= Kind.INTEGER:  # no check could show that it fits a narrower type
                value = replace(self.operations.settled(value), strength=max(value.strength, Strength.POSITION))
            tensor = self._tensor(array, value.dtype, is_final=value.strength is not Strength.LITERAL)
        self.typer.stored[array] = Stored(tensor, value.dtype, value.strength)
        subscripts = self.typer.subscripts(statement.target, tensor.shape)
        steps = self.geometry.steps[statement]
        definition = ir.Define(tensor, self._ranges(statement), subscripts, value.expr, steps, span=statement.span)
        self.builder.add(definition)
        # A subscript that reads this tensor is judged as if the definition stood in its place.
        if not statement.self_reads and (from_nan := self.typer.nan_casts.condition(value.expr)) is not NEVER:
            marks = self.typer.nan_casts.marks[tensor] = self._tensor(array, DType.bool, is_final=False)
            self.builder.add(replace(definition, target=marks, value=from_nan))

    def _recurrence_type(self, statement: ResolvedStatement) -> DType:
        """Self-reads count as literals, of the lowest kind that the value's own does not exceed."""
        typer, shape = self.typer, self.typer.shape(statement.result)
        kind, guess = Kind.BOOL, None
        self.operations.guessing = True
        while guess is None or guess.kind > kind:
            kind = guess.kind if guess else kind
            dtype = LITERAL_TYPES[kind]
            typer.stored[statement.result] = Stored(Tensor("", dtype, shape, ""), dtype, Strength.LITERAL)
            guess = self.operations.settled(typer.value(statement.value))
            typer.forget()
        self.operations.guessing = False
        is_narrow = guess.kind is Kind.INTEGER and guess.dtype.size < 4
        return DType.int64 if is_narrow and not isinstance(statement.value, terms.Convert) else guess.dtype

    def _update(self, statement: ResolvedStatement) -> None:
        typer, target, span = self.typer, statement.target, statement.span
        op, value = UPDATES[statement.symbol], typer.value(statement.value)
        dtype, _ = combined_type(op, value, self.operations, span)
        if value.strength is not Strength.LITERAL or value.kind < dtype.kind:
            value = Typed(self.operations.to(value, dtype), dtype, Strength.ARRAY)
        if target.array is statement.result:
            dtype = self.operations.settled(value).dtype
            identity = REDUCERS[op].identity(dtype)
            base = self._filled(statement.result, _ranges_over(typer.shape(target.array)), identity)
        else:
            old = typer.whole(target.array)
            dtype, strength = self.operations.common([old, value], span)
            if strength is not Strength.ARRAY:
                dtype = self.operations.default_of(dtype.kind)
            combined_type(op, Typed(old.expr, dtype, strength), self.operations, span)
            stored = typer.stored.get(target.array)
            base = stored.tensor if stored else self._filled(target.array, (), self.operations.to(old, dtype))
        expr = self.operations.to(value, dtype)
        if statement.symbol == "-=":
            expr = applied("neg", expr.dtype, expr, span=statement.value.span)
        tensor = self._tensor(statement.result, dtype)
        subscripts = typer.subscripts(target, tensor.shape)
        unproven = frozenset(self.geometry.unproven.get(target, ()))
        padded = target.padded and bool(unproven)
        ranges = self._ranges(statement)
        self.builder.add(
            ir.Update(tensor, ranges, subscripts, expr, spelled_for(op, dtype), base, unproven, padded, span=span)
        )
        typer.stored[statement.result] = Stored(tensor, dtype)


def _ranges_over(shape: tuple[Expr, ...]) -> tuple[ir.Range, ...]:
    return tuple(ir.Range(ir.new_index(f"d{axis}"), ir.integer(0), length) for axis, length in enumerate(shape))
