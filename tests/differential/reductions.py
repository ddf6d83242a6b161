"""Reductions: their indices, their bounds and their bodies."""

import math
from dataclasses import replace

from tests.differential import reads, selections, terms
from tests.differential.scopes import ALONE, LOOSE
from tests.differential.selections import RANKED, Selection
from tests.differential.terms import either, fold, multiply, number

_OPS = {
    "bool": {"any": 1, "all": 1},
    "int": {"sum": 6, "max": 1.5, "min": 1.5, "argmax": 2, "argmin": 2, "prod": 1},
    "float": {"sum": 10, "max": 3, "min": 2, "mean": 2, "logsumexp": 1.5, "prod": 1},
    "complex": {"sum": 5, "mean": 1, "prod": 1},
}


def reduction(draft, scope, kind, depth, expression):
    choose = draft.choose
    ranked = [op for op in RANKED if op in _OPS[kind]]
    is_ranked = choose.chance(0.5 * (draft.uses("ranks") and bool(ranked)))
    op = choose.pick(ranked) if is_ranked else choose.weighted(_OPS[kind])
    is_arg = op.startswith("arg")
    if (scope.named or draft.counters) and choose.chance(0.05 + 0.25 * draft.oddity + 0.15 * bool(draft.counters)):
        index, spell, uses = _varying(draft, scope)
        indices = [index]
    else:
        indices, spell, uses = [], draft.bound, frozenset()
        if not is_arg and not scope.indices and choose.chance(0.15):
            indices.append(draft.ellipsis())
        for _ in range(1 if is_arg else choose.weighted({1: 8, 2: 2, 3: 0.4}) - len(indices)):
            indices.append(_plain(draft, scope.inside(*indices)))
    inner, count = scope.inside(*indices), math.prod(index.length for index in indices)
    rank, along = selections.rank_for(draft, scope, count) if is_ranked else (None, None)
    inner = inner.reserving(along) if along else inner
    of = choose.pick(["float", "int"]) if is_arg else kind
    if op in ("sum", "mean") and choose.chance(0.1):
        of = "bool" if (kind, op) == ("int", "sum") else "int" if (kind, op) == ("float", "mean") else kind
    if of != "bool" and choose.chance(0.4):
        body = contraction(draft, inner, indices, of)
    else:
        body = expression(draft, inner, of, depth)
    body = factor(draft, inner, body, count) if op == "prod" else terms.tame(body) if op == "mean" else body
    selection = Selection(None, rank, not count or indices[0].varies or bool(rank and rank.hi >= count))
    if choose.chance(0.6 * draft.uses("filters")):
        condition, takes_one, body = selections.filtered(draft, inner, indices, body, expression)
        may_be_empty = selection.may_be_empty or not takes_one or bool(rank and rank.hi)
        selection = Selection(condition, rank, may_be_empty)
    body = body.spelled(body.text, *selection.parts)
    bounds = ", ".join(spell(index, body.uses) for index in indices)
    if selection.parts:
        text = selections.spelled(draft, op, bounds, indices, body, selection)
    else:
        head = f"{op}_{bounds}" if bounds.isidentifier() else f"{op}_{{{bounds}}}"
        text = f"({head}{choose.pick(['', ' '])}({body}))"
    result = fold(op, text, body, count, selection.may_be_empty)
    names = {index.name for index in indices}
    return replace(result, uses=frozenset(use for use in body.uses if use[0] not in names) | uses)


def contraction(draft, scope, reduced, kind):
    """Operands that each miss some outer indices, as in a matrix product, a distance or a convolution."""
    choose, outer = draft.choose, [index for index in scope.indices if index not in reduced]
    sides = [choose.pick([position % 2, position % 2, 1 - position % 2, None]) for position in range(len(outer))]
    operands = []
    for side in range(choose.weighted({2: 6, 3: 1})):
        inner = [choose.pick(reduced)] if len(reduced) > 1 and choose.chance(0.3) else reduced
        over = [index for index, its in zip(outer, sides) if its in (side, None)] + inner
        operands.append(reads.read(draft, scope, kind, over))
        scope = scope.beside(operands[-1])
    a, b, *more = (terms.cast(each, "int64") if each.dtype == "uint64" else each for each in operands)
    match choose.weighted({"product": 6, "sum": 1, "square": 1, "abs": kind != "complex"}):
        case "product":
            body = multiply(a, b)
        case "sum":
            body = terms.add(a, b)
        case "square":
            gap = terms.subtract(a, b)
            body = multiply(gap, gap).spelled(f"square({gap})")
        case "abs":
            gap = terms.subtract(a, b)
            body = terms.bounded(f"abs({gap})", gap, 0, gap.size)
    return multiply(body, more[0]) if more else body


def factor(draft, scope, body, count):
    """`body`, changed so that a product of `count` such values is neither zero nor out of range."""
    if body.kind == "int":
        return terms.opaque(f"({body} | 1)", body)
    if count <= 9:
        return body
    test = reads.read(draft, scope, "bool")
    sign = either(f"where({test}, -1.0, 1.0)", number(-1.0), number(1.0), also=[test])
    return terms.cast(sign, body.dtype)


def _plain(draft, scope):
    """Often an index along an axis of the last tensor, so that the body can read it."""
    lengths = [n for n in draft.defined[-1].axes if isinstance(n, int)] if draft.defined else []
    lengths = [n for n in reversed(lengths) if n * scope.points <= draft.most_points]
    return draft.index(scope, draft.choose.pick(lengths) if lengths and draft.choose.chance(0.6) else None)


def _varying(draft, scope):
    """An index whose bounds use an outer one, a loop's or data, a function that spells its bounds, and their uses."""
    choose, outer = draft.choose, draft.choose.pick([*scope.named, *draft.counters])
    fits = outer.length * scope.points <= 2 * draft.most_points
    form = choose.weighted({"up to": 3 * fits, "after": 2 * fits, "window": 2 * fits, "prefix": 2, "rows": 2})
    width = choose.pick([2, 3, 9])
    length = {"up to": outer.length, "after": outer.length, "window": outer.length + width - 1}.get(form)
    index, uses = replace(draft.index(scope, length), varies=True), frozenset({(outer.name, LOOSE)})

    def capped(stop):
        """A faulty bound that is far out would keep a loop that reads nothing busy for ever."""
        return f"min(int64({stop}), {index.length + 5})" if draft.faulty else stop

    match form:
        case "up to":
            text = f"{index} {choose.pick(['<=', '<'])} {outer}"
        case "after":
            text = f"{outer} {choose.pick(['<', '<='])} {index} < {draft.extent(index.length)}"
        case "window":
            text = f"{outer} <= {index} < {outer} + {width}"
        case "prefix":
            stops = draft.positions((outer.length,), 0, index.length)
            text, uses = f"{index} < {capped(f'{stops}[{outer}]')}", frozenset({(outer.name, ALONE)})
        case "rows":
            starts = draft.positions((outer.length + 1,), 0, index.length, ordered=True)
            text = f"{starts}[{outer} + 0] <= {index} < {capped(f'{starts}[{outer} + 1]')}"

    def spell(index, uses):
        is_open = form == "after" and (index.name, ALONE) in uses and choose.chance(0.7)
        return f"{index} > {outer}" if is_open else text

    return index, spell, uses
