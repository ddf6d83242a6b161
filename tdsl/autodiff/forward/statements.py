"""Walks a program's statements from first to last, giving each tensor its tangent."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tdsl.autodiff.activity import refuse_complex
from tdsl.autodiff.assignments import assigning, colliding_indices, scope_of, written
from tdsl.autodiff.flow import member, with_member
from tdsl.autodiff.forward.expressions import Pusher, shared_out
from tdsl.autodiff.loops.counts import note_ranges
from tdsl.autodiff.loops.variables import Variables
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.sweep import is_worth_reading, unmerged
from tdsl.autodiff.terms import is_number, product
from tdsl.autodiff.totals import Totals
from tdsl.autodiff.values import Values
from tdsl.ir.analysis.dataflow import written_by
from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import only_if
from tdsl.ir.constants import constant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import TRUE, Body, Carry, Define, Expr, Loop, Statement, Tensor, Update, cast, read
from tdsl.ir.reducers import REDUCERS, Members


class ForwardSweep:
    def __init__(self, builder: Builder, sizes: Sizes, active: Collection[str], given: Mapping[str, Tensor]) -> None:
        self._builder, self._sizes, self._active = builder, sizes, active
        self._tangents = dict(given)  # by the names of their tensors and scalars; one that is missing is zero
        self._variables = Variables(builder)
        self._declarations: list[Statement] = []  # of the variables, before all else

    def run(self, body: Body, wanted: Sequence[Tensor]) -> list[tuple[Tensor, Tensor]]:
        """Adds the body with its tangents. Gives each wanted tensor as it is called there, and its tangent."""
        for loop in (item for item in body if isinstance(item, Loop)):
            note_ranges(loop, self._sizes, None)
        with self._builder.block() as items:
            self._visit_all(body)
            pairs = [(tensor, self._tangent_of(tensor)) for tensor in wanted]
        versioned, latest = self._variables.versioned((*self._declarations, *items))
        for item in versioned:
            self._builder.add_loop(item) if isinstance(item, Loop) else self._builder.add(item)
        return [(latest.get(tensor, tensor), latest.get(tangent, tangent)) for tensor, tangent in pairs]

    def _visit_all(self, body: Body) -> None:
        totals = Totals(self._builder, self._sizes)
        for item in body:
            if not any(tensor.name in self._active for tensor in _made_by(item)):
                self._builder.add_loop(item) if isinstance(item, Loop) else self._builder.add(item)
            elif isinstance(item, Loop):
                self._loop(item)
            elif item.target.dtype.kind is Kind.COMPLEX:
                raise refuse_complex(item.target.label, item.span)
            elif isinstance(item, Update):
                self._update(item, totals)
            else:
                self._definition(item, totals)

    def _like(self, tensor: Tensor) -> Tensor:
        return self._builder.tensor(f"d_{tensor.label}", tensor.dtype.computed, tensor.shape)

    def _tangent_of(self, tensor: Tensor) -> Tensor:
        if found := self._tangents.get(tensor.name):
            return found
        return self._builder.define(f"d_{tensor.label}", axes_of(tensor), constant(0, tensor.dtype.computed))

    def _copied(self, source: Tensor, like: Tensor) -> Tensor:
        axes = axes_of(like)
        return self._builder.define(f"d_{like.label}", axes, cast(read(source, indices_of(axes)), like.dtype.computed))

    def _definition(self, statement: Statement, totals: Totals) -> None:
        """The value comes first, so that slopes can read it. That of a recurrence is whole by then."""
        assert isinstance(statement, Define)
        statement = unmerged(statement) if statement.steps else statement
        values, scope, target = Values(totals, statement), statement.ranges, statement.target
        value = statement.value if statement.steps else values.of_parts(statement.value, scope)
        self._builder.add(replace(statement, value=value))
        element = read(target, statement.subscripts)
        if element.free == statement.value.free and is_worth_reading(statement.value):
            values.alias(statement.value, scope, element)
        own = self._tangents[target.name] = self._like(target)
        tangent = Pusher(values, self._tangents, target if statement.steps else None).of(statement.value, scope)
        steps = statement.steps if any(each.tensor == own for each in reads(tangent)) else ()
        self._builder.add(replace(statement, target=own, value=tangent, steps=steps))

    def _update(self, update: Update, totals: Totals) -> None:
        """The tangent comes first, so that nothing reads the old values once they may be overwritten in place."""
        target = update.target
        if update.op and not REDUCERS[update.op].linear and not colliding_indices(update):
            combined = apply(str(REDUCERS[update.op].combine), _old(update, update.base), update.value)
            update = replace(update, op=None, value=combined)
        values, scope = Values(totals, update), scope_of(update)
        value, pusher = values.of_parts(update.value, scope), Pusher(values, self._tangents)
        base = self._tangent_of(update.base)
        if update.op and not REDUCERS[update.op].linear:
            base, tangent = self._shared_among_members(update, values, pusher, base)
        else:
            tangent = pusher.of(update.value, scope, in_contraction=update.op is not None)
        if update.op and is_number(tangent, 0):
            self._tangents[target.name] = base if base.dtype is target.dtype else self._copied(base, target)
        else:
            change = replace(update, target=self._like(target), base=base, op=update.op and "sum", value=tangent)
            self._tangents[target.name] = self._builder.add(change)
        self._builder.add(replace(update, value=value))

    def _shared_among_members(
        self, update: Update, values: Values, pusher: Pusher, base: Tensor
    ) -> tuple[Tensor, Expr]:
        """An element combines its old value with those that land on it, as a reduction does its members.

        Gives the base's tangent with the share that it keeps, and what each point adds to that. Only the elements that
        are written are gone over, since a step of a loop may write very few.
        """
        builder, row, scope = self._builder, REDUCERS[update.reducer], scope_of(update)
        old, value = _old(update, update.base), values.of(update.value, scope)
        value = values.comparable(value, scope) if row.selects else value

        def fold(label: str, op: str, expr: Expr) -> Expr:
            self._declarations.append(blank := self._variables.zeros(label, expr.dtype, update.target.shape))
            scratch, version = blank.target, self._variables.version
            builder.add(assigning(update, scratch, version(scratch), with_member(expr, old)))
            builder.add(replace(update, target=version(scratch), base=scratch, op=op, value=with_member(expr, value)))
            return written(update, scratch)

        share = row.derivative(Members(member(update.target.dtype), fold))

        def part(of: Expr, tangent: Expr) -> Expr:
            shared = product(shared_out(tangent, with_member(share.of_member, of)), share.of_all)
            return tangent if is_number(tangent, 0) else only_if(with_member(share.condition, of), shared)

        if update.base.name in self._tangents:
            base = builder.add(assigning(update, base, self._like(update.target), part(old, _old(update, base))))
        if share.condition != TRUE:
            scope = values.within(scope, with_member(share.condition, value))
        return base, part(value, pusher.of(update.value, scope))

    def _loop(self, loop: Loop) -> None:
        builder, moving = self._builder, [carry for carry in loop.carries if carry.current.name in self._active]
        starts = [(self._tangent_of(carry.initial), self._like(carry.current)) for carry in moving]
        self._tangents |= {carry.current.name: current for carry, (_, current) in zip(moving, starts, strict=True)}
        with builder.block() as test:
            self._visit_all(loop.test)
        carries: list[Carry] = []
        with builder.block() as step:
            self._visit_all(loop.body)
            free = {tensor for item in builder.body for tensor in written_by(item)}
            for carry, (initial, current) in zip(moving, starts, strict=True):
                updated = self._tangents.get(carry.updated.name)
                if updated is None:
                    updated = self._tangent_of(carry.updated)
                elif updated != current and updated not in free:
                    updated = self._copied(updated, carry.updated)
                free.discard(updated)
                self._tangents[carry.final.name] = final = self._like(carry.final)
                carries.append(Carry(initial, current, updated, final))
        builder.add_loop(replace(loop, carries=(*loop.carries, *carries), test=tuple(test), body=tuple(step)))


def _made_by(item: Statement | Loop) -> list[Tensor]:
    return [carry.current for carry in item.carries] if isinstance(item, Loop) else [item.target]


def _old(update: Update, tensor: Tensor) -> Expr:
    return cast(written(update, tensor), update.target.dtype)
