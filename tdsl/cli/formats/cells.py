"""Numbers as people, spreadsheets and programs write them."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal

import numpy as np

from tdsl.cli.formats.base import Array
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number

EXACT_BELOW = 2**53  # float64 holds every integer up to here
_PAST_INTEGERS = 2**65

# pandas' defaults. Letter case counts, since Na may head a column.
_MISSING = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "null", "NULL", "None"}
    | {"1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
)
_TRUTHS = {"true": True, "false": False}
_TO_ASCII = str.maketrans("\N{MINUS SIGN}－＋．，", "--+.,")
_SWAP_MARKS = str.maketrans(".,．，", ",.,.")
_REAL = r"(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_COMPLEX = rf"[-+]?(?:{_REAL}[-+])?{_REAL}"
_NUMBER = re.compile(rf"([-+]?\d{{1,20}})|([-+]?{_REAL})|({_COMPLEX})[ij]|\(({_COMPLEX})j\)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:(?:,\d\d)+,\d{3}|([,'’ \xa0\u2009\u202f])\d{3}(?:\1\d{3})*)(?:\.\d+)?")
_EITHER_MARK = re.compile(r"[-+\N{MINUS SIGN}]?[1-9]\d{0,2}[.,]\d{3}-?")
_MARKER = re.compile(r"(?-i:na|NA)|n/a|null|none|#[a-z/0]+[!?]|#n/?a|#n/a n/a|[-\u2013\u2014?.]+", re.IGNORECASE)
_WORD = re.compile(r"^[^\W\d]|[^\W\d]{3}|^\D+$")


def number(text: str, decimal: str = ".", *, whole: bool = False) -> Number | None:
    """The value of a cell, or None if it is no number. With `whole`, one that float64 would round is cut to an int."""
    text = text.strip()
    if text in _MISSING:
        return math.nan
    if decimal == ",":
        text = text.translate(_SWAP_MARKS)
    text = text.lower() if text.isascii() else text.lower().translate(_TO_ASCII)
    match = _NUMBER.fullmatch(text) or _NUMBER.fullmatch(_without_formatting(text))
    if match is None:
        return _TRUTHS.get(text)
    if match[1]:
        return int(match[1])
    if match[2]:
        return real(match[2]) if whole else float(match[2])
    return complex(f"{match[3] or match[4]}j")


def real(digits: str) -> int | float:
    """A decimal on its way to an integer type."""
    value = float(digits)
    return int(Decimal(digits)) if EXACT_BELOW / 2 <= abs(value) < _PAST_INTEGERS else value


def _without_formatting(text: str) -> str:
    """Undoes thousands separators, and the trailing minus of ledgers."""
    if text.endswith("-"):
        text = f"-{text[:-1]}"
    return re.sub(r"[^-+.\d]", "", text) if _GROUPED.fullmatch(text) else text


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return number(cell) is not None or number(cell, ",") is not None


def has_either_mark(cell: str) -> bool:
    """Whether the mark in a cell, as in `1,234`, could be decimal or could part thousands."""
    return _EITHER_MARK.fullmatch(cell) is not None


def is_marker(cell: str) -> bool:
    """Whether a cell looks like a stand-in for a value that is not there, known to be NaN or not."""
    return _MARKER.fullmatch(cell) is not None


def is_name(cell: str) -> bool:
    """Whether a cell could head a column. `12kg` and `#DIV/0!` are spoiled data, which must not be skipped."""
    return _WORD.search(cell) is not None and not is_marker(cell) and not is_number(cell)


def wants_integers(dtype: DType | None) -> bool:
    return dtype is not None and dtype.kind is Kind.INTEGER


def is_rounded(value: Number) -> bool:
    """Whether float64 would change an integer that has about the size of an int64."""
    return type(value) is int and abs(value) < _PAST_INTEGERS and value != float(value)


def to_array(numbers: Sequence[Number]) -> Array:
    """bool, int64, uint64, float64 or complex128, whichever comes first that holds them; or else the objects."""
    kinds = set(map(type, numbers))
    if kinds == {bool}:
        return np.array(numbers, dtype=bool)
    if numbers and kinds <= {bool, int}:
        for dtype in (np.int64, np.uint64):
            with suppress(OverflowError):
                return np.array(numbers, dtype=dtype)
    array = np.array(numbers, dtype=np.complex128 if complex in kinds else np.float64)
    large = np.flatnonzero(abs(array.real) >= EXACT_BELOW).tolist() if int in kinds else ()
    return np.array(numbers, dtype=object) if any(is_rounded(numbers[n]) for n in large) else array


def joined(blocks: Sequence[Array]) -> Array:
    """Blocks of rows from `to_array`, as it would have given them together."""
    dtypes = {block.dtype for block in blocks}
    integers = (block for block in blocks if block.dtype.kind in "iu")
    if len(dtypes) > 1 and any(max(-int(b.min(initial=0)), int(b.max(initial=0))) > EXACT_BELOW for b in integers):
        return to_array([value for block in blocks for value in block.ravel().tolist()]).reshape(-1, blocks[0].shape[1])
    return np.concatenate(blocks)


def without_sentinels(array: Array, markers: Iterable[str]) -> Array:
    """NaN for a marker that is a number, such as -999, however the file spells it."""
    for sentinel in map(number, markers):
        if sentinel is not None and (found := array == sentinel).any():
            array = np.where(found, math.nan, array)
    return array
