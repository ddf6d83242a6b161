"""Respells an update so that text can say it: text has no conditions, and bounds only whole subscripts."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.ir.analysis.extremes import at_least_zero, is_static
from tdsl.ir.analysis.facts import has_read, has_reduction, is_from_zero, is_risky, map_statement, reads
from tdsl.ir.analysis.linear import ZERO, apply, linear, minus, place_at, plus
from tdsl.ir.boundaries import without_boundary
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import inside, on_position, only_if
from tdsl.ir.constants import constant
from tdsl.ir.index import FALSE, TRUE, Carry, Expr, Index, Loop, Range, Update, Where, cast, integer, new_index, read
from tdsl.ir.reducers import REDUCERS

_ENDLESS = integer(2**62)


def add_as_written(update: Update, builder: Builder) -> None:
    """An index whose range text cannot give becomes a loop, and so do those before it."""
    plain = _without_condition(update)
    for each in (plain, _without_condition(_translated(update))):
        if _is_in_order(each) and _has_implied_ranges(each):
            builder.add(each)
            return
    if _is_in_order(plain) and all(map(is_from_zero, plain.ranges)):
        builder.add(_stored(plain, builder))
    else:
        _add_as_loop(update, builder)


def _has_implied_ranges(update: Update) -> bool:
    """Text cannot bound an index that is no whole subscript on the left, so every axis that it subscripts must fit."""
    found = reads(read(update.base, update.subscripts), update.value)
    places = [pair for each in found for pair in zip(each.subscripts, each.tensor.shape, strict=True)]
    unbounded = [span for span in update.ranges if span.index not in update.subscripts]
    return all(
        span.start == ZERO and {length for at, length in places if at == span.index} == {span.stop}
        for span in unbounded
    )


def _is_in_order(update: Update) -> bool:
    """Text takes its indices as they first appear. Bounds and an assignment's collisions depend on that order."""
    own = [span.index for span in update.ranges]
    order = [index for index in dict.fromkeys(i for at in update.subscripts for i in _as_printed(at)) if index in own]
    if update.op is None and order != own and not set(own) <= set(update.subscripts):
        return False
    return all(
        (span.start.free | span.stop.free).intersection(own) <= set(order[: order.index(span.index)])
        for span in update.ranges
        if span.index in order
    )


def _as_printed(expr: Expr) -> Iterator[Index]:
    if isinstance(expr, Index):
        yield expr
    is_choice = isinstance(expr, Where) and expr.otherwise != FALSE and expr.then != TRUE
    for child in [expr.children[n] for n in (1, 0, 2)] if is_choice else expr.children:
        yield from _as_printed(child)


def _translated(update: Update) -> Update:
    """For i < n,  y[i+1] := x[i]  becomes  y[1<=i<n+1] := x[i-1]"""
    own = {span.index for span in update.ranges}
    for n, span in enumerate(update.ranges):
        offsets = [(axis, minus(at, span.index)) for axis, at in enumerate(update.subscripts)]
        found = [
            (axis, by) for axis, by in offsets if own.isdisjoint(by.free) and not is_risky(by) and not has_reduction(by)
        ]
        if found and span.index not in update.subscripts:
            (axis, by), span = found[0], update.ranges[n]
            start, stop = plus(span.start, by), plus(span.stop, by)
            moved = Range(span.index, start, at_least_zero(linear(stop)) if start == ZERO and is_static(stop) else stop)
            new = _placed(update, span.index, minus(span.index, by))
            subscripts = (*new.subscripts[:axis], span.index, *new.subscripts[axis + 1 :])
            update = replace(new, ranges=(*new.ranges[:n], moved, *new.ranges[n + 1 :]), subscripts=subscripts)
    return update


def _placed(update: Update, index: Index, position: Expr) -> Update:
    new = map_statement(update, lambda expr: place_at(expr, {index: position}) if index in expr.free else expr)
    assert isinstance(new, Update)
    return new


def _without_condition(update: Update) -> Update:
    """Where it is false, a computed subscript falls outside, or else the value changes nothing."""
    if (condition := update.condition) == TRUE:
        return update
    own = {span.index for span in update.ranges}

    subscripts = tuple(
        at if at in own else Where(at.dtype, condition, without_boundary(at), integer(-1)) for at in update.subscripts
    )
    neutral = REDUCERS[update.op].identity(update.value.dtype) if update.op else None
    if neutral is None:
        is_dropped = subscripts != update.subscripts
        neutral = (
            constant(0, update.value.dtype) if is_dropped else cast(read(update.base, subscripts), update.value.dtype)
        )
    value = Where(update.value.dtype, condition, update.value, neutral)
    unproven = frozenset(n for n, at in enumerate(subscripts) if at not in own) | update.unproven
    return replace(update, subscripts=subscripts, value=value, unproven=unproven, padded=bool(unproven), condition=TRUE)


def _stored(update: Update, builder: Builder) -> Update:
    """For n < 3,  y[at[n]] += x[n]  becomes  at_1[n<3] = at[n]; term[n<3] = x[n]; y[at_1[n]] += term[n]"""

    def stored(label: str, value: Expr, ranges: tuple[Range, ...]) -> Expr:
        return read(builder.define(label, ranges, value), indices_of(ranges))

    def stored_if_data(at: Expr) -> Expr:
        return stored("at", at, tuple(span for span in update.ranges if span.index in at.free)) if has_read(at) else at

    subscripts = tuple(on_position(subscript, stored_if_data) for subscript in update.subscripts)
    value = update.value
    if update.padded and is_risky(value):
        value = only_if(inside(subscripts, update.target.shape, update.unproven), value)
    return replace(update, subscripts=subscripts, value=stored("term", value, update.ranges))


def _add_as_loop(update: Update, builder: Builder) -> None:
    """A loop over its first index. Expressions go on reading the base, which keeps the old values."""
    span, target = update.ranges[0], update.target
    initial = update.base
    if initial.dtype is not target.dtype:
        axes = axes_of(target)
        initial = builder.define(target.label, axes, cast(read(initial, indices_of(axes)), target.dtype))
    current, updated = (builder.tensor(target.label, target.dtype, target.shape) for _ in range(2))
    inner = replace(update, target=updated, base=current, ranges=update.ranges[1:])
    running = None
    with builder.block() as test:
        if any(has_read(bound) or has_reduction(bound) for bound in (span.start, span.stop)):
            counter = new_index(span.index.name)
            position = plus(span.start, counter)
            running = builder.define("is_left", (), apply("lt", position, span.stop))
            inner, span = _placed(inner, span.index, position), Range(counter, ZERO, _ENDLESS)
    with builder.block() as step:
        add_as_written(inner, builder)
    builder.add_loop(Loop(span, (Carry(initial, current, updated, target),), tuple(step), tuple(test), running))
