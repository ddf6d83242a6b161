"""Chooses the statements of a program or of a loop's body, and writes loops and calls."""

from contextlib import contextmanager
from dataclasses import replace

from tests.differential import changes, reads, state, statements, terms
from tests.differential.expressions import expression
from tests.differential.lines import Call, Line, Loop, indented, words
from tests.differential.scopes import ALONE, Counter, Scope, Tensor
from tests.differential.terms import Unsafe, number, require

_ATTEMPTS = 8
_DEEPEST = 3
_STEPS = {3: 8, 2: 6, 1: 2, 0: 1, 4: 4, 5: 5, 7: 3, 9: 3, 17: 2, 33: 1, 131: 0.3}
_MOST_RUNS = 150  # of a statement in a nest: the oracle takes them one by one


def statement(draft):
    """Adds a tensor to the draft or changes some, and gives the lines."""
    while True:
        try:
            with _undone_if_unsafe(draft):
                return _statement(draft)
        except Unsafe:
            continue


def _statement(draft):
    choose, in_loop, name = draft.choose, bool(draft.counters), draft.next_name
    changeable = [tensor for tensor in draft.defined if tensor.element.text not in draft.unchanging]
    numeric = [tensor for tensor in changeable if tensor.element.kind != "bool" and not in_loop]
    can_loop = draft.uses("loops") and draft.depth < _DEEPEST
    weights = {"definition": 12, "update": 3 * (not draft.points), "recurrence": 2.5, "change": 3 * bool(numeric)}
    weights |= {
        "long_recurrence": 6 * draft.uses("steps"),
        "assignment": (8 if in_loop else 20) * (draft.uses("assignment") and bool(changeable)),
        "copy": 4 * (draft.uses("assignment") and not in_loop),
        "loop": (6 if in_loop else 30) * can_loop,
        "routine": 2 * (can_loop and not draft.points),
    }
    form = choose.weighted(weights)
    lines = [_assertion(draft)] if not draft.points and choose.chance(0.15 * draft.uses("composing")) else []
    if form == "loop":
        return lines + _loop(draft, changeable)
    if form == "routine":
        body = _loop(draft, [], most_carried=1)
        return [*lines, _called(draft, name, body)]
    if form == "copy":
        return [*lines, _start(draft, from_literal=False)[0], _attempted(draft, _changed, name)]
    if form == "assignment":
        return [*lines, _changed(draft, choose.pick(reversed(changeable)).element.text)]
    with _offering_a_call(draft):
        if form == "change":
            earlier = choose.pick(numeric)
            with draft.without(earlier):
                text, tensor = statements.update(draft, name := earlier.element.text, earlier)
        else:
            text, tensor = getattr(statements, form)(draft, name)
    statements.require_comparable(draft, tensor.element)
    draft.put(tensor)
    line = Line(text, name)
    needs_a_def = in_loop and form == "update"  # only there can an update in a loop make its target
    is_called = needs_a_def or (form != "change" and not draft.points and choose.chance(0.08))
    return [*lines, _called(draft, name, [line]) if is_called else line]


@contextmanager
def _undone_if_unsafe(draft):
    defined = draft.defined
    try:
        yield
    except Unsafe:
        draft.defined = defined
        raise


def _attempted(draft, make, *arguments):
    for _ in range(_ATTEMPTS):
        try:
            with _undone_if_unsafe(draft):
                return make(draft, *arguments)
        except Unsafe:
            continue
    raise Unsafe


def _changed(draft, name, promotes=False):
    with _offering_a_call(draft):
        return changes.change(draft, draft.tensor(name), promotes)


def _assertion(draft):
    length = draft.length(33)
    condition = f"{draft.extent(length)} {draft.choose.pick(['==', '>=', '<='])} {draft.scalar(length)}"
    text = f"assert {condition}" + draft.choose.pick(["", ', "as it was made"'])
    draft.mark("composing", text)
    return Line(text)


def _defined(draft, name, body):
    """A `def` of the lines that make the tensor `name`. Gives its name and its parameters."""
    text = indented([*body, f"return {name}"])
    known = [*draft.inputs, *(tensor.element.text for tensor in draft.defined), *draft.scalars]
    parameters = [each for each in known if each != name and each in words(text)]
    function = f"g{len(draft.definitions)}"
    draft.definitions.append((function, f"def {function}({', '.join(parameters)}):\n{text}"))
    return function, parameters


def _called(draft, name, body):
    function, parameters = _defined(draft, name, body)
    return Call(f"{name} = {function}({', '.join(parameters)})", name, tuple(body))


@contextmanager
def _offering_a_call(draft):
    """Now and then, what is written inside may read the result of a call."""
    before = draft.called
    if not draft.points and draft.choose.chance(0.4 * draft.uses("composing")):
        name = f"y{len(draft.calls)}"
        line, tensor = statements.definition(draft, name)
        function, arguments = _defined(draft, name, [Line(line)])
        if (arrays := [each for each in arguments if each[0] == "x"]) and draft.choose.chance(0.3):
            copying, _ = _defined(draft, "y", [f"y[...] = {arrays[0]}[...]"])
            arguments = [f"{copying}({each})" if each == arrays[0] else each for each in arguments]
        text = f"{function}({', '.join(arguments)})"
        draft.calls[text] = Line(line, name)
        draft.mark("composing", text)
        draft.called = [replace(tensor, element=tensor.element.spelled(text))]
    try:
        yield
    finally:
        draft.called = before


def _start(draft, from_literal, like=None):
    """A new tensor to change: a literal or a copy of an input. Gives its line, and the kind that it should end as."""
    choose, name = draft.choose, draft.next_name
    kind = like.element.kind if like else statements.kind_for(draft)
    scope = statements.scope_for(draft, choose.weighted({1: 5, 2: 6, 0: 2, 3: 1}), choose.chance(0.08))
    if like and not like.has_ellipsis and not draft.points:
        scope = Scope()
        for length in like.axes:
            scope = scope.inside(draft.index(scope, length))
    if from_literal and scope.indices == tuple(scope.named):
        is_whole = kind == "int" or (not draft.differentiable and choose.chance(0.5))
        value = terms.truth("false") if kind == "bool" else number(choose.pick([0, 1] if is_whole else [0.0, 0.5]))
        value = replace(value, dtype="float64") if draft.differentiable else value
    else:
        promoted = kind == "float" and not draft.differentiable and choose.chance(0.1)
        value = reads.whole(draft, scope, "int" if promoted else kind)
    axes = [(draft.bound(index, value.uses), index.axis) for index in scope.indices]
    draft.put(statements.tensor_of(draft, name, value, axes))
    return Line(f"{statements.left_side(name, axes)} = {value}", name), kind


def _loop(draft, changeable, most_carried=3):
    """The definitions of some state, and then a loop."""
    choose, lines, kinds = draft.choose, [], {}
    while not kinds or (len(kinds) < most_carried and choose.chance(0.45)):
        others = [tensor for tensor in changeable if tensor.element.text not in kinds]
        if others and choose.chance(0.8 if draft.counters else 0.5):
            tensor = choose.pick(reversed(others))
            kinds[tensor.element.text] = tensor.element.kind
        else:
            like = draft.tensor(next(iter(kinds))) if kinds and choose.chance(0.6) else None
            line, kinds[line.name] = _start(draft, choose.chance(0.4), like)
            lines.append(line)
    stops = choose.chance(0.6 * draft.uses("stopping"))
    points = _points(draft, draft.tensor(next(iter(kinds)))) if choose.chance(0.6 if stops else 0.25) else ()
    before = {name: draft.tensor(name) for name in kinds}
    for name, tensor in before.items():
        tensor = _pinned(draft, tensor, points)
        draft.put(tensor if tensor.allowance else state.carried(draft, tensor, kinds[name]))
    promoted = {name for name, tensor in before.items() if tensor.element.kind != kinds[name]}
    outside = draft.defined
    lines.append(_stepped(draft, [draft.tensor(name) for name in kinds], promoted, stops, points))
    draft.defined = outside
    for name, tensor in before.items():
        draft.put(replace(tensor, element=draft.tensor(name).element))
    return lines


def _points(draft, tensor):
    """New indices along which the state's points do not meet: a condition's, or those of a batch."""
    scope = Scope(draft.points)
    free = [length for axis, length in enumerate(tensor.axes) if axis not in dict(tensor.pinned)]
    for length in [length for length in free if draft.choose.chance(0.4)] or free[:1]:
        scope = scope.inside(draft.ellipsis() if isinstance(length, tuple) else draft.index(scope, length))
    return scope.indices[len(draft.points) :]


def _pinned(draft, tensor, points):
    pinned = dict(tensor.pinned)
    for point in points:
        axes = [axis for axis, length in enumerate(tensor.axes) if length == point.axis and axis not in pinned]
        require(axes)
        pinned[draft.choose.pick(axes)] = point
    return replace(tensor, pinned=tuple(pinned.items()))


def _stepped(draft, carried, promoted, stops, points):
    names = [tensor.element.text for tensor in carried]
    header, start, stop, counter, steps = _header(draft, max(tensor.size for tensor in carried))
    name = f"s{draft.depth}"
    with draft.looping(name, counter, steps, points, stops, names):
        condition = _attempted(draft, _condition, counter, carried[0], points) if stops else None
        header = f"for {header} while {condition}:" if stops else f"for {header}:"
        draft.mark("stopping" if stops else "loops", header)
        inside = draft.points if stops else ()
        return Loop(header, name, start, stop, condition, inside, tuple(carried), tuple(_body(draft, names, promoted)))


def _header(draft, size):
    """Its text, its start and its stop; the counter; and the most steps that it takes."""
    choose, name = draft.choose, f"s{draft.depth}"
    most = min(_MOST_RUNS // draft.runs, max(3, 2 * draft.most_points // max(size, 1)), 9 if draft.is_small else 999)
    axes = [n for tensor in draft.defined[-2:] for n in tensor.axes if isinstance(n, int) and n <= most]
    n = choose.pick(axes) if axes and choose.chance(0.5) else choose.weighted({1: 0.1} | _fitting(_STEPS, most))
    outer = choose.pick(draft.counters) if draft.counters else None
    fits = outer is not None and outer.length <= most
    forms = {"plain": 10, "from": 3, "negative": 0.7, "empty": 0.7, "below": 5 * fits, "above": 4 * bool(outer)}
    counter, stop = Counter(name, n), draft.extent(n)
    match choose.weighted(forms | {"window": 2 * bool(outer)}):
        case "plain":
            start = "0"
        case "from":
            start = draft.extent(choose.pick([1, 2]))
        case "negative":
            start, stop, counter = "-2", f"{stop} - 2", Counter(f"({name} + 2)", n)
        case "empty":
            start, stop = "0", str(draft.scalar(choose.pick([0, -2])))
        case "below":
            start, stop, n = "0", f"{outer} + {choose.pick([0, 1])}", outer.length
            counter = Counter(name, n)
        case "above":
            start = f"{outer} + {choose.pick([1, 0])}"
        case "window":
            start, stop, n, counter = outer.name, f"{outer} + 2", 2, Counter(name, outer.length + 1)
    lower = "" if start == "0" else f"{start} - 1 < " if choose.chance(0.2) else f"{start} <= "
    return lower + (f"{name} <= {stop} - 1" if choose.chance(0.15) else f"{name} < {stop}"), start, stop, counter, n


def _fitting(weights, most):
    return {n: weight for n, weight in weights.items() if n <= most}


def _condition(draft, counter, tensor, points):
    """A test that seldom fails at once, with every point of the draft as a whole subscript."""
    choose, scope = draft.choose, Scope(draft.points)
    subscripts = [index.name for index in sorted(scope.indices, key=lambda index: index.name != "...")]
    shape = [n for index in scope.indices if index.name == "..." for n in index.shape]
    shape += [index.length for index in scope.named]
    limits = draft.positions(tuple(shape), 0, counter.length + 1)
    text = f"{counter} < int64({limits}[{', '.join(subscripts)}])" if subscripts else f"{counter} < int64({limits})"
    with _offering_a_call(draft):
        if choose.chance(0.75):
            test = _test_of(draft, scope, tensor) if choose.chance(0.6) else expression(draft, scope, "bool", 2)
            is_enough = all((index.name, ALONE) in test.uses for index in scope.indices) and choose.chance(0.4)
            text = test.text if is_enough else f"{test} or {text}"
    if choose.chance(0.3):  # a read that is in bounds only while the condition holds
        length = draft.length(9) + 1
        place = f"{draft.positions((*shape, counter.length), -1, length - 1)}[{', '.join([*subscripts, counter.name])}]"
        table = draft.array(draft.dtype(tensor.element.kind), (length,))
        draft.respell(f"{table}[{place}]", f"{table}[max({place}, 0)]")
        draft.guarded = [*draft.guarded, Tensor(table.spelled(f"{table}[{place}]"), ())]
        text = f"({text}) and {place} >= 0"
    return text


def _test_of(draft, scope, tensor):
    require(not tensor.has_ellipsis or scope.named != list(scope.indices))
    value = reads.read_of(draft, scope, tensor)
    if value.kind == "bool":
        return value
    if value.kind == "int":
        return terms.truth(f"({value} % 5 != 1)", value)
    # Finite differences are unlikely to straddle the threshold, and no two back ends are compared.
    return terms.truth(f"(abs({value}) < 1.37)", replace(value, error=0) if draft.differentiable else value)


def _body(draft, names, promoted):
    choose, lines = draft.choose, []
    if not draft.points and choose.chance(0.2):
        counter, name = draft.counters[-1], f"r{draft.depth}"
        lines.append(Line(f"{name} = {draft.extent(counter.length)} - 1 - {counter}", name))
        draft.counters, draft.scalars = (*draft.counters, Counter(name, counter.length)), (*draft.scalars, name)
    for name in choose.shuffled(names):
        while len(lines) < 5 and choose.chance(0.4):
            with choose.part("statement"):
                lines += statement(draft)
        tensor = draft.tensor(name)
        twins = [each for each in map(draft.tensor, names) if each is not tensor and each.is_like(tensor)]
        if twins and name not in promoted and choose.chance(0.4):
            lines += _attempted(draft, _swapped, tensor, choose.pick(twins))
        else:
            lines.append(_attempted(draft, _changed, name, name in promoted))
    if choose.chance(0.2):
        lines += statement(draft)
    return lines


def _swapped(draft, first, second):
    """`first` takes `second`'s values, and `second` either its old ones or new ones."""
    scope, pinned, name = Scope(draft.points), dict(first.pinned), draft.next_name
    indices = []
    for axis, length in enumerate(first.axes):
        index = pinned.get(axis) or (draft.ellipsis() if isinstance(length, tuple) else draft.index(scope, length))
        scope, indices = scope.inside(index), [*indices, (index.name, length)]
    old = replace(first, element=first.element.spelled(name), allowance=None)
    kept = Line(f"{statements.left_side(name, indices)} = {statements.left_side(first.element.text, indices)}", name)
    draft.put(old)
    moved = changes.copy(draft, first, second)
    is_swap = draft.choose.chance(0.6)
    return [kept, moved, changes.copy(draft, second, old) if is_swap else _changed(draft, second.element.text)]
