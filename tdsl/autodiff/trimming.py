"""Rewrites a program so that its derivatives take less work."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from tdsl.autodiff.sampling import only_what_is_read
from tdsl.autodiff.scans import with_scans
from tdsl.autodiff.shifts import without_idle_shifts
from tdsl.autodiff.sizes import Sizes
from tdsl.autodiff.tables import with_named_tables
from tdsl.ir.analysis.dataflow import read_by, tensors_made, written_by
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Loop, Program, Result, Scalar, Statement, Tensor
from tdsl.passes.contract import order_products
from tdsl.passes.placement.sized import with_tables_for_gradients


def trimmed(program: Program, sizes: Sizes, *, orders_products: bool = False) -> Program:
    """The statements between loops are rewritten as programs of their own, and a step only loses its idle shifts.

    The tangent of a named product is a sum of products, which no later pass would reorder: hence `orders_products`.
    """

    def ordered(stretch: Program) -> Program:
        return sizes.rewritten(stretch, order_products) if orders_products else stretch

    if not program.has_loops:
        tabulated = with_tables_for_gradients(ordered(program), sizes.holds)
        return with_named_tables(with_scans(only_what_is_read(without_idle_shifts(tabulated), sizes), sizes), sizes)
    names = {each.name for each in (*program.inputs, *tensors_made(program.body))}

    def rewritten(body: Body, wanted: Iterable[Tensor], in_loop: bool) -> Body:
        needed, parts = set(wanted), list[Body]()
        for is_loop, run in groupby(reversed(body), key=lambda item: isinstance(item, Loop)):
            items = tuple(run)[::-1]
            if is_loop:
                parts.append(tuple(within(item) for item in items))
            else:
                stretch = ordered(_as_program(items, needed, names))
                parts.append((without_idle_shifts(stretch) if in_loop else trimmed(stretch, sizes)).body)
                names.update(tensor.name for tensor in tensors_made(parts[-1]))
            needed.update(tensor for item in items for tensor in read_by(item))
        return tuple(item for part in reversed(parts) for item in part)

    def within(loop: Statement | Loop) -> Loop:
        assert isinstance(loop, Loop)
        return replace(loop, body=rewritten(loop.body, [carry.updated for carry in loop.carries], True))

    return replace(program, body=rewritten(program.body, [result.tensor for result in program.results], False))


def _as_program(statements: Body, needed: set[Tensor], names: set[str]) -> Program:
    """The other `names` become inputs too, so that no new tensor takes one."""
    made = [tensor for each in statements for tensor in written_by(each)]
    own = set(made)
    inputs = dict.fromkeys(tensor for each in statements for tensor in read_by(each) if tensor not in own)
    others = sorted(names.difference(tensor.name for tensor in (*inputs, *made)))
    results = tuple(Result(tensor.name, tensor, tensor.dtype) for tensor in made if tensor in needed)
    return Program((*inputs, *[Scalar(DType.int64, name) for name in others]), statements, results)
