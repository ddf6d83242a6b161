"""Finds the tensors that a gradient passes through."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from tdsl.autodiff.slopes import is_flat
from tdsl.errors import DTypeError, Span
from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.analysis.facts import per_node
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Expr, Program, Read, Scalar, Tensor, Update


def active_names(program: Program, wanted: Iterable[Tensor], seeded: Iterable[Tensor]) -> set[str]:
    """The names of all that lies on a path from a wanted input to a result that has a cotangent."""
    sources: dict[str, set[str]] = defaultdict(set)
    for statement, _ in nested_statements(program.body):
        sources[statement.target.name] |= _names_in(statement.value)
        if isinstance(statement, Update):
            sources[statement.target.name].add(statement.base.name)
    for carry in (carry for loop in loops_in(program.body) for carry in loop.carries):
        sources[carry.current.name] |= {carry.initial.name, carry.updated.name}
        sources[carry.final.name].add(carry.current.name)
    users: dict[str, set[str]] = defaultdict(set)
    for name, found in sources.items():
        for source in found:
            users[source].add(name)
    varied = _reached(wanted, users)
    for result in program.results:
        if result.dtype.kind is Kind.COMPLEX and result.tensor.name in varied:
            raise refuse_complex(f"the result {result.name}")
    return varied & _reached(seeded, sources)


def depending_on(names: Collection[str]) -> Callable[[Expr], bool]:
    """A test of whether a gradient would pass from an expression to a tensor or a scalar with one of those names."""
    return lambda expr: any(name in names for name in _names_in(expr))


def check_is_float(x: Tensor | Scalar) -> None:
    if x.dtype.kind is Kind.COMPLEX:
        raise refuse_complex(f"the input {x.name}")
    if x.dtype.kind is not Kind.FLOAT:
        hint = "leave it out of wrt, or pass it as a float"
        raise DTypeError(f"{x.name} is {x.dtype}, and only a float input has a gradient", hint=hint)


def refuse_complex(what: str, span: Span | None = None) -> DTypeError:
    hint = "keep real and imaginary parts as two floats, or cut the path with stop_gradient"
    return DTypeError(f"{what} is complex, and complex values have no gradient", span, hint=hint)


@per_node
def _names_in(expr: Expr) -> frozenset[str]:
    """The tensors and scalars that a gradient would pass to."""
    if expr.dtype.kind < Kind.FLOAT:
        return frozenset()
    if isinstance(expr, Scalar):
        return frozenset({expr.name})
    parts = [part for n, part in enumerate(expr.children) if not (isinstance(expr, Apply) and is_flat(expr, n))]
    return frozenset([expr.tensor.name] if isinstance(expr, Read) else []).union(*[_names_in(part) for part in parts])


def _reached(roots: Iterable[Tensor], edges: Mapping[str, set[str]]) -> set[str]:
    found: set[str] = set()
    pending = [root.name for root in roots]
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += edges.get(name, ())
    return found
