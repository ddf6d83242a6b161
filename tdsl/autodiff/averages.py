"""Spares a backward pass the product of a weighted average, which it would compute again only for the divisor's sake.

For  y[i,d] = sum_j p[i,j]*v[j,d] / n[i],  the gradient of n needs  sum_d dy[i,d]*y[i,d].  That of p has the table
t[i,j] = sum_d (dy[i,d] / n[i])*v[j,d],  so the same number is  sum_j t[i,j]*p[i,j],  in far fewer operations.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from tdsl.autodiff.sampling import is_plain_definition
from tdsl.ir.analysis.equality import indices_in
from tdsl.ir.analysis.facts import has_reduction, is_risky, map_statement
from tdsl.ir.analysis.linear import apply
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.copying import transplant
from tdsl.ir.index import TRUE, Apply, Expr, Index, Read, Reduce, Statement, Tensor, read, rewrite, walk
from tdsl.passes.masks.fills import Fills
from tdsl.passes.placement.inline import value_at
from tdsl.passes.repeats import as_written


def without_recomputed_averages(builder: Builder, wanted: Sequence[Tensor], given: Collection[Tensor]) -> None:
    """Changes the builder's statements, wherever that leaves such a product unneeded."""
    needed = builder.needed(wanted, given)
    finder = _Finder(needed)
    for statement in needed:
        for expr in walk(statement.value) if has_reduction(statement.value) else ():
            if found := finder.exchanged(expr):
                terms, weight, divisor, table, holder = found
                before = dict(builder.statements)
                own = builder.hoisted(holder.ranges, table, holder)
                element = read(builder.add(own[0]), weight.subscripts)
                term = only_if(finder.mask(terms, weight, divisor), apply("xmuly", element, weight))
                shorter = transplant(replace(terms, body=term), {})
                builder.add(_replaced(builder.statements[holder.target], table, own[1]))
                builder.add(_replaced(builder.statements[statement.target], expr, shorter))
                if _count_sums(builder.needed(wanted, given)) >= _count_sums(needed):
                    builder.statements = before
                needed = builder.needed(wanted, given)


class _Finder:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._definitions = {each.target: each for each in statements if is_plain_definition(each)}

    def exchanged(self, expr: Expr) -> tuple[Reduce, Read, Expr, Reduce, Statement] | None:
        """For the sum over d above: the sum over j, p, n, and t with the statement that holds it."""
        match expr:
            case Reduce(op="sum", ranges=(column,), body=Apply(op="xmuly", args=(seed, average))):
                pass
            case _:
                return None
        match self._opened(average):
            case Apply(op="div", args=(total, divisor)) if column.index not in divisor.free:
                terms = self._opened(total)
            case _:
                return None
        for weight, value in _factors(terms):
            if isinstance(terms, Reduce) and isinstance(weight, Read) and column.index not in weight.free:
                wanted = replace(expr, body=apply("mul", apply("xdivy", seed, divisor), value))
                for table, holder in self._tables_like(weight):
                    if self._is_same(table, holder, weight, wanted):
                        return terms, weight, divisor, table, holder
        return None

    def mask(self, terms: Reduce, weight: Read, divisor: Expr) -> Expr:
        """A test outside which the terms of the shorter sum can be left out, since a mask makes p zero.

        A masked p may be NaN instead, as in a softmax of no scores. If n is the sum of p, it is NaN too, and so is t.
        Then the gradient of p, which is all that the shorter sum goes into, is NaN without those terms.
        """
        if _spelling(self._opened(divisor)) != _spelling(replace(terms, body=weight)):
            return TRUE
        fills = Fills()
        for statement in self._definitions.values():
            fills.define(statement)
        return all_of(test for test, fill in fills.of(weight).items() if fill.value.value == 0)

    def _tables_like(self, weight: Read) -> Iterator[tuple[Reduce, Statement]]:
        for holder in self._definitions.values():
            if holder.target.shape == weight.tensor.shape and weight.fill is None:
                sums = (each for each in walk(holder.value) if isinstance(each, Reduce) and not is_risky(each))
                yield from ((each, holder) for each in sums if each.free <= set(holder.subscripts))

    def _is_same(self, table: Reduce, holder: Statement, weight: Read, wanted: Reduce) -> bool:
        pairs = zip(holder.subscripts, weight.subscripts, strict=True)
        placed = transplant(table, {index: at for index, at in pairs if isinstance(index, Index)})
        assert isinstance(placed, Reduce)
        forms = (replace(placed, body=apply("mul", self._opened(a), b)) for a, b in _factors(placed))
        return _spelling(wanted) in map(_spelling, forms)

    def _opened(self, expr: Expr) -> Expr:
        """A read as the value that was stored."""
        if isinstance(expr, Read) and expr.tensor in self._definitions and not expr.unproven:
            return value_at(self._definitions[expr.tensor], expr)
        return expr


def _factors(expr: Expr) -> Iterator[tuple[Expr, ...]]:
    """Those of a sum of products, in both orders."""
    match expr:
        case Reduce(op="sum", ranges=(_,), body=Apply(op="mul", args=args)):
            yield from permutations(args)


def _spelling(expr: Expr) -> tuple[Expr, list[Index]]:
    """The same for expressions that differ only in the indices that they bind, and in what is proven of their reads."""
    return as_written(expr), [index for index in indices_in(expr) if index in expr.free]


def _replaced(statement: Statement, old: Expr, new: Expr) -> Statement:
    return map_statement(statement, lambda root: rewrite(root, lambda expr: new if expr == old else expr))


def _count_sums(statements: Sequence[Statement]) -> int:
    return sum(isinstance(expr, Reduce) for statement in statements for expr in walk(statement.value))
