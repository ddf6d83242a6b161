"""The part of `Kernel.explain` that is the same on every back end: types, shapes and index ranges."""

from tdsl.ir.analysis.facts import expressions
from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Range, Reduce, Scalar, Size, integer, rewrite, walk
from tdsl.ir.limits import deep_stack
from tdsl.ir.printer import show


@deep_stack()
def describe(binding: Binding) -> str:
    program = binding.program
    lines = ["inputs"]
    for given in program.inputs:
        if isinstance(given, Scalar):
            lines.append(f"  {given.name} = {binding.scalars[given.name]!r}")
        else:
            lines.append(f"  {given.name}: {given.dtype} {binding.shape(given)}")
    lines.append("statements")
    for statement in program.statements:
        target = statement.target
        inner = [r for expr in walk(*expressions(statement)) if isinstance(expr, Reduce) for r in expr.ranges]
        ranges = dict.fromkeys(_range(r, binding) for r in (*statement.ranges, *inner))
        lines.append(f"  {' '.join(str(statement.span).split()) if statement.span else show(statement)}")
        lines.append(f"    {target.label}: {target.dtype} {binding.shape(target)}")
        lines += [f"    ranges: {', '.join(ranges)}"] if ranges else []
    lines.append("results")
    lines += [f"  {result.name}: {result.dtype} {binding.shape(result.tensor)}" for result in program.results]
    return "\n".join(lines)


def _range(bounds: Range, binding: Binding) -> str:
    def known(expr: Expr) -> Expr:
        return integer(binding.value(expr)) if isinstance(expr, Size) else expr

    start, stop = (show(rewrite(bound, known)) for bound in (bounds.start, bounds.stop))
    return f"{bounds.index.name} < {stop}" if start == "0" else f"{start} <= {bounds.index.name} < {stop}"
