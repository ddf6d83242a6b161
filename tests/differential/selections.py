"""Filters and ranks on reductions, each with a spelling that uses neither."""

import re
from dataclasses import dataclass, replace

from tests.differential import reads, terms
from tests.differential.scopes import ALONE
from tests.differential.terms import Term, require

RANKED = ("max", "min", "argmax", "argmin")
# Its arguments are no branches, so they give ranges.
PICK = "fn pick(condition, a, b) = a if condition else b"
_NEUTRAL = {"sum": "0", "prod": "1", "any": "false", "all": "true", "logsumexp": "-inf", "mean": "0"}
_EXTREMES = {"float": ("-inf", "inf"), "int": (f"(-{2**63 - 1} - 1)", str(2**63 - 1))}


@dataclass(frozen=True)
class Selection:
    """Which points a reduction takes, and which of them it gives."""

    condition: Term | None = None
    rank: Term | None = None
    may_be_empty: bool = False

    @property
    def parts(self):
        return [part for part in (self.condition, self.rank) if part]


def rank_for(draft, scope, count):
    """A rank, and the outer index that it runs along if nothing else should."""
    choose = draft.choose
    along = [index for index in scope.named if index not in draft.points and not index.varies]
    form = choose.weighted({"literal": 4, "index": 6 * bool(scope.named), "data": 2, "counter": bool(draft.counters)})
    last = max(count - 1, 0) if draft.differentiable or choose.chance(0.7) else count + 1
    if form == "literal":
        place = choose.pick([min(1, last), 0, last // 2, last, min(2, last)])
        return (draft.scalar if choose.chance(0.3) else terms.number)(place), None
    if form == "data":
        text, uses = reads.gather(draft, scope, 0, last)
        return Term(text, "int64", 0, last + 2**40 * draft.faulty, uses=uses), None
    index = choose.pick(draft.counters if form == "counter" else scope.named[::-1])
    n = max(index.length, 1)
    text, most = choose.pick([(index.name, n - 1)] * 4 + [(f"{n - 1} - {index}", n - 1), (f"{index} % 3", 2)])
    return Term(text, "int64", 0, most), index if index in along and choose.chance(0.7) else None


def filtered(draft, scope, indices, body, expression):
    """A condition, whether the first point is sure to be taken, and the body with perhaps a read that needs it."""
    choose, index = draft.choose, draft.choose.pick(indices)
    if index.name != "..." and body.kind != "bool" and choose.chance(0.2):
        length = draft.length(9) + 1
        place = f"{draft.positions((index.length,), -1, length - 1)}[{index}]"
        table = draft.array("uint64" if body.dtype == "uint64" else terms.DTYPES[body.kind][1], (length,))
        draft.respell(f"{table}[{place}]", f"{table}[max({place}, 0)]")
        condition = replace(terms.truth(f"{place} >= 0"), uses=frozenset({(index.name, ALONE)}))
        return condition, False, terms.add(body, table.spelled(f"{table}[{place}]"))
    kind = choose.weighted({"bool": 10, "int": 1})
    condition = expression(draft, scope, kind, choose.pick([0, 1, 1, 2]))
    require(not condition.error)
    if any(each.varies or each.name == "..." for each in indices) or not choose.chance(0.2 + draft.differentiable / 2):
        return condition, False, body
    first = " and ".join(f"{each} == 0" for each in indices)
    return terms.truth(f"({condition} or {first})", condition), True, body


def spelled(draft, op, bounds, indices, body, selection):
    condition, rank = selection.condition, selection.rank
    head = f"{op}_{{{bounds} if {condition}}}" if condition else f"{op}_{{{bounds}}}"
    text = f"({head}({body}, rank={rank}))" if rank else f"({head}{draft.choose.pick(['', ' '])}({body}))"
    draft.mark("ranks" if rank else "filters", text)
    if draft.stepwise:
        require(all(index.name != "..." for index in indices) or not (rank or op.startswith("arg")))
        draft.respell(text, f"({_without_either(draft, op, bounds, indices, body, selection)})")
    return text


def _without_either(draft, op, bounds, indices, body, selection):
    value, taken = draft.respelled(body.text), draft.respelled(str(selection.condition or "true"))
    if op in RANKED and (selection.rank or op.startswith("arg")):
        before = _count_before(op, draft.respelled(bounds), indices, value, taken, body.kind)
        taken = f"bool({taken}) & ({before} == int64({selection.rank or 0}))"
    if op.startswith("arg"):
        return f"max(max_{{{bounds}}}(pick({taken}, {indices[0]}, -1) + 0 * ({value} == 0)), -1)"
    neutral = _NEUTRAL.get(op) or _EXTREMES[body.kind][op == "min"]
    if op != "mean":
        return f"{op}_{{{bounds}}}(pick({taken}, {value}, {neutral}))"
    return f"sum_{{{bounds}}}(pick({taken}, {value}, 0)) / sum_{{{bounds}}}(pick({taken}, 1, 0 * ({value} == 0)))"


def _count_before(op, bounds, indices, value, taken, kind):
    """How many of the points that are taken stand before this one in the order."""

    def other(text):
        return re.sub(rf"(?<![a-z\d])({'|'.join(index.name for index in indices)})\b", r"\1\1", text)

    place = " + ".join(f"{index} * {1000 ** (len(indices) - 1 - n)}" for n, index in enumerate(indices))
    earlier, a, b = f"({other(place)} < {place})", other(value), value
    ahead = f"({a} {'>' if 'max' in op else '<'} {b}) | (({a} == {b}) & {earlier})"
    if kind == "float":
        ahead += f" | (isnan({a}) & (~isnan({b}) | {earlier}))"
    return f"sum_{{{other(bounds)}}}(bool({other(taken)}) & ({ahead}))"
