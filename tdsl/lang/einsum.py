"""Builds the program for one of NumPy's `einsum` equations."""

import re
from collections import Counter
from functools import lru_cache, reduce

from tdsl.errors import ArgumentError, ProgramError, ShapeError, Span
from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.builder import Builder, input_length
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Range, Reduce, Result, new_index, read
from tdsl.ir.limits import MOST_AXES, MOST_DEPTH, deep_stack, too_deep
from tdsl.lang.built import BuiltSource

_TOKEN = re.compile(r"[a-zA-Z,]|->|\.\.\.|(\S)")
_ELLIPSIS = "..."

_Labels = tuple[str | None, ...]  # of an operand's axes; None for one that is broadcast


def einsum_source(equation: str, shapes: tuple[tuple[int, ...], ...]) -> BuiltSource:
    """For `ij,j`, the program `result[i] = sum_j operand0[i,j]*operand1[j]`. Shapes that broadcast alike share one."""
    terms, output = _parse(equation)
    if len(terms) != len(shapes):
        raise ArgumentError(
            f"the equation {equation!r} has terms for {len(terms)} operands, but {len(shapes)} were given"
        )
    axes = [_label_axes(term, shape, n) for n, (term, shape) in enumerate(zip(terms, shapes))]
    lengths = _lengths(axes, shapes)
    kept = _result_labels(equation, terms, output, [label for label in lengths if len(label) > 1])
    operands = [
        tuple(label if length == lengths[label] else None for (label, _), length in zip(labelled, shape))
        for labelled, shape in zip(axes, shapes)
    ]
    return _contraction(equation, tuple(operands), tuple(kept), tuple(label for label in lengths if label not in kept))


def letters_of(equation: str, shapes: tuple[tuple[int, ...], ...]) -> list[list[str]]:
    """For a call that `einsum_source` accepts, the label of each axis of each operand."""
    terms = enumerate(zip(_parse(equation)[0], shapes, strict=True))
    return [[label for label, _ in _label_axes(term, shape, n)] for n, (term, shape) in terms]


@lru_cache(maxsize=256)
@deep_stack()
def _contraction(
    equation: str, operands: tuple[_Labels, ...], kept: tuple[str, ...], summed: tuple[str, ...]
) -> BuiltSource:
    """Built for float64. The source applies the language's type rules for the dtypes of each call."""
    builder, dtype, span = Builder(), DType.float64, Span(equation, 0, len(equation))
    if len(kept) > MOST_AXES:
        raise ProgramError(f"a tensor may have {MOST_AXES} axes, and this would have {len(kept)}", span)
    if len(operands) >= MOST_DEPTH:
        raise too_deep(span)
    ranges: dict[str, Range] = {}
    factors: list[Expr] = []
    for n, labels in enumerate(operands):
        name = f"operand{n}"
        for axis, label in enumerate(labels):
            if label and label not in ranges:
                ranges[label] = Range(new_index(label), ZERO, input_length(name, axis))
        tensor = builder.input(name, dtype, [ranges[label].stop if label else None for label in labels])
        factors.append(read(tensor, tuple(ranges[label].index if label else ZERO for label in labels)))
    value = reduce(lambda a, b: Apply(dtype, "mul", (a, b), span=span), factors)
    if summed:
        value = Reduce(dtype, "sum", tuple(ranges[label] for label in summed), value, span=span)
    result = builder.define("result", tuple(ranges[label] for label in kept), value)
    return BuiltSource("einsum", builder.finish([Result("result", result, dtype)]))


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
    ellipsis_labels = [f"e{n}" for n in reversed(range(spare))]
    return [(label, span) for span in term for label in (ellipsis_labels if str(span) == _ELLIPSIS else [str(span)])]


def _lengths(axes: list[list[tuple[str, Span]]], shapes: tuple[tuple[int, ...], ...]) -> dict[str, int]:
    """Each label's length. A length of 1 broadcasts against other operands, but not within its own, as in `ii`."""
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


def _result_labels(
    equation: str, terms: list[list[Span]], output: list[Span] | None, ellipsis_labels: list[str]
) -> list[str]:
    counts = Counter(str(span) for term in terms for span in term if str(span) != _ELLIPSIS)
    ellipsis_labels = sorted(ellipsis_labels, key=lambda label: -int(label[1:]))
    if output is None:
        return ellipsis_labels + sorted(label for label, count in counts.items() if count == 1)
    if ellipsis_labels and _ELLIPSIS not in map(str, output):
        raise ShapeError(f"... stands for {len(ellipsis_labels)} axes in {equation!r}, so the output needs ... too")
    labels: list[str] = []
    for span in output:
        label = str(span)
        if label in labels:
            raise ArgumentError(f"the output has the label {label} twice", span)
        if label != _ELLIPSIS and label not in counts:
            raise ArgumentError(f"the output has the label {label}, but no operand has", span)
        labels += ellipsis_labels if label == _ELLIPSIS else [label]
    return labels
