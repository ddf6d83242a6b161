"""Splits a sum over a product into cheaper contractions, in the order that suits a call's sizes.

y[i] = sum_{j,k} a[i,j]*b[j,k]                         becomes   t0[j] = sum_k b[j,k]; y[i] = sum_j a[i,j]*t0[j]
h[n,j] = sum_i u[n,i]*w[i,j]; y[n] = sum_j h[n,j]*v[j]   becomes   t0[i] = sum_j w[i,j]*v[j]; y[n] = sum_i u[n,i]*t0[i]
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import field, replace
from functools import lru_cache, reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import cost, has_reduction, is_risky, reads, sites
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.copying import transplant
from tdsl.ir.index import (
    Apply,
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Update,
    integer,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.passes.assumptions import Assumptions
from tdsl.support.records import entity, record

_LEAST_WORK = 1 << 15  # multiplications; below this any order takes microseconds
_LEAST_GAIN = 1.5  # times fewer multiplications, for the written order to be given up
_COST_OF_A_STATEMENT = 2000  # in multiplications
_MOST_NAMES = 8  # of intermediates that one sum is multiplied out through
_MOST_STORED = 1 << 24  # elements of a new tensor, unless the program already has a larger one

# Factors, by their position, and nested orders, which are contracted first and stored.
_Order = frozenset["int | _Order"]


@entity
class _SumOfProduct:
    """A sum, with the sums that are factors of it multiplied out."""

    sums: tuple[Reduce, ...]  # the outermost first
    factors: tuple[Expr, ...]
    divisors: tuple[Expr, ...]  # which use no summed index, such as a mean's count
    named: frozenset[Tensor]  # the intermediates whose own sums are among `sums`
    ranges: dict[Index, Range]  # of every index that is summed or free, outermost first

    @property
    def node(self) -> Reduce:
        return self.sums[0]

    def indices(self, order: "int | _Order") -> frozenset[Index]:
        """Those that the factors of `order` share with the rest, which its value therefore keeps."""
        inside = set(_positions(order))
        used = frozenset[Index]().union(*[self.factors[n].free for n in inside])
        outside = self.node.free.union(*[factor.free for n, factor in enumerate(self.factors) if n not in inside])
        return used if isinstance(order, int) else used & outside


@record
class _Analysis:
    """What has been worked out for one program. It must not refer to that program, which is its weak key."""

    statements: list[tuple[Statement, list[_SumOfProduct]]]
    ordered: dict[tuple[tuple[_SumOfProduct, _Order], ...], Program] = field(default_factory=dict)


_analyses: WeakKeyDictionary[Program, _Analysis] = WeakKeyDictionary()


@deep_stack()
def order_products(binding: Binding, *, sizes: Assumptions) -> Program:
    """The program with each such sum in the order that suits these sizes; the same object for the same orders.

    y[i,l] = sum_{j,k} a[i,j]*b[j,k]*c[k,l]   becomes   t0[i,k] = sum_j a[i,j]*b[j,k]; y[i,l] = sum_k t0[i,k]*c[k,l]
    """
    program = binding.program
    analysis = _analysis_of(program)
    chosen: list[tuple[_SumOfProduct, _Order]] = []
    unneeded: set[Tensor] = set()
    for statement, products in reversed(analysis.statements):
        absorbed: set[Reduce] = set()
        for product in products if statement.target not in unneeded else ():
            if product.node not in absorbed and (order := _better_order(product, program, sizes)):
                chosen.append((product, order))
                absorbed.update(product.sums)
                unneeded |= product.named
    key = tuple(chosen)
    if not key:
        return program
    return analysis.ordered.get(key) or analysis.ordered.setdefault(key, _rebuilt(program, analysis, dict(key)))


def _analysis_of(program: Program) -> _Analysis:
    if program not in _analyses:
        definitions = _definitions(program)
        _analyses[program] = _Analysis([_products(statement, definitions) for statement in program.statements])
    return _analyses[program]


def _definitions(program: Program) -> dict[Tensor, Statement]:
    """Those that a reader may multiply out. One with a sum must have no other use, or that would be done twice."""
    uses = Counter(result.tensor for result in program.results)
    for statement in program.statements:
        uses.update(each.tensor for each, _ in sites(statement) if isinstance(each, Read))
        uses.update([statement.base] if isinstance(statement, Update) else [])
    found: dict[Tensor, Statement] = {}
    summing: set[Tensor] = set()
    for s in program.statements:
        if not isinstance(s, Define) or s.steps or s.subscripts != indices_of(s.ranges) or is_risky(s.value):
            continue
        has_a_sum = has_reduction(s.value) or any(each.tensor in summing for each in reads(s.value))
        if _is_sum_of_reads(s.value) and (uses[s.target] == 1 or not has_a_sum):
            found[s.target] = s
            summing |= {s.target} if has_a_sum else set()
    return found


def _is_sum_of_reads(value: Expr) -> bool:
    """Whether it only sums and multiplies elements. Any costlier factor is better left where it was named."""
    match value:
        case Apply(op="mul"):
            return all(map(_is_sum_of_reads, value.args))
        case Apply(op="div", args=(dividend, divisor)):
            return _is_sum_of_reads(dividend) and not divisor.free and not has_reduction(divisor)
        case Reduce():
            return value.op == "sum" and all(map(_is_boxed, value.ranges)) and _is_sum_of_reads(value.body)
    return not has_reduction(value) and cost(value) <= 1


def _products(statement: Statement, definitions: dict[Tensor, Statement]) -> tuple[Statement, list[_SumOfProduct]]:
    """The statement in the form in which it would be split, and its sums that could be, outermost first."""
    if isinstance(statement, Update):
        statement = as_reduction(statement)
    sums = [expr for expr in walk(statement.value) if isinstance(expr, Reduce)]
    ranges = [*statement.ranges, *(r for each in sums for r in each.ranges)]
    boxed = {r.index: r for r in ranges if _is_boxed(r)}
    products = []
    for each in sums:
        as_written = _multiplied_out(each, boxed, statement.target, {})
        through_names = _multiplied_out(each, boxed, statement.target, definitions)
        if through_names and _can_skip_an_index(through_names):
            products.append(through_names)
        elif as_written and (_can_skip_an_index(as_written) or _can_save_a_multiplication(as_written)):
            products.append(as_written)
    return statement, products


def _is_boxed(span: Range) -> bool:
    return span.start == integer(0) and isinstance(span.stop, Size | Literal)


def _multiplied_out(
    node: Reduce, boxed: dict[Index, Range], target: Tensor, definitions: dict[Tensor, Statement]
) -> _SumOfProduct | None:
    """A cast is a factor like any other, so integers still wrap, and floats round, at the width that was written."""
    sums: list[Reduce] = []
    summed: dict[Index, Range] = {}
    factors: list[Expr] = []
    divisors: list[Expr] = []
    named: list[Read] = []
    pending: list[Expr] = [node]
    while pending:
        match expr := pending.pop():
            case Apply(op="mul"):
                pending += reversed(expr.args)
            case Apply(op="div", args=(dividend, divisor)) if divisor.free <= node.free:
                pending.append(dividend)
                divisors.append(divisor)
            case Reduce(op="sum") if all(_is_boxed(r) and r.index not in summed for r in expr.ranges):
                sums.append(expr)
                summed |= {r.index: r for r in expr.ranges}
                pending.append(expr.body)
            case Read() if len(named) < _MOST_NAMES and (value := _value_of(expr, definitions, boxed | summed)):
                named.append(expr)
                pending.append(value)
            case _:
                factors.append(expr)
    # A new statement runs unconditionally and before this one, so it must not fail or read a recurrence's steps.
    if not summed or not node.free <= boxed.keys() or is_risky(node) or any(x.tensor == target for x in reads(node)):
        return None
    if any(r.index in summed for expr in walk(*factors, *divisors) if isinstance(expr, Reduce) for r in expr.ranges):
        return None  # the same sum appears twice, so its indices would be confused
    ranges = {i: r for i, r in boxed.items() if i in node.free} | summed
    with_sums = frozenset(each.tensor for each in named if has_reduction(definitions[each.tensor].value))
    return _SumOfProduct(tuple(sums), tuple(factors), tuple(divisors), with_sums, ranges)


def _value_of(element: Read, definitions: dict[Tensor, Statement], ranges: dict[Index, Range]) -> Expr | None:
    """The definition of an intermediate, where it is read at plain indices."""
    definition = definitions.get(element.tensor)
    if not definition or element.unproven or not all(at in ranges for at in element.subscripts):
        return None
    return transplant(definition.value, dict(zip([r.index for r in definition.ranges], element.subscripts)))


def _can_skip_an_index(product: _SumOfProduct) -> bool:
    """Whether some index can be summed away by factors that do not use all the others."""
    used = frozenset[Index]().union(*[factor.free for factor in product.factors])
    return any(
        frozenset[Index]().union(*[factor.free for factor in product.factors if index in factor.free]) < used
        for index in used - product.node.free
    )


def _can_save_a_multiplication(product: _SumOfProduct) -> bool:
    """sum_{i,j} x[i]*a[i,j]*y[j] takes two for each element of a, and sum_i x[i] * sum_j a[i,j]*y[j] takes one."""
    return len(product.ranges) - len(product.node.free) > 1 and sum(bool(f.free) for f in product.factors) > 2


def _better_order(product: _SumOfProduct, program: Program, sizes: Assumptions) -> _Order | None:
    most = integer(sum(_multiplications(each.body) for each in product.sums))
    if sizes.holds(
        apply("lt", reduce(times, [most, *(r.stop for r in product.ranges.values())]), integer(_LEAST_WORK))
    ):
        return None
    lengths = {index: sizes.roughly(r.stop) for index, r in product.ranges.items()}

    def volume(indices: frozenset[Index]) -> int:
        return math.prod(lengths[index] for index in indices)

    def work(order: _Order) -> int:
        nested = [part for part in order if not isinstance(part, int)]
        own = volume(frozenset[Index]().union(*map(product.indices, order))) * max(len(order) - 1, 1)
        return own + sum(work(part) + volume(product.indices(part)) + _COST_OF_A_STATEMENT for part in nested)

    written = sum(volume(s.free | {r.index for r in s.ranges}) * _multiplications(s.body) for s in product.sums)
    if written < _LEAST_WORK:
        return None
    most_stored = _MOST_STORED
    if volume(frozenset(lengths)) > most_stored:
        tensors = [each.tensor for each in reads(product.node)] + [s.target for s in program.statements]
        most_stored = max(most_stored, *[math.prod(map(sizes.roughly, tensor.shape)) for tensor in tensors])
    order = _search(product, lengths, most_stored)
    return order if work(order) * _LEAST_GAIN <= written and not all(isinstance(p, int) for p in order) else None


def _multiplications(body: Expr) -> int:
    return max(sum(isinstance(expr, Apply) and expr.op == "mul" for expr in _chain(body)), 1)


def _chain(expr: Expr) -> Iterator[Expr]:
    yield expr
    if isinstance(expr, Apply) and expr.op == "mul":
        for arg in expr.args:
            yield from _chain(arg)


def _search(product: _SumOfProduct, lengths: dict[Index, int], most_stored: int) -> _Order:
    """opt_einsum's path as an order. A step that sums nothing is not worth storing, and joins the next."""
    numbers = {index: n for n, index in enumerate(lengths)}
    varying = [n for n, factor in enumerate(product.factors) if factor.free]
    terms = [product.indices(_Order([n])) for n in varying]
    numbered = tuple(tuple(sorted(numbers[index] for index in term)) for term in (*terms, product.node.free))
    *steps, _ = _path(numbered, tuple(lengths.values()), most_stored)
    # A factor is first summed over the indices that it alone uses.
    operands = [_Order([n if kept == product.factors[n].free else _Order([n])]) for n, kept in zip(varying, terms)]
    for step in steps:
        joined = frozenset().union(*[operands.pop(n) for n in sorted(step, reverse=True)])
        sums_something = product.indices(joined) != frozenset().union(*map(product.indices, joined))
        operands.append(frozenset([joined]) if sums_something else joined)
    constants: _Order = frozenset(range(len(product.factors))).difference(varying)
    return constants.union(*operands)


@lru_cache(maxsize=1024)
def _path(terms: tuple[tuple[int, ...], ...], lengths: tuple[int, ...], most_stored: int) -> list[tuple[int, ...]]:
    """The last term is the output."""
    import opt_einsum

    *inputs, output = ("".join(map(opt_einsum.get_symbol, term)) for term in terms)
    shapes = [tuple(lengths[n] for n in term) for term in terms[:-1]]
    path, _ = opt_einsum.contract_path(f"{','.join(inputs)}->{output}", *shapes, shapes=True, memory_limit=most_stored)
    return [tuple(step) for step in path]


def _positions(order: "int | _Order") -> Iterator[int]:
    if isinstance(order, int):
        yield order
    else:
        for part in order:
            yield from _positions(part)


def _rebuilt(program: Program, analysis: _Analysis, chosen: dict[_SumOfProduct, _Order]) -> Program:
    builder = Builder.beside(program)
    statements: list[Statement] = []
    for original, (statement, products) in zip(program.statements, analysis.statements, strict=True):
        orders = {product.node: (product, chosen[product]) for product in products if product in chosen}
        statements += _split(statement, orders, builder) if orders else [original]
    for statement in statements:
        builder.add(statement)
    return replace(builder.finish(program.results), inputs=program.inputs)


def _split(
    statement: Statement, orders: dict[Reduce, tuple[_SumOfProduct, _Order]], builder: Builder
) -> list[Statement]:
    added: list[Statement] = []
    done: dict[Expr, Expr] = {}

    def visit(expr: Expr) -> Expr:
        if expr not in done:
            if isinstance(expr, Reduce) and expr in orders:
                product, order = orders[expr]
                # An index that no factor uses must still be summed over, so the last step takes all that are left.
                total = contraction(product, order, frozenset(product.ranges) - _summed_within(product, order))
                done[expr] = reduce(lambda a, b: apply("div", a, visit(b)), product.divisors, total)
            else:
                done[expr] = expr.map(visit)
        return done[expr]

    def operand(product: _SumOfProduct, part: "int | _Order") -> Expr:
        if isinstance(part, int):
            return visit(product.factors[part])
        kept = product.indices(part)
        value = contraction(product, part, frozenset[Index]().union(*map(product.indices, part)))
        definition, stored = builder.hoisted(tuple(r for i, r in product.ranges.items() if i in kept), value, statement)
        added.append(definition)
        return stored

    def contraction(product: _SumOfProduct, order: _Order, live: frozenset[Index]) -> Expr:
        node, summed = product.node, live - product.indices(order)
        operands = [operand(product, part) for part in sorted(order, key=lambda part: min(_positions(part)))]
        body = reduce(lambda a, b: Apply(node.dtype, "mul", (a, b), span=node.span), operands)
        ranges = tuple(r for index, r in product.ranges.items() if index in summed)
        return replace(node, ranges=ranges, body=body) if ranges else body

    changed = replace(statement, value=visit(statement.value))
    return [*added, changed]


def _summed_within(product: _SumOfProduct, order: _Order) -> frozenset[Index]:
    """The indices that the nested orders sum away."""
    used = frozenset[Index]().union(*[factor.free for factor in product.factors])
    return used.difference(*map(product.indices, order))
