"""Assignments, and updates with the same left sides. Each function changes the draft's tensor and gives the line."""

import re
from dataclasses import replace

from tests.differential import reads, reductions, state, statements, terms
from tests.differential.expressions import alike, expression
from tests.differential.lines import Change
from tests.differential.scopes import ALONE
from tests.differential.targets import Target
from tests.differential.terms import Term, add, either, multiply, number, require

_PROMOTIONS = {"bool": ["int", "float"], "int": ["float", "bool"], "float": ["int", "complex"], "complex": ["float"]}


def change(draft, tensor, promotes=False):
    """If it `promotes`, the value has the tensor's kind whatever the type of the state that it reads."""
    kind, allowance = tensor.element.kind, tensor.allowance
    can_add = kind == "int" or (kind != "bool" and (not allowance or allowance.added > 0))
    weights = {":=": 10, "+=": 5 * can_add, "-=": can_add, "*=": 0.6 * (kind != "bool" and not promotes)}
    sign = draft.choose.weighted(weights | dict.fromkeys(["max=", "min="], 0.7 * (kind in ("int", "float"))))
    return _assignment(draft, tensor, promotes) if sign == ":=" else _update(draft, tensor, sign, promotes)


def copy(draft, tensor, source):
    """Replaces all of `tensor` by `source`, which has the same axes."""
    target = Target(draft, tensor, reads_itself=False, whole=True)
    subscripts = f"[{', '.join(target.subscripts)}]" if target.subscripts else ""
    return _assigned(draft, target, source.element.spelled(f"{source.element}{subscripts}"))


def _assignment(draft, tensor, promotes):
    choose, kind = draft.choose, tensor.element.kind
    target = Target(draft, tensor, reads_itself=True, whole=choose.chance(0.3))
    scope = target.right_scope
    if not (tensor.allowance or draft.differentiable or target.furthest) and choose.chance(0.15):
        return _assigned(draft, target, _anchored(draft, target, _new(draft, scope, choose.pick(_PROMOTIONS[kind]))))
    parts = [target.old_value(is_first=True)] if target.furthest else []
    twins = [each for each in draft.defined if each.is_like(tensor) and not target.furthest]
    while not parts or (len(parts) < 4 and choose.chance(0.45)):
        match choose.weighted({"new": 5, "near": 4 * (not target.padded), "anywhere": 3 * draft.oddity}):
            case "new":
                parts.append(_new(draft, scope, kind))
            case "near":
                parts.append(target.old_value(of=choose.pick([tensor, *twins])))
            case "anywhere":
                parts.append(reads.read_of(draft, replace(scope, indices=_turned(draft, scope)), tensor))
    parts += [_new(draft, scope, kind)] if [*map(str, parts)] == [str(target)] else []
    parts += [reads.new(draft, scope, kind)] if promotes else []
    value = parts[0]
    for part in parts[1:]:
        value = _joined(draft, value, part)
    return _assigned(draft, target, _anchored(draft, target, value))


def _assigned(draft, target, value):
    tensor = target.tensor
    value = _fitting(tensor.element, value)
    if tensor.allowance:
        return _line(draft, target, ":=", state.assignable(draft, tensor, value), tensor.element)
    return _line(draft, target, ":=", value, either("", tensor.element, value))


def _update(draft, tensor, sign, promotes):
    choose, kind, op = draft.choose, tensor.element.kind, statements.UPDATES[sign]
    with draft.without(tensor):
        target = Target(draft, tensor, reads_itself=False, whole=choose.chance(0.3))
        count = target.scope.points if target.collides else 1
        if choose.chance(0.25):
            summed = draft.index(target.scope)
            target.scope, count = target.scope.inside(summed), count * summed.length
            target.left.append(summed)
            target.unbounded.append(summed)
        scope = target.right_scope
        value = reads.new(draft, scope, kind) if promotes else _new(draft, scope, kind)
        if op == "prod":
            require(not value.literal or kind == "int")
            value = reductions.factor(draft, scope, value, 1000 if tensor.allowance else count)
        bare, value = value, _fitting(tensor.element, _anchored(draft, target, value))
    if not tensor.allowance:
        return _line(draft, target, sign, value, statements.updated(tensor.element, op, value, count))
    if op == "sum":
        value = state.addable(draft, tensor, value, count)
    elif op == "prod":
        require(value is bare or kind == "int")  # only a change of sign keeps floats within their allowance
    else:
        value = state.assignable(draft, tensor, value)
    return _line(draft, target, sign, value, tensor.element)


def _new(draft, scope, kind):
    if kind != "bool" and draft.choose.chance(0.15):
        value = draft.choose.pick([1, 0, 2] if kind == "int" else [0.5, 1, 0, -1.5])
        return replace(draft.scalar(value), literal=True) if draft.choose.chance(0.3) else number(value)
    return expression(draft, scope, kind, draft.choose.pick([1, 0, 2, 2, 3]))


def _turned(draft, scope):
    """Its indices in another order, so that a read is often transposed."""
    return tuple(draft.choose.shuffled(scope.indices[::-1]))


def _joined(draft, a, b):
    if a.kind == "bool":
        return terms.truth(f"({a} {draft.choose.pick('^&|')} {b})", a, b)
    a, b = alike(b, a)[::-1] if a.literal else alike(a, b)
    is_real = "complex" not in (a.kind, b.kind)
    form = draft.choose.weighted({add: 5, terms.subtract: 2, multiply: 2, "max": is_real, "min": is_real})
    return form(a, b) if callable(form) else either(f"{form}({a}, {b})", a, b)


def _anchored(draft, target, value):
    """With a factor that gives its length to each index that has nowhere to be bounded."""
    for index in target.unbounded:
        is_an_index = re.search(rf"(\[|, ){index}(]|, [^()]*])", f"{target} {value}")  # or it would be an input
        if not (is_an_index and index.is_inferred(value.uses | target.uses)):
            anchor = draft.array(draft.dtype(value.kind), (index.length,))
            anchor = replace(anchor, text=f"{anchor}[{index}]", uses=frozenset({(index.name, ALONE)}))
            value = multiply(*alike(anchor, value))
    return value


def _fitting(element, value):
    if element.kind == value.kind == "int" and not value.literal:
        return alike(element, value)[1]
    return terms.tame(value) if element.kind in ("float", "complex") else value


def _line(draft, target, sign, value: Term, element):
    require(target.scope.points <= 2 * draft.most_points or not target.unbounded)
    statements.require_comparable(draft, element)
    name, text = target.tensor.element.text, f"{target} {sign} {value}"
    draft.put(replace(target.tensor, element=replace(element, text=name, uses=frozenset(), literal=False)))
    if sign == ":=" or target.conditions:
        draft.mark("assignment", text)
    subscripts, conditions = tuple(target.subscripts), tuple(target.conditions)
    return Change(text, name, subscripts, sign, value.text, tuple(target.left), conditions, target.padded)
