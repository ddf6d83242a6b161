"""Splits a sum over a product into cheaper contractions, in the order that suits a call's sizes.

A named product counts as if it were written in its reader:

    y[i] = sum_{j,k} a[i,j]*b[j,k]
        becomes   t0[j] = sum_k b[j,k]; y[i] = sum_j a[i,j]*t0[j]
    h[n,j] = sum_i u[n,i]*w[i,j]; y[n] = sum_j h[n,j]*v[j]
        becomes   t0[i] = sum_j w[i,j]*v[j]; y[n] = sum_i u[n,i]*t0[i]
"""

import math
from collections.abc import Iterator
from dataclasses import field, replace
from functools import lru_cache, reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.index import Apply, Expr, Index, Program, Reduce, Statement, Tensor, integer
from tdsl.ir.limits import deep_stack
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.products import Order, SumOfProduct, positions, products_in
from tdsl.passes.tables import Tables
from tdsl.support.records import record

_LEAST_WORK = 1 << 15  # multiplications; below this any order takes microseconds
_LEAST_GAIN = 1.5  # times fewer multiplications, for the written order to be given up
_COST_OF_A_STATEMENT = 2000  # in multiplications
_MOST_STORED = 1 << 24  # elements of a new tensor, unless the program already has a larger one


@record
class _Analysis:
    """What has been worked out for one program. It must not refer to that program, which is its weak key."""

    statements: list[tuple[Statement, list[SumOfProduct]]]
    ordered: dict[tuple[tuple[SumOfProduct, Order], ...], Program] = field(default_factory=dict)


_analyses: WeakKeyDictionary[Program, _Analysis] = WeakKeyDictionary()


@deep_stack()
def order_products(binding: Binding, *, sizes: Assumptions) -> Program:
    """The program with each such sum in the order that suits these sizes; the same object for the same orders.

    y[i,l] = sum_{j,k} a[i,j]*b[j,k]*c[k,l]   becomes   t0[i,k] = sum_j a[i,j]*b[j,k]; y[i,l] = sum_k t0[i,k]*c[k,l]
    """
    program = binding.program
    analysis = _analysis_of(program)
    chosen: list[tuple[SumOfProduct, Order]] = []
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
    return _analyses.get(program) or _analyses.setdefault(program, _Analysis(products_in(program)))


def _better_order(product: SumOfProduct, program: Program, sizes: Assumptions) -> Order | None:
    most = integer(sum(_multiplications(each.body) for each in product.sums))
    if sizes.holds(
        apply("lt", reduce(times, [most, *(r.stop for r in product.ranges.values())]), integer(_LEAST_WORK))
    ):
        return None
    lengths = {index: sizes.roughly(r.stop) for index, r in product.ranges.items()}

    def volume(indices: frozenset[Index]) -> int:
        return math.prod(lengths[index] for index in indices)

    def work(order: Order) -> int:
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


def _search(product: SumOfProduct, lengths: dict[Index, int], most_stored: int) -> Order:
    """opt_einsum's path as an order. A step that sums nothing is not worth storing, and joins the next."""
    numbers = {index: n for n, index in enumerate(lengths)}
    varying = [n for n, factor in enumerate(product.factors) if factor.free]
    terms = [product.indices(Order([n])) for n in varying]
    numbered = tuple(tuple(sorted(numbers[index] for index in term)) for term in (*terms, product.node.free))
    *steps, _ = _path(numbered, tuple(lengths.values()), most_stored)
    # A factor is first summed over the indices that it alone uses.
    operands = [Order([n if kept == product.factors[n].free else Order([n])]) for n, kept in zip(varying, terms)]
    for step in steps:
        joined = frozenset().union(*[operands.pop(n) for n in sorted(step, reverse=True)])
        sums_something = product.indices(joined) != frozenset().union(*map(product.indices, joined))
        operands.append(frozenset([joined]) if sums_something else joined)
    constants: Order = frozenset(range(len(product.factors))).difference(varying)
    return constants.union(*operands)


@lru_cache(maxsize=1024)
def _path(terms: tuple[tuple[int, ...], ...], lengths: tuple[int, ...], most_stored: int) -> list[tuple[int, ...]]:
    """The last term is the output."""
    import opt_einsum

    *inputs, output = ("".join(map(opt_einsum.get_symbol, term)) for term in terms)
    shapes = [tuple(lengths[n] for n in term) for term in terms[:-1]]
    path, _ = opt_einsum.contract_path(f"{','.join(inputs)}->{output}", *shapes, shapes=True, memory_limit=most_stored)
    return [tuple(step) for step in path]


def _rebuilt(program: Program, analysis: _Analysis, chosen: dict[SumOfProduct, Order]) -> Program:
    builder = Builder.beside(program)
    tables = Tables(builder)  # copies of a sum must read the same ones, to stay copies
    statements: list[Statement] = []
    for original, (statement, products) in zip(program.statements, analysis.statements, strict=True):
        orders = {product.node: (product, chosen[product]) for product in products if product in chosen}
        statements += _split(statement, orders, tables) if orders else [original]
    for statement in statements:
        builder.add(statement)
    return replace(builder.finish(program.results), inputs=program.inputs)


def _split(statement: Statement, orders: dict[Reduce, tuple[SumOfProduct, Order]], tables: Tables) -> list[Statement]:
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

    def operand(product: SumOfProduct, part: "int | Order") -> Expr:
        if isinstance(part, int):
            return visit(product.factors[part])
        kept = product.indices(part)
        value = contraction(product, part, frozenset[Index]().union(*map(product.indices, part)))
        new, element = tables.stored(tuple(r for i, r in product.ranges.items() if i in kept), value, statement)
        added.extend(new)
        return element

    def contraction(product: SumOfProduct, order: Order, live: frozenset[Index]) -> Expr:
        node, summed = product.node, live - product.indices(order)
        operands = [operand(product, part) for part in sorted(order, key=lambda part: min(positions(part)))]
        body = reduce(lambda a, b: Apply(node.dtype, "mul", (a, b), span=node.span), operands)
        ranges = tuple(r for index, r in product.ranges.items() if index in summed)
        return replace(node, ranges=ranges, body=body) if ranges else body

    changed = replace(statement, value=visit(statement.value))
    return [*added, changed]


def _summed_within(product: SumOfProduct, order: Order) -> frozenset[Index]:
    """The indices that the nested orders sum away."""
    used = frozenset[Index]().union(*[factor.free for factor in product.factors])
    return used.difference(*map(product.indices, order))
