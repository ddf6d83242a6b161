"""Builds the typed program from a geometry and the types of the input arrays."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.ir import index as ir
from tdsl.ir.analysis.facts import has_read, node_count
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Tensor
from tdsl.ir.limits import MOST_OPERATIONS, too_large
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import UPDATES
from tdsl.lang import terms
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.reductions import combined_type, spelled_for
from tdsl.lang.infer.sharing import with_shared_values_named
from tdsl.lang.infer.subscripts import NEVER
from tdsl.lang.infer.typer import Stored, Typer
from tdsl.lang.rules.checks import Check
from tdsl.lang.rules.operations import applied
from tdsl.lang.rules.promotion import LITERAL_TYPES, Strength, Typed
from tdsl.lang.terms import Assertion, Block, Carried, ResolvedLoop, ResolvedStatement, Script, Symbol


def build(script: Script, geometry: Geometry, dtypes: Mapping[str, DType]) -> tuple[ir.Program, list[Check]]:
    """The program, and the checks that its types ask of the scalar inputs."""
    translator = _Translator(script, geometry)
    for name, array in script.inputs.items():
        translator.input(name, array, dtypes.get(name))
    translator.block(script.body)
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
        self._script = script
        self._repeated = 0  # nodes that are shared, and could not be given a name
        self._carried_types: dict[tuple[Carried, DType], DType] = {}  # by the type that it enters its loop with
        self._result_names = {array: name for name, array in script.results.items()}

    def input(self, name: str, array: Symbol, dtype: DType | None) -> None:
        if dtype is None:
            self.builder.scalar(name, self.geometry.numbers[array])
        else:
            self.typer.stored[array] = Stored(self.builder.input(name, dtype, self.typer.shape(array)), dtype)

    def block(self, block: Block, in_loop: bool = False) -> None:
        for line in block:
            if isinstance(line, ResolvedLoop):
                if not in_loop:
                    self._find_carried_types(line)
                self._loop(line)
            elif isinstance(line, Assertion):
                continue
            elif line.result in self.geometry.substituted:
                self.typer.value(line.value)
            elif line.symbol == "=":
                self._define(line)
            else:
                self._change(line)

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

    def _add(self, statement: ir.Statement) -> None:
        statement = with_shared_values_named(statement, self.builder)
        self._repeated += node_count(statement.value) - len(list(ir.walk(statement.value)))
        if self._repeated > 2 * MOST_OPERATIONS and statement.span:  # casts can double what the text has
            raise too_large(statement.span)
        self.builder.add(statement)

    def _ranges(self, statement: ResolvedStatement) -> tuple[ir.Range, ...]:
        """A bound reads nothing for a point that has stopped."""
        ranges, runs = [], self._runs(statement)
        waiting = set(runs.free)
        for span in map(self.typer.range, self.geometry.expanded(statement.vars)):
            bounds = [only_if(runs, x) if has_read(x) and not waiting else x for x in (span.start, span.stop)]
            ranges.append(ir.Range(span.index, *bounds))
            waiting.discard(span.index)
        return tuple(ranges)

    def _runs(self, statement: ResolvedStatement) -> Expr:
        """Whether the statement's point has not stopped. An ellipsis without axes stops the whole loop."""
        mask = statement.mask
        return self.typer.value(mask).expr if mask and self.geometry.subscripts[mask] else ir.TRUE

    def _find_carried_types(self, loop: ResolvedLoop) -> None:
        """Translates the loop on trial until no type changes. Its inner loops settle along with it."""
        before = None
        while before != self._carried_types:
            before, trial = dict(self._carried_types), _Translator(self._script, self.geometry)
            trial._carried_types, trial.typer.stored, trial.operations.guessing = (
                self._carried_types,
                dict(self.typer.stored),
                True,
            )
            trial._loop(loop)

    def _loop(self, loop: ResolvedLoop) -> None:
        stored, starts = self.typer.stored, []
        entering = [self.operations.settled(self.typer.whole(each.initial)).dtype for each in loop.carried]
        for each, own in zip(loop.carried, entering, strict=True):
            dtype = self._carried_types.setdefault((each, own), own)
            stored[each.current] = Stored(self._tensor(each.current, dtype), dtype)
            starts.append((self._stored_as(each.initial, dtype), stored[each.current].tensor))
        test, running, carries = self._test(loop)
        with self.builder.block() as body:
            self.block(loop.body, in_loop=True)
        for each, own, start in zip(loop.carried, entering, starts, strict=True):
            dtype = self._carried_types[each, own] = stored[each.updated].dtype
            stored[each.final] = Stored(self._tensor(each.final, dtype), dtype)
            carries.append(ir.Carry(*start, stored[each.updated].tensor, stored[each.final].tensor))
        steps = self.typer.range(loop.counter)
        self.builder.add_loop(ir.Loop(steps, tuple(carries), tuple(body), test, running, span=loop.span))

    def _test(self, loop: ResolvedLoop) -> tuple[ir.Body, Tensor | None, list[ir.Carry]]:
        """The statements of its condition, the bools that they write, and the carry of those if they have axes."""
        if not (test := loop.test):
            return (), None, []
        shape, carries = self.typer.shape(test.result), []
        initial = self._filled(test.result, _ranges_over(shape), ir.TRUE) if shape else None
        current, final = (self._tensor(test.result, DType.bool) for _ in range(2))
        with self.builder.block() as statements:
            self.block(loop.before_test, in_loop=True)
            self._define(test, ir.read(current, indices_of(self._ranges(test))) if shape else ir.TRUE)
        running = self.typer.stored[test.result].tensor
        if initial:
            carries.append(ir.Carry(initial, current, running, final))
        return tuple(statements), running, carries

    def _stored_as(self, array: Symbol, dtype: DType) -> Tensor:
        """A tensor of the program's own that holds `array`, in the type that `dtype` is computed in."""
        stored = self.typer.stored.get(array)
        if stored and stored.tensor.dtype is dtype.computed and not array.is_input:
            return stored.tensor
        ranges, value = _ranges_over(self.typer.shape(array)), self.typer.whole(array)
        if stored:
            value = replace(value, expr=ir.read(stored.tensor, indices_of(ranges)))
        return self._filled(array, ranges, self.operations.to(self.operations.settled(value), dtype))

    def _define(self, statement: ResolvedStatement, wanted: Expr = ir.TRUE) -> None:
        """Where it is not `wanted`, and at a point that has stopped, it gives 0."""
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
        expr = only_if(all_of([self._runs(statement), wanted]), value.expr)
        definition = ir.Define(tensor, self._ranges(statement), subscripts, expr, steps, span=statement.span)
        self._add(definition)
        # A subscript that reads this tensor is judged as if the definition stood in its place.
        if not statement.self_reads and (from_nan := self.typer.nan_casts.condition(expr)) is not NEVER:
            marks = self.typer.nan_casts.marks[tensor] = self._tensor(array, DType.bool, is_final=False)
            self._add(replace(definition, target=marks, value=from_nan))

    def _recurrence_type(self, statement: ResolvedStatement) -> DType:
        """Self-reads count as literals, of the lowest kind that the value's own does not exceed."""
        typer, shape = self.typer, self.typer.shape(statement.result)
        kind, guess = Kind.BOOL, None
        was_guessing, self.operations.guessing = self.operations.guessing, True
        while guess is None or guess.kind > kind:
            kind = guess.kind if guess else kind
            dtype = LITERAL_TYPES[kind]
            typer.stored[statement.result] = Stored(Tensor("", dtype, shape, ""), dtype, Strength.LITERAL)
            guess = self.operations.settled(typer.value(statement.value))
            typer.forget()
        self.operations.guessing = was_guessing
        is_narrow = guess.kind is Kind.INTEGER and guess.dtype.size < 4
        return DType.int64 if is_narrow and not isinstance(statement.value, terms.Convert) else guess.dtype

    def _change(self, statement: ResolvedStatement) -> None:
        typer, target, op = self.typer, statement.target, UPDATES.get(statement.symbol)
        value, dtype, base = self._update(statement, op) if op else self._assignment(statement)
        expr = self.operations.to(value, dtype)
        if statement.symbol == "-=":
            expr = applied("neg", expr.dtype, expr, span=statement.value.span)
        tensor = self._tensor(statement.result, dtype)
        subscripts = typer.subscripts(target, tensor.shape)
        unproven = frozenset(self.geometry.unproven.get(target, ()))
        padded = target.padded and bool(unproven)
        ranges, op = self._ranges(statement), op and spelled_for(op, dtype)
        update = ir.Update(tensor, ranges, subscripts, expr, op, base, unproven, padded, span=statement.span)
        self._add(replace(update, condition=self._runs(statement)))
        typer.stored[statement.result] = Stored(tensor, dtype)

    def _assignment(self, statement: ResolvedStatement) -> tuple[Typed, DType, Tensor]:
        """Its value, its target's new type, and the tensor that has the old elements."""
        array, value = statement.target.array, self.typer.value(statement.value)
        old = self.operations.settled(self.typer.whole(array))
        dtype, _ = self.operations.common([old, value], statement.span)
        stored = self.typer.stored.get(array)
        return value, dtype, stored.tensor if stored else self._stored_as(array, dtype)

    def _update(self, statement: ResolvedStatement, op: str) -> tuple[Typed, DType, Tensor]:
        typer, target, span = self.typer, statement.target, statement.span
        value = typer.value(statement.value)
        dtype, _ = combined_type(op, value, self.operations, span)
        if value.strength is not Strength.LITERAL or value.kind < dtype.kind:
            value = Typed(self.operations.to(value, dtype), dtype, Strength.ARRAY)
        if target.array is statement.result:
            dtype = self.operations.settled(value).dtype
            identity = REDUCERS[op].identity(dtype)
            return value, dtype, self._filled(statement.result, _ranges_over(typer.shape(target.array)), identity)
        old = typer.whole(target.array)
        dtype, strength = self.operations.common([old, value], span)
        if strength is not Strength.ARRAY:
            dtype = self.operations.default_of(dtype.kind)
        combined_type(op, Typed(old.expr, dtype, strength), self.operations, span)
        stored = typer.stored.get(target.array)
        return value, dtype, stored.tensor if stored else self._filled(target.array, (), self.operations.to(old, dtype))


def _ranges_over(shape: tuple[Expr, ...]) -> tuple[ir.Range, ...]:
    return tuple(ir.Range(ir.new_index(f"d{axis}"), ir.integer(0), length) for axis, length in enumerate(shape))
