"""`einsum`: NumPy's equations, rewritten as programs."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np

from tdsl.call.adapters import NUMPY, adapter_of
from tdsl.call.arguments import as_value
from tdsl.call.graph_breaks import between_graphs
from tdsl.call.labels import axes_of
from tdsl.compiling import run
from tdsl.errors import ArgumentError, ShapeError, Span

_TOKEN = re.compile(r"[a-zA-Z,]|->|\.\.\.|(\S)")
_ELLIPSIS = "..."


@between_graphs
def einsum(equation: str, /, *operands: Any, out: Any = None) -> Any:
    """`numpy.einsum`, as a kernel: `einsum("bij,bjk->bik", a, b)`.

    Types follow the language, so a sum of narrow integers or of bools is an int64.
    """
    if not isinstance(equation, str):
        raise ArgumentError(f"einsum takes an equation such as 'ij,jk->ik' first, not a {type(equation).__name__}")
    values = [as_value(each, f"operand{n}") if adapter_of(each) is NUMPY else each for n, each in enumerate(operands)]
    given = [each if axes_of(each, "an operand") else value for each, value in zip(operands, values)]
    return run(_program(equation, tuple([tuple(np.shape(value)) for value in values])), *given, out=out)


@lru_cache(maxsize=1024)
def _program(equation: str, shapes: tuple[tuple[int, ...], ...]) -> str:
    """The program for operands of these shapes; `i,i` gives `result = sum_{i}(operand0[i] * operand1[i])`."""
    terms, output = _parse(equation)
    if len(terms) != len(shapes):
        raise ArgumentError(
            f"the equation {equation!r} has terms for {len(terms)} operands, but {len(shapes)} were given"
        )
    axes = [_label_axes(term, shape, n) for n, (term, shape) in enumerate(zip(terms, shapes))]
    lengths = _lengths(axes, shapes)
    kept = _result_labels(equation, terms, output, [label for label in lengths if len(label) > 1])
    factors = []
    for n, (labelled, shape) in enumerate(zip(axes, shapes)):
        # An axis that NumPy would broadcast is read at 0.
        subscripts = [label if length == lengths[label] else "0" for (label, _), length in zip(labelled, shape)]
        factors.append(_element(f"operand{n}", subscripts))
    product, summed = " * ".join(factors), [label for label in lengths if label not in kept]
    return f"{_element('result', kept)} = " + (f"sum_{{{','.join(summed)}}}({product})" if summed else product)


def _element(name: str, subscripts: list[str]) -> str:
    return f"{name}[{','.join(subscripts)}]" if subscripts else name


def _parse(equation: str) -> tuple[list[list[Span]], list[Span] | None]:
    """The labels of each operand, and those of the output if it is written."""
    terms: list[list[Span]] = [[]]
    has_output = False
    for match in _TOKEN.finditer(equation):
        token, span = match[0], Span(equation, *match.span())
        if match[1]:
            raise ArgumentError(f"{token!r} has no meaning in an equation", span, hint="labels are letters, or ...")
        if token in (",", "->"):
            if has_output:
                raise ArgumentError("an equation has one output, after its ->", span)
            terms.append([])
            has_output = token == "->"
        elif token == _ELLIPSIS and _ELLIPSIS in map(str, terms[-1]):
            raise ArgumentError("a term may hold ... only once", span)
        else:
            terms[-1].append(span)
    return (terms[:-1], terms[-1]) if has_output else (terms, None)


def _label_axes(term: list[Span], shape: tuple[int, ...], operand: int) -> list[tuple[str, Span]]:
    """A label for each axis. Those under an ellipsis are numbered from the right, as broadcasting pairs them."""
    letters = sum(str(span) != _ELLIPSIS for span in term)
    spare = len(shape) - letters
    if spare < 0 or (spare and letters == len(term)):
        raise ShapeError(
            f"operand {operand} has shape {shape}, but its term {''.join(map(str, term))!r} labels {letters} axes",
            *term,
            hint="write ... for the axes that need no label" if spare > 0 else None,
        )
    spread = [f"e{n}" for n in reversed(range(spare))]
    return [(label, span) for span in term for label in (spread if str(span) == _ELLIPSIS else [str(span)])]


def _lengths(axes: list[list[tuple[str, Span]]], shapes: tuple[tuple[int, ...], ...]) -> dict[str, int]:
    """A length of 1 gives way to another operand's, but not to another in its own operand."""
    found: dict[str, tuple[int, str, Span]] = {}
    for operand, (labelled, shape) in enumerate(zip(axes, shapes)):
        own: dict[str, tuple[int, str, Span]] = {}
        for axis, ((label, span), length) in enumerate(zip(labelled, shape)):
            this = length, f"operand {operand} (axis {axis})", span
            is_repeat = label in own
            other = own[label] if is_repeat else found.setdefault(label, this)
            own.setdefault(label, this)
            if other[0] != length and (is_repeat or 1 not in (other[0], length)):
                what = f"label {label}" if len(label) == 1 else "an axis under ..."
                raise ShapeError(f"{what} is {other[0]} long in {other[1]} but {length} in {this[1]}", other[2], span)
            if length != 1:
                found[label] = this
    return {label: length for label, (length, _, _) in found.items()}


def _result_labels(equation: str, terms: list[list[Span]], output: list[Span] | None, spread: list[str]) -> list[str]:
    counts = Counter(str(span) for term in terms for span in term if str(span) != _ELLIPSIS)
    spread = sorted(spread, key=lambda label: -int(label[1:]))
    if output is None:
        return spread + sorted(label for label, count in counts.items() if count == 1)
    if spread and _ELLIPSIS not in map(str, output):
        raise ShapeError(f"... stands for {len(spread)} axes in {equation!r}, so the output needs ... too")
    labels: list[str] = []
    for span in output:
        label = str(span)
        if label in labels:
            raise ArgumentError(f"the output has the label {label} twice", span)
        if label != _ELLIPSIS and label not in counts:
            raise ArgumentError(f"the output has the label {label}, but no operand has", span)
        labels += spread if label == _ELLIPSIS else [label]
    return labels
