"""The part of `Kernel.explain` that is the same on every back end: types, shapes and index ranges."""

from tdsl.errors import Span
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.binding import Binding
from tdsl.ir.index import (
    Body,
    Expr,
    Loop,
    Range,
    Ranked,
    Reduce,
    Scalar,
    Size,
    Statement,
    Tensor,
    integer,
    rewrite,
    walk,
)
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
    lines += ["statements", *_body(program.body, binding)]
    lines.append("results")
    lines += [f"  {result.name}: {result.dtype} {binding.shape(result.tensor)}" for result in program.results]
    return "\n".join(lines)


def _body(body: Body, binding: Binding) -> list[str]:
    described = [_loop(item, binding) if isinstance(item, Loop) else _statement(item, binding) for item in body]
    return [f"  {line}" for lines in described for line in lines]


def _statement(statement: Statement, binding: Binding) -> list[str]:
    inner = [r for expr in walk(*expressions(statement)) if isinstance(expr, Reduce | Ranked) for r in expr.ranges]
    ranges = dict.fromkeys(_range(r, binding) for r in (*statement.ranges, *inner))
    lines = [_one_line(statement.span) if statement.span else show(statement), f"  {_typed(statement.target, binding)}"]
    return [*lines, f"  ranges: {', '.join(ranges)}"] if ranges else lines


def _loop(loop: Loop, binding: Binding) -> list[str]:
    span = loop.steps
    start, stop = (bound if bound.free else integer(binding.value(bound)) for bound in (span.start, span.stop))
    steps = _range(Range(span.index, start, stop), binding)
    details = [f"steps: {steps}", f"carries: {', '.join(_typed(carry.current, binding) for carry in loop.carries)}"]
    if loop.running:
        points = f", for each of {binding.shape(loop.running)} points" if loop.running.shape else ""
        details += [f"before each step, whether to go on{points}", *_body(loop.test, binding)]
    details += ["each step", *_body(loop.body, binding)]
    return [_one_line(loop.span) if loop.span else f"for {steps}:", *[f"  {line}" for line in details]]


def _one_line(span: Span) -> str:
    return " ".join(str(span).split())


def _typed(tensor: Tensor, binding: Binding) -> str:
    return f"{tensor.label}: {tensor.dtype} {binding.shape(tensor)}"


def _range(bounds: Range, binding: Binding) -> str:
    def known(expr: Expr) -> Expr:
        return integer(binding.value(expr)) if isinstance(expr, Size) else expr

    start, stop = (show(rewrite(bound, known)) for bound in (bounds.start, bounds.stop))
    return f"{bounds.index.name} < {stop}" if start == "0" else f"{start} <= {bounds.index.name} < {stop}"
