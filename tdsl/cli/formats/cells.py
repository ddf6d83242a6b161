"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from tdsl.cli.formats.base import Array
from tdsl.lang.dtype import DType
from tdsl.lang.ir import Number

_TRUTHS = {"true": True, "false": False}
_REAL = r"(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_NUMBER = re.compile(rf"[-+]?(?:(\d{{1,20}})|({_REAL})|(?:{_REAL}[-+])?{_REAL}j)|\([-+]?(?:{_REAL}[-+])?{_REAL}j\)")
_MISSING = re.compile(r"n/?a|null|none|#n/a|#[a-z/0]+[!?]|[-\u2013\u2014?.]", re.IGNORECASE)
_WORD = re.compile(r"^[^\W\d]|[^\W\d]{3}|^\D+$")


def number(text: str) -> Number | None:
    """The value of a cell with a decimal point, or None if it is no number."""
    text = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    match = _NUMBER.fullmatch(text)
    if match is None:
        return _TRUTHS.get(text)
    return int(text) if match[1] else float(text) if match[2] else complex(text)


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return number(cell.replace(",", ".")) is not None


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the usual marks for a value that is not there."""
    return _MISSING.fullmatch(cell) is not None


def is_name(cell: str) -> bool:
    """Whether a cell could head a column. `12kg` and `n/a` are spoiled data, which must not be skipped."""
    return _WORD.search(cell) is not None and not is_missing(cell) and not is_number(cell)


def to_array(numbers: Sequence[Number], wanted: DType | None) -> Array:
    """bool, int64, float64 or complex128, whichever comes first that holds them; uint64 on request."""
    kinds = set(map(type, numbers))
    if kinds == {bool}:
        return np.array(numbers, dtype=bool)
    if numbers and kinds <= {bool, int}:
        with suppress(OverflowError):
            return np.array(numbers, dtype=whole_type(wanted))
    return np.array(numbers, dtype=np.complex128 if complex in kinds else np.float64)


def whole_type(wanted: DType | None) -> type[np.int64 | np.uint64]:
    return np.uint64 if wanted is DType.uint64 else np.int64
