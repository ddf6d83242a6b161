"""A tensor as text, and as a summary in a notebook."""

from html import escape

import numpy as np

from tdsl.tensors.declaring import method
from tdsl.tensors.opaque import values_of
from tdsl.tensors.tensor import Tensor, is_float

_SHOWN_IN_NOTEBOOKS = 100


def _elements(x: Tensor, prefix: str = "", threshold: int | None = None) -> str:
    array = values_of(x).astype(np.float32) if x.type == "bfloat16" else values_of(x)
    return np.array2string(array, separator=", ", prefix=prefix, threshold=threshold)


@method("__repr__")
def _repr(x: Tensor) -> str:
    parts = [_elements(x, "tensor(")]
    if x.size > np.get_printoptions()["threshold"] or (not x.size and x.ndim > 1):
        parts.append(f"shape={x.shape}")
    parts.append(f"dtype={x.type}")
    return f"tensor({', '.join(parts)}{', requires_grad=True' if x.requires_grad else ''})"


@method("__format__")
def _format(x: Tensor, specification: str) -> str:
    """With a specification, as in `f"{loss:.3f}"`, a single element is formatted as its number."""
    return format(values_of(x).item() if specification and x.size == 1 else _repr(x), specification)


@method("_repr_html_")
def _html(x: Tensor) -> str:
    facts = [f"shape {x.shape}", x.type, *(["requires_grad"] if x.requires_grad else []), *_statistics(x)]
    elements = escape(_elements(x, threshold=_SHOWN_IN_NOTEBOOKS))
    return f"<div><b>tdsl.Tensor</b> {escape(' · '.join(facts))}<pre>{elements}</pre></div>"


def _statistics(x: Tensor) -> list[str]:
    if x.size < 2 or not (is_float(x.dtype) or x.dtype.kind in "iu"):
        return []
    values = values_of(x)
    finite = values[np.isfinite(values)]
    facts = [f"{x.size - finite.size} NaN or infinite"] if finite.size < x.size else []
    if finite.size:
        with np.errstate(all="ignore"):
            found = {"min": finite.min(), "mean": finite.mean(dtype=np.float64), "max": finite.max()}
        facts = [f"{name} {float(value):.4g}" for name, value in found.items()] + facts
    return facts
